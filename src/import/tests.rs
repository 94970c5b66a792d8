//! The two small files here were written for these tests. `.ci/run` also reads real ones.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::bga::{TYPES, turned};
use super::from_json;
use crate::carcassonne::notation::words::find_part;
use crate::carcassonne::{Carcassonne, Move, Part};
use crate::game::notation::{Ending, Fault};
use crate::game::testing::{self, assert_refused};
use crate::game::{Configurable, Event, Game};

fn save() -> Value {
    serde_json::from_str(include_str!("../../tests/fixtures/imports/sheep.jcz")).unwrap()
}

fn log() -> Value {
    serde_json::from_str(include_str!("../../tests/fixtures/imports/opening.json")).unwrap()
}

/// As `import` prints it.
fn imported(file: &Value) -> Result<Value, Fault> {
    let record = from_json(file.clone())?;
    let game: Carcassonne = record.heading.build(Path::new(""))?;
    let replay = record.replay(&game, Ending::AsStated)?;
    Ok(serde_json::from_str(&record.heading.write(&game, &record.origin, &replay.events)).unwrap())
}

fn with(mut file: Value, pointer: &str, value: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    file.pointer_mut(parent).unwrap()[key] = value;
    file
}

fn of_each_turn(record: &Value, key: &str) -> Value {
    record["turns"].as_array().unwrap().iter().map(|turn| turn[key].clone()).collect()
}

#[test]
fn a_save_gives_the_draws_that_its_random_numbers_make() {
    let record = imported(&save()).unwrap();
    assert_eq!(record["seats"], json!(["Anna", "<b>Bo</b>"]));
    assert_eq!(of_each_turn(&record, "discarded"), json!([null, ["city-full-shield"], null, null]));
    assert_eq!(of_each_turn(&record, "tokens"), json!([null, [3], null, [0]]));
    assert_eq!(record["turns"][1]["figure"], "shepherd field:ES");
    assert!(record["turns"][2]["under"].is_string());
    assert_eq!(record["pending"]["tile"], "crossroads");
}

#[test]
fn a_log_gives_its_moves_discards_and_the_tile_in_hand() {
    let record = imported(&log()).unwrap();
    assert_eq!(record["seats"], json!(["Anna", "<b>Bo</b>"]));
    assert_eq!(of_each_turn(&record, "figure"), json!(["meeple city:S", "meeple field:NW"]));
    assert_eq!(record["turns"][1]["discarded"], json!(["city-full-shield"]));
    assert_eq!(record["pending"]["tile"], "monastery");

    let mut conceded = log();
    let result = json!([{ "player": "7", "concede": 0 }, { "player": "3", "concede": 1 }]);
    let end =
        json!({ "type": "gameStateChange", "args": { "id": 99, "args": { "result": result } } });
    conceded["data"]["data"].as_array_mut().unwrap().push(json!({ "data": [end] }));
    assert_eq!(imported(&conceded).unwrap()["forfeit"], 1);
    let elsewhere = json!({ "data": { "logs": log()["data"]["data"] } });
    assert_eq!(imported(&elsewhere).unwrap(), record);
}

#[test]
fn a_table_that_offers_no_field_is_one_without_farmers() {
    let rules = |positions: &[u8]| {
        let spots: Value = positions.iter().map(|position| json!({ "pos": position })).collect();
        let offer =
            json!({ "type": "gameStateChange", "args": { "id": 3, "args": { "spots": spots } } });
        let mut log = with(log(), "/data/data/4/data/0/args/pos", 1.into());
        log["data"]["data"][1]["data"].as_array_mut().unwrap().push(offer);
        imported(&log).unwrap()["rules"].clone()
    };
    assert_eq!([rules(&[1]), rules(&[1, 2])], [json!({ "farmers": false }), Value::Null]);
}

