//! `exec:` bots. These tests need `python3`.

mod files;
mod streams;
mod time_limits;

use std::collections::BTreeMap;
use std::io::Read;
use std::os::unix::net::UnixListener;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::Sandbox;

/// A folder with both bots in it, and a socket that shows whether the unruly one is alive.
struct Ring(Sandbox, UnixListener);

impl Ring {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("unruly.py", include_str!("../fixtures/unruly.py"));
        sandbox.write("example.py", include_str!("../../bots/example.py"));
        let alive = UnixListener::bind(sandbox.path().join("alive")).unwrap();
        alive.set_nonblocking(true).unwrap();
        Self(sandbox, alive)
    }

    /// Checks that every copy of the bot is dead, with the child it started, and counts them.
    fn ended_copies(&self) -> usize {
        let ended = self.1.incoming().map_while(Result::ok).map(|mut line| {
            line.set_nonblocking(false).unwrap();
            let _ = line.set_read_timeout(Some(Duration::from_secs(20)));
            line.read_to_end(&mut Vec::new()).expect("a process was left behind");
        });
        ended.count()
    }

    /// The texts of the files in `folder` whose names hold `part`.
    fn files(&self, folder: &str, part: &str) -> Vec<String> {
        let entries = self.0.path().join(folder).read_dir().unwrap().map(Result::unwrap);
        let wanted = entries.filter(|entry| entry.file_name().to_str().unwrap().contains(part));
        wanted.map(|entry| std::fs::read_to_string(entry.path()).unwrap()).collect()
    }
}

fn unruly(fault: &str) -> String {
    format!("match 'exec:python3 -S unruly.py {fault}' random --sets base --out out")
}

/// The bot misbehaves in one game of each deal. Returns what was saved about the first forfeit.
fn assert_forfeits(fault: &str, flags: &str, cause: &str) -> String {
    let ring = Ring::new();
    let summary = ring.0.json(&format!("{} --deals 2 --threads 1 {flags}", unruly(fault)));
    let [bot, rival] = [0, 1].map(|place| &summary["entrants"][place]);
    assert_eq!(
        (&bot["forfeits"], &rival["forfeits"], &summary["games"]),
        (&json!(2), &json!(0), &json!(4))
    );
    assert!(bot["win_rate"]["mean"].as_f64().unwrap() <= 0.5);
    assert!(rival["score"]["mean"].is_null() && bot["margin"]["mean"].is_null());
    assert!(summary["warnings"][0].as_str().unwrap().contains("forfeited 2 games"));
    let mut saved = ring.files("out/forfeits", ".txt");
    assert!(saved.len() == 2 && saved.iter().all(|text| text.contains(cause)), "{saved:?}");
    let record = ring.files("out/forfeits", ".jsonl").concat();
    assert_eq!(record.matches("\"forfeit\":0").count(), 2);
    ring.0.write("forfeits.jsonl", &record);
    assert!(ring.0.ok("replay forfeits.jsonl").contains("2 of 2 games agree"));
    assert!(ring.ended_copies() >= 2, "it was not restarted");
    saved.remove(0)
}

#[test]
fn a_bot_that_crashes_forfeits_and_the_end_of_its_stderr_is_kept() {
    let saved = assert_forfeits("crash", "", "ended without answering (exit status: 1)");
    assert!(saved.ends_with("last words\n") && saved.len() < 9000);
}

#[test]
fn a_bot_that_hangs_forfeits() {
    assert_forfeits("hang", "--move-timeout 2", "gave no answer within 2 s (see --move-timeout;");
}

#[test]
fn a_bot_that_closes_its_output_forfeits() {
    assert_forfeits("mute", "", "closed its output");
}

#[test]
fn a_bot_that_floods_its_output_forfeits() {
    assert_forfeits("long-line", "", "longer than the limit of 1 MB");
    assert_forfeits("many-lines", "", "`id` must be 4");
}

#[test]
fn a_bot_that_answers_without_reading_forfeits() {
    assert_forfeits("deaf", "", "without reading its input");
}

#[test]
fn a_bot_that_answers_illegally_forfeits() {
    assert_forfeits("garbage", "", "?[2Jthinking`, which is not a JSON object");
    assert_forfeits("illegal", "", "`move` must be one of `moves`");
    assert_forfeits("index", "", "its index from 0 to");
}

#[test]
fn a_bot_that_memorises_tile_orders_never_sees_one_twice_nor_the_seed() {
    let ring = Ring::new();
    // Filling two of three seats, it holds each seat twice in every deal.
    let summary = ring.0.json(
        "match random 'exec:python3 -S unruly.py memorise' --players 3 --sets base --deals 3 --threads 2 --seed 987654321",
    );
    assert_eq!(summary["entrants"][1]["forfeits"], 0);
    let heard = ring.files("", "heard-");
    let mut copies_by_order = BTreeMap::<String, Vec<usize>>::new();
    for (copy, text) in heard.iter().enumerate() {
        assert!(!["987654321", "seed", "deal"].iter().any(|secret| text.contains(secret)));
        for game in text.split("{\"type\":\"start\"").skip(1) {
            let messages =
                game.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap());
            let events = messages.flat_map(|message| message["events"].as_array().unwrap().clone());
            let order =
                events.filter_map(|event| event["tile"].as_str().map(str::to_owned)).collect();
            copies_by_order.entry(order).or_default().push(copy);
        }
    }
    assert_eq!(copies_by_order.len(), 3);
    for mut copies in copies_by_order.into_values() {
        copies.dedup();
        assert_eq!(copies.len(), 6);
    }
    assert!(ring.ended_copies() <= 12, "processes were not kept from deal to deal");
}

