//! `bellwether bench`

use clap::Args;
use serde_json::json;

use super::options::checked;
use super::{Status, output};
use crate::chance::Seed;
use crate::cpu::Cpu;
use crate::games::{GameKind, with_game};
use crate::input::Assignment;
use crate::report;
use crate::studies::bench;

/// Game, sets, bot, and games in a lap: each takes about a second in all.
const WORKLOADS: &[(GameKind, &[&str], &str, u64)] = &[
    (GameKind::Carcassonne, &["base"], "random", 20_000),
    (GameKind::Carcassonne, &["base", "sheep-and-shepherds"], "random", 20_000),
    (GameKind::Carcassonne, &["base"], "greedy", 600),
    (GameKind::Carcassonne, &["base", "sheep-and-shepherds"], "greedy", 400),
    (GameKind::Wooly, &["wooly"], "random", 5_000),
    (GameKind::Wooly, &["wooly"], "greedy", 100),
];

/// Measure speed on one thread, and print a signature of the games played
#[derive(Args)]
#[command(after_help = "Example:\n  bellwether bench --json")]
pub(super) struct Arguments {
    /// Only this game
    #[arg(long, value_name = "NAME")]
    game: Option<Assignment>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let only = checked(&self.game, &GameKind::NAMES)?;
        let workloads =
            WORKLOADS.iter().filter(|workload| only.is_none_or(|game| game == workload.0));
        let measured = workloads.map(|&(game, sets, bot, deals)| with_game!(game, G => bench::measure::<G>(sets, bot, deals)));
        let measured = measured.collect::<Result<Vec<_>, _>>()?;
        let signature = measured.iter().fold(Seed::new(0), |hash, run| hash.named(&run.signature));
        let signature = format!("{:08x}", signature.below(u32::MAX));
        let code = Cpu::detect().name();
        output::print(&if self.json {
            let all =
                json!({ "format": 1, "signature": signature, "code": code, "runs": measured });
            format!("{all:#}\n")
        } else {
            report::terminal(&report::studies::bench::findings(&measured, &signature, code))
        })?;
        Ok(Status::Done)
    }
}
