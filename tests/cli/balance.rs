use serde_json::{Value, json};

use super::Sandbox;
use super::reports::assert_opens_well;

const RANDOM: &str = "bots = ['random']\nsets = ['base']\n";

fn with_study(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("b.toml", &format!("study = 'balance'\n{keys}"));
    sandbox
}

fn summary(keys: &str) -> Value {
    let summary = with_study(keys).json("run b.toml --threads 1");
    assert_opens_well(&summary);
    summary
}

fn difference<'a>(summary: &'a Value, trial: usize, measure: &str) -> &'a Value {
    &summary["trials"][trial]["measures"][measure]["difference"]
}

fn assert_answers(summary: &Value, words: &str) {
    assert!(summary["answer"].to_string().contains(words), "{}", summary["answer"]);
}

/// Each row of a CSV file, by column.
fn rows(text: &str) -> Vec<std::collections::BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_variant_equal_to_the_baseline_differs_by_exactly_zero_and_no_other_does() {
    let summary = summary("deals = 20\nmeasure = 'score'\n[grid]\nwolves = [2, 3]");
    assert_eq!(summary["games"], 40);
    for measure in summary["trials"][0]["measures"].as_object().unwrap().keys() {
        assert_eq!(
            difference(&summary, 1, measure),
            &json!({"mean": 0.0, "low": 0.0, "high": 0.0})
        );
        assert_ne!(difference(&summary, 2, measure)["low"], 0.0, "{measure}");
    }
}

#[test]
fn a_planted_advantage_is_recovered() {
    let keys = "deals = 300\nmeasure = 'seat_margin'\n[[variant]]\nhead_start.1 = 5";
    let summary = summary(&format!("{RANDOM}{keys}"));
    assert!((difference(&summary, 1, "seat_margin")["mean"].as_f64().unwrap() - 5.0).abs() < 1e-9);
    assert!(difference(&summary, 1, "seat_advantage")["low"].as_f64() > Some(0.0));
    assert_answers(&summary, "changes by +5.00 points in every deal");
    assert_eq!(summary["trials"][1]["fairness"], "unfair");
}

#[test]
fn the_search_finds_the_value_that_cancels_a_planted_advantage() {
    let find = "[find]\nsetting = 'head_start.2'\nfrom = 3\nto = 7\ntolerance = 0.04";
    let summary = summary(&format!("{RANDOM}deals = 2500\n[rules]\nhead_start = [5]\n{find}"));
    let found = &summary["find"]["found"][0];
    assert_eq!((&found["value"], &found["verdict"]), (&json!(5), &json!("fair")));
    assert_ne!(
        found["seats"][0]["margin"], summary["trials"][3]["seats"][0]["margin"],
        "not fresh"
    );
    assert_answers(&summary, "The seats are most even with a head start of 5 for seat 2");
}

#[test]
fn a_search_names_no_winner_among_values_that_cannot_be_told_apart() {
    let search =
        |keys: &str| summary(&format!("{RANDOM}deals = 40\nmeasure = 'score'\n[find]\n{keys}"));
    for target in ["'highest'", "'lowest'", "'equal-seats'", "20\ntolerance = 1"] {
        for across in ["", "[across]\nplayers = [2, 3]"] {
            let summary = search(&format!(
                "setting = 'wolves'\nfrom = 0\nto = 2\ntarget = {target}\n{across}"
            ));
            assert_answers(&summary, "The values of wolves cannot be told apart");
            assert_eq!(summary["find"]["found"][0]["tied_with"], json!([1, 2]));
            assert_eq!(summary["warnings"], json!([]));
        }
    }
    let clear = search("setting = 'head_start.1'\nvalues = [1, 2]\ntarget = 'lowest'");
    assert_answers(&clear, "A player's score is lowest with a head start of 1 for seat 1:");
    // No flock reaches 40 sheep, so the last two values play alike.
    let find = "[find]\nsetting = 'bot.flock'\nvalues = [1, 40, 50]\ntarget = 'lowest'";
    let partly = summary(&format!("deals = 30\nmeasure = 'flocks'\n{find}"));
    assert_answers(&partly, "cannot be told apart as the one that makes");
    assert_eq!(partly["find"]["found"][0]["tied_with"], json!([50]));
}

