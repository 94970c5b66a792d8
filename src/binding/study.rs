//! Experiments, run as the command runs them, with their findings as data.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, mpsc};

use serde_json::{Value, json};

use super::argument;
use super::game::{adopt, apply};
use super::hosted::{Host, Hosted};
use crate::arena::{RecordedGames, Recording, RunError, Runner, Stop};
use crate::bots::BotSpec;
use crate::input::settings::Whole;
use crate::input::{InputError, TextFile};
use crate::library::MatchError;
use crate::report;
use crate::report::findings::{self, Findings, Table};
use crate::store::{Folder, Mode, Notice};
use crate::studies::{self, Experiment, Study, find_experiment, versus};

/// What is asked.
pub enum Question {
    /// Bots, under these keys of a match such as `sprt`. Each has its name, which is as on the
    /// command line unless it has a host. The same host twice is one bot.
    Match(Vec<(String, Option<Host>)>, Value),
    /// An experiment file, or the name of a built-in one.
    File(PathBuf),
    /// The keys of an experiment file.
    Keys(Value),
}

/// A study, not yet checked.
pub struct StudyRequest {
    /// What is asked.
    pub question: Question,
    /// Any of `game`, `sets`, `players`, `rules`, `deals` and `seed`, which win over the question's.
    pub arguments: Value,
    /// A game as [`AnyGame::pack`](super::AnyGame::pack) wrote it, which wins over both.
    pub game: Option<String>,
    /// Null for every core.
    pub threads: Value,
    /// The results folder. Without one, nothing is stored.
    pub out: Option<PathBuf>,
    /// A new file for the games of a match, in a folder that exists.
    pub record: Option<PathBuf>,
    /// Whether a progress bar may be drawn on a terminal.
    pub progress: bool,
}

/// What a study found.
pub struct Results {
    /// An object with its `title`, the `text` that the command prints, `warnings`, `tables`, and
    /// `has_unsaved_files` if the study made a bot or the like and had no folder for it.
    pub described: Value,
    /// The name and text of each file of its report, and of the experiment that reproduces it.
    pub files: Vec<(String, String)>,
}

impl StudyRequest {
    /// Plays it. If `stop` is set, as Ctrl-C stops the command, the results are partial.
    pub fn run(self, stop: Arc<AtomicBool>) -> Result<Results, MatchError> {
        let has_hosted_bots = matches!(&self.question, Question::Match(entrants, _)
            if entrants.iter().any(|(_, host)| host.is_some()));
        let mut experiment = experiment(self.question)?;
        apply(&self.arguments, &mut experiment.parameters)?;
        if let Some(packed) = &self.game {
            adopt(packed, &mut experiment.parameters)?;
        }
        let threads = match &self.threads {
            Value::Null => None,
            given => Some(argument("threads", given)?.read(&Whole(1..=1024_u16))?.into()),
        };
        let study = experiment.prepare()?;
        study.check_worth_playing()?;
        let games = RecordedGames::All { force: false };
        let recording = self.record.map(|path| Recording { path, games });
        let runner = Runner::new(experiment.parameters.seed, threads, self.progress)?;
        let runner = runner.stopped_by(Stop(stop)).recording(recording);
        let (mut findings, warnings) = match &self.out {
            Some(out) => play_in(out, &*study, runner)?,
            None => (play(&*study, &runner)?, Vec::new()),
        };
        // No file can name a bot that lives in Python, so no command plays its games again.
        if has_hosted_bots {
            findings.command.clear();
            findings.experiment.clear();
        }
        let mut all_files: Vec<_> = findings.experiment.clone().into_iter().collect();
        let text =
            |(name, bytes): (String, Vec<u8>)| (name, String::from_utf8_lossy(&bytes).into());
        let tables = findings.tables.iter().filter(|table| table.has_file);
        let tables: Value = tables.map(|table| (table.stem.as_str(), columns(table))).collect();
        let described = json!({
            "title": findings.title,
            "text": report::brief(&findings),
            "has_unsaved_files": self.out.is_none() && !findings.files.is_empty(),
            "warnings": ([warnings, findings.warnings.clone()].concat()),
            "tables": tables,
        });
        all_files.extend(report::files(&findings)?.into_iter().map(text));
        Ok(Results { described, files: all_files })
    }
}

fn experiment(question: Question) -> Result<Experiment, InputError> {
    match question {
        Question::Match(entrants, keys) => {
            versus::Plan::check_count(entrants.len())?;
            let spec = |(name, host): &(String, Option<Host>)| {
                let Some(host) = host else { return BotSpec::parse(name, Path::new("")) };
                let is_same = |other: &Host| Arc::ptr_eq(other, host);
                let earlier =
                    entrants.iter().take_while(|(_, other)| !other.as_ref().is_some_and(is_same));
                BotSpec::in_process(name, earlier.count() + 1, Arc::new(Hosted(host.clone())))
            };
            let keys = keys.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
            let keys = InputError::collect(keys.map(|(key, value)| argument(key, value)))?;
            let plan = versus::Plan::new(InputError::collect(entrants.iter().map(spec))?, &keys)?;
            Ok(Experiment::new(studies::Question::Match(plan)))
        }
        Question::File(path) => {
            Experiment::read(&find_experiment(&path)?, path.parent().unwrap_or(Path::new("")))
        }
        Question::Keys(keys) => {
            let fault = |error| InputError::new(format!("an experiment cannot hold this: {error}"));
            // A value stays on one line, since a section would move its rules after the others.
            let line = |(key, value)| format!("{} = {value}\n", toml::Value::String(key));
            let table = toml::Table::try_from(&keys).map_err(fault)?;
            let text: String = table.into_iter().map(line).collect();
            Experiment::read(&TextFile::new("experiment", &text), Path::new(""))
        }
    }
}

fn play(study: &dyn Study, runner: &Runner) -> Result<Findings, RunError> {
    let mut findings = report::findings(&study.play(runner)?, study.resolved());
    findings.partial |= runner.summary().ending.is_some();
    findings.experiment = study.resolved().definition().files;
    Ok(findings)
}

/// With the warnings about the folder.
fn play_in(
    out: &Path,
    study: &dyn Study,
    runner: Runner,
) -> Result<(Findings, Vec<String>), RunError> {
    let mut folder = Folder::claim(out, &study.resolved().definition(), Mode::Play, "`out=`")?;
    let (sender, notices) = mpsc::channel();
    let store = folder.store(move |notice| drop(sender.send(notice)));
    let runner = runner.with_store(store, folder.mode.clone());
    let findings = play(study, &runner).inspect_err(|_| {
        // The first error is the one to show.
        let _ = folder.abandon_if_empty();
    })?;
    let run = runner.summary();
    folder.publish(&report::files(&findings)?, &run.stages, run.ending.is_none())?;
    let mut warnings = std::mem::take(&mut folder.warnings);
    warnings.extend(notices.try_iter().filter_map(|notice| match notice {
        Notice::Warning(line) => Some(line),
        Notice::Note(_) => None,
    }));
    if run.reused > 0 && study.resolved().has_outside_bots() {
        warnings.push(format!(
            "{} deals were already stored. They do not show a change to an outside bot, unless it \
             is in a file that its command names. To play afresh, name a new folder.",
            crate::words::grouped(run.reused)
        ));
    }
    Ok((findings, warnings))
}

/// The columns of its CSV file, by their keys.
fn columns(table: &Table) -> Value {
    let list =
        |values: &[findings::Value]| values.iter().map(findings::Value::json).collect::<Value>();
    table.plain_columns().into_iter().map(|(key, values)| (key, list(&values))).collect()
}
