//! The bytes in one AVX-512 register.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Bytes;
use super::x86::{lane_wise, least_byte, least_with_noise};
use crate::model::Set;
use crate::solver::stock::choices::{Choices, HARM};

#[derive(Clone, Copy)]
pub struct Avx512(__m512i);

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
                _mm512_set1_epi64($sets[first].bits() as i64),
                0xF0,
                $sets[first + 1].bits() as i64,
            )
        };
    }
    macro_rules! by_pile {
        ($sets:expr) => {
            _mm512_broadcast_i64x4(transmute::<[Set; 4], __m256i>([
                $sets[0], $sets[1], $sets[2], $sets[3],
            ]))
        };
    }
    unsafe {
        let shut = _mm512_and_si512(by_card!(shuts), by_pile!(takes));
        let fit = _mm512_test_epi64_mask(by_card!(cards), by_pile!(fits));
        let allowed =
            _mm512_mask_testn_epi64_mask(fit, shut, _mm512_set1_epi64(!room[1].bits() as i64));
        let few = _mm512_popcnt_epi64(_mm512_andnot_si512(
            _mm512_set1_epi64(room[3].bits() as i64),
            shut,
        ));
        let fewer = _mm512_popcnt_epi64(_mm512_andnot_si512(
            _mm512_set1_epi64(room[2].bits() as i64),
            shut,
        ));
        let extra = _mm512_add_epi64(_mm512_slli_epi64::<2>(few), _mm512_slli_epi64::<5>(fewer));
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
                _mm512_cmpeq_epi8_mask(self.0, Self::splat(least).0).trailing_zeros() as usize & 63,
            )
        }
    }
}
