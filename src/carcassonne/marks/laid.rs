//! The scoring marks on a tile, and those on the table. Inns and cathedrals are not among them,
//! since each feature counts its own.

use arrayvec::ArrayVec;

use super::{MAX_IN_A_DECK, MAX_ON_A_TILE, MarkId, PUBLISHED, Target, near_marks};
use crate::carcassonne::State;
use crate::carcassonne::deck::Deck;
use crate::carcassonne::tiles::Shape;
use crate::grid::{Cell, MAX_TILES, Segment, bits, copy_list};

/// One mark on a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marked {
    pub(super) cell: Cell,
    /// The segment of the tile's part 0.
    first: Segment,
    /// A bit for each part that it is on.
    pub(super) parts: u8,
    pub(super) mark: MarkId,
}

impl Marked {
    /// The roots of the features that it is on.
    pub(super) fn roots(&self, state: &State) -> impl Iterator<Item = Segment> {
        bits(self.parts.into()).map(|part| state.features.root(self.first.part(part as u8)))
    }
}

/// Marks for parts, for monasteries and for flocks are listed apart.
const LISTS: usize = 3;

#[inline(always)]
fn list_of(target: Target) -> usize {
    match target {
        Target::Part(_) => 0,
        Target::Monastery => 1,
        Target::Flock => 2,
    }
}

/// The marks of one kind of tile: each with its list and its parts.
#[derive(Clone, Debug, Default)]
pub(crate) struct OnFace {
    marks: ArrayVec<(u8, MarkId, u8), { MAX_ON_A_TILE + 2 }>,
    /// A bit for each list that it adds to.
    lists: u8,
    /// A bit for each part with a mark.
    pub(crate) parts: u8,
}

impl OnFace {
    pub(in crate::carcassonne) fn new(shape: &Shape, deck: &Deck) -> Self {
        let mut on_face = Self::default();
        for (_, mark, target) in near_marks(deck.edition).filter(|near| shape.marks.has(near.0)) {
            on_face.add(mark, target, 0);
        }
        for own in &shape.own_marks {
            let place = deck.own_marks.iter().position(|rule| rule.name == own.name);
            let place = place.expect("the tile's set defines it");
            let mark = MarkId((PUBLISHED + place) as u8);
            on_face.add(mark, deck.own_marks[place].affects[0], own.parts);
        }
        on_face
    }

    fn add(&mut self, mark: MarkId, target: Target, parts: u8) {
        let list = list_of(target) as u8;
        self.marks.push((list, mark, parts));
        self.lists |= 1 << list;
        self.parts |= parts;
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.lists == 0
    }

    /// Whether it has a mark for a monastery, for a flock, or for any kind of part.
    #[inline(always)]
    pub(crate) fn affects(&self, target: Target) -> bool {
        self.lists >> list_of(target) & 1 == 1
    }

    pub(crate) fn has(&self, mark: MarkId) -> bool {
        self.marks.iter().any(|&(_, own, _)| own == mark)
    }

    /// Those in the list of `target`, as they would be in `cell`. They have no segments yet.
    #[inline(always)]
    pub(super) fn in_cell(&self, cell: Cell, target: Target) -> impl Iterator<Item = Marked> {
        let listed = self.marks.iter().filter(move |mark| usize::from(mark.0) == list_of(target));
        listed.map(move |&(_, mark, parts)| Marked { cell, first: Segment::default(), parts, mark })
    }
}

/// The marks on the table. They are few, so a scan beats looking around a cell.
#[derive(Clone, Default)]
pub(crate) struct LaidMarks([ArrayVec<Marked, { MAX_TILES + MAX_IN_A_DECK }>; LISTS]);

impl LaidMarks {
    /// Notes those of a tile that has been laid in `cell`, whose part 0 is the segment `first`.
    #[inline(always)]
    pub(in crate::carcassonne) fn add(&mut self, on_face: &OnFace, cell: Cell, first: Segment) {
        for &(list, mark, parts) in &on_face.marks {
            self.0[usize::from(list) % LISTS].push(Marked { cell, first, parts, mark });
        }
    }

    #[inline(always)]
    pub(in crate::carcassonne) fn copy_from(&mut self, source: &Self) {
        self.0.iter_mut().zip(&source.0).for_each(|(own, theirs)| copy_list(own, theirs));
    }

    #[inline(always)]
    pub(super) fn of(&self, target: Target) -> &[Marked] {
        &self.0[list_of(target)]
    }

    #[cfg(any(feature = "python", all(test, feature = "cli")))]
    pub(crate) fn prefetch_sizes(&self) {
        self.0.iter().for_each(crate::cpu::prefetch_start);
    }

    /// How many of a `mark` for `target` lie in the 3 by 3 block around `cell`.
    #[inline(always)]
    pub(crate) fn count_near(&self, mark: MarkId, target: Target, cell: Cell) -> i32 {
        let counts = |marked: &Marked| (marked.mark == mark) & marked.cell.is_near(cell);
        self.of(target).iter().map(|marked| i32::from(counts(marked))).sum()
    }
}
