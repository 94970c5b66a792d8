//! How the game stood after each turn.

use super::Reviewed;
use super::lines::margin;
use crate::bots::Profile;
use crate::game::notation::Replay;
use crate::game::{BySeat, Next, Seat};
use crate::input::InputError;

pub(super) fn after_each_turn<G: Reviewed>(
    game: &G,
    replay: &Replay<G>,
) -> Result<Vec<Vec<f64>>, InputError> {
    let (mut state, _) = replay.before_first_turn(game);
    let mut forecaster = Profile::<G>::named(G::FORECASTER)?.evaluator(game);
    let players = game.players();
    let mut expected = |state: &G::State| {
        let points = match game.next(state) {
            Next::Over => BySeat::from_fn(|seat| game.outcome(state).scores[seat] as f32),
            Next::Move(_) | Next::Draw => forecaster.forecast(game, state),
        };
        Seat::all(players).map(|seat| margin(&points, seat, players)).collect::<Vec<_>>()
    };
    let mut margins: Vec<_> = (replay.turns() > 0).then(|| expected(&state)).into_iter().collect();
    for events in replay.by_turn() {
        let before = game.turn(&state);
        events.iter().for_each(|event| event.apply(game, &mut state));
        let has_ended = game.turn(&state) > before || game.next(&state) == Next::Over;
        margins.push(if has_ended { expected(&state) } else { margins[margins.len() - 1].clone() });
    }
    Ok(margins)
}
