//! The stored blocks of one stage with one set of inputs.

use std::ops::Range;
use std::path::PathBuf;

use indicatif::HumanCount;

use super::block::{FORMAT, Heading, Split};
use super::cover::{Step, cover};
use super::rows::{Growing, ROWS_ENDING};
use super::{Block, Notice, Store};
use crate::arena::files::{entries, is_unfinished, name_of, short_hash};
use crate::arena::{Output, RunError, Stage, Stream};
use crate::stats::Tally;

pub(in crate::arena) struct Shelf<'a> {
    pub(in crate::arena) store: &'a Store,
    folder: PathBuf,
    stage: String,
    key: String,
    streams: Vec<Stream>,
    /// What new blocks say of the shard that plays them.
    pub(in crate::arena) split: Option<Split>,
}

/// What is stored of a stage.
pub(in crate::arena) struct Plan {
    pub(in crate::arena) steps: Vec<Step>,
    /// Into how many shards this many deals were divided, if they were.
    pub(in crate::arena) shards: Option<u64>,
    /// Why some stored deals are of no use to this run.
    pub(in crate::arena) remarks: Vec<String>,
}

/// Deals on their way to becoming a stored block.
#[derive(Clone)]
pub(in crate::arena) struct Draft<T> {
    pub(in crate::arena) deals: Range<u64>,
    tally: T,
    rows: Vec<Growing>,
}

impl<'a> Shelf<'a> {
    pub(in crate::arena) fn new(store: &'a Store, stage: &impl Stage) -> Self {
        let name = stage.name();
        let key = short_hash(&serde_json::json!([name, stage.inputs()]).to_string());
        let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
        let label: String = name.chars().take(40).map(plain).collect();
        let folder = store.stages().join(format!("{label}-{key}"));
        Self { store, folder, stage: name, key, streams: stage.streams(), split: None }
    }

    /// With `tidy`, which needs the folder to itself, it clears away what crashes left.
    pub(in crate::arena) fn plan(&self, deals: u64, tidy: bool) -> Result<Plan, RunError> {
        let mut blocks = self.store.list(&self.folder, tidy)?;
        if tidy {
            self.sweep(&blocks)?;
        }
        blocks.retain(|block| {
            let misplaced = block.heading.key != self.key;
            if misplaced {
                let path = block.path.display();
                self.store.tell(Notice::Warning(format!("{path}: not a block of this stage")));
            }
            !misplaced
        });
        let mut splits = blocks.iter().filter_map(|block| block.heading.split);
        let shards = splits.find(|split| split.deals == deals).map(|split| split.shards);
        let mut remarks = Vec::new();
        let end =
            |blocks: &[Block]| blocks.iter().map(|block| block.deals().end).max().unwrap_or(0);
        if end(&blocks) > deals {
            remarks.push(format!(
                "Stage `{}` is stored up to deal {}. This run uses {} deals and keeps the rest.",
                self.stage,
                HumanCount(end(&blocks)),
                HumanCount(deals)
            ));
        }
        for stream in &self.streams {
            let (stored, key) = (end(&blocks).min(deals), stream.key());
            blocks.retain(|block| block.rows_of(&key).is_some());
            if end(&blocks) < stored {
                let path = stream.path.display();
                remarks.push(format!("Deals stored without rows for {path} must be played again."));
            }
        }
        Ok(Plan { steps: cover(blocks, deals), shards, remarks })
    }

    /// Removes half-written files, and rows that no block claims.
    fn sweep(&self, blocks: &[Block]) -> Result<(), RunError> {
        let rows = blocks.iter().flat_map(|block| &block.heading.rows);
        let claimed: std::collections::HashSet<&str> = rows.map(|rows| &*rows.file).collect();
        for path in entries(&self.folder)? {
            let name = name_of(&path);
            if is_unfinished(&path) || name.ends_with(ROWS_ENDING) && !claimed.contains(name) {
                std::fs::remove_file(&path).map_err(RunError::in_file(&path))?;
            }
        }
        Ok(())
    }

    pub(in crate::arena) fn begin<T: Tally>(&self, first: u64) -> Result<Draft<T>, RunError> {
        std::fs::create_dir_all(&self.folder).map_err(RunError::in_file(&self.folder))?;
        let rows = self.streams.iter().map(|_| Growing::for_rows(&self.folder, first));
        Ok(Draft {
            deals: first..first,
            tally: T::default(),
            rows: rows.collect::<Result<_, _>>()?,
        })
    }

    /// Stores `draft` in place of `shorter`, which is what was last stored of it.
    pub(in crate::arena) fn save<T: Tally>(
        &self,
        draft: &Draft<T>,
        shorter: Option<&Block>,
    ) -> Result<Block, RunError> {
        let rows = draft.rows.iter().zip(&self.streams).map(|(rows, of)| rows.stored(&of.key()));
        let heading = Heading {
            format: FORMAT,
            identity: self.store.identity.clone(),
            stage: self.stage.clone(),
            key: self.key.clone(),
            deals: draft.deals.clone(),
            split: self.split,
            rows: rows.collect::<Result<_, _>>()?,
        };
        let block = Block::write(&self.folder, heading, &draft.tally)?;
        if let Some(shorter) = shorter.filter(|shorter| shorter.path != block.path) {
            // If it stays, it is only an overlap, which every plan copes with.
            let _ = std::fs::remove_file(&shorter.path);
        }
        Ok(block)
    }
}

impl<T: Tally> Draft<T> {
    /// Adds the deals up to `end`. After an error it still describes the deals before them.
    pub(in crate::arena) fn add(&mut self, end: u64, output: &Output<T>) -> Result<(), RunError> {
        let mut longer = self.rows.clone();
        longer.iter_mut().zip(&output.rows).try_for_each(|(file, rows)| file.append(rows))?;
        self.rows = longer;
        self.tally.merge(&output.tally);
        self.deals.end = end;
        Ok(())
    }
}
