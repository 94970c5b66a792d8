//! The keys that the expansions add to records.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::carcassonne::tests::records::{assert_last_turn_refused, read, turn};
use crate::carcassonne::tests::{EVERY_2014, EVERY_2025, game, random_events};
use crate::game::Game;
use crate::game::notation::Notation;
use crate::game::testing::{assert_reads_back, assert_refused, words};

/// The sets in which random play soon writes a key.
fn sets_for(key: &str) -> &'static [&'static str] {
    match key {
        "ransom" | "capture" | "exchange" => &["base", "abbot", "inns-and-cathedrals", "tower"],
        "bridge" | "castles" => &["base", "bridges-castles"],
        "dragon" => &["base", "princess-and-dragon"],
        _ => &["base", "under-the-big-top"],
    }
}

fn random_play(sets: &[&str], seed: u64) -> Value {
    let game = game(sets, 2, &[]);
    serde_json::to_value(game.write_play(&random_events(&game, seed))).unwrap()
}

/// The turns of a random game, as far as the first that has `key`.
fn turns_up_to(key: &str) -> Vec<Value> {
    let found = (0..200).find_map(|seed| {
        let turns = random_play(sets_for(key), seed)["turns"].as_array().unwrap().clone();
        Some(turns[..=turns.iter().position(|turn| turn.get(key).is_some())?].to_vec())
    });
    found.unwrap_or_else(|| panic!("no game has `{key}`"))
}

#[test]
fn a_wrong_or_missing_value_is_refused_with_its_turn_and_cause() {
    let cases = [
        ("ransom", json!("meeple from 7"), "`ransom` cannot be `meeple from 7`; it can be `"),
        ("ransom", json!(true), "`ransom`"),
        ("bridge", json!("99,99 NS"), "`bridge`"),
        ("bridge", json!([0, 1]), "`bridge`"),
        ("capture", json!("99999,0 city:N"), "`capture` cannot be `99999,0 city:N`; it can be `"),
        ("capture", json!(""), "`capture` cannot be"),
        ("exchange", json!(null), "but `exchange` is missing"),
        ("exchange", json!("pig"), "`exchange` cannot be `pig`; it can be `"),
        ("dragon", json!(null), "the dragon must take another step"),
        ("dragon", json!(["up"]), "`dragon` cannot be `up`; it can be `"),
        ("dragon", json!("NNE"), "`dragon`"),
        ("castles", json!(["road:N"]), "`castles` names a city that nobody could"),
        ("castles", json!("city:N"), "`castles`"),
        ("animal", json!(null), "but `animal` is missing"),
        ("animal", json!(2), "an animal token of 2 is turned over, but none is left"),
        ("animal", json!(0), "an animal token of 0"),
        ("animal", json!(200), "an animal token of 200"),
        ("animal", json!(-1), "`animal`"),
    ];
    for (key, value, expected) in cases {
        let mut turns = turns_up_to(key);
        let last = turns.last_mut().unwrap().as_object_mut().unwrap();
        last.insert(key.to_owned(), value);
        last.retain(|_, value| !value.is_null());
        assert_last_turn_refused(sets_for(key), &turns, expected);
    }
}

#[test]
fn a_key_on_a_turn_that_has_no_use_for_it_is_refused() {
    for (more, expected) in [
        (json!({ "seat": 1 }), "`seat` is 1"),
        (json!({ "ransom": "meeple from 1" }), "it takes a captured meeple and 3 points"),
        (json!({ "bridge": "0,1 NS" }), "`bridge` cannot be `0,1 NS`; it can be `none`, `0,1 EW`"),
        (json!({ "capture": "0,0 city:N" }), "no floor was built with a meeple in reach"),
        (json!({ "exchange": "meeple" }), "had no choice of prisoner"),
        (json!({ "dragon": ["N"] }), "more steps than the dragon takes"),
        (json!({ "castles": ["city:S"] }), "a city that nobody could make a castle of"),
        (json!({ "animal": 4 }), "the big top does not leave a circus"),
        (json!({ "castle": ["city:S"] }), "did you mean `castles`?"),
    ] {
        let sets = [&["base"], &EVERY_2014[2..]].concat();
        assert_last_turn_refused(&sets, &[turn("cap", [0, 1], 2, more)], expected);
    }
}

