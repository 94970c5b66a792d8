//! Self-play and strategy evaluation for Carcassonne with Sheep & Shepherds, and Wooly Bully.
//!
//! Most questions are asked with the `bellwether` command. The library is for writing a bot in
//! Rust: implement [`Bot`] for a [`Game`], and enter it in a [`Match`].
//!
//! ```
//! use bellwether::carcassonne::{Carcassonne, Move, State};
//! use bellwether::{Bot, Game, Match, Rng};
//!
//! /// Herds a flock whenever it may, and otherwise plays at random.
//! struct Herder;
//!
//! impl Bot<Carcassonne> for Herder {
//!     fn choose(&mut self, game: &Carcassonne, view: &State, rng: &mut Rng) -> Move {
//!         let mut moves = Vec::new();
//!         game.moves(view, &mut moves);
//!         if moves.contains(&Move::Herd) { Move::Herd } else { game.random_move(view, rng) }
//!     }
//! }
//!
//! let game = Carcassonne::new(&["base", "sheep-and-shepherds"], 2)?;
//! let results = Match::new(game).bot("herder", || Herder).against("greedy").deals(50).run()?;
//! println!("{}", results.answer);
//! assert!(results.entrants[0].win_rate.high.is_some_and(|high| high < 0.5));
//! # Ok::<(), bellwether::MatchError>(())
//! ```
//!
//! A bot sees only its seat's [`View`](Game::View), and each of its moves is checked.
//! `examples/board_reader.rs` has one that reads the board, and `examples/own_bot.rs` one that looks
//! ahead in either game. A [`BuiltInBot`] can help yours, and a [`Session`] plays either game move
//! by move.
//!
//! The features `cli` and `server` are on by default. Without them the library builds faster, and
//! for WebAssembly too.

// Only a build with every caller can tell what is unused.
#![cfg_attr(
    not(all(feature = "server", any(test, feature = "python"))),
    allow(dead_code, unused_imports)
)]

mod analysis;
mod arena;
#[cfg(any(feature = "python", all(test, feature = "cli")))]
#[doc(hidden)]
pub mod binding;
mod bots;
pub mod carcassonne;
mod chance;
#[cfg(feature = "cli")]
mod cli;
#[cfg(test)]
mod conformance;
mod cpu;
mod game;
mod games;
mod grid;
mod import;
mod input;
mod library;
mod migrate;
mod network;
#[cfg(any(feature = "server", all(feature = "site", target_family = "wasm")))]
mod play;
mod report;
#[cfg(all(feature = "site", target_family = "wasm"))]
mod site;
mod stats;
mod store;
mod studies;
mod viewer;
pub mod wooly;
mod words;
#[cfg(all(feature = "site", target_family = "wasm"))]
mod worker;

pub use bots::{Bot, BuiltInBot};
pub use chance::{Rng, Seed};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use game::{BySeat, Game, Next, Outcome, Seat, SeatSet};
pub use games::Session;
pub use grid::Cell;
pub use input::InputError;
pub use library::{Match, MatchError, MatchResults, Playable};
pub use stats::Estimate;
pub use studies::versus::Standing;
