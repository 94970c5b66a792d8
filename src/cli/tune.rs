//! `bellwether tune`

use std::path::Path;

use clap::Args;

use super::Status;
use super::options::flag;
use super::study::StudyOptions;
use crate::bots::BotSpec;
use crate::studies::tuning::Plan;
use crate::studies::{Experiment, Question};

/// Fit a bot's weights by self-play, and confirm them on fresh deals
#[derive(Args)]
#[command(after_help = "Example:
  bellwether tune --rule farmers=false --out no-farmers
  bellwether match no-farmers/tuned.toml greedy --rule farmers=false

--deals counts for each round [default: 2048]; the confirmation plays four times as many.")]
pub(super) struct Arguments {
    /// The bot to start from
    #[arg(long, default_value = "greedy")]
    bot: String,
    /// Steps of the fit [default: 30]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    rounds: Option<String>,
    /// Start from the untuned weights instead of the bot's own
    #[arg(long)]
    fresh: bool,
    /// How far each weight is tried either way, as a share of its range [default: 0.03]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    nudge: Option<String>,
    #[command(flatten)]
    options: StudyOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let mut plan = Plan::new(BotSpec::parse(&self.bot, Path::new(""))?);
        plan.fresh = self.fresh;
        let flags = [("rounds", self.rounds), ("nudge", self.nudge)];
        for given in flags.into_iter().filter_map(|(key, text)| Some(flag(key, &text?))) {
            plan.set(&given, Path::new(""))?;
        }
        self.options.run(Experiment::new(Question::Tune(plan)))
    }
}
