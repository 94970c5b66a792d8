//! `bellwether tune`

use std::path::Path;

use clap::Args;

use super::Status;
use super::study::StudyOptions;
use crate::bots::BotSpec;
use crate::input::Assignment;
use crate::studies::{Experiment, Question, tuning};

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
    rounds: Option<Assignment>,
    /// Start from the untuned weights instead of the bot's own
    #[arg(long)]
    fresh: bool,
    /// How far each weight is tried either way, as a share of its range [default: 0.03]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    nudge: Option<Assignment>,
    #[command(flatten)]
    options: StudyOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let mut plan = tuning::Plan::new(BotSpec::parse(&self.bot, Path::new(""))?);
        plan.fresh = self.fresh;
        for given in [self.rounds, self.nudge].into_iter().flatten() {
            plan.set(&given, Path::new(""))?;
        }
        self.options.run(Experiment::new(Question::Tune(plan)))
    }
}
