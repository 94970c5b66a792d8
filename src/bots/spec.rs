//! A bot as a user names it: a roster name with settings, a file, or a table in an experiment.

use std::path::Path;
use std::sync::Arc;

use toml::Value;

use super::{GAMES, InProcess, LEARNED, Program, locate_network, roster};
use crate::input::settings::{Domain, OneOf, SpannedTable, Text};
use crate::input::{
    Assignment, InputError, Misplaced, TextFile, names_toml_file, same_name, unknown,
};
use crate::migrate;

pub(super) const BASE: &str = "base";
/// It improves from release to release.
pub(super) const USUAL_BASE: &str = "greedy";
const BASES: OneOf<'_, &str> = OneOf(&[(USUAL_BASE, USUAL_BASE), ("greedy-1", "greedy-1")]);
/// What the key of a retired switch starts with.
pub(super) const RETIRED: &str = "retired.";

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
    /// For a bot in this process, with a number that tells it from the others.
    pub(crate) in_process: Option<(usize, Arc<dyn InProcess>)>,
    /// The one game that it is meant for, if any.
    pub(crate) game: Option<&'static str>,
    /// The built-in bot that gives it the settings that it leaves out.
    pub(super) base: &'static str,
    /// Switches that no bot has any more, but by which an experiment tells its bots apart.
    pub(super) retired: Vec<Assignment>,
    /// Each with the one game it applies to, if any. A later one wins over an earlier one.
    settings: Vec<(Option<&'static str>, Assignment)>,
    /// How many of those, at the start, are the roster's and not the user's.
    from_roster: usize,
}

impl BotSpec {
    pub(crate) fn roster() -> Result<Vec<Self>, InputError> {
        InputError::collect(roster::names().map(Self::built_in))
    }

    pub(crate) fn built_in(name: &str) -> Result<Self, InputError> {
        let file = roster::file(name)?;
        let spec = Self::from_file(&file.name, &file)?;
        Ok(Self { from_roster: spec.settings.len(), ..spec })
    }

    pub(crate) fn in_process(
        name: &str,
        number: usize,
        bot: Arc<dyn InProcess>,
    ) -> Result<Self, InputError> {
        let name = Assignment::new("name", name, "a bot").read(&Text)?;
        Ok(Self { name, in_process: Some((number, bot)), ..Self::built_in("random")? })
    }

    /// The bots whose settings it starts from, in the order in which they apply.
    pub(super) fn bases(&self, game: &str) -> Result<Vec<Self>, InputError> {
        let names: &[&str] = match self.algorithm {
            Algorithm::Random => &[],
            Algorithm::Greedy => &[self.base],
            Algorithm::Mcts => &[self.base, "mcts"],
        };
        let evaluation = self.settings_for(game).filter(|setting| setting.is("evaluation")).last();
        let is_learned = evaluation.is_some_and(|setting| {
            setting.value.as_str().is_some_and(|name| same_name(name, LEARNED))
        });
        let learned: &[&str] = match self.algorithm {
            _ if !is_learned => &[],
            Algorithm::Mcts => &["learned-full", "learned-mcts"],
            Algorithm::Greedy | Algorithm::Random => &["learned-full", "learned"],
        };
        InputError::collect(names.iter().chain(learned).map(|name| Self::built_in(name)))
    }

