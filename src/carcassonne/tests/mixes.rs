//! The core agrees with the referee on random mixes of all the sets.

use std::collections::BTreeSet;

use super::house_rules::fields_and_walls;
use super::properties::{agree, assert_met, changed_rules};
use super::referee::Style;
use super::{EVERY_2014, marked_tiles, own_set, setup, with_tiles, without_tiles};
use crate::chance::{Rng, Seed};
use crate::game::Setup;
use crate::input::Assignment;

pub(super) fn one_of<T: Copy>(options: &[T], rng: &mut Rng) -> T {
    options[rng.below(options.len() as u32) as usize]
}

/// The base game, and each other set more often than not.
fn mix(rng: &mut Rng) -> Vec<&'static str> {
    let shepherds = one_of(&["hills-and-sheep", "sheep-and-shepherds"], rng);
    let inns = one_of(&["inns-and-cathedrals", "inns-and-cathedrals-2025"], rng);
    let others = ["river", "abbot", shepherds, inns].into_iter().chain(EVERY_2014[5..].to_vec());
    ["base"].into_iter().chain(others.filter(|_| rng.below(3) > 0)).collect()
}

/// What the referee met in so many games, each with the setup that `make` gives for its players.
/// It plays on, to ten times as many, until it has met the `rare` situations.
pub(super) fn play(
    games: u64,
    make: impl Fn(usize, &mut Rng) -> Setup,
    rare: &[&str],
) -> BTreeSet<&'static str> {
    let game = |number: u64| {
        let mut rng = Seed::new(number).rng();
        let mut setup = make(2 + number as usize % 5, &mut rng);
        setup.pair_decks = rng.below(4) == 0;
        let style = one_of(&[Style::Anywhere, Style::Compact, Style::Compact], &mut rng);
        agree(&setup, &[style], rng.seed())
    };
    let mut met = BTreeSet::new();
    for number in 0..10 * games {
        if number >= games && rare.iter().all(|situation| met.contains(situation)) {
            break;
        }
        met.extend(game(number));
    }
    met
}

fn published(players: usize, rng: &mut Rng) -> Setup {
    setup(&mix(rng), players, &[])
}

fn changed(players: usize, rng: &mut Rng) -> Setup {
    let sets = mix(rng);
    let rules = changed_rules(&sets, players, rng);
    let rules: Vec<_> = rules.iter().map(String::as_str).collect();
    setup(&sets, players, &rules)
}

fn tiles_of(set: &str) -> Vec<toml::Value> {
    let file: toml::Table = toml::from_str(&setup(&[set], 2, &[]).sets[0].file.text).unwrap();
    file["tile"].as_array().unwrap().clone()
}

/// A small deck of base and river tiles with marks at random, so that the expansions meet on every
/// turn and on one tile. The marks are in play with the figures of their expansions, or without.
pub(super) fn crowded(players: usize, rng: &mut Rng) -> Setup {
    let sets = mix(rng);
    let base = tiles_of("base");
    let named = |start| {
        let ids = base.iter().map(|tile| (tile, tile["id"].as_str().unwrap()));
        ids.filter(|&(_, id)| id != "start" && id.starts_with(start))
            .map(|(kind, _)| kind)
            .collect::<Vec<_>>()
    };
    let any = named("");
    let usual = named(one_of(&["", "cap", "caps-"], rng));
    let mut tiles = if sets.contains(&"river") { tiles_of("river") } else { Vec::new() };
    for tile in &mut tiles {
        mark_at_random(tile, None, rng);
    }
    for number in 0..30 {
        let mut tile = one_of(if number % 4 == 0 { &any } else { &usual }, rng).clone();
        tile["id"] = format!("own-{number}").into();
        tile["count"] = (1 + rng.below(3)).into();
        mark_at_random(&mut tile, ["start", "volcano"].get(number).copied(), rng);
        tiles.push(tile);
    }
    let own = toml::toml! { name = "own" tile = tiles };
    let mut rules = vec!["castles=[9]", "bridges=[9]", "floors=[15]", "animal_tokens=[2, 2, 2]"];
    rules.push(one_of(&["pyramid=2", "pyramid=3", "ransom=20"], rng));
    let mut setup = setup(&[], players, &rules);
    setup.sets.push(own_set(&own.to_string()));
    setup.sets.extend(sets.into_iter().skip(1).map(without_tiles));
    setup
}

/// A small deck in which the pile may run down to its dragon tiles while the volcano is in a hand.
fn one_volcano(players: usize, _: &mut Rng) -> Setup {
    let tiles = marked_tiles(&[("start", 1), ("volcano", 1), ("dragon", 6), ("hill", 12)]);
    with_tiles(&[], players, &[], &tiles)
}

fn mark_at_random(tile: &mut toml::Value, needed: Option<&str>, rng: &mut Rng) {
    const MARKS: [&str; 9] =
        ["volcano", "dragon", "portal", "tower", "circus", "acrobats", "hill", "vineyard", "geese"];
    let mut marks: BTreeSet<_> = MARKS.into_iter().filter(|_| rng.below(7) == 0).collect();
    marks.extend(needed);
    // A tile file may not have these together.
    let is_river = tile["edges"].as_str().unwrap().contains('W');
    if is_river || marks.contains("start") || marks.contains("volcano") {
        marks.retain(|&mark| mark != "dragon" && !(is_river && mark == "hill"));
    }
    tile["marks"].as_array_mut().unwrap().extend(marks.into_iter().map(Into::into));
    for city in tile["cities"].as_array_mut().unwrap() {
        let (key, value): (_, toml::Value) = match rng.below(10) {
            0 => ("cathedral", true.into()),
            1 => ("princess", true.into()),
            2 => ("castle", false.into()),
            3 => ("goods", one_of(&["wine", "grain", "cloth"], rng).into()),
            _ => continue,
        };
        city.as_table_mut().unwrap().insert(key.to_owned(), value);
    }
    if !tile["roads"].as_array().unwrap().is_empty() && rng.below(4) == 0 {
        tile.as_table_mut().unwrap().insert("inns".to_owned(), vec![0].into());
    }
}

