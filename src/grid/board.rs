//! The table: which cells hold tiles, and which terrains each open cell accepts.
//!
//! For each terrain and side it keeps the mask of slots whose neighbour shows it. So a tile's legal
//! cells in all four rotations take four vector operations, their number is a popcount, and a
//! random one is a bit select.
//!
//! An open cell also notes the segments that face it, so neither laying a tile nor rating one looks
//! up the tiles beside it.

use super::needs::{Demand, Opening};
use super::sites::{Entry, Sites};
use super::slot::WORDS;
use super::{Cell, Demands, Edges, Side, SideSet, Site, Slot, TileIndex, bits};
use crate::cpu::prefetch;

/// The masks of 64 slots.
#[derive(Clone, Copy)]
pub(super) struct Word<const TERRAINS: usize> {
    /// By terrain and then side, the slots whose neighbour on that side shows that terrain.
    showing: [[u64; 4]; TERRAINS],
    /// By side, the slots that have a neighbour there.
    bound: [u64; 4],
    open: u64,
}

impl<const TERRAINS: usize> Word<TERRAINS> {
    /// For each rotation of a tile with these edges, the slots of this word in which it fits.
    #[inline(always)]
    pub(super) fn fitting(&self, edges: Edges) -> [u64; 4] {
        // Lane `r` is the slots that refuse the edges so far after `r` quarter turns.
        let mut refusing = [0; 4];
        for &terrain in edges.iter().rev() {
            let showing = &self.showing[usize::from(terrain) % TERRAINS];
            refusing = std::array::from_fn(|r| refusing[(r + 1) % 4] | self.bound[r] ^ showing[r]);
        }
        refusing.map(|refusing| self.open & !refusing)
    }
}

/// Laid tiles and the open cells around them. `B` is what a game notes of a tile's border.
pub(crate) struct Board<const TERRAINS: usize, B> {
    sites: Sites,
    /// Words past `words_used` hold nothing that is read.
    words: [Word<TERRAINS>; WORDS],
    words_used: usize,
    /// Blank for every slot of a used word that is not open.
    openings: [Opening<TERRAINS>; Slot::COUNT],
    /// By slot and side, the border that the neighbour turns to it. Valid where it has one.
    facing: [[B; 4]; Slot::COUNT],
}

impl<const TERRAINS: usize, B: Copy + Default> Board<TERRAINS, B> {
    const BLANK_WORD: Word<TERRAINS> = Word { showing: [[0; 4]; TERRAINS], bound: [0; 4], open: 0 };

    /// An empty table with one open cell, the origin, which accepts anything.
    pub(crate) fn new() -> Self {
        let mut board = Self {
            sites: Sites::new(),
            words: [Self::BLANK_WORD; WORDS],
            words_used: 1,
            openings: [Opening::default(); Slot::COUNT],
            facing: [[B::default(); 4]; Slot::COUNT],
        };
        let origin = board.sites.claim(Cell::ORIGIN);
        board.sites.open(origin, Slot(0));
        board.words[0].open = 1;
        board
    }

    /// Of what `prefetch` reads.
    pub(crate) fn prefetch_size(&self) {
        prefetch(&self.words_used);
        prefetch(&self.words[0].open);
    }

    /// Of the part that is in use.
    pub(crate) fn prefetch(&self) {
        let slots = self.slots_to_last_open();
        prefetch(&self.sites);
        prefetch(&self.words[..self.words_used]);
        prefetch(&self.openings[..slots]);
        prefetch(&self.facing[..slots]);
    }

    #[inline(always)]
    pub(crate) fn site(&self, cell: Cell) -> Site {
        self.sites.find(cell).site()
    }

    /// The slot of `cell`, or [`Slot::NONE`]. Unlike `site`, it leaves nothing to branch on.
    #[inline(always)]
    pub(crate) fn slot(&self, cell: Cell) -> Slot {
        Slot(self.sites.find(cell).slot().0.min(Slot::NONE.0))
    }

    /// The tile in a cell that is known to hold one.
    #[inline(always)]
    pub(crate) fn tile_at(&self, cell: Cell) -> TileIndex {
        debug_assert!(matches!(self.site(cell), Site::Laid(_)));
        self.sites.find(cell).tile()
    }

    #[inline(always)]
    pub(crate) fn opening(&self, slot: Slot) -> &Opening<TERRAINS> {
        &self.openings[slot.index()]
    }

    /// By side, the borders that the neighbours of an open cell turn towards it.
    #[inline(always)]
    pub(crate) fn facing(&self, slot: Slot) -> &[B; 4] {
        &self.facing[slot.index()]
    }

    /// Whether the neighbour on one `side` of an open cell shows `terrain`.
    #[inline(always)]
    pub(crate) fn shows(&self, slot: Slot, side: Side, terrain: u8) -> bool {
        self.words[slot.word()].showing[usize::from(terrain)][side.index()] & slot.bit() != 0
    }

    /// Calls `visit` with each open cell and side on which a neighbour shows `terrain`.
    #[inline(always)]
    pub(crate) fn for_each_showing(&self, terrain: u8, mut visit: impl FnMut(Slot, Side)) {
        for (word, masks) in self.words().iter().enumerate() {
            for (side, &slots) in Side::ALL.into_iter().zip(&masks.showing[usize::from(terrain)]) {
                for bit in bits(slots) {
                    visit(Slot::at(word, bit), side);
                }
            }
        }
    }

