//! The referee's table. After each change, every feature is found afresh by flood fill.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::tiles::{Part, Picture};

pub(super) type Cell = (i32, i32);
/// A part of a laid tile.
pub(super) type Spot = (Cell, usize);

pub(super) fn beside((x, y): Cell, side: usize) -> Cell {
    [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)][side]
}

/// Whether each is in the block round the other.
pub(super) fn is_near(one: Cell, other: Cell) -> bool {
    (one.0 - other.0).abs() <= 1 && (one.1 - other.1).abs() <= 1
}

/// As a record writes a cell.
pub(super) fn at((x, y): Cell) -> String {
    format!("{x},{y}")
}

#[derive(Default)]
pub(super) struct Board {
    tiles: BTreeMap<Cell, Picture>,
    /// Those found since the last change.
    found: RefCell<Vec<Rc<Feature>>>,
}

pub(super) struct Feature {
    pub(super) kind: &'static str,
    pub(super) spots: BTreeSet<Spot>,
    pub(super) closed: bool,
    pub(super) open_halves: usize,
}

impl Feature {
    pub(super) fn cells(&self) -> BTreeSet<Cell> {
        self.spots.iter().map(|spot| spot.0).collect()
    }
}

impl Board {
    pub(super) fn put(&mut self, cell: Cell, picture: Picture) {
        self.tiles.insert(cell, picture);
        self.found.get_mut().clear();
    }

    pub(super) fn has(&self, cell: Cell) -> bool {
        self.tiles.contains_key(&cell)
    }

    pub(super) fn tile(&self, cell: Cell) -> &Picture {
        &self.tiles[&cell]
    }

    pub(super) fn part(&self, (cell, part): Spot) -> &Part {
        &self.tiles[&cell].parts[part]
    }

    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.tiles.keys().copied()
    }

    pub(super) fn open_cells(&self) -> BTreeSet<Cell> {
        let all = self.cells().flat_map(|cell| (0..4).map(move |side| beside(cell, side)));
        all.filter(|&cell| !self.has(cell)).collect()
    }

    /// The sides on which a tile in `cell` would differ from its neighbours.
    pub(super) fn clashes(&self, cell: Cell, sides: [char; 4]) -> impl Iterator<Item = usize> {
        (0..4).filter(move |&side| {
            let neighbour = self.tiles.get(&beside(cell, side));
            neighbour.is_some_and(|other| other.sides[(side + 2) % 4] != sides[side])
        })
    }

    /// The tiles of the 3 by 3 block around a cell, its own included.
    pub(super) fn block(&self, (x, y): Cell) -> Vec<&Picture> {
        let cells = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
        cells.filter_map(|cell| self.tiles.get(&cell)).collect()
    }

    pub(super) fn marks_around(&self, cell: Cell, mark: &str) -> i32 {
        self.block(cell).iter().filter(|tile| tile.has(mark)).count() as i32
    }

    pub(super) fn marks_on(&self, feature: &Feature, mark: &str) -> i32 {
        feature.spots.iter().filter(|&&spot| self.part(spot).has(mark)).count() as i32
    }

    /// The feature of each spot, without repeats.
    pub(super) fn features(&self, spots: impl Iterator<Item = Spot>) -> Vec<Rc<Feature>> {
        let features = spots.map(|spot| self.feature(spot));
        let by_first_spot: BTreeMap<_, _> =
            features.map(|feature| (*feature.spots.first().unwrap(), feature)).collect();
        by_first_spot.into_values().collect()
    }

    pub(super) fn feature(&self, spot: Spot) -> Rc<Feature> {
        let mut found = self.found.borrow_mut();
        found.iter().find(|feature| feature.spots.contains(&spot)).cloned().unwrap_or_else(|| {
            found.push(Rc::new(self.flood(spot)));
            found[found.len() - 1].clone()
        })
    }

    fn flood(&self, start: Spot) -> Feature {
        let kind = self.part(start).kind;
        let mut spots = BTreeSet::from([start]);
        let mut open_halves = 0;
        let mut todo = vec![start];
        while let Some(spot) = todo.pop() {
            for &half in &self.part(spot).halves {
                // NW meets SW, NE meets SE, EN meets WN and ES meets WS.
                let cell = beside(spot.0, half / 2);
                let facing = [5, 4, 7, 6, 1, 0, 3, 2][half];
                let Some(tile) = self.tiles.get(&cell) else {
                    open_halves += 1;
                    continue;
                };
                let meets = |part: &Part| part.kind == kind && part.halves.contains(&facing);
                let next = (cell, tile.parts.iter().position(meets).unwrap());
                if spots.insert(next) {
                    todo.push(next);
                }
            }
        }
        Feature { kind, spots, closed: open_halves == 0, open_halves }
    }
}
