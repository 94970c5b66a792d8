//! Should a flock be grown or herded?

mod bag;
mod duels;
mod plan;
#[cfg(test)]
mod tests;
mod thresholds;

use serde_json::json;

pub(crate) use plan::Plan;

use super::findings::Findings;
use super::resolved::{RERUN, changed_rules};
use super::{Experiment, GameKind, Resolved, Study};
use crate::arena::{Games, Rehearsal, RunError, Runner, deals_in_a_block};
use crate::bots::Profile;
use crate::bots::flock_rule::FlockRule;
use crate::carcassonne::Carcassonne;
use crate::game::{Configurable, Game};
use crate::input::InputError;
use duels::{Duel, Duels};
use thresholds::Sweep;

type Bot = Profile<Carcassonne>;

/// About a minute of greedy play on two cores.
const GREEDY_DEALS: u64 = 10_000;

pub(crate) struct Flock {
    game: Carcassonne,
    /// The bot whose flock rule is varied.
    bot: Bot,
    against: Bot,
    /// The highest threshold tried.
    up_to: u16,
    deals: u64,
    resolved: Resolved,
}

impl Flock {
    pub(crate) fn new(experiment: &Experiment, plan: &Plan) -> Result<Self, InputError> {
        if experiment.game != GameKind::Carcassonne {
            return Err(InputError::new("only carcassonne has flocks to grow or herd"));
        }
        let setup = experiment.setup::<Carcassonne>()?;
        let game = Carcassonne::build(&setup)?;
        require_shepherds(&game)?;
        let bot = bot_with_flocks(&plan.bot)?;
        let against = Bot::new(plan.against.as_ref().unwrap_or(&plan.bot))?;
        let slowest = bot.cost().max(against.cost());
        let deals = experiment.deals.unwrap_or(if slowest <= 1000 { GREEDY_DEALS } else { 20 });
        let resolved = Resolved::new("flock", experiment, &setup, &game, deals)
            .with("bot", bot.resolved())
            .with("against", against.resolved())
            .with("up_to", i64::from(plan.up_to));
        Ok(Self { game, bot, against, up_to: plan.up_to, deals, resolved })
    }

    /// The bot with another flock rule.
    fn bot_with(&self, name: impl Into<String>, flock: FlockRule) -> Bot {
        let mut bot = self.bot.clone();
        (bot.name, bot.style.flock, bot.style.follow_bag) = (name.into(), flock, false);
        bot
    }

    fn bot_at(&self, sheep: u16) -> Bot {
        self.bot_with(format!("herd at {sheep}"), FlockRule::At(sheep))
    }

    /// The block size of a stage that plays about `games` games a deal.
    fn block_deals(&self, games: u64) -> u64 {
        deals_in_a_block(games * self.bot.cost().max(self.against.cost()) / 4)
    }

    /// Adds each stage's findings in turn, and stops after one that was cut short.
    fn run_stages(&self, runner: &Runner, findings: &mut Findings) -> Result<(), RunError> {
        let sweep = Sweep::new(self);
        let best = sweep.report(&runner.run(&sweep)?, findings);
        let Some(best) = best.filter(|_| !findings.partial) else { return Ok(()) };
        let duels = Duels::new(self, vec![Duel::new(self.bot_at(best), self.against.clone())]);
        duels.report(&runner.run(&duels)?, findings);
        Ok(())
    }
}

pub(crate) fn require_shepherds(game: &Carcassonne) -> Result<(), InputError> {
    let fault = "these sets have no shepherds; add sheep-and-shepherds or hills-and-sheep";
    game.deck.edition.map(drop).ok_or_else(|| InputError::new(fault))
}

fn bot_with_flocks(spec: &crate::bots::BotSpec) -> Result<Bot, InputError> {
    let bot = Bot::new(spec)?;
    let fault = match bot.judges() {
        false => "has no flock rule to vary; take one that has the setting `flock`, such as greedy",
        true if !bot.style.shepherd => "never places its shepherd, so it has no flocks",
        true => return Ok(bot),
    };
    Err(InputError::new(format!("bot `{}` {fault}", bot.name)))
}

impl Study for Flock {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn rehearse(&self, rehearsal: &mut Rehearsal) -> Result<(), RunError> {
        let seats = self.game.players() as u64;
        rehearsal.add(&Sweep::new(self), Games::AtMost(seats * u64::from(self.up_to)))?;
        let duel = Duel::new(self.bot_at(1), self.bot_at(self.up_to));
        rehearsal.add(&Duels::new(self, vec![duel]), Games::AtMost(seats))
    }

    fn run(&self, runner: &Runner) -> Result<Findings, RunError> {
        let mut findings = Findings {
            title: "Herd or grow?".to_owned(),
            summary: json!({}),
            method: vec![self.resolved.conditions() + &changed_rules(&self.game)],
            caveats: self.game.caveats(),
            command: RERUN.to_owned(),
            ..Findings::default()
        };
        self.run_stages(runner, &mut findings)?;
        bag::report(&self.game, &mut findings);
        findings.caveats.push(format!(
            "All but the exact figures hold for play like that of {}; other players may differ.",
            self.bot.name
        ));
        Ok(findings)
    }
}
