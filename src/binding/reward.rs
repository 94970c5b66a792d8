//! What an environment pays. The seats' rewards always add up to zero.

use super::{Bound, argument};
use crate::game::{BySeat, Next, Outcome, Seat};
use crate::input::InputError;
use crate::input::settings::OneOf;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reward {
    /// At the end: 1 for a sole winner, with the rest sharing -1.
    Win,
    /// Own score less the mean of the rivals'.
    Margin,
}

impl Reward {
    pub(super) fn read(name: &str) -> Result<Self, InputError> {
        let names = OneOf(&[("win", Self::Win), ("margin", Self::Margin)]);
        argument("reward", &name.into())?.read(&names)
    }

    /// The sum of each seat's rewards up to `state`.
    pub(super) fn so_far<G: Bound>(self, game: &G, state: &G::State) -> BySeat<f32> {
        let players = game.players();
        let mut returns = BySeat::default();
        // Scores in the middle of a game with secrets would give those away.
        let pays_as_it_goes = self == Self::Margin && !G::HAS_SECRETS;
        if !pays_as_it_goes && game.next(state) != Next::Over {
            return returns;
        }
        let outcome = game.outcome(state);
        for seat in Seat::all(players) {
            let against_all = match self {
                Self::Win => {
                    (outcome.win_parts(seat) * players as i64) as f32 / Outcome::WIN as f32 - 1.0
                }
                Self::Margin => outcome.scaled_margin(seat, players) as f32,
            };
            returns[seat] = against_all / (players - 1) as f32;
        }
        returns
    }
}
