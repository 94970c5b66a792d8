//! Pieces of sentences.

use crate::stats::Estimate;
use crate::studies::balance::design::Trial;
use crate::studies::balance::measure::Measure;
use crate::studies::balance::results::Results;
use crate::studies::balance::verdict::Fairness;
use crate::studies::findings::{Unit, grouped};

/// A sentence lists at most so many things with their figures.
pub(super) const MOST_LISTED: usize = 6;

/// `a, b and c`, with semicolons if the items have commas of their own.
pub(super) fn list(items: &[String]) -> String {
    let has_commas = items.iter().any(|item| item.contains(", "));
    let (between, before_last) = if has_commas { ("; ", "; and ") } else { (", ", " and ") };
    match items {
        [first @ .., last] if !first.is_empty() => first.join(between) + before_last + last,
        _ => items.concat(),
    }
}

/// The same, ending in a count once it grows long.
pub(super) fn short_list(items: impl IntoIterator<Item = String>) -> String {
    let mut items = Vec::from_iter(items);
    if items.len() > MOST_LISTED {
        let rest = items.split_off(MOST_LISTED - 1).len();
        items.push(format!("{rest} more"));
    }
    list(&items)
}

pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A difference in `measure`, as `+8.1 percentage points (+7.5 to +8.7)`.
pub(super) fn change(measure: &Measure, difference: &Estimate) -> String {
    if !measure.is_share() {
        return Unit::POINTS.signed().estimate(difference);
    }
    let points = difference.map(|share| share * 100.0);
    let unit = Unit::POINTS.decimals(1).signed().fitting(&points);
    format!("{} percentage points ({})", unit.mean(&points), unit.interval(&points))
}

/// A tolerance on a share, as `2 percentage points`.
pub(super) fn percentage_points(share: f64) -> String {
    let points = (share * 1e6).round() / 1e4;
    format!("{points} percentage point{}", if points == 1.0 { "" } else { "s" })
}

/// `fair`, `unfair`, or `undecided` with what it would take.
pub(super) fn fairness(verdict: Fairness) -> String {
    match verdict.deals_needed() {
        Some(deals) => format!("undecided (about {} deals would decide)", grouped(deals)),
        None => verdict.word().to_owned(),
    }
}

pub(super) fn level(results: &Results<'_>, trial: Trial) -> String {
    results.measure().unit().estimate(&results.level(trial, results.main))
}

pub(super) fn variant(results: &Results<'_>, variant: usize) -> String {
    results.layout.variants[variant].name.clone()
}
