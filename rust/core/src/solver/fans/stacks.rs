//! Fans, or what the foundations still need, as stacks that are used up from the top.

use arrayvec::ArrayVec;

use super::dead_ends::Key;
use crate::model::Set;
use crate::model::words::{Each, Word};
use crate::rules::{MAX_FOUNDATIONS, MAX_PILES};
use crate::{Layout, Rank};

/// Which way a search runs. Backwards it starts from the won table, and each move puts a
/// foundation's last card back on a fan, filling the fans from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Forwards, Self::Backwards];
}

/// Cards are numbered level by level from the bottom, so the highest bit of a set is the card with
/// most under it. The set of top cards is the whole state.
///
/// ```text
/// stacks, bottom first    2 9 8   4 7
/// card                    0 2 4   1 3        tops = {3, 4}, bottoms = {0, 1}
/// ```
///
/// A state also has a number, with a digit for each stack that counts the cards played from it. The
/// foundations' digits come after the fans'. With at most 64 cards, the fans need 34 bits and the
/// foundations 26. With 104 they need 55 and 42. So no two states share a number.
pub(super) struct Stacks<W: Word> {
    pub tops: Set<W>,
    pub bottoms: Set<W>,
    /// The cards with none under them, to which two pruning rules apply once they are uncovered.
    ///
    /// A lone card can wait while an equal card is free, because the two can trade places in any
    /// winning line. So it is tried only if all the free cards of its rank are lone, and then only
    /// one of them is.
    ///
    /// And it does not matter which fans hold a lone card. The foundations and the other cards fix
    /// the ranks of those that are left, so they are no part of a state's number.
    pub lone: Set<W>,
    pub of_rank: [Set<W>; 16],
    /// What playing a card changes in the set of tops: itself and the card under it.
    pub change: Each<W, Set<W>>,
    /// What playing a card adds to the state's number, and what a digit after these would be worth.
    pub digit: Each<W, Key<W>>,
    pub next_digit: Key<W>,
    pub rank: Each<W, u8>,
    pub stack: Each<W, u8>,
}

impl<W: Word> Stacks<W> {
    /// The fans and the foundations' needs, as one direction uses them up.
    #[inline(always)]
    pub fn of(table: &Layout, direction: Direction) -> (Self, Self) {
        Self::with_rules(table, direction, true)
    }

    /// The same, with the rules on lone cards or without. Only small tables can do without.
    #[inline(always)]
    pub fn with_rules(table: &Layout, direction: Direction, spare_lone: bool) -> (Self, Self) {
        let fans: ArrayVec<&[Rank], MAX_PILES> = table.piles().collect();
        let needs: ArrayVec<&[Rank], MAX_FOUNDATIONS> = (0..table.foundation_count())
            .map(|f| &table.sequence(f)[table.height(f)..])
            .collect();
        let fans = Self::new(
            &fans,
            direction == Direction::Backwards,
            spare_lone,
            W::from(1),
        );
        let needs = Self::new(
            &needs,
            direction == Direction::Forwards,
            false,
            fans.next_digit,
        );
        (fans, needs)
    }

    /// `top_first` says which end of each list is used first.
    #[inline(always)]
    fn new(lists: &[&[Rank]], top_first: bool, spare_lone: bool, first_digit: Key<W>) -> Self {
        let mut stacks = Self {
            tops: Set::EMPTY,
            bottoms: Set::EMPTY,
            lone: Set::EMPTY,
            of_rank: [Set::EMPTY; 16],
            change: Each::of(Set::EMPTY),
            digit: Each::of(W::ZERO),
            next_digit: first_digit,
            rank: Each::of(0),
            stack: Each::of(0),
        };
        let mut tops = [(Set::EMPTY, W::ZERO); MAX_PILES];
        for (list, (_, digit)) in lists.iter().zip(&mut tops) {
            *digit = stacks.next_digit;
            let values = (list.len() + usize::from(!spare_lone)).max(1);
            stacks.next_digit = stacks.next_digit * W::from(values as u64);
        }
        let mut next = 0;
        for level in 0..lists.iter().map(|list| list.len()).max().unwrap_or(0) {
            for (stack, (list, (top, digit))) in lists.iter().zip(&mut tops).enumerate() {
                if level < list.len() {
                    let rank = list[if top_first {
                        list.len() - 1 - level
                    } else {
                        level
                    }]
                    .get()
                        & 15;
                    let change = Set::of(next) | std::mem::replace(top, Set::of(next));
                    stacks.of_rank[usize::from(rank)] |= Set::of(next);
                    stacks.tops ^= change;
                    (stacks.change[next], stacks.rank[next], stacks.stack[next]) =
                        (change, rank, stack as u8);
                    stacks.digit[next] = if level == 0 && spare_lone {
                        W::ZERO
                    } else {
                        *digit
                    };
                    next += 1;
                }
            }
            if level == 0 {
                stacks.bottoms = stacks.tops;
            }
        }
        if spare_lone {
            stacks.lone = stacks.bottoms;
        }
        stacks
    }

    #[inline(always)]
    pub fn all(&self) -> Set<W> {
        self.of_rank.into_iter().collect()
    }

    /// How many cards lie under each.
    pub fn levels(&self) -> Each<W, u8> {
        let mut levels = Each::<W, _>::of(0);
        for card in self.all() - self.bottoms {
            levels[card] = levels[self.change[card].lowest()] + 1;
        }
        levels
    }

    /// The cards of the same rank as `card` of `other`.
    #[inline(always)]
    pub fn like(&self, other: &Self, card: usize) -> Set<W> {
        self.of_rank[usize::from(other.rank[card % W::WIDTH] & 15)]
    }
}
