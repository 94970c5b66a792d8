//! What does a change of the rules do, and which setting is fair?

mod cell;
mod change;
mod course;
mod design;
mod find;
mod futile;
mod ladder;
mod measure;
mod plan;
mod report;
mod results;
mod retune;
mod rows;
mod stored;
mod sweep;
#[cfg(test)]
mod tests;
mod ties;
mod verdict;

pub(crate) use plan::Plan;

use super::findings::Findings;
use super::{Experiment, Resolved, Studied, Study};
use crate::arena::{Games, Rehearsal, RunError, Runner};
use crate::input::settings::Text;
use crate::input::{InputError, same_name, unknown};
use cell::{Builder, Cell};
use design::{Layout, lay_out};
use find::Target;
use ladder::{DEFAULT_RUNGS, Ladder};
use measure::Measure;
use plan::Rows;
use report::Report;
use results::Results;
use sweep::Sweep;
use ties::Choice;

/// Enough to know a win rate to within a percentage point.
const DEFAULT_DEALS: u64 = 10_000;
/// The default when a bot searches.
const SLOW_DEALS: u64 = 100;

/// What the first sentence is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Topic {
    Measure,
    Skill,
    Tiles,
}

pub(crate) struct Balance<G: Studied> {
    plan: Plan,
    layout: Layout,
    cells: Vec<Cell<G>>,
    measures: Vec<Measure>,
    /// The place in `measures` of the one that the study is about, or else of the default.
    main: usize,
    topic: Topic,
    deals: u64,
    resolved: Resolved,
}

impl<G: Studied> Balance<G> {
    pub(crate) fn new(experiment: &Experiment, plan: &Plan) -> Result<Self, InputError> {
        let (mut plan, builder) = (plan.clone(), Builder::new::<G>(experiment)?);
        let (layout, cells) = lay_out::<G>(&builder, &plan)?;
        let measures = Measure::all::<G>(has_focal(&plan));
        let (topic, main) = choose_measure(&plan, &measures)?;
        plan.tile_luck |= topic == Topic::Tiles;
        if topic == Topic::Skill && plan.ladder.is_empty() {
            plan.ladder = DEFAULT_RUNGS.to_vec();
        }
        plan.ladder.sort_unstable();
        plan.ladder.dedup();
        check_requests(&plan, &cells, topic, &measures[main])?;
        let slow = cells.iter().flat_map(|cell| &cell.bots).any(|bot| bot.cost() > 1000);
        let deals = experiment.deals.unwrap_or(if slow { SLOW_DEALS } else { DEFAULT_DEALS });
        let common = Resolved::new("balance", experiment, &builder.base, &*cells[0].game, deals);
        let mut resolved = stored::resolve::<G>(common, &builder.base, &plan)?;
        cells.iter().for_each(|cell| resolved.depends_on(cell.identity()));
        Ok(Self { plan, layout, cells, measures, main, topic, deals, resolved })
    }

    fn measure(&self) -> &Measure {
        &self.measures[self.main]
    }
}

fn has_focal(plan: &Plan) -> bool {
    let mut edits = plan.variants.iter().chain(&plan.conditions).flat_map(|change| &change.edits);
    edits.any(|edit| edit.key.split_once('.').is_some_and(|(head, _)| same_name(head, "focal")))
}

fn choose_measure(plan: &Plan, measures: &[Measure]) -> Result<(Topic, usize), InputError> {
    let Some(given) = &plan.measure else { return Ok((Topic::Measure, 0)) };
    let name = given.read(&Text)?;
    let own = measures.iter().enumerate().map(|(at, it)| (it.key.as_str(), (Topic::Measure, at)));
    let mut known = own.chain([("skill", (Topic::Skill, 0)), ("tiles", (Topic::Tiles, 0))]);
    let names = known.clone().map(|(key, _)| key);
    known.find(|(key, _)| same_name(key, &name)).map(|found| found.1).ok_or_else(|| {
        let fault = match same_name(&name, "win_rate") || same_name(&name, "margin") {
            true => InputError::new(format!(
                "`{name}` is that of a focal bot, and no variant sets `focal.SETTING`; for the \
                 first seat, take `seat_advantage` or `seat_margin`"
            )),
            false => unknown("measure", &name, names),
        };
        fault.at(&given.origin)
    })
}

/// Refuses what this game, these bots or this measure cannot give.
fn check_requests<G: Studied>(
    plan: &Plan,
    cells: &[Cell<G>],
    topic: Topic,
    measure: &Measure,
) -> Result<(), InputError> {
    let refuse = |fault: String, origin: &str| Err(InputError::new(fault).at(origin));
    let weightless = cells.iter().map(|cell| &cell.bots[0]).find(|bot| !bot.judges());
    if let (Some(retune), Some(bot)) = (&plan.retune, weightless) {
        return refuse(format!("bot `{}` has no weights to retune", bot.name), &retune.origin);
    }
    if plan.rows.contains(&Rows::Decisions) && G::DECISION.is_empty() {
        let fault = format!("{} has no flock decisions; write rows = [\"games\"]", G::NAME);
        return refuse(fault, &plan.rows_origin);
    }
    let Some(goal) = &plan.goal else { return Ok(()) };
    let fault = match goal.target {
        _ if topic != Topic::Measure => "[find] cannot aim at `skill` or `tiles`".to_owned(),
        Target::EqualSeats => return Ok(()),
        _ if plan.measure.is_none() && !measure.is_success() => {
            "this target needs a `measure`, above the first [table]".to_owned()
        }
        Target::Value(value) if measure.is_share() && value.abs().max(goal.tolerance) > 1.0 => {
            format!("`{}` is a share: write a target or tolerance of 25% as 0.25", measure.key)
        }
        _ => return Ok(()),
    };
    refuse(fault, &goal.origin)
}

impl<G: Studied> Study for Balance<G> {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn check_worth_playing(&self) -> Result<(), InputError> {
        let flat = self.plan.spans.iter().filter_map(|span| self.flat_list(span));
        InputError::any(flat.chain(self.impossible_measure()))
    }

    fn run(&self, runner: &Runner) -> Result<Findings, RunError> {
        let mut report = Report::new(self);
        let refitted =
            self.plan.retune.as_ref().map(|_| retune::refit(self, runner)).transpose()?;
        if refitted.as_ref().is_some_and(|refitted| !report.refitted(refitted)) {
            return Ok(report.finish());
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
        Ok(report.finish())
    }

    fn rehearse(&self, rehearsal: &mut Rehearsal) -> Result<(), RunError> {
        if self.plan.retune.is_some() {
            retune::rehearse(self, rehearsal)?;
        }
        let sweep = Sweep::new(self, &self.cells);
        rehearsal.add(&sweep, sweep.games())?;
        if self.plan.goal.is_some() {
            let costliest = |condition| {
                let games = |&trial: &_| self.cells[self.layout.cell(trial)].games_a_deal();
                self.layout.under(condition).skip(1).max_by_key(games)
            };
            let chosen = Vec::from_iter((0..self.layout.conditions.len()).filter_map(costliest));
            let fresh = sweep.confirming(&chosen);
            rehearsal.add(&fresh, Games::AtMost(fresh.games_a_deal()))?;
        }
        if !self.plan.ladder.is_empty() {
            let ladder = Ladder::new(&self.cells, &self.plan.ladder, self.deals)?;
            rehearsal.add(&ladder, ladder.games())?;
        }
        Ok(())
    }
}
