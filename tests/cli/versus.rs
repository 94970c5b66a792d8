use serde_json::json;

use crate::Sandbox;
use crate::reports::assert_opens_well;

#[test]
fn results_are_the_same_bytes_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let results = [1, 2, 8].map(|threads| {
        sandbox.ok(&format!(
            "match greedy random --players 3 --deals 70 --threads {threads} --out t{threads}"
        ));
        sandbox.results(&format!("t{threads}"))
    });
    assert!(results[0] == results[1] && results[0] == results[2]);
}

#[test]
fn random_play_gives_the_reference_figures() {
    let summary = Sandbox::new().json("match random random --sets base --deals 20k");
    for (seat, reference) in [19.56, 19.28].into_iter().enumerate() {
        let score = summary["seats"][seat]["score"]["mean"].as_f64().unwrap();
        // About three standard errors.
        assert!((score - reference).abs() < 0.2, "{score}");
    }
    assert!((summary["placements_per_turn"].as_f64().unwrap() - 27.23).abs() < 0.1);
}

#[test]
fn self_play_gives_each_entrant_exactly_the_even_share() {
    let summary = Sandbox::new().json("match random RANDOM:name=twin --players 4 --deals 30");
    assert_eq!(summary["games"], 30);
    for entrant in summary["entrants"].as_array().unwrap() {
        assert_eq!(entrant["win_rate"], json!({"mean": 0.25, "low": 0.25, "high": 0.25}));
    }
}

#[test]
fn one_deal_or_a_clean_sweep_claims_no_certainty() {
    let sandbox = Sandbox::new();
    for deals in [1, 8] {
        let sweep = format!("match random --rule head_start=999 --deals {deals} --out d{deals}");
        let first = &sandbox.json(&sweep)["seats"][0];
        assert_eq!(first["win_rate"]["mean"], 1.0);
        assert!(first["win_rate"]["low"].as_f64().unwrap() < 0.8);
        assert_eq!(first["margin"]["low"].is_null(), deals == 1);
        assert!(!sandbox.results(&format!("d{deals}")).values().any(|text| text.contains("NaN")));
    }
}

#[test]
fn a_stored_experiment_reruns_without_the_files_it_was_made_from() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/tiles.toml", include_str!("../../src/carcassonne/tiles/hills-and-sheep.toml"));
    sandbox.write("in/mine.toml", "algorithm = 'greedy'\n[carcassonne]\nflock = 3");
    sandbox.ok("match in/mine.toml random --sets base,in/tiles.toml --rule wolves=3 --rule copies.cap=9 --deals 9 --seed random --out a");
    std::fs::remove_dir_all(sandbox.path().join("in")).unwrap();
    sandbox.ok("run a/experiment.toml --out b");
    assert_eq!(sandbox.results("a"), sandbox.results("b"));
}

#[test]
fn a_folder_with_something_else_in_it_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.ok("match random --deals 5 --out a");
    let before = sandbox.results("a");
    assert!(sandbox.refused("match random --deals 5 --seed 2 --out a").contains("a: "));
    assert_eq!(sandbox.results("a"), before);
    sandbox.write("mine/seats.csv", "precious");
    assert!(sandbox.refused("match random --deals 5 --out mine").contains("not empty"));
}

#[test]
fn a_round_robin_rates_every_bot_and_gives_the_same_bytes_again() {
    let sandbox = Sandbox::new();
    let line = "match random greedy greedy:flock=1 --deals 45";
    let summary = sandbox.json(&format!("{line} --threads 1 --out a"));
    let pairs = summary["pairs"].as_array().unwrap();
    assert!(pairs.len() == 3 && pairs.iter().all(|pair| pair["deals"] == 15));
    assert!(pairs[0]["name"] == "random" && pairs[0]["ahead"]["high"].as_f64().unwrap() < 0.5);
    assert_opens_well(&summary);
    let elo = |place: usize| summary["entrants"][place]["elo"]["mean"].as_f64().unwrap();
    assert!(elo(0) < elo(1).min(elo(2)) && (elo(0) + elo(1) + elo(2)).abs() < 1e-6);
    assert!(summary["warnings"][0].as_str().unwrap().contains("never took a win"));
    let printed = sandbox.run("run a/experiment.toml --threads 3 --out b --verbose");
    assert!(printed.stdout.contains("Head to head") && printed.stderr.contains("A move, µs"));
    assert_eq!(sandbox.results("a"), sandbox.results("b"));
    let timings = std::fs::read_to_string(sandbox.path().join("a/timings.json")).unwrap();
    assert_eq!(timings.matches("microseconds_a_move").count(), 3);
}

