use super::*;

#[test]
fn a_signal_gives_partial_results_that_are_those_of_the_deals_played() {
    let sandbox = Sandbox::with_match();
    for signal in ["INT", "TERM", "USR1", "USR2"] {
        let mut running = sandbox.under_way("run m.toml --deals 1e9", signal);
        running.signal(signal);
        assert_eq!(running.code(), Some(130));
        // A shell stops its script only if the command died of Ctrl-C.
        assert_eq!(running.0.wait().unwrap().signal(), (signal == "INT").then_some(2));
        let partial = sandbox.summary(signal);
        let plain = sandbox.json(&format!("run m.toml --deals {}", partial["deals"]));
        assert_eq!((&partial["partial"], &partial["seats"]), (&true.into(), &plain["seats"]));
        assert!(crate::reports::assert_reads_well(&sandbox, signal).starts_with("So far: "));
        assert_says(&sandbox.text(&format!("{signal}/report.html")), "Partial results");
    }
}

#[test]
fn a_run_killed_again_and_again_ends_with_the_tables_and_records_of_a_plain_one() {
    let sandbox = Sandbox::with_match();
    for pause in [0, 31, 117] {
        let _killed = sandbox.under_way("run m.toml --deals 1e9 --record a.jsonl", "a");
        std::thread::sleep(Duration::from_millis(pause));
    }
    assert!(!sandbox.path().join("a.jsonl").exists());
    assert_says(&sandbox.told(0, "report a"), "has a gap");
    let deals = sandbox.summary("a")["deals"].as_u64().unwrap() + 77;
    let resumed = sandbox.told(0, &format!("run m.toml --deals {deals} --record a.jsonl --out a"));
    assert_says(&resumed, "Resuming");
    sandbox.ok(&format!("run m.toml --deals {deals} --record b.jsonl --out b"));
    assert!(sandbox.results("a") == sandbox.results("b"));
    assert!(sandbox.text("a.jsonl") == sandbox.text("b.jsonl"));
}

#[test]
fn more_deals_or_fewer_give_the_bytes_of_a_plain_run() {
    let sandbox = Sandbox::new();
    for deals in [9, 31, 14] {
        for out in ["kept".to_owned(), format!("plain{deals}")] {
            sandbox.ok(&format!(
                "match greedy random --deals {deals} --out {out} --record {out}.jsonl"
            ));
        }
        assert_eq!(sandbox.results("kept"), sandbox.results(&format!("plain{deals}")));
        assert!(sandbox.text("kept.jsonl") == sandbox.text(&format!("plain{deals}.jsonl")));
    }
    let again = sandbox.told(0, "match greedy random --deals 31 --out kept");
    assert_says(&again, "Nothing was played: all 31 deals");
}

#[test]
fn a_second_process_is_refused_until_the_first_is_killed() {
    let sandbox = Sandbox::with_match();
    let first = sandbox.under_way("run m.toml --deals 1e9", "a");
    first.signal("STOP");
    assert_says(&sandbox.refused("run m.toml --out a"), "a: another process is using this folder");
    drop(first);
    sandbox.ok("run m.toml --out a");
}

#[test]
fn a_full_disk_is_named_and_loses_no_stored_deal() {
    let sandbox = Sandbox::with_match();
    sandbox.ok("run m.toml --deals 10 --out a --record a.jsonl");
    let full =
        sandbox.shell("ulimit -f 400; exec \"$0\" run m.toml --deals 600 --out a --record a.jsonl");
    assert_eq!(full.code, 1, "{}", full.stderr);
    assert_says(&full.stderr, "make room, then run the same command again");
    assert_eq!(sandbox.text("a.jsonl").lines().count(), 10);
    let resumed = sandbox.told(0, "run m.toml --deals 600 --out a --record a.jsonl");
    assert_says(&resumed, "10 of 600 deals are stored");
    assert_says(&sandbox.ok("replay a.jsonl"), "600 of 600 games agree");
}

#[test]
fn a_bot_that_a_scheduler_signals_first_has_not_failed() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", "(sleep 0.05; kill -s TERM $PPID) >/dev/null 2>&1 &\nkill -s TERM $$");
    let told = sandbox.told(130, "match 'exec:sh bot.sh' random --threads 1 --seed random --out a");
    assert_says(&told, "the same command with --seed ");
    assert_eq!(sandbox.summary("a")["deals"], 0);
}
