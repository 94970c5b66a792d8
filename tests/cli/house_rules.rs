//! `hand_size` and `small_city_points`, through every command.

use serde_json::{Value, json};

use super::Sandbox;

const RULES: &str = "--rule hand_size=3 --rule small_city_points=2";
const EVERY_SET: &str = "base,river,abbot,hills-and-sheep,inns-and-cathedrals,\
    traders-and-builders,princess-and-dragon,under-the-big-top,tower,barn,bridges-castles";

fn read(sandbox: &Sandbox, name: &str) -> String {
    std::fs::read_to_string(sandbox.path().join(name)).unwrap()
}

#[test]
fn every_bot_plays_them_with_every_set_and_its_games_replay() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", &sandbox.ok("list example"));
    let bots = "greedy greedy-1 learned mcts:iterations=4 learned-mcts:iterations=4";
    let table = format!("--players 6 --sets {EVERY_SET} --deals 1 {RULES}");
    let summary =
        sandbox.json(&format!("match {bots} 'exec:python3 bot.py' {table} --record g.jsonl"));
    assert!(summary["entrants"].as_array().unwrap().iter().all(|entrant| entrant["forfeits"] == 0));
    let games = &summary["games"];
    assert!(sandbox.ok("replay g.jsonl").contains(&format!("{games} of {games} games agree")));
}

#[test]
fn every_study_plays_them() {
    let studies = [
        "study = 'flock'\nup_to = 2\nmap = 'full'",
        "study = 'balance'\ntile_luck = true\nrows = ['games', 'decisions']",
        "study = 'exploit'\nrounds = 1\nonly = ['flock']",
        "study = 'train'\nbot = 'learned'\ngenerations = 1\ntest_deals = 1",
    ];
    for study in studies {
        let sandbox = Sandbox::new();
        let rules = "[rules]\nhand_size = 3\nsmall_city_points = 2";
        sandbox.write("e.toml", &format!("deals = 2\n{study}\n{rules}"));
        let summary = sandbox.json("run e.toml --out out");
        assert!(summary["games"].as_u64() > Some(0) && summary["partial"] == false, "{study}");
        let stored = read(&sandbox, "out/experiment.toml");
        assert!(stored.contains("hand_size = 3") && stored.contains("small_city_points = 2"));
    }
}

#[test]
fn a_sweep_finds_no_change_at_their_defaults_and_less_for_cheap_small_cities() {
    let sandbox = Sandbox::new();
    let grid = "[grid]\nhand_size = [1, 3]\nsmall_city_points = ['usual', 0]";
    sandbox.write("e.toml", &format!("study = 'balance'\nmeasure = 'points.cities'\n{grid}"));
    let summary = sandbox.json("run e.toml --deals 100");
    let cities =
        |trial: &Value| trial["measures"]["points.cities"]["value"]["mean"].as_f64().unwrap();
    let cities: Vec<_> = summary["trials"].as_array().unwrap().iter().map(cities).collect();
    let [baseline, same, cheap, hand, both] = cities[..] else { panic!("{cities:?}") };
    assert!(same == baseline && cheap < baseline && hand != baseline && both < hand, "{cities:?}");
}

#[test]
fn at_their_defaults_they_are_stored_and_make_no_other_experiment() {
    for sets in ["base", "base,tower"] {
        let sandbox = Sandbox::new();
        let plain = format!("match random --deals 1 --sets {sets} --out out");
        sandbox.ok(&plain);
        let stored = read(&sandbox, "out/experiment.toml");
        assert!(stored.contains("hand_size = 1") && stored.contains("small_city"), "{stored}");
        let again =
            sandbox.run(&format!("{plain} --rule hand_size=1 --rule small_city_points=usual"));
        assert!(again.stderr.contains("Nothing was played"), "{}", again.stderr);
    }
}

#[test]
fn their_limits_are_stated() {
    Sandbox::new().assert_refusals(&[
        ("match random --rule hand_size=0", "from 1 to 7, not 0"),
        ("match random --rule hand_size=8", "from 1 to 7, not 8"),
        ("match random --rule small_city_points=old", "\"usual\" or a whole number from 0 to 100"),
    ]);
}

#[test]
fn the_viewer_shows_the_hands_and_tells_of_the_draws() {
    let sandbox = Sandbox::new();
    let turn =
        json!({ "drawn": ["bend", "cap", "junction"], "tile": "cap", "at": [0, 1], "rotation": 2 });
    let record = json!({
        "format": 1, "game": "carcassonne", "sets": ["base"], "players": 2, "unfinished": true,
        "rules": { "hand_size": 3 }, "turns": [turn],
        "pending": { "drawn": ["band", "straight", "monastery"], "tile": "band" },
    });
    sandbox.write("g.jsonl", &record.to_string());
    sandbox.ok("replay g.jsonl --html g.html");
    let page = read(&sandbox, "g.html");
    assert!(page.contains("Red draws 3 tiles and lays a tile at"));
    assert!(page.contains("Blue draws 3 tiles and picks a tile."));
    let shown = |id| page.matches(&format!("<title>{id}</title>")).count();
    assert_eq!(["junction", "monastery", "cap", "band"].map(shown), [3, 2, 0, 0]);
}

#[test]
fn advice_ranks_the_tiles_of_a_hand_also_when_the_turn_has_no_draw() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("match greedy --deals 1 --sets base {RULES} --record g.jsonl"));
    let mut record: Value =
        serde_json::from_str(read(&sandbox, "g.jsonl").lines().next().unwrap()).unwrap();
    let turns = record["turns"].as_array_mut().unwrap();
    let at = turns.iter().position(|turn| turn.get("drawn").is_none()).unwrap();
    let seat = turns[at]["seat"].clone();
    let rest = turns.drain(at..).filter(|turn| turn["seat"] == seat);
    let mut hand: Vec<_> = rest.map(|turn| turn["tile"].to_string()).collect();
    sandbox.write("cut.jsonl", &record.to_string());
    let advice = sandbox.json("advise cut.jsonl --rollouts 1");
    let [decision] = &advice["decisions"].as_array().unwrap()[..] else { panic!("{advice}") };
    assert_eq!([&advice["turn"], &decision["decision"]], [&json!(at + 1), &json!("pick")]);
    let moves = decision["moves"].as_array().unwrap().iter();
    let mut ranked: Vec<_> = moves.map(|option| option["move"]["pick"].to_string()).collect();
    ranked.sort();
    hand.sort();
    hand.dedup();
    assert_eq!(ranked, hand);
}
