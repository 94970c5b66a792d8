//! What the first release stored and played, against what this one makes of it.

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
    let folders =
        entries(Path::new(FIXTURES)).into_iter().filter(|it| it.join("summary.json").exists());
    let names = Vec::from_iter(folders.map(|it| it.file_name().unwrap().display().to_string()));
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
            let row = |row: csv::StringRecord| Value::from_iter(names.iter().zip(&row));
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
            let values = values.iter().filter(|(key, _)| !sentences.contains(&key.as_str()));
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
        !["manifest.json", "experiment.toml", "timings.json"].iter().any(|it| file.ends_with(it))
    };
    let files = entries(fixture).into_iter().filter(is_report);
    let files = Vec::from_iter(files.filter_map(|file| Some((content(&file)?, file))));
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
fn a_stored_experiment_plays_the_same_games_again() {
    // The method of `tune` may improve, and the outside bot was not stored.
    let repeats = |name: &String| !name.starts_with("tune") && name != "match-outside";
    for name in reported().into_iter().filter(repeats) {
        let sandbox = with(&[&name]);
        let run = || drop(sandbox.ok(&format!("run {name}/experiment.toml --out again")));
        assert_same_numbers(&name, &sandbox.path().join("again"), run);
    }
}

#[test]
fn a_stored_run_is_extended_to_the_bytes_of_a_new_one() {
    for (name, deals) in [("match", 12), ("balance", 7), ("balance-wooly", 8), ("flock", 11)] {
        let (sandbox, run) = (with(&[name]), format!("run {name}/experiment.toml --deals {deals}"));
        sandbox.ok(&format!("{run} --out new"));
        let told = sandbox.run(&format!("{run} --out {name}")).stderr;
        assert!(told.contains("Resuming") && !told.contains("edited"), "{name}: {told}");
        assert!(sandbox.results(name) == sandbox.results("new"), "{name}");
    }
}

#[test]
fn stored_shards_merge_and_stored_records_come_back() {
    let sandbox = with(&["shard-1", "shard-2", "match-recorded"]);
    let merge = || drop(sandbox.ok("merge shard-1 shard-2 --out whole"));
    assert_same_numbers("shards-merged", &sandbox.path().join("whole"), merge);
    sandbox.ok("merge match-recorded --out match-recorded --record stored.jsonl");
    sandbox.ok("run match-recorded/experiment.toml --out again --record again.jsonl");
    let then = std::fs::read(Path::new(FIXTURES).join("match-recorded.jsonl")).unwrap();
    for file in ["stored.jsonl", "again.jsonl"] {
        assert!(std::fs::read(sandbox.path().join(file)).unwrap() == then, "{file}");
    }
}

#[test]
fn the_released_bots_and_bot_files_of_format_1_play_as_they_did() {
    let cases = std::fs::read_to_string(Path::new(FIXTURES).join("games.txt")).unwrap();
    let cases = Vec::from_iter(cases.lines().filter_map(|line| line.split_once(" => ")));
    assert_eq!(cases.len(), 12);
    for (arguments, then) in cases {
        let sandbox = Sandbox::new();
        sandbox.write(
            "pinned.toml",
            "format = 1\nalgorithm = 'mcts'\niterations = 6\ncarcassonne.flock = 'rule'\nwooly.quit = 5",
        );
        sandbox.ok(&format!("match {arguments} --record games.jsonl"));
        let games = std::fs::read_to_string(sandbox.path().join("games.jsonl")).unwrap();
        let scores = |game| serde_json::from_str::<Value>(game).unwrap()["final"].to_string();
        let now = Vec::from_iter(games.lines().map(scores)).join(" ").replace(['[', ']'], "");
        assert_eq!(now, then, "{arguments}");
    }
}

/// `fitted` and `rule` mean other numbers to a bot of the first release than to one of today's.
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
