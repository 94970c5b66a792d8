//! Verdicts near the end of a game, where points and short lines mislead.

use serde_json::Value;

use crate::Sandbox;
use crate::review::{decisions, loss, reviewed, win_loss, worst};

const HERDING_WINS: &str = include_str!("../fixtures/endings/herding-wins.jsonl");
const LAST_MOVE_LOSES: &str = include_str!("../fixtures/endings/last-move-loses.jsonl");
const FALSE_BLUNDERS: &str = include_str!("../fixtures/endings/wooly-false-blunders.jsonl");
const ONE_CHANCE: &str = include_str!("../fixtures/endings/wooly-one-chance-six-times.jsonl");

fn advised(record: &str, flags: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", record);
    sandbox.json(&format!("advise game.jsonl {flags}"))
}

fn is_fault(decision: &Value) -> bool {
    decision["reason"].is_string()
}

#[test]
fn a_herding_that_wins_for_certain_is_advised_and_is_no_fault() {
    let advice = advised(HERDING_WINS, "--turn 87");
    let flock = decisions(&advice).iter().find(|decision| decision["decision"] == "flock").unwrap();
    let [herd, grow] = [0, 1].map(|rank| &flock["moves"][rank]);
    assert!(herd["move"]["flock"] == "herd" && flock["sure"] == true, "{flock}");
    assert!(herd["wins"]["mean"] == 1.0 && grow["wins"]["high"].as_f64() < Some(0.95), "{flock}");

    let review = reviewed(HERDING_WINS, "--effort 10");
    let is_it = |decision: &&Value| decision["turn"] == 87 && decision["decision"] == "flock";
    assert_eq!(decisions(&review).iter().find(is_it).unwrap()["grade"], "best");
}

#[test]
fn a_last_move_that_turns_a_win_into_a_loss_is_the_worst_of_the_game() {
    let review = reviewed(LAST_MOVE_LOSES, "--effort 10");
    let worst = worst(&review);
    assert_eq!(worst["turn"], decisions(&review).last().unwrap()["turn"], "{worst}");
    assert!(worst["grade"] == "blunder" && win_loss(worst) == 1.0 && loss(worst) < 3.0, "{worst}");
    assert!(review["answer"][0].as_str().unwrap().ends_with("which cost the game."));
    let chances = review["win_chances"].as_array().unwrap();
    assert_eq!(chances[chances.len() - 1][worst["seat"].as_u64().unwrap() as usize], 0.0);
}

#[test]
fn a_move_that_pays_only_at_the_end_of_wooly_bully_is_no_fault() {
    let review = reviewed(FALSE_BLUNDERS, "--effort 25");
    let turn: Vec<_> =
        decisions(&review).iter().filter(|decision| decision["turn"] == 36).collect();
    assert!(!turn.is_empty() && !turn.iter().any(|decision| is_fault(decision)), "{turn:?}");
}

#[test]
fn a_move_that_leads_in_every_rollout_is_sure() {
    let advice = advised(FALSE_BLUNDERS, "--turn 37 --bot greedy --rollouts 500");
    assert_eq!(advice["decisions"][0]["sure"], true, "{advice}");
}

#[test]
fn a_chance_that_stays_open_counts_once() {
    let review = reviewed(ONE_CHANCE, "--effort 25");
    let misses: Vec<_> =
        decisions(&review).iter().filter(|decision| loss(decision) > 25.0).collect();
    let counted: Vec<_> = misses.iter().filter(|miss| miss["counted"] == true).collect();
    assert!(misses.len() >= 3 && counted.len() == 1, "{misses:?}");
    let total = loss(&review["seats"][counted[0]["seat"].as_u64().unwrap() as usize]);
    let miss = loss(counted[0]);
    assert!((miss..miss + 25.0).contains(&total), "{total} with a miss of {miss}");
}

#[test]
fn the_last_two_turns_are_solved() {
    let record: Value = serde_json::from_str(LAST_MOVE_LOSES).unwrap();
    let turns = record["turns"].as_array().unwrap().len();
    for (turn, is_solved) in [(turns, true), (turns - 1, true), (turns - 9, false)] {
        for decision in decisions(&advised(LAST_MOVE_LOSES, &format!("--turn {turn} --quick"))) {
            let wins = &decision["moves"][0]["wins"];
            assert_eq!(decision["solved"], is_solved, "turn {turn}");
            assert_eq!(wins["low"] == wins["high"], is_solved, "turn {turn}: {wins}");
        }
    }
}

#[test]
fn of_two_misses_of_one_chance_the_one_that_lost_the_game_counts() {
    let review =
        reviewed(include_str!("../fixtures/endings/one-chance-loses.jsonl"), "--effort 25");
    let worst = &decisions(&review)[review["worst"][0].as_u64().unwrap() as usize];
    assert_eq!([&worst["turn"], &worst["counted"]], [&Value::from(86), &Value::from(true)]);
}
