//! A drawing shows the tile that its file describes, and a sentence what the rules told.

use super::layout::Layout;
use super::plane::Point;
use crate::carcassonne::Carcassonne;
use crate::carcassonne::tiles::{BUILT_IN, PartKind, Tile, TileSet};
use crate::game::notation::{Ending, Record};
use crate::input::TextFile;
use crate::report::viewer::Pictured;

fn tiles(text: &str) -> Vec<Tile> {
    TileSet::read(&TextFile::new("set", text)).unwrap().tiles
}

#[test]
fn built_in_tiles_need_no_hedge_and_each_figure_stands_on_its_own_part() {
    for tile in BUILT_IN.iter().flat_map(|(_, text)| tiles(text)) {
        let Layout { ground, hedge, stands, .. } = Layout::new(&tile.shape);
        assert_eq!(hedge, [], "{}", tile.id);
        for ((part, piece), at) in tile.shape.pieces.iter().enumerate().zip(stands) {
            let city = ground.cities.iter().position(|city| city.depth(at) > 0.0);
            let on = |(_, line): &&(_, Vec<Point>)| at.distance_to_line(line) < 1.0;
            let road = ground.roads.iter().find(on).map(|road| road.0);
            let expected = (piece.kind != PartKind::Field).then_some(part);
            assert_eq!(city.or(road), expected, "{}", tile.id);
        }
    }
}

#[test]
fn fields_that_nothing_parts_get_a_hedge_and_a_stand_each() {
    let tile = &tiles(
        r#"name = "own"
        [[tile]]
        id = "halved"
        count = 1
        edges = "FFFF"
        cities = []
        roads = []
        fields = [{ halves = ["NE", "EN", "ES", "SE"], cities = [] }, { halves = ["NW", "SW", "WS", "WN"], cities = [] }]
        marks = []
        provenance = "weak""#,
    )[0];
    let Layout { hedge, stands, .. } = Layout::new(&tile.shape);
    assert!(hedge.len() > 20 && hedge.iter().all(|at| (at.0 - 50.0).abs() < 3.0));
    assert!(stands[0].0 > 60.0 && stands[1].0 < 40.0, "{stands:?}");
}

#[test]
fn a_turn_is_told_with_its_wolf_its_enclosed_flock_and_its_points() {
    let record = r#"{"format":1,"game":"carcassonne","sets":["base","hills-and-sheep"],"players":2,"turns":[
        {"tile":"bend","at":[0,-1],"rotation":3,"figure":"shepherd field:ES","tokens":[3]},
        {"tile":"bend","at":[1,-1],"rotation":0,"figure":"shepherd field:NW","tokens":[0]},
        {"tile":"bend","at":[0,-2],"rotation":2,"flock":"grow","tokens":[1]},
        {"tile":"bend","at":[1,-2],"rotation":1,"figure":"meeple road:N"}]}"#;
    let game = Carcassonne::new(&["base", "hills-and-sheep"], 2).unwrap();
    let replay = Record::parse(record).unwrap().replay(&game, Ending::Anywhere);
    let frames = game.frames(&replay.map_err(|fault| fault.to_string()).unwrap());
    assert_eq!(
        frames[2].sentence,
        "Blue lays bend at [1,-1], places the shepherd and draws a wolf. The wolf scatters Blue's flock."
    );
    assert_eq!(
        frames[4].sentence,
        "Blue lays bend at [1,-2] and puts a meeple on the road. An enclosed flock is herded. \
         Red scores 4 for sheep. Blue scores 4 for roads."
    );
}
