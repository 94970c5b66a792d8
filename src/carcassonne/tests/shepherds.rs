//! Sheep & Shepherds (2025): the published examples, and what follows from the rules.

use super::table::{BLUE, RED, Table, WOLF};
use crate::carcassonne::events::Cause;
use crate::carcassonne::figures::FigureKind;
use crate::game::Seat;

const SETS: [&str; 3] = ["base", "abbot", "sheep-and-shepherds"];

fn table() -> Table {
    Table::new(&SETS)
}

#[test]
fn the_bag_holds_sixteen_sheep_tokens_and_two_wolves() {
    let bag: Vec<_> = table().state.bag.kinds().collect();
    assert_eq!(bag, [(WOLF, 2), (1, 4), (2, 5), (3, 5), (4, 2)]);
}

#[test]
fn example_1_a_shepherd_may_join_a_farmer_but_not_another_shepherd() {
    let mut table = table();
    table.by(RED).lay("plain", [0, -1], 0).put("meeple field:NW");
    table.by(BLUE).lay("straight", [1, 0], 1).put("shepherd field:NW").token(1);
    table.by(RED).lay("straight", [-1, 0], 1);
    assert!(table.offers("shepherd field:SE"));
    assert!(!table.offers("shepherd field:NW"));
}

#[test]
fn example_2_extending_the_field_lets_the_flock_grow() {
    let mut table = table();
    table.red_shepherd(1).by(RED).lay("plain", [0, -2], 0).grow(3).done();
    assert_eq!((table.flocks(), table.tokens_in_bag()), ([Some(4), None], 16));
    assert_eq!(table.scores(), [0, 0]);
}

#[test]
fn example_3_herding_four_sheep_scores_four_and_returns_everything() {
    let mut table = table();
    table.red_shepherd(1).by(RED).lay("plain", [0, -2], 0).grow(3);
    table.by(RED).lay("plain", [0, -3], 0).herd().done();
    assert_eq!(table.scores(), [4, 0]);
    assert_eq!((table.flocks(), table.tokens_in_bag()), ([None, None], 18));
}

#[test]
fn example_4_both_shepherds_score_five_sheep_and_only_the_herder_two_geese() {
    let mut table = table();
    table.shepherds_either_side_of_the_road();
    // The first of these is beside Blue's shepherd too.
    table.by(BLUE).lay("geese", [1, -1], 0);
    table.by(BLUE).lay("geese", [1, -2], 0);
    table.by(RED).lay("monastery-road", [-1, 0], 3).herd().done();
    assert_eq!((table.points("sheep"), table.points("geese")), ([5, 5], [2, 0]));
    assert_eq!((table.flocks(), table.tokens_in_bag()), ([None, None], 18));
}

#[test]
fn example_5_vineyards_add_three_each_to_a_monastery_and_to_an_abbots_garden() {
    let mut table = table();
    table.red_beside_two_vineyards("monastery", "meeple monastery");
    table.by(BLUE).lay("garden", [1, -2], 0).put("abbot garden");
    table.fill(BLUE, &[[1, -1], [1, -3], [0, -3], [-1, -3], [-1, -2]]).done();
    assert_eq!(table.scores(), [9 + 6, 0]);
    table.fill(RED, &[[2, -1], [2, -2], [2, -3]]).done();
    assert_eq!((table.points("monasteries"), table.points("vineyards")), ([9, 9], [6, 3]));
}

#[test]
fn geese_count_on_the_shepherds_own_tile_and_not_two_cells_away() {
    let mut table = table();
    table.by(RED).lay("geese", [0, -1], 0).put("shepherd field:NW").token(1);
    table.fill(BLUE, &[[0, -2]]);
    table.by(RED).lay("geese", [0, -3], 0).herd().done();
    assert_eq!(table.points("geese"), [1, 0]);
}

#[test]
fn a_wolf_on_the_first_draw_sends_the_new_shepherd_home() {
    let mut table = table();
    table.red_shepherd(WOLF).done();
    assert_eq!((table.flocks(), table.tokens_in_bag()), ([None, None], 18));
}

#[test]
fn a_wolf_scatters_every_flock_on_a_shared_field() {
    let mut table = table();
    table.shepherds_either_side_of_the_road();
    table.by(RED).lay("monastery-road", [-1, 0], 3).grow(WOLF).done();
    assert_eq!((table.flocks(), table.tokens_in_bag()), ([None, None], 18));
    assert_eq!(table.scores(), [0, 0]);
}

#[test]
fn a_wolf_spares_a_flock_on_another_field() {
    let mut table = table();
    table.shepherds_either_side_of_the_road().by(RED).lay("plain", [0, -2], 0).grow(WOLF).done();
    assert_eq!((table.flocks(), table.tokens_in_bag()), ([None, Some(3)], 17));
}

#[test]
fn nobody_herds_at_will() {
    let mut table = table();
    assert!(!table.red_shepherd(4).by(RED).lay("cap", [0, 1], 2).asks_grow_or_herd());
    assert_eq!(table.done().flocks(), [Some(4), None]);
}

#[test]
fn sheep_geese_and_vineyards_score_nothing_at_the_end() {
    let mut table = table();
    table.red_beside_two_vineyards("monastery", "meeple monastery");
    table.by(BLUE).last().lay("geese", [1, -1], 0).put("shepherd field:NW").token(4);
    assert!(table.is_over());
    assert_eq!(table.scores(), [4, 0]);
}

