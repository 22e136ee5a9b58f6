//! Fans, or what the foundations still need, as stacks that are used up from the top.

use crate::Rank;
use crate::model::Set;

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
pub(super) struct Stacks {
    pub tops: Set,
    pub bottoms: Set,
    pub of_rank: [Set; 16],
    /// What playing a card changes in the set of tops: itself and the card under it.
    pub change: [Set; 64],
    pub rank: [u8; 64],
    pub stack: [u8; 64],
}

impl Stacks {
    /// `top_first` says which end of each list is used first.
    #[inline(always)]
    pub fn new(lists: &[&[Rank]], top_first: bool) -> Self {
        let mut stacks = Self {
            tops: Set::EMPTY,
            bottoms: Set::EMPTY,
            of_rank: [Set::EMPTY; 16],
            change: [Set::EMPTY; 64],
            rank: [0; 64],
            stack: [0; 64],
        };
        let mut tops = [Set::EMPTY; crate::MAX_PILES];
        let mut next = 0;
        for level in 0..lists.iter().map(|list| list.len()).max().unwrap_or(0) {
            for (stack, (list, top)) in lists.iter().zip(&mut tops).enumerate() {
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
                    next += 1;
                }
            }
            if level == 0 {
                stacks.bottoms = stacks.tops;
            }
        }
        stacks
    }

    /// The cards of the same rank as `card` of `other`.
    #[inline(always)]
    pub fn like(&self, other: &Self, card: usize) -> Set {
        self.of_rank[usize::from(other.rank[card & 63] & 15)]
    }
}
