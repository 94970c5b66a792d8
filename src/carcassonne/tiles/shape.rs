//! The picture on a tile.

use super::OwnMark;
use crate::grid::{Edges, Side};

/// What a side of a tile shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Only grass.
    Field,
    /// A road between two fields.
    Road,
    /// A city, or two that take half the side each.
    City,
    /// The river between two fields.
    River,
}

impl Terrain {
    pub(crate) const COUNT: usize = 4;

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Field => "field",
            Self::Road => "road",
            Self::City => "city",
            Self::River => "river",
        }
    }
}

/// How files write the half sides, clockwise: the side, then its end.
pub(crate) const HALF_NAMES: [&str; 8] = ["NW", "NE", "EN", "ES", "SE", "SW", "WS", "WN"];

/// A set of half sides, numbered as in [`HALF_NAMES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Halves(u8);

impl Halves {
    pub(crate) fn one(half: usize) -> Self {
        Self(1 << half)
    }

    pub(crate) fn of(side: Side) -> Self {
        Self(0b11 << (2 * side.index()))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        crate::grid::bits(self.0.into())
    }

    pub(crate) fn names(self) -> Vec<&'static str> {
        self.iter().map(|half| HALF_NAMES[half]).collect()
    }

    /// The sides of which both halves are in the set.
    pub(crate) fn sides(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.contains(Self::of(side)))
    }

    pub(crate) fn turned(self, quarters: u8) -> Self {
        Self(self.0.rotate_left(2 * u32::from(quarters)))
    }
}

/// The kinds of feature that run from tile to tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PartKind {
    City,
    Road,
    Field,
}

/// One city, road or field of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) kind: PartKind,
    /// Where it reaches the border. A road has both halves of each of its sides, and an inner
    /// field has none.
    pub(crate) halves: Halves,
    pub(crate) shields: u8,
    /// For a field, bit `i` is set if it borders the city that is piece `i`.
    pub(crate) borders: u8,
    /// Those of [`Mark::ON_PIECES`] that it has.
    pub(crate) marks: Marks,
}

/// Something drawn on a tile that does not reach its border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// It takes a meeple or the abbot.
    Monastery,
    /// It takes only the abbot.
    Garden,
    /// It adds to the monasteries around it.
    Vineyard,
    /// They add to the herding of a shepherd nearby.
    Geese,
    /// It hides a tile, and breaks ties.
    Hill,
    /// The tile that a game without the river starts with.
    Start,
    /// Where the river begins.
    Source,
    /// Where the river ends.
    Lake,
    /// The dragon flies to it.
    Volcano,
    /// It makes the dragon walk.
    Dragon,
    /// It lets a meeple go on another tile.
    Portal,
    /// A foundation for floors.
    Tower,
    /// The big top moves to it.
    Circus,
    /// A space for a pyramid of acrobats.
    Acrobats,
    /// It has no effect: bazaars are not played.
    Bazaar,
    /// On a road, which is worth more if it is finished and nothing if not.
    Inn,
    /// The same in a city.
    Cathedral,
    /// In a city, from which she may send a knight home.
    Princess,
    /// Goods in a city, for whoever finishes it.
    Wine,
    /// Goods likewise.
    Grain,
    /// Goods likewise.
    Cloth,
    /// A city with one side that is no plain cap, and so never makes a castle.
    NoCastle,
}

