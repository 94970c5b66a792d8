//! A list that takes or drops an item without a branch.

use crate::grid::MAX_OPEN_SIDES;

/// Room for an item at each open half side of the largest board, and for a dropped one after
/// them. With a power of two, a mask takes the place of a bounds check.
const CAPACITY: usize = (2 * MAX_OPEN_SIDES + 1).next_power_of_two();

pub(super) struct BranchlessVec<T> {
    items: [T; CAPACITY],
    len: usize,
}

impl<T: Copy + Default> BranchlessVec<T> {
    pub(super) fn new() -> Self {
        Self { items: [T::default(); _], len: 0 }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.len % CAPACITY] = item;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub(super) fn items(&self) -> &[T] {
        &self.items[..self.len.min(CAPACITY)]
    }

    #[inline(always)]
    pub(super) fn items_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len.min(CAPACITY)]
    }
}
