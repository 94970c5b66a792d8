//! Playing: every kind of decision, undo, hints, reasons and outside bots.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Server, labelled, list, read, record, status};
use crate::Sandbox;

#[test]
fn people_can_play_every_expansion_to_the_end_and_no_two_choices_look_alike() {
    let sets = "base,river,abbot,sheep-and-shepherds,inns-and-cathedrals,traders-and-builders,\
                princess-and-dragon,under-the-big-top,tower,barn,bridges-castles";
    let sandbox = Sandbox::new();
    let flags = format!("g.jsonl --sets {sets} --seat person --seat person --seed 2");
    let server = Server::start(&sandbox, &flags);
    let mut asked = BTreeSet::new();
    let mut state = server.state();
    let mut luck = 0;
    while status(&state) != "over" {
        let game = &state["game"];
        let mut looks = BTreeSet::new();
        asked.insert(game["question"].as_str().unwrap().to_owned());
        for choice in list(&game["choices"]) {
            let look = match choice["kind"].as_str().unwrap() {
                "tile" => json!([choice["cell"], choice["picture"]]),
                "spot" => json!([choice["item"], choice["cell"], choice["spot"]]),
                _ => choice["label"].clone(),
            };
            assert!(looks.insert(look.to_string()), "{choice}");
            let words = json!([choice["item"], choice["label"]]).to_string();
            assert!(choice["kind"] != "spot" || looks.insert(words), "{choice}");
            let is_held = list(&game["items"]).iter().any(|item| item["key"] == choice["item"]);
            assert!(
                is_held || choice["item"].is_null() || choice["refusal"].is_string(),
                "{choice}"
            );
        }
        luck += 1;
        state = server.go_on(&state, luck);
    }
    let asked: Vec<_> = asked.into_iter().collect();
    let asked = asked.join(" ");
    for word in ["Lay", "Place a figure", "Grow or herd", "prisoner", "bridge", "Capture", "dragon"]
    {
        assert!(asked.contains(word), "{word}: {asked}");
    }
    let scores: Value =
        list(&state["game"]["seats"]).iter().map(|seat| seat["score"].clone()).collect();
    assert_eq!(record(&sandbox, "g.jsonl")["final"], scores);
    assert_eq!(server.get("record").body, read(&sandbox, "g.jsonl"));
    assert!(sandbox.ok("replay g.jsonl").contains("1 of 1"));
}

#[test]
fn undo_goes_back_through_each_thing_that_the_person_picked_and_redo_returns() {
    for game in ["--sets base,hills-and-sheep", "--rule hand_size=3", "--game wooly"] {
        let sandbox = Sandbox::new();
        let server =
            Server::start(&sandbox, &format!("{game} --seat greedy --seat person --seed 4"));
        let mut states = server.play(14);
        let mut state = states.pop().unwrap();
        let mut undone = Vec::new();
        for earlier in states.iter().rev().filter(|state| status(state) == "move") {
            undone.push(state.clone());
            state = server.act(&state, "undo", json!({})).json();
            assert_eq!(state["game"], earlier["game"], "{game}");
        }
        assert_eq!(state["game"]["canUndo"], false);
        assert_eq!(server.act(&state, "undo", json!({})).status, 422);
        for later in undone.iter().rev() {
            state = server.act(&state, "redo", json!({})).json();
            assert_eq!(state["game"], later["game"], "{game}");
        }
        assert_eq!(server.act(&state, "redo", json!({})).status, 422);
        let state = server.act(&state, "undo", json!({})).json();
        assert_eq!([&state["canRedo"], &server.go_on(&state, 1)["canRedo"]], [true, false]);
    }
}

#[test]
fn a_hint_points_at_the_choice_that_it_words_and_plays_nothing() {
    for game in ["--sets base", "--rule hand_size=2", "--game wooly"] {
        let sandbox = Sandbox::new();
        let server =
            Server::start(&sandbox, &format!("{game} --seat person --seat random --seed 1"));
        let state = server.state();
        let hints = server.act(&state, "hint", json!({})).json();
        assert!(list(&hints["hints"]).len() > 1);
        for hint in list(&hints["hints"]) {
            let choice = &state["game"]["choices"][hint["choice"].as_u64().unwrap() as usize];
            let words = hint["words"].as_str().unwrap();
            let label = choice["label"].as_str().unwrap();
            assert!(words.contains(&label[1..]), "{words}: {label}");
        }
        assert_eq!(server.state(), state);
    }
}

#[test]
fn an_illegal_cell_or_figure_gets_the_rule_that_it_breaks() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--table --sets base");
    let pick = |state: &Value, label| server.choose(state, labelled(state, label));
    let state = pick(&server.state(), "straight");
    let why = |cell: [i32; 2]| {
        let item = &state["game"]["items"][0]["key"];
        server.act(&state, "explain", json!({ "item": item, "cell": cell })).json()["reason"]
            .clone()
    };
    assert!(why([0, 1]).as_str().unwrap().ends_with("against a neighbour's city"));
    assert_eq!(
        [why([0, 0]), why([5, 5])],
        ["the cell already holds a tile", "the cell touches no tile"]
    );
    let state = pick(&pick(&state, "Lay the tile at (1, 0)"), "East road");
    let state = pick(&pick(&state, "straight"), "Lay the tile at (2, 0)");
    let refused =
        server.act(&state, "choose", json!({ "choice": labelled(&state, "East road")["id"] }));
    assert_eq!((refused.status, &*refused.body), (422, "That road already has a meeple."));
}

#[cfg(unix)]
#[test]
fn a_program_plays_on_after_an_undo_and_its_failure_is_told_only_to_the_terminal() {
    let sandbox = Sandbox::new();
    let script = r#"read -r hello; echo '{"protocol":1}'; id=0
        while read -r line; do case $line in *'"type":"move"'*)
            id=$((id + 1))
            if [ -e fail ]; then echo "my secret hand"; else echo "{\"id\":$id,\"move\":0}"; fi
        esac; done"#;
    sandbox.write("bot.sh", script);
    let server =
        Server::start(&sandbox, "--game wooly --seat person --seat 'exec:sh bot.sh' --seed 1");
    let mut state = server.act(&server.play(5).pop().unwrap(), "undo", json!({})).json();
    sandbox.write("fail", "");
    while status(&state) != "stalled" {
        state = server.go_on(&state, 0);
    }
    assert!(!state.to_string().contains("my secret"));
    assert!(read(&sandbox, "stderr.log").contains("my secret hand"));
    std::fs::remove_file(sandbox.path().join("fail")).unwrap();
    let after = server.act(&state, "step", json!({})).json();
    assert!(list(&after["game"]["pieces"]).len() > list(&state["game"]["pieces"]).len());
}
