//! What the parts of a tile would be joined to in one cell, without laying it.
//!
//! Which part meets what is hard to foresee, so the loops choose with masks and not with branches.

use std::hint::select_unpredictable;

use crate::carcassonne::State;
use crate::carcassonne::face::{Face, Facing, Ports};
use crate::carcassonne::feature::Feature;
use crate::grid::{Region, Segment, TILE_SEGMENTS, bits};

/// Eight halves meet fields, or cities. A road takes the place of two of a city.
const MOST: usize = 8;

/// The different features that some ports of a cell meet. Most cells have up to `USUAL` of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Met<const USUAL: usize> {
    len: usize,
    all: Ports,
    ports: [Ports; MOST],
    roots: [Segment; MOST],
    features: [Feature; MOST],
}

/// Parts of a tile that have become one feature.
#[derive(Clone, Copy)]
pub(super) struct Whole {
    /// The first of them, and a bit for each.
    pub(super) first: u8,
    pub(super) parts: u8,
    pub(super) ports: Ports,
    pub(super) feature: Feature,
}

impl<const USUAL: usize> Met<USUAL> {
    #[inline(always)]
    pub(super) fn find(&mut self, state: &State, ports: Ports, facing: &Facing) {
        self.len = 0;
        self.all = Ports::default();
        self.ports = [Ports::default(); MOST];
        for (port, segment) in ports.each(facing) {
            let root = state.features.root(segment);
            let mut place = self.len;
            for known in self.places() {
                let is_same = (self.roots[known] == root) & (known < self.len);
                place = select_unpredictable(is_same, known, place);
            }
            self.len += usize::from(place == self.len);
            self.all = self.all.with(port);
            self.ports[place % MOST] = self.ports[place % MOST].with(port);
            self.roots[place % MOST] = root;
            self.features[place % MOST] = state.features.at_root(root);
        }
    }

    /// Those in use, and so many more without ports that the count is nearly always the same.
    #[inline(always)]
    fn places(&self) -> std::ops::Range<usize> {
        0..if self.len <= USUAL { USUAL } else { self.len.min(MOST) }
    }

    #[inline(always)]
    pub(super) fn each(&self) -> impl Iterator<Item = (Ports, Segment, Feature)> {
        (0..self.len.min(MOST)).map(|at| (self.ports[at], self.roots[at], self.features[at]))
    }

    /// Calls `visit` with each place, and whether one of `ports` meets its root.
    #[inline(always)]
    fn for_each_place(&self, ports: Ports, mut visit: impl FnMut(usize, bool)) {
        let mut visit = |place: usize| visit(place, !self.ports[place].common(ports).is_empty());
        for place in 0..USUAL {
            visit(place);
        }
        for place in USUAL..self.len.min(MOST) {
            visit(place);
        }
    }

    /// The union of the sets, given by root, of all that `ports` meet.
    #[inline(always)]
    pub(super) fn union(&self, ports: Ports, sets: &[u128; MOST]) -> u128 {
        let mut union = 0;
        self.for_each_place(
            ports,
            #[inline(always)]
            |place, is_met| union |= sets[place] & u128::from(is_met).wrapping_neg(),
        );
        union
    }

    /// What the first of `parts` becomes, with any others of them that it is joined to.
    #[inline(always)]
    pub(super) fn join(&self, face: &Face, parts: u8) -> Whole {
        let first = parts.trailing_zeros() as usize % TILE_SEGMENTS;
        let mut whole = Whole {
            first: first as u8,
            parts: 1 << first,
            ports: face.ports[first],
            feature: face.features[first],
        };
        loop {
            let mut reach = Ports::default();
            let mut joined = whole.feature;
            self.for_each_place(
                whole.ports,
                #[inline(always)]
                |place, is_met| {
                    let ports = self.ports[place];
                    let feature = self.features[place];
                    reach = reach.with(select_unpredictable(is_met, ports, Ports::default()));
                    joined =
                        joined.merged(select_unpredictable(is_met, feature, Feature::default()));
                },
            );
            if reach.without(whole.ports).is_empty() || !whole.take_in(face, parts, reach) {
                joined.close_pairs(whole.ports.common(self.all).len());
                return Whole { feature: joined, ..whole };
            }
        }
    }
}

impl Whole {
    /// Adds the other `parts` that have one of `ports`, and says whether there were any.
    #[inline(always)]
    fn take_in(&mut self, face: &Face, parts: u8, ports: Ports) -> bool {
        let before = self.parts;
        for part in bits((parts & !before).into()).map(|part| part % TILE_SEGMENTS) {
            if !face.ports[part].common(ports).is_empty() {
                self.parts |= 1 << part;
                self.ports = self.ports.with(face.ports[part]);
                self.feature = self.feature.merged(face.features[part]);
            }
        }
        self.parts != before
    }
}
