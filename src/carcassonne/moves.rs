//! Decisions and draws.

use super::bag::Token;
use super::deck::KindId;
use super::figures::FigureKind;
use super::tiles::{Halves, Marks, PartKind, Piece};
use crate::game::Seat;
use crate::grid::{Cell, Side};

/// A city, road or field of the tile just laid, or of the one reached through a portal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part(pub(crate) u8);

/// A figure on the board, in the position that lists the move.
/// [`Board::figure`](super::view::Board::figure) shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FigureId(pub(crate) u8);

impl FigureId {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A kind of tile in a hand. [`Board::picked`](super::view::Board::picked) shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileId(pub(crate) KindId);

/// The way that a bridge runs on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// From north to south.
    NorthSouth,
    /// From east to west.
    EastWest,
}

impl Axis {
    pub(crate) const ALL: [Self; 2] = [Self::NorthSouth, Self::EastWest];

    #[inline(always)]
    pub(crate) fn through(side: Side) -> Self {
        Self::ALL[side.index() % 2]
    }

    #[inline(always)]
    pub(crate) fn ends(self) -> [Side; 2] {
        let first = Side::ALL[self as usize];
        [first, first.opposite()]
    }

    /// The road that a bridge along it is.
    pub(crate) fn road(self) -> Piece {
        let [one, other] = self.ends().map(Halves::of);
        let halves = one.union(other);
        let marks = Marks::default();
        Piece { kind: PartKind::Road, halves, shields: 0, borders: 0, marks }
    }
}

/// A corner of a tile as it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Corner {
    /// At the top right.
    NorthEast,
    /// At the bottom right.
    SouthEast,
    /// At the bottom left.
    SouthWest,
    /// At the top left.
    NorthWest,
}

impl Corner {
    pub(crate) const ALL: [Self; 4] =
        [Self::NorthEast, Self::SouthEast, Self::SouthWest, Self::NorthWest];

    /// The side that ends in it, going clockwise.
    pub(crate) fn side(self) -> Side {
        Side::ALL[self as usize]
    }
}

/// One decision. A turn is a `Lay`, then a flock choice and a figure choice where there is one.
/// Expansions add decisions before and after those, some of them by other seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Lays the tile drawn.
    #[non_exhaustive]
    Lay {
        /// Where.
        cell: Cell,
        /// Clockwise quarter turns: the fewest that give this picture.
        rotation: u8,
    },
    /// Draws a token for the flock.
    Grow,
    /// Scores the flock at the end of this turn.
    Herd,
    /// Places no figure.
    NoFigure,
    /// Puts a meeple on a city, road or field.
    Meeple(Part),
    /// Puts a meeple on the monastery.
    Monk,
    /// Puts the abbot on the monastery or garden.
    Abbot,
    /// Takes the abbot back and scores it.
    RecallAbbot,
    /// Puts the shepherd on a field.
    Shepherd(Part),
    /// Puts the big meeple on a city, road or field.
    BigMeeple(Part),
    /// Puts the big meeple on the monastery.
    BigMonk,
    /// Puts the ringmaster on a city, road or field.
    Ringmaster(Part),
    /// Puts the ringmaster on the monastery.
    RingmasterMonk,
    /// Puts the builder on a city or road.
    Builder(Part),
    /// Puts the pig on a field.
    Pig(Part),
    /// Puts the barn on a corner of the tile.
    Barn(Corner),
    /// Uses the portal. A `PortalTo` follows, and then a figure for that tile.
    Portal,
    /// Picks the tile that the portal leads to.
    PortalTo(Cell),
    /// Puts a meeple of this kind on top of a tower.
    OnTower(FigureKind, Cell),
    /// Puts a meeple on an acrobat space.
    Acrobat(Cell),
    /// Scores a full pyramid.
    ScorePyramid(Cell),
    /// Moves the fairy to a figure.
    Fairy(FigureId),
    /// Has the princess send a knight home.
    Princess(FigureId),
    /// Adds a floor to a tower. A `Capture` may follow.
    Floor(Cell),
    /// Takes a meeple in reach of the new floor.
    Capture(FigureId),
    /// Picks the prisoner that comes back in exchange.
    Exchange(FigureKind),
    /// Buys a prisoner back from the seat that holds it.
    Ransom(FigureKind, Seat),
    /// Builds a bridge on the new tile. A bridge that a placement needs is part of its `Lay`.
    Bridge(Axis),
    /// Makes a castle of a city of the new tile.
    Castle(Part),
    /// Steps the dragon onto a tile.
    Dragon(Cell),
    /// Turns down a ransom, a bridge, a capture or a castle.
    Decline,
    /// Discards a tile that fits only with a bridge.
    Discard,
    /// With a `hand_size` above 1, takes the turn's tile from the hand. A `Lay` follows, unless no
    /// tile in hand fits: then this one is discarded.
    Pick(TileId),
}

/// Where on a tile a figure is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Part(Part),
    /// The monastery or garden.
    Cloister,
}

impl Move {
    /// The figure that it puts on a city, road, field, monastery or garden.
    #[inline(always)]
    pub(crate) fn placing(self) -> Option<(FigureKind, Spot)> {
        Some(match self {
            Self::Meeple(part) => (FigureKind::Meeple, Spot::Part(part)),
            Self::BigMeeple(part) => (FigureKind::BigMeeple, Spot::Part(part)),
            Self::Ringmaster(part) => (FigureKind::Ringmaster, Spot::Part(part)),
            Self::Shepherd(part) => (FigureKind::Shepherd, Spot::Part(part)),
            Self::Builder(part) => (FigureKind::Builder, Spot::Part(part)),
            Self::Pig(part) => (FigureKind::Pig, Spot::Part(part)),
            Self::Monk => (FigureKind::Meeple, Spot::Cloister),
            Self::BigMonk => (FigureKind::BigMeeple, Spot::Cloister),
            Self::RingmasterMonk => (FigureKind::Ringmaster, Spot::Cloister),
            Self::Abbot => (FigureKind::Abbot, Spot::Cloister),
            Self::Lay { .. }
            | Self::Grow
            | Self::Herd
            | Self::NoFigure
            | Self::RecallAbbot
            | Self::Barn(_)
            | Self::Portal
            | Self::PortalTo(_)
            | Self::OnTower(..)
            | Self::Acrobat(_)
            | Self::ScorePyramid(_)
            | Self::Fairy(_)
            | Self::Princess(_)
            | Self::Floor(_)
            | Self::Capture(_)
            | Self::Exchange(_)
            | Self::Ransom(..)
            | Self::Bridge(_)
            | Self::Castle(_)
            | Self::Dragon(_)
            | Self::Decline
            | Self::Discard
            | Self::Pick(_) => return None,
        })
    }
}

/// The result of one draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw(pub(crate) Drawn);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drawn {
    /// Face up, to be laid, discarded or kept in hand.
    Tile(KindId),
    /// Face down, under a hill.
    Buried(KindId),
    Token(Token),
    /// The token under the big top, by its points.
    Animal(Token),
}
