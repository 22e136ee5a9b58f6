//! The two widths of a search. Each search is written once, over a [`Word`] with a bit for each card.
//!
//! One word for every game would be simpler, but would double each table that a one-deck search
//! clears or copies. Code that is not hot uses [`Wide`] for every game, which is the default.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::ops::{Add, BitAnd, BitOr, BitXor, Deref, DerefMut, Mul, Not, Sub};

use crate::Layout;

/// For games of up to 64 cards and 8 foundations.
pub(crate) type Narrow = u64;
/// For every game.
pub(crate) type Wide = u128;

impl Layout {
    #[inline]
    pub(crate) fn is_narrow(&self) -> bool {
        self.cards_in_all() <= Narrow::WIDTH && self.foundation_count() <= 8
    }
}

/// Works out an expression with the type `W` standing for the narrowest word that fits a layout.
macro_rules! by_width {
    ($layout:expr, $word:ident => $work:expr) => {
        if $layout.is_narrow() {
            type $word = $crate::model::words::Narrow;
            $work
        } else {
            type $word = $crate::model::words::Wide;
            $work
        }
    };
}
pub(crate) use by_width;

/// An unsigned number that is kept in as few bytes as a width allows.
pub(crate) trait Packed: Copy + Debug + Default + Ord + Hash {
    /// Keeps the low bits that fit.
    fn pack(number: u64) -> Self;
    fn unpack(self) -> u64;
}

macro_rules! packed {
    ($($type:ty),+) => {$(
        impl Packed for $type {
            #[inline(always)]
            fn pack(number: u64) -> Self {
                number as Self
            }
            #[inline(always)]
            fn unpack(self) -> u64 {
                self.into()
            }
        }
    )+};
}

packed!(u16, u32, u64);

/// The bits of a [`Set`](super::Set), and the sizes that go with them.
pub(crate) trait Word:
    Copy
    + Debug
    + Default
    + Ord
    + Hash
    + From<u64>
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + 'static
{
    /// How many bits it has.
    const WIDTH: usize;
    const ZERO: Self;
    const ONES: Self;
    type Half: Packed;
    type Quarter: Packed;
    type Each<T: Copy>: Array<T>;
    type UpTo<T: Copy>: Array<T>;
    type PerFoundation<T: Copy>: Array<T>;

    /// The shifts drop what falls out of range, however far they go.
    fn raised(self, by: usize) -> Self;
    fn lowered(self, by: usize) -> Self;
    fn minus(self, other: Self) -> Self;
    fn ones(self) -> usize;
    fn zeros_below(self) -> usize;
    fn zeros_above(self) -> usize;

    /// These 64 bits in every part of the word.
    #[inline(always)]
    fn repeated(bits: u64) -> Self {
        Self::from(bits) | Self::from(bits).raised(64)
    }

    /// A hash, which leaves a word of up to 64 bits as it is.
    #[inline(always)]
    fn folded(self) -> u64 {
        let bits: u128 = self.into();
        bits as u64 ^ ((bits >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

macro_rules! word {
    ($type:ty, $half:ty, $quarter:ty, foundations: $foundations:literal) => {
        impl Word for $type {
            const WIDTH: usize = Self::BITS as usize;
            const ZERO: Self = 0;
            const ONES: Self = Self::MAX;
            type Half = $half;
            type Quarter = $quarter;
            type Each<T: Copy> = [T; <$type>::BITS as usize];
            type UpTo<T: Copy> = [T; <$type>::BITS as usize + 1];
            type PerFoundation<T: Copy> = [T; $foundations];

            #[inline(always)]
            fn raised(self, by: usize) -> Self {
                self.unbounded_shl(by as u32)
            }
            #[inline(always)]
            fn lowered(self, by: usize) -> Self {
                self.unbounded_shr(by as u32)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn ones(self) -> usize {
                self.count_ones() as usize
            }
            #[inline(always)]
            fn zeros_below(self) -> usize {
                self.trailing_zeros() as usize
            }
            #[inline(always)]
            fn zeros_above(self) -> usize {
                self.leading_zeros() as usize
            }
        }
    };
}

word!(Narrow, u32, u16, foundations: 8);
word!(Wide, u64, u32, foundations: 13);

/// An array of any length.
pub(crate) trait Array<T>: Copy + AsRef<[T]> + AsMut<[T]> {
    fn of(item: T) -> Self;
}

impl<T: Copy, const N: usize> Array<T> for [T; N] {
    #[inline(always)]
    fn of(item: T) -> Self {
        [item; N]
    }
}

/// Defines arrays whose lengths follow from the width. They dereference to slices.
macro_rules! arrays {
    ($($(#[$doc:meta])+ $name:ident;)+) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy)]
        pub(crate) struct $name<W: Word, T: Copy>(W::$name<T>);

        #[allow(dead_code, reason = "not every length is made in both ways")]
        impl<W: Word, T: Copy> $name<W, T> {
            #[inline(always)]
            pub fn of(item: T) -> Self {
                Self(Array::of(item))
            }

            #[inline(always)]
            pub fn from_fn(item: impl Fn(usize) -> T) -> Self {
                let mut all = Self::of(item(0));
                for (index, place) in all.iter_mut().enumerate() {
                    *place = item(index);
                }
                all
            }
        }

        impl<W: Word, T: Copy + Default> Default for $name<W, T> {
            #[inline(always)]
            fn default() -> Self {
                Self::of(T::default())
            }
        }

        impl<W: Word, T: Copy> Deref for $name<W, T> {
            type Target = [T];
            #[inline(always)]
            fn deref(&self) -> &[T] {
                self.0.as_ref()
            }
        }

        impl<W: Word, T: Copy> DerefMut for $name<W, T> {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut [T] {
                self.0.as_mut()
            }
        }

        impl<W: Word, T: Copy + Eq> Eq for $name<W, T> {}

        impl<W: Word, T: Copy + PartialEq> PartialEq for $name<W, T> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                **self == **other
            }
        }

        impl<W: Word, T: Copy + Hash> Hash for $name<W, T> {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                T::hash_slice(self, state);
            }
        }

        impl<W: Word, T: Copy + Debug> Debug for $name<W, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                (**self).fmt(f)
            }
        }
    )+};
}

arrays! {
    /// An item for each card or slot.
    Each;
    /// An item for each number of cards, from none to all.
    UpTo;
    /// An item for each foundation.
    PerFoundation;
}
