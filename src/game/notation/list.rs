//! A record file that is a JSON list of games. It is read a game at a time, however long its lines.

use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::file::{Line, MAX_GAME_BYTES, Text, too_long};
use super::json;
use crate::input::InputError;

/// One list, or several in a row.
pub(super) struct List {
    pub(super) text: Text,
    pub(super) games: usize,
    /// What has been read of the current game.
    pub(super) bytes: Vec<u8>,
}

impl List {
    pub(super) fn read_game(&mut self) -> Result<Option<Line>, InputError> {
        if !self.find_game()? {
            return Ok(None);
        }
        self.games += 1;
        let number = self.text.line;
        let place = format!("{}, game {}", self.text.place(), self.games);
        let limited = self.by_ref().take(MAX_GAME_BYTES as u64);
        let parsed = IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(limited));
        let bytes = std::mem::take(&mut self.bytes);
        match parsed {
            Ok(IgnoredAny) => Ok(Some(Line { place, number, bytes })),
            Err(_) if bytes.len() == MAX_GAME_BYTES => Err(too_long().at(place)),
            Err(error) if error.is_io() => Err(self.text.unreadable(&error.into())),
            Err(error) if error.is_eof() => Err(self.cut_off()),
            Err(error) => Err(self.not_json(self.text.column, &json::cause(&error))),
        }
    }

    /// Moves to the start of the next game, and says whether there is one.
    fn find_game(&mut self) -> Result<bool, InputError> {
        if self.games > 0 && self.skip(b',')? {
            return self.expect(b'{', "a game").map(|()| true);
        }
        if self.games > 0 {
            self.expect(b']', "`,` or `]`")?;
            self.skip(b']')?;
        }
        while self.text.peek()?.is_some() {
            self.expect(b'[', "the end of the file")?;
            self.skip(b'[')?;
            if !self.skip(b']')? {
                return self.expect(b'{', "a game").map(|()| true);
            }
        }
        Ok(false)
    }

    fn skip(&mut self, wanted: u8) -> Result<bool, InputError> {
        let is_there = self.text.peek()? == Some(wanted);
        if is_there {
            self.text.pass(wanted);
        }
        Ok(is_there)
    }

    fn expect(&mut self, wanted: u8, name: &str) -> Result<(), InputError> {
        match self.text.peek()? {
            Some(next) if next == wanted => Ok(()),
            Some(_) => Err(self.not_json(self.text.column + 1, &format!("expected {name}"))),
            None => Err(self.cut_off()),
        }
    }

    fn cut_off(&self) -> InputError {
        InputError::new("the list of games is cut off: its JSON does not end").at(self.text.place())
    }

    fn not_json(&self, column: usize, cause: &str) -> InputError {
        let fault = format!("the file is not a JSON list of games at column {column}: {cause}");
        InputError::new(fault).at(self.text.place())
    }
}

/// It gives a byte at a time, so nothing past a game is taken.
impl Read for List {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let next = self.text.reader.fill_buf()?.first().copied();
        let Some((slot, byte)) = buffer.first_mut().zip(next) else { return Ok(0) };
        *slot = byte;
        self.text.pass(byte);
        self.bytes.push(byte);
        Ok(1)
    }
}
