//! A record file, read a game at a time.

use std::io::{BufRead, BufReader, Read};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde_json::Value;

use super::list::List;
use super::{Fault, json};
use crate::input::{File, InputError};

/// The longest game takes under 100 kB on one line, and under 1 MB when indented.
const MAX_LINE_BYTES: usize = 1 << 20;
pub(super) const MAX_GAME_BYTES: usize = 4 << 20;

/// The games of a file: each on one line, or indented over many, or all in a JSON list. It ends at
/// its first `InputError`.
pub(crate) struct RecordFile {
    path: PathBuf,
    games: Option<Games>,
}

enum Games {
    InARow(Peekable<Text>),
    Listed(List),
}

/// One game of a file.
pub(crate) struct Line {
    /// `file:line` of its start, and in a list its number.
    pub(crate) place: String,
    pub(super) number: usize,
    pub(super) bytes: Vec<u8>,
}

impl Line {
    pub(crate) fn json(&self) -> Result<Value, Fault> {
        let text = str::from_utf8(self.bytes.trim_ascii_end())
            .map_err(|_| "the line is not UTF-8; save the file as UTF-8".to_owned())?;
        Ok(json::parse(text, self.number)?)
    }

    pub(crate) fn starts_with(&self, text: &str) -> bool {
        self.bytes.trim_ascii_start().starts_with(text.as_bytes())
    }

    /// Whether `next` surely starts another game, however broken this one is. No turn has the key
    /// `format`, and no JSON has one object straight after another.
    fn ends_before(&self, next: &[u8]) -> bool {
        let key = b"\"format\"";
        let has_format = || next.windows(key.len()).any(|window| window.eq_ignore_ascii_case(key));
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
        let reader = BufReader::new(text);
        let mut text = Text { path: path.to_owned(), reader, line: 1, column: 0 };
        let games = match text.peek()? {
            Some(b'[') => Games::Listed(List { text, games: 0, bytes: Vec::new() }),
            _ => Games::InARow(text.peekable()),
        };
        Ok(Self { path: path.to_owned(), games: Some(games) })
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
        let lines = match &mut self.games {
            Some(Games::InARow(lines)) => lines,
            Some(Games::Listed(list)) => return list.read_game(),
            None => return Ok(None),
        };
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
                return Err(too_long().at(game.place));
            }
        }
        Ok(Some(game))
    }
}

/// The text of a file, and how far it has been read.
pub(super) struct Text {
    path: PathBuf,
    pub(super) reader: BufReader<DecodeReaderBytes<File, Vec<u8>>>,
    /// Counted from 1.
    pub(super) line: usize,
    /// The bytes of that line that have been read.
    pub(super) column: usize,
}

impl Text {
    pub(super) fn place(&self) -> String {
        format!("{}:{}", self.path.display(), self.line)
    }

    /// Moves to the next byte that is not white space, and gives it.
    pub(super) fn peek(&mut self) -> Result<Option<u8>, InputError> {
        loop {
            let next = self.reader.fill_buf().map(|bytes| bytes.first().copied());
            match next.map_err(|error| self.unreadable(&error))? {
                Some(byte) if byte.is_ascii_whitespace() => self.pass(byte),
                next => return Ok(next),
            }
        }
    }

    /// Moves past the next byte, which is `byte`.
    pub(super) fn pass(&mut self, byte: u8) {
        self.reader.consume(1);
        self.column += 1;
        if byte == b'\n' {
            self.line += 1;
            self.column = 0;
        }
    }

    pub(super) fn unreadable(&self, error: &std::io::Error) -> InputError {
        unreadable(error).at(self.path.display())
    }

    /// The next line that is not blank, with its line end.
    fn read_line(&mut self) -> Result<Option<Line>, InputError> {
        loop {
            // An indent that was skipped is put back, so that a fault is given its true column.
            let mut bytes = vec![b' '; std::mem::take(&mut self.column).min(MAX_LINE_BYTES)];
            let mut reader = self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1);
            let read = reader.read_until(b'\n', &mut bytes);
            if read.map_err(|error| self.unreadable(&error))? == 0 {
                return Ok(None);
            }
            let place = self.place();
            let number = self.line;
            self.line += 1;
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
                return Ok(Some(Line { place, number, bytes: text.to_vec() }));
            }
        }
    }
}

impl Iterator for Text {
    type Item = Result<Line, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

pub(super) fn too_long() -> InputError {
    InputError::new("the game is longer than the limit of 4 MB")
}

fn unreadable(error: &std::io::Error) -> InputError {
    InputError::new(format!("cannot read the file: {error}"))
}

impl Iterator for RecordFile {
    type Item = Result<Line, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().inspect_err(|_| self.games = None).transpose()
    }
}
