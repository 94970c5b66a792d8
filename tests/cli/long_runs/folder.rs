use super::*;

#[test]
fn report_rebuilds_every_file_and_removes_only_its_own_stale_ones() {
    let sandbox = Sandbox::with_match();
    let printed = sandbox.ok("run m.toml --out a");
    let before = sandbox.results("a");
    before
        .keys()
        .for_each(|name| std::fs::remove_file(sandbox.path().join("a").join(name)).unwrap());
    let manifest = sandbox.text("a/manifest.json");
    sandbox.write(
        "a/manifest.json",
        &manifest.replace("\"reported\": [", "\"reported\": [\"old.csv\","),
    );
    sandbox.write("a/old.csv", "from an earlier report");
    sandbox.write("a/notes.txt", "mine");
    assert_eq!(sandbox.ok("report a"), printed);
    assert_eq!((sandbox.results("a"), sandbox.text("a/notes.txt")), (before, "mine".to_owned()));
}

#[test]
fn report_never_puts_partial_tables_in_place_of_whole_ones() {
    let sandbox = Sandbox::with_match();
    sandbox.ok("run m.toml --deals 40 --out a");
    sandbox.ok("run m.toml --out a");
    let before = sandbox.results("a");
    std::fs::write(&sandbox.blocks("a")[1], "{\"format\":1,").unwrap();
    let message = sandbox.told(1, "report a");
    assert_says(&message, "40-90.jsonl: the block is cut off");
    assert_says(&message, "`bellwether run a/experiment.toml --out a` plays what is missing");
    assert_eq!(sandbox.results("a"), before);
    assert_says(&sandbox.told(0, "run a/experiment.toml --out a"), "40 of 90 deals are stored");
    assert_eq!(sandbox.results("a"), before);
}

#[test]
fn a_folder_of_other_rules_or_an_edited_bot_is_refused_by_the_key_that_differs() {
    let sandbox = Sandbox::new();
    let bot = |flock| sandbox.write("my.toml", &format!("algorithm = 'greedy'\nflock = {flock}"));
    bot(5);
    sandbox.ok("match my.toml --deals 2 --out a");
    let rules = sandbox.refused("match my.toml --rule wolves=3 --out a");
    assert_says(&rules, "(`rules.wolves` is 2 there and 3 here)");
    bot(6);
    assert_says(
        &sandbox.refused("match my.toml --out a"),
        "(`bots.1.flock` is 5 there and 6 here)",
    );
    sandbox.ok("report a");
    sandbox.write(
        "a/experiment.toml",
        &sandbox.text("a/experiment.toml").replace("seed = 1", "seed = 2"),
    );
    assert_says(&sandbox.refused("report a"), "no longer describe the stored deals");
    assert_says(&sandbox.refused("report ."), "not a results folder");
}

#[test]
fn results_of_another_engine_revision_are_reported_but_not_extended() {
    let sandbox = Sandbox::with_match();
    sandbox.ok("run m.toml --out a");
    let before = sandbox.results("a");
    let mut manifest: serde_json::Value =
        serde_json::from_str(&sandbox.text("a/manifest.json")).unwrap();
    let (identity, block) = (manifest["identity"].to_string(), &sandbox.blocks("a")[0]);
    (manifest["revision"], manifest["identity"]) = (0.into(), "older".into());
    sandbox.write("a/manifest.json", &manifest.to_string());
    let text = std::fs::read_to_string(block).unwrap().replace(&identity, "\"older\"");
    let body: String = text.split_inclusive('\n').take(2).collect();
    std::fs::write(block, format!("{body}{{\"crc32\":{}}}\n", crc32fast::hash(body.as_bytes())))
        .unwrap();
    assert_says(&sandbox.refused("run m.toml --deals 200 --out a"), "engine revision 0 there");
    std::fs::remove_file(sandbox.path().join("a/summary.json")).unwrap();
    sandbox.ok("report a");
    assert_eq!(sandbox.results("a"), before);
}

#[test]
fn a_damaged_manifest_leaves_the_blocks_usable() {
    let sandbox = Sandbox::with_match();
    sandbox.ok("run m.toml --out a");
    sandbox.write("a/manifest.json", "{\"format\": 1,");
    assert_says(&sandbox.refused("run m.toml --out a"), "move `blocks` into an empty folder");
    assert_eq!(sandbox.shell("mkdir b && mv a/blocks b").code, 0);
    assert_says(&sandbox.told(0, "run m.toml --out b"), "Nothing was played");
}

#[test]
fn the_records_of_another_run_are_never_replaced() {
    let sandbox = Sandbox::with_match();
    sandbox.ok("run m.toml --deals 2 --record g.jsonl");
    let before = sandbox.text("g.jsonl");
    assert_says(&sandbox.refused("run m.toml --seed 2 --out b --record g.jsonl"), "already exists");
    assert_eq!(sandbox.text("g.jsonl"), before);
    // The refused run left nothing in its folder, so another experiment may have it.
    sandbox.ok("run m.toml --seed 3 --out b");
}

/// The fixtures stand for what users have stored, so they must never be made again. They lack the
/// rule `short_seat_points`, as if it had been added since.
#[test]
fn folders_stored_by_an_earlier_release_still_open() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/results");
    for study in ["balance", "flock", "match"] {
        let sandbox = Sandbox::new();
        let stored = shell_words::quote(&format!("{fixtures}/{study}")).into_owned();
        assert_eq!(sandbox.shell(&format!("cp -R {stored} old")).code, 0);
        let summary = sandbox.json("report old");
        assert!(summary["deals"] == 3 && summary["partial"] == false, "{study}");
    }
}
