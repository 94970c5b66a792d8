//! Players: the `Bot` trait, and the built-in algorithms that work for any game.

mod judge;

pub(crate) use judge::{Judge, Judged, Rated};

use crate::chance::Rng;
use crate::game::Game;

/// A player of the game `G`.
///
/// Runs are repeatable if a bot takes all its randomness from `rng` and its choices do not depend
/// on earlier games.
pub trait Bot<G: Game> {
    /// Picks one of the moves that [`Game::moves`] lists for `view`.
    fn choose(&mut self, game: &G, view: G::View<'_>, rng: &mut Rng) -> G::Move;
}
