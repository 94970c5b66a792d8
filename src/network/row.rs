//! The weights from one input to a whole layer, or that layer's values.

use crate::grid::bits;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Row<const N: usize>(pub(super) [f32; N]);

impl<const N: usize> Row<N> {
    pub(super) const ZERO: Self = Self([0.0; N]);

    #[inline(always)]
    pub(super) fn add_scaled(&mut self, factor: f32, other: &Self) {
        for at in 0..N {
            self.0[at] += factor * other.0[at];
        }
    }

    /// Adds each of `rows` times its input.
    #[inline(always)]
    pub(super) fn plus_layer(mut self, inputs: &[f32], rows: &[Self]) -> Self {
        for (&input, row) in inputs.iter().zip(rows) {
            self.add_scaled(input, row);
        }
        self
    }

    /// The same sum, where about half the inputs are zero.
    #[inline(always)]
    pub(super) fn plus_sparse_layer(mut self, inputs: &[f32], rows: &[Self]) -> Self {
        for at in nonzero(inputs) {
            self.add_scaled(inputs[at], &rows[at]);
        }
        self
    }

    /// Eight running sums, which is one vector.
    #[inline(always)]
    pub(super) fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; 8];
        for (ours, theirs) in self.0.as_chunks::<8>().0.iter().zip(other.0.as_chunks::<8>().0) {
            for lane in 0..8 {
                sums[lane] += ours[lane] * theirs[lane];
            }
        }
        let halves: [f32; 4] = std::array::from_fn(|lane| sums[lane] + sums[lane + 4]);
        (halves[0] + halves[2]) + (halves[1] + halves[3])
    }

    /// Zero wherever `gate` is not above zero.
    #[inline(always)]
    pub(super) fn gated(mut self, gate: &Self) -> Self {
        for at in 0..N {
            self.0[at] = if gate.0[at] > 0.0 { self.0[at] } else { 0.0 };
        }
        self
    }

    #[inline(always)]
    pub(super) fn rectified(self) -> Self {
        self.gated(&self)
    }
}

/// The places of those of at most 64 inputs that are not zero.
#[inline(always)]
pub(super) fn nonzero(inputs: &[f32]) -> impl Iterator<Item = usize> + use<> {
    let mut used = 0_u64;
    for (at, &input) in inputs.iter().enumerate() {
        used |= u64::from(input != 0.0) << at;
    }
    bits(used)
}
