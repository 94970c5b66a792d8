//! Lines to and from a process that may crash, hang or flood. A thread serves each of its pipes,
//! so that the table never blocks on one.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytes;

use super::group::Group;
use super::stderr::{StderrLog, StderrReader};
use crate::bots::{BotFault, Stopped};

const MAX_LINE_BYTES: usize = 1 << 20;
/// A bot that reads its input is never more than three lines behind: end, start and move.
const MAX_UNREAD_LINES: usize = 16;
/// A scheduler signals the processes of a job one by one. After this long we have ours, if it is
/// coming, and the runner drops the game instead of storing a forfeit.
const SIGNAL_SPREAD: Duration = Duration::from_millis(500);
/// How often a waiting table looks at the stop request.
const POLL: Duration = Duration::from_millis(50);
/// A time limit is spent in at least so many waits.
const FEWEST_WAITS: u32 = 10;
/// How long a process is given to exit by itself.
const GRACE: Duration = Duration::from_millis(200);

/// The time for one answer, and the flag that sets it.
#[derive(Clone, Copy)]
pub(super) struct TimeLimit {
    pub(super) seconds: f64,
    pub(super) flag: &'static str,
}

impl TimeLimit {
    fn exceeded(self) -> String {
        let Self { seconds, flag } = self;
        format!("gave no answer within {seconds} s (see {flag}; does it flush each line?)")
    }
}

pub(super) struct Process {
    group: Group,
    /// `None` once its input is closed.
    input: Option<SyncSender<String>>,
    /// Lines without their ends. One past the limit is cut there, and is the last.
    output: Receiver<Vec<u8>>,
    stderr: StderrReader,
    /// Whether a line was dropped because too many were unread.
    input_overflowed: bool,
}

impl Process {
    pub(super) fn spawn(command: &mut Command, log: Arc<StderrLog>) -> io::Result<Self> {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(piped)?;
        let child = &mut group.leader;
        let (Some(mut stdin), Some(stdout), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped");
        };
        let (input, unwritten) = sync_channel::<String>(MAX_UNREAD_LINES);
        let (lines, output) = sync_channel(0);
        thread::Builder::new().spawn(move || {
            unwritten.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || read_lines(stdout, &lines))?;
        let stderr = StderrReader::spawn(errors, log)?;
        Ok(Self { group, input: Some(input), output, stderr, input_overflowed: false })
    }

    /// Never blocks. If the line cannot be delivered, the next `receive` fails.
    pub(super) fn send(&mut self, line: String) {
        let sent = self.input.as_ref().map(|input| input.try_send(line + "\n"));
        self.input_overflowed |= matches!(sent, Some(Err(TrySendError::Full(_))));
    }

    /// The bot is charged for the waits that we ask for, not by the clock, which runs on while a
    /// job is suspended. So a suspension of any length costs it one wait at most.
    pub(super) fn receive(
        &mut self,
        limit: TimeLimit,
        stopped: Stopped<'_>,
    ) -> Result<Vec<u8>, BotFault> {
        if self.input_overflowed {
            return Err(self.kill_for("answers without reading its input".to_owned()));
        }
        let mut left = Duration::from_secs_f64(limit.seconds);
        let step = POLL.min(left / FEWEST_WAITS);
        let mut exited = false;
        let cause = loop {
            let wait = left.min(step);
            left -= wait;
            match self.output.recv_timeout(wait) {
                Ok(line) if line.len() <= MAX_LINE_BYTES => return Ok(line),
                Ok(_) => break "wrote a line longer than the limit of 1 MB".to_owned(),
                Err(_) if stopped() => return Err(self.abandon()),
                // A scheduler signals bots as it signals us, so one that ends may not be at fault.
                Err(RecvTimeoutError::Disconnected) if within(2 * POLL, stopped) => {}
                Err(RecvTimeoutError::Disconnected) => break self.how_it_ended(),
                // A child of the bot may hold the pipe open after the bot has gone.
                Err(RecvTimeoutError::Timeout) if exited => break self.how_it_ended(),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => break limit.exceeded(),
                Err(RecvTimeoutError::Timeout) => exited = self.has_exited(),
            }
        };
        Err(self.kill_for(cause))
    }

    fn abandon(&mut self) -> BotFault {
        self.group.kill();
        BotFault::Stopped
    }

    /// Kills it, and collects the end of its standard error.
    pub(super) fn kill_for(&mut self, cause: String) -> BotFault {
        self.kill();
        BotFault::Failed { cause, stderr: self.stderr.tail() }
    }

    fn kill(&mut self) {
        self.group.kill();
        within(GRACE, || self.stderr.is_finished());
    }

    /// The end of its input tells it to exit.
    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.group.leader.try_wait(), Ok(None))
    }

    fn how_it_ended(&mut self) -> String {
        within(GRACE, || self.has_exited());
        match self.group.leader.try_wait() {
            Ok(Some(status)) => {
                if status.code().is_none_or(|code| code > 128) {
                    thread::sleep(SIGNAL_SPREAD);
                }
                format!("ended without answering ({status})")
            }
            _ => "closed its output".to_owned(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.close_input();
        within(GRACE, || self.has_exited());
        self.kill();
    }
}

/// Waits for `done`, and says whether it came in time. It counts its waits, as `receive` does.
fn within(limit: Duration, mut done: impl FnMut() -> bool) -> bool {
    for _ in 0..limit.as_millis() {
        if done() {
            return true;
        }
        thread::sleep(Duration::from_millis(1));
    }
    false
}

/// Reads at most one line ahead of the table, so a flood fills the pipe and not our memory.
fn read_lines(output: impl Read, lines: &SyncSender<Vec<u8>>) {
    let mut output = BufReader::new(DecodeReaderBytes::new(output));
    loop {
        let mut line = Vec::new();
        let read = output.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
        let whole = line.pop_if(|byte| *byte == b'\n').is_some();
        if !matches!(read, Ok(1..)) || lines.send(line).is_err() || !whole {
            return;
        }
    }
}
