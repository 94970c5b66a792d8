//! The customary letters A to X name the base tiles in records.

use serde_json::{Value, json};

use super::records::{read, turn};
use super::{game, random_events};
use crate::carcassonne::tiles::ids_of_letter;
use crate::game::notation::Notation;

#[test]
fn each_letter_has_its_customary_picture_and_count() {
    // The letter, its sides, its separate cities, its shields and its copies.
    let customary = "A:FFRF:0:0:2 B:FFFF:0:0:4 C:CCCC:1:1:1 D:CRFR:1:0:4 E:CFFF:1:0:5 F:FCFC:1:1:2 \
        G:FCFC:1:0:1 H:CFCF:2:0:3 I:CCFF:2:0:2 J:CRRF:1:0:3 K:CFRR:1:0:3 L:CRRR:1:0:3 M:CCFF:1:1:2 \
        N:CCFF:1:0:3 O:CRRC:1:1:2 P:CRRC:1:0:3 Q:CCFC:1:1:1 R:CCFC:1:0:3 S:CCRC:1:1:2 T:CCRC:1:0:1 \
        U:RFRF:0:0:8 V:FFRR:0:0:9 W:FRRR:0:0:4 X:RRRR:0:0:1";
    let tiles = game(&["base"], 2, &[]).tiles_json();
    for (letter, expected) in customary.split(' ').map(|entry| entry.split_once(':').unwrap()) {
        let covered = ids_of_letter(letter).iter().map(|id| &tiles[id]);
        let copies: u64 = covered.clone().map(|tile| tile["count"].as_u64().unwrap()).sum();
        assert!(copies > 0, "{letter}");
        for tile in covered {
            let edges = tile["edges"].as_str().unwrap();
            let cities = tile["cities"].as_array().unwrap();
            let shields: u64 = cities.iter().map(|city| city["shields"].as_u64().unwrap()).sum();
            assert_eq!(
                format!("{edges}:{}:{shields}:{copies}", cities.len()),
                expected,
                "{letter}"
            );
        }
    }
}

#[test]
fn a_whole_game_in_letters_scores_as_it_does_in_ids() {
    let game = game(&["base"], 2, &[]);
    let mut play = serde_json::to_value(game.write_play(&random_events(&game, 1))).unwrap();
    let in_ids = read(&["base"], &play).unwrap().1.state;
    for turn in play["turns"].as_array_mut().unwrap() {
        let id = turn["tile"].as_str().unwrap();
        let mut letters = ('a'..='x').map(String::from);
        turn["tile"] = letters.find(|letter| ids_of_letter(letter).contains(&id)).unwrap().into();
    }
    let in_letters = read(&["base"], &play).unwrap().1.state;
    assert_eq!(in_letters.tiles_left(), 0);
    assert_eq!(game.view_json(&in_letters)["players"], game.view_json(&in_ids)["players"]);
}

#[test]
fn a_letter_is_the_copy_with_a_garden_when_the_abbot_goes_there() {
    let laid = |more: Value| {
        let play = json!({ "turns": [turn("E", [0, 1], 2, more)] });
        let (game, replay) = read(&["base", "abbot"], &play).unwrap();
        game.view_json(&replay.state)["board"][1]["tile"].take()
    };
    assert_eq!(laid(json!({})), "cap");
    assert_eq!(laid(json!({ "figure": "abbot garden" })), "cap-garden");
}

#[test]
fn a_letter_is_refused_when_its_tiles_are_used_up_or_not_in_play() {
    let fault = |sets: &[&str], turns: Value| read(sets, &json!({ "turns": turns })).err().unwrap();
    let straights: Vec<_> = (1..=9).map(|x| turn("U", [x, 0], 1, json!({}))).collect();
    let used_up = fault(&["base"], json!(straights));
    assert_eq!(used_up, "turn 9: `U` is used more often than the deck has it (8)");
    let absent = fault(&["river"], json!([straights[0]]));
    assert_eq!(absent, "turn 1: `U` is the tile `straight`, which is not in play");
}
