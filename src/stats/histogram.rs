//! Counts of whole numbers, in bounded space.

use serde::{Deserialize, Serialize};

use super::Tally;

/// Wide enough that the scores of a game each get a bin of their own.
const MAX_BINS: i128 = 1024;

/// How often each value occurred. Bins double in width whenever the values span too many.
///
/// The bins depend only on the least and greatest value, so the order of adding does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Histogram {
    /// A value's bin is `value >> shift`.
    shift: u32,
    first_bin: i64,
    /// Neither the first nor the last is zero.
    counts: Vec<u64>,
}

impl Histogram {
    #[inline]
    pub(crate) fn add(&mut self, value: i64) {
        let index = (value >> self.shift).wrapping_sub(self.first_bin);
        match usize::try_from(index).ok().and_then(|index| self.counts.get_mut(index)) {
            Some(count) => *count += 1,
            None => self.merge(&Self { shift: 0, first_bin: value, counts: vec![1] }),
        }
    }

    pub(crate) fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// How many values a bin holds: 1, unless they span more than 1,024.
    pub(crate) fn width(&self) -> u64 {
        1 << self.shift
    }

    /// Each bin's least value and count, from the first bin in use to the last.
    pub(crate) fn bins(&self) -> impl Iterator<Item = (i64, u64)> {
        let bins = self.counts.iter().enumerate();
        bins.map(|(index, &count)| ((self.first_bin + index as i64) << self.shift, count))
    }
}

impl Tally for Histogram {
    fn merge(&mut self, other: &Self) {
        let bins = || self.bins().chain(other.bins());
        let values = || bins().map(|(value, _)| value);
        let Some(least) = values().min() else { return };
        let Some(most) = values().max() else { return };
        let span = |shift: u32| i128::from(most >> shift) - i128::from(least >> shift) + 1;
        let mut shift = self.shift.max(other.shift);
        while span(shift) > MAX_BINS {
            shift += 1;
        }
        let first_bin = least >> shift;
        let mut counts = vec![0; span(shift) as usize];
        for (value, count) in bins() {
            counts[((value >> shift) - first_bin) as usize] += count;
        }
        *self = Self { shift, first_bin, counts };
    }
}
