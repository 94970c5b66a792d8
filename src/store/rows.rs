//! The rows of a block, which lie beside it in one file for each stream.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::RunError;
use super::files::{is_plain_name, name_of};

pub(super) const ROWS_ENDING: &str = ".rows";

/// The length and checksum of some bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Checksum {
    pub(super) bytes: u64,
    pub(super) crc32: u32,
}

impl Checksum {
    fn add(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        *self = Self { bytes: self.bytes + bytes.len() as u64, crc32: hasher.finalize() };
    }

    /// Of the first `limit` bytes of a file. `visit` sees them too, and says whether to go on.
    pub(super) fn of_file(
        path: &Path,
        limit: u64,
        mut visit: impl FnMut(&[u8]) -> Result<bool, RunError>,
    ) -> Result<Self, RunError> {
        let file = File::open(path).map_err(RunError::in_file(path))?;
        let mut reader = BufReader::with_capacity(1 << 18, file.take(limit));
        let mut sum = Self::default();
        loop {
            let chunk = reader.fill_buf().map_err(RunError::in_file(path))?;
            if chunk.is_empty() || !visit(chunk)? {
                return Ok(sum);
            }
            sum.add(chunk);
            let read = chunk.len();
            reader.consume(read);
        }
    }
}

/// What a block's heading says of its rows. The file may go on past them, after a crash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredRows {
    pub(super) stream: String,
    pub(super) file: String,
    pub(super) sum: Checksum,
}

impl StoredRows {
    pub(super) fn is_whole(&self, folder: &Path) -> bool {
        let long_enough = |file: std::fs::Metadata| file.len() >= self.sum.bytes;
        is_plain_name(&self.file) && folder.join(&self.file).metadata().is_ok_and(long_enough)
    }
}

/// A file that grows at its end. A clone remembers how far it had come.
#[derive(Clone)]
pub(super) struct Growing {
    pub(super) path: PathBuf,
    file: Arc<File>,
    pub(super) sum: Checksum,
}

impl Growing {
    pub(super) fn new(path: PathBuf, file: File) -> Self {
        Self { path, file: Arc::new(file), sum: Checksum::default() }
    }

    /// A file for rows from deal `first` on, under a name that no other process will use.
    pub(super) fn for_rows(folder: &Path, first: u64) -> Result<Self, RunError> {
        let create = || -> io::Result<_> {
            let prefix = format!("{first}-");
            let mut builder = tempfile::Builder::new();
            builder.prefix(&prefix).rand_bytes(12).suffix(ROWS_ENDING);
            Ok(builder.make_in(folder, |path| File::create_new(path))?.keep()?)
        };
        let (file, path) = create().map_err(RunError::in_file(folder))?;
        Ok(Self::new(path, file))
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        (&*self.file).write_all(bytes).map_err(RunError::in_file(&self.path))?;
        self.sum.add(bytes);
        Ok(())
    }

    /// Drops whatever was appended after this clone was made.
    pub(super) fn cut_back(&self) -> Result<(), RunError> {
        let cut = self.file.set_len(self.sum.bytes);
        let moved = cut.and_then(|()| (&*self.file).seek(SeekFrom::Start(self.sum.bytes)));
        moved.map(drop).map_err(RunError::in_file(&self.path))
    }

    pub(super) fn sync(&self) -> Result<(), RunError> {
        self.file.sync_data().map_err(RunError::in_file(&self.path))
    }

    /// Its entry in a heading, once it is safely on disk.
    pub(super) fn stored(&self, stream: &str) -> Result<StoredRows, RunError> {
        self.sync()?;
        let stream = stream.to_owned();
        let file = name_of(&self.path).to_owned();
        Ok(StoredRows { stream, file, sum: self.sum })
    }
}
