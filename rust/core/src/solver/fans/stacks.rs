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
#[derive(Clone, Default)]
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
    /// The cards stack by stack from the bottom, and what their numbering follows from.
    by_stack: Each<W, u8>,
    lengths: ArrayVec<u8, MAX_PILES>,
    first_digit: Key<W>,
}

/// The fans and the foundations' needs, as one direction uses them up.
#[derive(Default)]
pub(super) struct Sides<W: Word> {
    pub fans: Stacks<W>,
    pub needs: Stacks<W>,
}

impl<W: Word> Sides<W> {
    pub fn of(table: &Layout, direction: Direction) -> Self {
        let mut sides = Self::default();
        sides.renew(table, direction, true);
        sides
    }

    /// Enters another table. `spare_lone`, which must be the same each time, says whether the rules
    /// on lone cards apply. Only small tables can do without.
    #[inline]
    pub fn renew(&mut self, table: &Layout, direction: Direction, spare_lone: bool) {
        let fans: ArrayVec<&[Rank], MAX_PILES> = table.stacks().collect();
        let needs: ArrayVec<&[Rank], MAX_FOUNDATIONS> = (0..table.foundation_count())
            .map(|f| &table.sequence(f)[table.height(f)..])
            .collect();
        let is_forwards = direction == Direction::Forwards;
        self.fans.renew(&fans, !is_forwards, spare_lone, W::from(1));
        self.needs
            .renew(&needs, is_forwards, false, self.fans.next_digit);
    }
}

impl<W: Word> Stacks<W> {
    /// `top_first` says which end of each list is used first. Lists of the lengths that the stacks
    /// had before, as in the next deal of a game, need only their ranks entered.
    #[inline(always)]
    fn renew(&mut self, lists: &[&[Rank]], top_first: bool, spare_lone: bool, first_digit: Key<W>) {
        let lengths = || lists.iter().map(|list| list.len() as u8);
        if self.first_digit != first_digit || !lengths().eq(self.lengths.iter().copied()) {
            self.number(lengths().collect(), spare_lone, first_digit);
        }
        self.of_rank = Default::default();
        let mut cards = self.by_stack.iter();
        for list in lists {
            for (level, &card) in (0..list.len()).zip(&mut cards) {
                let rank = list[if top_first {
                    list.len() - 1 - level
                } else {
                    level
                }]
                .get()
                    & 15;
                let card = usize::from(card) % W::WIDTH;
                self.of_rank[usize::from(rank)] |= Set::of(card);
                self.rank[card] = rank;
            }
        }
    }

    fn number(&mut self, lengths: ArrayVec<u8, MAX_PILES>, spare_lone: bool, first_digit: Key<W>) {
        (self.first_digit, self.next_digit, self.tops) = (first_digit, first_digit, Set::EMPTY);
        // For each stack: its top card so far, its digit, and where its cards are listed.
        let (mut stacks, mut listed) = (ArrayVec::<_, MAX_PILES>::new(), 0);
        for length in lengths.iter().copied().map(usize::from) {
            stacks.push((Set::EMPTY, self.next_digit, listed));
            let values = (length + usize::from(!spare_lone)).max(1);
            self.next_digit = self.next_digit * W::from(values as u64);
            listed += length;
        }
        let mut next = 0;
        for level in 0..lengths.iter().copied().max().unwrap_or(0) {
            for (stack, (top, digit, listed)) in stacks.iter_mut().enumerate() {
                if level < lengths[stack] {
                    self.change[next] = Set::of(next) | std::mem::replace(top, Set::of(next));
                    self.tops ^= self.change[next];
                    self.stack[next] = stack as u8;
                    self.digit[next] = if level == 0 && spare_lone {
                        W::ZERO
                    } else {
                        *digit
                    };
                    self.by_stack[*listed + usize::from(level)] = next as u8;
                    next += 1;
                }
            }
        }
        self.bottoms = Set::below(lengths.iter().filter(|&&length| length > 0).count());
        (self.lone, self.lengths) = (self.bottoms.only_if(spare_lone), lengths);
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
