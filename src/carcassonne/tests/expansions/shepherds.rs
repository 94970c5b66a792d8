//! Each sentence that the rules of Sheep & Shepherds have on other expansions, in their order,
//! and then where Hills & Sheep differs.

use super::{DRAGON, SHEEP_2014, SHEEP_2025, TRADERS, cell, table, table_for};
use crate::carcassonne::tests::table::{BLUE, GREEN, RED, Table, WOLF};
use crate::carcassonne::view::FigureKind;
use crate::game::Seat;

/// Red with 2 sheep at [0,-1] and Blue with 3 at [1,0], on one field.
fn shared_field(edition: &str) -> Table {
    let mut table = table(&[edition, DRAGON]);
    table.shepherds_either_side_of_the_road().by(GREEN).lay("monastery-road", [-1, 0], 3);
    assert_eq!((table.flocks(), table.tokens_in_bag()), ([Some(5); 2], 16));
    table
}

/// Red's shepherd has 2 sheep, and Red has laid a tile that does not extend its field.
fn red_may_move_the_fairy(edition: &str) -> Table {
    let mut table = table(&[edition, DRAGON]);
    table.red_shepherd(2).by(RED).lay("cap", [0, 1], 2);
    table
}

/// Red's shepherd and Blue's monk stand beside a circus whose token is a 4.
fn circus_points(edition: &str) -> [i32; 2] {
    let mut table = table(&[edition]);
    table.red_shepherd(2).by(BLUE).lay("monastery", [1, -1], 0).put("meeple monastery");
    table.by(GREEN).lay("circus", [0, -2], 0);
    table.by(GREEN).lay("circus", [0, -3], 0).no_figure().animal(4).points("circus")
}

#[test]
fn a_shepherd_removed_for_any_reason_takes_no_tokens_into_its_next_flock() {
    let mut table = table(&[SHEEP_2025, DRAGON]);
    table.red_shepherd(4).dragon_goes_south_of_the_start();
    table.by(RED).lay("plain", [1, -1], 0).put("shepherd field:NW").token(1);
    assert_eq!((table.flocks(), table.tokens_in_bag()), ([Some(1), None], 17));
}

#[test]
fn removing_a_shepherd_leaves_the_other_tokens_of_its_field_to_be_herded() {
    let mut table = shared_field(SHEEP_2025);
    table.dragon_goes_south_of_the_start().by(BLUE).lay("plain", [1, -1], 0).herd().done();
    assert_eq!(table.points("sheep"), [0, 3]);
}

#[test]
fn the_pig_cannot_be_assigned_to_a_shepherd() {
    for edition in [SHEEP_2025, SHEEP_2014] {
        let may_place_the_pig = |figure: &str| {
            let mut table = table(&[edition, TRADERS]);
            table.by(RED).lay("plain", [0, -1], 0).put(figure);
            if figure.starts_with("shepherd") {
                table.token(2);
            }
            table.by(RED).lay("plain", [0, -2], 0);
            if table.asks_grow_or_herd() {
                table.grow(1);
            }
            table.offers("pig field:NW")
        };
        assert_eq!(["shepherd field:NW", "meeple field:NW"].map(may_place_the_pig), [false, true]);
    }
}

#[test]
fn the_dragon_can_remove_a_shepherd() {
    let mut table = table(&[SHEEP_2025, DRAGON]);
    table.red_shepherd(4).dragon_goes_south_of_the_start();
    let in_hand = table.board().supply(Seat::FIRST, FigureKind::Shepherd);
    assert_eq!((table.flocks(), in_hand), ([None, None], 1));
}

#[test]
fn the_tokens_of_a_shepherd_removed_by_the_dragon_go_back_in_the_bag_unscored() {
    let mut table = table(&[SHEEP_2025, DRAGON]);
    table.red_shepherd(4).by(RED).lay("plain", [1, -1], 0).grow(3);
    assert_eq!(table.tokens_in_bag(), 16);
    table.dragon_goes_south_of_the_start();
    assert_eq!((table.tokens_in_bag(), table.scores()), (18, [0, 0]));
}

#[test]
fn the_dragon_does_not_affect_the_other_tokens_of_that_field() {
    for edition in [SHEEP_2025, SHEEP_2014] {
        let mut table = shared_field(edition);
        table.dragon_goes_south_of_the_start();
        assert_eq!((table.flocks(), table.tokens_in_bag()), ([None, Some(3)], 17));
    }
}

#[test]
fn the_fairy_may_be_assigned_to_a_shepherd() {
    let mut table = red_may_move_the_fairy(SHEEP_2025);
    table.put("fairy 0,-1 shepherd").round_to_red([1, -1]);
    assert_eq!((table.board().fairy(), table.points("fairy")), (Some(cell(0, -1)), [1, 0]));
    table.by(GREEN).lay("volcano", [0, -2], 0);
    assert_eq!(table.by(GREEN).lay("dragon", [0, -3], 0).no_figure().options(), ["S"]);
}

