//! The dragon, the fairy and the portal.

use super::{DRAGON, cell, table, table_for};
use crate::carcassonne::tests::table::{GREEN, RED, Table};

#[test]
fn no_meeple_goes_on_a_tower_or_an_acrobat_space_under_the_dragon() {
    for (tile, action, figure) in
        [("tower", "floor 0,-1", "meeple 0,-1 tower"), ("acrobats", "none", "meeple 0,-1 acrobats")]
    {
        let mut table = table(&[DRAGON]);
        table.by(RED).lay(tile, [0, -1], 0).put(action);
        assert!(table.by(RED).lay("plain", [1, -1], 0).lists(figure));
        table.dragon_goes_south_of_the_start().by(RED).lay("plain", [-1, -1], 0);
        assert!(!table.lists(figure));
        assert_eq!(table.lists("floor 0,-1"), tile == "tower");
    }
}

#[test]
fn the_barn_does_not_go_on_a_corner_of_a_new_volcano() {
    let figures = |tile| {
        let mut table = table(&[DRAGON, "barn"]);
        table.fill(GREEN, &[[0, -1], [1, -1], [0, -2]]).by(RED).lay(tile, [1, -2], 0).figures()
    };
    assert_eq!(figures("plain"), ["barn corner:NW", "meeple field:NW"]);
    assert_eq!(figures("volcano"), [""; 0]);
}

#[test]
fn six_players_step_the_dragon_in_turn_even_where_it_has_one_way_to_go() {
    let mut table = table_for(6, &[DRAGON], &[]);
    table.fill(RED, &[[0, -1], [1, -1], [2, -1], [3, -1], [4, -1], [5, -1]]);
    table.by(RED).lay("volcano", [6, -1], 0).by(4).lay("dragon", [0, -2], 0).no_figure();
    let movers = [(); 6].map(|()| {
        let mover = table.mover();
        assert_eq!((table.options(), table.board().turn_of().index()), (vec!["W".to_owned()], 4));
        table.say("W");
        mover
    });
    assert_eq!(movers, [4, 5, 0, 1, 2, 3]);
    assert_eq!((table.done().mover(), table.board().dragon()), (5, Some(cell(0, -1))));
}

#[test]
fn a_portal_is_three_decisions_and_leads_only_to_unfinished_features() {
    let mut table = table(&[DRAGON]);
    table.by(GREEN).lay("cap", [0, 1], 2).by(RED).lay("portal", [0, -1], 0);
    assert_eq!(table.options(), ["meeple field:NW", "none", "portal"]);
    assert_eq!(table.say("portal").options(), ["0,0", "0,1"]);
    let on_the_start = ["meeple 0,0 field:EN", "meeple 0,0 field:ES", "meeple 0,0 road:E"];
    assert_eq!(table.say("0,0").options(), on_the_start);
    assert_eq!(table.say("meeple 0,0 road:E").finish_the_road().scores(), [3, 0]);
}

/// Red's farmer has the fairy, and no tile that is all city can be laid.
fn fairy_on_a_field() -> Table {
    let mut table = table(&[DRAGON]);
    table.by(RED).lay("plain", [0, -1], 0).put("meeple field:NW");
    table.by(RED).lay("cap", [0, 1], 2).put("fairy 0,-1 field:NW");
    table
}

#[test]
fn a_game_that_ends_in_discards_has_paid_the_fairy_point_of_its_last_turn() {
    let mut table = fairy_on_a_field();
    assert!(table.round_to_red([0, -2]).last().draw("city-full-shield").is_over());
    assert_eq!(table.points("fairy"), [1 + 3, 0]);
    assert_eq!(fairy_on_a_field().end_with([0, -2]).points("fairy"), [3, 0]);
}

#[test]
fn the_fairy_is_with_a_whole_pyramid_and_adopts_nobody_once_it_has_emptied() {
    let mut table = table(&[DRAGON]);
    table.by(RED).lay("acrobats", [0, -1], 0).put("meeple 0,-1 acrobats");
    table.by(RED).lay("plain", [1, -1], 0).put("fairy 0,-1 acrobats");
    table.by(RED).lay("plain", [-1, -1], 0).put("meeple 0,-1 acrobats");
    table.by(GREEN).lay("plain", [0, -2], 0).put("meeple 0,-1 acrobats").done();
    assert_eq!(table.points("fairy"), [2, 0]);
    assert!(!table.lay("plain", [1, -2], 0).lists("fairy 0,-1 acrobats"));
    table.put("score-acrobats 0,-1");
    table.by(RED).lay("plain", [-1, -2], 0).put("meeple 0,-1 acrobats").round_to_red([0, -3]);
    assert_eq!((table.points("fairy"), table.points("acrobats")), ([2, 0], [10, 0]));
    assert!(table.lay("plain", [0, -4], 0).lists("fairy 0,-1 acrobats"));
}

#[test]
fn the_dragon_and_the_portal_need_no_set_but_the_fairy_does() {
    let mut table = table(&[]);
    table.by(RED).lay("plain", [0, -1], 0).put("meeple field:NW");
    assert_eq!(table.by(RED).lay("portal", [1, -1], 0).options(), ["none", "portal"]);
    assert_eq!(table.dragon_goes_south_of_the_start().meeples(), [7, 7]);
}
