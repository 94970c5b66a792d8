//! Plays deals in parallel and folds them into tallies. Nothing here knows a particular game.

mod bot_pool;
mod context;
mod dry_run;
mod error;
pub(crate) mod files;
mod interrupt;
mod luck;
mod mode;
mod progress;
mod recorder;
mod runner;
mod scheduler;
mod seating;
mod shard;
mod stage;
mod stage_run;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use bot_pool::{MOST_IDLE_COPIES, OutsideEntrant};
pub(crate) use context::{Stop, WorkerContext};
pub(crate) use dry_run::{DryRun, Games, Workload};
pub(crate) use error::RunError;
pub(crate) use interrupt::Interrupt;
pub(crate) use luck::Luck;
pub(crate) use mode::{Ending, Mode, RunSummary};
pub(crate) use recorder::{RecordedGames, Recorder, Recording};
pub(crate) use runner::Runner;
pub(crate) use seating::{Entrant, Lineup, Seating};
pub(crate) use shard::{Gaps, Shard, ShardEnd};
pub(crate) use stage::{DealId, Halt, Output, Stage, Stream, deals_in_a_block};
pub(crate) use stage_run::Played;
pub(crate) use store::{BLOCKS, Notice, Store};
pub(crate) use table::Table;
