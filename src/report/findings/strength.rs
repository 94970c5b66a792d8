//! How a new bot did against the one that it started from.

use super::precision::{self, TOO_FEW};
use crate::studies::performance::Strength;
use crate::words::{Unit, counted, rough, rough_limit};

/// Wordings of an opening sentence about `subject`, by its margin over `start` on fresh deals.
pub(crate) fn openings(subject: &str, start: &str, strength: &Strength) -> [String; 2] {
    let Strength { win_rate, margin } = strength;
    let size = rough(margin.mean.unwrap_or(0.0));
    let wins = Unit::PERCENT.mean(win_rate);
    let bound = precision::bound([*margin]);
    let sentence = |start: &str| match bound.map(rough_limit) {
        _ if margin.excludes(0.0) => {
            let verdict = if margin.is_above(0.0) { "stronger" } else { "weaker" };
            format!(
                "{subject} is {verdict} than {start} by about {size} points a game, and wins {wins} of games."
            )
        }
        Some(limit) if !precision::is_loose(bound, precision::POINTS) => format!(
            "{subject} cannot be told from {start}: any difference is within {limit} points a game."
        ),
        _ => format!("{TOO_FEW} whether {} is stronger than {start}.", subject.to_lowercase()),
    };
    [&crate::words::phrases::bot(start), "its start"].map(sentence)
}

/// The same figures with their intervals.
pub(crate) fn evidence(deals: u64, players: usize, strength: &Strength) -> String {
    format!(
        "On {} it wins {} of games, where an even share is {}, with a margin of {} points.",
        counted(deals, "fresh deal"),
        Unit::PERCENT.estimate(&strength.win_rate),
        Unit::PERCENT.number(1.0 / players as f64),
        Unit::POINTS.signed().estimate(&strength.margin),
    )
}
