//! The stored blocks of one stage with one set of inputs.

use std::ops::Range;
use std::path::PathBuf;

use serde_json::Value;

use super::block::{Heading, Split};
use super::files::{entries, is_unfinished, name_of, remove_if_abandoned, short_hash};
use super::rows::{Growing, ROWS_ENDING};
use super::select::{Step, select_blocks};
use super::{Block, Flaw, Notice, RowFile, RunError, Store, Stream};
use crate::migrate;
use crate::words::grouped;

pub(crate) struct StageStore<'a> {
    store: &'a Store,
    folder: PathBuf,
    stage: String,
    pub(crate) key: String,
    /// Each with the key of its stored rows.
    streams: Vec<(String, Stream)>,
    /// Whether it clears away what crashes left, which only a run that has the folder to itself may.
    tidy: bool,
    /// Blocks that were listed as sound, but then could not be read.
    unusable: Vec<PathBuf>,
    /// What new blocks say of the shard that plays them.
    pub(crate) split: Option<Split>,
}

/// Deals on their way to becoming a stored block.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) deals: Range<u64>,
    rows: Vec<Growing>,
}

impl<'a> StageStore<'a> {
    /// For the stage called `name`, which has so many `deals`.
    pub(crate) fn new(
        store: &'a Store,
        name: &str,
        inputs: &str,
        deals: u64,
        streams: &[Stream],
        tidy: bool,
    ) -> Result<Self, RunError> {
        let key = find_key(store, name, inputs, deals)?;
        let folder = folder_of(store, name, &key);
        let stage = name.to_owned();
        let streams = streams.iter().map(|stream| (stream.key(), stream.clone())).collect();
        Ok(Self { store, folder, stage, key, streams, tidy, unusable: Vec::new(), split: None })
    }

    /// Leaves alone each file whose rows are stored with other columns, as they are once a game has
    /// gained a point source. The tallies are then read without them.
    pub(crate) fn keep_stored_streams(&mut self) -> Result<(), RunError> {
        if !self.streams.is_empty() {
            let blocks = self.store.list(&self.folder, false)?;
            let has_rows = |key: &str| blocks.iter().any(|block| block.rows_of(key).is_some());
            self.streams.retain(|(key, _)| blocks.is_empty() || has_rows(key));
        }
        Ok(())
    }

    /// For a stage whose one stream is its records: takes those that are stored, if there is only one
    /// kind. They may have an earlier format, or name a tile file by the path that it was played from.
    pub(crate) fn take_stored_records(&mut self) -> Result<(), RunError> {
        let blocks = self.store.list(&self.folder, false)?;
        let stored = blocks.iter().flat_map(|block| &block.heading.rows);
        let mut keys: Vec<&String> = stored.map(|rows| &rows.stream).collect();
        keys.dedup();
        if let ([(key, _)], [only]) = (&mut self.streams[..], &keys[..]) {
            key.clone_from(only);
        }
        Ok(())
    }

    /// What is stored of so many `deals`, and into how many shards they were divided, if they were.
    /// It says why any stored deals are of no use to this run.
    pub(crate) fn plan(&self, deals: u64) -> Result<(Vec<Step>, Option<u64>), RunError> {
        let mut blocks = self.store.list(&self.folder, self.tidy)?;
        if self.tidy {
            self.sweep(&blocks)?;
        }
        blocks.retain(|block| !self.unusable.contains(&block.path));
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
        let remark = |text| self.store.tell(Notice::Note(text));
        let end =
            |blocks: &[Block]| blocks.iter().map(|block| block.deals().end).max().unwrap_or(0);
        if end(&blocks) > deals {
            remark(format!(
                "Stage `{}` is stored up to deal {}. This run uses {} deals and keeps the rest.",
                self.stage,
                grouped(end(&blocks)),
                grouped(deals)
            ));
        }
        for (key, stream) in &self.streams {
            let stored = end(&blocks).min(deals);
            blocks.retain(|block| block.rows_of(key).is_some());
            if end(&blocks) < stored {
                let path = stream.path.display();
                remark(format!("Deals stored without rows for {path} must be played again."));
            }
        }
        Ok((select_blocks(blocks, deals), shards))
    }

    /// Removes half-written files, and rows that no block claims.
    fn sweep(&self, blocks: &[Block]) -> Result<(), RunError> {
        let rows = blocks.iter().flat_map(|block| &block.heading.rows);
        let claimed: std::collections::HashSet<&str> = rows.map(|rows| &*rows.file).collect();
        for path in entries(&self.folder)? {
            let name = name_of(&path);
            if is_unfinished(&path) || name.ends_with(ROWS_ENDING) && !claimed.contains(name) {
                remove_if_abandoned(&path);
            }
        }
        Ok(())
    }

