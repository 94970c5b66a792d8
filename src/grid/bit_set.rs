//! A fixed set of small numbers.

/// A set of numbers below `64 * WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    /// Adds `number`, and says whether it is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, number: usize) -> bool {
        let word = &mut self.0[number / 64];
        let bit = 1 << (number % 64);
        let new = *word & bit == 0;
        *word |= bit;
        new
    }

    #[inline(always)]
    pub(crate) fn insert_if(&mut self, wanted: bool, number: usize) {
        self.0[number / 64] |= u64::from(wanted) << (number % 64);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    #[inline(always)]
    pub(crate) fn common(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// The numbers of this set that are not in `other`.
    #[inline(always)]
    pub(crate) fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// How many numbers two sets have in common. All are below `limit`, and a small one saves time.
    #[inline(always)]
    pub(crate) fn count_common(&self, other: &Self, limit: usize) -> u32 {
        let counts = self.0.iter().zip(&other.0).map(|(ours, theirs)| (ours & theirs).count_ones());
        if limit <= 128 { counts.take(2).sum() } else { counts.sum() }
    }

    /// The numbers, lowest first.
    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| super::bits(self.0[word]).map(move |bit| word * 64 + bit))
    }
}
