//! Gives a study the tally of each stage: from stored blocks where it can, and by play otherwise.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::erased::{AnyStage, AnyTally, typed};
use super::recorder::GameLog;
use super::stage_run::{Played, RunOptions, StageRun};
use super::{
    DealId, Ending, Halt, RecordedGames, Recorder, Recording, RunError, RunSummary, Stage, Stop,
    Stream, WorkerContext,
};
use crate::input::InputError;
use crate::store::{Mode, Store};

/// A state takes 100 kB, and a study that forks games holds several at once.
const STACK_BYTES: usize = 16 << 20;

/// Without `threads`, it has one for each core.
pub(crate) fn thread_pool(threads: Option<usize>) -> Result<rayon::ThreadPool, RunError> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(cores));
    let pool = pool.stack_size(STACK_BYTES).build();
    pool.map_err(|error| RunError::Broken(format!("cannot start threads: {error}")))
}

pub(crate) struct Runner {
    options: RunOptions,
    recording: Option<Recording>,
    summary: RefCell<RunSummary>,
    /// The files that stages have written rows to.
    streams: RefCell<Vec<PathBuf>>,
}

impl Runner {
    /// Without `threads`, it uses every core. It plays everything and stores nothing.
    pub(crate) fn new(seed: u64, threads: Option<usize>, progress: bool) -> Result<Self, RunError> {
        let pool = thread_pool(threads)?;
        let options = RunOptions {
            pool,
            seed,
            progress,
            store: Default::default(),
            mode: Mode::Play,
            interrupt: Default::default(),
        };
        Ok(Self {
            options,
            recording: None,
            summary: RefCell::default(),
            streams: RefCell::default(),
        })
    }

    pub(crate) fn with_store(mut self, store: Store, mode: Mode) -> Self {
        self.options.store = Some(store);
        self.options.mode = mode;
        self
    }

    pub(crate) fn recording(self, recording: Option<Recording>) -> Self {
        Self { recording, ..self }
    }

    pub(crate) fn stopped_by(mut self, interrupt: Stop) -> Self {
        self.options.interrupt = interrupt;
        self
    }

    /// The results folder, for what a study keeps beside its findings.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.options.store.as_ref().map(Store::folder)
    }

    pub(crate) fn summary(&self) -> RunSummary {
        self.summary.borrow().clone()
    }

    /// Once a stage has come back partial, so does every later one, with no deals.
    pub(crate) fn run<S: Stage>(&self, stage: &S) -> Result<Played<S::Tally>, RunError> {
        let Some(played) = self.run_any(AnyStage::new(stage))? else {
            return Ok(Played::nothing());
        };
        let tally = typed::<S::Tally>(&*played.tally).clone();
        Ok(Played { tally, deals: played.deals, partial: played.partial })
    }

    /// `None` if the run ends without a tally of this stage.
    fn run_any(
        &self,
        mut stage: AnyStage<'_>,
    ) -> Result<Option<Played<Box<dyn AnyTally>>>, RunError> {
        let summary = &mut *self.summary.borrow_mut();
        if summary.ending.is_some() {
            return Ok(None);
        }
        let mut recorder = None;
        if let Some(recording) = &self.recording {
            let heading = stage.typed.record_heading(recording.folder());
            let named = heading.is_none().then_some(stage.outline.name.as_str());
            let own = Recorder::new(recording.folder(), named, self.options.seed);
            if let Some(deal) = recording.deal_in(&stage.outline.name) {
                summary.ending = Some(Ending::Recorded(self.record_deal(&stage, own, deal)?));
                return Ok(None);
            }
            if let RecordedGames::All { force } = &recording.games
                && let Some(heading) = heading
            {
                let path = std::path::absolute(&recording.path);
                let path = path.map_err(RunError::in_file(&recording.path))?;
                let form = serde_json::json!(heading).to_string();
                let records = Stream { path, header: String::new(), form, force: *force };
                stage.outline.streams.push(records);
                recorder = Some(own);
            }
        }
        self.reserve(&stage.outline.streams)?;
        StageRun::new(&self.options, &stage, recorder)?.run(summary)
    }

    fn reserve(&self, streams: &[Stream]) -> Result<(), RunError> {
        let mut taken = self.streams.borrow_mut();
        for Stream { path, .. } in streams {
            if taken.contains(path) {
                let fault = format!("{}: two streams have this name", path.display());
                return Err(RunError::Broken(fault));
            }
            taken.push(path.clone());
        }
        Ok(())
    }

    /// The record of each game that the deal plays from the first tile on.
    fn record_deal(
        &self,
        stage: &AnyStage<'_>,
        recorder: Recorder,
        deal: u64,
    ) -> Result<Vec<u8>, RunError> {
        let name = &stage.outline.name;
        let context = WorkerContext { log: Some(GameLog::new(recorder)), ..Default::default() };
        let mut worker = stage.typed.worker(&context, stage.outline.streams.len() + 1);
        let records = match worker(&mut std::iter::once(DealId::new(self.options.seed, name, deal)))
        {
            Ok(mut output) => output.rows.pop().filter(|records| !records.is_empty()),
            Err(Halt::Stopped) => None,
            Err(Halt::Failed(error)) => return Err(*error),
        };
        let fault = format!("stage `{name}` plays only branches of games, which have no records");
        Ok(records.ok_or_else(|| InputError::new(fault).at("--stage"))?)
    }
}
