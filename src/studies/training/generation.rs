//! One stretch of training, from a network to a better one. It is a stage of a single deal whose
//! tally is that network, so it is stored, resumed and reported as any other.

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::self_play::SelfPlay;
use crate::arena::{Outline, PlayDeal, RunError, Runner, Stage, Stop, WorkerContext};
use crate::bots::{Evaluated, Profile};
use crate::chance::Seed;
use crate::input::TextFile;
use crate::network::{Example, Learner, Network};
use crate::stats::Tally;

/// The games that one network plays while the next is learned.
const ROUND_GAMES: u64 = 128;
/// Those of one task, which share their table and the cost of setting it up.
const TASK_GAMES: u64 = 8;
/// Each position is learned in so many rounds.
const ROUNDS_KEPT: usize = 3;
const BATCH: usize = 128;

/// The text of a network file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Trained {
    network: String,
}

impl Tally for Trained {
    fn merge(&mut self, other: &Self) {
        self.network.push_str(&other.network);
    }
}

pub(super) struct Generation<'a, G: Evaluated> {
    pub(super) name: String,
    pub(super) mix: &'a [(&'a G, f64)],
    pub(super) bot: &'a Profile<G>,
    pub(super) start: Arc<Network>,
    pub(super) games: u64,
    /// At its start and at its end.
    pub(super) rates: [f32; 2],
}

impl<G: Evaluated> Generation<'_, G> {
    /// `None` if the run ended first.
    pub(super) fn run(&self, runner: &Runner) -> Result<Option<Arc<Network>>, RunError> {
        let played = runner.run(self)?;
        let file = TextFile::new(&self.name, &played.tally.network);
        let read = || Network::read(&file, self.start.game()).map(Arc::new);
        Ok((!played.partial).then(read).transpose()?)
    }

    /// Tasks have their own seeds and come back in order, so threads change nothing.
    fn play_round(
        &self,
        round: u64,
        network: &Arc<Network>,
        seed: Seed,
        stop: &Stop,
    ) -> Vec<Example> {
        let games = round * ROUND_GAMES..self.games.min((round + 1) * ROUND_GAMES);
        let firsts: Vec<_> = games.clone().step_by(TASK_GAMES as usize).collect();
        let bot = self.bot.with_network(network.clone());
        let task = |&first: &u64| {
            let game = self.pick(seed.named("tables").child(first));
            let mut table = SelfPlay::new(game, &bot);
            let mut examples = Vec::new();
            let own =
                (first..games.end.min(first + TASK_GAMES)).take_while(|_| stop.check().is_ok());
            own.for_each(|number| table.play(seed.child(number), &mut examples));
            examples
        };
        firsts.par_iter().with_max_len(1).flat_map_iter(task).collect()
    }

    fn pick(&self, seed: Seed) -> &G {
        let mut left = seed.rng().unit();
        let reached = |(_, share): &&(&G, f64)| {
            left -= share;
            left < 0.0
        };
        self.mix.iter().find(reached).unwrap_or(&self.mix[0]).0
    }

    fn learn(&self, learner: &mut Learner, kept: &VecDeque<Vec<Example>>, done: f32, seed: Seed) {
        let mut examples: Vec<_> = kept.iter().flatten().collect();
        seed.rng().shuffle(&mut examples);
        let rate = self.rates[0] + done * (self.rates[1] - self.rates[0]);
        examples.chunks(BATCH).for_each(|batch| learner.step(batch, rate, self.mix[0].0.cpu()));
    }
}

impl<G: Evaluated> Stage for Generation<'_, G> {
    type Tally = Trained;

    fn outline(&self) -> Outline {
        let inputs = format!("{} {} {:?}", self.start.hash(), self.games, self.rates);
        Outline { steps_a_deal: self.games, ..Outline::new(&self.name, 1, 1, inputs) }
    }

    /// One thread learns from the last rounds while the others play the next.
    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, Trained> {
        Box::new(move |deal, output| {
            let mut learner = Learner::new(&self.start);
            let mut kept = VecDeque::new();
            let stop = &context.stop;
            let rounds = self.games.div_ceil(ROUND_GAMES);
            for round in 0..=rounds {
                let network = Arc::new(learner.network());
                let order = deal.seed.named("order").child(round);
                let ((), fresh) = rayon::join(
                    || self.learn(&mut learner, &kept, round as f32 / rounds as f32, order),
                    || self.play_round(round, &network, deal.seed, stop),
                );
                stop.check()?;
                context.advance(self.games.saturating_sub(round * ROUND_GAMES).min(ROUND_GAMES));
                kept.truncate(ROUNDS_KEPT - 1);
                kept.push_front(fresh);
            }
            output.tally.network = learner.network().text();
            Ok(())
        })
    }
}
