//! Which thresholds are best, and how sure that is.

use serde::Serialize;

use super::{Sweep, SweepTally};
use crate::arena::Played;
use crate::game::Game;
use crate::stats::{Comparison, Confidence, Covariance, Estimate, Verdict};
use crate::studies::flock::duels::standing;
use crate::studies::performance::Strength;

#[derive(Default, Serialize)]
pub(crate) struct Thresholds {
    pub(crate) deals: u64,
    pub(crate) games: u64,
    /// From 1 sheep up.
    #[serde(rename = "thresholds")]
    pub(crate) rows: Vec<ThresholdRow>,
    /// `None` without a deal.
    pub(crate) best_herd_at: Option<usize>,
    /// All the sizes with the highest margin seen.
    pub(crate) level_with_best: Vec<usize>,
    /// The sizes that may be the truly best, and the most that a wrong pick among them may cost.
    pub(crate) near_best: Vec<usize>,
    pub(crate) near_best_cost: Option<f64>,
    #[serde(skip)]
    pub(crate) partial: bool,
}

#[derive(Serialize)]
pub(crate) struct ThresholdRow {
    pub(crate) herd_at: usize,
    #[serde(flatten)]
    pub(crate) standing: Strength,
    /// In margin, against the truly best threshold.
    pub(crate) cost: Estimate,
    pub(crate) points_per_flock: Estimate,
    pub(crate) lost_to_wolves: Estimate,
    pub(crate) left_at_end: Estimate,
}

impl Sweep<'_> {
    pub(crate) fn ranked(&self, played: &Played<SweepTally>) -> Thresholds {
        let study = self.study;
        let count = usize::from(study.plan.up_to);
        let players = study.game.players();
        let scale = (players * (players - 1)) as f64;
        let ranking = Ranking { margins: &played.tally.margins, count, scale };
        let best = ranking.best();
        let near = ranking.near_best();
        let rows = (0..count).map(|at| {
            let threshold = played.tally.thresholds.get(at).cloned().unwrap_or_default();
            let pair = [&self.bots[at], &study.against];
            ThresholdRow {
                herd_at: at + 1,
                standing: standing(&threshold.results, &study.game, pair),
                cost: ranking.cost(at, &near),
                points_per_flock: threshold.points.per(1.0).mean(Confidence::SINGLE),
                lost_to_wolves: threshold.lost_to_wolves.per(1.0).share(Confidence::SINGLE),
                left_at_end: threshold.left_at_end.per(1.0).share(Confidence::SINGLE),
            }
        });
        let level = best.map_or(Vec::new(), |best| ranking.level_with(best));
        Thresholds {
            deals: played.deals,
            games: played.deals * (count * players) as u64,
            rows: rows.collect(),
            best_herd_at: best.map(|at| at + 1),
            level_with_best: level.iter().map(|at| at + 1).collect(),
            near_best: near.iter().map(|at| at + 1).collect(),
            near_best_cost: ranking.most_at_stake(&near),
            partial: played.partial,
        }
    }
}

/// Multiple comparisons with the best (Hsu). The intervals of all thresholds against the truly
/// best one hold at once. Which one that is stays unknown, so each claim allows for any that the
/// deals leave possible; picking the best seen therefore does not flatter it.
struct Ranking<'a> {
    margins: &'a Covariance,
    count: usize,
    scale: f64,
}

impl Ranking<'_> {
    /// The margin of the threshold at place `a` minus that of the one at `b`.
    fn lead(&self, a: usize, b: usize) -> Estimate {
        if a == b {
            return Estimate::exact(0.0);
        }
        self.margins.difference(a, b).per(self.scale).mean(Confidence::among(self.count - 1))
    }

    /// The lowest of those with the highest margin; `None` without a deal.
    fn best(&self) -> Option<usize> {
        let better =
            |best, other| if self.lead(other, best).mean > Some(0.0) { other } else { best };
        (self.margins.deals() > 0).then(|| (0..self.count).fold(0, better))
    }

    /// Those whose margin is level with that of the one at `best`, which is among them.
    fn level_with(&self, best: usize) -> Vec<usize> {
        (0..self.count).filter(|&at| self.lead(at, best).mean == Some(0.0)).collect()
    }

    /// Those that may be the truly best, since no other is shown to beat them.
    fn near_best(&self) -> Vec<usize> {
        let beats = |a, b| Comparison::POINTS.direction(&self.lead(a, b)) == Verdict::Higher;
        let beaten = |own| (0..self.count).any(|other| beats(other, own));
        (0..self.count).filter(|&own| !beaten(own)).collect()
    }

    /// How far the margin of one threshold is below that of the truly best, which is in `near`.
    fn cost(&self, at: usize, near: &[usize]) -> Estimate {
        let leads: Vec<Estimate> = near.iter().map(|&best| self.lead(best, at)).collect();
        Estimate {
            mean: leads.iter().try_fold(0.0, |most, lead| Some(lead.mean?.max(most))),
            low: leads.iter().map(|lead| lead.low.unwrap_or(0.0).max(0.0)).reduce(f64::min),
            high: leads.iter().try_fold(0.0, |most, lead| Some(lead.high?.max(most))),
        }
    }

    /// The highest cost of a pick from `near`; `None` if the deals set no bound.
    fn most_at_stake(&self, near: &[usize]) -> Option<f64> {
        near.iter().try_fold(0.0, |most, &at| Some(self.cost(at, near).high?.max(most)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Seed;

    #[test]
    fn the_true_best_is_near_best_and_no_pick_costs_more_than_stated() {
        let means = [0, 28, 30, 29, 27, 0];
        let mut held = 0;
        for trial in 0..200 {
            let mut rng = Seed::new(trial).rng();
            let mut margins = Covariance::default();
            (0..100).for_each(|_| margins.add(&means.map(|mean| mean + i64::from(rng.below(40)))));
            let ranking = Ranking { margins: &margins, count: means.len(), scale: 1.0 };
            let near = ranking.near_best();
            let worst = near.iter().map(|&at| 30 - means[at]).max().unwrap();
            assert!(!near.contains(&0) && !near.contains(&5));
            held +=
                u32::from(near.contains(&2) && Some(worst as f64) <= ranking.most_at_stake(&near));
        }
        assert!(held >= 190, "{held}");
    }
}
