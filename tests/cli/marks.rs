//! A tile file's own marks, in every command.

use serde_json::Value;

use crate::Sandbox;

const SETS: &str = "--sets base,sheep-and-shepherds,wells.toml";

fn with_wells(points: i32) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "wells.toml",
        &format!(
            "name = 'wells'\n[[mark]]\nname = 'old well'\naffects = 'road'\npoints = {points}\n\
             [[tile]]\nid = 'lane'\ncount = 4\nedges = 'RFRF'\nroads = [['N', 'S']]\nmarks = ['old well']\n"
        ),
    );
    sandbox
}

fn mean(estimate: &Value) -> f64 {
    estimate["mean"].as_f64().unwrap()
}

#[test]
fn a_mark_is_a_source_of_points_and_its_games_replay_with_the_rule_that_was_set() {
    let sandbox = with_wells(1);
    let command = format!("match greedy random {SETS} --deals 20 --rule old-well.points=9");
    let summary = sandbox.json(&format!("{command} --record games.jsonl --out out"));
    assert!(mean(&summary["entrants"][0]["points"]["old well"]) > 9.0);
    assert!(sandbox.ok("replay games.jsonl").contains("40 of 40 games agree"));
    sandbox.ok("run out/experiment.toml --out again");
    assert_eq!(sandbox.results("again")["sources.csv"], sandbox.results("out")["sources.csv"]);
    assert!(sandbox.ok(&format!("list rules {SETS}")).contains("old well.end_points"));
}

#[test]
fn the_viewer_a_review_and_a_sheet_show_the_symbol_and_say_the_rule() {
    let sandbox = with_wells(9);
    sandbox.ok("match greedy random --sets base,wells.toml --deals 1 --record games.jsonl");
    sandbox.ok("replay games.jsonl --index 1 --html game.html");
    sandbox.ok("list sets --sets wells.toml --svg sheet.svg");
    let read = |name: &str| std::fs::read_to_string(sandbox.path().join(name)).unwrap();
    for drawing in [read("game.html"), read("sheet.svg")] {
        assert!(drawing.contains("Its road scores 9 points more when it is finished."));
        let id = drawing.split("href=\"#mark-").nth(1).unwrap().split('"').next().unwrap();
        assert!(
            drawing.contains(&format!("<g id=\"mark-{id}\">")) && drawing.contains(">OW</text>")
        );
    }
    assert!(read("game.html").contains("for “old well”"));
    assert!(sandbox.ok("review games.jsonl --index 1 --json").contains("“old well”"));
}

#[test]
fn a_balance_study_sweeps_a_mark_beside_a_game_without_it_and_finds_a_value() {
    let sandbox = with_wells(1);
    sandbox.write(
        "sweep.toml",
        "study = 'balance'\nsets = 'base'\ndeals = 60\nmeasure = 'points.old well'\nrows = ['games']\n\
         [[variant]]\nsets = 'base,wells.toml'\n[[variant]]\nsets = 'base,wells.toml'\n'old well'.points = 6\n",
    );
    sandbox.ok("run sweep.toml --out sweep");
    let files = sandbox.results("sweep");
    let mut tidy = csv::Reader::from_reader(files["tidy.csv"].as_bytes());
    let value = tidy.headers().unwrap().iter().position(|column| column == "value").unwrap();
    let rows = tidy
        .records()
        .map(Result::unwrap)
        .filter(|row| row.iter().any(|cell| cell == "points.old well"));
    let paid: Vec<f64> = rows.map(|row| row[value].parse().unwrap()).collect();
    assert!(paid[0] == 0.0 && paid[1] > 0.0 && paid[2] > 6.0 * paid[1], "{paid:?}");
    assert!(files["games.csv"].contains("points_old well_1"));

    sandbox.write(
        "find.toml",
        "study = 'balance'\nsets = 'base,wells.toml'\ndeals = 200\nmeasure = 'points.old well'\n\
         [find]\nsetting = 'old well.points'\nvalues = [1, 4, 16]\ntarget = 6\ntolerance = 3\n",
    );
    let answer = sandbox.json("run find.toml")["answer"].to_string();
    assert!(answer.contains("4 points for “old well”"), "{answer}");
}

#[test]
fn assess_flags_a_mark_that_pays_twenty_and_finds_a_value_that_passes() {
    let sandbox = with_wells(20);
    let summary = sandbox.json("assess wells.toml --sets base --players 2 --deals 4000 --out out");
    let mark = &summary["marks"][0];
    assert_eq!((&summary["verdict"], &mark["verdict"]), (&"flagged".into(), &"too_strong".into()));
    let fair = mark["fair"]["points"].as_i64().unwrap();
    assert!((1..=5).contains(&fair), "{mark}");
    let opening = summary["answer"][0].as_str().unwrap();
    assert!(opening.starts_with(&format!(
        "No: “old well” is too strong at 20 points, and would be fair at {fair} "
    )));
    let paid = &mark["by_players"][0];
    let total = mean(&paid["payments"]) * mean(&paid["points_per_payment"]);
    assert!((total - 2.0 * mean(&paid["points"])).abs() < 0.1, "{paid}");
    assert!(mean(&paid["to_layer"]) > 0.8 && mean(&paid["at_end"]) == 0.0, "{paid}");
    crate::reports::assert_reads_well(&sandbox, "out");
}

#[test]
fn without_deals_assess_plays_until_a_modest_mark_has_passed() {
    let sandbox = with_wells(1);
    let command = "assess wells.toml --sets base --players 2";
    let planned = sandbox.json(&format!("{command} --dry-run"));
    assert_eq!(
        (&planned["stages"][0]["deals"], &planned["games_is_upper_bound"]),
        (&120_000.into(), &true.into())
    );
    assert!(!sandbox.path().join("results").exists());
    let summary = sandbox.json(&format!("{command} --out out"));
    assert_eq!(
        (&summary["verdict"], &summary["marks"][0]["fair"]["points"]),
        (&"fine".into(), &1.into())
    );
    assert!(summary["deals"].as_u64().unwrap() < 60_000);
    let before = sandbox.results("out");
    sandbox.ok("report out");
    assert!(sandbox.results("out") == before);
}

#[test]
fn assess_stops_at_its_limit_and_refuses_a_mark_that_the_sets_give_no_use() {
    let sandbox = with_wells(1);
    sandbox
        .write("a.toml", "study = 'assess'\ntiles = 'wells.toml'\nplayers = 2\nmost_deals = 250");
    let summary = sandbox.json("run a.toml");
    assert_eq!((&summary["deals"], &summary["verdict"]), (&250.into(), &"undecided".into()));
    let uplands = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tiles/uplands.toml");
    sandbox.write("uplands.toml", &std::fs::read_to_string(uplands).unwrap());
    sandbox.assert_refusals(&[(
        "assess uplands.toml --sets base",
        "`clover` can never pay without shepherds",
    )]);
}

#[test]
fn the_examples_play_together_and_every_mark_pays() {
    let sandbox = Sandbox::new();
    for name in ["milestones", "markets", "uplands"] {
        let path = format!("{}/examples/tiles/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        sandbox.write(&format!("{name}.toml"), &std::fs::read_to_string(path).unwrap());
    }
    let sets = "base,sheep-and-shepherds,milestones.toml,markets.toml,uplands.toml";
    let summary =
        sandbox.json(&format!("match learned greedy --sets {sets} --players 6 --deals 10"));
    for mark in ["milestone", "market", "stall", "clover", "hive", "bog"] {
        assert!(mean(&summary["entrants"][1]["points"][mark]) != 0.0, "{mark}");
    }
}
