//! Which weights does self-play favour, and are they really better?

mod fit;

use std::path::Path;

pub(crate) use fit::{Fit, Nudge};

use super::duel::{DuelStage, Trial, TrialTally};
use super::study::top_keys;
use super::{Parameters, Resolved, Results, Study};
use crate::arena::{DryRun, Games, RunError, Runner};
use crate::bots::{BotSpec, Profile};
use crate::games::Studied;
use crate::input::settings::{Switch, Whole};
use crate::input::{Assignment, InputError, Setting, TextFile};

const DEFAULT_ROUNDS: u32 = 30;
const DEFAULT_DEALS: u64 = 2048;
/// The confirmation plays the deals of this many rounds.
const CONFIRMING_ROUNDS: u64 = 4;

/// The part of an experiment that is a tuning's own.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    bot: BotSpec,
    rounds: u32,
    /// Start from the untuned weights instead of the bot's.
    pub(crate) fresh: bool,
    nudge: Nudge,
}

impl Plan {
    pub(super) const KEYS: &[&str] = &["bot", "rounds", "fresh", Nudge::KEY];

    pub(crate) fn new(bot: BotSpec) -> Self {
        Self { bot, rounds: DEFAULT_ROUNDS, fresh: false, nudge: Nudge::DEFAULT }
    }

    pub(super) fn read(file: &TextFile, folder: &Path) -> Result<Self, InputError> {
        let mut plan = Self::new(BotSpec::built_in("greedy")?);
        InputError::collect(top_keys(file)?.iter().map(|given| plan.set(given, folder)))?;
        Ok(plan)
    }

    /// Takes one of [`KEYS`](Self::KEYS), from a file or from a flag.
    pub(crate) fn set(&mut self, given: &Assignment, folder: &Path) -> Result<(), InputError> {
        match given.key.as_str() {
            "bot" => self.bot = BotSpec::from_value(&given.value, folder, &given.origin)?,
            "rounds" => self.rounds = given.read(&Whole(1..=1000))?,
            "fresh" => self.fresh = given.read(&Switch)?,
            Nudge::KEY => self.nudge = Nudge::read(Some(given))?,
            _ => {}
        }
        Ok(())
    }
}

pub(crate) struct TuningResults {
    /// The name of the bot that the fit started from.
    pub(crate) start: String,
    pub(crate) rounds: u32,
    pub(crate) deals_a_round: u64,
    /// Of all rounds, as are the games.
    pub(crate) deals: u64,
    pub(crate) games: u64,
    /// Each as it was at the start, and as it was fitted.
    pub(crate) weights: Vec<(Setting, Setting)>,
    /// The keys of the fitted bot's file.
    pub(crate) bot: toml::Table,
    pub(crate) confirmation: Trial,
}

pub(crate) struct Tuning<G: Studied> {
    game: G,
    start: Profile<G>,
    plan: Plan,
    deals: u64,
    resolved: Resolved,
}

impl<G: Studied> Tuning<G> {
    pub(crate) fn new(parameters: &Parameters, plan: &Plan) -> Result<Self, InputError> {
        let setup = parameters.setup::<G>()?;
        let game = G::build(&setup)?;
        let mut start = Profile::<G>::new(&plan.bot)?;
        if !start.evaluates() {
            return Err(InputError::new(format!("bot `{}` has no evaluation to tune", start.name)));
        }
        if plan.fresh {
            start.forget_fit(&game)?;
            start.name = format!("untuned {}", start.name);
        }
        let deals = parameters.deals.unwrap_or(DEFAULT_DEALS);
        let resolved = Resolved::new("tune", parameters, &setup, &game, deals)
            .with("rounds", plan.rounds)
            .with_bot("bot", &start)
            .with(Nudge::KEY, plan.nudge.stored());
        Ok(Self { game, start, plan: plan.clone(), deals, resolved })
    }

    fn fit(&self) -> Fit<'_, G> {
        let Self { ref game, ref start, plan: Plan { rounds, nudge, .. }, deals, .. } = *self;
        Fit { name: "round", game, start, rounds, deals, nudge }
    }

    fn confirmation(&self, bot: &Profile<G>) -> DuelStage<'_, G, TrialTally> {
        Trial::stage("confirm", &self.game, bot, &self.start, CONFIRMING_ROUNDS * self.deals)
    }
}

impl<G: Studied> Study for Tuning<G> {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        self.fit().plan(dry_run)?;
        dry_run.add(&self.confirmation(&self.start), Games::Exactly(self.game.players() as u64))
    }

    fn play(&self, runner: &Runner) -> Result<Results, RunError> {
        let fitted = self.fit().run(runner)?;
        let confirmed = runner.run(&self.confirmation(&fitted.bot))?;
        let weights =
            self.start.weights(&self.game).into_iter().zip(fitted.bot.weights(&self.game));
        Ok(Results::Tune(Box::new(TuningResults {
            start: self.start.name.clone(),
            rounds: self.plan.rounds,
            deals_a_round: self.deals,
            deals: fitted.deals,
            games: fitted.games,
            weights: weights.filter(|(start, _)| fitted.keys.contains(&start.key)).collect(),
            bot: fitted.bot.file(),
            confirmation: Trial::new(&confirmed, self.game.players()),
        })))
    }
}
