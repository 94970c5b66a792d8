//! What every report must be like, whatever its study.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::Sandbox;

const JARGON: [&str; 3] = ["focal", "baseline", "condition"];

fn assert_no_jargon(text: &str) {
    assert!(!JARGON.iter().any(|word| text.to_lowercase().contains(word)), "{text}");
}

/// The opening of a summary is one short sentence with no key in it, and nothing on the first
/// screen is jargon. Returns that sentence.
pub(crate) fn assert_opens_well(summary: &Value) -> &str {
    let opening = summary["answer"][0].as_str().unwrap();
    // What is in quotes is a user's own name.
    let ours: String = opening.split(['“', '”']).step_by(2).collect();
    assert!(opening.split_whitespace().count() <= 30, "{opening}");
    assert!(ours.ends_with('.') && !ours.contains(". "), "not one sentence: {opening}");
    assert!(!ours.contains(['_', '=']) && !ours.contains("n/a"), "{opening}");
    let has_dotted_key =
        ["points.", "bot.flock", "copies."].iter().any(|key| ours[..ours.len() - 1].contains(key));
    assert!(!has_dotted_key, "{opening}");
    for key in ["answer", "also_changed", "tested", "warnings"] {
        assert_no_jargon(&summary[key].to_string());
    }
    opening
}

/// The same for a results folder, whose page must open with that sentence.
pub(crate) fn assert_reads_well(sandbox: &Sandbox, folder: &str) -> String {
    let files = sandbox.results(folder);
    let summary = serde_json::from_str(&files["summary.json"]).unwrap();
    let opening = assert_opens_well(&summary);
    let (first_screen, _) = files["report.html"].split_once("</header>").unwrap();
    let escaped = opening.replace('&', "&amp;");
    assert!(first_screen.contains(&format!("</h1><p class=\"finding\">{escaped}</p>")), "{folder}");
    assert_no_jargon(first_screen);
    assert_cites_only_what_it_holds(&files["report.html"], folder);
    for (name, chart) in files.iter().filter(|(name, _)| name.ends_with(".svg")) {
        assert_no_jargon(chart);
        assert!(!chart.contains('…'), "{folder}/{name} has a clipped label");
    }
    opening.to_owned()
}

/// What a reader sees of `page`, without the text of the files that it holds.
fn prose(page: &str) -> String {
    let tags = page.split('<').filter(|tag| !tag.starts_with("pre>") && !tag.starts_with("style>"));
    let texts = tags.filter_map(|tag| Some(tag.split_once('>')?.1));
    texts.collect::<Vec<_>>().join(" ")
}

pub(crate) fn assert_cites_only_what_it_holds(page: &str, name: &str) {
    let prose = prose(page);
    let words = prose.split_whitespace().map(|word| word.trim_end_matches(['.', ',', ':']));
    let is_file = |word: &&str| {
        [".csv", ".json", ".svg", ".toml", ".net"].iter().any(|ending| word.ends_with(ending))
    };
    for file in words.filter(is_file).chain(["experiment.toml"]) {
        let file = file.rsplit('/').next().unwrap();
        assert!(page.contains(&format!("download=\"{file}\"")), "{name} cites {file}");
    }
}

fn balance(keys: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox
        .write("b.toml", &format!("study = 'balance'\nbots = ['random']\nsets = 'base'\n{keys}"));
    sandbox.write("mine.toml", MINE);
    sandbox.ok("run b.toml --out out");
    let opening = assert_reads_well(&sandbox, "out");
    (sandbox, opening)
}

const MINE: &str = "name = 'meadows'\n[[tile]]\nid = 'chapel'\ncount = 6\nedges = 'FFFF'\ncities = []\n\
    roads = []\nfields = [{ halves = ['NW','NE','EN','ES','SE','SW','WS','WN'], cities = [] }]\n\
    marks = ['monastery']\nprovenance = 'confirmed'";

#[test]
fn every_shipped_experiment_opens_with_one_plain_sentence_and_prints_one_table() {
    let sandbox = Sandbox::new();
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/experiments")).unwrap();
    for file in files {
        let name = file.unwrap().path().file_stem().unwrap().display().to_string();
        let printed = sandbox.ok(&format!("run {name} --deals 1 --out {name}"));
        assert_reads_well(&sandbox, &name);
        assert_no_jargon(&printed);
        assert_eq!(
            printed.lines().filter(|line| line.starts_with("-----")).count(),
            1,
            "{printed}"
        );
    }
}

