//! The names of things: colours, terrains, tiles and their faces.

use std::ops::{BitAnd, BitOr, Sub};

/// Four colours of pasture, forest and village.
pub(crate) const TERRAINS: usize = 6;
/// The room in a [`TileSet`], and so on the table.
pub(crate) const TILES: usize = 128;
/// With the square and the shepherds, so many tiles of four patches fit 512 segments.
pub(super) const MAX_BAG: u8 = 120;

pub(crate) type Needs = crate::grid::Needs<TERRAINS>;

/// A colour of sheep. [`Wooly::colour_name`](super::Wooly::colour_name) gives its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(u8);

impl Colour {
    /// The colours in the order of the tile file.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// The place in [`ALL`](Self::ALL).
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 % 4)
    }
}

/// What a side of a tile shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Sheep of one colour.
    Pasture(Colour),
    /// Where wolves and hunters stand.
    Forest,
    /// Houses, which only have to match.
    Village,
}

impl Terrain {
    /// The number by which the grid knows it.
    #[inline(always)]
    pub(crate) const fn code(self) -> u8 {
        match self {
            Self::Pasture(colour) => colour.0,
            Self::Forest => 4,
            Self::Village => 5,
        }
    }

    #[inline(always)]
    pub(crate) fn from_code(code: u8) -> Self {
        match code {
            0..4 => Self::Pasture(Colour(code)),
            4 => Self::Forest,
            _ => Self::Village,
        }
    }
}

/// One piece of cardboard. Copies of a tile are different values with the same
/// [`tile_id`](super::Wooly::tile_id).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(super) u8);

impl Tile {
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % TILES
    }
}

/// Which way up a tile lies. Wolves, hunters and shepherds stand on the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// `front` in the tile file.
    Front,
    /// `back` in the tile file.
    Back,
}

impl Face {
    pub(crate) const BOTH: [Self; 2] = [Self::Front, Self::Back];
}

/// A set of tiles: a hand, the bag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileSet([u64; 2]);

impl TileSet {
    pub(crate) const EMPTY: Self = Self([0; 2]);

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        (self.0[0].count_ones() + self.0[1].count_ones()) as usize
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    #[inline(always)]
    pub(crate) fn contains(self, tile: Tile) -> bool {
        self.0[tile.index() / 64] >> (tile.0 % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, tile: Tile) {
        self.0[tile.index() / 64] |= 1 << (tile.0 % 64);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, tile: Tile) {
        self.0[tile.index() / 64] &= !(1 << (tile.0 % 64));
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = Tile> {
        let [mut low, mut high] = self.0;
        let mut base = 0;
        std::iter::from_fn(move || {
            if low == 0 {
                low = high;
                high = 0;
                base = 64;
            }
            let lowest = std::num::NonZeroU64::new(low)?.trailing_zeros();
            low &= low - 1;
            Some(Tile(base + lowest as u8))
        })
    }
}

impl BitAnd for TileSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for TileSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl Sub for TileSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let mut set = Self::EMPTY;
        tiles.into_iter().for_each(|tile| set.insert(tile));
        set
    }
}
