//! A record file, read a line at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::{Fault, Record};
use crate::input::InputError;

/// The longest game takes under 100 kB.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The lines of a JSON Lines file that are not blank. It ends at its first `InputError`.
pub(crate) struct RecordFile {
    path: PathBuf,
    reader: Option<BufReader<File>>,
    lines_read: usize,
}

/// One game of a file.
pub(crate) struct Line {
    /// `file:line`.
    pub(crate) place: String,
    bytes: Vec<u8>,
}

impl Line {
    pub(crate) fn record(&self) -> Result<Record, Fault> {
        let text = str::from_utf8(&self.bytes)
            .map_err(|_| "the line is not UTF-8; save the file as UTF-8".to_owned())?;
        Record::parse(text)
    }
}

impl RecordFile {
    pub(crate) fn open(path: &Path) -> Result<Self, InputError> {
        let file = File::open(path).map_err(|error| unreadable(&error).at(path.display()))?;
        Ok(Self { path: path.to_owned(), reader: Some(BufReader::new(file)), lines_read: 0 })
    }

    /// What the paths of tile sets in this file are relative to.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The game numbered `index`, counted from 1.
    pub(crate) fn game(&mut self, index: usize) -> Result<Line, InputError> {
        let mut games = 0;
        for line in self.by_ref() {
            games += 1;
            if games == index || line.is_err() {
                return line;
            }
        }
        let fault = format!("no game {index}: the file has {games}, counted from 1");
        Err(InputError::new(fault).at(self.path.display()))
    }

    fn read_line(&mut self) -> Result<Option<Line>, InputError> {
        while let Some(reader) = &mut self.reader {
            self.lines_read += 1;
            let place = format!("{}:{}", self.path.display(), self.lines_read);
            let mut bytes = Vec::new();
            let read = reader.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
            if read.map_err(|error| unreadable(&error).at(self.path.display()))? == 0 {
                break;
            }
            if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) {
                return Err(InputError::new("the file is UTF-16; save it as UTF-8").at(place));
            }
            if bytes.windows(3).any(|three| three == b"}\r{") {
                let fault = "lines end with a bare CR; save the file with LF or CRLF";
                return Err(InputError::new(fault).at(place));
            }
            if bytes.len() > MAX_LINE_BYTES {
                return Err(InputError::new("the line is longer than the limit of 1 MB").at(place));
            }
            // Files joined end to end have a byte order mark on later lines too.
            let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            if !text.is_empty() {
                return Ok(Some(Line { place, bytes: text.to_vec() }));
            }
        }
        Ok(None)
    }
}

fn unreadable(error: &std::io::Error) -> InputError {
    InputError::new(format!("cannot read the file: {error}"))
}

impl Iterator for RecordFile {
    type Item = Result<Line, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().inspect_err(|_| self.reader = None).transpose()
    }
}
