//! A flock study with everything checked: its games, and the bots that its stages seat.

use std::sync::Arc;

use super::Plan;
use crate::analysis::flocks::require_shepherds;
use crate::arena::{Outline, deals_in_a_block};
use crate::bots::flock_rule::FlockRule;
use crate::bots::{BotSpec, Profile};
use crate::carcassonne::Carcassonne;
use crate::game::{Configurable, Setup};
use crate::games::GameKind;
use crate::input::InputError;
use crate::studies::outside::Outside;
use crate::studies::{Parameters, Resolved};

pub(super) type Bot = Profile<Carcassonne>;

/// About a minute of greedy play on two cores.
const GREEDY_DEALS: u64 = 6_000;
/// For a search or an outside bot, which takes hundreds of times as long.
const SEARCH_DEALS: u64 = 20;

pub(crate) struct Flock {
    pub(super) game: Carcassonne,
    /// The same for the plan's other numbers of players.
    pub(super) other_games: Vec<Carcassonne>,
    /// The bot whose flock rule is varied.
    pub(super) bot: Bot,
    pub(super) against: Bot,
    /// What moves for `against`, if that is not a built-in bot.
    pub(super) outside: Option<Arc<Outside<Carcassonne>>>,
    /// Of the dearer bot's move, in random moves.
    cost: u64,
    pub(super) plan: Plan,
    deals: u64,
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
        let mut plan = plan.clone();
        BotSpec::name_playing_networks(plan.against.iter_mut().chain([&mut plan.bot]), &[&game]);
        let bot = bot_with_flocks(&plan)?;
        let rival = plan.against.as_ref().unwrap_or(&plan.bot);
        let outside = Outside::new(rival, &plan.limits)?;
        let against = outside
            .as_ref()
            .map_or_else(|| Bot::new(rival), |program| Ok(program.stand_in.clone()))?;
        let cost = bot.cost().max(outside.as_ref().map_or(against.cost(), |program| program.cost));
        let deals =
            parameters.deals.unwrap_or(if cost <= 1000 { GREEDY_DEALS } else { SEARCH_DEALS });
        let mut resolved = Resolved::new("flock", parameters, &setup, &game, deals).with_bot(
            "bot",
            &bot,
            &[&game],
        );
        resolved = match outside.as_ref().map(|program| program.store(&mut resolved)) {
            Some(entry) => resolved.with("against", entry),
            None => resolved.with_bot("against", &against, &[&game]),
        };
        let resolved = plan.store(resolved);
        Ok(Self { game, other_games, bot, against, outside, cost, plan, deals, resolved })
    }

    /// The bot with another flock rule.
    pub(super) fn bot_with(&self, name: impl Into<String>, flock: FlockRule) -> Bot {
        let mut bot = self.bot.clone();
        bot.name = name.into();
        bot.style.flock = flock;
        bot.style.follow_bag = false;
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

    /// Of a stage that plays about `games` games a deal, by `bots` that may depend on earlier stages.
    pub(super) fn outline(&self, name: &str, games: u64, bots: &[Bot]) -> Outline {
        let inputs = bots.iter().map(Bot::fingerprint).collect();
        Outline::new(name, self.deals, deals_in_a_block(games * self.cost / 4), inputs)
    }
}

pub(crate) fn setup(parameters: &Parameters) -> Result<Setup, InputError> {
    if parameters.game == GameKind::Carcassonne {
        parameters.setup::<Carcassonne>()
    } else {
        Err(InputError::new("only carcassonne has flocks to grow or herd"))
    }
}

fn bot_with_flocks(plan: &Plan) -> Result<Bot, InputError> {
    if let Some(outside) = Outside::<Carcassonne>::new(&plan.bot, &plan.limits)? {
        return Err(InputError::new(format!(
            "bot `{}` is an outside bot, so its setting `flock` cannot be varied; it can be the \
             rival, with --against",
            outside.name()
        )));
    }
    let bot = Bot::new(&plan.bot)?;
    let fault = if !bot.evaluates() {
        "has no flock rule to vary; take one that has the setting `flock`, such as greedy"
    } else if !bot.style.shepherd {
        "never places its shepherd, so it has no flocks"
    } else {
        return Ok(bot);
    };
    Err(InputError::new(format!("bot `{}` {fault}", bot.name)))
}
