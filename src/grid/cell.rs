//! Cells of the table and their sides.

use std::fmt;

use super::MAX_TILES;
use super::sites::ENTRIES;

/// A square of the table. The first tile lies at (0, 0); x grows east and y north.
/// Cells can be sorted, in an order that may change.
///
/// ```
/// # use bellwether::Cell;
/// let south_east = Cell::new(2, -1).unwrap();
/// assert_eq!(south_east.x(), 2);
/// assert_eq!(south_east.y(), -1);
/// assert_eq!(Cell::new(1_000_000, 0), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(i32);

impl Cell {
    /// The side of the largest square that the table of cells can hold. It is odd, so that the
    /// cells of a column spread over the whole table.
    pub(super) const BLOCK: i32 = (ENTRIES.isqrt() as i32 - 1) | 1;
    /// A cell is `x + ROW * y`. With this width the low bits hash well: they differ for any two
    /// cells of such a square.
    const ROW: i32 = ENTRIES as i32 + Self::BLOCK;
    /// A line of all the tiles ends one short of this. A row has room for twice as much, and for
    /// the steps that a bot looks beyond.
    const REACH: i32 = MAX_TILES as i32;

    pub(crate) const ORIGIN: Self = Self(0);

    /// The cell at (x, y), unless that is further out than any game can reach.
    pub fn new(x: i32, y: i32) -> Option<Self> {
        let reach = -Self::REACH..=Self::REACH;
        (reach.contains(&x) && reach.contains(&y)).then(|| Self(x + Self::ROW * y))
    }

    /// Cells east of the first tile.
    pub fn x(self) -> i32 {
        self.0 - Self::ROW * self.y()
    }

    /// Cells north of the first tile.
    pub fn y(self) -> i32 {
        // Counted from a row below every cell, the division needs no sign.
        const BELOW: i32 = 4 * Cell::REACH;
        ((self.0 + Self::ROW / 2 + BELOW * Self::ROW) as u32 / Self::ROW as u32) as i32 - BELOW
    }

    /// As JSON has it.
    pub(crate) fn xy(self) -> [i32; 2] {
        [self.x(), self.y()]
    }

    /// A number that no other cell has.
    #[inline(always)]
    pub(super) fn key(self) -> i32 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn step(self, side: Side) -> Self {
        Self(self.0 + const { &[Self::ROW, 1, -Self::ROW, -1] }[side.index()])
    }

    /// The cell that lies from this one as `offset` lies from the origin.
    #[inline(always)]
    pub(super) fn shifted(self, offset: Self) -> Self {
        Self(self.0 + offset.0)
    }

    /// The eight cells around this one.
    #[inline(always)]
    pub(crate) fn around(self) -> [Self; 8] {
        let row = Self::ROW;
        [row - 1, row, row + 1, -1, 1, -row - 1, -row, -row + 1].map(|step| Self(self.0 + step))
    }

    /// How far off `other` is, if it is in the same row or column.
    #[inline(always)]
    pub(crate) fn steps_in_line(self, other: Self) -> Option<u32> {
        let apart = self.0.abs_diff(other.0);
        let row = Self::ROW as u32;
        // No two tiles are half a row apart.
        if apart < row / 2 { Some(apart) } else { apart.is_multiple_of(row).then_some(apart / row) }
    }

    /// Whether `other` is in the 3 by 3 block around this cell.
    #[inline(always)]
    pub(crate) fn is_near(self, other: Self) -> bool {
        let from_corner = (other.0 - self.0 + Self::ROW + 1) as u32;
        (from_corner < 3 * Self::ROW as u32) & (from_corner % (Self::ROW as u32) < 3)
    }
}

/// As sentences name it.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}

/// As records write it.
impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{},{}]", self.x(), self.y())
    }
}

/// A side of a cell, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
    /// How files write the sides, in the order of `ALL`.
    pub(crate) const NAMES: [&'static str; 4] = ["N", "E", "S", "W"];

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    #[inline(always)]
    fn wrapping(index: usize) -> Self {
        match index % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    #[inline(always)]
    pub(crate) fn opposite(self) -> Self {
        Self::wrapping(self.index() ^ 2)
    }

    /// Where this side is after some clockwise quarter turns.
    #[inline(always)]
    pub(crate) fn turned(self, quarters: u8) -> Self {
        Self::wrapping(self.index() + usize::from(quarters))
    }
}

/// A set of sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SideSet(u8);

impl SideSet {
    /// Side `i` is in the set if bit `i` is set.
    #[inline(always)]
    pub(super) fn from_bits(bits: u8) -> Self {
        Self(bits % 16)
    }

    #[inline(always)]
    pub(crate) fn with(self, side: Side) -> Self {
        self.with_if(true, side)
    }

    #[inline(always)]
    pub(crate) fn with_if(self, wanted: bool, side: Side) -> Self {
        Self(self.0 | u8::from(wanted) << side.index())
    }

    #[inline(always)]
    pub(crate) fn contains(self, side: Side) -> bool {
        self.0 >> side.index() & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub(crate) fn others(self) -> Self {
        Self(self.0 ^ 0b1111)
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = Side> {
        super::bits(self.0.into()).map(Side::wrapping)
    }
}
