//! What is in each cell, in a small hash table, so that the board never wraps or clips.

use super::{Cell, MAX_SLOTS, MAX_TILES, Slot, TileIndex};

/// The contents of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    /// Empty, and touching no tile.
    Far,
    /// Empty, and touching a tile.
    Open(Slot),
    /// The tile with this place in the order of laying.
    Laid(TileIndex),
}

/// More than all tiles and all open cells together, so a probe always ends.
pub(super) const ENTRIES: usize = (MAX_TILES + MAX_SLOTS + 1).next_power_of_two();

/// An entry's content is a slot, `LAID` plus a tile, or `FAR`.
const LAID: u16 = Slot::COUNT.next_power_of_two() as u16;
const FAR: u16 = u16::MAX;

/// Open addressing with linear probing. Nothing is ever removed.
#[derive(Clone, Copy)]
pub(super) struct Sites {
    cells: [Cell; ENTRIES],
    contents: [u16; ENTRIES],
    /// Whether `cells` differs from that of a new table. On a compact board it never does.
    has_moved: bool,
}

/// The entry that holds a cell, or would.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    at: usize,
    content: u16,
}

impl Entry {
    #[inline(always)]
    pub(super) fn site(self) -> Site {
        match self.content {
            FAR => Site::Far,
            content if content >= LAID => Site::Laid(self.tile()),
            content => Site::Open(Slot(content)),
        }
    }

    /// The tile in an entry that is known to hold one.
    #[inline(always)]
    pub(super) fn tile(self) -> TileIndex {
        self.content % LAID
    }

    /// The slot in an entry that is open. Any other gives a number past every slot.
    #[inline(always)]
    pub(super) fn slot(self) -> Slot {
        Slot(self.content)
    }

    /// The slot in an entry that holds no tile, or `spare` if it has none.
    #[inline(always)]
    pub(super) fn slot_or(self, spare: Slot) -> Slot {
        std::hint::select_unpredictable(self.content == FAR, spare, self.slot())
    }
}

#[inline(always)]
fn home(cell: Cell) -> usize {
    cell.key() as usize % ENTRIES
}

impl Sites {
    /// Vacant entries start with the most central cell that hashes to them. The first probe then
    /// nearly always finds its cell, used or not, and the branch predicts well.
    pub(super) fn new() -> Self {
        let mut cells = [Cell::ORIGIN; ENTRIES];
        for reach in (0..=Cell::BLOCK / 2).rev() {
            let square = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y)));
            for cell in square.filter_map(|(x, y)| Cell::new(x, y)) {
                cells[home(cell)] = cell;
            }
        }
        Self { cells, contents: [FAR; ENTRIES], has_moved: false }
    }

    #[inline]
    pub(super) fn copy_from(&mut self, source: &Self) {
        if self.has_moved || source.has_moved {
            self.cells = source.cells;
            self.has_moved = source.has_moved;
        }
        self.contents = source.contents;
    }

    #[inline(always)]
    pub(super) fn find(&self, cell: Cell) -> Entry {
        let mut at = home(cell);
        if self.cells[at] != cell {
            at = self.probe(at, cell) % ENTRIES;
        }
        Entry { at, content: self.contents[at] }
    }

    /// `find`, and takes a vacant entry for the cell if it has none.
    #[inline(always)]
    pub(super) fn claim(&mut self, cell: Cell) -> Entry {
        let mut at = home(cell);
        if self.cells[at] != cell {
            at = self.probe(at, cell) % ENTRIES;
            self.cells[at] = cell;
            self.has_moved = true;
        }
        Entry { at, content: self.contents[at] }
    }

    #[cold]
    #[inline(always)]
    fn probe(&self, mut at: usize, cell: Cell) -> usize {
        while self.cells[at] != cell && self.contents[at] != FAR {
            at = (at + 1) % ENTRIES;
        }
        at
    }

    /// The entry must have been claimed.
    #[inline(always)]
    pub(super) fn open(&mut self, entry: Entry, slot: Slot) {
        self.contents[entry.at] = slot.0;
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, entry: Entry, tile: TileIndex) {
        self.contents[entry.at] = LAID | tile;
    }
}
