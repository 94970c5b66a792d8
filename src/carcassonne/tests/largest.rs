//! Decks of 320 tiles, each the worst case of some capacity.

use super::properties::{agree, assert_met};
use super::referee::Style;
use super::table::Table;
use super::{
    ALL_2014, ALL_2025, EVERY_2014, EVERY_2025, assert_refused, field_tile, setup, with_tiles,
    without_tiles,
};
use crate::carcassonne::Carcassonne;
use crate::game::{Configurable, Game, Setup};
use crate::{Match, Seed};

/// It can be laid in one line in any direction, which has the most open cells.
const ROAD: &str = r#"edges = "RFRF"
cities = []
roads = [["N", "S"]]
fields = [{ halves = ["NE", "EN", "ES", "SE"], cities = [] }, { halves = ["NW", "SW", "WS", "WN"], cities = [] }]"#;

/// One city with the most shields and, in a line, the most open ends.
const CITY: &str = r#"edges = "CCCC"
cities = [{ edges = ["N", "E", "S", "W"], shields = 4 }]
roads = []
fields = []"#;

/// The most segments.
const CROSSROADS: &str = r#"edges = "RRRR"
cities = []
roads = [["N"], ["E"], ["S"], ["W"]]
fields = [{ halves = ["NE", "EN"], cities = [] }, { halves = ["ES", "SE"], cities = [] }, { halves = ["SW", "WS"], cities = [] }, { halves = ["NW", "WN"], cities = [] }]"#;

/// So many `kinds` of one picture, with so many `copies` each. The start tile is `tile-0`.
fn deck(picture: &str, kinds: usize, copies: usize, players: usize) -> Setup {
    let tile = |number| {
        let marks = if number == 0 { r#"["start"]"# } else { "[]" };
        format!("[[tile]]\nid = \"tile-{number}\"\ncount = {copies}\n{picture}\nmarks = {marks}\n")
    };
    let tiles: String = (0..kinds).map(tile).collect();
    with_tiles(&[], players, &["meeples=15"], &tiles)
}

/// Every figure and mark of an edition, and so many more tiles that there are 320.
fn mixed(sets: &[&str], players: usize) -> Setup {
    filled(sets, players, &["meeples=15", "copies.crossroads=60", "copies.monastery=60"])
}

/// With so many more caps that there are 320 tiles.
fn filled(sets: &[&str], players: usize, rules: &[&str]) -> Setup {
    let lacking = 319 - super::game(sets, players, rules).start().tiles_left();
    let caps = format!("copies.cap={}", 4 + lacking);
    let setup = setup(sets, players, &[rules, &[&caps]].concat());
    assert_eq!(Carcassonne::build(&setup).unwrap().start().tiles_left(), 319);
    setup
}

/// The final scores when the first player claims the second tile of a line that runs north or south.
fn line(picture: &str, figure: &str, step: i32) -> [i32; 2] {
    let mut table = Table::of(&deck(picture, 1, 320, 2));
    table.lay("tile-0", [0, step], 0).put(figure);
    for y in 2..320 {
        table.done().lay("tile-0", [0, y * step], 0);
    }
    assert!(table.done().is_over());
    table.scores()
}

#[test]
fn a_straight_line_of_320_tiles_is_one_road() {
    assert_eq!([1, -1].map(|step| line(ROAD, "meeple road:N", step)), [[320, 0]; 2]);
}

#[test]
fn a_city_of_320_tiles_pays_for_every_tile_and_all_1280_shields() {
    assert_eq!(line(CITY, "meeple city:N", 1), [320 + 1280, 0]);
}

#[test]
fn the_referee_agrees_on_320_tiles_in_a_line_in_any_direction() {
    let directions = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1)];
    let styles = directions.map(|(east, north)| Style::Towards(east, north));
    agree(&deck(ROAD, 1, 320, 6), &styles, Seed::new(2));
}

#[test]
fn the_referee_agrees_on_one_city_on_only_crossroads_and_on_320_kinds() {
    let styles = [Style::Compact, Style::Towards(1, 0)];
    for setup in [deck(CITY, 1, 320, 2), deck(CROSSROADS, 320, 1, 6)] {
        agree(&setup, &styles, Seed::new(4));
    }
}

#[test]
fn the_referee_agrees_on_320_tiles_with_either_edition_of_the_shepherds() {
    agree(&mixed(&ALL_2025, 6), &[Style::Compact, Style::Towards(1, -1)], Seed::new(3));
    agree(&mixed(&ALL_2014, 3), &[Style::Anywhere], Seed::new(5));
}

/// The most that each player may have of everything that the expansions hand out.
const MOST: [&str; 6] =
    ["meeples=12", "floors=[30]", "bridges=[30]", "castles=[30]", "pyramid=6", "dragon_steps=12"];

#[test]
fn the_referee_agrees_on_320_tiles_with_every_set_and_the_most_of_everything() {
    agree(&filled(&EVERY_2025, 6, &MOST), &[Style::Compact], Seed::new(6));
    agree(&filled(&EVERY_2014, 6, &MOST), &[Style::Towards(1, 0)], Seed::new(7));
}

#[test]
fn the_referee_agrees_on_320_towers_and_acrobat_spaces_and_on_320_halves_of_castles() {
    const CAPS: &str = r#"edges = "CFCF"
cities = [{ edges = ["N"], shields = 0 }, { edges = ["S"], shields = 0 }]
roads = []
fields = [{ halves = ["EN", "ES", "WS", "WN"], cities = [0, 1] }]"#;
    let tiles = [
        field_tile("first", 290, &["start", "tower", "acrobats", "circus"]),
        field_tile("portal", 30, &["portal", "tower", "acrobats"]),
    ];
    let mut towers = with_tiles(&[], 6, &MOST, &tiles.concat());
    let mut caps = deck(CAPS, 1, 320, 6);
    caps.rules.clone_from(&towers.rules);
    for setup in [&mut towers, &mut caps] {
        setup.sets.extend(EVERY_2025[2..].iter().copied().map(without_tiles));
    }
    assert_met(&agree(&towers, &[Style::Compact], Seed::new(8)), &["no animal left"]);
    assert_met(&agree(&caps, &[Style::Compact], Seed::new(9)), &["castle scored"]);
}

#[test]
fn greedy_and_mcts_play_320_tiles_and_beat_random_where_there_is_skill() {
    let margins = |setup: &Setup| {
        ["greedy", "mcts:iterations=6"].map(|bot| {
            let game = Carcassonne::build(setup).unwrap();
            let results = Match::new(game).against(bot).against("random").deals(1).threads(1).run();
            let [bot, random] = &results.unwrap().entrants[..] else { panic!("two bots play") };
            assert!(bot.score.mean.unwrap() + random.score.mean.unwrap() >= 320.0);
            bot.margin.mean.unwrap()
        })
    };
    margins(&deck(CITY, 1, 320, 2));
    for setup in [deck(CROSSROADS, 320, 1, 2), mixed(&ALL_2025, 2)] {
        let margins = margins(&setup);
        assert!(margins.iter().all(|&margin| margin > 50.0), "{margins:?}");
    }
}

#[test]
fn one_tile_more_is_refused() {
    let refused = |setup, cause| assert_refused(Carcassonne::build(&setup), cause);
    refused(deck(ROAD, 1, 321, 2), "from 0 to 320, not 321");
    refused(deck(ROAD, 321, 1, 2), "`tile-320`: this takes the deck past the limit of 320");
    let by_rule = refused(setup(&["base"], 2, &["copies.cap=253"]), "321 tiles");
    assert_eq!(by_rule, "the deck has 321 tiles, past the limit of 320");
}
