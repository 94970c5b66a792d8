//! Games in the browser.
//!
//! The `server` thread guards each request and passes it to the `host`, which has the one game and
//! answers in turn. A `live` game stands on a session. Each game says through [`prompt::Hosted`]
//! what can be picked, and the viewer draws it, so the scripts in `page/` know no rule.

mod advice;
mod assets;
mod carcassonne;
mod command;
mod correction;
mod guard;
mod host;
mod live;
mod lock;
mod plan;
mod prompt;
mod requests;
mod resume;
mod retry;
mod save;
mod screen;
mod seats;
mod server;
mod setup;
mod show;
mod task;
mod unfinished;
mod wooly;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub(crate) use guard::Tokens;
pub(crate) use host::Host;
pub(crate) use lock::refuse_if_open;
pub(crate) use plan::Plan;
pub(crate) use resume::Saved;
pub(crate) use retry::Wanted;
pub(crate) use server::{bind, serve};

/// How often whoever waits looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

/// The process that a game is played in.
#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) tokens: Tokens,
    pub(crate) port: u16,
    /// Set by Ctrl-C.
    pub(crate) stop: Arc<AtomicBool>,
    /// Writes a line to the terminal.
    pub(crate) note: fn(&str),
}

impl Context {
    /// That of the page, by way of a token or a ticket.
    pub(crate) fn address(&self, secret: &str) -> String {
        format!("http://127.0.0.1:{}/{secret}/", self.port)
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
