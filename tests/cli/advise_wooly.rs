//! `bellwether advise`, on records of Wooly Bully

use serde_json::{Value, json};

use crate::Sandbox;
use crate::advise::assert_ranked;

/// Three seats, each of which has been dealt a hand. The first is to move.
fn dealt() -> Value {
    json!({
        "format": 1, "game": "wooly", "sets": ["wooly"], "players": 3, "unfinished": true,
        "hands": [
            {"colour": "blue", "tiles": ["t45", "t01", "t02", "wolf-red"]},
            {"colour": "red", "tiles": ["t46", "t03", "t04", "t05"]},
            {"colour": "yellow", "tiles": ["t10", "t11", "t12", "t13"]},
        ],
        "turns": [],
    })
}

fn first_play() -> Value {
    json!({"seat": 0, "play": "lay", "tile": "t45", "face": "front", "at": [0, -1], "rotation": 0, "draws": ["t06"]})
}

fn advice(record: &Value, flags: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", &record.to_string());
    sandbox.json(&format!("advise game.jsonl --rollouts 100 {flags}"))
}

#[test]
fn the_advice_follows_from_the_movers_view_and_from_no_secret() {
    let mut record = dealt();
    record["turns"] = json!([{"plays": [first_play()]}]);
    let given = advice(&record, "--threads 1");
    assert_eq!([&given["turn"], &given["seat"]], [2, 2]);
    assert_eq!([&given["colour"], &given["bot"]], ["red", "learned"]);
    let mut unseen = record.clone();
    unseen["hands"][0] = json!({"colour": "yellow", "tiles": ["t45", "t20", "t21", "t22"]});
    unseen["hands"][2] = json!({"colour": "black", "tiles": ["t01", "t06", "t30", "wolf-red"]});
    unseen["turns"][0]["plays"][0]["draws"] = json!(["t13"]);
    assert_eq!(advice(&unseen, "--threads 3"), given);
    for (key, seen) in [("colour", json!("black")), ("tiles", json!(["t46", "t03", "t04", "t20"]))]
    {
        let mut other = record.clone();
        other["hands"][1][key] = seen;
        assert_ne!(advice(&other, "")["decisions"], given["decisions"], "{key}");
    }
}

#[test]
fn a_past_turn_is_judged_without_the_later_draws_or_the_rivals_choices() {
    let sandbox = Sandbox::new();
    sandbox.ok("match greedy-1 --game wooly --players 3 --deals 1 --record game.jsonl");
    let text = std::fs::read_to_string(sandbox.path().join("game.jsonl")).unwrap();
    let whole: Value = serde_json::from_str(&text).unwrap();
    let mut cut = whole.clone();
    cut["turns"].as_array_mut().unwrap().truncate(8);
    cut.as_object_mut().unwrap().remove("final");
    let given = advice(&whole, "--turn 8");
    assert_eq!(advice(&cut, "--turn 8"), given);
    assert_eq!(given["seat"], 2);
    let placement = &given["decisions"][0];
    let moves = placement["moves"].as_array().unwrap();
    assert!(placement["legal"].as_u64().unwrap() > moves.len() as u64, "{placement}");
    assert_eq!(moves.iter().filter(|option| option["played"] == true).count(), 1);
    assert!(moves.iter().any(|option| option["move"]["play"] == "quit"));
    assert_ranked(moves);
    assert!(moves[1..].iter().all(|option| option["margin"]["low"] != option["margin"]["mean"]));
    assert!(sandbox.refused("advise game.jsonl --turn 500").contains("no turn 500"));
}

#[test]
fn quitting_at_once_is_advised_only_for_a_bonus_that_is_worth_it() {
    let first = |bonus: i32| {
        let mut record = dealt();
        record["rules"] = json!({"quit_bonus": [bonus]});
        advice(&record, "--bot greedy-1")["decisions"][0]["moves"][0]["move"]["play"].take()
    };
    assert_eq!([first(50), first(0)], ["quit", "lay"]);
}

#[test]
fn a_record_that_stops_where_a_rival_is_asked_advises_that_rival() {
    let mut record = dealt();
    record["pending"] = json!({"plays": [first_play()], "declined": 1});
    let asked = advice(&record, "");
    let own = advice(&record, "--turn 1");
    assert_eq!([&asked["seat"], &own["seat"]], [2, 1]);
    let kinds = |advice: &Value| {
        advice["decisions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|decision| decision["decision"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(kinds(&asked), ["between_turns"]);
    assert_eq!(kinds(&own), ["placement", "after"]);
}

#[test]
fn two_wolves_in_one_hand_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", include_str!("../fixtures/endings/two-wolves.jsonl"));
    let printed = sandbox.ok("advise game.jsonl --turn 20 --quick");
    let words = printed.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("play a wolf at (-1, -3) (its back has "), "{printed}");
}
