//! Sets of cards or of slots. Only this file knows that a set is one machine word.

use std::fmt;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr, Sub, SubAssign,
};

/// A set of indices under [`Set::CAPACITY`].
///
/// `|`, `&`, `^` and `!` are the usual operations, and `a - b` is what `a` has and `b` lacks.
/// `<<` and `>>` add to every index and subtract from it, dropping those that fall out of range.
/// A `for` loop visits the members, lowest first. An index out of range panics.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct Set(u64);

impl Set {
    pub const CAPACITY: usize = u64::BITS as usize;
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(u64::MAX);

    /// The set that holds `index` alone.
    #[inline(always)]
    #[track_caller]
    pub const fn of(index: usize) -> Self {
        assert!(index < Self::CAPACITY, "the index is beyond a set");
        Self(1 << index)
    }

    /// All indices under `count`.
    #[inline(always)]
    #[track_caller]
    pub const fn below(count: usize) -> Self {
        assert!(count <= Self::CAPACITY, "the count is beyond a set");
        Self(!u64::MAX.unbounded_shl(count as u32))
    }

    /// The set in which bit `i` of `bits` stands for index `i`.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The set as a word, for hashing and for vector code.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    #[track_caller]
    pub const fn contains(self, index: usize) -> bool {
        self.meets(Self::of(index))
    }

    /// Whether the two sets have a member in common.
    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The lowest member, unless the set is empty.
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    /// The highest member, unless the set is empty.
    #[inline(always)]
    pub fn last(self) -> Option<usize> {
        self.0.checked_ilog2().map(|index| index as usize)
    }

    /// The lowest member of a set that must not be empty.
    #[inline(always)]
    #[track_caller]
    pub fn lowest(self) -> usize {
        self.first().expect("the set is empty")
    }

    /// The highest member of a set that must not be empty.
    #[inline(always)]
    #[track_caller]
    pub fn highest(self) -> usize {
        self.last().expect("the set is empty")
    }

    /// The set without its lowest member, if it has one.
    #[inline(always)]
    pub const fn rest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// The members, lowest first.
    #[inline(always)]
    pub const fn iter(self) -> Members {
        Members(self)
    }
}

/// The members of a [`Set`], lowest first.
#[derive(Clone)]
pub(crate) struct Members(Set);

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.0.first().inspect(|_| self.0 = self.0.rest())
    }
}

impl IntoIterator for Set {
    type Item = usize;
    type IntoIter = Members;

    #[inline(always)]
    fn into_iter(self) -> Members {
        self.iter()
    }
}

impl FromIterator<usize> for Set {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().map(Self::of).collect()
    }
}

/// Collecting sets gives their union.
impl FromIterator<Set> for Set {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl fmt::Debug for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $assign:ident $assign_method:ident $words:expr;)*) => {$(
        impl $name for Set {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($words(self.0, other.0))
            }
        }
        impl $assign for Set {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators! {
    BitOr bitor BitOrAssign bitor_assign u64::bitor;
    BitAnd bitand BitAndAssign bitand_assign u64::bitand;
    BitXor bitxor BitXorAssign bitxor_assign u64::bitxor;
    Sub sub SubAssign sub_assign |a: u64, b: u64| a & !b;
}

impl Not for Set {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Shl<usize> for Set {
    type Output = Self;
    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        Self(self.0.unbounded_shl(by as u32))
    }
}

impl Shr<usize> for Set {
    type Output = Self;
    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        Self(self.0.unbounded_shr(by as u32))
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::Set;

    #[test]
    fn sets_reach_their_last_index() {
        let set: Set = [63, 0, 5].into_iter().collect();
        assert_eq!(Vec::from_iter(set), [0, 5, 63]);
        assert_eq!((set.lowest(), set.highest(), set.len()), (0, 63, 3));
        assert_eq!(set - Set::below(6), Set::of(63));
        assert_eq!(Vec::from_iter(set << 1), [1, 6]);
        assert_eq!((Set::below(0), Set::below(64)), (Set::EMPTY, Set::FULL));
    }

    #[test]
    fn a_bad_index_is_never_masked() {
        assert!(catch_unwind(|| Set::of(64)).is_err());
        assert!(catch_unwind(|| Set::below(65)).is_err());
        assert!(catch_unwind(|| Set::FULL.contains(64)).is_err());
        assert!(catch_unwind(|| Set::EMPTY.lowest()).is_err());
        assert!(catch_unwind(|| Set::EMPTY.highest()).is_err());
    }
}
