//! What every study says of the bots that played it.

use std::path::Path;

use crate::Sandbox;

/// A game of a few turns, with shepherds.
const SHORT: &str = "name = 'short'\nflock_rules = '2025'\ntile = [
    { id = 'first', count = 1, edges = 'FFFF', marks = ['start'] },
    { id = 'chapel', count = 4, edges = 'FFFF', marks = ['monastery'] },
]";
/// Each with the place of its bot.
const STUDIES: [&str; 7] = [
    "study = 'match'; bots = [BOT, 'random']",
    "study = 'flock'; bot = BOT; up_to = 2",
    "study = 'balance'; bots = [BOT]; [grid]; wolves = [3]",
    "study = 'assess'; bot = BOT; players = 2; tiles = 'new.toml'",
    "study = 'exploit'; bot = BOT; rounds = 1; only = ['shepherd']",
    "study = 'train'; bot = BOT; test_deals = 1",
    "study = 'train'; against = BOT; test_deals = 1",
];

fn with_study(study: &str, bot: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("short.toml", SHORT);
    sandbox.write("new.toml", "name = 'new'\ntile = [{ id = 'lea', count = 2, edges = 'FFFF' }]");
    let study = study.replace("; ", "\n").replace("BOT", &format!("'{bot}'"));
    sandbox.write("e.toml", &format!("sets = ['short.toml']\ndeals = 2\n{study}"));
    sandbox
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    std::fs::read_to_string(sandbox.path().join(name)).unwrap()
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        return std::fs::copy(from, to).map(drop).unwrap();
    }
    std::fs::create_dir(to).unwrap();
    for entry in from.read_dir().unwrap().flatten() {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

#[test]
fn every_study_says_that_a_time_budget_does_not_repeat() {
    for study in STUDIES.into_iter().chain(["study = 'tune'; bot = BOT; rounds = 1"]) {
        for (bot, repeats) in [("mcts:time=1", false), ("mcts:iterations=1", true)] {
            let sandbox = with_study(study, bot);
            let printed = sandbox.ok("run e.toml --out out");
            assert_eq!(printed.contains("time budget breaks repeatability"), !repeats, "{study}");
            assert_eq!(sandbox.json("report out")["repeatable"], repeats, "{study}");
        }
    }
}

#[test]
fn every_study_names_and_keeps_the_network_that_played() {
    for study in STUDIES {
        let sandbox = with_study(study, "learned");
        let summary = sandbox.json("run e.toml --out out");
        let played = &summary["networks"].as_array().unwrap();
        let played = played.iter().find(|network| network["name"] == "carcassonne-3").unwrap();
        let file = played["file"].as_str().unwrap();
        assert!(read(&sandbox, "out/report.html").contains("carcassonne-3"), "{study}");
        assert!(read(&sandbox, "out/experiment.toml").contains(file), "{study}");
        let kept = read(&sandbox, &format!("out/{file}"));
        assert!(kept == include_str!("../../bots/carcassonne-3.net"), "{study}");
        let again = sandbox.run("run out/experiment.toml --out out");
        assert!(again.stderr.contains("Nothing was played"), "{study}: {}", again.stderr);
    }
}

#[test]
fn the_network_that_a_bot_names_plays_with_any_sets() {
    for (bot, network) in
        [("learned", "carcassonne-3"), ("learned:network=carcassonne-2", "carcassonne-2")]
    {
        let both = "study = 'balance'; bots = [BOT]; [[variant]]; sets = ['short.toml', 'barn']";
        let summary = with_study(both, bot).json("run e.toml --out out");
        let names = summary["networks"].as_array().unwrap().iter().map(|network| &network["name"]);
        assert!(names.eq([network]), "{summary}");
    }
}

#[test]
fn a_folder_that_names_the_network_that_did_not_play_reports_its_stored_deals() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/former-network");
    for name in ["balance", "flock", "match-of-both"] {
        let sandbox = Sandbox::new();
        copy(&Path::new(fixtures).join(name), &sandbox.path().join("out"));
        let then: serde_json::Value =
            serde_json::from_str(&read(&sandbox, "out/summary.json")).unwrap();
        let now = sandbox.json("report out");
        assert_eq!(now["games"], then["games"], "{name}");
        assert!(now["networks"].is_null(), "{name}");
        assert_eq!(sandbox.json("merge out --out copy")["games"], then["games"], "{name}");
    }
}