#[test]
fn their_choices_become_our_sets_and_rules() {
    let new = |sets: Value, elements: Value, rules: Value| {
        let setup = json!({ "sets": sets, "elements": elements, "rules": rules });
        imported(&with(with(save(), "/setup", setup), "/replay", json!([]))).unwrap()
    };
    let plain = json!({ "small-follower": 7, "farmers": true });
    assert_eq!(new(json!({ "basic:1": 1 }), plain.clone(), json!({}))["rules"], Value::Null);
    let river = new(json!({ "basic:2": 1, "river/1:2": 1 }), plain, json!({}));
    assert_eq!(river["sets"], json!(["base", "river-2014"]));
    assert_eq!(river["rules"], json!({ "copies.cap-straight": 4 }));
    let elements = json!({ "small-follower": 9, "castle": false });
    let rules =
        &new(json!({ "basic:2": 1 }), elements, json!({ "tiny-city-scoring": "2" }))["rules"];
    let keys = ["meeples", "farmers", "small_city_points", "bridges", "copies.bc-band-bazaar"];
    assert_eq!(json!(keys.map(|key| &rules[key])), json!([9, false, 2, [0], 0]));
}

#[test]
fn what_we_do_not_play_is_refused_by_name() {
    let abbot = with(
        with(save(), "/setup/elements/abbot", 1.into()),
        "/setup/elements/garden",
        true.into(),
    );
    let first_edition = json!({ "basic:2": 1, "hills-and-sheep:1": 1 });
    assert_refused(
        imported(&with(abbot, "/setup/sets", first_edition)),
        "`hills-and-sheep` without its gardens",
    );
    for (pointer, value, cause) in [
        ("/setup/sets/abbey-and-mayor:1", json!(1), "the set `abbey-and-mayor`"),
        ("/setup/sets/basic:2", json!(5), "5 copies of `basic`"),
        ("/setup/elements/phantom", json!(false), "`phantom`"),
        ("/setup/elements/shepherd", json!(2), "2 of `shepherd`"),
        ("/setup/elements/builder", json!(1), "traders-and-builders without `pig`"),
        ("/setup/rules/hill-tiebreaker", json!("number-of-followers"), "`hill-tiebreaker: number"),
        ("/setup/start", json!([]), "another `start`"),
        ("/players", json!([{}]), "1 player,"),
        ("/players/0/name", json!("a".repeat(101)), "limit of 100 characters"),
        ("/gameAnnotations", json!({ "endTurn": 2 }), "`endTurn`"),
        ("/initialRandom", Value::Null, "before JCloisterZone 5.7"),
        ("/initialRandom", json!(1.0), "from 0 up to 1"),
        ("/initialRandom", json!(0.9), "turn 1: "),
        ("/replay/1/type", json!("BAZAAR_BID"), "turn 1: in `BAZAAR_BID`"),
    ] {
        assert_refused(imported(&with(save(), pointer, value)), cause);
    }
    for (pointer, value, cause) in [
        ("/data/data/1/data/0/args/type", json!("31"), "type 31 is not of the base game"),
        ("/data/data/2/data/0/args/ptype", json!("big"), "`big` is not of the base game"),
        ("/data/data/2/data/0/args/pos", json!(3), "no `pos` 3"),
        ("/data/data/2/data/2/args/score", json!(2), "turn 1: `scores` is [2, 0]"),
        ("/data/data", json!([]), "not of a game of Carcassonne"),
    ] {
        assert_refused(imported(&with(log(), pointer, value)), cause);
    }
    assert_refused(imported(&json!({ "status": "0", "error": "Log in" })), "“Log in”");
    assert_refused(imported(&log()["data"]["data"][0]), "one packet");
}

