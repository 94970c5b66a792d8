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
const FAR: u32 = (1 << CONTENT_BITS) - 1;
const LAID: u32 = 512;

/// Open addressing with linear probing. Nothing is ever removed.
#[derive(Clone, Copy)]
pub(super) struct Sites([u32; ENTRIES]);

/// The entry that holds a cell, or would.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    at: usize,
    /// The cell's key, in its place in an entry.
    tag: u32,
    content: u32,
}

impl Entry {
    #[inline(always)]
    pub(super) fn site(self) -> Site {
        match self.content {
            FAR => Site::Far,
            content if content >= LAID => Site::Laid(content as u8),
            content => Site::Open(Slot(content as u16)),
        }
    }

    /// The tile in an entry that is known to hold one.
    #[inline(always)]
    pub(super) fn tile(self) -> u8 {
        self.content as u8
    }

    /// The slot in an entry that is open. Any other gives a number past every slot.
    #[inline(always)]
    pub(super) fn slot(self) -> Slot {
        Slot(self.content as u16)
    }

    /// The slot in an entry that holds no tile, or `spare` if it has none.
    #[inline(always)]
    pub(super) fn slot_or(self, spare: Slot) -> Slot {
        std::hint::select_unpredictable(self.content == FAR, spare, self.slot())
    }
}

#[inline(always)]
fn tag(cell: Cell) -> u32 {
    (cell.key() << CONTENT_BITS) as u32
}

impl Sites {
    /// Vacant entries start with the key of the most central cell that hashes to them. The first
    /// probe then nearly always finds its key, used or not, and the branch predicts well.
    pub(super) fn new() -> Self {
        let mut entries = [FAR; ENTRIES];
        for reach in (0..=11).rev() {
            let square = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y)));
            for cell in square.filter_map(|(x, y)| Cell::new(x, y)) {
                entries[cell.key() as usize % ENTRIES] = tag(cell) | FAR;
            }
        }
        Self(entries)
    }

    #[inline(always)]
    pub(super) fn find(&self, cell: Cell) -> Entry {
        let (mut at, tag) = (cell.key() as usize % ENTRIES, tag(cell));
        let mut content = self.0[at] ^ tag;
        if content > FAR {
            at = self.probe(at, tag) % ENTRIES;
            content = self.0[at] & FAR;
        }
        Entry { at, tag, content }
    }

    #[cold]
    #[inline(always)]
    fn probe(&self, mut at: usize, tag: u32) -> usize {
        while self.0[at] ^ tag > FAR && self.0[at] & FAR != FAR {
            at = (at + 1) % ENTRIES;
        }
        at
    }

    #[inline(always)]
    pub(super) fn open(&mut self, entry: Entry, slot: Slot) {
        self.0[entry.at] = entry.tag | u32::from(slot.0);
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, entry: Entry, tile: u8) {
        self.0[entry.at] = entry.tag | LAID | u32::from(tile);
    }
}
