//! What intervals allow one to conclude.

use serde::Serialize;

use crate::stats::Estimate;
pub(super) use crate::studies::fairness::Fairness;

/// What a variant does to a measure under one condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Higher,
    Lower,
    Unclear,
    /// It plays the games of the baseline.
    Identical,
}

impl Effect {
    pub(super) fn of(difference: &Estimate) -> Self {
        match difference {
            _ if difference.is_above(0.0) => Self::Higher,
            _ if difference.is_below(0.0) => Self::Lower,
            _ if *difference == Estimate::exact(0.0) => Self::Identical,
            _ => Self::Unclear,
        }
    }

    pub(super) fn is_clear(self) -> bool {
        matches!(self, Self::Higher | Self::Lower)
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Higher => "higher",
            Self::Lower => "lower",
            Self::Unclear => "unclear",
            Self::Identical => "identical",
        }
    }
}

/// What it does under all conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Agreement {
    HigherUnderAll,
    LowerUnderAll,
    /// Higher under one and lower under another.
    Reverses,
    /// Unclear under the rest, which is no proof that it differs there.
    HigherUnderSome,
    LowerUnderSome,
    Unclear,
    Identical,
}

impl Agreement {
    pub(super) fn of(effects: &[Effect]) -> Self {
        let all = |wanted| effects.iter().all(|&effect| effect == wanted);
        match (effects.contains(&Effect::Higher), effects.contains(&Effect::Lower)) {
            (true, true) => Self::Reverses,
            (true, false) if all(Effect::Higher) => Self::HigherUnderAll,
            (false, true) if all(Effect::Lower) => Self::LowerUnderAll,
            (true, false) => Self::HigherUnderSome,
            (false, true) => Self::LowerUnderSome,
            (false, false) if all(Effect::Identical) => Self::Identical,
            (false, false) => Self::Unclear,
        }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::HigherUnderAll => "higher under all",
            Self::LowerUnderAll => "lower under all",
            Self::Reverses => "reverses",
            Self::HigherUnderSome => "higher under some",
            Self::LowerUnderSome => "lower under some",
            Self::Unclear => "unclear",
            Self::Identical => "identical",
        }
    }
}
