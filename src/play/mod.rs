//! Games in the browser.
//!
//! The `server` guards each request and passes it to the `host`, which has the one game and answers
//! in turn. On the site a worker calls the host instead. A `live` game stands on a session. Each
//! game says through [`prompt::Hosted`] what can be picked, and the viewer draws it, so the scripts
//! in `page/` know no rule.

mod advice;
#[cfg(feature = "server")]
mod assets;
mod carcassonne;
mod command;
mod correction;
mod editor;
#[cfg(feature = "server")]
mod guard;
mod host;
mod live;
mod plan;
mod prompt;
mod requests;
mod resume;
mod retry;
mod save;
mod screen;
mod seats;
#[cfg(feature = "server")]
mod server;
mod setup;
mod shelf;
mod show;
mod storage;
mod task;
mod wooly;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[cfg(feature = "server")]
pub(crate) use guard::Tokens;
pub(crate) use host::{Answer, Host, Reply};
pub(crate) use plan::Plan;
pub(crate) use resume::Saved;
pub(crate) use retry::Wanted;
#[cfg(feature = "server")]
pub(crate) use server::{address, bind, serve};
pub(crate) use storage::refuse_if_open;

use crate::input::InputError;

/// How often whoever waits looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);
/// Fresh seeds stay below this, which any reader of JSON holds exactly.
const FRESH_SEEDS: u64 = 1 << 53;

fn fresh_seed() -> Result<u64, InputError> {
    let seed = getrandom::u64().map_err(|error| InputError::new(error.to_string()))?;
    Ok(seed % FRESH_SEEDS)
}

/// The process that a game is played in.
#[derive(Clone)]
pub(crate) struct Context {
    /// The hashes of the tokens that its server accepts.
    pub(crate) pages: Vec<String>,
    pub(crate) port: u16,
    /// Set by Ctrl-C.
    pub(crate) stop: Arc<AtomicBool>,
    /// Writes a line to the terminal.
    pub(crate) note: fn(&str),
}

impl Context {
    #[cfg(target_family = "wasm")]
    pub(crate) fn in_a_browser() -> Self {
        Self { pages: Vec::new(), port: 0, stop: Arc::default(), note: |_| {} }
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
