//! A bot as a user names it: a roster name with settings, a file, or a table in an experiment.

use std::path::Path;

use toml::Value;

use super::Program;
use crate::input::settings::{Domain, OneOf, SpannedTable, Text, Whole};
use crate::input::{Assignment, InputError, TextFile, names_toml_file, same_name, unknown};

macro_rules! roster {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../bots/", $name, ".toml")))),*] };
}

/// Name and text of each built-in bot.
const ROSTER: &[(&str, &str)] = roster![
    "random",
    "greedy",
    "mcts",
    "mcts-strong",
    "mcts-plain",
    "timid",
    "bold",
    "no-shepherd"
];

/// The names of the tables that hold one game's settings.
const GAMES: [&str; 2] = ["carcassonne", "wooly"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Random,
    Greedy,
    Mcts,
}

pub(super) const ALGORITHMS: OneOf<'_, Algorithm> = OneOf(&[
    ("random", Algorithm::Random),
    ("greedy", Algorithm::Greedy),
    ("mcts", Algorithm::Mcts),
]);

/// A bot whose settings have not yet been checked against a game.
#[derive(Clone, Debug)]
pub(crate) struct BotSpec {
    /// What the results call it.
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) algorithm: Algorithm,
    /// For an outside bot, whose `algorithm` finishes the games that it forfeits.
    pub(crate) program: Option<Program>,
    /// The one game that it is meant for, if any.
    pub(crate) game: Option<&'static str>,
    /// Each with the one game it applies to, if any. A later one wins over an earlier one.
    settings: Vec<(Option<&'static str>, Assignment)>,
}

impl BotSpec {
    pub(crate) fn roster() -> Result<Vec<Self>, InputError> {
        InputError::collect(ROSTER.iter().map(|(name, _)| Self::built_in(name)))
    }

    pub(super) fn built_in(name: &str) -> Result<Self, InputError> {
        match ROSTER.iter().find(|(known, _)| same_name(known, name)) {
            Some((name, text)) => Self::from_file(name, &TextFile::new(name, text)),
            None if name.contains([' ', '.', '/']) => Err(InputError::new(format!(
                "unknown bot `{name}`; a bot file ends in .toml, and a program is named as in \
                 'exec:python3 bot.py' (`bellwether list protocol` says more)"
            ))),
            None => Err(unknown("bot", name, ROSTER.iter().map(|bot| bot.0))),
        }
    }

    /// Reads `exec:COMMAND`, or else `NAME` or `FILE.toml`, either with `:KEY=VALUE,...`. Paths are
    /// relative to `folder`.
    pub(crate) fn parse(text: &str, folder: &Path) -> Result<Self, InputError> {
        let text = text.trim();
        if let Some((_, command)) = text.split_once(':').filter(|(kind, _)| same_name(kind, "exec"))
        {
            let origin = format!("bot `{text}`");
            return Self::from_keys(
                None,
                vec![Assignment::new("command", command, &origin)],
                &origin,
                folder,
            );
        }
        let file_end = text.to_ascii_lowercase().find(".toml:").map(|at| at + ".toml".len());
        let colon = if names_toml_file(text) { None } else { file_end.or(text.find(':')) };
        let (base, settings) = colon.map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
        let mut spec = if names_toml_file(base) {
            let stem = Path::new(base).file_stem().unwrap_or_default().to_string_lossy();
            Self::from_file(&stem, &TextFile::read(&folder.join(base))?)?
        } else {
            Self::built_in(base)?
        };
        let origin = format!("bot `{text}`");
        let settings: Vec<&str> =
            settings.split(',').filter(|text| !text.trim().is_empty()).collect();
        if !settings.is_empty() {
            spec.name = format!("{}:{}", spec.name, settings.join(","));
        }
        for setting in
            InputError::collect(settings.iter().map(|text| Assignment::parse(text, &origin)))?
        {
            if setting.is("name") {
                spec.name = setting.read(&Text)?;
            } else {
                spec.settings.push((None, setting));
            }
        }
        Ok(spec)
    }

