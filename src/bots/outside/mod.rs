//! Bots that are not ours: programs that speak JSON lines, and Rust bots of other crates.

mod group;
mod process;
mod program;
mod protocol;
mod rust_bot;
mod snapshot;
mod stderr;
mod words;

pub(crate) use program::Program;
pub(crate) use protocol::{ProgramFactory, Timeouts};
pub(crate) use rust_bot::RustBotFactory;
