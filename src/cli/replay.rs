//! `bellwether replay`

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::checked;
use super::output_file::{Force, OutputFile};
use super::{Status, output, wildcards};
use crate::game::notation::{Ending, Fault, Line, Record, RecordFile};
use crate::games::{GameKind, LastGame, Studied, with_game};
use crate::input::settings::Whole;
use crate::input::{Assignment, InputError};
use crate::viewer::{self, Pictured};

/// Verify recorded games, move by move
#[derive(Args)]
#[command(after_help = "Examples:
  bellwether replay games.jsonl
  bellwether replay games.jsonl --index 3 --html game.html")]
pub(super) struct Arguments {
    /// Records, JCloisterZone saves or Board Game Arena logs
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only this game of the file, counted from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    index: Option<Assignment>,
    /// Write a page that steps through that game, or through the first
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub(super) fn run(mut self) -> anyhow::Result<Status> {
        self.files = wildcards::expand(&self.files)?;
        let index = checked(&self.index, &Whole(1..=i64::MAX))?;
        if (index.is_some() || self.html.is_some()) && self.files.len() > 1 {
            return Err(InputError::new("--index and --html take one record file").into());
        }
        let missing = self.files.iter().filter(|path| !path.exists() || path.is_dir());
        InputError::collect(missing.map(|path| RecordFile::open(path)?.game(1)))?;
        let out = self.html.as_ref().map(|out| OutputFile::sealed(out, self.force)).transpose()?;
        out.iter().try_for_each(|out| out.protect(&self.files[0]))?;
        let mut verifier = Verifier { out, ..Verifier::default() };
        for path in &self.files {
            let mut file = RecordFile::open(path)?;
            let folder = file.folder().to_owned();
            let before = verifier.games;
            verifier.last = LastGame::default();
            match index {
                Some(index) => verifier.verify(&file.game(index as usize)?, &folder)?,
                None => file.try_for_each(|line| verifier.verify(&line?, &folder))?,
            }
            if verifier.games == before {
                return Err(InputError::new("the file holds no game").at(path.display()).into());
            }
        }
        if let (Some(out), Some(page)) = (&verifier.out, &verifier.page) {
            out.write(page.as_bytes())?;
            output::note(&format!("The page is {}", out.path.display()));
        } else if self.html.is_some() {
            output::note("No page is written, since the game has a fault before its first turn");
        }
        verifier.conclude()
    }
}

#[derive(Default)]
struct Verifier {
    last: LastGame,
    out: Option<OutputFile>,
    /// Of the first game verified, as far as it agreed, if there is an `out` for it.
    page: Option<String>,
    games: u64,
    agreed: u64,
    unfinished: u64,
}

impl Verifier {
    fn verify(&mut self, line: &Line, folder: &Path) -> anyhow::Result<()> {
        self.games += 1;
        let record = crate::import::record(line);
        if let (Some(out), Ok(record)) = (&self.out, &record) {
            record.heading.sets.iter().try_for_each(|set| out.protect(&folder.join(set.trim())))?;
        }
        let verdict = record.and_then(|record| {
            let kind = GameKind::named(&record.heading.game, "in the heading")?;
            with_game!(kind, G => self.verify_as::<G>(&record, folder))
        });
        let Err(fault) = verdict else { return Ok(()) };
        let say =
            |part| output::print(&(crate::input::plain(&format!("{}: {part}", line.place)) + "\n"));
        fault.to_string().lines().try_for_each(say)
    }

    fn verify_as<G: Studied + Pictured>(
        &mut self,
        record: &Record,
        folder: &Path,
    ) -> Result<(), Fault> {
        let shared = self.last.or_build::<G>(&record.heading, folder)?;
        let game = &shared.game;
        let replay = record.replay(game, Ending::AsStated);
        if self.out.is_some() && self.games == 1 {
            self.page = match &replay {
                Ok(replay) => Some(viewer::page(game, record, replay, None)),
                Err(fault) => record
                    .replay_before(game, fault)
                    .map(|before| viewer::page(game, record, &before, Some(fault))),
            };
        }
        let replay = replay?;
        self.agreed += 1;
        self.unfinished += u64::from(game.next(&replay.state) != crate::Next::Over);
        Ok(())
    }

    fn conclude(self) -> anyhow::Result<Status> {
        let Self { games, agreed, unfinished, .. } = self;
        if unfinished > 0 {
            output::print(&format!("Unfinished, and legal as far as they go: {unfinished}\n"))?;
        }
        output::print(&format!("{agreed} of {games} games agree\n"))?;
        Ok(if agreed == games { Status::Done } else { Status::Failed })
    }
}
