//! Carcassonne in words: records, and the JSON that outside bots read.

mod hills;
pub(crate) mod illegal;
mod json;
mod move_words;
mod read;
mod read_figure;
mod read_hand;
mod turn_keys;
mod view;
pub(crate) mod words;
mod write;

pub(crate) use hills::under_hills;
pub(crate) use read::{Reader, Unwritten};
use serde::Serialize;
use serde_json::Value;

use super::{Carcassonne, Move, State};
use crate::game::notation::{Fault, Keys, Notation, Replay};
use crate::game::{Event, Seat};

impl Notation for Carcassonne {
    const PLAY_KEYS: &'static [&'static str] =
        &["turns", "ransom_last", "discarded_last", "animal_last", "pending"];

    fn write_play(&self, events: &[Event<Self>]) -> impl Serialize {
        write::play(self, &self.recordable(events))
    }

    fn read_play(&self, record: Keys<'_>) -> Result<Replay<Self>, Fault> {
        read::play(self, record)
    }

    fn tiles_json(&self) -> Value {
        json::tiles(self)
    }

    fn marks_json(&self) -> Option<Value> {
        json::marks(self)
    }

    fn told_view<'a>(&'a self, state: &'a State) -> impl Serialize {
        view::view(self, state)
    }

    fn told_move<'a>(&'a self, state: &'a State, choice: Move) -> impl Serialize {
        view::choice(self, state, choice)
    }

    fn event_json(&self, state: &State, event: Event<Self>, _seat: Seat) -> Value {
        json::event(self, state, event)
    }
}
