//! Sixty-four bytes worked on at once, with the widest instructions that the processor has.
//!
//! This is the only `unsafe` in the crate. The compiler does not find byte permutes by itself, and
//! the label search is several times slower without them. Every back end gives the same bytes.
//!
//! # Safety
//!
//! The x86 types are private to this module, and the only code that is ever instantiated with one
//! is reached through [`dispatch`], after the processor has been seen to have its instructions.
//! Nothing here takes a pointer: values move by `transmute` between plain types of one size.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::choices::Choices;

pub(super) trait Bytes: Copy {
    fn from_array(bytes: [u8; 64]) -> Self;
    fn to_array(self) -> [u8; 64];
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self::from_array([byte; 64])
    }
    /// `self[index]` for each index, which must be under 64.
    fn gather(self, indices: Self) -> Self;
    /// `table[byte]` for each byte, which must be under 16.
    fn look_up(self, table: [u8; 16]) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    /// An eighth of each byte, rounded down.
    fn eighth(self) -> Self;
    /// 255 where `self` is the greater, both read as signed, and zero elsewhere.
    fn exceeds(self, other: Self) -> Self;
    /// The least byte, and the first lane that holds it.
    fn least(self) -> (u8, usize);
    /// [`Choices::cheapest`], for a back end to do better.
    #[inline(always)]
    fn cheapest<const N: usize>(choices: &Choices<N>, noise: &[u8]) -> Option<(usize, usize)> {
        choices.cheapest(noise)
    }
}

/// Work that is compiled once for each back end. `run` and all that it calls must be inlined.
pub(super) trait Kernel {
    type Output;
    fn run<B: Bytes>(self) -> Self::Output;
}

pub(super) fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if x86::has_avx512() {
        // SAFETY: the processor has the features that the function is compiled for.
        return unsafe { x86::with_avx512(kernel) };
    } else if x86::has_avx2() {
        // SAFETY: as above.
        return unsafe { x86::with_avx2(kernel) };
    }
    kernel.run::<[u8; 64]>()
}

/// The kernel's output on every back end that this processor can run.
#[cfg(test)]
pub(super) fn on_every_back_end<K: Kernel>(kernel: impl Fn() -> K) -> Vec<K::Output> {
    let mut outputs = vec![kernel().run::<[u8; 64]>(), dispatch(kernel())];
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the processor has the features that the function is compiled for.
    outputs.extend(x86::has_avx2().then(|| unsafe { x86::with_avx2(kernel()) }));
    outputs
}
