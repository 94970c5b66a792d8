//! What does a change of the rules do, and which setting is fair?

mod builder;
mod change;
mod design;
mod estimates;
mod find;
mod futile;
mod ladder;
mod pile;
mod plan;
mod results;
mod retune;
mod rows;
mod search;
mod stored;
mod study;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use change::{Change, describe, number, shown, under};
pub(crate) use design::{Layout, Trial};
pub(crate) use estimates::{Estimates, STEADY_DEALS, TileWorth};
pub(crate) use find::{Goal, Target};
pub(crate) use ladder::{Rung, THINNING};
pub(crate) use pile::{Cause, Split, Suspect};
pub(crate) use plan::Plan;
pub(crate) use results::Results;
pub(crate) use retune::ROUNDS;
pub(crate) use search::{Choice, Search};
pub(crate) use study::{Balance, Topic};
use sweep::Sweep;

use super::{Resolved, Study};
use crate::arena::{DryRun, Games, RunError, Runner};
use crate::games::Studied;
use crate::input::InputError;

impl<G: Studied> Study for Balance<G> {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn check_worth_playing(&self) -> Result<(), InputError> {
        let flat = self.plan.spans.iter().filter_map(|span| self.flat_list(span));
        InputError::any(flat.chain(self.impossible_measure()))
    }

    fn play(&self, runner: &Runner) -> Result<super::Results, RunError> {
        for (place, bot) in self.outside.iter().enumerate() {
            bot.iter().for_each(|bot| bot.keep_stderr(runner, place));
        }
        Ok(super::Results::Balance(Box::new(Results::play(self, runner)?)))
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        if self.plan.retune.is_some() {
            retune::plan_stages(self, dry_run)?;
        }
        let sweep = Sweep::new(self, &self.cells);
        dry_run.add(&sweep, Games::Exactly(sweep.games_a_deal()))?;
        if self.plan.goal.is_some() {
            let costliest = |setup| {
                let games = |&trial: &_| self.cells[self.layout.cell(trial)].games_a_deal();
                self.layout.under(setup).skip(1).max_by_key(games)
            };
            let chosen: Vec<_> = (0..self.layout.setups.len()).filter_map(costliest).collect();
            let fresh = sweep.confirming(&chosen);
            dry_run.add(&fresh, Games::AtMost(fresh.games_a_deal()))?;
        }
        if !self.plan.ladder.is_empty() {
            let games = Games::Exactly(ladder::games_a_deal(&self.cells, &self.plan.ladder));
            dry_run.add(&ladder::stage(&self.cells, &self.plan.ladder, self.deals)?, games)?;
        }
        pile::plan_stage(self, dry_run)
    }
}
