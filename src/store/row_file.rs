//! The file that a user gets for a stream. It is `NAME.partial` until its last row is written.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::blocks::BLOCKS;
use super::files::{if_in_use, is_device, short_hash, with_ending};
use super::rows::{Checksum, Growing};
use super::{Block, Flaw, RunError, Store};
use crate::input::InputError;

/// A text file that is written in deal order.
#[derive(Clone, Debug)]
pub(crate) struct Stream {
    /// Inside the results folder, unless it is absolute. No two stages may share one.
    pub(crate) path: PathBuf,
    /// What comes before the first row, with its line end.
    pub(crate) header: String,
    /// What kind of rows they are, and all else but the experiment that decides their text.
    pub(crate) form: String,
    /// Whether it replaces any file at its path.
    pub(crate) force: bool,
}

impl Stream {
    /// What stored blocks call it. Its path is left out, so that shards need not agree on it.
    pub(super) fn key(&self) -> String {
        short_hash(format!("{}\n{}", self.form, self.header))
    }
}

#[derive(Clone)]
pub(crate) struct RowFile {
    /// Of its stored rows.
    key: String,
    stream: Stream,
    target: PathBuf,
    partial: Growing,
    /// Holds an empty file, named by its checksum, for each file that the experiment has finished.
    receipts: PathBuf,
}

impl RowFile {
    /// `begun` is whether the stage has written rows before, and so may have left a partial file.
    pub(super) fn open(
        key: &str,
        stream: &Stream,
        store: &Store,
        begun: bool,
    ) -> Result<Self, RunError> {
        let target = store.folder.join(&stream.path);
        // Renaming onto a symbolic link would replace the link instead of its file.
        let linked = target.is_symlink().then(|| target.canonicalize().ok()).flatten();
        let target = linked.unwrap_or(target);
        let receipts = store.folder.join(BLOCKS).join("written");
        check_replaceable(&target, stream, &receipts)?;
        let path = with_ending(&target, ".partial");
        if !begun && stream.path.is_absolute() {
            check_replaceable(&path, stream, &receipts)?;
        }
        let refuse = |fault: String| InputError::new(fault).at(target.display());
        // Not for appending, since Windows lets such a file be neither locked nor cut back.
        let file = File::options().create(true).write(true).truncate(false).open(&path);
        let file = file.map_err(|error| {
            refuse(format!("cannot write the file: {error}{}", if_in_use(&error)))
        })?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(refuse("another process is writing this file".to_owned()).into());
        }
        let mut partial = Growing::new(path, file);
        partial.cut_back()?;
        partial.append(stream.header.as_bytes())?;
        Ok(Self { key: key.to_owned(), stream: stream.clone(), target, partial, receipts })
    }

    pub(crate) fn append(&mut self, rows: &[u8]) -> Result<(), RunError> {
        self.partial.append(rows)
    }

    /// Appends the rows of `block` to all of `files` or, if it is interrupted, to none. Says which.
    pub(super) fn copy(
        block: &Block,
        files: &mut [Self],
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<bool, Flaw> {
        let mut longer = files.to_vec();
        for file in &mut longer {
            let rows = block.rows_of(&file.key).expect("a plan's blocks have every stream");
            let append = |chunk: &[u8]| file.append(chunk).map(|()| !is_interrupted());
            let path = block.folder().join(&rows.file);
            if Checksum::of_file(&path, rows.sum.bytes, append)? != rows.sum {
                files.iter().try_for_each(|file| file.partial.cut_back())?;
                let damaged = Flaw::Damaged("its rows are damaged");
                return if is_interrupted() { Ok(false) } else { Err(damaged) };
            }
        }
        files.clone_from_slice(&longer);
        Ok(true)
    }

    /// Gives the file its real name.
    pub(crate) fn finish(&self) -> Result<(), RunError> {
        self.partial.sync()?;
        // Again, since the run may have taken hours.
        check_replaceable(&self.target, &self.stream, &self.receipts)?;
        let path = receipt(&self.receipts, self.partial.sum);
        let written = std::fs::create_dir_all(&self.receipts).and_then(|()| File::create(&path));
        written.map_err(RunError::in_file(&path))?;
        std::fs::rename(&self.partial.path, &self.target).map_err(RunError::in_file(&self.target))
    }

    /// The warning for a file that is left unfinished.
    pub(crate) fn unfinished(&self) -> String {
        let partial = self.partial.path.display();
        let target = self.target.display();
        format!("the rows so far are in {partial}, which becomes {target} when the run is finished")
    }
}

fn receipt(receipts: &Path, sum: Checksum) -> PathBuf {
    receipts.join(format!("{}-{:08x}", sum.bytes, sum.crc32))
}

/// Unless the user insists, a file is replaced only if it is empty, or exactly as this experiment
/// once wrote it.
fn check_replaceable(path: &Path, stream: &Stream, receipts: &Path) -> Result<(), RunError> {
    let refuse = |fault: &str| Err(InputError::new(fault).at(path.display()).into());
    match path.metadata() {
        _ if is_device(path) => refuse("this is not an ordinary file"),
        Ok(existing) if !existing.is_file() => refuse("this is not an ordinary file"),
        Ok(existing) if existing.len() > 0 && !stream.force => {
            if receipt(receipts, Checksum::of_file(path, u64::MAX, |_| Ok(true))?).exists() {
                return Ok(());
            }
            // Only a file that the user named lies outside the folder.
            let more =
                if stream.path.is_absolute() { ", name another, or add --force" } else { "" };
            refuse(&format!(
                "the file already exists, and this results folder did not write what is in it; \
                 move it away{more}"
            ))
        }
        _ => Ok(()),
    }
}
