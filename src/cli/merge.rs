//! `bellwether merge`

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::Args;
use serde_json::json;

use super::job::Job;
use super::output_file::Force;
use super::output_options::OutputOptions;
use super::record::all_games;
use super::{Status, wildcards};
use crate::input::InputError;
use crate::store::{Definition, Mode};
use crate::studies::Experiment;

/// Join the shards of an experiment, and report on them
#[derive(Args)]
#[command(after_help = "Examples:
  bellwether merge part1 part2 --out whole
  bellwether merge shared --out shared       # shards that all played in one folder")]
pub(super) struct Arguments {
    /// The folders that shards played in. They are only read
    #[arg(required = true, value_name = "DIR")]
    parts: Vec<PathBuf>,
    /// The results folder: a new one, or one of this experiment
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write the games that the shards recorded to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    output: OutputOptions,
}

impl Arguments {
    pub(super) fn run(mut self) -> anyhow::Result<Status> {
        self.parts = wildcards::expand(&self.parts)?;
        let mut job = Job::stored(self.common_experiment()?, &self.out, self.output)?;
        if let Some(path) = &self.record {
            job.recording = Some(all_games(path, &job, self.force)?);
        }
        let mut folder = job.enter(Mode::Merge)?;
        let out = self.out.canonicalize().ok();
        let others = self.parts.iter().filter(|part| part.canonicalize().ok() != out);
        let others: Vec<&Path> = others.map(PathBuf::as_path).collect();
        folder.store(move |notice| self.output.tell(notice)).import(&others)?;
        let (findings, run) = job.perform(&folder)?;
        match run.gaps() {
            None => job.publish(&mut folder, &findings, &run)?,
            Some(next) if next.is_next_stage() => {
                let stage = &next.stage;
                let rerun = job.rerun();
                let stage_flag = shell_words::quote(stage);
                let line = format!(
                    "Merged. Stage `{stage}` is next: {rerun} --stage {stage_flag} --shard I/N"
                );
                let summary = json!({ "format": 1, "partial": true, "next_stage": stage });
                self.output.outcome(&line, &summary)?;
            }
            Some(gaps) => {
                bail!("{gaps}; merge those in too, or play them with `{}`", job.rerun());
            }
        }
        Ok(Status::Done)
    }

    /// The experiment of the parts, with the most deals that any of them asks for.
    fn common_experiment(&self) -> Result<(Definition, Experiment), InputError> {
        let mut parts =
            InputError::collect(self.parts.iter().map(|part| Experiment::stored(part)))?;
        // The odd ones out are measured against what most parts have in common.
        let votes =
            |at: usize| parts.iter().filter(|part| part.0.identity == parts[at].0.identity).count();
        let usual = (0..parts.len()).rev().max_by_key(|&at| votes(at)).unwrap_or_default();
        let here = format!("in {}", self.parts[usual].display());
        InputError::any(parts.iter().zip(&self.parts).filter_map(|((part, _), path)| {
            let how = parts[usual].0.difference(part, &here)?;
            Some(
                InputError::new(format!("a foreign part, of a different experiment ({how})"))
                    .at(path.display()),
            )
        }))?;
        let largest =
            (0..parts.len()).max_by_key(|&at| parts[at].1.parameters.deals).unwrap_or_default();
        Ok(parts.swap_remove(largest))
    }
}