    /// Reads `exec:COMMAND`, or else `NAME` or `FILE.toml`, either with `:KEY=VALUE,...`. Paths are
    /// relative to `folder`.
    pub(crate) fn parse(text: &str, folder: &Path) -> Result<Self, InputError> {
        let text = text.trim();
        let origin = format!("bot `{text}`");
        if let Some((_, command)) = text.split_once(':').filter(|(kind, _)| same_name(kind, "exec"))
        {
            let command = Assignment::new("command", command, &origin);
            return Self::from_keys(None, vec![command], &origin, folder);
        }
        let file_end = text.to_ascii_lowercase().find(".toml:").map(|at| at + ".toml".len());
        let is_built_in = |(base, _)| roster::names().any(|name| same_name(name, base));
        let is_file = names_toml_file(text) && !text.split_once(':').is_some_and(is_built_in);
        let colon = if is_file { None } else { file_end.or(text.find(':')) };
        let (base, settings) = colon.map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
        let mut spec = if names_toml_file(base) {
            let stem = Path::new(base).file_stem().unwrap_or_default().to_string_lossy();
            Self::from_file(&stem, &TextFile::read(&folder.join(base))?)?
        } else {
            Self::built_in(base).map_err(|fault| {
                if !base.is_empty() && folder.join(base).is_dir() {
                    InputError::new(format!(
                        "`{base}` is a folder, not a bot; name a bot file in it, such as {}",
                        Path::new(base).join("trained.toml").display()
                    ))
                } else {
                    fault
                }
            })?
        };
        let settings: Vec<&str> =
            settings.split(',').filter(|text| !text.trim().is_empty()).collect();
        if !settings.is_empty() {
            spec.name = format!("{}:{}", spec.name, settings.join(","));
        }
        for mut setting in
            InputError::collect(settings.iter().map(|text| Assignment::parse(text, &origin)))?
        {
            if setting.is("name") {
                spec.name = setting.read(&Text)?;
            } else {
                locate_network(&mut setting, folder);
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
        let today = migrate::bot_file(file)?;
        let keys = Assignment::from_table(&today.parse::<SpannedTable>()?, &today);
        let folder = Path::new(&file.name).parent().unwrap_or(Path::new(""));
        let is_misplaced =
            |_: &str, key: &str| ["algorithm", "name", "about", "command"].contains(&key);
        Self::from_keys(Some(name), keys, &file.name, folder)
            .map_err(|error| Misplaced::find(file, "bot", is_misplaced).explain(error))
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
        take("format").map_or(Ok(()), |format| migrate::BOT.check_key(&format))?;
        take(migrate::WRITTEN_BY);
        let base = take(BASE).map_or(Ok(USUAL_BASE), |base| base.read(&BASES))?;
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
        let mut retired: Vec<_> = keys.extract_if(.., |key| key.key.starts_with(RETIRED)).collect();
        for switch in &mut retired {
            switch.key.drain(..RETIRED.len());
        }
        let with_game = |mut setting: Assignment| {
            locate_network(&mut setting, folder);
            let Some((table, key)) = setting.key.split_once('.') else {
                return Ok((None, setting));
            };
            let game = GAMES.into_iter().find(|game| same_name(game, table));
            let game = game.ok_or_else(|| unknown("game", table, GAMES).at(&setting.origin))?;
            setting.key = key.to_owned();
            Ok((Some(game), setting))
        };
        let settings = InputError::collect(keys.into_iter().map(with_game))?;
        let fallback = ALGORITHMS.write(&algorithm);
        let name =
            given_name.unwrap_or_else(|| name.or(fallback.as_str()).unwrap_or_default().to_owned());
        Ok(Self {
            name,
            about,
            algorithm,
            program,
            in_process: None,
            game,
            base,
            retired,
            settings,
            from_roster: 0,
        })
    }

    /// This bot without its program, if it has one.
    pub(crate) fn stand_in(&self) -> Self {
        Self { program: None, in_process: None, ..self.clone() }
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

    /// Whether it, or a bot that it starts from, gives `key` a value in `game`.
    pub(crate) fn sets(&self, game: &str, key: &str) -> bool {
        let bases = self.bases(game).unwrap_or_default();
        bases.iter().chain([self]).any(|bot| bot.settings_for(game).any(|setting| setting.is(key)))
    }

    /// Its settings for `game`: those that the roster gave it, and then those of the user.
    pub(super) fn split_settings(&self, game: &str) -> [Vec<Assignment>; 2] {
        let (roster, user) = self.settings.split_at(self.from_roster);
        [roster, user].map(|settings| for_game(settings, game).collect())
    }

    pub(super) fn settings_for(&self, game: &str) -> impl Iterator<Item = Assignment> {
        for_game(&self.settings, game)
    }
}

fn for_game(
    settings: &[(Option<&'static str>, Assignment)],
    game: &str,
) -> impl Iterator<Item = Assignment> {
    let own = settings.iter().filter(move |(only, _)| only.is_none_or(|only| only == game));
    own.map(|(_, setting)| setting.clone())
}
