//! The abbot is a meeple to the other expansions, but stands only on monasteries and gardens.

use super::{DRAGON, table, table_for};
use crate::carcassonne::tests::table::{BLUE, GREEN, RED, Table};
use crate::carcassonne::view::FigureKind;
use crate::game::Seat;

/// Red's abbot is on a garden south of the start tile.
fn with_abbot(mut table: Table) -> Table {
    table.by(RED).lay("garden", [0, -1], 0).put("abbot garden");
    table
}

fn is_in_hand(table: &Table) -> bool {
    table.board().supply(Seat::FIRST, FigureKind::Abbot) == 1
}

/// Red's abbot has the fairy, and has had her point for one turn.
fn with_fairy(rules: &[&str]) -> Table {
    let mut table = with_abbot(table_for(3, &["abbot", DRAGON], rules));
    table.by(RED).lay("cap", [0, 1], 2).put("fairy 0,-1 garden").round_to_red([0, -2]);
    table
}

#[test]
fn the_fairy_pays_no_bonus_for_a_recalled_abbot_unless_the_rule_says_so() {
    for (rules, bonus) in [(&[][..], 0), (&["fairy_pays_recalled_abbot=true"], 3)] {
        let mut table = with_fairy(rules);
        table.lay("plain", [0, -3], 0).put("recall-abbot");
        assert_eq!((table.points("fairy"), table.points("monasteries")), ([1 + bonus, 0], [3, 0]));
    }
}

#[test]
fn the_fairy_pays_her_bonus_for_an_abbot_that_is_surrounded() {
    let mut table = with_fairy(&[]);
    table.fill(RED, &[[1, -1], [1, -2], [-1, -1], [-1, -2]]);
    table.by(RED).lay("straight", [1, 0], 1).by(RED).lay("straight", [-1, 0], 1).done();
    assert_eq!((table.points("fairy"), table.points("monasteries")), ([1 + 3, 0], [9, 0]));
}

#[test]
fn the_abbot_may_be_recalled_in_the_turn_of_a_volcano() {
    let mut table = with_abbot(table(&["abbot"]));
    assert_eq!(table.by(RED).lay("volcano", [0, -2], 0).figures(), ["recall-abbot"]);
}

#[test]
fn the_abbot_may_use_the_portal_to_a_garden_that_no_meeple_may_use() {
    let mut table = table(&["abbot", DRAGON]);
    table.by(GREEN).lay("garden", [0, -1], 0).by(RED).lay("portal", [0, -2], 0);
    assert_eq!(
        table.say("portal").say("0,-1").options(),
        ["abbot 0,-1 garden", "meeple 0,-1 field:NW"]
    );
    assert_eq!(table.say("abbot 0,-1 garden").end_with([0, -3]).scores(), [3, 0]);
}

#[test]
fn the_dragon_sends_the_abbot_home_unscored() {
    let mut table = with_abbot(table(&["abbot", DRAGON]));
    assert_eq!(table.dragon_goes_south_of_the_start().scores(), [0, 0]);
    assert!(is_in_hand(&table));
}

#[test]
fn a_captured_abbot_cannot_be_recalled_but_can_be_ransomed() {
    let mut table = with_abbot(table_for(3, &["abbot", "tower"], &["head_start=[3]"]));
    table.by(BLUE).lay("tower", [0, -2], 0).put("floor 0,-2").say("0,-1 garden");
    table.by(RED).lay("garden", [1, -1], 0);
    assert!(!table.lists("recall-abbot") && !table.lists("abbot garden"));
    assert_eq!(table.round_to_red([0, -3]).say("abbot from 1").scores(), [0, 3]);
    assert!(is_in_hand(&table));
}

#[test]
fn the_abbot_counts_at_a_circus() {
    let mut table = with_abbot(table(&["abbot", "under-the-big-top"]));
    table.by(GREEN).lay("circus", [0, -2], 0).by(GREEN).lay("circus", [0, -3], 0);
    assert_eq!(table.no_figure().animal(6).scores(), [6, 0]);
}

#[test]
fn the_abbot_goes_on_no_tower_and_is_no_acrobat() {
    let mut table = table(&["abbot"]);
    table.by(RED).lay("tower", [0, -1], 0).put("floor 0,-1").by(RED).lay("acrobats", [0, -2], 0);
    let figures = ["floor 0,-1", "meeple 0,-1 tower", "meeple 0,-2 acrobats", "meeple field:NW"];
    assert_eq!(table.figures(), figures);
}
