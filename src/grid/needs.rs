//! What laid tiles demand of the open cells beside them.

use super::{Cell, Side, SideSet};

/// The terrain of each side of a tile as it lies, numbered from 0 by the game.
pub(crate) type Edges = [u8; 4];

/// What an open cell's neighbours demand of a tile, among `TERRAINS` terrains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs<const TERRAINS: usize>(u16);

impl<const TERRAINS: usize> Needs<TERRAINS> {
    /// A side is a digit: 0 if it is free, else its terrain plus one.
    const BASE: u16 = TERRAINS as u16 + 1;
    const PLACES: [u16; 4] = [1, Self::BASE, Self::BASE.pow(2), Self::BASE.pow(3)];
    /// One more than the largest `index`.
    pub(crate) const COUNT: usize = Self::BASE.pow(4) as usize;

    /// Every value, in the order of `index`.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// These needs, with `terrain` demanded on a side that was free.
    #[inline(always)]
    pub(crate) fn with(self, side: Side, terrain: u8) -> Self {
        Self(self.0 + const { &Self::PLACES }[side.index()] * (u16::from(terrain) + 1))
    }

    pub(crate) fn on(self, side: Side) -> Option<u8> {
        ((self.0 / Self::PLACES[side.index()] % Self::BASE) as u8).checked_sub(1)
    }

    pub(crate) fn met_by(self, edges: Edges) -> bool {
        Side::ALL.iter().all(|&side| self.on(side).is_none_or(|need| need == edges[side.index()]))
    }
}

/// An open cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Opening<const TERRAINS: usize> {
    pub(crate) cell: Cell,
    /// Its needs, and above them the sides that it touches, so that one addition changes both.
    pub(super) demands: u32,
}

impl<const TERRAINS: usize> Opening<TERRAINS> {
    #[inline(always)]
    pub(crate) fn needs(&self) -> Needs<TERRAINS> {
        Needs(self.demands as u16)
    }

    /// The sides on which it has a tile for a neighbour.
    #[inline(always)]
    pub(crate) fn touching(&self) -> SideSet {
        SideSet::from_bits((self.demands >> u16::BITS) as u8)
    }
}

/// What one side of a tile does to the empty cell beyond it.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Demand {
    pub(super) step: Cell,
    /// What it adds to [`Opening::demands`].
    pub(super) adds: u32,
    /// The side of that cell.
    pub(super) side: Side,
    /// Four times its terrain, plus that side.
    pub(super) shown: u8,
}

/// A tile's edges as they lie, ready for [`Board::lay`](super::Board::lay).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demands<const TERRAINS: usize>(pub(super) [Demand; 4]);

impl<const TERRAINS: usize> Demands<TERRAINS> {
    #[inline(always)]
    pub(crate) fn new(edges: Edges) -> Self {
        Self(Side::ALL.map(|ours| {
            let side = ours.opposite();
            let terrain = edges[ours.index()];
            let needs = Needs::<TERRAINS>::default().with(side, terrain);
            let adds = u32::from(needs.0) | 1 << u16::BITS << side.index();
            Demand { step: Cell::ORIGIN.step(ours), adds, side, shown: 4 * terrain + side as u8 }
        }))
    }
}
