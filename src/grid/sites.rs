//! What is in each cell, in a small hash table, so that the board never wraps or clips.

use super::{Cell, MAX_SLOTS, MAX_TILES, Slot};

/// The contents of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    /// Empty, and touching no tile.
    Far,
    /// Empty, and touching a tile.
    Open(Slot),
    /// The tile with this place in the order of laying.
    Laid(u8),
}

/// More than all tiles and all open cells together, so a probe always ends.
const ENTRIES: usize = 512;
const _: () = assert!(ENTRIES > MAX_TILES + MAX_SLOTS);

/// An entry is a cell's key above ten bits of contents: a slot, `LAID` plus a tile, or `FAR`.
const CONTENT_BITS: u32 = 10;
const FAR: i32 = (1 << CONTENT_BITS) - 1;
const LAID: i32 = 512;

/// Open addressing with linear probing. Nothing is ever removed.
#[derive(Clone, Copy)]
pub(super) struct Sites([i32; ENTRIES]);

/// The entry that holds a cell, or would.
#[derive(Clone, Copy)]
pub(super) struct Entry(usize, Cell);

impl Sites {
    /// Vacant entries start with the key of the most central cell that hashes to them. The first
    /// probe then nearly always finds its key, used or not, and the branch predicts well.
    pub(super) fn new() -> Self {
        let mut entries = [FAR; ENTRIES];
        for reach in (0..=11).rev() {
            let square = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y)));
            for cell in square.filter_map(|(x, y)| Cell::new(x, y)) {
                entries[cell.key() as usize % ENTRIES] = cell.key() << CONTENT_BITS | FAR;
            }
        }
        Self(entries)
    }

    #[inline(always)]
    pub(super) fn find(&self, cell: Cell) -> Entry {
        let home = cell.key() as usize % ENTRIES;
        if self.0[home] >> CONTENT_BITS == cell.key() {
            Entry(home, cell)
        } else {
            Entry(self.probe(home, cell) % ENTRIES, cell)
        }
    }

    #[cold]
    fn probe(&self, mut at: usize, cell: Cell) -> usize {
        while self.0[at] >> CONTENT_BITS != cell.key() && self.0[at] & FAR != FAR {
            at = (at + 1) % ENTRIES;
        }
        at
    }

    #[inline(always)]
    pub(super) fn get(&self, entry: Entry) -> Site {
        match self.0[entry.0] & FAR {
            FAR => Site::Far,
            content if content >= LAID => Site::Laid(content as u8),
            content => Site::Open(Slot(content as u16)),
        }
    }

    /// The tile in an entry that is known to hold one.
    #[inline(always)]
    pub(super) fn tile(&self, entry: Entry) -> u8 {
        self.0[entry.0] as u8
    }

    /// The slot in an entry that holds no tile, or `spare` if it has none.
    #[inline(always)]
    pub(super) fn slot_or(&self, entry: Entry, spare: Slot) -> Slot {
        let content = self.0[entry.0] & FAR;
        Slot(std::hint::select_unpredictable(content == FAR, spare.0, content as u16))
    }

    #[inline(always)]
    pub(super) fn open(&mut self, entry: Entry, slot: Slot) {
        self.0[entry.0] = entry.1.key() << CONTENT_BITS | i32::from(slot.0);
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, entry: Entry, tile: u8) {
        self.0[entry.0] = entry.1.key() << CONTENT_BITS | LAID | i32::from(tile);
    }
}
