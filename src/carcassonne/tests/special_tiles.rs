//! The special tiles of the published rules.

use super::table::{BLUE, RED, Table};

fn table() -> Table {
    Table::with_rules(&["base", "sheep-and-shepherds"], &["copies.cap=8"])
}

#[test]
fn a_road_may_end_in_a_field_which_runs_round_it() {
    let mut table = table();
    table.lay("ss-cap-stub-geese", [1, 0], 1);
    assert!(
        table.figures().iter().filter(|figure| figure.starts_with("meeple field")).count() == 1
    );
    table.put("meeple road:W").by(BLUE).lay("junction", [-1, 0], 0).done();
    assert_eq!(table.scores(), [3, 0]);
}

#[test]
fn two_roads_reaching_a_village_both_end_there() {
    let mut table = table();
    table.lay("junction", [-1, 0], 0).put("meeple road:E");
    table.by(BLUE).lay("ss-village-straight-geese", [1, 0], 1).put("meeple road:E");
    assert_eq!((table.scores(), table.meeples()), ([3, 0], [7, 6]));
}

#[test]
fn two_touching_cities_stay_apart_and_part_two_fields() {
    let mut table = table();
    table.lay("ss-caps-touching-vineyard", [0, 1], 1).put("meeple field:EN");
    table.by(BLUE).lay("plain", [-1, 1], 0).put("meeple field:NW");
    table.by(BLUE).lay("cap", [0, 2], 2).put("meeple city:S");
    assert_eq!(table.scores(), [0, 4]);
}

/// A split tile at [0,1], its X side to the west. Red holds its south city, which the start tile
/// caps, and Blue its north one, capped too.
fn split_cities() -> Table {
    let mut table = table();
    table.lay("ss-split-geese", [0, 1], 3).put("meeple city:S");
    table.by(BLUE).lay("cap", [0, 2], 2).put("meeple city:S");
    assert_eq!(table.scores(), [0, 0]);
    table
}

#[test]
fn a_city_side_against_a_split_side_joins_all_three() {
    assert_eq!(split_cities().by(RED).lay("cap", [-1, 1], 1).done().scores(), [8, 8]);
}

#[test]
fn two_split_sides_join_half_to_half() {
    let mut table = split_cities();
    table.by(RED).lay("ss-split-vineyard", [-1, 1], 1);
    table.by(RED).lay("cap", [-1, 2], 2).done();
    assert_eq!(table.scores(), [0, 8]);
    table.by(RED).lay("cap-straight", [-1, 0], 0).done();
    assert_eq!(table.scores(), [8, 8]);
}