#[test]
fn a_ranking_names_no_winner_among_equals() {
    let summary = summary("sets = ['base']\ndeals = 3\n[grid]\nfocal.flock = [3, 9]");
    assert_answers(&summary, "The choices cannot be told apart");
}

#[test]
fn a_measure_without_cases_is_said_to_be_unmeasured() {
    let plain = "'base'";
    let sheep = "'base,sheep-and-shepherds'";
    for keys in [
        "bots = ['greedy:shepherd=false']\n[grid]\nwolves = [1]".to_owned(),
        format!("sets = {plain}\n[grid]\nsets = [{sheep}]"),
        format!("[[variant]]\nsets = {plain}\n[[variant]]\nwolves = 3"),
        format!("[across]\nsets = [{plain}, {sheep}]"),
        format!("[grid]\nwolves = [1]\n[across]\nsets = [{plain}, {sheep}]"),
        "[find]\nsetting = 'bot.shepherd'\nvalues = [false]\ntarget = 'lowest'".to_owned(),
    ] {
        let summary = summary(&format!("deals = 3\nmeasure = 'flocks_lost'\n{keys}"));
        assert_answers(&summary, "could not be measured");
        assert!(!summary["answer"].to_string().contains("n/a"), "{}", summary["answer"]);
    }
    let one_deal = summary(&format!("{RANDOM}deals = 1\nladder = [1]\ntile_luck = true"));
    assert!(!one_deal["answer"].to_string().contains("n/a"), "{}", one_deal["answer"]);
}

#[test]
fn a_conclusion_that_reverses_between_conditions_is_flagged() {
    let conditions = "[[condition]]\nhead_start = [20]\n[[condition]]\nhead_start = [0, 20]";
    let keys = "deals = 60\nmeasure = 'winning_margin'\n[grid]\nlater_seat_points = [15]";
    let summary = summary(&format!("{RANDOM}{keys}\n{conditions}"));
    let conclusion = &summary["conclusions"][0];
    assert_eq!(
        (&conclusion["effect"], &conclusion["size_differs"]),
        (&json!("reverses"), &json!(true))
    );
    assert_answers(&summary, "the conclusion depends on the setup");
}

#[test]
fn a_focal_bot_takes_every_seat_and_the_rest_are_even_by_symmetry() {
    let summary =
        summary("deals = 30\nplayers = 3\nmeasure = 'margin'\n[grid]\nfocal.shepherd = [false]");
    assert_eq!(summary["games"], 30 * (1 + 3));
    let [baseline, focal] = [0, 1].map(|trial| &summary["trials"][trial]["measures"]);
    assert_eq!(baseline["win_rate"]["value"]["high"], 1.0 / 3.0);
    assert_eq!(focal["flocks"]["value"]["mean"], 0.0);
    assert!(focal["margin"]["difference"]["high"].as_f64() < Some(0.0));
}

