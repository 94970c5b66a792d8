//! A question and the conditions to ask it under: a TOML file, or flags that build the same value.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::{GameKind, Study, balance, flock, tuning, versus, with_game};
use crate::game::{Configurable, MAX_PLAYERS, SetSource, Setup};
use crate::input::settings::{ListOf, OneOf, SpannedTable, Text, Whole};
use crate::input::{Assignment, InputError, Misplaced, TextFile, names_toml_file, unknown};

/// A trillion deals keeps every 128-bit tally far from overflow.
pub(crate) const DEALS: Whole<i64> = Whole(1..=1_000_000_000_000);
/// What TOML can hold.
pub(crate) const SEEDS: Whole<i64> = Whole(0..=i64::MAX);

const KEYS: [&str; 8] = ["format", "study", "game", "sets", "players", "deals", "seed", "rules"];

/// What is asked, with the part of the experiment that only this study has.
#[derive(Clone, Debug)]
pub(crate) enum Question {
    Match(versus::Plan),
    Flock(Box<flock::Plan>),
    Balance(Box<balance::Plan>),
    Tune(tuning::Plan),
}

/// How a study reads its own keys. Paths in them are relative to the folder.
type Reader = fn(&TextFile, &Path) -> Result<Question, InputError>;

/// The value of `study`, the keys it adds, and their reader.
const STUDIES: &[(&str, &[&str], Reader)] = &[
    ("match", versus::Plan::KEYS, |file, folder| {
        versus::Plan::read(file, folder).map(Question::Match)
    }),
    ("flock", flock::Plan::KEYS, |file, folder| {
        flock::Plan::read(file, folder).map(Question::Flock)
    }),
    ("balance", balance::Plan::KEYS, |file, folder| {
        balance::Plan::read(file, folder).map(Box::new).map(Question::Balance)
    }),
    ("tune", tuning::Plan::KEYS, |file, folder| {
        tuning::Plan::read(file, folder).map(Question::Tune)
    }),
];

/// An experiment that has not yet been checked against its game.
#[derive(Clone, Debug)]
pub(crate) struct Experiment {
    pub(crate) question: Question,
    pub(crate) game: GameKind,
    /// Names or paths, and where they were given. `None` is the game's default.
    pub(crate) sets: Option<(Vec<String>, String)>,
    pub(crate) players: usize,
    pub(crate) rules: Vec<Assignment>,
    /// For each stage. `None` is the study's default.
    pub(crate) deals: Option<u64>,
    pub(crate) seed: u64,
    /// Where to write the games. It is no part of what is asked, so files do not hold it.
    pub(crate) record: Option<PathBuf>,
    misplaced: Misplaced,
}

#[derive(Deserialize)]
struct Rules {
    rules: Option<Spanned<SpannedTable>>,
}

impl Experiment {
    pub(crate) fn new(question: Question) -> Self {
        Self {
            question,
            game: GameKind::default(),
            sets: None,
            players: 2,
            rules: Vec::new(),
            deals: None,
            seed: 1,
            record: None,
            misplaced: Misplaced::default(),
        }
    }

    /// Paths in `file` are relative to `folder`.
    pub(crate) fn read(file: &TextFile, folder: &Path) -> Result<Self, InputError> {
        let table: SpannedTable = file.parse()?;
        let misplaced = Misplaced::find(file, "experiment", is_misplaced);
        match Self::from_table(&table, file, folder) {
            Ok(experiment) => Ok(Self { misplaced, ..experiment }),
            Err(error) => Err(misplaced.explain(error)),
        }
    }

    fn from_table(
        table: &SpannedTable,
        file: &TextFile,
        folder: &Path,
    ) -> Result<Self, InputError> {
        let given = |key: &str| {
            let (key, value) = table.iter().find(|(given, _)| given.get_ref() == key)?;
            Some(Assignment::new(key.get_ref(), value.clone(), &file.place(key.span())))
        };
        given("format").map(|format| format.read(&Whole(1..=1))).transpose()?;
        let names: Vec<(&str, usize)> = STUDIES.iter().map(|study| study.0).zip(0..).collect();
        let study = given("study").map(|study| study.read(&OneOf(&names))).transpose()?;
        let studies = study.map_or(STUDIES, |study| &STUDIES[study..=study]);
        let mut known = KEYS.to_vec();
        known.extend(studies.iter().flat_map(|study| study.1));
        let strange = table.keys().filter(|key| !known.contains(&key.get_ref().as_str()));
        InputError::any(strange.map(|key| {
            let (name, place) = (key.get_ref(), file.place(key.span()));
            let is_rule = GameKind::NAMES.0.iter().any(|(_, game)| game.has_rule(name));
            let misplaced =
                || InputError::new(format!("`{name}` is a rule: put it under a line `[rules]`"));
            if is_rule { misplaced() } else { unknown("key", name, &known) }.at(place)
        }))?;
        let Some(study) = study else {
            let names: Vec<&str> = STUDIES.iter().map(|study| study.0).collect();
            let fault =
                format!("the key `study` is missing; it must be one of {}", names.join(", "));
            return Err(InputError::new(fault).at(&file.name));
        };
        let mut experiment = Self::new(STUDIES[study].2(file, folder)?);
        InputError::collect(
            KEYS.into_iter().filter_map(given).map(|key| experiment.set(&key, folder)),
        )?;
        if let Some(rules) = file.parse::<Rules>()?.rules {
            experiment.rules = Assignment::from_table(rules.get_ref(), file);
        }
        Ok(experiment)
    }

