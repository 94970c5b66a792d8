//! Keeps a second `play` out of a game that is open. The system frees a lock however its process ends.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::input::{InputError, abridged};

/// A hidden file beside the record, which says where the game is open. The record itself cannot
/// hold the lock, since each save replaces it.
pub(crate) struct Lock {
    path: PathBuf,
    _held: File,
}

impl Lock {
    /// For the server on `port`. A folder that takes no lock, such as a read-only one, gives `None`:
    /// no save replaces a file that another has changed, so nothing is lost there either.
    pub(crate) fn take(record: &Path, port: u16) -> Result<Option<Self>, InputError> {
        refuse_if_open(record)?;
        let path = lock_path(record);
        let hold = || {
            // What a killed process has left, or a link that would lead the text elsewhere.
            let _ = fs::remove_file(&path);
            let mut file = File::create_new(&path)?;
            write!(file, "http://127.0.0.1:{port} (process {})", std::process::id())?;
            // Shared, so that Windows too lets others read it.
            file.lock_shared().map(|()| file)
        };
        Ok(hold().ok().map(|file| Self { path, _held: file }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // If it stays, the next `play` finds it free.
        let _ = fs::remove_file(&self.path);
    }
}

/// An error that says where, if another `play` has this record open.
pub(crate) fn refuse_if_open(record: &Path) -> Result<(), InputError> {
    let path = lock_path(record);
    let is_held = |file: File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if !(path.is_file() && File::open(&path).is_ok_and(is_held)) {
        return Ok(());
    }
    let place = abridged(&fs::read_to_string(&path).unwrap_or_default());
    let fault = format!(
        "this game is already open at {place}; go on in that page, whose whole address is in its \
         terminal, or stop it there with Ctrl-C"
    );
    Err(InputError::new(fault).at(record.display()))
}

/// The same by whatever link the record is reached.
fn lock_path(record: &Path) -> PathBuf {
    let record = record.canonicalize().unwrap_or_else(|_| record.to_owned());
    let name = record.file_name().unwrap_or_default().to_string_lossy();
    record.with_file_name(format!(".{name}.lock"))
}
