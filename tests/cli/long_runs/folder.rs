use sha2::Digest;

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
    let identity = manifest["identity"].to_string();
    let block = &sandbox.blocks("a")[0];
    manifest["revision"] = 0.into();
    manifest["identity"] = "older".into();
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

#[test]
fn a_file_that_cannot_be_written_is_named_and_leaves_no_litter() {
    let sandbox = Sandbox::with_match();
    sandbox.ok("run m.toml --out a");
    let folder = sandbox.path().join("a");
    let table = sandbox.path().join("a/entrants.csv");
    std::fs::remove_file(&table).and_then(|()| std::fs::create_dir(&table)).unwrap();
    let before = folder.read_dir().unwrap().count();
    assert_says(&sandbox.told(1, "report a"), "entrants.csv: ");
    assert_eq!(folder.read_dir().unwrap().count(), before);
}

#[test]
fn what_a_user_has_edited_in_a_results_folder_is_kept() {
    let sandbox = Sandbox::with_match();
    sandbox.ok("run m.toml --out a");
    let table = sandbox.text("a/entrants.csv");
    let experiment = sandbox.text("a/experiment.toml");
    for round in 1..=2 {
        sandbox.write("a/entrants.csv", &format!("{table}note {round}"));
        sandbox.write("a/experiment.toml", &format!("# note {round}\n{experiment}"));
        assert_says(&sandbox.told(0, "report a"), &format!("entrants.edited-{round}.csv"));
    }
    assert!(sandbox.text("a/entrants.edited-1.csv").ends_with("note 1"));
    assert!(sandbox.text("a/experiment.edited-2.toml").starts_with("# note 2"));
    assert_eq!(sandbox.text("a/entrants.csv"), table);
}

#[test]
fn rows_and_a_title_can_be_added_to_a_stored_study() {
    let sandbox = Sandbox::new();
    let study = "study = 'balance'\ndeals = 3\n[grid]\nwolves = [3]";
    sandbox.write("off.toml", study);
    sandbox.write("on.toml", &format!("rows = ['games']\ntitle = 'Wolves'\n{study}"));
    sandbox.ok("run off.toml --out a");
    sandbox.ok("run on.toml --out a");
    sandbox.ok("run on.toml --out b");
    assert_eq!(sandbox.results("a"), sandbox.results("b"));
    assert!(sandbox.results("a").contains_key("games.csv"));
    for file in ["off.toml", "on.toml", "a/experiment.toml"] {
        assert_says(&sandbox.told(0, &format!("run {file} --out a")), "Nothing was played");
    }
    assert_says(&sandbox.refused("run on.toml --seed 2 --out a"), "`seed` is 1 there and 2 here");
}

#[test]
fn a_folder_keeps_its_tiles_as_they_were_when_a_built_in_set_is_corrected() {
    let sandbox = Sandbox::new();
    // An earlier release, whose `base` had one more straight road, is stood in for by a tile file.
    let today = sandbox.ok("list sets base");
    let earlier = today.replacen("count = 8", "count = 9", 1);
    assert_ne!(earlier, today);
    sandbox.write("earlier.toml", &earlier);
    sandbox.ok("match greedy --sets earlier.toml --deals 4 --out a");
    sandbox.ok("match greedy --sets base --deals 4 --out b");
    assert_eq!(sandbox.text("b/sets/base.toml"), today);
    let hash = sha2::Sha256::digest(earlier.parse::<toml::Table>().unwrap().to_string());
    let hash: String = hash[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let experiment = sandbox.text("a/experiment.toml").replace("sets/1.toml", "base");
    sandbox.write("a/experiment.toml", &format!("{experiment}base = '{hash}'"));
    assert_says(&sandbox.refused("run a/experiment.toml"), "`base` has changed since");
    sandbox.write("a/sets/base.toml", &earlier);
    let seats = |folder: &str| sandbox.results(folder).remove("seats.csv");
    let before = seats("a");
    sandbox.ok("run a/experiment.toml --out again");
    sandbox.ok("report a");
    assert!(seats("a") == before && seats("again") == before && seats("b") != before);
}

#[test]
fn a_report_finds_each_stage_by_the_key_that_the_folder_noted() {
    let sandbox = Sandbox::with_match();
    let printed = sandbox.ok("run m.toml --out a");
    let manifest = sandbox.text("a/manifest.json");
    let key =
        serde_json::from_str::<serde_json::Value>(&manifest).unwrap()["stages"]["match"].take();
    let key = key.as_str().unwrap();
    let block = &sandbox.blocks("a")[0];
    let text = std::fs::read_to_string(block).unwrap().replace(key, "earlier");
    let body: String = text.split_inclusive('\n').take(2).collect();
    let moved = format!("a/blocks/stages/match-earlier/{}", block.file_name().unwrap().display());
    sandbox.write(&moved, &format!("{body}{{\"crc32\":{}}}\n", crc32fast::hash(body.as_bytes())));
    std::fs::write(block, "not this one").unwrap();
    sandbox.write("a/manifest.json", &manifest.replace(key, "earlier"));
    assert_eq!(sandbox.ok("report a"), printed);
}

#[test]
fn a_record_file_is_replaced_by_other_games_only_with_force() {
    let sandbox = Sandbox::with_match();
    sandbox.ok("run m.toml --deals 10 --record g.jsonl");
    for other in ["run m.toml --deal 7 --record g.jsonl", "run m.toml --seed 2 --record g.jsonl"] {
        let before = sandbox.text("g.jsonl");
        assert_says(&sandbox.refused(other), "--force");
        assert_eq!(sandbox.text("g.jsonl"), before);
        sandbox.ok(&format!("{other} --force"));
        assert_ne!(sandbox.text("g.jsonl"), before);
        sandbox.ok(other);
    }
}

#[test]
fn an_outside_bot_plays_afresh_unless_a_folder_is_named_and_then_that_is_said_first() {
    let sandbox = Sandbox::new();
    let line = "match 'exec:python3 bot.py' random --deals 1";
    sandbox.write("bot.py", &sandbox.ok("list example"));
    for _ in 0..2 {
        assert!(!sandbox.told(0, line).contains("already stored"));
    }
    assert_eq!(sandbox.path().join("results/local").read_dir().unwrap().count(), 2);
    sandbox.ok(&format!("{line} --out a"));
    let both =
        sandbox.shell(&format!("'{}' {line} --out a -q 2>&1", env!("CARGO_BIN_EXE_bellwether")));
    let first = both.stdout.lines().next().unwrap();
    assert!(first.starts_with("warning: Nothing was played") && first.contains("To play afresh"));
}
