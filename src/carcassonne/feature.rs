//! What a road, city or field carries, packed so that joining two is one addition.

use super::tiles::{MAX_SHIELDS, Mark, Marks, PartKind, Piece};
use crate::game::{MAX_PLAYERS, Seat, SeatSet};
use crate::grid::{MAX_OPEN_SIDES, MAX_SEGMENTS, MAX_TILES, Region};

/// A seat's meeples on a feature are counted in four bits.
pub(crate) const MAX_MEEPLES: u8 = 15;

/// From the lowest bit: meeples (4 for each seat), what only one kind of feature has (17),
/// segments (12) and open ends (11). Each is wide enough for its sum over the largest deck.
///
/// Of those 17 bits a city uses 11 for its shields and 6 for its cathedrals, a field 6 for its
/// shepherds and 6 for its barns, and a road 11 for its inns. Each is read only from its own kind.
/// A big meeple is counted as the meeples that it stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Feature(u64);

const fn bits_for(most: usize) -> u32 {
    most.ilog2() + 1
}

const MEEPLES: u64 = (1 << BY_KIND) - 1;
const BY_KIND: u32 = 4 * MAX_PLAYERS as u32;
const SHEPHERDS: u32 = BY_KIND;
const SHIELDS: u32 = BY_KIND;
const SHIELD_BITS: u32 = bits_for(MAX_TILES * MAX_SHIELDS);
const SEGMENTS: u32 = OPEN - bits_for(MAX_SEGMENTS);
/// Both halves of every open side, and the eight of a tile that is still being joined.
const OPEN: u32 = u64::BITS - bits_for(2 * MAX_OPEN_SIDES + 8);
const INNS: u32 = BY_KIND;
const BARNS: u32 = SHEPHERDS + MAX_PLAYERS as u32;
const CATHEDRALS: u32 = SHIELDS + SHIELD_BITS;
/// The most in one deck.
pub(super) const MAX_CATHEDRALS: u32 = (1 << (SEGMENTS - CATHEDRALS)) - 1;
const SEATS: u64 = (1 << MAX_PLAYERS) - 1;

impl Feature {
    /// One more than the most `open_ends`.
    pub(crate) const OPEN_ENDS: usize = 1 << (u64::BITS - OPEN);

    /// A piece of a tile that touches nothing yet, in a deck where these marks are `in_force`.
    pub(crate) fn of(piece: &Piece, in_force: Marks) -> Self {
        let has = |mark| u64::from(piece.marks.has(mark) && in_force.has(mark));
        let marks = has(Mark::Inn) << INNS | has(Mark::Cathedral) << CATHEDRALS;
        let open = piece.halves.len() / if piece.kind == PartKind::Road { 2 } else { 1 };
        Self(u64::from(open) << OPEN | 1 << SEGMENTS | u64::from(piece.shields) << SHIELDS | marks)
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
        (self.0 >> SHIELDS) as u32 % (1 << SHIELD_BITS)
    }

    #[inline(always)]
    fn has_inn(self) -> bool {
        self.shields() > 0
    }

    #[inline(always)]
    fn has_cathedral(self) -> bool {
        self.0 & u64::from(MAX_CATHEDRALS) << CATHEDRALS != 0
    }

    /// Whether a road has an inn, or a city a cathedral.
    #[inline(always)]
    pub(crate) fn is_raised(self, kind: PartKind) -> bool {
        if kind == PartKind::Road { self.has_inn() } else { self.has_cathedral() }
    }

    #[inline(always)]
    pub(crate) fn has_meeples(self) -> bool {
        self.0 & MEEPLES != 0
    }

    /// Whether a field has a meeple or a barn, or a shepherd if those count.
    #[inline(always)]
    pub(super) fn has_figures(self, shepherds_count: bool) -> bool {
        let shepherds = if shepherds_count { SEATS << SHEPHERDS } else { 0 };
        self.0 & (MEEPLES | SEATS << BARNS | shepherds) != 0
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
        let mut most = 0;
        let mut seats = 0;
        let mut rest = self.0 & MEEPLES;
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
    pub(crate) fn add_meeples(&mut self, seat: Seat, count: u8) {
        self.0 += u64::from(count) << (4 * seat.index());
    }

    #[inline(always)]
    pub(crate) fn remove_meeples(&mut self, seat: Seat, count: u8) {
        self.0 -= u64::from(count) << (4 * seat.index());
    }

    #[inline(always)]
    pub(crate) fn shepherds(self) -> SeatSet {
        SeatSet::from_bits((self.0 >> SHEPHERDS & SEATS) as u8)
    }

    #[inline(always)]
    pub(crate) fn barns(self) -> SeatSet {
        SeatSet::from_bits((self.0 >> BARNS) as u8)
    }

    pub(super) fn add_barn(&mut self, seat: Seat) {
        self.0 |= 1 << (BARNS as usize + seat.index());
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

/// The least of the features that one tile has joined. Open ends are the top bits, so it is a
/// closed one if any is.
#[derive(Clone, Copy)]
pub(super) struct Joined(u64);

impl Joined {
    pub(super) const NOTHING: Self = Self(u64::MAX);

    #[inline(always)]
    pub(super) fn add(&mut self, feature: Feature) {
        self.0 = self.0.min(feature.0);
    }

    #[inline(always)]
    pub(super) fn any_closed(self) -> bool {
        Feature(self.0).is_closed()
    }
}
