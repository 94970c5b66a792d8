//! Floors, prisoners and ransoms.

use super::{TRADERS, table, table_for};
use crate::carcassonne::tests::table::{BLUE, GREEN, RED, Table};
use crate::game::Seat;

#[test]
fn floors_bridges_and_castles_are_handed_out_by_the_number_of_players() {
    let stocks = [2, 3, 4, 5, 6].map(|players| {
        let table = table_for(players, &["tower", "bridges-castles"], &[]);
        let stock = table.board().stock(Seat::new(players - 1).unwrap());
        [stock.floors, stock.bridges, stock.castles]
    });
    assert_eq!(stocks, [[10, 3, 3], [9, 3, 3], [7, 3, 3], [6, 2, 2], [5, 2, 2]]);
}

#[test]
fn a_player_who_has_built_every_floor_builds_no_more() {
    let mut table = table_for(3, &[], &["floors=[1]"]);
    table.by(RED).lay("tower", [0, -1], 0).put("floor 0,-1");
    assert!(!table.by(RED).lay("plain", [0, -2], 0).lists("floor 0,-1"));
    assert!(table.by(BLUE).lay("plain", [0, -3], 0).lists("floor 0,-1"));
}

impl Table {
    /// Blue holds two figures of Red's, who put them on monasteries beside the tower at [0,-1].
    fn blue_captures(&mut self, kinds: [&str; 2]) -> &mut Self {
        self.by(GREEN).lay("tower", [0, -1], 0);
        for (kind, x) in kinds.into_iter().zip([-1, 1]) {
            self.by(RED).lay("monastery", [x, -1], 0).put(&format!("{kind} monastery"));
            self.by(BLUE)
                .lay("plain", [x, -2], 0)
                .put("floor 0,-1")
                .say(&format!("{x},-1 monastery"));
        }
        self
    }
}

#[test]
fn in_an_exchange_the_captor_chooses_which_kind_comes_back() {
    let mut table = table(&["inns-and-cathedrals"]);
    table.blue_captures(["meeple", "big-meeple"]);
    table.by(BLUE).lay("monastery", [0, -2], 0).put("meeple monastery");
    table.by(RED).lay("plain", [0, -3], 0).put("floor 0,-1").say("0,-2 monastery");
    assert_eq!((table.mover(), table.options()), (RED, vec!["big-meeple".into(), "meeple".into()]));
    table.say("big-meeple").done();
    assert_eq!((table.meeples(), table.board().prisoners().count()), ([6, 7], 1));
}

#[test]
fn a_ransom_is_offered_before_the_draw_to_a_player_who_has_its_price() {
    let offered = |head_start| {
        let mut table = table_for(3, &[], &[head_start]);
        table.blue_captures(["meeple"; 2]).round_to_red([0, -2]).options()
    };
    assert_eq!(offered("head_start=[2]"), [""; 0]);
    assert_eq!(offered("head_start=[3]"), ["meeple from 1", "none"]);
}

#[test]
fn one_ransom_is_paid_in_a_turn_before_either_of_a_builders_two_tiles() {
    let before_the_second_tile = |first| {
        let mut table = table_for(3, &[TRADERS], &["head_start=[9]"]);
        table.by(RED).lay("straight", [1, 0], 1).put("meeple road:E");
        table.by(RED).lay("straight", [2, 0], 1).put("builder road:E");
        table.blue_captures(["meeple"; 2]).round_to_red([0, -2]).say(first);
        table.lay("straight", [3, 0], 1).done();
        (table.mover(), table.options().len(), table.points("ransoms"))
    };
    assert_eq!(before_the_second_tile("meeple from 1"), (RED, 0, [-3, 3]));
    assert_eq!(before_the_second_tile("none"), (RED, 2, [0, 0]));
}
