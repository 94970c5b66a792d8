//! Decisions and draws.

use super::bag::Token;
use super::deck::KindId;
use crate::grid::{Cell, TILE_SEGMENTS, bits};

/// A city, road or field of the tile just laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part(pub(crate) u8);

/// One decision. A turn is a `Lay`, then a flock choice and a figure choice where there is one.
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
}

/// The result of one draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw(pub(crate) Drawn);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drawn {
    /// Face up, to be laid or discarded.
    Tile(KindId),
    /// Face down, under a hill.
    Buried(KindId),
    Token(Token),
}

/// A set of figure moves. Placing nothing is always in it.
///
/// The low 16 bits are for moves that name no part. Above them is room for six kinds of figure,
/// with a bit for each part of the tile. Moves are listed and picked in the order of their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FigureMoves(u64);

const MEEPLES: u8 = 16;
const SHEPHERDS: u8 = MEEPLES + TILE_SEGMENTS as u8;

const fn bit(figure: Move) -> u8 {
    match figure {
        Move::NoFigure | Move::Lay { .. } | Move::Grow | Move::Herd => 0,
        Move::Monk => 1,
        Move::Abbot => 2,
        Move::RecallAbbot => 3,
        Move::Meeple(Part(part)) => MEEPLES + part,
        Move::Shepherd(Part(part)) => SHEPHERDS + part,
    }
}

/// The inverse of `bit`.
const FIGURE_MOVES: [Move; 64] = {
    let mut moves = [Move::NoFigure; 64];
    (moves[1], moves[2], moves[3]) = (Move::Monk, Move::Abbot, Move::RecallAbbot);
    let mut part = 0;
    while part < TILE_SEGMENTS as u8 {
        moves[(MEEPLES + part) as usize] = Move::Meeple(Part(part));
        moves[(SHEPHERDS + part) as usize] = Move::Shepherd(Part(part));
        part += 1;
    }
    moves
};

impl FigureMoves {
    pub(crate) const NOTHING: Self = Self(1);

    #[inline(always)]
    pub(super) fn add_if(&mut self, legal: bool, figure: Move) {
        debug_assert_eq!(FIGURE_MOVES[usize::from(bit(figure))], figure);
        self.0 |= u64::from(legal) << bit(figure);
    }

    /// Adds a meeple for each part whose bit is set.
    #[inline(always)]
    pub(super) fn add_meeples(&mut self, parts: u8) {
        self.0 |= u64::from(parts) << MEEPLES;
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, figure: Move) {
        self.0 &= !(1 << bit(figure));
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = Move> {
        bits(self.0).map(|bit| FIGURE_MOVES[bit % 64])
    }

    #[inline(always)]
    pub(super) fn pick(self, rng: &mut crate::Rng, cpu: crate::cpu::Cpu) -> Move {
        FIGURE_MOVES[cpu.nth_bit(self.0, rng.below(self.0.count_ones())) as usize % 64]
    }
}
