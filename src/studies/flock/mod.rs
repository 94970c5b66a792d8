//! Should a flock be grown or herded?

mod choices;
mod duels;
mod fit;
mod forks;
mod lengths;
mod map;
mod plan;
mod quick_fit;
mod study;
#[cfg(test)]
mod tests;
mod thresholds;

use choices::Choices;
pub(crate) use choices::{Choice, ChoiceGains};
pub(crate) use duels::Fresh;
pub(crate) use fit::FittedPolicy;
use forks::Forks;
pub(crate) use forks::{Gained, Group, Rung};
use lengths::Trial;
pub(crate) use lengths::{Check, Lengths};
pub(crate) use map::{Grid, Map};
pub(crate) use plan::Plan;
pub(crate) use quick_fit::QuickFit;
pub(crate) use study::{Flock, setup};
use thresholds::Sweep;
pub(crate) use thresholds::{ThresholdRow, Thresholds};

use super::{Resolved, Results, Study};
use crate::analysis::flocks::{flocks_score_nothing, most_geese};
use crate::arena::{DryRun, Games, Played, RunError, Runner};
use crate::bots::flock_rule::{FlockRule, LoneFlock};
use crate::game::Game;

/// The sizes that a dry run expects a round of narrowing to play.
const LIKELY_LEFT: u16 = 5;

/// A stage has no results if it was not asked for, or if one before it was cut short.
#[derive(Default)]
pub(crate) struct FlockResults {
    pub(crate) bot: String,
    pub(crate) against: String,
    pub(crate) flocks_score_nothing: bool,
    /// A new flock with each number of geese, from 0. The bag alone solves these.
    pub(crate) exact: Vec<LoneFlock>,
    pub(crate) thresholds: Option<Thresholds>,
    pub(crate) lengths: Lengths,
    pub(crate) fit: Option<FittedPolicy>,
    pub(crate) map: Option<Map>,
    pub(crate) choices: Option<ChoiceGains>,
    pub(crate) fresh: Option<Fresh>,
    pub(crate) partial: bool,
}

impl Flock {
    /// Adds the results of each stage in turn. Says whether one was cut short.
    fn run_stages(&self, runner: &Runner, results: &mut FlockResults) -> Result<bool, RunError> {
        let plan = &self.plan;
        let mut best = None;
        if !plan.map_only {
            let thresholds = results.thresholds.insert(self.thresholds(runner)?);
            if thresholds.partial {
                return Ok(true);
            }
            best = thresholds.best_herd_at.map(|sheep| sheep as u16);
        }
        // A fit that starts from a threshold owes nothing to the shipped one.
        let start = best.filter(|_| plan.fit).map_or(plan.policy.clone(), FlockRule::At);
        if plan.short_forks {
            let played = runner.run(&Trial::new(self, start.clone()))?;
            if played.partial {
                return Ok(true);
            }
            // A fit needs the choices as they come.
            results.lengths = Lengths::new(played, !plan.fit);
        }
        let lengths = &results.lengths;
        let forks;
        if plan.fit {
            (forks, results.fit) = self.fit(start, lengths, runner)?;
        } else {
            forks = runner.run(&Forks::new(self, lengths, "map", start))?;
        }
        results.map = Some(Map::new(&forks, lengths, plan.full_map));
        let Some(best) = best.filter(|_| !forks.partial) else { return Ok(forks.partial) };
        let (rule, policy) = match &results.fit {
            Some(fit) => (fit.model.rule, FlockRule::Fitted(fit.model.policy())),
            None => (plan.short_rule, plan.policy.clone()),
        };
        if plan.has_choices() {
            let played = runner.run(&Choices::new(self, lengths, policy.clone()))?;
            results.choices = Some(ChoiceGains::new(&played, lengths));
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
        for round in (0..=plan.narrowing.unwrap_or(0)).filter(|_| !plan.map_only) {
            let sizes = if round == 0 { plan.up_to } else { plan.up_to.min(LIKELY_LEFT) };
            let games = Games::AtMost(seats * u64::from(plan.up_to));
            dry_run.add(&Sweep::new(self, round, (1..=sizes).collect()), games)?;
        }
        // The game itself, and at most three lines from each turn.
        let forked = Games::AtMost(1 + 3 * self.game.start().tiles_left() as u64);
        let mut lengths = Lengths::default();
        if plan.short_forks {
            dry_run.add(&Trial::new(self, plan.policy.clone()), forked)?;
            lengths = Lengths::new(Played::nothing(), false);
        }
        let (name, rounds) = if plan.fit { ("fit", fit::MOST_ROUNDS) } else { ("map", 1) };
        let forks = Forks::new(self, &lengths, name, plan.policy.clone());
        dry_run.add_like(&forks, forked, name, rounds as u64)?;
        if plan.map_only {
            return Ok(());
        }
        if plan.has_choices() {
            dry_run.add(&Choices::new(self, &lengths, plan.policy.clone()), forked)?;
        }
        let pairs = self.pairs(1, plan.short_rule, plan.policy.clone());
        dry_run.add(&self.duels(&pairs), Games::AtMost(seats * pairs.len() as u64))
    }

    fn play(&self, runner: &Runner) -> Result<Results, RunError> {
        self.outside.iter().for_each(|bot| bot.keep_stderr(runner, 0));
        let geese = 0..=most_geese(&self.game);
        let mut results = FlockResults {
            bot: self.bot.name.clone(),
            against: self.against.name.clone(),
            flocks_score_nothing: flocks_score_nothing(&self.game),
            exact: geese.map(|geese| LoneFlock::new(&self.game.rules, geese)).collect(),
            ..FlockResults::default()
        };
        results.partial = self.run_stages(runner, &mut results)?;
        Ok(Results::Flock(Box::new(results)))
    }
}
