//! What the search needs to know about a game.

use crate::chance::Seed;
use crate::game::Game;

pub(crate) trait Searched: Game {
    /// Whether a view hides more than the order of the draws to come.
    const HAS_SECRETS: bool;

    /// How a forecast becomes a chance of winning.
    const DOUBT: Doubt;

    /// A count that rises by one between turns. A search compares forecasts made just as it rises.
    fn turn(&self, state: &Self::State) -> u32;

    /// About how many turns are still to end, the present one included. It uses no secret.
    fn turns_left(&self, state: &Self::State) -> f32;

    /// Whether a line of so many turns would stop too near the end to trust a forecast.
    fn is_ending(&self, state: &Self::State, turns: u32) -> bool;

    /// Whether only the end of the game shows what a move is worth.
    fn stakes_the_game(_choice: Self::Move) -> bool {
        false
    }

    /// The `number`th of a series of deals. Each alone is a fair one, but together they may cover
    /// the next draws more evenly than chance would.
    fn deal_in_series(&self, state: &Self::State, series: Seed, number: u32) -> Self::Deal {
        self.deal(state, series.child(number.into()))
    }

    /// Each draw that a state may be waiting for, with its chance. It may use secrets.
    fn draw_chances(&self, _state: &Self::State) -> Vec<(Self::Draw, f32)> {
        unreachable!("the game is never solved, and has no binding")
    }
}

/// The lead that raises the odds of winning by a factor of e, fitted to the self-play of `learned`.
#[derive(Clone, Copy)]
pub(crate) struct Doubt {
    /// With one turn left and two players.
    pub(crate) points: f32,
    /// It grows with this power of the turns left,
    pub(crate) by_turns: f32,
    /// and shrinks with this power of the players.
    pub(crate) by_players: f32,
    /// What [`Odds::measured`](super::Odds::measured) finds in the game of the fit.
    pub(crate) swing: f32,
    /// The turns that it measures, for an error of a few percent.
    pub(crate) measured_turns: u32,
}

impl Doubt {
    pub(super) fn with(self, turns_left: f32, players: usize) -> f32 {
        let turns = libm::powf(turns_left.max(1.0), self.by_turns);
        self.points * turns / libm::powf(players as f32 / 2.0, self.by_players)
    }
}
