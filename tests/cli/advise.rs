//! `bellwether advise`

use serde_json::{Value, json};

use crate::Sandbox;

const RECORD: &str = include_str!("../fixtures/records/sheep-and-shepherds.jsonl");

const SECOND_FIT: &str = include_str!("../fixtures/release-2/model.toml");
const SHIPPED: &str = include_str!("../../src/bots/carcassonne/flock_rule/model.toml");

fn gain(sandbox: &Sandbox, flags: &str) -> f64 {
    sandbox.json(&format!("advise {flags}"))["gain"]["mean"].as_f64().unwrap()
}

#[test]
fn the_wolf_chance_counts_every_token_out_of_the_bag() {
    let flags = "--tokens 3,2,2 --shared-tokens 2 --others 4,1 --players 3 --lead -5 --geese 1";
    let summary = Sandbox::new().json(&format!("advise --tiles-left 30 {flags}"));
    assert_eq!(summary["wolf_chance"], json!(2.0 / 12.0));
    assert_eq!(summary["exact"]["points"], json!(10.0));
    assert_eq!(summary["warnings"], json!([]));
}

#[test]
fn small_flocks_grow_while_large_and_last_ones_are_herded() {
    let sandbox = Sandbox::new();
    let advice = |flags| sandbox.json(&format!("advise {flags}"))["advice"].clone();
    assert_eq!(advice("--tokens 1 --tiles-left 40"), "grow");
    assert_eq!(advice("--tokens 1 --tiles-left 1"), "herd");
    assert_eq!(advice("--tokens 4,4,3,3 --tiles-left 40"), "herd");
    let flock = "--tokens 4,4,3 --tiles-left 40";
    assert!(gain(&sandbox, &format!("{flock} --rule wolves=6")) < gain(&sandbox, flock) - 1.0);
}

#[test]
fn an_enclosed_field_is_herded_however_small_the_flock() {
    let sandbox = Sandbox::new();
    let command = "advise --tokens 1 --geese 1 --tiles-left 40 --open-sides 0";
    let printed = sandbox.ok(command);
    assert!(printed.starts_with("Herd. An enclosed field leaves no choice.\nHerding scores 2 "));
    let summary = sandbox.json(command);
    assert_eq!((&summary["advice"], &summary["gain"]["mean"]), (&json!("herd"), &Value::Null));
}

#[test]
fn a_gain_of_a_small_part_of_a_point_is_too_close_to_call_though_its_interval_is_clear() {
    let flags = "--tokens 3,2 --tiles-left 30 --open-sides 5 --model model.toml";
    let sandbox = Sandbox::new();
    sandbox.write("model.toml", SECOND_FIT);
    let summary = sandbox.json(&format!("advise {flags}"));
    let [low, high] = ["low", "high"].map(|end| summary["gain"][end].as_f64().unwrap());
    assert!(low > 0.0 && low + high < 0.5, "{}", summary["gain"]);
    assert!(summary["answer"][0].as_str().unwrap().contains("too close to call"));
    assert!(summary["answer"].to_string().contains("not what the formula leaves out"));
}

#[test]
fn the_last_draw_on_an_enclosed_field_has_an_exact_gain() {
    let flags = "--sets base,hills-and-sheep --open-sides 0 --tokens 3 --tiles-left 0";
    let gain = &Sandbox::new().json(&format!("advise {flags}"))["gain"];
    assert!((gain["mean"].as_f64().unwrap() - (34.0 - 2.0 * 3.0) / 17.0).abs() < 1e-12);
    assert_eq!(gain["low"], gain["high"]);
}

#[test]
fn the_last_turn_gives_up_the_flock_and_claims_no_interval() {
    let summary = Sandbox::new().json("advise --tokens 4,4,3,3 --tiles-left 0");
    assert_eq!(summary["gain"], json!({"mean": -14.0, "low": null, "high": null}));
    assert_eq!(summary["advice"], "herd");
}

#[test]
fn the_last_turn_of_a_shared_flock_needs_no_fit() {
    let sandbox = Sandbox::new();
    let flock = "--tokens 1 --shared-tokens 4,4,3";
    assert_eq!(gain(&sandbox, &format!("{flock} --tiles-left 0 --geese 3")), -3.0);
    assert_eq!(gain(&sandbox, &format!("{flock} --tiles-left 0")), 0.0);
    assert_eq!(gain(&sandbox, &format!("{flock} --tiles-left 0 --players 3")), -6.0);
    let printed = sandbox.json(&format!("advise {flock} --tiles-left 1"))["answer"].to_string();
    assert!(printed.contains("none herds later"), "{printed}");
}