impl Mark {
    /// The values of a tile's `marks`.
    pub(crate) const NAMED: [(&'static str, Self); 15] = [
        ("monastery", Self::Monastery),
        ("garden", Self::Garden),
        ("vineyard", Self::Vineyard),
        ("geese", Self::Geese),
        ("hill", Self::Hill),
        ("start", Self::Start),
        ("source", Self::Source),
        ("lake", Self::Lake),
        ("volcano", Self::Volcano),
        ("dragon", Self::Dragon),
        ("portal", Self::Portal),
        ("tower", Self::Tower),
        ("circus", Self::Circus),
        ("acrobats", Self::Acrobats),
        ("bazaar", Self::Bazaar),
    ];
    pub(crate) const GOODS: [(&'static str, Self); 3] =
        [("wine", Self::Wine), ("grain", Self::Grain), ("cloth", Self::Cloth)];
    /// Those that belong to one city or road of a tile.
    pub(crate) const ON_PIECES: [(&'static str, Self); 7] = [
        ("inn", Self::Inn),
        ("cathedral", Self::Cathedral),
        ("princess", Self::Princess),
        Self::GOODS[0],
        Self::GOODS[1],
        Self::GOODS[2],
        ("no-castle", Self::NoCastle),
    ];
}

/// A set of marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Marks(u32);

const _: () = assert!(Mark::NAMED.len() + Mark::ON_PIECES.len() <= u32::BITS as usize);

impl Marks {
    pub(crate) fn with(self, mark: Mark) -> Self {
        Self(self.0 | 1 << mark as u8)
    }

    pub(crate) fn with_if(self, wanted: bool, mark: Mark) -> Self {
        if wanted { self.with(mark) } else { self }
    }

    pub(crate) fn without(self, mark: Mark) -> Self {
        Self(self.0 & !(1 << mark as u8))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The names of those that are among `named`.
    pub(crate) fn names(self, named: &[(&'static str, Mark)]) -> Vec<&'static str> {
        named.iter().filter(|(_, mark)| self.has(*mark)).map(|(name, _)| *name).collect()
    }

    #[inline(always)]
    pub(crate) fn has(self, mark: Mark) -> bool {
        self.0 >> mark as u8 & 1 == 1
    }
}

/// A consistent tile picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) sides: [Terrain; 4],
    /// Cities, then roads, then fields. Turning a tile keeps the order.
    pub(crate) pieces: Vec<Piece>,
    /// Those of its pieces included.
    pub(crate) marks: Marks,
    /// Those that its file defines.
    pub(crate) own_marks: Vec<OwnMark>,
}

impl Shape {
    pub(crate) fn edges(&self) -> Edges {
        self.sides.map(|terrain| terrain as u8)
    }

    pub(crate) fn of_kind(&self, kind: PartKind) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.kind == kind)
    }

    pub(crate) fn river_sides(&self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(|side| self.sides[side.index()] == Terrain::River)
    }

    /// Those of its own marks that are on one part.
    pub(crate) fn own_marks_on(&self, part: usize) -> impl Iterator<Item = &OwnMark> {
        self.own_marks.iter().filter(move |own| own.parts >> part & 1 == 1)
    }

    /// The picture after some clockwise quarter turns.
    pub(crate) fn turned(&self, quarters: u8) -> Self {
        let mut turned = self.clone();
        turned.sides.rotate_right(usize::from(quarters % 4));
        for piece in &mut turned.pieces {
            piece.halves = piece.halves.turned(quarters);
        }
        turned
    }

    /// How many different pictures the four rotations show: 1, 2 or 4.
    pub(crate) fn distinct_rotations(&self) -> usize {
        let repeats = |&quarters: &u8| self.turned(quarters).picture() == self.picture();
        [1, 2].into_iter().find(repeats).map_or(4, usize::from)
    }

    /// The shape without the order of its pieces.
    fn picture(&self) -> impl PartialEq + use<> {
        let describe = |(part, piece): (usize, &Piece)| {
            let cities =
                crate::grid::bits(piece.borders.into()).map(|city| self.pieces[city].halves);
            let cities = cities.fold(Halves::default(), Halves::union);
            let own: Vec<String> = self.own_marks_on(part).map(|own| own.name.clone()).collect();
            (piece.kind, piece.halves, piece.shields, piece.marks, cities, own)
        };
        let mut pieces: Vec<_> = self.pieces.iter().enumerate().map(describe).collect();
        pieces.sort_unstable();
        (self.sides, pieces)
    }
}
