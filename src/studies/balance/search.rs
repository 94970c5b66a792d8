//! What `[find]` chose, which values it cannot tell from that, and what fresh deals say of it.

use super::design::Trial;
use super::estimates::{Estimates, pairs};
use super::find::{Goal, Target};
use crate::stats::{Comparison, Estimate, Judgement};

pub(crate) struct Search {
    /// By setup.
    pub(crate) choices: Vec<Choice>,
    /// Of the chosen trials alone. Each stands in the place of its baseline.
    pub(crate) fresh: Estimates,
}

pub(crate) struct Choice {
    pub(crate) trial: Trial,
    /// The other variants that have as good a claim.
    pub(crate) tied: Vec<usize>,
    /// What the target is about, on the fresh deals.
    pub(crate) figure: Estimate,
    pub(crate) judgement: Option<Judgement>,
}

impl Choice {
    /// Whether `variant` is the one chosen, or is tied with it.
    pub(crate) fn admits(&self, variant: usize) -> bool {
        variant == self.trial.variant || self.tied.contains(&variant)
    }
}

impl Search {
    pub(super) fn new(goal: &Goal, sweep: &Estimates, chosen: &[Trial], fresh: Estimates) -> Self {
        let choice = |&trial: &Trial| Choice {
            trial,
            tied: sweep.tied_with(trial, goal.target),
            figure: match goal.target {
                Target::EqualSeats => fresh.worst_seat(trial.baseline()).win_rate,
                _ => fresh.level(trial.baseline(), fresh.main),
            },
            judgement: fresh.judge(trial.baseline(), goal),
        };
        Self { choices: chosen.iter().map(choice).collect(), fresh }
    }
}

impl Estimates {
    /// Whether `trial` meets the target; `None` for one that has no tolerance.
    pub(crate) fn judge(&self, trial: Trial, goal: &Goal) -> Option<Judgement> {
        match goal.target {
            Target::EqualSeats => Some(self.fairness(trial, goal.tolerance)),
            Target::Value(target) => {
                let near = Comparison::new(self.measure().quantity, goal.tolerance).against(target);
                Some(near.judge(&[self.level(trial, self.main)], self.deals))
            }
            Target::Highest | Target::Lowest => None,
        }
    }

    fn distance(&self, trial: Trial, target: Target) -> f64 {
        let distance = match target {
            Target::EqualSeats => self.worst_seat(trial).gap,
            Target::Highest => -self.mean(trial),
            Target::Lowest => self.mean(trial),
            Target::Value(value) => (self.mean(trial) - value).abs(),
        };
        if distance.is_nan() { f64::INFINITY } else { distance }
    }

    /// For each setup, the first of the variants that come nearest to `target`.
    pub(super) fn nearest(&self, target: Target) -> Vec<Trial> {
        let order = |&a: &_, &b: &_| self.distance(a, target).total_cmp(&self.distance(b, target));
        let nearest = |setup| self.layout.under(setup).skip(1).min_by(order);
        (0..self.layout.setups.len()).filter_map(nearest).collect()
    }

    /// To be highest or lowest is a claim about the other values, so it takes a clear difference.
    /// The other targets get their verdict from fresh deals, so only an equal distance is a tie.
    fn tied_with(&self, chosen: Trial, target: Target) -> Vec<usize> {
        let among = self.layout.setups.len() * pairs(self.layout.variants.len() - 1);
        let is_an_extreme = matches!(target, Target::Highest | Target::Lowest);
        let is_tied = |&other: &Trial| {
            let gap = self.distance(other, target) - self.distance(chosen, target);
            let is_clear = || self.contrast(&[(chosen, other)], among).is_clear();
            gap < 1e-9 || (is_an_extreme && gap.is_finite() && !is_clear())
        };
        let others = self.layout.under(chosen.setup).skip(1).filter(|&other| other != chosen);
        others.filter(is_tied).map(|other| other.variant).collect()
    }
}
