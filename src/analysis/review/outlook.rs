//! How the game stood after each turn, to someone who knew every secret.

use rayon::prelude::*;

use super::{Analyst, Reviewed};
use crate::bots::search::{Length, Lines, Prospects};
use crate::chance::Seed;
use crate::game::Next;
use crate::game::notation::Replay;

/// Of an ending.
const SHUFFLES: u32 = 32;

/// Before the first turn and after each. A turn in progress repeats the one before.
pub(super) fn after_each_turn<G: Reviewed>(
    analyst: &Analyst<'_, G>,
    replay: &Replay<G>,
) -> Vec<Prospects> {
    let game = analyst.game;
    let (mut state, _) = replay.before_first_turn(game);
    let mut states: Vec<_> = (replay.turns() > 0).then(|| state.clone()).into_iter().collect();
    for events in replay.by_turn() {
        let before = game.turn(&state);
        events.iter().for_each(|event| event.apply(game, &mut state));
        let has_ended = game.turn(&state) > before || game.next(&state) == Next::Over;
        states.push(if has_ended { state.clone() } else { states[states.len() - 1].clone() });
    }
    let start = || analyst.lines(analyst.player());
    states.par_iter().map_init(start, |lines, state| prospects(analyst, lines, state)).collect()
}

/// Between two turns: forecast, played out or solved, by how near the end is.
fn prospects<G: Reviewed>(
    analyst: &Analyst<'_, G>,
    lines: &mut Lines<G>,
    state: &G::State,
) -> Prospects {
    let game = analyst.game;
    let play = |lines: &mut Lines<G>, number, length| {
        lines.start.as_mut().clone_from(state);
        lines.play(game, &[], &lines.shuffle(game, Seed::new(0), number), length)
    };
    let forecast = play(lines, 0, Length::Turns(0));
    if game.next(state) == Next::Over || !game.is_ending(state, 0) {
        return forecast;
    }
    let solver = &mut analyst.search().solver;
    if let Some(solved) =
        solver.prepare(game, state, 0).then(|| solver.after(game, state, &[])).flatten()
    {
        return solved;
    }
    let results: Vec<Prospects> = if game.is_all_drawn(state) {
        // One bot would play one line, and be far too sure of it.
        let others = analyst.other_players().into_iter();
        let others = others.map(|player| play(&mut analyst.lines(player), 0, Length::ToTheEnd));
        others.chain([forecast, play(lines, 0, Length::ToTheEnd)]).collect()
    } else {
        (0..SHUFFLES).map(|number| play(lines, number, Length::ToTheEnd)).collect()
    };
    let mut mean = Prospects::default();
    results.iter().for_each(|result| mean.add(result, 1.0 / results.len() as f32));
    mean
}
