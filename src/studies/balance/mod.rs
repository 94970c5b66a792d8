//! What does a change of the rules do, and which setting is fair?

mod cell;
mod change;
mod design;
mod find;
mod futile;
mod ladder;
mod measure;
mod pile;
mod plan;
mod report;
mod results;
mod retune;
mod rows;
mod stored;
mod study;
mod sweep;
#[cfg(test)]
mod tests;
mod ties;
mod verdict;

use ladder::Ladder;
use pile::PileCheck;
pub(crate) use plan::Plan;
use report::Report;
use results::Results;
pub(crate) use study::Balance;
use sweep::Sweep;
use ties::Choice;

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
        let mut report = Report::new(self);
        let refitted =
            self.plan.retune.as_ref().map(|_| retune::refit(self, runner)).transpose()?;
        if refitted.as_ref().is_some_and(|refitted| !report.refitted(refitted)) {
            return Ok(super::Results::Balance(Box::new(report.finish())));
        }
        let cells = refitted.as_ref().map_or(&self.cells, |refitted| &refitted.cells);
        let sweep = Sweep::new(self, cells);
        let played = runner.run(&sweep)?;
        let main = played.tally.main.clone();
        let results = Results::new(&sweep, played);
        report.sweep(&results);
        if let Some(goal) = self.plan.goal.as_ref().filter(|_| !report.is_partial()) {
            let chosen = results.nearest(goal.target);
            let fresh = sweep.confirming(&chosen);
            let choice = |&trial| Choice::new(trial, goal.target, &results, &main);
            let choices = Vec::from_iter(chosen.iter().map(choice));
            report.search(goal, &results, &choices, &Results::new(&fresh, runner.run(&fresh)?));
        }
        if !self.plan.ladder.is_empty() && !report.is_partial() {
            let ladder = Ladder::new(cells, &self.plan.ladder, self.deals)?;
            report.ladder(&runner.run(&ladder)?, ladder.games_a_deal());
        }
        if results.deals > 0 {
            report.pile(&results, &PileCheck::run(self, cells, &results, runner)?);
        }
        let findings = report.finish();
        Ok(super::Results::Balance(Box::new(findings)))
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        if self.plan.retune.is_some() {
            retune::plan_stages(self, dry_run)?;
        }
        let sweep = Sweep::new(self, &self.cells);
        dry_run.add(&sweep, sweep.games())?;
        if self.plan.goal.is_some() {
            let costliest = |condition| {
                let games = |&trial: &_| self.cells[self.layout.cell(trial)].games_a_deal();
                self.layout.under(condition).skip(1).max_by_key(games)
            };
            let chosen = Vec::from_iter((0..self.layout.conditions.len()).filter_map(costliest));
            let fresh = sweep.confirming(&chosen);
            dry_run.add(&fresh, Games::AtMost(fresh.games_a_deal()))?;
        }
        if !self.plan.ladder.is_empty() {
            let ladder = Ladder::new(&self.cells, &self.plan.ladder, self.deals)?;
            dry_run.add(&ladder, ladder.games())?;
        }
        pile::plan_stage(self, dry_run)
    }
}