const BASE: &str = include_str!("../../src/carcassonne/tiles/base.toml");

/// Has `renamed.toml`, the base tiles under other names, and `other.toml`, as many but not the same.
fn with_tile_files() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("renamed.toml", &BASE.replace("id = \"", "id = \"my-"));
    sandbox.write("other.toml", &BASE.replacen("\"monastery\"]", "\"garden\"]", 1));
    sandbox
}

fn model_warning(sandbox: &Sandbox, flags: &str) -> Option<String> {
    let summary = sandbox.json(&format!("advise --tokens 3,2,2 --tiles-left 30 {flags}"));
    let mut warnings = summary["warnings"].as_array().unwrap().iter().map(Value::to_string);
    warnings.find(|warning| warning.contains("model"))
}

/// The models that have been measured and kept.
fn kept(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let files = sandbox.path().join("cache").read_dir().into_iter().flatten();
    files.map(|file| file.unwrap().path()).collect()
}

#[test]
fn a_game_is_known_by_its_tiles_and_any_other_is_measured_and_kept() {
    let sandbox = with_tile_files();
    let ask = |flags: &str| sandbox.json(&format!("advise --tokens 3,2,2 --tiles-left 30 {flags}"));
    let usual = ask("");
    assert_eq!(ask("--sets sheep-and-shepherds,renamed.toml")["gain"], usual["gain"]);
    assert!(kept(&sandbox).is_empty());
    let other = "--sets other.toml,sheep-and-shepherds";
    let measured = ask(other);
    assert!(measured["gain"] != usual["gain"] && measured["warnings"] == json!([]), "{measured}");
    // The games hardly differ, so the quick fit must agree with the shipped one.
    for key in ["gain", "win_gain"] {
        let mean = usual[key]["mean"].as_f64();
        assert!(measured[key]["low"].as_f64() < mean && mean < measured[key]["high"].as_f64());
    }
    let [file] = &kept(&sandbox)[..] else { panic!("not one model") };
    let text = std::fs::read_to_string(file).unwrap();
    std::fs::write(file, text.replace("self-play", "kept play")).unwrap();
    assert!(ask(other)["answer"].to_string().contains("kept play"));
    std::fs::write(file, &text[..100]).unwrap();
    assert_eq!(ask(&format!("{other} --threads 1")), measured);
}

#[test]
fn a_model_that_cannot_be_kept_still_answers() {
    let sandbox = Sandbox::new();
    sandbox.write("cache", "a file");
    let printed = sandbox.run("advise --tokens 4,4,3 --tiles-left 30 --rule wolves=5");
    assert!(printed.stdout.starts_with("Herd. It beats growing by "), "{}", printed.stdout);
    assert!(printed.stderr.contains("cannot be kept"), "{}", printed.stderr);
}

#[test]
fn a_model_that_does_not_name_its_tiles_is_judged_by_its_folder_or_doubted() {
    let sandbox = with_tile_files();
    let own = "--sets other.toml,sheep-and-shepherds";
    sandbox.write("fit.toml", "study = 'flock'\nfit = true\nup_to = 2");
    sandbox.ok(&format!("run fit.toml --deals 3 {own} --out fit"));
    let model = std::fs::read_to_string(sandbox.path().join("fit/model.toml")).unwrap();
    let older: Vec<_> = model.lines().filter(|line| !line.starts_with("game =")).collect();
    let older = older.join("\n");
    sandbox.write("moved.toml", &model);
    sandbox.write("fit/model.toml", &older);
    sandbox.write("moved-older.toml", &older);
    for file in ["moved.toml", "fit/model.toml"] {
        assert_eq!(model_warning(&sandbox, &format!("--model {file} {own}")), None);
        assert!(model_warning(&sandbox, &format!("--model {file}")).unwrap().contains("not used"));
        let flock = "--tokens 3 --tiles-left 30";
        assert_eq!(gain(&sandbox, &format!("{flock} --model {file}")), gain(&sandbox, flock));
    }
    assert!(model_warning(&sandbox, "--model moved-older.toml").unwrap().contains("does not say"));
}

