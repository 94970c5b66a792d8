//! Chance in the open: a position that waits for a draw, and what makes two positions the same.

use serde_json::{Value, json};

use super::Bound;
use crate::bots::GameInProgress;
use crate::chance::Seed;
use crate::game::{Event, Game, Next, Seat};
use crate::games::{Session, with_typed};
use crate::input::{InputError, abridged};

/// Whether it waits for a draw.
pub fn is_waiting(session: &Session) -> bool {
    with_typed!(&session.0, |typed| typed.game().next(typed.state()) == Next::Draw)
}

/// Each as whoever sees it is told.
fn possible<G: Bound>(typed: &GameInProgress<G>) -> Vec<(G::Draw, Value, f32)> {
    let game = typed.game();
    let state = typed.state();
    let told = |(draw, chance): (G::Draw, f32)| {
        let seer = Seat::all(game.players()).find(|&seat| game.sees(state, draw, seat));
        (draw, game.event_json(state, Event::Draw(draw), seer.unwrap_or(Seat::FIRST)), chance)
    };
    let draws = (game.next(state) == Next::Draw).then(|| game.draw_chances(state));
    draws.into_iter().flatten().map(told).collect()
}

/// The draws that it may be waiting for, with their chances.
pub fn draws(session: &Session) -> Vec<(Value, f32)> {
    with_typed!(&session.0, |typed| {
        possible(typed).into_iter().map(|(_, told, chance)| (told, chance)).collect()
    })
}

/// Makes one `chosen` draw and shuffles the rest, or else the deal's own up to the next decision.
pub fn draw(session: &mut Session, chosen: Option<&Value>) -> Result<(), InputError> {
    with_typed!(&mut session.0, |typed| {
        let Some(chosen) = chosen else {
            typed.draw();
            return Ok(());
        };
        let possible = possible(typed);
        let is_chosen = |told: &Value| {
            let keys = chosen.as_object().filter(|keys| keys.keys().any(|key| key != "seat"));
            keys.is_some_and(|keys| keys.iter().all(|(key, value)| told.get(key) == Some(value)))
        };
        let Some(&(draw, ..)) = possible.iter().find(|(_, told, _)| is_chosen(told)) else {
            let cause = possible.first().map_or_else(
                || "no draw is due; play with `draw=False` to stop before one".to_owned(),
                |(_, example, _)| format!("`draws()` lists those that can, such as {example}"),
            );
            let chosen = abridged(&chosen.to_string());
            return Err(InputError::new(format!("{chosen} cannot be drawn: {cause}")));
        };
        typed.push(Event::Draw(draw));
        typed.reshuffle(Seed::new(typed.seed()).named("chosen").rng().number());
        Ok(())
    })
}

/// The same for two positions of one game exactly if play can go on from them in the same ways,
/// however they were reached and whatever is to be drawn.
pub fn key(session: &Session) -> String {
    with_typed!(&session.0, |typed| key_of(typed))
}

fn key_of<G: Bound>(typed: &GameInProgress<G>) -> String {
    let game = typed.game();
    let state = typed.state();
    let seats = Seat::all(if G::HAS_SECRETS { game.players() } else { 1 });
    let view = |seat| {
        let mut view = typed.view(seat);
        for list in ["board", "figures", "pens", "forests", "hand"] {
            let entries = view.get_mut(list).and_then(Value::as_array_mut);
            entries.into_iter().for_each(|entries| entries.sort_by_cached_key(Value::to_string));
        }
        view
    };
    json!([seats.map(view).collect::<Value>(), game.unviewed(state)]).to_string()
}
