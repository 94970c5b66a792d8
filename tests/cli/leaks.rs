//! `bellwether review --player`

use serde_json::{Value, json};

use crate::Sandbox;
use crate::review::loss;

/// Writes the games of a match as `games.jsonl`, each with a `change`.
fn recorded(sandbox: &Sandbox, flags: &str, change: impl Fn(&mut Value)) {
    sandbox.ok(&format!("match {flags} --record match.jsonl"));
    let text = std::fs::read_to_string(sandbox.path().join("match.jsonl")).unwrap();
    let mut games: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    games.iter_mut().for_each(change);
    sandbox.write("games.jsonl", &games.iter().map(|game| format!("{game}\n")).collect::<String>());
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn a_player_who_never_farms_has_fields_on_top() {
    let sandbox = Sandbox::new();
    recorded(&sandbox, "greedy --sets base --rule farmers=false --deals 2", |game| {
        game["rules"] = Value::Null;
        game["seats"] = json!(["Anna", "Bo"]);
        game["turns"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|turn| turn["figures"] = Value::Null);
    });
    let leaks = sandbox.json("review games.jsonl --player anna --effort 10 --html leaks.html");
    let themes = list(&leaks["themes"]);
    assert_eq!((&leaks["player"], &themes[0]["name"]), (&json!("Anna"), &json!("fields")));
    assert!(loss(&themes[0]) > loss(&leaks) / 2.0);
    assert!((themes.iter().map(loss).sum::<f64>() - loss(&leaks)).abs() < 0.01);
    assert!(list(&leaks["bots"]).iter().all(|bot| loss(bot) < loss(&leaks)), "{}", leaks["bots"]);

    let alone = sandbox.json("review games.jsonl --index 2 --effort 10");
    assert_eq!(alone["seats"][0]["loss"], leaks["games"][1]["loss"]);

    let page = std::fs::read_to_string(sandbox.path().join("leaks.html")).unwrap();
    assert!(page.contains("href=\"#leak-fields\"") && page.contains("id=\"leak-fields\""));
    let worst = &themes[0]["faults"][0];
    let index = if worst["game"] == 0 {
        String::new()
    } else {
        format!(" --index {}", worst["game"].as_u64().unwrap() + 1)
    };
    assert!(
        page.contains(&format!(
            "bellwether play games.jsonl{index} --turn {} --retry",
            worst["turn"]
        ))
    );
}

#[test]
fn other_peoples_games_and_repeated_ones_are_left_out_and_said_to_be() {
    let sandbox = Sandbox::new();
    let opening = |x: i32, seats: [&str; 2]| {
        let turns = [x, -x].map(|x| json!({ "tile": "straight", "at": [x, 0], "rotation": 1 }));
        let turns =
            [&turns[..], &[json!({ "tile": "monastery", "at": [0, -1], "rotation": 0 })]].concat();
        let heading = json!({ "format": 2, "game": "carcassonne", "sets": ["base"], "players": 2, "seats": seats, "turns": turns });
        heading.to_string()
    };
    sandbox.write("1.json", &opening(1, ["Anna", "Bo"]));
    sandbox.write("2.json", &opening(-1, ["Cy", "Anna"]));
    sandbox.write("3.json", &opening(1, ["Cy", "Bo"]));
    let leaks = sandbox.json("review 1.json 2.json 3.json 1.json --player Anna --effort 1");
    let games = list(&leaks["games"]).iter().map(|game| json!([game["name"], game["seat"]]));
    assert_eq!(games.collect::<Value>(), json!([["1.json", 0], ["2.json", 1]]));
    let caveats = leaks["caveats"].to_string();
    for words in ["1 game without this player", "1 game given a second time", "2 unfinished games"]
    {
        assert!(caveats.contains(words), "{caveats}");
    }
    sandbox.ok("match random --game wooly --deals 1 --record wooly.jsonl");
    sandbox.assert_refusals(&[
        ("review 1.json 2.json", "take --player NAME; they have Anna, Bo and Cy"),
        ("review 1.json 2.json --player Ana", "did you mean `Anna`?"),
        ("review 1.json 2.json --player Anna --index 1", "--index takes one file"),
        ("review 1.json wooly.jsonl --player random", "not `carcassonne`"),
        ("review 1.json 2.json --player Anna --html 2.json --force", "this command reads the file"),
    ]);
}
