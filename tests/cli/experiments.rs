use std::path::Path;

use super::Sandbox;

fn keep_only_names(bots: &mut toml::Value) {
    match bots {
        toml::Value::Array(bots) => bots.iter_mut().for_each(keep_only_names),
        bot => *bot = bot["name"].clone(),
    }
}

#[test]
fn every_file_in_experiments_is_listed_runs_by_name_and_has_current_results() {
    let sandbox = Sandbox::new();
    let listed = sandbox.ok("list experiments");
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("experiments").read_dir().unwrap();
    let files: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let text = sandbox.ok(&format!("list experiments {name}"));
        assert!(listed.contains(name) && text.starts_with("# "), "{name}");
        let summary = sandbox.json(&format!("run {name} --deals 2 --out {name}"));
        assert!(summary["games"].as_u64() > Some(0) && summary["partial"] == false, "{name}");
        assert!(sandbox.results(name).contains_key("report.html"), "{name}");
        // The published results are of the same question, but keep the bots that played them.
        let published = format!("{}/results/{name}/experiment.toml", env!("CARGO_MANIFEST_DIR"));
        sandbox.ok(&format!("run {} --deals 2 --out old-{name}", shell_words::quote(&published)));
        let [now, then] = [name.to_owned(), format!("old-{name}")].map(|folder| {
            let stored = sandbox.path().join(folder).join("experiment.toml");
            let mut keys: toml::Table = std::fs::read_to_string(stored).unwrap().parse().unwrap();
            for key in ["bot", "bots", "against"] {
                keys.get_mut(key).into_iter().for_each(keep_only_names);
            }
            // These bear only on a study that retunes, or that changes the size of the pile.
            if keys.get("retune") == Some(&false.into()) {
                keys.remove("nudge");
            }
            if summary["pile"].is_null() {
                keys.remove("pile_check");
            }
            keys
        });
        assert_eq!(now, then, "{name}");
    }
}

#[test]
fn a_dry_run_counts_the_games_of_every_study_and_writes_nothing() {
    let studies = [
        "study = 'match'\nbots = ['random', 'greedy']\nplayers = 3",
        "study = 'flock'\nup_to = 3",
        "study = 'tune'\nrounds = 2",
        "study = 'balance'\nladder = [1]\n[grid]\nfocal.shepherd = [true, false]",
        "study = 'balance'\nretune = true\n[find]\nsetting = 'wolves'\nvalues = [2, 3]",
    ];
    for study in studies {
        let sandbox = Sandbox::new();
        sandbox.write("e.toml", &format!("deals = 2\n{study}"));
        let planned = sandbox.json("run e.toml --dry-run");
        assert_eq!(sandbox.path().read_dir().unwrap().count(), 1);
        assert!(planned["seconds"].as_f64() > Some(0.0));
        let most = planned["games"].as_u64();
        let played = sandbox.json("run e.toml")["games"].as_u64();
        let exact = planned["games_is_upper_bound"] == false;
        assert!(played > Some(0) && if exact { played == most } else { played <= most }, "{study}");
    }
}

#[test]
fn a_wrong_name_or_path_points_to_the_built_in_experiment() {
    Sandbox::new().assert_refusals(&[
        ("run wolfs", "unknown experiment `wolfs` (did you mean `wolves`?)"),
        ("run train", "`train` is a kind of study"),
        ("run experiments/wolves.toml", "the built-in experiment is `bellwether run wolves`"),
    ]);
}
