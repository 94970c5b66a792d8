//! The command of an outside bot, and the files that it names.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::snapshot::Snapshot;
use super::words::Words;
use crate::bots::{BotFault, StartError};
use crate::input::settings::{Domain, Text};
use crate::input::{Assignment, InputError, unknown};
use crate::migrate::WRITTEN_BY;

/// All that the file of an outside bot may hold.
const KEYS: [&str; 7] = ["command", "directory", "name", "about", "game", "format", WRITTEN_BY];
/// How much of its command stands in a bot's default name.
const NAME_CHARACTERS: usize = 80;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// At least one: the program, then its arguments.
    words: Vec<String>,
    /// Where it runs, and what its paths are relative to.
    directory: PathBuf,
}

impl Program {
    /// Takes `command` and `directory` out of the keys of a bot file in `folder`.
    pub(crate) fn take(
        keys: &mut Vec<Assignment>,
        folder: &Path,
    ) -> Result<Option<Self>, InputError> {
        let mut take = |key| keys.iter().position(|given| given.is(key)).map(|at| keys.remove(at));
        let Some(command) = take("command") else { return Ok(None) };
        let within = take("directory").map(|directory| directory.read(&Text)).transpose()?;
        let directory = Path::new(".").join(folder).join(within.unwrap_or_default());
        let directory = dunce::canonicalize(&directory)
            .or_else(|_| std::path::absolute(&directory))
            .unwrap_or(directory);
        let strange = keys.iter().filter(|given| !KEYS.iter().any(|key| given.is(key)));
        InputError::any(strange.map(|given| unknown("key", &given.key, KEYS).at(&given.origin)))?;
        Ok(Some(Self { words: command.read(&Words::HOST)?, directory }))
    }

    /// What results call it if it is given no name.
    pub(crate) fn name(&self) -> String {
        let command = shell_words::join(&self.words);
        match command.char_indices().nth(NAME_CHARACTERS) {
            Some((end, _)) => format!("exec:{}...", &command[..end]),
            None => format!("exec:{command}"),
        }
    }

    /// The keys of a bot file that gives this program from any folder.
    pub(crate) fn keys(&self) -> toml::Table {
        let keys = [
            ("command", Words::HOST.write(&self.words)),
            ("directory", self.directory.to_string_lossy().as_ref().into()),
        ];
        keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    /// The program's own file, and each file that is a word of the command or follows the `=` in one.
    pub(super) fn snapshot(&self) -> Snapshot {
        let values = self.words[1..].iter().filter_map(|word| Some(word.split_once('=')?.1));
        let arguments = self.words[1..].iter().map(String::as_str).chain(values);
        let paths = arguments.map(|word| self.directory.join(word));
        Snapshot::of(paths.chain(self.executable()))
    }

    /// Whether the commands differ only in how they spell paths. Links are not followed, since a
    /// program may act on the name that it is run by.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let same_file = |ours: &str, theirs: &str| {
            let path = self.directory.join(ours);
            path == self.directory.join(theirs) && path.is_file()
        };
        let same_word = |(ours, theirs): (&String, &String)| {
            let values = ours.split_once('=').zip(theirs.split_once('='));
            ours == theirs
                || same_file(ours, theirs)
                || values.is_some_and(|(a, b)| a.0 == b.0 && same_file(a.1, b.1))
        };
        let file = self.executable();
        let same_executable = file.is_some() && file == other.executable();
        self.directory == other.directory
            && self.words.len() == other.words.len()
            && (self.words[0] == other.words[0] || same_executable)
            && self.words.iter().zip(&other.words).skip(1).all(same_word)
    }

    /// The file that the first word stands for. A bare name is looked for in `PATH`.
    fn executable(&self) -> Option<PathBuf> {
        which::which_in(&self.words[0], std::env::var_os("PATH"), &self.directory).ok()
    }

    pub(super) fn command(&self) -> Command {
        let name = &self.words[0];
        let is_path = name.contains(std::path::is_separator);
        let written = if is_path { self.directory.join(name) } else { name.into() };
        // Windows searches in an order of its own, and could run a file that was not hashed.
        let found = if cfg!(windows) { self.executable() } else { None };
        let mut command = Command::new(found.unwrap_or(written));
        command.args(&self.words[1..]).current_dir(&self.directory);
        command
    }

    /// Why it did not start, with what to do about it.
    pub(super) fn explain(&self, error: &io::Error) -> StartError {
        let name = &self.words[0];
        let directory = self.directory.display();
        let is_here = self.directory.join(name).is_file();
        let hint = match error.kind() {
            _ if !self.directory.is_dir() => format!("; there is no folder {directory}"),
            io::ErrorKind::NotFound if is_here && !name.contains(std::path::is_separator) => {
                format!("; for the file in {directory}, write ./{name}")
            }
            io::ErrorKind::PermissionDenied if is_here => {
                "; make it executable, or put its interpreter before it".to_owned()
            }
            _ => String::new(),
        };
        let cause = format!("names `{name}`, which cannot be run: {error}{hint}");
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => StartError::Missing(cause),
            _ => BotFault::failed(format!("could not be given a process: {error}")).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_a_file_that_can_be_run_with_any_ending_that_its_platform_adds() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(format!("mybot{}", std::env::consts::EXE_SUFFIX));
        std::fs::write(&file, "a program").unwrap();
        let program = Program { words: vec!["./mybot".into()], directory: folder.path().into() };
        #[cfg(unix)]
        {
            assert_eq!(program.executable(), None, "it may not be executed yet");
            std::fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o755))
                .unwrap();
        }
        assert_eq!(program.executable(), Some(file));
    }
}
