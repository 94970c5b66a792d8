//! Can a bot teach itself this game, and how strong does it get?

mod course;
mod findings;
mod generation;
mod plan;
mod self_play;
#[cfg(test)]
mod tests;

pub(crate) use course::Course;
use course::FIRST_RATES;
use findings::Progress;
pub(crate) use plan::Plan;

use super::duel::Duel;
use super::parameters::Parameters;
use super::{Resolved, Study};
use crate::arena::{DryRun, Games, RunError, Runner};
use crate::bots::{BotSpec, LEARNED, Profile};
use crate::games::Studied;
use crate::input::settings::{Domain, Real};
use crate::input::{Assignment, InputError};
use crate::report::studies::{changed_rules, conditions};

/// A few minutes on two cores.
const DEFAULT_GAMES: u64 = 20_000;
/// By default there are no more generations than this, and none has fewer games. Each warms its
/// rate up afresh, so a short one learns little.
const MOST_GENERATIONS: u64 = 10;
const GENERATION_GAMES: u64 = 150;
/// The verdict plays the deals of this many points of the curve.
const CONFIRMING_POINTS: u64 = 5;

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
        let (mut games, mut stored) = (vec![(game, rest)], Vec::new());
        for mixed in &plan.mix {
            let (built, table) = mixed.build::<G>(parameters, &mut resolved)?;
            let share = f64::from(mixed.share) / built.len() as f64;
            games.extend(built.into_iter().map(|game| (game, share)));
            stored.push(table);
        }
        // The rate follows from it, so more games do not extend a training but replace it.
        resolved.depends_on(format!("{deals} games"));

        let all_games: Vec<&G> = games.iter().map(|(game, _)| game).collect();
        let test_game = &all_games[..1];
        let mut plan = plan.clone();
        BotSpec::name_playing_networks(&mut plan.bot, &all_games);
        BotSpec::name_playing_networks([&mut plan.against], test_game);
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
            .with_bot("bot", &start, &all_games)
            .with_bot("against", &against, test_game)
            .with("mix", stored);
        Ok(Self { games, start, pupil, against, plan, deals, generations, first_rate, resolved })
    }

    fn mix(&self) -> Vec<(&G, f64)> {
        self.games.iter().map(|(game, share)| (game, *share)).collect()
    }

    fn course<'a>(&'a self, mix: &'a [(&'a G, f64)]) -> Course<'a, G> {
        Course {
            name: "generation",
            mix,
            bot: &self.pupil,
            games: self.deals,
            generations: self.deals.min(self.generations.into()),
            first_rate: self.first_rate,
        }
    }

    /// The point of the curve after so many generations.
    fn test(&self, generation: u64, bot: &Profile<G>) -> Duel<'_, G> {
        let (name, deals) = (format!("test-{generation}"), self.plan.test_deals.into());
        Duel { name, game: &self.games[0].0, bots: [bot.clone(), self.against.clone()], deals }
    }

    fn confirmation(&self, bot: &Profile<G>) -> Duel<'_, G> {
        let (name, deals) =
            ("confirm".to_owned(), CONFIRMING_POINTS * u64::from(self.plan.test_deals));
        Duel { name, game: &self.games[0].0, bots: [bot.clone(), self.start.clone()], deals }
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

    fn play(&self, runner: &Runner) -> Result<super::Results, RunError> {
        let (game, mix) = (&self.games[0].0, self.mix());
        let (course, mut progress) = (self.course(&mix), Progress::new(&self.start, &self.against));
        progress.add(0, None, &runner.run(&self.test(0, &self.pupil))?, game);
        let trained = course.run(runner, |generation, bot| {
            let played = runner.run(&self.test(generation, bot))?;
            progress.add(course.games_after(generation), Some(bot), &played, game);
            Ok(())
        })?;
        let confirmed = runner.run(&self.confirmation(trained.as_ref().unwrap_or(&self.pupil)))?;
        let mut findings = progress.findings(&confirmed, game);
        if trained.is_some_and(|bot| bot.network() == course.pupil().network()) {
            let fault = "The games were too few to change the network: both bots are the same.";
            findings.answer.insert(0, fault.to_owned());
            findings.warnings.push("Nothing was learned; train with more deals.".to_owned());
        }
        findings
            .method
            .insert(0, conditions(&self.resolved) + &changed_rules(&game.changed_rules()));
        if let [(_, share), _, ..] = mix[..] {
            findings.method.push(format!(
                "That game was {:.0}% of the self-play, and those under [[mix]] in experiment.toml \
                 were the rest. The bot was tested in that game alone.",
                100.0 * share.max(0.0)
            ));
        }
        Ok(super::Results::Train(Box::new(findings)))
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        let (mix, games) = (self.mix(), Games::Exactly(self.games[0].0.players() as u64));
        let course = self.course(&mix);
        course.plan(dry_run)?;
        let tests = format!("test-0 to test-{}", course.generations);
        dry_run.add_like(&self.test(0, &self.pupil), games, &tests, course.generations + 1)?;
        dry_run.add(&self.confirmation(&self.pupil), games)
    }
}
