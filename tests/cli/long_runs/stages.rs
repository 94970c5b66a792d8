//! A study whose later stages depend on its earlier ones.

use super::*;

const FLOCK: &str = "study = 'flock'\nup_to = 3\ndeals = 6";
const TUNE: &str = "study = 'tune'\nrounds = 2\ndeals = 6";

#[test]
fn a_study_in_stages_is_killed_resumed_and_extended_to_the_bytes_of_a_plain_run() {
    let sandbox = Sandbox::new();
    sandbox.write("f.toml", FLOCK);
    sandbox.ok("run f.toml --deals 2 --out a");
    drop(sandbox.under_way("run f.toml --deals 1M", "a"));
    let mut stopped = sandbox.under_way("run f.toml --deals 1M", "a");
    stopped.signal("INT");
    assert_eq!((stopped.code(), &sandbox.summary("a")["partial"]), (Some(130), &true.into()));
    let deals = sandbox.summary("a")["deals"].as_u64().unwrap() + 3;
    assert_says(&sandbox.told(0, &format!("run f.toml --deals {deals} --out a")), "Resuming");
    let plain = sandbox.ok(&format!("run f.toml --deals {deals} --out plain"));
    assert_eq!(sandbox.results("a"), sandbox.results("plain"));
    assert_eq!(sandbox.ok("report a"), plain);
}

#[test]
fn a_study_in_stages_is_sharded_and_merged_stage_by_stage() {
    [FLOCK, TUNE].into_iter().for_each(shard_and_merge);
}

#[test]
fn extending_a_fit_gives_the_bot_of_a_plain_run() {
    let sandbox = Sandbox::new();
    sandbox.write("t.toml", TUNE);
    for line in ["--deals 3 --out a", "--out a", "--out plain"] {
        sandbox.ok(&format!("run t.toml {line}"));
    }
    assert_eq!(sandbox.results("a"), sandbox.results("plain"));
    assert_eq!(sandbox.text("a/tuned.toml"), sandbox.text("plain/tuned.toml"));
}

fn shard_and_merge(experiment: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("f.toml", experiment);
    let mut stage = String::new();
    let mut rounds = 0;
    loop {
        for index in 1..=2 {
            sandbox.ok(&format!("run f.toml --shard {index}/2 {stage} --out p{index}"));
        }
        let merged = sandbox.run("merge p1 p2 --out whole --json --quiet");
        assert_eq!(
            (merged.code, merged.stderr.contains("overlap")),
            (0, false),
            "{}",
            merged.stderr
        );
        rounds += 1;
        let summary: serde_json::Value = serde_json::from_str(&merged.stdout).unwrap();
        let Some(next) = summary["next_stage"].as_str() else { break };
        stage = format!("--stage {next}");
        assert_eq!(sandbox.shell("rm -r p1 p2 && cp -R whole p1 && cp -R whole p2").code, 0);
    }
    sandbox.ok("run f.toml --out plain");
    assert!(rounds > 1);
    assert_eq!(sandbox.results("whole"), sandbox.results("plain"));
}
