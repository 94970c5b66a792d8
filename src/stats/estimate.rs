//! Estimates and their confidence levels.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// A mean with its confidence interval. What cannot be estimated is `None`, never NaN.
///
/// ```
/// # use bellwether::carcassonne::Carcassonne;
/// # use bellwether::Match;
/// let game = Carcassonne::new(&["base"], 2)?;
/// let results = Match::new(game).against("greedy").against("random").deals(10).run()?;
/// let margin = results.entrants[0].margin;
/// assert!(margin.low < margin.mean && margin.mean < margin.high);
/// assert!(margin.low.is_some_and(|low| low > 0.0), "greedy is clearly ahead");
/// # Ok::<(), bellwether::MatchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The observed value; `None` without data.
    pub mean: Option<f64>,
    /// The lower end of the interval.
    pub low: Option<f64>,
    /// The upper end of the interval.
    pub high: Option<f64>,
}

impl Estimate {
    /// The estimate from no data.
    pub(crate) const NONE: Self = Self { mean: None, low: None, high: None };

    /// Whichever of the three is not finite becomes `None`.
    pub(crate) fn new(mean: f64, low: f64, high: f64) -> Self {
        // Adding zero turns -0 into 0.
        let known = |value: f64| value.is_finite().then_some(value + 0.0);
        Self { mean: known(mean), low: known(low), high: known(high) }
    }

    /// A value that holds by construction, which alone may have zero width.
    pub(crate) fn exact(value: f64) -> Self {
        Self::new(value, value, value)
    }

    /// Student's interval around `mean`, whose sampling variance is `variance`. Samples that never
    /// varied say nothing of how far off a rare one may lie, so they give no bounds.
    pub(super) fn student(mean: f64, variance: f64, freedom: f64, confidence: Confidence) -> Self {
        let bounded = variance > 0.0 && freedom >= 1.0;
        let reach = if bounded { confidence.student(freedom) * variance.sqrt() } else { f64::NAN };
        Self::new(mean, mean - reach, mean + reach)
    }

    /// The estimate of a rising or falling function of the value.
    pub(crate) fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let [mean, low, high] =
            [self.mean, self.low, self.high].map(|value| value.map_or(f64::NAN, &function));
        if low > high { Self::new(mean, high, low) } else { Self::new(mean, low, high) }
    }

    /// Widened to hold also the interval that is corrected for a `bias`, which was measured apart
    /// from it. The mean stays.
    pub(crate) fn allowing_for(self, bias: Self) -> Self {
        let [mean, low, high] = [self.mean, self.low, self.high].map(|end| end.unwrap_or(f64::NAN));
        let doubt = bias.reach().unwrap_or(f64::NAN);
        let shift = bias.mean_or_zero();
        let wider = |reach: f64| (reach * reach + doubt * doubt).sqrt();
        let corrected = [mean + shift - wider(mean - low), mean + shift + wider(high - mean)];
        if corrected.iter().any(|end| end.is_nan()) {
            return Self::new(mean, f64::NAN, f64::NAN);
        }
        Self::new(mean, corrected[0].min(low), corrected[1].max(high))
    }

    /// Whether the whole interval lies above `value`.
    pub(crate) fn is_above(&self, value: f64) -> bool {
        self.low.is_some_and(|low| low > value)
    }

    /// Whether the whole interval lies below `value`.
    pub(crate) fn is_below(&self, value: f64) -> bool {
        self.high.is_some_and(|high| high < value)
    }

    /// Whether the data rule `value` out.
    pub(crate) fn excludes(&self, value: f64) -> bool {
        self.is_above(value) || self.is_below(value)
    }

    /// Half the width of the interval.
    pub(crate) fn reach(&self) -> Option<f64> {
        Some((self.high? - self.low?) / 2.0)
    }

    /// How far the interval reaches below the mean, and above it. Without one, nowhere.
    pub(crate) fn reaches(&self) -> [f64; 2] {
        let mean = self.mean_or_zero();
        [self.low, self.high].map(|end| end.map_or(0.0, |end| (end - mean).abs()))
    }

    /// The greatest [`reach`](Self::reach) of `estimates`, if each has one.
    pub(crate) fn widest(estimates: impl IntoIterator<Item = Self>) -> Option<f64> {
        estimates.into_iter().try_fold(0.0, |most, estimate| Some(estimate.reach()?.max(most)))
    }

    pub(crate) fn mean_or_zero(&self) -> f64 {
        self.mean.unwrap_or(0.0)
    }
}

/// Of at least one item, the first with the lowest `value` and the last with the highest.
pub(crate) fn extremes<T: Copy>(items: &[T], value: impl Fn(T) -> f64) -> [T; 2] {
    let order = |a: &&T, b: &&T| value(**a).total_cmp(&value(**b));
    [items.iter().min_by(order), items.iter().max_by(order)].map(|end| *end.expect("an item"))
}

/// The highest `value` first, and equal ones as they came. It is for the short lists of a report,
/// where a full sort would add kilobytes of code for each caller.
pub(crate) fn descending<T>(
    items: impl IntoIterator<Item = T>,
    value: impl Fn(&T) -> f64,
) -> Vec<T> {
    let mut sorted = Vec::new();
    for item in items {
        let own = value(&item);
        sorted.insert(sorted.partition_point(|other| value(other).total_cmp(&own).is_ge()), item);
    }
    sorted
}

/// How often an interval may miss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Confidence {
    miss: f64,
}

impl Confidence {
    /// 95% for one interval.
    pub(crate) const SINGLE: Self = Self { miss: 0.05 };

    /// 95% for all of `comparisons` intervals at once, however they are correlated (Bonferroni).
    pub(crate) fn among(comparisons: usize) -> Self {
        Self { miss: Self::SINGLE.miss / comparisons.max(1) as f64 }
    }

    /// The half-width of the interval in standard errors, when the variance is known.
    pub(crate) fn normal(self) -> f64 {
        pinned(-Normal::standard().inverse_cdf(self.miss / 2.0))
    }

    /// The same, when the variance is estimated with `freedom` (at least 1) degrees of freedom.
    pub(super) fn student(self, freedom: f64) -> f64 {
        // statrs is wrong, then hangs, at millions of degrees; the normal is within 1e-4 by here.
        match StudentsT::new(0.0, 1.0, freedom) {
            Ok(student) if freedom <= 100_000.0 => pinned(-student.inverse_cdf(self.miss / 2.0)),
            _ => self.normal(),
        }
    }
}

/// statrs uses the platform's `ln` and `exp`; rounding up keeps their last bits out of results.
fn pinned(quantile: f64) -> f64 {
    (quantile * 1e4).ceil() / 1e4
}
