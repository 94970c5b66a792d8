//! Which thresholds are best, and how sure that is.

use serde::Serialize;

use super::{SweepTally, Threshold};
use crate::arena::Played;
use crate::game::Game;
use crate::stats::{Comparison, Confidence, Covariance, Estimate, Moments, Tally, Verdict};
use crate::studies::flock::Flock;
use crate::studies::flock::duels::standing;
use crate::studies::performance::Strength;

/// A choice among so few sizes is an answer, whatever a wrong pick among them costs.
const FEW_SIZES: usize = 3;
/// So is one in which a wrong pick costs no more points than this.
const SLIGHT_COST: f64 = 1.0;

pub(super) struct Round {
    pub(super) sizes: Vec<u16>,
    pub(super) played: Played<SweepTally>,
}

/// Where a round with these `sizes` has the threshold at the place `at` among all.
fn column(sizes: &[u16], at: usize) -> Option<usize> {
    sizes.iter().position(|&size| usize::from(size) == at + 1)
}

#[derive(Default, Serialize)]
pub(crate) struct Thresholds {
    /// Those that every size played.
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

impl Thresholds {
    pub(crate) fn has_few_sizes(&self) -> bool {
        self.near_best.len() <= FEW_SIZES
    }

    /// Whether more deals would tell a player nothing more.
    pub(super) fn is_narrow(&self) -> bool {
        self.has_few_sizes() || self.near_best_cost.is_none_or(|cost| cost <= SLIGHT_COST)
    }
}

#[derive(Serialize)]
pub(crate) struct ThresholdRow {
    pub(crate) herd_at: usize,
    pub(crate) deals: u64,
    #[serde(flatten)]
    pub(crate) standing: Strength,
    /// In margin, against the truly best threshold.
    pub(crate) cost: Estimate,
    pub(crate) points_per_flock: Estimate,
    pub(crate) lost_to_wolves: Estimate,
    pub(crate) left_at_end: Estimate,
}

impl Flock {
    pub(super) fn ranked(&self, rounds: &[Round]) -> Thresholds {
        let count = usize::from(self.plan.up_to);
        let players = self.game.players();
        let margins = rounds.iter().map(|round| (&round.sizes[..], &round.played.tally.margins));
        let ranking = Ranking {
            margins: margins.collect(),
            count,
            scale: (players * (players - 1)) as f64,
            later_rounds: self.plan.narrowing.unwrap_or(0).into(),
        };
        let near = ranking.near_best();
        let best = ranking.best(&near);
        let rows = (0..count).map(|at| {
            let mut threshold = Threshold::default();
            let mut deals = 0;
            for round in rounds {
                let thresholds = &round.played.tally.thresholds;
                if let Some(more) = column(&round.sizes, at).and_then(|at| thresholds.get(at)) {
                    threshold.merge(more);
                    deals += round.played.deals;
                }
            }
            let pair = [&self.bot_at(at as u16 + 1), &self.against];
            ThresholdRow {
                herd_at: at + 1,
                deals,
                standing: standing(&threshold.results, &self.game, pair),
                cost: ranking.cost(at, &near),
                points_per_flock: threshold.points.per(1.0).mean(Confidence::SINGLE),
                lost_to_wolves: threshold.lost_to_wolves.per(1.0).share(Confidence::SINGLE),
                left_at_end: threshold.left_at_end.per(1.0).share(Confidence::SINGLE),
            }
        });
        let rows: Vec<ThresholdRow> = rows.collect();
        let level = best.map_or(Vec::new(), |best| ranking.level_with(best));
        Thresholds {
            deals: rounds[0].played.deals,
            games: rows.iter().map(|row| row.deals * players as u64).sum(),
            rows,
            best_herd_at: best.map(|at| at + 1),
            level_with_best: level.iter().map(|at| at + 1).collect(),
            near_best: near.iter().map(|at| at + 1).collect(),
            near_best_cost: ranking.most_at_stake(&near),
            partial: rounds.iter().any(|round| round.played.partial),
        }
    }
}

/// Multiple comparisons with the best (Hsu). The intervals of all thresholds against the truly
/// best one hold at once. Which one that is stays unknown, so each claim allows for any that the
/// deals leave possible; picking the best seen therefore does not flatter it.
///
/// Those claims fail only by errors in one direction, so the first round takes half of the 5%, and
/// the later ones share the rest.
struct Ranking<'a> {
    /// By round, with its sizes.
    margins: Vec<(&'a [u16], &'a Covariance)>,
    count: usize,
    scale: f64,
    /// The most that may be played.
    later_rounds: usize,
}

impl Ranking<'_> {
    /// The margin of the threshold at place `a` minus that of the one at `b`.
    fn lead(&self, a: usize, b: usize) -> Estimate {
        if a == b {
            return Estimate::exact(0.0);
        }
        let mut lead = Moments::default();
        let mut rounds = 0;
        for (sizes, margins) in &self.margins {
            if let Some((a, b)) = column(sizes, a).zip(column(sizes, b)) {
                lead.merge(&margins.difference(a, b));
                rounds += 1;
            }
        }
        let looks = if rounds > 1 { self.later_rounds } else { 1 };
        lead.per(self.scale).mean(Confidence::among((self.count - 1) * looks))
    }

    /// The lowest of those in `near` with the highest margin; `None` without a deal.
    fn best(&self, near: &[usize]) -> Option<usize> {
        let better =
            |best, other| if self.lead(other, best).mean > Some(0.0) { other } else { best };
        near.iter().copied().reduce(better).filter(|_| self.margins[0].1.deals() > 0)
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
    fn the_true_best_is_near_best_and_no_pick_costs_more_than_stated_in_any_round() {
        let means = [0, 28, 30, 29, 27, 0];
        let mut held = 0;
        for trial in 0..200 {
            let mut rng = Seed::new(trial).rng();
            let mut rounds = Vec::new();
            let mut sizes: Vec<u16> = (1..=6).collect();
            let mut holds = true;
            for round in 0..4 {
                let mut margins = Covariance::default();
                for _ in 0..100 << round {
                    let noisy =
                        |&size: &u16| means[usize::from(size) - 1] + i64::from(rng.below(40));
                    margins.add(&sizes.iter().map(noisy).collect::<Vec<_>>());
                }
                rounds.push((sizes, margins));
                let margins = rounds.iter().map(|(sizes, sums)| (&sizes[..], sums)).collect();
                let ranking = Ranking { margins, count: means.len(), scale: 1.0, later_rounds: 3 };
                let near = ranking.near_best();
                let worst = near.iter().map(|&at| 30 - means[at]).max().unwrap();
                assert!(!near.contains(&0) && !near.contains(&5));
                holds &= near.contains(&2) && Some(worst as f64) <= ranking.most_at_stake(&near);
                sizes = near.iter().map(|&at| at as u16 + 1).collect();
            }
            held += u32::from(holds);
        }
        assert!(held >= 190, "{held}");
    }
}
