//! The time that a bot has to start and to move.

use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Ring, unruly};

#[test]
fn a_bot_that_never_greets_is_told_of_the_start_timeout() {
    let ring = Ring::new();
    let printed = ring.0.run(&format!("{} --start-timeout 0.2", unruly("hang-at-start")));
    assert_eq!(printed.code, 1);
    assert!(printed.stderr.contains("within 0.2 s (see --start-timeout;"), "{}", printed.stderr);
}

#[test]
fn the_first_move_of_each_process_may_outlast_the_move_timeout() {
    let ring = Ring::new();
    let line = format!("{} --deals 1 --threads 1 --move-timeout 2", unruly("slow-first-move 2.5"));
    assert_eq!(ring.0.json(&line)["entrants"][0]["forfeits"], 0);
}

#[test]
fn the_start_timeout_is_stored_only_where_it_makes_a_difference() {
    let ring = Ring::new();
    let stored = |folder: &str| ring.files(folder, "experiment.toml").concat();
    let line = "match 'exec:python3 -S example.py' random --sets base --deals 1 --threads 1";
    ring.0.ok(&format!("{line} --start-timeout 90 --out a"));
    ring.0.ok("run a/experiment.toml --threads 1 --out b");
    assert!(stored("b").contains("start_timeout = 90.0"));
    ring.0.ok(&format!("{line} --start-timeout 60 --out c"));
    ring.0.ok("match random --deals 1 --start-timeout 90 --out d");
    assert!(!stored("c").contains("start_timeout") && !stored("d").contains("start_timeout"));
}

#[test]
fn time_in_which_the_run_is_suspended_is_not_charged_to_a_bot() {
    let ring = Ring::new();
    let line = format!("{} --deals 1 --threads 1 --move-timeout 3 --json", unruly("waits"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_bellwether"));
    command.current_dir(ring.0.path()).args(shell_words::split(&line).unwrap());
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while !ring.0.path().join("waiting").exists() {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    // The bot answers only after the run has woken, and has seen the clock past the limit.
    let script = format!("kill -s STOP {0}; sleep 4; kill -s CONT {0}; sleep 0.2", run.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    ring.0.write("resumed", "");
    let printed = run.wait_with_output().unwrap().stdout;
    let summary: serde_json::Value = serde_json::from_slice(&printed).unwrap();
    assert!(summary["games"] == 2 && summary["entrants"][0]["forfeits"] == 0, "{summary}");
}
