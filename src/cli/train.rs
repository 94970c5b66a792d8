//! `bellwether train`

use std::path::Path;

use clap::Args;

use super::Status;
use super::options::as_keys;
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
    bot: Option<String>,
    /// The rival of the learning curve [default: greedy-1]
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// Equal parts of the training. After each, the network is stored and tested [default: 10, or
    /// fewer below 1500 deals]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    generations: Option<String>,
    /// Deals for each of those tests; the verdict plays five times as many [default: 200]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    test_deals: Option<String>,
    /// The first rate, which falls to 3% of that [default: 0.002, or 0.0003 for a trained network]
    #[arg(long, value_name = "RATE", allow_negative_numbers = true)]
    learning_rate: Option<String>,
    #[command(flatten)]
    options: StudyOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let (mut plan, folder) = (training::Plan::new()?, Path::new(""));
        for (key, bot) in [("bot", self.bot), ("against", self.against)] {
            bot.map(|bot| plan.set(&Assignment::new(key, bot, &format!("--{key}")), folder))
                .transpose()?;
        }
        let numbers = [
            ("generations", self.generations.as_deref()),
            ("test_deals", self.test_deals.as_deref()),
            ("learning_rate", self.learning_rate.as_deref()),
        ];
        for given in as_keys(&numbers)? {
            plan.set(&given, folder)?;
        }
        self.options.run(Experiment::new(Question::Train(plan)))
    }
}
