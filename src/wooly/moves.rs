//! Moves, and which of them are legal.

use super::rules::When;
use super::shape::Area;
use super::{Face, Stage, Tile, View, Wooly};
use crate::chance::Rng;
use crate::cpu::Cpu;
use crate::grid::{Cell, Placements, Slot};

/// A tile as it lies on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The tile.
    pub tile: Tile,
    /// The face that is up.
    pub face: Face,
    /// Where it lies.
    pub cell: Cell,
    /// Clockwise quarter turns: the fewest that show this picture.
    pub rotation: u8,
}

impl Placement {
    /// A wolf, hunter, shepherd or square, none of which is ever turned.
    #[inline(always)]
    pub(crate) fn front(tile: Tile, cell: Cell) -> Self {
        Self { tile, face: Face::Front, cell, rotation: 0 }
    }
}

/// One decision. Moves can be sorted, in an order that may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Lays an ordinary tile: the turn's placement, or the extra one after the shepherd.
    Lay(Placement),
    /// Lays a wolf.
    #[non_exhaustive]
    Wolf {
        /// The wolf.
        tile: Tile,
        /// An empty cell beside forest only.
        cell: Cell,
    },
    /// Lays a hunter in a forest that has no uncovered wolf.
    #[non_exhaustive]
    Guard {
        /// The hunter.
        tile: Tile,
        /// An empty cell beside forest only.
        cell: Cell,
    },
    /// Puts a hunter on a wolf.
    #[non_exhaustive]
    Cover {
        /// The hunter.
        tile: Tile,
        /// Where the wolf is.
        cell: Cell,
    },
    /// Lays the shepherd, which shows the player's colour and earns an extra placement.
    #[non_exhaustive]
    Reveal {
        /// An empty cell beside the player's colour only.
        cell: Cell,
    },
    /// Leaves the game for the next bonus.
    Quit,
    /// Declines a free play, or lays no tile.
    Pass,
}

impl Move {
    /// Where it puts a tile, if it does.
    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Self::Lay(Placement { cell, .. })
            | Self::Wolf { cell, .. }
            | Self::Guard { cell, .. }
            | Self::Cover { cell, .. }
            | Self::Reveal { cell } => Some(cell),
            Self::Quit | Self::Pass => None,
        }
    }
}

