//! Plays deals in parallel and folds them into tallies. Nothing here knows a particular game.

mod bot_pool;
mod crew;
mod error;
pub(crate) mod files;
mod interrupt;
mod progress;
mod recorder;
mod rehearsal;
mod runner;
mod seating;
mod shard;
mod stage;
mod store;
mod table;
mod tape;
#[cfg(test)]
mod tests;

pub(crate) use bot_pool::OutsideEntrant;
pub(crate) use error::RunError;
pub(crate) use interrupt::Interrupt;
pub(crate) use recorder::Recorder;
pub(crate) use rehearsal::{Games, Rehearsal, Workload};
pub(crate) use runner::{Duty, Ledger, Played, Runner};
pub(crate) use seating::{Entrant, Lineup, Seating};
pub(crate) use shard::{Gaps, Shard, ShardEnd};
pub(crate) use stage::{DealId, Halt, Output, Stage, Stop, Stream, deals_in_a_block};
pub(crate) use store::{BLOCKS, Notice, Store};
pub(crate) use table::{Luck, Table};
pub(crate) use tape::Wanted;
