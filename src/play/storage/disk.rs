//! Files in a folder.

use std::fs::{self, File};
pub(crate) use std::fs::{read, remove_file as remove};
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::Stored;
pub(crate) use super::lock::{Lock, refuse_if_open};
use crate::store::files;

/// Several times the longest game. A larger file holds a match.
const MOST_BYTES: u64 = 4 << 20;

/// An empty file. `AlreadyExists` says only that its own name is taken, so that another may do.
pub(crate) fn create_new(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).map_err(io::Error::other)?;
    File::create_new(path).map(drop)
}

/// A symbolic link stays as it is.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    files::replace(&path.canonicalize()?, bytes)
}

/// Whether the file may be written, and has just these bytes.
pub(crate) fn holds(path: &Path, bytes: &[u8]) -> bool {
    let Ok(file) = path.metadata() else { return false };
    !file.permissions().readonly()
        && file.len() == bytes.len() as u64
        && read(path).is_ok_and(|now| now == bytes)
}

/// Those that could be one game or one tile set.
pub(crate) fn in_folder(folder: &Path) -> Vec<Stored> {
    let stored = |path: PathBuf| {
        let file =
            path.metadata().ok().filter(|file| file.is_file() && file.len() <= MOST_BYTES)?;
        let saved = file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
        Some(Stored { path: folder.join(path.file_name()?), saved })
    };
    let paths = files::entries(&Path::new(".").join(folder)).unwrap_or_default();
    paths.into_iter().filter_map(stored).collect()
}
