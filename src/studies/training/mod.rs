//! Can a bot teach itself this game, and how strong does it get?

mod course;
mod generation;
mod plan;
mod self_play;
#[cfg(test)]
mod tests;

pub(crate) use course::Course;
use course::FIRST_RATES;
pub(crate) use plan::Plan;

use super::duel::{DuelStage, Trial, TrialTally};
use super::parameters::Parameters;
use super::{Resolved, Results, Study};
use crate::arena::{DryRun, Games, RunError, Runner};
use crate::bots::{BotSpec, LEARNED, Profile};
use crate::games::Studied;
use crate::input::settings::{Domain, Real};
use crate::input::{Assignment, InputError};

/// A few minutes on two cores.
const DEFAULT_GAMES: u64 = 20_000;
/// By default there are no more generations than this, and none has fewer games. Each warms its
/// rate up afresh, so a short one learns little.
const MOST_GENERATIONS: u64 = 10;
const GENERATION_GAMES: u64 = 150;
/// The verdict plays the deals of this many points of the curve.
const CONFIRMING_POINTS: u64 = 5;

pub(crate) struct TrainingResults {
    /// The names of the bot as it was given, and of the rival of the curve.
    pub(crate) start: String,
    pub(crate) against: String,
    /// Each test, after so many games of self-play. The last may be partial.
    pub(crate) tests: Vec<(u64, Trial)>,
    /// `None` if the run stopped in the first generation.
    pub(crate) bot: Option<TrainedBot>,
    /// Whether the whole course left the network as it was.
    pub(crate) is_unchanged: bool,
    /// That of the experiment's own game in the self-play, if there were others.
    pub(crate) own_share: Option<f64>,
    pub(crate) confirmation: Trial,
}

pub(crate) struct TrainedBot {
    /// Those of its bot file.
    pub(crate) keys: toml::Table,
    pub(crate) network_hash: Option<String>,
    /// The name and text of the file that it needs, if any.
    pub(crate) network_file: Option<(String, String)>,
}

pub(crate) struct Training<G: Studied> {
    /// The experiment's own game, in which the bot is tested, and then those of its mix.
    games: Vec<(G, f64)>,
    /// The bot as it was given, and as it begins to learn. They differ if it had no network.
    start: Profile<G>,
    pupil: Profile<G>,
    against: Profile<G>,
    plan: Plan,
    deals: u64,
    generations: u32,
    first_rate: f32,
    resolved: Resolved,
}

impl<G: Studied> Training<G> {
    pub(crate) fn new(parameters: &Parameters, plan: &Plan) -> Result<Self, InputError> {
        let setup = parameters.setup::<G>()?;
        let game = G::build(&setup)?;
        let deals = parameters.deals.unwrap_or(DEFAULT_GAMES);
        let mut resolved = Resolved::new("train", parameters, &setup, &game, deals);
        let rest = 1.0 - plan.mix.iter().map(|mixed| f64::from(mixed.share)).sum::<f64>();
        let mut games = vec![(game, rest)];
        let mut stored = Vec::new();
        for mixed in &plan.mix {
            let (built, table) = mixed.build::<G>(parameters, &mut resolved)?;
            let share = f64::from(mixed.share) / built.len() as f64;
            games.extend(built.into_iter().map(|game| (game, share)));
            stored.push(table);
        }
        // The rate follows from it, so more games do not extend a training but replace it.
        resolved.depends_on(format!("{deals} games"));

        let plan = plan.clone();
        let against = Profile::new(&plan.against)?;
        let (start, pupil) = starting_bots::<G>(plan.bot.as_ref())?;
        let is_trained = pupil.network().is_some_and(|network| network.is_trained());
        let first_rate = plan.learning_rate.unwrap_or(FIRST_RATES[usize::from(is_trained)]);
        let usual = (deals / GENERATION_GAMES).clamp(1, MOST_GENERATIONS) as u32;
        let generations = plan.generations.unwrap_or(usual);
        let resolved = resolved
            .with("generations", generations)
            .with("test_deals", plan.test_deals)
            .with("learning_rate", Real(0.0..=1.0).write(&first_rate))
            .with_bot("bot", &start)
            .with_bot("against", &against)
            .with("mix", stored);
        Ok(Self { games, start, pupil, against, plan, deals, generations, first_rate, resolved })
    }

