//! Rates each tile of a hand by the best placement that it allows.

use super::Heuristic;
use crate::bots::Rated;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::Game;

impl Heuristic {
    #[inline(never)]
    pub(super) fn rate_picks(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        self.with_moves(game, state, |bot, picks| {
            for &choice in picks {
                let best_gain = |bot: &mut Self, copy: &mut State| {
                    game.play(copy, choice);
                    // If nothing fits, the tile held longest is discarded.
                    if copy.turn.step != Step::Lay {
                        return 0.0;
                    }
                    bot.best_gain(game, copy) + bot.worth_of_discard(game, copy)
                };
                let gain = if picks.len() > 1 { bot.on_copy(game, state, best_gain) } else { 0.0 };
                rated.push(Rated { choice, gain });
            }
        });
    }
}