#[test]
fn rows_agree_with_the_tables_and_keep_a_name_as_text() {
    let variants = "[[variant]]\nname = '=1+1, \"x\"'\nplayers = 3";
    let sandbox = with_study(&format!("deals = 12\nrows = ['games', 'decisions']\n{variants}"));
    let summary = sandbox.json("run b.toml --out a");
    let files = sandbox.results("a");
    let games = rows(&files["games.csv"]);
    let decisions = rows(&files["decisions.csv"]);
    assert_eq!(
        (games.len(), &*games[1]["variant"], &*games[0]["score_3"]),
        (24, "'=1+1, \"x\"", "")
    );
    let total = |column: &str| -> f64 {
        games.iter().step_by(2).map(|game| game[column].parse::<f64>().unwrap()).sum()
    };
    let value = |measure: &str| summary["trials"][0]["measures"][measure]["value"]["mean"].as_f64();
    assert_eq!(value("score"), Some((total("score_1") + total("score_2")) / 24.0));
    assert_eq!(value("lead_changes"), Some(total("lead_changes") / 12.0));
    // A token is drawn for each new shepherd and for each choice to grow.
    let grown = decisions.iter().filter(|row| row["variant"] == "baseline" && row["herded"] == "0");
    let both = |counter: &str| total(&format!("{counter}_1")) + total(&format!("{counter}_2"));
    assert_eq!(grown.count() as f64, both("tokens_drawn") - both("flocks"));
}

#[test]
fn a_start_that_cannot_be_caught_leaves_no_lead_change_and_no_comeback() {
    let summary = summary(&format!("{RANDOM}deals = 40\n[[variant]]\nhead_start = [500]"));
    for measure in ["lead_changes", "comebacks"] {
        let value =
            |trial: usize| summary["trials"][trial]["measures"][measure]["value"]["mean"].as_f64();
        assert!(value(0) > Some(0.0) && value(1) == Some(0.0), "{measure}");
    }
}

#[test]
fn the_tile_that_the_rules_favour_is_the_luckiest() {
    let keys =
        "deals = 400\nmeasure = 'tiles'\n[rules]\nmonastery_points = 30\nmonastery_end_points = 30";
    let best = &summary(&format!("{RANDOM}{keys}"))["tiles"][0];
    assert!(best["tile"].as_str().unwrap().contains("monastery"), "{best}");
    assert!(best["worth"]["low"].as_f64() > Some(0.0));
}

#[test]
fn a_results_folder_reruns_as_it_is_on_any_number_of_threads() {
    let sandbox = with_study(
        "deals = 11\nretune = true\ntile_luck = true\nladder = [2]\nrows = 'games'\n\
         [grid]\nfocal.flock = [3]\n[[condition]]\nname = 'own'\nsets = 'mine.toml'\n\
         [[condition]]\nwolves = 5\nhead_start.2 = 1",
    );
    sandbox.write("mine.toml", include_str!("../../src/carcassonne/tiles/base.toml"));
    sandbox.ok("run b.toml --threads 1 --rule sheep_points=2 --out a");
    std::fs::remove_file(sandbox.path().join("mine.toml")).unwrap();
    sandbox.ok("run a/experiment.toml --threads 3 --out b");
    assert_eq!(sandbox.results("a"), sandbox.results("b"));
    assert!(sandbox.run("run b/experiment.toml --out a").stderr.contains("Nothing was played"));
    let weights = rows(&sandbox.results("a")["weights.csv"]);
    let of = |own: bool| weights.iter().filter(move |row| (row["condition"] == "own") == own);
    assert!(of(true).zip(of(false)).any(|(one, other)| one["value"] != other["value"]));
}

