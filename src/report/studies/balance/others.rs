//! What the variants change besides the measure of the opening sentence.

use super::labels::Labels;
use super::words::{by, change, verb};
use crate::report::studies::measures::about;
use crate::stats::{Quantity, descending, extremes};
use crate::studies::balance::{Estimates, Trial};
use crate::words::{capital, counted};

const MOST_LINES: usize = 4;

/// A measure that clearly changes, and the trials in which it does.
pub(super) struct Changed {
    pub(super) at: usize,
    trials: Vec<Trial>,
    /// The largest change against the spread of the measure between deals, which has no unit.
    weight: f64,
    /// Of its largest change, in the units that people are told.
    pub(super) size: f64,
}

/// The measures, apart from the main one, that any of `trials` clearly changes; the most first.
pub(super) fn changed(sweep: &Estimates, labels: &Labels, trials: &[Trial]) -> Vec<Changed> {
    let of_measure = |at: usize| {
        let weight = |&trial: &Trial| {
            let spread = |trial| sweep.level(trial, at).reach().unwrap_or(0.0);
            let by = sweep.difference(trial, at).mean_or_zero().abs();
            by / spread(trial).max(spread(trial.baseline()))
        };
        let clear = trials.iter().copied().filter(|&trial| sweep.effect(trial, at).is_clear());
        let trials: Vec<_> = clear.collect();
        let sizes = trials.iter().map(|&trial| by(sweep, trial, at).mean_or_zero().abs());
        let size = sizes.reduce(f64::max)?;
        Some(Changed { at, weight: trials.iter().map(weight).reduce(f64::max)?, size, trials })
    };
    // A tested player takes every seat, so the seats say nothing of its strategy.
    let bears = |&at: &usize| {
        at != sweep.main && !(labels.are_strategies && sweep.measures[at].is_of_the_first_seat())
    };
    let changed = (0..sweep.measures.len()).filter(bears).filter_map(of_measure);
    descending(changed, |change| change.weight)
}

/// A line for each of those that changed most. Sizes in one unit stand together, the largest first.
pub(super) fn lines(sweep: &Estimates, labels: &Labels, changed: &[Changed]) -> Vec<String> {
    let unit = |change: &Changed| sweep.measures[change.at].quantity;
    // Changes in different units cannot be compared, so their weights share out the lines.
    let weightiest = &changed[..changed.len().min(MOST_LINES)];
    let mut lines = Vec::new();
    for wanted in [Quantity::Points, Quantity::Share, Quantity::Turns, Quantity::Count] {
        let alike = changed.iter().filter(|change| unit(change) == wanted);
        let mut alike = descending(alike, |change| change.size);
        alike.truncate(weightiest.iter().filter(|change| unit(change) == wanted).count());
        lines.extend(alike.into_iter().map(|change| line(sweep, labels, change)));
    }
    let rest = (changed.len() - weightiest.len()) as u64;
    lines.extend((rest > 0).then(|| {
        format!("{} changed too; see the report's tables.", counted(rest, "more measure"))
    }));
    lines
}

/// Its largest change, and any in the other direction that is not far smaller.
fn line(sweep: &Estimates, labels: &Labels, Changed { at, trials, .. }: &Changed) -> String {
    let measure = &sweep.measures[*at];
    let by = |trial| by(sweep, trial, *at).mean_or_zero();
    let ends = descending(extremes(trials, by), |&trial| by(trial).abs());
    let clause = |trial: Trial| {
        let alike = trials.iter().filter(|&&other| by(other) * by(trial) > 0.0).count();
        let verb = verb(measure, by(trial) > 0.0);
        let with = labels.trial(trial).said;
        let size = change(sweep, trial, *at, false);
        format!("{verb} by {}{size} with {with}", if alike > 1 { "up to " } else { "" })
    };
    let reverses = by(ends[1]) / by(ends[0]) < -0.25;
    let but = if reverses { format!(", but {}", clause(ends[1])) } else { String::new() };
    format!("{} {}{but}.", capital(&about(measure)), clause(ends[0]))
}
