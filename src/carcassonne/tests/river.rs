//! The river. Its source at [0,0] flows south.

use super::deals::tiles_drawn;
use super::table::{BLUE, RED, Table};
use super::{ALL_2025, game};
use crate::game::Game;

fn table() -> Table {
    Table::new(&["base", "river"])
}

#[test]
fn the_source_replaces_the_start_tile_which_leaves_the_game() {
    let game = game(&["base", "river"], 2, &[]);
    assert_eq!(game.tile_id(game.start().newest().face.kind()), "river-source");
    assert!(game.tile_named("start").is_err());
    assert_eq!(game.start().tiles_left(), 71 + 11);
}

#[test]
fn the_river_comes_first_with_the_geese_river_tile_then_the_lake_then_the_land() {
    let game = game(&ALL_2025, 2, &[]);
    for seed in 0..20 {
        let drawn = tiles_drawn(&game, seed);
        assert!(drawn[..11].contains(&"ss-river-monastery-geese"));
        assert_eq!(drawn[11], "river-lake");
        assert!(drawn[12..].iter().all(|id| !id.contains("river")));
    }
}

#[test]
fn river_tiles_of_other_sets_stay_out_without_a_source() {
    assert_eq!(game(&["base", "sheep-and-shepherds"], 2, &[]).start().tiles_left(), 71 + 18);
}

#[test]
fn a_river_tile_must_continue_the_river() {
    assert_eq!(table().draw("river-straight").placements(), [([0, -1], 0)]);
    assert_eq!(table().draw("river-lake").placements(), [([0, -1], 0)]);
}

#[test]
fn a_river_tile_is_a_full_turn() {
    let mut table = table();
    table.lay("river-caps-opposite", [0, -1], 1).put("meeple city:E");
    assert_eq!(table.meeples(), [6, 7]);
}

#[test]
fn successive_bends_may_not_turn_the_same_way() {
    let mut table = table();
    assert_eq!(self::table().draw("river-bend").placements().len(), 2);
    // South, then east, is a left turn. Rotation 0 would turn left again, to the north.
    table.lay("river-bend", [0, -1], 1);
    assert_eq!(table.by(BLUE).draw("river-bend-garden").placements(), [([1, -1], 1)]);
}

#[test]
fn bends_with_a_straight_between_them_may_turn_the_same_way() {
    let mut table = table();
    table.lay("river-bend", [0, -1], 1).by(BLUE).lay("river-straight", [1, -1], 1);
    assert_eq!(table.by(RED).draw("river-bend-garden").placements(), [([2, -1], 1), ([2, -1], 2)]);
}

#[test]
fn a_river_tile_that_cannot_be_laid_is_discarded() {
    let rules = ["copies.river-bend=4", "copies.river-straight=4"];
    let mut table = Table::with_rules(&["base", "river"], &rules);
    // The river curls back to [1,0], where the source's road meets every river tile's bank.
    table.lay("river-straight", [0, -1], 0).done().lay("river-bend", [0, -2], 1).done();
    table.lay("river-straight", [1, -2], 1).done().lay("river-bend", [2, -2], 0).done();
    table.lay("river-straight", [2, -1], 0).done().lay("river-bend", [2, 0], 3).done();
    let left = table.state.tiles_left();
    table.draw("river-straight").draw("river-lake").done();
    assert_eq!(table.state.tiles_left(), left - 2);
}
