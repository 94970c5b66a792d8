//! What an experiment has played, on disk: everything else in a results folder follows from it.
//!
//! A stored block holds the tally and rows of a run of consecutive deals, and never changes.
//! Each stage has a folder of them, named by its inputs.

mod block;
mod import;
mod row_file;
mod rows;
mod select;
mod stage_store;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub(super) use block::{Block, Flaw, Split};
pub(super) use row_file::RowFile;
pub(super) use select::Step;
pub(super) use stage_store::{Draft, Plan, StageStore};

use super::RunError;
use super::files::{entries, with_ending};

/// The folder, inside a results folder, of all that is not for reading.
pub(crate) const BLOCKS: &str = "blocks";

/// Something for the user to know now. It is about this run, so it stays out of the results.
#[derive(Clone, Debug)]
pub(crate) enum Notice {
    Note(String),
    Warning(String),
}

/// How a run that plays nothing finds each stage's blocks. A later release may put a stage's inputs
/// in other words, and so work out another key.
#[derive(Clone, Debug, Default)]
pub(crate) enum StageKeys {
    /// By the key that the stage gives today.
    #[default]
    Current,
    /// By the key that the last run noted for a stage of that name, if it noted one.
    Noted(BTreeMap<String, String>),
    /// For a finished run that noted none: by today's key, or else as the only ones that are whole.
    Unnoted,
}

/// The blocks in one results folder.
pub(crate) struct Store {
    folder: PathBuf,
    identity: String,
    listener: Box<dyn Fn(Notice) + Send + Sync>,
    keys: StageKeys,
    former_inputs: fn(&str) -> String,
    upgrade: Box<dyn Fn(&mut Value) + Send + Sync>,
}

impl Store {
    pub(crate) fn new(
        folder: &Path,
        identity: &str,
        listener: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Self {
        let (folder, identity) = (folder.to_owned(), identity.to_owned());
        let (keys, upgrade) = (StageKeys::Current, Box::new(|_: &mut Value| ()));
        Self {
            folder,
            identity,
            listener: Box::new(listener),
            keys,
            former_inputs: str::to_owned,
            upgrade,
        }
    }

    pub(crate) fn with_keys(self, keys: StageKeys) -> Self {
        Self { keys, ..self }
    }

    /// `former_inputs` puts a stage's inputs in the words of an earlier release. A stage that is
    /// stored only under those goes on there.
    pub(crate) fn with_former_inputs(self, former_inputs: fn(&str) -> String) -> Self {
        Self { former_inputs, ..self }
    }

    /// `upgrade` brings the tally of a block of format 1 to today's form.
    pub(crate) fn upgrading(self, upgrade: impl Fn(&mut Value) + Send + Sync + 'static) -> Self {
        Self { upgrade: Box::new(upgrade), ..self }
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

    /// The sound blocks of this experiment in a stage's folder. It warns of all others.
    fn list(&self, stage: &Path, tidy: bool) -> Result<Vec<Block>, RunError> {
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
    fn pass_over(&self, block: &Path, flaw: Flaw, tidy: bool) -> Result<(), RunError> {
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

fn stages_in(folder: &Path) -> PathBuf {
    folder.join(BLOCKS).join("stages")
}