#[test]
fn the_opening_gives_the_size_and_direction_of_each_planted_change() {
    let keys = "deals = 40\nmeasure = 'seat_margin'\n[[variant]]\nhead_start.1 = 12\n\
        [[variant]]\nname = 'late start'\nhead_start.2 = 5";
    let expected = "The first player's margin rises by about 12 points with a head start of 12 for \
        seat 1, and falls by 5.0 with “late start”.";
    assert_eq!(balance(keys).1, expected);
}

#[test]
fn no_direction_is_claimed_where_the_interval_spans_zero() {
    let (sandbox, opening) =
        balance("deals = 12\nmeasure = 'seat_margin'\n[grid]\nfield_points = [4]");
    let summary: Value = serde_json::from_str(&sandbox.results("out")["summary.json"]).unwrap();
    let difference = &summary["trials"][1]["measures"]["seat_margin"]["difference"];
    let [low, mean, high] = ["low", "mean", "high"].map(|key| difference[key].as_f64().unwrap());
    assert!(low < 0.0 && high > 0.0 && mean != 0.0, "{difference}");
    let start = "The first player's margin shows no clear change with 4 field points; any change is within ";
    let limit: f64 =
        opening.strip_prefix(start).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!((1.0..1.11).contains(&(limit / high.max(-low))), "{opening}: {difference}");
}

#[test]
fn the_opening_stays_short_however_many_and_long_the_names() {
    let variant =
        |at| format!("[[variant]]\nname = '{}{at}'\nhead_start.1 = {at}\n", "long ".repeat(16));
    let variants: String = (1..=7).map(variant).collect();
    let (_, opening) = balance(&format!(
        "deals = 30\nmeasure = 'seat_margin'\n{variants}[across]\nplayers = [2, 3]"
    ));
    assert!(opening.contains("rises by about 7.0 points"), "{opening}");
}

#[test]
fn added_tiles_are_pictured_and_the_answer_is_not_about_the_seats_unless_asked() {
    let (sandbox, opening) = balance(
        "deals = 200\nrules.monastery_end_points = 9\n[[variant]]\nsets = 'base,mine.toml'",
    );
    assert!(opening.starts_with("A player's score rises by about "), "{opening}");
    let end = " points with the meadows tiles; the game's length changes too.";
    assert!(opening.ends_with(end), "{opening}");
    let page = &sandbox.results("out")["report.html"];
    let (first_screen, rest) = page.split_once("</header>").unwrap();
    assert!(first_screen.contains("<title>chapel</title>") && first_screen.contains("× 6"));
    assert!(first_screen.contains("href=\"#monastery\"") && rest.contains("id=\"monastery\""));
    assert!(first_screen.contains("score from monasteries rises by "));
}

#[test]
fn with_no_clear_change_in_the_score_the_opening_is_about_the_most_points() {
    let sandbox = Sandbox::new();
    // Fields make up for most of what roads lose.
    let keys = "[[variant]]\nroad_points = 0\nroad_end_points = 0\nfield_points = 5";
    sandbox.write("b.toml", &format!("study = 'balance'\nbots = ['random']\ndeals = 20\n{keys}"));
    let summary = sandbox.json("run b.toml");
    let opening = assert_opens_well(&summary);
    assert!(opening.starts_with("A player's score from roads falls by "), "{opening}");
    assert!(opening.contains("no road points plus no road end points plus 5 field"), "{opening}");
}

#[test]
fn a_range_of_changes_does_not_read_as_a_new_level() {
    let (_, opening) =
        balance("deals = 20\n[across]\nplayers = [2, 4]\n[[variant]]\nroad_points = 5");
    assert!(opening.contains(" rises by between "), "{opening}");
    assert!(opening.ends_with(", depending on player count."), "{opening}");
}

/// The opening of a study of the base game by these bots.
fn opening_by(bots: &str, keys: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("b.toml", &format!("study = 'balance'\nsets = 'base'\nbots = {bots}\n{keys}"));
    assert_opens_well(&sandbox.json("run b.toml")).to_owned()
}

#[test]
fn the_opening_has_one_bots_figure_and_says_whether_the_others_agree() {
    let keys = "deals = 100\nmeasure = 'points.roads'\n[grid]\nroad_points = [5]";
    let alone = opening_by("['greedy']", keys);
    assert!(alone.contains(" rises by about "), "{alone}");
    let ends = [
        ("['greedy', 'greedy-1']", "; the other bot agrees."),
        ("['greedy', 'random']", "; the other bot differs in size."),
        ("['greedy', 'greedy-1', 'random']", "; the other bots differ in size."),
    ];
    for (bots, end) in ends {
        assert_eq!(opening_by(bots, keys), alone.trim_end_matches('.').to_owned() + end);
    }
}