#[test]
fn the_referee_agrees_on_random_mixes_of_sets() {
    let met = play(30, published, &["ransom before a second tile"]);
    assert_met(&met, &["inns", "cathedrals", "goods", "pig", "second tile", "no third tile"]);
    assert_met(&met, &["builder abandoned", "pig abandoned", "princess", "fairy bonus"]);
    assert_met(&met, &["dragon barred by the fairy", "dragon in a dead end"]);
    assert_met(&met, &["shepherd eaten", "abbot eaten", "acrobat eaten", "eaten on a tower"]);
    assert_met(&met, &["ransom", "ransom before a second tile", "too poor for a ransom"]);
    assert_met(&met, &["own meeple captured", "abbot captured", "acrobat captured"]);
    assert_met(&met, &["pyramid scored", "ringmaster bonus", "shepherd at a circus"]);
    assert_met(&met, &["needed bridge", "bridge on a neighbour", "free bridge"]);
    assert_met(&met, &["castle scored", "castle in another's turn"]);
    assert_met(&met, &["farmer under a new barn", "farmer joins a barn", "two barns on a field"]);
}

#[test]
fn the_referee_agrees_on_random_mixes_of_sets_under_changed_rules() {
    assert_met(
        &play(20, changed, &[]),
        &["no animal left", "empty bag", "pyramid scored", "ransom"],
    );
}

#[test]
fn the_referee_agrees_on_tiles_of_ones_own_with_any_marks() {
    let met = play(100, crowded, &["two castles from one tile"]);
    assert_met(&met, &["two castles from one tile", "castle chain", "safe in a castle"]);
    assert_met(&met, &["far half of a castle at a circus", "no animal left", "pig at a barn"]);
    assert_met(&met, &["shepherd through a portal", "abbot through a portal"]);
    assert_met(&met, &["fairy point for a shepherd", "herded with the fairy"]);
    assert_met(&met, &["acrobat joins the fairy", "fairy points for two acrobats"]);
    assert_met(&met, &["exchange", "captured from a tower", "second tile without the builder"]);
    assert_met(&met, &["bridged, not discarded"]);
}

/// A small deck in which the dragon is always near a shepherd, and the fairy near an abbot.
fn dragons_and_gardens(players: usize, rules: &[&str]) -> Setup {
    let tiles = marked_tiles(&[("start", 1), ("volcano", 2), ("dragon", 10), ("garden", 10)]);
    let mut setup = with_tiles(&["abbot"], players, rules, &tiles);
    setup.sets.extend(["sheep-and-shepherds", "princess-and-dragon"].map(without_tiles));
    setup
}

#[test]
fn the_referee_agrees_on_both_values_of_the_rulings_on_the_dragon_and_the_fairy() {
    let changed = ["herd_before_dragon=true", "fairy_pays_recalled_abbot=true"];
    for (rules, rare) in [
        (&[][..], ["eaten before herding", "no fairy bonus on recall"]),
        (&changed, ["herded before the dragon", "fairy bonus on recall"]),
    ] {
        assert_met(&play(10, |players, _| dragons_and_gardens(players, rules), &rare), &rare);
    }
}

#[test]
fn the_referee_agrees_under_the_house_rules() {
    let with_house_rules = |players, rng: &mut Rng| {
        let walls = |players, _: &mut Rng| fields_and_walls(players, [6, 14]);
        let mut setup =
            one_of(&[published, changed, crowded, walls, one_volcano], rng)(players, rng);
        let rules = [("hand_size", 1 + rng.below(7)), ("small_city_points", rng.below(9))];
        setup.rules.extend(rules.map(|(key, value)| Assignment::new(key, value, "")));
        setup
    };
    let rare = ["volcano held with only dragons left"];
    let met = play(40, with_house_rules, &rare);
    assert_met(&met, &rare);
    assert_met(&met, &["tile kept that fits nowhere", "nothing in hand fits", "second tile"]);
    assert_met(&met, &["seat without a tile", "turn ends in discards"]);
}

/// A small deck in which each player soon holds several kinds of prisoner, whom nobody can ransom.
fn towers(_: usize, _: &mut Rng) -> Setup {
    let tiles = marked_tiles(&[("start", 1), ("tower", 25), ("garden", 25)]);
    let mut setup = with_tiles(&["abbot"], 2, &["floors=[15]", "ransom=20"], &tiles);
    setup.sets.extend(["inns-and-cathedrals", "tower"].map(without_tiles));
    setup
}

#[test]
fn the_referee_agrees_on_an_exchange_of_prisoners_with_a_choice() {
    let rare = ["exchange with a choice"];
    assert_met(&play(30, towers, &rare), &rare);
}

#[test]
#[ignore = "takes a minute"]
fn the_referee_agrees_on_enough_games_to_meet_the_rarest_situations() {
    let met = [play(300, published, &[]), play(300, changed, &[]), play(1000, crowded, &[])];
    let met = met.into_iter().flatten().collect();
    assert_met(&met, &["no fairy bonus on recall", "discarded, not bridged"]);
}
