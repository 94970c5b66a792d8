//! `bellwether import`

use std::path::{Path, PathBuf};

use clap::Args;

use super::output_file::{Force, OutputFile};
use super::{Status, output, wildcards};
use crate::game::notation::{Ending, Heading, Notation};
use crate::games::{ChosenRecord, with_game};
use crate::input::InputError;
use crate::words::counted;

/// Turn JCloisterZone saves and Board Game Arena logs into records
#[derive(Args)]
#[command(after_help = "`replay`, `review`, `advise` and `play` also take such files as they are.

Example:
  bellwether import games.jsonl --record all.jsonl")]
pub(super) struct Arguments {
    /// Saves, logs or records
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the records to this file, one a line [default: print them]
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let files = wildcards::expand(&self.files)?;
        let out = self.record.as_ref().map(|out| OutputFile::unsealed(out, self.force));
        let out = out.transpose()?;
        out.iter().try_for_each(|out| files.iter().try_for_each(|file| out.protect(file)))?;
        let folder = self.record.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let games = files.iter().flat_map(|file| ChosenRecord::all(file));
        let records = InputError::collect(games.map(|chosen| {
            let chosen = chosen?;
            with_game!(chosen.kind, G => written::<G>(&chosen, folder))
        }))?;
        match out {
            Some(out) => {
                out.write(records.concat().as_bytes())?;
                let games = counted(records.len() as u64, "game");
                output::print(&format!("Wrote {games} to {}\n", out.path.display()))?;
            }
            None => output::print(&records.concat())?,
        }
        Ok(Status::Done)
    }
}

/// The game verified, as a line of a file in `folder`.
fn written<G: Notation>(chosen: &ChosenRecord, folder: &Path) -> Result<String, InputError> {
    let (game, replay) = chosen.replay_to::<G>(Ending::AsStated)?;
    let heading = Heading::new(&game, game.sets(), folder);
    Ok(heading.write(&game, &chosen.record.origin, &replay.events))
}
