//! Whole games, for the tests of any room.

use super::{Event, Game, Next, Seat};
use crate::chance::Seed;

pub(crate) struct Played<G: Game> {
    pub(crate) events: Vec<Event<G>>,
    pub(crate) end: G::State,
}

/// Plays the deal of `seed`, with `choose` moving for every seat.
pub(crate) fn play<G: Game>(
    game: &G,
    seed: u64,
    mut choose: impl FnMut(&G::State, Seat) -> G::Move,
) -> Played<G> {
    let mut state = game.start().clone();
    let deal = game.deal(&state, Seed::new(seed));
    let mut events = Vec::new();
    loop {
        let event = match game.next(&state) {
            Next::Move(seat) => Event::Move(choose(&state, seat)),
            Next::Draw => Event::Draw(game.dealt(&state, &deal)),
            Next::Over => return Played { events, end: state },
        };
        event.apply(game, &mut state);
        events.push(event);
    }
}

pub(crate) fn random_events<G: Game>(game: &G, seed: u64) -> Vec<Event<G>> {
    let mut rng = Seed::new(seed).rng();
    play(game, seed, |state, seat| game.random_move(game.view(state, seat), &mut rng)).events
}
