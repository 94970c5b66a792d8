//! Plays deals in parallel and folds them into tallies. Nothing here knows a particular game.

mod error;
mod guests;
mod progress;
mod recorder;
mod runner;
mod seating;
mod stage;
mod table;

pub(crate) use error::RunError;
pub(crate) use guests::Visitor;
pub(crate) use recorder::Recorder;
pub(crate) use runner::{Played, Runner};
pub(crate) use seating::{Entrant, Lineup, Seating};
pub(crate) use stage::{DealId, Halt, Output, Stage, Stop, Stream, deals_in_a_block};
pub(crate) use table::{Luck, Table};
