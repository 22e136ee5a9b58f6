//! Each processor's registers. There is one implementation, which is told the instructions' names.

pub(super) use target::*;

/// Implements [`Bytes`](super::Bytes) for a register of `$width` bytes.
#[allow(unused_macros)] // on a processor with no back end
macro_rules! register {
    ($name:ident($register:ty; $width:literal), look_up: $look_up:expr, shift<$bits:ident>: $shift:expr,
     any: $any:expr, $($method:ident: $instruction:expr),*) => {
        #[derive(Clone, Copy)]
        pub struct $name($register);

        #[allow(unused_unsafe, clippy::redundant_closure_call)]
        impl Bytes for $name {
            const WIDTH: usize = $width;
            #[inline(always)]
            fn load(bytes: &[u8]) -> Self {
                let bytes = *bytes.first_chunk().expect("a whole register");
                Self(unsafe { std::mem::transmute::<[u8; $width], $register>(bytes) })
            }
            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                *bytes.first_chunk_mut().expect("a whole register") =
                    unsafe { std::mem::transmute::<$register, [u8; $width]>(self.0) };
            }
            #[inline(always)]
            fn splat(byte: u8) -> Self {
                Self::load(&[byte; $width])
            }
            #[inline(always)]
            fn look_up(self, table: &[u8; 16]) -> Self {
                Self(unsafe { $look_up(table, self.0) })
            }
            #[inline(always)]
            fn shift<const $bits: i32>(self) -> Self {
                Self(unsafe { $shift(self.0) })
            }
            #[inline(always)]
            fn any(self) -> bool {
                unsafe { $any(self.0) }
            }
            $(#[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unsafe { $instruction(self.0, other.0) })
            })*
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod target {
    use std::arch::x86_64::*;

    use crate::model::vectors::{Bytes, Kernel};

    register!(Sse4(__m128i; 16),
        look_up: |table: &[u8; 16], bytes| _mm_shuffle_epi8(Sse4::load(table).0, bytes),
        shift<BITS>: _mm_srli_epi16::<BITS>, any: |bytes| _mm_testz_si128(bytes, bytes) == 0,
        add: _mm_add_epi8, sub: _mm_sub_epi8, max: _mm_max_epu8, min: _mm_min_epu8,
        and: _mm_and_si128, xor: _mm_xor_si128, exceeds: _mm_cmpgt_epi8);

    register!(Avx2(__m256i; 32), look_up: look_up_32, shift<BITS>: _mm256_srli_epi16::<BITS>,
        any: any_32,
        add: _mm256_add_epi8, sub: _mm256_sub_epi8, max: _mm256_max_epu8, min: _mm256_min_epu8,
        and: _mm256_and_si256, xor: _mm256_xor_si256, exceeds: _mm256_cmpgt_epi8);

    register!(Avx512(__m512i; 64), look_up: look_up_64, shift<BITS>: shift_64::<BITS>, any: any_64,
        add: _mm512_add_epi8, sub: _mm512_sub_epi8, max: _mm512_max_epu8, min: _mm512_min_epu8,
        and: _mm512_and_si512, xor: _mm512_xor_si512, exceeds: exceeds_64);

    #[inline(always)]
    unsafe fn look_up_32(table: &[u8; 16], bytes: __m256i) -> __m256i {
        unsafe { _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(Sse4::load(table).0), bytes) }
    }

    #[inline(always)]
    unsafe fn look_up_64(table: &[u8; 16], bytes: __m512i) -> __m512i {
        unsafe { _mm512_shuffle_epi8(_mm512_broadcast_i32x4(Sse4::load(table).0), bytes) }
    }

    #[inline(always)]
    unsafe fn shift_64<const BITS: i32>(bytes: __m512i) -> __m512i {
        unsafe { _mm512_srl_epi16(bytes, _mm_cvtsi32_si128(BITS)) }
    }

    #[inline(always)]
    unsafe fn any_32(bytes: __m256i) -> bool {
        unsafe { _mm256_testz_si256(bytes, bytes) == 0 }
    }

    #[inline(always)]
    unsafe fn any_64(bytes: __m512i) -> bool {
        unsafe { _mm512_test_epi8_mask(bytes, bytes) != 0 }
    }

    #[inline(always)]
    unsafe fn exceeds_64(a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(a, b)) }
    }

    pub const NARROW: &str = "sse4";

    pub fn has_narrow() -> bool {
        is_x86_feature_detected!("sse4.1") && is_x86_feature_detected!("popcnt")
    }

    pub fn has_avx2() -> bool {
        has_narrow()
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
    }

    pub fn has_avx512() -> bool {
        has_avx2()
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq")
    }

    #[target_feature(enable = "sse4.1,popcnt")]
    pub fn with_narrow<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Sse4>()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn with_avx2<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512bw,avx512vl,avx512vpopcntdq")]
    pub fn with_avx512<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx512>()
    }
}

/// Other processors have their 128-bit instructions, or lack them, from when the crate is compiled.
#[cfg(not(target_arch = "x86_64"))]
mod target {
    use crate::model::vectors::Kernel;

    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    mod narrow {
        use std::arch::aarch64::*;

        use crate::model::vectors::Bytes;

        register!(Neon(uint8x16_t; 16),
            look_up: |table: &[u8; 16], bytes| vqtbl1q_u8(Neon::load(table).0, bytes),
            shift<BITS>: vshrq_n_u8::<BITS>, any: |bytes| vmaxvq_u8(bytes) != 0,
            add: vaddq_u8, sub: vsubq_u8, max: vmaxq_u8, min: vminq_u8, and: vandq_u8, xor: veorq_u8,
            exceeds: |a, b| vcgtq_s8(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b)));
        pub type Register = Neon;
        pub const NAME: &str = "neon";
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    mod narrow {
        use std::arch::wasm32::*;

        use crate::model::vectors::Bytes;

        register!(Simd128(v128; 16),
            look_up: |table: &[u8; 16], bytes| u8x16_swizzle(Simd128::load(table).0, bytes),
            shift<BITS>: |bytes| u16x8_shr(bytes, BITS as u32), any: v128_any_true,
            add: u8x16_add, sub: u8x16_sub, max: u8x16_max, min: u8x16_min, and: v128_and,
            xor: v128_xor, exceeds: i8x16_gt);
        pub type Register = Simd128;
        pub const NAME: &str = "simd128";
    }

    #[cfg(not(any(
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128")
    )))]
    mod narrow {
        pub type Register = u8;
        pub const NAME: &str = "";
    }

    pub const NARROW: &str = narrow::NAME;

    pub fn has_narrow() -> bool {
        !NARROW.is_empty()
    }

    /// # Safety
    ///
    /// There is nothing to uphold. It is `unsafe` to match its x86 namesake.
    pub unsafe fn with_narrow<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<narrow::Register>()
    }
}
