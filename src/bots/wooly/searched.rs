//! What the search needs to know about Wooly Bully.

use super::resources::turns_left;
use crate::bots::{Doubt, Searched};
use crate::game::{Game, Seat};
use crate::wooly::{Draw, Move, State, Wooly};

/// With so few turns left, a forecast may misjudge who can still close a pen by ten points.
const LAST_TURNS: u32 = 8;

impl Searched for Wooly {
    const HAS_SECRETS: bool = true;

    const DOUBT: Doubt =
        Doubt { points: 3.35, by_turns: 0.15, by_players: 0.25, swing: 1.73, measured_turns: 3000 };

    fn turn(&self, state: &State) -> u32 {
        let view = self.view(state, Seat::FIRST);
        Seat::all(self.players()).map(|seat| u32::from(view.turns(seat))).sum()
    }

    fn turns_left(&self, state: &State) -> f32 {
        let view = self.view(state, Seat::FIRST);
        view.seats().map(|seat| turns_left(view, seat)).sum()
    }

    fn is_ending(&self, state: &State, turns: u32) -> bool {
        self.turns_left(state) <= (turns + LAST_TURNS) as f32
    }

    fn draw_chances(&self, state: &State) -> Vec<(Draw, f32)> {
        self.possible_draws(state)
    }

    fn stakes_the_game(choice: Move) -> bool {
        choice == Move::Quit
    }
}
