//! The table: which cells hold tiles, and which terrains each open cell accepts.

use super::sites::Sites;
use super::{Cell, Side, SideSet, Site, bits};

/// The most tiles a game may have, the first one included.
pub(crate) const MAX_TILES: usize = 160;
/// A straight line has the most open cells: two beside each tile and one at each end.
pub(crate) const MAX_SLOTS: usize = 2 * MAX_TILES + 2;
pub(super) const WORDS: usize = MAX_SLOTS.div_ceil(64);

/// The terrain of each side of a tile as it lies, numbered from 0 by the game.
pub(crate) type Edges = [u8; 4];

/// The number of an open cell. Numbers are reused, lowest first, so most games need one mask word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(pub(super) u16);

impl Slot {
    #[inline(always)]
    pub(super) fn at(word: usize, bit: usize) -> Self {
        Self((word * 64 + bit) as u16)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn word(self) -> usize {
        self.index() / 64
    }

    #[inline(always)]
    pub(super) fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

/// What an open cell's neighbours demand of a tile, among `TERRAINS` terrains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs<const TERRAINS: usize>(u16);

impl<const TERRAINS: usize> Needs<TERRAINS> {
    /// A side is a digit: 0 if it is free, else its terrain plus one.
    const BASE: u16 = TERRAINS as u16 + 1;
    const PLACES: [u16; 4] = [1, Self::BASE, Self::BASE.pow(2), Self::BASE.pow(3)];
    /// One more than the largest `index`.
    pub(crate) const COUNT: usize = Self::BASE.pow(4) as usize;

    /// Every value, in the order of `index`.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// These needs, with `terrain` demanded on a side that was free.
    #[inline(always)]
    pub(crate) fn with(self, side: Side, terrain: u8) -> Self {
        Self(self.0 + const { &Self::PLACES }[side.index()] * (u16::from(terrain) + 1))
    }

    pub(crate) fn on(self, side: Side) -> Option<u8> {
        ((self.0 / Self::PLACES[side.index()] % Self::BASE) as u8).checked_sub(1)
    }

    pub(crate) fn met_by(self, edges: Edges) -> bool {
        Side::ALL.iter().all(|&side| self.on(side).is_none_or(|need| need == edges[side.index()]))
    }
}

/// An open cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Opening<const TERRAINS: usize> {
    pub(crate) cell: Cell,
    pub(crate) needs: Needs<TERRAINS>,
    /// The sides on which it has a tile for a neighbour.
    pub(crate) touching: SideSet,
}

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
        // One vector for each edge: lane `r` is the slots that refuse it after `r` quarter turns.
        let refusing = |edge: usize| -> [u64; 4] {
            let showing = &self.showing[usize::from(edges[edge]) % TERRAINS];
            let by_side: [u64; 4] = std::array::from_fn(|side| self.bound[side] ^ showing[side]);
            std::array::from_fn(|rotation| by_side[(edge + rotation) % 4])
        };
        let (north, east, south, west) = (refusing(0), refusing(1), refusing(2), refusing(3));
        std::array::from_fn(|r| self.open & !(north[r] | east[r] | south[r] | west[r]))
    }
}

/// Laid tiles and the open cells around them.
pub(crate) struct Board<const TERRAINS: usize> {
    sites: Sites,
    /// Words past `words_used` hold nothing that is read.
    words: [Word<TERRAINS>; WORDS],
    words_used: usize,
    /// Blank for every slot of a used word that is not open.
    openings: [Opening<TERRAINS>; WORDS * 64],
}

impl<const TERRAINS: usize> Board<TERRAINS> {
    const BLANK_WORD: Word<TERRAINS> = Word { showing: [[0; 4]; TERRAINS], bound: [0; 4], open: 0 };

    /// An empty table with one open cell, the origin, which accepts anything.
    pub(crate) fn new() -> Self {
        let mut board = Self {
            sites: Sites::new(),
            words: [Self::BLANK_WORD; WORDS],
            words_used: 1,
            openings: [Opening::default(); WORDS * 64],
        };
        board.sites.open(board.sites.find(Cell::ORIGIN), Slot(0));
        board.words[0].open = 1;
        board
    }

    #[inline(always)]
    pub(crate) fn site(&self, cell: Cell) -> Site {
        self.sites.get(self.sites.find(cell))
    }

    /// The tile in a cell that is known to hold one.
    #[inline(always)]
    pub(crate) fn tile_at(&self, cell: Cell) -> u8 {
        debug_assert!(matches!(self.site(cell), Site::Laid(_)));
        self.sites.tile(self.sites.find(cell))
    }

    #[inline(always)]
    pub(crate) fn opening(&self, slot: Slot) -> &Opening<TERRAINS> {
        &self.openings[slot.index()]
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
    pub(super) fn words(&self) -> &[Word<TERRAINS>] {
        &self.words[..self.words_used]
    }

    /// Lays tile number `tile` in an open cell and returns the sides on which it touches others.
    #[inline(always)]
    pub(crate) fn lay(&mut self, cell: Cell, edges: Edges, tile: u8) -> SideSet {
        let entry = self.sites.find(cell);
        debug_assert!(matches!(self.sites.get(entry), Site::Open(_)));
        let slot = self.sites.slot_or(entry, Slot(0));
        self.sites.fill(entry, tile);
        let touching = std::mem::take(&mut self.openings[slot.index()]).touching;
        let word = &mut self.words[slot.word()];
        word.open &= !slot.bit();
        word.bound = word.bound.map(|mask| mask & !slot.bit());
        for mask in word.showing.as_flattened_mut() {
            *mask &= !slot.bit();
        }
        for side in touching.others().iter() {
            self.constrain(cell.step(side), side.opposite(), edges[side.index()]);
        }
        touching
    }

    /// Makes an empty cell demand `terrain` on `side`, opening it if need be.
    #[inline(always)]
    fn constrain(&mut self, cell: Cell, side: Side, terrain: u8) {
        let entry = self.sites.find(cell);
        let spare = self.spare_slot();
        let slot = self.sites.slot_or(entry, spare);
        self.sites.open(entry, slot);
        let opening = &mut self.openings[slot.index()];
        opening.cell = cell;
        opening.needs = opening.needs.with(side, terrain);
        opening.touching = opening.touching.with(side);
        let word = &mut self.words[slot.word()];
        word.open |= slot.bit();
        word.bound[side.index()] |= slot.bit();
        word.showing[usize::from(terrain) % TERRAINS][side.index()] |= slot.bit();
    }

    #[inline(always)]
    fn spare_slot(&mut self) -> Slot {
        match !self.words[0].open {
            0 => self.spare_slot_past_first_word(),
            free => Slot::at(0, free.trailing_zeros() as usize),
        }
    }

    #[cold]
    fn spare_slot_past_first_word(&mut self) -> Slot {
        let word = self.words().iter().take_while(|word| word.open == u64::MAX).count();
        if word == self.words_used {
            self.words_used += 1;
            self.words[word] = Self::BLANK_WORD;
            self.openings[word * 64..][..64].fill(Opening::default());
        }
        Slot::at(word, self.words[word].open.trailing_ones() as usize)
    }
}

impl<const TERRAINS: usize> Clone for Board<TERRAINS> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }

    /// Copies only the words in use.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let used = source.words_used;
        self.sites = source.sites;
        self.words_used = used;
        self.words[..used].copy_from_slice(&source.words[..used]);
        self.openings[..used * 64].copy_from_slice(&source.openings[..used * 64]);
    }
}
