//! What the set does to scores, comebacks and seats, in words.

use super::ordinary_tiles;
use crate::studies::assess::results::{Effect, Results, ends, mean};
use crate::studies::assess::stage::Aspect;
use crate::studies::assess::verdict::{SCORE_TOLERANCE, SHARE_TOLERANCE, Verdict};
use crate::words::{Unit, capital, list, rough};

const TOPICS: [&str; 3] = ["scores", "comebacks", "seats"];

fn topic(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Score => TOPICS[0],
        Aspect::Comebacks => TOPICS[1],
        Aspect::Seat(_) => TOPICS[2],
    }
}

/// As the subject of a sentence.
pub(super) fn about(aspect: Aspect) -> String {
    match aspect {
        Aspect::Score => "a player's score".to_owned(),
        Aspect::Comebacks => "the share of games won from behind".to_owned(),
        Aspect::Seat(seat) => format!("seat {}'s share of wins", seat.index() + 1),
    }
}

/// The factor from its values to those that people are told, and the name of their unit.
pub(super) fn units(aspect: Aspect) -> (f64, &'static str) {
    if aspect == Aspect::Score { (1.0, "points") } else { (100.0, "percentage points") }
}

/// The gravest first, and then the largest against its tolerance.
fn ranked<'a>(results: &'a Results<'_>) -> Vec<&'a Effect> {
    let gravity = |it: &Effect| it.verdict.min(Verdict::Low);
    let size = |it: &Effect| mean(&it.difference).abs() / it.tolerance.max(f64::MIN_POSITIVE);
    let mut effects = Vec::from_iter(results.effects());
    effects.sort_by(|a, b| gravity(b).cmp(&gravity(a)).then(size(b).total_cmp(&size(a))));
    effects
}

/// Completes "the set ...", if it is flagged for anything.
pub(super) fn gravest(results: &Results<'_>) -> Option<String> {
    let effect = *ranked(results).first().filter(|it| it.verdict.is_flagged())?;
    let (verb, (factor, units)) =
        (if effect.verdict == Verdict::High { "raises" } else { "lowers" }, units(effect.aspect));
    let what = match effect.aspect {
        Aspect::Seat(seat) => format!("seat {}'s wins", seat.index() + 1),
        other => topic(other).to_owned(),
    };
    let size = rough(factor * mean(&effect.difference));
    // Scores are ranked by the share that they change by, which the points alone would not show.
    let share = SCORE_TOLERANCE * mean(&effect.difference) / effect.tolerance;
    let is_share = matches!(effect.aspect, Aspect::Score) && share.is_finite();
    let share = if is_share { format!(" ({:.0}%)", 100.0 * share.abs()) } else { String::new() };
    Some(format!("{verb} {what} by {size} {units}{share} with {} players", effect.players))
}

/// The topics that are not settled.
pub(super) fn undecided(results: &Results<'_>) -> String {
    let is_open = |name: &&str| {
        results.effects().any(|it| it.verdict == Verdict::Undecided && topic(it.aspect) == *name)
    };
    list(&Vec::from_iter(TOPICS.into_iter().filter(is_open).map(str::to_owned)))
}

/// The largest change under each topic, then what the size of the pile does.
pub(super) fn lines(results: &Results<'_>) -> Vec<String> {
    let (mut effects, mut told) = (ranked(results), Vec::new());
    effects.retain(|it| {
        let is_first = !told.contains(&topic(it.aspect));
        told.push(topic(it.aspect));
        is_first
    });
    let line = |effect: &&Effect| {
        let limit = match effect.aspect {
            Aspect::Score => format!("{:.0}%", 100.0 * SCORE_TOLERANCE),
            _ => format!("{:.0} percentage points", 100.0 * SHARE_TOLERANCE),
        };
        let verdict = match effect.verdict {
            Verdict::Fine => "are fine",
            Verdict::Undecided if effect.difference.excludes(0.0) => {
                "change, perhaps only a little"
            }
            Verdict::Undecided => "show no clear change yet",
            Verdict::Low | Verdict::High => &format!("change by more than the limit of {limit}"),
        };
        let (factor, units) = units(effect.aspect);
        let difference = effect.difference.map(|value| factor * value);
        let unit = Unit::POINTS.decimals(1).signed().fitting(&difference);
        format!(
            "{} {verdict}: against {}, {} differs by {} {units} ({}) with {} players{}.",
            capital(topic(effect.aspect)),
            ordinary_tiles(results.study),
            about(effect.aspect),
            unit.mean(&difference),
            unit.interval(&difference),
            effect.players,
            if effect.verdict == Verdict::Fine && results.pairs.len() > 1 {
                ", which is the largest difference found"
            } else {
                ""
            },
        )
    };
    effects.iter().map(line).chain(pile(results)).collect()
}

/// A set may leave the seats uneven through no fault of its tiles.
fn pile(results: &Results<'_>) -> Option<String> {
    let seats = results.effects().filter(|it| matches!(it.aspect, Aspect::Seat(_)));
    let gap = |it: &Effect| (mean(&it.with) - 1.0 / it.players as f64).abs();
    let ([_, effect], [without, with]) = (ends(seats, gap)?, results.study.piles());
    Some(format!(
        "The pile grows from {without} to {with} tiles, and its size decides which seats get a turn \
         more. With {} players, {} is {} with the new tiles and {} with ordinary \
         ones; an even share is {}.",
        effect.players,
        about(effect.aspect),
        Unit::PERCENT.estimate(&effect.with),
        Unit::PERCENT.estimate(&effect.ordinary),
        Unit::PERCENT.number(1.0 / effect.players as f64),
    ))
}