#[test]
fn the_first_players_edge_and_a_value_found_are_one_bots_too() {
    let edge = "deals = 300\nrules.head_start = [15]";
    let find = "deals = 600\nrules.head_start = [20]\n[find]\nsetting = 'head_start.2'\n\
        values = [5, 20]";
    let starts = [
        "Moving first is an advantage: that player wins ",
        "The seats are most even with a head start of 20 for seat 2: ",
    ];
    for (keys, start) in [edge, find].into_iter().zip(starts) {
        let opening = opening_by("['greedy', 'greedy-1']", keys);
        assert!(opening.starts_with(start), "{opening}");
        assert!(opening.ends_with("; the other bot agrees."), "{opening}");
    }
}

#[test]
fn every_study_says_so_when_its_games_are_too_few() {
    let sandbox = Sandbox::new();
    let balance = [
        "measure = 'score'",
        "measure = 'seat_advantage'",
        "measure = 'tiles'",
        "measure = 'skill'\nladder = [1]",
        "measure = 'flocks_lost'\n[grid]\nwolves = [3]",
        "measure = 'margin'\n[grid]\nfocal.flock = [4, 6]",
        "[find]\nsetting = 'head_start.2'\nvalues = [1, 2]",
    ];
    let mut commands = vec![
        "flock".to_owned(),
        "flock --fit".to_owned(),
        "tune --rounds 1".to_owned(),
        "match greedy".to_owned(),
        "match greedy greedy:flock=6".to_owned(),
        "match greedy greedy:flock=6 greedy:flock=4".to_owned(),
        "match greedy greedy:flock=6 greedy:flock=4 --gauntlet".to_owned(),
    ];
    for (place, keys) in balance.into_iter().enumerate() {
        sandbox.write(&format!("{place}.toml"), &format!("study = 'balance'\n{keys}"));
        commands.push(format!("run {place}.toml"));
    }
    for command in commands {
        let summary = sandbox.json(&format!("{command} --deals 3"));
        let opening = assert_opens_well(&summary);
        assert!(opening.starts_with("Too few games to tell"), "{command}: {opening}");
    }
}

