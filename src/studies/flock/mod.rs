//! Should a flock be grown or herded?

mod choices;
mod duels;
mod fit;
mod forks;
mod map;
mod plan;
mod study;
#[cfg(test)]
mod tests;
mod thresholds;

use choices::Choices;
pub(crate) use choices::{Choice, ChoiceGains};
pub(crate) use duels::Fresh;
pub(crate) use fit::FittedPolicy;
use forks::Forks;
pub(crate) use forks::Gained;
pub(crate) use map::{Grid, Map};
pub(crate) use plan::Plan;
pub(crate) use study::{Flock, setup};
use thresholds::Sweep;
pub(crate) use thresholds::{ThresholdRow, Thresholds};

use super::{Resolved, Results, Study};
use crate::analysis::flocks::{flocks_score_nothing, most_geese};
use crate::arena::{DryRun, Games, RunError, Runner};
use crate::bots::flock_rule::{FlockRule, LoneFlock};
use crate::game::Game;

/// A stage has no results if it was not asked for, or if one before it was cut short.
#[derive(Default)]
pub(crate) struct FlockResults {
    pub(crate) bot: String,
    pub(crate) against: String,
    pub(crate) flocks_score_nothing: bool,
    /// A new flock with each number of geese, from 0. The bag alone solves these.
    pub(crate) exact: Vec<LoneFlock>,
    pub(crate) thresholds: Thresholds,
    pub(crate) fit: Option<FittedPolicy>,
    pub(crate) map: Option<Map>,
    pub(crate) choices: Option<ChoiceGains>,
    pub(crate) fresh: Option<Fresh>,
    pub(crate) partial: bool,
}

impl Flock {
    /// Adds the results of each stage after the thresholds, of which `best` did best. Says whether
    /// one was cut short.
    fn run_later_stages(
        &self,
        best: u16,
        runner: &Runner,
        results: &mut FlockResults,
    ) -> Result<bool, RunError> {
        let plan = &self.plan;
        let forks;
        if plan.fit {
            (forks, results.fit) = self.fit(best, runner)?;
        } else {
            forks = runner.run(&Forks::new(self, "map", plan.policy.clone()))?;
        }
        results.map = Some(Map::new(&forks, plan.full_map));
        if forks.partial {
            return Ok(true);
        }
        let (rule, policy) = match &results.fit {
            Some(fit) => (fit.model.rule, FlockRule::Fitted(fit.model.policy())),
            None => (plan.short_rule, plan.policy.clone()),
        };
        if plan.full_map {
            let played = runner.run(&Choices::new(self, policy.clone()))?;
            results.choices = Some(ChoiceGains::new(&played));
            if played.partial {
                return Ok(true);
            }
        }
        let (fresh, partial) = self.confirm(best, rule, policy, runner)?;
        results.fresh = Some(fresh);
        Ok(partial)
    }
}

impl Study for Flock {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        let plan = &self.plan;
        let seats = self.game.players() as u64;
        dry_run.add(&Sweep::new(self), Games::AtMost(seats * u64::from(plan.up_to)))?;
        // The game itself, and at most three more from each turn.
        let forked = Games::AtMost(1 + 3 * self.game.start().tiles_left() as u64);
        let (name, rounds) = if plan.fit { ("fit", fit::MOST_ROUNDS) } else { ("map", 1) };
        let forks = Forks::new(self, name, plan.policy.clone());
        dry_run.add_like(&forks, forked, name, rounds as u64)?;
        if plan.full_map {
            dry_run.add(&Choices::new(self, plan.policy.clone()), forked)?;
        }
        let pairs = self.pairs(1, plan.short_rule, plan.policy.clone());
        dry_run.add(&self.duels(&pairs), Games::AtMost(seats * pairs.len() as u64))
    }

    fn play(&self, runner: &Runner) -> Result<Results, RunError> {
        self.outside.iter().for_each(|bot| bot.keep_stderr(runner, 0));
        let geese = 0..=most_geese(&self.game);
        let sweep = Sweep::new(self);
        let played = runner.run(&sweep)?;
        let mut results = FlockResults {
            bot: self.bot.name.clone(),
            against: self.against.name.clone(),
            flocks_score_nothing: flocks_score_nothing(&self.game),
            exact: geese.map(|geese| LoneFlock::new(&self.game.rules, geese)).collect(),
            thresholds: sweep.ranked(&played),
            partial: played.partial,
            ..FlockResults::default()
        };
        if let Some(best) = results.thresholds.best_herd_at.filter(|_| !played.partial) {
            results.partial = self.run_later_stages(best as u16, runner, &mut results)?;
        }
        Ok(Results::Flock(Box::new(results)))
    }
}
