//! A record file, read a game at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Fault, Record, json};
use crate::input::InputError;

/// The longest game takes under 100 kB on one line, and under 1 MB when indented.
const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_GAME_BYTES: usize = 4 << 20;

/// The games of a file: each on one line, or indented over many. It ends at its first `InputError`.
pub(crate) struct RecordFile {
    path: PathBuf,
    lines: Option<Peekable<Lines>>,
}

/// One game of a file.
pub(crate) struct Line {
    /// `file:line` of its start.
    pub(crate) place: String,
    number: usize,
    bytes: Vec<u8>,
}

impl Line {
    pub(crate) fn record(&self) -> Result<Record, Fault> {
        let text = str::from_utf8(self.bytes.trim_ascii_end())
            .map_err(|_| "the line is not UTF-8; save the file as UTF-8".to_owned())?;
        Record::from_json(json::parse(text, self.number)?)
    }

    /// Whether `next` surely starts another game, however broken this one is. No turn has the key
    /// `format`, and no JSON has one object straight after another.
    fn ends_before(&self, next: &[u8]) -> bool {
        let key = b"\"format\"";
        let has_format = || next.windows(key.len()).any(|it| it.eq_ignore_ascii_case(key));
        let awaits_value = || matches!(self.bytes.trim_ascii_end(), [.., b'[' | b',' | b':']);
        let is_listed = || self.bytes.trim_ascii_start().starts_with(b"[");
        next.trim_ascii_start().starts_with(b"{") && has_format() && !is_listed()
            || next.starts_with(b"{") && !awaits_value()
    }

    /// Whether this first line of a game goes on in `next`, and is not just a line cut short.
    fn goes_on_in(&self, next: &[u8]) -> bool {
        let both = [&self.bytes, next].concat();
        matches!(self.bytes.trim_ascii(), b"{" | b"[")
            || json::is_open(&both)
            || serde_json::from_slice::<serde::de::IgnoredAny>(&both).is_ok()
    }
}

impl RecordFile {
    pub(crate) fn open(path: &Path) -> Result<Self, InputError> {
        let file = File::open(path).map_err(|error| unreadable(&error).at(path.display()))?;
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let lines = Lines { path: path.to_owned(), reader: BufReader::new(text), read: 0 };
        Ok(Self { path: path.to_owned(), lines: Some(lines.peekable()) })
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

    fn read_game(&mut self) -> Result<Option<Line>, InputError> {
        let Some(lines) = &mut self.lines else { return Ok(None) };
        let Some(mut game) = lines.next().transpose()? else { return Ok(None) };
        if !json::is_open(game.bytes.trim_ascii_end()) {
            return Ok(Some(game));
        }
        let mut last = game.number;
        while let Some(Ok(next)) = lines.next_if(|next| {
            next.as_ref().is_ok_and(|Line { bytes, .. }| {
                !game.ends_before(bytes) && (last > game.number || game.goes_on_in(bytes))
            })
        }) {
            // Blank lines are put back, so that a fault is given its true line.
            game.bytes.resize(game.bytes.len() + next.number - last - 1, b'\n');
            game.bytes.extend(next.bytes);
            last = next.number;
            if game.bytes.len() > MAX_GAME_BYTES {
                let fault = "the game is longer than the limit of 4 MB";
                return Err(InputError::new(fault).at(game.place));
            }
        }
        Ok(Some(game))
    }
}

/// The lines that are not blank, with their line ends.
struct Lines {
    path: PathBuf,
    reader: BufReader<DecodeReaderBytes<File, Vec<u8>>>,
    read: usize,
}

impl Lines {
    fn read_line(&mut self) -> Result<Option<Line>, InputError> {
        loop {
            self.read += 1;
            let mut bytes = Vec::new();
            let mut reader = self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1);
            let read = reader.read_until(b'\n', &mut bytes);
            if read.map_err(|error| unreadable(&error).at(self.path.display()))? == 0 {
                return Ok(None);
            }
            let place = format!("{}:{}", self.path.display(), self.read);
            if bytes.windows(3).any(|three| three == b"}\r{") {
                let fault = "lines end with a bare CR; save the file with LF or CRLF";
                return Err(InputError::new(fault).at(place));
            }
            if bytes.len() > MAX_LINE_BYTES {
                return Err(InputError::new("the line is longer than the limit of 1 MB").at(place));
            }
            // Files joined end to end have a byte order mark on later lines too.
            let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            if !text.trim_ascii().is_empty() {
                return Ok(Some(Line { place, number: self.read, bytes: text.to_vec() }));
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Line, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

fn unreadable(error: &std::io::Error) -> InputError {
    InputError::new(format!("cannot read the file: {error}"))
}

impl Iterator for RecordFile {
    type Item = Result<Line, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().inspect_err(|_| self.lines = None).transpose()
    }
}
