//! What one move gains over another, and what that says of them.

use crate::stats::Estimate;

/// The points of margin that a win is worth, wherever the two must be weighed.
pub(super) const WIN_POINTS: f64 = 50.0;
/// So small a change in the chance of winning is no reason to go on measuring.
const SLIGHT_WIN: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gap {
    /// Of final margin.
    pub(crate) points: Estimate,
    /// In the chance of winning, from -1 to 1.
    pub(crate) wins: Estimate,
}

impl Gap {
    pub(super) fn exact(points: f64, wins: f64) -> Self {
        Self { points: Estimate::exact(points), wins: Estimate::exact(wins) }
    }

    pub(crate) fn reversed(self) -> Self {
        Self { points: self.points.map(|points| -points), wins: self.wins.map(|wins| -wins) }
    }

    /// Both in one, in points.
    pub(super) fn merit(&self) -> f64 {
        self.points.mean_or_zero() + WIN_POINTS * self.wins.mean_or_zero()
    }

    /// A move that clearly wins more often is the better, whatever the points.
    pub(super) fn is_gain(&self) -> bool {
        self.wins.is_above(0.0) || !self.wins.is_below(0.0) && self.merit() > 0.0
    }

    pub(crate) fn is_clear_gain(&self) -> bool {
        let wins_lost = -self.wins.mean_or_zero().min(0.0);
        let [_, doubt] = self.wins.reaches();
        let likely_wins_less = wins_lost > doubt / 2.0;
        let pays = self.points.is_above(WIN_POINTS * wins_lost) && !likely_wins_less;
        self.wins.is_above(0.0) || self.is_gain() && pays
    }

    /// Whether the other move cannot be better by more than `slight` points.
    pub(crate) fn is_safe(&self, slight: f64) -> bool {
        self.is_clear_gain() || self.points.is_above(-slight) && self.wins.is_above(-SLIGHT_WIN)
    }
}