#[test]
fn a_lead_scales_the_change_in_win_chance_and_leaves_the_margin() {
    let sandbox = Sandbox::new();
    let ask = |lead| sandbox.json(&format!("advise --tokens 4,4,3 --tiles-left 8 --lead {lead}"));
    let wins = |lead| ask(lead)["win_gain"]["mean"].as_f64().unwrap();
    assert!(wins(0) < -0.03);
    for lead in [-25, 25] {
        assert!(wins(0) / 2.0 < wins(lead) && wins(lead) < 0.0);
        assert_eq!((&ask(lead)["gain"], &ask(lead)["ignored"]), (&ask(0)["gain"], &json!([])));
    }
    assert!(wins(10_000).abs() < 1e-9);
}

#[test]
fn no_change_in_win_chance_passes_certainty() {
    let sandbox = Sandbox::new();
    let mut steep: toml::Table = SHIPPED.parse().unwrap();
    steep["win"]["weights"][0] = 50.0.into();
    sandbox.write("steep.toml", &steep.to_string());
    let summary = sandbox.json("advise --tokens 3,2,2 --tiles-left 30 --model steep.toml");
    assert_eq!(summary["win_gain"], json!({"mean": null, "low": null, "high": null}));
    let first = summary["answer"][0].as_str().unwrap();
    assert!(first.contains("No change in win chance is given") && !first.contains('%'));
}

#[test]
fn a_wide_field_is_held_longer_while_a_rivals_shepherd_is_at_home() {
    let sandbox = Sandbox::new();
    let flock = "--tokens 3,3,2 --tiles-left 60 --open-sides 16";
    let printed = sandbox.ok(&format!("advise {flock}"));
    assert!(printed.starts_with("Grow. ") && printed.contains("(--others), it would lean to herd"));
    assert!(gain(&sandbox, &format!("{flock} --others 1")) < 0.0);
    let apart = |flocks| {
        gain(&sandbox, &format!("{flock} --players 3 --others 1,1 --other-flocks {flocks}"))
    };
    assert!(apart(2) < apart(1) - 0.3);
}

#[test]
fn advice_that_turns_on_the_assumed_open_sides_says_so() {
    let sandbox = Sandbox::new();
    let hinges = |flags| {
        let printed = sandbox.ok(&format!("advise --tiles-left 30 {flags}"));
        printed.replace('\n', " ").contains("or fewer, it would lean to herd")
    };
    assert!(hinges("--tokens 3"));
    assert!(!hinges("--tokens 3 --open-sides 4") && !hinges("--tokens 4,4,3,3"));
}

#[test]
fn an_unfamiliar_position_gets_a_warning() {
    let sandbox = Sandbox::new();
    let warned = |flags| sandbox.run(&format!("advise --tiles-left 9 {flags}")).stderr;
    assert!(warned("--tokens 3 --geese 9").contains("geese: 9 is outside the fitted range"));
}

#[test]
fn impossible_positions_are_refused() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--tokens 5", "--tokens: no token shows 5 sheep"),
        ("--tokens 4,4 --others 4", "--others: only 2 tokens show 4 sheep"),
        ("--tokens 0", "from 1 to 9"),
        ("--tokens []", "at least one token"),
        ("--tokens 1 --shared-tokens 1 --others 1", "no shepherd is left"),
        ("--tokens 1 --shared-tokens 1,1 --sharers 2", "`sharers` must be"),
        ("--tokens 1 --geese -1", "`geese` must be"),
        ("--tokens 1 --open-sides -1", "`open-sides` must be"),
        ("--tokens 1 --geese 1 --sets base,hills-and-sheep", "no geese count"),
        ("--tokens 1 --sharers 1", "it needs --shared-tokens"),
        ("--tokens 1 --sets base", "no shepherds"),
        ("--tokens 1 --turn 3", "--turn"),
        ("--tokens 1 --seed 2", "--seed: it goes with a record file"),
        ("--tokens 1 --other-flocks 1", "it needs --others"),
        ("--tokens 1 --others 1,1 --other-flocks 2", "with 2 players, too few rivals"),
        ("--tokens 9 --rule wolves=4", "no token shows 9 sheep"),
        ("", "--tokens"),
    ] {
        let message = sandbox.refused(&format!("advise --tiles-left 9 {flags}"));
        assert!(message.contains(cause), "{flags}: {message}");
    }
    assert!(sandbox.refused("advise --tokens 1 --tiles-left 200").contains("from 0 to 88"));
    assert!(kept(&sandbox).is_empty());
}