#[test]
fn every_fault_is_refused_with_its_line_before_any_game() {
    let cases = [
        ("measur = 'ties'", "2: unknown key `measur` (did you mean `measure`?)"),
        ("measure = 'tie'", "2: unknown measure `tie` (did you mean `ties`?)"),
        ("measure = 'margin'", "2: `margin` is that of a focal bot"),
        ("[grid]\nwolfs = [1]", "3: unknown key `wolfs` (did you mean `wolves`?)"),
        ("[grid]\nwolves = [1, 99]", "3: `wolves` must be a whole number from 0 to 20, not 99"),
        ("[grid]\nwolves = 3", "3: `wolves` must be a list"),
        (
            "[grid]\nhead_start = [0, 5]",
            "3: `head_start` is itself a list, so the values to try are a list of lists: [[0, 5]]",
        ),
        ("[across]\nrules.sheep_tokens = [8, 4]", "3: `sheep_tokens` is itself a list"),
        ("game = 'wooly'\n[grid]\nquit_bonus = [6, 3, 1]", "4: `quit_bonus` is itself a list"),
        ("[find]\nsetting = 'head_start'\nfrom = 0\nto = 2", "3: `head_start` is itself a list"),
        ("[grid]\nfocal.flock = ['rule', 99, 1, 2, 3, 4, 7, 13]", "3: this list is also one value"),
        (
            "[grid]\nsheep_tokens = [5, 5]",
            "3: there is already a variant called `sheep_tokens = 5`; drop or rename one. If the \
             whole list is one value of `sheep_tokens`, write a list of lists: [[5, 5]]",
        ),
        ("measure = 'flocks_lost'\nsets = 'base'", "2: these sets have no flocks"),
        ("measure = 'points.geese'\nsets = 'base,hills-and-sheep'", "2: these sets have no geese"),
        ("[grid]\nwolves = [1, 1]", "3: there is already a variant called `wolves = 1`"),
        (
            "[grid]\nmeeples = {from = 1, to = 7}\nwolves = {from = 1, to = 10}",
            "3: a grid of 7 x 10",
        ),
        ("[grid]\nwolves = {from = 0, to = 1e9}", "3: the range of `wolves` has 1000000001 values"),
        ("[grid]\nwolves = {from = 2, to = 1}", "3: the range of `wolves` needs"),
        (
            "[grid]\nwolves = {from = 0, to = 20}\n[across]\nroad_points = {from = 0, to = 20}",
            "3: the baseline and 21",
        ),
        ("[variant]\nwolves = 3", "2: start each variant with the line [[variant]]"),
        ("[[variant]]\nwolves = 3\ndeals = 5", "4: `deals` is for the whole experiment"),
        (
            "[[variant]]\nmeeple = 3",
            "3: `meeple` is a setting of the bot: write `focal.meeple` to change it for one bot \
             against the rest, or `bot.meeple` for all; the rule is `meeples`",
        ),
        ("[[variant]]\nflock = 3", "3: `flock` is a setting of the bot: write `focal.flock`"),
        ("[[variant]]\nfocal.flok = 3", "3: unknown setting `flok` (did you mean `flock`?)"),
        ("[[variant]]\nplayers = 7", "3: `players` must be a whole number from 2 to 6"),
        ("[[variant]]\nhead_start.3 = 1", "3: `head_start` gives points to a seat past the 2"),
        ("[[variant]]\nhead_start.0 = 1", "3: unknown key `head_start.0`"),
        ("[[variant]]\nsets = 'base,rivr'", "3: unknown set `rivr` (did you mean `river`?)"),
        ("[[variant]]\nsets = 'river,base,base'", "3: with sets = river,base,base: two sets"),
        (
            "[grid]\nwolves = [1]\n[across]\nwolves = [3]",
            "3: `wolves` is already set by the condition",
        ),
        ("players = 3\n[across]\nplayers = [2, 4]", "4: every condition sets `players`"),
        ("bots = ['random']\nretune = true", "3: bot `random` has no weights"),
        ("tolerance = 2", "2: `tolerance` must be a number above 0 and up to 0.25"),
        (
            "[find]\nseting = 'wolves'",
            "3: unknown key of [find] `seting` (did you mean `setting`?)",
        ),
        ("[find]\nsetting = 'wolves'\nvalues = [1]\ntarget = 0.2", "2: [find] needs a `tolerance`"),
        (
            "[find]\nsetting = 'wolves'\nvalues = [1]\ntarget = 'lowest'",
            "3: this target needs a `measure`",
        ),
    ];
    for (keys, cause) in cases {
        let sandbox = with_study(keys);
        sandbox.assert_refusals(&[("run b.toml", &format!("b.toml:{cause}"))]);
        assert!(!sandbox.path().join("results").exists());
    }
}
