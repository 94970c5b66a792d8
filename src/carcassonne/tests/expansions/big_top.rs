//! The circus and the acrobats.

use super::{CASTLES, cell, table, table_for};
use crate::carcassonne::tests::table::{BLUE, GREEN, RED, Table};
use crate::carcassonne::tests::{field_tile, with_tiles};

#[test]
fn a_circus_pays_nothing_once_the_animal_tokens_have_run_out() {
    let mut table = table_for(3, &[], &["animal_tokens=[0, 1]"]);
    table.by(RED).lay("circus", [0, -1], 0).put("meeple field:NW");
    table.by(GREEN).lay("circus", [1, -1], 0).no_figure().animal(2);
    table.by(GREEN).lay("circus", [0, -2], 0).done();
    assert_eq!(table.board().big_top(), Some(cell(0, -2)));
    assert!(table.end_with([0, -3]).is_over());
    assert_eq!(table.points("circus"), [2, 0]);
}

#[test]
fn the_last_circus_is_scored_at_the_end() {
    let mut table = table(&[]);
    table.by(RED).lay("circus", [0, -1], 0).put("meeple field:NW");
    assert!(!table.end_with([0, -2]).is_over());
    assert!(table.animal(7).is_over());
    assert_eq!(table.scores(), [7, 0]);
}

#[test]
fn a_circus_on_the_first_tile_has_the_big_top_from_the_start() {
    let tiles = field_tile("ring", 2, &["start", "circus"]);
    let mut table = Table::of(&with_tiles(&[], 2, &[], &tiles));
    table.lay("ring", [0, 1], 0).put("meeple field:NW").animal(3).animal(4);
    assert_eq!(table.points("circus"), [3 + 4, 0]);
}

#[test]
fn either_tile_of_a_castle_brings_its_meeple_to_a_circus() {
    let mut table = table(&[CASTLES]);
    table.red_castle().by(GREEN).lay("circus", [0, -1], 0);
    table.by(GREEN).lay("circus", [0, -2], 0).no_figure().animal(4);
    table.by(GREEN).lay("circus", [0, -3], 0).no_figure().animal(5);
    assert_eq!(table.points("circus"), [4, 0]);
}

#[test]
fn an_acrobat_space_under_a_bridge_takes_no_acrobat() {
    let takes_one = |bridge| {
        table(&[CASTLES])
            .by(RED)
            .lay("acrobats", [0, -1], 0)
            .say(bridge)
            .lists("meeple 0,-1 acrobats")
    };
    assert_eq!(["none", "0,-1 EW"].map(takes_one), [true, false]);
}

#[test]
fn the_ringmaster_is_no_acrobat_and_earns_his_bonus_without_the_majority() {
    let mut table = table(&["under-the-big-top", "inns-and-cathedrals"]);
    table.by(RED).lay("acrobats", [0, -1], 0);
    assert!(!table.lists("ringmaster 0,-1 acrobats"));
    table.put("ringmaster field:NW").by(BLUE).lay("straight", [1, 0], 1).put("big-meeple field:NW");
    table.by(GREEN).lay("monastery-road", [-1, 0], 3).by(GREEN).lay("cap", [0, 1], 2);
    table.end_with([0, -2]);
    assert_eq!((table.points("ringmasters"), table.points("fields")), ([2, 0], [0, 3]));
}
