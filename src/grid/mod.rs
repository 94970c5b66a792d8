//! What both games share: cells, sides, the frontier as bit masks, and union-find.

mod bit_set;
mod board;
mod cell;
mod limits;
mod needs;
mod placements;
mod regions;
mod sites;
mod slot;

use arrayvec::ArrayVec;

pub(crate) use bit_set::BitSet;
pub(crate) use board::Board;
pub use cell::Cell;
pub(crate) use cell::{Side, SideSet};
pub(crate) use limits::{
    MAX_OPEN_SIDES, MAX_SEGMENTS, MAX_SLOTS, MAX_TILES, TILE_SEGMENTS, TileIndex,
};
pub(crate) use needs::{Demands, Edges, Needs};
pub(crate) use placements::{Placements, Rotations};
pub(crate) use regions::{Quartet, Region, Regions, Segment};
pub(crate) use sites::Site;
pub(crate) use slot::{Slot, SlotSet};

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut rest: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZeroU64::new(rest)?.trailing_zeros();
        rest &= rest - 1;
        Some(lowest as usize)
    })
}

/// One `memcpy`, where `ArrayVec::clone_from` goes item by item.
#[inline]
pub(crate) fn copy_list<T: Copy, const N: usize>(
    list: &mut ArrayVec<T, N>,
    source: &ArrayVec<T, N>,
) {
    list.clear();
    list.try_extend_from_slice(source).expect("both lists have the same capacity");
}

#[cfg(test)]
mod tests;
