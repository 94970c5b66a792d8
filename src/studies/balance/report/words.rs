//! Measures and their figures in words.

use crate::report::findings::precision;
use crate::stats::Estimate;
use crate::studies::balance::design::Trial;
use crate::studies::balance::measure::{Kind, Measure};
use crate::studies::balance::results::Results;
use crate::studies::balance::verdict::Fairness;
use crate::words::{Unit, grouped, rough, rough_limit};

/// What [`precision::POINTS`] is to points, for a count: this share of the count itself.
const COUNT_LIMIT: f64 = 0.1;

/// As the subject of a sentence.
pub(super) fn about(measure: &Measure) -> String {
    match measure.kind {
        Kind::SeatAdvantage => "the first player's advantage".to_owned(),
        Kind::SeatMargin => "the first player's margin".to_owned(),
        Kind::Margin => "the tested player's margin".to_owned(),
        _ => measure.about.replace("the focal bot", "the tested player"),
    }
}

/// What a reader must be told of a measure whose name does not say it all.
pub(super) fn definition(measure: &Measure) -> Option<&'static str> {
    match measure.kind {
        Kind::SeatAdvantage => Some("The advantage is the win rate above an even share."),
        Kind::Margin | Kind::SeatMargin => {
            Some("A margin is a player's score less the mean of the rivals'.")
        }
        Kind::Comebacks => Some("A game is won from behind if its winner trailed at half time."),
        _ => None,
    }
}

pub(super) fn is_about_seats(measure: &Measure) -> bool {
    matches!(measure.kind, Kind::SeatAdvantage | Kind::SeatMargin)
}

fn is_a_turn(measure: &Measure) -> bool {
    measure.about.starts_with("the turn in which")
}

/// What a difference is counted in, with a space before it; empty for a plain count.
pub(super) fn units(measure: &Measure) -> &'static str {
    match measure.kind {
        _ if measure.is_share() => " percentage points",
        Kind::Margin
        | Kind::SeatMargin
        | Kind::Score
        | Kind::WinningMargin
        | Kind::Points { .. } => " points",
        _ if is_a_turn(measure) => " turns",
        _ => "",
    }
}

pub(super) fn verb(measure: &Measure, rises: bool) -> &'static str {
    match (is_a_turn(measure), rises) {
        (true, true) => "comes later",
        (true, false) => "comes earlier",
        (false, true) => "rises",
        (false, false) => "falls",
    }
}

/// A difference in its [`units`].
pub(super) fn in_units(measure: &Measure, difference: Estimate) -> Estimate {
    difference.map(|value| if measure.is_share() { value * 100.0 } else { value })
}

/// How a sentence gives sizes that differ between setups.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spread {
    /// As `1.2 to 3.4`. It reads as an interval unless the sentence says what it runs over.
    Range,
    /// As `up to 3.4`.
    Most,
}

/// Sizes as `about 1.2`, unless they differ.
pub(super) fn span(sizes: impl Iterator<Item = f64> + Clone, spread: Spread) -> String {
    let sizes = sizes.map(f64::abs);
    let [least, most] =
        [f64::min, f64::max].map(|pick| sizes.clone().reduce(pick).map(rough).unwrap_or_default());
    match spread {
        _ if least == most => format!("about {most}"),
        Spread::Range => format!("{least} to {most}"),
        Spread::Most => format!("up to {most}"),
    }
}

/// Whether `bound` on a difference in the measure `at` rules out too little to be an answer.
pub(super) fn is_loose(results: &Results<'_>, at: usize, bound: Option<f64>) -> bool {
    let measure = results.measures[at];
    let limit = if measure.is_share() {
        precision::SHARE
    } else if units(measure) == " points" {
        precision::POINTS
    } else {
        let levels = results.layout.trials().filter_map(|trial| results.level(trial, at).mean);
        COUNT_LIMIT * levels.fold(0.0, f64::max)
    };
    precision::is_loose(bound, limit)
}

/// A bound on a difference, as `1.3 percentage points`.
pub(super) fn limit_in_units(measure: &Measure, bound: f64) -> String {
    let bound = if measure.is_share() { 100.0 * bound } else { bound };
    format!("{}{}", rough_limit(bound), units(measure))
}

/// A difference from the baseline, as `+8.1 percentage points (+7.5 to +8.7)`.
pub(super) fn change(results: &Results<'_>, trial: Trial, at: usize) -> String {
    difference(results, trial, at, true)
}

/// The same without signs, for a clear change.
pub(super) fn size_of_change(results: &Results<'_>, trial: Trial, at: usize) -> String {
    difference(results, trial, at, false)
}

fn difference(results: &Results<'_>, trial: Trial, at: usize, signed: bool) -> String {
    let measure = results.measures[at];
    let by = in_units(measure, results.difference(trial, at));
    let unit = if measure.is_share() { Unit::POINTS.decimals(1) } else { Unit::POINTS };
    let (unit, by) = if signed { (unit.signed(), by) } else { (unit, by.map(f64::abs)) };
    let (unit, units) = (unit.fitting(&by), units(measure));
    match by.low.is_none() && results.effect(trial, at).is_clear() {
        true => format!("{}{units} in every deal", unit.mean(&by)),
        false => format!("{}{units} ({})", unit.mean(&by), unit.interval(&by)),
    }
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

/// A value of a measure without its interval, as `26.0%` or `172 points`.
pub(super) fn rough_level(measure: &Measure, level: &Estimate) -> String {
    let mean = level.mean.unwrap_or(f64::NAN);
    let sign = if mean < 0.0 { "-" } else { "" };
    match units(measure) {
        _ if measure.is_share() => measure.unit().number(mean),
        " points" => format!("{sign}{} points", rough(mean)),
        _ => format!("{sign}{}", rough(mean)),
    }
}

/// The trials with the lowest and the highest `value`, of at least one.
pub(super) fn extremes(trials: &[Trial], value: impl Fn(Trial) -> f64) -> [Trial; 2] {
    let mut trials = trials.to_vec();
    trials.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
    [trials[0], trials[trials.len() - 1]]
}
