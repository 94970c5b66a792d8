//! Counts the games of a study's stages and times a few of their deals. Nothing is kept.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::erased::AnyStage;
use super::{DealId, Halt, Stage, Stop, WorkerContext};
use crate::store::RunError;

/// How long a stage is timed, once it has finished a deal.
const SAMPLE: Duration = Duration::from_millis(300);
/// How long a stage may take over its first deal.
const PATIENCE: Duration = Duration::from_secs(10);

/// The games in one deal of a stage.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Games {
    Exactly(u64),
    /// For a stage that may stop early, skip games, or not be reached.
    AtMost(u64),
}

/// What one stage, or several of one kind, would take.
#[derive(Clone, Debug)]
pub(crate) struct Workload {
    pub(crate) stage: String,
    pub(crate) deals: u64,
    pub(crate) games: u64,
    /// Whether `games` is only an upper bound.
    pub(crate) at_most: bool,
    /// On one thread.
    pub(crate) seconds: f64,
    /// Whether `seconds` is only a lower bound, since not even one deal was finished.
    pub(crate) at_least: bool,
}

pub(crate) struct DryRun {
    seed: u64,
    pub(crate) workloads: Vec<Workload>,
}

impl DryRun {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, workloads: Vec::new() }
    }

    /// Adds a stage that is run once.
    pub(crate) fn add(&mut self, stage: &impl Stage, games: Games) -> Result<(), RunError> {
        self.add_like(stage, games, &stage.outline().name, 1)
    }

    /// Adds so many `stages`, under one `name`, that each cost about as much as `model`.
    pub(crate) fn add_like(
        &mut self,
        model: &impl Stage,
        games: Games,
        name: &str,
        stages: u64,
    ) -> Result<(), RunError> {
        let (Games::Exactly(each) | Games::AtMost(each)) = games;
        let model = AnyStage::new(model);
        let deals = model.outline.deals.saturating_mul(stages);
        let pace = self.time(&model)?;
        self.workloads.push(Workload {
            stage: name.to_owned(),
            deals,
            games: deals.saturating_mul(each),
            at_most: matches!(games, Games::AtMost(_)),
            seconds: pace.unwrap_or(PATIENCE).as_secs_f64() * deals as f64,
            at_least: pace.is_none(),
        });
        Ok(())
    }

    /// Adds stages of so many `steps` in all, a game each, that go at the pace of those of `model`,
    /// which has one deal.
    pub(crate) fn add_steps(
        &mut self,
        model: &impl Stage,
        name: &str,
        steps: u64,
    ) -> Result<(), RunError> {
        self.add_like(model, Games::Exactly(1), name, steps)?;
        // It plays its steps on every core, and a workload is for one.
        let scale = rayon::current_num_threads() as f64 / model.outline().steps_a_deal as f64;
        self.workloads.last_mut().into_iter().for_each(|added| added.seconds *= scale);
        Ok(())
    }

    /// The time of one deal, or `None` if that is longer than [`PATIENCE`].
    fn time(&self, stage: &AnyStage<'_>) -> Result<Option<Duration>, RunError> {
        let stop = &Stop::default();
        let (playing, ended) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    stop.request();
                }
            });
            let pace = self.sample(stage, stop);
            drop(playing);
            pace
        })
    }

    fn sample(&self, stage: &AnyStage<'_>, stop: &Stop) -> Result<Option<Duration>, RunError> {
        let context = WorkerContext { stop: stop.clone(), ..WorkerContext::default() };
        let mut worker = stage.typed.worker(&context, stage.outline.streams.len());
        let began = Instant::now();
        let mut first = None;
        let mut pace = None;
        // Asked before each deal, and so after the one before it.
        let goes_on = |&played: &u64| {
            let taken = began.elapsed();
            match played {
                0 => return stage.outline.deals > 0,
                // The first deal also sets the bots up, so it counts only if it is the only one.
                1 => pace = Some(*first.insert(taken)),
                _ => pace = first.map(|first| (taken - first).div_f64(played as f64 - 1.0)),
            }
            played < stage.outline.deals && taken < SAMPLE
        };
        let deal = |number| DealId::new(self.seed, &stage.outline.name, number);
        match worker(&mut (0..).take_while(goes_on).map(deal)) {
            Err(Halt::Failed(error)) => Err(*error),
            _ => Ok(pace),
        }
    }
}
