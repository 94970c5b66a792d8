//! Every command, with `--game wooly`.

use serde_json::{Value, json};

use super::Sandbox;

fn read(sandbox: &Sandbox, name: &str) -> String {
    std::fs::read_to_string(sandbox.path().join(name)).unwrap()
}

#[test]
fn a_match_gives_the_same_results_on_any_threads_and_says_that_the_tiles_are_a_reconstruction() {
    let sandbox = Sandbox::new();
    let line = "match greedy random --game wooly --deals 4";
    let summary = sandbox.json(&format!("{line} --threads 1 --out one"));
    sandbox.ok(&format!("{line} --threads 2 --out two"));
    assert_eq!(summary["games"], 8);
    assert!(summary["entrants"][0]["margin"]["mean"].as_f64().unwrap() > 0.0, "{summary}");
    assert_eq!(sandbox.results("one"), sandbox.results("two"));
    assert!(read(&sandbox, "one/report.html").contains("reconstruction"));
}

#[test]
fn records_replay_under_their_own_rules_and_a_changed_score_is_found() {
    let sandbox = Sandbox::new();
    sandbox.ok("match greedy random --game wooly --sets woody --players 3 --deals 1 \
         --rule may_pass=true --rule quit_when=any-time --rule wolves=6 --record games.jsonl");
    assert!(sandbox.ok("replay games.jsonl").ends_with("3 of 3 games agree\n"));
    let records = read(&sandbox, "games.jsonl");
    let mut record: Value = serde_json::from_str(records.lines().next().unwrap()).unwrap();
    record["turns"][2]["scores"][0] = 99.into();
    sandbox.write("changed.jsonl", &record.to_string());
    let printed = sandbox.run("replay changed.jsonl");
    assert_eq!(printed.code, 1);
    assert!(printed.stdout.contains("turn 3: `scores` is [99,"), "{}", printed.stdout);
}

#[test]
fn a_record_tells_wolves_and_hunters_by_their_total_or_by_their_copies() {
    for (flags, recorded) in [
        ("copies.wolf-red=0", json!({ "copies.wolf-red": 0 })),
        ("copies.wolf-black=0", json!({ "wolves": 3 })),
        ("copies.hunter-blue=3 --rule wolves=6", json!({ "wolves": 6, "copies.hunter-blue": 3 })),
        (
            "wolves=3 --rule copies.wolf-red=0",
            json!({"copies.wolf-red": 0, "copies.wolf-black": 0}),
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("match random --game wooly --deals 3 --record w.jsonl --rule {flags}"));
        assert_eq!(sandbox.ok("replay w.jsonl"), "3 of 3 games agree\n", "{flags}");
        let records = read(&sandbox, "w.jsonl");
        let record: Value = serde_json::from_str(records.lines().next().unwrap()).unwrap();
        assert_eq!(record["rules"], recorded);
    }
}

