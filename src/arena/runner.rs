//! Gives a study the tally of each stage: from stored blocks where it can, and by play otherwise.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::HumanCount;

use super::crew::{Crew, Prefix};
use super::store::{Copied, Outlet, Plan, Shelf, Split, Step};
use super::{Gaps, Interrupt, Notice, RunError, Shard, ShardEnd, Stage, Store, Wanted, progress};
use crate::chance::Seed;
use crate::input::InputError;

pub(crate) struct Runner {
    pool: rayon::ThreadPool,
    seed: u64,
    progress: bool,
    store: Option<Store>,
    duty: Duty,
    wanted: Option<Wanted>,
    interrupt: Interrupt,
    ledger: Mutex<Ledger>,
}

/// What a runner does about deals that are not stored.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Duty {
    /// Plays them.
    Play,
    /// Returns the deals before them, as a partial result.
    Report,
    /// Fails with [`RunError::Unplayed`].
    Merge,
    /// The same, but writes nothing, so that shards may be running.
    Survey,
    /// Plays its share of them in the first stage that has any, which must be `stage` if that is
    /// given, and ends with [`RunError::ShardEnded`].
    Shard { shard: Shard, stage: Option<String> },
}

impl Duty {
    /// Whether it needs the results folder to itself.
    pub(crate) fn is_exclusive(&self) -> bool {
        matches!(self, Self::Play | Self::Report | Self::Merge)
    }
}

/// The tally of the first `deals` deals of a stage.
pub(crate) struct Played<T> {
    pub(crate) tally: T,
    pub(crate) deals: u64,
    /// Whether the run was stopped before the stage was finished or decided.
    pub(crate) partial: bool,
}

/// What a runner has done so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// Deals, over all stages.
    pub(crate) played: u64,
    pub(crate) reused: u64,
    /// The names of the stages that are complete.
    pub(crate) stages: Vec<String>,
    /// What the first partial stage lacks.
    pub(crate) shortfall: Option<Gaps>,
    streams: Vec<PathBuf>,
}

