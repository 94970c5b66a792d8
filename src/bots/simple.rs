//! The bots that do not look ahead.

use super::{Bot, Evaluator, Rated};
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
pub(super) struct Greedy<G: Game> {
    evaluator: Box<dyn Evaluator<G>>,
    rated: Vec<Rated<G::Move>>,
}

impl<G: Game> Greedy<G> {
    pub(super) fn new(evaluator: Box<dyn Evaluator<G>>) -> Self {
        Self { evaluator, rated: Vec::new() }
    }
}

impl<G: Game> Bot<G> for Greedy<G> {
    fn choose(&mut self, game: &G, view: G::View<'_>, _rng: &mut Rng) -> G::Move {
        self.evaluator.best(game, view, &mut self.rated)
    }
}
