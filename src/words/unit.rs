//! Numbers as people read them.

use crate::stats::Estimate;

/// How a number is shown in tables, charts and sentences. Files for programs hold the plain value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    percent: bool,
    signed: bool,
    decimals: usize,
}

impl Unit {
    /// A share of 1, as `52.3%`.
    pub(crate) const PERCENT: Self = Self { percent: true, signed: false, decimals: 1 };
    /// As `19.56`.
    pub(crate) const POINTS: Self = Self { percent: false, signed: false, decimals: 2 };
    /// As `1,204`.
    pub(crate) const WHOLE: Self = Self::POINTS.decimals(0);

    /// With a `+` before gains.
    pub(crate) const fn signed(self) -> Self {
        Self { signed: true, ..self }
    }

    pub(crate) const fn decimals(self, decimals: usize) -> Self {
        Self { decimals, ..self }
    }

    /// With up to three more decimals, if it takes them to tell values `step` apart.
    pub(crate) fn resolving(self, step: f64) -> Self {
        let step = self.shown(step);
        let resolves = |&decimals: &usize| step * libm::exp10(decimals as f64) >= 0.999;
        let finest = self.decimals + 3;
        let decimals = (self.decimals..finest).find(resolves).unwrap_or(finest);
        if step > 0.0 { self.decimals(decimals) } else { self }
    }

    /// With enough decimals that the interval of `estimate` does not look exact.
    pub(crate) fn fitting(self, estimate: &Estimate) -> Self {
        self.resolving(estimate.reach().unwrap_or(0.0))
    }

    /// For a column of a table, whose typical interval reaches so far: at most one more decimal.
    pub(crate) fn for_column(self, reach: f64) -> Self {
        self.decimals(self.resolving(reach).decimals.min(self.decimals + 1))
    }

    fn shown(self, value: f64) -> f64 {
        if self.percent { value * 100.0 } else { value }
    }

    pub(crate) fn number(self, value: f64) -> String {
        if !value.is_finite() {
            return "n/a".to_owned();
        }
        let digits = format!("{:.*}", self.decimals, self.shown(value).abs());
        let sign = match value {
            _ if digits.bytes().all(|digit| matches!(digit, b'0' | b'.')) => "",
            ..0.0 => "-",
            _ if self.signed => "+",
            _ => "",
        };
        let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
        format!("{sign}{}{fraction}{}", in_threes(whole), if self.percent { "%" } else { "" })
    }

    /// The mean of `estimate` alone.
    pub(crate) fn mean(self, estimate: &Estimate) -> String {
        self.number(estimate.mean.unwrap_or(f64::NAN))
    }

    /// As `51.0% to 53.6%`.
    pub(crate) fn interval(self, estimate: &Estimate) -> String {
        match (estimate.low, estimate.high) {
            (Some(low), Some(high)) if low == high => "exact".to_owned(),
            (Some(low), Some(high)) if self.number(low) == self.number(high) => {
                let last_digit = libm::exp10(-(self.decimals as f64)) / self.shown(1.0);
                format!("within {}", Self { signed: false, ..self }.number(last_digit))
            }
            (Some(low), Some(high)) => format!("{} to {}", self.number(low), self.number(high)),
            (Some(low), None) => format!("at least {}", self.number(low)),
            (None, Some(high)) => format!("at most {}", self.number(high)),
            (None, None) => "no interval".to_owned(),
        }
    }

    /// As `52.3% (51.0% to 53.6%)`.
    pub(crate) fn estimate(self, estimate: &Estimate) -> String {
        self.estimate_in("", estimate)
    }

    /// As `+1.2 points (+0.9 to +1.5)`, where `units` is ` points`.
    pub(crate) fn estimate_in(self, units: &str, estimate: &Estimate) -> String {
        let unit = self.fitting(estimate);
        match estimate.mean {
            Some(_) => format!("{}{units} ({})", unit.mean(estimate), unit.interval(estimate)),
            None => unit.mean(estimate),
        }
    }
}

/// A count as `1,000,000`.
pub(crate) fn grouped(count: u64) -> String {
    in_threes(&count.to_string())
}

fn in_threes(digits: &str) -> String {
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_signed_and_never_minus_zero() {
        let shown = [-1234.567, -0.001, 0.5, f64::NAN].map(|x| Unit::POINTS.signed().number(x));
        assert_eq!(shown, ["-1,234.57", "0.00", "+0.50", "n/a"]);
        assert_eq!(grouped(1_000_000), "1,000,000");
    }

    #[test]
    fn a_narrow_interval_gets_the_decimals_it_needs() {
        let shown = |low, high| Unit::PERCENT.estimate(&Estimate::new(0.5, low, high));
        assert_eq!(shown(0.48, 0.52), "50.0% (48.0% to 52.0%)");
        assert_eq!(shown(0.4998, 0.5002), "50.00% (49.98% to 50.02%)");
        let narrow = Estimate::new(0.5, 0.4998, 0.5002);
        assert_eq!(Unit::PERCENT.signed().interval(&narrow), "within 0.1%");
        assert_eq!(shown(0.5, 0.5), "50.0% (exact)");
        assert_eq!(shown(f64::NAN, f64::NAN), "50.0% (no interval)");
    }
}
