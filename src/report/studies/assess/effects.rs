//! What the set does to scores, comebacks and seats, in words.

use super::ordinary_tiles;
use crate::report::studies::measures::{about, percentage_points};
use crate::stats::{Verdict, descending};
use crate::studies::assess::{Effect, Results, SCORE_TOLERANCE, SHARE_TOLERANCE};
use crate::studies::measure::Kind;
use crate::words::{Unit, capital, distinct, list};

const DIFFERENCE: Unit = Unit::POINTS.decimals(1).signed();
const TOPICS: [&str; 3] = ["scores", "comebacks", "seats"];

fn topic(kind: Kind) -> &'static str {
    match kind {
        Kind::Score => TOPICS[0],
        Kind::Comebacks => TOPICS[1],
        _ => TOPICS[2],
    }
}

/// The gravest first, and then the largest against its tolerance.
fn ranked(results: &Results) -> Vec<&Effect> {
    let gravity = |effect: &&Effect| f64::from(effect.verdict.min(Verdict::Lower) as u8);
    let size = |effect: &&Effect| {
        effect.difference.mean_or_zero().abs() / effect.tolerance.max(f64::MIN_POSITIVE)
    };
    descending(descending(results.effects(), size), gravity)
}

/// Completes "the set ...", if it is flagged for anything.
pub(super) fn gravest(results: &Results) -> Option<String> {
    let effect = *ranked(results).first().filter(|effect| effect.verdict.is_clear())?;
    let verb = if effect.verdict == Verdict::Higher { "raises" } else { "lowers" };
    let what = match effect.measure.kind {
        Kind::SeatWins(seat) => format!("seat {}'s wins", seat.index() + 1),
        other => topic(other).to_owned(),
    };
    let size = effect.measure.quantity.size(effect.difference.mean_or_zero());
    // Scores are ranked by the share that they change by, which the points alone would not show.
    let share = SCORE_TOLERANCE * effect.difference.mean_or_zero() / effect.tolerance;
    let is_share = matches!(effect.measure.kind, Kind::Score) && share.is_finite();
    let share = if is_share { format!(" ({:.0}%)", 100.0 * share.abs()) } else { String::new() };
    Some(format!("{verb} {what} by {size}{share} with {} players", effect.players))
}

/// The topics that are not settled.
pub(super) fn undecided(results: &Results) -> String {
    let is_open = |name: &&str| {
        results.effects().any(|effect| {
            effect.verdict == Verdict::Undecided && topic(effect.measure.kind) == *name
        })
    };
    list(&TOPICS.into_iter().filter(is_open).map(str::to_owned).collect::<Vec<_>>())
}

/// The largest change under each topic, then what the size of the pile does.
pub(super) fn lines(results: &Results) -> Vec<String> {
    let effects = ranked(results);
    let topics = distinct(effects.iter().map(|effect| topic(effect.measure.kind)));
    let largest = |name| effects.iter().find(|effect| topic(effect.measure.kind) == name);
    let line = |effect: &&Effect| {
        let limit = match effect.measure.kind {
            Kind::Score => format!("{:.0}%", 100.0 * SCORE_TOLERANCE),
            _ => percentage_points(SHARE_TOLERANCE),
        };
        let verdict = match effect.verdict {
            Verdict::Identical | Verdict::Close => "are fine",
            Verdict::Undecided if effect.difference.excludes(0.0) => {
                "change, perhaps only a little"
            }
            Verdict::Undecided => "show no clear change yet",
            Verdict::Lower | Verdict::Higher => {
                &format!("change by more than the limit of {limit}")
            }
        };
        let quantity = effect.measure.quantity;
        let is_largest = effect.verdict == Verdict::Close && results.pairs.len() > 1;
        format!(
            "{} {verdict}: against {}, {} differs by {} with {} players{}.",
            capital(topic(effect.measure.kind)),
            ordinary_tiles(&results.subject),
            about(&effect.measure),
            DIFFERENCE.estimate_in(quantity.units(), &quantity.in_units(effect.difference)),
            effect.players,
            if is_largest { ", which is the largest difference found" } else { "" },
        )
    };
    topics.into_iter().filter_map(largest).map(line).chain(pile(results)).collect()
}

/// A set may leave the seats uneven through no fault of its tiles.
fn pile(results: &Results) -> Option<String> {
    let seats = results.effects().filter(|effect| matches!(effect.measure.kind, Kind::SeatWins(_)));
    let gap = |effect: &Effect| (effect.with.mean_or_zero() - 1.0 / effect.players as f64).abs();
    let effect = seats.max_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    let [without, with] = results.subject.piles;
    Some(format!(
        "The pile grows from {without} to {with} tiles, and its size decides which seats get a turn \
         more. With {} players, {} is {} with the new tiles and {} with ordinary \
         ones; an even share is {}.",
        effect.players,
        about(&effect.measure),
        Unit::PERCENT.estimate(&effect.with),
        Unit::PERCENT.estimate(&effect.ordinary),
        Unit::PERCENT.number(1.0 / effect.players as f64),
    ))
}
