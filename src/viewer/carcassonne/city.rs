//! The outline of a city on a tile.

use super::plane::{CENTRE, Point, best, curve};
use crate::carcassonne::tiles::{Halves, PartKind, Piece, Shape, Terrain};

/// How far a city on one side may reach in: as usual, to the edge of a straight road, to the
/// centre, or right across.
pub(super) const REACHES: [f32; 4] = [26.0, 45.0, 50.0, 100.0];

pub(super) struct City {
    /// Closed.
    pub(super) outline: Vec<Point>,
    /// The stretches of the outline that are not on the border.
    pub(super) walls: Vec<Vec<Point>>,
}

/// The city or field on a half side.
pub(super) fn piece_on(shape: &Shape, half: usize) -> Option<(usize, &Piece)> {
    let half = Halves::one(half % 8);
    let mut pieces = shape.pieces.iter().enumerate();
    pieces.find(|(_, piece)| piece.kind != PartKind::Road && piece.halves.contains(half))
}

/// The field that reaches no side, with its part.
pub(super) fn inner_field(shape: &Shape) -> Option<(usize, &Piece)> {
    shape.pieces.iter().enumerate().find(|(_, piece)| piece.halves.len() == 0)
}

/// The city that must run to a point in the corner where the half side `corner` begins: to part
/// two fields, or to keep a field from a city that it does not border.
fn tip_at(shape: &Shape, corner: usize) -> Option<usize> {
    let before = piece_on(shape, corner + 7)?;
    let after = piece_on(shape, corner)?;
    let cities = match [before, after].map(|(part, piece)| (piece.kind, part, piece.borders)) {
        [(PartKind::Field, one, a), (PartKind::Field, other, b)] if one != other => a & b,
        [(PartKind::Field, _, borders), (PartKind::City, city, _)]
        | [(PartKind::City, city, _), (PartKind::Field, _, borders)]
            if borders >> city & 1 == 0 =>
        {
            borders
        }
        _ => 0,
    };
    crate::grid::bits(cities.into()).next()
}

/// What decides how a city's walls curve.
struct Walls<'a> {
    shape: &'a Shape,
    reach: f32,
    has_tip: bool,
    /// Then they draw back, to leave that field room.
    borders_inner_field: bool,
}

impl Walls<'_> {
    /// From the start of the half side `from`, cutting off the next `gap` half sides.
    fn wall(&self, from: usize, gap: usize) -> Vec<Point> {
        let a = Point::on_border(from);
        let b = Point::on_border(from + gap);
        let chord = a.towards(b, 0.5);
        let corner_to_corner = from.is_multiple_of(2);
        let control = |end: Point| match gap {
            2 | 6 if corner_to_corner => {
                let (depth, along) = self.arch(from, gap);
                // A cubic rises to three quarters of the height of its control points.
                end.towards(chord, along).moved(chord, CENTRE, depth / 0.75 / 50.0)
            }
            4 if corner_to_corner => {
                end.towards(CENTRE, 0.7).moved(Point::on_border(from + 2), CENTRE, self.hollow())
            }
            _ => end.towards(CENTRE, 0.72),
        };
        curve([a, control(a), control(b), b])
    }

    /// For a wall between the ends of one side: how deep it goes, and how pointed it is.
    fn arch(&self, from: usize, gap: usize) -> (f32, f32) {
        let faces_city = self.shape.sides[from / 2 % 4] == Terrain::City;
        match (gap, self.borders_inner_field) {
            (6, true) => (self.reach - 8.0, 0.6),
            (6, false) => (self.reach, if self.reach > 50.0 { 0.95 } else { 0.6 }),
            (_, true) if self.has_tip => (20.0, 0.8),
            (_, false) if self.has_tip => (26.0, 0.8),
            (_, true) if faces_city => (46.0, 0.6),
            (_, true) => (22.0, 0.6),
            (_, false) => (30.0, 0.6),
        }
    }

    /// How far a diagonal wall bends into its city.
    fn hollow(&self) -> f32 {
        match (self.has_tip, self.borders_inner_field) {
            (false, false) => 0.17,
            (false, true) => 0.32,
            (true, false) => -0.2,
            (true, true) => 0.1,
        }
    }
}

impl City {
    pub(super) fn new(shape: &Shape, part: usize, reach: f32) -> Self {
        let tips = [0, 2, 4, 6].into_iter().filter(|&corner| tip_at(shape, corner) == Some(part));
        // Where it starts and stops touching the border, clockwise.
        let mut touches: Vec<_> = tips.map(|corner| (corner, corner)).collect();
        let style = Walls {
            shape,
            reach,
            has_tip: !touches.is_empty(),
            borders_inner_field: inner_field(shape)
                .is_some_and(|(_, field)| field.borders >> part & 1 == 1),
        };
        touches.extend(shape.pieces[part].halves.iter().map(|half| (half, half + 1)));
        touches.sort_unstable();
        let mut outline = Vec::new();
        let mut walls = Vec::new();
        for (&(start, end), &(next, _)) in touches.iter().zip(touches.iter().cycle().skip(1)) {
            outline.extend([start, end].map(Point::on_border));
            let gap = (next + 8 - end) % 8;
            if gap > 0 {
                let wall = style.wall(end, gap);
                outline.extend(&wall);
                walls.push(wall);
            }
        }
        Self { outline, walls }
    }

    /// The point furthest from the outline.
    pub(super) fn heart(&self) -> Point {
        best(|_, point| self.depth(point) - 0.01 * point.distance(CENTRE)).snapped()
    }

    /// The point just within the walls that is nearest to `from`.
    pub(super) fn gate(&self, from: Point) -> Point {
        best(|_, point| 5.0 * self.depth(point).min(6.0) - point.distance(from)).snapped()
    }

    /// The distance to the outline; negative outside it.
    pub(super) fn depth(&self, point: Point) -> f32 {
        let distance = point.distance_to_line(&self.outline);
        if point.is_inside(&self.outline) { distance } else { -distance }
    }
}
