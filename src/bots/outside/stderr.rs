//! The standard error of a program: its start goes to a file, and its end is held for a fault.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use encoding_rs_io::DecodeReaderBytes;

/// How much of the end is held for each process. A longer line is logged in pieces of this size.
const TAIL_BYTES: usize = 8 << 10;
const MAX_LOG_BYTES: usize = 1_000_000;
const CUT: &[u8] = b"[the rest is left out: this file is limited to 1 MB]\n";
/// The most logs of one bot in a folder. Each run or shard takes one.
const MAX_LOGS: usize = 64;

/// One file for all of a bot's processes in this run.
#[derive(Default)]
pub(super) struct StderrLog {
    state: Mutex<LogState>,
    processes: AtomicU64,
}

#[derive(Default)]
enum LogState {
    /// Not asked for, full, or failed.
    #[default]
    Closed,
    /// No file is made for a bot that says nothing.
    Unopened {
        folder: PathBuf,
        stem: String,
    },
    Open {
        file: File,
        room: usize,
    },
}

impl StderrLog {
    /// The file will be `STEM-run-N.txt`, for the first `N` that is free.
    pub(super) fn keep_in(&self, folder: &Path, stem: &str) {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner) =
            LogState::Unopened { folder: folder.to_owned(), stem: stem.to_owned() };
    }

    fn add(&self, process: u64, line: &[u8]) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        // No game is lost for want of a log, and a full disk is reported with the results.
        *state = std::mem::take(&mut *state).add(process, line).unwrap_or_default();
    }
}

impl LogState {
    fn add(self, process: u64, line: &[u8]) -> io::Result<Self> {
        let (mut file, room) = match self {
            Self::Closed => return Ok(Self::Closed),
            Self::Unopened { folder, stem } => (create(&folder, &stem)?, MAX_LOG_BYTES - CUT.len()),
            Self::Open { file, room } => (file, room),
        };
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let entry = [format!("[{process}] ").as_bytes(), line, b"\n"].concat();
        match room.checked_sub(entry.len()) {
            Some(room) => file.write_all(&entry).map(|()| Self::Open { file, room }),
            None => file.write_all(CUT).map(|()| Self::Closed),
        }
    }
}

/// Shards that share a folder never share a file: appending is not atomic on network disks.
fn create(folder: &Path, stem: &str) -> io::Result<File> {
    std::fs::create_dir_all(folder)?;
    let attempt = |run| File::create_new(folder.join(format!("{stem}-run-{run}.txt"))).ok();
    (1..=MAX_LOGS).find_map(attempt).ok_or_else(|| io::ErrorKind::AlreadyExists.into())
}

/// Drains the standard error of one process, so that the process never blocks on it.
pub(super) struct StderrReader {
    tail: Arc<Mutex<VecDeque<u8>>>,
    thread: JoinHandle<()>,
}

impl StderrReader {
    pub(super) fn spawn(pipe: impl Read + Send + 'static, log: Arc<StderrLog>) -> io::Result<Self> {
        let process = log.processes.fetch_add(1, Ordering::Relaxed) + 1;
        let tail = Arc::<Mutex<VecDeque<u8>>>::default();
        let shared = Arc::clone(&tail);
        let thread = thread::Builder::new().spawn(move || {
            let mut pipe = BufReader::new(DecodeReaderBytes::new(pipe));
            let mut line = Vec::new();
            while let Ok(1..) = pipe.by_ref().take(TAIL_BYTES as u64).read_until(b'\n', &mut line) {
                log.add(process, &line);
                let mut tail = shared.lock().unwrap_or_else(PoisonError::into_inner);
                tail.extend(line.drain(..));
                let surplus = tail.len().saturating_sub(TAIL_BYTES);
                tail.drain(..surplus);
            }
        })?;
        Ok(Self { tail, thread })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub(super) fn tail(&self) -> String {
        let mut tail = self.tail.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(tail.make_contiguous()).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_that_share_a_folder_each_take_a_file_until_there_are_too_many() {
        let folder = tempfile::tempdir().unwrap();
        for run in 1..=MAX_LOGS + 2 {
            let log = StderrLog::default();
            log.keep_in(folder.path(), "bot");
            log.add(1, format!("run {run}").as_bytes());
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), MAX_LOGS);
        for run in 1..=MAX_LOGS {
            let text = std::fs::read_to_string(folder.path().join(format!("bot-run-{run}.txt")));
            assert_eq!(text.unwrap(), format!("[1] run {run}\n"));
        }
    }
}
