//! Records agree with the rules, and come back as they were written.

use std::path::Path;

use serde_json::{Value, json};

use super::{ALL_2014, ALL_2025, assert_refused, game, random_events};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::{Carcassonne, Draw};
use crate::game::notation::{Ending, Heading, Notation, Record, RecordFile, Replay};
use crate::game::testing::{assert_reads_back, words};
use crate::game::{Configurable, Event, Game, Seat};

#[test]
fn games_scored_by_others_agree_and_are_written_back_the_same() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/records");
    let mut games = 0;
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "jsonl") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        for (line, text) in RecordFile::open(&path).unwrap().map(Result::unwrap).zip(text.lines()) {
            let record = crate::import::record(&line).unwrap();
            let game: Carcassonne = record.heading.build(&folder).unwrap();
            let replay = record.replay(&game, Ending::AsStated);
            let replay = replay.unwrap_or_else(|fault| panic!("{}: {fault}", line.place));
            let written = record.heading.write(&game, &record.origin, &replay.events);
            let mut written = pictures(&written);
            let mut given = pictures(text);
            given["format"] = crate::migrate::RECORD.0.into();
            for (number, turn) in given["turns"].as_array().unwrap().iter().enumerate() {
                if turn.get("figures").is_none() && game.deck.is_expanded {
                    written["turns"][number].as_object_mut().unwrap().remove("figures");
                }
            }
            assert_eq!(written, given, "{}", line.place);
            games += 1;
        }
    }
    assert_eq!(games, 8);
}

/// A record without its rotations, of which several may show one picture.
fn pictures(record: &str) -> Value {
    let mut record: Value = serde_json::from_str(record).unwrap();
    for turn in record["turns"].as_array_mut().unwrap() {
        turn["rotation"].take();
    }
    record
}

#[test]
fn a_record_that_stops_at_any_event_reads_back_to_the_same_events() {
    for sets in [ALL_2014, ALL_2025] {
        let game = game(&sets, 3, &["wolves=5", "copies.cap=6", "head_start=0,2"]);
        let heading = Heading::new(&game, game.sets(), Path::new(""));
        assert_eq!(heading.build::<Carcassonne>(Path::new("")).unwrap().rules(), game.rules());
        let events = random_events(&game, 4);
        for length in 0..=events.len() {
            assert_reads_back(&game, &events[..length]);
        }
    }
}

/// Reads an unfinished game. The heading is not held against `game`.
pub(super) fn read_in(game: &Carcassonne, play: &Value) -> Result<Replay<Carcassonne>, String> {
    let mut record = json!({ "format": 1, "game": "carcassonne", "sets": ["base"], "players": 2 });
    record.as_object_mut().unwrap().extend(play.as_object().unwrap().clone());
    let replay = Record::parse(&record.to_string()).unwrap().replay(game, Ending::Anywhere);
    replay.map_err(|fault| fault.to_string())
}

/// The same for two players.
pub(super) fn read(
    sets: &[&str],
    play: &Value,
) -> Result<(Carcassonne, Replay<Carcassonne>), String> {
    let game = game(sets, 2, &[]);
    read_in(&game, play).map(|replay| (game, replay))
}

#[track_caller]
pub(super) fn assert_last_turn_refused(sets: &[&str], turns: &[Value], cause: &str) {
    let fault = assert_refused(read(sets, &json!({ "turns": turns })), cause);
    assert!(fault.starts_with(&format!("turn {}: ", turns.len())), "{fault}");
}

pub(super) fn turn(tile: &str, at: [i32; 2], rotation: u8, more: Value) -> Value {
    let mut turn = more;
    turn["tile"] = json!(tile);
    turn["at"] = json!(at);
    turn["rotation"] = json!(rotation);
    turn
}

