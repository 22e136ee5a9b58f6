//! Fans, or what the foundations still need, as stacks that are used up from the top.

use arrayvec::ArrayVec;

use super::dead_ends::Key;
use crate::model::Set;
use crate::model::words::{Each, Word};
use crate::rules::{Foundations, MAX_PILES};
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
    pub all: Set<W>,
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
    /// The slots that each card fits, and the cards that are wanted once each slot is filled.
    pub fits: Each<W, Set<W>>,
    pub opens: Each<W, Set<W>>,
    /// What `needs` was made from, and the rank that each slot lays bare, or 15.
    source: Option<(Foundations, Direction)>,
    next_rank: Each<W, u8>,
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
        let (fans, needs) = (&mut self.fans, &mut self.needs);
        let is_forwards = direction == Direction::Forwards;
        fans.renew(table.stacks(), !is_forwards, spare_lone, W::from(1));
        let is_known = |(foundations, way): &(Foundations, Direction)| {
            *way == direction && foundations.is_like(&table.foundations)
        };
        if !self.source.as_ref().is_some_and(is_known) || needs.first_digit != fans.next_digit {
            let lists = (0..table.foundation_count()).map(|f| table.unbuilt(f));
            needs.renew(lists, is_forwards, false, fans.next_digit);
            self.next_rank.fill(15);
            for slot in needs.all - needs.bottoms {
                self.next_rank[slot] = needs.rank[needs.change[slot].lowest()];
            }
            self.source = Some((table.foundations, direction));
        }
        for index in 0..fans.all.len() {
            self.fits[index] = needs.like(fans, index);
            self.opens[index] = fans.of_rank[usize::from(self.next_rank[index] & 15)];
        }
    }
}

impl<W: Word> Stacks<W> {
    /// `top_first` says which end of each list is used first. Lists of the lengths that the stacks
    /// had before, as in the next deal of a game, need only their ranks entered.
    #[inline(always)]
    fn renew<'a>(
        &mut self,
        lists: impl Iterator<Item = &'a [Rank]> + Clone,
        top_first: bool,
        spare_lone: bool,
        first_digit: Key<W>,
    ) {
        let lengths = || lists.clone().map(|list| list.len() as u8);
        if self.first_digit != first_digit || !lengths().eq(self.lengths.iter().copied()) {
            self.number(lengths().collect(), spare_lone, first_digit);
        }
        self.of_rank = Default::default();
        let mut listed = 0;
        for list in lists {
            for (level, rank) in list.iter().enumerate() {
                let level = if top_first {
                    list.len() - 1 - level
                } else {
                    level
                };
                let card = usize::from(self.by_stack[(listed + level) % W::WIDTH]) % W::WIDTH;
                self.of_rank[rank.index() % 16] |= Set::of(card);
                self.rank[card] = rank.get();
            }
            listed += list.len();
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
        self.all = Set::below(next);
        self.bottoms = Set::below(lengths.iter().filter(|&&length| length > 0).count());
        (self.lone, self.lengths) = (self.bottoms.only_if(spare_lone), lengths);
    }

    /// How many cards lie under each.
    pub fn levels(&self) -> Each<W, u8> {
        let mut levels = Each::<W, _>::of(0);
        for card in self.all - self.bottoms {
            levels[card] = levels[self.change[card].lowest()] + 1;
        }
        levels
    }

    /// For each card, the cards that need no try when it is free: itself, and those that *yield* to it.
    ///
    /// Pruning: a card yields to an equal one if the ranks from it down to its stack's bottom are
    /// the first ranks from the other one down. Take a winning line that plays it first, and pair
    /// those cards off. Giving the earlier move of each pair to the longer stack keeps both stacks
    /// in order, and so wins too. For a [`lone`](Self::lone) card this is the rule given there.
    pub fn settles(&self) -> Each<W, Set<W>> {
        let (mut settles, mut over) = (Each::of(Set::EMPTY), Each::<W, _>::of(Set::EMPTY));
        let upper = self.all - self.bottoms;
        (upper.iter()).for_each(|card| over[self.change[card].lowest()] = Set::of(card));
        for card in self.all {
            let mut yielding = self.lone;
            if upper.contains(card) && !self.lone.is_empty() {
                let under: Set<W> = settles[self.change[card].lowest()];
                yielding |= under.iter().map(|under| over[under]).collect();
            }
            settles[card] = Set::of(card) | yielding & self.like(self, card);
        }
        settles
    }

    /// The cards of the same rank as `card` of `other`.
    #[inline(always)]
    pub fn like(&self, other: &Self, card: usize) -> Set<W> {
        self.of_rank[usize::from(other.rank[card % W::WIDTH] & 15)]
    }
}
