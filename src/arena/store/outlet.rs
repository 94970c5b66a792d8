//! The file that a user gets for a stream. It is `NAME.partial` until its last row is written.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::rows::{Checksum, Growing};
use super::{Block, Store};
use crate::arena::files::with_ending;
use crate::arena::{Interrupt, RunError, Stream};
use crate::input::InputError;

#[derive(Clone)]
pub(in crate::arena) struct Outlet {
    stream: String,
    target: PathBuf,
    partial: Growing,
    /// Holds an empty file, named by its checksum, for each file that the experiment has finished.
    receipts: Option<PathBuf>,
}

/// How copying a block's rows ended.
pub(in crate::arena) enum Copied {
    Whole,
    Damaged,
    Interrupted,
}

impl Outlet {
    pub(in crate::arena) fn open(stream: &Stream, store: Option<&Store>) -> Result<Self, RunError> {
        let target = store.map_or(stream.path.clone(), |store| store.folder.join(&stream.path));
        // Renaming onto a symbolic link would replace the link instead of its file.
        let linked = target.is_symlink().then(|| target.canonicalize().ok()).flatten();
        let target = linked.unwrap_or(target);
        let receipts = store.map(|store| store.blocks().join("written"));
        check_replaceable(&target, receipts.as_deref())?;
        let path = with_ending(&target, ".partial");
        let refuse = |fault: String| InputError::new(fault).at(target.display());
        let file = File::options().create(true).append(true).open(&path);
        let file = file.map_err(|error| refuse(format!("cannot write the file: {error}")))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(refuse("another process is writing this file".to_owned()).into());
        }
        let mut partial = Growing::new(path, file);
        partial.cut_back()?;
        partial.append(stream.header.as_bytes())?;
        Ok(Self { stream: stream.key(), target, partial, receipts })
    }

    pub(in crate::arena) fn append(&mut self, rows: &[u8]) -> Result<(), RunError> {
        self.partial.append(rows)
    }

    /// Appends the rows of `block` to all of `outlets`, or to none.
    pub(in crate::arena) fn copy(
        block: &Block,
        outlets: &mut [Self],
        interrupt: &Interrupt,
    ) -> Result<Copied, RunError> {
        let mut longer = outlets.to_vec();
        for outlet in &mut longer {
            let rows = block.rows_of(&outlet.stream).expect("a plan's blocks have every stream");
            let append = |chunk: &[u8]| outlet.append(chunk).map(|()| !interrupt.is_raised());
            let path = block.folder().join(&rows.file);
            if Checksum::of_file(&path, rows.sum.bytes, append)? != rows.sum {
                outlets.iter().try_for_each(|outlet| outlet.partial.cut_back())?;
                return Ok(if interrupt.is_raised() {
                    Copied::Interrupted
                } else {
                    Copied::Damaged
                });
            }
        }
        outlets.clone_from_slice(&longer);
        Ok(Copied::Whole)
    }

    /// Gives the file its real name.
    pub(in crate::arena) fn finish(&self) -> Result<(), RunError> {
        self.partial.sync()?;
        // Again, since the run may have taken hours.
        check_replaceable(&self.target, self.receipts.as_deref())?;
        if let Some(receipts) = &self.receipts {
            let path = receipt(receipts, self.partial.sum);
            let written = std::fs::create_dir_all(receipts).and_then(|()| File::create(&path));
            written.map_err(RunError::in_file(&path))?;
        }
        std::fs::rename(&self.partial.path, &self.target).map_err(RunError::in_file(&self.target))
    }

    /// The warning for a file that is left unfinished.
    pub(in crate::arena) fn unfinished(&self) -> String {
        let (partial, target) = (self.partial.path.display(), self.target.display());
        format!("the rows so far are in {partial}, which becomes {target} when the run is finished")
    }
}

fn receipt(receipts: &Path, sum: Checksum) -> PathBuf {
    receipts.join(format!("{}-{:08x}", sum.bytes, sum.crc32))
}

/// A file may be replaced only if it is empty, or exactly as this experiment once wrote it.
fn check_replaceable(target: &Path, receipts: Option<&Path>) -> Result<(), RunError> {
    let refuse = |fault: &str| Err(InputError::new(fault).at(target.display()).into());
    match target.metadata() {
        Ok(existing) if !existing.is_file() => refuse("this is not an ordinary file"),
        Ok(existing) if existing.len() > 0 => {
            let sum = Checksum::of_file(target, u64::MAX, |_| Ok(true))?;
            if receipts.is_some_and(|receipts| receipt(receipts, sum).exists()) {
                return Ok(());
            }
            refuse(
                "the file already exists, and this results folder did not write what is in it; \
                 move it away or choose another name",
            )
        }
        _ => Ok(()),
    }
}
