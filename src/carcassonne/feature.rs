//! What a road, city or field carries, packed so that joining two is one addition.

use super::tiles::{PartKind, Piece};
use crate::game::{MAX_PLAYERS, Seat, SeatSet};
use crate::grid::Region;

/// A seat's meeples on a feature are counted in four bits.
pub(crate) const MAX_MEEPLES: u8 = 15;

/// From the lowest bit: meeples (4 for each seat), shepherds (1 for each seat, then 2 spare),
/// shields (10), segments (11), open ends (11). The limits on decks keep every sum in its field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Feature(u64);

const MEEPLES: u64 = (1 << SHEPHERDS) - 1;
const SHEPHERDS: u32 = 4 * MAX_PLAYERS as u32;
const SHIELDS: u32 = 32;
const SEGMENTS: u32 = 42;
const OPEN: u32 = 53;

impl Feature {
    /// One more than the most `open_ends`.
    pub(crate) const OPEN_ENDS: usize = 1 << (u64::BITS - OPEN);

    /// A piece of a tile that touches nothing yet.
    pub(crate) fn of(piece: &Piece) -> Self {
        let open = piece.halves.len() / if piece.kind == PartKind::Road { 2 } else { 1 };
        Self(u64::from(open) << OPEN | 1 << SEGMENTS | u64::from(piece.shields) << SHIELDS)
    }

    /// What faces an empty cell: the half sides of a city or field, the ends of a road.
    #[inline(always)]
    pub(crate) fn open_ends(self) -> u32 {
        (self.0 >> OPEN) as u32
    }

    /// A closed road or city is finished; a closed field is enclosed.
    #[inline(always)]
    pub(crate) fn is_closed(self) -> bool {
        self.open_ends() == 0
    }

    /// So many pairs of open ends have met.
    #[inline(always)]
    pub(crate) fn close_pairs(&mut self, pairs: u32) {
        self.0 -= (2 * u64::from(pairs)) << OPEN;
    }

    #[inline(always)]
    pub(crate) fn shields(self) -> u32 {
        (self.0 >> SHIELDS) as u32 % (1 << (SEGMENTS - SHIELDS))
    }

    #[inline(always)]
    pub(crate) fn has_meeples(self) -> bool {
        self.0 & MEEPLES != 0
    }

    /// Whether it has a meeple, or a shepherd if those count.
    #[inline(always)]
    pub(super) fn has_figures(self, shepherds_count: bool) -> bool {
        self.0 & if shepherds_count { (1 << SHIELDS) - 1 } else { MEEPLES } != 0
    }

    #[inline(always)]
    pub(crate) fn meeples(self, seat: Seat) -> u8 {
        (self.0 >> (4 * seat.index())) as u8 & MAX_MEEPLES
    }

    /// The seats that have a meeple here.
    #[inline(always)]
    pub(crate) fn occupants(self) -> impl Iterator<Item = Seat> {
        let mut rest = self.0 & MEEPLES;
        std::iter::from_fn(move || {
            let seat = Seat::new(rest.trailing_zeros() as usize / 4)?;
            rest &= !(u64::from(MAX_MEEPLES) << (4 * seat.index()));
            Some(seat)
        })
    }

    /// The seats with the most meeples here, if any has one.
    #[inline(always)]
    pub(crate) fn majority(self) -> SeatSet {
        let (mut most, mut seats, mut rest) = (0, 0, self.0 & MEEPLES);
        while rest != 0 {
            let seat = rest.trailing_zeros() / 4;
            let count = rest >> (4 * seat) & u64::from(MAX_MEEPLES);
            rest -= count << (4 * seat);
            seats = if count > most { 0 } else { seats } | u8::from(count >= most) << seat;
            most = most.max(count);
        }
        SeatSet::from_bits(seats)
    }

    #[inline(always)]
    pub(crate) fn add_meeple(&mut self, seat: Seat) {
        self.0 += 1 << (4 * seat.index());
    }

    #[inline(always)]
    pub(super) fn clear_meeples(&mut self) {
        self.0 &= !MEEPLES;
    }

    #[inline(always)]
    pub(crate) fn shepherds(self) -> SeatSet {
        SeatSet::from_bits((self.0 >> SHEPHERDS) as u8)
    }

    #[inline(always)]
    pub(super) fn add_shepherd(&mut self, seat: Seat) {
        self.0 |= 1 << (SHEPHERDS as usize + seat.index());
    }

    #[inline(always)]
    pub(super) fn remove_shepherd(&mut self, seat: Seat) {
        self.0 &= !(1 << (SHEPHERDS as usize + seat.index()));
    }
}

impl Region for Feature {
    #[inline(always)]
    fn segments(self) -> u32 {
        (self.0 >> SEGMENTS) as u32 % (1 << (OPEN - SEGMENTS))
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// What the features that one tile has joined have in common, at one instruction each.
#[derive(Clone, Copy)]
pub(super) struct Joined {
    /// Open ends are the top field, so this is a closed feature if any is.
    least: u64,
    any: u64,
}

impl Joined {
    pub(super) const NOTHING: Self = Self { least: u64::MAX, any: 0 };

    #[inline(always)]
    pub(super) fn add(&mut self, feature: Feature) {
        *self = Self { least: self.least.min(feature.0), any: self.any | feature.0 };
    }

    #[inline(always)]
    pub(super) fn any_closed(self) -> bool {
        Feature(self.least).is_closed()
    }

    #[inline(always)]
    pub(super) fn shepherds(self) -> SeatSet {
        Feature(self.any).shepherds()
    }
}