#[test]
fn a_gauntlet_plays_only_the_first_bots_tables() {
    let summary = Sandbox::new()
        .json("match random greedy greedy:flock=1 greedy:flock=2 --gauntlet --deals 36");
    let pairs = summary["pairs"].as_array().unwrap();
    assert!(
        pairs.len() == 3
            && pairs.iter().all(|pair| pair["name"] == "random" && pair["deals"] == 12)
    );
    let [opening, answer] = [0, 1].map(|at| summary["answer"][at].as_str().unwrap());
    assert!(opening.starts_with("random loses to each of its 3 rivals: it wins "), "{opening}");
    assert!(
        answer.starts_with("Head to head, random is behind greedy, greedy:flock=1 and"),
        "{answer}"
    );
}

#[test]
fn the_sequential_test_stops_at_the_same_deal_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for (bots, result) in [("greedy random", "passed"), ("random greedy", "failed")] {
        let [one, many] = [1, 4].map(|threads| {
            sandbox.json(&format!(
                "match {bots} --sprt-elo -10,50 --threads {threads} --out {result}{threads}"
            ))
        });
        assert_eq!(
            (&one["sprt"]["result"], &one["sprt"]["elo"]),
            (&json!(result), &json!([-10.0, 50.0]))
        );
        assert!(assert_opens_well(&one).starts_with(&format!("The test is {result}")));
        assert!(one == many && one["deals"].as_u64().unwrap() < 200 && one["partial"] == false);
    }
    assert!(sandbox.ok("run passed1/experiment.toml --out again").contains("optimistic"));
    assert_eq!(sandbox.json("match greedy random --sprt --deals 1")["sprt"]["result"], "undecided");
}

#[test]
fn the_sequential_test_refuses_one_bot_under_any_two_names() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "algorithm = 'greedy'");
    sandbox.write("bot.py", "");
    #[cfg(unix)]
    {
        let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        std::fs::set_permissions(sandbox.path().join("bot.py"), executable).unwrap();
    }
    sandbox.write("program.toml", "command = 'python3 bot.py'");
    sandbox.write("twins.toml", "study = 'match'\nbots = ['random', 'random']\nsprt = true");
    let lines = [
        "match greedy greedy --sprt",
        "match greedy GREEDY:name=other --sprt-elo 0,5",
        "match mine.toml greedy --sprt --players 3",
        "match greedy:flock=4 bold:FLOCK=4 --sprt",
        "match program.toml 'exec:python3  \"bot.py\"' --sprt",
        "match program.toml 'exec:python3 ./bot.py' --sprt",
        "match 'exec:./bot.py --net=bot.py' 'exec:././bot.py --net=./bot.py' --sprt",
        "run twins.toml",
    ];
    sandbox.assert_refusals(&lines.map(|line| (line, "are the same bot")));
    assert!(!sandbox.path().join("results").exists());
}

#[test]
fn matches_past_their_limits_are_refused() {
    let sandbox = Sandbox::new();
    let crowd = format!("match {}", "random ".repeat(33));
    sandbox.write(
        "test.toml",
        "study = 'match'\nbots = ['random', 'greedy']\nsprt_errors = [0.05, 0]",
    );
    let cases = [
        (crowd.as_str(), "1 to 32 bots, not 33"),
        ("match random greedy greedy:flock=2 --sprt", "compares 2 bots, not 3"),
        ("match random greedy --sprt-elo 5,0", "--sprt-elo: expected a lower and then a higher"),
        ("match random greedy --sprt-elo 5", "--sprt-elo: expected two numbers"),
        ("run test.toml", "test.toml:3: expected an error rate"),
    ];
    sandbox.assert_refusals(&cases);
}

#[test]
fn results_say_when_a_time_budget_makes_them_unrepeatable() {
    let sandbox = Sandbox::new();
    let repeatable = |bot| {
        sandbox.json(&format!("match {bot} random --sets base --deals 1"))["repeatable"].clone()
    };
    assert_eq!(["greedy", "mcts:time=1"].map(repeatable), [true, false]);
}
