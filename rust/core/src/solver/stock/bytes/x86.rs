//! What the x86 back ends share, and the way in to each.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Kernel;
use super::{avx2::Avx2, avx512::Avx512};

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

pub fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn with_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[target_feature(
    enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512bw,avx512cd,avx512vl,avx512vbmi,avx512vpopcntdq"
)]
pub fn with_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

/// Defines methods that are one instruction on each register.
macro_rules! lane_wise {
    (Avx512: $($method:ident $instruction:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(unsafe { $instruction(self.0, other.0) })
        }
    )*};
    (Avx2: $($method:ident $instruction:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(unsafe { [$instruction(self.0[0], other.0[0]), $instruction(self.0[1], other.0[1])] })
        }
    )*};
}

pub(super) use lane_wise;

#[inline(always)]
pub fn least_byte(bytes: __m256i) -> u8 {
    unsafe {
        let half = _mm_min_epu8(
            _mm256_castsi256_si128(bytes),
            _mm256_extracti128_si256::<1>(bytes),
        );
        _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu8(
            half,
            _mm_srli_epi16::<8>(half),
        ))) as u8
    }
}

/// The card and pile of the least of sixteen harms, which come by card and then by pile.
#[inline(always)]
pub fn least_with_noise(harms: [__m128i; 2], noise: [u8; 16]) -> Option<(usize, usize)> {
    // Each half gives its least score in the low 16 bits, and its lane in the next three.
    let (low, high) = unsafe {
        let noise = _mm256_cvtepu8_epi16(transmute::<[u8; 16], __m128i>(noise));
        let low = _mm_adds_epu16(harms[0], _mm256_castsi256_si128(noise));
        let high = _mm_adds_epu16(harms[1], _mm256_extracti128_si256::<1>(noise));
        (
            _mm_cvtsi128_si32(_mm_minpos_epu16(low)) as u32,
            _mm_cvtsi128_si32(_mm_minpos_epu16(high)) as u32,
        )
    };
    let best = low.rotate_left(16).min(high.rotate_left(16) + 8) as usize;
    (best >> 16 != 0xFFFF).then_some((best / 4 % 4, best % 4))
}
