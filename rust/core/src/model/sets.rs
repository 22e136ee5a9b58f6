//! Sets of cards or of slots, each in one [`Word`].

use std::fmt;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr, Sub, SubAssign,
};

use super::words::{Narrow, Wide, Word};

/// A set of ranks, piles or other things of which there are few.
pub(crate) type Few = Set<Narrow>;

/// A set of indices under [`Word::WIDTH`].
///
/// `|`, `&`, `^` and `!` are the usual operations, and `a - b` is what `a` has and `b` lacks.
/// `<<` and `>>` add to every index and subtract from it, dropping those that fall out of range.
/// A `for` loop visits the members, lowest first. An index out of range panics.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct Set<W: Word = Wide>(W);

impl<W: Word> Set<W> {
    pub const EMPTY: Self = Self(W::ZERO);
    pub const FULL: Self = Self(W::ONES);

    /// The set that holds `index` alone.
    #[inline(always)]
    #[track_caller]
    pub fn of(index: usize) -> Self {
        assert!(index < W::WIDTH, "the index is beyond a set");
        Self(W::from(1).raised(index))
    }

    /// All indices under `count`.
    #[inline(always)]
    #[track_caller]
    pub fn below(count: usize) -> Self {
        assert!(count <= W::WIDTH, "the count is beyond a set");
        Self(!W::ONES.raised(count))
    }

    /// The set in which bit `i` of `bits` stands for index `i`.
    #[inline(always)]
    pub fn from_bits(bits: W) -> Self {
        Self(bits)
    }

    /// The set as a word, for hashing and for vector code.
    #[inline(always)]
    pub fn bits(self) -> W {
        self.0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == W::ZERO
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.ones()
    }

    #[inline(always)]
    #[track_caller]
    pub fn contains(self, index: usize) -> bool {
        self.meets(Self::of(index))
    }

    /// Whether the two sets have a member in common.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != W::ZERO
    }

    /// The lowest member, unless the set is empty.
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        (self.0 != W::ZERO).then(|| self.0.zeros_below())
    }

    /// The highest member, unless the set is empty.
    #[inline(always)]
    pub fn last(self) -> Option<usize> {
        (self.0 != W::ZERO).then(|| W::WIDTH - 1 - self.0.zeros_above())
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
    pub fn rest(self) -> Self {
        Self(self.0 & self.0.minus(W::from(1)))
    }

    /// All indices up to the lowest member, itself included.
    #[inline(always)]
    pub fn up_to_lowest(self) -> Self {
        Self(self.0 ^ self.0.minus(W::from(1)))
    }

    /// The set if the condition holds, and else the empty one, without a branch.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::EMPTY)
    }

    /// The members, lowest first.
    #[inline(always)]
    pub fn iter(self) -> Members<W> {
        Members(self)
    }
}

/// The members of a [`Set`], lowest first.
#[derive(Clone)]
pub(crate) struct Members<W: Word>(Set<W>);

impl<W: Word> Iterator for Members<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.0.first().inspect(|_| self.0 = self.0.rest())
    }
}

impl<W: Word> IntoIterator for Set<W> {
    type Item = usize;
    type IntoIter = Members<W>;

    #[inline(always)]
    fn into_iter(self) -> Members<W> {
        self.iter()
    }
}

impl<W: Word> FromIterator<usize> for Set<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().map(Self::of).collect()
    }
}

/// Collecting sets gives their union.
impl<W: Word> FromIterator<Self> for Set<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl<W: Word> fmt::Debug for Set<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $assign:ident $assign_method:ident $words:expr;)*) => {$(
        impl<W: Word> $name for Set<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($words(self.0, other.0))
            }
        }
        impl<W: Word> $assign for Set<W> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators! {
    BitOr bitor BitOrAssign bitor_assign W::bitor;
    BitAnd bitand BitAndAssign bitand_assign W::bitand;
    BitXor bitxor BitXorAssign bitxor_assign W::bitxor;
    Sub sub SubAssign sub_assign |a: W, b: W| a & !b;
}

impl<W: Word> Not for Set<W> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<W: Word> Shl<usize> for Set<W> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        Self(self.0.raised(by))
    }
}

impl<W: Word> Shr<usize> for Set<W> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        Self(self.0.lowered(by))
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::Few as Set;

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