#[test]
fn after_a_wolf_the_shepherd_can_be_placed_again_so_a_turn_holds_two_draws() {
    let mut table = table();
    table.red_shepherd(4).by(RED).lay("plain", [0, -2], 0).grow(WOLF);
    table.put("shepherd field:NW").token(2).done();
    assert_eq!(table.flocks(), [Some(2), None]);
}

#[test]
fn a_shepherd_due_to_herd_still_stands_so_it_cannot_be_placed_and_bars_farmers() {
    let mut table = table();
    table.red_shepherd(4).by(RED).lay("straight", [1, 0], 1).herd();
    assert_eq!(table.figures(), ["meeple field:NW", "meeple road:E"]);
    assert_eq!((table.flocks(), table.scores()), ([Some(4), None], [0, 0]));
    assert_eq!(table.done().scores(), [4, 0]);
}

#[test]
fn another_players_tile_gives_no_choice() {
    let mut table = table();
    assert!(!table.red_shepherd(4).by(BLUE).lay("plain", [0, -2], 0).asks_grow_or_herd());
    assert_eq!(table.done().flocks(), [Some(4), None]);
}

#[test]
fn a_field_enclosed_by_another_is_herded_on_its_owners_turn_wherever_that_tile_goes() {
    let mut table = table();
    table.red_shepherd_in_an_open_ring().by(BLUE).lay("bend", [1, -2], 1).done();
    assert_eq!((table.flocks(), table.scores()), ([Some(3), None], [0, 0]));
    assert!(!table.by(RED).lay("cap", [0, 1], 2).asks_grow_or_herd());
    assert_eq!((table.done().flocks(), table.scores()), ([None, None], [3, 0]));
}

#[test]
fn enclosing_your_own_field_herds_without_a_draw() {
    let mut table = table();
    assert!(
        !table.red_shepherd_in_an_open_ring().by(RED).lay("bend", [1, -2], 1).asks_grow_or_herd()
    );
    assert_eq!((table.done().flocks(), table.scores()), ([None, None], [3, 0]));
}

#[test]
fn a_field_is_not_enclosed_while_one_half_side_faces_an_empty_cell() {
    let mut table = table();
    // The strip between the start tile's road and city is then open only at its east end.
    table.by(RED).lay("city-three-road", [-1, 0], 3).put("shepherd field:EN").token(3);
    table.by(RED).lay("plain", [0, -1], 0).done();
    assert_eq!(table.flocks(), [Some(3), None]);
    table.by(RED).lay("city-three-road-shield", [1, 0], 1).done();
    assert_eq!((table.flocks(), table.scores()), ([None, None], [3, 0]));
}

#[test]
fn joined_fields_hold_shepherds_and_farmers_and_shepherds_make_no_majority() {
    let mut table = table();
    table.by(RED).lay("cap", [0, 1], 2).put("meeple field:NW");
    table.shepherds_either_side_of_the_road();
    table.by(RED).lay("plain", [1, 1], 0);
    table.by(RED).last().lay("monastery-road", [-1, 0], 3).grow(1);
    assert_eq!(table.flocks(), [Some(6), Some(6)]);
    assert_eq!(table.done().scores(), [3, 0]);
}

#[test]
fn a_shepherd_removed_for_another_reason_returns_only_its_own_tokens() {
    let mut table = table();
    table.shepherds_either_side_of_the_road();
    table.by(RED).lay("monastery-road", [-1, 0], 3).grow(4).done();
    let shepherd = table.state.figures.find(Seat::FIRST, FigureKind::Shepherd).unwrap();
    table.state.send_home(shepherd, Cause::Recalled, &mut ());
    assert_eq!((table.flocks(), table.tokens_in_bag()), ([None, Some(3)], 17));
}

#[test]
fn a_shepherd_placed_on_an_enclosed_field_draws_and_is_herded_next_turn() {
    let mut table = table();
    table.red_closes_an_empty_ring().put("shepherd field:NW").token(2).done();
    assert_eq!(table.scores(), [0, 0]);
    assert_eq!(table.by(RED).lay("cap", [0, 1], 2).done().scores(), [2, 0]);
}

#[test]
fn a_setting_herds_a_shepherd_placed_on_an_enclosed_field_at_once() {
    let mut table = Table::with_rules(&SETS, &["enclosed_placement=at-once"]);
    table.red_closes_an_empty_ring().put("shepherd field:NW").token(2).done();
    assert_eq!((table.flocks(), table.scores()), ([None, None], [2, 0]));
}

#[test]
fn no_farmer_may_go_on_a_field_with_a_shepherd_ones_own_included() {
    let mut table = table();
    assert!(!table.red_shepherd(1).by(BLUE).lay("plain", [0, -2], 0).offers("meeple field:NW"));
    assert!(!table.by(RED).lay("garden", [0, -3], 0).grow(1).offers("meeple field:NW"));
}

#[test]
fn growing_from_an_empty_bag_draws_nothing() {
    let mut table = Table::with_rules(&SETS, &["wolves=0", "sheep_tokens=0,1"]);
    table.red_shepherd(2).by(RED).lay("plain", [0, -2], 0).play(crate::carcassonne::Move::Grow);
    assert_eq!(table.done().flocks(), [Some(2), None]);
}
