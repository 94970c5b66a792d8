//! A Board Game Arena log of the base game. Its scores become the record's checks.

use std::str::FromStr;

use serde_json::{Value, json};

use super::{cell, not_played, seat_name};
use crate::carcassonne::tiles::HALF_NAMES;
use crate::game::MAX_PLAYERS;
use crate::game::notation::{Fault, Keys, Record};
use crate::grid::Side;
use crate::migrate;

/// One of their types of tile.
pub(super) struct Type {
    /// They do not tell gardens apart, and nor does this.
    pub(super) letter: &'static str,
    /// Of its copies. Those of the type before it end just below its first.
    pub(super) last_id: u32,
    /// The quarter turns from our picture to theirs.
    pub(super) offset: u8,
    /// By their `pos`, on our picture.
    pub(super) spots: &'static str,
}

impl Type {
    fn spot(&self, position: usize) -> Result<&'static str, String> {
        let spot = position.checked_sub(1).and_then(|place| self.spots.split(' ').nth(place));
        let spot = spot.filter(|spot| *spot != "unused");
        spot.ok_or_else(|| format!("the tile has no `pos` {position}"))
    }
}

const fn kind(letter: &'static str, last_id: u32, offset: u8, spots: &'static str) -> Type {
    Type { letter, last_id, offset, spots }
}

/// From type 1 on.
pub(super) const TYPES: [Type; 24] = [
    kind("T", 1, 0, "road:S city:N field:SW field:SE"),
    kind("S", 3, 0, "road:S city:N field:SW field:SE"),
    kind("N", 6, 3, "city:N field:SE"),
    kind("M", 8, 3, "city:N field:SE"),
    kind("P", 11, 0, "road:E city:N field:EN field:ES"),
    kind("O", 13, 0, "road:E city:N field:EN field:ES"),
    kind("G", 14, 0, "city:E field:NW field:SE"),
    kind("F", 16, 0, "city:E field:NW field:SE"),
    kind("I", 18, 3, "city:E city:N field:SE"),
    kind("H", 21, 0, "city:N city:S field:EN"),
    kind("E", 26, 0, "city:N field:EN"),
    kind("K", 29, 0, "road:S city:N field:EN field:SW"),
    kind("J", 32, 0, "road:E city:N field:EN field:ES"),
    kind("L", 35, 0, "road:W road:E road:S city:N field:EN field:SW field:ES"),
    kind("D", 39, 0, "road:E city:N field:EN field:ES"),
    kind("U", 47, 0, "road:N unused field:NW field:NE"),
    kind("V", 56, 0, "road:S field:NW field:SW"),
    kind("W", 60, 0, "road:W road:E road:S field:NW field:SW field:ES"),
    kind("X", 61, 0, "road:W road:E road:S road:N field:NW field:NE field:ES field:SW"),
    kind("B", 65, 0, "monastery field:NW"),
    kind("A", 67, 0, "monastery road:S field:NW"),
    kind("C", 68, 0, "city:N"),
    kind("R", 71, 0, "city:N field:SE"),
    kind("Q", 72, 0, "city:N field:SE"),
];

/// The ids of `gameStateChange`.
const LAYING: u32 = 2;
const PLACING: u32 = 3;
const FINAL_SCORING: u32 = 6;
const OVER: u32 = 99;

pub(super) fn record(log: &Value) -> Result<Record, Fault> {
    let packets = ["data", "logs"].into_iter().find_map(|key| log["data"][key].as_array());
    let packets = packets.ok_or_else(|| match log["error"].as_str() {
        Some(error) => format!("Board Game Arena sent no log, but the error “{error}”"),
        None => "a Board Game Arena log has its packets in `data.data`, and this has none".into(),
    })?;
    let mut game = Game::default();
    for event in packets.iter().filter_map(|packet| packet["data"].as_array()).flatten() {
        let name = event["type"].as_str().unwrap_or_default();
        let all = &event["args"];
        for arguments in all.as_array().map_or(std::slice::from_ref(all), Vec::as_slice) {
            let turn = game.turns.len() + usize::from(name == "playTile");
            let fault = |fault| Fault::in_turn(turn.max(1), format!("in `{name}`: {fault}"));
            game.hear(name, arguments).map_err(fault)?;
        }
    }
    Record::from_json(game.finish()?)
}

