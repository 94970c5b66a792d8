//! What the first release stored, against what this one makes of it.

mod second;

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Sandbox;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-1");

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        return std::fs::copy(from, to).map(drop).unwrap();
    }
    std::fs::create_dir(to).unwrap();
    entries(from).iter().for_each(|entry| copy(entry, &to.join(entry.file_name().unwrap())));
}

/// A sandbox with copies of these fixtures.
fn with(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    names.iter().for_each(|name| copy(&Path::new(FIXTURES).join(name), &sandbox.path().join(name)));
    sandbox
}

/// The fixtures that have a report.
fn reported() -> Vec<String> {
    let folders = entries(Path::new(FIXTURES))
        .into_iter()
        .filter(|folder| folder.join("summary.json").exists());
    let names: Vec<_> =
        folders.map(|folder| folder.file_name().unwrap().display().to_string()).collect();
    assert_eq!(names.len(), 15);
    names
}

/// A CSV file as a list of rows by column name, or a JSON or TOML file as it is.
fn content(path: &Path) -> Option<Value> {
    let text = || std::fs::read_to_string(path).unwrap_or_else(|_| panic!("no {}", path.display()));
    match path.extension()?.to_str()? {
        "json" => serde_json::from_str(&text()).ok(),
        "toml" => toml::from_str(&text()).ok(),
        "csv" => {
            let mut reader = csv::Reader::from_reader(std::io::Cursor::new(text()));
            let names = reader.headers().unwrap().clone();
            let row = |row: csv::StringRecord| names.iter().zip(&row).collect::<Value>();
            Some(reader.into_records().flatten().map(row).collect())
        }
        _ => None,
    }
}

/// Everything in `then` must be in `now` under the same name. Returns how many values that was.
fn compare(then: &Value, now: &Value, place: &str) -> usize {
    match then {
        Value::Object(values) => {
            // Sentences may be put better; the numbers in them all stand in tables too.
            let sentences = ["answer", "also_changed", "tested", "warnings"];
            // These keys of a bot file say how to read it, or are no setting any more.
            let retired = ["format", "flock_fit", "count_once"];
            let is_kept = |key: &str| !sentences.contains(&key) && !retired.contains(&key);
            let values = values.iter().filter(|(key, _)| is_kept(key));
            values.map(|(key, value)| compare(value, &now[key], &format!("{place}.{key}"))).sum()
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{place}");
            let items = items.iter().enumerate();
            items.map(|(at, item)| compare(item, &now[at], &format!("{place}.{at}"))).sum()
        }
        _ => {
            assert_eq!(then, now, "{place}");
            1
        }
    }
}

/// The tables, summary and bot files of a fixture, whose own copies are first taken out of `folder`.
fn assert_same_numbers(fixture: &str, folder: &Path, make: impl FnOnce()) {
    assert!(same_numbers(&Path::new(FIXTURES).join(fixture), folder, make) > 50, "{fixture}");
}

/// The same for any release. Returns how many values that was.
fn same_numbers(fixture: &Path, folder: &Path, make: impl FnOnce()) -> usize {
    let is_report = |file: &PathBuf| {
        !["manifest.json", "experiment.toml", "timings.json"]
            .iter()
            .any(|name| file.ends_with(name))
    };
    let files = entries(fixture).into_iter().filter(is_report);
    let files: Vec<_> = files.filter_map(|file| Some((content(&file)?, file))).collect();
    let ours = |file: &Path| folder.join(file.file_name().unwrap());
    files.iter().for_each(|(_, file)| drop(std::fs::remove_file(ours(file))));
    make();
    let same = |(then, file): &(Value, PathBuf)| {
        compare(then, &content(&ours(file)).unwrap(), &file.display().to_string())
    };
    files.iter().map(same).sum()
}

#[test]
fn report_gives_every_number_that_the_first_release_did() {
    for name in reported() {
        let sandbox = with(&[&name]);
        // The second time, the folder is as this release has left it.
        for _ in 0..2 {
            let report = || drop(sandbox.ok(&format!("report {name}")));
            assert_same_numbers(&name, &sandbox.path().join(&name), report);
        }
        crate::reports::assert_reads_well(&sandbox, &name);
    }
}

#[test]
fn a_stored_experiment_runs_again_in_a_new_folder_and_adds_nothing_to_its_own() {
    // The outside bot was not stored.
    for name in reported().into_iter().filter(|name| name != "match-outside") {
        assert_runs_again(&with(&[&name]), &name);
    }
}

fn assert_runs_again(sandbox: &Sandbox, folder: &str) {
    let run = format!("run {folder}/experiment.toml --deals 2");
    let refusal = sandbox.refused(&format!("{run} --out {folder}"));
    assert!(refusal.contains("engine revision 1 there"), "{folder}: {refusal}");
    assert_eq!(sandbox.json(&format!("{run} --out {folder}-again"))["partial"], false, "{folder}");
    let again = sandbox.run(&format!("run {folder}-again/experiment.toml --out {folder}-again"));
    assert!(again.stderr.contains("Nothing was played"), "{folder}: {}", again.stderr);
}

