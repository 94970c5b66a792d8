//! Recording, verifying and drawing games.

use serde_json::{Value, json};

use super::Sandbox;

mod as_typed;
mod output_files;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/records");
const GAME: &str = include_str!("../fixtures/records/hills-and-sheep.jsonl");
const RIVER: &str = include_str!("../fixtures/records/river-2014.toml");

fn read(sandbox: &Sandbox, name: &str) -> String {
    std::fs::read_to_string(sandbox.path().join(name)).unwrap()
}

fn games(sandbox: &Sandbox, name: &str) -> Vec<Value> {
    read(sandbox, name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What is said of `line` between two good games, which must still agree.
fn verdict(line: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("games.jsonl", &format!("{GAME}{line}\n{GAME}"));
    let printed = sandbox.run("replay games.jsonl");
    assert_eq!(printed.code, 1, "{}", printed.stderr);
    let fault = printed.stdout.strip_suffix("\n2 of 3 games agree\n").expect(&printed.stdout);
    fault.strip_prefix("games.jsonl:2: ").expect(fault).to_owned()
}

/// Plants a fault in the first turn that has `key`, and checks the turn and reason given.
fn plant(key: &str, change: impl Fn(&mut Value), reason: &str) {
    let mut game: Value = serde_json::from_str(GAME).unwrap();
    let mut turns = (1..).zip(game["turns"].as_array_mut().unwrap()).skip(5);
    let (number, turn) = turns.find(|(_, turn)| turn.get(key).is_some()).unwrap();
    change(turn);
    let fault = verdict(&game.to_string());
    assert!(fault.starts_with(&format!("turn {number}: ")) && fault.contains(reason), "{fault}");
}

#[test]
fn games_scored_by_others_agree() {
    let names = ["base", "river-abbot", "hills-and-sheep", "all-2014", "sheep-and-shepherds"];
    let files = shell_words::join(names.map(|name| format!("{FIXTURES}/{name}.jsonl")));
    assert_eq!(Sandbox::new().ok(&format!("replay {files}")), "5 of 5 games agree\n");
}

#[test]
fn a_planted_fault_is_refused_with_its_line_turn_and_reason() {
    plant("scores", |turn| turn["scores"][0] = json!(99), "`scores` is [99, ");
    plant("at", |turn| turn["at"] = json!([0, 0]), "the cell already holds a tile");
    plant("figure", |turn| turn["figure"] = json!("recall-abbot"), "`abbot` is not in play");
    plant("tokens", |turn| turn["tokens"] = json!([5]), "5 sheep is drawn, but the bag holds none");
    plant("flock", |turn| drop(turn["flock"].take()), "must choose, but `flock` is missing");
    plant("tile", |turn| turn["tile"] = json!("start"), "used more often than the deck has it");
    assert!(verdict(&GAME[..GAME.len() / 2]).starts_with("the line is cut off"));
}

#[test]
fn a_fault_in_the_heading_or_the_ending_is_named() {
    let mut short: Value = serde_json::from_str(GAME).unwrap();
    short["turns"].as_array_mut().unwrap().truncate(9);
    assert!(verdict(&short.to_string()).contains("stops after turn 9, before the game ends"));
    short["final"].take();
    assert!(verdict(&short.to_string()).contains("does not say `\"unfinished\":true`"));
    for (key, value, reason) in [
        ("final", json!([1, 2, 3, 4]), "`final` is [1, 2, 3, 4], but the rules give"),
        ("format", json!(3), "format 3 needs a newer version"),
        ("game", json!("chess"), "`game` must be"),
        ("sets", json!(["bass"]), "did you mean `base`?"),
        ("players", json!(7), "2 to 6 players, not 7"),
        ("players", json!("2"), "string \"2\", expected a whole number"),
        ("rules", json!({ "wolfs": 1 }), "did you mean `wolves`?"),
        ("finale", json!([]), "did you mean `final`?"),
        ("unfinished", json!(true), "the game is over"),
    ] {
        let mut game: Value = serde_json::from_str(GAME).unwrap();
        game[key] = value;
        let fault = verdict(&game.to_string());
        assert!(fault.contains(reason), "{fault}");
    }
}

#[test]
fn byte_order_marks_line_ends_blank_lines_and_letter_case_change_nothing() {
    let sandbox = Sandbox::new();
    let game = GAME.trim_end();
    sandbox.write("saved.jsonl", &format!("\u{feff}{game}\r\n\r\n \r\n{}", game.to_uppercase()));
    assert_eq!(sandbox.ok("replay saved.jsonl"), "2 of 2 games agree\n");
    assert_eq!(sandbox.ok("replay saved.jsonl --index 2"), "1 of 1 games agree\n");
}

#[test]
fn a_file_that_cannot_be_verified_is_bad_input() {
    let sandbox = Sandbox::new();
    sandbox.write("one.jsonl", GAME);
    sandbox.write("empty.jsonl", "\n");
    sandbox.write("long.jsonl", &"x".repeat(2 << 20));
    sandbox.write("tall.json", &format!("{{\n{}", format!("{:999}1\n", "").repeat(5000)));
    for (line, reason) in [
        ("one.jsonl absent.jsonl", "absent.jsonl: cannot read the file"),
        ("empty.jsonl", "the file holds no game"),
        ("long.jsonl", "long.jsonl:1: the line is longer than the limit"),
        ("tall.json", "tall.json:1: the game is longer than the limit"),
        ("one.jsonl --index 2", "no game 2: the file has 1"),
        ("one.jsonl --index 0", "--index"),
        ("one.jsonl one.jsonl --html out.html", "take one record file"),
        ("one.jsonl --html one.jsonl", "name another"),
    ] {
        let message = sandbox.refused(&format!("replay {line}"));
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_match_records_its_games_in_deal_order_with_its_rules_sets_and_seats() {
    let sandbox = Sandbox::new();
    sandbox.write("tiles/river.toml", RIVER);
    let line = "match random greedy --sets base,tiles/river.toml,sheep-and-shepherds --rule wolves=3 --deals 12";
    let summary = sandbox.json(&format!("{line} --threads 3 --out a --record games/a.jsonl"));
    sandbox.ok(&format!("{line} --threads 1 --out b --record games/b.jsonl"));
    assert_eq!(read(&sandbox, "games/a.jsonl"), read(&sandbox, "games/b.jsonl"));
    assert_eq!(sandbox.ok("replay games/a.jsonl"), "24 of 24 games agree\n");
    let games = games(&sandbox, "games/a.jsonl");
    assert!(games.iter().enumerate().all(|(place, game)| game["deal"] == place / 2));
    assert_eq!(games[0]["sets"][1], "../tiles/river.toml");
    assert_eq!(games[0]["rules"], json!({ "wolves": 3 }));
    let random_score =
        |game: &Value| game["final"][usize::from(game["seats"][1] == "random")].as_f64();
    let mean = games.iter().filter_map(random_score).sum::<f64>() / 24.0;
    assert!((mean - summary["entrants"][0]["score"]["mean"].as_f64().unwrap()).abs() < 1e-3);
}

#[test]
fn one_deal_is_played_again_from_the_experiment_and_its_number() {
    let sandbox = Sandbox::new();
    sandbox.ok("match random greedy --players 3 --deals 5 --seed 9 --out run --record all.jsonl");
    sandbox.ok("run run/experiment.toml --deal 3 --record one.jsonl");
    assert_eq!(games(&sandbox, "one.jsonl"), games(&sandbox, "all.jsonl")[9..12]);
}

#[test]
fn a_record_never_replaces_a_file_of_another_kind() {
    let sandbox = Sandbox::new();
    sandbox.write("river.toml", RIVER);
    assert!(sandbox.refused("match random --record river.toml").contains("name another"));
    assert_eq!(read(&sandbox, "river.toml"), RIVER);
}

#[test]
fn the_page_has_a_frame_for_each_turn_needs_no_other_file_and_keeps_text_as_text() {
    let sandbox = Sandbox::new();
    let mut game = serde_json::from_str::<Value>(GAME).unwrap();
    game["source"] = json!("</script><b>");
    sandbox.write("game.jsonl", &game.to_string());
    assert_eq!(sandbox.ok("replay game.jsonl --html game.html"), "1 of 1 games agree\n");
    let page = read(&sandbox, "game.html");
    let frames = page.matches("<section").count() - page.matches("<h1>Final scoring").count();
    assert_eq!(frames, game["turns"].as_array().unwrap().len() + 2);
    let scores = game["final"].as_array().unwrap().iter().map(|score| format!("<td>{score}</td>"));
    let scores: String = scores.collect();
    assert!(page.split("<h1>The end").nth(1).unwrap().contains(&scores));
    assert!(page.contains("&lt;/script&gt;&lt;b&gt;"));
    assert!(!page.contains("http:") && !page.contains("https:") && !page.contains("src="));
}

#[test]
fn a_set_is_drawn_with_its_ids_counts_and_provenance() {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", &RIVER.replace("r14-source", "a<b"));
    sandbox.ok("list sets --sets sheep-and-shepherds,own.toml --svg sheet.svg");
    let sheet = read(&sandbox, "sheet.svg");
    for text in ["sheep-and-shepherds: 19 tiles", "ss-split-geese", "× 1, shape: weak", "a&lt;b"] {
        assert!(sheet.contains(text), "{text}");
    }
    assert!(!sheet.contains("confirmed"));
}

#[test]
fn a_set_without_tiles_is_drawn_as_its_figure_and_the_key_has_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.ok("list sets --sets barn --svg sheet.svg");
    let sheet = read(&sandbox, "sheet.svg");
    let drawing = sheet.split("</defs>").nth(1).unwrap();
    assert!(drawing.contains("barn: no tiles"));
    assert_eq!(drawing.matches("href=\"#barn\"").count(), 2);
    assert_eq!(drawing.matches("href=").count(), 2);
}

#[test]
fn a_deal_of_any_study_is_played_again_with_the_scores_that_the_run_counted() {
    let sandbox = Sandbox::new();
    let sweep =
        "study = 'balance'\nbots = ['random']\ndeals = 5\nrows = ['games']\n[grid]\nwolves = [4]";
    sandbox.write("sweep.toml", sweep);
    sandbox.ok("run sweep.toml --out sweep");
    sandbox.ok("run sweep/experiment.toml --deal 3 --record deal.jsonl");
    assert!(sandbox.ok("replay deal.jsonl").ends_with("2 of 2 games agree\n"));
    let mut rows = csv::Reader::from_path(sandbox.path().join("sweep/games.csv")).unwrap();
    let rows = rows.deserialize::<std::collections::BTreeMap<String, String>>().map(Result::unwrap);
    let rows = rows.filter(|row| row["deal"] == "3");
    let counted: Vec<_> =
        rows.map(|row| format!("[{},{}]", row["score_1"], row["score_2"])).collect();
    let records = std::fs::read_to_string(sandbox.path().join("deal.jsonl")).unwrap();
    let last = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["final"].to_string();
    assert_eq!(records.lines().map(last).collect::<Vec<_>>(), counted);
}

#[test]
fn a_deal_of_a_later_stage_is_recorded_by_the_name_of_the_stage() {
    let sandbox = Sandbox::new();
    sandbox.write("flock.toml", "study = 'flock'\nup_to = 3\ndeals = 2");
    sandbox.ok("run flock.toml --deal 1 --record first.jsonl");
    assert!(sandbox.ok("replay first.jsonl").ends_with("6 of 6 games agree\n"));
    sandbox.ok("run flock.toml --stage fresh --deal 1 --record later.jsonl");
    let later = std::fs::read_to_string(sandbox.path().join("later.jsonl")).unwrap();
    assert!(later.contains("in stage fresh"));
    sandbox.ok("replay later.jsonl");
    sandbox.assert_refusals(&[
        ("run flock.toml --stage map --deal 1 --record no.jsonl", "only branches"),
        ("run flock.toml --stage frseh --deal 1 --record no.jsonl", "did you mean `fresh`?"),
        ("run flock.toml --stage fresh", "--shard or --deal"),
    ]);
}

#[test]
fn drawing_the_first_game_still_verifies_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.ok("match random --deals 1 --record first.jsonl");
    sandbox.write("both.jsonl", &(read(&sandbox, "first.jsonl") + "{\"format\":1}\n"));
    let printed = sandbox.run("replay both.jsonl --html both.html");
    assert_eq!((printed.code, printed.stdout.lines().last()), (1, Some("1 of 2 games agree")));
    sandbox.ok("replay first.jsonl --html first.html");
    assert_eq!(read(&sandbox, "both.html"), read(&sandbox, "first.html"));
}
