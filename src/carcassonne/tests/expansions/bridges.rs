//! The three ways to build a bridge.

use super::{CASTLES, table, table_for};
use crate::carcassonne::Move;
use crate::carcassonne::state::Step;
use crate::carcassonne::tests::table::{BLUE, GREEN, RED, Table};
use crate::game::Seat;

/// Red is to draw, and the table has no open road or city.
fn closed_table(bridges: &str) -> Table {
    let mut table = table_for(3, &[CASTLES], &[bridges]);
    table.by(GREEN).lay("cap", [0, 1], 2).finish_the_road().by(RED);
    table
}

fn reds_bridges(table: &Table) -> usize {
    table.board().stock(Seat::FIRST).bridges
}

#[test]
fn a_tile_that_fits_only_with_a_bridge_may_be_laid() {
    let mut table = closed_table("bridges=[3]");
    table.lay("crossroads", [-1, -1], 0);
    assert!(table.lists("meeple road:N") && !table.lists("meeple -1,0 road:N"));
    table.put("meeple road:N").by(BLUE).lay("junction", [-1, 1], 1).done();
    assert_eq!((table.scores(), reds_bridges(&table)), ([3, 0], 2));
}

#[test]
fn a_tile_that_fits_only_with_a_bridge_may_be_discarded() {
    let mut table = closed_table("bridges=[3]");
    table.draw("crossroads").play(Move::Discard);
    assert_eq!(
        (table.mover(), table.state.turn.step, reds_bridges(&table)),
        (RED, Step::DrawTile, 3)
    );
    assert!(!table.draw("bend").moves().contains(&Move::Discard), "it fits without one");
}

#[test]
fn without_a_bridge_left_such_a_tile_is_discarded_unasked() {
    let mut table = closed_table("bridges=[0]");
    table.draw("crossroads");
    assert_eq!((table.mover(), table.state.turn.step), (RED, Step::DrawTile));
}

#[test]
fn a_player_who_has_built_every_bridge_builds_no_more() {
    let mut table = table_for(3, &[CASTLES], &["bridges=[1]"]);
    table.by(RED).lay("plain", [0, -1], 0).say("0,-1 EW");
    assert_eq!(table.by(RED).lay("plain", [0, -2], 0).options(), ["meeple field:NW", "none"]);
    assert!(!table.by(RED).draw("plain").placements().contains(&([1, 0], 0)));
}

#[test]
fn a_free_bridge_goes_only_on_the_new_tile_between_empty_cells() {
    let mut table = table(&[CASTLES]);
    assert_eq!(table.by(RED).lay("plain", [0, -1], 0).options(), ["0,-1 EW", "none"]);
    assert_eq!(table.by(RED).lay("plain", [0, -2], 0).options(), ["0,-2 EW", "none"]);
    assert!(table.say("0,-2 EW").lists("meeple road:E"));
}

#[test]
fn a_needed_bridge_is_the_only_one_of_its_tile_and_parts_no_field() {
    let mut table = table(&[CASTLES]);
    table.by(RED).lay("plain", [1, 0], 0);
    assert_eq!(table.options(), ["meeple field:NW", "meeple road:E", "none"]);
    table.put("meeple field:NW").by(BLUE).lay("cap", [0, 1], 2);
    assert_eq!(table.by(BLUE).lay("plain", [0, -1], 0).say("0,-1 EW").figures(), ["meeple road:E"]);
    assert_eq!((reds_bridges(&table), table.end_with([0, -2]).scores()), (2, [3, 0]));
}

#[test]
fn no_bridge_is_built_over_an_acrobat_or_towards_a_tile() {
    let fits = |figure, beyond: &[[i32; 2]]| {
        let mut table = table(&[CASTLES]);
        table.by(GREEN).lay("acrobats", [0, -1], 0).put(figure).fill(GREEN, beyond);
        table.by(RED).draw("crossroads").placements().contains(&([1, -1], 0))
    };
    assert!(fits("none", &[]));
    assert!(!fits("meeple 0,-1 acrobats", &[]) && !fits("none", &[[-1, -1]]));
}
