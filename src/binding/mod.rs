//! What the Python package stands on. Only `python/` may use it: it changes without notice.
//!
//! Nothing here knows Python. Values cross as JSON, and arrays as flat vectors.

mod batch;
pub mod chance;
mod data;
mod game;
mod history;
mod hosted;
mod menu;
mod observation;
pub mod position;
pub mod positions;
mod reward;
mod study;
#[cfg(test)]
mod tests;
mod watch;

pub use batch::{AnyBatch, BatchOptions, Frame, Policy, Series, Start};
pub use data::{AnyMaker, Data, DataOptions, Examples};
pub use game::{AnyGame, Records, game, read_record, read_records, unpack_game};
pub use hosted::{Host, HostedBot};
pub use observation::{Board, Layout, OBSERVATION_VERSION};
use serde_json::Value;
pub use study::{Question, Results, StudyRequest};
pub use watch::Stopped;

pub use crate::cli::run_as_program;
use crate::games::Studied;
use crate::input::{Assignment, InputError};
use crate::viewer::Pictured;

/// All that the binding needs of a game.
trait Bound: Studied + history::Redealt + observation::Observed + Pictured {}

impl<G: Studied + history::Redealt + observation::Observed + Pictured> Bound for G {}

/// A keyword argument, for checking against a domain.
fn argument(key: &str, value: &Value) -> Result<Assignment, InputError> {
    let fault = |_| InputError::new(format!("`{key}` cannot be {value}"));
    Ok(Assignment::new(key, toml::Value::try_from(value).map_err(fault)?, "argument"))
}
