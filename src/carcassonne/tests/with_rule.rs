//! Rules set from the library.

use super::{ALL_2025, assert_refused, game};
use crate::game::Configurable;

#[test]
fn rules_set_one_by_one_give_the_game_that_the_flags_do() {
    let rules = [
        "copies.cap=0",
        "wolves=5",
        "sheep_tokens=1,2,3",
        "Enclosed-Placement=at-once",
        "copies.bend=20",
        "farmers=false",
        "wolves=1",
        "copies.bend=8",
    ];
    let pairs = rules.iter().filter_map(|rule| rule.split_once('='));
    let chained = pairs
        .fold(game(&ALL_2025, 3, &[]), |game, (key, value)| game.with_rule(key, value).unwrap());
    let flagged = game(&ALL_2025, 3, &rules);
    assert_eq!(chained.rules(), flagged.rules());
    assert_eq!(chained.tile_fingerprint(), flagged.tile_fingerprint());
}

#[test]
fn a_bad_rule_is_refused_with_its_cause() {
    for (key, value, cause) in [
        ("wolfs", "3", "did you mean `wolves`?"),
        ("wolves", "99", "from 0 to 20"),
        ("head_start", "0,0,5", "past the 2 in play"),
        ("copies.cap", "300", "past the limit of 320"),
    ] {
        assert_refused(game(&["base"], 2, &[]).with_rule(key, value), cause);
    }
}
