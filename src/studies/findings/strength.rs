//! How a new bot did against the one that it started from.

use super::Unit;
use super::words::{counted, rough};
use crate::studies::performance::Strength;

/// Wordings of an opening sentence about `subject`, by its margin over `start` on fresh deals.
pub(in crate::studies) fn openings(subject: &str, start: &str, strength: &Strength) -> [String; 2] {
    let Strength { win_rate, margin } = strength;
    let (size, wins) = (rough(margin.mean.unwrap_or(0.0)), Unit::PERCENT.mean(win_rate));
    let points = Unit::POINTS.signed();
    let verdict = |start: &str| {
        let verdict = match (margin.low, margin.high) {
            _ if margin.is_above(0.0) => {
                format!("is stronger than {start} by about {size} points a game")
            }
            _ if margin.is_below(0.0) => {
                format!("is weaker than {start} by about {size} points a game")
            }
            (Some(low), Some(high)) => {
                let [low, high] = [low, high].map(|bound| points.number(bound));
                return format!(
                    "cannot be told from {start}: its lead is between {low} and {high} points a game"
                );
            }
            _ => format!("cannot be told from {start} on so few deals"),
        };
        format!("{verdict}, and wins {wins} of games")
    };
    [&super::phrases::bot(start), "its start"].map(|start| format!("{subject} {}.", verdict(start)))
}

/// The same figures with their intervals.
pub(in crate::studies) fn evidence(deals: u64, players: usize, strength: &Strength) -> String {
    format!(
        "On {} it wins {} of games, where an even share is {}, with a margin of {} points.",
        counted(deals, "fresh deal"),
        Unit::PERCENT.estimate(&strength.win_rate),
        Unit::PERCENT.number(1.0 / players as f64),
        Unit::POINTS.signed().estimate(&strength.margin),
    )
}
