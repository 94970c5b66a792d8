use super::*;

#[test]
fn merged_shards_give_the_tables_and_records_of_a_plain_run() {
    let sandbox = Sandbox::with_match();
    let plain = sandbox.ok("run m.toml --out plain --record plain.jsonl");
    for index in 1..=3 {
        sandbox.ok(&format!("run m.toml --shard {index}/3 --out p{index} --record p{index}.jsonl"));
    }
    assert_says(&sandbox.told(1, "merge p1 p3 --out whole"), "deals 30 to 59 of 90 (shard 2/3)");
    assert!(!sandbox.path().join("whole/summary.json").exists());
    assert_eq!(sandbox.ok("merge p2 --out whole --record whole.jsonl"), plain);
    assert_eq!(sandbox.results("whole"), sandbox.results("plain"));
    assert!(sandbox.text("whole.jsonl") == sandbox.text("plain.jsonl"));
    assert_says(&sandbox.told(0, "merge p1 p2 p2 p3 --out twice"), "p2 and p2 overlap");
    assert_eq!(sandbox.results("twice"), sandbox.results("plain"));
}

#[test]
fn shards_on_a_users_own_tiles_give_their_records() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", include_str!("../../fixtures/release-2/my-tiles.toml"));
    sandbox.write("m.toml", &MATCH.replace("'base'", "'base,mine.toml'"));
    for index in 1..=2 {
        sandbox.ok(&format!("run m.toml --shard {index}/2 --out p{index} --record games.jsonl"));
    }
    sandbox.ok("merge p1 p2 --out whole --record games.jsonl");
    sandbox.ok("run m.toml --out plain --record plain.jsonl");
    assert!(sandbox.text("games.jsonl") == sandbox.text("plain.jsonl"));
}

#[test]
fn shards_play_in_one_folder_at_once() {
    let sandbox = Sandbox::with_match();
    let start = |index| sandbox.start(&format!("run m.toml --shard {index}/8 --threads 1 --out a"));
    let mut shards: Vec<Running> = (1..=8).map(start).collect();
    assert!(shards.iter_mut().all(|shard| shard.code() == Some(0)));
    assert_eq!(sandbox.ok("merge a --out a"), sandbox.ok("run m.toml --out plain"));
}

#[test]
fn a_running_shard_keeps_out_its_twin_and_says_when_it_is_cut_short() {
    let sandbox = Sandbox::with_match();
    let line = "run m.toml --deals 1e9 --shard 2/2";
    let mut first = sandbox.under_way(line, "a");
    first.signal("STOP");
    assert_says(&sandbox.refused(&format!("{line} --out a")), "is playing shard 2/2");
    first.signal("TERM");
    first.signal("CONT");
    assert_eq!(first.code(), Some(130));
}

#[test]
fn a_foreign_part_is_named_before_anything_is_copied() {
    let sandbox = Sandbox::with_match();
    for (index, seed) in [(1, 7), (2, 1), (3, 1)] {
        sandbox.ok(&format!("run m.toml --shard {index}/3 --seed {seed} --out p{index}"));
    }
    let message = sandbox.refused("merge p1 p2 p3 --out whole");
    assert_says(
        &message,
        "p1: a foreign part, of a different experiment (`seed` is 7 there and 1 in p2)",
    );
    assert!(!sandbox.path().join("whole").exists());
}

#[test]
fn bad_shards_and_stages_are_refused() {
    let sandbox = Sandbox::with_match();
    for shard in ["0/2", "3/2", "1", "1/0", "a/b", "1/100001"] {
        assert_says(
            &sandbox.refused(&format!("run m.toml --shard {shard}")),
            "--shard: expected I/N",
        );
    }
    assert_says(&sandbox.refused("run m.toml --stage match"), "--shard");
    sandbox.write("sprt.toml", "study = 'match'\nbots = ['greedy', 'random']\nsprt = true");
    assert_says(&sandbox.refused("run sprt.toml --shard 1/2"), "cannot be split into shards");
    assert_says(&sandbox.refused("run m.toml --shard 1/2 --seed random"), "one seed");
    let misspelt = "run m.toml --shard 1/2 --stage mach";
    assert_says(&sandbox.refused(misspelt), "is `match`, not `mach`");
    sandbox.ok("run m.toml");
    assert_says(&sandbox.refused(misspelt), "did you mean `match`?");
}

#[test]
fn the_rows_of_a_sweep_are_the_same_when_extended_or_merged() {
    let sandbox = Sandbox::new();
    let sweep = "study = 'balance'\nbots = ['random']\nrows = ['games', 'decisions']\ndeals = 12";
    sandbox.write("b.toml", &format!("{sweep}\n[grid]\nwolves = [1, 3]"));
    for flags in ["plain", "longer --deals 5", "longer", "p1 --shard 1/2", "p2 --shard 2/2"] {
        sandbox.ok(&format!("run b.toml --out {flags}"));
    }
    sandbox.ok("merge p1 p2 --out whole");
    let plain = sandbox.results("plain");
    assert!(plain["games.csv"].lines().count() > 12);
    assert!(sandbox.results("longer") == plain && sandbox.results("whole") == plain);
}
