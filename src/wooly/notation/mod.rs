//! Wooly Bully in words: records, and the JSON that outside bots read.

mod illegal;
mod json;
mod read;
#[cfg(test)]
mod tests;
mod words;
mod write;

use serde::Serialize;
use serde_json::Value;

use super::{Move, State, View, Wooly};
use crate::game::notation::{Fault, Keys, Notation, Replay};
use crate::game::{Event, Seat};
use words::Play;

impl Notation for Wooly {
    const PLAY_KEYS: &'static [&'static str] = &["hands", "turns", "pending"];

    fn write_play(&self, events: &[Event<Self>]) -> impl Serialize {
        write::game(self, events)
    }

    fn read_play(&self, record: Keys<'_>) -> Result<Replay<Self>, Fault> {
        read::game(self, record)
    }

    fn tiles_json(&self) -> Value {
        json::tiles(self)
    }

    fn told_view<'a>(&'a self, view: View<'a>) -> impl Serialize {
        json::view(self, view)
    }

    fn told_move<'a>(&'a self, view: View<'a>, choice: Move) -> impl Serialize {
        Play::new(self, view, choice)
    }

    fn event_json(&self, state: &State, event: Event<Self>, seat: Seat) -> Value {
        json::event(self, state, event, seat)
    }
}