#[test]
fn a_comment_in_a_stored_experiment_is_no_edit_but_another_seed_is() {
    let sandbox = with(&["match"]);
    let stored = std::fs::read_to_string(sandbox.path().join("match/experiment.toml")).unwrap();
    sandbox.write("match/experiment.toml", &format!("# Mine\n{stored}"));
    assert_same_numbers("match", &sandbox.path().join("match"), || {
        drop(sandbox.ok("report match"))
    });
    sandbox.write("match/experiment.toml", &stored.replace("seed = 1", "seed = 2"));
    assert!(sandbox.refused("report match").contains("were edited"));
}

#[test]
fn stored_shards_merge_and_stored_records_come_back() {
    let sandbox = with(&["shard-1", "shard-2", "match-recorded"]);
    let merge = || drop(sandbox.ok("merge shard-1 shard-2 --out whole"));
    assert_same_numbers("shards-merged", &sandbox.path().join("whole"), merge);
    sandbox.ok("merge match-recorded --out match-recorded --record stored.jsonl");
    let then = std::fs::read(Path::new(FIXTURES).join("match-recorded.jsonl")).unwrap();
    assert!(std::fs::read(sandbox.path().join("stored.jsonl")).unwrap() == then);
    assert!(sandbox.ok("replay stored.jsonl").ends_with("2 of 2 games agree\n"));
}

/// The settings of the first bot of a match, as its results folder stores them.
fn stored_bot(sandbox: &Sandbox, bot: &str, game: &str) -> toml::Table {
    let folder = format!("{bot}-{game}").replace(':', "-");
    sandbox.ok(&format!("match {bot} random --game {game} --deals 1 --out '{folder}'"));
    let stored = std::fs::read_to_string(sandbox.path().join(folder).join("experiment.toml"));
    let mut keys: toml::Table = stored.unwrap().parse().unwrap();
    let mut bot: toml::Table = keys["bots"].as_array_mut().unwrap().remove(0).try_into().unwrap();
    bot.remove("name");
    bot
}

#[test]
fn a_bot_file_of_format_1_has_the_settings_that_it_had() {
    let sandbox = Sandbox::new();
    let text = "format = 1\nalgorithm = 'mcts'\niterations = 2\ncarcassonne.flock = 'rule'\nwooly.quit = 5";
    sandbox.write("old.toml", text);
    let mut expected = stored_bot(&sandbox, "mcts-1:iterations=2", "carcassonne");
    expected["flock"] = "['rule', 1000, 1, 2, 3, 3, 7, 13]".parse().unwrap();
    assert_eq!(stored_bot(&sandbox, "old.toml", "carcassonne"), expected);
    assert_eq!(expected["meeple"].as_float(), Some(10.804));
    let expected = stored_bot(&sandbox, "mcts-1:iterations=2,quit=5", "wooly");
    assert_eq!(stored_bot(&sandbox, "old.toml", "wooly"), expected);
    assert_eq!(expected["evaluation"].as_str(), Some("heuristic"));
}

#[test]
fn a_learned_bot_of_format_1_takes_no_shortcut_that_it_does_not_name() {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", "format = 1\nalgorithm = 'greedy'\nevaluation = 'learned'");
    let [old, new] = ["old.toml", "learned"].map(|bot| stored_bot(&sandbox, bot, "carcassonne"));
    assert_eq!(old["flock"].as_str(), Some("value"));
    assert_eq!([old, new].map(|bot| bot["action_window"].as_integer()), [Some(1000), Some(2)]);
}

#[test]
fn a_copy_of_an_earlier_greedy_is_todays() {
    let sandbox = Sandbox::new();
    sandbox.write("copy.toml", "algorithm = 'greedy'\n[carcassonne]\ncount_once = true");
    let greedy = stored_bot(&sandbox, "greedy", "carcassonne");
    assert_eq!(stored_bot(&sandbox, "copy.toml", "carcassonne"), greedy);
}

#[test]
fn a_fault_in_a_file_of_format_1_is_named_by_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("e.toml", "format = 1\nstudy = 'balance'\n\n[rules]\n# Many\nwolves = 99");
    sandbox.write("b.toml", "format = 1\nalgorithm = 'greedy'\n\n[carcassonne]\n\nmeeple = 99");
    sandbox.write("new.toml", "format = 3\nstudy = 'match'");
    sandbox.assert_refusals(&[
        ("run e.toml", "e.toml:6: `wolves`"),
        ("match b.toml", "b.toml:6: `meeple`"),
        ("run new.toml", "new.toml:1: format 3 needs a newer version"),
    ]);
}

#[test]
fn an_experiment_stored_today_describes_the_games_that_were_played() {
    for study in [
        "study = 'balance'\nbots = ['greedy', 'mcts:iterations=1', 'greedy-1']\n[grid]\nfocal.flock = ['fitted', 'rule']",
        "study = 'balance'\n[find]\nsetting = 'bot.flock'\nvalues = ['fitted', 'rule']",
        "study = 'exploit'\nonly = ['flock']\nrounds = 1\n[values]\nflock = ['rule']",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("e.toml", &format!("deals = 3\n{study}"));
        sandbox.ok("run e.toml --out a");
        let again = sandbox.run("run a/experiment.toml --out a").stderr;
        assert!(again.contains("Nothing was played"), "{study}\n{again}");
    }
}
