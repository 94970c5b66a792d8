//! A balance study says when an effect on the seats is only that of the size of the pile.

use serde_json::Value;

use super::{cap, meadow, road, with_tiles};
use crate::Sandbox;

const ADDED: &str = "sets = 'small.toml,new.toml'";

/// The new tiles are three ordinary ones, which give the first seat the last turn.
fn with_study(keys: &str) -> Sandbox {
    let sandbox =
        with_tiles(&[cap("a", 1, 0, ""), road("b", 1, ""), meadow("c", 1, "'monastery'")]);
    sandbox
        .write("b.toml", &format!("study = 'balance'\nsets = 'small.toml'\ndeals = 1500\n{keys}"));
    sandbox
}

/// Of the first seat's win rate, by variant.
fn causes(summary: &Value) -> Vec<[&str; 2]> {
    let checks = summary["pile"].as_array().into_iter().flatten();
    let checks = checks.filter(|check| check["measure"] == "seat_advantage");
    checks.map(|check| ["variant", "cause"].map(|key| check[key].as_str().unwrap())).collect()
}

#[test]
fn an_effect_that_ordinary_tiles_also_have_is_told_apart_from_one_that_goes_beyond_them() {
    let variants = [
        format!("name = 'more'\n{ADDED}"),
        format!("name = 'favoured'\n{ADDED}\nhead_start.1 = 5"),
        "name = 'fewer'\ncopies = { wall = 5, lane = 5, chapel = 5 }".to_owned(),
        "name = 'same pile'\nhead_start.1 = 5".to_owned(),
    ];
    let sandbox = with_study(&variants.map(|keys| format!("[[variant]]\n{keys}\n")).concat());
    let summary = sandbox.json("run b.toml");
    assert_eq!(causes(&summary), [["more", "pile"], ["favoured", "beyond"], ["fewer", "pile"]]);
    let told = summary["answer"].to_string();
    assert!(told.contains("only the size of the pile") && told.contains("goes beyond"), "{told}");
}

#[test]
fn an_experiment_stored_without_the_check_is_whole_without_it_and_keeps_its_deals_with_it() {
    let variant = format!("[[variant]]\n{ADDED}");
    let sandbox = with_study(&format!("pile_check = false\n{variant}"));
    let unchecked = sandbox.json("run b.toml --out out");
    assert!(unchecked["answer"].to_string().contains("was not checked"), "{}", unchecked["answer"]);
    let stored = std::fs::read_to_string(sandbox.path().join("out/experiment.toml")).unwrap();
    assert!(stored.contains("pile_check = false"));
    for command in ["report out", "merge out --out copy", "run out/experiment.toml --out out"] {
        assert_eq!(sandbox.json(command), unchecked, "{command}");
    }
    sandbox.write(
        "b.toml",
        &format!("study = 'balance'\nsets = 'small.toml'\ndeals = 1500\n{variant}"),
    );
    let again = sandbox.run("run b.toml --out out");
    assert!(again.code == 0 && !again.stderr.contains("edited"), "{}", again.stderr);
    let checked = sandbox.json("report out");
    assert_eq!((&checked["trials"], causes(&checked).len()), (&unchecked["trials"], 1));
    assert_eq!(checked["games"], 3 * 1500);
}

#[test]
fn an_opening_about_the_seats_does_not_credit_the_tiles_with_what_their_number_does() {
    let opening = |keys: &str| {
        let sandbox = with_study(&format!(
            "measure = 'seat_advantage'\n[[variant]]\nname = 'more'\n{ADDED}\n{keys}"
        ));
        sandbox.json("run b.toml")["answer"][0].as_str().unwrap().to_owned()
    };
    assert!(opening("").ends_with("but as many ordinary tiles do the same."), "{}", opening(""));
    assert!(!opening("head_start.1 = 5").contains("ordinary"));
}

#[test]
fn nothing_more_is_played_unless_the_seats_clearly_change() {
    let summary = with_study(&format!("[[variant]]\n{ADDED}")).json("run b.toml --deals 5");
    assert!(summary["games"] == 10 && summary["pile"].is_null(), "{summary}");
}
