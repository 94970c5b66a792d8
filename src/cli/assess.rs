//! `bellwether assess`

use std::path::Path;

use clap::Args;

use super::Status;
use super::options::TimeLimitOptions;
use super::study::StudyOptions;
use crate::input::Assignment;
use crate::studies::{Experiment, Question, assess};

/// Find out whether a set of new Carcassonne tiles is balanced
#[derive(Args)]
#[command(
    after_help = "Examples:
  bellwether assess my-tiles.toml
  bellwether assess my-tiles.toml --sets base,river --players 2
  bellwether assess inns-and-cathedrals --deals 5000

Each new tile is set against the standard ones, and the whole set against as many ordinary tiles.
Without --deals it plays until its verdicts are decided, to at most 120,000 deals, or fewer with a
slower bot. If a mark of the file's own is too strong or weak, it then finds a fair value.",
    mut_arg("sets", |arg| arg.help("The sets that the tiles are added to [default: base,sheep-and-shepherds]")),
    mut_arg("players", |arg| arg.help("Only this number of players [default: 2, 3 and 4]")),
    mut_arg("game", |arg| arg.hide(true))
)]
pub(super) struct Arguments {
    /// A .toml file with only the new tiles, or a name from `list sets`
    tiles: String,
    /// The bot in every seat, which may be exec:COMMAND [default: greedy]
    #[arg(long, value_name = "BOT")]
    bot: Option<Assignment>,
    /// Check it, and print the most games that it may play and a time estimate; write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    limits: TimeLimitOptions,
    #[command(flatten)]
    options: StudyOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let tiles = Some(Assignment::new("tiles", self.tiles, "the tiles to assess"));
        let flags = [self.limits.move_timeout, self.limits.start_timeout, tiles, self.bot];
        let given: Vec<Assignment> = flags.into_iter().flatten().collect();
        let plan = assess::Plan::new(&given, Path::new(""), "assess")?;
        let job = self.options.job(Experiment::new(Question::Assess(plan)))?;
        if self.dry_run { super::dry_run::run(&job) } else { job.play() }
    }
}
