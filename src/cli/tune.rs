//! `bellwether tune`

use std::path::Path;

use clap::Args;

use super::Status;
use super::options::flag;
use super::study::StudyOptions;
use crate::bots::BotSpec;
use crate::studies::tuning::{Nudge, Plan, ROUNDS};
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
        let rounds = self
            .rounds
            .map_or(Ok(Plan::DEFAULT_ROUNDS), |text| flag("rounds", &text).read(&ROUNDS))?;
        let nudge = Nudge::read(self.nudge.map(|text| flag(Nudge::KEY, &text)).as_ref())?;
        let plan = Plan {
            bot: BotSpec::parse(&self.bot, Path::new(""))?,
            rounds,
            fresh: self.fresh,
            nudge,
        };
        self.options.run(Experiment::new(Question::Tune(plan)))
    }
}
