//! What the second release stored, against what this one makes of it.

use std::path::Path;

use serde_json::Value;

use super::{copy, entries, same_numbers};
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
    assert_eq!(folders.len(), 20);
    for fixture in folders {
        let folder = format!("stored/{}", fixture.file_name().unwrap().display());
        let report = || drop(sandbox.ok(&format!("report {folder}")));
        assert!(same_numbers(&fixture, &sandbox.path().join(&folder), report) > 20, "{folder}");
    }
}

#[test]
fn its_matches_are_extended_and_its_trained_bots_play() {
    let sandbox = stored();
    for name in ["match", "match-learned", "match-trained", "match-odd-tiles", "match-wooly-bag"] {
        let told = sandbox
            .run(&format!("run stored/{name}/experiment.toml --out stored/{name} --deals 7"));
        assert!(told.code == 0 && told.stderr.contains("Resuming"), "{name}: {}", told.stderr);
    }
    let played = sandbox.json("match stored/train/trained.toml random --deals 5");
    assert_eq!(played["entrants"][0]["name"], "trained");
    sandbox.ok("match stored/train-wooly/trained.toml random --game wooly --deals 2");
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
