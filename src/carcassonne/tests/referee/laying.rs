//! Drawing a tile and laying it, with a bridge or without.

use super::board::{Cell, at, beside};
use super::figures::On;
use super::tiles::{Picture, Tile};
use super::{Referee, Style};

/// A cell, and 0 for north to south or 1 for east to west.
type Bridge = (Cell, usize);

#[derive(Clone, Copy)]
struct Placement {
    cell: Cell,
    rotation: usize,
    bridge: Option<Bridge>,
}

fn bridge_words((cell, axis): Bridge) -> String {
    format!("{} {}", at(cell), ["NS", "EW"][axis])
}

impl Placement {
    fn json(&self) -> String {
        let Self { cell: (x, y), rotation, .. } = self;
        let bridge = self.bridge.map(bridge_words);
        let mut json = serde_json::json!({ "at": [x, y], "rotation": rotation });
        bridge.into_iter().for_each(|words| json["bridge"] = words.into());
        json.to_string()
    }
}

impl Referee<'_> {
    pub(super) fn lay_first_tile(&mut self) {
        let mut take = |mark| {
            self.pile.iter().position(|tile| tile.has(mark)).map(|place| self.pile.remove(place))
        };
        let start = take("start");
        let source = take("source");
        match source {
            Some(_) => self.river.push((0, 0)),
            None => self.pile.retain(|tile| !tile.edges.contains('W')),
        }
        let first = source.or(start).unwrap();
        self.put_down((0, 0), first.turned(0));
        self.dragon = first.has("volcano").then_some((0, 0));
        self.big_top = first.has("circus").then_some((0, 0));
    }

    fn put_down(&mut self, cell: Cell, picture: Picture) {
        self.towers.extend(picture.has("tower").then_some((cell, 0)));
        self.board.put(cell, picture);
    }

    /// The dragon tiles, until a volcano is laid.
    pub(super) fn set_aside(&self) -> usize {
        self.pile.iter().filter(|tile| self.dragon.is_none() && tile.has("dragon")).count()
    }

    pub(super) fn tiles_left(&self) -> usize {
        self.pile.len() - self.buried - self.set_aside()
    }

    /// Step 3. There is no cell if the player's tiles run out in discards.
    pub(super) fn draw_and_lay(&mut self, seat: usize) -> Option<Cell> {
        while self.has_a_tile(seat) {
            let tile = self.take_tile(seat);
            let Some(Placement { cell, bridge, .. }) = self.lay(seat, &tile) else {
                self.meet(if tile.edges.contains('W') { "river discard" } else { "discard" }, true);
                continue;
            };
            if tile.has("hill") && self.tiles_left() > 0 {
                assert!(self.core.draw("under").is_null());
                self.buried += 1;
            }
            if tile.has("volcano") {
                self.dragon = Some(cell);
            }
            if bridge.is_none() {
                self.offer_free_bridge(seat, cell);
            }
            return Some(cell);
        }
        self.meet("turn ends in discards", true);
        None
    }

    pub(super) fn draw_tile(&mut self) -> Tile {
        let id = self.core.draw("tile");
        let place = self.pile.iter().position(|tile| id == tile.id);
        let tile = self.pile.remove(place.expect("the tile is in the pile"));
        let height = |tile: &Tile| (tile.edges.contains('W'), !tile.has("lake"));
        assert!(self.pile.iter().all(|other| height(other) <= height(&tile)), "{id} is early");
        assert!(self.dragon.is_some() || !tile.has("dragon"), "{id} comes before a volcano");
        tile
    }

    fn lay(&mut self, seat: usize, tile: &Tile) -> Option<Placement> {
        let legal = self.placements(seat, tile);
        let mut pick = (0..legal.len()).max_by_key(|&place| self.liking(legal[place].cell))?;
        let mut options: Vec<_> =
            legal.iter().map(|placement| (placement.json(), Some(*placement))).collect();
        if legal.iter().all(|placement| placement.bridge.is_some()) {
            options.push((r#"{"discard":true}"#.to_owned(), None));
            let discards = self.core.rng.below(2) == 0;
            pick = if discards { legal.len() } else { pick };
            self.meet(
                if discards { "discarded, not bridged" } else { "bridged, not discarded" },
                true,
            );
        }
        let placement = self.decide(seat, options, pick)?;
        self.put_down(placement.cell, tile.turned(placement.rotation));
        self.river.extend(tile.edges.contains('W').then_some(placement.cell));
        if let Some(bridge) = placement.bridge {
            self.build_bridge(seat, bridge);
            let is_own = bridge.0 == placement.cell;
            self.meet(if is_own { "needed bridge" } else { "bridge on a neighbour" }, true);
        }
        Some(placement)
    }

    pub(super) fn fits(&self, seat: usize, tile: &Tile) -> bool {
        !self.placements(seat, tile).is_empty()
    }

    fn placements(&self, seat: usize, tile: &Tile) -> Vec<Placement> {
        let pictures: Vec<_> = (0..4).map(|quarters| tile.turned(quarters)).collect();
        let is_new = |&r: &usize| !pictures[..r].iter().any(|other| other.looks_like(&pictures[r]));
        let river = tile.edges.contains('W');
        let mut legal = Vec::new();
        let open = self.board.open_cells();
        let has_bridge = self.stock(seat, "bridges") > 0;
        for rotation in (0..4).filter(is_new) {
            let picture = &pictures[rotation];
            for &cell in open.iter().filter(|&&cell| !river || self.river_allows(cell, picture)) {
                let mut add = |bridge| legal.push(Placement { cell, rotation, bridge });
                if self.board.clashes(cell, picture.sides).next().is_none() {
                    add(None);
                } else if has_bridge {
                    self.bridges_that_mend(cell, picture).for_each(|bridge| add(Some(bridge)));
                }
            }
        }
        legal
    }

    /// The bridges with which a picture fits where it otherwise does not.
    fn bridges_that_mend(&self, cell: Cell, picture: &Picture) -> impl Iterator<Item = Bridge> {
        let fits = |sides| self.board.clashes(cell, sides).next().is_none();
        let on_the_tile = (0..2).filter(move |&axis| picture.bridged(axis).is_some_and(fits));
        let clashes: Vec<_> = self.board.clashes(cell, picture.sides).collect();
        let carries_road = |&side: &usize| {
            let neighbour = beside(cell, side);
            picture.sides[side] == 'R'
                && self.board.tile(neighbour).bridged(side % 2).is_some()
                && !self.board.has(beside(neighbour, side))
                && self.figures_at(neighbour, On::Acrobats).next().is_none()
        };
        let across = clashes.first().copied().filter(|_| clashes.len() == 1).filter(carries_road);
        let across = across.map(|side| (beside(cell, side), side % 2));
        let places: Vec<_> = on_the_tile.map(|axis| (cell, axis)).chain(across).collect();
        places.into_iter()
    }

    fn offer_free_bridge(&mut self, seat: usize, cell: Cell) {
        let is_free = |&axis: &usize| {
            self.stock(seat, "bridges") > 0
                && self.board.tile(cell).bridged(axis).is_some()
                && [axis, axis + 2].iter().all(|&end| !self.board.has(beside(cell, end)))
        };
        let options = (0..2).filter(is_free).map(|axis| (bridge_words((cell, axis)), axis));
        if let Some(axis) = self.offer(seat, "bridge", options.collect()) {
            self.build_bridge(seat, (cell, axis));
            self.meet("free bridge", true);
        }
    }

    fn build_bridge(&mut self, seat: usize, (cell, axis): Bridge) {
        self.add_stock(seat, "bridges", -1);
        self.board.put(cell, self.board.tile(cell).with_bridge(axis));
    }

    fn liking(&mut self, cell: Cell) -> i32 {
        let taste = match self.style {
            Style::Anywhere => 0,
            Style::Compact => 300 * self.board.block(cell).len() as i32,
            Style::Towards(east, north) => 1000 * (east * cell.0 + north * cell.1),
        };
        taste + self.core.rng.below(1000) as i32
    }

    fn river_allows(&self, cell: Cell, picture: &Picture) -> bool {
        let last = self.river[self.river.len() - 1];
        let water = (0..4).filter(|&side| picture.sides[side] == 'W');
        let ends: Vec<Cell> = water.map(|side| beside(cell, side)).collect();
        // The cross product: 1 for a left turn, -1 for a right one, 0 for none.
        let bend =
            |a: Cell, b: Cell, c: Cell| (b.0 - a.0) * (c.1 - b.1) - (b.1 - a.1) * (c.0 - b.0);
        let before = self.river.iter().nth_back(1).map_or(0, |&first| bend(first, last, cell));
        let now = ends.iter().find(|&&end| end != last).map_or(0, |&next| bend(last, cell, next));
        ends.contains(&last) && before * now != 1
    }
}
