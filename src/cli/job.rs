//! A checked experiment in its results folder: played, reported and printed.
//!
//! A run goes like this:
//!
//! 1. A command turns its flags into an `Experiment`, the same value that `run` reads from a file.
//! 2. `Experiment::prepare` builds the game and each bot's `Profile`, which checks everything and
//!    leaves nothing to defaults. It returns a `Study`.
//! 3. `Job::play` claims the results `Folder`, makes a `Runner` that stores there, and plays the
//!    study. `report` is the same path in a mode that plays nothing.
//! 4. The study hands each `Stage` to the runner, which reads the stored blocks and gives the gaps
//!    to the `Scheduler`. Every game goes through the one loop of a `Table`.
//! 5. The study turns its tallies into `Results`, `report` words those as `Findings`, and
//!    `Job::publish` prints them and writes the folder.

use std::path::{Path, PathBuf};

use super::Status;
use super::output_options::OutputOptions;
use crate::arena::{Recording, RunError, RunSummary, Runner, Stop};
use crate::input::InputError;
use crate::report;
use crate::report::findings::Findings;
use crate::store::{Definition, EXPERIMENT_FILE, Folder, Mode, Notice};
use crate::studies::{Experiment, Study};
use crate::words::grouped;

pub(super) struct Job {
    pub(super) experiment: Experiment,
    pub(super) study: Box<dyn Study>,
    pub(super) definition: Definition,
    pub(super) path: PathBuf,
    pub(super) threads: Option<usize>,
    pub(super) output: OutputOptions,
    pub(super) recording: Option<Recording>,
    /// Whether the seed came from `--seed random`.
    pub(super) drawn_seed: bool,
    /// Whether the user named the folder.
    pub(super) has_out: bool,
}

impl Job {
    /// For an experiment that was read from a results folder, and will play nothing.
    pub(super) fn stored(
        (definition, experiment): (Definition, Experiment),
        path: &Path,
        output: OutputOptions,
    ) -> Result<Self, InputError> {
        Ok(Self {
            study: experiment.prepare()?,
            experiment,
            definition,
            path: path.to_owned(),
            threads: Some(1),
            output,
            recording: None,
            drawn_seed: false,
            has_out: true,
        })
    }

    pub(super) fn enter(&self, mode: Mode) -> Result<Folder, RunError> {
        let mut folder = Folder::claim(&self.path, &self.definition, mode, "--out")?;
        self.warn(&mut folder);
        Ok(folder)
    }

    fn warn(&self, folder: &mut Folder) {
        folder.warnings.drain(..).for_each(|warning| self.output.tell(Notice::Warning(warning)));
    }

    /// A runner that stores nothing.
    pub(super) fn runner(&self, threads: Option<usize>) -> Result<Runner, RunError> {
        let runner = Runner::new(self.experiment.parameters.seed, threads, !self.output.quiet)?;
        Ok(runner.recording(self.recording.clone()))
    }

    /// Runs the study as far as the mode that `folder` was entered in allows.
    pub(super) fn perform(&self, folder: &Folder) -> Result<(Findings, RunSummary), RunError> {
        let output = self.output;
        let plays = folder.mode.plays();
        let runner = self
            .runner(if plays { self.threads } else { Some(1) })?
            .with_store(folder.store(move |notice| output.tell(notice)), folder.mode.clone())
            .stopped_by(if plays { Stop(super::signals::catch()?) } else { Stop::default() });
        let mut resolved = self.study.resolved().clone();
        if folder.is_of_another_engine() {
            // The network that its bots name need not be the one that it played by.
            resolved.playing.clear();
        }
        let mut findings = report::findings(&self.study.play(&runner)?, &resolved);
        let run = runner.summary();
        findings.partial |= run.ending.is_some();
        findings.experiment.clone_from(&self.definition.files);
        Ok((findings, run))
    }

    pub(super) fn publish(
        &self,
        folder: &mut Folder,
        findings: &Findings,
        run: &RunSummary,
    ) -> anyhow::Result<()> {
        // Printed first, so that a full disk does not take the answer with it.
        let printed = self.output.findings(findings);
        let written = folder.publish(&report::files(findings)?, &run.stages, run.ending.is_none());
        self.warn(folder);
        written?;
        let costs = self.study.costs();
        if !costs.is_empty() {
            let timings = Findings {
                tables: vec![report::studies::versus::costs::table(&costs)],
                ..Findings::default()
            };
            self.output.note(&format!("\n{}", report::terminal(&timings)));
        }
        self.output.note(&format!("Results are in {}", self.path.display()));
        printed
    }

    /// Plays whatever is not yet stored, and reports.
    pub(super) fn play(mut self) -> anyhow::Result<Status> {
        let afresh = !self.has_out && self.study.resolved().has_outside_bots();
        if afresh {
            self.path = unused_folder(&self.path);
        }
        let mut folder = self.enter(Mode::Play)?;
        let (findings, run) = self.perform(&folder).inspect_err(|_| {
            // The first error is the one to show.
            let _ = folder.abandon_if_empty();
        })?;
        self.tell_of_reuse(&run);
        self.publish(&mut folder, &findings, &run)?;
        if !findings.partial {
            return Ok(Status::Done);
        }
        let seed = self.drawn_seed.then(|| format!(" --seed {}", self.experiment.parameters.seed));
        let out = shell_words::quote(&self.path.to_string_lossy()).into_owned();
        let flags: String =
            seed.into_iter().chain(afresh.then(|| format!(" --out {out}"))).collect();
        let with = if flags.is_empty() { "" } else { " with" };
        self.output.note(&format!(
            "Interrupted. What was played is stored: the same command{with}{flags} resumes."
        ));
        Ok(Status::Interrupted)
    }

    /// Before the results, so that nobody takes stored deals for new ones.
    fn tell_of_reuse(&self, run: &RunSummary) {
        let deals = grouped(run.reused);
        let stored = match run.played {
            _ if run.reused == 0 => return,
            0 => format!("Nothing was played: all {deals} deals were already stored."),
            _ => format!("{deals} of these deals were already stored."),
        };
        if self.study.resolved().has_outside_bots() {
            self.output.tell(Notice::Warning(format!(
                "{stored} They do not show a change to an outside bot, unless it is in a file that \
                 its command names. To play afresh, leave out --out or name a new folder."
            )));
        } else if run.played == 0 {
            self.output.note(&format!("{stored} For other deals, give another --seed."));
        }
    }

    /// The command that plays what the folder lacks.
    pub(super) fn rerun(&self) -> String {
        let file = self.path.join(EXPERIMENT_FILE);
        let out = self.path.to_string_lossy();
        let file = file.to_string_lossy();
        let record = self.recording.as_ref();
        let record = record.map(|recording| recording.path.to_string_lossy());
        let record = record.iter().flat_map(|path| ["--record", path]);
        shell_words::join(["bellwether", "run", &file, "--out", &out].into_iter().chain(record))
    }
}

/// `path`, or else the first of `path-2`, `path-3` and so on that holds no deals.
fn unused_folder(path: &Path) -> PathBuf {
    let numbered = (2..).map(|number| PathBuf::from(format!("{}-{number}", path.display())));
    let mut paths = [path.to_owned()].into_iter().chain(numbered);
    paths.find(|path| !Folder::has_deals(path)).expect("there is no end to the numbers")
}
