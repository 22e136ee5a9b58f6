//! Many bytes worked on at once, with the widest instructions that the processor has.
//!
//! This is the only `unsafe` in the crate. The compiler does not find byte shuffles by itself, and
//! labels are scored many times more slowly without them. Every back end gives the same bytes.
//!
//! # Safety
//!
//! The register types are private to this module, and the only code that is ever instantiated with
//! one is reached through [`Vectors::run`], after the processor has been seen to have its
//! instructions. Nothing here takes a pointer: values move by `transmute` between plain types of
//! one size.

#![allow(unsafe_code)]

mod registers;

use std::fmt;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// One register of bytes. Sums and differences wrap.
pub(crate) trait Bytes: Copy {
    const WIDTH: usize;
    /// The first `WIDTH` bytes.
    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    fn splat(byte: u8) -> Self;
    /// `table[byte]` for each byte under 16, and 0 for each of 128 or more. No other may occur.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// Each byte shifted right. Its top `BITS` bits may then hold anything.
    fn shift<const BITS: i32>(self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// 255 where `self` is the greater, both read as signed, and 0 elsewhere.
    fn exceeds(self, other: Self) -> Self;
    /// Whether any byte is other than 0.
    fn any(self) -> bool;

    /// 255 where the two are equal, and 0 elsewhere.
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.xor(other).min(Self::splat(1)).sub(Self::splat(1))
    }

    /// `yes` where this is 255, and `no` where it is 0.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        no.xor(no.xor(yes).and(self))
    }

    /// `table[byte]` for each byte up to `most`.
    #[inline(always)]
    fn look_up_far(mut self, table: &[u8], most: usize) -> Self {
        let (parts, mut found) = (&table.as_chunks::<16>().0[..=most / 16], Self::splat(0));
        if let [only] = parts {
            return self.look_up(only);
        }
        for part in parts {
            found = found.add(self.max(self.exceeds(Self::splat(15))).look_up(part));
            self = self.sub(Self::splat(16));
        }
        found
    }
}

/// Work that is compiled once for each back end. `run` and all that it calls must be inlined.
pub(crate) trait Kernel {
    type Output;
    fn run<B: Bytes>(self) -> Self::Output;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BackEnd {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// SSE4, NEON or SIMD128.
    Narrow,
    Plain,
}

/// A set of vector instructions that this processor has. All give the same answers, down to the
/// moves and the nodes, so choosing one is only of use for measuring it.
///
/// ```
/// let plain = *sumitaire::solver::Vectors::available().last().unwrap();
/// plain.choose();
/// assert_eq!(sumitaire::solver::Vectors::chosen().to_string(), "plain");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vectors(BackEnd);

/// An index into [`Vectors::available`].
static CHOSEN: AtomicUsize = AtomicUsize::new(0);

impl Vectors {
    /// Those that this processor has, fastest first. They print as `avx512`, `avx2`, `sse4`,
    /// `neon`, `simd128` or `plain`.
    pub fn available() -> &'static [Self] {
        static AVAILABLE: LazyLock<Vec<Vectors>> = LazyLock::new(|| {
            let all = [
                #[cfg(target_arch = "x86_64")]
                (BackEnd::Avx512, registers::has_avx512()),
                #[cfg(target_arch = "x86_64")]
                (BackEnd::Avx2, registers::has_avx2()),
                (BackEnd::Narrow, registers::has_narrow()),
                (BackEnd::Plain, true),
            ];
            let present = all.into_iter().filter(|&(_, present)| present);
            present.map(|(back_end, _)| Vectors(back_end)).collect()
        });
        &AVAILABLE
    }

    /// The one that solvers and players use: the fastest, unless another has been chosen.
    pub fn chosen() -> Self {
        Self::available()[CHOSEN.load(Relaxed)]
    }

    /// Makes every solver and player in the process use this one.
    pub fn choose(self) {
        let index = Self::available().iter().position(|&other| other == self);
        CHOSEN.store(index.unwrap_or(0), Relaxed);
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: only `available` makes a `Vectors`, for features that the processor has.
        unsafe {
            match self.0 {
                #[cfg(target_arch = "x86_64")]
                BackEnd::Avx512 => registers::with_avx512(kernel),
                #[cfg(target_arch = "x86_64")]
                BackEnd::Avx2 => registers::with_avx2(kernel),
                BackEnd::Narrow => registers::with_narrow(kernel),
                BackEnd::Plain => kernel.run::<u8>(),
            }
        }
    }
}

impl fmt::Display for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2 => "avx2",
            BackEnd::Narrow => registers::NARROW,
            BackEnd::Plain => "plain",
        })
    }
}

/// The plain back end, a byte at a time, which says what the others must do.
impl Bytes for u8 {
    const WIDTH: usize = 1;
    fn load(bytes: &[u8]) -> Self {
        bytes[0]
    }
    fn store(self, bytes: &mut [u8]) {
        bytes[0] = self;
    }
    fn splat(byte: u8) -> Self {
        byte
    }
    fn look_up(self, table: &[u8; 16]) -> Self {
        debug_assert!(!(16..128).contains(&self));
        table[usize::from(self & 15)] & Self::exceeds(self, u8::MAX)
    }
    fn shift<const BITS: i32>(self) -> Self {
        self >> BITS
    }
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    fn sub(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    fn max(self, other: Self) -> Self {
        Ord::max(self, other)
    }
    fn min(self, other: Self) -> Self {
        Ord::min(self, other)
    }
    fn and(self, other: Self) -> Self {
        self & other
    }
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
    fn exceeds(self, other: Self) -> Self {
        u8::from(self as i8 > other as i8).wrapping_neg()
    }
    fn any(self) -> bool {
        self != 0
    }
}
