//! Where the cities, roads and river of a tile run. A file says only what joins what.

use super::city::{City, inner_field, piece_on};
use super::plane::{CENTRE, Point, best, circle, curve};
use crate::carcassonne::tiles::{Halves, Mark, PartKind, Shape};
use crate::grid::Side;

pub(super) const ROAD_WIDTH: f32 = 9.0;
pub(super) const LANE_WIDTH: f32 = 6.0;
pub(super) const RIVER_WIDTH: f32 = 15.0;
pub(super) const MONASTERY_RADIUS: f32 = 19.0;
const RING_RADIUS: f32 = 21.0;

#[derive(Default)]
pub(super) struct Ground {
    pub(super) cities: Vec<City>,
    /// Each with its part. A road of three sides or more has several lines, and so has one that
    /// goes underground.
    pub(super) roads: Vec<(usize, Vec<Point>)>,
    /// The stretches of road that pass over a city or another road, and those underground.
    pub(super) flyovers: Vec<Vec<Point>>,
    pub(super) tunnels: Vec<Vec<Point>>,
    /// From a village to a city. They part fields, but are no roads to the rules.
    pub(super) lanes: Vec<[Point; 2]>,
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
    let from = middle(from);
    let to = middle(to);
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

/// The cities that the field on each half of a side borders, a bit for each.
fn cities_beside(shape: &Shape, side: Side) -> [u8; 2] {
    [0, 1]
        .map(|half| piece_on(shape, 2 * side.index() + half).map_or(0, |(_, piece)| piece.borders))
}

fn fields_bordering(shape: &Shape, city: usize) -> usize {
    shape.pieces.iter().filter(|piece| piece.borders >> city & 1 == 1).count()
}

impl Ground {
    pub(super) fn new(shape: &Shape, reach: f32) -> Self {
        let mut ground = Self::default();
        let mut stubs = Vec::new();
        for (part, piece) in shape.pieces.iter().enumerate() {
            match (piece.kind, &piece.halves.sides().collect::<Vec<_>>()[..]) {
                (PartKind::City, _) => ground.cities.push(City::new(shape, part, reach)),
                (PartKind::Road, &[side]) => stubs.push((part, side)),
                (PartKind::Road, &[from, to]) => ground.add_through_road(shape, part, [from, to]),
                (PartKind::Road, sides) => ground.add_fork(shape, part, sides),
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
        if ground.villages.contains(&CENTRE) {
            ground.add_lanes(shape);
        }
        ground
    }

    /// It goes underground if it parts no fields, and otherwise over whatever is in its way.
    fn add_through_road(&mut self, shape: &Shape, part: usize, ends: [Side; 2]) {
        let line = between(ends[0], ends[1]);
        if !ends.into_iter().any(|side| parts_fields(shape, side)) {
            let entrance = 3;
            let exit = line.len() - 4;
            self.roads.extend(
                [&line[..=entrance], &line[exit..]].map(|stretch| (part, stretch.to_vec())),
            );
            self.tunnels.push(line[entrance..=exit].to_vec());
            return;
        }
        let crosses = |at: &Point| {
            self.cities.iter().any(|city| city.depth(*at) > 0.0)
                || self.roads.iter().any(|(_, other)| at.distance_to_line(other) < ROAD_WIDTH)
        };
        if let Some(first) = line.iter().position(crosses)
            && let Some(last) = line.iter().rposition(crosses)
        {
            self.flyovers.push(line[first.saturating_sub(2)..line.len().min(last + 3)].to_vec());
        }
        self.roads.push((part, line));
    }

    /// Its arms meet in the centre, or in a ring round an inner field that borders no city.
    fn add_fork(&mut self, shape: &Shape, part: usize, sides: &[Side]) {
        let has_ring = inner_field(shape).is_some_and(|(_, field)| field.borders == 0);
        let radius = if has_ring { RING_RADIUS } else { 0.0 };
        let arm = |&side| (part, stub(side, CENTRE.towards(middle(side), radius / 50.0)));
        self.roads.extend(sides.iter().map(arm));
        self.roads.extend(has_ring.then(|| (part, circle(CENTRE, radius))));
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

    /// As near the centre as there is room, and beyond whatever a road to it must cross. With no
    /// road to it, it may stand in a city.
    fn add_monastery(&mut self, stubs: &[(usize, Side)]) {
        self.monastery = Some(best(|_, point| {
            let road = stubs.first().map_or(0.0, |&(_, side)| point.distance(middle(side)));
            let in_city = if stubs.is_empty() { self.room_in_city(point) - 2.0 } else { f32::MIN };
            let room = self.clearance(point).max(in_city).min(point.distance_to_border());
            room.min(MONASTERY_RADIUS + 2.0) - 0.1 * point.distance(CENTRE) + 0.05 * road
        }));
    }

    /// `parting` is how many roads that end on this tile have different fields on their two sides.
    fn end_of_road(&mut self, shape: &Shape, side: Side, parting: usize) -> Point {
        let parts = parts_fields(shape, side);
        let [left, right] = cities_beside(shape, side);
        // The fields on its two sides can border one city only if the road leads to it.
        let shared = crate::grid::bits((left & right).into()).next().filter(|_| parts);
        let gate = shared.map(|city| {
            let city = &self.cities[city];
            let entry = middle(side);
            let heart = city.heart();
            let is_ahead = parting == 1 && (heart.0 == entry.0 || heart.1 == entry.1);
            if is_ahead { heart } else { city.gate(entry.towards(CENTRE, 0.4)) }
        });
        let is_alone = parts && parting == 1 && (left == 0 || right == 0);
        if let Some(end) = self.monastery.or(gate).or(self.barrier(shape).filter(|_| is_alone)) {
            return end;
        }
        let village = if parts { CENTRE } else { middle(side).towards(CENTRE, 0.5) };
        if !self.villages.contains(&village) {
            self.villages.push(village);
        }
        village
    }

    /// From the village in the centre to each city that has several fields beside it, and to
    /// each corner between two cities that share no field.
    fn add_lanes(&mut self, shape: &Shape) {
        for (part, city) in self.cities.iter().enumerate() {
            let has_gate =
                self.roads.iter().any(|(_, line)| city.depth(line[line.len() - 1]) > 0.0);
            if fields_bordering(shape, part) > 1 && !has_gate {
                self.lanes.push([CENTRE, city.gate(CENTRE)]);
            }
        }
        for corner in [0, 2, 4, 6] {
            let city =
                |half| piece_on(shape, half).filter(|(_, piece)| piece.kind == PartKind::City);
            let Some((one, _)) = city(corner + 7) else { continue };
            let Some((other, _)) = city(corner) else { continue };
            let both = 1 << one | 1 << other;
            if one != other && shape.pieces.iter().all(|field| field.borders & both != both) {
                self.lanes.push([CENTRE, Point::on_border(corner)]);
            }
        }
    }

    /// What a lone road or river must reach if it is to part two fields: a city, or else a road.
    fn barrier(&self, shape: &Shape) -> Option<Point> {
        let city = (0..self.cities.len()).max_by_key(|&city| fields_bordering(shape, city));
        city.map(|city| self.cities[city].heart())
            .or(self.roads.first().map(|(_, line)| line[line.len() / 2]))
    }

    /// The distance to the nearest city, road or water; negative within one.
    pub(super) fn clearance(&self, point: Point) -> f32 {
        let cities = self.cities.iter().map(|city| -city.depth(point) - 1.5);
        let roads =
            self.roads.iter().map(|(_, line)| point.distance_to_line(line) - ROAD_WIDTH / 2.0);
        let lanes = self.lanes.iter().map(|line| point.distance_to_line(line) - LANE_WIDTH / 2.0);
        let river = point.distance_to_line(&self.river) - RIVER_WIDTH / 2.0;
        let pond = self.pond.map(|(middle, radius)| point.distance(middle) - radius);
        cities.chain(roads).chain(lanes).chain(pond).fold(river, f32::min)
    }

    /// The distance to the nearest flyover or tunnel.
    pub(super) fn clearance_of_crossings(&self, point: Point) -> f32 {
        let lines = self.flyovers.iter().chain(&self.tunnels);
        lines.map(|line| point.distance_to_line(line) - ROAD_WIDTH * 0.75).fold(f32::MAX, f32::min)
    }

    /// The room within a city's walls; negative outside them all.
    pub(super) fn room_in_city(&self, point: Point) -> f32 {
        let depth = self.cities.iter().map(|city| city.depth(point)).fold(f32::MIN, f32::max);
        depth.min(self.clearance_of_crossings(point))
    }
}