    /// Every open cell's slot has an index below this.
    #[inline(always)]
    pub(crate) fn slots_in_use(&self) -> usize {
        self.words_used * 64
    }

    #[inline(always)]
    fn slots_to_last_open(&self) -> usize {
        self.slots_in_use() - self.words[self.words_used - 1].open.leading_zeros() as usize
    }

    /// Calls `visit` with every open cell.
    #[inline(always)]
    pub(crate) fn for_each_open(&self, mut visit: impl FnMut(Slot, &Opening<TERRAINS>)) {
        for (word, masks) in self.words().iter().enumerate() {
            for bit in bits(masks.open) {
                let slot = Slot::at(word, bit);
                visit(slot, self.opening(slot));
            }
        }
    }

    #[inline(always)]
    pub(super) fn first_word(&self) -> &Word<TERRAINS> {
        &self.words[0]
    }

    #[inline(always)]
    pub(super) fn words_used(&self) -> usize {
        self.words_used
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[Word<TERRAINS>] {
        &self.words[..self.words_used]
    }

    /// Lays tile number `tile` in an open cell and returns the sides on which it touches others.
    /// `meet` is given each of them, with the neighbour's border.
    #[inline(always)]
    pub(crate) fn lay(
        &mut self,
        cell: Cell,
        tile: TileIndex,
        demands: &Demands<TERRAINS>,
        borders: &[B; 4],
        mut meet: impl FnMut(Side, &B),
    ) -> SideSet {
        let entry = self.sites.find(cell);
        debug_assert!(matches!(entry.site(), Site::Open(_)));
        let slot = entry.slot();
        self.sites.fill(entry, tile);
        let touching = std::mem::take(&mut self.openings[slot.index()]).touching();
        for side in touching.iter() {
            meet(side, &self.facing(slot)[side.index()]);
        }
        let word = &mut self.words[slot.word()];
        word.open &= !slot.bit();
        word.bound = word.bound.map(|mask| mask & !slot.bit());
        for mask in word.showing.as_flattened_mut() {
            *mask &= !slot.bit();
        }
        for side in touching.others().iter() {
            self.constrain(cell, &demands.0[side.index()], &borders[side.index()]);
        }
        touching
    }

    /// A `side` of the tile in `cell`, which faces an empty cell, comes to show something else.
    pub(crate) fn change_side(
        &mut self,
        (cell, side): (Cell, Side),
        [old, new]: [&Demands<TERRAINS>; 2],
        borders: &[B; 4],
    ) {
        let old = &old.0[side.index()];
        let slot = self.slot(cell.step(side));
        self.openings[slot.index()].demands -= old.adds;
        self.words[slot.word()].showing.as_flattened_mut()[usize::from(old.shown)] &= !slot.bit();
        self.constrain(cell, &new.0[side.index()], &borders[side.index()]);
    }

    /// Passes a demand of the tile in `from` on to an empty cell, opening that if need be.
    #[inline(always)]
    fn constrain(&mut self, from: Cell, demand: &Demand, border: &B) {
        let cell = from.shifted(demand.step);
        let entry = self.sites.claim(cell);
        let slot = entry.slot_or(Slot::at(0, self.words[0].open.trailing_ones() as usize));
        if slot.word() == 0 {
            self.constrain_slot(entry, slot, cell, demand, border);
        } else {
            self.constrain_past_first_word(cell, demand, border);
        }
    }

    #[cold]
    #[inline(never)]
    fn constrain_past_first_word(&mut self, cell: Cell, demand: &Demand, border: &B) {
        let entry = self.sites.claim(cell);
        let slot = entry.slot_or(self.spare_slot());
        self.constrain_slot(entry, slot, cell, demand, border);
    }

    #[inline(always)]
    fn constrain_slot(
        &mut self,
        entry: Entry,
        slot: Slot,
        cell: Cell,
        demand: &Demand,
        border: &B,
    ) {
        let side = demand.side.index();
        self.sites.open(entry, slot);
        let opening = &mut self.openings[slot.index()];
        *opening = Opening { cell, demands: opening.demands + demand.adds };
        self.facing[slot.index()][side] = *border;
        let word = &mut self.words[slot.word()];
        word.open |= slot.bit();
        word.bound[side] |= slot.bit();
        word.showing.as_flattened_mut()[usize::from(demand.shown) % (4 * TERRAINS)] |= slot.bit();
    }

    fn spare_slot(&mut self) -> Slot {
        let word = self.words().iter().take_while(|word| word.open == u64::MAX).count();
        if word == self.words_used {
            self.words_used += 1;
            self.words[word] = Self::BLANK_WORD;
            self.openings[word * 64..][..64].fill(Opening::default());
        }
        Slot::at(word, self.words[word].open.trailing_ones() as usize)
    }
}

impl<const TERRAINS: usize, B: Copy + Default> Clone for Board<TERRAINS, B> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }

    /// Copies only the slots in use.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let used = source.words_used;
        self.sites.copy_from(&source.sites);
        self.words_used = used;
        self.words[..used].copy_from_slice(&source.words[..used]);
        self.openings[..used * 64].copy_from_slice(&source.openings[..used * 64]);
        let open = source.slots_to_last_open();
        self.facing[..open].copy_from_slice(&source.facing[..open]);
    }
}
