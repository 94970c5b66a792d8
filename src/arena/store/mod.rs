//! What an experiment has played, on disk: everything else in a results folder follows from it.
//!
//! A stored block holds the tally and rows of a run of consecutive deals, and never changes.
//! Each stage has a folder of them, named by its inputs.

mod block;
mod cover;
mod import;
mod outlet;
mod rows;
mod shelf;

use std::path::{Path, PathBuf};

pub(super) use block::{Block, Split};
pub(super) use cover::Step;
pub(super) use outlet::{Copied, Outlet};
pub(super) use shelf::{Draft, Plan, Shelf};

use super::RunError;
use super::files::{entries, with_ending};
use block::Flaw;

/// The folder, inside a results folder, of all that is not for reading.
pub(crate) const BLOCKS: &str = "blocks";

/// Something for the user to know now. It is about this run, so it stays out of the results.
#[derive(Clone, Debug)]
pub(crate) enum Notice {
    Note(String),
    Warning(String),
}

/// The blocks in one results folder.
pub(crate) struct Store {
    folder: PathBuf,
    identity: String,
    listener: Box<dyn Fn(Notice) + Send + Sync>,
}

impl Store {
    pub(crate) fn new(
        folder: &Path,
        identity: &str,
        listener: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Self {
        let (folder, identity) = (folder.to_owned(), identity.to_owned());
        Self { folder, identity, listener: Box::new(listener) }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether no stage has begun to store a block.
    pub(crate) fn is_empty(&self) -> Result<bool, RunError> {
        Ok(entries(&self.stages())?.is_empty())
    }

    pub(super) fn tell(&self, notice: Notice) {
        (self.listener)(notice);
    }

    fn blocks(&self) -> PathBuf {
        self.folder.join(BLOCKS)
    }

    fn stages(&self) -> PathBuf {
        stages_in(&self.folder)
    }

    /// The sound blocks of this experiment in a stage's folder. It warns of all others, and with
    /// `tidy` sets the damaged ones aside.
    fn list(&self, stage: &Path, tidy: bool) -> Result<Vec<Block>, RunError> {
        let mut blocks = Vec::new();
        for path in entries(stage)?.into_iter().filter(|path| Block::is_named_like_one(path)) {
            match Block::open(&path) {
                Ok(block) if block.heading.identity == self.identity => blocks.push(block),
                Ok(_) => self.warn_of(&path, "the block is from other rules, bots or seed"),
                Err(Flaw::Gone) => {}
                Err(Flaw::Damaged(how)) if tidy => self.set_aside(&path, how)?,
                Err(Flaw::Damaged(how)) => self.warn_of(&path, how),
                Err(Flaw::Unreadable(error)) => return Err(error),
            }
        }
        Ok(blocks)
    }

    fn warn_of(&self, block: &Path, flaw: &str) {
        let path = block.display();
        self.tell(Notice::Warning(format!("{path}: {flaw}, so its deals count as not played")));
    }

    fn set_aside(&self, block: &Path, flaw: &str) -> Result<(), RunError> {
        self.warn_of(block, flaw);
        std::fs::rename(block, with_ending(block, ".damaged")).map_err(RunError::in_file(block))
    }

    /// Takes a block out of use whose rows fail their checksum.
    pub(super) fn reject_rows(&self, block: &Block) -> Result<(), RunError> {
        self.set_aside(&block.path, "its rows are damaged")
    }
}

fn stages_in(folder: &Path) -> PathBuf {
    folder.join(BLOCKS).join("stages")
}
