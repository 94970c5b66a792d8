//! Bots that are not trusted: which copy plays which game, and what a fault costs.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::{Halt, Stop};
use crate::bots::{BotFactory, BotFault, OutsideBot, StartError};
use crate::chance::Seed;
use crate::game::{Game, Seat};
use crate::input::InputError;
use crate::store::RunError;

/// So many forfeits in a row stop the run.
const FORFEITS_IN_A_ROW: u64 = 10;
/// Forfeits are remembered for this many games: far more than can be in play at once.
const REMEMBERED: u64 = 1 << 16;
/// The most copies of one outside bot that a thread keeps waiting. A match never needs more.
pub(crate) const MOST_IDLE_COPIES: usize = 32;
/// The lines of a bot's standard error that an error message shows.
const SHOWN_LINES: usize = 8;

/// An entrant whose moves come from copies of an outside bot. All threads share it.
pub(crate) struct OutsideEntrant<G: Game> {
    name: String,
    factory: Box<dyn BotFactory<G>>,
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
    pub(crate) stops_run: bool,
}

impl Forfeit {
    /// The error for a forfeit that stops the run, whose record is in the folder `saved`.
    pub(crate) fn error(&self, saved: Option<&Path>) -> RunError {
        let saved = saved.map(|folder| format!(" (see {})", folder.display())).unwrap_or_default();
        let Self { cause, stderr, .. } = self;
        broken(
            format!("{FORFEITS_IN_A_ROW} forfeits in a row stop the run{saved}. The last: {cause}"),
            stderr,
        )
    }

    /// The error in a study that cannot count a forfeited game.
    pub(super) fn refusal(&self) -> RunError {
        let message = format!(
            "a forfeit stops this study, since the game cannot be counted: {}. The deals stored \
             are whole; --out with their folder goes on from them. `bellwether match` plays on \
             past forfeits, and keeps a record of each",
            self.cause
        );
        broken(message, &self.stderr)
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

impl<G: Game> OutsideEntrant<G> {
    pub(crate) fn new(name: &str, factory: Box<dyn BotFactory<G>>) -> Self {
        Self { name: name.to_owned(), factory, begun: 0.into(), forfeited: Mutex::default() }
    }

    pub(crate) fn keep_stderr_in(&self, folder: &Path, stem: &str) {
        self.factory.keep_stderr_in(folder, stem);
    }

    fn start(&self, game: &G, stop: &Stop) -> Result<Box<dyn OutsideBot<G>>, Halt> {
        let message = |cause| format!("bot `{}` cannot start: it {cause}", self.name);
        self.factory.start(game, &|| stop.is_requested()).map_err(|failure| match failure {
            StartError::Missing(cause) => RunError::Input(InputError::new(message(cause))).into(),
            StartError::Changed(change) => RunError::Broken(format!(
                "bot `{}` is not the one that this run began with: {change}. No game of the new \
                 version was played. Restore the file to resume, or play the new version in \
                 another folder; if the bot itself writes the file, leave it out of the command",
                self.name
            ))
            .into(),
            StartError::Fault(BotFault::Failed { cause, stderr }) => {
                broken(message(cause), &stderr).into()
            }
            StartError::Fault(BotFault::Stopped) => Halt::Stopped,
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

/// A copy that is playing a game.
pub(super) struct SeatedBot<'a, G: Game> {
    pub(super) bot: Box<dyn OutsideBot<G>>,
    entrant: &'a OutsideEntrant<G>,
    number: u64,
}

impl<G: Game> SeatedBot<'_, G> {
    /// Drops the copy, so that a fresh copy plays the next game.
    pub(super) fn forfeit(
        self,
        fault: BotFault,
        seat: Seat,
        events: usize,
    ) -> Result<Forfeit, Halt> {
        let BotFault::Failed { cause, stderr } = fault else { return Err(Halt::Stopped) };
        let cause = format!("{} {cause}", self.entrant.name);
        let stops_run = self.entrant.note_forfeit(self.number);
        Ok(Forfeit { seat, events, cause, stderr, stops_run })
    }
}

/// One table's idle copies of an outside bot.
///
/// A copy never plays one deal twice, or it could know the tiles. Remembering its last deal is
/// enough: all the games of a deal are played in a row, at one table.
pub(super) struct BotPool<'a, G: Game> {
    entrant: &'a OutsideEntrant<G>,
    idle: Vec<(Option<Seed>, Box<dyn OutsideBot<G>>)>,
}

impl<'a, G: Game> BotPool<'a, G> {
    pub(super) fn open(
        entrant: &'a OutsideEntrant<G>,
        game: &G,
        stop: &Stop,
    ) -> Result<Self, Halt> {
        Ok(Self { entrant, idle: vec![(None, entrant.start(game, stop)?)] })
    }

    /// A copy that has not seen `deal`.
    pub(super) fn take(
        &mut self,
        deal: Seed,
        game: &G,
        stop: &Stop,
    ) -> Result<SeatedBot<'a, G>, Halt> {
        let bot = match self.idle.iter().position(|(last, _)| *last != Some(deal)) {
            Some(place) => self.idle.remove(place).1,
            None => self.entrant.start(game, stop)?,
        };
        let number = self.entrant.begun.fetch_add(1, Ordering::Relaxed);
        Ok(SeatedBot { bot, entrant: self.entrant, number })
    }

    pub(super) fn put_back(&mut self, mut seated: SeatedBot<'a, G>, deal: Seed) {
        if self.idle.len() < MOST_IDLE_COPIES {
            self.idle.push((Some(deal), seated.bot));
        } else {
            seated.bot.shut_down();
        }
    }

    pub(super) fn close(&mut self) {
        self.idle.iter_mut().for_each(|(_, bot)| bot.shut_down());
    }
}
