//! The ways in which a tile's fields may lie, by what runs up to what inside it.

use super::fields::between;
use super::rim::Rim;
use super::{Halves, Marks, PartKind, Piece, Shape, Terrain, flat};
use crate::grid::{Side, bits};

/// What sets one way apart from that in which the grass runs round everything that it can.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    /// What is on the first side of each pair runs up to what is on the second.
    Meetings(Vec<[Side; 2]>),
    /// The city on the first side reaches the corner at which the second ends, clockwise.
    Corner([Side; 2]),
    /// The city on the first side reaches the middle of the second.
    Middle([Side; 2]),
    /// A road passes under the city that it crosses.
    Tunnel,
    /// The cities shut a field in.
    InnerField,
}

pub(crate) struct FieldPlan {
    pub(crate) cause: Cause,
    pub(crate) fields: Vec<Piece>,
}

/// Something that parts the grass, and one of its sides.
#[derive(Clone, Copy)]
struct Wall {
    rim: Rim,
    side: Side,
    is_city: bool,
}

fn walls(shape: &Shape) -> Vec<Wall> {
    let wall = |piece: &Piece| {
        let is_city = piece.kind == PartKind::City;
        Some(Wall { rim: Rim::of_piece(piece), side: piece.halves.sides().next()?, is_city })
    };
    let river = |side| Wall { rim: Rim::of_river(shape), side, is_city: false };
    shape.pieces.iter().filter_map(wall).chain(shape.river_sides().next().map(river)).collect()
}

fn middles(sides: &[Side]) -> Rim {
    Rim::of_middles(sides.iter().copied())
}

/// Whether a line from `ends[0]` to `ends[1]` meets no other of the `walls`.
fn is_clear(line: Rim, ends: &[Wall], walls: &[Wall]) -> bool {
    let mut others = walls.iter().filter(|wall| ends.iter().all(|end| end.rim != wall.rim));
    others.all(|wall| !wall.rim.cuts(line))
}

/// Each with the lines that it adds to the walls, the fewest first.
fn meetings(walls: &[Wall]) -> Vec<(Cause, Vec<Rim>)> {
    let mut pairs = Vec::new();
    for (place, &later) in walls.iter().enumerate() {
        let is_near = |&&earlier: &&Wall| {
            is_clear(middles(&[later.side, earlier.side]), &[later, earlier], walls)
        };
        pairs.extend(walls[..place].iter().filter(is_near).map(|wall| [later.side, wall.side]));
    }
    let mut subsets: Vec<u64> = (0..1 << pairs.len()).collect();
    subsets.sort_by_key(|subset| subset.count_ones());
    let meeting = |subset| {
        let met: Vec<[Side; 2]> = bits(subset).map(|pair| pairs[pair]).collect();
        let lines = met.iter().map(|pair| middles(pair)).collect();
        (Cause::Meetings(met), lines)
    };
    subsets.into_iter().map(meeting).collect()
}

/// The same for a city that reaches across the grass to the border.
fn reaches(shape: &Shape, walls: &[Wall]) -> Vec<(Cause, Vec<Rim>)> {
    let mut all = Vec::new();
    for &city in walls.iter().filter(|wall| wall.is_city) {
        for side in Side::ALL {
            let pair = [city.side, side];
            let corner = (Cause::Corner(pair), middles(&pair[..1]).union(Rim::of_corner(side)));
            let is_grass = shape.sides[side.index()] == Terrain::Field;
            let middle = is_grass.then(|| (Cause::Middle(pair), middles(&pair)));
            let lines = [corner].into_iter().chain(middle);
            let lines = lines.filter(|&(_, line)| is_clear(line, &[city], walls));
            all.extend(lines.map(|(cause, line)| (cause, vec![line])));
        }
    }
    all
}

impl Shape {
    /// All that differ and that a flat tile can have, the plainest first.
    pub(crate) fn field_plans(&self) -> Vec<FieldPlan> {
        let bare = self.with_fields(&[]);
        let walls = walls(&bare);
        let rims: Vec<Rim> = walls.iter().map(|wall| wall.rim).collect();
        let plan = |(cause, lines): (Cause, Vec<Rim>)| FieldPlan {
            cause,
            fields: between(&bare, &[&rims[..], &lines].concat()),
        };
        let mut plans: Vec<FieldPlan> = meetings(&walls).into_iter().map(plan).collect();
        let cities = || walls.iter().filter(|wall| wall.is_city);
        let is_above = |wall: &&Wall| {
            let is_road = bare.sides[wall.side.index()] == Terrain::Road;
            !(is_road && cities().any(|city| city.rim.cuts(wall.rim)))
        };
        let above: Vec<Rim> = walls.iter().filter(is_above).map(|wall| wall.rim).collect();
        plans.push(FieldPlan { cause: Cause::Tunnel, fields: between(&bare, &above) });
        if cities().count() > 1 && self.sides == [Terrain::City; 4] {
            let inner = Piece {
                kind: PartKind::Field,
                halves: Halves::default(),
                shields: 0,
                borders: (1 << cities().count()) - 1,
                marks: Marks::default(),
            };
            plans.push(FieldPlan { cause: Cause::InnerField, fields: vec![inner] });
        }
        plans.extend(reaches(&bare, &walls).into_iter().map(plan));
        let mut distinct: Vec<FieldPlan> = Vec::new();
        for plan in plans {
            let shape = bare.with_fields(&plan.fields);
            let is_new = distinct.iter().all(|other| !shape.has_fields(&other.fields));
            if is_new && flat::faults(&shape).is_empty() {
                distinct.push(plan);
            }
        }
        distinct
    }

    /// Whether its fields are these, in any order.
    pub(crate) fn has_fields(&self, fields: &[Piece]) -> bool {
        let own = || self.of_kind(PartKind::Field);
        own().count() == fields.len() && own().all(|field| fields.contains(field))
    }
}
