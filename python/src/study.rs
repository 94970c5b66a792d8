//! Studies. They play on other threads, while the caller's own runs every Python bot and watches
//! for Ctrl-C. So a bot needs no locks, and can be interrupted and debugged like any function.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bellwether::binding::{Host, Question, StudyRequest};
use bellwether::{MatchError, Session};
use pyo3::prelude::*;

use crate::model::{Game, State};
use crate::{RunError, parsed, refused};

const BETWEEN_SIGNALS: Duration = Duration::from_millis(50);
/// As much as the command's main thread has, twice over.
const STACK_BYTES: usize = 16 << 20;

enum Message {
    Choose { copy: Arc<BotCopy>, position: Session, reply: SyncSender<usize> },
    Done,
}

/// One copy of a bot. It is made when it is first asked.
struct BotCopy {
    maker: usize,
    made: OnceLock<Py<PyAny>>,
}

/// Its copies pass each decision to the `caller`.
fn host(maker: usize, caller: Sender<Message>) -> Host {
    Arc::new(move || {
        let copy = Arc::new(BotCopy { maker, made: OnceLock::new() });
        let caller = caller.clone();
        Box::new(move |position| {
            let (reply, answer) = mpsc::sync_channel(1);
            caller.send(Message::Choose { copy: copy.clone(), position, reply }).ok()?;
            answer.recv().ok()
        })
    })
}

/// Tells the caller that the study has ended, also by a panic.
struct Done(Sender<Message>);

impl Drop for Done {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Done);
    }
}

#[derive(FromPyObject)]
pub(crate) enum Asked {
    /// Each bot's name, with its place among the makers if it is Python's, and the match's keys.
    Match(Vec<(String, Option<usize>)>, String),
    Keys(String),
    File(PathBuf),
}

/// Each of `makers` gives a function from a state to the index of a legal move.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the Python function")]
pub(crate) fn run_study(
    py: Python<'_>,
    asked: Asked,
    makers: Vec<Bound<'_, PyAny>>,
    arguments: &str,
    game: Option<&Game>,
    threads: &str,
    out: Option<PathBuf>,
    record: Option<PathBuf>,
    progress: bool,
) -> PyResult<(String, Vec<(String, String)>)> {
    let (caller, mut inbox) = mpsc::channel();
    let hosts: Vec<Host> = (0..makers.len()).map(|maker| host(maker, caller.clone())).collect();
    let entrant =
        |(name, maker): (String, Option<usize>)| (name, maker.map(|maker| hosts[maker].clone()));
    let question = match asked {
        Asked::Match(bots, keys) => {
            Question::Match(bots.into_iter().map(entrant).collect(), parsed(&keys)?)
        }
        Asked::Keys(keys) => Question::Keys(parsed(&keys)?),
        Asked::File(path) => Question::File(path),
    };
    let arguments = parsed(arguments)?;
    let threads = parsed(threads)?;
    let game = game.map(|game| game.0.pack());
    let request = StudyRequest { question, arguments, game, threads, out, record, progress };
    let stop = Arc::<AtomicBool>::default();
    let its_stop = stop.clone();
    let study = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _done = Done(caller);
        request.run(its_stop)
    })?;
    let served = serve(py, &mut inbox, &makers, &stop);
    // The bots that still wait for an answer now hear that none will come.
    stop.store(true, Ordering::Relaxed);
    drop(inbox);
    let ended = py.detach(|| study.join());
    served?;
    match ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
        Ok(results) => Ok((results.described.to_string(), results.files)),
        Err(MatchError::Input(fault)) => Err(refused(fault)),
        Err(broken) => Err(RunError::new_err(broken.to_string())),
    }
}

/// Until the study ends, a bot raises, or a signal does.
fn serve(
    py: Python<'_>,
    inbox: &mut Receiver<Message>,
    makers: &[Bound<'_, PyAny>],
    stop: &AtomicBool,
) -> PyResult<()> {
    loop {
        py.check_signals()?;
        let inbox = &mut *inbox;
        match py.detach(move || inbox.recv_timeout(BETWEEN_SIGNALS)) {
            Ok(Message::Choose { copy, position, reply }) => {
                // The study is stopped before `reply` is dropped, so that it knows why.
                let index = ask(py, &copy, makers, position)
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                let _ = reply.send(index);
            }
            Ok(Message::Done) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

fn ask(
    py: Python<'_>,
    copy: &BotCopy,
    makers: &[Bound<'_, PyAny>],
    position: Session,
) -> PyResult<usize> {
    let bot = match copy.made.get() {
        Some(bot) => bot,
        None => {
            let made = makers[copy.maker].call0()?.unbind();
            copy.made.get_or_init(|| made)
        }
    };
    bot.bind(py).call1((State(position),))?.extract()
}
