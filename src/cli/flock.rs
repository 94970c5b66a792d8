//! `bellwether flock`

use std::path::Path;

use clap::Args;

use super::Status;
use super::options::TimeLimitOptions;
use super::study::StudyOptions;
use crate::input::Assignment;
use crate::studies::{Experiment, Question, flock};

/// Find out when to herd a flock and when to grow it
#[derive(Args)]
#[command(after_help = "Examples:
  bellwether flock
  bellwether flock --players 3 --rule wolves=3 --deals 50k
  bellwether flock --fit --sets base,hills-and-sheep --out my-fit")]
pub(super) struct Arguments {
    /// The bot whose flock rule is varied [default: learned]
    #[arg(long, value_name = "BOT")]
    bot: Option<Assignment>,
    /// The rival of every threshold, which may be exec:COMMAND [default: the same bot, with its own flock rule]
    #[arg(long, value_name = "BOT")]
    against: Option<Assignment>,
    /// Fit the policy and the rule to remember afresh, and write them as bot files
    #[arg(long)]
    fit: bool,
    #[command(flatten)]
    limits: TimeLimitOptions,
    #[command(flatten)]
    options: StudyOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let mut plan = flock::Plan::new()?;
        plan.fit = self.fit;
        let flags = [self.bot, self.against, self.limits.move_timeout, self.limits.start_timeout];
        for given in flags.into_iter().flatten() {
            plan.set(&given, Path::new(""))?;
        }
        self.options.run(Experiment::new(Question::Flock(plan)))
    }
}
