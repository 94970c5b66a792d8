//! The file of one game or one tile set, which never takes the place of another file.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::storage::{self, Lock, refuse_if_open};
use crate::input::{InputError, plain};

const UNTOUCHED: &str = "stays as it is";

pub(super) struct SaveFile {
    path: PathBuf,
    /// Other names are this, with a hyphen and a number before its ending.
    pattern: PathBuf,
    /// What the file holds if nobody else has touched it. `None` until it is made.
    saved: Option<Vec<u8>>,
    /// The file that the user takes the game to be in.
    expected: Option<PathBuf>,
    /// Where the game has gone instead. This stays for the rest of the game.
    moved: Option<String>,
    /// Why the last save failed, if it did.
    failure: Option<String>,
    lock: Option<Lock>,
    /// That of this server, which the lock names.
    port: u16,
}

impl SaveFile {
    fn new(path: PathBuf, pattern: PathBuf, expected: Option<&Path>, port: u16) -> Self {
        let expected = expected.map(Path::to_owned);
        Self { path, pattern, saved: None, expected, moved: None, failure: None, lock: None, port }
    }

    /// A file that is to be made.
    pub(super) fn named(path: &Path, port: u16) -> Result<Self, InputError> {
        refuse_if_open(path)?;
        Ok(Self::new(path.to_owned(), path.with_extension("jsonl"), Some(path), port))
    }

    /// At `path`, or with a number if that is taken.
    pub(super) fn beside_others(path: &Path, port: u16) -> Self {
        Self::new(path.to_owned(), path.to_owned(), None, port)
    }

    /// The first of `NAME-1.jsonl`, `NAME-2.jsonl` and so on that is free. `source` is the record
    /// that the game goes on from, which stays as it is.
    pub(super) fn numbered(folder: &Path, name: &str, source: Option<&Path>, port: u16) -> Self {
        let pattern = folder.join(name).with_extension("jsonl");
        Self::new(with_number(&pattern, 1), pattern, source, port)
    }

    /// The file that the game has been read from.
    pub(super) fn existing(path: &Path, port: u16) -> Result<Self, InputError> {
        let file = Self::named(path, port)?;
        let lock = Lock::take(path, port)?;
        let fault = |error| InputError::new(format!("cannot read the file: {error}"));
        let saved = storage::read(path).map_err(|error| fault(error).at(path.display()))?;
        Ok(Self { saved: Some(saved), lock, ..file })
    }

    /// Where the game is now.
    pub(super) fn path(&self) -> &Path {
        self.expected.as_deref().unwrap_or(&self.path)
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// What the user should know about the saving.
    pub(super) fn notice(&self) -> Option<&str> {
        self.failure.as_deref().or(self.moved.as_deref())
    }

    pub(super) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Whether nothing else has touched the file since it was read or saved.
    pub(super) fn is_ours(&self) -> bool {
        self.saved.as_ref().is_some_and(|saved| storage::holds(&self.path, saved))
    }

    /// Makes the file, unless the game has been read from it.
    pub(super) fn begin(&mut self, bytes: &[u8]) -> Result<(), InputError> {
        if self.saved.is_some() {
            return Ok(());
        }
        let written = self.write(bytes, UNTOUCHED);
        written.map_err(|error| {
            InputError::new(format!("cannot save {}: {error}", self.path.display()))
        })
    }

    /// The next save goes to a new file.
    pub(super) fn leave_behind(&mut self) {
        self.saved = None;
    }

    /// Goes over to a new file if this one is read-only or holds anything but the last save.
    pub(super) fn update(&mut self, text: &str) {
        let changed = "is read-only, or something else has changed it";
        let cause = if self.saved.is_some() { changed } else { UNTOUCHED };
        let written = self.write(text.as_bytes(), cause);
        self.failure = written.err().map(|error| {
            let path = self.path.display();
            plain(&format!(
                "Cannot save {path}: {error}. Until it can, a restart loses what is new."
            ))
        });
    }

    /// `cause` follows the name of the expected file, if the game goes to another.
    fn write(&mut self, bytes: &[u8], cause: &str) -> io::Result<()> {
        if !self.is_ours() {
            self.claim()?;
        }
        if let Some(old) = self.expected.replace(self.path.clone()).filter(|old| *old != self.path)
        {
            let old = old.display();
            let notice =
                format!("{old} {cause}. The game is now saved in {}.", self.path.display());
            self.moved = Some(plain(&notice));
        }
        storage::replace(&self.path, bytes)?;
        self.saved = Some(bytes.into());
        Ok(())
    }

    /// Makes an empty file under the first name that nothing has.
    fn claim(&mut self) -> io::Result<()> {
        let mut path = self.path.clone();
        for number in 2.. {
            match storage::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    path = with_number(&self.pattern, number);
                }
                Err(error) => return Err(error),
                Ok(()) => break,
            }
        }
        // The old lock goes first, since a file that was deleted is made again under its name.
        self.lock = None;
        self.lock = Lock::take(&path, self.port).ok().flatten();
        self.path = path;
        self.saved = Some(Vec::new());
        Ok(())
    }
}

fn with_number(pattern: &Path, number: u64) -> PathBuf {
    let mut name = pattern.with_extension("").into_os_string();
    name.push(format!("-{number}."));
    name.push(pattern.extension().unwrap_or_default());
    name.into()
}
