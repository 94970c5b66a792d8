//! The legal placements of one tile, as a mask of slots for each rotation.

use super::board::Word;
use super::slot::WORDS;
use super::{Board, Edges, Slot, bits};
use crate::cpu::Cpu;

/// A tile's edges after 0 to 3 clockwise quarter turns, compiled once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotations {
    edges: [Edges; 4],
    /// All ones for a rotation that shows a new picture, else 0.
    counted: [u64; 4],
}

impl Rotations {
    /// `distinct` is how many different pictures the rotations show: 1, 2 or 4.
    pub(crate) fn new(edges: Edges, distinct: usize) -> Self {
        Self {
            edges: std::array::from_fn(|quarters| {
                let mut turned = edges;
                turned.rotate_right(quarters);
                turned
            }),
            counted: std::array::from_fn(|quarters| if quarters < distinct { u64::MAX } else { 0 }),
        }
    }

    #[inline(always)]
    pub(crate) fn edges(&self, rotation: u8) -> Edges {
        self.edges[usize::from(rotation % 4)]
    }

    /// The same rotations of a tile that shows other `edges` in rotation 0.
    pub(crate) fn with_edges(&self, edges: Edges) -> Self {
        Self { counted: self.counted, ..Self::new(edges, 4) }
    }

    /// The lowest rotation that shows the same picture.
    pub(crate) fn canonical(&self, rotation: u8) -> u8 {
        rotation % self.counted.iter().filter(|&&mask| mask != 0).count() as u8
    }
}

/// A set of pairs of slot and rotation.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placements {
    /// By word, then by rotation. Words past `words` hold nothing that is read.
    masks: [[u64; 4]; WORDS],
    /// The placements of the first word in the rotations below 0, 1, 2, 3 and 4. Few boards reach
    /// a second word, so the others are counted when they are needed.
    below: [u32; 5],
    words: usize,
    len: u32,
}

impl Placements {
    /// Becomes the set of all placements of `tile` that match their neighbours.
    #[inline(always)]
    pub(crate) fn find<const TERRAINS: usize, B: Copy + Default>(
        &mut self,
        board: &Board<TERRAINS, B>,
        tile: &Rotations,
    ) {
        self.words = board.words_used();
        self.len = self.find_in_word(0, board.first_word(), tile);
        for number in 1..self.words {
            self.len += self.find_in_word(number, &board.words()[number], tile);
            // Left alone, the compiler vectorises this short, rare loop at a high price.
            std::hint::black_box(());
        }
    }

    #[inline(always)]
    fn find_in_word<const TERRAINS: usize>(
        &mut self,
        number: usize,
        word: &Word<TERRAINS>,
        tile: &Rotations,
    ) -> u32 {
        let fitting = word.fitting(tile.edges[0]);
        self.masks[number] =
            std::array::from_fn(|rotation| fitting[rotation] & tile.counted[rotation]);
        self.count(number)
    }

    #[inline(always)]
    fn count(&mut self, word: usize) -> u32 {
        // Counting from memory is shorter than taking the vector apart.
        let masks = std::hint::black_box(&self.masks[word]);
        let mut sum = 0;
        for (below, mask) in self.below[1..].iter_mut().zip(masks) {
            sum += mask.count_ones();
            if word == 0 {
                *below = sum;
            }
        }
        sum
    }

    #[inline(always)]
    fn count_all(&mut self) {
        self.len = 0;
        for word in 0..self.words {
            self.len += self.count(word);
        }
    }

    /// Copies only the words in use.
    #[inline]
    pub(crate) fn copy_from(&mut self, source: &Self) {
        let Self { masks, below, words, len } = source;
        self.words = *words;
        self.len = *len;
        self.masks[..*words].copy_from_slice(&masks[..*words]);
        self.below = *below;
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> u32 {
        self.len
    }

    /// The placement that has `n` others before it. `n` must be below `len`.
    #[inline(always)]
    pub(crate) fn nth(&self, n: u32, cpu: Cpu) -> (Slot, u8) {
        let below = &self.below;
        if n >= below[4] {
            return self.nth_past_first_word(n - below[4], cpu);
        }
        let rotation: usize = below[1..4].iter().map(|&sum| usize::from(n >= sum)).sum();
        let bit = cpu.nth_bit(self.masks[0][rotation], n - below[rotation]);
        (Slot::at(0, bit as usize), rotation as u8)
    }

    #[inline(always)]
    fn nth_past_first_word(&self, mut n: u32, cpu: Cpu) -> (Slot, u8) {
        for (place, &mask) in self.masks[..self.words].as_flattened().iter().enumerate().skip(4) {
            match n.checked_sub(mask.count_ones()) {
                Some(rest) => n = rest,
                None => {
                    return (Slot::at(place / 4, cpu.nth_bit(mask, n) as usize), place as u8 % 4);
                }
            }
        }
        unreachable!("asked for a placement past the last")
    }

    /// Calls `visit` with each slot that has a placement, and its rotations as bits 0 to 3.
    #[inline(always)]
    pub(crate) fn for_each_slot(&self, mut visit: impl FnMut(Slot, u8)) {
        for (word, masks) in self.masks[..self.words].iter().enumerate() {
            for bit in bits(masks[0] | masks[1] | masks[2] | masks[3]) {
                let fits = |rotation: usize| (masks[rotation] >> bit & 1) << rotation;
                visit(Slot::at(word, bit), (fits(0) | fits(1) | fits(2) | fits(3)) as u8);
            }
        }
    }

    /// Those that have a placement, in the order of `for_each`.
    #[inline(always)]
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        let words = self.masks[..self.words].iter().enumerate();
        words.flat_map(|(word, masks)| {
            bits(masks[0] | masks[1] | masks[2] | masks[3]).map(move |bit| Slot::at(word, bit))
        })
    }

    /// Calls `visit` with each slot that takes the tile in one rotation.
    #[inline(always)]
    pub(crate) fn for_each_turned(&self, rotation: u8, mut visit: impl FnMut(Slot)) {
        for (word, masks) in self.masks[..self.words].iter().enumerate() {
            for bit in bits(masks[usize::from(rotation)]) {
                visit(Slot::at(word, bit));
            }
        }
    }

    /// Calls `visit` with each slot and rotation.
    #[inline(always)]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(Slot, u8)) {
        self.for_each_slot(|slot, rotations| {
            bits(rotations.into()).for_each(|rotation| visit(slot, rotation as u8));
        });
    }

    /// Adds those of `other`, which was found on the same board.
    #[inline(always)]
    pub(crate) fn add_all(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours | theirs);
    }

    /// Keeps those that `other` has too.
    #[inline(always)]
    pub(crate) fn keep_common(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & theirs);
    }

    #[inline(always)]
    pub(crate) fn remove_all(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & !theirs);
    }

    #[inline(always)]
    fn combine(&mut self, other: &Self, by: impl Fn(u64, u64) -> u64) {
        let masks = self.masks[..self.words].as_flattened_mut().iter_mut();
        masks.zip(other.masks.as_flattened()).for_each(|(ours, &theirs)| *ours = by(*ours, theirs));
        self.count_all();
    }

    #[inline(always)]
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(Slot, u8) -> bool) {
        for (place, mask) in self.masks[..self.words].as_flattened_mut().iter_mut().enumerate() {
            for bit in bits(*mask) {
                *mask ^= u64::from(!keep(Slot::at(place / 4, bit), place as u8 % 4)) << bit;
            }
        }
        self.count_all();
    }
}