    /// Reads a bot in an experiment: text as for `parse`, or a table with the keys of a bot file.
    pub(crate) fn from_value(
        value: &Value,
        folder: &Path,
        origin: &str,
    ) -> Result<Self, InputError> {
        match value {
            Value::String(text) => Self::parse(text, folder).map_err(|fault| fault.at(origin)),
            Value::Table(table) => {
                let keys =
                    table.iter().flat_map(|(key, value)| Assignment::flatten(key, value, origin));
                Self::from_keys(None, keys.collect(), origin, folder)
            }
            _ => {
                Err(InputError::new(format!("a bot must be a name or a table, not {value}"))
                    .at(origin))
            }
        }
    }

    fn from_file(name: &str, file: &TextFile) -> Result<Self, InputError> {
        let keys = Assignment::from_table(&file.parse::<SpannedTable>()?, file);
        Self::from_keys(
            Some(name),
            keys,
            &file.name,
            Path::new(&file.name).parent().unwrap_or(Path::new("")),
        )
    }

    fn from_keys(
        name: Option<&str>,
        mut keys: Vec<Assignment>,
        origin: &str,
        folder: &Path,
    ) -> Result<Self, InputError> {
        let program = Program::take(&mut keys, folder)?;
        let outside_name = program.as_ref().map(Program::name);
        let name = name.or(outside_name.as_deref());
        let mut take =
            |key: &str| keys.iter().position(|given| given.is(key)).map(|at| keys.remove(at));
        take("format").map(|format| format.read(&Whole(1..=1))).transpose()?;
        let missing = format!(
            "the key `algorithm` is missing; it must be {}, unless there is a `command`",
            ALGORITHMS.expected()
        );
        let algorithm = match take("algorithm") {
            Some(algorithm) => algorithm.read(&ALGORITHMS)?,
            None if program.is_some() => Algorithm::Random,
            None => return Err(InputError::new(missing).at(origin)),
        };
        let given_name = take("name").map(|name| name.read(&Text)).transpose()?;
        let about = take("about").map(|about| about.read(&Text)).transpose()?.unwrap_or_default();
        let games = GAMES.map(|game| (game, game));
        let game = take("game").map(|game| game.read(&OneOf(&games))).transpose()?;
        let for_game = |mut setting: Assignment| {
            let Some((table, key)) = setting.key.split_once('.') else {
                return Ok((None, setting));
            };
            let game = GAMES.into_iter().find(|game| same_name(game, table));
            let game = game.ok_or_else(|| unknown("game", table, GAMES).at(&setting.origin))?;
            setting.key = key.to_owned();
            Ok((Some(game), setting))
        };
        let settings = InputError::collect(keys.into_iter().map(for_game))?;
        let fallback = ALGORITHMS.write(&algorithm);
        let name =
            given_name.unwrap_or_else(|| name.or(fallback.as_str()).unwrap_or_default().to_owned());
        Ok(Self { name, about, algorithm, program, game, settings })
    }

    /// This bot without its program, if it has one.
    pub(crate) fn stand_in(&self) -> Self {
        Self { program: None, ..self.clone() }
    }

    /// This bot with one more setting, which shows in its name.
    pub(crate) fn with(&self, setting: Assignment) -> Self {
        let mut spec = self.clone();
        let joint = if spec.name.contains(':') { ',' } else { ':' };
        let value = setting.value.as_str().map_or(setting.value.to_string(), str::to_owned);
        spec.name = format!("{}{joint}{}={value}", spec.name, setting.key);
        spec.settings.push((None, setting));
        spec
    }

    /// Whether it gives `key` a value in `game`.
    pub(crate) fn sets(&self, game: &str, key: &str) -> bool {
        self.settings_for(game).any(|setting| setting.is(key))
    }

    pub(super) fn settings_for(&self, game: &str) -> impl Iterator<Item = &Assignment> {
        let applies = move |only: &Option<&str>| only.is_none_or(|only| only == game);
        self.settings.iter().filter(move |(only, _)| applies(only)).map(|(_, setting)| setting)
    }
}
