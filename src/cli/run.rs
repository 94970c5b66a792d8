//! `bellwether run`

use std::path::{Path, PathBuf};

use clap::Args;

use super::Status;
use super::record::RecordOptions;
use super::study::StudyOptions;
use crate::input::TextFile;
use crate::studies::Experiment;

/// Run the experiment in a TOML file
#[derive(Args)]
#[command(after_help = "Example:\n  bellwether run my-question.toml --deals 1M --out my-results")]
pub(super) struct Arguments {
    /// The experiment. Flags win over what it says
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    options: StudyOptions,
    #[command(flatten)]
    records: RecordOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let folder = self.file.parent().unwrap_or(Path::new(""));
        self.records.run(&self.options, Experiment::read(&TextFile::read(&self.file)?, folder)?)
    }
}
