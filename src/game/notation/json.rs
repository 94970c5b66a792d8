//! The JSON text of one record, and what is wrong with it in a user's words.

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::input::stray_character;

/// Whether `text` is the start of a JSON value, and needs more to end it.
pub(super) fn is_open(text: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(text).is_err_and(|error| error.is_eof())
}

/// The message of `error` without its place.
pub(super) fn cause(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&place).to_owned()
}

/// `text` starts in `first_line` of its file.
pub(super) fn parse(text: &str, first_line: usize) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| {
        let is_one_line = !text.trim_end().contains('\n');
        let subject = if is_one_line { "the line" } else { "the game" };
        if error.is_eof() {
            return format!("{subject} is cut off: its JSON does not end");
        }
        let line = error.line();
        let column = error.column();
        let faulty = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let at = column.saturating_sub(1);
        let cause = stray_character(faulty, at..at).unwrap_or_else(|| cause(&error));
        let line =
            if is_one_line { String::new() } else { format!("line {}, ", first_line + line - 1) };
        format!("{subject} is not JSON at {line}column {column}: {cause}")
    })
}
