//! Plays a run of deals in blocks on many threads, folds the blocks in order, and stores them.
//!
//! At most eight blocks a thread wait to be folded, so memory does not grow with games.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::erased::{AnyOutput, AnyStage, AnyTally};
use super::recorder::GameLog;
use super::stage_run::StageRun;
use super::{DealId, Halt, RunError, Stop, WorkerContext};
use crate::chance::Seed;
use crate::store::{Block, Draft, RowFile};

/// How far, in blocks for each thread, play may run ahead of the first unfinished block.
const BLOCKS_AHEAD: u64 = 8;
/// Nor does it run further ahead once so many bytes of rows are waiting.
const ROWS_AHEAD: usize = 32 << 20;
/// How soon an interrupt reaches the games in progress.
const TICK: Duration = Duration::from_millis(20);
/// Checkpoints come after a twentieth of the time played so far, within these limits: a crash
/// loses little, and a thousand shards do not swamp a shared disk.
const CHECKPOINTS: Range<Duration> = Duration::from_millis(200)..Duration::from_secs(10);
/// No stored block is closed sooner, so that a short run leaves one file.
const SHORTEST_BLOCK: Duration = Duration::from_secs(2);

/// The deals of a stage so far, without a gap.
pub(super) struct Prefix {
    pub(super) tally: Box<dyn AnyTally>,
    pub(super) end: u64,
    pub(super) decided: bool,
    pub(super) row_files: Vec<RowFile>,
}

impl Prefix {
    pub(super) fn new(stage: &AnyStage<'_>, start: u64, row_files: Vec<RowFile>) -> Self {
        Self { tally: stage.typed.empty_tally(), end: start, decided: false, row_files }
    }

    pub(super) fn extend(&mut self, stage: &AnyStage<'_>, end: u64, tally: &dyn AnyTally) {
        self.tally.add(tally);
        self.end = end;
        let looks = stage.outline.stops_early && end.is_multiple_of(stage.outline.block_deals);
        self.decided = looks && stage.typed.is_decided(&*self.tally);
    }
}

impl StageRun<'_> {
    /// Extends `prefix` to `end`, or until it is decided or interrupted.
    pub(super) fn play(
        &mut self,
        prefix: &mut Prefix,
        end: u64,
        bar: &ProgressBar,
    ) -> Result<(), RunError> {
        let start = prefix.end;
        let threads = self.options.pool.current_num_threads();
        let shared = SharedRun {
            run: self,
            bar,
            end,
            window: BLOCKS_AHEAD * threads as u64 * self.stage.outline.block_deals,
            stop: Stop::default(),
            moved_on: Condvar::new(),
            worker_left: Condvar::new(),
            fold: Mutex::new(Fold {
                claimed: start,
                prefix,
                waiting: BTreeMap::new(),
                open_block: None,
                workers: threads,
                error: None,
            }),
        };
        self.options.pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| shared.work());
            shared.watch();
        });
        let error = shared.lock().error.take();
        drop(shared);
        self.played += prefix.end - start;
        error.map_or(Ok(()), Err)
    }
}

/// What the threads share while they play.
struct SharedRun<'a> {
    run: &'a StageRun<'a>,
    bar: &'a ProgressBar,
    end: u64,
    /// In deals.
    window: u64,
    stop: Stop,
    moved_on: Condvar,
    worker_left: Condvar,
    fold: Mutex<Fold<'a>>,
}

struct Fold<'a> {
    prefix: &'a mut Prefix,
    /// The deals before this one have been handed out.
    claimed: u64,
    /// Finished blocks that wait for an earlier one: by first deal, their end and output.
    waiting: BTreeMap<u64, (u64, AnyOutput)>,
    open_block: Option<OpenBlock>,
    workers: usize,
    error: Option<RunError>,
}

/// The end of the prefix, since the last stored block was closed.
struct OpenBlock {
    draft: Draft,
    tally: Box<dyn AnyTally>,
    begun: Instant,
}

impl Fold<'_> {
    fn is_ahead(&self, window: u64) -> bool {
        let rows = self.waiting.values().flat_map(|(_, output)| &output.rows);
        self.claimed - self.prefix.end >= window || rows.map(Vec::len).sum::<usize>() >= ROWS_AHEAD
    }
}

/// Stops the other threads if its own panics, since they would wait for its block for ever.
struct WorkerGuard<'a, 'b>(&'a SharedRun<'b>);

impl Drop for WorkerGuard<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop.request();
        }
        // Holding the lock, so that no thread is between its check and its wait.
        let mut fold = self.0.lock();
        fold.workers -= 1;
        self.0.moved_on.notify_all();
        self.0.worker_left.notify_all();
    }
}