/// They write any number as a number or as text.
fn number<T: FromStr>(keys: Keys<'_>, key: &str) -> Result<T, String> {
    let value = keys.value(key).ok_or_else(|| format!("the key `{key}` is missing"))?;
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    text.trim().parse().map_err(|_| format!("`{key}` cannot be {value}"))
}

fn is_on(value: Option<&Value>) -> bool {
    value.is_some_and(|value| value == true || value == 1 || value == "1")
}

fn of_type(number: usize) -> Result<&'static Type, String> {
    let known = number.checked_sub(1).and_then(|place| TYPES.get(place));
    known.ok_or_else(|| not_base(&format!("a tile of type {number}")))
}

fn not_base(what: &str) -> String {
    format!("{what} is not of the base game, and only logs of the base game can be read")
}

/// A place on a tile, once the tile is turned.
pub(super) fn turned(place: &str, rotation: u8) -> String {
    let Some((kind, name)) = place.split_once(':') else { return place.to_owned() };
    let names = if kind == "field" { &HALF_NAMES[..] } else { &Side::NAMES[..] };
    let before = names.iter().position(|known| *known == name).expect("the table is right");
    let steps = usize::from(rotation) * names.len() / 4;
    format!("{kind}:{}", names[(before + steps) % names.len()])
}

struct Player {
    id: u64,
    name: Option<String>,
    score: i32,
}

struct Turn {
    seat: usize,
    discarded: Vec<&'static str>,
    tile: &'static Type,
    at: [i32; 2],
    rotation: u8,
    figure: Option<String>,
    /// By seat, once a later event has shown that the turn is over.
    scores: Option<Vec<i32>>,
}

#[derive(Default)]
struct Game {
    /// In the order of their first turns.
    players: Vec<Player>,
    turns: Vec<Turn>,
    /// Since the last tile was laid.
    discarded: Vec<&'static str>,
    /// The tile to lay next.
    drawn: Option<&'static Type>,
    /// A table may be without them, which only the spots on offer show.
    has_farmers: Option<bool>,
    is_scored: bool,
    conceded: Option<usize>,
}

impl Game {
    fn seat(&mut self, id: u64, name: Option<&str>) -> Result<usize, String> {
        let seat = self.players.iter().position(|player| player.id == id);
        if seat.is_none() && self.players.len() == MAX_PLAYERS {
            return Err(not_played(&format!("more than {MAX_PLAYERS} players")));
        }
        let seat = seat.unwrap_or_else(|| {
            self.players.push(Player { id, name: None, score: 0 });
            self.players.len() - 1
        });
        let known = &mut self.players[seat].name;
        *known = known.take().or(name.map(str::to_owned));
        Ok(seat)
    }

    fn actor(&mut self, event: Keys<'_>) -> Result<usize, String> {
        self.seat(number(event, "player_id")?, event.get("player_name")?)
    }

    fn scores(&self) -> Vec<i32> {
        self.players.iter().map(|player| player.score).collect()
    }

    fn end_turn(&mut self) {
        let scores = self.scores();
        if let Some(turn) = self.turns.last_mut().filter(|_| !self.is_scored) {
            turn.scores = Some(scores);
        }
    }

    fn hear(&mut self, name: &str, arguments: &Value) -> Result<(), String> {
        let event = || Keys::open(arguments);
        match name {
            "playTile" => self.lay(event()?)?,
            "playPartisan" => self.place(event()?)?,
            "winPoints" => {
                let seat = self.actor(event()?)?;
                self.players[seat].score = number(event()?, "score")?;
            }
            "cantPlay" => {
                let id: u32 = number(event()?, "tile_id")?;
                let tile = TYPES.iter().find(|tile| (1..=tile.last_id).contains(&id));
                self.discarded.push(tile.ok_or_else(|| not_base(&format!("tile {id}")))?.letter);
                self.drawn = None;
            }
            "gameStateChange" if !arguments["id"].is_null() => self.change_state(arguments)?,
            _ => {}
        }
        Ok(())
    }

