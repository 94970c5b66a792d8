//! The figures on the board: one list, one way in and one way out.
//!
//! A feature's word and a seat's flock repeat what the list says, so that a turn need not search
//! it. Only [`State::put`] and [`State::lift`] change which figures any of them has.

use std::ops::{Deref, Index, IndexMut};

use arrayvec::ArrayVec;

use super::events::{Cause, RuleEvent, Sink};
use super::feature::MAX_MEEPLES;
use super::moves::{Corner, FigureId};
use super::tiles::PartKind;
use super::{Carcassonne, State};
use crate::game::{BySeat, MAX_PLAYERS, Seat};
use crate::grid::{Cell, Segment, copy_list};

/// A kind of figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FigureKind {
    /// An ordinary meeple.
    Meeple,
    /// The abbot.
    Abbot,
    /// The shepherd.
    Shepherd,
    /// The big meeple.
    BigMeeple,
    /// The ringmaster.
    Ringmaster,
    /// The builder.
    Builder,
    /// The pig.
    Pig,
    /// The barn.
    Barn,
}

impl FigureKind {
    pub(crate) const ALL: [Self; 8] = [
        Self::Meeple,
        Self::Abbot,
        Self::Shepherd,
        Self::BigMeeple,
        Self::Ringmaster,
        Self::Builder,
        Self::Pig,
        Self::Barn,
    ];
    /// Those that may go on any city, road, field or monastery, and on a tower.
    pub(crate) const CLAIMING: [Self; 3] = [Self::Meeple, Self::BigMeeple, Self::Ringmaster];

    /// What the expansions' rules call a meeple. Ruling: the abbot is one.
    #[inline(always)]
    pub(crate) fn is_meeple(self) -> bool {
        match self {
            Self::Meeple | Self::Abbot | Self::BigMeeple | Self::Ringmaster => true,
            Self::Shepherd | Self::Builder | Self::Pig | Self::Barn => false,
        }
    }
}

/// Where a figure stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// On a city, road or field.
    Part { segment: Segment, kind: PartKind },
    /// On a monastery or garden, of whose eight neighbours so many are `missing`.
    Cloister { cell: Cell, garden: bool, missing: u8 },
    /// On top of the tower in a cell.
    Tower(Cell),
    /// In the pyramid in a cell.
    Acrobats(Cell),
    /// In a castle, on the segment where it stood as a knight.
    Castle(Segment),
    /// On a corner of the tile of this segment of a field.
    Corner(Segment, Corner),
}

/// A figure on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub(crate) seat: Seat,
    pub(crate) kind: FigureKind,
    pub(crate) place: Place,
    /// What it counts in a majority.
    pub(crate) weight: u8,
    /// The fairy is with all the acrobats of a pyramid, and otherwise with one figure at most.
    pub(crate) has_fairy: bool,
}

impl Figure {
    /// Its segment, if it is on a city, road or field.
    #[inline(always)]
    pub(crate) fn segment(&self) -> Option<Segment> {
        let Place::Part { segment, .. } = self.place else { return None };
        Some(segment)
    }

    /// The segment and kind of the city, road or field in whose majority it counts.
    #[inline(always)]
    pub(crate) fn claim(&self) -> Option<(Segment, PartKind)> {
        let Place::Part { segment, kind } = self.place else { return None };
        (self.weight > 0).then_some((segment, kind))
    }

    #[inline(always)]
    pub(crate) fn monk(&self) -> Option<Monk> {
        let Place::Cloister { cell, garden, missing } = self.place else { return None };
        Some(Monk { cell, seat: self.seat, abbot: self.kind == FigureKind::Abbot, garden, missing })
    }
}

/// What decides the worth of a figure on a monastery or garden, real or only considered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Monk {
    pub(crate) cell: Cell,
    pub(crate) seat: Seat,
    pub(crate) abbot: bool,
    pub(crate) garden: bool,
    /// Empty cells among its eight neighbours.
    pub(crate) missing: u8,
}

impl Monk {
    /// The tiles in its 3 by 3 block, its own included.
    pub(crate) fn tiles(&self) -> i32 {
        9 - i32::from(self.missing)
    }
}

