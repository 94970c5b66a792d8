//! Cells by their coordinates, to measure the reach of the dragon and of towers.

use crate::grid::Cell;

/// Added to the distance between two cells that share no row or column. No tower is so high.
const OUT_OF_LINE: i16 = 4096;
const LANES: usize = 16;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Point {
    pub(super) x: i16,
    pub(super) y: i16,
}

impl Point {
    /// Further from every cell than any tower or dragon reaches.
    const NOWHERE: Self = Self { x: OUT_OF_LINE, y: OUT_OF_LINE };

    #[inline(always)]
    pub(crate) fn of(cell: Cell) -> Self {
        Self { x: cell.x() as i16, y: cell.y() as i16 }
    }

    #[inline(always)]
    pub(crate) fn steps_to(self, other: Self) -> i16 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The height at which a tower here captures in `other`.
    #[inline(always)]
    pub(super) fn height_for(self, other: Self) -> i16 {
        let is_in_line = (self.x == other.x) | (self.y == other.y);
        self.steps_to(other) + i16::from(!is_in_line) * OUT_OF_LINE
    }
}

/// Towers with their heights, or figures with none, in vectors.
#[derive(Default)]
pub(crate) struct Reaches {
    blocks: Vec<[[i16; LANES]; 3]>,
    len: usize,
}

impl Reaches {
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.blocks.clear();
        self.len = 0;
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, point: Point, height: i16) {
        if self.len.is_multiple_of(LANES) {
            self.blocks.push([Point::NOWHERE.x, Point::NOWHERE.y, 0].map(|blank| [blank; LANES]));
        }
        let [xs, ys, heights] = &mut self.blocks[self.len / LANES];
        let lane = self.len % LANES;
        xs[lane] = point.x;
        ys[lane] = point.y;
        heights[lane] = height;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn point(&self, number: usize) -> Point {
        let [xs, ys, _] = &self.blocks[number / LANES];
        Point { x: xs[number % LANES], y: ys[number % LANES] }
    }

    /// The fewest further floors that would span the way between `point` and one of them.
    #[inline(always)]
    pub(crate) fn floors_to(&self, point: Point) -> i16 {
        let mut fewest = i16::MAX;
        for [xs, ys, heights] in &self.blocks {
            for lane in 0..LANES {
                let other = Point { x: xs[lane], y: ys[lane] };
                fewest = fewest.min(other.height_for(point) - heights[lane]);
            }
        }
        fewest
    }
}