    /// The tally of `block`, once its rows are in `row_files`; `None` if that was interrupted.
    pub(crate) fn read<T>(
        &self,
        block: &Block,
        row_files: &mut [RowFile],
        read: impl Fn(Value) -> Option<T>,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<Option<T>, Flaw> {
        let tally = block.tally(&self.store.game, read)?;
        Ok(RowFile::copy(block, row_files, is_interrupted)?.then_some(tally))
    }

    /// Leaves `block` out of later plans.
    pub(crate) fn reject(&mut self, block: &Block, flaw: Flaw) -> Result<(), RunError> {
        self.unusable.push(block.path.clone());
        self.store.pass_over(&block.path, flaw, self.tidy)
    }

    /// The user's files for its streams.
    pub(crate) fn row_files(&self) -> Result<Vec<RowFile>, RunError> {
        let begun = entries(&self.folder)?.iter().any(|path| name_of(path).ends_with(ROWS_ENDING));
        self.streams
            .iter()
            .map(|(key, stream)| RowFile::open(key, stream, self.store, begun))
            .collect()
    }

    pub(crate) fn begin(&self, first: u64) -> Result<Draft, RunError> {
        std::fs::create_dir_all(&self.folder).map_err(RunError::in_file(&self.folder))?;
        let rows = self.streams.iter().map(|_| Growing::for_rows(&self.folder, first));
        Ok(Draft { deals: first..first, rows: rows.collect::<Result<_, _>>()? })
    }

    /// Stores `draft`, with its `tally` as JSON, in place of `shorter`, which is what was last stored of it.
    pub(crate) fn save(
        &self,
        draft: &Draft,
        tally: &str,
        shorter: Option<&Block>,
    ) -> Result<Block, RunError> {
        let rows = draft.rows.iter().zip(&self.streams).map(|(rows, (key, _))| rows.stored(key));
        let heading = Heading {
            format: migrate::BLOCK.0,
            identity: self.store.identity.clone(),
            stage: self.stage.clone(),
            key: self.key.clone(),
            deals: draft.deals.clone(),
            split: self.split,
            rows: rows.collect::<Result<_, _>>()?,
        };
        let block = Block::write(&self.folder, heading, tally)?;
        if let Some(shorter) = shorter.filter(|shorter| shorter.path != block.path) {
            // If it stays, it is only an overlap, which every plan copes with.
            let _ = std::fs::remove_file(&shorter.path);
        }
        Ok(block)
    }
}

fn folder_of(store: &Store, stage: &str, key: &str) -> PathBuf {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
    let label: String = stage.chars().take(40).map(plain).collect();
    let plain_key: String = key.chars().map(plain).collect();
    store.stages().join(format!("{label}-{}", plain_key))
}

/// Another engine's stage is the only one of its name, or else the only one that is whole. The
/// others were left when more deals changed its inputs.
fn find_key(store: &Store, name: &str, inputs: &str, deals: u64) -> Result<String, RunError> {
    if let Some(noted) = store.noted_keys.get(name) {
        return Ok(noted.clone());
    }
    let own = short_hash(serde_json::json!([name, inputs]).to_string());
    if !store.is_of_another_engine {
        return Ok(own);
    }
    let mut stored = Vec::new();
    for folder in entries(&store.stages())? {
        let key = name_of(&folder).rsplit('-').next().unwrap_or_default();
        if folder == folder_of(store, name, key) {
            let steps = select_blocks(store.list(&folder, false)?, deals);
            stored.push((key.to_owned(), steps.iter().all(|step| step.block.is_some())));
        }
    }
    if stored.len() > 1 {
        stored.retain(|&(_, is_whole)| is_whole);
    }
    Ok(if stored.len() == 1 { stored.remove(0).0 } else { own })
}

impl Draft {
    /// Adds the deals up to `end`. After an error it still describes the deals before them.
    pub(crate) fn add(&mut self, end: u64, rows: &[Vec<u8>]) -> Result<(), RunError> {
        let mut longer = self.rows.clone();
        longer.iter_mut().zip(rows).try_for_each(|(file, rows)| file.append(rows))?;
        self.rows = longer;
        self.deals.end = end;
        Ok(())
    }
}
