//! Where things reach the border of a tile, and what they keep apart.

use super::{Halves, PartKind, Piece, Shape};
use crate::grid::Side;

/// Clockwise, each side has its first half, its middle, its second half and a corner.
const POINTS: u32 = 16;

/// A set of points on the border. Whatever joins them inside the tile is a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rim(u16);

impl Rim {
    pub(super) fn of_halves(halves: Halves) -> Self {
        halves.iter().map(|half| Self(1 << (2 * half))).collect()
    }

    pub(super) fn of_middles(sides: impl Iterator<Item = Side>) -> Self {
        sides.map(|side| Self(1 << (4 * side.index() + 1))).collect()
    }

    /// The one at which `side` ends, clockwise.
    pub(super) fn of_corner(side: Side) -> Self {
        Self(1 << (4 * side.index() + 3))
    }

    pub(super) fn of_piece(piece: &Piece) -> Self {
        match piece.kind {
            PartKind::Road => Self::of_middles(piece.halves.sides()),
            PartKind::City | PartKind::Field => Self::of_halves(piece.halves),
        }
    }

    pub(super) fn of_river(shape: &Shape) -> Self {
        Self::of_middles(shape.river_sides())
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether one of its halves is the next to one of `other`'s.
    pub(super) fn is_beside(self, other: Self) -> bool {
        (self.0.rotate_left(2) | self.0.rotate_right(2)) & other.0 != 0
    }

    /// Whether `other` lies on both sides of this wall.
    pub(super) fn cuts(self, other: Self) -> bool {
        self.parts(other, &[])
    }

    /// Whether no side of this wall has all of `field` and some of each of `cities`. A city may lie
    /// on both sides of a road or river that crosses it.
    pub(super) fn parts(self, field: Self, cities: &[Self]) -> bool {
        let has_all =
            |gap: Self| gap.0 & field.0 == field.0 && cities.iter().all(|city| gap.0 & city.0 != 0);
        !self.gaps().any(has_all)
    }

    /// The stretches of border between its points, one for each point at which a stretch may begin.
    fn gaps(self) -> impl Iterator<Item = Self> {
        (0..POINTS).map(move |start| {
            let length = self.0.rotate_right(start).trailing_zeros();
            let stretch = ((1_u32 << length) - 1) as u16;
            Self(stretch.rotate_left(start))
        })
    }
}

impl FromIterator<Rim> for Rim {
    fn from_iter<I: IntoIterator<Item = Rim>>(rims: I) -> Self {
        rims.into_iter().fold(Self::default(), Self::union)
    }
}
