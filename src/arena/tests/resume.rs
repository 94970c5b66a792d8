use std::io::{Error, ErrorKind};

use super::*;
use crate::chance::Seed;

#[test]
fn any_history_of_runs_gives_the_tally_and_rows_of_one_plain_run() {
    for history in 0..12 {
        let mut home = Home::new();
        for step in 0..8 {
            let below = |what: &str, bound| Seed::new(history).child(step).named(what).below(bound);
            let mut stage = dice(1 + u64::from(below("deals", 300)));
            stage.rows = (below("rows", 2) == 0).then(|| "rows.csv".into());
            home.threads = 1 + below("threads", 3) as usize;
            let (played, _) = home.play(&stage.interrupted_at(below("signal", 400).into()));
            let (tally, rows) = dice(played.deals).plain();
            assert_eq!((played.tally, played.partial), (tally, played.deals < stage.deals));
            if stage.rows.is_some() {
                let name = if played.partial { "rows.csv.partial" } else { "rows.csv" };
                assert_eq!(home.text(name), rows, "history {history}, step {step}");
            }
        }
    }
}

#[test]
fn resuming_and_extending_play_only_what_is_missing() {
    let home = Home::new();
    let (stopped, _) = home.play(&dice(100).interrupted_at(50));
    assert_eq!((stopped.deals, stopped.partial), (49, true));
    assert_eq!(home.play(&dice(100)).1, 51);
    assert!(home.heard().contains("49 of 100 deals are stored"));
    assert_eq!([100, 130].map(|deals| home.play(&dice(deals)).1), [0, 30]);
}

#[test]
fn asking_for_fewer_deals_keeps_the_rest() {
    let home = Home::new();
    assert_eq!([100, 200, 120, 200].map(|deals| home.play(&dice(deals)).1), [100, 100, 20, 0]);
    assert!(home.heard().contains("keeps the rest"));
}

#[test]
fn a_stage_is_reused_only_for_the_same_inputs() {
    let home = Home::new();
    let other = Dice { inputs: "loaded".to_owned(), ..dice(50) };
    assert_eq!([&dice(50), &other, &dice(50)].map(|stage| home.play(stage).1), [50, 50, 0]);
    assert_eq!(home.play(&other).0.tally, other.plain().0);
}

#[test]
fn a_stage_that_stops_early_stops_at_the_same_deal_however_it_got_there() {
    let home = Home::new();
    let until = |deals| Dice { enough: Some(60), ..dice(deals) };
    assert_eq!(home.play(&until(61)).0.deals, 61);
    for (deals, new) in [(500, 2), (900, 0)] {
        let (played, fresh) = home.play(&until(deals));
        assert_eq!((played.deals, played.partial, fresh), (63, false, new));
    }
    assert_eq!(home.runner(Mode::Merge).run(&until(900)).unwrap().deals, 63);
}

#[test]
fn a_damaged_block_is_named_and_only_its_deals_are_played_again() {
    let harms: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.truncate(bytes.len() - 1),
        |bytes| *bytes.iter_mut().rev().filter(|byte| byte.is_ascii_digit()).nth(12).unwrap() ^= 1,
    ];
    for (harm, kind) in harms.into_iter().flat_map(|harm| [(harm, "jsonl"), (harm, "rows")]) {
        let home = Home::new();
        let stage = |deals| dice(deals).with_rows();
        assert_eq!([30, 50, 90].map(|deals| home.play(&stage(deals)).1), [30, 20, 40]);
        let middle = &home.files(kind)[1];
        let mut bytes = std::fs::read(middle).unwrap();
        harm(&mut bytes);
        std::fs::write(middle, bytes).unwrap();
        let (played, fresh) = home.play(&stage(90));
        assert_eq!(((played.tally, home.text("rows.csv")), fresh), (dice(90).plain(), 20));
        assert!(home.heard().contains("30-50"));
        assert_eq!((home.play(&stage(90)).1, home.heard()), (0, String::new()));
    }
}

#[test]
fn a_block_of_another_experiment_is_never_counted() {
    let mut home = Home::new();
    home.play(&dice(40));
    home.identity = "theirs";
    assert_eq!(home.play(&dice(50)).1, 50);
    assert!(home.heard().contains("from other rules, bots or seed"));
}

#[test]
fn deals_before_a_failure_are_kept() {
    let home = Home::new();
    assert_eq!(home.failure(Mode::Play, &Dice { breaks: Some(45), ..dice(60) }), "the die is lost");
    assert_eq!(home.play(&dice(60)).1, 18);
}

#[test]
fn a_report_plays_nothing_and_covers_the_deals_before_the_first_gap() {
    let home = Home::new();
    home.play(&dice(40));
    let runner = home.runner(Mode::Report);
    let played = runner.run(&dice(100)).unwrap();
    assert_eq!((played.tally, played.partial), (dice(40).plain().0, true));
    assert!(runner.summary().gaps().unwrap().to_string().contains("deals 40 to 99 of 100"));
}

#[test]
fn a_stale_file_handle_counts_as_a_block_that_is_gone() {
    let failed =
        |kind| crate::store::Flaw::from(RunError::in_file(Path::new("0-9"))(Error::from(kind)));
    assert!(matches!(failed(ErrorKind::StaleNetworkFileHandle), crate::store::Flaw::Gone));
    assert!(matches!(failed(ErrorKind::PermissionDenied), crate::store::Flaw::Unreadable(_)));
}

#[test]
fn a_block_that_goes_between_listing_and_reading_is_played_again() {
    let home = Home::new();
    assert_eq!([20, 50].map(|deals| home.play(&dice(deals)).1), [20, 30]);
    let second = home.files("jsonl").remove(1);
    // A remark is made once the blocks are listed, here on the deals past the 50th.
    home.play(&dice(60));
    let store =
        Store::new(home.path(), home.identity, move |_| drop(std::fs::remove_file(&second)));
    let runner = Runner::new(1, Some(1), false).unwrap().with_store(store, Mode::Play);
    assert_eq!(runner.run(&dice(50)).unwrap().tally, dice(50).plain().0);
    assert_eq!((runner.summary().played, runner.summary().reused), (30, 20));
}

#[test]
fn a_stage_of_another_engine_is_found_if_only_one_can_be_meant() {
    let home = Home::new();
    let worded = |inputs: &str, deals| Dice { inputs: inputs.into(), ..dice(deals) };
    let report = || {
        let runner = Runner::new(1, Some(1), false).unwrap();
        let mut store = home.store();
        store.is_of_another_engine = true;
        runner.with_store(store, Mode::Report).run(&worded("today", 30)).unwrap().tally
    };
    home.play(&worded("shorter", 10));
    let stored = home.play(&worded("earlier", 30)).0.tally;
    assert_eq!(report(), stored);
    home.play(&worded("another", 30));
    assert_eq!(report(), Throws::default());
}
