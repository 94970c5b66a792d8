//! Reads an interval into a verdict.

use super::Estimate;

/// What a figure is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Points,
    /// A part of 1, such as a win rate.
    Share,
    Turns,
    Count,
}

/// Where a figure lies against a target, in rising order of what a reader must hear. So the
/// verdict on several figures together is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// It is the target by construction.
    Identical,
    /// Its whole interval is within the tolerance.
    Close,
    Undecided,
    Lower,
    Higher,
}

impl Verdict {
    /// The direction of a difference, however small it is. It is never [`Close`](Self::Close).
    pub(crate) fn of(difference: &Estimate) -> Self {
        if difference.is_above(0.0) {
            Self::Higher
        } else if difference.is_below(0.0) {
            Self::Lower
        } else if *difference == Estimate::exact(0.0) {
            Self::Identical
        } else {
            Self::Undecided
        }
    }

    /// Whether the figure is shown to be higher or lower.
    pub(crate) fn is_clear(self) -> bool {
        self > Self::Undecided
    }
}

/// A target, and how near to it a figure must be shown to lie to count as close.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Comparison {
    pub(crate) quantity: Quantity,
    pub(crate) target: f64,
    pub(crate) tolerance: f64,
}

impl Comparison {
    /// Of points with zero. A wider bound rules out too little to be an answer.
    pub(crate) const POINTS: Self = Self::new(Quantity::Points, 4.0);
    /// The same for a share.
    pub(crate) const SHARE: Self = Self::new(Quantity::Share, 0.05);

    /// With zero.
    pub(crate) const fn new(quantity: Quantity, tolerance: f64) -> Self {
        Self { quantity, target: 0.0, tolerance }
    }

    pub(crate) const fn against(self, target: f64) -> Self {
        Self { target, ..self }
    }

    /// Any clear difference counts. The tolerance parts "little differs" from "too few games".
    pub(crate) fn direction(&self, figure: &Estimate) -> Verdict {
        match Verdict::of(&figure.map(|value| value - self.target)) {
            Verdict::Undecided => self.size(figure),
            verdict => verdict,
        }
    }

    /// Only a difference that is clearly beyond the tolerance counts.
    pub(crate) fn size(&self, figure: &Estimate) -> Verdict {
        if self.admits(figure.low) && self.admits(figure.high) {
            Verdict::Close
        } else if figure.is_above(self.target + self.tolerance) {
            Verdict::Higher
        } else if figure.is_below(self.target - self.tolerance) {
            Verdict::Lower
        } else {
            Verdict::Undecided
        }
    }

    /// The [`size`](Self::size) of `figures` together, which were measured on so many `deals`.
    pub(crate) fn judge(&self, figures: &[Estimate], deals: u64) -> Judgement {
        let verdicts = figures.iter().map(|figure| self.size(figure));
        let verdict = verdicts.max().unwrap_or(Verdict::Close);
        let deals_needed = match verdict {
            Verdict::Undecided => self.deals_needed(figures, deals),
            _ => None,
        };
        Judgement { verdict, deals_needed }
    }

    /// The furthest from the target that any of `figures` may be; `None` if the deals set no limit.
    pub(crate) fn bound(&self, figures: impl IntoIterator<Item = Estimate>) -> Option<f64> {
        figures.into_iter().try_fold(0.0, |most: f64, figure| {
            Some(most.max(self.target - figure.low?).max(figure.high? - self.target))
        })
    }

    /// Whether a distance, such as a [`bound`](Self::bound), is unknown or beyond the tolerance.
    pub(crate) fn is_loose(&self, distance: Option<f64>) -> bool {
        distance.is_none_or(|distance| distance > self.tolerance)
    }

    fn admits(&self, value: Option<f64>) -> bool {
        let near = self.target - self.tolerance..=self.target + self.tolerance;
        value.is_some_and(|value| near.contains(&value))
    }

    /// One figure beyond the tolerance decides; to be close, all must be within it.
    fn deals_needed(&self, figures: &[Estimate], deals: u64) -> Option<u64> {
        // An interval shrinks with the root of the deals, until it clears the nearer edge.
        let needed = |figure: &Estimate| {
            let room = self.tolerance - (figure.mean? - self.target).abs();
            Some(deals as f64 * (figure.reach()? / room).powi(2))
        };
        let outside = figures.iter().filter(|figure| !self.admits(figure.mean));
        let for_one = outside.filter_map(needed).reduce(f64::min);
        let for_all =
            || figures.iter().try_fold(0.0, |most, figure| Some(needed(figure)?.max(most)));
        let needed = for_one.or_else(for_all).filter(|&needed| needed < 1e12)?;
        Some(two_figures((needed as u64).max(deals + 1)))
    }
}

/// A verdict, and what it would take to reach one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    /// If it is undecided: the deals that would decide it, were the means observed the true ones.
    pub(crate) deals_needed: Option<u64>,
}

/// Rounded up.
fn two_figures(count: u64) -> u64 {
    count.next_multiple_of(10_u64.pow(count.ilog10().saturating_sub(1)))
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Close, Higher, Identical, Lower, Undecided};
    use super::*;

    const EVEN: Comparison = Comparison::new(Quantity::Points, 2.0).against(50.0);

    fn around((mean, reach): (f64, f64)) -> Estimate {
        Estimate::new(mean, mean - reach, mean + reach)
    }

    #[test]
    fn a_small_clear_difference_has_a_direction_but_is_close_in_size() {
        let figures = [(50.0, 0.0), (50.5, 1.0), (51.0, 0.5), (51.0, 3.0), (47.0, 0.5)].map(around);
        let directions = figures.map(|figure| EVEN.direction(&figure));
        assert_eq!(directions, [Identical, Close, Higher, Undecided, Lower]);
        let sizes = figures.map(|figure| EVEN.size(&figure));
        assert_eq!(sizes, [Close, Close, Close, Undecided, Lower]);
        assert_eq!(EVEN.bound(figures), Some(4.0));
        assert_eq!(EVEN.bound([Estimate::NONE]), None);
    }

    #[test]
    fn close_needs_every_interval_inside_and_clear_one_wholly_outside() {
        let judge = |seats: [(f64, f64); 2]| {
            let judgement = EVEN.judge(&seats.map(around), 1000);
            (judgement.verdict, judgement.deals_needed)
        };
        assert_eq!(judge([(51.0, 0.5), (49.0, 0.5)]), (Close, None));
        assert_eq!(judge([(50.0, 9.0), (47.0, 0.5)]), (Lower, None));
        // Half the width takes four times the deals: for every seat to be close, or any to be clear.
        assert_eq!(judge([(51.0, 2.0), (50.0, 2.5)]), (Undecided, Some(4000)));
        assert_eq!(judge([(53.0, 2.0), (47.5, 2.0)]), (Undecided, Some(4000)));
        assert_eq!(judge([(52.0, 1.0), (50.0, 1.0)]), (Undecided, None));
    }
}