impl Runner {
    /// Without `threads`, it uses every core. It plays everything and stores nothing.
    pub(crate) fn new(seed: u64, threads: Option<usize>, progress: bool) -> Result<Self, RunError> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(cores)).build();
        let pool =
            pool.map_err(|error| RunError::Broken(format!("cannot start threads: {error}")))?;
        let (store, interrupt, ledger) = Default::default();
        Ok(Self { pool, seed, progress, store, duty: Duty::Play, wanted: None, interrupt, ledger })
    }

    pub(crate) fn with_store(self, store: Store, duty: Duty) -> Self {
        Self { store: Some(store), duty, ..self }
    }

    /// On coming to that deal's stage, it ends with [`RunError::Recorded`].
    pub(crate) fn recording(self, wanted: Wanted) -> Self {
        Self { wanted: Some(wanted), ..self }
    }

    pub(crate) fn stopped_by(self, interrupt: Interrupt) -> Self {
        Self { interrupt, ..self }
    }

    /// The results folder, for what a study keeps beside its findings.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.store.as_ref().map(Store::folder)
    }

    pub(crate) fn ledger(&self) -> Ledger {
        self.account().clone()
    }

    pub(crate) fn run<S: Stage>(&self, stage: &S) -> Result<Played<S::Tally>, RunError> {
        if let Some(wanted) = self.wanted.as_ref().filter(|wanted| wanted.is_in(stage)) {
            return Err(RunError::Recorded(wanted.play(stage, self.seed)?));
        }
        for stream in stage.streams() {
            let streams = &mut self.account().streams;
            if streams.contains(&stream.path) {
                let path = stream.path.display();
                return Err(RunError::Broken(format!("{path}: two streams have this name")));
            }
            streams.push(stream.path);
        }
        // Each failed attempt sets a damaged block aside, so this ends.
        loop {
            if let Some(played) = self.attempt(stage)? {
                return Ok(played);
            }
        }
    }

    /// `None` if a stored block turns out to be damaged.
    fn attempt<S: Stage>(&self, stage: &S) -> Result<Option<Played<S::Tally>>, RunError> {
        let shelf = self.store.as_ref().map(|store| Shelf::new(store, stage));
        let (steps, mut gaps) = self.plan(stage, shelf.as_ref())?;
        let mut prefix = Prefix::new(0, self.outlets(stage, &gaps)?);
        let mut crew = None;
        for step in steps {
            let end = match step {
                Step::Stored(block) => {
                    match Outlet::copy(&block, &mut prefix.outlets, &self.interrupt)? {
                        Copied::Whole => prefix.extend(stage, block.deals().end, &block.tally()?),
                        Copied::Interrupted => break,
                        Copied::Damaged => {
                            self.store.iter().try_for_each(|store| store.reject_rows(&block))?;
                            return Ok(None);
                        }
                    }
                    self.account().reused += block.deals().end - block.deals().start;
                    block.deals().end
                }
                Step::Missing(deals) => match &self.duty {
                    Duty::Play => {
                        let begin = || self.crew(stage, shelf.as_ref(), gaps.deals, &gaps.missing);
                        self.play(crew.get_or_insert_with(begin), &mut prefix, deals.end)?;
                        deals.end
                    }
                    Duty::Report => break,
                    Duty::Merge | Duty::Survey => return Err(RunError::Unplayed(gaps)),
                    Duty::Shard { shard, stage: wanted } => {
                        check_turn(&gaps, wanted.as_deref())?;
                        let end = self.play_shard(stage, shelf, &gaps, *shard)?;
                        return Err(RunError::ShardEnded(end));
                    }
                },
            };
            if prefix.decided || prefix.end < end {
                break;
            }
        }
        drop(crew);
        gaps.missing.retain_mut(|gap| {
            gap.start = gap.start.max(prefix.end);
            !gap.is_empty()
        });
        self.conclude(prefix, gaps).map(Some)
    }

    fn plan(
        &self,
        stage: &impl Stage,
        shelf: Option<&Shelf<'_>>,
    ) -> Result<(Vec<Step>, Gaps), RunError> {
        let deals = stage.deals();
        let Plan { steps, shards, remarks } = match shelf {
            Some(shelf) => shelf.plan(deals, self.duty.is_exclusive())?,
            None => {
                Plan { steps: vec![Step::Missing(0..deals)], shards: None, remarks: Vec::new() }
            }
        };
        remarks.into_iter().for_each(|remark| self.tell(Notice::Note(remark)));
        let missing = steps.iter().filter_map(Step::missing).collect();
        let (stops_early, follows_another) =
            (stage.stops_early(), !self.account().stages.is_empty());
        Ok((
            steps,
            Gaps { stage: stage.name(), deals, missing, shards, stops_early, follows_another },
        ))
    }

    /// The files for the stage's streams, if this runner is the one to write them.
    fn outlets(&self, stage: &impl Stage, gaps: &Gaps) -> Result<Vec<Outlet>, RunError> {
        let hopeless = self.duty == Duty::Merge && !gaps.missing.is_empty() && !gaps.stops_early;
        if hopeless || !self.duty.is_exclusive() {
            return Ok(Vec::new());
        }
        stage.streams().iter().map(|stream| Outlet::open(stream, self.store.as_ref())).collect()
    }

    /// A crew for the `missing` ones among so many `deals`.
    fn crew<'a, S: Stage>(
        &'a self,
        stage: &'a S,
        shelf: Option<&'a Shelf<'a>>,
        deals: u64,
        missing: &[Range<u64>],
    ) -> Crew<'a, S> {
        let name = stage.name();
        let stored = deals - missing.iter().map(|gap| gap.end - gap.start).sum::<u64>();
        if (1..deals).contains(&stored) {
            let (stored, deals) = (HumanCount(stored), HumanCount(deals));
            let note = format!("Resuming stage `{name}`: {stored} of {deals} deals are stored.");
            self.tell(Notice::Note(note));
        }
        let bar = progress::bar(&name, stored, deals, self.progress);
        let seed = Seed::new(self.seed).named(&name);
        Crew { stage, pool: &self.pool, seed, shelf, interrupt: &self.interrupt, bar }
    }

    fn play<S: Stage>(
        &self,
        crew: &Crew<'_, S>,
        prefix: &mut Prefix<S::Tally>,
        end: u64,
    ) -> Result<(), RunError> {
        let start = prefix.end;
        crew.play(prefix, end)?;
        self.account().played += prefix.end - start;
        Ok(())
    }

    fn play_shard(
        &self,
        stage: &impl Stage,
        mut shelf: Option<Shelf<'_>>,
        gaps: &Gaps,
        shard: Shard,
    ) -> Result<ShardEnd, RunError> {
        let (part, missing) = (shard.part(gaps.deals), gaps.left_to(shard).collect::<Vec<_>>());
        if let Some(shelf) = &mut shelf {
            shelf.split = Some(Split { deals: gaps.deals, shards: shard.of });
        }
        let crew = self.crew(stage, shelf.as_ref(), part.end - part.start, &missing);
        let mut partial = false;
        for deals in missing {
            let mut prefix = Prefix::new(deals.start, Vec::new());
            self.play(&crew, &mut prefix, deals.end)?;
            partial |= prefix.end < deals.end;
        }
        Ok(ShardEnd { shard, stage: stage.name(), part, partial })
    }

    fn conclude<T>(&self, prefix: Prefix<T>, gaps: Gaps) -> Result<Played<T>, RunError> {
        let partial = prefix.end < gaps.deals && !prefix.decided;
        if partial {
            prefix.outlets.iter().for_each(|it| self.tell(Notice::Warning(it.unfinished())));
            self.account().shortfall.get_or_insert(gaps);
        } else if let Duty::Shard { shard, stage: Some(wanted) } = &self.duty
            && *wanted == gaps.stage
        {
            let (shard, part) = (*shard, shard.part(gaps.deals));
            return Err(RunError::ShardEnded(ShardEnd { shard, stage: gaps.stage, part, partial }));
        } else {
            prefix.outlets.iter().try_for_each(Outlet::finish)?;
            self.account().stages.push(gaps.stage);
        }
        Ok(Played { tally: prefix.tally, deals: prefix.end, partial })
    }

    fn account(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tell(&self, notice: Notice) {
        if let Some(store) = &self.store {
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
