//! How long a fork must be, and what stopping it there may cost in bias.
//!
//! Flocks of 1 to 4 sheep, of 5 to 8, of more, and shared ones are judged apart, and all together.
//! If a longer length differs from 8 turns by over 0.1 points, with 99.5% confidence over all
//! comparisons, those forks get 16 turns. If that is too short as well, they go to the end.

mod trial;

use std::collections::BTreeMap;

pub(super) use trial::Trial;
use trial::{TrialTally, pair};

use super::forks::{Gained, Group, Rung, UNIT};
use super::map;
use crate::arena::Played;
use crate::bots::flock_rule::Situation;
use crate::stats::{Comparison, Confidence, Estimate, Quantity};

/// Lines are lengthened if longer ones surely differ by more. A smaller bias only widens intervals.
const SLIGHT: Comparison = Comparison::new(Quantity::Points, 0.1);

/// Each cell of a map is to get a sample for every so many deals.
const DEALS_A_SAMPLE: u64 = 2;
/// For that, a choice is forked on up to so many shuffles, or only one of up to so many is forked.
const MOST_SHUFFLES: u64 = 16;
const MOST_THINNING: u64 = 6;

/// How much a choice is forked.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub(super) one_in: u32,
    pub(super) shuffles: u32,
}

/// Without a trial, as by default, every fork is played to the end.
#[derive(Default)]
pub(crate) struct Lengths {
    pub(crate) deals: u64,
    tally: TrialTally,
    rungs: BTreeMap<Group, Rung>,
    /// Whether rare cells get more forks than their share, and common ones fewer.
    evens_out: bool,
}

/// The gain by longer lines, less that by shorter ones.
pub(crate) struct Check {
    pub(crate) group: Group,
    pub(crate) shorter: Rung,
    pub(crate) longer: Rung,
    pub(crate) difference: Gained,
    /// Whether the forks of the group have the shorter length.
    pub(crate) is_used: bool,
}

impl Lengths {
    pub(super) fn new(played: Played<TrialTally>, evens_out: bool) -> Self {
        let Played { tally, deals, .. } = played;
        let mut lengths = Self { deals, tally, rungs: BTreeMap::new(), evens_out };
        for group in Group::FLOCKS.into_iter().chain(Group::CHOICES) {
            let is_enough = |&rung: &Rung| !lengths.is_too_short(group, rung);
            let shortest = Rung::USABLE.into_iter().find(is_enough).unwrap_or(Rung::End);
            lengths.rungs.insert(group, shortest);
        }
        lengths
    }

    /// Whether a trial was played.
    pub(crate) fn were_tried(&self) -> bool {
        !self.rungs.is_empty()
    }

    /// All the comparisons for one length hold at once with 99.5% confidence: a false alarm costs a
    /// map most of its verdicts.
    fn level() -> Confidence {
        Confidence::among(10 * (Group::FLOCKS.len() + 1) * Rung::Short.longer().count())
    }

    fn difference(&self, group: Group, shorter: Rung, longer: Rung, level: Confidence) -> Gained {
        self.tally.differences.difference(&pair(group, shorter, longer), level)
    }

    /// All flocks together may show what one group has too few forks to show.
    fn is_too_short(&self, group: Group, rung: Rung) -> bool {
        let witnesses = [Some(group), Group::FLOCKS.contains(&group).then_some(Group::AnyFlock)];
        witnesses.into_iter().flatten().any(|witness| {
            rung.longer().any(|longer| {
                let difference = self.difference(witness, rung, longer, Self::level());
                difference.has_enough_deals && SLIGHT.size(&difference.margin).is_clear()
            })
        })
    }

    pub(crate) fn rung(&self, group: Group) -> Rung {
        self.rungs.get(&group).copied().unwrap_or(Rung::End)
    }

    /// It is that which the rarest of its cells needs.
    pub(super) fn effort(&self, situation: &Situation, is_main: bool) -> Effort {
        let met = |cell: String| self.tally.met.get(&cell).copied().unwrap_or(1);
        let rarest = map::cells_of(situation, is_main).map(met).min().filter(|_| self.evens_out);
        let Some(samples) = rarest.map(|met| met * DEALS_A_SAMPLE) else {
            return Effort { one_in: 1, shuffles: 1 };
        };
        Effort {
            one_in: (samples / self.deals).clamp(1, MOST_THINNING) as u32,
            shuffles: (self.deals / samples).clamp(1, MOST_SHUFFLES) as u32,
        }
    }

    /// All of it that decides how forks are played.
    pub(super) fn fingerprint(&self) -> String {
        format!("{:?} {:?}", self.rungs, self.evens_out.then_some((self.deals, &self.tally.met)))
    }

    /// Of the forks of `group`; `None` if they reach the end.
    pub(super) fn bias(&self, group: Group) -> Option<Gained> {
        self.bias_at(group, self.rung(group), Confidence::among(Group::FLOCKS.len()))
    }

    /// If each doubling of the lines at least halves their bias, all of it is at most twice what
    /// the first doubling removes.
    fn bias_at(&self, group: Group, rung: Rung, level: Confidence) -> Option<Gained> {
        let next = rung.longer().next()?;
        let removed = self.difference(group, rung, next, level);
        Some(removed.scaled(2.0))
    }

    /// The bias of a fit to all flocks, as a standard error of the measure that `of` picks.
    pub(super) fn error(&self, of: fn(&Gained) -> Estimate) -> f64 {
        let level = Confidence::SINGLE;
        let errors = Group::FLOCKS.into_iter().filter_map(|group| {
            let bias = of(&self.bias_at(Group::AnyFlock, self.rung(group), level)?);
            let [shift, doubt] = [bias.mean?, bias.reach()?];
            Some((shift * shift + doubt * doubt).sqrt() / level.normal())
        });
        errors.fold(0.0, f64::max)
    }

    /// For each group that had a fork, the lengths up to its own against all longer ones.
    pub(crate) fn checks(&self) -> Vec<Check> {
        let shortest = Group::FLOCKS.map(|group| self.rung(group)).into_iter().min();
        let mut groups = self.rungs.clone();
        groups.extend(shortest.map(|rung| (Group::AnyFlock, rung)));
        let mut checks = Vec::new();
        for (group, used) in groups {
            for shorter in Rung::USABLE.into_iter().filter(|&rung| rung <= used) {
                checks.extend(shorter.longer().map(|longer| Check {
                    group,
                    shorter,
                    longer,
                    difference: self.difference(group, shorter, longer, Self::level()),
                    is_used: shorter == used,
                }));
            }
        }
        checks.retain(|check| check.difference.cases > 0);
        checks
    }

    /// The mean square of one fork of each length.
    pub(crate) fn noise(&self) -> impl Iterator<Item = (Rung, Estimate)> {
        Rung::ALL.into_iter().filter_map(|rung| {
            let squares = self.tally.squares.get(&rung.key())?;
            Some((rung, squares.per(UNIT).mean(Confidence::SINGLE)))
        })
    }
}
