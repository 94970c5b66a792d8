//! A question and the conditions to ask it under: a TOML file, or flags that build the same value.

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::{Parameters, Study, assess, balance, exploit, flock, training, tuning, versus};
use crate::games::{GameKind, Studied, with_game};
use crate::input::settings::{OneOf, SpannedTable};
use crate::input::{Assignment, InputError, Misplaced, TextFile, unknown};
use crate::migrate;
use crate::store::{Definition, EXPERIMENT_FILE, kept_sets};

const KEYS: [&str; 10] = [
    "format",
    migrate::WRITTEN_BY,
    "study",
    "game",
    "sets",
    "players",
    "deals",
    "seed",
    "rules",
    kept_sets::KEY,
];

/// What is asked, with the part of the experiment that only this study has.
#[derive(Clone, Debug)]
pub(crate) enum Question {
    Match(versus::Plan),
    Flock(Box<flock::Plan>),
    Balance(Box<balance::Plan>),
    Tune(tuning::Plan),
    Train(Box<training::Plan>),
    Exploit(exploit::Plan),
    Assess(Box<assess::Plan>),
}

/// How a study reads its own keys.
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
    ("train", training::Plan::KEYS, |file, folder| {
        training::Plan::read(file, folder).map(Question::Train)
    }),
    ("exploit", exploit::Plan::KEYS, |file, folder| {
        exploit::Plan::read(file, folder).map(Question::Exploit)
    }),
    ("assess", assess::Plan::KEYS, |file, folder| {
        assess::Plan::read(file, folder).map(Question::Assess)
    }),
];

/// The values of `study`.
pub(super) fn kinds_of_study() -> impl Iterator<Item = &'static str> {
    STUDIES.iter().map(|study| study.0)
}

/// An experiment that has not yet been checked against its game.
#[derive(Clone, Debug)]
pub(crate) struct Experiment {
    pub(crate) question: Question,
    pub(crate) parameters: Parameters,
    misplaced: Misplaced,
}

#[derive(Deserialize)]
struct Rules {
    rules: Option<Spanned<SpannedTable>>,
}

impl Experiment {
    pub(crate) fn new(question: Question) -> Self {
        Self { question, parameters: Parameters::default(), misplaced: Misplaced::default() }
    }

    /// Paths in `file` are relative to `folder`.
    pub(crate) fn read(file: &TextFile, folder: &Path) -> Result<Self, InputError> {
        let today = migrate::experiment(file)?;
        let table: SpannedTable = today.parse()?;
        let misplaced = Misplaced::find(file, "experiment", is_misplaced);
        match Self::from_table(&table, &today, folder) {
            Ok(experiment) => Ok(Self { misplaced, ..experiment }),
            Err(error) => Err(misplaced.explain(error)),
        }
    }

