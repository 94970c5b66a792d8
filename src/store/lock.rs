//! Who may be in a results folder at once. The system frees these locks however a process ends.
//!
//! Locks may not reach across the nodes of a cluster. So `report` and `merge` delete and rename no
//! block, and a run removes what a crash left only once that is a week old.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::blocks::BLOCKS;
use super::{Mode, RunError};
use crate::input::InputError;

/// A process that has been told to stop is gone within this time.
const PATIENCE: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(50);

/// Locks that are held until this is dropped.
pub(super) struct Locks {
    folder: PathBuf,
    held: Vec<File>,
    /// Why the file system, as on some clusters, gave no lock.
    pub(super) unsupported: Option<std::io::Error>,
}

impl Locks {
    /// Different shards go together, and one submission to Slurm with them. All else is alone.
    pub(super) fn take(folder: &Path, mode: &Mode) -> Result<Self, RunError> {
        let mut locks = Self { folder: folder.to_owned(), held: Vec::new(), unsupported: None };
        let lock = if mode.is_exclusive() { File::try_lock } else { File::try_lock_shared };
        locks.add("folder", lock, "using")?;
        match mode {
            Mode::Shard { shard, .. } => {
                let name = format!("shard-{}-of-{}", shard.index, shard.of);
                locks.add(&name, File::try_lock, &format!("playing shard {shard} in"))?;
            }
            Mode::Survey => locks.add("submit", File::try_lock, "submitting jobs for")?,
            Mode::Play | Mode::Report | Mode::Merge => {}
        }
        Ok(locks)
    }

    /// Waits until no other process is changing the manifest. Dropping the file lets the next in.
    pub(super) fn turn_at_manifest(&self) -> Result<File, RunError> {
        let file = self.open("manifest")?;
        if self.unsupported.is_none() {
            file.lock().map_err(RunError::in_file(&self.folder))?;
        }
        Ok(file)
    }

    fn add(
        &mut self,
        name: &str,
        lock: fn(&File) -> Result<(), TryLockError>,
        doing: &str,
    ) -> Result<(), RunError> {
        let file = self.open(name)?;
        let started = Instant::now();
        loop {
            match lock(&file) {
                Ok(()) => break self.held.push(file),
                Err(TryLockError::Error(cause)) => break self.unsupported = Some(cause),
                Err(TryLockError::WouldBlock) if started.elapsed() < PATIENCE => {
                    std::thread::sleep(RETRY);
                }
                Err(TryLockError::WouldBlock) => {
                    let fault = format!(
                        "another process is {doing} this folder; wait for it to end, or stop it"
                    );
                    return Err(InputError::new(fault).at(self.folder.display()).into());
                }
            }
        }
        Ok(())
    }

    fn open(&self, name: &str) -> Result<File, RunError> {
        let locks = self.folder.join(BLOCKS).join("locks");
        let open = |()| File::options().create(true).read(true).append(true).open(locks.join(name));
        std::fs::create_dir_all(&locks).and_then(open).map_err(RunError::in_file(&self.folder))
    }
}
