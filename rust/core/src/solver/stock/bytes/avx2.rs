//! The bytes in two AVX2 registers.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Bytes;
use super::x86::{lane_wise, least_byte, least_with_noise};
use crate::model::Set;
use crate::solver::stock::choices::{Choices, HARM};

#[derive(Clone, Copy)]
pub struct Avx2([__m256i; 2]);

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
            transmute::<[Set; 4], __m256i>([$sets[0], $sets[1], $sets[2], $sets[3]])
        };
    }
    macro_rules! all {
        ($set:expr) => {
            _mm256_set1_epi64x($set.bits() as i64)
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
            const LOW: Set = Set::from_bits(0x0F0F_0F0F_0F0F_0F0F);
            _mm256_add_epi8(
                _mm256_shuffle_epi8(table, _mm256_and_si256($nibbles.0, all!($among & LOW))),
                _mm256_shuffle_epi8(table, _mm256_and_si256($nibbles.1, all!($among >> 4 & LOW))),
            )
        }};
    }
    unsafe {
        let zero = _mm256_setzero_si256();
        let shut = _mm256_and_si256(all!(shuts[card]), by_pile!(takes));
        let nibbles = (shut, _mm256_srli_epi64::<4>(shut));
        let extra = _mm256_add_epi8(weigh!(nibbles, 1, !room[3]), weigh!(nibbles, 2, !room[2]));
        let half = _mm256_sad_epu8(_mm256_add_epi8(weigh!(nibbles, 0, Set::FULL), extra), zero);
        let unfit = _mm256_cmpeq_epi64(_mm256_and_si256(all!(cards[card]), by_pile!(fits)), zero);
        let safe = _mm256_cmpeq_epi64(_mm256_andnot_si256(all!(room[1]), shut), zero);
        let barred = _mm256_andnot_si256(_mm256_andnot_si256(unfit, safe), all!(Set::below(16)));
        _mm256_or_si256(_mm256_add_epi64(half, half), barred)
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
