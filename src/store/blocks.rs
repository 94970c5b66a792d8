//! What an experiment has played, on disk: everything else in a results folder follows from it.
//!
//! A stored block holds the tally and rows of a run of consecutive deals, and never changes.
//! Each stage has a folder of them, named by its inputs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files::{entries, with_ending};
use super::{Block, Flaw, RunError};

/// The folder, inside a results folder, of all that is not for reading.
pub(super) const BLOCKS: &str = "blocks";

/// Something for the user to know now. It is about this run, so it stays out of the results.
#[derive(Clone, Debug)]
pub(crate) enum Notice {
    Note(String),
    Warning(String),
}

/// The blocks in one results folder.
pub(crate) struct Store {
    pub(super) folder: PathBuf,
    pub(super) identity: String,
    listener: Box<dyn Fn(Notice) + Send + Sync>,
    /// The value of `game` in its experiment.
    pub(super) game: String,
    /// By name, the key under which a stage was last reported. It goes before the stage's own.
    pub(super) noted_keys: BTreeMap<String, String>,
    /// Whether another revision of the engine played it, and so put stages' inputs in other words.
    pub(crate) is_of_another_engine: bool,
}

impl Store {
    pub(crate) fn new(
        folder: &Path,
        identity: &str,
        listener: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Self {
        Self {
            folder: folder.to_owned(),
            identity: identity.to_owned(),
            listener: Box::new(listener),
            game: String::new(),
            noted_keys: BTreeMap::new(),
            is_of_another_engine: false,
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn tell(&self, notice: Notice) {
        (self.listener)(notice);
    }

    pub(super) fn stages(&self) -> PathBuf {
        stages_in(&self.folder)
    }

    /// The sound blocks of this experiment in a stage's folder. It warns of all others.
    pub(super) fn list(&self, stage: &Path, tidy: bool) -> Result<Vec<Block>, RunError> {
        let mut blocks = Vec::new();
        for path in entries(stage)?.into_iter().filter(|path| Block::is_named_like_one(path)) {
            match Block::open(&path) {
                Ok(block) if block.heading.identity == self.identity => blocks.push(block),
                Ok(_) => self.warn_of(&path, "the block is from other rules, bots or seed"),
                Err(flaw) => self.pass_over(&path, flaw, tidy)?,
            }
        }
        Ok(blocks)
    }

    /// Warns of a damaged block, and with `tidy` sets it aside.
    pub(super) fn pass_over(&self, block: &Path, flaw: Flaw, tidy: bool) -> Result<(), RunError> {
        match flaw {
            Flaw::Gone => return Ok(()),
            Flaw::Unreadable(error) => return Err(error),
            Flaw::Damaged(how) => self.warn_of(block, how),
        }
        if tidy {
            let aside = with_ending(block, ".damaged");
            std::fs::rename(block, aside).map_err(RunError::in_file(block))?;
        }
        Ok(())
    }

    fn warn_of(&self, block: &Path, flaw: &str) {
        let path = block.display();
        self.tell(Notice::Warning(format!("{path}: {flaw}, so its deals count as not played")));
    }
}

pub(super) fn stages_in(folder: &Path) -> PathBuf {
    folder.join(BLOCKS).join("stages")
}
