//! The places on the foundations, numbered so that they can be members of a [`Set`].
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

use super::Set;
use super::words::{Each, PerFoundation, Wide, Word};
use crate::rules::Area;
use crate::{Layout, Move, Rank};

/// The slots of one table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slots<W: Word = Wide> {
    pub all: Set<W>,
    /// The first slot of each foundation.
    pub firsts: Set<W>,
    pub foundations: usize,
    pub of_foundation: PerFoundation<W, Set<W>>,
    pub of_rank: [Set<W>; 16],
    pub rank: Each<W, u8>,
    pub foundation: Each<W, u8>,
    /// Which stack is the reserve, if the table has one.
    pub reserve: Option<usize>,
}

impl<W: Word> Slots<W> {
    /// Numbers the places of a game's sequences.
    fn new<'a>(sequences: impl Iterator<Item = &'a [Rank]>) -> Self {
        let mut slots = Self {
            all: Set::EMPTY,
            firsts: Set::EMPTY,
            foundations: 0,
            of_foundation: Default::default(),
            of_rank: Default::default(),
            rank: Each::of(0),
            foundation: Each::of(0),
            reserve: None,
        };
        let mut next = 0;
        for (foundation, sequence) in sequences.enumerate() {
            for rank in sequence {
                slots.of_rank[rank.index()] |= Set::of(next);
                slots.rank[next] = rank.get();
                slots.foundation[next] = foundation as u8;
                next += 1;
            }
            let row = Set::below(next) - slots.all;
            slots.all |= row;
            slots.of_foundation[foundation] = row;
            slots.firsts |= row - row.rest();
            slots.foundations += 1;
        }
        slots
    }

    /// The slots of a table, and those of them that are filled.
    pub fn of(layout: &Layout) -> (Self, Set<W>) {
        let mut slots =
            Self::new((0..layout.foundation_count()).map(|foundation| layout.sequence(foundation)));
        slots.reserve = layout.stack_of(Area::Reserve);
        let filled = slots.filled(|foundation| layout.height(foundation));
        (slots, filled)
    }

    /// The slots that are filled when each foundation has the given height.
    pub fn filled(&self, height: impl Fn(usize) -> usize) -> Set<W> {
        let rows = self.of_foundation[..self.foundations].iter().enumerate();
        rows.map(|(foundation, &row)| row - (row << height(foundation)))
            .collect()
    }

    /// Whether cards may be put on a stack.
    #[inline(always)]
    pub fn takes(&self, stack: usize) -> bool {
        self.reserve != Some(stack)
    }

    /// The move that plays the top card of a stack to `slot`.
    #[inline(always)]
    pub fn lift(&self, stack: usize, slot: usize) -> Move {
        let (pile, foundation) = (stack as u8, self.foundation[slot]);
        if self.takes(stack) {
            Move::PileToFoundation { pile, foundation }
        } else {
            Move::ReserveToFoundation(foundation)
        }
    }

    /// The transfer that turns one filling into another.
    pub fn transfer(&self, before: Set<W>, after: Set<W>) -> Move {
        let [from, to] =
            [before - after, after - before].map(|slot| self.foundation[slot.lowest()]);
        Move::Transfer { from, to }
    }

    /// Builds a layout's foundations as far as these slots.
    pub fn fill(&self, layout: &mut Layout, filled: Set<W>) {
        for (foundation, &row) in self.of_foundation[..self.foundations].iter().enumerate() {
            layout
                .foundations
                .set_height(foundation, (filled & row).len());
        }
    }

    /// The slots of each two foundations that have the same sequence, the earlier one first.
    pub fn twins(&self) -> impl Iterator<Item = (Set<W>, Set<W>)> {
        let rows = &self.of_foundation[..self.foundations];
        let ranks = |row: Set<W>| row.iter().map(|slot| self.rank[slot]);
        let pairs = (0..rows.len())
            .flat_map(move |f| rows[f + 1..].iter().map(move |&other| (rows[f], other)));
        pairs.filter(move |&(one, other)| !one.is_empty() && ranks(one).eq(ranks(other)))
    }

    /// The last slot of each foundation.
    #[inline(always)]
    pub fn lasts(&self) -> Set<W> {
        self.tops(self.all)
    }

    /// The slots that can be filled next.
    #[inline(always)]
    pub fn due(&self, filled: Set<W>) -> Set<W> {
        (filled << 1 | self.firsts) & (self.all - filled)
    }

    /// The last filled slot of each foundation that has one.
    #[inline(always)]
    pub fn tops(&self, filled: Set<W>) -> Set<W> {
        filled - ((filled - self.firsts) >> 1)
    }

    /// The lowest of `slots` in each foundation. Each foundation must have one.
    #[inline(always)]
    pub fn lowest_of(&self, slots: Set<W>) -> Set<W> {
        slots - Set::from_bits(slots.bits().minus(self.firsts.bits()))
    }

    /// The slots that take the same rank as `slot`, itself included.
    #[inline(always)]
    pub fn alike(&self, slot: usize) -> Set<W> {
        self.of_rank[usize::from(self.rank[slot])]
    }

    /// The slots of the foundation that `slot` is in.
    #[inline(always)]
    pub fn row(&self, slot: usize) -> Set<W> {
        self.of_foundation[usize::from(self.foundation[slot])]
    }

    /// The slots under `slot` in its foundation.
    #[inline(always)]
    pub fn under(&self, slot: usize) -> Set<W> {
        self.row(slot) & Set::below(slot)
    }
}