/// The log of a game of the base set.
fn as_a_log(game: &Carcassonne, events: &[Event<Carcassonne>], record: &Value) -> Value {
    let event = |name: &str, arguments: Value| json!({ "type": name, "args": arguments });
    let kind = |id: &Value| {
        let is_it = |letter| {
            crate::carcassonne::tiles::ids_of_letter(letter).iter().any(|known| id == known)
        };
        TYPES.iter().position(|tile| is_it(tile.letter)).unwrap()
    };
    let scores = |scores: &Value| {
        let scores = scores.as_array().unwrap().clone().into_iter().enumerate();
        scores.map(|(seat, score)| event("winPoints", json!({ "player_id": seat, "score": score })))
    };
    let discards = |ids: &Value| {
        let ids = ids.as_array().cloned().unwrap_or_default().into_iter();
        ids.map(|id| event("cantPlay", json!({ "tile_id": TYPES[kind(&id)].last_id })))
    };
    let mut state = game.start().clone();
    let mut laid = Vec::new();
    for &next in events {
        next.apply(game, &mut state);
        match next {
            Event::Move(Move::Lay { .. }) => laid.push((state.newest(), None)),
            Event::Move(choice) => laid.last_mut().unwrap().1 = Some(choice),
            Event::Draw(_) => {}
        }
    }
    let mut all = Vec::new();
    for (number, (turn, (tile, figure))) in
        record["turns"].as_array().unwrap().iter().zip(laid).enumerate()
    {
        let kind = kind(&turn["tile"]);
        let rotation = turn["rotation"].as_u64().unwrap() as u8;
        all.extend(discards(&turn["discarded"]));
        all.push(event("playTile", json!({
            "player_id": number % game.players(), "type": kind + 1, "x": turn["at"][0],
            "y": -turn["at"][1].as_i64().unwrap(), "ori": (rotation + 4 - TYPES[kind].offset) % 4 + 1,
        })));
        let is_it =
            |spot: &str| match find_part(game.parts(&tile), &turned(spot, rotation).to_lowercase())
            {
                Ok(part) => figure == Some(Move::Meeple(Part(part as u8))),
                Err(_) => figure == Some(Move::Monk) && spot == "monastery",
            };
        let spot = TYPES[kind].spots.split(' ').position(is_it);
        all.extend(spot.map(|spot| event("playPartisan", json!({ "pos": spot + 1 }))));
        all.extend(scores(&turn["scores"]));
    }
    all.extend(discards(&record["discarded_last"]));
    all.push(event("gameStateChange", json!({ "id": 6 })));
    all.extend(scores(&record["final"]));
    json!({ "data": { "data": [{ "data": all }] } })
}

/// Every place in `value`, as a pointer.
fn places(value: &Value, path: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|place: usize| place.to_string()).zip(items).collect(),
        Value::Object(keys) => keys.iter().map(|(key, value)| (key.clone(), value)).collect(),
        _ => Vec::new(),
    };
    let inner = inner.into_iter().flat_map(|(key, value)| places(value, &format!("{path}/{key}")));
    inner.chain([path.to_owned()]).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_random_game_comes_back_from_its_log(seed: u64, players in 2..=5_usize) {
        let game = Carcassonne::build(&testing::setup::<Carcassonne>(&["base"], players, &[])).unwrap();
        let events = testing::random_events(&game, seed);
        let record: Value = serde_json::from_str(&testing::record(&game, &events)).unwrap();
        let back = imported(&as_a_log(&game, &events, &record)).unwrap();
        prop_assert_eq!(&back["final"], &record["final"]);
        for key in ["at", "figure", "figures", "scores"] {
            prop_assert_eq!(of_each_turn(&back, key), of_each_turn(&record, key));
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_changed_file_is_refused_or_gives_a_record_that_reads_the_same(
        is_save: bool,
        changes: [[prop::sample::Index; 2]; 2],
    ) {
        let mut file = if is_save { save() } else { log() };
        let odd = json!([null, -1, 0, 1, 0.999, 32767, -32768, 1e300, "", "_", [], {}, [[]], true]);
        for [place, value] in changes {
            let places = places(&file, "");
            let own = places.iter().map(|place| file.pointer(place).unwrap());
            let values: Vec<Value> = own.chain(odd.as_array().unwrap().iter().cycle().take(100)).cloned().collect();
            *file.pointer_mut(place.get::<String>(&places)).unwrap() = value.get(&values).clone();
        }
        match imported(&file) {
            Ok(record) => prop_assert_eq!(imported(&record), Ok(record)),
            Err(fault) => prop_assert!((10..700).contains(&fault.to_string().len()), "{}", fault),
        }
    }
}
