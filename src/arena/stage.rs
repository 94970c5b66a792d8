//! What a study asks the runner to play.

use std::path::Path;

use super::{RunError, Stream, WorkerContext};
use crate::chance::Seed;
use crate::game::notation::Heading;
use crate::stats::Tally;

/// So many deals, each of which adds to one tally. A study runs one stage or several in turn.
pub(crate) trait Stage: Sync {
    type Tally: Tally + 'static;

    fn outline(&self) -> Outline;

    /// What its records in `folder` start with, if all its games can be written to one file.
    fn record_heading(&self, _folder: &Path) -> Option<Heading> {
        None
    }

    /// Sets up one thread's tables and bots.
    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, Self::Tally>;

    /// Whether the first deals, which end a block, make the rest needless.
    fn is_decided(&self, _prefix: &Self::Tally) -> bool {
        false
    }
}

/// Plays one deal. The result must depend on that deal alone, not on what was played before.
pub(crate) type PlayDeal<'a, T> = Box<dyn FnMut(DealId, &mut Output<T>) -> Result<(), Halt> + 'a>;

/// What the runner must know of a stage before it plays.
#[derive(Clone)]
pub(crate) struct Outline {
    /// Unique within the study. Stages of different names play unrelated deals.
    pub(crate) name: String,
    pub(crate) deals: u64,
    /// The deals in a block. It must depend on the experiment alone: see [`deals_in_a_block`].
    pub(crate) block_deals: u64,
    /// Whatever it takes from earlier stages, as text. Stored deals are good only for the same text.
    pub(crate) inputs: String,
    /// More than one if a deal is itself many games that depend on one another. Such a stage
    /// counts them off with [`WorkerContext::advance`].
    pub(crate) steps_a_deal: u64,
    /// The files that its deals write rows to.
    pub(crate) streams: Vec<Stream>,
    /// Whether [`Stage::is_decided`] is to be asked. Such a stage cannot be split into shards.
    pub(crate) stops_early: bool,
}

impl Outline {
    pub(crate) fn new(name: &str, deals: u64, block_deals: u64, inputs: String) -> Self {
        Self {
            name: name.to_owned(),
            deals,
            block_deals,
            inputs,
            steps_a_deal: 1,
            streams: Vec::new(),
            stops_early: false,
        }
    }
}

/// The block size for deals that cost about `cost` random games each: some milliseconds of play.
pub(crate) fn deals_in_a_block(cost: u64) -> u64 {
    (500 / cost.max(1)).max(1)
}

/// One deal of a stage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DealId {
    /// From 0.
    pub(crate) number: u64,
    pub(crate) seed: Seed,
}

impl DealId {
    pub(crate) fn new(run: u64, stage: &str, number: u64) -> Self {
        Self::of_stage(Seed::new(run).named(stage), number)
    }

    pub(super) fn of_stage(stage: Seed, number: u64) -> Self {
        Self { number, seed: stage.child(number) }
    }
}

/// What the deals of one block produce.
pub(crate) struct Output<T> {
    pub(crate) tally: T,
    /// Whole lines for each of the stage's streams.
    pub(crate) rows: Vec<Vec<u8>>,
}

/// Why a deal was not finished. Its whole block is dropped.
#[derive(Debug)]
pub(crate) enum Halt {
    Stopped,
    Failed(Box<RunError>),
}

impl From<RunError> for Halt {
    fn from(error: RunError) -> Self {
        Self::Failed(Box::new(error))
    }
}
