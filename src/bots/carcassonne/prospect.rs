//! What a survey notes of each feature and each open cell.

use std::ops::{Index, IndexMut};

use crate::carcassonne::deck::SEGMENT_CAPACITY;
use crate::grid::{Segment, Slot};

/// The outlook of one feature. Masks hold numbers modulo 64: on a huge board two cells or cities
/// may be taken for one, which only blurs the evaluation.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    /// For a city or road, the slots it faces. For a field, the cities it borders.
    pub(super) mask: u64,
    /// For a city or road, the chance that it is finished. For a field, its cities' ripeness.
    pub(super) chance: f32,
    /// The mover's share of its points.
    pub(super) share: f32,
    /// The worth to the mover of getting its meeples back to their owners.
    pub(super) tied: f32,
    /// Its worth to the mover as it stands, with what a city does for farmers.
    pub(super) value: f32,
    /// For a city: what the mover gains through farmers for each unit of its ripeness.
    pub(super) farms: f32,
    /// For a city that borders a field: its bit in that field's mask.
    pub(super) city_bits: u64,
    /// Whether a user's mark is on it.
    pub(super) is_marked: bool,
}

impl Prospect {
    pub(super) const BLANK: Self = Self {
        mask: 0,
        chance: 0.0,
        share: 0.0,
        tied: 0.0,
        value: 0.0,
        farms: 0.0,
        city_bits: 0,
        is_marked: false,
    };
}

/// What hangs on one open cell, for the mover.
#[derive(Clone, Copy, Default)]
pub(super) struct Stake {
    /// The gain for each unit by which the cell's chances rise, by what is asked of it.
    pub(super) levers: [f32; 3],
    /// The gain if it is filled, apart from the cities, roads and fields that the tile joins.
    pub(super) filling: f32,
    /// A claimed city that faces it.
    pub(super) city: Option<Segment>,
}

/// A city or road facing an open cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub(super) root: Segment,
    pub(super) slot: Slot,
    pub(super) class: u8,
}

/// A value for each root.
pub(super) struct ByRoot<T>(pub(super) [T; SEGMENT_CAPACITY]);

impl<T> Index<Segment> for ByRoot<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, root: Segment) -> &T {
        &self.0[root.index() % SEGMENT_CAPACITY]
    }
}

impl<T> IndexMut<Segment> for ByRoot<T> {
    #[inline(always)]
    fn index_mut(&mut self, root: Segment) -> &mut T {
        &mut self.0[root.index() % SEGMENT_CAPACITY]
    }
}

#[inline(always)]
pub(super) fn slot_bit(slot: Slot) -> u64 {
    1 << (slot.index() % 64)
}
