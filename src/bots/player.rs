//! What the table asks of whoever sits in a seat.

use super::Bot;
use crate::chance::Rng;
use crate::game::Game;

/// One occupant of one seat, kept from game to game.
pub(crate) trait Player<G: Game> {
    fn act(&mut self, game: &G, view: G::View<'_>, rng: &mut Rng) -> G::Move;
}

/// A built-in bot, whose moves need no checking.
pub(super) struct Trusted<B>(pub(super) B);

impl<G: Game, B: Bot<G>> Player<G> for Trusted<B> {
    fn act(&mut self, game: &G, view: G::View<'_>, rng: &mut Rng) -> G::Move {
        self.0.choose(game, view, rng)
    }
}