/// How many figures of each kind a seat has in hand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Supply([u8; FigureKind::ALL.len()]);

impl Supply {
    pub(super) fn from_fn(count: impl FnMut(FigureKind) -> u8) -> Self {
        Self(FigureKind::ALL.map(count))
    }
}

impl Index<FigureKind> for Supply {
    type Output = u8;

    #[inline(always)]
    fn index(&self, kind: FigureKind) -> &u8 {
        &self.0[kind as usize]
    }
}

impl IndexMut<FigureKind> for Supply {
    #[inline(always)]
    fn index_mut(&mut self, kind: FigureKind) -> &mut u8 {
        &mut self.0[kind as usize]
    }
}

/// Every seat has all its meeples out, and its one figure of each other kind.
pub(crate) const MAX_FIGURES: usize =
    MAX_PLAYERS * (MAX_MEEPLES as usize + FigureKind::ALL.len() - 1);

/// Monks come first, because every tile laid must visit them. Within each group the order is that
/// of placing, which fixes the order of the bots' sums and so their games.
#[derive(Clone, Default)]
pub(crate) struct Figures {
    list: ArrayVec<Figure, MAX_FIGURES>,
    monks: usize,
    /// How many of each seat's have the fairy.
    pub(crate) with_fairy: BySeat<u8>,
}

impl Deref for Figures {
    type Target = [Figure];

    #[inline(always)]
    fn deref(&self) -> &[Figure] {
        &self.list
    }
}

impl Figures {
    /// The figures on monasteries and gardens. Each has the same index here as in the whole list.
    #[inline(always)]
    pub(crate) fn monks(&self) -> impl Iterator<Item = Monk> {
        self.list.iter().map_while(Figure::monk)
    }

    /// Counts a new tile for the monks around it, and says whether any is now surrounded.
    #[inline(always)]
    pub(super) fn note_tile_beside_monks(&mut self, laid: Cell) -> bool {
        let mut surrounded = false;
        if self.monks > 0 {
            for figure in &mut self.list {
                let Place::Cloister { cell, missing, .. } = &mut figure.place else { break };
                *missing -= u8::from(cell.is_near(laid));
                surrounded |= *missing == 0;
            }
        }
        surrounded
    }

    /// The index of a seat's newest figure of a kind.
    #[inline(always)]
    pub(crate) fn find(&self, seat: Seat, kind: FigureKind) -> Option<usize> {
        self.list.iter().rposition(|figure| (figure.seat == seat) & (figure.kind == kind))
    }

    /// Acrobats of one seat in one pyramid are alike, so moves name only the first of them.
    #[inline(always)]
    pub(super) fn is_repeat(&self, id: FigureId) -> bool {
        let figure = &self.list[id.index()];
        matches!(figure.place, Place::Acrobats(_)) && self.list[..id.index()].contains(figure)
    }

    /// With an acrobat she is with the whole pyramid.
    pub(super) fn give_fairy(&mut self, id: FigureId) {
        let Figure { place, seat, .. } = self.list[id.index()];
        self.with_fairy = BySeat::default();
        if let Place::Acrobats(_) = place {
            for figure in &mut self.list {
                figure.has_fairy = figure.place == place;
                self.with_fairy[figure.seat] += u8::from(figure.has_fairy);
            }
        } else {
            self.list.iter_mut().for_each(|figure| figure.has_fairy = false);
            self.list[id.index()].has_fairy = true;
            self.with_fairy[seat] = 1;
        }
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        copy_list(&mut self.list, &source.list);
        self.monks = source.monks;
        self.with_fairy = source.with_fairy;
    }
}

impl State {
    /// Whether a seat has a figure of this kind in hand.
    #[inline(always)]
    pub(crate) fn holds(&self, seat: Seat, kind: FigureKind) -> bool {
        self.players[seat].supply[kind] > 0
    }