    /// Sets `game`, `sets`, `players`, `deals` or `seed`, from a file or from a flag.
    pub(crate) fn set(&mut self, given: &Assignment, folder: &Path) -> Result<(), InputError> {
        match given.key.as_str() {
            "game" => self.game = given.read(&GameKind::NAMES)?,
            "sets" => self.sets = Some((read_sets(given, folder)?, given.origin.clone())),
            "players" => self.players = given.read(&Whole(2..=MAX_PLAYERS as u8))?.into(),
            "deals" => self.deals = Some(given.read(&DEALS)?.unsigned_abs()),
            "seed" => self.seed = given.read(&SEEDS)?.unsigned_abs(),
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn setup<G: Configurable>(&self) -> Result<Setup, InputError> {
        let here = Path::new("");
        let sets = match &self.sets {
            Some((names, origin)) => find_sets::<G>(names, origin)?,
            None => Setup::new::<G>(G::DEFAULT_SETS, here, self.players)?.sets,
        };
        Ok(Setup { sets, players: self.players, rules: self.rules.clone(), pair_decks: false })
    }

    /// Checks everything, so that no fault is found after the first game.
    pub(crate) fn prepare(&self) -> Result<Box<dyn Study>, InputError> {
        let explain = |error| self.rule_of_another_game().unwrap_or(self.misplaced.explain(error));
        self.study().map_err(explain)
    }

    fn rule_of_another_game(&self) -> Option<InputError> {
        self.rules.iter().filter(|rule| !self.game.has_rule(&rule.key)).find_map(|rule| {
            let (name, _) = GameKind::NAMES.0.iter().find(|(_, game)| game.has_rule(&rule.key))?;
            let fault = format!("`{}` is a rule of another game; set the game to {name}", rule.key);
            Some(InputError::new(fault).at(&rule.origin))
        })
    }

    fn study(&self) -> Result<Box<dyn Study>, InputError> {
        match &self.question {
            Question::Tune(plan) => {
                with_game!(self.game, G => Ok(Box::new(tuning::Tuning::<G>::new(self, plan)?)))
            }
            Question::Match(plan) => {
                with_game!(self.game, G => Ok(Box::new(versus::Versus::<G>::new(self, plan)?)))
            }
            Question::Balance(plan) => {
                with_game!(self.game, G => Ok(Box::new(balance::Balance::<G>::new(self, plan)?)))
            }
            Question::Flock(plan) => Ok(Box::new(flock::Flock::new(self, plan)?)),
        }
    }
}

/// Whether `key` belongs at the top of an experiment, and has no meaning in `table`.
fn is_misplaced(table: &str, key: &str) -> bool {
    let own: &[&str] = match table {
        "variant" | "condition" | "grid" | "across" => &["sets", "players", "rules", "bot"],
        "find" => &["tolerance"],
        "bot" | "bots" | "against" => &["format", "game"],
        "rules" => &[],
        _ => return KEYS.contains(&key),
    };
    let mut top = KEYS.iter().chain(STUDIES.iter().flat_map(|study| study.1));
    !own.contains(&key) && top.any(|top| *top == key)
}

/// A list of sets, or one text with commas. Paths are joined to `folder`.
pub(crate) fn read_sets(given: &Assignment, folder: &Path) -> Result<Vec<String>, InputError> {
    let mut names = given.read(&ListOf(32, Text))?;
    if let Some(text) = given.value.as_str() {
        names = text.split(',').map(str::to_owned).collect();
    }
    let names = names.iter().map(|name| name.trim());
    let located = |name: &str| match names_toml_file(name) {
        true => folder.join(name).to_string_lossy().into_owned(),
        false => name.to_owned(),
    };
    Ok(names.map(located).collect())
}

/// Finds sets that `read_sets` has listed.
pub(crate) fn find_sets<G: Configurable>(
    names: &[String],
    origin: &str,
) -> Result<Vec<SetSource>, InputError> {
    let setup = Setup::new::<G>(names, Path::new(""), 2);
    setup.map(|setup| setup.sets).map_err(|fault| fault.at(origin))
}