#[test]
fn any_rotation_side_and_letter_case_that_name_the_same_move_are_accepted() {
    let events = |turn| words(&read(&["base"], &json!({ "turns": [turn] })).unwrap().1.events);
    assert_eq!(
        events(turn("Straight", [1, 0], 3, json!({ "Figure": "Meeple road:w" }))),
        events(turn("straight", [1, 0], 1, json!({ "figure": "meeple road:E" })))
    );
}

#[test]
fn the_decisions_of_a_turn_include_the_one_that_the_record_stops_at() {
    let play =
        json!({ "turns": [turn("cap", [0, 1], 2, json!({}))], "pending": { "tile": "bend" } });
    let (game, replay) = read(&["base"], &play).unwrap();
    let made = |turn| -> Vec<bool> {
        replay
            .decisions(&game, turn)
            .unwrap()
            .iter()
            .map(|decision| decision.played.is_some())
            .collect()
    };
    assert_eq!((made(1), made(2)), (vec![true, true], vec![false]));
    assert!(replay.decisions(&game, 0).is_err() && replay.decisions(&game, 3).is_err());
}

#[test]
fn an_illegal_turn_is_refused_with_the_rule_that_it_breaks() {
    let bare = |tile, at, rotation| turn(tile, at, rotation, json!({}));
    let put = |tile, at, rotation, figure| turn(tile, at, rotation, json!({ "figure": figure }));
    let shepherd =
        |at| turn("monastery", at, 0, json!({ "figure": "shepherd field:NW", "tokens": [4] }));
    let hill = |more| turn("hs-corner-hill", [0, 1], 2, more);
    let base = &["base"][..];
    let river = &["base", "river"][..];
    let sheep = &["base", "abbot", "sheep-and-shepherds"][..];
    let hills = &["base", "hills-and-sheep"][..];
    let cases = [
        (base, vec![bare("cap", [0, 0], 0)], "the cell already holds a tile"),
        (base, vec![bare("cap", [9999, 0], 0)], "the cell touches no tile"),
        (base, vec![bare("cap", [0, 1], 0)], "its S side is field, against a neighbour's city"),
        (base, vec![bare("cap", [0, 1], 6)], "`rotation` must be 0 to 3"),
        (base, vec![bare("kap", [0, 1], 2)], "did you mean `cap`?"),
        (base, vec![bare("start", [1, 0], 0)], "used more often than the deck has it (1)"),
        (base, vec![turn("cap", [0, 1], 2, json!({ "discarded": ["bend"] }))], "must be laid"),
        (
            base,
            vec![bare("cap", [0, 1], 2), bare("city-full-shield", [0, 2], 0)],
            "must be discarded",
        ),
        (base, vec![turn("cap", [0, 1], 2, json!({ "placements": 5 }))], "the rules give 4"),
        (base, vec![turn("cap", [0, 1], 2, json!({ "figures": [] }))], "`figures` is []"),
        (base, vec![turn("cap", [0, 1], 2, json!({ "score": [0, 0] }))], "did you mean `scores`?"),
        (base, vec![turn("cap", [0, 1], 2, json!({ "tokens": [1] }))], "more tokens than"),
        (base, vec![turn("cap", [0, 1], 2, json!({ "flock": "herd" }))], "had no choice"),
        (base, vec![turn("cap", [0, 1], 2, json!({ "under": "cap" }))], "not a hill"),
        (base, vec![put("cap", [0, 1], 2, "meeple city:N")], "no one city has N"),
        (base, vec![put("cap", [0, 1], 2, "shepherd field:NW")], "no set in play has shepherds"),
        (base, vec![put("cap-garden", [0, 1], 2, "abbot garden")], "`abbot` is not in play"),
        (
            base,
            vec![
                put("band", [0, 1], 1, "meeple city:N"),
                put("city-full-shield", [0, 2], 0, "meeple city:N"),
            ],
            "that city already has a meeple",
        ),
        (sheep, vec![put("cap-garden", [0, 1], 2, "meeple garden")], "only an abbot"),
        (sheep, vec![put("cap", [0, 1], 2, "recall-abbot")], "abbot is not on the board"),
        (sheep, vec![put("cap", [0, 1], 2, "shepherd field:NW")], "no token for that draw"),
        (sheep, vec![shepherd([0, -1]), shepherd([0, -2])], "already has a shepherd"),
        (
            sheep,
            vec![shepherd([0, -1]), put("cap", [0, -2], 2, "meeple field:NW")],
            "no farmer may",
        ),
        (hills, vec![hill(json!({}))], "`under` is missing"),
        (
            hills,
            vec![hill(json!({ "under": "crossroads" })), bare("crossroads", [1, 0], 0)],
            "more often",
        ),
        (river, vec![bare("cap", [-1, 0], 0)], "the river comes first"),
        (river, vec![bare("river-straight", [-1, 0], 0)], "must continue the river"),
        (
            river,
            vec![bare("river-bend", [0, -1], 1), bare("river-bend-garden", [1, -1], 2)],
            "may not bend the same way",
        ),
    ];
    for (sets, turns, expected) in cases {
        assert_last_turn_refused(sets, &turns, expected);
    }
}

