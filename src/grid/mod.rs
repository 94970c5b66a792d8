//! What both games share: cells, sides, the frontier as bit masks, and union-find.

mod bit_set;
mod board;
mod cell;
mod placements;
mod regions;
mod sites;

pub(crate) use bit_set::BitSet;
pub(crate) use board::{Board, Edges, MAX_SLOTS, MAX_TILES, Needs, Slot};
pub use cell::Cell;
pub(crate) use cell::{Side, SideSet};
pub(crate) use placements::{Placements, Rotations};
pub(crate) use regions::{Region, Regions, Segment, TILE_SEGMENTS};
pub(crate) use sites::Site;

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut rest: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZeroU64::new(rest)?.trailing_zeros();
        rest &= rest - 1;
        Some(lowest as usize)
    })
}

#[cfg(test)]
mod tests;
