//! The figure moves on one tile, as a bit mask.

use super::moves::{Corner, Move, Part};
use crate::cpu::Cpu;
use crate::grid::{TILE_SEGMENTS, bits};

/// The low 16 bits are for moves that name no part. Above them are six kinds of figure, with a
/// bit for each part of the tile. Moves are listed and picked in the order of their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FigureMoves(u64);

const FIGURE_MOVES: [Move; 64] = {
    let mut moves = [Move::NoFigure; 64];
    moves[1] = Move::Monk;
    moves[2] = Move::Abbot;
    moves[3] = Move::RecallAbbot;
    moves[4] = Move::BigMonk;
    moves[5] = Move::RingmasterMonk;
    moves[6] = Move::Portal;
    let mut at = 0;
    while at < TILE_SEGMENTS {
        let part = Part(at as u8);
        moves[8 + at % 4] = Move::Barn(Corner::ALL[at % 4]);
        moves[16 + at] = Move::Meeple(part);
        moves[24 + at] = Move::Shepherd(part);
        moves[32 + at] = Move::BigMeeple(part);
        moves[40 + at] = Move::Ringmaster(part);
        moves[48 + at] = Move::Builder(part);
        moves[56 + at] = Move::Pig(part);
        at += 1;
    }
    moves
};

/// The inverse of that table. A move that is not in it has the bit of placing nothing.
#[inline(always)]
fn bit(figure: Move) -> u8 {
    let bit = match figure {
        Move::Monk => 1,
        Move::Abbot => 2,
        Move::RecallAbbot => 3,
        Move::BigMonk => 4,
        Move::RingmasterMonk => 5,
        Move::Portal => 6,
        Move::Barn(corner) => 8 + corner as u8,
        Move::Meeple(Part(part)) => 16 + part,
        Move::Shepherd(Part(part)) => 24 + part,
        Move::BigMeeple(Part(part)) => 32 + part,
        Move::Ringmaster(Part(part)) => 40 + part,
        Move::Builder(Part(part)) => 48 + part,
        Move::Pig(Part(part)) => 56 + part,
        Move::NoFigure
        | Move::Lay { .. }
        | Move::Grow
        | Move::Herd
        | Move::PortalTo(_)
        | Move::OnTower(..)
        | Move::Acrobat(_)
        | Move::ScorePyramid(_)
        | Move::Fairy(_)
        | Move::Princess(_)
        | Move::Floor(_)
        | Move::Capture(_)
        | Move::Exchange(_)
        | Move::Ransom(..)
        | Move::Bridge(_)
        | Move::Castle(_)
        | Move::Dragon(_)
        | Move::Decline
        | Move::Discard
        | Move::Pick(_) => 0,
    };
    debug_assert_eq!(FIGURE_MOVES[usize::from(bit)], figure);
    bit
}

impl FigureMoves {
    /// Only placing nothing.
    pub(crate) const NOTHING: Self = Self(1);
    /// Not even that.
    pub(super) const EMPTY: Self = Self(0);

    #[inline(always)]
    pub(super) fn add_if(&mut self, legal: bool, figure: Move) {
        self.0 |= u64::from(legal) << bit(figure);
    }

    /// Adds the `figure` for each part whose bit is set.
    #[inline(always)]
    pub(super) fn add_on_parts(&mut self, figure: impl FnOnce(Part) -> Move, parts: u8) {
        self.0 |= u64::from(parts) << bit(figure(Part(0)));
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
    pub(super) fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The move that has `n` others before it. `n` must be below `len`.
    #[inline(always)]
    pub(super) fn nth(self, n: u32, cpu: Cpu) -> Move {
        FIGURE_MOVES[cpu.nth_bit(self.0, n) as usize % 64]
    }
}
