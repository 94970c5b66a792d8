//! From the flags that every study takes to a job.

use std::path::Path;

use clap::Args;

use super::Status;
use super::job::Job;
use super::options::{GameOptions, RunOptions};
use crate::input::InputError;
use crate::studies::Experiment;

/// The flags of every command that runs an experiment.
#[derive(Args)]
pub(super) struct StudyOptions {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    run: RunOptions,
}

impl StudyOptions {
    pub(super) fn run(&self, experiment: Experiment) -> anyhow::Result<Status> {
        self.job(experiment)?.play()
    }

    pub(super) fn job(&self, mut experiment: Experiment) -> Result<Job, InputError> {
        self.game.apply(&mut experiment.parameters)?;
        self.run.apply(&mut experiment.parameters)?;
        let threads = self.run.threads()?;
        let study = experiment.prepare()?;
        study.check_worth_playing()?;
        let local = || Path::new("results/local").join(study.resolved().folder_name());
        let path = self.run.out.clone().unwrap_or_else(local);
        let definition = study.resolved().definition();
        Ok(Job {
            experiment,
            study,
            definition,
            path,
            threads,
            output: self.run.output,
            recording: None,
            drawn_seed: self.run.draws_seed(),
            has_out: self.run.out.is_some(),
        })
    }
}
