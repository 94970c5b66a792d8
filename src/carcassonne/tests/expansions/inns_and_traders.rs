//! Inns & Cathedrals in both editions, and Traders & Builders.

use super::{CASTLES, DRAGON, TRADERS, table};
use crate::carcassonne::tests::table::{BLUE, GREEN, RED};

const EDITIONS: [(&str, &str); 2] =
    [("inns-and-cathedrals", "ic"), ("inns-and-cathedrals-2025", "ic25")];

#[test]
fn unfinished_inns_and_cathedrals_pay_nothing_but_in_2025_they_pay_as_usual() {
    let points = EDITIONS.map(|(set, prefix)| {
        let mut table = table(&[set]);
        table.by(RED).lay(&format!("{prefix}-straight-inn"), [1, 0], 0).put("meeple road:E");
        table.by(BLUE).lay("band-shield", [0, 1], 1).put("meeple city:N");
        table.by(BLUE).lay(&format!("{prefix}-cathedral"), [0, 2], 0).end_with([0, -1]);
        (table.points("inns"), table.points("cathedrals"), table.scores())
    });
    assert_eq!(points, [([0, 0], [0, 0], [0, 0]), ([2, 0], [0, 4], [2, 4])]);
}

#[test]
fn a_finished_road_with_an_inn_pays_double_in_both_editions() {
    for (set, prefix) in EDITIONS {
        let mut table = table(&[set]);
        table.by(RED).lay(&format!("{prefix}-straight-inn"), [1, 0], 0).put("big-meeple road:E");
        table.by(BLUE).lay("monastery-road", [-1, 0], 3);
        table.by(BLUE).lay("monastery-road", [2, 0], 1).done();
        assert_eq!((table.points("inns"), table.scores()), ([8, 0], [8, 0]));
    }
}

#[test]
fn the_inns_of_bridges_and_castles_count_only_with_those_of_another_set() {
    let score = |sets: &[&str]| {
        let mut table = table(sets);
        table.by(RED).lay("bc-stub-inn-bazaar", [1, 0], 1).put("meeple road:W");
        table.by(BLUE).lay("monastery-road", [-1, 0], 3).done().scores()[RED]
    };
    assert_eq!(score(&[CASTLES]), 3);
    assert_eq!(EDITIONS.map(|(set, _)| score(&[CASTLES, set])), [6, 6]);
}

#[test]
fn the_builder_does_not_go_on_a_feature_that_the_tile_has_just_finished() {
    let is_offered = |tile, rotation, figure| {
        let mut table = table(&[TRADERS]);
        table.by(RED).lay("band", [0, 1], 1).put("meeple city:N");
        table.by(RED).lay(tile, [0, 2], rotation).lists(figure)
    };
    assert!(is_offered("band-shield", 1, "builder city:N"));
    assert!(!is_offered("cap", 2, "builder city:S"));
}

#[test]
fn a_second_tile_brings_no_third_and_no_second_fairy_point() {
    let mut table = table(&[TRADERS, DRAGON]);
    table.by(RED).lay("straight", [1, 0], 1).put("meeple road:E");
    table.by(RED).lay("straight", [2, 0], 1).put("builder road:E");
    table.by(RED).lay("plain", [0, -1], 0).put("fairy 1,0 road:E").round_to_red([0, -2]);
    assert_eq!(table.lay("straight", [3, 0], 1).done().mover(), RED);
    assert_eq!(table.lay("straight", [4, 0], 1).done().mover(), BLUE);
    assert_eq!(table.points("fairy"), [1, 0]);
}

#[test]
fn a_second_tile_that_is_discarded_is_drawn_again() {
    let mut table = table(&[TRADERS]);
    table.by(GREEN).lay("cap", [0, 1], 2).by(RED).lay("straight", [1, 0], 1).put("meeple road:E");
    table.by(RED).lay("straight", [2, 0], 1).put("builder road:E");
    table.by(RED).lay("straight", [3, 0], 1).done();
    assert_eq!(table.draw("city-full-shield").mover(), RED);
    assert_eq!(table.lay("straight", [4, 0], 1).done().mover(), BLUE);
}

#[test]
fn goods_go_to_whoever_finishes_the_city_and_need_no_set() {
    let mut table = table(&[]);
    table.by(BLUE).lay("wine-cap", [0, 1], 2).end_with([0, -1]);
    assert_eq!((table.points("goods"), table.scores()), ([0, 10], [0, 10]));
}
