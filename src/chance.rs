//! Seeded streams. Every number here is pinned by a test, because stored results depend on them.

use std::convert::Infallible;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng as _, TryRng};

/// The root of a tree of independent random streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seed(u64);

impl Seed {
    /// Hashes `value`, so that neighbouring values give unrelated streams.
    #[inline]
    pub const fn new(value: u64) -> Self {
        Self(mix(value))
    }

    /// The seed of one numbered branch: a deal, a seat, a draw.
    #[inline]
    pub(crate) const fn child(self, number: u64) -> Self {
        // The seed is mixed on its own first, or branch `a` of `b` would equal branch `b` of `a`.
        Self(mix(mix(self.0) ^ number))
    }

    /// The seed of one named branch: a purpose, a stage, a tile.
    #[inline]
    pub(crate) const fn named(self, name: &str) -> Self {
        self.child(Self::label(name))
    }

    /// The number of the branch called `name` (its FNV-1a hash), for hot paths to compute once.
    pub(crate) const fn label(name: &str) -> u64 {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut at = 0;
        while at < name.len() {
            hash = (hash ^ name.as_bytes()[at] as u64).wrapping_mul(0x100_0000_01b3);
            at += 1;
        }
        hash
    }

    /// The stream of this seed.
    ///
    /// ```
    /// # use bellwether::Seed;
    /// let mut rng = Seed::new(7).rng();
    /// let mut twin = Seed::new(7).rng();
    /// assert_eq!(rng.seed(), twin.seed());
    /// assert!(rng.below(6) < 6);
    /// assert!((0.0..1.0).contains(&rng.unit()));
    /// ```
    #[inline]
    pub fn rng(self) -> Rng {
        Rng(Pcg64Mcg::new(u128::from(mix(self.0 ^ 1)) << 64 | u128::from(mix(self.0 ^ 2))))
    }

    /// A single number below `bound`, without starting a stream.
    #[inline]
    pub(crate) fn below(self, bound: u32) -> u32 {
        scale(self.0, bound)
    }
}

/// The `SplitMix64` step: a bijection in which every input bit affects every output bit.
#[inline]
const fn mix(value: u64) -> u64 {
    let mut z = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// Maps 64 random bits below `bound`. The bias is at most `bound / 2^64`.
#[inline]
fn scale(bits: u64, bound: u32) -> u32 {
    ((u128::from(bits) * u128::from(bound)) >> 64) as u32
}

/// A stream of random numbers that is the same on every platform and in every release.
///
/// It is also a generator for the `rand` crate, version 0.10. What that crate makes of the stream,
/// such as a shuffle or a number in a range, may change between its versions.
#[derive(Clone, Debug)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    /// A uniform number in `0..bound`, or 0 if that is empty.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        scale(self.0.next_u64(), bound)
    }

    /// A uniform number in `[0, 1)`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A fresh seed, as [`Game::deal`](crate::Game::deal) takes.
    #[inline]
    pub fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64())
    }

    /// A seed as users give one: any number that TOML can hold.
    pub(crate) fn number(&mut self) -> u64 {
        self.0.next_u64() >> 1
    }

    /// A Fisher-Yates shuffle.
    #[inline(always)]
    pub(crate) fn shuffle<T>(&mut self, mut items: &mut [T]) {
        while let [_, .., _] = items {
            items.swap(items.len() - 1, self.below(items.len() as u32) as usize);
            items.split_off_last_mut();
        }
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    #[inline]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_match_their_golden_vectors() {
        // The first output of SplitMix64 from state 0, as published with it.
        assert_eq!(Seed::new(0).0, 0xe220_a839_7b1d_cdaf);
        let mut rng = Seed::new(1).named("tiles").child(7).rng();
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        rng.shuffle(&mut items);
        assert_eq!((items, rng.below(1_000_000)), ([4, 6, 7, 3, 5, 1, 0, 2], 409_164));
    }

    #[test]
    fn the_rand_crate_draws_from_the_same_stream() {
        use rand::prelude::*;
        let mut ours = Seed::new(1).rng();
        let theirs = &mut Seed::new(1).rng();
        assert_eq!(Seed(theirs.random()), ours.seed());
        assert_eq!((theirs.below(9), theirs.unit()), (ours.below(9), ours.unit()));
        assert_eq!(theirs.seed(), ours.seed());
        let picked: std::collections::BTreeSet<_> =
            (0..100).map(|_| *[1, 2, 3].choose(theirs).unwrap()).collect();
        assert_eq!(picked.len(), 3);
    }

    #[test]
    fn neighbouring_and_swapped_seeds_differ() {
        let first = |seed: Seed| seed.rng().seed();
        assert_ne!(first(Seed::new(2)), first(Seed::new(3)));
        assert_ne!(Seed::new(2).child(3), Seed::new(3).child(2));
        assert_ne!(Seed::new(1).child(2).child(3), Seed::new(1).child(3).child(2));
    }

    #[test]
    fn shuffle_gives_every_order_equally_often() {
        let mut counts = std::collections::BTreeMap::new();
        for deal in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            Seed::new(5).child(deal).rng().shuffle(&mut items);
            *counts.entry(items).or_insert(0.0_f64) += 1.0;
        }
        let chi_square: f64 = counts.values().map(|n| (n - 1000.0).powi(2) / 1000.0).sum();
        assert_eq!(counts.len(), 24);
        // The 99.9th percentile for 23 degrees of freedom.
        assert!(chi_square < 49.7, "{chi_square}");
    }
}
