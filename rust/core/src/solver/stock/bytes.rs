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
    fn and(self, other: Self) -> Self {
        zip(self, other, |a, b| a & b)
    }
    #[inline(always)]
    fn eighth(self) -> Self {
        self.map(|byte| byte / 8)
    }
    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        zip(self, other, |a, b| if a as i8 > b as i8 { 255 } else { 0 })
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
    use crate::solver::stock::choices::{Choices, HARM};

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

    /// The card and pile of the least of sixteen harms, which come by card and then by pile.
    #[inline(always)]
    fn least_with_noise(harms: [__m128i; 2], noise: [u8; 16]) -> Option<(usize, usize)> {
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

    /// The harm of a card on each of four piles, or sixteen ones where it is not allowed.
    #[inline(always)]
    fn harm_of_one<const N: usize>(choices: &Choices<N>, card: usize) -> __m256i {
        let Choices {
            cards,
            shuts,
            takes,
            fits,
            room,
        } = choices;
        macro_rules! by_pile {
            ($sets:expr) => {
                transmute::<[u64; 4], __m256i>([$sets[0], $sets[1], $sets[2], $sets[3]])
            };
        }
        macro_rules! all {
            ($set:expr) => {
                _mm256_set1_epi64x($set as i64)
            };
        }
        // Half the harm of each four bits, which keeps a byte's total under 256.
        const fn halves(harm: usize) -> [[u8; 16]; 2] {
            let (mut table, mut nibble) = ([0; 16], 0);
            while nibble < 16 {
                table[nibble] = (nibble.count_ones() as usize * harm / 2) as u8;
                nibble += 1;
            }
            [table; 2]
        }
        macro_rules! weigh {
            ($nibbles:expr, $kind:literal, $among:expr) => {{
                let table = transmute::<[[u8; 16]; 2], __m256i>(const { halves(HARM[$kind]) });
                const LOW: u64 = 0x0F0F_0F0F_0F0F_0F0F;
                _mm256_add_epi8(
                    _mm256_shuffle_epi8(table, _mm256_and_si256($nibbles.0, all!($among & LOW))),
                    _mm256_shuffle_epi8(
                        table,
                        _mm256_and_si256($nibbles.1, all!($among >> 4 & LOW)),
                    ),
                )
            }};
        }
        unsafe {
            let zero = _mm256_setzero_si256();
            let shut = _mm256_and_si256(all!(shuts[card]), by_pile!(takes));
            let nibbles = (shut, _mm256_srli_epi64::<4>(shut));
            let extra = _mm256_add_epi8(weigh!(nibbles, 1, !room[3]), weigh!(nibbles, 2, !room[2]));
            let half = _mm256_sad_epu8(_mm256_add_epi8(weigh!(nibbles, 0, u64::MAX), extra), zero);
            let unfit =
                _mm256_cmpeq_epi64(_mm256_and_si256(all!(cards[card]), by_pile!(fits)), zero);
            let safe = _mm256_cmpeq_epi64(_mm256_andnot_si256(all!(room[1]), shut), zero);
            let barred = _mm256_andnot_si256(_mm256_andnot_si256(unfit, safe), all!(0xFFFF));
            _mm256_or_si256(_mm256_add_epi64(half, half), barred)
        }
    }

    /// The harm of two cards on each of four piles, or all ones where it is not allowed.
    #[inline(always)]
    fn harm_of_two<const N: usize>(choices: &Choices<N>, first: usize) -> __m128i {
        const { assert!(HARM[0] == 1 << 1 && HARM[1] == 1 << 2 && HARM[2] == 1 << 5) };
        let Choices {
            cards,
            shuts,
            takes,
            fits,
            room,
        } = choices;
        macro_rules! by_card {
            ($sets:expr) => {
                _mm512_mask_set1_epi64(
                    _mm512_set1_epi64($sets[first] as i64),
                    0xF0,
                    $sets[first + 1] as i64,
                )
            };
        }
        macro_rules! by_pile {
            ($sets:expr) => {
                _mm512_broadcast_i64x4(transmute::<[u64; 4], __m256i>([
                    $sets[0], $sets[1], $sets[2], $sets[3],
                ]))
            };
        }
        unsafe {
            let shut = _mm512_and_si512(by_card!(shuts), by_pile!(takes));
            let fit = _mm512_test_epi64_mask(by_card!(cards), by_pile!(fits));
            let allowed =
                _mm512_mask_testn_epi64_mask(fit, shut, _mm512_set1_epi64(!room[1] as i64));
            let few =
                _mm512_popcnt_epi64(_mm512_andnot_si512(_mm512_set1_epi64(room[3] as i64), shut));
            let fewer =
                _mm512_popcnt_epi64(_mm512_andnot_si512(_mm512_set1_epi64(room[2] as i64), shut));
            let extra =
                _mm512_add_epi64(_mm512_slli_epi64::<2>(few), _mm512_slli_epi64::<5>(fewer));
            let harm = _mm512_add_epi64(_mm512_slli_epi64::<1>(_mm512_popcnt_epi64(shut)), extra);
            _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(-1), allowed, harm)
        }
    }

    impl Bytes for Avx512 {
        #[inline(always)]
        fn cheapest<const N: usize>(choices: &Choices<N>, noise: &[u8]) -> Option<(usize, usize)> {
            let (4, Some(&noise)) = (N, noise.first_chunk::<16>()) else {
                return choices.cheapest(noise);
            };
            least_with_noise([harm_of_two(choices, 0), harm_of_two(choices, 2)], noise)
        }

        lane_wise!(Avx512: max _mm512_max_epu8, min _mm512_min_epu8, saturating_add _mm512_adds_epu8,
            saturating_sub _mm512_subs_epu8, wrapping_sub _mm512_sub_epi8, and _mm512_and_si512);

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
        fn eighth(self) -> Self {
            Self(unsafe { _mm512_srli_epi16::<3>(self.0) }).and(Self::splat(31))
        }
        #[inline(always)]
        fn exceeds(self, other: Self) -> Self {
            Self(unsafe { _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0)) })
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
            saturating_sub _mm256_subs_epu8, wrapping_sub _mm256_sub_epi8, and _mm256_and_si256,
            exceeds _mm256_cmpgt_epi8);

        #[inline(always)]
        fn cheapest<const N: usize>(choices: &Choices<N>, noise: &[u8]) -> Option<(usize, usize)> {
            let (4, Some(&noise)) = (N, noise.first_chunk::<16>()) else {
                return choices.cheapest(noise);
            };
            unsafe {
                // Each pile's 64 bits hold its four cards' harms, and are then sorted by card.
                let harms = _mm256_or_si256(
                    _mm256_or_si256(
                        harm_of_one(choices, 0),
                        _mm256_slli_epi64::<16>(harm_of_one(choices, 1)),
                    ),
                    _mm256_or_si256(
                        _mm256_slli_epi64::<32>(harm_of_one(choices, 2)),
                        _mm256_slli_epi64::<48>(harm_of_one(choices, 3)),
                    ),
                );
                let (front, back) = (
                    _mm256_castsi256_si128(harms),
                    _mm256_extracti128_si256::<1>(harms),
                );
                let (even, odd) = (
                    _mm_unpacklo_epi16(front, back),
                    _mm_unpackhi_epi16(front, back),
                );
                least_with_noise(
                    [_mm_unpacklo_epi16(even, odd), _mm_unpackhi_epi16(even, odd)],
                    noise,
                )
            }
        }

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
        fn eighth(self) -> Self {
            let [low, high] = self.0;
            Self(unsafe { [_mm256_srli_epi16::<3>(low), _mm256_srli_epi16::<3>(high)] })
                .and(Self::splat(31))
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
