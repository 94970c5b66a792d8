//! Where the cities, roads and river of a tile run. A file says only what joins what.

use super::plane::{CENTRE, Point, best, curve};
use crate::carcassonne::tiles::{Halves, Mark, PartKind, Piece, Shape};
use crate::grid::Side;

pub(super) const ROAD_WIDTH: f32 = 9.0;
pub(super) const RIVER_WIDTH: f32 = 15.0;
pub(super) const MONASTERY_RADIUS: f32 = 19.0;

/// How far a city on one side may reach in: as usual, to the centre, or right across.
pub(super) const REACHES: [f32; 3] = [26.0, 50.0, 100.0];

pub(super) struct City {
    /// Closed.
    pub(super) outline: Vec<Point>,
    /// The stretches of the outline that are not on the border.
    pub(super) walls: Vec<Vec<Point>>,
}

#[derive(Default)]
pub(super) struct Ground {
    pub(super) cities: Vec<City>,
    /// Each with its part. A road of three sides or more has several lines.
    pub(super) roads: Vec<(usize, Vec<Point>)>,
    pub(super) river: Vec<Point>,
    /// The middle and radius of a spring or a lake.
    pub(super) pond: Option<(Point, f32)>,
    pub(super) monastery: Option<Point>,
    pub(super) villages: Vec<Point>,
}

fn middle(side: Side) -> Point {
    Point::on_border(2 * side.index() + 1)
}

/// A quarter circle or a straight line.
fn between(from: Side, to: Side) -> Vec<Point> {
    let (from, to) = (middle(from), middle(to));
    curve([from, from.towards(CENTRE, 0.55), to.towards(CENTRE, 0.55), to])
}

/// In from a side, and then to `end`.
fn stub(side: Side, end: Point) -> Vec<Point> {
    let inwards = middle(side).towards(CENTRE, middle(side).distance(end) / 100.0);
    curve([middle(side), inwards, inwards.towards(end, 0.5), end])
}

/// Whether the two halves of a side lie in different fields.
fn parts_fields(shape: &Shape, side: Side) -> bool {
    let mut fields = shape.pieces.iter().filter(|piece| piece.kind == PartKind::Field);
    !fields.any(|field| field.halves.contains(Halves::of(side)))
}

impl City {
    fn new(piece: &Piece, reach: f32) -> Self {
        let halves: Vec<usize> = piece.halves.iter().collect();
        let (mut outline, mut walls) = (Vec::new(), Vec::new());
        for (&half, &next) in halves.iter().zip(halves.iter().cycle().skip(1)) {
            outline.extend([half, half + 1].map(Point::on_border));
            let gap = (next + 7 - half) % 8;
            if gap > 0 {
                let wall = wall(half + 1, gap, reach);
                outline.extend(&wall);
                walls.push(wall);
            }
        }
        Self { outline, walls }
    }
}

/// From the start of the half side `from`, cutting off the next `gap` half sides.
fn wall(from: usize, gap: usize, reach: f32) -> Vec<Point> {
    let (a, b) = (Point::on_border(from), Point::on_border(from + gap));
    let (chord, corner_to_corner) = (a.towards(b, 0.5), from.is_multiple_of(2));
    let control = |end: Point| match gap {
        2 | 6 if corner_to_corner => {
            let depth = if gap == 6 { reach } else { REACHES[0] + 4.0 };
            // A cubic rises to three quarters of the height of its control points.
            let along = if depth > REACHES[1] { 0.95 } else { 0.6 };
            end.towards(chord, along).moved(chord, CENTRE, depth / 0.75 / 50.0)
        }
        4 if corner_to_corner => {
            end.towards(CENTRE, 0.7).moved(Point::on_border(from + 2), CENTRE, 0.17)
        }
        _ => end.towards(CENTRE, 0.72),
    };
    curve([a, control(a), control(b), b])
}

