//! Self-play and strategy evaluation for Carcassonne with Sheep & Shepherds, and Wooly Bully.

mod arena;
mod bots;
pub mod carcassonne;
mod chance;
mod cli;
#[cfg(test)]
mod conformance;
mod cpu;
mod game;
mod grid;
mod input;
mod report;
mod stats;
mod studies;
pub mod wooly;

pub use bots::Bot;
pub use chance::{Rng, Seed};
#[doc(hidden)]
pub use cli::run_command_line;
pub use game::{BySeat, Game, MAX_PLAYERS, Next, Outcome, Seat, SeatSet};
pub use grid::Cell;
pub use input::InputError;
pub use stats::Estimate;
pub use studies::versus::{Match, MatchError, MatchResults, Playable, Standing};
