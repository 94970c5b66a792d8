//! Choices without a branch, for where the processor could not predict one.

/// `f32::max` in one instruction, since nothing here is NaN.
#[inline(always)]
pub(super) fn at_least(value: f32, floor: f32) -> f32 {
    if value > floor { value } else { floor }
}

/// The same for `f32::min`.
#[inline(always)]
pub(super) fn at_most(value: f32, ceiling: f32) -> f32 {
    if value < ceiling { value } else { ceiling }
}

/// `number`, or 0 if it is negative.
#[inline(always)]
pub(super) fn excess(number: f32) -> f32 {
    at_least(number, 0.0)
}

/// `value` or zero. The compiler makes a branch of any plainer choice between two floats.
#[inline(always)]
pub(super) fn only_if(wanted: bool, value: f32) -> f32 {
    value * std::hint::black_box(&[0.0, 1.0])[usize::from(wanted)]
}
