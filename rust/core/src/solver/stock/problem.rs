//! A table with a stock, restated as two choices for each card: its slot and its pile.

use crate::model::words::{Each, Word};
use crate::model::{Set, Slots};
use crate::rules::MAX_WASTE_PILES;
use crate::solver::line::Line;
use crate::{Move, Table};

/// Cards are named by their *time*: first those on the piles, pile by pile from the bottom, then
/// the stock in order. So on any pile, a later card lies on an earlier one.
pub(super) struct Problem<'a, W: Word> {
    pub slots: &'a Slots<W>,
    pub filled: Set<W>,
    /// How many stacks there are. A reserve is the last, and takes no card.
    pub piles: usize,
    /// How many cards are on the piles already, and how many are not yet up in all.
    pub laid: usize,
    pub cards: usize,
    pub rank: Each<W, u8>,
    /// The cards that are on each pile already.
    pub laid_on: [Set<W>; MAX_WASTE_PILES],
}

/// A way to win: the card that fills each open slot, and the pile that each card waits on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Assignment<W: Word> {
    pub card: Each<W, u8>,
    pub pile: Each<W, u8>,
}

impl<W: Word> Assignment<W> {
    #[inline(always)]
    pub fn none() -> Self {
        Self {
            card: Each::of(0),
            pile: Each::of(0),
        }
    }
}

impl<'a, W: Word> Problem<'a, W> {
    pub fn new(table: &Table, slots: &'a Slots<W>) -> Self {
        let mut rank = Each::<W, _>::of(0);
        let mut laid_on = [Set::EMPTY; MAX_WASTE_PILES];
        let mut laid = 0;
        for (cards, set) in table.stacks().zip(&mut laid_on) {
            rank[laid..]
                .iter_mut()
                .zip(cards)
                .for_each(|(rank, card)| *rank = card.get());
            *set = Set::below(laid + cards.len()) - Set::below(laid);
            laid += cards.len();
        }
        rank[laid..]
            .iter_mut()
            .zip(table.stock())
            .for_each(|(rank, card)| *rank = card.get());
        let filled = slots.filled(|foundation| table.height(foundation));
        Self {
            slots,
            filled,
            piles: table.stack_count(),
            laid,
            cards: laid + table.stock().len(),
            rank,
            laid_on,
        }
    }

    pub fn open(&self) -> Set<W> {
        self.slots.all - self.filled
    }

    /// The cards of a rank.
    pub fn cards_of(&self, rank: u8) -> Set<W> {
        (0..self.cards)
            .filter(|&card| self.rank[card] == rank)
            .collect()
    }

    /// Plays an assignment out. Each card goes up as soon as it can, which never hurts once its
    /// slot is fixed.
    pub fn write_moves(&self, assignment: &Assignment<W>, line: &mut Line) {
        let slots = self.slots;
        line.moves.reserve(2 * self.cards - self.laid);
        let mut slot_of = Each::<W, _>::of(0u8);
        for slot in self.open() {
            slot_of[usize::from(assignment.card[slot]) % W::WIDTH] = slot as u8;
        }
        // Sets of at most one slot, so that an empty pile needs no special case.
        let mut top = [Set::EMPTY; MAX_WASTE_PILES];
        let mut under = Each::<W, _>::of(Set::EMPTY);
        let mut pile_of = Each::<W, _>::of(0u8);
        let (mut tops, mut filled) = (Set::EMPTY, self.filled);
        for (card, &slot) in slot_of[..self.cards].iter().enumerate() {
            let slot = usize::from(slot) % W::WIDTH;
            let from_stock = card >= self.laid;
            if from_stock && slots.due(filled).contains(slot) {
                filled |= Set::of(slot);
                line.play(Move::StockToFoundation(slots.foundation[slot]));
            } else {
                let pile = assignment.pile[card];
                under[slot] = std::mem::replace(&mut top[usize::from(pile & 7)], Set::of(slot));
                tops ^= under[slot] | Set::of(slot);
                pile_of[slot] = pile;
                if from_stock {
                    line.play(Move::StockToPile(pile));
                }
                if card + 1 != self.laid {
                    continue;
                }
            }
            while let Some(slot) = (slots.due(filled) & tops).first() {
                top[usize::from(pile_of[slot] & 7)] = under[slot];
                tops ^= under[slot] | Set::of(slot);
                filled |= Set::of(slot);
                line.play(slots.lift(pile_of[slot].into(), slot));
            }
        }
    }
}
