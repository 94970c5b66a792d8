//! Picks POPCNT, BMI2, AVX2 and AVX-512 code at run time, so that a plain build is the fast build.
//!
//! This is the only home of `unsafe` in the rules and the bots.
#![allow(unsafe_code)]

/// Which instructions hot code may use. Every choice computes the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cpu {
    /// True only if `detect` found every feature that `run_modern` enables.
    modern: bool,
    /// The same for `run_avx512`.
    wide: bool,
}

impl Cpu {
    /// Only what every processor of the target has.
    pub(crate) const PORTABLE: Self = Self { modern: false, wide: false };

    pub(crate) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("avx2")
        {
            let wide = is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512dq");
            return Self { modern: true, wide };
        }
        Self::PORTABLE
    }

    pub(crate) fn name(self) -> &'static str {
        if self.modern { "popcnt+bmi2+avx2" } else { "portable" }
    }

    /// Runs the copy of `work` compiled for this processor. Only code that is inlined into it
    /// benefits, so mark the closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.modern {
            // SAFETY: `modern` is set only where the processor has these features.
            return unsafe { run_modern(work) };
        }
        run_portable(work)
    }

    /// `run` with a third copy, for work on long vectors or on many floats at once.
    #[inline(always)]
    pub(crate) fn run_wide<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.wide {
            // SAFETY: `wide` is set only where the processor has these features.
            return unsafe { run_avx512(work) };
        }
        self.run(work)
    }

    /// The place of the set bit that has `n` set bits below it.
    #[inline(always)]
    pub(crate) fn nth_bit(self, bits: u64, n: u32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.modern {
            // SAFETY: `modern` is set only where the processor has BMI2.
            return unsafe { std::arch::x86_64::_pdep_u64(1 << n, bits) }.trailing_zeros();
        }
        (0..n).fold(bits, |rest, _| rest & (rest - 1)).trailing_zeros()
    }
}

/// Asks for `value` to be brought into the cache. It is only a hint.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    const CACHE_LINE: usize = 64;
    let start = std::ptr::from_ref(value).cast::<i8>();
    for offset in (0..size_of_val(value) + start.addr() % CACHE_LINE).step_by(CACHE_LINE) {
        prefetch_line(start.wrapping_add(offset));
    }
}

/// `prefetch` for the first bytes alone, where a list keeps its length.
#[inline(always)]
pub(crate) fn prefetch_start<T>(value: &T) {
    prefetch_line(std::ptr::from_ref(value).cast());
}

#[inline(always)]
fn prefetch_line(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_address);
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1,bmi2,lzcnt,avx2")]
fn run_modern<R>(work: impl FnOnce(Cpu) -> R) -> R {
    work(Cpu { modern: true, wide: false })
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1,bmi2,lzcnt,avx2,avx512f,avx512vl,avx512bw,avx512dq")]
fn run_avx512<R>(work: impl FnOnce(Cpu) -> R) -> R {
    work(Cpu { modern: true, wide: true })
}

#[cfg_attr(target_arch = "x86_64", inline(never))]
fn run_portable<R>(work: impl FnOnce(Cpu) -> R) -> R {
    work(Cpu::PORTABLE)
}
