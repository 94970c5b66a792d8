//! Reviews of Carcassonne.

mod effects;
#[cfg(test)]
mod tests;

use effects::Effects;

use super::Reviewed;
use super::holdings::{Amounts, Holding};
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{BySeat, Game, Next, Seat};

/// Those of the default game, for which the shuffles were chosen.
const USUAL_TILES: f64 = 90.0;
/// Each of these makes a game take about as long again.
const SLOW: [Expansion; 2] = [Expansion::PrincessAndDragon, Expansion::Tower];
const FASTEST_PACE: f64 = 1.5;

impl Reviewed for Carcassonne {
    const PROPOSER: &str =
        "learned-full:placements=16,placement_window=16,figures=3,figure_window=4";
    const FORECASTER: &str = "learned";

    const HOLDINGS: &[Holding] = &[
        Holding::points("points in cities"),
        Holding::points("points in roads"),
        Holding::points("points in monasteries"),
        Holding::points("points in fields"),
        Holding::points("points in sheep"),
        Holding::points("points from expansions"),
        Holding { noun: "meeples in hand", worth: 3.0 },
    ];

    const PIECE: &str = "meeple";

    fn places_empty_handed(&self, state: &State) -> bool {
        state.turn.step == Step::Lay && state.meeples_in_hand(state.turn.seat) == 0
    }

    /// A flock that stands counts as if it were herded.
    fn holdings(&self, state: &mut State) -> BySeat<Amounts> {
        self.end_now(state);
        let mut amounts = BySeat::<Amounts>::default();
        for seat in Seat::all(self.players()) {
            let player = &state.players[seat];
            let [cities, roads, cloisters, fields, sheep, others, meeples, _] = &mut amounts[seat];
            let sum = |sources: &[Source]| -> i32 {
                sources
                    .iter()
                    .map(|&source| player.points[source] + player.end_points[source])
                    .sum()
            };
            *cities = sum(&[Source::Cities, Source::Cathedrals, Source::Castles]);
            *roads = sum(&[Source::Roads, Source::Inns]);
            *cloisters = sum(&[Source::Monasteries, Source::Vineyards]);
            *fields = sum(&[Source::Fields, Source::Pigs, Source::Barns]);
            *sheep = sum(&[Source::Sheep, Source::Geese]);
            *others = state.score(seat) - (*cities + *roads + *cloisters + *fields + *sheep);
            if self.next(state) != Next::Over {
                *sheep += self.flock_points(state, seat, true);
                *meeples = state.meeples_in_hand(seat).into();
            }
        }
        amounts
    }

    fn effects(&self, state: &State, choice: Move, names: &[&str]) -> Vec<String> {
        Effects { game: self, before: state, names }.of(choice)
    }

    /// More tiles make more turns, and each turn slower.
    fn pace(&self) -> f64 {
        let length = (self.start().tiles_left() + 1) as f64 / USUAL_TILES;
        let slow = SLOW.into_iter().filter(|&expansion| self.deck.brings(expansion)).count();
        let hands = if self.has_hands() { f64::from(self.rules.hand_size) + 1.0 } else { 1.0 };
        (1.0 / (length * length * (1 + slow) as f64 * hands)).min(FASTEST_PACE)
    }
}
