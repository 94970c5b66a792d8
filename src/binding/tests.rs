//! Random rules come back as the same game by every route.

use std::path::Path;

use serde_json::{Value, json};

use super::Bound;
use super::game::{AnyGame, adopt, unpack_game};
use crate::bots::SharedGame;
use crate::carcassonne::Carcassonne;
use crate::chance::{Rng, Seed};
use crate::game::Setup;
use crate::game::notation::{Heading, Origin, Record};
use crate::input::{Assignment, Setting, TextFile};
use crate::store::EXPERIMENT_FILE;
use crate::studies::{Experiment, Parameters};
use crate::wooly::Wooly;

const GAMES: u64 = 40;

fn one_of<'a, T>(items: &'a [T], rng: &mut Rng) -> &'a T {
    &items[rng.below(items.len() as u32) as usize]
}

/// It may be a value that the game refuses.
fn random_rule(rule: &Setting, rng: &mut Rng) -> String {
    let key = &rule.key;
    let words: Vec<&str> = rule.expected.split('"').skip(1).step_by(2).collect();
    match &rule.default {
        toml::Value::Boolean(_) => format!("{key}={}", rng.below(2) == 0),
        toml::Value::Array(_) if rng.below(2) == 0 => {
            format!("{key}.{}={}", 1 + rng.below(2), rng.below(7))
        }
        toml::Value::Array(_) => format!("{key}={},{}", rng.below(7), rng.below(7)),
        toml::Value::String(_) if rng.below(4) > 0 => format!("{key}={}", one_of(&words, rng)),
        _ => format!("{key}={}", rng.below(7)),
    }
}

/// Most are from `entangled`, so that they often meet, and one may come twice.
fn random_setup<G: Bound>(sets: &[&str], entangled: &[&str], rng: &mut Rng) -> Setup {
    let mut setup = Setup::new::<G>(sets, Path::new(""), 2 + rng.below(3) as usize).unwrap();
    let listed = G::build(&setup).unwrap().rules();
    for _ in 0..=rng.below(10) {
        let rule = if rng.below(3) > 0 {
            format!("{}={}", one_of(entangled, rng), rng.below(5))
        } else {
            random_rule(one_of(&listed, rng), rng)
        };
        setup.rules.push(Assignment::parse(&rule, "--rule").unwrap());
        if G::build(&setup).is_err() {
            setup.rules.pop();
        }
    }
    setup
}

/// With its `rules` changed by `edit` on the way.
fn through_a_record<G: Bound>(game: &G, edit: impl Fn(&mut Value)) -> G {
    let heading = Heading::new(game, game.sets(), Path::new(""));
    let mut record = serde_json::from_str(&heading.write(game, &Origin::default(), &[])).unwrap();
    edit(&mut record);
    Record::parse(&record.to_string()).unwrap().heading.build(Path::new("")).unwrap()
}

/// As a results folder stores it.
fn through_an_experiment<G: Bound>(parameters: &Parameters, keys: &str) -> G {
    let read = |text| Experiment::read(&TextFile::new("experiment", text), Path::new("")).unwrap();
    let mut experiment = read(keys);
    experiment.parameters = parameters.clone();
    let stored = experiment.prepare().unwrap().resolved().definition();
    G::build(&read(&stored.files[EXPERIMENT_FILE]).parameters.setup::<G>().unwrap()).unwrap()
}

fn comes_back_by_every_route<G: Bound>(sets: &[&[&str]], entangled: &[&str]) {
    for seed in 0..GAMES {
        let rng = &mut Seed::new(seed).rng();
        let sets = *one_of(sets, rng);
        let setup = random_setup::<G>(sets, entangled, rng);
        let game = G::build(&setup).unwrap();
        let packed = SharedGame::new(game.clone()).pack();
        let mut adopted = Parameters::default();
        adopt(&packed, &mut adopted).unwrap();
        let mut flags = adopted.clone();
        flags.rules = setup.rules.clone();
        let changed = game.rules().into_iter().filter(Setting::is_changed);
        let changed: Value = changed.map(|rule| (rule.key, json!(rule.value))).collect();
        let versus = "study = 'match'\nbots = ['random']";
        let routes = [
            ("record", through_a_record(&game, |_| ())),
            ("record with sorted keys", through_a_record(&game, Value::sort_all_objects)),
            (
                "record with totals",
                through_a_record(&game, |record| record["rules"] = changed.clone()),
            ),
            ("match of a pickle", through_an_experiment(&adopted, versus)),
            ("match", through_an_experiment(&flags, versus)),
            ("balance", through_an_experiment(&flags, "study = 'balance'\nbots = ['random']")),
        ];
        for (route, again) in routes {
            assert_eq!(again.rules(), game.rules(), "{route}: {:?}", setup.rules);
            assert_eq!(again.tile_fingerprint(), game.tile_fingerprint(), "{route}");
        }
        let unpickled = unpack_game(&packed).unwrap();
        assert_eq!(unpickled.describe(), SharedGame::new(game.clone()).describe());
        assert_eq!(unpickled.tiles(), game.tiles_json());
    }
}

#[test]
fn a_game_of_wooly_bully_comes_back_by_every_route() {
    let wolves = ["wolves", "wolves", "copies.wolf-red", "copies.wolf-black"];
    let entangled = [&wolves[..], &["hunters", "copies.hunter-blue"]].concat();
    comes_back_by_every_route::<Wooly>(&[&["wooly"], &["woody"]], &entangled);
}

#[test]
fn a_game_of_carcassonne_comes_back_by_every_route() {
    let sets: [&[&str]; 3] =
        [&["base"], &["base", "sheep-and-shepherds"], &["base", "inns-and-cathedrals", "tower"]];
    let entangled = ["copies.crossroads", "hand_size", "small_city_points", "floors", "floors.3"];
    comes_back_by_every_route::<Carcassonne>(&sets, &entangled);
}
