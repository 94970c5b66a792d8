//! What the second release stored, against what this one makes of it.

use std::path::Path;

use serde_json::Value;

use super::{assert_runs_again, copy, entries, same_numbers};
use crate::Sandbox;
use crate::play::Server;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-2");

/// A sandbox with a copy of all the fixtures in `stored`.
fn stored() -> Sandbox {
    let sandbox = Sandbox::new();
    copy(Path::new(FIXTURES), &sandbox.path().join("stored"));
    sandbox
}

#[test]
fn report_gives_every_number_that_the_second_release_did() {
    let sandbox = stored();
    let mut folders = entries(Path::new(FIXTURES));
    folders.retain(|folder| folder.join("manifest.json").exists());
    assert_eq!(folders.len(), 24);
    for fixture in folders {
        let folder = format!("stored/{}", fixture.file_name().unwrap().display());
        let report = || drop(sandbox.ok(&format!("report {folder}")));
        assert!(same_numbers(&fixture, &sandbox.path().join(&folder), report) > 20, "{folder}");
    }
}

#[test]
fn its_experiments_run_again_and_its_trained_bots_play() {
    let sandbox = stored();
    for folder in entries(Path::new(FIXTURES)) {
        if folder.join("manifest.json").exists() {
            assert_runs_again(
                &sandbox,
                &format!("stored/{}", folder.file_name().unwrap().display()),
            );
        }
    }
    let played = sandbox.json("match stored/train/trained.toml random --deals 5");
    assert_eq!(played["entrants"][0]["name"], "trained");
    sandbox.ok("match stored/train-wooly/trained.toml random --game wooly --deals 2");
}

#[test]
fn its_shards_of_a_later_stage_merge_and_its_stored_records_come_back() {
    let sandbox = stored();
    let merge = || drop(sandbox.ok("merge stored/tune-shards/1 stored/tune-shards/2 --out whole"));
    let whole = Path::new(FIXTURES).join("tune-whole");
    assert!(same_numbers(&whole, &sandbox.path().join("whole"), merge) > 20);
    let folder = "stored/match-own-recorded";
    sandbox.ok(&format!("merge {folder} --out {folder} --record stored/again.jsonl"));
    let read = |name: &str| std::fs::read(sandbox.path().join("stored").join(name)).unwrap();
    assert!(read("again.jsonl") == read("match-own-recorded.jsonl"));
}

#[test]
fn its_games_with_the_dragon_replay_only_by_the_rules_that_they_were_played_with() {
    let sandbox = stored();
    assert!(sandbox.ok("replay stored/dragon.jsonl").ends_with("2 of 2 games agree\n"));
    let records = std::fs::read_to_string(Path::new(FIXTURES).join("dragon.jsonl")).unwrap();
    sandbox.write("new.jsonl", &records.replace(r#""format":1"#, r#""format":2"#));
    let printed = sandbox.run("replay new.jsonl");
    assert!(printed.stdout.ends_with("0 of 2 games agree\n"), "{}", printed.stdout);
}

#[test]
fn its_records_replay_and_its_saved_games_go_on_in_their_own_files() {
    let sandbox = stored();
    let records = "stored/expansions.jsonl stored/hands.jsonl stored/wooly-bag.jsonl stored/saved/finished.jsonl";
    assert!(sandbox.ok(&format!("replay {records}")).ends_with("10 of 10 games agree\n"));
    for name in ["dealt", "expansions", "hands", "table", "wooly", "wooly-bag"] {
        let file = format!("stored/saved/{name}.jsonl");
        let record = || -> Value {
            serde_json::from_slice(&std::fs::read(sandbox.path().join(&file)).unwrap()).unwrap()
        };
        let before = record();
        Server::start(&sandbox, &file).play(12);
        let after = record();
        let [old, new] = [&before, &after].map(|record| record["turns"].as_array().unwrap());
        assert!(new.len() > old.len() && new.starts_with(old), "{name}");
        assert_eq!(before["seats"], after["seats"]);
        sandbox.ok(&format!("replay {file}"));
    }
}

#[test]
fn its_words_for_a_flock_rule_keep_their_numbers_where_a_study_varies_them() {
    let sandbox = Sandbox::new();
    let bot = "[[bots]]\nalgorithm = 'greedy'\nflock_fit = 2\nflock = 'fitted'";
    let variant = "[[variant]]\n'focal.flock' = 'rule'";
    sandbox.write("e.toml", &format!("format = 1\nstudy = 'balance'\ndeals = 1\n{bot}\n{variant}"));
    sandbox.ok("run e.toml --out a");
    let stored = std::fs::read_to_string(sandbox.path().join("a/experiment.toml")).unwrap();
    assert!(stored.contains(r#"["rule", 1000, 1, 4, 3, 4, 7, 13]"#), "{stored}");
    assert!(stored.contains(r#"["fitted", 0.0515, 0.2025,"#), "{stored}");
}
