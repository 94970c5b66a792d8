//! A fit in a few seconds, for advice on a game that has no model yet.

use super::forks::{Rung, is_flock_choice};
use super::study::Bot;
use super::{Flock, FlockResults, Plan};
use crate::arena::{RunError, Runner};
use crate::bots::BotSpec;
use crate::bots::flock_rule::Model;
use crate::carcassonne::Carcassonne;
use crate::chance::Seed;
use crate::game::{Game, Next};
use crate::input::InputError;
use crate::studies::Parameters;

/// The deals of a round in a game like the default one, and the work of one such deal, in the units of
/// [`Evaluator::work`](crate::bots::Evaluator::work). It is counted and not timed, so every machine
/// finds the same model.
const USUAL_DEALS: f64 = 320.0;
const USUAL_WORK: f64 = 200_000.0;
/// Time grows with about this power of the work, since expansions count for more than they take.
const TIME_BY_WORK: f64 = 0.7;
/// An interval needs the least of these.
const DEALS: [u64; 2] = [30, 2_000];
/// The games from which the work of a deal is estimated.
const SAMPLED_GAMES: u64 = 8;

pub(crate) struct QuickFit(Flock);

impl QuickFit {
    pub(crate) fn new(parameters: &Parameters, game: &Carcassonne) -> Result<Self, InputError> {
        let mut plan = Plan::new()?;
        // Its short forks end in a network's forecast too, and agree with those of `learned`.
        plan.bot = BotSpec::built_in("greedy")?;
        plan.fit = true;
        plan.map_only = true;
        let mut parameters = parameters.clone();
        parameters.deals = Some(affordable_deals(game, &Bot::new(&plan.bot)?));
        Flock::new(&parameters, &plan).map(Self)
    }

    /// The same for two fits only if they give the same model.
    pub(crate) fn identity(&self) -> String {
        self.0.resolved.definition().identity
    }

    pub(crate) fn model(&self, runner: &Runner) -> Result<Model, RunError> {
        let mut results = FlockResults::default();
        self.0.run_stages(runner, &mut results)?;
        let fit = results.fit.ok_or_else(|| RunError::Broken("the fit was stopped".to_owned()))?;
        Ok(fit.model)
    }
}

fn affordable_deals(game: &Carcassonne, bot: &Bot) -> u64 {
    let mut guide = bot.guide(game);
    let mut rated = Vec::new();
    let mut tiles = 0;
    let mut choices = 0;
    for number in 0..SAMPLED_GAMES {
        let mut state = Box::new(game.start().clone());
        let deal = game.deal(&state, Seed::new(number));
        while game.next(&state) != Next::Over {
            if game.next(&state) == Next::Draw {
                let draw = game.dealt(&state, &deal);
                game.resolve(&mut state, draw);
            } else {
                choices += u64::from(is_flock_choice(&state));
                let choice = guide.best(game, &state, &mut rated);
                game.play(&mut state, choice);
            }
        }
        tiles += state.laid.len() as u64;
    }
    // A fork has three lines.
    let forked = 3 * choices * Rung::Short.turns().map_or(0, u64::from);
    let work = guide.work() * (tiles + forked) / (tiles * SAMPLED_GAMES);
    let deals = USUAL_DEALS * libm::pow(USUAL_WORK / work as f64, TIME_BY_WORK);
    (deals as u64).clamp(DEALS[0], DEALS[1])
}
