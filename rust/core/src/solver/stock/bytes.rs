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
    /// `self` where `low < high`, and zero elsewhere.
    fn if_less(self, low: Self, high: Self) -> Self;
    /// The least byte, and the first lane that holds it.
    fn least(self) -> (u8, usize);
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

#[inline(always)]
fn zip(mut a: [u8; 64], b: [u8; 64], combine: impl Fn(u8, u8) -> u8) -> [u8; 64] {
    a.iter_mut().zip(b).for_each(|(a, b)| *a = combine(*a, b));
    a
}

impl Bytes for [u8; 64] {
    #[inline(always)]
    fn from_array(bytes: [u8; 64]) -> Self {
        bytes
    }
    #[inline(always)]
    fn to_array(self) -> [u8; 64] {
        self
    }
    #[inline(always)]
    fn gather(self, indices: Self) -> Self {
        indices.map(|index| self[usize::from(index & 63)])
    }
    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        self.map(|index| table[usize::from(index & 15)])
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        zip(self, other, u8::max)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        zip(self, other, u8::min)
    }
    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        zip(self, other, u8::saturating_add)
    }
    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        zip(self, other, u8::saturating_sub)
    }
    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        zip(self, other, u8::wrapping_sub)
    }
    #[inline(always)]
    fn if_less(self, low: Self, high: Self) -> Self {
        zip(
            self,
            zip(low, high, |low, high| if low < high { 255 } else { 0 }),
            |a, b| a & b,
        )
    }
    #[inline(always)]
    fn least(self) -> (u8, usize) {
        let least = self.into_iter().fold(u8::MAX, u8::min);
        (
            least,
            self.iter().position(|&byte| byte == least).unwrap_or(0),
        )
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Bytes, Kernel};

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
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vpopcntdq")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn with_avx2<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }

    #[target_feature(
        enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512bw,avx512vl,avx512vbmi,avx512vpopcntdq"
    )]
    pub fn with_avx512<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx512>()
    }

    #[derive(Clone, Copy)]
    struct Avx512(__m512i);
    #[derive(Clone, Copy)]
    struct Avx2([__m256i; 2]);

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

    #[inline(always)]
    fn least_byte(bytes: __m256i) -> u8 {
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

    impl Bytes for Avx512 {
        lane_wise!(Avx512: max _mm512_max_epu8, min _mm512_min_epu8, saturating_add _mm512_adds_epu8,
            saturating_sub _mm512_subs_epu8, wrapping_sub _mm512_sub_epi8);

        #[inline(always)]
        fn from_array(bytes: [u8; 64]) -> Self {
            Self(unsafe { transmute::<[u8; 64], __m512i>(bytes) })
        }
        #[inline(always)]
        fn to_array(self) -> [u8; 64] {
            unsafe { transmute(self.0) }
        }
        #[inline(always)]
        fn gather(self, indices: Self) -> Self {
            Self(unsafe { _mm512_permutexvar_epi8(indices.0, self.0) })
        }
        #[inline(always)]
        fn look_up(self, table: [u8; 16]) -> Self {
            Self(unsafe {
                _mm512_shuffle_epi8(transmute::<[[u8; 16]; 4], __m512i>([table; 4]), self.0)
            })
        }
        #[inline(always)]
        fn if_less(self, low: Self, high: Self) -> Self {
            Self(unsafe { _mm512_maskz_mov_epi8(_mm512_cmplt_epu8_mask(low.0, high.0), self.0) })
        }
        #[inline(always)]
        fn least(self) -> (u8, usize) {
            unsafe {
                let least = least_byte(_mm256_min_epu8(
                    _mm512_castsi512_si256(self.0),
                    _mm512_extracti64x4_epi64::<1>(self.0),
                ));
                (
                    least,
                    _mm512_cmpeq_epi8_mask(self.0, Self::splat(least).0).trailing_zeros() as usize
                        & 63,
                )
            }
        }
    }

    /// `table[index]`, where bits 4 and 5 of the index, shifted to the sign, pick the quarter.
    #[inline(always)]
    fn gather_half(table: [__m256i; 2], indices: __m256i) -> __m256i {
        unsafe {
            let (bit4, bit5) = (
                _mm256_slli_epi16::<3>(indices),
                _mm256_slli_epi16::<2>(indices),
            );
            let first = _mm256_shuffle_epi8(
                _mm256_permute2x128_si256::<0x00>(table[0], table[0]),
                indices,
            );
            let second = _mm256_shuffle_epi8(
                _mm256_permute2x128_si256::<0x11>(table[0], table[0]),
                indices,
            );
            let third = _mm256_shuffle_epi8(
                _mm256_permute2x128_si256::<0x00>(table[1], table[1]),
                indices,
            );
            let fourth = _mm256_shuffle_epi8(
                _mm256_permute2x128_si256::<0x11>(table[1], table[1]),
                indices,
            );
            _mm256_blendv_epi8(
                _mm256_blendv_epi8(first, second, bit4),
                _mm256_blendv_epi8(third, fourth, bit4),
                bit5,
            )
        }
    }

    impl Bytes for Avx2 {
        lane_wise!(Avx2: max _mm256_max_epu8, min _mm256_min_epu8, saturating_add _mm256_adds_epu8,
            saturating_sub _mm256_subs_epu8, wrapping_sub _mm256_sub_epi8);

        #[inline(always)]
        fn from_array(bytes: [u8; 64]) -> Self {
            Self(unsafe { transmute::<[u8; 64], [__m256i; 2]>(bytes) })
        }
        #[inline(always)]
        fn to_array(self) -> [u8; 64] {
            unsafe { transmute(self.0) }
        }
        #[inline(always)]
        fn gather(self, indices: Self) -> Self {
            Self([
                gather_half(self.0, indices.0[0]),
                gather_half(self.0, indices.0[1]),
            ])
        }
        #[inline(always)]
        fn look_up(self, table: [u8; 16]) -> Self {
            unsafe {
                let table = transmute::<[[u8; 16]; 2], __m256i>([table; 2]);
                Self([
                    _mm256_shuffle_epi8(table, self.0[0]),
                    _mm256_shuffle_epi8(table, self.0[1]),
                ])
            }
        }
        #[inline(always)]
        fn if_less(self, low: Self, high: Self) -> Self {
            let greater = low.max(high);
            Self(unsafe {
                [
                    _mm256_andnot_si256(_mm256_cmpeq_epi8(greater.0[0], low.0[0]), self.0[0]),
                    _mm256_andnot_si256(_mm256_cmpeq_epi8(greater.0[1], low.0[1]), self.0[1]),
                ]
            })
        }
        #[inline(always)]
        fn least(self) -> (u8, usize) {
            unsafe {
                let least = least_byte(_mm256_min_epu8(self.0[0], self.0[1]));
                let all = _mm256_set1_epi8(least as i8);
                let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0[0], all)) as u32;
                let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0[1], all)) as u32;
                (
                    least,
                    (u64::from(high) << 32 | u64::from(low)).trailing_zeros() as usize & 63,
                )
            }
        }
    }
}
