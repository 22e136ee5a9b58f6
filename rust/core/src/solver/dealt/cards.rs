//! The cards of one pass, numbered in the order in which they reach the piles.

use crate::model::words::{Each, Word};
use crate::model::{Set, Slots};
use crate::rules::MAX_WASTE_PILES;
use crate::{Rank, Table};

/// First come the cards on the stacks, stack by stack from the bottom, and then the stock. So on any
/// stack, the highest card is the top one.
pub(super) struct Cards<W: Word> {
    pub ranks: Each<W, u8>,
    pub count: usize,
    /// How many are on the stacks already.
    pub laid: usize,
    /// The cards of each stack. Where the stock is dealt in rows, its cards are among them.
    pub stacks: [Set<W>; MAX_WASTE_PILES],
}

impl<W: Word> Cards<W> {
    pub fn of(table: &Table) -> Self {
        let (mut ranks, mut stacks, mut laid) = (Each::of(0), [Set::EMPTY; _], 0);
        let mut number = |first: usize, cards: &[Rank]| {
            ranks[first..]
                .iter_mut()
                .zip(cards)
                .for_each(|(rank, card)| *rank = card.get());
        };
        for (stack, cards) in stacks.iter_mut().zip(table.stacks()) {
            number(laid, cards);
            *stack = Set::below(cards.len()) << laid;
            laid += cards.len();
        }
        number(laid, table.stock());
        let count = laid + table.stock().len();
        if table.rules().deals_rows() {
            for (card, pile) in (laid..count).zip((0..table.pile_count()).cycle()) {
                stacks[pile] |= Set::of(card);
            }
        }
        Self {
            ranks,
            count,
            laid,
            stacks,
        }
    }
}

/// For each slot, those from which a foundation goes on with the same ranks, itself included.
///
/// Pruning: foundations that go on alike can swap all that follows, so one of them is enough to try.
pub(super) fn twins<W: Word>(slots: &Slots<W>, prunes: bool) -> Each<W, Set<W>> {
    let (mut twins, lasts) = (Each::of(Set::EMPTY), slots.lasts());
    for slot in (0..slots.all.len()).rev() {
        twins[slot] = match (prunes, lasts.contains(slot)) {
            (false, _) => Set::of(slot),
            (true, true) => slots.alike(slot) & lasts,
            (true, false) => slots.alike(slot) & (twins[slot + 1] - slots.firsts) >> 1,
        };
    }
    twins
}
