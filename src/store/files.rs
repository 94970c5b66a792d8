//! Files that survive a crash, and the names that results folders give them.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::RunError;

/// How the name of a file starts while it is being written.
const UNFINISHED: &str = ".bellwether-";
/// Longer than a shard goes without writing, or is likely to stay suspended.
const ABANDONED_AFTER: Duration = Duration::from_secs(7 * 24 * 3600);

/// A reader sees the old file or the new one, never a part of it.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, |file| file.write_all(bytes))
}

/// The same, for what is too large to hold.
pub(super) fn replace_with(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // Created as any other file is, since tempfile's own are readable by their owner alone.
    let mut file = tempfile::Builder::new()
        .prefix(UNFINISHED)
        .make_in(path.parent().unwrap_or(Path::new("")), |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    write(file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|error| error.error)
}

/// Whether [`replace`] is writing this file, or was killed while it did.
pub(crate) fn is_unfinished(path: &Path) -> bool {
    name_of(path).starts_with(UNFINISHED)
}

/// Whether the file is no more. A network file system calls a replaced file's handle stale.
pub(crate) fn is_gone(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::StaleNetworkFileHandle)
}

/// What to add to a message that names a file, if `error` may mean that another program holds it.
pub(crate) fn if_in_use(error: &io::Error) -> &'static str {
    /// Access denied, which is also the answer to replacing an open file, and the violations of
    /// sharing and of a lock.
    const ON_WINDOWS: [i32; 3] = [5, 32, 33];
    let is_in_use = error.kind() == io::ErrorKind::ResourceBusy
        || cfg!(windows) && error.raw_os_error().is_some_and(|code| ON_WINDOWS.contains(&code));
    if is_in_use {
        "; if this file is open in another program, close it there and run the same command again"
    } else {
        ""
    }
}

/// Whether Windows takes `path` for a device, as it does `NUL` and `CON`.
pub(crate) fn is_device(path: &Path) -> bool {
    let full = std::path::absolute(path).unwrap_or_default();
    let Some(Component::Prefix(start)) = full.components().next() else { return false };
    matches!(start.kind(), Prefix::DeviceNS(_))
}

/// Removes a file that a crash may have left, unless a live process could still own it. Locks do
/// not tell, since on some clusters they reach no further than their own node.
pub(crate) fn remove_if_abandoned(path: &Path) {
    let age = path.metadata().and_then(|file| file.modified()).map(|time| time.elapsed());
    if age.is_ok_and(|age| age.is_ok_and(|age| age > ABANDONED_AFTER)) {
        // If it stays, it only takes room.
        let _ = std::fs::remove_file(path);
    }
}

/// What is in `folder`, in order; nothing if it does not exist.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, RunError> {
    let listed = folder.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match listed {
        Err(error) if is_gone(&error) => Vec::new(),
        other => other.map_err(RunError::in_file(folder))?,
    };
    paths.sort();
    Ok(paths)
}

/// The last part of a path.
pub(crate) fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Whether `name`, read from a stored file, stays inside the folder that it is joined to.
pub(crate) fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name_of(Path::new(name)) == name
}

/// `path` with more text after its name.
pub(super) fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut longer = path.as_os_str().to_owned();
    longer.push(ending);
    longer.into()
}

/// Sixteen hexadecimal digits that stand for `content`.
pub(crate) fn short_hash(content: impl AsRef<[u8]>) -> String {
    Sha256::digest(content)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
