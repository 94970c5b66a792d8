//! Should a flock be grown or herded?

mod bag;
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
mod verdict;

use choices::Choices;
use forks::Forks;
pub(crate) use plan::Plan;
use serde_json::json;
pub(crate) use study::{Flock, setup};
use thresholds::Sweep;
use verdict::Picks;

use super::{Resolved, Study};
pub(crate) use crate::analysis::flocks::{content_hash, flocks_score_nothing, rules_in_words};
use crate::arena::{DryRun, Games, RunError, Runner};
use crate::bots::flock_rule::FlockRule;
use crate::game::{Configurable, Game};
use crate::report::findings::Findings;
use crate::report::studies::{changed_rules, conditions};

impl Flock {
    /// Adds each stage's findings in turn, and stops after one that was cut short.
    fn run_stages(&self, runner: &Runner, findings: &mut Findings) -> Result<(), RunError> {
        let sweep = Sweep::new(self);
        let verdict = sweep.report(&runner.run(&sweep)?, findings);
        let Some(verdict) = verdict.filter(|_| !findings.partial) else { return Ok(()) };
        let best = verdict.best;
        let plan = &self.plan;
        let mut picks = Picks { best, rule: plan.short_rule, policy: plan.policy.clone() };
        let forks = if plan.fit {
            let fitted = self.fit(best, runner, findings)?;
            if let Some(model) = fitted.model {
                picks.rule = model.rule;
                picks.policy = FlockRule::Fitted(model.policy());
            }
            fitted.last
        } else {
            runner.run(&Forks::new(self, "map", plan.policy.clone()))?
        };
        map::report(&forks, plan.full_map, findings);
        if plan.full_map && !findings.partial {
            Choices::report(&runner.run(&Choices::new(self, picks.policy.clone()))?, findings);
        }
        if findings.partial { Ok(()) } else { self.confirm(&picks, verdict, runner, findings) }
    }
}

impl Study for Flock {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        let (plan, seats) = (&self.plan, self.game.players() as u64);
        dry_run.add(&Sweep::new(self), Games::AtMost(seats * u64::from(plan.up_to)))?;
        // The game itself, and at most three more from each turn.
        let forked = Games::AtMost(1 + 3 * self.game.start().tiles_left() as u64);
        let (name, rounds) = if plan.fit { ("fit", fit::MOST_ROUNDS) } else { ("map", 1) };
        let forks = Forks::new(self, name, plan.policy.clone());
        dry_run.add_like(&forks, forked, name, rounds as u64)?;
        if plan.full_map {
            dry_run.add(&Choices::new(self, plan.policy.clone()), forked)?;
        }
        let duels =
            self.duels(&Picks { best: 1, rule: plan.short_rule, policy: plan.policy.clone() });
        dry_run.add(&duels, Games::AtMost(seats * duels.count()))
    }

    fn play(&self, runner: &Runner) -> Result<super::Results, RunError> {
        let mut findings = Findings {
            title: "Herd or grow?".to_owned(),
            summary: json!({}),
            method: vec![conditions(&self.resolved) + &changed_rules(&self.game.changed_rules())],
            caveats: self.game.caveats(),
            ..Findings::default()
        };
        self.outside.iter().for_each(|bot| bot.keep_stderr(runner, 0));
        self.run_stages(runner, &mut findings)?;
        bag::report(&self.game, &mut findings);
        findings.caveats.push(format!(
            "All but the exact figures hold for play like that of {}; other players may differ.",
            self.bot.name
        ));
        Ok(super::Results::Flock(Box::new(findings)))
    }
}
