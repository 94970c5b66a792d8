//! Open cells go by small numbers, so that a set of them is a bit mask.

use super::{BitSet, MAX_SLOTS};

/// Room for every open cell and for [`Slot::NONE`].
pub(super) const WORDS: usize = (MAX_SLOTS + 1).div_ceil(64);

/// The number of an open cell. Numbers are reused, lowest first, so most games need one mask word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(pub(super) u16);

impl Slot {
    /// One more than the largest `index`.
    pub(crate) const COUNT: usize = WORDS * 64;
    /// Stands for a cell that is not open. No game reaches it, so its opening is always blank.
    pub(crate) const NONE: Self = Self(Self::COUNT as u16 - 1);

    #[inline(always)]
    pub(super) fn at(word: usize, bit: usize) -> Self {
        Self((word * 64 + bit) as u16)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn word(self) -> usize {
        self.index() / 64
    }

    #[inline(always)]
    pub(super) fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

/// A set of open cells.
#[derive(Clone, Copy)]
pub(crate) struct SlotSet(BitSet<WORDS>);

impl SlotSet {
    pub(crate) const EMPTY: Self = Self(BitSet::EMPTY);

    /// Adds `slot`, and says whether it is a new open cell.
    #[inline(always)]
    pub(crate) fn insert(&mut self, slot: Slot) -> bool {
        self.0.insert(slot.index()) & (slot != Slot::NONE)
    }

    #[inline(always)]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Slot> {
        self.0.remove(Slot::NONE.index());
        self.0.iter().map(|index| Slot(index as u16))
    }
}
