//! `bellwether assess`, and the same control in balance studies.

mod input;
mod pile;

use serde_json::{Value, json};

use crate::Sandbox;

const ALL_ROUND: &str = r#"["NW", "NE", "EN", "ES", "SE", "SW", "WS", "WN"]"#;

/// A city on one side.
fn cap(id: &str, count: u32, shields: u32, marks: &str) -> String {
    format!(
        "[[tile]]\nid = '{id}'\ncount = {count}\nedges = 'CFFF'\nmarks = [{marks}]\n\
         cities = [{{ edges = ['N'], shields = {shields} }}]\n\
         fields = [{{ halves = ['EN', 'ES', 'SE', 'SW', 'WS', 'WN'], cities = [0] }}]\n"
    )
}

fn road(id: &str, count: u32, marks: &str) -> String {
    format!(
        "[[tile]]\nid = '{id}'\ncount = {count}\nedges = 'RFRF'\nmarks = [{marks}]\nroads = [['N', 'S']]\n\
         fields = [{{ halves = ['NE', 'EN', 'ES', 'SE'] }}, {{ halves = ['SW', 'WS', 'WN', 'NW'] }}]\n"
    )
}

fn meadow(id: &str, count: u32, marks: &str) -> String {
    format!(
        "[[tile]]\nid = '{id}'\ncount = {count}\nedges = 'FFFF'\nmarks = [{marks}]\n\
         fields = [{{ halves = {ALL_ROUND} }}]\n"
    )
}

/// With `new.toml`, and `small.toml`: a game of 18 turns, which is quick and has little noise.
fn with_tiles(tiles: &[String]) -> Sandbox {
    let sandbox = Sandbox::new();
    let small = [
        cap("first", 1, 0, "'start'"),
        cap("wall", 6, 0, ""),
        road("lane", 6, ""),
        meadow("chapel", 6, "'monastery'"),
    ];
    sandbox.write("small.toml", &format!("name = 'small'\n{}", small.concat()));
    sandbox.write("new.toml", &format!("name = 'new'\n{}", tiles.concat()));
    sandbox
}

fn mean(estimate: &Value) -> f64 {
    estimate["mean"].as_f64().unwrap()
}

fn verdicts(entries: &Value) -> Vec<&str> {
    entries.as_array().unwrap().iter().map(|entry| entry["verdict"].as_str().unwrap()).collect()
}

/// The opening sentence, which must be short and free of the program's own terms.
fn opening(summary: &Value) -> &str {
    let sentence = summary["answer"][0].as_str().unwrap();
    assert!(sentence.split_whitespace().count() <= 30, "{sentence}");
    assert!(
        !["_", "focal", "baseline", "condition"].iter().any(|jargon| sentence.contains(jargon))
    );
    sentence
}

#[test]
fn an_overpowered_tile_is_flagged_and_the_plain_one_beside_it_is_not() {
    let sandbox = with_tiles(&[cap("keep", 2, 4, "'monastery'"), road("byway", 2, "'bazaar'")]);
    let summary = sandbox.json("assess new.toml --sets base --players 2 --deals 1500");
    assert_eq!(summary["verdict"], "flagged");
    let tiles = verdicts(&summary["tiles"]);
    assert!(tiles[0] == "too_strong" && !tiles[1].starts_with("too"), "{tiles:?}");
    let worth = mean(&summary["tiles"][0]["by_players"][0]["worth"]);
    let sentence = opening(&summary);
    assert!(sentence.starts_with("No: “keep” is too strong"), "{sentence}");
    assert!(summary["answer"][1].as_str().unwrap().contains("“Standard” means the base tiles"));
    assert!(sentence.contains(&format!("{worth:+.1} points")), "{sentence}");
}

#[test]
fn a_tile_that_is_worth_less_than_any_standard_one_is_flagged_as_weak() {
    let sandbox = with_tiles(&[meadow("waste", 2, "")]);
    let rules = "--rule farmers=false --rule road_end_points=4 --rule road_points=4";
    let summary = sandbox
        .json(&format!("assess new.toml --sets small.toml --players 2 --deals 3000 {rules}"));
    assert_eq!(verdicts(&summary["tiles"]), ["too_weak"]);
    assert!(opening(&summary).contains("the worst standard tile"));
}

/// A bazaar does nothing, but keeps these from being known as copies.
fn ordinary_tiles() -> Sandbox {
    let marks = "'bazaar'";
    with_tiles(&[
        cap("a", 1, 0, marks),
        road("b", 1, marks),
        meadow("c", 1, "'bazaar', 'monastery'"),
    ])
}

#[test]
fn ordinary_tiles_are_found_fine_although_they_change_who_lays_the_last_tile() {
    let summary =
        ordinary_tiles().json("assess new.toml --sets small.toml --players 2 --deals 12000");
    assert_eq!(summary["verdict"], "fine", "{summary:#}");
    assert!(summary["tiles"].as_array().unwrap().iter().all(|tile| tile["same_as"].is_null()));
    assert!(opening(&summary).starts_with("Yes: "));
    let first_seat = &summary["effects"][2];
    assert!(
        mean(&first_seat["value"]) > 0.56 && mean(&first_seat["ordinary"]) > 0.56,
        "{first_seat}"
    );
}

#[test]
fn a_few_games_neither_flag_ordinary_tiles_nor_pass_them() {
    let sandbox = ordinary_tiles();
    let few = sandbox.json("assess new.toml --sets small.toml --deals 10");
    assert!(!few["answer"][1].as_str().unwrap().contains("99 times in 100"), "{few}");
    for (seed, deals) in (1..=12).zip([1, 2, 3, 10, 30, 100].into_iter().cycle()) {
        let summary = sandbox
            .json(&format!("assess new.toml --sets small.toml --deals {deals} --seed {seed}"));
        assert_eq!(summary["verdict"], "undecided", "seed {seed}");
        assert!(opening(&summary).starts_with("Too few games to tell"));
    }
}

