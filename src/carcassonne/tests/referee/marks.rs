//! The referee's points for the marks that a tile file defines.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::Referee;
use super::board::{Cell, Feature, is_near};
use super::figures::Figure;

/// A test's marks have these names, and state every key.
pub(in crate::carcassonne::tests) const NAMES: [&str; 8] =
    ["m0", "m1", "m2", "m3", "m4", "m5", "m6", "m7"];

#[derive(Clone, Deserialize)]
pub(super) struct Mark {
    name: String,
    affects: Vec<String>,
    points: i32,
    end_points: i32,
    per: String,
    #[serde(rename = "in")]
    within: String,
    to: String,
    stacks: bool,
}

/// What is scored.
#[derive(Clone, Copy)]
pub(super) enum Thing<'a> {
    Feature(&'a Feature),
    Cloister(Cell),
    /// The shepherd's cell and its field.
    Flock(Cell, &'a Feature),
}

/// Who asks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    Scorer(Option<usize>),
    Outnumbered(usize),
    Castle,
}

/// By source, in the order in which marks take from a feature.
pub(super) type Sums = BTreeMap<&'static str, i32>;

impl Referee<'_> {
    /// The cell of each copy of `mark` that counts for `thing`.
    fn copies_for(&self, mark: &Mark, thing: Thing<'_>) -> Vec<Cell> {
        let affects = |kind: &str| mark.affects.iter().any(|affected| affected == kind);
        let mut cells = Vec::new();
        for cell in self.board.cells() {
            let tile = self.board.tile(cell);
            let unplaced = tile.count(&mark.name);
            let copies = match thing {
                Thing::Cloister(monk) if affects("monastery") && is_near(cell, monk) => unplaced,
                Thing::Flock(shepherd, _) if affects("flock") && is_near(cell, shepherd) => {
                    unplaced
                }
                Thing::Feature(feature) if affects(feature.kind) => {
                    let is_bridge = |part| tile.bridge.is_some() && part + 1 == tile.parts.len();
                    let spots =
                        feature.spots.iter().filter(|spot| spot.0 == cell && !is_bridge(spot.1));
                    let placed = spots.clone().map(|&spot| self.board.part(spot).count(&mark.name));
                    placed.sum::<usize>() + unplaced * spots.take(1).count()
                }
                Thing::Feature(_) | Thing::Cloister(_) | Thing::Flock(..) => 0,
            };
            cells.extend(vec![cell; copies]);
        }
        cells
    }

    fn times(&self, mark: &Mark, cell: Cell, thing: Thing<'_>) -> usize {
        let around = |middle| self.board.cells().filter(|&cell| is_near(cell, middle)).collect();
        let (cells, feature): (BTreeSet<Cell>, _) = match thing {
            _ if mark.within == "block" => (around(cell), None),
            Thing::Cloister(_) if mark.per == "meeple" => return 1,
            Thing::Cloister(monk) => (around(monk), None),
            Thing::Feature(feature) | Thing::Flock(_, feature) => (feature.cells(), Some(feature)),
        };
        let tiles = cells.iter().map(|&cell| self.board.tile(cell));
        let spots = cells
            .iter()
            .flat_map(|&cell| (0..self.board.tile(cell).parts.len()).map(move |part| (cell, part)));
        let spots = spots.filter(|spot| feature.is_none_or(|feature| feature.spots.contains(spot)));
        let meeples = self.figures.iter().filter(|figure| figure.is_meeple());
        match (mark.per.as_str(), feature) {
            ("mark", _) => 1,
            ("tile", _) => cells.len(),
            ("shield", _) => spots.map(|spot| self.board.part(spot).shields as usize).sum(),
            ("meeple", Some(feature)) => meeples.filter(|meeple| meeple.is_on(feature)).count(),
            ("meeple", None) => meeples.filter(|meeple| cells.contains(&meeple.cell)).count(),
            ("finished-city", Some(field)) => self.finished_cities(field).len(),
            ("finished-city", None) => {
                let features = self.board.features(spots);
                features.iter().filter(|city| city.kind == "city" && city.closed).count()
            }
            ("monastery", _) => tiles.filter(|tile| tile.has("monastery")).count(),
            (kind, _) => {
                tiles.filter(|tile| tile.parts.iter().any(|part| part.kind == kind)).count()
            }
        }
    }

    fn goes_to(&self, mark: &Mark, cell: Cell, thing: Thing<'_>, claim: Claim) -> bool {
        if claim == Claim::Castle && (mark.per == "meeple" || mark.to != "scorers") {
            return false;
        }
        match (thing, claim) {
            _ if mark.to == "scorers" => !matches!(claim, Claim::Outnumbered(_)),
            (Thing::Cloister(monk), _) => monk == cell,
            (Thing::Feature(feature), Claim::Scorer(Some(seat)) | Claim::Outnumbered(seat)) => {
                let is_here = |meeple: &&Figure| meeple.seat == seat && meeple.cell == cell;
                self.figures
                    .iter()
                    .filter(is_here)
                    .any(|meeple| meeple.is_meeple() && meeple.is_on(feature))
            }
            _ => false,
        }
    }

    /// What they add to the `usual` points, which include those of geese and vineyards.
    pub(super) fn own_marks(
        &self,
        thing: Thing<'_>,
        claim: Claim,
        is_finished: bool,
        usual: i32,
    ) -> Sums {
        let mut sums = Sums::new();
        for mark in &self.rules.marks {
            let cells = self.copies_for(mark, thing).into_iter();
            let paying = cells.filter(|&cell| self.goes_to(mark, cell, thing, claim));
            let each = paying.map(|cell| self.times(mark, cell, thing));
            let times = if mark.stacks { each.sum() } else { each.max().unwrap_or(0) };
            let (key, points) =
                if is_finished { ("points", mark.points) } else { ("end_points", mark.end_points) };
            let points = self.rules.number(&format!("{}.{key}", mark.name), points);
            sums.insert(
                NAMES.into_iter().find(|&name| name == mark.name).unwrap(),
                times as i32 * points,
            );
        }
        let mut left = usual + sums.values().filter(|&&points| points > 0).sum::<i32>();
        for points in sums.values_mut().filter(|points| **points < 0) {
            *points = (*points).max(-left);
            left += *points;
        }
        sums
    }

    pub(super) fn pay_own_marks(
        &mut self,
        seat: usize,
        thing: Thing<'_>,
        claim: Claim,
        is_finished: bool,
        usual: i32,
    ) {
        let sums = self.own_marks(thing, claim, is_finished, usual);
        let unfloored = self.own_marks(thing, claim, is_finished, 1_000_000);
        self.meet("floor", sums != unfloored);
        for (source, points) in sums.into_iter().filter(|sum| sum.1 != 0) {
            self.award(seat, source, points);
            let mark = self.rules.marks.iter().find(|mark| mark.name == source).unwrap();
            let is_block = mark.within == "block";
            let per = PER.into_iter().find(|per| per[0] == mark.per).unwrap();
            self.meet(per[1 + usize::from(is_block)], true);
            self.meet("mark without the majority", matches!(claim, Claim::Outnumbered(_)));
            self.meet(
                "mark at the end of a flock",
                !is_finished && matches!(thing, Thing::Flock(..)),
            );
            self.meet(
                "mark at the end of a monastery",
                !is_finished && matches!(thing, Thing::Cloister(_)),
            );
        }
    }
}

/// Each value of `per`, and what a game has met if it paid in the feature and in the block.
pub(in crate::carcassonne::tests) const PER: [[&str; 3]; 8] = [
    ["mark", "per mark", "per mark"],
    ["tile", "per tile", "per tile around"],
    ["shield", "per shield", "per shield around"],
    ["meeple", "per meeple", "per meeple around"],
    ["finished-city", "per finished city", "per finished city around"],
    ["road", "per road", "per road around"],
    ["city", "per city", "per city around"],
    ["monastery", "per monastery", "per monastery around"],
];
