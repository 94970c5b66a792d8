//! From the flags that every study takes to a job.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::Args;

use super::Status;
use super::job::Job;
use super::options::{GameOptions, is_random, set_flags, threads};
use super::output_options::OutputOptions;
use crate::input::{Assignment, InputError};
use crate::studies::Experiment;

/// The flags of every command that runs an experiment.
#[derive(Args)]
pub(super) struct StudyOptions {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    run: RunOptions,
}

/// How much is played, and where the results go.
#[derive(Args)]
#[command(next_help_heading = "Run")]
struct RunOptions {
    /// Deals to play in each stage: 1000000, 1_000_000, 1e6 or 1M
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    deals: Option<Assignment>,
    /// A number, or `random` [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Assignment>,
    /// Threads to play on; the results do not depend on it [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<Assignment>,
    /// The results folder [default: a folder under results/local]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
}

impl StudyOptions {
    pub(super) fn run(&self, experiment: Experiment) -> anyhow::Result<Status> {
        self.job(experiment)?.play()
    }

    pub(super) fn job(&self, mut experiment: Experiment) -> Result<Job, InputError> {
        self.game.apply(&mut experiment.parameters)?;
        let drawn_seed = self.run.seed.as_ref().is_some_and(is_random);
        let seed = self.run.seed.clone().filter(|_| !drawn_seed);
        set_flags(&mut experiment.parameters, &[&self.run.deals, &seed])?;
        if drawn_seed {
            // Short enough to retype, and exact in any JSON reader.
            experiment.parameters.seed = RandomState::new().hash_one(()) % 1_000_000_000_000;
        }
        let threads = threads(&self.run.threads)?;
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
            drawn_seed,
            has_out: self.run.out.is_some(),
        })
    }
}
