use std::time::{Duration, SystemTime};

use super::*;

/// Makes a file beside the blocks that was last written so many `days` ago.
fn orphan(home: &Home, name: &str, days: u64) -> PathBuf {
    let path = home.files("jsonl")[0].with_file_name(name);
    let written = SystemTime::now() - Duration::from_secs(days * 24 * 3600);
    std::fs::File::create(&path).unwrap().set_modified(written).unwrap();
    path
}

#[test]
fn rows_asked_for_later_are_played_again_and_then_kept() {
    let home = Home::new();
    let stage = dice(50).with_rows();
    assert_eq!([&dice(50), &stage].map(|stage| home.play(stage).1), [50, 50]);
    assert!(home.heard().contains("without rows for rows.csv"));
    assert_eq!(home.play(&Dice { rows: Some("copy.csv".into()), ..dice(50) }).1, 0);
    assert_eq!(home.text("copy.csv"), stage.plain().1);
}

#[test]
fn an_unfinished_file_never_has_the_name_of_a_finished_one() {
    let home = Home::new();
    home.play(&dice(50).with_rows().interrupted_at(20));
    assert!(!home.path().join("rows.csv").exists() && home.heard().contains("rows.csv.partial"));
    home.play(&dice(50).with_rows());
    assert!(!home.path().join("rows.csv.partial").exists());
}

#[test]
fn a_file_with_anything_of_the_users_in_it_is_never_replaced() {
    let home = Home::new();
    let stage = dice(20).with_rows();
    home.play(&stage);
    for text in ["mine\n".to_owned(), home.text("rows.csv") + "mine\n"] {
        std::fs::write(home.path().join("rows.csv"), &text).unwrap();
        assert!(home.failure(Mode::Play, &stage).contains("already exists"));
        assert_eq!(home.text("rows.csv"), text);
    }
}

#[test]
fn what_a_crash_leaves_after_the_last_checkpoint_is_dropped() {
    let home = Home::new();
    home.play(&dice(20).with_rows());
    let rows = home.files("rows").remove(0);
    std::fs::write(&rows, std::fs::read_to_string(&rows).unwrap() + "20,3\n21,").unwrap();
    orphan(&home, "20-orphan.rows", 8);
    std::fs::write(home.path().join("rows.csv.partial"), "deal,pips\n0,").unwrap();
    assert_eq!(home.play(&dice(30).with_rows()).1, 10);
    assert_eq!((home.text("rows.csv"), home.files("rows").len()), (dice(30).plain().1, 2));
}

#[test]
fn two_stages_cannot_write_one_file() {
    let home = Home::new();
    let runner = home.runner(Mode::Play);
    runner.run(&dice(5).with_rows()).unwrap();
    assert!(runner.run(&Dice { name: "again", ..dice(9).with_rows() }).is_err());
    assert_eq!(home.text("rows.csv"), dice(5).plain().1);
}

#[test]
fn no_file_is_removed_that_a_shard_on_another_node_may_own() {
    let home = Home::new();
    let stage = dice(20).with_rows();
    home.play(&stage);
    let fresh = [".bellwether-live", "20-live.rows"].map(|name| orphan(&home, name, 0));
    let old = orphan(&home, ".bellwether-old", 8);
    let damaged = orphan(&home, "20-29.jsonl", 0);
    for mode in [Mode::Report, Mode::Merge, Mode::Survey] {
        home.runner(mode).run(&stage).unwrap();
        assert!(old.exists() && damaged.exists());
    }
    home.play(&stage);
    assert!(fresh.iter().all(|file| file.exists()) && !old.exists());
}

#[test]
fn a_partial_file_that_no_run_began_is_never_replaced() {
    let home = Home::new();
    let elsewhere = Home::new();
    std::fs::write(elsewhere.path().join("games.partial"), "mine").unwrap();
    let stage = Dice { rows: Some(elsewhere.path().join("games")), ..dice(5) };
    assert!(home.failure(Mode::Play, &stage).contains("games.partial: the file already exists"));
    assert_eq!(elsewhere.text("games.partial"), "mine");
}