pub(crate) fn assert_ranked(moves: &[Value]) {
    let mean = |option: &Value, key: &str| option[key]["mean"].as_f64().unwrap();
    assert!(moves[1..].is_sorted_by_key(|option| -mean(option, "margin")));
    // Only by winning more often does the first stand above a move that gains points.
    for option in moves.iter().filter(|option| mean(option, "margin") > 0.0) {
        assert!(mean(option, "win_chance") < mean(&moves[0], "win_chance"), "{option}");
    }
}

#[test]
fn a_recorded_turn_has_each_decision_ranked_on_any_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", RECORD);
    let record: Value = serde_json::from_str(RECORD).unwrap();
    let turns = record["turns"].as_array().unwrap();
    let turn = 1 + turns.iter().rposition(|turn| turn.get("flock").is_some()).unwrap();
    let line = format!("advise game.jsonl --turn {turn} --rollouts 100");
    let summary = sandbox.json(&format!("{line} --threads 1"));
    assert_eq!(summary, sandbox.json(&format!("{line} --threads 3")));
    assert_eq!(summary["decisions"][1]["decision"], "flock");
    assert!(summary["wolf_chance"].as_f64() > Some(0.1));
    for decision in summary["decisions"].as_array().unwrap() {
        let moves = decision["moves"].as_array().unwrap();
        assert_eq!(moves.iter().filter(|option| option["played"] == true).count(), 1);
        assert_ranked(moves);
    }
    assert!(sandbox.refused("advise game.jsonl --turn 500").contains("no turn 500"));
    assert!(sandbox.refused("advise game.jsonl --players 3").contains("--players"));
}

#[test]
fn the_last_tile_of_an_unfinished_game_is_settled_in_one_round() {
    let sandbox = Sandbox::new();
    let mut record: Value =
        serde_json::from_str(include_str!("../fixtures/records/base.jsonl")).unwrap();
    let last = record["turns"].as_array_mut().unwrap().pop().unwrap();
    record["pending"] = json!({"tile": last["tile"]});
    record.as_object_mut().unwrap().remove("final");
    sandbox.write("game.jsonl", &record.to_string());
    let placement = &sandbox.json("advise game.jsonl")["decisions"][0];
    assert_eq!(placement["sure"], true);
    let moves = placement["moves"].as_array().unwrap();
    assert!(moves.len() > 1);
    assert!(moves.iter().all(|option| option["rollouts"] == 32 && option["played"] == false));
}

#[test]
fn the_answer_at_the_table_is_three_lines_that_keep_every_caution() {
    let sandbox = Sandbox::new();
    for (flags, first, last) in [
        ("--tokens 3,2,2", "Herd. It beats growing by 0.93 (", "or more, it would lean to grow."),
        ("--tokens 4,4,3,3", "Herd. It beats growing by ", "4 open sides."),
        ("--tokens 3 --geese 0", "Grow, but it is too close to call. It leads ", "lean to herd."),
        ("--tokens 4,4,3,3 --lead -9", "Herd.", "no other flock, 4 open sides."),
    ] {
        let line = format!("advise --tiles-left 30 {flags}");
        let printed = sandbox.ok(&line);
        assert_eq!(printed.lines().count(), 3, "{printed}");
        assert!(printed.starts_with(first) && printed.trim_end().ends_with(last), "{printed}");
        let verbose = sandbox.ok(&format!("{line} --verbose")).replace('\n', " ");
        assert!(verbose.contains("The rule to remember"));
    }
    let last = sandbox.ok("advise --tokens 1 --shared-tokens 4 --tiles-left 1");
    assert!(last.starts_with("Herd or grow. This is your last turn"), "{last}");
    assert!(last.ends_with("none herds later.\n"), "{last}");
}

