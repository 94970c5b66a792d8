//! Places in the turn order.

use std::ops::{Index, IndexMut};

/// The most seats any game has.
pub(crate) const MAX_PLAYERS: usize = 6;

/// A place in the turn order.
///
/// ```
/// # use bellwether::Seat;
/// assert_eq!(Seat::new(0), Some(Seat::FIRST));
/// assert_eq!(Seat::new(6), None);
/// assert!(Seat::all(3).map(Seat::index).eq([0, 1, 2]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(Place);

/// An enum, so that indexing by seat needs no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Place {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
}

impl Seat {
    /// The seat that moves first.
    pub const FIRST: Self = Self(Place::First);

    const ALL: [Self; MAX_PLAYERS] = [
        Self(Place::First),
        Self(Place::Second),
        Self(Place::Third),
        Self(Place::Fourth),
        Self(Place::Fifth),
        Self(Place::Sixth),
    ];

    /// The seat at `index`, counting from 0, if any game has one there.
    #[inline]
    pub fn new(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }

    /// The seats of a game of `players`, in turn order.
    #[inline]
    pub fn all(players: usize) -> impl Iterator<Item = Self> + Clone {
        Self::ALL[..players.min(MAX_PLAYERS)].iter().copied()
    }

    /// The place in the turn order, counting from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat on this one's left.
    #[inline]
    pub(crate) fn next(self, players: usize) -> Self {
        const LEFT: [Seat; MAX_PLAYERS] = {
            let [first, second, third, fourth, fifth, sixth] = Seat::ALL;
            [second, third, fourth, fifth, sixth, first]
        };
        std::hint::select_unpredictable(self.index() + 1 < players, LEFT[self.index()], Self::FIRST)
    }
}

/// One value for each seat.
///
/// ```
/// # use bellwether::{BySeat, Seat};
/// let mut points = BySeat::<i32>::default();
/// points[Seat::FIRST] += 4;
/// assert!(Seat::all(2).map(|seat| points[seat]).eq([4, 0]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySeat<T>([T; MAX_PLAYERS]);

impl<T> BySeat<T> {
    #[inline]
    pub(crate) fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::ALL.map(value))
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}

/// A set of seats, which iterates in turn order.
///
/// ```
/// # use bellwether::{Seat, SeatSet};
/// let rivals: SeatSet = Seat::all(3).skip(1).collect();
/// assert_eq!(rivals.len(), 2);
/// assert!(!rivals.is_empty() && !rivals.contains(Seat::FIRST));
/// assert!(rivals.iter().map(Seat::index).eq([1, 2]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatSet(u8);

impl SeatSet {
    pub(crate) const EMPTY: Self = Self(0);

    /// Seat `i` is in the set if bit `i` is set.
    #[inline]
    pub(crate) fn from_bits(bits: u8) -> Self {
        Self(bits & ((1 << MAX_PLAYERS) - 1))
    }

    /// A number below 64 that no other set has.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % (1 << MAX_PLAYERS)
    }

    /// Whether `seat` is in the set.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 == 1
    }

    /// The number of seats in the set.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no seat.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats in turn order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let seat = Seat::new(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(seat)
        })
    }

    #[inline]
    pub(crate) fn insert(&mut self, seat: Seat) {
        self.0 |= 1 << seat.index();
    }

    #[inline]
    pub(crate) fn remove(&mut self, seat: Seat) {
        self.0 &= !(1 << seat.index());
    }
}

impl FromIterator<Seat> for SeatSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        let mut set = Self::EMPTY;
        seats.into_iter().for_each(|seat| set.insert(seat));
        set
    }
}
