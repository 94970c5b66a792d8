//! Games in words: records that anyone can check, and the JSON that outside bots read.

mod file;
mod json;
mod keys;
mod list;
mod record;

use std::fmt;
use std::ops::Range;

pub(crate) use file::{Line, RecordFile};
pub(crate) use keys::Keys;
pub(crate) use record::{Ending, Heading, Origin, Record};
use serde::Serialize;
use serde_json::Value;

use super::{Configurable, Event, Next, Seat, legal_moves};
use crate::input::{InputError, abridged};

/// How a game is written down. [`Record`] and [`Heading`] handle the keys that all games share.
pub(crate) trait Notation: Configurable {
    /// The keys of a record that belong to this game, such as `turns`.
    const PLAY_KEYS: &'static [&'static str];

    /// Those keys for `events`, as a struct or map, with every optional check. The events may
    /// stop anywhere.
    fn write_play(&self, events: &[Event<Self>]) -> impl Serialize;

    /// Reads those keys, verifying each move, draw and check. It stops where the record does:
    /// whether that is the end of the game is for the caller to judge.
    fn read_play(&self, record: Keys<'_>) -> Result<Replay<Self>, Fault>;

    /// The tiles in play with their shapes, which an outside bot is told once.
    fn tiles_json(&self) -> Value;

    /// The scoring rules that the tile files define, if there are any.
    fn marks_json(&self) -> Option<Value> {
        None
    }

    /// Everything in `view`, so that an outside bot needs no memory.
    fn told_view<'a>(&'a self, view: Self::View<'a>) -> impl Serialize;

    fn view_json<'a>(&'a self, view: Self::View<'a>) -> Value {
        serde_json::json!(self.told_view(view))
    }

    /// A legal move of the viewer. Different moves give different objects.
    fn told_move<'a>(&'a self, view: Self::View<'a>, choice: Self::Move) -> impl Serialize;

    fn move_json<'a>(&'a self, view: Self::View<'a>, choice: Self::Move) -> Value {
        serde_json::json!(self.told_move(view, choice))
    }

    /// The legal move that [`move_json`](Self::move_json) writes as `json`.
    fn move_named<'a>(&'a self, view: Self::View<'a>, json: &Value) -> Option<Self::Move> {
        legal_moves(self, view).into_iter().find(|&choice| self.move_json(view, choice) == *json)
    }

    /// What `seat` learns of `event`, which is about to be applied to `state`.
    fn event_json(&self, state: &Self::State, event: Event<Self>, seat: Seat) -> Value;
}

/// A cell's x and y. It is written as a list, where an array would be a tuple to Python.
#[derive(Clone, Copy)]
pub(crate) struct At(pub(crate) [i32; 2]);

impl Serialize for At {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0[..].serialize(serializer)
    }
}

/// Why a record does not agree with the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct Fault {
    /// Counted from 1.
    pub(crate) turn: Option<usize>,
    pub(crate) reason: String,
}

impl From<String> for Fault {
    fn from(reason: String) -> Self {
        Self { turn: None, reason: abridged(&reason) }
    }
}

impl From<InputError> for Fault {
    fn from(error: InputError) -> Self {
        error.to_string().into()
    }
}

impl From<Fault> for InputError {
    fn from(fault: Fault) -> Self {
        Self::new(fault.to_string())
    }
}

impl Fault {
    pub(crate) fn in_turn(turn: usize, reason: String) -> Self {
        Self { turn: Some(turn), ..reason.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.turn {
            Some(turn) => write!(f, "turn {turn}: {}", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}

/// The verified events of a record.
pub(crate) struct Replay<G: Notation> {
    pub(crate) events: Vec<Event<G>>,
    /// The place in `events` at which each turn begins, a turn in progress included.
    turn_starts: Vec<usize>,
    /// The position after all the events.
    pub(crate) state: Box<G::State>,
}

impl<G: Notation> Replay<G> {
    pub(crate) fn new(game: &G) -> Self {
        Self { events: Vec::new(), turn_starts: Vec::new(), state: Box::new(game.start().clone()) }
    }

    /// Starts a turn and returns its number.
    pub(crate) fn begin_turn(&mut self) -> usize {
        self.turn_starts.push(self.events.len());
        self.turns()
    }

    /// Applies an event that has been found legal.
    pub(crate) fn push(&mut self, game: &G, event: Event<G>) {
        event.apply(game, &mut self.state);
        self.events.push(event);
    }

    pub(crate) fn turns(&self) -> usize {
        self.turn_starts.len()
    }

    /// The places in `events` of a turn, counted from 1.
    fn turn(&self, number: usize) -> Option<Range<usize>> {
        let start = *self.turn_starts.get(number.checked_sub(1)?)?;
        Some(start..self.turn_starts.get(number).copied().unwrap_or(self.events.len()))
    }

    /// The events before the first decision of a turn.
    pub(crate) fn before_turn(&self, turn: usize) -> Result<&[Event<G>], InputError> {
        let events = self.existing_turn(turn)?;
        let first = events.clone().find(|&place| matches!(self.events[place], Event::Move(_)));
        Ok(&self.events[..first.unwrap_or(events.end)])
    }

    fn existing_turn(&self, turn: usize) -> Result<Range<usize>, InputError> {
        let fault = || format!("no turn {turn}: the record has {} turns", self.turns());
        self.turn(turn).ok_or_else(|| InputError::new(fault()))
    }

    /// The position once everything is dealt, and the number of events that lead to it.
    pub(crate) fn before_first_turn(&self, game: &G) -> (Box<G::State>, usize) {
        let dealt = self.turn_starts.first().copied().unwrap_or(self.events.len());
        let mut state = Box::new(game.start().clone());
        self.events[..dealt].iter().for_each(|event| event.apply(game, &mut state));
        (state, dealt)
    }

    /// The events of each turn.
    pub(crate) fn by_turn(&self) -> impl Iterator<Item = &[Event<G>]> {
        (1..).map_while(|number| Some(&self.events[self.turn(number)?]))
    }

    /// The position at each decision of a turn, with the move made if the record goes that far.
    pub(crate) fn decisions(&self, game: &G, turn: usize) -> Result<Vec<Decision<G>>, InputError> {
        let events = self.existing_turn(turn)?;
        let mut state = game.start().clone();
        let mut decisions = Vec::new();
        for (place, &event) in self.events[..events.end].iter().enumerate() {
            if events.contains(&place)
                && let Event::Move(played) = event
            {
                decisions.push(Decision { state: state.clone(), played: Some(played) });
            }
            event.apply(game, &mut state);
        }
        if turn == self.turns() && matches!(game.next(&state), Next::Move(_)) {
            decisions.push(Decision { state, played: None });
        }
        Ok(decisions)
    }
}

/// A recorded position in which a seat is to move.
pub(crate) struct Decision<G: Notation> {
    pub(crate) state: G::State,
    pub(crate) played: Option<G::Move>,
}
