//! The base game.

use super::game;
use super::table::{BLUE, RED, Table};
use crate::game::{Game, Next, Seat};

fn table() -> Table {
    Table::new(&["base"])
}

#[test]
fn the_start_tile_is_laid_and_71_are_left() {
    let game = game(&["base"], 6, &[]);
    assert_eq!(game.start().tiles_left(), 71);
    assert!(Seat::all(6).all(|seat| game.start().meeples(seat) == 7));
}

#[test]
fn a_tile_must_match_every_side_it_touches_and_each_picture_counts_once() {
    assert_eq!(table().draw("straight").placements(), [([-1, 0], 1), ([0, -1], 1), ([1, 0], 1)]);
    assert_eq!(table().draw("crossroads").placements(), [([-1, 0], 0), ([1, 0], 0)]);
    let mut table = table();
    table.lay("straight", [1, 0], 1);
    table.by(BLUE).lay("city-full-shield", [0, 1], 0);
    assert_eq!(table.by(RED).draw("plain").placements(), [([0, -1], 0), ([1, -1], 0)]);
}

#[test]
fn a_tile_that_fits_nowhere_is_discarded_and_the_same_player_draws_again() {
    let mut table = table();
    table.lay("cap", [0, 1], 2).done();
    let left = table.state.tiles_left();
    table.draw("city-full-shield").draw("plain");
    assert_eq!(table.game.next(&table.state), Next::Move(Seat::new(BLUE).unwrap()));
    assert_eq!(table.state.tiles_left(), left - 2);
}

#[test]
fn discarding_the_last_tile_ends_the_game() {
    let mut table = table();
    table.lay("cap", [0, 1], 2).put("meeple field:NW");
    assert!(table.last().draw("city-full-shield").is_over());
    assert_eq!(table.scores(), [3, 0]);
}

#[test]
fn a_meeple_needs_a_feature_with_no_meeple_anywhere_on_it() {
    let mut table = table();
    table.lay("straight", [1, 0], 1).put("meeple road:E");
    table.by(BLUE).lay("straight", [-1, 0], 1);
    assert_eq!(table.figures(), ["meeple field:ES", "meeple field:NW"]);
}

#[test]
fn a_meeple_may_claim_the_two_tile_city_just_finished_for_four() {
    let mut table = table();
    table.lay("cap", [0, 1], 2).put("meeple city:S");
    assert_eq!((table.points("cities"), table.meeples()), ([4, 0], [7, 7]));
}

#[test]
fn a_meeple_freed_by_scoring_cannot_be_used_in_that_turn() {
    let mut table = Table::with_rules(&["base"], &["meeples=1"]);
    table.lay("band", [0, 1], 1).put("meeple city:N");
    table.by(RED).lay("cap-straight", [0, 2], 2);
    assert!(table.figures().is_empty());
    assert_eq!((table.scores(), table.meeples()), ([6, 0], [1, 1]));
}

#[test]
fn a_city_scores_two_a_tile_and_shield_when_finished_and_one_at_the_end() {
    for (last, at, rotation, points) in [("cap", [0, 2], 2, 8), ("plain", [0, -1], 0, 3)] {
        let mut table = table();
        table.lay("band-shield", [0, 1], 1).put("meeple city:N");
        table.last().lay(last, at, rotation).done();
        assert_eq!(table.points("cities"), [points, 0]);
    }
}

#[test]
fn a_loop_finishes_a_road() {
    let mut table = table();
    table.red_closes_an_empty_ring().put("meeple road:N");
    assert_eq!((table.points("roads"), table.meeples()), ([4, 0], [7, 7]));
}

#[test]
fn a_tile_counts_once_in_a_road_that_comes_back_to_it() {
    let mut table = table();
    table.lay("junction", [0, -1], 0).put("meeple road:E");
    table.by(BLUE).lay("bend", [1, -1], 0);
    table.by(BLUE).lay("bend", [1, -2], 1);
    table.by(BLUE).lay("bend", [0, -2], 2).done();
    assert_eq!(table.scores(), [4, 0]);
}

#[test]
fn most_meeples_score_and_tied_players_all_score_in_full() {
    let mut tied = table();
    tied.lay("corner", [0, 1], 1).put("meeple city:E");
    tied.by(BLUE).lay("straight", [1, 0], 1);
    tied.by(BLUE).lay("straight", [2, 0], 1);
    tied.by(BLUE).lay("cap", [2, 1], 3).put("meeple city:W");
    tied.by(RED).lay("band", [1, 1], 0).done();
    assert_eq!(tied.scores(), [8, 8]);

    let mut won = table();
    won.lay("corner", [0, 1], 1).put("meeple city:E");
    won.by(BLUE).lay("plain", [0, 2], 0);
    won.by(BLUE).lay("cap", [1, 2], 2).put("meeple city:S");
    won.by(BLUE).lay("plain", [2, 2], 0);
    won.by(BLUE).lay("cap", [2, 1], 3).put("meeple city:W");
    won.by(RED).lay("city-three", [1, 1], 0).done();
    assert_eq!((won.scores(), won.meeples()), ([0, 10], [7, 7]));
}

#[test]
fn a_monastery_scores_nine_when_surrounded_and_one_plus_its_neighbours_at_the_end() {
    let monk = || {
        let mut table = table();
        table.fill(RED, &[[0, -1], [-1, -1]]);
        table.by(RED).lay("monastery", [0, -2], 0).put("meeple monastery");
        table
    };
    assert_eq!(monk().surround_it().scores(), [9, 0]);
    assert_eq!(monk().last().lay("plain", [1, -1], 0).done().scores(), [4, 0]);
}

#[test]
fn a_field_scores_three_at_the_end_for_each_finished_city_once() {
    let mut table = table();
    table.lay("caps-opposite", [0, 1], 0).put("meeple field:EN");
    table.by(BLUE).lay("caps-opposite", [0, 2], 0);
    table.fill(BLUE, &[[1, 1], [1, 2]]).done();
    assert_eq!(table.scores(), [0, 0]);
    // The field now touches the middle city from two tiles, and an unfinished one to the north.
    table.last().lay("plain", [0, -1], 0).done();
    assert_eq!(table.points("fields"), [6, 0]);
}

#[test]
fn farmers_can_be_switched_off() {
    let mut table = Table::with_rules(&["base"], &["farmers=false"]);
    assert_eq!(table.lay("straight", [1, 0], 1).figures(), ["meeple road:E"]);
}

#[test]
fn equal_top_scores_share_the_win() {
    let mut table = table();
    table.last().lay("plain", [0, -1], 0).done();
    assert_eq!(table.game.outcome(&table.state).winners.len(), 2);
}
