//! Who sits in a seat: a built-in bot, which is trusted, or an outside one, whose answers are checked.

use std::any::Any;
use std::fmt;
use std::path::Path;

use super::Bot;
use super::simple::Random;
use crate::chance::Rng;
use crate::game::{Event, Game, Outcome, Seat};

/// A built-in bot, kept from game to game. Its moves need no checking.
pub(crate) type Player<G> = Box<dyn Bot<G> + Send>;

/// The bot that finishes the game for an outside bot that has forfeited.
pub(crate) fn stand_in<G: Game>() -> Player<G> {
    Box::new(Random)
}

/// Says whether the run has been asked to stop. Whoever waits looks at it often.
pub(crate) type Stopped<'a> = &'a dyn Fn() -> bool;

/// Why an outside bot gave no move.
#[derive(Debug)]
pub(crate) enum BotFault {
    /// The run was stopped while it was waited for.
    Stopped,
    /// Its own fault.
    Failed {
        /// Completes a sentence that starts with its name.
        cause: String,
        /// The end of its standard error.
        stderr: String,
    },
}

impl BotFault {
    pub(super) fn failed(cause: String) -> Self {
        Self::Failed { cause, stderr: String::new() }
    }
}

/// Why an outside bot did not start.
pub(crate) enum StartError {
    /// There is no such program to run. The text completes a sentence that starts with "it".
    Missing(String),
    /// Its files are not those that the run began with. The text says which, and how.
    Changed(String),
    Fault(BotFault),
}

impl From<BotFault> for StartError {
    fn from(fault: BotFault) -> Self {
        Self::Fault(fault)
    }
}

/// A decision that an outside bot is asked to make.
pub(crate) struct Request<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) view: G::View<'a>,
    /// The whole game so far, secrets included: the bot is told only what its seat sees.
    pub(crate) events: &'a [Event<G>],
    pub(crate) moves: &'a [G::Move],
    pub(crate) stopped: Stopped<'a>,
}

/// One running copy of a bot that is not ours. After a [`BotFault`] it is dropped.
pub(crate) trait OutsideBot<G: Game> {
    /// Takes a seat for a new game.
    fn begin(&mut self, _seat: Seat) {}

    /// One of `request.moves`.
    fn choose(&mut self, request: &Request<'_, G>, rng: &mut Rng) -> Result<G::Move, BotFault>;

    fn end(&mut self, _events: &[Event<G>], _outcome: &Outcome) {}

    /// There are no more games. All copies hear this before any is dropped, and so exit together.
    fn shut_down(&mut self) {}
}

/// Starts copies of an outside bot. All threads share it.
pub(crate) trait BotFactory<G: Game>: Send + Sync {
    /// A new copy, which remembers nothing.
    fn start(&self, game: &G, stopped: Stopped<'_>) -> Result<Box<dyn OutsideBot<G>>, StartError>;

    /// Logs what its copies write to standard error, in a file whose name starts with `stem`.
    fn keep_stderr_in(&self, _folder: &Path, _stem: &str) {}
}

/// A bot in the program that has loaded this library, before its game is known.
pub(crate) trait InProcess: Send + Sync {
    /// A `Box<dyn BotFactory<G>>`, for the game `G` of this name.
    fn factory(&self, game: &str) -> Box<dyn Any>;
}

impl fmt::Debug for dyn InProcess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("InProcess")
    }
}
