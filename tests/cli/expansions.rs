//! Every command and study, on a game with all the expansions.

use serde_json::Value;

use super::Sandbox;

const SETS: &str = "base,sheep-and-shepherds,inns-and-cathedrals,traders-and-builders,\
    princess-and-dragon,under-the-big-top,tower,barn,bridges-castles";

#[test]
fn a_match_has_their_sources_of_points_only_where_they_are_played() {
    let sandbox = Sandbox::new();
    let points = |sets: &str| {
        let mut summary = sandbox.json(&format!("match greedy --deals 6 --sets {sets}"));
        summary["entrants"][0]["points"].take()
    };
    let all = points(SETS);
    let base = points("base");
    for source in ["inns", "cathedrals", "goods", "pigs", "fairy", "circus", "acrobats", "barns"] {
        assert!(all[source]["mean"].as_f64() > Some(0.0) && base.get(source).is_none(), "{source}");
    }
}

#[test]
fn every_study_plays_them() {
    let studies = [
        "study = 'flock'\nup_to = 2\nmap = 'full'",
        "study = 'balance'\nmeasure = 'points.circus'\ntile_luck = true\nrows = ['games', 'decisions']\n[grid]\ndragon_steps = [2]",
        "study = 'exploit'\nrounds = 1\nonly = ['tower_threat']",
        "study = 'tune'\nrounds = 1",
        "study = 'train'\nbot = 'learned'\ngenerations = 1\ntest_deals = 1",
    ];
    for study in studies {
        let sandbox = Sandbox::new();
        sandbox.write("e.toml", &format!("deals = 2\nsets = '{SETS}'\n{study}"));
        let summary = sandbox.json("run e.toml --out out");
        assert!(summary["games"].as_u64() > Some(0) && summary["partial"] == false, "{study}");
        let fits_their_weights = summary.to_string().contains("barn_in_hand");
        assert_eq!(fits_their_weights, study.contains("tune"), "{study}");
    }
}

#[test]
fn a_measure_of_an_expansion_that_is_not_played_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("e.toml", "study = 'balance'\nsets = 'base,tower'\nmeasure = 'points.goods'");
    sandbox.assert_refusals(&[("run e.toml", "these sets have no goods")]);
}

#[test]
fn an_outside_bot_makes_every_decision_and_its_games_replay() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", &sandbox.ok("list example"));
    let command =
        format!("match 'exec:python3 bot.py' greedy --deals 1 --sets {SETS} --record g.jsonl");
    assert_eq!(sandbox.json(&command)["entrants"][0]["forfeits"], 0);
    assert!(sandbox.ok("replay g.jsonl --html g.html").contains("2 of 2 games agree"));
}

#[test]
fn advice_names_the_seat_that_steps_the_dragon() {
    let sandbox = Sandbox::new();
    sandbox.ok("match greedy --deals 1 --sets base,princess-and-dragon --record g.jsonl");
    let text = std::fs::read_to_string(sandbox.path().join("g.jsonl")).unwrap();
    let record: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    let turns = record["turns"].as_array().unwrap();
    let seats = |at: usize| {
        let advice =
            sandbox.json(&format!("advise g.jsonl --turn {} --rollouts 1 --bot random", at + 1));
        let steps = advice["decisions"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|decision| decision["decision"] == "dragon");
        steps
            .map(|step| {
                assert!(step["legal"].as_u64() > Some(1));
                step["seat"].as_u64().unwrap()
            })
            .collect::<Vec<_>>()
    };
    let walks = (0..turns.len()).rev().filter(|&at| turns[at]["dragon"].get(5).is_some());
    assert!(walks.map(seats).any(|seats| seats.contains(&1) && seats.contains(&2)));
}

#[test]
fn advice_on_a_ransom_is_of_the_turn_that_it_begins() {
    let sandbox = Sandbox::new();
    sandbox.ok("match random --deals 1 --sets base,tower --rule head_start=9,9 --record g.jsonl");
    let text = std::fs::read_to_string(sandbox.path().join("g.jsonl")).unwrap();
    let mut record: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    let turns = record["turns"].as_array_mut().unwrap();
    let at = turns.iter().position(|turn| turn["ransom"].is_string()).unwrap();
    let seat = turns.drain(at..).next().unwrap()["seat"].as_u64().unwrap() + 1;
    sandbox.write("cut.jsonl", &record.to_string());
    let advice = sandbox.ok("advise cut.jsonl --rollouts 1 --bot random --verbose");
    let words: Vec<_> = advice.split_whitespace().collect();
    let advice = words.join(" ");
    assert!(advice.contains(&format!("turn {}, of seat {seat}", at + 1)), "{advice}");
    let moves = sandbox.json("advise cut.jsonl --rollouts 1 --bot random").to_string();
    // Words count seats from 1, and the protocol from 0.
    assert!(advice.contains(&format!(" player {} ", 3 - seat)), "{advice}");
    assert!(moves.contains(&format!("meeple from {}", 2 - seat)), "{moves}");
}

#[test]
fn a_rule_that_cannot_bear_on_the_sets_is_named_in_a_caveat() {
    let caveats = |sets: &str| {
        let command = format!("match random --deals 1 --rule dragon_steps=3 --sets {sets}");
        Sandbox::new().ok(&command).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(
        caveats("base,tower").contains("`dragon_steps` changes nothing: these sets have no dragon")
    );
    let all = caveats(SETS);
    assert!(!all.contains("dragon_steps") && all.matches("not read from").count() == 3, "{all}");
}
