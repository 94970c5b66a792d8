//! `bellwether match`

use std::path::Path;

use clap::Args;

use super::Status;
use super::options::list;
use super::record::RecordOptions;
use super::study::StudyOptions;
use crate::bots::BotSpec;
use crate::input::{Assignment, InputError};
use crate::studies::{Experiment, Question, versus};

/// Compare bots on duplicate deals
#[derive(Args)]
#[command(after_help = "Examples:
  bellwether match greedy random
  bellwether match greedy:flock=9 greedy --players 3 --deals 20k
  bellwether match greedy greedy:flock=4 greedy:flock=16 random     # a round robin
  bellwether match mine.toml greedy --sprt                          # stop as soon as it is decided
  bellwether match 'exec:python3 bot.py' greedy                     # `list example` prints one")]
pub(super) struct Arguments {
    /// A name from `list bots` or a bot's .toml file, either with :KEY=VALUE,... settings; or
    /// exec:COMMAND. Up to 32: more bots than seats play a round robin
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// In place of a round robin, play only the tables that include the first bot
    #[arg(long)]
    gauntlet: bool,
    /// Stop a match of two bots as soon as a sequential test is decided; --deals is then the most
    #[arg(long)]
    sprt: bool,
    /// The test's two bounds on the first bot's lead, in logistic Elo (fastchess defaults to
    /// normalised Elo); implies --sprt [default: 0,20]
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt_elo: Option<String>,
    /// Its chances of a wrong pass and a wrong fail; implies --sprt [default: 0.05,0.05]
    #[arg(long, value_name = "ALPHA,BETA", allow_hyphen_values = true)]
    sprt_errors: Option<String>,
    /// The time that an exec: bot may take over a move before it forfeits [default: 5]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    move_timeout: Option<Assignment>,
    /// The time that an exec: bot may take to start, and again over each new process's first move
    /// [default: 60, or --move-timeout plus 5 if that is more]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    start_timeout: Option<Assignment>,
    #[command(flatten)]
    options: StudyOptions,
    #[command(flatten)]
    records: RecordOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        versus::Plan::check_count(self.bots.len())?;
        let bots =
            InputError::collect(self.bots.iter().map(|bot| BotSpec::parse(bot, Path::new(""))))?;
        let flags = [
            self.gauntlet.then(|| Assignment::new("gauntlet", true, "--gauntlet")),
            self.sprt.then(|| Assignment::new("sprt", true, "--sprt")),
            list("sprt_elo", self.sprt_elo)?,
            list("sprt_errors", self.sprt_errors)?,
            self.move_timeout,
            self.start_timeout,
        ];
        let given: Vec<Assignment> = flags.into_iter().flatten().collect();
        let plan = versus::Plan::new(bots, &given)?;
        self.records.run(&self.options, Experiment::new(Question::Match(plan)), None)
    }
}