impl View<'_> {
    #[inline(always)]
    pub(crate) fn shepherd(self, game: &Wooly) -> Tile {
        game.tiles.shepherd(self.colour())
    }

    /// Whether the decision is about an ordinary tile.
    #[inline(always)]
    pub(crate) fn is_placing(self) -> bool {
        matches!(self.stage(), Stage::Place | Stage::Extra)
    }

    /// The ordinary tiles that the seat to move lays before anyone else has a turn, if it lays no
    /// shepherd from here on.
    #[inline(always)]
    pub(crate) fn placements_due(self) -> usize {
        let resumes = self.stage() == Stage::Extra && self.course().interrupted == Stage::Place;
        usize::from(self.is_placing()) + usize::from(resumes)
    }

    /// The number of distinct ordinary placements of the hand.
    #[inline(always)]
    pub(crate) fn placements(self, game: &Wooly) -> u32 {
        game.tiles.distinct(self.held()).iter().map(|tile| self.table().ways(tile)).sum()
    }

    #[inline(always)]
    pub(crate) fn may_pass(self, game: &Wooly) -> bool {
        !self.is_placing() || game.settings().may_pass || self.placements(game) == 0
    }

    #[inline(always)]
    pub(crate) fn may_quit(self, game: &Wooly) -> bool {
        self.allows(game.settings().quit_when)
    }

    #[inline(always)]
    fn allows(self, when: When) -> bool {
        match self.stage() {
            Stage::Place | Stage::After => true,
            Stage::Asked => when == When::AnyTime,
            Stage::Dealing | Stage::Extra | Stage::Over => false,
        }
    }

    #[inline(always)]
    fn fits(self, game: &Wooly, tile: Tile, face: Face) -> Placements {
        let mut fits = Placements::default();
        fits.find(&self.table().board, &game.tiles.shape(tile, face).rotations);
        fits
    }

    #[inline(always)]
    fn cell(self, slot: Slot) -> Cell {
        self.table().board.opening(slot).cell
    }

    /// Calls `visit` with each distinct ordinary placement of the hand.
    #[inline(always)]
    fn for_each_placement(self, game: &Wooly, mut visit: impl FnMut(Placement)) {
        for tile in game.tiles.distinct(self.held()).iter() {
            for &face in game.tiles.ordinary(tile) {
                self.fits(game, tile, face).for_each(
                    #[inline(always)]
                    |slot, rotation| {
                        visit(Placement { tile, face, cell: self.cell(slot), rotation });
                    },
                );
            }
        }
    }

    /// Calls `visit` with each legal play of a wolf, a hunter or the shepherd.
    #[inline(always)]
    pub(crate) fn for_each_free_play(self, game: &Wooly, mut visit: impl FnMut(Move)) {
        if !self.allows(game.settings().interrupts) {
            return;
        }
        if !self.has_revealed(self.seat()) {
            let fits = self.fits(game, self.shepherd(game), Face::Front);
            fits.for_each_slot(|slot, _| visit(Move::Reveal { cell: self.cell(slot) }));
        }
        let held = game.tiles.distinct(self.held() & (game.tiles.wolves | game.tiles.hunters));
        let Some(any) = held.iter().next() else { return };
        let wolves = held & game.tiles.wolves;
        let hunters = held & game.tiles.hunters;
        self.fits(game, any, Face::Front).for_each_slot(|slot, _| {
            let cell = self.cell(slot);
            if !wolves.is_empty() && !self.touches(slot, |forest| forest.hunters > 0) {
                wolves.iter().for_each(|tile| visit(Move::Wolf { tile, cell }));
            }
            if !hunters.is_empty() && !self.touches(slot, |forest| forest.wolves > 0) {
                hunters.iter().for_each(|tile| visit(Move::Guard { tile, cell }));
            }
        });
        for tile in hunters.iter() {
            self.table().wolves().for_each(|cell| visit(Move::Cover { tile, cell }));
        }
    }

    #[inline(always)]
    fn touches(self, slot: Slot, wanted: impl Fn(Area) -> bool) -> bool {
        let table = self.table();
        let opening = self.table().board.opening(slot);
        let mut sides = opening.touching().iter();
        sides.any(|side| wanted(table.areas.at_root(table.facing(slot, side))))
    }

    #[inline(always)]
    pub(super) fn list_moves(self, game: &Wooly, moves: &mut Vec<Move>) {
        moves.clear();
        if !self.is_to_move() {
            return;
        }
        if self.is_placing() {
            self.for_each_placement(game, |placement| moves.push(Move::Lay(placement)));
        }
        self.for_each_free_play(game, |play| moves.push(play));
        moves.extend(self.may_pass(game).then_some(Move::Pass));
        moves.extend(self.may_quit(game).then_some(Move::Quit));
    }

    /// Uniform over declining and each free play; on declining, uniform over the placements.
    #[inline(always)]
    pub(super) fn random_move(self, game: &Wooly, rng: &mut Rng, cpu: Cpu) -> Move {
        let mut choice = Move::Pass;
        let mut choices = 1;
        self.for_each_free_play(game, |play| {
            choices += 1;
            if rng.below(choices) == 0 {
                choice = play;
            }
        });
        if choice != Move::Pass || !self.is_placing() {
            return choice;
        }
        let mut n = rng.below(self.placements(game));
        for tile in game.tiles.distinct(self.held()).iter() {
            if let Some(rest) = n.checked_sub(self.table().ways(tile)) {
                n = rest;
                continue;
            }
            for &face in game.tiles.ordinary(tile) {
                let fits = self.fits(game, tile, face);
                if n < fits.len() {
                    let (slot, rotation) = fits.nth(n, cpu);
                    return Move::Lay(Placement { tile, face, cell: self.cell(slot), rotation });
                }
                n -= fits.len();
            }
        }
        Move::Pass
    }
}
