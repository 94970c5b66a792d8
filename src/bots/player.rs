//! Who sits in a seat: a built-in bot, which is trusted, or a guest, whose every answer is checked.

use super::Bot;
use super::simple::Random;
use crate::chance::Rng;
use crate::game::{Event, Game, Outcome, Seat};

/// A built-in bot, kept from game to game. Its moves need no checking.
pub(crate) type Player<G> = Box<dyn Bot<G>>;

/// The bot that finishes the game for a guest that has forfeited.
pub(crate) fn stand_in<G: Game>() -> Player<G> {
    Box::new(Random)
}

/// Says whether the run has been asked to stop. Whoever waits looks at it often.
pub(crate) type Stopped<'a> = &'a dyn Fn() -> bool;

/// Why a guest gave no move.
#[derive(Debug)]
pub(crate) enum Lapse {
    /// The run was stopped while it was waited for.
    Stopped,
    /// Its own fault.
    Fault {
        /// Completes a sentence that starts with its name.
        cause: String,
        /// The end of its standard error.
        stderr: String,
    },
}

impl Lapse {
    pub(super) fn fault(cause: String) -> Self {
        Self::Fault { cause, stderr: String::new() }
    }
}

/// Why a guest did not start.
pub(crate) enum NoStart {
    /// There is no such program to run. The text completes a sentence that starts with "it".
    Missing(String),
    Lapsed(Lapse),
}

impl From<Lapse> for NoStart {
    fn from(lapse: Lapse) -> Self {
        Self::Lapsed(lapse)
    }
}

/// A decision that a guest is asked to make.
pub(crate) struct Request<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) view: G::View<'a>,
    /// The whole game so far, secrets included: a guest passes on only what its seat sees.
    pub(crate) events: &'a [Event<G>],
    pub(crate) moves: &'a [G::Move],
    pub(crate) stopped: Stopped<'a>,
}

/// One running copy of a bot that is not ours. After a [`Lapse`] it is dropped.
pub(crate) trait Guest<G: Game> {
    /// Takes a seat for a game that goes on from `state`.
    fn begin(&mut self, _state: &G::State, _seat: Seat) {}

    /// One of `request.moves`.
    fn choose(&mut self, request: &Request<'_, G>, rng: &mut Rng) -> Result<G::Move, Lapse>;

    fn end(&mut self, _game: &G, _events: &[Event<G>], _outcome: &Outcome) {}

    /// There are no more games. All copies hear this before any is dropped, and so exit together.
    fn leave(&mut self) {}
}

/// The recipe for a guest, which all threads share.
pub(crate) trait Invitation<G: Game>: Send + Sync {
    /// A new copy, which remembers nothing.
    fn start(&self, game: &G, stopped: Stopped<'_>) -> Result<Box<dyn Guest<G>>, NoStart>;
}
