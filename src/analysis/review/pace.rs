//! How dear a position is to think about, by a count of work that is the same on any machine.

use crate::bots::search::play_turn;
use crate::bots::{Evaluator, Searched};
use crate::chance::Seed;
use crate::game::Next;

/// What a turn of the default game comes to, when most of its tiles are laid.
const USUAL_WORK: f64 = 400.0;
const TRIAL_TURNS: u32 = 6;

/// Of a turn from here on, as a multiple of the usual. It is at least 1.
pub(super) fn turn_cost<G: Searched>(
    game: &G,
    mut state: Box<G::State>,
    guide: &mut dyn Evaluator<G>,
) -> f64 {
    let deal = game.deal(&state, Seed::new(0));
    let before = guide.work();
    let mut turns = 0;
    while turns < TRIAL_TURNS && game.next(&state) != Next::Over {
        play_turn(game, &mut state, &deal, guide);
        turns += 1;
    }
    let cost = (guide.work() - before) as f64 / f64::from(turns.max(1)) / USUAL_WORK;
    cost.max(1.0)
}
