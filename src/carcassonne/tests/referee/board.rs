//! The referee's table. Every feature is found afresh by flood fill.

use std::collections::{BTreeMap, BTreeSet};

use super::tiles::{Part, Picture};

pub(super) type Cell = (i32, i32);
/// A part of a laid tile.
pub(super) type Spot = (Cell, usize);

pub(super) fn beside((x, y): Cell, side: usize) -> Cell {
    [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)][side]
}

#[derive(Default)]
pub(super) struct Board {
    pub(super) tiles: BTreeMap<Cell, Picture>,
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
    pub(super) fn part(&self, (cell, part): Spot) -> &Part {
        &self.tiles[&cell].parts[part]
    }

    pub(super) fn open_cells(&self) -> BTreeSet<Cell> {
        let all = self.tiles.keys().flat_map(|&cell| (0..4).map(move |side| beside(cell, side)));
        all.filter(|cell| !self.tiles.contains_key(cell)).collect()
    }

    pub(super) fn matches(&self, cell: Cell, picture: &Picture) -> bool {
        (0..4).all(|side| {
            let neighbour = self.tiles.get(&beside(cell, side));
            neighbour.is_none_or(|other| other.sides[(side + 2) % 4] == picture.sides[side])
        })
    }

    /// The tiles of the 3 by 3 block around a cell, its own included.
    pub(super) fn block(&self, (x, y): Cell) -> Vec<&Picture> {
        let cells = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
        cells.filter_map(|cell| self.tiles.get(&cell)).collect()
    }

    pub(super) fn feature(&self, start: Spot) -> Feature {
        let kind = self.part(start).kind;
        let (mut spots, mut open_halves, mut todo) = (BTreeSet::from([start]), 0, vec![start]);
        while let Some(spot) = todo.pop() {
            for &half in &self.part(spot).halves {
                // NW meets SW, NE meets SE, EN meets WN and ES meets WS.
                let (cell, facing) = (beside(spot.0, half / 2), [5, 4, 7, 6, 1, 0, 3, 2][half]);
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
