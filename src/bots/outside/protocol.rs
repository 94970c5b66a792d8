//! What is said to an outside bot and what it must answer: see docs/protocol.md.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::Program;
use super::process::{Process, TimeLimit};
use super::snapshot::Snapshot;
use super::stderr::StderrLog;
use crate::bots::{BotFactory, BotFault, OutsideBot, Request, StartError, Stopped};
use crate::chance::Rng;
use crate::game::notation::Notation;
use crate::game::{Event, Outcome, Seat};

/// Raised only by a change that would break a bot which ignores what it does not know.
const VERSION: u64 = 1;
/// How much of a wrong answer is quoted.
const QUOTED_CHARACTERS: usize = 120;

/// In seconds.
#[derive(Clone, Copy)]
pub(crate) struct Timeouts {
    /// For the answer to `hello`, and again for a process's first move.
    pub(crate) start: f64,
    pub(crate) each_move: f64,
}

/// A program as it was when the run began, and the terms on which it plays.
pub(crate) struct ProgramFactory {
    program: Program,
    files: Snapshot,
    timeouts: Timeouts,
    log: Arc<StderrLog>,
}

impl ProgramFactory {
    pub(crate) fn new(program: Program, timeouts: Timeouts) -> Self {
        Self { files: program.snapshot(), program, timeouts, log: Arc::default() }
    }

    /// A hash of the files that every copy is started from.
    pub(crate) fn fingerprint(&self) -> String {
        self.files.fingerprint()
    }

    fn connect<G: Notation>(
        &self,
        game: &G,
        stopped: Stopped<'_>,
    ) -> Result<Session<G>, StartError> {
        let mut process = Process::spawn(&mut self.program.command(), self.log.clone())
            .map_err(|error| self.program.explain(&error))?;
        let rules = game.rules().into_iter().map(|rule| (rule.key, json!(rule.value)));
        let hello = json!({
            "type": "hello",
            "protocol": VERSION,
            "game": G::NAME,
            "players": game.players(),
            "move_timeout": self.timeouts.each_move,
            "rules": Value::from_iter(rules),
            "tiles": game.tiles_json(),
        });
        process.send(hello.to_string());
        let start = TimeLimit { seconds: self.timeouts.start, flag: "--start-timeout" };
        let line = process.receive(start, stopped)?;
        if !serde_json::from_slice(&line).is_ok_and(|answer: Value| answer["protocol"] == VERSION) {
            let expected = json!({ "protocol": VERSION });
            let cause = format!("answered `hello` with {}; expected {expected}", quoted(&line));
            return Err(process.kill_for(cause).into());
        }
        let state = Box::new(game.start().clone());
        let limit = TimeLimit { seconds: self.timeouts.each_move, flag: "--move-timeout" };
        let first_limit = Some(start).filter(|start| start.seconds > limit.seconds);
        Ok(Session { process, limit, first_limit, seat: Seat::FIRST, state, told: 0, asked: 0 })
    }
}

impl<G: Notation> BotFactory<G> for ProgramFactory {
    fn start(&self, game: &G, stopped: Stopped<'_>) -> Result<Box<dyn OutsideBot<G>>, StartError> {
        let session = self.connect(game, stopped);
        // Checked once the process has loaded its files, so that no edit slips in between. An
        // edit is also the likeliest cause of a failure to start.
        match self.files.change().filter(|_| !stopped()) {
            Some(change) => Err(StartError::Changed(change)),
            None => Ok(Box::new(session?)),
        }
    }

    fn keep_stderr_in(&self, folder: &Path, stem: &str) {
        self.log.keep_in(folder, stem);
    }
}

struct Session<G: Notation> {
    process: Process,
    limit: TimeLimit,
    /// A longer one for the process's first move, in which a bot may compile code or load a model.
    first_limit: Option<TimeLimit>,
    seat: Seat,
    /// The position after the first `told` events of this game.
    state: Box<G::State>,
    told: usize,
    /// Its decisions in this game. An answer repeats the number, so no stray line passes for one.
    asked: u64,
}

impl<G: Notation> Session<G> {
    /// What its seat has seen since it was last told.
    fn news(&mut self, game: &G, events: &[Event<G>]) -> Value {
        let untold = &events[std::mem::replace(&mut self.told, events.len())..];
        let tell = |&event: &Event<G>| {
            let seen = game.event_json(&self.state, event, self.seat);
            event.apply(game, &mut self.state);
            seen
        };
        untold.iter().map(tell).collect()
    }
}

impl<G: Notation> OutsideBot<G> for Session<G> {
    fn begin(&mut self, state: &G::State, seat: Seat) {
        self.state.as_mut().clone_from(state);
        (self.seat, self.told, self.asked) = (seat, 0, 0);
        self.process.send(json!({ "type": "start", "seat": seat.index() }).to_string());
    }

    fn choose(&mut self, request: &Request<'_, G>, _rng: &mut Rng) -> Result<G::Move, BotFault> {
        let Request { game, view, .. } = *request;
        self.asked += 1;
        let mut message = json!({ "type": "move", "id": self.asked });
        message["events"] = self.news(game, request.events);
        message["view"] = game.view_json(view);
        message["moves"] =
            request.moves.iter().map(|&choice| game.move_json(view, choice)).collect();
        self.process.send(message.to_string());
        let limit = self.first_limit.take().unwrap_or(self.limit);
        let line = self.process.receive(limit, request.stopped)?;
        match chosen(&line, &message) {
            Ok(place) => Ok(request.moves[place]),
            Err(fault) => {
                Err(self.process.kill_for(format!("answered {}, {fault}", quoted(&line))))
            }
        }
    }

    fn end(&mut self, game: &G, events: &[Event<G>], outcome: &Outcome) {
        let scores = Seat::all(game.players()).map(|seat| outcome.scores[seat]);
        let message = json!({
            "type": "end",
            "events": self.news(game, events),
            "scores": Value::from_iter(scores),
            "winners": Value::from_iter(outcome.winners.iter().map(Seat::index)),
        });
        self.process.send(message.to_string());
    }

    fn shut_down(&mut self) {
        self.process.close_input();
    }
}

/// The place in the `moves` of `message` that `line` picks, by that number or by the move itself.
fn chosen(line: &[u8], message: &Value) -> Result<usize, String> {
    let Ok(answer @ Value::Object(_)) = serde_json::from_slice(line) else {
        return Err("which is not a JSON object (a bot's own messages go to stderr)".to_owned());
    };
    if answer["id"] != message["id"] {
        return Err(format!("but `id` must be {}", message["id"]));
    }
    let moves = message["moves"].as_array().map_or(&[][..], Vec::as_slice);
    let picks = |&place: &usize| answer["move"] == place || answer["move"] == moves[place];
    (0..moves.len()).find(picks).ok_or_else(|| {
        let last = moves.len() - 1;
        format!("but `move` must be one of `moves`, or its index from 0 to {last}")
    })
}

fn quoted(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line);
    let mut characters = text.trim_end().chars().map(|c| if c.is_control() { '?' } else { c });
    let start: String = characters.by_ref().take(QUOTED_CHARACTERS).collect();
    format!("`{start}{}`", if characters.next().is_some() { "..." } else { "" })
}
