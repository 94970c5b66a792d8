//! The values that a search cannot tell from the one it chose.

use super::design::Trial;
use super::find::Target;
use super::results::{Results, STEADY_DEALS};
use crate::stats::{Confidence, Covariance};

/// A value that was chosen under one condition.
pub(super) struct Choice {
    pub(super) trial: Trial,
    /// The other variants that have as good a claim.
    pub(super) tied: Vec<usize>,
}

impl Choice {
    /// `main` has the total and the cases of the main measure for each cell.
    ///
    /// To be highest or lowest is a claim about the other values, so it takes a clear difference.
    /// The other targets get their verdict from fresh deals, so only an equal distance is a tie.
    pub(super) fn new(
        trial: Trial,
        target: Target,
        results: &Results<'_>,
        main: &Covariance,
    ) -> Self {
        let layout = results.layout;
        let values = layout.variants.len() - 1;
        let level = Confidence::among(layout.conditions.len() * values * (values - 1) / 2);
        let clearly_differs = |other: Trial| {
            let terms = [(2 * layout.cell(trial), 1.0), (2 * layout.cell(other), -1.0)];
            let difference = main.ratios(&terms);
            let is_steady = results.deals >= STEADY_DEALS && difference.variance() == Some(0.0);
            is_steady || results.measure().contrast(difference, 1.0, level).excludes(0.0)
        };
        let same = |of: &dyn Fn(Trial) -> f64, other| (of(trial) - of(other)).abs() < 1e-9;
        let is_tied = |&other: &Trial| match target {
            Target::EqualSeats => same(&|it| results.worst_seat(it).1, other),
            Target::Value(value) => same(&|it| (results.mean(it) - value).abs(), other),
            Target::Highest | Target::Lowest => {
                same(&|it| results.mean(it), other)
                    || (results.mean(other).is_finite() && !clearly_differs(other))
            }
        };
        let others = layout.under(trial.condition).skip(1).filter(|&other| other != trial);
        Self { trial, tied: others.filter(is_tied).map(|other| other.variant).collect() }
    }
}
