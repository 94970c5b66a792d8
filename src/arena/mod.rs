//! Plays deals in parallel and folds them into tallies. Nothing here knows a particular game.

mod bot_pool;
mod context;
mod dry_run;
mod erased;
mod gaps;
mod luck;
mod progress;
mod recorder;
mod runner;
mod scheduler;
mod seating;
mod stage;
mod stage_run;
mod summary;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use bot_pool::{MOST_IDLE_COPIES, OutsideEntrant};
pub(crate) use context::{Stop, WorkerContext};
pub(crate) use dry_run::{DryRun, Games, Workload};
pub(crate) use gaps::{Gaps, ShardEnd};
pub(crate) use luck::Luck;
pub(crate) use recorder::{RecordedGames, Recorder, Recording};
pub(crate) use runner::{Runner, thread_pool};
pub(crate) use seating::{Entrant, Lineup, Seating, one_against_all};
pub(crate) use stage::{DealId, Halt, Outline, Output, PlayDeal, Stage, deals_in_a_block};
pub(crate) use stage_run::Played;
pub(crate) use summary::{Ending, RunSummary};
pub(crate) use table::Table;

pub(crate) use crate::store::{RunError, Stream};
