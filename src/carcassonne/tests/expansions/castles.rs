//! Making castles, and what sets them off.

use super::{CASTLES, DRAGON, SHEEP_2025, table, table_for};
use crate::carcassonne::tests::table::{BLUE, GREEN, RED, Table};
use crate::carcassonne::view::Mark;
use crate::game::Seat;

/// Red's tile at [0,1] finishes two small cities: one to the south with Red's meeple, and one to
/// the north with that of `north`. The start tile's road runs on to [1,0].
fn two_small_cities(north: usize, castles: &str) -> Table {
    let mut table = table_for(3, &[CASTLES], &[castles]);
    table.by(GREEN).lay("straight", [1, 0], 1).fill(GREEN, &[[1, 1], [1, 2]]);
    table.by(north).lay("cap", [0, 2], 2).put("meeple city:S");
    table.by(RED).lay("caps-opposite", [0, 1], 0).put("meeple city:S");
    table
}

/// Red's castle is in [0,0] and [0,1], and Blue's in [0,1] and [0,2]. Only Red's fief holds the
/// start tile's road, which will be worth 4 when it ends at [-1,0].
fn two_castles() -> Table {
    let mut table = two_small_cities(BLUE, "castles=[3]");
    table.say("city:S").say("city:N").by(GREEN).lay("monastery-road", [2, 0], 1);
    table
}

#[test]
fn one_tile_can_make_two_castles_of_one_owner() {
    let mut table = two_small_cities(RED, "castles=[3]");
    table.say("city:N").say("city:S").done();
    assert_eq!((table.board().castles().count(), table.board().stock(Seat::FIRST).castles), (2, 1));
    assert_eq!((table.scores(), table.meeples()), ([0, 0], [5, 7]));
}

#[test]
fn a_player_who_has_built_every_castle_scores_the_city() {
    let mut table = two_small_cities(RED, "castles=[1]");
    table.say("city:N").done();
    assert_eq!((table.points("cities"), table.scores(), table.meeples()), ([4, 0], [4, 0], [6, 7]));
}

#[test]
fn owners_are_asked_for_castles_in_seat_order_from_the_player_on_turn() {
    let mut table = two_small_cities(BLUE, "castles=[3]");
    assert_eq!((table.mover(), table.options()), (RED, vec!["city:S".into(), "none".into()]));
    table.say("none");
    assert_eq!((table.mover(), table.options()), (BLUE, vec!["city:N".into(), "none".into()]));
    assert_eq!(table.say("city:N").done().scores(), [4, 0], "a new castle is not set off");
}

#[test]
fn a_castle_that_scores_sets_off_its_neighbour() {
    let mut table = two_castles();
    table.by(GREEN).lay("monastery-road", [-1, 0], 3).done();
    assert_eq!((table.points("castles"), table.meeples()), ([4, 4], [7, 7]));
}

#[test]
fn a_castle_takes_a_richer_neighbours_value_over_a_feature_of_its_own_fief() {
    let mut table = two_castles();
    table.by(GREEN).lay("monastery-road", [-1, 1], 0).by(GREEN).lay("junction", [-1, 0], 2).done();
    assert_eq!(table.points("castles"), [4, 4], "Blue's own fief has a road worth 2");
}

/// What Red's castle earns when an empty `tile` in its fief is surrounded, beside one vineyard.
fn surrounded(sets: &[&str], tile: &str) -> i32 {
    let mut table = table(sets);
    table.red_castle().by(GREEN).lay(tile, [1, 1], 0).by(GREEN).lay("vineyard", [2, 1], 0);
    table.by(GREEN).lay("straight", [1, 0], 1).by(GREEN).lay("straight", [2, 0], 1);
    table.fill(GREEN, &[[0, 2], [1, 2], [2, 2]]).done().points("castles")[RED]
}

#[test]
fn a_monastery_passes_its_vineyards_on_to_a_castle() {
    assert_eq!(surrounded(&[CASTLES, SHEEP_2025], "monastery"), 9 + 3);
}

#[test]
fn a_garden_sets_off_a_castle_only_with_abbots() {
    assert_eq!(surrounded(&[CASTLES, SHEEP_2025, "abbot"], "garden"), 9 + 3);
    assert_eq!(surrounded(&[CASTLES, SHEEP_2025], "garden"), 0);
}

#[test]
fn the_goods_of_a_city_that_becomes_a_castle_are_handed_out() {
    let mut table = table(&[CASTLES]);
    table.by(RED).lay("wine-cap", [0, 1], 2).put("meeple city:S").say("city:S").done();
    assert_eq!((table.board().goods(Seat::FIRST, Mark::Wine), table.scores()), (1, [0, 0]));
}

#[test]
fn the_fairy_adds_to_a_castle_in_play_but_not_at_the_end() {
    let with_the_fairy = || {
        let mut table = table(&[CASTLES, DRAGON]);
        table.red_castle().by(RED).lay("plain", [0, -1], 0).put("fairy 0,1 city:S");
        table
    };
    assert_eq!(with_the_fairy().finish_the_road().scores(), [3 + 3, 0]);
    assert_eq!(with_the_fairy().end_with([0, -2]).scores(), [0, 0]);
}
