//! The core agrees with the referee on every legal move and every point, turn by turn.

use std::collections::BTreeSet;

use super::referee::{self, Style};
use super::setup;
use crate::carcassonne::Carcassonne;
use crate::chance::{Rng, Seed};
use crate::game::{Configurable, Setup};

/// Every choice of built-in sets that has a first tile and at most one edition.
fn combinations() -> Vec<Vec<&'static str>> {
    let mut all = Vec::new();
    for land in [&["base"][..], &["base", "river"], &["river"]] {
        for abbot in [&[][..], &["abbot"]] {
            for sheep in [&[][..], &["hills-and-sheep"], &["sheep-and-shepherds"]] {
                all.push([land, abbot, sheep].concat());
            }
        }
    }
    all
}

pub(super) fn agree(setup: &Setup, styles: &[Style], seed: Seed) -> BTreeSet<&'static str> {
    let game = Carcassonne::build(setup).unwrap();
    let sets: Vec<_> = setup.sets.iter().map(|set| &set.file.name).collect();
    let play = |(number, &style)| {
        println!("{sets:?}, {} players, {style:?}, {seed:?}", setup.players);
        referee::play(setup, &game, style, seed.child(number))
    };
    (0..).zip(styles).flat_map(play).collect()
}

pub(super) fn assert_met(met: &BTreeSet<&str>, situations: &[&str]) {
    let missed: Vec<_> = situations.iter().filter(|&name| !met.contains(name)).collect();
    assert!(missed.is_empty(), "no game reached {missed:?}");
}

#[test]
fn the_referee_agrees_on_every_combination_of_sets_for_two_to_six_players() {
    let mut met = BTreeSet::new();
    for (number, sets) in (0..).zip(combinations()) {
        for players in 2..=6 {
            let styles = [Style::Anywhere, Style::Compact];
            let seed = Seed::new(number);
            met.extend(agree(&setup(&sets, players, &[]), &styles, seed.child(players as u64)));
        }
    }
    assert_met(&met, &["discard", "tie", "outnumbered", "surrounded abbot", "vineyard on recall"]);
    assert_met(&met, &["enclosed by its owner", "enclosed earlier", "two draws", "geese"]);
    assert_met(&met, &["shared flock", "wolf on a shared field"]);
    assert_met(&met, &["tie lost to a hill", "last draw of an enclosed flock"]);
}

/// A new value for every rule, and more copies of the tiles that make odd situations.
pub(super) fn changed_rules(sets: &[&str], players: usize, rng: &mut Rng) -> Vec<String> {
    let mut rules = Vec::new();
    for rule in super::game(&["base"], 2, &[]).rules() {
        let mut list = |length, bound| {
            format!("{:?}", (0..length).map(|_| rng.below(bound)).collect::<Vec<_>>())
        };
        let value = match rule.key.as_str() {
            "sheep_tokens" => [list(9, 4), list(2, 2)][players % 2].clone(),
            "head_start" => list(players, 20),
            "animal_tokens" => [list(9, 4), list(3, 2)][players % 2].clone(),
            "floors" | "bridges" | "castles" => list(1 + players % 5, 12),
            // The big meeple and the ringmaster count towards the limit.
            "meeples" if sets.iter().any(|set| set.starts_with("inns") || set.ends_with("top")) => {
                rng.below(10).to_string()
            }
            "meeples" => rng.below(16).to_string(),
            // A test of their own adds these.
            "hand_size" | "small_city_points" => continue,
            "big_meeple" => (1 + rng.below(5)).to_string(),
            "pyramid" => (1 + rng.below(4)).to_string(),
            "wolves" => rng.below(3).to_string(),
            "farmers" => (rng.below(4) > 0).to_string(),
            "herd_before_dragon" | "fairy_pays_recalled_abbot" => (rng.below(2) > 0).to_string(),
            "enclosed_placement" => ["next-turn", "at-once"][rng.below(2) as usize].to_owned(),
            _ => rng.below(12).to_string(),
        };
        rules.push(format!("{}={value}", rule.key));
    }
    let odd_tiles = [
        ("river", "river-bend"),
        ("sheep-and-shepherds", "ss-split-geese"),
        ("hills-and-sheep", "hs-split-vineyard"),
        ("hills-and-sheep", "hs-corner-hill"),
    ];
    let in_play = odd_tiles.iter().filter(|(set, _)| sets.contains(set));
    rules.extend(in_play.map(|(_, tile)| format!("copies.{tile}={}", rng.below(20))));
    rules
}

#[test]
fn the_referee_agrees_under_changed_rules() {
    let mut met = BTreeSet::new();
    let mut rng = Seed::new(1).rng();
    for sets in combinations() {
        for players in 2..=6 {
            let rules = changed_rules(&sets, players, &mut rng);
            let rules: Vec<&str> = rules.iter().map(String::as_str).collect();
            met.extend(agree(&setup(&sets, players, &rules), &[Style::Compact], rng.seed()));
        }
    }
    assert_met(&met, &["empty bag", "herded on placement", "river discard"]);
}