#[test]
fn a_page_holds_the_users_network_and_what_the_study_made_but_nothing_built_in() {
    let sandbox = Sandbox::new();
    let held = |folder: &str| {
        let page = &sandbox.results(folder)["report.html"];
        let names = page.split("download=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        names.map(|name| name.rsplit('.').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    sandbox.ok("match learned greedy --deals 1 --out shipped");
    assert_eq!(held("shipped"), ["toml"]);
    sandbox.ok("match learned:network=untrained greedy --deals 1 --out own");
    assert_eq!(held("own"), ["toml", "net"]);
    sandbox.ok("tune --deals 1 --rounds 1 --out tuned");
    assert_eq!(held("tuned"), ["toml", "toml"]);
}

#[test]
fn a_tile_file_given_as_an_experiment_points_to_assess() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", MINE);
    sandbox.assert_refusals(&[("run mine.toml", "`bellwether assess` takes one")]);
}

#[test]
fn a_longer_game_is_not_passed_off_as_the_finding_about_added_tiles() {
    let (sandbox, opening) = balance("deals = 30\n[[variant]]\nsets = 'base,mine.toml'");
    assert!(!opening.contains("tiles laid"), "{opening}");
    assert!(sandbox.results("out")["report.html"].contains("tiles laid in a game rises by"));
    sandbox.ok("match random --sets base,mine.toml --deals 1 --out match");
    assert!(sandbox.results("match")["report.html"].contains("<title>chapel</title>"));
}

#[test]
fn a_chart_of_tiles_draws_each_one_and_stands_alone() {
    let (sandbox, _) = balance("deals = 5\nmeasure = 'tiles'");
    let files = sandbox.results("out");
    let chart = &files["tiles.svg"];
    let kinds = files["tiles.csv"].lines().count() - 1;
    assert_eq!(chart.matches("viewBox=\"0 0 100 100\"").count(), kinds);
    assert!(kinds > 20 && chart.contains("id=\"monastery\""));
}

#[test]
fn the_tiles_of_two_games_stand_side_by_side_and_one_that_a_variant_adds_is_among_them() {
    let (sandbox, _) =
        balance("deals = 5\nmeasure = 'tiles'\n[[variant]]\nsets = 'base,mine.toml'");
    let printed = sandbox.ok("report out");
    let files = sandbox.results("out");
    let rows = |text: &str, id: &str| {
        let is_of_tile = |row: &&str| row.split([' ', ',']).any(|word| word == id);
        text.lines().filter(is_of_tile).count()
    };
    assert_eq!(["crossroads", "chapel"].map(|id| rows(&printed, id)), [1, 1], "{printed}");
    assert_eq!(["crossroads", "chapel"].map(|id| rows(&files["tiles.csv"], id)), [2, 1]);
}

#[test]
fn a_chart_of_many_setups_names_each_once() {
    let setups = (1..=7).map(|count| format!("[[condition]]\nmeeples = {count}\n"));
    let (sandbox, _) = balance(&format!(
        "deals = 2\n[grid]\nroad_points = [2, 3]\n{}",
        setups.collect::<String>()
    ));
    let chart = &sandbox.results("out")["differences.svg"];
    assert_eq!(["5 meeples", "3 road points"].map(|label| chart.matches(label).count()), [1, 1]);
}

#[test]
fn verbose_adds_the_other_tables_and_neither_hides_a_caveat() {
    let sandbox = Sandbox::new();
    let [brief, whole] =
        ["", "--verbose"].map(|flag| sandbox.ok(&format!("match random greedy --deals 3 {flag}")));
    assert!(
        brief.lines().all(|line| whole.contains(line)) && brief.contains("reconstruct"),
        "{brief}"
    );
    for part in ["What was tested", "Seat effects"] {
        assert!(whole.contains(part) && !brief.contains(part), "{part}");
    }
}

#[test]
fn tidy_data_has_every_measure_and_the_value_in_force_of_each_swept_key() {
    let keys = "deals = 4\n[[variant]]\nrules.Road-Points = 2\nhead_start.2 = 3\n\
        [[variant]]\nroad_points = 4\nplayers = 3\ncopies.straight = 1\n[across]\nmeeples = [5, 6]";
    let files = balance(keys).0.results("out");
    let header =
        "condition,variant,bot,players,copies.straight,head_start.2,meeples,road_points,measure,";
    assert!(files["tidy.csv"].starts_with(header), "{}", files["tidy.csv"]);
    let mut reader = csv::Reader::from_reader(files["tidy.csv"].as_bytes());
    let rows: Vec<BTreeMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    let summary: Value = serde_json::from_str(&files["summary.json"]).unwrap();
    let trials = summary["trials"].as_array().unwrap();
    let measures = trials[0]["measures"].as_object().unwrap().len();
    assert_eq!(rows.len(), 6 * measures);
    let in_force = ["2 7 0 5 1", "2 7 3 5 2", "3 1 0 5 4", "2 7 0 6 1", "2 7 3 6 2", "3 1 0 6 4"];
    for ((rows, trial), in_force) in rows.chunks(measures).zip(trials).zip(in_force) {
        for row in rows {
            let keys = ["players", "copies.straight", "head_start.2", "meeples", "road_points"];
            assert_eq!(keys.map(|key| &*row[key]).join(" "), in_force);
            let value = &trial["measures"][&row["measure"]]["value"];
            for (column, key) in [("value", "mean"), ("value_low", "low"), ("value_high", "high")] {
                let [ours, theirs] = [row[column].parse().ok(), value[key].as_f64()];
                assert!(
                    ours.zip(theirs).map_or(ours == theirs, |(a, b)| (a - b).abs() < 1e-9),
                    "{row:?}"
                );
            }
        }
    }
    assert!(rows.iter().any(|row| row["measure"] == "comebacks" && row["unit"] == "share"));
}

#[test]
fn tile_luck_with_two_bots_opens_with_both_versions_of_the_game() {
    let sandbox = Sandbox::new();
    let keys = "measure = 'tiles'\nsets = ['base']\nbots = ['greedy-1', 'greedy']";
    sandbox.write("b.toml", &format!("study = 'balance'\n{keys}\n[grid]\nfield_points = [1]"));
    sandbox.ok("run b.toml --deals 1500 --out out");
    let opening = assert_reads_well(&sandbox, "out");
    assert!(
        opening.contains("best tiles are worth") && opening.contains("1 field point"),
        "{opening}"
    );
}

#[test]
fn setups_are_counted_for_one_bot_as_the_opening_counts_them() {
    let sandbox = Sandbox::new();
    let keys = "bots = ['random', 'greedy']\n[across]\nplayers = [2, 3]";
    sandbox.write("b.toml", &format!("study = 'balance'\n{keys}"));
    let tested = &sandbox.json("run b.toml --deals 2")["tested"];
    assert_eq!(tested[1], "In 2 setups for each bot: 2 players and 3 players.");
}
