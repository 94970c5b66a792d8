//! Pieces of sentences that every page about a game uses.

use maud::{Markup, html};

use crate::input::{Setting, plain};
use crate::stats::Estimate;
use crate::words::{Unit, spaced};

const POINTS: Unit = Unit::POINTS.decimals(1);

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    joined(items, "and")
}

/// `a, b or c`.
pub(crate) fn either(items: &[String]) -> String {
    joined(items, "or")
}

fn joined(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

pub(crate) fn points(points: i32) -> String {
    format!("{points} point{}", if points == 1 { "" } else { "s" })
}

/// A loss in points. One that was the same on every shuffle has no interval to show.
pub(crate) fn amount(loss: &Estimate) -> String {
    if loss.reach() > Some(0.0) { POINTS.estimate(loss) } else { POINTS.mean(loss) }
}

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