    fn course(&self) -> Course<'_, G> {
        Course {
            name: "generation",
            mix: self.games.iter().map(|(game, share)| (game, *share)).collect(),
            bot: &self.pupil,
            games: self.deals,
            generations: self.deals.min(self.generations.into()),
            first_rate: self.first_rate,
        }
    }

    /// The point of the curve after so many generations.
    fn test(&self, generation: u64, bot: &Profile<G>) -> DuelStage<'_, G, TrialTally> {
        let name = format!("test-{generation}");
        Trial::stage(&name, &self.games[0].0, bot, &self.against, self.plan.test_deals.into())
    }

    fn confirmation(&self, bot: &Profile<G>) -> DuelStage<'_, G, TrialTally> {
        let deals = CONFIRMING_POINTS * u64::from(self.plan.test_deals);
        Trial::stage("confirm", &self.games[0].0, bot, &self.start, deals)
    }
}

/// The bot to start from, and the same with a network if it has none.
fn starting_bots<G: Studied>(
    given: Option<&BotSpec>,
) -> Result<(Profile<G>, Profile<G>), InputError> {
    let untrained = |bot: &BotSpec| {
        let settings = [("evaluation", LEARNED), ("network", "untrained")];
        let with = |bot: BotSpec, (key, value)| bot.with(Assignment::new(key, value, "train"));
        Profile::new(&settings.into_iter().fold(bot.clone(), with))
    };
    let Some(given) = given else {
        let mut bot = untrained(&BotSpec::built_in("learned-full")?)?;
        "the untrained bot".clone_into(&mut bot.name);
        return Ok((bot.clone(), bot));
    };
    let start = Profile::new(given)?;
    if !start.evaluates() {
        return Err(InputError::new(format!("bot `{}` has no evaluation to train", start.name)));
    }
    let pupil = if start.network().is_some() { start.clone() } else { untrained(given)? };
    Ok((start, pupil))
}

impl<G: Studied> Study for Training<G> {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn play(&self, runner: &Runner) -> Result<Results, RunError> {
        let course = self.course();
        let players = self.games[0].0.players();
        let trial = |stage| runner.run(&stage).map(|played| Trial::new(&played, players));
        let mut tests = vec![(0, trial(self.test(0, &self.pupil))?)];
        let mut newest = None;
        let trained = course.run(runner, |generation, bot| {
            tests.push((course.games_after(generation), trial(self.test(generation, bot))?));
            newest = Some(bot.clone());
            Ok(())
        })?;
        Ok(Results::Train(Box::new(TrainingResults {
            start: self.start.name.clone(),
            against: self.against.name.clone(),
            tests,
            bot: newest.map(|bot| TrainedBot {
                keys: bot.file(),
                network_hash: bot.network().map(|network| network.hash()),
                network_file: bot.network_file(),
            }),
            confirmation: trial(self.confirmation(trained.as_ref().unwrap_or(&self.pupil)))?,
            is_unchanged: trained.is_some_and(|bot| bot.network() == self.pupil.network()),
            own_share: (self.games.len() > 1).then(|| self.games[0].1.max(0.0)),
        })))
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        let games = Games::Exactly(self.games[0].0.players() as u64);
        let course = self.course();
        course.plan(dry_run)?;
        let tests = format!("test-0 to test-{}", course.generations);
        dry_run.add_like(&self.test(0, &self.pupil), games, &tests, course.generations + 1)?;
        dry_run.add(&self.confirmation(&self.pupil), games)
    }
}