#[test]
fn a_set_is_flagged_for_what_it_does_to_scores_even_if_each_tile_is_a_standard_one() {
    let sandbox = with_tiles(&[road("more-lanes", 20, "")]);
    let summary = sandbox.json("assess new.toml --sets small.toml --players 3 --deals 300");
    let tile = &summary["tiles"][0];
    assert_eq!((&tile["same_as"], &tile["verdict"]), (&json!("lane"), &json!("fine")));
    assert_eq!(verdicts(&summary["effects"])[0], "lower");
    assert!(opening(&summary).contains("compared with 20 ordinary tiles the set lowers scores by"));
}

#[test]
fn a_tile_with_no_side_that_the_table_offers_fits_nowhere_in_every_draw() {
    let city = "[[tile]]\nid = 'citadel'\ncount = 2\nedges = 'CCCC'\ncities = [{ edges = ['N', 'E', 'S', 'W'] }]\n";
    let sandbox = with_tiles(&[city.to_owned(), meadow("green", 1, "")]);
    let plain = meadow("first", 1, "'start'") + &meadow("chapel", 6, "'monastery'");
    sandbox.write("plain.toml", &format!("name = 'plain'\n{plain}"));
    let summary = sandbox.json("assess new.toml --sets plain.toml --players 2 --deals 20");
    let [citadel, green] = [0, 1].map(|place| &summary["tiles"][place]["by_players"][0]);
    assert_eq!((mean(&citadel["fits_nowhere"]), &citadel["draws"]), (1.0, &json!(40)));
    assert_eq!(mean(&green["fits_nowhere"]), 0.0);
    assert!(summary["answer"][1].as_str().unwrap().contains("“citadel”, fits nowhere in 100.0%"));
}

#[test]
fn threads_shards_resuming_and_an_experiment_file_all_give_the_same_bytes() {
    let sandbox = ordinary_tiles();
    let command = "assess new.toml --sets small.toml";
    sandbox.ok(&format!("{command} --deals 60 --threads 1 --out plain"));
    sandbox.ok(&format!("{command} --deals 25 --threads 3 --out resumed"));
    sandbox.ok(&format!("{command} --deals 60 --threads 3 --out resumed"));
    sandbox.write(
        "e/a.toml",
        "study = 'assess'\ntiles = '../new.toml'\nsets = '../small.toml'\ndeals = 60",
    );
    sandbox.ok("run e/a.toml --shard 1/2 --out one");
    sandbox.ok("run e/a.toml --shard 2/2 --out two");
    for file in ["new.toml", "small.toml"] {
        std::fs::remove_file(sandbox.path().join(file)).unwrap();
    }
    sandbox.ok("merge one two --out merged");
    sandbox.ok("run plain/experiment.toml --out again");
    sandbox.ok("report resumed");
    for folder in ["resumed", "merged", "again"] {
        assert!(sandbox.results(folder) == sandbox.results("plain"), "{folder}");
    }
}

#[test]
fn the_page_has_pictures_and_the_tidy_file_has_every_figure_for_two_to_four_players() {
    let sandbox = with_tiles(&[cap("<b>=keep", 1, 1, "")]);
    let printed = sandbox.ok("assess new.toml --sets small.toml --deals 5 --out out");
    assert_eq!(printed.lines().filter(|line| line.starts_with("-----")).count(), 1, "{printed}");
    crate::reports::assert_reads_well(&sandbox, "out");
    let files = sandbox.results("out");
    let page = &files["report.html"];
    assert!(page.contains("<title>&lt;b&gt;=keep</title>") && !page.contains("<b>=keep"));
    for end in ["best standard tile", "worst standard tile"] {
        let row = page.split("<tr").find(|row| row.contains(&format!("<td>{end}"))).unwrap();
        assert!(row.contains("<svg class=\"tile\""), "{row}");
    }
    let mut tidy = csv::Reader::from_reader(files["tidy.csv"].as_bytes());
    let rows: Vec<_> = tidy.records().map(Result::unwrap).collect();
    let count = |players: &str| rows.iter().filter(|row| &row[0] == players).count();
    // Two figures for each of four tiles, the score, the comebacks, and the seats.
    assert_eq!(["2", "3", "4"].map(count), [8 + 2 + 1, 8 + 2 + 3, 8 + 2 + 4]);
}

#[test]
fn the_other_game_of_a_deal_has_as_many_tiles_but_none_of_the_new_ones() {
    let sandbox = with_tiles(&[road("byway", 5, "'bazaar'")]);
    sandbox
        .write("a.toml", "study = 'assess'\ntiles = 'new.toml'\nsets = 'small.toml'\nplayers = 2");
    sandbox.ok("run a.toml --deal 3 --record games.jsonl");
    assert!(sandbox.ok("replay games.jsonl").contains("2 of 2 games agree"));
    let games = std::fs::read_to_string(sandbox.path().join("games.jsonl")).unwrap();
    let tiles = |game: &str| {
        let turns =
            serde_json::from_str::<Value>(game).unwrap()["turns"].as_array().unwrap().clone();
        (turns.len(), turns.iter().filter(|turn| turn["tile"] == "byway").count())
    };
    let counts: Vec<_> = games.lines().map(tiles).collect();
    assert_eq!(counts, [(23, 5), (23, 0)]);
}