#[test]
fn letter_case_and_spaces_in_the_new_values_change_nothing() {
    for key in ["ransom", "bridge", "capture", "exchange", "dragon", "castles"] {
        let play = json!({ "turns": turns_up_to(key) });
        let mut typed = play.clone();
        for turn in typed["turns"].as_array_mut().unwrap() {
            for key in [key, "figure"] {
                let Some(value) = turn.get_mut(key) else { continue };
                let text =
                    value.to_string().replace(',', ", ").replace(':', ": ").replace(' ', "  ");
                let text = if key == "dragon" { text.to_lowercase() } else { text.to_uppercase() };
                *value = serde_json::from_str(&text).unwrap();
            }
        }
        assert_ne!(typed, play);
        let events = |play| words(&read(sets_for(key), play).unwrap().1.events);
        assert_eq!(events(&typed), events(&play));
    }
}

#[test]
fn an_illegal_action_is_refused_with_the_rule_that_it_breaks() {
    let bare = |tile, at, rotation| turn(tile, at, rotation, json!({}));
    let put = |tile, figure| vec![turn(tile, [0, -1], 0, json!({ "figure": figure }))];
    let after = |first: Value, tile, figure| {
        vec![first, turn(tile, [0, -2], 0, json!({ "figure": figure }))]
    };
    let monk = || put("monastery", "meeple monastery").remove(0);
    let cases = [
        (put("monastery", "pig field:NW"), "the pig needs a field with a farmer"),
        (put("monastery", "pig monastery"), "the pig goes on a field"),
        (put("bend", "builder road:S"), "the builder needs an unfinished road or city"),
        (put("bend", "builder field:NW"), "the builder goes on a city or a road"),
        (put("monastery", "barn corner:NE"), "a barn needs four tiles"),
        (put("monastery", "barn field:NW"), "the barn goes on `corner:NE`"),
        (put("monastery", "meeple field:inner"), "the tile has no inner field"),
        (put("pd-field-volcano", "meeple field:NW"), "no figure may go on the dragon's tile"),
        (put("monastery", "meeple 0,0 city:N"), "the tile has no portal"),
        (put("pd-junction-portal", "builder 0,0 road:E"), "that figure cannot use a portal"),
        (put("pd-junction-portal", "shepherd 0,0 field:EN"), "that figure cannot use a portal"),
        (put("pd-junction-portal", "meeple 5,5 road:E"), "there is no tile at 5,5"),
        (put("pd-junction-portal", "portal"), "names no figure and place"),
        (put("monastery", "floor 0,0"), "a floor needs a foundation"),
        (put("tw-field", "floor 0;-1"), "a cell is written X,Y"),
        (put("tw-field", "meeple 0,-1 tower"), "a tower with at least one floor"),
        (put("tw-field", "pig 0,-1 tower"), "that figure may not go on a tower"),
        (put("monastery", "meeple 0,-1 acrobats"), "an acrobat needs an acrobat space"),
        (put("bt-field-acrobats", "ringmaster 0,-1 acrobats"), "only an ordinary meeple"),
        (put("bt-field-acrobats", "score-acrobats 0,-1"), "no full pyramid"),
        (put("monastery", "fairy 0,0 city:N"), "no meeple stands on"),
        (after(monk(), "monastery", "fairy 0,-1 monastery"), "a meeple of the player's own"),
        (after(monk(), "monastery", "princess 0,-1 monastery"), "the tile has no princess"),
        (after(monk(), "pd-junction-portal", "meeple 0,-1 monastery"), "it is taken or finished"),
        (put("monastery", "mayor city:N"), "expected a figure and a place"),
        (vec![bare("pd-bend-dragon", [0, -1], 0)], "is drawn before any volcano is laid"),
        (vec![bare("monastery", [1, 0], 0)], r#"only with the `bridge` "1,0 EW""#),
    ];
    for (turns, expected) in cases {
        let sets = [&["base"], &EVERY_2014[2..]].concat();
        assert_last_turn_refused(&sets, &turns, expected);
    }
}

#[test]
fn a_ransom_after_the_last_turn_is_read_and_checked() {
    let sets = sets_for("ransom");
    let mut turns = turns_up_to("ransom");
    let ransom = turns.pop().unwrap()["ransom"].take();
    let prisoners = |play| {
        let (game, replay) = read(sets, &play).unwrap();
        game.board(&replay.state).prisoners().count()
    };
    let paid = prisoners(json!({ "turns": turns, "ransom_last": ransom }));
    assert_eq!(paid + 1, prisoners(json!({ "turns": turns })));
    let wrong = json!({ "turns": turns, "ransom_last": "pig from 0" });
    assert_refused(read(sets, &wrong), "in `ransom_last`: `ransom` cannot be `pig from 0`");
    let early = json!({ "turns": [], "ransom_last": ransom });
    assert_refused(read(sets, &early), "in `ransom_last`: `ransom` is given, but");
}

#[test]
fn the_last_animal_is_given_exactly_when_a_last_circus_is_scored() {
    let sets = sets_for("animal");
    let mut play = random_play(sets, 1);
    let (game, replay) = read(sets, &play).unwrap();
    play["final"] = game.outcome(&replay.state).listed(2).into();
    assert!(read(sets, &play).is_ok());
    play["animal_last"] = json!(2);
    let fault = "in `animal_last`: an animal token of 2 is turned over, but none is left";
    assert_refused(read(sets, &play), fault);
    play.as_object_mut().unwrap().remove("animal_last");
    assert_refused(read(sets, &play), "the last circus is scored, but `animal_last` is missing");
    assert_refused(read(sets, &json!({ "turns": [], "animal_last": 4 })), "no last circus is due");
}

#[test]
fn a_record_may_stop_before_and_after_every_kind_of_decision_and_draw() {
    let mut stops = BTreeSet::new();
    let exchanges = [sets_for("exchange"), &["under-the-big-top", "bridges-castles"]].concat();
    for (sets, games) in [(&exchanges[..], 40), (&EVERY_2014, 3), (&EVERY_2025, 3)] {
        let game = game(sets, 2, &["head_start=[9, 9]", "floors=[30]"]);
        for events in (0..games).map(|seed| random_events(&game, seed)) {
            let mut state = game.start().clone();
            for length in 1..=events.len() {
                let event = &words(&events[length - 1..length])[0];
                let before = state.turn.step;
                events[length - 1].apply(&game, &mut state);
                let is_refusal = ["Decline", "NoFigure"].contains(&event.as_str());
                let after = format!("{:?}", state.turn.step);
                if stops.insert((after, format!("{before:?}"), is_refusal)) {
                    assert_reads_back(&game, &events[..length]);
                }
            }
        }
    }
    for step in [
        "Ransom",
        "Bridge",
        "Portal",
        "Capture",
        "Exchange",
        "Dragon",
        "Castle",
        "DrawAnimal",
        "DrawLastAnimal",
    ] {
        assert!(stops.iter().any(|stop| stop.0 == step), "no record stopped at {step}");
    }
}

#[test]
fn a_tile_of_a_set_that_is_not_listed_names_that_set() {
    let play = json!({ "turns": [{ "tile": "tw-cap", "at": [0, 1], "rotation": 2 }] });
    assert_refused(read(&["base"], &play), "a tile of the set `tower`");
}

#[test]
fn no_ransom_may_be_written_where_none_could_be_paid() {
    let play = |ransom: Value| json!({ "turns": [{ "ransom": ransom, "tile": "cap", "at": [0, 1], "rotation": 2 }] });
    assert!(read(&["base", "tower"], &play(json!("none"))).is_ok());
    assert_refused(read(&["base", "tower"], &play(json!(true))), "expected a text in quotes");
}
