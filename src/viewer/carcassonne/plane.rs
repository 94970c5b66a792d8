//! Points and lines on a tile that is 100 units wide.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point(pub(super) f32, pub(super) f32);

pub(super) const CENTRE: Point = Point(50.0, 50.0);

impl Point {
    /// Where a half side begins, going clockwise. The odd ones are the middles of the sides.
    pub(super) fn on_border(half: usize) -> Self {
        Self(50.0 * (half % 2) as f32, 0.0).turned((half / 2) as u8)
    }

    pub(super) fn turned(self, quarters: u8) -> Self {
        (0..quarters % 4).fold(self, |Self(x, y), _| Self(100.0 - y, x))
    }

    /// A `share` of the way to `other`.
    pub(super) fn towards(self, other: Self, share: f32) -> Self {
        self.moved(self, other, share)
    }

    /// Moved by `times` the step from `from` to `to`.
    pub(super) fn moved(self, from: Self, to: Self, times: f32) -> Self {
        Self(self.0 + (to.0 - from.0) * times, self.1 + (to.1 - from.1) * times)
    }

    /// Moved onto an axis of the tile if it is next to one.
    pub(super) fn snapped(self) -> Self {
        let snap = |value: f32| if (value - 50.0).abs() < 2.0 { 50.0 } else { value };
        Self(snap(self.0), snap(self.1))
    }

    pub(super) fn shifted(self, east: f32, south: f32) -> Self {
        Self(self.0 + east, self.1 + south)
    }

    pub(super) fn distance(self, other: Self) -> f32 {
        let east = other.0 - self.0;
        let south = other.1 - self.1;
        (east * east + south * south).sqrt()
    }

    pub(super) fn distance_to_border(self) -> f32 {
        self.0.min(self.1).min(100.0 - self.0).min(100.0 - self.1)
    }

    pub(super) fn distance_to_line(self, line: &[Self]) -> f32 {
        let to_stretch = |ends: &[Self]| {
            let a = ends[0];
            let b = ends[1];
            let along = (self.0 - a.0) * (b.0 - a.0) + (self.1 - a.1) * (b.1 - a.1);
            let share = along / (a.distance(b) * a.distance(b)).max(f32::EPSILON);
            self.distance(a.towards(b, share.clamp(0.0, 1.0)))
        };
        line.windows(2).map(to_stretch).fold(f32::INFINITY, f32::min)
    }

    /// By the even-odd rule. The outline ends where it starts.
    pub(super) fn is_inside(self, outline: &[Self]) -> bool {
        let crosses = |ends: &&[Self]| {
            let a = ends[0];
            let b = ends[1];
            (a.1 > self.1) != (b.1 > self.1)
                && self.0 < a.towards(b, (self.1 - a.1) / (b.1 - a.1)).0
        };
        outline.windows(2).filter(crosses).count() % 2 == 1
    }
}

/// A cubic Bézier curve as a line of short stretches.
pub(super) fn curve(points: [Point; 4]) -> Vec<Point> {
    const STRETCHES: u8 = 16;
    let at = |step: u8| {
        let share = f32::from(step) / f32::from(STRETCHES);
        let [a, b, c] = [0, 1, 2].map(|first| points[first].towards(points[first + 1], share));
        a.towards(b, share).towards(b.towards(c, share), share)
    };
    (0..=STRETCHES).map(at).collect()
}

/// A closed line of short stretches.
pub(super) fn circle(middle: Point, radius: f32) -> Vec<Point> {
    let at = |step: u8| (f32::from(step % 24) * std::f32::consts::TAU / 24.0).sin_cos();
    (0..=24).map(at).map(|(south, east)| middle.shifted(radius * east, radius * south)).collect()
}

/// Points are tried on a grid of this many a side.
pub(super) const GRID: usize = 50;

/// The middle of a square of that grid, counted along each row.
pub(super) fn grid_point(square: usize) -> Point {
    let middle = |place: usize| (place as f32 + 0.5) * 100.0 / GRID as f32;
    Point(middle(square % GRID), middle(square / GRID))
}

/// The point of the grid with the highest score.
pub(super) fn best(score: impl Fn(usize, Point) -> f32) -> Point {
    let scored = (0..GRID * GRID).map(|square| (score(square, grid_point(square)), square));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(CENTRE, |(_, square)| grid_point(square))
}
