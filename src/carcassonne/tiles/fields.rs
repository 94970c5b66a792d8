//! Works out a tile's fields from its sides, cities and roads.
//!
//! Cities, roads and the river part the grass, and nothing else does. A city keeps to its own sides.
//! What is left open is where a road with one side ends, and that is settled only where the
//! published tiles leave no doubt.

use super::rim::Rim;
use super::{HALF_NAMES, Halves, Mark, Marks, PartKind, Piece, Shape, Terrain};
use crate::grid::{Side, bits};

/// A road may end at any of these.
const ROAD_ENDS: [Mark; 4] = [Mark::Monastery, Mark::Volcano, Mark::Circus, Mark::Acrobats];

/// The fields of a `shape` that has none yet, or else what leaves them in doubt.
pub(super) fn work_out(shape: &Shape) -> Result<Vec<Piece>, String> {
    let mut walls: Vec<Rim> = shape.pieces.iter().map(Rim::of_piece).collect();
    walls.push(Rim::of_river(shape));
    let ask = |doubt: String, fields: &[Piece]| {
        format!(
            "the tile needs `fields`, since {doubt}; start from fields = [{}]",
            fields.iter().map(written).collect::<Vec<_>>().join(", ")
        )
    };
    match walls_of_loose_ends(shape) {
        Ok(more) => walls.extend(more),
        Err(doubt) => return Err(ask(doubt, &between(shape, &walls))),
    }
    let fields = between(shape, &walls);
    match doubt_about_cities(shape, &fields) {
        Some(doubt) => Err(ask(doubt, &fields)),
        None => Ok(fields),
    }
}

/// Those that are worked out, or where they are in doubt the plainest.
pub(super) fn likeliest(shape: &Shape) -> Vec<Piece> {
    let plainest =
        |_| shape.field_plans().into_iter().next().map_or(Vec::new(), |plan| plan.fields);
    work_out(shape).unwrap_or_else(plainest)
}

/// The fields that `walls` leave, clockwise from the middle of the north side.
pub(super) fn between(shape: &Shape, walls: &[Rim]) -> Vec<Piece> {
    let clockwise = (1..HALF_NAMES.len()).chain([0]);
    let mut fields: Vec<Halves> = Vec::new();
    for half in clockwise.filter(|half| shape.sides[half / 2] != Terrain::City).map(Halves::one) {
        let is_open = |field: &&mut Halves| {
            let joined = Rim::of_halves(field.union(half));
            !walls.iter().any(|wall| wall.cuts(joined))
        };
        match fields.iter_mut().find(is_open) {
            Some(field) => *field = field.union(half),
            None => fields.push(half),
        }
    }
    let field = |halves: Halves| {
        let mut borders = 0;
        for (place, city) in shape.of_kind(PartKind::City).map(Rim::of_piece).enumerate() {
            let mut others = walls.iter().filter(|&&wall| wall != city);
            let is_parted = others.any(|wall| wall.parts(Rim::of_halves(halves), &[city]));
            borders |= u8::from(!is_parted) << place;
        }
        Piece { kind: PartKind::Field, halves, shields: 0, borders, marks: Marks::default() }
    };
    fields.into_iter().map(field).collect()
}

/// The walls that roads and a river with one side make with whatever they run into.
fn walls_of_loose_ends(shape: &Shape) -> Result<Vec<Rim>, String> {
    let has_river_end = shape.river_sides().count() == 1;
    let is_all_grass_or_river = shape.pieces.is_empty();
    if has_river_end && !is_all_grass_or_river {
        return Err("the river may end in a field, or run up to a road or city".to_owned());
    }
    let mut walls = Vec::new();
    let mut loose = Vec::new();
    let short_roads = shape.of_kind(PartKind::Road).filter(|road| road.halves.len() == 2);
    for side in short_roads.flat_map(|road| road.halves.sides()) {
        match gate(shape, side) {
            Some(wall) => walls.push(wall),
            None => loose.push(side),
        }
    }
    let has_only_these = shape.pieces.len() == loose.len() && shape.river_sides().count() == 0;
    match loose[..] {
        [] => {}
        [_, _, _, ..] => walls.push(Rim::of_middles(loose.into_iter())),
        _ if has_only_these => walls.push(Rim::of_middles(loose.into_iter())),
        [side, ..] => {
            return Err(format!(
                "the road from {} may end in a field, or run up to something and part the field",
                side.name()
            ));
        }
    }
    Ok(walls)
}

/// The wall that the road from `side` makes with a city on both hands, if it can end nowhere else.
fn gate(shape: &Shape, side: Side) -> Option<Rim> {
    if ROAD_ENDS.iter().any(|&mark| shape.marks.has(mark)) {
        return None;
    }
    let both_hands = Halves::of(side.turned(1)).union(Halves::of(side.turned(3)));
    let has_it = shape.of_kind(PartKind::City).any(|city| city.halves.contains(both_hands));
    // One point of the city stands for it, so that the fields beside the road still border it.
    has_it.then(|| Rim::of_middles([side, side.turned(1)].into_iter()))
}

fn doubt_about_cities(shape: &Shape, fields: &[Piece]) -> Option<String> {
    let cities: Vec<Rim> = shape.of_kind(PartKind::City).map(Rim::of_piece).collect();
    let mut roads = shape.of_kind(PartKind::Road).map(Rim::of_piece);
    if roads.any(|road| cities.iter().any(|city| city.cuts(road))) {
        return Some("the road may pass over the city and part the fields, or under it".to_owned());
    }
    let bordered = fields.iter().fold(0, |all, field| all | field.borders);
    let has_hidden_city = cities.len() > 1 && (bordered.count_ones() as usize) < cities.len();
    has_hidden_city.then(|| {
        "its cities may stand wall to wall, or shut in a field such as { cities = [0, 1] }"
            .to_owned()
    })
}

/// As a tile file has it.
fn written(field: &Piece) -> String {
    let cities: Vec<usize> = bits(field.borders.into()).collect();
    format!("{{ halves = {:?}, cities = {cities:?} }}", field.halves.names())
}
