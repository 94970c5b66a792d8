//! A file that the user names for a command's output, written without losing what is there.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use clap::Args;

use crate::game::SetSource;
use crate::input::InputError;
use crate::store::files;

/// Far more than the page of the longest game takes.
const MAX_SEALED_BYTES: u64 = 64 << 20;
const SEAL_START: &str = "<!-- bellwether checksum ";
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The flag of every command that writes an [`OutputFile`].
#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct Force {
    /// Replace the output file, whatever it holds
    #[arg(long)]
    pub(super) force: bool,
}

/// It replaces only an empty file or one that is surely ours, unless forced.
pub(super) struct OutputFile {
    pub(super) path: PathBuf,
    force: bool,
    sealed: bool,
}

impl OutputFile {
    /// For HTML or SVG. A checksum in a last comment tells our unedited file from any other, so
    /// another is refused here, before any work is done.
    pub(super) fn sealed(path: &Path, Force { force }: Force) -> Result<Self, InputError> {
        let file = Self { path: path.to_owned(), force, sealed: true };
        file.check(None).map(|()| file)
    }

    /// For a format without comments. A file is ours only if it already holds the new content,
    /// so it is [`Self::write`] that refuses another.
    pub(super) fn unsealed(path: &Path, Force { force }: Force) -> Result<Self, InputError> {
        let file = Self { path: path.to_owned(), force, sealed: false };
        file.check(None).map(|()| file)
    }

    /// Refuses to be one of the command's own inputs, even if forced.
    pub(super) fn protect(&self, input: &Path) -> Result<(), InputError> {
        let real = |path: &Path| path.canonicalize().ok().filter(|path| path.is_file());
        if real(&self.path).is_some_and(|output| real(input) == Some(output)) {
            return Err(self.refusal("this command reads the file; name another for its output"));
        }
        Ok(())
    }

    /// The same for those of `sets` that are a user's files.
    pub(super) fn protect_sets(&self, sets: &[SetSource]) -> Result<(), InputError> {
        let mut own = sets.iter().filter(|set| !set.built_in);
        own.try_for_each(|set| self.protect(Path::new(&set.file.name)))
    }

    /// Makes any missing folder. A reader sees the old file or the whole new one.
    pub(super) fn write(&self, content: &[u8]) -> anyhow::Result<()> {
        self.check(Some(content))?;
        let seal = if self.sealed { seal_of(content) } else { String::new() };
        Target::of(&self.path).write(&[content, seal.as_bytes()].concat()).map_err(|error| {
            anyhow!("cannot write {}: {error}{}", self.path.display(), files::if_in_use(&error))
        })
    }

    fn check(&self, content: Option<&[u8]>) -> Result<(), InputError> {
        if self.path.is_dir() {
            return Err(self.refusal("this is a folder; name a file"));
        }
        let Target::File(path) = Target::of(&self.path) else { return Ok(()) };
        let Ok(old) = path.metadata() else { return Ok(()) };
        if old.permissions().readonly() {
            return Err(self.refusal("the file is read-only; name another"));
        }
        let read = |most: u64| {
            let mut bytes = Vec::new();
            let read =
                File::open(&path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
            read.map_err(|error| {
                self.refusal(&format!("cannot read the file: {error}{}", files::if_in_use(&error)))
            })?;
            Ok::<_, InputError>(Some(bytes).filter(|bytes| bytes.len() as u64 <= most))
        };
        let fault = match content {
            _ if self.force || old.len() == 0 => return Ok(()),
            _ if self.sealed => match read(MAX_SEALED_BYTES)? {
                Some(old) if is_sealed(&old) => return Ok(()),
                _ => "the file exists, and is not a page or picture as Bellwether wrote it",
            },
            Some(new) if read(new.len() as u64)?.as_deref() != Some(new) => {
                "the file exists, and holds something else"
            }
            _ => return Ok(()),
        };
        Err(self.refusal(&format!("{fault}; name another, or replace it with --force")))
    }

    fn refusal(&self, fault: &str) -> InputError {
        InputError::new(fault).at(self.path.display())
    }
}

fn seal_of(content: &[u8]) -> String {
    format!("{SEAL_START}{:08x} -->\n", crc32fast::hash(content))
}

fn is_sealed(bytes: &[u8]) -> bool {
    let (content, seal) = bytes.split_at(bytes.len().saturating_sub(seal_of(&[]).len()));
    seal == seal_of(content).as_bytes()
}

/// What a path leads to.
enum Target {
    /// Written through our own handle, since a second one would overwrite what is printed.
    Stdout,
    /// A device, a pipe or an open descriptor: added to, and never replaced.
    Stream(PathBuf),
    /// An ordinary file or none yet, past any symbolic links, which stay as they are.
    File(PathBuf),
}

impl Target {
    fn of(given: &Path) -> Self {
        if files::is_device(given) {
            return Self::Stream(given.to_owned());
        }
        let mut path = given.to_owned();
        for _ in 0..MAX_LINKS {
            let folder = path.parent().unwrap_or(Path::new(""));
            if ["/dev/fd", "/proc/self/fd"].map(Path::new).contains(&folder) {
                return if path.ends_with("1") { Self::Stdout } else { Self::Stream(path) };
            }
            match path.read_link() {
                Ok(next) => path = folder.join(next),
                Err(_) if given.exists() && !path.is_file() => break,
                Err(_) => return Self::File(path),
            }
        }
        Self::Stream(given.to_owned())
    }

    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::Stream(path) => File::options().append(true).open(path)?.write_all(bytes),
            Self::File(path) => {
                fs::create_dir_all(path.parent().unwrap_or(path))?;
                files::replace(path, bytes)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_without_a_seal_is_replaced_only_if_empty_identical_or_forced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.jsonl");
        for (old, force, replaced) in [
            ("", false, true),
            ("{1}\n", false, true),
            ("{1}\n{2}\n", false, false),
            ("{1}", false, false),
            ("{2}\n", false, false),
            ("{2}\n", true, true),
        ] {
            fs::write(&path, old).unwrap();
            let written = OutputFile::unsealed(&path, Force { force }).unwrap().write(b"{1}\n");
            assert_eq!(written.is_err_and(|error| error.is::<InputError>()), !replaced, "{old}");
            assert_eq!(fs::read_to_string(&path).unwrap(), if replaced { "{1}\n" } else { old });
        }
    }
}
