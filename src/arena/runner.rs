//! Plays a stage in blocks on many threads, and folds the blocks in deal order.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;

use super::{DealId, Halt, Output, RunError, Stage, Stop, Stream, progress};
use crate::chance::Seed;
use crate::stats::Tally;

/// How far, in blocks for each thread, play may run ahead of the first unfinished block.
const BLOCKS_AHEAD: u64 = 8;

pub(crate) struct Runner {
    pool: rayon::ThreadPool,
    seed: u64,
    progress: bool,
    folder: Option<PathBuf>,
}

/// The tally of the first `deals` deals of a stage.
pub(crate) struct Played<T> {
    pub(crate) tally: T,
    pub(crate) deals: u64,
    /// Whether the run was stopped before the stage was finished or decided.
    pub(crate) partial: bool,
}

impl Runner {
    /// Without `threads`, it uses every core.
    pub(crate) fn new(seed: u64, threads: Option<usize>, progress: bool) -> Result<Self, RunError> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(cores)).build();
        let pool =
            pool.map_err(|error| RunError::Broken(format!("cannot start threads: {error}")))?;
        Ok(Self { pool, seed, progress, folder: None })
    }

    pub(crate) fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..self }
    }

    /// The results folder, if there is one.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(crate) fn run<S: Stage>(&self, stage: &S) -> Result<Played<S::Tally>, RunError> {
        let streams = stage.streams().into_iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let run = Run {
            stage,
            seed: Seed::new(self.seed).named(&stage.name()),
            streams: streams.len(),
            window: BLOCKS_AHEAD * self.pool.current_num_threads() as u64,
            stop: Stop::default(),
            bar: progress::bar(&stage.name(), stage.deals(), self.progress),
            moved_on: Condvar::new(),
            fold: Mutex::new(Fold {
                tally: S::Tally::default(),
                folded: 0,
                claimed: 0,
                waiting: BTreeMap::new(),
                streams,
                decided: false,
                error: None,
            }),
        };
        self.pool.broadcast(|_| run.work());
        run.bar.finish_and_clear();
        let fold = run.fold.into_inner().unwrap_or_else(PoisonError::into_inner);
        let partial = fold.folded < stage.deals() && !fold.decided;
        fold.error.map_or(Ok(Played { tally: fold.tally, deals: fold.folded, partial }), Err)
    }
}

fn open(stream: Stream) -> Result<(File, Stream), RunError> {
    let mut file = File::create(&stream.path).map_err(RunError::in_file(&stream.path))?;
    file.write_all(stream.header.as_bytes()).map_err(RunError::in_file(&stream.path))?;
    Ok((file, stream))
}

/// What the threads of one stage share.
struct Run<'a, S: Stage> {
    stage: &'a S,
    seed: Seed,
    streams: usize,
    window: u64,
    stop: Stop,
    bar: ProgressBar,
    moved_on: Condvar,
    fold: Mutex<Fold<S::Tally>>,
}

struct Fold<T> {
    /// Of the deals before `folded`.
    tally: T,
    folded: u64,
    /// The deals before this one have been handed out.
    claimed: u64,
    /// Finished blocks that wait for an earlier one: by first deal, their end and output.
    waiting: BTreeMap<u64, (u64, Output<T>)>,
    streams: Vec<(File, Stream)>,
    decided: bool,
    error: Option<RunError>,
}

/// Stops the other threads if its own panics, since they would wait for its block for ever.
struct Leaving<'a, 'b, S: Stage>(&'a Run<'b, S>);

impl<S: Stage> Drop for Leaving<'_, '_, S> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop.request();
        }
        // Holding the lock, so that no thread is between its check and its wait.
        let _fold = self.0.lock();
        self.0.moved_on.notify_all();
    }
}

impl<S: Stage> Run<'_, S> {
    fn lock(&self) -> MutexGuard<'_, Fold<S::Tally>> {
        self.fold.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let _leaving = Leaving(self);
        let mut worker = self.stage.worker(&self.stop);
        while let Some(block) = self.claim() {
            let mut output =
                Output { tally: S::Tally::default(), rows: vec![Vec::new(); self.streams] };
            let play = |number| {
                self.stage.play(&mut worker, DealId::of_stage(self.seed, number), &mut output)
            };
            let played = block.clone().try_for_each(play);
            let folded = played.and_then(|()| Ok(self.fold_in(block.start, block.end, output)?));
            if let Err(Halt::Failed(error)) = folded {
                self.lock().error.get_or_insert(*error);
                self.stop.request();
            }
        }
    }

    fn claim(&self) -> Option<std::ops::Range<u64>> {
        let (size, deals) = (self.stage.block_deals(), self.stage.deals());
        let done = |fold: &Fold<_>| fold.claimed == deals || self.stop.check().is_err();
        let too_far =
            |fold: &mut Fold<_>| !done(fold) && fold.claimed - fold.folded >= self.window * size;
        let mut fold =
            self.moved_on.wait_while(self.lock(), too_far).unwrap_or_else(PoisonError::into_inner);
        if done(&fold) {
            return None;
        }
        let start = fold.claimed;
        fold.claimed = deals.min((start / size + 1) * size);
        Some(start..fold.claimed)
    }

    fn fold_in(&self, start: u64, end: u64, output: Output<S::Tally>) -> Result<(), RunError> {
        let mut guard = self.lock();
        let fold = &mut *guard;
        fold.waiting.insert(start, (end, output));
        while !fold.decided
            && let Some((end, output)) = fold.waiting.remove(&fold.folded)
        {
            for ((file, stream), rows) in fold.streams.iter_mut().zip(&output.rows) {
                file.write_all(rows).map_err(RunError::in_file(&stream.path))?;
            }
            fold.tally.merge(&output.tally);
            fold.folded = end;
            fold.decided =
                end % self.stage.block_deals() == 0 && self.stage.is_decided(&fold.tally);
        }
        if fold.decided {
            self.stop.request();
        }
        self.bar.set_position(fold.folded);
        self.moved_on.notify_all();
        Ok(())
    }
}
