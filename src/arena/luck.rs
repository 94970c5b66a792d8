//! What decides a game apart from its players.
//!
//! Tiles, each seat's tokens and each seat's bot have streams of their own, so changing a bot does
//! not change the deal.

use crate::chance::Seed;
use crate::game::Game;

/// Everything random in a game. Bots have streams of their own, so they never change the deal.
pub(crate) struct Luck<G: Game> {
    pub(crate) deal: G::Deal,
    pub(super) bots: Seed,
}

impl<G: Game> Luck<G> {
    /// The luck of the games that go on from `state`.
    pub(crate) fn new(game: &G, state: &G::State, seed: Seed) -> Self {
        Self { deal: game.deal(state, seed), bots: seed.child(const { Seed::label("bots") }) }
    }
}
