//! One stage from its first deal to its last: stored blocks are read, and the gaps are played.

use std::ops::Range;

use indicatif::ProgressBar;

use super::erased::{AnyStage, AnyTally};
use super::scheduler::Prefix;
use super::{Ending, Gaps, Outline, Recorder, RunError, RunSummary, ShardEnd, Stop, progress};
use crate::input::InputError;
use crate::stats::Tally;
use crate::store::{Mode, Notice, RowFile, Shard, Split, StageStore, Step, Store};
use crate::words::grouped;

/// What all the stages of a run share.
pub(super) struct RunOptions {
    pub(super) pool: rayon::ThreadPool,
    pub(super) seed: u64,
    pub(super) progress: bool,
    pub(super) store: Option<Store>,
    pub(super) mode: Mode,
    pub(super) interrupt: Stop,
}

/// The tally of the first `deals` deals of a stage.
pub(crate) struct Played<T> {
    pub(crate) tally: T,
    pub(crate) deals: u64,
    /// Whether the run ended before the stage was finished or decided.
    pub(crate) partial: bool,
}

impl<T: Tally> Played<T> {
    pub(crate) fn nothing() -> Self {
        Self { tally: T::default(), deals: 0, partial: true }
    }
}

pub(super) struct StageRun<'a> {
    pub(super) options: &'a RunOptions,
    pub(super) stage: &'a AnyStage<'a>,
    pub(super) store: Option<StageStore<'a>>,
    /// For a stage whose last stream is its records.
    pub(super) recorder: Option<Recorder>,
    /// Deals that this process has played.
    pub(super) played: u64,
}

impl<'a> StageRun<'a> {
    pub(super) fn new(
        options: &'a RunOptions,
        stage: &'a AnyStage<'a>,
        recorder: Option<Recorder>,
    ) -> Result<Self, RunError> {
        let Outline { name, inputs, deals, streams, .. } = &stage.outline;
        let tidy = options.mode == Mode::Play;
        let open = |store| StageStore::new(store, name, inputs, *deals, streams, tidy);
        let mut store = options.store.as_ref().map(open).transpose()?;
        if options.mode == Mode::Report {
            store.iter_mut().try_for_each(StageStore::keep_stored_streams)?;
        }
        if options.mode == Mode::Merge && recorder.is_some() {
            store.iter_mut().try_for_each(StageStore::take_stored_records)?;
        }
        Ok(Self { options, stage, store, recorder, played: 0 })
    }

    pub(super) fn run(
        mut self,
        summary: &mut RunSummary,
    ) -> Result<Option<Played<Box<dyn AnyTally>>>, RunError> {
        // Each failed attempt rules a block out, so this ends.
        let (prefix, mut gaps) = loop {
            let (steps, gaps) = self.plan(!summary.stages.is_empty())?;
            if let Some(prefix) = self.follow(steps, &gaps)? {
                break (prefix, gaps);
            }
        };
        let key = self.store.as_ref().map(|store| store.key.clone());
        summary.stages.push((self.stage.outline.name.clone(), key.unwrap_or_default()));
        summary.reused += prefix.end.saturating_sub(self.played);
        let partial = prefix.end < gaps.deals && !prefix.decided;
        summary.ending = match &self.options.mode {
            Mode::Shard { shard, stage } if partial || stage.as_ref() == Some(&gaps.stage) => {
                check_turn(&gaps, stage.as_deref())?;
                Some(Ending::Shard(self.play_shard(&gaps, *shard)?))
            }
            _ if partial => {
                prefix
                    .row_files
                    .iter()
                    .for_each(|file| self.tell(Notice::Warning(file.unfinished())));
                gaps.skip_to(prefix.end);
                Some(Ending::Unplayed(gaps))
            }
            _ => prefix.row_files.iter().try_for_each(RowFile::finish).map(|()| None)?,
        };
        summary.played += self.played;
        Ok(match summary.ending {
            Some(Ending::Shard(_)) => None,
            _ => Some(Played { tally: prefix.tally, deals: prefix.end, partial }),
        })
    }

