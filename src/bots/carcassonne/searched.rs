//! What the search needs to know about Carcassonne.

use crate::bots::{Doubt, Searched};
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Deal, Draw, State};
use crate::chance::Seed;

/// With so few turns left, playing them costs little more than a forecast and is far surer.
const LAST_TURNS: u32 = 4;

impl Searched for Carcassonne {
    const HAS_SECRETS: bool = false;

    const DOUBT: Doubt =
        Doubt { points: 3.8, by_turns: 0.33, by_players: 0.2, swing: 6.75, measured_turns: 15_000 };

    #[inline]
    fn turn(&self, state: &State) -> u32 {
        let tile_not_laid =
            matches!(state.turn.step, Step::Ransom | Step::DrawTile | Step::Pick | Step::Lay);
        state.laid.len() as u32 + u32::from(tile_not_laid)
    }

    fn turns_left(&self, state: &State) -> f32 {
        (state.tiles_left() + usize::from(!state.turn.step.is_between_tiles())) as f32
    }

    fn is_ending(&self, state: &State, turns: u32) -> bool {
        self.turns_left(state) <= (turns + LAST_TURNS) as f32
    }

    fn deal_in_series(&self, state: &State, series: Seed, number: u32) -> Deal {
        Deal::in_series(self, state, series, number)
    }

    fn draw_chances(&self, state: &State) -> Vec<(Draw, f32)> {
        self.possible_draws(state)
    }
}
