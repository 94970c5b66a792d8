//! The command of an outside bot, and the files that it names.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use sha2::{Digest, Sha256};

use crate::bots::{BotFault, StartError};
use crate::input::settings::{Domain, Text};
use crate::input::{Assignment, InputError, unknown};

/// All that the file of an outside bot may hold.
const KEYS: [&str; 6] = ["command", "directory", "name", "about", "game", "format"];
/// How much of its command stands in a bot's default name.
const NAME_CHARACTERS: usize = 80;

/// A command, which is split as a shell would split it. Nothing in it is expanded.
struct Words;

impl Domain for Words {
    type Item = Vec<String>;

    fn read(&self, value: &toml::Value) -> Option<Vec<String>> {
        shell_words::split(value.as_str()?).ok().filter(|words| !words.is_empty())
    }

    fn write(&self, words: &Vec<String>) -> toml::Value {
        shell_words::join(words).into()
    }

    fn expected(&self) -> String {
        "a program and its arguments, with every quote closed, such as \"python3 bot.py\""
            .to_owned()
    }
}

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
        let directory = directory
            .canonicalize()
            .or_else(|_| std::path::absolute(&directory))
            .unwrap_or(directory);
        let strange = keys.iter().filter(|given| !KEYS.iter().any(|key| given.is(key)));
        InputError::any(strange.map(|given| unknown("key", &given.key, KEYS).at(&given.origin)))?;
        Ok(Some(Self { words: command.read(&Words)?, directory }))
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
            ("command", Words.write(&self.words)),
            ("directory", self.directory.to_string_lossy().as_ref().into()),
        ];
        keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    /// A hash of the program's own file and of each file that is a word of the command, or follows
    /// the `=` in one. What cannot be read counts as absent: starting the bot will say why.
    pub(crate) fn fingerprint(&self) -> String {
        let values = self.words[1..].iter().filter_map(|word| Some(word.split_once('=')?.1));
        let arguments = self.words[1..].iter().map(String::as_str).chain(values);
        let paths = arguments.map(|word| self.directory.join(word)).chain(self.executable());
        let mut hash = Sha256::new();
        for file in paths.filter(|path| path.is_file()).filter_map(|path| digest(&path).ok()) {
            hash.update(file);
        }
        hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The file that the first word stands for. A bare name is looked for in `PATH`.
    fn executable(&self) -> Option<PathBuf> {
        let name = &self.words[0];
        if name.contains(std::path::is_separator) {
            return Some(self.directory.join(name));
        }
        let folders = std::env::var_os("PATH")?;
        let places = std::env::split_paths(&folders);
        places.map(|place| self.directory.join(place).join(name)).find(|path| path.is_file())
    }

    pub(super) fn command(&self) -> Command {
        let name = &self.words[0];
        let is_path = name.contains(std::path::is_separator);
        let mut command =
            Command::new(if is_path { self.directory.join(name) } else { name.into() });
        command.args(&self.words[1..]).current_dir(&self.directory);
        command
    }

    /// Why it did not start, with what to do about it.
    pub(super) fn explain(&self, error: &io::Error) -> StartError {
        let (name, directory) = (&self.words[0], self.directory.display());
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

fn digest(path: &Path) -> io::Result<impl AsRef<[u8]> + use<>> {
    let (mut file, mut hash, mut chunk) = (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
    while let length @ 1.. = file.read(&mut chunk)? {
        hash.update(&chunk[..length]);
    }
    Ok(hash.finalize())
}
