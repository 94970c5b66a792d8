//! Pieces of sentences that every page about a game uses.

use maud::{Markup, html};

use crate::input::{Setting, plain};
use crate::words::spaced;

/// A message as a page shows it. What a terminal has in backticks is set as code.
pub(super) fn prose(message: &str) -> Markup {
    html! {
        @for (place, part) in plain(message).split('`').enumerate() {
            @if place % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// A rule's value as `--rule` takes it.
pub(crate) fn as_typed(value: &toml::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// "Wolf tokens in the bag (wolves): 3, instead of 2."
pub(crate) fn house_rule(rule: &Setting) -> String {
    let first_sentence = rule.about.split(". ").next().unwrap_or_default().trim_end_matches('.');
    let name = spaced(&rule.key);
    let value = as_typed(&rule.value);
    format!("{first_sentence} ({name}): {value}, instead of {}.", as_typed(&rule.default))
}
