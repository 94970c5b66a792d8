//! Table mode.

use serde_json::{Value, json};

use super::{FIELD, Server, labelled, list, record, small_set, status};
use crate::Sandbox;

fn cards(state: &Value) -> Vec<&str> {
    list(&state["game"]["choices"]).iter().map(|card| card["label"].as_str().unwrap()).collect()
}

/// Picks a tile, lays it anywhere, and places nothing.
fn enter(server: &Server, state: &Value, tile: &str) -> Value {
    let mut state = server.choose(state, labelled(state, tile));
    while status(&state) == "move" {
        let choices = list(&state["game"]["choices"]);
        let decline = choices.iter().find(|choice| choice["kind"] == "decline");
        state = server.choose(&state, decline.unwrap_or(&choices[0]));
    }
    state
}

#[test]
fn a_hill_asks_for_nothing_and_any_unseen_tile_can_still_turn_up() {
    let hill = format!("{FIELD}\nmarks = ['hill']");
    let set = small_set(&[("a", FIELD), ("b", FIELD), ("c", FIELD), ("hill", &hill)]);
    for [second, third, under] in [["a", "b", "c"], ["c", "a", "b"], ["b", "c", "a"]] {
        let sandbox = Sandbox::new();
        sandbox.write("set.toml", &set);
        let server = Server::start(&sandbox, "g.jsonl --table --sets set.toml");
        let state = enter(&server, &server.state(), "hill");
        assert_eq!(cards(&state), ["a", "b", "c"]);
        let state = enter(&server, &state, second);
        drop(server);
        let server = Server::start(&sandbox, "g.jsonl");
        assert_eq!(server.state()["game"], state["game"]);
        assert_eq!(status(&enter(&server, &server.state(), third)), "over");
        assert_eq!(record(&sandbox, "g.jsonl")["turns"][0]["under"], under);
        assert!(sandbox.ok("replay g.jsonl").contains("1 of 1"));
    }
}

#[test]
fn a_tile_that_fits_nowhere_is_discarded_and_that_can_be_undone() {
    let sandbox = Sandbox::new();
    let tiles = [
        ("walled", "edges = 'CCCC'\ncities = [{ edges = ['N', 'E', 'S', 'W'] }]"),
        ("plain", FIELD),
    ];
    sandbox.write("set.toml", &small_set(&tiles));
    let server = Server::start(&sandbox, "g.jsonl --table --sets set.toml");
    let first = server.state();
    let state = enter(&server, &first, "walled");
    assert!(state["game"]["question"].as_str().unwrap().starts_with("That tile fits nowhere"));
    assert_eq!(cards(&state), ["plain"]);
    let state = server.act(&state, "undo", json!({})).json();
    assert_eq!(state["game"], first["game"]);
    enter(&server, &enter(&server, &state, "walled"), "plain");
    assert_eq!(record(&sandbox, "g.jsonl")["turns"][0]["discarded"], json!(["walled"]));
}

#[test]
fn the_river_comes_first_and_the_dragon_tiles_wait_for_a_volcano() {
    let sandbox = Sandbox::new();
    let flags =
        "g.jsonl --table --sets base,river,princess-and-dragon,hills-and-sheep,under-the-big-top";
    let states = Server::start(&sandbox, &format!("{flags} --seat person --seat random")).play(999);
    let offers: Vec<_> = states.iter().filter(|state| status(state) == "draw").map(cards).collect();
    let land = offers.iter().position(|cards| cards.contains(&"crossroads")).unwrap();
    assert!(
        offers[..land]
            .concat()
            .iter()
            .all(|id| id.starts_with("river") || id.contains(':') || *id == "wolf")
    );
    let has_dragon = |cards: &Vec<&str>| cards.iter().any(|id| id.contains("dragon"));
    assert!(!has_dragon(&offers[land]) && offers.iter().any(has_dragon));
    assert!(offers.concat().iter().any(|label| label.starts_with("points: ")));
    assert!(record(&sandbox, "g.jsonl")["final"].is_array());
    assert!(sandbox.ok("replay g.jsonl").contains("1 of 1"));
}