    /// Takes a figure from its owner's hand and stands it on the board.
    #[inline(always)]
    pub(super) fn put(&mut self, figure: Figure) {
        let Figure { seat, kind, place, weight, has_fairy } = figure;
        self.figures.with_fairy[seat] += u8::from(has_fairy);
        self.players[seat].supply[kind] -= 1;
        match place {
            Place::Part { segment, .. } if kind == FigureKind::Shepherd => {
                self.start_flock(seat, segment);
            }
            Place::Part { segment, .. } => self.features.get_mut(segment).add_meeples(seat, weight),
            Place::Cloister { .. } => {
                self.figures.list.insert(self.figures.monks, figure);
                self.figures.monks += 1;
                return;
            }
            Place::Tower(cell) => self.expanded.tower_mut(cell).is_occupied = true,
            Place::Acrobats(cell) => self.expanded.pyramid_mut(cell).acrobats += 1,
            Place::Castle(_) => {}
            Place::Corner(segment, _) => self.features.get_mut(segment).add_barn(seat),
        }
        self.figures.list.push(figure);
    }

    /// Takes the figure at `index` off the board. Those after it move up by one.
    #[inline(always)]
    pub(super) fn lift(&mut self, index: usize) -> Figure {
        let figure @ Figure { seat, kind, place, weight, has_fairy } = self.figures[index];
        self.figures.with_fairy[seat] -= u8::from(has_fairy);
        // Few follow it, so passing them down beats a call of `memmove`.
        let (&last, rest) = self.figures.list[index..].split_last().expect("it is in the list");
        let moved = rest.len();
        self.figures.list.pop();
        let after = &mut self.figures.list[index..index + moved];
        after.iter_mut().rfold(last, |next, place| std::mem::replace(place, next));
        match place {
            Place::Part { .. } if kind == FigureKind::Shepherd => self.end_flock(seat),
            Place::Part { segment, .. } => {
                self.features.get_mut(segment).remove_meeples(seat, weight);
            }
            Place::Cloister { .. } => self.figures.monks -= 1,
            Place::Tower(cell) => self.expanded.tower_mut(cell).is_occupied = false,
            Place::Acrobats(cell) => self.expanded.pyramid_mut(cell).acrobats -= 1,
            // A barn never leaves.
            Place::Castle(_) | Place::Corner(..) => {}
        }
        figure
    }

    /// Returns the figure at `index` to its owner's hand.
    #[inline(always)]
    pub(super) fn send_home(&mut self, index: usize, cause: Cause, sink: &mut impl Sink) {
        let figure = self.lift(index);
        self.players[figure.seat].supply[figure.kind] += 1;
        sink.tell(RuleEvent::SentHome(figure, cause));
    }

    /// Sends home every figure that `leaves`, the newest first.
    #[inline(always)]
    pub(super) fn send_all_home(
        &mut self,
        leaves: impl Fn(&Self, &Figure) -> bool,
        cause: Cause,
        sink: &mut impl Sink,
    ) {
        for index in (0..self.figures.len()).rev() {
            if leaves(self, &self.figures[index]) {
                self.send_home(index, cause, sink);
            }
        }
    }

    /// Whether a figure stands on the city, road or field with this root.
    #[inline(always)]
    pub(crate) fn stands_on(&self, figure: &Figure, root: Segment) -> bool {
        figure.segment().is_some_and(|segment| self.features.root(segment) == root)
    }

    /// The cell that a figure stands in.
    pub(crate) fn cell_of(&self, figure: &Figure) -> Cell {
        match figure.place {
            Place::Part { segment, .. } | Place::Castle(segment) | Place::Corner(segment, _) => {
                self.tile_of(segment).cell
            }
            Place::Cloister { cell, .. } | Place::Tower(cell) | Place::Acrobats(cell) => cell,
        }
    }
}

impl Carcassonne {
    /// A figure of the turn's owner, about to be put in `place`.
    #[inline(always)]
    pub(crate) fn figure(&self, state: &State, kind: FigureKind, place: Place) -> Figure {
        let weight = match kind {
            FigureKind::BigMeeple => self.rules.big_meeple,
            FigureKind::Meeple | FigureKind::Ringmaster => 1,
            FigureKind::Abbot
            | FigureKind::Shepherd
            | FigureKind::Builder
            | FigureKind::Pig
            | FigureKind::Barn => 0,
        };
        Figure { seat: state.turn.owner, kind, place, weight, has_fairy: false }
    }
}
