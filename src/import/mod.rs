//! Reads a game in any format that Bellwether takes: its own records, the saves of JCloisterZone
//! and the logs of Board Game Arena.
//!
//! `cargo fuzz run -s none import FOLDER` fuzzes it, from the saves or logs in that folder.

mod bga;
mod jcz;
#[cfg(test)]
mod tests;

use serde_json::Value;

use crate::game::notation::{Fault, Line, Record};

/// Longer than any program allows, and short enough for a table of results.
const MAX_NAME_CHARACTERS: usize = 100;

/// One game of a file.
pub(crate) fn record(line: &Line) -> Result<Record, Fault> {
    if line.starts_with("g_gamelogs") {
        let fault = "keep only the log itself: take away `g_gamelogs =` and the last `;`";
        return Err(fault.to_owned().into());
    }
    from_json(line.json()?)
}

/// One game, which may be alone in a list.
pub(crate) fn parse(text: &str) -> Result<Record, Fault> {
    from_json(Record::json_of_one(text)?)
}

fn from_json(game: Value) -> Result<Record, Fault> {
    let has = |key| game.get(key).is_some() && game.get("format").is_none();
    if has("replay") || has("appVersion") {
        jcz::record(&game)
    } else if has("packet_id") {
        let fault = "this is one packet of a Board Game Arena log; save the whole of `g_gamelogs`, \
                     or put the list in {\"data\":{\"data\":[...]}}";
        Err(fault.to_owned().into())
    } else if has("data") || has("status") {
        bga::record(&game)
    } else {
        Record::from_json(game)
    }
}

/// The name for a seat, counted from 0.
fn seat_name(given: Option<&str>, seat: usize) -> Result<String, String> {
    match given.map(str::trim).filter(|name| !name.is_empty()) {
        Some(name) if name.chars().nth(MAX_NAME_CHARACTERS).is_some() => {
            Err(format!("a player's name is past the limit of {MAX_NAME_CHARACTERS} characters"))
        }
        Some(name) => Ok(name.to_owned()),
        None => Ok(format!("Player {}", seat + 1)),
    }
}

/// Both programs count rows downwards.
fn cell([x, y]: [i16; 2]) -> [i32; 2] {
    [x.into(), -i32::from(y)]
}

fn not_played(what: &str) -> String {
    format!("the game has {what}, which Bellwether does not play")
}
