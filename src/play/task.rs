//! Something that a person is in the middle of, apart from the game itself: a retry or a correction.

use maud::Markup;
use serde_json::Value;

use crate::viewer::Note;

pub(super) struct Task {
    pub(super) title: String,
    pub(super) lines: Vec<String>,
    /// Those that the lines speak of.
    pub(super) tiles: Vec<Markup>,
    /// What is told and drawn only on request.
    pub(super) spoiler: Option<Note>,
    /// A label, and the request that the page sends.
    pub(super) buttons: Vec<(&'static str, Value)>,
}