#[test]
fn a_shepherd_may_use_the_portal_by_the_usual_rules_and_grows_at_once() {
    let mut table = table(&[SHEEP_2025, DRAGON]);
    table.by(BLUE).lay("plain", [0, -1], 0).put("shepherd field:NW").token(1);
    table.by(RED).lay("portal", [0, -2], 0);
    assert!(!table.lists("shepherd 0,-1 field:NW"), "that field has a shepherd");
    table.say("portal").say("0,0").say("shepherd 0,0 field:EN").token(3).done();
    assert_eq!(table.flocks(), [Some(3), Some(1)]);
}

#[test]
fn herding_does_not_set_off_the_bonus_of_the_fairy() {
    let mut table = red_may_move_the_fairy(SHEEP_2025);
    table.put("fairy 0,-1 shepherd").by(RED).lay("plain", [1, -1], 0).herd().done();
    assert_eq!((table.points("sheep"), table.scores()), ([2, 0], [2, 0]));
}

#[test]
fn a_shepherd_may_not_go_on_a_tower() {
    for edition in [SHEEP_2025, SHEEP_2014] {
        let mut table = table(&[edition, "tower"]);
        table.by(RED).lay("tower", [0, -1], 0).put("floor 0,-1").by(RED).lay("plain", [0, -2], 0);
        assert!(table.lists("meeple 0,-1 tower") && table.lists("shepherd field:NW"));
        assert!(!table.offers("shepherd 0,-1 tower"));
    }
}

#[test]
fn a_shepherd_does_not_go_on_a_barn_and_is_no_farmer_to_it() {
    let mut table = table(&[SHEEP_2025, "barn"]);
    table.red_shepherd(2).fill(GREEN, &[[1, -1], [0, -2]]);
    table.by(GREEN).lay("cap", [-1, -1], 3).by(GREEN).lay("cap", [-2, -1], 1);
    table.by(BLUE).lay("plain", [1, -2], 0);
    assert!(table.game.figure_named(&table.state, "shepherd corner:NW").is_err());
    table.put("barn corner:NW").done();
    assert_eq!((table.flocks(), table.scores()), ([Some(2), None], [0, 0]));
    assert_eq!(table.end_with([0, -3]).scores(), [0, 4]);
}

#[test]
fn a_shepherd_counts_when_a_circus_is_scored() {
    assert_eq!(circus_points(SHEEP_2025), [4, 4]);
}

#[test]
fn a_recalled_abbot_scores_the_vineyards_beside_its_monastery_or_garden() {
    for place in ["monastery", "garden"] {
        let mut table = table(&[SHEEP_2025, "abbot"]);
        table.red_beside_two_vineyards(place, &format!("abbot {place}"));
        table.by(RED).lay("cap", [0, 1], 2).put("recall-abbot");
        assert_eq!((table.points("monasteries"), table.points("vineyards")), ([3, 0], [6, 0]));
    }
}

#[test]
fn in_2014_the_fairy_cannot_go_to_a_shepherd() {
    assert!(!red_may_move_the_fairy(SHEEP_2014).lists("fairy 0,-1 shepherd"));
}

#[test]
fn in_2014_a_shepherd_cannot_use_the_portal() {
    let mut table = table(&[SHEEP_2014, DRAGON]);
    table.by(RED).lay("portal", [0, -1], 0);
    assert!(table.lists("meeple 0,0 field:EN") && table.lists("shepherd field:NW"));
    assert!(!table.lists("shepherd 0,0 field:EN"));
}

#[test]
fn in_2014_a_shepherd_does_not_count_at_a_circus() {
    assert_eq!(circus_points(SHEEP_2014), [0, 4]);
}

#[test]
fn a_tower_captures_no_shepherd() {
    for edition in [SHEEP_2025, SHEEP_2014] {
        let mut table = table(&[edition, "tower"]);
        table.red_shepherd(2).by(BLUE).lay("tower", [0, -2], 0).put("floor 0,-2").done();
        assert_eq!(table.flocks(), [Some(2), None]);
    }
}

#[test]
fn a_shepherd_may_go_on_the_field_of_a_barn() {
    for edition in [SHEEP_2025, SHEEP_2014] {
        let mut table = table(&[edition, "barn"]);
        table.fill(GREEN, &[[0, -1], [1, -1], [0, -2]]);
        table.by(BLUE).lay("plain", [1, -2], 0).put("barn corner:NW");
        table.by(RED).lay("plain", [0, -3], 0);
        assert_eq!(table.figures(), ["shepherd field:NW"]);
    }
}