    /// The experiment whose deals a results folder holds.
    pub(crate) fn stored(folder: &Path) -> Result<(Definition, Self), InputError> {
        let (stored, is_unedited) = Definition::read(folder)?;
        let experiment = Self::read(&TextFile::read(&folder.join(EXPERIMENT_FILE))?, folder)?;
        if is_unedited {
            return Ok((stored, experiment));
        }
        let edited = experiment.prepare()?.resolved().definition();
        if edited.identity != stored.identity {
            let fault =
                "experiment.toml or its tiles were edited, and no longer describe the stored deals";
            return Err(InputError::new(fault).at(folder.display()));
        }
        Ok((edited, experiment))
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
        if let Some(tile) = table.keys().find(|key| key.get_ref() == "tile")
            && given("study").is_none()
        {
            let fault = "this is a tile file, not an experiment; `bellwether assess` takes one";
            return Err(InputError::new(fault).at(file.place(tile.span())));
        }
        given("format").map_or(Ok(()), |format| migrate::EXPERIMENT.check_key(&format))?;
        let names: Vec<(&str, usize)> = STUDIES.iter().map(|study| study.0).zip(0..).collect();
        let study = given("study").map(|study| study.read(&OneOf(&names))).transpose()?;
        let studies = study.map_or(STUDIES, |study| &STUDIES[study..=study]);
        let mut known = KEYS.to_vec();
        known.extend(studies.iter().flat_map(|study| study.1));
        let strange = table.keys().filter(|key| !known.contains(&key.get_ref().as_str()));
        InputError::any(strange.map(|key| {
            let name = key.get_ref();
            let place = file.place(key.span());
            let is_rule = GameKind::NAMES.0.iter().any(|(_, game)| game.has_rule(name));
            let misplaced =
                || InputError::new(format!("`{name}` is a rule: put it under a line `[rules]`"));
            if is_rule { misplaced() } else { unknown("key", name, &known) }.at(place)
        }))?;
        let Some(study) = study else {
            let names: Vec<_> = kinds_of_study().collect();
            let fault =
                format!("the key `study` is missing; it must be one of {}", names.join(", "));
            return Err(InputError::new(fault).at(&file.name));
        };
        let mut experiment = Self::new(STUDIES[study].2(file, folder)?);
        InputError::collect(
            KEYS.into_iter().filter_map(given).map(|key| experiment.parameters.set(&key, folder)),
        )?;
        if let Some(rules) = file.parse::<Rules>()?.rules {
            experiment.parameters.rules = Assignment::line_by_line(rules.get_ref(), file);
        }
        Ok(experiment)
    }

    /// Checks everything, so that no fault is found after the first game.
    pub(crate) fn prepare(&self) -> Result<Box<dyn Study>, InputError> {
        let explain = |error| self.rule_of_another_game().unwrap_or(self.misplaced.explain(error));
        with_game!(self.parameters.game, G => self.study::<G>()).map_err(explain)
    }

    fn rule_of_another_game(&self) -> Option<InputError> {
        let Parameters { game, rules, .. } = &self.parameters;
        rules.iter().filter(|rule| !game.has_rule(&rule.key)).find_map(|rule| {
            let (name, _) = GameKind::NAMES.0.iter().find(|(_, game)| game.has_rule(&rule.key))?;
            let fault = format!("`{}` is a rule of another game; set the game to {name}", rule.key);
            Some(InputError::new(fault).at(&rule.origin))
        })
    }

    fn study<G: Studied>(&self) -> Result<Box<dyn Study>, InputError> {
        let parameters = &self.parameters;
        Ok(match &self.question {
            Question::Tune(plan) => Box::new(tuning::Tuning::<G>::new(parameters, plan)?),
            Question::Train(plan) => Box::new(training::Training::<G>::new(parameters, plan)?),
            Question::Exploit(plan) => Box::new(exploit::Exploit::<G>::new(parameters, plan)?),
            Question::Match(plan) => Box::new(versus::Versus::<G>::new(parameters, plan)?),
            Question::Balance(plan) => Box::new(balance::Balance::<G>::new(parameters, plan)?),
            Question::Assess(plan) => Box::new(assess::Assessment::new(parameters, plan)?),
            Question::Flock(plan) => Box::new(flock::Flock::new(parameters, plan)?),
        })
    }
}

/// Whether `key` belongs at the top of an experiment, and has no meaning in `table`.
fn is_misplaced(table: &str, key: &str) -> bool {
    let own: &[&str] = match table {
        "variant" | "condition" | "grid" | "across" | "mix" => &["sets", "players", "rules", "bot"],
        "find" => &["tolerance"],
        "bot" | "bots" | "against" => &["format", migrate::WRITTEN_BY, "game"],
        "rules" | "values" => &[],
        _ => return KEYS.contains(&key),
    };
    let mut top = KEYS.iter().chain(STUDIES.iter().flat_map(|study| study.1));
    !own.contains(&key) && top.any(|top| *top == key)
}
