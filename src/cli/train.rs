//! `bellwether train`

use std::path::Path;

use clap::Args;

use super::Status;
use super::study::StudyOptions;
use crate::input::Assignment;
use crate::studies::{Experiment, Question, training};

/// Let a bot teach itself the game by self-play, and test it on fresh deals
#[derive(Args)]
#[command(after_help = "Examples:
  bellwether train --out mine                                   # from nothing, in a few minutes
  bellwether match mine/trained.toml greedy
  bellwether train --bot learned --rule wolves=6 --out wolves   # adapt the built-in network

--deals is the number of games of self-play [default: 20k].")]
pub(super) struct Arguments {
    /// The bot to start from [default: an untrained network]
    #[arg(long, value_name = "BOT")]
    bot: Option<Assignment>,
    /// The rival of the learning curve [default: greedy-1]
    #[arg(long, value_name = "BOT")]
    against: Option<Assignment>,
    /// Equal parts of the training. After each, the network is stored and tested [default: 10, or
    /// fewer below 1500 deals]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    generations: Option<Assignment>,
    /// Deals for each of those tests; the verdict plays five times as many [default: 200]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    test_deals: Option<Assignment>,
    /// The first rate, which falls to 3% of that [default: 0.002, or 0.0003 for a trained network]
    #[arg(long, value_name = "RATE", allow_negative_numbers = true)]
    learning_rate: Option<Assignment>,
    #[command(flatten)]
    options: StudyOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let mut plan = training::Plan::new()?;
        let flags = [self.bot, self.against, self.generations, self.test_deals, self.learning_rate];
        for given in flags.into_iter().flatten() {
            plan.set(&given, Path::new(""))?;
        }
        self.options.run(Experiment::new(Question::Train(plan)))
    }
}