#[test]
fn a_recorded_turn_takes_a_line_for_each_decision_and_the_quick_search_agrees_on_the_last_tile() {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", include_str!("../fixtures/records/base.jsonl"));
    let margins = |flags: &str| {
        let summary = sandbox.json(&format!("advise game.jsonl {flags}"));
        let decisions = summary["decisions"].as_array().unwrap();
        let printed = sandbox.ok(&format!("advise game.jsonl {flags}"));
        assert_eq!(printed.lines().count(), decisions.len() + 1, "{printed}");
        assert!(printed.starts_with("Placement of") && printed.contains("lay the tile at"));
        assert!(sandbox.ok(&format!("advise game.jsonl {flags} --verbose")).contains("Rank"));
        let played = |decision: &Value| {
            let mut moves = decision["moves"].as_array().unwrap().iter();
            moves.find(|option| option["played"] == true).unwrap()["margin"]["mean"].clone()
        };
        decisions.iter().map(played).collect::<Vec<_>>()
    };
    let quick = margins("--quick");
    assert!(quick.iter().any(|margin| margin.as_f64() < Some(0.0)), "{quick:?}");
    assert_eq!(quick, margins("--bot learned --rollouts 1"));
    sandbox.assert_refusals(&[
        ("advise game.jsonl --quick --bot random", "--bot"),
        ("advise --tokens 1 --tiles-left 9 --quick", "--quick: it goes with a record file"),
    ]);
}

#[test]
fn the_published_adviser_is_what_the_command_writes() {
    let sandbox = Sandbox::new();
    sandbox.ok("advise --html adviser.html");
    let written = std::fs::read_to_string(sandbox.path().join("adviser.html")).unwrap();
    let published = concat!(env!("CARGO_MANIFEST_DIR"), "/results/adviser.html");
    let is_current = std::fs::read_to_string(published).unwrap() == written;
    assert!(is_current, "run `bellwether advise --html results/adviser.html`");
    assert!(written.len() < 35_000 && !written.contains("http:") && !written.contains("https:"));
}

#[test]
fn the_adviser_keeps_a_models_text_as_text_and_overwrites_nothing_of_the_users() {
    let sandbox = Sandbox::new();
    sandbox.write("model.toml", &SHIPPED.replace("fitted_on = \"", "fitted_on = \"<b>my</b> "));
    sandbox.write("notes.html", "mine");
    sandbox.assert_refusals(&[
        ("advise --html notes.html", "--force"),
        ("advise --html model.toml --model model.toml --force", "this command reads the file"),
        ("advise --html page.html --sets base", "no shepherds"),
        ("advise --html page.html --tokens 4,4,4", "only 2 tokens show 4 sheep"),
        ("advise game.jsonl --html page.html", "--html"),
    ]);
    assert!(!sandbox.path().join("page.html").exists());
    sandbox.ok("advise --html notes.html --force --model model.toml");
    let page = std::fs::read_to_string(sandbox.path().join("notes.html")).unwrap();
    assert!(page.contains("&lt;b&gt;my") && !page.contains("<b>my"));
}

#[test]
fn tokens_may_be_listed_with_spaces() {
    let sandbox = Sandbox::new();
    let advice = |flags: &str| sandbox.ok(&format!("advise {flags} --tiles-left 30"));
    let usual = advice("--tokens 3,2 --shared-tokens 1,1 --others 4,1 --players 3");
    assert_eq!(advice("--tokens 3 2 --shared-tokens 1, 1 --others 4 1 --players 3"), usual);
}

#[test]
fn a_game_in_which_no_flock_arises_is_not_passed_off_as_measured() {
    let sandbox = Sandbox::new();
    let tile = |id| {
        format!(
            "[[tile]]\nid = '{id}'\ncount = 1\nedges = 'CCCC'\ncities = [{{ edges = ['N', 'E', 'S', 'W'] }}]\n"
        )
    };
    let tiles: String = ["a", "b", "c", "d", "e"].map(tile).concat();
    sandbox.write(
        "city.toml",
        &format!("name = 'city'\nflock_rules = '2025'\n{tiles}marks = ['start']"),
    );
    let summary = sandbox.json("advise --tokens 3 --tiles-left 3 --sets city.toml");
    assert!(summary["answer"][0].as_str().unwrap().starts_with("Not measured"), "{summary}");
    assert!(summary["gain"]["mean"].is_null() && summary["win_gain"]["mean"].is_null());
}
