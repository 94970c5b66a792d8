//! The bots that do not look ahead.

use super::{Bot, Judge, Rated};
use crate::chance::Rng;
use crate::game::Game;

pub(super) struct Random;

impl<G: Game> Bot<G> for Random {
    #[inline]
    fn choose(&mut self, game: &G, view: G::View<'_>, rng: &mut Rng) -> G::Move {
        game.random_move(view, rng)
    }
}

/// Takes the move that its evaluation rates highest; of equals, the first.
pub(super) struct Greedy<G: Game, J> {
    judge: J,
    rated: Vec<Rated<G::Move>>,
}

impl<G: Game, J: Judge<G>> Greedy<G, J> {
    pub(super) fn new(judge: J) -> Self {
        Self { judge, rated: Vec::new() }
    }
}

impl<G: Game, J: Judge<G>> Bot<G> for Greedy<G, J> {
    fn choose(&mut self, game: &G, view: G::View<'_>, _rng: &mut Rng) -> G::Move {
        self.judge.rate(game, view, &mut self.rated);
        Rated::best(&self.rated).choice
    }
}
