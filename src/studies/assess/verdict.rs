//! What the intervals allow one to say of a tile, and of what a set does to the game.

use crate::stats::Estimate;
use crate::studies::fairness::Fairness;

/// How many points beyond the standard tiles a tile may be, for all that is known, and still pass.
pub(super) const TILE_TOLERANCE: f64 = 1.0;
/// How much a set may change scores, as a share of them.
pub(super) const SCORE_TOLERANCE: f64 = 0.05;
/// How much it may change the share of comebacks, or of the games that a seat wins.
pub(super) const SHARE_TOLERANCE: f64 = 0.03;

/// In rising order of what a designer must hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Fine,
    Undecided,
    Low,
    High,
}

impl Verdict {
    pub(super) fn is_flagged(self) -> bool {
        self > Self::Undecided
    }

    /// A tile is flagged only if it is clearly beyond every one of the `standard` tiles.
    pub(super) fn of_tile(worth: &Estimate, standard: &[Estimate]) -> Self {
        let above = |tile: &Estimate| tile.high.is_some_and(|high| worth.is_above(high));
        let below = |tile: &Estimate| tile.low.is_some_and(|low| worth.is_below(low));
        let caps = |tile: &Estimate| tile.low.is_some_and(|it| worth.is_below(it + TILE_TOLERANCE));
        let bears =
            |tile: &Estimate| tile.high.is_some_and(|it| worth.is_above(it - TILE_TOLERANCE));
        if standard.iter().all(above) {
            Self::High
        } else if standard.iter().all(below) {
            Self::Low
        } else if standard.iter().any(caps) && standard.iter().any(bears) {
            Self::Fine
        } else {
            Self::Undecided
        }
    }

    /// With enough deals every set differs a little from the average of ordinary ones, so a
    /// `difference` is flagged only if it is clearly beyond `tolerance`.
    pub(super) fn of_difference(difference: &Estimate, tolerance: f64, deals: u64) -> Self {
        match Fairness::of(&[*difference], 0.0, tolerance, deals) {
            Fairness::Fair => Self::Fine,
            Fairness::Unfair if difference.is_above(0.0) => Self::High,
            Fairness::Unfair => Self::Low,
            Fairness::Undecided(_) => Self::Undecided,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_is_flagged_beyond_every_standard_interval_and_fine_only_if_shown_to_be_near() {
        let around = |mean: f64, reach: f64| Estimate::new(mean, mean - reach, mean + reach);
        let standard = [around(-3.0, 0.5), around(2.0, 1.5), around(2.5, 0.5)];
        let verdicts = [(4.1, 0.5), (3.9, 0.5), (2.4, 0.5), (0.0, 4.0), (-2.9, 0.5), (-4.1, 0.5)]
            .map(|(mean, reach)| Verdict::of_tile(&around(mean, reach), &standard));
        use Verdict::{Fine, High, Low, Undecided};
        assert_eq!(verdicts, [High, Undecided, Fine, Undecided, Fine, Low]);
        assert_eq!(Verdict::of_tile(&around(50.0, 1.0), &[standard[0], Estimate::NONE]), Undecided);
    }
}
