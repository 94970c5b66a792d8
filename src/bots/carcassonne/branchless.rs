//! Choices without a branch, for where the processor could not predict one.

use crate::carcassonne::deck::SEGMENT_CAPACITY;
use crate::grid::MAX_SLOTS;

/// `f32::max` in one instruction, since nothing here is NaN.
#[inline(always)]
pub(super) fn at_least(value: f32, floor: f32) -> f32 {
    if value > floor { value } else { floor }
}

/// The same for `f32::min`.
#[inline(always)]
pub(super) fn at_most(value: f32, ceiling: f32) -> f32 {
    if value < ceiling { value } else { ceiling }
}

/// `value` or zero. The compiler makes a branch of any plainer choice between two floats.
#[inline(always)]
pub(super) fn only_if(wanted: bool, value: f32) -> f32 {
    value * std::hint::black_box(&[0.0, 1.0])[usize::from(wanted)]
}

/// A list that takes or drops an item without a branch. It has room for a gap at each open
/// half side of the largest board.
pub(super) struct Sieve<T> {
    items: [T; SEGMENT_CAPACITY],
    pub(super) len: usize,
}

const _: () = assert!(2 * MAX_SLOTS < SEGMENT_CAPACITY);

impl<T: Copy + Default> Sieve<T> {
    pub(super) fn new() -> Self {
        Self { items: [T::default(); _], len: 0 }
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.len % SEGMENT_CAPACITY] = item;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub(super) fn items(&self) -> &[T] {
        &self.items[..self.len.min(SEGMENT_CAPACITY)]
    }
}
