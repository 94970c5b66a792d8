//! `train`, and the bots that play by a network.

use serde_json::Value;

use crate::Sandbox;

const SHORT: &str = "train --sets base --deals 300 --generations 2 --test-deals 10";

fn low(estimate: &Value) -> f64 {
    estimate["low"].as_f64().unwrap()
}

#[test]
fn training_improves_a_bot_in_the_same_way_on_any_number_of_threads_and_after_a_break() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!("{SHORT} --threads 3 --out a"));
    assert!(low(&summary["confirmation"]["margin"]) > 0.0, "{summary}");
    assert!(crate::reports::assert_reads_well(&sandbox, "a").contains("the bot is stronger than"));
    assert_eq!(summary["curve"].as_array().unwrap().len(), 3);
    let whole = sandbox.results("a");
    let network = summary["network"].as_str().unwrap();

    // As if it had been stopped during the second generation.
    let stage = |name: &str| {
        let stages = sandbox.path().join("a/blocks/stages").read_dir().unwrap();
        let mut paths = stages.map(|stage| stage.unwrap().path());
        paths.find(|path| path.to_string_lossy().contains(name)).unwrap()
    };
    let written = || stage("/generation-1-").metadata().unwrap().modified().unwrap();
    let before = written();
    std::fs::remove_dir_all(stage("/generation-2-")).unwrap();
    sandbox.ok(&format!("{SHORT} --threads 1 --out a"));
    assert!(sandbox.results("a") == whole && written() == before);
    assert!(stage("/generation-2-").exists());

    // Another number of games would be another network, in the place of this one.
    let longer = sandbox.refused(&format!("{} --out a", SHORT.replace("300", "400")));
    assert!(longer.contains("`deals` is 300 there and 400 here"), "{longer}");
    assert!(longer.contains("`bellwether run a/experiment.toml --out a`"), "{longer}");

    // A match keeps its own copy of the network.
    sandbox.ok("match a/trained.toml random --sets base --deals 1 --out m");
    let played = sandbox.results("m");
    std::fs::remove_dir_all(sandbox.path().join("a")).unwrap();
    sandbox.ok("run m/experiment.toml --out again");
    assert!(sandbox.results("again") == played);
    assert!(sandbox.path().join(format!("again/{network}.net")).exists());
}

#[test]
fn the_recipes_of_the_built_in_networks_run_and_rerun_from_their_folders() {
    let root = env!("CARGO_MANIFEST_DIR").replace('\\', "/");
    for name in ["carcassonne-3", "wooly-2"] {
        let sandbox = Sandbox::new();
        let recipe = std::fs::read_to_string(format!("{root}/bots/training/{name}.toml")).unwrap();
        let recipe = recipe.replace("../..", &root).replace("test_deals =", "test_deals = 1 #");
        sandbox.write("e.toml", &recipe);
        assert_eq!(sandbox.json("run e.toml --deals 2 --out a")["training_games"], 2);
        sandbox.ok("run a/experiment.toml --out b");
        assert!(sandbox.results("a") == sandbox.results("b"));
    }
}

#[test]
fn a_training_too_short_to_change_the_network_says_so() {
    let printed = Sandbox::new().ok("train --bot learned --deals 1 --test-deals 1");
    assert!(printed.contains("too few to change the network"), "{printed}");
}

#[test]
fn the_newer_bots_beat_the_first_greedy() {
    let sandbox = Sandbox::new();
    for (bot, deals) in [("learned", 20), ("greedy", 60), ("learned-mcts:iterations=4", 14)] {
        let summary = sandbox.json(&format!("match {bot} greedy-1 --deals {deals}"));
        assert!(low(&summary["entrants"][0]["margin"]) > 0.0, "{bot}: {summary}");
    }
}

#[test]
fn flock_studies_advice_and_retuning_take_a_learned_bot() {
    let sandbox = Sandbox::new();
    sandbox.write("flock.toml", "study = 'flock'\nbot = 'learned'\nup_to = 3\ndeals = 2");
    assert_eq!(sandbox.json("run flock.toml")["thresholds"].as_array().unwrap().len(), 3);

    sandbox.ok("match learned --deals 1 --record games.jsonl");
    assert!(
        sandbox.ok("advise games.jsonl --turn 80 --bot learned --rollouts 1").contains("learned")
    );

    let study = "study = 'balance'\nbots = ['learned']\ndeals = 6\n[grid]\nwolves = [6]";
    let games = |first_line: &str| {
        sandbox.write("e.toml", &format!("{first_line}\n{study}"));
        sandbox.json("run e.toml")["games"].as_u64().unwrap()
    };
    assert_eq!(games("retune = true"), games("") + 12);
}

#[test]
fn a_bad_network_or_training_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let sound = include_str!("../../bots/carcassonne-1.net");
    sandbox.write("cut.net", &sound[..sound.len() / 2]);
    sandbox.write("changed.net", &sound.replacen("\n\"", "\n\"0000", 1));
    sandbox.write("other.net", include_str!("../../bots/wooly-1.net"));
    sandbox.write("foreign.net", "[layers]\nsize = 3");
    sandbox.write("huge.net", &sound.repeat(60));
    sandbox.write("mix.toml", "study = 'train'\n[[mix]]\nshare = 0.7\n[[mix]]\nshare = 0.7");
    sandbox.write("rule.toml", "study = 'train'\n[[mix]]\nshare = 0.5\nwolfs = 4");
    sandbox.assert_refusals(&[
        ("match learned:network=cut.net", "cut.net: the network is damaged: it is cut off"),
        ("match learned:network=changed.net", "do not match its hash"),
        ("match learned:network=other.net", "is for wooly, not carcassonne"),
        ("match learned:network=foreign.net", "not a network"),
        ("match learned:network=huge.net", "limit"),
        ("match learned:network=missing.net", "missing.net"),
        ("match learned:network=carcasonne-1", "did you mean `carcassonne-1`"),
        ("match learned:network=mix.toml", "unknown network"),
        ("match cut.net", "learned:network=cut.net"),
        ("match greedy:network=cut.net", "take the bot `learned`"),
        ("match greedy:flock=value", "needs a network"),
        ("match learned:network=cut.net --game wooly", "the network is damaged"),
        ("match learned:network=carcassonne-1 --game wooly", "unknown network"),
        ("train --bot random", "no evaluation to train"),
        ("train --learning-rate 5", "--learning-rate"),
        ("run mix.toml", "more than 1"),
        ("run rule.toml", "did you mean `wolves`"),
    ]);
}

#[test]
fn a_short_training_has_few_enough_generations_to_learn() {
    let summary = Sandbox::new().json("train --sets base --deals 300 --test-deals 10");
    assert_eq!(summary["curve"].as_array().unwrap().len(), 3);
    assert!(low(&summary["confirmation"]["margin"]) > 0.0, "{summary}");
}
