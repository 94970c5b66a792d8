use serde_json::json;

use crate::Sandbox;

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