#[test]
fn ten_forfeits_in_a_row_stop_the_run_on_any_number_of_threads() {
    for threads in [1, 4] {
        let ring = Ring::new();
        let printed =
            ring.0.run(&format!("{} --deals 5 --threads {threads}", unruly("index always")));
        assert_eq!(printed.code, 1);
        assert!(printed.stderr.contains("10 forfeits in a row"), "{}", printed.stderr);
        assert_eq!((ring.files("out/forfeits", ".txt").len(), ring.ended_copies()), (10, 10));
    }
}

#[test]
fn a_bot_that_cannot_start_stops_the_run_before_any_game() {
    let ring = Ring::new();
    let cases = [
        ("no-such-program", 2, "cannot be run"),
        ("example.py", 2, "write ./example.py"),
        ("./example.py", 2, "make it executable"),
        ("python3 -S missing.py", 1, "missing.py"),
        ("python3 -S unruly.py version", 1, "expected {\"protocol\":1}"),
    ];
    for (command, code, cause) in cases {
        let printed = ring.0.run(&format!(
            "match 'exec:python3 -S unruly.py memorise' random 'exec:{command}' --threads 1"
        ));
        assert_eq!((printed.code, printed.stdout.as_str()), (code, ""), "{}", printed.stderr);
        assert!(
            printed.stderr.contains("cannot start") && printed.stderr.contains(cause),
            "{}",
            printed.stderr
        );
    }
    assert!(ring.files("", "heard-").iter().all(|heard| heard.lines().count() == 1));
    assert_eq!(ring.ended_copies(), cases.len() + 1);
}

#[test]
fn no_process_outlives_a_run_that_is_interrupted_or_killed() {
    for (signal, number) in [("INT", 2), ("KILL", 9)] {
        let ring = Ring::new();
        let line =
            shell_words::split(&format!("{} --threads 1 --move-timeout 500", unruly("hang")))
                .unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_bellwether"));
        command.current_dir(ring.0.path()).args(line).stdout(Stdio::null()).stderr(Stdio::null());
        let mut run = command.spawn().unwrap();
        while !ring.0.path().join("hanging").exists() {
            assert!(run.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        Command::new("sh")
            .args(["-c", &format!("kill -s {signal} {}", run.id())])
            .status()
            .unwrap();
        assert_eq!(run.wait().unwrap().signal(), Some(number));
        assert!(ring.ended_copies() >= 1);
        assert!(!ring.0.path().join("out/forfeits").exists());
    }
}

#[test]
fn a_stored_experiment_reruns_its_outside_bot_and_knows_when_that_has_changed() {
    let ring = Ring::new();
    let example = include_str!("../../bots/example.py");
    for folder in ["in here", "copy"] {
        ring.0.write(&format!("{folder}/my bot.py"), example);
        ring.0.write(
            &format!("{folder}/bot.toml"),
            "name = 'mine'\ncommand = \"python3 -S 'my bot.py'\"",
        );
    }
    let summary = ring.0.json("match 'in here/bot.toml' random --deals 2 --out a");
    assert_eq!(
        (&summary["entrants"][0]["name"], &summary["entrants"][0]["forfeits"]),
        (&json!("mine"), &json!(0))
    );
    assert_eq!(summary["repeatable"], false);
    assert!(ring.0.ok("run a/experiment.toml --out b").contains("break repeatability"));
    assert_eq!(ring.0.results("a"), ring.0.results("b"));
    ring.0.ok("match copy/bot.toml random --deals 2 --out a");
    ring.0.write("copy/my bot.py", &example.replace(">= 8", ">= 9"));
    assert!(ring.0.refused("match copy/bot.toml random --deals 2 --out a").contains("a: "));
    std::fs::remove_dir_all(ring.0.path().join("in here")).unwrap();
    assert_eq!(ring.0.json("report b"), summary);
}

#[test]
fn faulty_outside_bots_are_refused_as_input() {
    let sandbox = Sandbox::new();
    sandbox.write("both.toml", "command = 'x'\nalgorithm = 'greedy'");
    let cases = [
        ("match exec:", "a program and its arguments"),
        ("match \"exec:x 'y\"", "every quote closed"),
        ("match both.toml", "both.toml:2: unknown key `algorithm`"),
        ("match exec:x --move-timeout 0", "--move-timeout: "),
        ("match exec:x --move-timeout nan", "from 0.01 to 3600"),
        ("match exec:x --start-timeout -1", "--start-timeout: "),
        ("flock --bot exec:x", "its setting `flock` cannot be varied"),
    ];
    sandbox.assert_refusals(&cases);
}
