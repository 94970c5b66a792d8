//! Inns & Cathedrals: what they make a road or a city worth.

use crate::carcassonne::Carcassonne;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::PartKind;

impl Carcassonne {
    /// The points for each tile and shield of a road with an inn, or of a city with a cathedral.
    #[inline(always)]
    pub(in crate::carcassonne) fn inn_rates(
        &self,
        kind: PartKind,
        feature: Feature,
        finished: bool,
    ) -> Option<(Source, i32, i32)> {
        let (rules, is_2025) = (&self.rules, self.deck.brings(Expansion::InnsAndCathedrals2025));
        match kind {
            PartKind::Road if feature.has_inn() => Some(match (finished, is_2025) {
                (true, _) => (Source::Inns, rules.inn_points, 0),
                (false, true) => (Source::Inns, rules.road_end_points, 0),
                (false, false) => (Source::Inns, rules.inn_end_points, 0),
            }),
            PartKind::City if feature.has_cathedral() => {
                let (tile, shield) = match (finished, is_2025) {
                    (true, _) => (rules.cathedral_points, rules.cathedral_points),
                    (false, true) => (rules.city_end_points, rules.shield_end_points),
                    (false, false) => (rules.cathedral_end_points, rules.cathedral_end_points),
                };
                Some((Source::Cathedrals, tile, shield))
            }
            PartKind::Road | PartKind::City | PartKind::Field => None,
        }
    }
}
