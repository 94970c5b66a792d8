//! `bellwether report`

use std::path::PathBuf;

use anyhow::bail;
use clap::Args;

use super::Status;
use super::job::Job;
use super::output_options::OutputOptions;
use crate::store::{Mode, Notice};
use crate::studies::Experiment;

/// Rebuild the tables, charts and page of a results folder from its stored blocks, without playing
#[derive(Args)]
#[command(after_help = "Example:\n  bellwether report my-results")]
pub(super) struct Arguments {
    /// The results folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    output: OutputOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let job = Job::stored(Experiment::stored(&self.folder)?, &self.folder, self.output)?;
        let mut folder = job.enter(Mode::Report)?;
        let (findings, run) = job.perform(&folder)?;
        if let Some(gaps) = run.gaps() {
            let lack = format!("{gaps}; `{}` plays what is missing", job.rerun());
            // Whole tables are worth more than what is left of their blocks.
            if folder.is_complete() || run.reused == 0 {
                bail!("{}: nothing was rebuilt, since {lack}", self.folder.display());
            }
            self.output.tell(Notice::Warning(lack));
        }
        job.publish(&mut folder, &findings, &run)?;
        Ok(Status::Done)
    }
}
