//! The one path from an experiment to its answer.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Status;
use super::options::{GameOptions, RunOptions};
use super::voice::Voice;
use crate::arena::{Duty, Interrupt, Ledger, Notice, RunError, Runner};
use crate::input::InputError;
use crate::report;
use crate::studies::findings::{Findings, grouped};
use crate::studies::{Definition, EXPERIMENT_FILE, Experiment, Folder, Study};

/// The flags of every command that runs an experiment.
#[derive(Args)]
pub(super) struct StudyOptions {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    run: RunOptions,
}

impl StudyOptions {
    pub(super) fn apply(&self, experiment: &mut Experiment) -> Result<(), InputError> {
        self.game.apply(experiment)?;
        self.run.apply(experiment)
    }

    pub(super) fn run(&self, experiment: Experiment) -> anyhow::Result<Status> {
        self.job(experiment)?.play()
    }

    pub(super) fn job(&self, mut experiment: Experiment) -> Result<Job, InputError> {
        self.apply(&mut experiment)?;
        let threads = self.run.threads()?;
        let study = experiment.prepare()?;
        study.check_worth_playing()?;
        let local = || Path::new("results/local").join(study.resolved().folder_name());
        let path = self.run.out.clone().unwrap_or_else(local);
        let definition = Definition::of(study.resolved());
        Ok(Job {
            experiment,
            study,
            definition,
            path,
            threads,
            voice: self.run.voice,
            drawn_seed: self.run.draws_seed(),
        })
    }
}

/// A checked experiment and the folder that it is to be run in.
pub(super) struct Job {
    pub(super) experiment: Experiment,
    pub(super) study: Box<dyn Study>,
    pub(super) definition: Definition,
    pub(super) path: PathBuf,
    pub(super) threads: Option<usize>,
    pub(super) voice: Voice,
    /// Whether the seed came from `--seed random`.
    pub(super) drawn_seed: bool,
}

impl Job {
    /// For an experiment that was read from a results folder, and will play nothing.
    pub(super) fn stored(
        (definition, experiment): (Definition, Experiment),
        path: &Path,
        voice: Voice,
    ) -> Result<Self, InputError> {
        let (study, path) = (experiment.prepare()?, path.to_owned());
        Ok(Self { experiment, study, definition, path, threads: Some(1), voice, drawn_seed: false })
    }

    pub(super) fn enter(&self, duty: Duty) -> Result<Folder, RunError> {
        let folder = Folder::claim(&self.path, &self.definition, duty)?;
        folder.unguarded().into_iter().for_each(|it| self.voice.tell(Notice::Warning(it)));
        Ok(folder)
    }

    /// Runs the study as far as the duty that `folder` was entered for allows.
    pub(super) fn perform(&self, folder: &Folder) -> Result<(Findings, Ledger), RunError> {
        let (voice, duty) = (self.voice, folder.duty.clone());
        let plays = matches!(duty, Duty::Play | Duty::Shard { .. });
        let threads = if plays { self.threads } else { Some(1) };
        let runner = Runner::new(self.experiment.seed, threads, !voice.quiet)?
            .with_store(folder.store(move |notice| voice.tell(notice)), duty)
            .stopped_by(if plays { Interrupt::on_signals()? } else { Interrupt::default() });
        let mut findings = self.study.run(&runner)?;
        let ledger = runner.ledger();
        findings.partial |= ledger.shortfall.is_some();
        Ok((findings, ledger))
    }

    pub(super) fn publish(&self, folder: &mut Folder, findings: &Findings) -> anyhow::Result<()> {
        // Printed first, so that a full disk does not take the answer with it.
        let printed = self.voice.findings(findings);
        folder.reported(report::write_folder(findings, &self.path)?, !findings.partial)?;
        if let Some(timings) = self.study.timings() {
            let timings = Findings { tables: vec![timings], ..Findings::default() };
            self.voice.note(&format!("\n{}", report::terminal(&timings)));
        }
        self.voice.note(&format!("Results are in {}", self.path.display()));
        printed
    }

    /// Plays whatever is not yet stored, and reports.
    pub(super) fn play(&self) -> anyhow::Result<Status> {
        let mut folder = self.enter(Duty::Play)?;
        let (findings, ledger) = self.perform(&folder).inspect_err(|_| {
            // The first error is the one to show.
            let _ = folder.abandon_if_empty();
        })?;
        self.publish(&mut folder, &findings)?;
        if findings.partial {
            let seed = format!(" with --seed {}", self.experiment.seed);
            let seed = if self.drawn_seed { &seed } else { "" };
            self.voice.note(&format!(
                "Interrupted. What was played is stored: the same command{seed} resumes."
            ));
            return Ok(Status::Interrupted);
        }
        if ledger.played == 0 {
            let deals = grouped(ledger.reused);
            self.voice.note(&format!("Nothing was played: all {deals} deals were already stored."));
        }
        Ok(Status::Done)
    }

    /// The command that plays what the folder lacks.
    pub(super) fn rerun(&self) -> String {
        let (file, out) = (self.path.join(EXPERIMENT_FILE), self.path.to_string_lossy());
        let (file, record) = (file.to_string_lossy(), self.experiment.record.as_ref());
        let record = record.map(|path| path.to_string_lossy());
        let record = record.iter().flat_map(|path| ["--record", path]);
        shell_words::join(["bellwether", "run", &file, "--out", &out].into_iter().chain(record))
    }
}
