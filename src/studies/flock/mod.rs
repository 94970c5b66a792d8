//! Should a flock be grown or herded?

mod bag;
mod choices;
mod duels;
mod fit;
mod fitted_game;
mod forks;
mod map;
mod plan;
#[cfg(test)]
mod tests;
mod thresholds;
mod verdict;

use serde_json::json;

pub(crate) use bag::{flocks_score_nothing, most_geese};
pub(crate) use fitted_game::{content_hash, rules_in_words};
pub(crate) use map::FIGURES;
pub(crate) use plan::Plan;

use super::findings::Findings;
use super::resolved::{RERUN, changed_rules};
use super::{Experiment, GameKind, Resolved, Study};
use crate::arena::{Games, Rehearsal, RunError, Runner, deals_in_a_block};
use crate::bots::flock_rule::FlockRule;
use crate::bots::{BotSpec, Profile};
use crate::carcassonne::Carcassonne;
use crate::game::{Configurable, Game, Setup};
use crate::input::InputError;
use choices::Choices;
use forks::Forks;
use thresholds::Sweep;
use verdict::Picks;

type Bot = Profile<Carcassonne>;

/// About a minute of greedy play on two cores.
const GREEDY_DEALS: u64 = 6_000;
/// For a search, which takes hundreds of times as long.
const SEARCH_DEALS: u64 = 20;

pub(crate) struct Flock {
    game: Carcassonne,
    /// The same for the plan's other numbers of players.
    other_games: Vec<Carcassonne>,
    /// The bot whose flock rule is varied.
    bot: Bot,
    against: Bot,
    plan: Plan,
    deals: u64,
    resolved: Resolved,
}

impl Flock {
    pub(crate) fn new(experiment: &Experiment, plan: &Plan) -> Result<Self, InputError> {
        let setup = setup(experiment)?;
        let game = Carcassonne::build(&setup)?;
        require_shepherds(&game)?;
        let others = plan.also_players.iter().map(|&players| usize::from(players));
        let other_games = (others.filter(|&players| players != setup.players))
            .map(|players| Carcassonne::build(&Setup { players, ..setup.clone() }));
        let other_games = other_games.collect::<Result<_, _>>()?;
        let bot = bot_with_flocks(&plan.bot)?;
        let against = Bot::new(plan.against.as_ref().unwrap_or(&plan.bot))?;
        let is_quick = bot.cost().max(against.cost()) <= 1000;
        let deals = experiment.deals.unwrap_or(if is_quick { GREEDY_DEALS } else { SEARCH_DEALS });
        let resolved = Resolved::new("flock", experiment, &setup, &game, deals)
            .with("bot", bot.resolved())
            .with("against", against.resolved());
        let resolved = plan.store(resolved);
        Ok(Self { game, other_games, bot, against, plan: plan.clone(), deals, resolved })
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

    fn bot_without_shepherd(&self) -> Bot {
        let mut bot = self.bot_with("no shepherd", FlockRule::Exact);
        bot.style.shepherd = false;
        bot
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
        if findings.partial { Ok(()) } else { self.confirm(&picks, runner, findings) }
    }
}

pub(crate) fn setup(experiment: &Experiment) -> Result<Setup, InputError> {
    match experiment.game == GameKind::Carcassonne {
        true => experiment.setup::<Carcassonne>(),
        false => Err(InputError::new("only carcassonne has flocks to grow or herd")),
    }
}

pub(crate) fn require_shepherds(game: &Carcassonne) -> Result<(), InputError> {
    let fault = "these sets have no shepherds; add sheep-and-shepherds or hills-and-sheep";
    game.deck.edition.map(drop).ok_or_else(|| InputError::new(fault))
}

fn bot_with_flocks(spec: &BotSpec) -> Result<Bot, InputError> {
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
        let (plan, seats) = (&self.plan, self.game.players() as u64);
        rehearsal.add(&Sweep::new(self), Games::AtMost(seats * u64::from(plan.up_to)))?;
        // The game itself, and at most three more from each turn.
        let forked = Games::AtMost(1 + 3 * self.game.start().tiles_left() as u64);
        let (name, rounds) = if plan.fit { ("fit", fit::MOST_ROUNDS) } else { ("map", 1) };
        let forks = Forks::new(self, name, plan.policy.clone());
        rehearsal.add_like(&forks, forked, name, rounds as u64)?;
        if plan.full_map {
            rehearsal.add(&Choices::new(self, plan.policy.clone()), forked)?;
        }
        let duels =
            self.duels(&Picks { best: 1, rule: plan.short_rule, policy: plan.policy.clone() });
        rehearsal.add(&duels, Games::AtMost(seats * duels.count()))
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
