//! The record of a game in play.

use serde_json::json;

use super::{Server, list, read, record, status};
use crate::Sandbox;

#[test]
fn a_restart_at_any_point_changes_nothing_of_the_game() {
    for game in ["--sets base,hills-and-sheep,river", "--game wooly"] {
        let sandbox = Sandbox::new();
        let flags = format!("{game} --seat person --seat random --seed 5");
        let straight = Server::start(&sandbox, &format!("straight.jsonl {flags}")).play(40);
        let mut server = Server::start(&sandbox, &format!("deep/broken.jsonl {flags}"));
        let mut state = server.state();
        for (action, expected) in straight.iter().enumerate().skip(1) {
            if action % 7 == 0 {
                let token = server.token.clone();
                drop(server);
                let again = if action % 2 == 0 { &flags } else { "" };
                server = Server::start(&sandbox, &format!("deep/broken.jsonl {again}"));
                server.token = token;
                state = server.state();
            }
            state = server.go_on(&state, action);
            assert_eq!(state["game"]["pieces"], expected["game"]["pieces"], "{game} {action}");
        }
        let [mut one, mut other] =
            ["straight.jsonl", "deep/broken.jsonl"].map(|file| record(&sandbox, file));
        one["play"]["pages"] = json!([]);
        other["play"]["pages"] = json!([]);
        assert_eq!(one, other);
        assert!(sandbox.ok("replay deep/broken.jsonl").contains("1 of 1"));
    }
}

#[test]
fn a_file_that_something_else_has_written_is_never_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("carcassonne-1.jsonl", "an earlier game");
    let server = Server::start(&sandbox, "--seat person --seat random --seed 1");
    let state = server.state();
    assert_eq!(state["game"]["file"], "carcassonne-2.jsonl");
    sandbox.write("carcassonne-2.jsonl", "another's now");
    let state = server.go_on(&state, 0);
    assert!(state["game"]["notice"].as_str().unwrap().ends_with("saved in carcassonne-3.jsonl."));
    assert_eq!(server.go_on(&state, 0)["game"]["notice"], state["game"]["notice"]);
    assert_eq!(read(&sandbox, "carcassonne-1.jsonl"), "an earlier game");
    assert_eq!(read(&sandbox, "carcassonne-2.jsonl"), "another's now");
    assert!(read(&sandbox, "carcassonne-3.jsonl").contains("\"at\""));
}

#[test]
fn a_game_that_cannot_be_saved_goes_on_and_is_saved_as_soon_as_it_can_be() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "in/g.jsonl --seat person --seat random --seed 1");
    std::fs::remove_dir_all(sandbox.path().join("in")).unwrap();
    sandbox.write("in", "no folder");
    let state = server.go_on(&server.state(), 0);
    assert!(state["game"]["notice"].as_str().unwrap().starts_with("Cannot save"));
    std::fs::remove_file(sandbox.path().join("in")).unwrap();
    assert!(server.go_on(&state, 0)["game"]["notice"].is_null());
    assert!(read(&sandbox, "in/g.jsonl").contains("\"at\""));
}

#[test]
fn a_record_is_gone_on_with_only_as_the_game_it_is_and_runs_no_program_by_itself() {
    let sandbox = Sandbox::new();
    Server::start(&sandbox, "g.jsonl --seat person --seat random --seed 3").play(4);
    let saved = read(&sandbox, "g.jsonl");
    sandbox.write("runs.jsonl", &saved.replace("\"random\"", "\"exec:touch ran\""));
    sandbox.write("reads.jsonl", &saved.replace("\"random\"", "\"mine.toml\""));
    sandbox.write("redealt.jsonl", &saved.replace("\"seed\":3", "\"seed\":4"));
    for (flags, cause) in [
        ("runs.jsonl", "add --seat person --seat 'exec:touch ran'"),
        ("reads.jsonl", "add --seat person --seat mine.toml"),
        ("redealt.jsonl", "did not deal this game"),
        ("g.jsonl --seed 4", "other sets, players, rules or seed"),
        ("g.jsonl --rule wolves=3", "other sets, players, rules or seed"),
        ("g.jsonl --sets base", "other sets, players, rules or seed"),
    ] {
        sandbox.assert_refusals(&[(&format!("play --no-open --port 0 {flags}"), cause)]);
    }
    assert!(!sandbox.path().join("ran").exists());
    assert_eq!(read(&sandbox, "g.jsonl"), saved);
}

#[test]
fn a_typed_record_goes_on_in_table_mode_in_a_file_of_its_own() {
    let sandbox = Sandbox::new();
    let typed = r#"{"format":1,"game":"carcassonne","sets":["base"],"players":2,
        "turns":[{"tile":"cap","at":[0,1],"rotation":2,"figure":"meeple city:S"}]}"#;
    sandbox.write("typed.json", typed);
    let state = Server::start(&sandbox, "typed.json --table").state();
    assert_eq!((status(&state), &state["game"]["seats"][0]["score"]), ("draw", &json!(4)));
    assert_eq!(read(&sandbox, "typed.json"), typed);
    assert_eq!(record(&sandbox, "carcassonne-1.jsonl")["turns"][0]["tile"], "cap");
}

