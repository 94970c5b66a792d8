//! `bellwether flock`

use serde_json::json;

use crate::Sandbox;
use crate::reports::assert_opens_well;

#[test]
fn the_summary_has_the_exact_answer_and_every_threshold() {
    let summary = Sandbox::new().json("flock --against learned:flock=5 --deals 6");
    assert_eq!((&summary["deals"], &summary["exact"]["herd_at"]), (&json!(6), &json!(13)));
    assert_opens_well(&summary);
    let thresholds = summary["thresholds"].as_array().unwrap();
    assert_eq!(thresholds.len(), 16);
    assert_eq!(thresholds[4]["win_rate"], json!({"mean": 0.5, "low": 0.5, "high": 0.5}));
    assert!(thresholds[0]["win_rate"]["low"].as_f64() < thresholds[0]["win_rate"]["high"].as_f64());
    assert!(summary["near_best"].as_array().unwrap().contains(&summary["best_herd_at"]));
}

#[test]
fn one_deal_claims_nothing() {
    let printed = Sandbox::new().ok("flock --deals 1");
    assert!(printed.starts_with("Too few games to tell when to herd.\n"));
    assert!(!printed.contains("NaN"));
}

#[test]
fn a_wide_range_of_sizes_is_not_passed_off_as_advice() {
    let summary = Sandbox::new().json("flock --bot greedy --deals 100 --seed 3");
    // Some sizes are ruled out, and the rule to remember clearly beats the best seen.
    assert!(summary["near_best"].as_array().unwrap().len() < 16);
    assert!(summary["fresh"]["duels"][1]["margin"]["low"].as_f64() > Some(0.0));
    let opening = assert_opens_well(&summary);
    assert!(opening.starts_with("Too few games to tell when to herd: a wrong pick"), "{opening}");
}

#[test]
fn a_stored_study_reruns_to_the_same_bytes_on_other_threads() {
    let sandbox = Sandbox::new();
    sandbox.ok("flock --deals 5 --players 3 --rule wolves=3 --threads 1 --out a");
    sandbox.ok("run a/experiment.toml --threads 3 --out b");
    assert_eq!(sandbox.results("a"), sandbox.results("b"));
}

#[test]
fn a_study_without_flocks_is_refused() {
    let sandbox = Sandbox::new();
    assert!(sandbox.refused("flock --bot random").contains("has no flock rule"));
    assert!(sandbox.refused("flock --bot greedy:shepherd=off").contains("never places"));
    assert!(sandbox.refused("flock --sets base").contains("no shepherds"));
    assert!(sandbox.refused("flock --game wooly").contains("carcassonne"));
    assert!(sandbox.refused("flock --bot greedy:flock=fited").contains("\"fitted\""));
}

#[test]
fn a_fit_writes_bots_and_a_model_that_other_commands_take() {
    let sandbox = Sandbox::new();
    let plan = "study = 'flock'\nfit = true\nup_to = 2\nmap = 'full'\nalso_players = [6]";
    sandbox.write("fit.toml", plan);
    let summary = sandbox.json("run fit.toml --deals 12 --out fit");
    assert_eq!(summary["fit"]["rounds"], 4);
    assert!((5..=6).contains(&summary["rule"].as_array().unwrap().len()));
    let cells = summary["map"]["cells"].as_array().unwrap();
    assert!(cells.iter().any(|cell| cell["by"] == "players" && cell["band"] == json!([6, 6])));
    assert!(cells.iter().all(|cell| cell["verdict"] == "too few cases"));
    assert!(!summary["choices"].as_array().unwrap().is_empty());
    sandbox.ok("match fit/fitted.toml fit/rule.toml --deals 1");
    let advice = |flags| sandbox.json(&format!("advise --tokens 3 --tiles-left 20 {flags}"));
    assert_ne!(advice("--model fit/model.toml")["gain"], advice("")["gain"]);
}

#[test]
fn the_identity_of_a_study_holds_the_numbers_of_its_policy() {
    let sandbox = Sandbox::new();
    sandbox.ok("flock --deals 1 --out a");
    let stored = std::fs::read_to_string(sandbox.path().join("a/experiment.toml")).unwrap();
    let mut stored: toml::Table = stored.parse().unwrap();
    stored["policy"][2] = 9.0.into();
    sandbox.write("changed.toml", &stored.to_string());
    assert!(sandbox.refused("run changed.toml --out a").contains("experiment"));
    sandbox.ok("run changed.toml --out b");
}

#[test]
fn a_choice_that_makes_no_difference_is_not_put_down_to_too_few_deals() {
    let sandbox = Sandbox::new();
    let worthless = "--rule sheep_points=0 --rule geese_points=0";
    for command in ["flock --deals 2", "advise --tokens 3 --tiles-left 9"] {
        let printed = sandbox.ok(&format!("{command} {worthless}"));
        assert!(printed.starts_with("The choice makes no difference"), "{printed}");
        assert!(!printed.contains("A rule to remember") && !printed.contains("best seen"));
    }
    // No flock can pass one sheep, so the higher thresholds all play alike.
    sandbox
        .write("one.toml", "study = 'flock'\nup_to = 3\n[rules]\nsheep_tokens = [1]\nwolves = 0");
    let answer = sandbox.json("run one.toml --deals 30")["answer"][0].to_string();
    assert!(!answer.contains("Too few games"), "{answer}");
}

#[test]
fn only_the_sizes_that_may_be_best_play_on_and_the_answer_is_a_players() {
    let sandbox = Sandbox::new();
    sandbox.write("f.toml", "study = 'flock'\nbot = 'greedy'\nnarrowing = 4\nforks = 'whole'");
    let summary = sandbox.json("run f.toml --deals 400");
    let rows = summary["thresholds"].as_array().unwrap();
    let deals = |size: usize| rows[size - 1]["deals"].as_u64().unwrap();
    assert_eq!([deals(16), deals(13), deals(5)], [100, 700, 2300]);
    assert_eq!(summary["games"], 2 * (1..=16).map(deals).sum::<u64>());
    let opening = assert_opens_well(&summary);
    assert!(
        opening.starts_with("Herd at about ") && opening.contains("waiting for 13"),
        "{opening}"
    );
    assert!(summary["lengths"].is_null());
}

#[test]
fn the_map_alone_shows_its_check_and_lists_the_cells_that_were_met() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("run herd-or-grow-map --deals 30 --out map");
    assert_opens_well(&summary);
    assert!(summary["thresholds"].is_null() && summary["fresh"].is_null());
    let cells = summary["map"]["cells"].as_array().unwrap();
    assert!(cells.len() > 100 && cells.iter().all(|cell| cell["cases"].as_u64() > Some(0)));
    let files = sandbox.results("map");
    assert_eq!(files["map.csv"].lines().count(), 1 + cells.len());
    assert!(files["lengths.csv"].contains("any flock,8,yes,end,"), "{}", files["lengths.csv"]);
    let noise = |row: usize| summary["map"]["noise"][row]["mean_square"]["mean"].as_f64().unwrap();
    assert!(5.0 * noise(0) < noise(3));
}
