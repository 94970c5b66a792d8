//! `bellwether advise`

use serde_json::{Value, json};

use crate::Sandbox;

const RECORD: &str = include_str!("../fixtures/records/sheep-and-shepherds.jsonl");

fn gain(sandbox: &Sandbox, flags: &str) -> f64 {
    sandbox.json(&format!("advise {flags}"))["gain"]["mean"].as_f64().unwrap()
}

#[test]
fn the_wolf_chance_counts_every_token_out_of_the_bag() {
    let flags = "--tokens 3,2,2 --shared-tokens 2 --others 4,1 --players 3 --lead -5 --geese 1";
    let summary = Sandbox::new().json(&format!("advise --tiles-left 30 {flags}"));
    assert_eq!(summary["wolf_chance"], json!(2.0 / 12.0));
    assert_eq!(summary["exact"]["points"], json!(10.0));
    assert_eq!(summary["warnings"], json!([]));
}

#[test]
fn small_flocks_grow_while_large_and_last_ones_are_herded() {
    let sandbox = Sandbox::new();
    let advice = |flags| sandbox.json(&format!("advise {flags}"))["advice"].clone();
    assert_eq!(advice("--tokens 1 --tiles-left 40"), "grow");
    assert_eq!(advice("--tokens 1 --tiles-left 1"), "herd");
    assert_eq!(advice("--tokens 4,4,3,3 --tiles-left 40"), "herd");
    let flock = "--tokens 3,2 --tiles-left 40";
    assert!(gain(&sandbox, &format!("{flock} --rule wolves=6")) < gain(&sandbox, flock) - 1.0);
}

#[test]
fn the_last_draw_on_an_enclosed_field_has_an_exact_gain() {
    let flags = "--sets base,hills-and-sheep --open-sides 0 --tokens 3 --tiles-left 0";
    let gain = &Sandbox::new().json(&format!("advise {flags}"))["gain"];
    assert!((gain["mean"].as_f64().unwrap() - (34.0 - 2.0 * 3.0) / 17.0).abs() < 1e-12);
    assert_eq!(gain["low"], gain["high"]);
}

#[test]
fn the_last_turn_gives_up_the_flock_and_claims_no_interval() {
    let summary = Sandbox::new().json("advise --tokens 4,4,3,3 --tiles-left 0");
    assert_eq!(summary["gain"], json!({"mean": -14.0, "low": null, "high": null}));
    assert_eq!(summary["advice"], "herd");
}

#[test]
fn advice_that_turns_on_the_assumed_open_sides_says_so() {
    let sandbox = Sandbox::new();
    let hinges = |flags| {
        let printed = sandbox.ok(&format!("advise --tiles-left 30 {flags}"));
        printed.replace('\n', " ").contains("or fewer, it would lean to herd")
    };
    assert!(hinges("--tokens 3"));
    assert!(!hinges("--tokens 3 --open-sides 4") && !hinges("--tokens 4,4,3,3"));
}

#[test]
fn an_unfamiliar_position_gets_a_warning() {
    let sandbox = Sandbox::new();
    let warned = |flags| sandbox.run(&format!("advise --tiles-left 9 {flags}")).stderr;
    assert!(warned("--tokens 3 --geese 9").contains("geese: 9 is outside the fitted range"));
    assert!(warned("--tokens 3 --rule sheep_points=2").contains("flock --fit"));
}

#[test]
fn impossible_positions_are_refused() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--tokens 5", "--tokens: no token shows 5 sheep"),
        ("--tokens 4,4 --others 4", "--others: only 2 tokens show 4 sheep"),
        ("--tokens 0", "from 1 to 9"),
        ("--tokens []", "at least one token"),
        ("--tokens 1 --shared-tokens 1 --others 1", "no shepherd is left"),
        ("--tokens 1 --shared-tokens 1,1 --sharers 2", "`sharers` must be"),
        ("--tokens 1 --geese -1", "`geese` must be"),
        ("--tokens 1 --open-sides 0", "--open-sides: an enclosed field leaves no choice"),
        ("--tokens 1 --geese 1 --sets base,hills-and-sheep", "no geese count"),
        ("--tokens 1 --sharers 1", "it needs --shared-tokens"),
        ("--tokens 1 --sets base", "no shepherds"),
        ("--tokens 1 --turn 3", "--turn"),
        ("--tokens 1 --threads 2", "--threads: it goes with a record file"),
        ("", "--tokens"),
    ] {
        let message = sandbox.refused(&format!("advise --tiles-left 9 {flags}"));
        assert!(message.contains(cause), "{flags}: {message}");
    }
    assert!(sandbox.refused("advise --tokens 1 --tiles-left 200").contains("from 0 to 88"));
}

#[test]
fn a_recorded_turn_has_each_decision_ranked_on_any_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", RECORD);
    let record: Value = serde_json::from_str(RECORD).unwrap();
    let turns = record["turns"].as_array().unwrap();
    let turn = 1 + turns.iter().rposition(|turn| turn.get("flock").is_some()).unwrap();
    let line = format!("advise game.jsonl --turn {turn} --rollouts 100");
    let summary = sandbox.json(&format!("{line} --threads 1"));
    assert_eq!(summary, sandbox.json(&format!("{line} --threads 3")));
    assert_eq!(summary["decisions"][1]["decision"], "flock");
    assert!(summary["wolf_chance"].as_f64() > Some(0.1));
    for decision in summary["decisions"].as_array().unwrap() {
        let moves = decision["moves"].as_array().unwrap();
        assert_eq!(moves.iter().filter(|it| it["played"] == true).count(), 1);
        assert!(moves.is_sorted_by_key(|it| -it["margin"]["mean"].as_f64().unwrap()));
    }
    assert!(sandbox.refused("advise game.jsonl --turn 500").contains("no turn 500"));
    assert!(sandbox.refused("advise game.jsonl --players 3").contains("--players"));
}

#[test]
fn the_last_tile_of_an_unfinished_game_is_settled_in_one_round() {
    let sandbox = Sandbox::new();
    let mut record: Value =
        serde_json::from_str(include_str!("../fixtures/records/base.jsonl")).unwrap();
    let last = record["turns"].as_array_mut().unwrap().pop().unwrap();
    record["pending"] = json!({"tile": last["tile"]});
    record.as_object_mut().unwrap().remove("final");
    sandbox.write("game.jsonl", &record.to_string());
    let placement = &sandbox.json("advise game.jsonl")["decisions"][0];
    assert_eq!(placement["sure"], true);
    let moves = placement["moves"].as_array().unwrap();
    assert!(moves.len() > 1);
    assert!(moves.iter().all(|it| it["rollouts"] == 32 && it["played"] == false));
}
