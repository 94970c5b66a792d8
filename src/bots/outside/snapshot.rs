//! What the files of an outside bot held at one moment.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

/// Each file with its hash.
pub(super) struct Snapshot(Vec<(PathBuf, [u8; 32])>);

impl Snapshot {
    /// What cannot be read counts as absent: starting the bot will say why.
    pub(super) fn of(paths: impl Iterator<Item = PathBuf>) -> Self {
        Self(paths.filter_map(|path| digest(&path).ok().map(|hash| (path, hash))).collect())
    }

    /// One hash of the contents, without the paths.
    pub(super) fn fingerprint(&self) -> String {
        let mut all = Sha256::new();
        self.0.iter().for_each(|(_, hash)| all.update(hash));
        all.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The first file that no longer holds the same, and what became of it.
    pub(super) fn change(&self) -> Option<String> {
        self.0.iter().find_map(|(path, hash)| match digest(path) {
            Ok(now) => (now != *hash).then(|| format!("{} has changed", path.display())),
            Err(error) => Some(format!("{} can no longer be read ({error})", path.display())),
        })
    }
}

fn digest(path: &Path) -> io::Result<[u8; 32]> {
    // Opening a named pipe would block.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("not a file"));
    }
    let mut file = File::open(path)?;
    let mut hash = Sha256::new();
    let mut chunk = vec![0; 1 << 16];
    while let length @ 1.. = file.read(&mut chunk)? {
        hash.update(&chunk[..length]);
    }
    Ok(hash.finalize().into())
}
