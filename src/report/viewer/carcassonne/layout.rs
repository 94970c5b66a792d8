//! Finds room on a tile for its marks and for figures, whatever its shape.

use std::collections::VecDeque;

use super::ground::{Ground, MONASTERY_RADIUS, REACHES};
use super::plane::{CENTRE, GRID, Point, best, grid_point};
use crate::carcassonne::tiles::{Mark, PartKind, Shape};

/// About the size of a mark or a figure.
const RADIUS: f32 = 12.0;

/// The marks that stand anywhere in a field. Each has a symbol of its name.
const LOOSE_MARKS: [Mark; 4] = [Mark::Garden, Mark::Vineyard, Mark::Geese, Mark::Hill];

/// A tile in rotation 0.
pub(super) struct Layout {
    pub(super) ground: Ground,
    /// Between different fields that nothing else parts.
    pub(super) hedge: Vec<Point>,
    pub(super) symbols: Vec<(&'static str, Point)>,
    /// Where a figure stands on each part.
    pub(super) stands: Vec<Point>,
}

/// Which field each square of the grid is in.
struct Fields {
    parts: Vec<Option<usize>>,
    hedge: Vec<Point>,
}

impl Fields {
    /// Spreads each field from its half sides until it meets something.
    fn spread(shape: &Shape, ground: &Ground) -> Self {
        let free: Vec<_> =
            (0..GRID * GRID).map(|at| ground.clearance(grid_point(at)) > 0.0).collect();
        let (mut parts, mut hedge, mut front) =
            (vec![None; GRID * GRID], Vec::new(), VecDeque::new());
        let fields = shape.pieces.iter().enumerate().filter(|(_, it)| it.kind == PartKind::Field);
        for (part, field) in fields {
            for half in field.halves.iter() {
                let (from, to) = (Point::on_border(half), Point::on_border(half + 1));
                let on_it = [from.towards(to, 0.3), from.towards(to, 0.7)];
                let seeds =
                    (0..GRID * GRID).filter(|&at| grid_point(at).distance_to_line(&on_it) < 2.0);
                front.extend(seeds.map(|square| (square, part)));
            }
        }
        while let Some((square, part)) = front.pop_front() {
            match parts[square] {
                None if free[square] => {
                    parts[square] = Some(part);
                    front.extend(beside(square).map(|next| (next, part)));
                }
                Some(other) if other < part => hedge.push(grid_point(square)),
                _ => {}
            }
        }
        Self { parts, hedge }
    }
}

fn beside(square: usize) -> impl Iterator<Item = usize> {
    let (column, row) = (square % GRID, square / GRID);
    let steps = [(column > 0, -1), (column + 1 < GRID, 1)];
    let steps =
        steps.into_iter().chain([(row > 0, -(GRID as isize)), (row + 1 < GRID, GRID as isize)]);
    steps.filter(|&(inside, _)| inside).map(move |(_, step)| square.wrapping_add_signed(step))
}

impl Layout {
    pub(super) fn new(shape: &Shape) -> Self {
        let with_reach = |reach| {
            let ground = Ground::new(shape, reach);
            (Fields::spread(shape, &ground), ground)
        };
        // Cities reach further only if that parts the fields.
        let tidy = REACHES.into_iter().map(with_reach).find(|(fields, _)| fields.hedge.is_empty());
        let (fields, ground) = tidy.unwrap_or_else(|| with_reach(REACHES[0]));
        let mut symbols: Vec<_> = ground.villages.iter().map(|&at| ("village", at)).collect();
        symbols.extend(ground.monastery.map(|at| ("monastery", at)));
        let mut layout = Self { ground, hedge: fields.hedge, symbols, stands: Vec::new() };
        for (name, mark) in Mark::NAMED {
            if LOOSE_MARKS.contains(&mark) && shape.marks.has(mark) {
                // Away from the centre, which leaves room for a figure.
                let at =
                    best(|_, at| layout.room(at).min(RADIUS + 4.0) + 0.02 * at.distance(CENTRE));
                layout.symbols.push((name, at));
            }
        }
        for (part, piece) in shape.pieces.iter().enumerate() {
            let stand = match piece.kind {
                PartKind::City => layout.place_in_city(part, piece.shields),
                PartKind::Road => layout.place_on_road(part),
                PartKind::Field => best(|square, at| match fields.parts[square] == Some(part) {
                    true => layout.room(at),
                    false => {
                        -100.0
                            - at.distance(Point::on_border(piece.halves.iter().next().unwrap_or(0)))
                    }
                }),
            };
            layout.stands.push(stand);
        }
        layout
    }

    fn room_among_symbols(&self, point: Point) -> f32 {
        let radius = |name| if name == "monastery" { MONASTERY_RADIUS } else { RADIUS };
        let symbols = self.symbols.iter().map(|&(name, at)| point.distance(at) - radius(name));
        symbols.fold(point.distance_to_border(), f32::min)
    }

    fn room(&self, point: Point) -> f32 {
        let hedge = self.hedge.iter().map(|&bush| point.distance(bush));
        hedge.fold(self.ground.clearance(point), f32::min).min(self.room_among_symbols(point))
    }

    /// Adds the city's shields too.
    fn place_in_city(&mut self, part: usize, shields: u8) -> Point {
        let stand = self.ground.cities[part].heart();
        for _ in 0..shields {
            let at = best(|_, at| {
                let depth = self.ground.cities[part].depth(at);
                depth.min(self.room_among_symbols(at)).min(at.distance(stand) - RADIUS)
            });
            self.symbols.push(("shield", at));
        }
        stand
    }

    fn place_on_road(&self, part: usize) -> Point {
        let lines = self.ground.roads.iter().filter(|(road, _)| *road == part);
        let in_the_open = |at: Point| {
            let cities = self.ground.cities.iter().map(|city| -city.depth(at));
            cities
                .fold(self.room_among_symbols(at), f32::min)
                .min(at.distance_to_line(&self.ground.river))
        };
        let points = lines.flat_map(|(_, line)| line).copied();
        points.max_by(|&a, &b| in_the_open(a).total_cmp(&in_the_open(b))).unwrap_or(CENTRE)
    }

    /// Where sheep graze beside their shepherd: clear of roads and walls, if need be over the border.
    pub(super) fn beside(&self, shepherd: Point) -> Point {
        let steps = [Point(83.0, 50.0), Point(73.0, 73.0)];
        let around = (0..4).flat_map(|quarters| {
            steps.map(|step| shepherd.moved(CENTRE, step.turned(quarters), 1.0))
        });
        let room = |at: Point| self.ground.clearance(at).min(self.room_among_symbols(at) + RADIUS);
        around.max_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap_or(shepherd)
    }

    /// Where a monk or an abbot stands.
    pub(super) fn cloister(&self) -> Point {
        let found = self.symbols.iter().find(|(name, _)| matches!(*name, "monastery" | "garden"));
        found.map_or(CENTRE, |&(_, at)| at)
    }
}
