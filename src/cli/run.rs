//! `bellwether run`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::Status;
use super::job::Job;
use super::record::RecordOptions;
use super::slurm::SlurmOptions;
use super::study::StudyOptions;
use crate::arena::Ending;
use crate::input::{InputError, unknown};
use crate::store::{Mode, Shard};
use crate::studies::{Experiment, find_experiment};

/// Run an experiment: a TOML file, or one that is built in
#[derive(Args)]
#[command(after_help = "Examples:
  bellwether run wolves
  bellwether run my-question.toml --dry-run
  bellwether run my-question.toml --deals 1M --out my-results
  bellwether run my-question.toml --shard 2/2 --out part2
  bellwether run my-question.toml --on slurm --shards 100 --out my-results -- --time=1:00:00")]
pub(super) struct Arguments {
    /// A TOML file, or a name from `list experiments`. Flags win over what it says
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Check it, and print the number of games and a time estimate; write nothing
    #[arg(long, conflicts_with_all = ["shard", "on", "record"])]
    dry_run: bool,
    #[command(flatten)]
    options: StudyOptions,
    #[command(flatten)]
    records: RecordOptions,
    /// Play only part I of N, counted from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N", conflicts_with_all = ["on", "deal"], help_heading = "Many machines")]
    shard: Option<String>,
    /// The stage of the shard [default: the first that is not complete], or of --deal [default: the first]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["on", "dry_run"], help_heading = "Many machines")]
    stage: Option<String>,
    #[command(flatten)]
    slurm: SlurmOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let folder = self.file.parent().unwrap_or(Path::new(""));
        let experiment = Experiment::read(&find_experiment(&self.file)?, folder)?;
        if self.dry_run {
            return super::dry_run::run(&self.options.job(experiment)?);
        }
        let shard = self.shard.as_deref().map(Shard::parse).transpose();
        let shard = shard.map_err(|fault| fault.at("--shard"))?;
        if shard.is_none() && self.slurm.on.is_none() {
            return self.records.run(&self.options, experiment, self.stage);
        }
        let job = self.records.job(&self.options, experiment)?;
        if job.drawn_seed {
            let fault = "shards and resubmitted jobs must all have one seed; give a number";
            return Err(InputError::new(fault).at("--seed random").into());
        }
        match shard {
            Some(shard) => play_shard(&job, shard, self.stage),
            None => self.slurm.run(&job),
        }
    }
}

fn play_shard(job: &Job, shard: Shard, stage: Option<String>) -> anyhow::Result<Status> {
    let (_, run) = job.perform(&job.enter(Mode::Shard { shard, stage: stage.clone() })?)?;
    let (line, stage, partial) = match (&run.ending, stage) {
        (Some(Ending::Shard(end)), _) => (end.to_string(), Some(&end.stage), end.partial),
        (_, Some(stage)) => {
            return Err(unknown("stage", &stage, run.stage_names()).at("--stage").into());
        }
        (_, None) => ("Nothing was played: every stage is complete.".to_owned(), None, false),
    };
    let index = shard.index;
    let of = shard.of;
    let summary =
        json!({ "format": 1, "shard": index, "shards": of, "stage": stage, "partial": partial });
    job.output.outcome(&line, &summary)?;
    let record = if job.recording.is_some() { ", with --record for the games" } else { "" };
    job.output.note(&format!("Its blocks are in {}, for `merge`{record}.", job.path.display()));
    Ok(if partial { Status::Interrupted } else { Status::Done })
}
