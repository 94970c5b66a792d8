//! Printing that survives a closed pipe.

use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use anyhow::Context;

use crate::input::InputError;

/// Writes results to stdout. A reader that has gone away is no error.
pub(super) fn print(text: &str) -> anyhow::Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

/// Writes a line to stderr. If that fails there is nowhere left to say so.
pub(super) fn note(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Makes the folder of a file about to be written. A file that is already there must be of the
/// same kind, which begins with `start`, so that a slip of the hand cannot destroy an input.
pub(super) fn make_way(path: &Path, start: &str, kind: &str) -> Result<(), InputError> {
    let refuse = |fault: String| Err(InputError::new(fault).at(path.display()));
    let mut head = Vec::new();
    if path.is_dir() {
        return refuse("this is a folder; name a file".to_owned());
    } else if path.is_file() {
        let read = std::fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut head));
        if !read.is_ok_and(|bytes| bytes == 0 || head.starts_with(start.as_bytes())) {
            return refuse(format!("the file exists and does not hold {kind}; name another"));
        }
    }
    std::fs::create_dir_all(path.parent().unwrap_or(path))
        .or_else(|error| refuse(format!("cannot make its folder: {error}")))
}

pub(super) fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
