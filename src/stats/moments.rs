//! Means and ratios of one sample a deal.

use super::tally::Sum;
use super::{Confidence, Estimate, tally};

tally! {
    /// The mean of one whole number a deal. Fractions are added in fixed point.
    #[derive(Copy)]
    pub(crate) struct Moments {
        pub(super) deals: u64,
        pub(super) sum: Sum,
        pub(super) squares: Sum,
    }
}

impl Moments {
    #[inline]
    pub(crate) fn add(&mut self, sample: i64) {
        self.deals += 1;
        self.sum.add(sample);
        self.squares.add_product(sample, sample);
    }

    pub(crate) fn deals(&self) -> u64 {
        self.deals
    }

    /// The mean of the samples divided by `scale`.
    pub(crate) fn per(&self, scale: f64) -> Sampled {
        let deals = self.deals as f64;
        // Centring in integers first makes the variance of equal samples exactly zero.
        let centre = self.sum.0.checked_div(self.deals.into()).unwrap_or(0);
        let rest = self.sum.0 - centre * i128::from(self.deals);
        let centred = (self.squares.0 - centre * (self.sum.0 + rest)) as f64;
        let spread = (centred - (rest * rest) as f64 / deals) / deals;
        Sampled {
            mean: self.sum.float() / (deals * scale),
            spread: spread / (scale * scale),
            deals,
        }
    }
}

tally! {
    /// A total divided by a number of cases, both of which vary by deal: points per flock, say.
    #[derive(Copy)]
    pub(crate) struct Ratio {
        /// Only deals with a case count, so a deal without one need not be added.
        deals: u64,
        total: Sum,
        cases: Sum,
        total_squares: Sum,
        case_squares: Sum,
        products: Sum,
    }
}

impl Ratio {
    /// Adds one whole deal. Its cases are not independent, so they must not be added one by one.
    #[inline]
    pub(crate) fn add(&mut self, total: i64, cases: i64) {
        self.deals += u64::from(cases != 0);
        self.total.add(total);
        self.cases.add(cases);
        self.total_squares.add_product(total, total);
        self.case_squares.add_product(cases, cases);
        self.products.add_product(total, cases);
    }

    /// The deals with at least one case.
    pub(crate) fn deals(&self) -> u64 {
        self.deals
    }

    pub(crate) fn cases(&self) -> u64 {
        self.cases.0 as u64
    }

    /// The total per case divided by `scale`, with its variance by the delta method.
    pub(crate) fn per(&self, scale: f64) -> Sampled {
        let cases = self.cases.float();
        let case_squares = self.case_squares.float();
        let ratio = self.total.float() / cases;
        let squares = self.total_squares.float();
        let residuals = squares - ratio * (2.0 * self.products.float() - ratio * case_squares);
        Sampled {
            mean: ratio / scale,
            spread: above_rounding(residuals, squares) / (case_squares * scale * scale),
            // Kish's effective number: a few deals with most of the cases count as few.
            deals: cases * cases / case_squares,
        }
    }
}

/// A difference of floats of about `size`, or zero if it may be nothing but their rounding.
pub(super) fn above_rounding(difference: f64, size: f64) -> f64 {
    if difference > size * 1e-13 { difference } else { 0.0 }
}

/// A mean in its final unit, ready to be given an interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sampled {
    /// Not finite without data.
    pub(super) mean: f64,
    /// The mean squared deviation of a deal.
    pub(super) spread: f64,
    pub(super) deals: f64,
}

impl Sampled {
    /// The variance of one deal's sample; `None` with fewer than two deals.
    pub(crate) fn variance(self) -> Option<f64> {
        (self.deals >= 2.0).then(|| self.spread * self.deals / (self.deals - 1.0))
    }

    /// This mean less one that was measured on other deals.
    pub(crate) fn minus(self, other: Self) -> Self {
        let deals = self.deals.min(other.deals);
        let spread = deals * (self.spread / self.deals + other.spread / other.deals);
        Self { mean: self.mean - other.mean, spread, deals }
    }

    /// Student's interval, for values without known limits, such as points.
    pub(crate) fn mean(self, confidence: Confidence) -> Estimate {
        let variance = self.variance().map_or(0.0, |variance| variance / self.deals);
        Estimate::student(self.mean, variance, self.deals - 1.0, confidence)
    }

    /// The interval for values in `[0, 1]`, such as win rates.
    pub(crate) fn share(self, confidence: Confidence) -> Estimate {
        self.within(0.0, 1.0, confidence)
    }

    /// The interval for values in `[least, most]`: `[-1, 1]` for a difference of win rates.
    ///
    /// Imagined deals at both limits stand for what a small or one-sided sample has not shown yet.
    /// For samples that are all at a limit, this is Agresti and Coull's, with Student's quantile.
    pub(crate) fn within(self, least: f64, most: f64, confidence: Confidence) -> Estimate {
        if !self.mean.is_finite() {
            return Estimate::NONE;
        }
        let z = confidence.normal();
        let Self { mean: centre, spread, deals } = self.padded(least, most, z * z);
        let reach = confidence.student(deals - 1.0) * (spread / deals).sqrt();
        Estimate::new(self.mean, (centre - reach).max(least), (centre + reach).min(most))
    }

    /// With `imagined` more deals, half of them at each limit.
    pub(super) fn padded(self, least: f64, most: f64, imagined: f64) -> Self {
        let deals = self.deals + imagined;
        let mean = (self.deals * self.mean + imagined * (least + most) / 2.0) / deals;
        let square = |value: f64| (value - mean) * (value - mean);
        let squares = self.deals * (self.spread + square(self.mean))
            + imagined * (square(least) + square(most)) / 2.0;
        Self { mean, spread: squares / deals, deals }
    }
}
