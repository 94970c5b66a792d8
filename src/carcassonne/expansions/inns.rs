//! Inns & Cathedrals: what they make a road or a city worth.

use crate::carcassonne::Carcassonne;
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::PartKind;

impl Carcassonne {
    /// The points for each tile and shield of a road with an inn, or of a city with a cathedral.
    #[inline(never)]
    pub(in crate::carcassonne) fn raised_rates(
        &self,
        kind: PartKind,
        finished: bool,
    ) -> (Source, i32, i32) {
        let rules = &self.rules;
        let is_2025 = self.deck.brings(Expansion::InnsAndCathedrals2025);
        match (kind == PartKind::Road, finished, is_2025) {
            (true, true, _) => (Source::Inns, rules.inn_points, 0),
            (true, false, false) => (Source::Inns, rules.inn_end_points, 0),
            (true, false, true) => (Source::Inns, rules.road_end_points, 0),
            (false, true, _) => {
                (Source::Cathedrals, rules.cathedral_points, rules.cathedral_points)
            }
            (false, false, false) => {
                (Source::Cathedrals, rules.cathedral_end_points, rules.cathedral_end_points)
            }
            (false, false, true) => {
                (Source::Cathedrals, rules.city_end_points, rules.shield_end_points)
            }
        }
    }
}
