//! Several people at one screen, in Wooly Bully.

use serde_json::{Value, json};

use super::{Server, list, record, status};
use crate::Sandbox;

/// Nobody asks to play out of turn.
fn go_on(server: &Server, state: &Value) -> Value {
    if status(state) == "handover" {
        return server.act(state, "show", json!({ "seat": state["game"]["stop"]["next"] })).json();
    }
    server.go_on(state, 0)
}

#[test]
fn the_game_stops_once_a_turn_and_never_to_hand_the_screen_to_whoever_has_it() {
    for seats in ["person person person person", "person random person random", "person person"] {
        let sandbox = Sandbox::new();
        let flags: String = seats.split(' ').map(|seat| format!(" --seat {seat}")).collect();
        let server = Server::start(&sandbox, &format!("g.jsonl --game wooly --seed 1{flags}"));
        let mut state = server.state();
        let mut holder = Value::Null;
        let mut stops = 0;
        while status(&state) != "over" {
            let game = &state["game"];
            if status(&state) == "handover" {
                stops += 1;
                assert!(
                    game["stop"]["next"].is_null() || game["stop"]["next"] != holder,
                    "{seats}"
                );
                assert_eq!(game["items"], json!([]));
            } else if status(&state) == "move" {
                holder = game["toMove"].clone();
            }
            state = go_on(&server, &state);
        }
        let turns = list(&record(&sandbox, "g.jsonl")["turns"]).len();
        assert!(turns > 30 && stops <= turns + 6, "{seats}: {stops} stops in {turns} turns");
    }
}

#[test]
fn whoever_asks_for_the_screen_plays_out_of_turn_and_an_undo_shows_no_hand() {
    let sandbox = Sandbox::new();
    let flags =
        "g.jsonl --game wooly --seed 1 --seat person --seat person --seat person --seat person";
    let server = Server::start(&sandbox, flags);
    let show = |state: &Value, seat: Value| server.act(state, "show", json!({ "seat": seat }));
    let mut state = server.state();
    assert_eq!(show(&state, json!(1)).status, 422);
    assert_eq!(show(&state, json!(9)).status, 422);
    assert_eq!(show(&state, Value::Null).status, 422);
    let (asker, play) = loop {
        if let Some(asker) = state["game"]["stop"]["others"].get(1).cloned() {
            state = show(&state, asker.clone()).json();
            assert_eq!(
                [&state["game"]["toMove"], &state["game"]["question"]],
                [&asker, &json!("Play out of turn?")]
            );
            let choices = list(&state["game"]["choices"]);
            if let Some(play) = choices.iter().find(|choice| choice["kind"] == "tile") {
                break (asker, play.clone());
            }
        }
        state = go_on(&server, &state);
    };
    assert!(state["game"]["remark"].as_str().unwrap().starts_with("You may now play "));
    state = server.choose(&state, &play);
    let plays = record(&sandbox, "g.jsonl")["pending"]["plays"].clone();
    assert_eq!(list(&plays).last().unwrap()["seat"], asker);
    let mut undos = 0;
    while status(&state) != "handover" {
        state = go_on(&server, &state);
        undos += 1;
    }
    for _ in 0..=undos {
        state = server.act(&state, "undo", json!({})).json();
        assert_eq!((status(&state), &state["game"]["items"]), ("handover", &json!([])));
    }
    assert_eq!(
        show(&state, asker).json()["game"]["choices"][play["id"].as_u64().unwrap() as usize],
        play
    );
}

#[test]
fn the_last_person_in_the_game_keeps_the_screen() {
    let sandbox = Sandbox::new();
    let server =
        Server::start(&sandbox, "--game wooly --seed 1 --seat person --seat person --seat random");
    let state = go_on(&server, &server.state());
    let quit = list(&state["game"]["choices"]).iter().find(|choice| choice["kind"] == "leave");
    let mut state = server.choose(&state, quit.unwrap());
    while status(&state) != "handover" {
        assert_eq!(state["game"]["items"], json!([]));
        state = go_on(&server, &state);
    }
    state = go_on(&server, &state);
    for luck in 0..30 {
        assert_ne!(status(&state), "handover");
        state = server.go_on(&state, luck);
    }
}
