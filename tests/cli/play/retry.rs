//! Going on from a recorded game: retries, later turns against a bot, and the tiles to come.

use serde_json::{Value, json};

use super::{Server, list, read, record, status};
use crate::Sandbox;

/// The first turns of a game between random players, as `game.json`.
fn opening(sandbox: &Sandbox, flags: &str, turns: usize) -> Value {
    sandbox.ok(&format!("match random {flags} --deals 1 --record games.jsonl"));
    let mut game: Value = read(sandbox, "games.jsonl").lines().next().unwrap().parse().unwrap();
    game["turns"].as_array_mut().unwrap().truncate(turns);
    game.as_object_mut().unwrap().retain(|key, _| key != "final" && !key.ends_with("_last"));
    game["seats"] = json!(["Anna", "Bo"]);
    sandbox.write("game.json", &game.to_string());
    game
}

fn press(server: &Server, state: &Value, label: &str) -> Value {
    let buttons = list(&state["game"]["task"]["buttons"]);
    let request = &buttons.iter().find(|button| button["label"] == label).unwrap()["request"];
    server.act(state, request["action"].as_str().unwrap(), request.clone()).json()
}

fn verdict(state: &Value) -> &str {
    state["game"]["task"]["lines"][0].as_str().unwrap()
}

#[test]
fn a_try_is_graded_as_the_review_grades_it_and_nothing_is_saved() {
    let sandbox = Sandbox::new();
    opening(&sandbox, "--sets base,hills-and-sheep", 8);
    let review = sandbox.json("review game.json");
    let faults = list(&review["worst"])
        .iter()
        .map(|place| &review["decisions"][place.as_u64().unwrap() as usize]);
    let fault = faults.clone().find(|fault| fault["decision"] == "placement").unwrap();
    let files = sandbox.path().read_dir().unwrap().count();
    let server = Server::start(&sandbox, &format!("game.json --retry --turn {}", fault["turn"]));
    let first = server.state();
    assert!(first["game"]["task"]["spoiler"].is_null() && first["game"]["canUndo"] == false);

    let try_out = |mut state: Value, pick: &dyn Fn(&Value) -> Value| {
        while status(&state) == "move" {
            state = server.act(&state, "choose", json!({ "choice": pick(&state) })).json();
        }
        assert_eq!(status(&state), "tried");
        state
    };
    let as_hinted =
        |state: &Value| server.act(state, "hint", json!({})).json()["hints"][0]["choice"].clone();
    let good = try_out(first.clone(), &as_hinted);
    assert!(
        ["Well played", "Good"].iter().any(|start| verdict(&good).starts_with(start)),
        "{}",
        verdict(&good)
    );
    assert_eq!(server.act(&good, "choose", json!({ "choice": 0 })).status, 422);

    let again = press(&server, &good, "Try again");
    assert_eq!(again["game"], first["game"]);
    let as_before = |state: &Value| {
        let played =
            list(&review["decisions"]).iter().filter(|graded| graded["turn"] == fault["turn"]);
        let words: String = played.map(|graded| graded["played_words"].as_str().unwrap()).collect();
        let is_it = |choice: &&Value| {
            let figure = choice["item"].as_str().filter(|_| choice["kind"] == "spot");
            let label = choice["label"].as_str().unwrap().to_lowercase();
            words.contains(&label) && words.contains(figure.unwrap_or_default())
        };
        list(&state["game"]["choices"]).iter().find(is_it).unwrap()["id"].clone()
    };
    let bad = try_out(again, &as_before);
    let lost = verdict(&first).split("which lost ").nth(1).unwrap();
    assert!(
        verdict(&bad).starts_with("Still a") && verdict(&bad).ends_with(lost),
        "{}",
        verdict(&bad)
    );
    assert_eq!(
        sandbox.path().read_dir().unwrap().count(),
        files + 1,
        "only the server's log is new"
    );

    assert!(!list(&bad["game"]["task"]["spoiler"]["marks"]).is_empty());
    let forked = press(&server, &bad, "Play on from here");
    assert!(forked["game"]["task"].is_null());
    assert_eq!(
        list(&record(&sandbox, "carcassonne-1.jsonl")["turns"]).len() as u64,
        fault["turn"].as_u64().unwrap()
    );
}

#[test]
fn a_game_goes_on_from_any_turn_against_a_bot_and_across_a_restart() {
    for (flags, file) in
        [("--sets base,hills-and-sheep", "carcassonne-1.jsonl"), ("--game wooly", "wooly-1.jsonl")]
    {
        let sandbox = Sandbox::new();
        let turns = if file.starts_with("wooly") { 2 } else { 40 };
        let game = opening(&sandbox, flags, turns);
        let server = Server::start(&sandbox, &format!("game.json --turn {turns} --seed 5"));
        assert_eq!(server.state()["game"]["canUndo"], false);
        let state = server.play(9).pop().unwrap();
        drop(server);
        let server = Server::start(&sandbox, file);
        assert_eq!(server.state()["game"]["pieces"], state["game"]["pieces"]);
        server.play(9999);
        let played = record(&sandbox, file);
        assert_eq!(played["seats"], json!(["learned", "Bo"]));
        assert_eq!(played["turns"][turns - 2]["scores"], game["turns"][turns - 2]["scores"]);
        assert_eq!(played["turns"][turns - 1]["tile"], game["turns"][turns - 1]["tile"]);
        assert!(
            played["final"].is_array() && sandbox.ok(&format!("replay {file}")).contains("1 of 1")
        );
        assert_eq!(record(&sandbox, "game.json"), game);
    }
}

#[test]
fn what_cannot_be_gone_on_from_is_refused() {
    let sandbox = Sandbox::new();
    opening(&sandbox, "--sets base", 1);
    for (flags, cause) in [
        ("game.json --turn 9", "no turn 9"),
        ("game.json --index 2", "no game 2"),
        ("game.json --retry --player Ana", "did you mean `Anna`?"),
        ("game.json --retry --player Bo", "no such mistake"),
        ("new.jsonl --turn 1", "no such file"),
    ] {
        sandbox.assert_refusals(&[(&format!("play --no-open --port 0 {flags}"), cause)]);
    }
}

#[test]
fn the_tiles_to_come_are_counted_for_each_empty_cell() {
    let sandbox = Sandbox::new();
    let unseen = Server::start(&sandbox, "--table --sets base").get("unseen").json();
    let copies: Vec<u64> =
        list(&unseen[1]["copies"]).iter().map(|copies| copies.as_u64().unwrap()).collect();
    assert_eq!(copies.iter().sum::<u64>(), 71);
    let north =
        list(&unseen[1]["gaps"]).iter().find(|gap| gap["cells"] == json!([[0, 1]])).unwrap();
    // The base game has 44 tiles with a city, and the start tile is one.
    assert_eq!(
        list(&north["kinds"])
            .iter()
            .map(|kind| copies[kind.as_u64().unwrap() as usize])
            .sum::<u64>(),
        43
    );
    assert_eq!((&north["next"], &north["seats"][1]), (&json!("61%"), &json!("100%")));

    let server = Server::start(&sandbox, "--game wooly --seat person --seat greedy --seed 1");
    let bag: usize = server.state()["game"]["progress"]
        .as_str()
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    let unseen = server.get("unseen").json();
    assert_eq!(
        list(&unseen[1]["copies"]).iter().filter(|copies| **copies == 1).count(),
        bag + 4,
        "the rival's hand is unseen"
    );
}
