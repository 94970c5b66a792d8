use super::super::fields::{Fields, beside};
use super::super::layout::Layout;
use super::super::plane::{GRID, Point, grid_point};
use crate::carcassonne::tiles::{BUILT_IN, Mark, PartKind, Tile, TileSet};
use crate::input::TextFile;

fn tiles(text: &str) -> Vec<Tile> {
    TileSet::read(&TextFile::new("set", text)).unwrap().tiles
}

fn own_tile(keys: &str) -> Tile {
    tiles(&format!("name = 'own'\n[[tile]]\nid = 'own'\ncount = 1\n{keys}")).remove(0)
}

fn city_at(layout: &Layout, at: Point) -> Option<usize> {
    layout.ground.cities.iter().position(|city| city.depth(at) > 0.0)
}

fn road_at(layout: &Layout, at: Point) -> Option<usize> {
    let on = |(_, line): &&(_, Vec<Point>)| at.distance_to_line(line) < 1.0;
    layout.ground.roads.iter().find(on).map(|road| road.0)
}

/// Each field is in one piece with its stand, and lies along just the cities that it borders.
fn check_fields(tile: &Tile, layout: &Layout) {
    let pieces = tile.shape.pieces.iter().enumerate();
    for (part, field) in pieces.filter(|(_, piece)| piece.kind == PartKind::Field) {
        let mut unreached: Vec<_> =
            layout.fields.parts.iter().map(|&owner| owner == Some(part)).collect();
        let stand = (0..GRID * GRID).find(|&square| grid_point(square) == layout.stands[part]);
        let mut front: Vec<_> = stand.into_iter().collect();
        let mut land = Vec::new();
        while let Some(square) = front.pop() {
            if std::mem::take(&mut unreached[square]) {
                land.push(grid_point(square));
                front.extend(beside(square));
            }
        }
        // The grid may cut a few squares off a sharp corner.
        let cut_off = unreached.into_iter().filter(|&is_unreached| is_unreached).count();
        assert!(land.len() > 50 && cut_off < 10, "{} {part}: {} {cut_off}", tile.id, land.len());
        for (place, city) in layout.ground.cities.iter().enumerate() {
            let along = land.iter().filter(|&&at| city.depth(at) > -4.0).count();
            assert_eq!(along > 3, field.borders >> place & 1 == 1, "{} {part} {place}", tile.id);
        }
    }
}

/// Each mark is drawn once, with its own city or road if it has one, and clear of all others.
fn check_marks(tile: &Tile, layout: &Layout) {
    let drawn =
        |name| layout.symbols.iter().filter(move |symbol| symbol.0 == name).map(|symbol| symbol.1);
    for name in tile.shape.marks.names(&Mark::NAMED) {
        let expected = usize::from(!["start", "source", "lake"].contains(&name));
        assert_eq!(drawn(name).count(), expected, "{} {name}", tile.id);
    }
    for (name, mark) in Mark::ON_PIECES.into_iter().filter(|&(_, mark)| mark != Mark::NoCastle) {
        let owner = |at: Point| match layout.drives.iter().find(|drive| drive[0] == at) {
            Some(&[_, end]) => road_at(layout, end),
            None => city_at(layout, at),
        };
        let pieces =
            tile.shape.pieces.iter().enumerate().filter(|(_, piece)| piece.marks.has(mark));
        let expected: Vec<_> = pieces.map(|(part, _)| Some(part)).collect();
        let owners: Vec<_> = drawn(name).map(owner).collect();
        assert_eq!(owners, expected, "{} {name}", tile.id);
    }
    for (place, (name, at)) in layout.symbols.iter().enumerate() {
        for (other, there) in &layout.symbols[..place] {
            assert!(at.distance(*there) >= 24.0 * layout.scale, "{} {name} {other}", tile.id);
        }
    }
}

#[test]
fn built_in_tiles_show_their_fields_and_marks_and_each_figure_stands_on_its_own_part() {
    for tile in BUILT_IN.iter().flat_map(|(_, text)| tiles(text)) {
        let layout = Layout::new(&tile.shape);
        assert_eq!((&layout.fields.hedge[..], layout.scale), (&[][..], 1.0), "{}", tile.id);
        for ((part, piece), &at) in tile.shape.pieces.iter().enumerate().zip(&layout.stands) {
            let expected = (piece.kind != PartKind::Field).then_some(part);
            assert_eq!(city_at(&layout, at).or(road_at(&layout, at)), expected, "{}", tile.id);
        }
        check_fields(&tile, &layout);
        check_marks(&tile, &layout);
    }
}

#[test]
fn only_roads_that_pass_over_or_under_something_are_drawn_so() {
    let ground = |tile: &Tile| super::super::ground::Ground::new(&tile.shape, 26.0);
    let all: Vec<_> = BUILT_IN.iter().flat_map(|(_, text)| tiles(text)).collect();
    let over: Vec<_> =
        all.iter().filter(|tile| !ground(tile).flyovers.is_empty()).map(|tile| &tile.id).collect();
    let under: Vec<_> =
        all.iter().filter(|tile| !ground(tile).tunnels.is_empty()).map(|tile| &tile.id).collect();
    assert_eq!(over, ["tb-overpass", "tw-band-overpass"]);
    assert_eq!(under, ["pd-band-tunnel-dragon"]);
}

#[test]
fn the_marks_of_a_crowded_tile_shrink_until_none_covers_another() {
    let tile = own_tile(
        r#"edges = "CRFR"
        cities = [{ edges = ["N"], shields = 2, cathedral = true, princess = true, goods = "wine" }]
        roads = [["E"], ["W"]]
        inns = [0, 1]
        fields = [{ halves = ["EN", "WN"], cities = [0] }, { halves = ["ES", "SE", "SW", "WS"] }]
        marks = ["monastery", "vineyard", "geese", "hill", "volcano", "portal", "tower", "circus", "acrobats", "bazaar"]"#,
    );
    let layout = Layout::new(&tile.shape);
    assert!(layout.scale < 1.0 && layout.symbols.len() == 17);
    check_marks(&tile, &layout);
}

#[test]
fn an_inner_field_that_nothing_shuts_in_gets_a_plot_with_a_hedge() {
    let tile = own_tile(
        r#"edges = "FFFF"
        fields = [{ halves = ["NW", "NE", "EN", "ES", "SE", "SW", "WS", "WN"] }, { halves = [] }]"#,
    );
    let Layout { fields: Fields { hedge, .. }, stands, .. } = Layout::new(&tile.shape);
    assert!(!stands[0].is_inside(&hedge) && stands[1].is_inside(&hedge), "{stands:?}");
}

#[test]
fn fields_that_nothing_parts_get_a_hedge_and_a_stand_each() {
    let tile = own_tile(
        r#"edges = "FFFF"
        fields = [{ halves = ["NE", "EN", "ES", "SE"] }, { halves = ["NW", "SW", "WS", "WN"] }]"#,
    );
    let Layout { fields: Fields { hedge, .. }, stands, .. } = Layout::new(&tile.shape);
    assert!(hedge.len() > 20 && hedge.iter().all(|at| (at.0 - 50.0).abs() < 3.0));
    assert!(stands[0].0 > 60.0 && stands[1].0 < 40.0, "{stands:?}");
}
