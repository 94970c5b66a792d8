//! A drawing shows the tile that its file describes.

use super::layout::Layout;
use super::plane::Point;
use crate::carcassonne::tiles::{BUILT_IN, PartKind, Tile, TileSet};
use crate::input::TextFile;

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