/// Red chooses to herd with a dragon tile at [0,-3], and the dragon steps to `side` of [0,-2].
fn red_herds_and_the_dragon_steps(table: &mut Table, side: &str) {
    table.by(GREEN).lay("volcano", [0, -2], 0);
    table.by(RED).lay("dragon", [0, -3], 0);
    if !table.asks_grow_or_herd() {
        table.no_figure();
    }
    table.herd().no_figure().say(side).done();
}

#[test]
fn a_flock_is_herded_after_the_dragon_walks_unless_it_is_2014_or_the_rule_says_so() {
    for (edition, rule, side, sheep) in [
        (SHEEP_2025, "herd_before_dragon=false", "S", 4),
        (SHEEP_2025, "herd_before_dragon=false", "N", 0),
        (SHEEP_2025, "herd_before_dragon=true", "N", 4),
        (SHEEP_2014, "herd_before_dragon=false", "N", 4),
    ] {
        let mut table = table_for(3, &[edition, DRAGON], &["dragon_steps=1", rule]);
        red_herds_and_the_dragon_steps(table.red_shepherd(4), side);
        assert_eq!((table.points("sheep"), table.flocks()), ([sheep, 0], [None; 2]), "{rule}");
    }
}

#[test]
fn nobody_herds_a_shared_flock_if_the_dragon_eats_the_herder() {
    let mut table = shared_field(SHEEP_2025);
    red_herds_and_the_dragon_steps(&mut table, "N");
    assert_eq!((table.scores(), table.flocks()), ([0, 0], [None, Some(3)]));
}

#[test]
fn the_herder_does_not_score_the_sheep_of_a_shepherd_that_the_dragon_has_just_eaten() {
    let mut table = shared_field(SHEEP_2025);
    table.by(GREEN).lay("volcano", [0, -2], 0);
    table.by(BLUE).lay("dragon", [0, -3], 0).herd().no_figure().say("N").done();
    assert_eq!((table.points("sheep"), table.tokens_in_bag()), ([0, 3], 18));
}

#[test]
fn an_enclosed_flock_waits_for_the_dragon_too() {
    let mut table = table(&[SHEEP_2025, DRAGON]);
    table.red_shepherd_in_an_open_ring().by(BLUE).lay("bend", [1, -2], 1);
    table.by(GREEN).lay("volcano", [-1, -1], 0).by(RED).lay("dragon", [-2, -1], 0).no_figure();
    assert_eq!(table.flocks(), [Some(3), None]);
    assert_eq!((table.say("E").done().scores(), table.flocks()), ([0, 0], [None; 2]));
}

#[test]
fn the_fairy_guards_a_shepherd_that_waits_to_herd() {
    let mut table = table(&[SHEEP_2025, DRAGON]);
    table.red_shepherd(4).by(GREEN).lay("volcano", [0, -2], 0);
    table.by(RED).lay("dragon", [0, -3], 0).herd().put("fairy 0,-1 shepherd");
    assert_eq!(table.options(), ["S"]);
    assert_eq!(table.say("S").done().scores(), [4, 0]);
}

#[test]
fn a_flock_grows_after_each_of_a_builders_two_tiles() {
    for edition in [SHEEP_2025, SHEEP_2014] {
        let mut table = table(&[edition, TRADERS]);
        table.by(RED).lay("straight", [1, 0], 1).put("meeple road:E");
        table.by(RED).lay("straight", [2, 0], 1).put("builder road:E").red_shepherd(1);
        table.by(RED).lay("straight", [3, 0], 1).no_figure().grow(2).done();
        table.lay("plain", [0, -2], 0).no_figure().grow(3).done();
        assert_eq!((table.flocks(), table.mover()), ([Some(6), None], BLUE));
    }
}

#[test]
fn the_fairy_stays_behind_when_a_wolf_sends_her_shepherd_home() {
    let mut table = red_may_move_the_fairy(SHEEP_2025);
    table.put("fairy 0,-1 shepherd").by(RED).lay("plain", [1, -1], 0).grow(WOLF);
    table.put("shepherd field:NW").token(1).round_to_red([0, -2]);
    assert_eq!((table.board().fairy(), table.points("fairy")), (Some(cell(0, -1)), [0, 0]));
}

#[test]
fn a_shepherd_on_an_inner_field_is_on_an_enclosed_one() {
    let sheep = |edition, rule| {
        let mut table = table_for(3, &[edition, "inns-and-cathedrals"], &[rule]);
        table.by(RED).lay("ic-four-caps", [0, 1], 0).put("shepherd field:inner").token(3).done();
        let at_once = table.points("sheep")[RED];
        (at_once, table.by(RED).lay("plain", [0, -1], 0).done().points("sheep")[RED])
    };
    assert_eq!(sheep(SHEEP_2025, "enclosed_placement=next-turn"), (0, 3));
    assert_eq!(sheep(SHEEP_2025, "enclosed_placement=at-once"), (3, 3));
    assert_eq!(sheep(SHEEP_2014, "enclosed_placement=next-turn"), (3, 3));
}
