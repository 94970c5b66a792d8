//! `bellwether match`

use std::path::Path;

use clap::Args;

use super::Status;
use super::record::RecordOptions;
use super::study::StudyOptions;
use crate::bots::BotSpec;
use crate::input::InputError;
use crate::studies::{Experiment, Question, versus};

/// Compare bots on duplicate deals
#[derive(Args)]
#[command(after_help = "Examples:
  bellwether match greedy random
  bellwether match greedy:flock=9 greedy --players 3 --deals 20k")]
pub(super) struct Arguments {
    /// A name from `list bots` or a bot's .toml file, either with :KEY=VALUE,... settings
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    options: StudyOptions,
    #[command(flatten)]
    records: RecordOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let bots =
            InputError::collect(self.bots.iter().map(|bot| BotSpec::parse(bot, Path::new(""))))?;
        self.records.run(&self.options, Experiment::new(Question::Match(versus::Plan { bots })))
    }
}