impl Ground {
    pub(super) fn new(shape: &Shape, reach: f32) -> Self {
        let (mut ground, mut stubs) = (Self::default(), Vec::new());
        for (part, piece) in shape.pieces.iter().enumerate() {
            match (piece.kind, &piece.halves.sides().collect::<Vec<_>>()[..]) {
                (PartKind::City, _) => ground.cities.push(City::new(piece, reach)),
                (PartKind::Road, &[side]) => stubs.push((part, side)),
                (PartKind::Road, &[from, to]) => ground.roads.push((part, between(from, to))),
                (PartKind::Road, sides) => {
                    ground.roads.extend(sides.iter().map(|&side| (part, stub(side, CENTRE))));
                }
                (PartKind::Field, _) => {}
            }
        }
        ground.add_river(shape);
        if shape.marks.has(Mark::Monastery) {
            ground.add_monastery(&stubs);
        }
        let parting = stubs.iter().filter(|(_, side)| parts_fields(shape, *side)).count();
        let ends: Vec<_> =
            stubs.iter().map(|&(_, side)| ground.end_of_road(shape, side, parting)).collect();
        ground
            .roads
            .extend(stubs.iter().zip(ends).map(|(&(part, side), end)| (part, stub(side, end))));
        ground
    }

    fn add_river(&mut self, shape: &Shape) {
        match shape.river_sides().collect::<Vec<_>>()[..] {
            [from, to] => self.river = between(from, to),
            [side] => {
                let far = self.barrier(shape).filter(|_| parts_fields(shape, side));
                let end = far.unwrap_or(middle(side).towards(CENTRE, 0.6));
                self.river = stub(side, end);
                self.pond = Some((end, if shape.marks.has(Mark::Lake) { 18.0 } else { 11.0 }));
            }
            _ => {}
        }
    }

    /// As near the centre as there is room, and beyond whatever a road to it must cross.
    fn add_monastery(&mut self, stubs: &[(usize, Side)]) {
        self.monastery = Some(best(|_, point| {
            let road = stubs.first().map_or(0.0, |&(_, side)| point.distance(middle(side)));
            let room = self.clearance(point).min(point.distance_to_border());
            room.min(MONASTERY_RADIUS + 2.0) - 0.1 * point.distance(CENTRE) + 0.05 * road
        }));
    }

    /// `parting` is how many roads that end on this tile have different fields on their two sides.
    fn end_of_road(&mut self, shape: &Shape, side: Side, parting: usize) -> Point {
        let parts = parts_fields(shape, side);
        if let Some(end) = self.monastery.or(self.barrier(shape).filter(|_| parts && parting == 1))
        {
            return end;
        }
        let village = if parts { CENTRE } else { middle(side).towards(CENTRE, 0.5) };
        if !self.villages.contains(&village) {
            self.villages.push(village);
        }
        village
    }

    /// What a lone road or river must reach if it is to part two fields: a city, or else a road.
    fn barrier(&self, shape: &Shape) -> Option<Point> {
        let fields = |city| shape.pieces.iter().filter(|it| it.borders >> city & 1 == 1).count();
        let city = (0..self.cities.len()).max_by_key(|&city| fields(city));
        city.map(|city| self.cities[city].heart())
            .or(self.roads.first().map(|(_, line)| line[line.len() / 2]))
    }

    /// The distance to the nearest city, road or water; negative within one.
    pub(super) fn clearance(&self, point: Point) -> f32 {
        let cities = self.cities.iter().map(|city| -city.depth(point) - 1.5);
        let roads =
            self.roads.iter().map(|(_, line)| point.distance_to_line(line) - ROAD_WIDTH / 2.0);
        let river = point.distance_to_line(&self.river) - RIVER_WIDTH / 2.0;
        let pond = self.pond.map(|(middle, radius)| point.distance(middle) - radius);
        cities.chain(roads).chain(pond).fold(river, f32::min)
    }
}

impl City {
    /// The point furthest from the outline, moved onto an axis of the tile if it is next to one.
    pub(super) fn heart(&self) -> Point {
        let Point(x, y) = best(|_, point| self.depth(point) - 0.01 * point.distance(CENTRE));
        let snap = |value: f32| if (value - 50.0).abs() < 2.0 { 50.0 } else { value };
        Point(snap(x), snap(y))
    }

    /// The distance to the outline; negative outside it.
    pub(super) fn depth(&self, point: Point) -> f32 {
        let distance = point.distance_to_line(&self.outline);
        if point.is_inside(&self.outline) { distance } else { -distance }
    }
}
