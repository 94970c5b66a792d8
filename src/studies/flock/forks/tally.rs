//! What is kept of the forks. Every sample is a whole deal.

use std::collections::BTreeMap;

use super::{Fork, Sample};
use crate::stats::{Confidence, Estimate, Named, Ratio, tally};
use crate::studies::flock::fit::Evidence;
use crate::studies::flock::map;

/// One point, or one win, in the fixed point in which samples are tallied.
pub(crate) const UNIT: f64 = 1024.0;

pub(crate) fn fixed(value: f64) -> i64 {
    (value * UNIT).round() as i64
}

tally! {
    /// What one choice gains over another, over the cases of one kind.
    struct Gain {
        margin: Ratio,
        win_chance: Ratio,
        /// The cases whose lines stopped before the end.
        short: u64,
        /// The cases that were not forked, for which others count the more.
        skipped: u64,
    }
}

/// A [`Gain`] as estimates.
#[derive(Clone, Copy)]
pub(crate) struct Gained {
    /// Those that were forked.
    pub(crate) cases: u64,
    /// With fewer, the skew of a few large gains makes an interval unsafe.
    pub(crate) has_enough_deals: bool,
    pub(crate) margin: Estimate,
    pub(crate) win_chance: Estimate,
    /// The share of its lines that stopped before the end.
    short: f64,
}

impl Gained {
    pub(crate) fn scaled(self, factor: f64) -> Self {
        let [margin, win_chance] =
            [self.margin, self.win_chance].map(|gain| gain.map(|gain| gain * factor));
        Self { margin, win_chance, ..self }
    }

    /// Widened by the `bias` of a short fork, as far as its own forks were short.
    pub(crate) fn allowing_for(self, bias: Option<Self>) -> Self {
        let Some(bias) = bias.filter(|_| self.short > 0.0) else { return self };
        let bias = bias.scaled(self.short);
        let win_chance = self.win_chance.allowing_for(bias.win_chance);
        Self {
            margin: self.margin.allowing_for(bias.margin),
            win_chance: win_chance.map(|gain| gain.clamp(-1.0, 1.0)),
            ..self
        }
    }
}

tally! {
    /// A [`Gain`] for each named kind of case.
    pub(crate) struct Gains {
        by_kind: BTreeMap<String, Gain>,
    }
}

impl Gains {
    /// Adds all the cases of one deal, each with its kind.
    pub(crate) fn add(&mut self, cases: impl IntoIterator<Item = (String, Sample)>) {
        self.add_weighted(cases.into_iter().map(|(kind, sample)| (kind, sample, 1)));
    }

    /// The same, where each stands for so many.
    fn add_weighted(&mut self, cases: impl Iterator<Item = (String, Sample, u32)>) {
        let mut sums = BTreeMap::<String, [i64; 5]>::new();
        for (kind, sample, weight) in cases {
            let weight = i64::from(weight);
            let [margin, win_chance, cases, short, skipped] = sums.entry(kind).or_default();
            *margin += weight * fixed(sample.margin);
            *win_chance += weight * fixed(sample.win_chance);
            *cases += weight;
            *short += weight * i64::from(sample.is_short);
            *skipped += weight - 1;
        }
        for (kind, [margin, win_chance, cases, short, skipped]) in sums {
            let gain = self.by_kind.entry(kind).or_default();
            gain.margin.add(margin, cases);
            gain.win_chance.add(win_chance, cases);
            gain.short += short as u64;
            gain.skipped += skipped as u64;
        }
    }

    /// For differences between two estimates of a gain, which are far from the limits of a chance.
    pub(crate) fn difference(&self, kind: &str, level: Confidence) -> Gained {
        let wins = self.by_kind.get(kind).map(|gain| gain.win_chance.per(UNIT).mean(level));
        Gained { win_chance: wins.unwrap_or_default(), ..self.of(kind, level) }
    }

    pub(crate) fn of(&self, kind: &str, level: Confidence) -> Gained {
        let Gain { margin, win_chance, short, skipped } =
            self.by_kind.get(kind).cloned().unwrap_or_default();
        Gained {
            cases: margin.cases() - skipped,
            has_enough_deals: margin.deals() >= 30,
            margin: margin.per(UNIT).mean(level),
            win_chance: win_chance.per(UNIT).within(-1.0, 1.0, level),
            short: short as f64 / margin.cases().max(1) as f64,
        }
    }
}

tally! {
    pub(crate) struct ForkTally {
        pub(crate) forks: u64,
        /// By the cells of the map.
        pub(crate) cells: Gains,
        /// The square of a sample, over forks, by how it was estimated. Only stored blocks have it.
        pub(crate) squares: Named<Ratio>,
        /// Empty unless the study fits.
        pub(crate) evidence: Evidence,
    }
}

impl ForkTally {
    /// Adds one deal. `is_main` is whether it had the study's own number of players.
    pub(super) fn add(&mut self, forks: &[Fork], is_main: bool) {
        self.forks += forks.len() as u64;
        self.cells.add_weighted(forks.iter().flat_map(|fork| {
            map::cells_of(&fork.situation, is_main).map(|cell| (cell, fork.gain, fork.weight))
        }));
    }
}
