//! Differences in the units that people are told: those of a share are percentage points.

use super::{rough, rough_limit};
use crate::stats::{Estimate, Quantity};

impl Quantity {
    /// With a space before it; empty for a plain count.
    pub(crate) fn units(self) -> &'static str {
        match self {
            Self::Points => " points",
            Self::Share => " percentage points",
            Self::Turns => " turns",
            Self::Count => "",
        }
    }

    fn factor(self) -> f64 {
        if self == Self::Share { 100.0 } else { 1.0 }
    }

    pub(crate) fn in_units(self, difference: Estimate) -> Estimate {
        difference.map(|value| value * self.factor())
    }

    /// As `1.2 percentage points`.
    pub(crate) fn size(self, difference: f64) -> String {
        rough(difference * self.factor()) + self.units()
    }

    /// The same for a bound, which rounding must not tighten.
    pub(crate) fn limit(self, bound: f64) -> String {
        rough_limit(bound * self.factor()) + self.units()
    }

    /// Completes a sentence whose subject is known to within `reach`.
    pub(crate) fn known_to(self, reach: Option<f64>) -> String {
        match reach {
            Some(reach) => format!("is known only to within {}", self.limit(reach)),
            None => "is not yet known".to_owned(),
        }
    }
}
