//! Correcting an earlier turn in table mode.

use serde_json::{Value, json};

use super::{FIELD, Server, labelled, list, read, record, small_set, status};
use crate::Sandbox;

/// Picks a tile, lays it in a cell, and places a figure or none.
fn enter(server: &Server, state: &Value, (tile, cell, places): (&str, [i32; 2], bool)) -> Value {
    let state = server.choose(state, labelled(state, tile));
    let there = list(&state["game"]["choices"]).iter().find(|choice| choice["cell"] == json!(cell));
    let state = server.choose(&state, there.unwrap());
    if status(&state) != "move" {
        return state;
    }
    let mut choices = list(&state["game"]["choices"]).iter();
    server.choose(&state, choices.find(|choice| (choice["kind"] == "decline") != places).unwrap())
}

/// Four turns in a row to the east, of which the first has a farmer.
fn four_turns(sandbox: &Sandbox) -> (Server, Value) {
    sandbox.write("set.toml", &small_set(&["a", "b", "c", "d", "e", "f"].map(|id| (id, FIELD))));
    let server = Server::start(sandbox, "g.jsonl --table --sets set.toml");
    let turns =
        [("a", [1, 0], true), ("b", [2, 0], false), ("c", [3, 0], false), ("d", [0, 1], false)];
    let state = turns.into_iter().fold(server.state(), |state, turn| enter(&server, &state, turn));
    (server, state)
}

fn saved(sandbox: &Sandbox, key: &str) -> Value {
    list(&record(sandbox, "g.jsonl")["turns"]).iter().map(|turn| turn[key].clone()).collect()
}

fn correct(server: &Server, state: &Value, turn: usize) -> Value {
    server.act(state, "correct", json!({ "turn": turn })).json()
}

#[test]
fn the_later_turns_are_kept_and_let_a_new_chance_go() {
    let sandbox = Sandbox::new();
    let (server, state) = four_turns(&sandbox);
    let before = read(&sandbox, "g.jsonl");
    let state = correct(&server, &state, 1);
    assert_eq!((&state["game"]["canUndo"], read(&sandbox, "g.jsonl")), (&json!(false), before));
    let state = enter(&server, &state, ("e", [1, 0], false));
    assert!(state["game"]["task"].is_null() && status(&state) == "draw");
    assert_eq!(saved(&sandbox, "tile"), json!(["e", "b", "c", "d"]));
    assert_eq!(saved(&sandbox, "figure"), json!([null, null, null, null]));
    assert!(sandbox.ok("replay g.jsonl").contains("1 of 1"));
}

#[test]
fn a_turn_that_is_no_longer_legal_is_asked_for_and_the_rest_wait() {
    let sandbox = Sandbox::new();
    let (server, state) = four_turns(&sandbox);
    let before = read(&sandbox, "g.jsonl");
    let state = enter(&server, &correct(&server, &state, 2), ("b", [-1, 0], false));
    let task = &state["game"]["task"];
    assert_eq!(task["title"], "Enter turn 3 again");
    assert!(
        task["lines"][0].as_str().unwrap().contains("Red cannot lay the tile at (3, 0)"),
        "{task}"
    );
    assert_eq!(read(&sandbox, "g.jsonl"), before);
    enter(&server, &state, ("c", [-2, 0], false));
    assert_eq!(saved(&sandbox, "at"), json!([[1, 0], [-1, 0], [-2, 0], [0, 1]]));
}

#[test]
fn a_correction_can_be_cancelled_and_dropped_turns_stay_in_the_old_file() {
    let sandbox = Sandbox::new();
    let (server, first) = four_turns(&sandbox);
    let stuck = |state: &Value| enter(&server, &correct(&server, state, 2), ("d", [2, 0], false));
    let state = stuck(&first);
    assert_eq!(state["game"]["task"]["title"], "Enter turn 4 again");
    let state = server.act(&state, "cancel", json!({})).json();
    assert_eq!(state["game"], first["game"]);
    let state = server.act(&stuck(&state), "drop", json!({})).json();
    assert_eq!(saved(&sandbox, "tile"), json!(["a", "b", "c", "d"]));
    assert_eq!(list(&record(&sandbox, "g-2.jsonl")["turns"]).len(), 3);
    assert!(state["game"]["notice"].as_str().unwrap().starts_with("g.jsonl stays as it is"));
    for turn in [0, 5] {
        assert_eq!(server.act(&state, "correct", json!({ "turn": turn })).status, 422);
    }
}

#[test]
fn entering_a_turn_as_it_was_changes_nothing_with_any_sets() {
    let all = "base,river,abbot,hills-and-sheep,traders-and-builders,princess-and-dragon,tower,\
               under-the-big-top,bridges-castles";
    for flags in [format!("--sets {all}"), "--rule hand_size=3".to_owned()] {
        let sandbox = Sandbox::new();
        let server = Server::start(&sandbox, &format!("g.jsonl --table {flags}"));
        let last = server.play(150).pop().unwrap();
        let before = read(&sandbox, "g.jsonl");
        let mut state = correct(&server, &last, 1);
        for luck in 1..20 {
            if !state["game"]["task"].is_null() {
                state = server.go_on(&state, luck);
            }
        }
        assert_eq!((&state["game"], read(&sandbox, "g.jsonl")), (&last["game"], before), "{flags}");
    }
}
