//! Bots that are not ours: programs that speak JSON lines, and Rust bots of other crates.

mod foreign;
mod group;
mod process;
mod program;
mod protocol;

pub(crate) use foreign::Foreign;
pub(crate) use program::Program;
pub(crate) use protocol::Outside;