#[test]
fn no_seat_is_told_the_tile_under_a_hill() {
    let game = game(&ALL_2014, 2, &[]);
    let mut state = game.start().clone();
    let mut hills = 0;
    for event in random_events(&game, 1) {
        let unseen = game.view_json(&state)["unseen"].take();
        let told = game.event_json(&state, event, Seat::FIRST);
        event.apply(&game, &mut state);
        if matches!(event, Event::Draw(Draw(Drawn::Buried(_)))) {
            assert_eq!(told, json!({ "seat": told["seat"], "under": null }));
            assert_eq!(game.view_json(&state)["unseen"], unseen);
            hills += 1;
        }
    }
    assert!(hills > 0);
}

#[test]
fn the_view_gives_each_figure_with_its_feature() {
    let turns = [
        turn("band-shield", [0, 1], 1, json!({ "figure": "meeple city:S" })),
        turn(
            "ss-cap-stub-geese",
            [1, 0],
            1,
            json!({ "figure": "shepherd field:SE", "tokens": [3] }),
        ),
    ];
    let play = json!({ "turns": turns, "pending": { "tile": "cap" } });
    let (game, replay) = read(&["base", "sheep-and-shepherds"], &play).unwrap();
    let view = game.view_json(&replay.state);
    assert_eq!([&view["decision"], &view["tile"]], ["lay", "cap"]);
    assert_eq!([&view["tiles_left"], &view["unseen"]["cap"], &view["to_move"]], [86, 3, 0]);
    let city = json!({
        "kind": "city", "tiles": 2, "open": 2, "shields": 1, "meeples": [1, 0], "cells": [[0, 0], [0, 1]],
    });
    assert_eq!(
        view["figures"][0],
        json!({ "seat": 0, "at": [0, 1], "figure": "meeple city:N", "feature": city })
    );
    let blue = json!({
        "score": 0, "meeples": 7, "abbot": false, "shepherd": false, "flock": 3, "tokens": [3], "geese": 1,
    });
    assert_eq!((&view["players"][1], view["bag"].as_array().unwrap().len()), (&blue, 17));
}

#[test]
fn the_tiles_told_to_a_bot_are_those_of_the_tile_files() {
    let game = game(&ALL_2014, 2, &[]);
    let told = game.tiles_json();
    for set in game.sets() {
        let file: Value = toml::from_str(&set.file.text).unwrap();
        for tile in
            file["tile"].as_array().into_iter().flatten().filter(|tile| tile["id"] != "start")
        {
            for key in ["count", "edges", "roads", "fields", "marks"] {
                assert_eq!(told[tile["id"].as_str().unwrap()][key], tile[key], "{}", tile["id"]);
            }
        }
    }
    assert_eq!(
        told["hs-split-vineyard"]["cities"][0],
        json!({ "edges": ["W"], "halves": ["NW"], "shields": 0 })
    );
}
