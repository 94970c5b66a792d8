//! A flock study with everything checked: its games, and the bots that its stages seat.

use std::sync::{Arc, OnceLock};

use super::Plan;
use super::forks::{Forker, Walker};
use crate::analysis::flocks::require_shepherds;
use crate::arena::{DealId, Outline, WorkerContext, deals_in_a_block};
use crate::bots::Profile;
use crate::bots::flock_rule::FlockRule;
use crate::bots::search::Odds;
use crate::carcassonne::Carcassonne;
use crate::game::{Configurable, Setup};
use crate::games::GameKind;
use crate::input::InputError;
use crate::studies::outside::Outside;
use crate::studies::{Parameters, Resolved};

pub(super) type Bot = Profile<Carcassonne>;

/// With its rounds of narrowing, about a minute of `learned` play on two cores.
const USUAL_DEALS: u64 = 1_000;
const USUAL_NARROWING: u8 = 10;
/// The dearest move, in random moves, of a bot that does not search.
const QUICK_COST: u64 = 1_000;
/// For a search or an outside bot, which takes hundreds of times as long.
const SEARCH_DEALS: u64 = 20;

pub(crate) struct Flock {
    pub(super) game: Carcassonne,
    /// The same for the plan's other numbers of players.
    other_games: Vec<Carcassonne>,
    /// Of `game` and then of those, once forks need them.
    odds: Vec<OnceLock<Odds>>,
    /// The bot whose flock rule is varied.
    pub(super) bot: Bot,
    pub(super) against: Bot,
    /// Its network values where a short fork stops.
    pub(super) forecaster: Bot,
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
        let other_games: Vec<_> = other_games.collect::<Result<_, _>>()?;
        let odds = vec![OnceLock::new(); 1 + other_games.len()];
        let mut plan = plan.clone();
        let bot = bot_with_flocks(&plan)?;
        let rival = plan.against.as_ref().unwrap_or(&plan.bot);
        let outside = Outside::new(rival, &plan.limits)?;
        let against = outside
            .as_ref()
            .map_or_else(|| Bot::new(rival), |program| Ok(program.stand_in.clone()))?;
        let cost = bot.cost().max(outside.as_ref().map_or(against.cost(), |program| program.cost));
        let forecaster = if bot.network().is_some() { bot.clone() } else { Bot::named("learned")? };
        let is_quick = cost <= QUICK_COST;
        let deals = parameters.deals.unwrap_or(if is_quick { USUAL_DEALS } else { SEARCH_DEALS });
        if is_quick && parameters.deals.is_none() {
            plan.narrowing.get_or_insert(USUAL_NARROWING);
        }
        let mut resolved =
            Resolved::new("flock", parameters, &setup, &game, deals).with_bot("bot", &bot);
        resolved = match outside.as_ref().map(|program| program.store(&mut resolved)) {
            Some(entry) => resolved.with("against", entry),
            None => resolved.with_bot("against", &against),
        };
        let resolved = plan.store(resolved);
        Ok(Self {
            game,
            other_games,
            odds,
            bot,
            against,
            forecaster,
            outside,
            cost,
            plan,
            deals,
            resolved,
        })
    }

    pub(super) fn is_quick(&self) -> bool {
        self.cost <= QUICK_COST
    }

    /// Its own game, and then those with other numbers of players.
    fn games(&self) -> impl Iterator<Item = &Carcassonne> {
        std::iter::once(&self.game).chain(&self.other_games)
    }

    /// The place among those of the game that a forked deal is played in. Every third deal goes to
    /// the other numbers of players, in turn.
    pub(super) fn game_of(&self, deal: DealId) -> usize {
        let others = self.other_games.len() as u64;
        let is_main = others == 0 || deal.number % 3 != 2;
        if is_main { 0 } else { (1 + deal.number / 3 % others) as usize }
    }

    /// Of the game at that `place`.
    pub(super) fn odds(&self, place: usize) -> Odds {
        let game = self.games().nth(place).expect("it is one of its games");
        *self.odds[place].get_or_init(|| Odds::measured(game, &mut *self.forecaster.guide(game)))
    }

    /// For each of its games, with `bot` in every seat.
    pub(super) fn forking_tables<'a>(
        &'a self,
        bot: &Bot,
        context: &'a WorkerContext,
    ) -> Vec<(Walker<'a>, Forker<'a>)> {
        let stop = &context.stop;
        let table = |(place, game)| {
            let forker = Forker::new(game, [bot, &self.forecaster], self.odds(place), stop);
            // A fit must also see the flocks that no bot would have.
            (Walker::new(game, bot, self.plan.fit, stop), forker)
        };
        self.games().enumerate().map(table).collect()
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
