//! A table with a stock, restated as two choices for each card: its slot and its pile.

use multiversion::multiversion;

use crate::model::words::{Each, Word};
use crate::model::{Set, Slots};
use crate::rules::MAX_WASTE_PILES;
use crate::solver::line::{Line, Playing};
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
        #[multiversion(targets("x86_64+bmi1+bmi2+lzcnt+popcnt"))]
        fn with_bit_instructions<'a, W: Word>(
            problem: &Problem<'a, W>,
            assignment: &Assignment<W>,
            line: &mut Line,
        ) {
            line.play_out(
                #[inline(always)]
                |playing| problem.play_out(assignment, playing),
            );
        }
        with_bit_instructions(self, assignment, line);
    }

    #[inline(always)]
    fn play_out(&self, assignment: &Assignment<W>, playing: &mut Playing) -> Option<()> {
        let (slots, mut waste) = (self.slots, Waste::default());
        let mut slot_of = Each::<W, _>::of(0u8);
        for slot in self.open() {
            slot_of[usize::from(assignment.card[slot]) % W::WIDTH] = slot as u8;
        }
        let (mut due, later) = (slots.due(self.filled), slots.all - slots.firsts);
        let reserve = slots.reserve.map_or(u8::MAX, |stack| stack as u8);
        let slot_of = slot_of[..self.cards]
            .iter()
            .map(|&slot| usize::from(slot) % W::WIDTH);
        let mut cards = slot_of.zip(assignment.pile.iter().copied());
        let mut tops = Set::EMPTY;
        for (slot, pile) in cards.by_ref().take(self.laid) {
            tops ^= waste.lay(slot, pile);
        }
        loop {
            while let Some(slot) = (due & tops).first() {
                let (pile, foundation) = (waste.pile[slot], slots.foundation[slot]);
                tops ^= waste.lift(slot);
                due ^= Set::of(slot) | Set::of(slot) << 1 & later;
                if pile == reserve {
                    playing.play(Move::ReserveToFoundation(foundation))?;
                } else {
                    playing.play(Move::PileToFoundation { pile, foundation })?;
                }
            }
            // Laying a card frees no other, so this goes on until one goes up.
            loop {
                let Some((slot, pile)) = cards.next() else {
                    return Some(());
                };
                if due.contains(slot) {
                    due ^= Set::of(slot) | Set::of(slot) << 1 & later;
                    playing.play(Move::StockToFoundation(slots.foundation[slot]))?;
                    break;
                }
                tops ^= waste.lay(slot, pile);
                playing.play(Move::StockToPile(pile))?;
            }
        }
    }
}

/// The piles, with each card named by its slot. Their cards are kept as sets of at most one slot, so
/// that an empty pile needs no special case.
#[derive(Default)]
struct Waste<W: Word> {
    top: [Set<W>; MAX_WASTE_PILES],
    under: Each<W, Set<W>>,
    pile: Each<W, u8>,
}

/// Both moves give what they change in the set of top cards.
impl<W: Word> Waste<W> {
    #[inline(always)]
    fn lay(&mut self, slot: usize, pile: u8) -> Set<W> {
        let under = std::mem::replace(&mut self.top[usize::from(pile & 7)], Set::of(slot));
        (self.under[slot], self.pile[slot]) = (under, pile);
        under | Set::of(slot)
    }

    #[inline(always)]
    fn lift(&mut self, slot: usize) -> Set<W> {
        self.top[usize::from(self.pile[slot] & 7)] = self.under[slot];
        self.under[slot] | Set::of(slot)
    }
}
