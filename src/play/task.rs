//! Something that a person is in the middle of, apart from the game itself: a retry or a correction.

use serde_json::{Value, json};

use crate::input::plain;

#[derive(Default)]
pub(super) struct Task {
    pub(super) title: String,
    pub(super) lines: Vec<String>,
    /// What is shown only on request.
    pub(super) spoiler: Option<String>,
    /// A label, and the request that the page sends.
    pub(super) buttons: Vec<(&'static str, Value)>,
}

impl Task {
    pub(super) fn json(self) -> Value {
        let button = |(label, request)| json!({ "label": label, "request": request });
        json!({
            "title": plain(&self.title),
            "lines": self.lines.iter().map(|line| plain(line)).collect::<Value>(),
            "spoiler": self.spoiler.as_deref().map(plain),
            "buttons": self.buttons.into_iter().map(button).collect::<Value>(),
        })
    }
}
