//! Setups, whole games and their records, for the tests of any room.

use std::fmt::Display;
use std::path::Path;

use super::notation::{Ending, Heading, Notation, Origin, Record};
use super::{Configurable, Event, Game, Next, Seat, Setup};
use crate::chance::Seed;
use crate::input::Assignment;

/// `rules` are written `KEY=VALUE`.
pub(crate) fn setup<G: Configurable>(sets: &[&str], players: usize, rules: &[&str]) -> Setup {
    let rules = rules.iter().map(|rule| Assignment::parse(rule, "--rule").unwrap()).collect();
    Setup { rules, ..Setup::new::<G>(sets, Path::new(""), players).unwrap() }
}

/// Returns the fault.
#[track_caller]
pub(crate) fn assert_refused<T>(result: Result<T, impl Display>, cause: &str) -> String {
    let Err(fault) = result else { panic!("accepted, instead of `{cause}`") };
    assert!(fault.to_string().contains(cause), "no `{cause}` in:\n{fault}");
    fault.to_string()
}

/// Plays to the end, and calls `visit` with each position and the event that follows it.
pub(crate) fn play_on<G: Game>(
    game: &G,
    state: &mut G::State,
    seed: Seed,
    mut choose: impl FnMut(&G::State, Seat) -> G::Move,
    mut visit: impl FnMut(&G::State, Event<G>),
) {
    const MOST_STEPS: usize = 10_000;
    let deal = game.deal(state, seed);
    for _ in 0..MOST_STEPS {
        let event = match game.next(state) {
            Next::Move(seat) => Event::Move(choose(state, seat)),
            Next::Draw => Event::Draw(game.dealt(state, &deal)),
            Next::Over => return,
        };
        visit(state, event);
        event.apply(game, state);
    }
    panic!("the game did not end");
}

pub(crate) struct Played<G: Game> {
    pub(crate) events: Vec<Event<G>>,
    pub(crate) end: G::State,
}

/// Plays the deal of `seed`, with `choose` moving for every seat.
pub(crate) fn play<G: Game>(
    game: &G,
    seed: u64,
    choose: impl FnMut(&G::State, Seat) -> G::Move,
) -> Played<G> {
    let mut end = game.start().clone();
    let mut events = Vec::new();
    play_on(game, &mut end, Seed::new(seed), choose, |_, event| events.push(event));
    Played { events, end }
}

pub(crate) fn random_events<G: Game>(game: &G, seed: u64) -> Vec<Event<G>> {
    let mut rng = Seed::new(seed).rng();
    play(game, seed, |state, seat| game.random_move(game.view(state, seat), &mut rng)).events
}

pub(crate) fn words<G: Game>(events: &[Event<G>]) -> Vec<String> {
    let word = |event: &Event<G>| match event {
        Event::Move(choice) => format!("{choice:?}"),
        Event::Draw(draw) => format!("{draw:?}"),
    };
    events.iter().map(word).collect()
}

pub(crate) fn record<G: Notation>(game: &G, events: &[Event<G>]) -> String {
    Heading::new(game, game.sets(), Path::new("")).write(game, &Origin::default(), events)
}

pub(crate) fn read_back<G: Notation>(game: &G, line: &str) -> Vec<Event<G>> {
    let replay = Record::parse(line).unwrap().replay(game, Ending::AsStated);
    replay.unwrap_or_else(|fault| panic!("{fault}\n{line}")).events
}

/// Returns the record.
pub(crate) fn assert_reads_back<G: Notation>(game: &G, events: &[Event<G>]) -> String {
    let line = record(game, events);
    assert_eq!(words(&read_back(game, &line)), words(events), "{line}");
    line
}
