//! Bots that are not trusted: which copy plays which game, and what a lapse costs.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::{Halt, RunError, Stop};
use crate::bots::{Guest, Invitation, Lapse, NoStart};
use crate::chance::Seed;
use crate::game::{Game, Seat};
use crate::input::InputError;

/// So many forfeits in a row stop the run.
const FORFEITS_IN_A_ROW: u64 = 10;
/// Forfeits are remembered for this many games: far more than can be in play at once.
const REMEMBERED: u64 = 1 << 16;
/// The lines of a bot's standard error that an error message shows.
const SHOWN_LINES: usize = 8;

/// An entrant whose moves come from guests. All threads share it.
pub(crate) struct Visitor<G: Game> {
    name: String,
    invitation: Box<dyn Invitation<G>>,
    /// Its games are numbered as they begin. The order of ending would bunch forfeits, which are quick.
    begun: AtomicU64,
    forfeited: Mutex<BTreeSet<u64>>,
}

/// A seat given up in the middle of a game.
pub(crate) struct Forfeit {
    pub(crate) seat: Seat,
    /// How many events of the game came before it.
    pub(crate) events: usize,
    /// A sentence that starts with the bot's name.
    pub(crate) cause: String,
    pub(crate) stderr: String,
    /// Whether it makes [`FORFEITS_IN_A_ROW`].
    pub(crate) is_last_straw: bool,
}

impl Forfeit {
    /// The error for a last straw, whose record is in the folder `saved`.
    pub(crate) fn error(&self, saved: Option<&Path>) -> RunError {
        let saved = saved.map(|folder| format!(" (see {})", folder.display())).unwrap_or_default();
        let Self { cause, stderr, .. } = self;
        broken(
            format!("{FORFEITS_IN_A_ROW} forfeits in a row stop the run{saved}. The last: {cause}"),
            stderr,
        )
    }
}

fn broken(mut message: String, stderr: &str) -> RunError {
    let lines: Vec<&str> = stderr.lines().collect();
    for line in &lines[lines.len().saturating_sub(SHOWN_LINES)..] {
        message.push_str("\n  stderr: ");
        message.extend(line.chars().filter(|character| !character.is_control()).take(200));
    }
    RunError::Broken(message)
}

impl<G: Game> Visitor<G> {
    pub(crate) fn new(name: &str, invitation: Box<dyn Invitation<G>>) -> Self {
        Self { name: name.to_owned(), invitation, begun: 0.into(), forfeited: Mutex::default() }
    }

    fn start(&self, game: &G, stop: &Stop) -> Result<Box<dyn Guest<G>>, Halt> {
        let message = |cause| format!("bot `{}` cannot start: it {cause}", self.name);
        self.invitation.start(game, &|| stop.check().is_err()).map_err(|failure| match failure {
            NoStart::Missing(cause) => RunError::Input(InputError::new(message(cause))).into(),
            NoStart::Lapsed(Lapse::Fault { cause, stderr }) => {
                broken(message(cause), &stderr).into()
            }
            NoStart::Lapsed(Lapse::Stopped) => Halt::Stopped,
        })
    }

    /// Notes that game `number` was forfeited, and says whether that completes a run of them.
    fn note_forfeit(&self, number: u64) -> bool {
        let mut forfeited = self.forfeited.lock().unwrap_or_else(PoisonError::into_inner);
        *forfeited = forfeited.split_off(&number.saturating_sub(REMEMBERED));
        forfeited.insert(number);
        let before = (0..number).rev().take_while(|game| forfeited.contains(game)).count();
        let from = (number..).take_while(|game| forfeited.contains(game)).count();
        (before + from) as u64 >= FORFEITS_IN_A_ROW
    }
}

/// A guest in a seat.
pub(super) struct Visit<'a, G: Game> {
    pub(super) guest: Box<dyn Guest<G>>,
    visitor: &'a Visitor<G>,
    number: u64,
}

impl<G: Game> Visit<'_, G> {
    /// Drops the guest, so that a fresh copy plays the next game.
    pub(super) fn forfeit(self, lapse: Lapse, seat: Seat, events: usize) -> Result<Forfeit, Halt> {
        let Lapse::Fault { cause, stderr } = lapse else { return Err(Halt::Stopped) };
        let cause = format!("{} {cause}", self.visitor.name);
        let is_last_straw = self.visitor.note_forfeit(self.number);
        Ok(Forfeit { seat, events, cause, stderr, is_last_straw })
    }
}

/// One table's idle copies of a visitor.
///
/// A copy never plays one deal twice, or it could know the tiles. Remembering its last deal is
/// enough: all the games of a deal are played in a row, at one table.
pub(super) struct Lobby<'a, G: Game> {
    visitor: &'a Visitor<G>,
    idle: Vec<(Option<Seed>, Box<dyn Guest<G>>)>,
}

impl<'a, G: Game> Lobby<'a, G> {
    pub(super) fn open(visitor: &'a Visitor<G>, game: &G, stop: &Stop) -> Result<Self, Halt> {
        Ok(Self { visitor, idle: vec![(None, visitor.start(game, stop)?)] })
    }

    /// A copy that has not seen `deal`.
    pub(super) fn call(&mut self, deal: Seed, game: &G, stop: &Stop) -> Result<Visit<'a, G>, Halt> {
        let guest = match self.idle.iter().position(|(last, _)| *last != Some(deal)) {
            Some(place) => self.idle.remove(place).1,
            None => self.visitor.start(game, stop)?,
        };
        let number = self.visitor.begun.fetch_add(1, Ordering::Relaxed);
        Ok(Visit { guest, visitor: self.visitor, number })
    }

    pub(super) fn take_back(&mut self, visit: Visit<'a, G>, deal: Seed) {
        self.idle.push((Some(deal), visit.guest));
    }

    pub(super) fn close(&mut self) {
        self.idle.iter_mut().for_each(|(_, guest)| guest.leave());
    }
}
