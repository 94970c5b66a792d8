//! What is kept of the forks. Every sample is a whole deal.

use std::collections::BTreeMap;

use super::{DEVICES, Fork, UNIT};
use crate::stats::{Confidence, Estimate, Named, Ratio, tally};
use crate::studies::flock::fit::Evidence;
use crate::studies::flock::map;

fn fixed(value: f64) -> i64 {
    (value * UNIT).round() as i64
}

tally! {
    /// What one choice gains over another, over the cases of one kind.
    struct Gain {
        margin: Ratio,
        win_chance: Ratio,
    }
}

/// A [`Gain`] as estimates.
#[derive(Clone, Copy)]
pub(crate) struct Gained {
    pub(crate) cases: u64,
    /// With fewer, the skew of a few large gains makes an interval unsafe.
    pub(crate) has_enough_deals: bool,
    pub(crate) margin: Estimate,
    pub(crate) win_chance: Estimate,
}

tally! {
    /// A [`Gain`] for each named kind of case.
    pub(crate) struct Gains {
        by_kind: BTreeMap<String, Gain>,
    }
}

impl Gains {
    /// Adds all the (kind, margin, win chance) cases of one deal.
    pub(crate) fn add(&mut self, cases: impl IntoIterator<Item = (String, f64, f64)>) {
        let mut sums = BTreeMap::<String, (i64, i64, i64)>::new();
        for (kind, margin, win_chance) in cases {
            let sum = sums.entry(kind).or_default();
            *sum = (sum.0 + fixed(margin), sum.1 + fixed(win_chance), sum.2 + 1);
        }
        for (kind, (margin, win_chance, cases)) in sums {
            let gain = self.by_kind.entry(kind).or_default();
            gain.margin.add(margin, cases);
            gain.win_chance.add(win_chance, cases);
        }
    }

    pub(crate) fn of(&self, kind: &str, level: Confidence) -> Gained {
        let Gain { margin, win_chance } = self.by_kind.get(kind).cloned().unwrap_or_default();
        Gained {
            cases: margin.cases(),
            has_enough_deals: margin.deals() >= 30,
            margin: margin.per(UNIT).mean(level),
            win_chance: win_chance.per(UNIT).within(-1.0, 1.0, level),
        }
    }
}

tally! {
    pub(crate) struct ForkTally {
        pub(crate) forks: u64,
        /// By the cells of the map.
        pub(crate) cells: Gains,
        /// For each of [`DEVICES`], the square of its sample, over forks.
        pub(crate) squares: Named<Ratio>,
        /// Empty unless the study fits.
        pub(crate) evidence: Evidence,
    }
}

impl ForkTally {
    /// Adds one deal. `is_main` is whether it had the study's own number of players.
    pub(super) fn add(&mut self, forks: &[Fork], is_main: bool) {
        self.forks += forks.len() as u64;
        self.cells.add(forks.iter().flat_map(|fork| {
            map::cells_of(&fork.situation, is_main).map(|cell| (cell, fork.margin, fork.win_chance))
        }));
        let compared: Vec<_> = forks.iter().filter_map(|fork| fork.by_device).collect();
        if !compared.is_empty() {
            for (device, squares) in self.squares.columns(DEVICES).enumerate() {
                let sum = compared.iter().map(|gains| gains[device] * gains[device]).sum();
                squares.add(fixed(sum), compared.len() as i64);
            }
        }
    }
}
