//! Near enough to a target, too far from it, or too few deals to tell.

use crate::stats::Estimate;

/// Whether values lie within a tolerance of their target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fairness {
    /// Every interval lies wholly inside.
    Fair,
    /// Some interval lies wholly outside.
    Unfair,
    /// With the deals that would decide it, if the values observed are the true ones.
    Undecided(Option<u64>),
}

impl Fairness {
    /// Of `values` measured on so many `deals`.
    pub(super) fn of(values: &[Estimate], target: f64, tolerance: f64, deals: u64) -> Self {
        let (least, most) = (target - tolerance, target + tolerance);
        let inside =
            |value: Option<f64>| value.is_some_and(|value| (least..=most).contains(&value));
        if values.iter().all(|value| inside(value.low) && inside(value.high)) {
            return Self::Fair;
        }
        if values.iter().any(|value| value.is_below(least) || value.is_above(most)) {
            return Self::Unfair;
        }
        // An interval shrinks with the root of the deals, until it clears the nearer edge.
        let needed = |value: &Estimate| {
            let room = (tolerance - (value.mean? - target).abs()).abs();
            Some(deals as f64 * (value.reach()? / room).powi(2))
        };
        let outside = values.iter().filter(|value| !inside(value.mean));
        let needed = match outside.filter_map(needed).reduce(f64::min) {
            Some(for_unfair) => Some(for_unfair),
            None => values.iter().try_fold(0.0, |most, value| Some(needed(value)?.max(most))),
        };
        let needed = needed.filter(|&needed| needed < 1e12);
        Self::Undecided(needed.map(|needed| two_figures((needed as u64).max(deals + 1))))
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Fair => "fair",
            Self::Unfair => "unfair",
            Self::Undecided(_) => "undecided",
        }
    }

    pub(super) fn deals_needed(self) -> Option<u64> {
        if let Self::Undecided(deals) = self { deals } else { None }
    }
}

/// Rounded up.
fn two_figures(count: u64) -> u64 {
    count.next_multiple_of(10_u64.pow(count.ilog10().saturating_sub(1)))
}
