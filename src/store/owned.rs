//! Writing a results folder's files without losing what its user has put in their place.

use std::path::{Path, PathBuf};

use super::RunError;
use super::files::{replace, short_hash};

/// Leaves a file alone that already holds `bytes`, as it does for every shard but the first.
pub(super) fn write_if_new(path: &Path, bytes: &[u8]) -> Result<(), RunError> {
    if std::fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    made.and_then(|()| replace(path, bytes)).map_err(RunError::in_file(path))
}

/// Moves the file at `path` out of the way unless it has one of the `own` hashes, and says where to.
pub(super) fn keep_if_edited(path: &Path, own: &[&str]) -> Result<Option<String>, RunError> {
    if !std::fs::read(path).is_ok_and(|bytes| !own.contains(&short_hash(bytes).as_str())) {
        return Ok(None);
    }
    let kept = free_name(path);
    std::fs::rename(path, &kept).map_err(RunError::in_file(path))?;
    let path = path.display();
    let kept = kept.display();
    Ok(Some(format!("{path} is not as bellwether wrote it, so it is kept as {kept}")))
}

fn free_name(path: &Path) -> PathBuf {
    let extension = path.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number| path.with_extension(format!("edited-{number}.{extension}")));
    names.find(|name| !name.exists()).expect("there is no end to the numbers")
}
