//! A stored block: one file of three JSON lines, which are a heading, a tally and their checksum.
//!
//! It lies at `blocks/stages/STAGE-KEY/FIRST-END.jsonl`, and the checksum is a CRC-32. Each
//! checkpoint replaces the newest block with a longer one, until it is two seconds old and half as
//! long as all the deals before it. So each tenfold of games adds about six files.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::RunError;
use super::files::{is_gone, replace, short_hash};
use super::rows::StoredRows;
use crate::migrate;

const EXTENSION: &str = "jsonl";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Heading {
    pub(super) format: u32,
    /// Of the experiment.
    pub(super) identity: String,
    pub(super) stage: String,
    /// A hash of the stage's name and inputs.
    pub(super) key: String,
    /// From 0, without the end.
    pub(super) deals: Range<u64>,
    pub(super) split: Option<Split>,
    pub(super) rows: Vec<StoredRows>,
}

/// How the stage was divided, in a block that a shard played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Split {
    pub(crate) deals: u64,
    pub(crate) shards: u64,
}

/// A file that was sound when it was listed.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(super) path: PathBuf,
    pub(super) heading: Heading,
}

/// Why a file cannot be used.
pub(crate) enum Flaw {
    /// The process that wrote it has since put a longer block in its place.
    Gone,
    Damaged(&'static str),
    Unreadable(RunError),
}

impl From<RunError> for Flaw {
    fn from(error: RunError) -> Self {
        match error {
            RunError::File { cause, .. } if is_gone(&cause) => Self::Gone,
            error => Self::Unreadable(error),
        }
    }
}

impl Block {
    pub(super) fn is_named_like_one(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == EXTENSION)
    }

    pub(super) fn write(folder: &Path, heading: Heading, tally: &str) -> Result<Self, RunError> {
        let Range { start, end } = heading.deals;
        // Deals that are played again for their rows must not displace the block without them.
        let streams: String = heading.rows.iter().map(|rows| rows.stream.as_str()).collect();
        let mark = if streams.is_empty() { streams } else { format!("-{}", short_hash(streams)) };
        let path = folder.join(format!("{start}-{end}{mark}.{EXTENSION}"));
        let write = || {
            let heading = serde_json::to_string(&heading)?;
            let body = format!("{heading}\n{tally}\n");
            replace(&path, format!("{body}{}", seal(&body)).as_bytes())
        };
        write().map_err(RunError::in_file(&path))?;
        Ok(Self { path, heading })
    }

    /// Checks the whole file, and the length of its rows.
    pub(super) fn open(path: &Path) -> Result<Self, Flaw> {
        let [heading, _] = read_lines(path)?;
        let heading = serde_json::from_str(&heading).ok();
        let known = |heading: &Heading| {
            migrate::BLOCK.check(heading.format.into()).is_ok() && !heading.deals.is_empty()
        };
        let heading = heading.filter(known).ok_or_else(|| Flaw::Unreadable(other_version(path)))?;
        let block = Self { path: path.to_owned(), heading };
        if !block.heading.rows.iter().all(|rows| rows.is_whole(block.folder())) {
            return Err(Flaw::Damaged("its rows are cut off or missing"));
        }
        Ok(block)
    }

    pub(crate) fn deals(&self) -> Range<u64> {
        self.heading.deals.clone()
    }

    /// What `read` makes of its tally in today's form.
    pub(super) fn tally<T>(
        &self,
        game: &str,
        read: impl Fn(Value) -> Option<T>,
    ) -> Result<T, Flaw> {
        let [_, tally] = read_lines(&self.path)?;
        let tally = serde_json::from_str(&tally).ok().and_then(|mut tally| {
            migrate::tally(self.heading.format, game, &mut tally);
            read(tally)
        });
        tally.ok_or_else(|| Flaw::Unreadable(other_version(&self.path)))
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    pub(super) fn rows_of(&self, stream: &str) -> Option<&StoredRows> {
        self.heading.rows.iter().find(|rows| rows.stream == stream)
    }
}

/// The last line of a file that starts with `body`.
fn seal(body: &str) -> String {
    format!("{{\"crc32\":{}}}\n", crc32fast::hash(body.as_bytes()))
}

/// The heading and the tally.
fn read_lines(path: &Path) -> Result<[String; 2], Flaw> {
    let bytes = std::fs::read(path).map_err(|error| Flaw::from(RunError::in_file(path)(error)))?;
    let text = String::from_utf8_lossy(&bytes);
    match text.split_inclusive('\n').collect::<Vec<_>>()[..] {
        [heading, tally, last] if last == seal(&text[..heading.len() + tally.len()]) => {
            Ok([heading.to_owned(), tally.to_owned()])
        }
        _ => Err(Flaw::Damaged("the block is cut off or damaged")),
    }
}

fn other_version(path: &Path) -> RunError {
    RunError::Broken(format!(
        "{}: another version of bellwether stored this block, in a form that this one cannot read",
        path.display()
    ))
}
