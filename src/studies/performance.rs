//! Wins and margin: how every study says how well a bot or a seat did.

use serde::Serialize;

use crate::game::{Outcome, Seat};
use crate::stats::{Confidence, Estimate, Moments, tally};

/// The sums over the games of one deal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PerformanceSums {
    /// In parts of [`Outcome::WIN`].
    pub(crate) wins: i64,
    /// Times the number of rivals.
    pub(crate) margin: i64,
}

impl PerformanceSums {
    /// Adds a seat's result in a game that stands for `weight` games.
    #[inline]
    pub(crate) fn add(&mut self, outcome: &Outcome, seat: Seat, players: usize, weight: i64) {
        self.wins += weight * outcome.win_parts(seat);
        self.margin += weight * outcome.scaled_margin(seat, players);
    }
}

tally! {
    /// One [`PerformanceSums`] for each deal.
    pub(crate) struct Performance {
        pub(crate) wins: Moments,
        pub(crate) margin: Moments,
    }
}

/// A [`Performance`] as estimates for one game.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Strength {
    pub(crate) win_rate: Estimate,
    pub(crate) margin: Estimate,
}

impl Performance {
    pub(crate) fn add(&mut self, deal: PerformanceSums) {
        self.wins.add(deal.wins);
        self.margin.add(deal.margin);
    }

    /// `games` is how many a deal's sums are over, here and below.
    pub(crate) fn win_rate(&self, games: f64, level: Confidence) -> Estimate {
        self.wins.per(games * Outcome::WIN as f64).share(level)
    }

    /// With each interval at 95% on its own.
    pub(crate) fn strength(&self, games: f64, players: usize) -> Strength {
        let margin = self.margin.per(games * (players - 1) as f64).mean(Confidence::SINGLE);
        Strength { win_rate: self.win_rate(games, Confidence::SINGLE), margin }
    }
}
