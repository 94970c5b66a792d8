//! `exec:` bots in studies other than a match. These tests need `python3`.

use serde_json::{Value, json};

use crate::Sandbox;

/// Plays the move at the place `sys.argv[1]` of the list, and exits at move `sys.argv[2]`, if given.
const BOT: &str = r#"
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print("limit", message["move_timeout"], file=sys.stderr, flush=True)
        print('{"protocol":1}', flush=True)
    elif message["type"] == "move":
        if [str(message["id"])] == sys.argv[2:]:
            sys.exit("gave up")
        place = int(sys.argv[1]) % len(message["moves"])
        print(json.dumps({"id": message["id"], "move": place}), flush=True)
"#;

/// The bot at place 0 never places a figure, so it scores nothing.
const IDLE: &str = "exec:python3 -S bot.py 0";
const FEW_TILES: &str = r#"
name = "few"
flock_rules = "2025"
tile = [
  { id = "first", count = 1, edges = "FFFF", marks = ["start"], fields = [{ halves = ["NW", "NE", "EN", "ES", "SE", "SW", "WS", "WN"] }] },
  { id = "chapel", count = 8, edges = "FFFF", marks = ["monastery"], fields = [{ halves = ["NW", "NE", "EN", "ES", "SE", "SW", "WS", "WN"] }] },
]
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", BOT);
    sandbox.write("few.toml", FEW_TILES);
    sandbox
}

fn with_balance(keys: &str) -> Sandbox {
    let sandbox = sandbox();
    let common = "study = 'balance'\nsets = 'few.toml'\ndeals = 3\nmove_timeout = 120";
    sandbox.write("b.toml", &format!("{common}\n{keys}"));
    sandbox
}

fn mean(estimate: &Value) -> f64 {
    estimate["mean"].as_f64().unwrap()
}

#[test]
fn each_outside_bot_of_a_balance_study_plays_every_seat_of_its_own_games() {
    let bots = format!("bots = ['{IDLE}', 'exec:python3 -S bot.py 1', 'greedy']");
    let sandbox = with_balance(&format!("{bots}\n[[variant]]\nhead_start.2 = 4"));
    let summary = sandbox.json("run b.toml --out out");
    let score = |trial: usize| mean(&summary["trials"][trial]["measures"]["score"]["value"]);
    assert_eq!([score(0), score(1)], [0.0, 2.0]);
    assert!(score(2) > 0.0 && score(4) > 0.0);
    assert_eq!(summary["repeatable"], json!(false));
    let log = std::fs::read_to_string(sandbox.path().join("out/stderr/bot-2-run-1.txt")).unwrap();
    assert!(log.contains("limit 120"), "{log}");
}

#[test]
fn a_study_of_an_outside_bot_is_tied_to_its_file_but_is_merged_and_reported_without_it() {
    let sandbox = with_balance(&format!("bots = ['{IDLE}']"));
    sandbox.ok("run b.toml --out whole");
    sandbox.ok("run b.toml --shard 1/2 --out one");
    sandbox.ok("run b.toml --shard 2/2 --out two");
    sandbox.write("bot.py", &format!("{BOT}# edited"));
    sandbox.assert_refusals(&[("run b.toml --out whole", "the files of an outside bot")]);
    std::fs::remove_file(sandbox.path().join("bot.py")).unwrap();
    sandbox.ok("merge one two --out merged");
    sandbox.ok("report whole");
    assert!(sandbox.results("merged") == sandbox.results("whole"));
}

#[test]
fn the_ladder_is_climbed_against_the_outside_bot() {
    let sandbox = with_balance(&format!("bots = ['{IDLE}']\nladder = [2]"));
    sandbox.ok("run b.toml --out out --stage ladder --deal 0 --record games.jsonl");
    let games = std::fs::read_to_string(sandbox.path().join("games.jsonl")).unwrap();
    let games = games.lines().map(|game| serde_json::from_str::<Value>(game).unwrap());
    let scored: Vec<_> =
        games.map(|game| [0, 1].map(|seat| game["final"][seat] != json!(0))).collect();
    assert_eq!(scored, [[true, false], [false, true]]);
}

#[test]
fn an_outside_bot_is_the_rival_of_every_threshold_and_of_the_best_on_fresh_deals() {
    let sandbox = sandbox();
    let study = "study = 'flock'\nsets = 'few.toml'\nup_to = 2\ndeals = 2\nmove_timeout = 120";
    sandbox.write("f.toml", &format!("{study}\nagainst = '{IDLE}'"));
    let summary = sandbox.json("run f.toml --out out");
    let fresh = &summary["fresh"]["duels"][0];
    assert_eq!((&fresh["against"], mean(&fresh["win_rate"])), (&json!(IDLE), 1.0));
    for (stage, games) in [("thresholds", 4), ("fresh", 2)] {
        sandbox
            .ok(&format!("run f.toml --out out --stage {stage} --deal 0 --record {stage}.jsonl"));
        let all = std::fs::read_to_string(sandbox.path().join(format!("{stage}.jsonl"))).unwrap();
        let own = all.lines().filter(|game| game.contains(IDLE));
        let own = own.map(|game| serde_json::from_str::<Value>(game).unwrap()["final"].clone());
        let scoreless = own.filter(|scores| scores.as_array().unwrap().contains(&json!(0)));
        assert_eq!(scoreless.count(), games, "{stage}");
    }
}

#[test]
fn an_outside_bot_plays_both_games_of_an_assessment() {
    let sandbox = sandbox();
    sandbox.write(
        "more.toml",
        &FEW_TILES
            .replace("few", "more")
            .replace("chapel", "shrine")
            .replace(r#""first", count = 1"#, r#""none", count = 0"#),
    );
    let flags = "--sets few.toml --players 2 --deals 2 --move-timeout 120";
    let summary = sandbox.json(&format!("assess more.toml --bot '{IDLE}' {flags}"));
    let score = &summary["effects"][0];
    assert_eq!([mean(&score["value"]), mean(&score["ordinary"])], [0.0, 0.0]);
}

#[test]
fn one_forfeit_stops_a_study_before_any_figure_is_given() {
    let quitter = "exec:python3 -S bot.py 0 3";
    let sandbox = with_balance(&format!("bots = ['{quitter}']"));
    let flock = format!("flock --sets few.toml --against '{quitter}' --move-timeout 120");
    for command in ["run b.toml", &flock] {
        let printed = sandbox.run(command);
        assert_eq!((printed.code, printed.stdout.as_str()), (1, ""), "{}", printed.stderr);
        for part in ["a forfeit stops this study", quitter, "stderr: gave up"] {
            assert!(printed.stderr.contains(part), "{}", printed.stderr);
        }
    }
}

#[test]
fn what_needs_a_setting_of_an_outside_bot_is_refused_for_that_reason() {
    for (keys, cause) in [
        (
            "[grid]\nfocal.flock = [5]",
            "7: `focal.flock` changes a setting of the bot, and the outside",
        ),
        ("[[condition]]\nbot.flock = 5", "7: `bot.flock` changes a setting of the bot"),
        ("retune = true", "6: the outside bot `exec:x` has no weights to retune"),
        ("start_timeout = 0", "6: `start_timeout` must be"),
    ] {
        let sandbox = with_balance(&format!("bots = ['greedy', 'exec:x']\n{keys}"));
        sandbox.assert_refusals(&[("run b.toml", &format!("b.toml:{cause}"))]);
    }
    sandbox().assert_refusals(&[
        ("flock --bot exec:x", "its setting `flock` cannot be varied; it can be the rival"),
        ("flock --against exec:x --move-timeout 0", "--move-timeout: "),
    ]);
}
