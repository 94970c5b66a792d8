//! Sheep and wolf tokens, and the animal tokens of the circus.

use super::rules::Rules;

/// The most sheep that one token may show.
pub(crate) const MAX_TOKEN: usize = 9;

/// A token: the number of sheep on it, or 0 for a wolf.
pub(crate) type Token = u8;
pub(crate) const WOLF: Token = 0;

/// A multiset of tokens: the bag, or those beside one shepherd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tokens([u8; MAX_TOKEN + 1]);

impl Tokens {
    /// The bag before the first draw.
    pub(crate) fn full_bag(rules: &Rules) -> Self {
        let mut counts = [0; MAX_TOKEN + 1];
        counts[usize::from(WOLF)] = rules.wolves;
        counts[1..=rules.sheep_tokens.len()].copy_from_slice(&rules.sheep_tokens);
        Self(counts)
    }

    /// The animal tokens before the first is turned over. Each shows its points as sheep.
    pub(crate) fn all_animals(rules: &Rules) -> Self {
        let mut counts = [0; MAX_TOKEN + 1];
        counts[1..=rules.animal_tokens.len()].copy_from_slice(&rules.animal_tokens);
        Self(counts)
    }

    #[inline]
    pub(crate) fn count(&self, token: Token) -> u8 {
        self.0.get(usize::from(token)).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.0.iter().copied().map(u32::from).sum()
    }

    /// The sheep on all the tokens together.
    #[inline]
    pub(crate) fn sheep(&self) -> u32 {
        (0..).zip(self.0).map(|(sheep, count): (u32, u8)| sheep * u32::from(count)).sum()
    }

    /// Each token that is present with its count, wolves first.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (Token, u8)> + use<> {
        (0..).zip(self.0).filter(|&(_, count)| count > 0)
    }

    /// The token with `n` others before it, wolves first. `n` must be below `len`.
    #[inline]
    pub(crate) fn nth(&self, n: u32) -> Token {
        let mut passed = 0;
        let before = self.0.iter().filter(|&&count| {
            passed += u32::from(count);
            passed <= n
        });
        before.count() as Token
    }

    #[inline]
    pub(crate) fn add(&mut self, token: Token) {
        self.0[usize::from(token)] += 1;
    }

    #[inline]
    pub(crate) fn remove(&mut self, token: Token) {
        self.0[usize::from(token)] -= 1;
    }

    #[inline]
    pub(crate) fn add_all(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}