    fn plan(&self, follows_another: bool) -> Result<(Vec<Step>, Gaps), RunError> {
        let stage = self.stage.outline.name.clone();
        let deals = self.stage.outline.deals;
        let (steps, shards) = match &self.store {
            Some(store) => store.plan(deals)?,
            None => (vec![Step { deals: 0..deals, block: None }], None),
        };
        let missing = steps.iter().filter(|step| step.block.is_none());
        let missing = missing.map(|step| step.deals.clone()).collect();
        let stops_early = self.stage.outline.stops_early;
        Ok((steps, Gaps { stage, deals, missing, shards, stops_early, follows_another }))
    }

    /// Takes the steps as far as the mode allows. `None` if a block turns out to be damaged or gone.
    fn follow(&mut self, steps: Vec<Step>, gaps: &Gaps) -> Result<Option<Prefix>, RunError> {
        let mut prefix = Prefix::new(self.stage, 0, self.row_files(gaps)?);
        let mut bar = None;
        for Step { deals, block } in steps {
            if let Some((block, store)) = block.zip(self.store.as_mut()) {
                let read = |stored| self.stage.typed.read_tally(stored);
                let is_interrupted = || self.options.interrupt.is_requested();
                match store.read(&block, &mut prefix.row_files, read, &is_interrupted) {
                    Ok(Some(tally)) => prefix.extend(self.stage, deals.end, &*tally),
                    Ok(None) => break,
                    Err(flaw) => {
                        drop(bar);
                        return store.reject(&block, flaw).map(|()| None);
                    }
                }
            } else if self.options.mode == Mode::Play {
                let bar = bar.get_or_insert_with(|| self.announce(gaps.deals, &gaps.missing));
                self.play(&mut prefix, deals.end, bar)?;
            }
            if prefix.decided || prefix.end < deals.end {
                break;
            }
        }
        Ok(Some(prefix))
    }

    /// The files for the stage's streams, if this run is the one to write them.
    fn row_files(&self, gaps: &Gaps) -> Result<Vec<RowFile>, RunError> {
        let mode = &self.options.mode;
        let hopeless = *mode == Mode::Merge && !gaps.missing.is_empty() && !gaps.stops_early;
        let store = self.store.as_ref().filter(|_| mode.is_exclusive() && !hopeless);
        store.map_or(Ok(Vec::new()), StageStore::row_files)
    }

    /// Shows that the `missing` ones among so many `deals` are about to be played.
    fn announce(&self, deals: u64, missing: &[Range<u64>]) -> ProgressBar {
        let Outline { name, steps_a_deal: steps, .. } = &self.stage.outline;
        let stored = deals - missing.iter().map(|gap| gap.end - gap.start).sum::<u64>();
        if (1..deals).contains(&stored) {
            let stored = grouped(stored);
            let deals = grouped(deals);
            let note = format!("Resuming stage `{name}`: {stored} of {deals} deals are stored.");
            self.tell(Notice::Note(note));
        }
        progress::bar(name, stored * steps, deals * steps, self.options.progress)
    }

    fn play_shard(&mut self, gaps: &Gaps, shard: Shard) -> Result<ShardEnd, RunError> {
        let part = shard.part(gaps.deals);
        let missing: Vec<_> = gaps.left_to(shard).collect();
        if let Some(store) = &mut self.store {
            store.split = Some(Split { deals: gaps.deals, shards: shard.of });
        }
        let mut partial = false;
        let bar = self.announce(part.end - part.start, &missing);
        for deals in missing {
            let mut prefix = Prefix::new(self.stage, deals.start, Vec::new());
            self.play(&mut prefix, deals.end, &bar)?;
            partial |= prefix.end < deals.end;
        }
        Ok(ShardEnd { shard, stage: gaps.stage.clone(), part, partial })
    }

    fn tell(&self, notice: Notice) {
        if let Some(store) = &self.options.store {
            store.tell(notice);
        }
    }
}

/// Whether a shard may play in the stage of `gaps`, when the user asked for `wanted`.
fn check_turn(gaps: &Gaps, wanted: Option<&str>) -> Result<(), InputError> {
    gaps.check_divisible()?;
    match wanted.filter(|&wanted| wanted != gaps.stage) {
        None => Ok(()),
        Some(wanted) => Err(InputError::new(format!(
            "--stage: the next stage to play in this folder is `{}`, not `{wanted}`; a later stage \
             needs the earlier ones, so give as --out the folder they were merged into, or a copy",
            gaps.stage
        ))),
    }
}
