//! Rates each tile of a hand by the best placement that it allows.

use super::Heuristic;
use crate::bots::{Evaluator, Rated};
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::Game;

/// Scratch space: a state in which a tile has been picked, and the ratings of its placements.
#[derive(Default)]
pub(super) struct Picking {
    picked: Option<Box<State>>,
    placements: Vec<Rated<Move>>,
}

impl Heuristic {
    /// `visit` is shown each tile that fits, by its place in `rated`, with its placements.
    #[inline(never)]
    pub(super) fn rate_picks(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
        visit: &mut dyn FnMut(usize, &mut [Rated<Move>]),
    ) {
        game.moves(state, &mut self.moves);
        rated.clear();
        rated.extend(self.moves.iter().map(|&choice| Rated { choice, gain: 0.0 }));
        if rated.len() == 1 {
            return;
        }
        let mut picking = std::mem::take(&mut self.picking);
        let picked = picking.picked.get_or_insert_with(|| Box::new(state.clone()));
        for (place, tile) in rated.iter_mut().enumerate() {
            self.count_work(state, 1);
            picked.as_mut().clone_from(state);
            game.play(picked, tile.choice);
            // If nothing fits, the tile held longest is discarded.
            if picked.turn.step == Step::Lay {
                self.rate(game, picked, &mut picking.placements);
                tile.gain = Rated::best(&picking.placements).gain;
                visit(place, &mut picking.placements);
            }
        }
        self.picking = picking;
    }
}
