//! What is said to an outside bot and what it must answer: see docs/protocol.md.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::Program;
use super::process::{Process, TimeLimit};
use super::snapshot::Snapshot;
use super::stderr::StderrLog;
use crate::bots::{
    BotFactory, BotFault, Evaluated, GameInProgress, OutsideBot, Request, StartError, Stopped,
};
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

    fn connect(&self, setup: &Value, stopped: Stopped<'_>) -> Result<Connection, StartError> {
        let mut process = Process::spawn(&mut self.program.command(), self.log.clone())
            .map_err(|error| self.program.explain(&error))?;
        let mut hello = json!({ "type": "hello", "protocol": VERSION });
        for (key, value) in setup.as_object().into_iter().flatten() {
            hello[key] = value.clone();
        }
        hello["move_timeout"] = self.timeouts.each_move.into();
        process.send(hello.to_string());
        let start = TimeLimit { seconds: self.timeouts.start, flag: "--start-timeout" };
        let line = process.receive(start, stopped)?;
        if !serde_json::from_slice(&line).is_ok_and(|answer: Value| answer["protocol"] == VERSION) {
            let expected = json!({ "protocol": VERSION });
            let cause = format!("answered `hello` with {}; expected {expected}", quoted(&line));
            return Err(process.kill_for(cause).into());
        }
        let limit = TimeLimit { seconds: self.timeouts.each_move, flag: "--move-timeout" };
        let first_limit = Some(start).filter(|start| start.seconds > limit.seconds);
        Ok(Connection { process, limit, first_limit, seat: Seat::FIRST, asked: 0 })
    }
}

impl<G: Evaluated + Notation> BotFactory<G> for ProgramFactory {
    fn start(&self, game: &G, stopped: Stopped<'_>) -> Result<Box<dyn OutsideBot<G>>, StartError> {
        let game = GameInProgress::new(game.clone(), 0);
        let connection = self.connect(&game.setup(), stopped);
        // Checked once the process has loaded its files, so that no edit slips in between. An
        // edit is also the likeliest cause of a failure to start.
        match self.files.change().filter(|_| !stopped()) {
            Some(change) => Err(StartError::Changed(change)),
            None => Ok(Box::new(SeatedProgram { connection: connection?, game })),
        }
    }

    fn keep_stderr_in(&self, folder: &Path, stem: &str) {
        self.log.keep_in(folder, stem);
    }
}

/// The talk with one process. It is the same for every game.
struct Connection {
    process: Process,
    limit: TimeLimit,
    /// A longer one for the process's first move, in which a bot may compile code or load a model.
    first_limit: Option<TimeLimit>,
    seat: Seat,
    /// Its decisions in this game. An answer repeats the number, so no stray line passes for one.
    asked: u64,
}

impl Connection {
    fn start(&mut self, seat: Seat) {
        self.seat = seat;
        self.asked = 0;
        self.process.send(json!({ "type": "start", "seat": seat.index() }).to_string());
    }

    /// The index of its move among `moves`. `events` are those that it has not been told yet.
    fn ask(
        &mut self,
        [events, view, moves]: [Value; 3],
        stopped: Stopped<'_>,
    ) -> Result<usize, BotFault> {
        self.asked += 1;
        let mut message = json!({ "type": "move", "id": self.asked });
        message["events"] = events;
        message["view"] = view;
        message["moves"] = moves;
        self.process.send(message.to_string());
        let limit = self.first_limit.take().unwrap_or(self.limit);
        let line = self.process.receive(limit, stopped)?;
        let refuse = |fault| self.process.kill_for(format!("answered {}, {fault}", quoted(&line)));
        chosen(&line, &message).map_err(refuse)
    }

    /// `outcome` differs from the game's own if a seat has forfeited.
    fn end(&mut self, events: &[Value], players: usize, outcome: &Outcome) {
        let scores = Seat::all(players).map(|seat| outcome.scores[seat]);
        let message = json!({
            "type": "end",
            "events": events,
            "scores": scores.collect::<Value>(),
            "winners": outcome.winners.iter().map(Seat::index).collect::<Value>(),
        });
        self.process.send(message.to_string());
    }
}

/// A process with a session of its own, which follows the game at the table.
struct SeatedProgram<G: Evaluated> {
    connection: Connection,
    game: GameInProgress<G>,
}

impl<G: Evaluated + Notation> OutsideBot<G> for SeatedProgram<G> {
    fn begin(&mut self, seat: Seat) {
        self.game.rewind(0);
        self.connection.start(seat);
    }

    fn choose(&mut self, request: &Request<'_, G>, _rng: &mut Rng) -> Result<G::Move, BotFault> {
        let told = self.game.follow(request.events);
        let seat = self.connection.seat;
        let seen =
            [self.game.events(seat, told).into(), self.game.view(seat), self.game.moves().into()];
        Ok(request.moves[self.connection.ask(seen, request.stopped)?])
    }

    fn end(&mut self, events: &[Event<G>], outcome: &Outcome) {
        let told = self.game.follow(events);
        let unseen = self.game.events(self.connection.seat, told);
        self.connection.end(&unseen, self.game.game().players(), outcome);
    }

    fn shut_down(&mut self) {
        self.connection.process.close_input();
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
