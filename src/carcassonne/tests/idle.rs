//! Marks that do nothing in the game that is asked for.

use super::{build, game};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::tally::Source;
use crate::game::{Configurable, Measured, Tallied};

/// The caveats about a cap with these keys for its city and these `marks`.
fn caveats(city: &str, marks: &str, sets: &[&str], rules: &[&str]) -> String {
    let tile = format!(
        "[[tile]]\nid = 'mine'\ncount = 1\nedges = 'CFFF'\n\
         cities = [{{ edges = ['N']{city} }}]\nmarks = [{marks}]"
    );
    let caveats = build(sets, rules, &tile).unwrap().caveats().into_iter();
    caveats.filter(|caveat| caveat.starts_with("On the tiles of own")).collect()
}

#[test]
fn a_mark_that_the_sets_give_no_use_is_named() {
    for (city, marks, idle_with, useful_with, what) in [
        ("", "'geese'", "hills-and-sheep", "sheep-and-shepherds", "geese do nothing"),
        ("", "'geese'", "abbot", "sheep-and-shepherds", "geese do nothing"),
        ("", "'garden'", "river", "abbot", "gardens do nothing"),
        (", castle = false", "", "abbot", "bridges-castles", "`castle = false` does nothing"),
    ] {
        assert!(caveats(city, marks, &[idle_with], &[]).contains(what), "{what}");
        assert_eq!(caveats(city, marks, &[useful_with], &[]), "");
    }
}

#[test]
fn a_mark_that_the_rules_give_no_use_is_named() {
    let cases: [(&str, &str, &[&str], &str); 7] = [
        ("", "'geese'", &["geese_points=0"], "geese do"),
        ("", "'vineyard'", &["vineyard_points=0"], "vineyards do"),
        ("", "'tower'", &["floors=0"], "towers do"),
        ("", "'circus'", &["animal_tokens=0"], "circuses pay"),
        ("", "'acrobats'", &["acrobat_points=0"], "acrobats pay"),
        (", goods = 'wine'", "", &["goods_points=0"], "goods do"),
        (", shields = 1", "", &["shield_points=0", "shield_end_points=0"], "shields do"),
    ];
    for (city, marks, rules, what) in cases {
        let sets = ["sheep-and-shepherds"];
        assert!(caveats(city, marks, &sets, rules).contains(what), "{what}");
        assert_eq!(caveats(city, marks, &sets, &[]), "");
    }
}

#[test]
fn vineyards_are_named_if_there_is_nothing_for_them_to_add_to() {
    let rules = ["copies.monastery=0", "copies.monastery-road=0"];
    assert!(caveats("", "'vineyard'", &[], &rules).contains("vineyards do nothing"));
    assert_eq!(caveats("", "'vineyard'", &["abbot"], &rules), "");
}

#[test]
fn the_gardens_of_the_built_in_base_set_need_no_word() {
    assert!(game(&["base"], 2, &[]).caveats().is_empty());
}

#[test]
fn a_game_without_expansions_lists_the_sources_that_the_default_game_can_pay() {
    let default = game(Carcassonne::DEFAULT_SETS, 2, &[]);
    let can_pay = |source: &&str| default.lacks(&format!("points.{source}")).is_none();
    let paying: Vec<&str> = Source::NAMES.into_iter().filter(can_pay).collect();
    assert_eq!(game(&["base"], 2, &[]).sources(), paying);
}
