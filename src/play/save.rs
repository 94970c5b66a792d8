//! The record file of one game, which never takes the place of another file.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::arena::files;
use crate::input::InputError;

pub(super) struct SaveFile {
    path: PathBuf,
    /// Other names are this, a hyphen and a number.
    stem: PathBuf,
    /// What the file holds if nobody else has touched it. `None` until it is made.
    saved: Option<Vec<u8>>,
}

impl SaveFile {
    /// A file that is to be made.
    pub(super) fn named(path: &Path) -> Self {
        Self { path: path.to_owned(), stem: path.with_extension(""), saved: None }
    }

    /// The first of `NAME-1.jsonl`, `NAME-2.jsonl` and so on that is free.
    pub(super) fn numbered(folder: &Path, name: &str) -> Self {
        let stem = folder.join(name);
        Self { path: with_number(&stem, 1), stem, saved: None }
    }

    /// The file that the game has been read from.
    pub(super) fn existing(path: &Path) -> Result<Self, InputError> {
        let fault = |error| InputError::new(format!("cannot read the file: {error}"));
        let saved = fs::read(path).map_err(|error| fault(error).at(path.display()))?;
        Ok(Self { saved: Some(saved), ..Self::named(path) })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Goes over to a new file if this one is read-only or holds anything but the last save.
    pub(super) fn write(&mut self, text: &str) -> io::Result<()> {
        if !self.is_ours() {
            self.claim()?;
        }
        // A symbolic link stays as it is.
        files::replace(&self.path.canonicalize()?, text.as_bytes())?;
        self.saved = Some(text.into());
        Ok(())
    }

    fn is_ours(&self) -> bool {
        let (Some(saved), Ok(file)) = (&self.saved, self.path.metadata()) else { return false };
        !file.permissions().readonly()
            && file.len() == saved.len() as u64
            && fs::read(&self.path).is_ok_and(|now| now == *saved)
    }

    /// Makes an empty file under the first name that nothing has.
    fn claim(&mut self) -> io::Result<()> {
        fs::create_dir_all(self.folder())?;
        let mut path = self.path.clone();
        for number in 2.. {
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    path = with_number(&self.stem, number);
                }
                Err(error) => return Err(error),
                Ok(_) => break,
            }
        }
        (self.path, self.saved) = (path, Some(Vec::new()));
        Ok(())
    }
}

fn with_number(stem: &Path, number: u64) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(format!("-{number}.jsonl"));
    name.into()
}
