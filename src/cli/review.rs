//! `bellwether review`

use std::path::PathBuf;

use clap::Args;

use super::options::{checked, threads};
use super::output_file::{Force, OutputFile};
use super::{Status, output};
use crate::analysis::review::{Effort, Reviewed, review};
use crate::arena::thread_pool;
use crate::games::{ChosenRecord, with_game};
use crate::input::Assignment;
use crate::input::settings::Whole;
use crate::report;
use crate::report::findings::Findings;
use crate::viewer::{self, Names, Pictured};

/// Grade every move of a recorded game, and show where the points were lost
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  bellwether review games.jsonl
  bellwether review games.jsonl --index 3 --html review.html"
)]
pub(super) struct Arguments {
    /// A record of Carcassonne or Wooly Bully games, finished or not
    #[arg(value_name = "RECORD")]
    record: PathBuf,
    /// The game in the file, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    index: Option<Assignment>,
    /// Also write a page that steps through the game, with its review
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// The lines of play to try, as a percentage of the usual [default: 100]
    #[arg(long, value_name = "PERCENT")]
    effort: Option<Assignment>,
    /// Threads to search on; the review does not depend on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<Assignment>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
    /// List every decision
    #[arg(long)]
    verbose: bool,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let index = checked(&self.index, &Whole(1..=u32::MAX))?.unwrap_or(1);
        let chosen = ChosenRecord::open(&self.record, index as usize)?;
        let findings = with_game!(chosen.kind, G => self.review::<G>(&chosen)?);
        output::print(&if self.json {
            report::summary_json(&findings)
        } else {
            report::terminal(&findings)
        })?;
        Ok(Status::Done)
    }

    fn review<G: Reviewed + Pictured>(&self, chosen: &ChosenRecord) -> anyhow::Result<Findings> {
        let ChosenRecord { record, folder, .. } = chosen;
        let effort = checked(&self.effort, &Whole(1..=10_000))?.map_or(Effort::USUAL, Effort);
        let threads = threads(&self.threads)?;
        let (game, replay) = chosen.replay::<G>()?;
        let out = self.html.as_ref().map(|out| OutputFile::sealed(out, self.force)).transpose()?;
        if let Some(out) = &out {
            record.heading.sets.iter().try_for_each(|set| out.protect(&folder.join(set.trim())))?;
            out.protect(&self.record)?;
        }
        let names = Names::new::<G>(&record.origin.seats);
        let review =
            thread_pool(threads)?.install(|| review(&game, &replay, &names.all(), effort))?;
        if let Some(out) = out {
            out.write(viewer::reviewed_page(&game, record, &replay, &review, None).as_bytes())?;
            output::note(&format!("The page is {}", out.path.display()));
        }
        let seats = G::SEATS.map(|seat| seat.0);
        Ok(report::review::findings(&review, &seats, &record.origin.seats, self.verbose))
    }
}
