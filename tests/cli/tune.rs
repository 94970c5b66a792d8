use crate::Sandbox;
use crate::reports::assert_opens_well;

#[test]
fn tuning_mends_a_spoilt_weight_and_writes_a_bot_that_plays() {
    let sandbox = Sandbox::new();
    let summary =
        sandbox.json("tune --bot greedy:meeple=0 --sets base --rounds 4 --deals 64 --out fit");
    assert!(summary["weights"]["meeple"].as_f64().unwrap() > 1.0, "{summary}");
    assert!(summary["confirmation"]["margin"]["low"].as_f64().unwrap() > 0.0, "{summary}");
    assert!(assert_opens_well(&summary).starts_with("The tuned bot is stronger than greedy with"));
    let listed = sandbox.ok("list bots fit/tuned.toml");
    assert!(listed.contains(&summary["weights"]["meeple"].to_string()));
    sandbox.ok("match fit/tuned.toml random --deals 1");
}

#[test]
fn a_bot_without_weights_cannot_be_tuned() {
    assert!(Sandbox::new().refused("tune --bot random").contains("no evaluation"));
}

#[test]
fn every_bot_of_the_roster_beats_random() {
    let sandbox = Sandbox::new();
    let searchers = ["mcts:iterations=8", "mcts-strong:iterations=8", "mcts-plain:iterations=150"];
    for bot in ["greedy", "timid", "bold", "no-shepherd"].iter().chain(&searchers) {
        let summary = sandbox.json(&format!("match {bot} random --deals 1"));
        assert!(summary["entrants"][0]["margin"]["mean"].as_f64().unwrap() > 10.0, "{bot}");
    }
}

#[test]
fn the_nudge_is_small_unless_a_file_of_the_first_format_names_none() {
    let sandbox = Sandbox::new();
    let fit = |first_line: &str| {
        let rest = "study = 'tune'\nbot = 'greedy-1'\nrounds = 1\ndeals = 16";
        sandbox.write("e.toml", &format!("{first_line}\n{rest}"));
        sandbox.json("run e.toml")["weights"].take()
    };
    assert_eq!([fit(""), fit("format = 1")], [fit("nudge = 0.03"), fit("nudge = 0.08")]);
    assert_ne!(fit(""), fit("format = 1"));
    assert!(sandbox.refused("tune --nudge 0").contains("--nudge"));
}
