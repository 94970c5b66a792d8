//! A turn, from top to bottom.

use super::board::{Cell, Feature, Spot, beside};
use super::tiles::{Picture, Tile};
use super::{Meeple, Monk, Referee, Shepherd, Style};

enum Figure {
    None,
    Meeple(Spot),
    Monk { abbot: bool },
    Recall,
    Shepherd(Spot),
}

impl Referee<'_> {
    /// Says whether a tile was laid. If not, the same seat draws again.
    pub(super) fn take_turn(&mut self, seat: usize) -> bool {
        let tile = self.draw_tile();
        let Some(cell) = self.lay(seat, &tile) else {
            self.met.insert(if tile.edges.contains('W') { "river discard" } else { "discard" });
            return false;
        };
        if tile.has("hill") && self.tiles_left() > 0 {
            assert!(self.core.draw("under").is_null());
            self.buried += 1;
        }
        let field = self.field_of(seat);
        let extended = field.as_ref().is_some_and(|field| field.cells().contains(&cell));
        let enclosed = field.is_some_and(|field| field.closed);
        let mut herds = false;
        if self.edition == "2025" {
            herds = enclosed || extended && self.grow_or_herd(seat);
            self.meet("enclosed by its owner", enclosed && extended);
            self.meet("enclosed earlier", enclosed && !extended);
        }
        if self.place_figure(seat, cell) {
            self.meet("two draws", extended);
            self.grow(seat);
            let at_once = self.rule("enclosed_placement") == Some(&"at-once".into());
            herds = at_once && self.field_of(seat).is_some_and(|field| field.closed);
            self.meet("herded on placement", herds);
        }
        if self.edition == "2014" && extended {
            herds = self.grow_or_herd(seat);
            self.meet("last draw of an enclosed flock", enclosed && !herds);
        }
        if herds {
            self.herd(seat);
        }
        self.score_finished_features();
        true
    }

    fn draw_tile(&mut self) -> Tile {
        let id = self.core.draw("tile");
        let place = self.pile.iter().position(|tile| id == tile.id);
        let tile = self.pile.remove(place.expect("the tile is in the pile"));
        let height = |tile: &Tile| (tile.edges.contains('W'), !tile.has("lake"));
        assert!(self.pile.iter().all(|other| height(other) <= height(&tile)), "{id} is early");
        tile
    }

    fn lay(&mut self, seat: usize, tile: &Tile) -> Option<Cell> {
        let pictures: Vec<_> = (0..4).map(|quarters| tile.turned(quarters)).collect();
        let is_new = |&r: &usize| !pictures[..r].iter().any(|other| other.looks_like(&pictures[r]));
        let (river, mut legal) = (tile.edges.contains('W'), Vec::new());
        let open = self.board.open_cells();
        for rotation in (0..4).filter(is_new) {
            let picture = &pictures[rotation];
            let fits = |&&cell: &&Cell| {
                self.board.matches(cell, picture) && (!river || self.river_allows(cell, picture))
            };
            legal.extend(open.iter().filter(fits).map(|&cell| (cell, rotation)));
        }
        let pick = (0..legal.len()).max_by_key(|&place| self.liking(legal[place].0))?;
        let words =
            |&((x, y), rotation): &_| format!(r#"{{"at":[{x},{y}],"rotation":{rotation}}}"#);
        self.core.play(seat, &legal.iter().map(words).collect::<Vec<_>>(), pick);
        let (cell, rotation) = legal[pick];
        self.board.tiles.insert(cell, pictures[rotation].clone());
        self.river.extend(river.then_some(cell));
        Some(cell)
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

    /// Says whether the player chose to herd.
    fn grow_or_herd(&mut self, seat: usize) -> bool {
        let herds = self.core.rng.below(5) == 0;
        let legal = [r#"{"flock":"grow"}"#, r#"{"flock":"herd"}"#].map(String::from);
        self.core.play(seat, &legal, herds.into());
        if !herds {
            self.grow(seat);
        }
        herds
    }

    fn grow(&mut self, seat: usize) {
        if self.bag.is_empty() {
            return self.meet("empty bag", true);
        }
        let token = self.core.draw("token");
        let place = self.bag.iter().position(|&other| token == other).expect("it is in the bag");
        if token == 0 {
            let scattered = self.send_home(&self.field_of(seat).unwrap());
            self.meet("wolf on a shared field", scattered.len() > 1);
        } else {
            let shepherd = self.shepherds.iter_mut().find(|shepherd| shepherd.seat == seat);
            shepherd.unwrap().tokens.push(self.bag.remove(place));
        }
    }

    fn legal_figures(&self, seat: usize, cell: Cell) -> Vec<(String, Figure)> {
        let (tile, has_meeple) = (&self.board.tiles[&cell], self.meeples_in_hand(seat) > 0);
        let has_shepherd = !self.edition.is_empty() && self.field_of(seat).is_none();
        let farmers = self.rule("farmers") != Some(&false.into());
        let mut legal = vec![("none".to_owned(), Figure::None)];
        for (number, part) in tile.parts.iter().enumerate() {
            let (spot, Feature { spots, .. }) =
                ((cell, number), self.board.feature((cell, number)));
            let occupied = self.meeples.iter().any(|meeple| spots.contains(&meeple.spot));
            let grazed = self.shepherds.iter().any(|shepherd| spots.contains(&shepherd.spot));
            let barred = part.kind == "field" && (!farmers || grazed && self.edition == "2025");
            if has_meeple && !occupied && !barred {
                legal.push((format!("meeple {}", part.place()), Figure::Meeple(spot)));
            }
            if has_shepherd && part.kind == "field" && !grazed {
                legal.push((format!("shepherd {}", part.place()), Figure::Shepherd(spot)));
            }
        }
        if has_meeple && tile.has("monastery") {
            legal.push(("meeple monastery".to_owned(), Figure::Monk { abbot: false }));
        }
        match self.monks.iter().find(|monk| monk.seat == seat && monk.abbot) {
            Some(abbot) if self.board.block(abbot.cell).len() < 9 => {
                legal.push(("recall-abbot".to_owned(), Figure::Recall));
            }
            None if self.abbots => {
                let place = ["monastery", "garden"].into_iter().find(|place| tile.has(place));
                legal.extend(place.map(|on| (format!("abbot {on}"), Figure::Monk { abbot: true })));
            }
            _ => {}
        }
        legal
    }

    /// Says whether the figure was the shepherd.
    fn place_figure(&mut self, seat: usize, cell: Cell) -> bool {
        let legal = self.legal_figures(seat, cell);
        if legal.len() == 1 {
            return false;
        }
        // Few farmers and recalls, so that meeples last and abbots get surrounded.
        let mut liking = |&place: &usize| {
            self.core.rng.below(match &legal[place] {
                (_, Figure::Recall) => 250,
                (words, Figure::Meeple(_)) if words.contains("field") => 400,
                _ => 1000,
            })
        };
        let pick = (0..legal.len()).max_by_key(&mut liking).unwrap();
        let words = legal.iter().map(|(words, _)| format!(r#"{{"figure":"{words}"}}"#));
        self.core.play(seat, &words.collect::<Vec<_>>(), pick);
        match legal[pick].1 {
            Figure::None => {}
            Figure::Meeple(spot) => self.meeples.push(Meeple { seat, spot }),
            Figure::Monk { abbot } => self.monks.push(Monk { seat, cell, abbot }),
            Figure::Recall => {
                let place = self.monks.iter().position(|monk| monk.seat == seat && monk.abbot);
                self.score_monk(place.unwrap());
            }
            Figure::Shepherd(spot) => self.shepherds.push(Shepherd { seat, spot, tokens: vec![] }),
        }
        matches!(legal[pick].1, Figure::Shepherd(_))
    }
}
