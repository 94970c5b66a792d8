//! Reviews of Carcassonne.

mod effects;
#[cfg(test)]
mod tests;

use effects::Effects;

use super::holdings::{Amounts, Holding};
use super::{Chance, Effect, Reviewed, Theme};
use crate::carcassonne::marks::Target;
use crate::carcassonne::moves::Spot;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, Move, Part, State};
use crate::game::{BySeat, Game, Next, Seat};

impl Reviewed for Carcassonne {
    const SEARCHER: &str = "learned-mcts:iterations=600,width=16";
    const TURNS_AHEAD: u32 = 8;
    const LONG_ENDING: u32 = 4;
    const FORECAST_BIAS: f64 = 0.25;
    const FORECAST_SHORTFALL: [f64; 2] = [8.0, 0.096];
    const PLAYS_FAULTS_OUT: bool = false;

    const USUAL_TURNS: f64 = 90.0;
    const MOST_SHUFFLES: u32 = 320;
    const HINT_LINES: u32 = 1200;
    const UNMEASURABLE: f32 = 0.8;
    const SLIGHT: f64 = 0.5;

    const HOLDINGS: &[Holding] = &[
        Holding::points("points in cities", Theme::Cities),
        Holding::points("points in roads", Theme::Roads),
        Holding::points("points in monasteries", Theme::Monasteries),
        Holding::points("points in fields", Theme::Fields),
        Holding::points("points in sheep", Theme::Flocks),
        Holding::points("points from expansions", Theme::Expansions),
        Holding { noun: "meeples in hand", worth: 3.0, theme: Theme::Meeples },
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
            let sum = |target| self.points_from_kind(player, target);
            *cities = sum(Target::Part(PartKind::City));
            *roads = sum(Target::Part(PartKind::Road));
            *cloisters = sum(Target::Monastery);
            *fields = sum(Target::Part(PartKind::Field));
            *sheep = sum(Target::Flock);
            *others = state.score(seat) - (*cities + *roads + *cloisters + *fields + *sheep);
            if self.next(state) != Next::Over {
                *sheep += self.flock_points(state, seat, true);
                *meeples = state.meeples_in_hand(seat).into();
            }
        }
        amounts
    }

    fn effects(&self, state: &State, choice: Move, names: &[&str]) -> Vec<Effect> {
        Effects { game: self, before: state, names }.of(choice)
    }

    /// A cell until it is filled, and a field until it is claimed.
    fn chances(&self, state: &State, choice: Move) -> Vec<Chance> {
        if let Move::Lay { cell, .. } = choice {
            return vec![Chance::Cell(cell)];
        }
        let Some((kind, Spot::Part(Part(part)))) = choice.placing() else { return Vec::new() };
        let tile = state.target();
        let is_farmer = kind.is_meeple() && self.deck.face(tile.face).kind(part) == PartKind::Field;
        let oldest = state.features.members(tile.first.part(part)).min_by_key(|part| part.index());
        oldest.filter(|_| is_farmer).map(Chance::Feature).into_iter().collect()
    }

    fn is_all_drawn(&self, state: &State) -> bool {
        state.pile.left == 0
    }
}
