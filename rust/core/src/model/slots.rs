//! The places on the foundations, numbered so that a set of them is one machine word.
//!
//! A *slot* is one place in one foundation. Slots are numbered foundation by foundation, so the
//! slot after `x` is `x + 1` unless `x` ends its foundation. With foundations `A 2 3` and `2 4`:
//!
//! ```text
//! slot        0 1 2 3 4
//! rank        A 2 3 2 4
//! firsts      1 . . 1 .
//! of_rank[2]  . 1 . 1 .
//! ```

use crate::{Layout, Rank};

/// The set that holds `index` alone.
#[inline(always)]
pub(crate) const fn bit(index: usize) -> u64 {
    1 << (index & 63)
}

/// The set of all indices under `count`, which is at most 64.
#[inline(always)]
pub(crate) const fn first_bits(count: usize) -> u64 {
    if count >= 64 {
        u64::MAX
    } else {
        bit(count) - 1
    }
}

/// The lowest index in a set that is not empty.
#[inline(always)]
pub(crate) const fn lowest(set: u64) -> usize {
    set.trailing_zeros() as usize & 63
}

/// The highest index in a set that is not empty.
#[inline(always)]
pub(crate) const fn highest(set: u64) -> usize {
    (63 ^ set.leading_zeros() as usize) & 63
}

/// The size of a set.
#[inline(always)]
pub(crate) const fn count(set: u64) -> usize {
    set.count_ones() as usize
}

/// The indices in a set, lowest first.
#[inline(always)]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (set != 0).then(|| {
            let index = lowest(set);
            set &= set - 1;
            index
        })
    })
}

/// The slots of one table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slots {
    pub all: u64,
    /// The first slot of each foundation.
    pub firsts: u64,
    pub foundations: usize,
    pub of_foundation: [u64; 8],
    pub of_rank: [u64; 16],
    pub rank: [u8; 64],
    pub foundation: [u8; 64],
}

impl Slots {
    /// Numbers the places of at most 8 sequences, which hold at most 64 cards in all.
    pub fn new<'a>(sequences: impl Iterator<Item = &'a [Rank]>) -> Self {
        let mut slots = Self {
            all: 0,
            firsts: 0,
            foundations: 0,
            of_foundation: [0; 8],
            of_rank: [0; 16],
            rank: [0; 64],
            foundation: [0; 64],
        };
        let mut next = 0;
        for (foundation, sequence) in sequences.enumerate() {
            let first = next;
            for rank in sequence {
                slots.of_rank[usize::from(rank.get() & 15)] |= bit(next);
                slots.rank[next & 63] = rank.get();
                slots.foundation[next & 63] = foundation as u8;
                next += 1;
            }
            slots.all = first_bits(next);
            slots.of_foundation[foundation] = slots.all & !first_bits(first);
            slots.firsts |= bit(first) & slots.of_foundation[foundation];
            slots.foundations += 1;
        }
        slots
    }

    /// The slots of a table, and those of them that are filled.
    pub fn of(layout: &Layout) -> (Self, u64) {
        let slots =
            Self::new((0..layout.foundation_count()).map(|foundation| layout.sequence(foundation)));
        let filled = slots.filled(|foundation| layout.height(foundation));
        (slots, filled)
    }

    /// The slots that are filled when each foundation has the given height.
    pub fn filled(&self, height: impl Fn(usize) -> usize) -> u64 {
        (0..self.foundations).fold(0, |filled, foundation| {
            filled | first_bits(height(foundation)) << lowest(self.of_foundation[foundation])
        })
    }

    /// The last slot of each foundation.
    #[inline(always)]
    pub fn lasts(&self) -> u64 {
        self.firsts >> 1 | bit(highest(self.all))
    }

    /// The slots that can be filled next.
    #[inline(always)]
    pub fn due(&self, filled: u64) -> u64 {
        (filled << 1 | self.firsts) & !filled & self.all
    }

    /// The slots that take the same rank as `slot`, itself included.
    #[inline(always)]
    pub fn alike(&self, slot: usize) -> u64 {
        self.of_rank[usize::from(self.rank[slot & 63] & 15)]
    }

    /// The slots of the foundation that `slot` is in.
    #[inline(always)]
    pub fn row(&self, slot: usize) -> u64 {
        self.of_foundation[usize::from(self.foundation[slot & 63] & 7)]
    }
}
