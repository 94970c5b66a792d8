//! A whole training: its generations, each with its games and learning rate.

use super::generation::Generation;
use crate::arena::{DryRun, RunError, Runner};
use crate::bots::{Evaluated, Profile};

/// The first learning rate for a network that knows nothing, and for one that is trained on.
pub(super) const FIRST_RATES: [f32; 2] = [0.002, 0.0003];
/// The rate falls evenly on a log scale, to this share of the first.
const LAST_RATE: f32 = 0.03;

pub(crate) struct Course<'a, G: Evaluated> {
    /// Its generations are `NAME-1` and so on.
    pub(super) name: &'a str,
    /// The games to train on, each with its share of all games.
    pub(super) mix: Vec<(&'a G, f64)>,
    pub(super) bot: &'a Profile<G>,
    pub(super) games: u64,
    pub(super) generations: u64,
    pub(super) first_rate: f32,
}

impl<'a, G: Evaluated> Course<'a, G> {
    /// A short course that adapts a trained bot to `game`.
    pub(crate) fn fine_tuning(name: &'a str, game: &'a G, bot: &'a Profile<G>, games: u64) -> Self {
        let generations = games.div_ceil(5000);
        Self { name, mix: vec![(game, 1.0)], bot, games, generations, first_rate: FIRST_RATES[1] }
    }

    /// The games that have been played by the end of a generation.
    pub(super) fn games_after(&self, generation: u64) -> u64 {
        self.games * generation / self.generations
    }

    /// Counted from 1. It starts from the network of `pupil`.
    fn generation(&self, number: u64, pupil: &Profile<G>) -> Generation<'_, G> {
        let rate = |done: u64| libm::powf(LAST_RATE, done as f32 / self.generations as f32);
        Generation {
            name: format!("{}-{number}", self.name),
            mix: &self.mix,
            bot: self.bot,
            start: pupil.network().expect("only a learned bot is trained"),
            games: self.games_after(number) - self.games_after(number - 1),
            rates: [number - 1, number].map(|done| self.first_rate * rate(done)),
        }
    }

    /// The bot after the last generation, or `None` if the run ended first. `each` is shown the
    /// bot after every generation, with its number.
    pub(crate) fn run(
        &self,
        runner: &Runner,
        mut each: impl FnMut(u64, &Profile<G>) -> Result<(), RunError>,
    ) -> Result<Option<Profile<G>>, RunError> {
        let mut bot = self.bot.clone();
        for number in 1..=self.generations {
            let Some(network) = self.generation(number, &bot).run(runner)? else {
                return Ok(None);
            };
            bot = bot.with_network(network);
            each(number, &bot)?;
        }
        Ok(Some(bot))
    }

    pub(crate) fn plan(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        let model = Generation { games: self.games.min(256), ..self.generation(1, self.bot) };
        let name = format!("{0}-1 to {0}-{1}", self.name, self.generations);
        dry_run.add_steps(&model, &name, self.games)
    }
}
