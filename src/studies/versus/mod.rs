//! Which bot is stronger, and how sure is that?

mod contest;
mod costs;
mod field;
mod forfeits;
mod plan;
mod programme;
mod schedule;
mod standings;
mod tally;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use contest::Contest;
pub(crate) use costs::Cost;
pub(crate) use field::{Contender, stored_bot};
pub(crate) use forfeits::FORFEITS_FOLDER;
pub(crate) use plan::{Plan, Terms};
pub(crate) use schedule::Format;
pub use standings::Standing;
pub(crate) use standings::Standings;

use super::outside::keep_stderr;
use super::{Parameters, Resolved, Results, Study};
use crate::arena::{DryRun, Games, RunError, Runner};
use crate::games::Studied;
use crate::input::InputError;
use crate::store::files::replace;

/// In the results folder. It differs from run to run, so it is no part of the findings.
const TIMINGS: &str = "timings.json";

pub(crate) struct Versus<G: Studied> {
    contest: Contest<G>,
    seed: u64,
    resolved: Resolved,
    /// Whether all the bots listed are the same, whatever they are called.
    is_one_bot: bool,
}

impl<G: Studied> Versus<G> {
    pub(crate) fn new(parameters: &Parameters, plan: &Plan) -> Result<Self, InputError> {
        let setup = parameters.setup::<G>()?;
        let seed = parameters.seed;
        let terms = &plan.terms;
        let game = G::build(&setup)?;
        let contenders = plan.bots.iter().map(|bot| Contender::new(bot, terms.timeouts()));
        let contenders = InputError::collect(contenders)?;
        let fingerprints: Vec<_> =
            contenders.iter().flat_map(|contender| contender.fingerprint.clone()).collect();
        let behaviours: Vec<_> = contenders.iter().map(|bot| bot.behaviour.clone()).collect();
        let contest = Contest::new(game, contenders, terms, parameters.deals, seed)?;
        let Contest { game, profiles, programme, .. } = &contest;
        let bots = programme
            .listed
            .iter()
            .map(|(name, entrant)| stored_bot(name, &behaviours[programme.place(*entrant)]));
        let mut resolved = Resolved::new("match", parameters, &setup, game, programme.deals)
            .with("bots", bots.collect::<Vec<_>>());
        resolved.table.extend(terms.in_force(contest.has_outside_bots()));
        profiles.iter().for_each(|bot| resolved.seat(bot));
        fingerprints.into_iter().for_each(|fingerprint| resolved.depends_on(fingerprint));
        let is_one_bot = programme.is_self_play() || plan.is_one_program();
        Ok(Self { contest, seed, resolved, is_one_bot })
    }
}

impl<G: Studied> Study for Versus<G> {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn check_worth_playing(&self) -> Result<(), InputError> {
        match &self.contest.programme.listed[..] {
            [(first, _), (second, _)]
                if self.is_one_bot && self.contest.programme.test.is_some() =>
            {
                Err(InputError::new(format!(
                    "`{first}` and `{second}` are the same bot, so the sequential test (--sprt) \
                     has no lead to find; change one of them, or play without the test"
                )))
            }
            _ => Ok(()),
        }
    }

    fn play(&self, runner: &Runner) -> Result<Results, RunError> {
        let Contest { programme, outside, forfeits, .. } = &self.contest;
        if let Some(folder) = runner.folder().filter(|_| self.contest.has_outside_bots()) {
            forfeits.save_in(folder, self.seed);
            for (entrant, bot) in programme.entrants().zip(outside) {
                bot.iter().for_each(|bot| keep_stderr(bot, runner, programme.place(entrant)));
            }
        }
        let played = runner.run(&self.contest)?;
        let costs = self.costs();
        if let Some(folder) = runner.folder().filter(|_| played.deals > 0 && !costs.is_empty()) {
            let timings = serde_json::json!({ "format": 1, "entrants": costs });
            // The answer must not be lost for these, and a full disk is reported with the results.
            let _ = replace(&folder.join(TIMINGS), format!("{timings:#}\n").as_bytes());
        }
        Ok(Results::Match(Box::new(self.contest.standings(played))))
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        let programme = &self.contest.programme;
        let games = if programme.is_self_play() { 1 } else { programme.players as u64 };
        // A bot that is listed twice can make some seatings identical.
        let has_twins = programme.names.len() < programme.listed.len();
        let varies = programme.test.is_some() || (games > 1 && has_twins);
        let games = if varies { Games::AtMost(games) } else { Games::Exactly(games) };
        dry_run.add(&self.contest, games)
    }

    fn costs(&self) -> Vec<Cost> {
        self.contest.costs.list(&self.contest.programme.names)
    }
}
