//! Whether the other bots of a study bear out what is said of one.
//!
//! An opening sentence gives one bot's figures. A range over bots would read as an interval.

use super::labels::Labels;
use crate::stats::Estimate;
use crate::studies::balance::Trial;

/// Two sizes count as different only if they are this share of the larger apart.
const OTHER_SIZE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Accord {
    Agrees,
    OtherSize,
    Unclear,
    Partly,
    Disagrees,
}

impl Accord {
    /// Of another bot's figure with one that is clearly not zero.
    pub(super) fn of_figures(told: Estimate, other: Estimate) -> Self {
        let Some(mean) = told.mean else { return Self::Unclear };
        let Some(other_mean) = other.mean else { return Self::Unclear };
        let are_apart = told.high.is_some_and(|high| other.is_above(high))
            || told.low.is_some_and(|low| other.is_below(low));
        let differ =
            are_apart && (mean - other_mean).abs() > OTHER_SIZE * mean.abs().max(other_mean.abs());
        let is_clear = other.excludes(0.0);
        if is_clear && mean * other_mean > 0.0 {
            if differ { Self::OtherSize } else { Self::Agrees }
        } else if is_clear || differ {
            Self::Disagrees
        } else {
            Self::Unclear
        }
    }

    /// Of several figures together; `None` of none.
    fn of_all(each: &[Self]) -> Option<Self> {
        let count = |wanted: Self| each.iter().filter(|&&accord| accord == wanted).count();
        let first = *each.first()?;
        Some(if count(first) == each.len() {
            first
        } else if count(Self::Disagrees) > 0 || 2 * count(Self::Unclear) > each.len() {
            Self::Partly
        } else if count(Self::OtherSize) > 0 {
            Self::OtherSize
        } else {
            Self::Agrees
        })
    }

    /// To end a sentence about a study with one other bot, and with several.
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Agrees => ["the other bot agrees", "the other bots agree"],
            Self::OtherSize => ["the other bot differs in size", "the other bots differ in size"],
            Self::Unclear => ["the other bot leaves it unclear", "the other bots leave it unclear"],
            Self::Partly => ["the other bot partly agrees", "the other bots partly agree"],
            Self::Disagrees => ["the other bot disagrees", "the other bots disagree"],
        }
    }
}

/// As `; the other bot agrees`, or empty in a study with one bot.
pub(super) fn clause(labels: &Labels, each: &[Accord]) -> String {
    let several = usize::from(labels.bots.len() > 2);
    Accord::of_all(each).map_or(String::new(), |accord| format!("; {}", accord.words()[several]))
}

/// The same about `figure` in the trials that a sentence tells of, which are all one bot's.
pub(super) fn about(labels: &Labels, told: &[Trial], figure: &dyn Fn(Trial) -> Estimate) -> String {
    let each = told.iter().flat_map(|&trial| {
        let others = labels.with_other_bots(trial);
        others.map(move |other| Accord::of_figures(figure(trial), figure(other)))
    });
    clause(labels, &each.collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::Accord::{Agrees, Disagrees, OtherSize, Partly, Unclear};
    use super::*;

    #[test]
    fn another_bot_agrees_only_if_its_figure_is_clear_and_of_a_like_size() {
        let around = |mean: f64, reach: f64| Estimate::new(mean, mean - reach, mean + reach);
        let others = [(4.5, 0.1), (7.0, 4.0), (9.0, 0.5), (2.0, 3.0), (0.0, 0.5), (-3.0, 1.0)];
        let accords =
            others.map(|(mean, reach)| Accord::of_figures(around(4.0, 0.1), around(mean, reach)));
        assert_eq!(accords, [Agrees, Agrees, OtherSize, Unclear, Disagrees, Disagrees]);
        assert_eq!(Accord::of_all(&[Agrees, Agrees, Disagrees]), Some(Partly));
        assert_eq!(Accord::of_all(&[Agrees, Unclear, Unclear]), Some(Partly));
    }
}
