//! A flock study with everything checked: its games, and the bots that its stages seat.

use super::Plan;
use crate::arena::deals_in_a_block;
use crate::bots::flock_rule::FlockRule;
use crate::bots::{BotSpec, Profile};
use crate::carcassonne::Carcassonne;
use crate::game::{Configurable, Setup};
use crate::input::InputError;
use crate::studies::{GameKind, Parameters, Resolved};

pub(super) type Bot = Profile<Carcassonne>;

/// About 90 seconds of greedy play on two cores.
const GREEDY_DEALS: u64 = 6_000;
/// For a search, which takes hundreds of times as long.
const SEARCH_DEALS: u64 = 20;

pub(crate) struct Flock {
    pub(super) game: Carcassonne,
    /// The same for the plan's other numbers of players.
    pub(super) other_games: Vec<Carcassonne>,
    /// The bot whose flock rule is varied.
    pub(super) bot: Bot,
    pub(super) against: Bot,
    pub(super) plan: Plan,
    pub(super) deals: u64,
    pub(super) resolved: Resolved,
}

impl Flock {
    pub(crate) fn new(parameters: &Parameters, plan: &Plan) -> Result<Self, InputError> {
        let setup = setup(parameters)?;
        let game = Carcassonne::build(&setup)?;
        require_shepherds(&game)?;
        let others = plan.also_players.iter().map(|&players| usize::from(players));
        let other_games = (others.filter(|&players| players != setup.players))
            .map(|players| Carcassonne::build(&Setup { players, ..setup.clone() }));
        let other_games = other_games.collect::<Result<_, _>>()?;
        let bot = bot_with_flocks(&plan.bot)?;
        let against = Bot::new(plan.against.as_ref().unwrap_or(&plan.bot))?;
        let is_quick = bot.cost().max(against.cost()) <= 1000;
        let deals = parameters.deals.unwrap_or(if is_quick { GREEDY_DEALS } else { SEARCH_DEALS });
        let resolved = Resolved::new("flock", parameters, &setup, &game, deals)
            .with_bot("bot", &bot)
            .with_bot("against", &against);
        let resolved = plan.store(resolved);
        Ok(Self { game, other_games, bot, against, plan: plan.clone(), deals, resolved })
    }

    /// The bot with another flock rule.
    pub(super) fn bot_with(&self, name: impl Into<String>, flock: FlockRule) -> Bot {
        let mut bot = self.bot.clone();
        (bot.name, bot.style.flock, bot.style.follow_bag) = (name.into(), flock, false);
        bot
    }

    pub(super) fn bot_at(&self, sheep: u16) -> Bot {
        self.bot_with(format!("herd at {sheep}"), FlockRule::At(sheep))
    }

    pub(super) fn bot_without_shepherd(&self) -> Bot {
        let mut bot = self.bot_with("no shepherd", FlockRule::Exact);
        bot.style.shepherd = false;
        bot
    }

    /// The block size of a stage that plays about `games` games a deal.
    pub(super) fn block_deals(&self, games: u64) -> u64 {
        deals_in_a_block(games * self.bot.cost().max(self.against.cost()) / 4)
    }
}

pub(crate) fn setup(parameters: &Parameters) -> Result<Setup, InputError> {
    match parameters.game == GameKind::Carcassonne {
        true => parameters.setup::<Carcassonne>(),
        false => Err(InputError::new("only carcassonne has flocks to grow or herd")),
    }
}

pub(crate) fn require_shepherds(game: &Carcassonne) -> Result<(), InputError> {
    let fault = "these sets have no shepherds; add sheep-and-shepherds or hills-and-sheep";
    game.deck.edition.map(drop).ok_or_else(|| InputError::new(fault))
}

fn bot_with_flocks(spec: &BotSpec) -> Result<Bot, InputError> {
    let bot = Bot::new(spec)?;
    let fault = match bot.evaluates() {
        false => "has no flock rule to vary; take one that has the setting `flock`, such as greedy",
        true if !bot.style.shepherd => "never places its shepherd, so it has no flocks",
        true => return Ok(bot),
    };
    Err(InputError::new(format!("bot `{}` {fault}", bot.name)))
}