/// Typed over a record that `play` wrote, and spaced as an editor might leave it.
const EDITED: &str = r#"{"format": 1, "game": "carcassonne", "sets": ["base"], "rules": {"meeples": 7},
  "players": 2, "source": "Club final", "deal": 4, "seats": ["Anna", "Bob"],
  "play": {"seats": ["person", "person"], "seed": 1, "table": true}, "turns": [], "unfinished": true}"#;

#[test]
fn opening_a_game_changes_nothing_and_a_move_keeps_what_the_user_wrote() {
    let sandbox = Sandbox::new();
    sandbox.write("g.jsonl", EDITED);
    let server = Server::start(&sandbox, "g.jsonl");
    let state = server.state();
    assert_eq!(state["game"]["question"], "Which tile did Anna draw?");
    assert_eq!(read(&sandbox, "g.jsonl"), EDITED);
    server.go_on(&state, 0);
    let edited: serde_json::Value = serde_json::from_str(EDITED).unwrap();
    let saved = record(&sandbox, "g.jsonl");
    assert!(saved["pending"].is_object());
    for key in ["source", "deal", "seats", "rules", "sets"] {
        assert_eq!(saved[key], edited[key]);
    }
    drop(server);
    Server::start(&sandbox, "g.jsonl --seat person --seat greedy").play(1);
    assert_eq!(record(&sandbox, "g.jsonl")["seats"], json!(["Anna", "greedy"]));
}

#[test]
fn a_game_that_is_open_is_refused_to_a_second_window_which_is_told_where() {
    let sandbox = Sandbox::new();
    let waiting = Server::start(&sandbox, "two.jsonl");
    let first = Server::start(&sandbox, "two.jsonl --seat person --seat person");
    let place = format!("already open at http://{} (process {})", first.host, first.process.id());
    let port = first.host.split(':').nth(1).unwrap();
    for flags in
        ["two.jsonl --port 0", "./two.jsonl --table --port 0", &format!("two.jsonl --port {port}")]
    {
        let refusal = sandbox.refused(&format!("play --no-open {flags}"));
        assert!(refusal.contains(&place) && !refusal.contains(&first.token), "{refusal}");
    }
    let form = waiting.get("setup").json()["form"].clone();
    assert!(waiting.act(&waiting.state(), "start", json!({ "form": form })).body.contains(&place));
    assert_eq!(first.play(3)[3]["game"]["file"], "two.jsonl");
    drop(first);
    assert_eq!(Server::start(&sandbox, "two.jsonl").play(1)[1]["game"]["file"], "two.jsonl");
}

#[test]
fn a_dealt_game_goes_on_in_table_mode_in_a_new_file() {
    let sandbox = Sandbox::new();
    Server::start(&sandbox, "g.jsonl --seat person:Anna --seat person --seed 3").play(6);
    let dealt = read(&sandbox, "g.jsonl");
    let states = Server::start(&sandbox, "g.jsonl --table").play(6);
    let notice = "g.jsonl stays as it is. The game is now saved in carcassonne-1.jsonl.";
    assert!(states.iter().all(|state| state["game"]["notice"] == notice));
    assert_eq!(read(&sandbox, "g.jsonl"), dealt);
    let entered = record(&sandbox, "carcassonne-1.jsonl");
    assert_eq!([&entered["play"]["table"], &entered["seats"][0]], [&json!(true), &json!("Anna")]);
    assert!(entered["source"].as_str().unwrap().starts_with("entered"));
}

#[test]
fn the_setup_offers_the_unfinished_games_of_its_folder_and_opens_no_other_file() {
    let sandbox = Sandbox::new();
    let flags = "--game wooly --seat person:Anna --seat random --seed 1";
    let left = Server::start(&sandbox, flags).play(6).pop().unwrap();
    Server::start(&sandbox, "done.jsonl --sets base --seat random --seat random").play(999);
    sandbox.ok("match random --deals 1 --record match.jsonl");
    sandbox.write("deep/hidden.jsonl", &read(&sandbox, "wooly-1.jsonl"));
    let server = Server::start(&sandbox, "");
    let offered = server.get("setup").json()["saved"].clone();
    assert_eq!(list(&offered).len(), 1);
    assert_eq!([&offered[0]["file"], &offered[0]["players"][0]], ["wooly-1.jsonl", "Anna"]);
    let resume = |file| server.act(&server.state(), "resume", json!({ "file": file }));
    assert_eq!(resume("deep/hidden.jsonl").status, 422);
    assert_eq!(resume("wooly-1.jsonl").json()["game"], left["game"]);
    assert_eq!(server.get("setup").json()["saved"], json!([]));
}