impl<'a> SharedRun<'a> {
    fn lock(&self) -> MutexGuard<'_, Fold<'a>> {
        self.fold.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fail(&self, error: RunError) {
        self.lock().error.get_or_insert(error);
        self.stop.request();
    }

    fn work(&self) {
        let _guard = WorkerGuard(self);
        let StageRun { stage, options, .. } = *self.run;
        let seed = Seed::new(options.seed).named(&stage.outline.name);
        let log = self.run.recorder.clone().map(GameLog::new);
        let context = WorkerContext { stop: self.stop.clone(), bar: Some(self.bar.clone()), log };
        let mut worker = stage.typed.worker(&context, stage.outline.streams.len());
        while let Some(block) = self.claim() {
            let played = worker(&mut block.clone().map(|number| DealId::of_stage(seed, number)));
            // The signal may have reached an outside bot too, and its death is no result.
            if self.run.options.interrupt.is_requested() {
                return self.stop.request();
            }
            match played {
                Ok(output) => self.fold_in(block, output).unwrap_or_else(|error| self.fail(error)),
                Err(Halt::Failed(error)) => self.fail(*error),
                Err(Halt::Stopped) => self.stop.request(),
            }
        }
    }

    fn claim(&self) -> Option<Range<u64>> {
        let size = self.run.stage.outline.block_deals;
        let done = |fold: &Fold<'_>| fold.claimed == self.end || self.stop.is_requested();
        let too_far = |fold: &mut Fold<'_>| !done(fold) && fold.is_ahead(self.window);
        let mut fold =
            self.moved_on.wait_while(self.lock(), too_far).unwrap_or_else(PoisonError::into_inner);
        if done(&fold) {
            return None;
        }
        let start = fold.claimed;
        fold.claimed = self.end.min((start / size + 1) * size);
        Some(start..fold.claimed)
    }

    fn fold_in(&self, block: Range<u64>, output: AnyOutput) -> Result<(), RunError> {
        let mut guard = self.lock();
        let Fold { prefix, waiting, open_block, .. } = &mut *guard;
        waiting.insert(block.start, (block.end, output));
        while !prefix.decided
            && let Some((end, output)) = waiting.remove(&prefix.end)
        {
            if let Some(store) = &self.run.store {
                let open = match open_block {
                    Some(open) => open,
                    None => open_block.insert(OpenBlock {
                        draft: store.begin(prefix.end)?,
                        tally: self.run.stage.typed.empty_tally(),
                        begun: Instant::now(),
                    }),
                };
                open.draft.add(end, &output.rows)?;
                open.tally.add(&*output.tally);
            }
            for (row_file, rows) in prefix.row_files.iter_mut().zip(&output.rows) {
                row_file.append(rows)?;
            }
            if self.run.stage.outline.steps_a_deal == 1 {
                self.bar.inc(end - prefix.end);
            }
            prefix.extend(self.run.stage, end, &*output.tally);
        }
        if prefix.decided {
            self.stop.request();
        }
        self.moved_on.notify_all();
        Ok(())
    }

    /// Passes an interrupt on and writes checkpoints, so that no game waits for the disk.
    fn watch(&self) {
        let started = Instant::now();
        let mut saved = None;
        let mut due = started + CHECKPOINTS.start;
        loop {
            let waited =
                self.worker_left.wait_timeout_while(self.lock(), TICK, |shared| shared.workers > 0);
            let over = waited.unwrap_or_else(PoisonError::into_inner).0.workers == 0;
            if self.run.options.interrupt.is_requested() {
                self.stop.request();
            }
            if over || Instant::now() >= due {
                self.checkpoint(&mut saved).unwrap_or_else(|error| self.fail(error));
                let pause = (started.elapsed() / 20).clamp(CHECKPOINTS.start, CHECKPOINTS.end);
                due = Instant::now() + pause;
            }
            if over {
                return;
            }
        }
    }

    /// Stores the draft in place of `saved`. A draft is closed once it is half as long as all the
    /// deals before it, so that files grow with the logarithm of a run, and none holds most of it.
    fn checkpoint(&self, saved: &mut Option<Block>) -> Result<(), RunError> {
        let mut fold = self.lock();
        let Some((store, open)) = self.run.store.as_ref().zip(fold.open_block.as_ref()) else {
            return Ok(());
        };
        let Range { start, end } = open.draft.deals;
        if end == saved.as_ref().map_or(start, |block| block.deals().end) {
            return Ok(());
        }
        let closed = end - start >= start / 2 && open.begun.elapsed() >= SHORTEST_BLOCK;
        let draft = open.draft.clone();
        let tally = open.tally.json();
        fold.open_block.take_if(|_| closed);
        drop(fold);
        let shorter = if closed { saved.take() } else { saved.clone() };
        let block = store.save(&draft, &tally, shorter.as_ref())?;
        *saved = Some(block).filter(|_| !closed);
        Ok(())
    }
}