    fn lay(&mut self, event: Keys<'_>) -> Result<(), String> {
        self.end_turn();
        let tile = of_type(number(event, "type")?)?;
        let orientation: u8 = number(event, "ori")?;
        if !(1..=4).contains(&orientation) {
            return Err(format!("`ori` must be 1 to 4, not {orientation}"));
        }
        let turn = Turn {
            seat: self.actor(event)?,
            discarded: std::mem::take(&mut self.discarded),
            tile,
            at: cell([number(event, "x")?, number(event, "y")?]),
            rotation: (orientation - 1 + tile.offset) % 4,
            figure: None,
            scores: None,
        };
        self.turns.push(turn);
        self.drawn = None;
        Ok(())
    }

    fn place(&mut self, event: Keys<'_>) -> Result<(), String> {
        if let Some(figure) = event.get::<&str>("ptype")?.filter(|figure| *figure != "normal") {
            return Err(not_base(&format!("the figure `{figure}`")));
        }
        let turn = self.turns.last_mut().filter(|turn| turn.figure.is_none());
        let turn = turn.ok_or("a meeple is placed without a new tile")?;
        let spot = turn.tile.spot(number(event, "pos")?)?;
        turn.figure = Some(format!("meeple {}", turned(spot, turn.rotation)));
        Ok(())
    }

    /// The first field of a game is free, so it is on offer if farmers are played.
    fn look_for_farmers(&mut self, spots: &Value) -> Result<(), String> {
        let Some((spots, turn)) = spots.as_array().zip(self.turns.last()) else { return Ok(()) };
        let offered = spots.iter().map(|spot| turn.tile.spot(number(Keys::open(spot)?, "pos")?));
        let offered = offered.collect::<Result<Vec<_>, _>>()?.concat();
        self.has_farmers = turn.tile.spots.contains("field").then(|| offered.contains("field"));
        Ok(())
    }

    fn change_state(&mut self, state: &Value) -> Result<(), String> {
        let details = &state["args"];
        match number(Keys::open(state)?, "id")? {
            LAYING => {
                self.end_turn();
                if let Ok(id) = number(Keys::open(state)?, "active_player") {
                    self.seat(id, None)?;
                }
                let tile = Keys::open(details).and_then(|tile| number(tile, "tile_type"));
                self.drawn = tile.ok().map(of_type).transpose()?;
            }
            PLACING if self.has_farmers.is_none() => self.look_for_farmers(&details["spots"])?,
            FINAL_SCORING => {
                self.end_turn();
                self.is_scored = true;
            }
            OVER => {
                for player in details["result"].as_array().into_iter().flatten() {
                    let player = Keys::open(player)?;
                    let seat = self.seat(number(player, "player")?, player.get("name")?)?;
                    if is_on(player.value("concede")) {
                        self.conceded = Some(seat);
                    } else if self.is_scored && !is_on(details["table"].get("concede")) {
                        self.players[seat].score = number(player, "score")?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Result<Value, String> {
        if self.turns.is_empty() {
            return Err("the log has no `playTile`, so it is not of a game of Carcassonne".into());
        }
        let names = self.players.iter().enumerate();
        let names = names.map(|(seat, player)| seat_name(player.name.as_deref(), seat));
        let written = |turn: &Turn| {
            let scores = turn.scores.clone().map(|mut scores| {
                scores.resize(self.players.len(), 0);
                scores
            });
            let Turn { seat, discarded, tile, at, rotation, figure, .. } = turn;
            json!({
                "seat": seat, "discarded": discarded, "tile": tile.letter, "at": at,
                "rotation": rotation, "figure": figure, "scores": scores,
            })
        };
        let mut turns: Vec<Value> = self.turns.iter().map(written).collect();
        let laid = turns.pop_if(|turn| turn["scores"].is_null());
        let drawn = self.drawn.map(|tile| json!({ "tile": tile.letter }));
        let is_over = self.is_scored && self.conceded.is_none();
        Ok(json!({
            "format": migrate::RECORD.0,
            "game": "carcassonne",
            "sets": ["base"],
            "rules": (self.has_farmers == Some(false)).then(|| json!({ "farmers": false })),
            "players": self.players.len(),
            "source": "Board Game Arena",
            "seats": names.collect::<Result<Value, _>>()?,
            "forfeit": self.conceded,
            "turns": turns,
            "discarded_last": laid.is_none().then_some(&self.discarded),
            "pending": laid.or(drawn),
            "unfinished": !is_over,
            "final": is_over.then(|| self.scores()),
        }))
    }
}
