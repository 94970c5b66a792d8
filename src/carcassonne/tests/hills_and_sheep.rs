//! Where Hills & Sheep (2014) differs from Sheep & Shepherds, and its hills.

use super::table::{BLUE, RED, Table, WOLF};
use super::{assert_refused, build};

fn table() -> Table {
    Table::new(&["base", "abbot", "hills-and-sheep"])
}

#[test]
fn the_editions_cannot_be_combined() {
    let both = build(&["hills-and-sheep", "sheep-and-shepherds"], &[], "");
    assert_refused(both, "cannot be combined");
}

#[test]
fn grow_or_herd_comes_after_the_figure_so_a_wolf_ends_the_turn() {
    let mut table = table();
    assert!(!table.red_shepherd(4).by(RED).lay("straight", [1, 0], 1).asks_grow_or_herd());
    assert!(table.put("meeple road:E").asks_grow_or_herd());
    assert!(table.grow(WOLF).figures().is_empty());
    assert_eq!(table.done().flocks(), [None, None]);
}

#[test]
fn a_farmer_may_go_on_a_shepherds_field() {
    assert!(table().red_shepherd(1).by(BLUE).lay("plain", [0, -2], 0).offers("meeple field:NW"));
}

#[test]
fn enclosing_your_own_field_allows_one_more_draw_before_herding() {
    for (token, points) in [(None, 3), (Some(4), 7), (Some(WOLF), 0)] {
        let mut table = table();
        table.red_shepherd_in_an_open_ring().by(RED).lay("bend", [1, -2], 1).no_figure();
        match token {
            Some(token) => table.grow(token),
            None => table.herd(),
        };
        assert_eq!((table.done().flocks(), table.scores()), ([None, None], [points, 0]));
    }
}

#[test]
fn a_field_enclosed_by_another_is_herded_at_once() {
    let mut table = table();
    table.red_shepherd_in_an_open_ring().by(BLUE).lay("bend", [1, -2], 1).done();
    assert_eq!((table.flocks(), table.scores()), ([None, None], [3, 0]));
}

#[test]
fn a_shepherd_placed_on_an_enclosed_field_draws_and_is_herded_at_once() {
    let mut table = table();
    table.red_closes_an_empty_ring().put("shepherd field:NW").token(2).done();
    assert_eq!((table.flocks(), table.scores()), ([None, None], [2, 0]));
}

#[test]
fn vineyards_add_to_finished_monasteries_but_not_to_gardens_or_a_recall() {
    let finished =
        |tile, figure| table().red_beside_two_vineyards(tile, figure).surround_it().scores();
    assert_eq!(finished("monastery", "meeple monastery"), [15, 0]);
    assert_eq!(finished("monastery", "abbot monastery"), [15, 0]);
    assert_eq!(finished("garden", "abbot garden"), [9, 0]);
    let mut table = table();
    table.red_beside_two_vineyards("monastery", "abbot monastery");
    assert_eq!(table.by(RED).lay("cap", [0, 1], 2).put("recall-abbot").scores(), [3, 0]);
}

#[test]
fn geese_score_nothing() {
    let mut table = table();
    table.red_shepherd(2).by(RED).lay("geese", [0, -2], 0).no_figure().herd();
    assert_eq!(table.scores(), [2, 0]);
}

#[test]
fn a_hill_takes_the_next_tile_unseen() {
    let mut table = table();
    let left = table.state.tiles_left();
    let plain = table.game.tile_named("plain").unwrap();
    table.lay("hs-corner-hill", [0, 1], 2).bury("plain").done();
    assert_eq!((table.state.tiles_left(), table.state.pile.count(plain)), (left - 2, 20));
}

#[test]
fn a_hill_laid_last_takes_nothing() {
    assert!(table().last().lay("hs-corner-hill", [0, 1], 2).done().is_over());
}

/// Red's knight on a hill at [0,1] and Blue's at [2,1], either side of an empty cell.
fn rival_knights(blue_on_a_hill: bool) -> Table {
    let mut table = table();
    table.lay("hs-corner-hill", [0, 1], 2).bury("plain").put("meeple city:E");
    table.fill(BLUE, &[[0, 2], [1, 2], [2, 2]]);
    if blue_on_a_hill {
        table.by(BLUE).lay("hs-cap-gate-hill", [2, 1], 3).bury("plain")
    } else {
        table.by(BLUE).lay("cap", [2, 1], 3)
    };
    table.put("meeple city:W");
    table
}

#[test]
fn a_meeple_on_a_hill_wins_a_tied_majority_in_play_and_at_the_end() {
    assert_eq!(rival_knights(false).lay("band", [1, 1], 0).done().scores(), [8, 0]);
    assert_eq!(rival_knights(false).last().lay("city-three", [1, 1], 2).done().scores(), [4, 0]);
}

#[test]
fn tied_players_who_are_both_on_hills_both_score() {
    assert_eq!(rival_knights(true).lay("band", [1, 1], 0).done().scores(), [8, 8]);
}

#[test]
fn a_hill_does_not_beat_more_meeples() {
    let mut table = rival_knights(false);
    table.by(BLUE).lay("cap-bend-sw", [1, 0], 0).put("meeple city:N");
    assert_eq!(table.by(RED).lay("city-three", [1, 1], 2).done().scores(), [0, 10]);
}