#[test]
fn a_total_in_a_record_changes_nothing_if_the_copies_add_up_to_it() {
    let sandbox = Sandbox::new();
    sandbox.write("played.jsonl", include_str!("../fixtures/wooly-total-and-copies.jsonl"));
    assert!(read(&sandbox, "played.jsonl").contains(r#"{"wolves":3,"copies.wolf-red":0}"#));
    assert!(sandbox.ok("replay played.jsonl").ends_with("\n2 of 2 games agree\n"));
}

#[test]
fn the_rules_of_an_experiment_apply_line_by_line_as_flags_do() {
    let sandbox = Sandbox::new();
    let rules = ["copies.wolf-red=0", "wolves=6", "copies.wolf-blue=0"];
    let keys = "study = 'match'\ngame = 'wooly'\nbots = ['random']\n[rules]";
    sandbox.write("mine.toml", &format!("{keys}\n{}", rules.join("\n")));
    sandbox.ok("run mine.toml --deals 1 --out file");
    sandbox.ok(&format!(
        "match random --game wooly --deals 1 --out flags --rule {}",
        rules.join(" --rule ")
    ));
    assert_eq!(read(&sandbox, "file/experiment.toml"), read(&sandbox, "flags/experiment.toml"));
}

#[test]
fn a_record_is_refused_once_the_tiles_of_its_file_have_changed() {
    let sandbox = Sandbox::new();
    let set = include_str!("../../src/wooly/tiles/wooly.toml");
    sandbox.write("mine.toml", set);
    sandbox.ok("match random --game wooly --sets mine.toml --deals 1 --record w.jsonl");
    sandbox.write("mine.toml", &format!("# A comment changes no tile.\n{set}"));
    assert_eq!(sandbox.ok("replay w.jsonl"), "1 of 1 games agree\n");
    let more_wolves = set.replacen("kind = \"wolf\"\ncount = 1", "kind = \"wolf\"\ncount = 2", 1);
    sandbox.write("mine.toml", &more_wolves);
    let printed = sandbox.run("replay w.jsonl");
    assert!(
        printed.stdout.contains("the tiles or marks of mine.toml are no longer"),
        "{}",
        printed.stdout
    );
    assert_eq!(printed.code, 1);
}

#[test]
fn the_viewer_has_a_frame_for_each_turn_and_users_names_stay_text() {
    let sandbox = Sandbox::new();
    let set = include_str!("../../src/wooly/tiles/wooly.toml");
    sandbox.write("mine.toml", &set.replace("\"red\"", "\"<i>\"").replace("\"t0", "\"<i>"));
    sandbox.ok("match greedy:quit=4 greedy --game wooly --sets mine.toml --players 4 --deals 1 \
         --record games.jsonl");
    sandbox.ok("replay games.jsonl --html game.html");
    sandbox.ok("list sets --game wooly --sets mine.toml --svg tiles.svg");
    let records = read(&sandbox, "games.jsonl");
    let page = read(&sandbox, "game.html");
    let record: Value = serde_json::from_str(records.lines().next().unwrap()).unwrap();
    assert_eq!(page.matches("<section").count(), record["turns"].as_array().unwrap().len() + 2);
    assert!(page.contains("quits") && page.contains("with a score of"));
    let sheet = read(&sandbox, "tiles.svg");
    assert!(sheet.contains("73 tiles") && sheet.contains("wolf-blue, back"));
    for text in [page, sheet] {
        assert!(text.contains("&lt;i&gt;") && !text.contains("<i>"));
    }
}

#[cfg(unix)]
#[test]
fn the_example_outside_bot_plays_without_a_forfeit() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", include_str!("../../bots/example.py"));
    let summary = sandbox.json(
        "match 'exec:python3 bot.py' random --game wooly --deals 1 --move-timeout 60 \
         --record games.jsonl",
    );
    assert_eq!(summary["entrants"][0]["forfeits"], 0);
    assert!(sandbox.ok("replay games.jsonl").ends_with("2 of 2 games agree\n"));
}

#[test]
fn a_tuned_bot_and_a_search_play_legal_games() {
    let sandbox = Sandbox::new();
    sandbox.ok("tune --game wooly --rounds 1 --deals 2 --out fit");
    sandbox
        .ok("match fit/tuned.toml mcts:iterations=8 --game wooly --deals 1 --record games.jsonl");
    assert!(sandbox.ok("replay games.jsonl").ends_with("2 of 2 games agree\n"));
}

#[test]
fn a_network_is_trained_on_any_threads_and_the_learned_bots_play_legal_games_on_any_set() {
    let sandbox = Sandbox::new();
    let line = "train --game wooly --players 3 --deals 20 --generations 1 --test-deals 1";
    sandbox.ok(&format!("{line} --threads 1 --out one"));
    sandbox.ok(&format!("{line} --threads 2 --out two"));
    assert_eq!(sandbox.results("one"), sandbox.results("two"));
    // Some faces now have two patches of one colour, and the colours are no longer alike.
    let set = include_str!("../../src/wooly/tiles/woody.toml");
    let yellow = "terrain = \"yellow\", sheep = 1";
    sandbox.write("mine.toml", &set.replace(yellow, "terrain = \"red\", sheep = 9"));
    sandbox.ok("match one/trained.toml learned learned-mcts:iterations=2 greedy --game wooly \
         --sets mine.toml --players 4 --deals 1 --record games.jsonl");
    let replayed = sandbox.ok("replay games.jsonl");
    assert!(replayed.ends_with("games agree\n") && !replayed.contains("0 of 0"), "{replayed}");
}

#[test]
fn each_game_of_a_bot_file_has_its_own_evaluation() {
    let sandbox = Sandbox::new();
    let tables = "carcassonne.evaluation = 'learned'\nwooly.evaluation = 'planning'";
    sandbox.write("mine.toml", &format!("algorithm = 'greedy'\n{tables}"));
    for (game, twin) in [("carcassonne", "learned"), ("wooly", "greedy")] {
        let [mine, theirs] = ["mine.toml:name=a", &format!("{twin}:name=a")].map(|bot| {
            sandbox.json(&format!("match {bot} random --game {game} --deals 2"))["entrants"].take()
        });
        assert_eq!(mine, theirs, "{game}");
    }
}

#[test]
fn what_belongs_to_the_other_game_is_refused() {
    Sandbox::new().assert_refusals(&[
        ("match greedy random --game wooly --players 5", "2 to 4 players"),
        ("match greedy random --game wooly --sets base", "unknown set `base`"),
        (
            "match greedy random --game wooly --rule farmers=false",
            "`farmers` is a rule of another game",
        ),
        ("match greedy:flock=7 random --game wooly", "flock"),
    ]);
}
