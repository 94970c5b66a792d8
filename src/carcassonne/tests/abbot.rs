//! The abbot and gardens.

use super::table::{BLUE, RED, Table};

fn table() -> Table {
    Table::new(&["base", "abbot", "sheep-and-shepherds"])
}

#[test]
fn the_abbot_goes_on_a_monastery_or_a_garden_and_meeples_never_on_a_garden() {
    let figures = |tile| Table::new(&["base", "abbot"]).lay(tile, [0, -1], 0).figures();
    assert_eq!(figures("monastery"), ["abbot monastery", "meeple field:NW", "meeple monastery"]);
    assert_eq!(figures("garden"), ["abbot garden", "meeple field:NW"]);
}

#[test]
fn gardens_count_only_with_the_abbot() {
    assert_eq!(Table::new(&["base"]).lay("garden", [0, -1], 0).figures(), ["meeple field:NW"]);
}

#[test]
fn each_player_has_one_abbot_which_is_not_one_of_the_meeples() {
    let mut table = table();
    table.lay("garden", [0, -1], 0).put("abbot garden");
    assert_eq!(table.meeples(), [7, 7]);
    assert!(!table.by(RED).lay("monastery", [0, -2], 0).offers("abbot monastery"));
    assert!(table.by(BLUE).lay("monastery", [0, -3], 0).offers("abbot monastery"));
    assert!(!table.offers("recall-abbot"));
}

#[test]
fn a_recall_scores_one_plus_the_neighbours_with_this_turns_tile_and_frees_the_abbot() {
    let mut table = table();
    table.lay("garden", [0, -1], 0).put("abbot garden");
    table.by(RED).lay("monastery", [0, -2], 0).put("recall-abbot");
    assert!(table.figures().is_empty());
    assert_eq!(table.scores(), [3, 0]);
    assert!(table.by(RED).lay("monastery", [0, -3], 0).offers("abbot monastery"));
}

#[test]
fn a_surrounded_abbot_cannot_be_recalled_and_scores_nine() {
    let mut table = table();
    table.red_beside_two_vineyards("garden", "abbot garden");
    table.fill(RED, &[[1, -1], [1, -2], [1, -3], [0, -3], [-1, -3]]);
    assert!(table.offers("recall-abbot"));
    assert!(!table.fill(RED, &[[-1, -2]]).offers("recall-abbot"));
    assert_eq!(table.done().points("monasteries"), [9, 0]);
}

#[test]
fn an_abbot_left_at_the_end_scores_as_a_monk_does() {
    let mut table = table();
    assert_eq!(table.last().lay("garden", [0, -1], 0).put("abbot garden").scores(), [2, 0]);
}
