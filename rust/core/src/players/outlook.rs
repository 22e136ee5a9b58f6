//! What each use of the face-up card would cost, all worked out from one clearing of the piles.
//!
//! Putting a card on a pile adds one fact to the order of clearing: all that waits for that pile now
//! waits for the card too. So the piles need not be cleared again. The sums are those of
//! [`Purposes::cost`], but are taken in another order, and so may differ by [`ROUNDING`].

use arrayvec::ArrayVec;

use super::purposes::{BREAK, DELAY, Order, Purposes, SHUT, STRAY, URGENCY};
use crate::model::words::Word;
use crate::model::{Labels, Set, Slots};
use crate::rules::MAX_CARDS;

/// The most by which an estimate differs from the cost, as a share of one more than it.
pub(super) const ROUNDING: f32 = 2e-5;

/// In place of a card: none need leave the pile, or there is no such pile.
const NO_CARD: u8 = 0;
const NO_PILE: u8 = 1;
const FIRST_CARD: usize = 2;

/// A row of undealt slots.
struct Gap<W: Word, const N: usize> {
    slots: Set<W>,
    before: Set<W>,
    urgency: f32,
    /// For each ordinary pile, the deepest card that must leave first.
    deepest: [u8; N],
}

/// At most `N` ordinary piles, when a card of one rank is about to be played.
pub(super) struct Outlook<'a, W: Word, const N: usize> {
    purposes: &'a Purposes<W>,
    slots: &'a Slots<W>,
    on_pile: [Set<W>; N],
    reserved: Set<W>,
    /// All that must go up before each card of those piles or the reserve has, itself included.
    needs: ArrayVec<Set<W>, MAX_CARDS>,
    gaps: ArrayVec<Gap<W, N>, MAX_CARDS>,
    /// The undealt slots that need a pile, by how many others of their rank will be left.
    sharing: [Set<W>; 4],
    strays: f32,
    /// Working memory: for each card, the chance that its pile is shut until it has left.
    shut: [f32; 128],
}

impl<'a, W: Word, const N: usize> Outlook<'a, W, N> {
    #[inline(always)]
    pub fn new(purposes: &'a Purposes<W>, slots: &'a Slots<W>) -> Self {
        Self {
            purposes,
            slots,
            on_pile: [Set::EMPTY; N],
            reserved: Set::EMPTY,
            needs: ArrayVec::new(),
            gaps: ArrayVec::new(),
            sharing: [Set::EMPTY; _],
            strays: 0.0,
            shut: [1.0; _],
        }
    }

    /// Takes in the order of clearing, before a card is played that fits the slots `alike`.
    #[inline(always)]
    pub fn survey(&mut self, order: &Order<W>, alike: Set<W>) {
        let (purposes, undealt) = (self.purposes, self.purposes.labels.undealt);
        let (strays, welcome) = purposes.kings_sequences(self.slots);
        (self.strays, self.shut[usize::from(NO_CARD)]) = (STRAY * strays as f32, SHUT[0]);
        for of_rank in self.slots.of_rank {
            let left = (of_rank & undealt).len() + 1 - usize::from(of_rank == alike);
            self.sharing[left.clamp(2, 5) - 2] |= (of_rank & undealt) - welcome;
        }
        let (mut firsts, mut none) = ([0; N], [NO_PILE; N]);
        for (index, pile) in purposes.ordinary_piles().enumerate() {
            (self.on_pile[index], none[index]) = (order.on_pile[pile], NO_CARD);
            firsts[index] = FIRST_CARD + self.needs.len() - 1;
            for card in purposes.labels.pile(pile) {
                self.needs.push(order.needs[card]);
            }
        }
        self.reserved = (self.slots.reserve).map_or(Set::EMPTY, |stack| order.on_pile[stack]);
        for card in self.reserved {
            self.needs.push(order.needs[card]);
        }
        for &(slots, before) in &order.gaps {
            let mut deepest = none;
            for index in 0..N {
                let depth = (before & self.on_pile[index]).len();
                deepest[index] |= ((firsts[index] + depth) * usize::from(depth > 0)) as u8;
            }
            let urgency = self.urgency(slots);
            self.gaps.push(Gap {
                slots,
                before,
                urgency,
                deepest,
            });
        }
    }

    #[inline(always)]
    fn urgency(&self, slots: Set<W>) -> f32 {
        let mut tenths = 0;
        for (sharing, urgency) in self.sharing.iter().zip(URGENCY) {
            tenths += (10.0 * urgency + 0.5) as i32 * (slots & *sharing).len() as i32;
        }
        0.1 * tenths as f32
    }

    /// The cost of the cards in `lying` that are not covered by the card before them.
    #[inline(always)]
    fn breaks(&self, lying: Set<W>, (index, card): (usize, Set<W>)) -> f32 {
        let count = |cards: Set<W>| (cards - ((cards << 1) - self.slots.firsts)).len() as i32;
        let mut breaks = count(self.reserved & lying);
        for (other, &cards) in self.on_pile.iter().enumerate() {
            breaks += count(cards & lying | card.only_if(other == index));
        }
        BREAK * breaks as f32
    }

    /// Enters each card's chance, if those that wait for `cards` wait for `added` too. Gives the
    /// cost of the waits.
    #[inline(always)]
    fn wait(&mut self, undealt: Set<W>, cards: Set<W>, added: Set<W>) -> f32 {
        let mut waits = 0;
        for (shut, &needs) in self.shut[FIRST_CARD..].iter_mut().zip(&self.needs) {
            let wait = ((needs | added.only_if(needs.meets(cards))) & undealt).len();
            (*shut, waits) = (SHUT[wait % 256], waits + wait as i32);
        }
        DELAY * waits as f32
    }

    /// The chance that no pile takes a gap's card, if each is shut with at least this chance.
    #[inline(always)]
    fn risk(&self, gap: &Gap<W, N>, least: &[f32; N]) -> f32 {
        let mut risk = 1.0;
        for (&deepest, &least) in gap.deepest.iter().zip(least) {
            let shut = self.shut[usize::from(deepest & 127)];
            risk *= if shut > least { shut } else { least };
        }
        risk
    }

    /// About the cost with the card for `slot` on the ordinary pile of this index, which welcomes it.
    #[inline(always)]
    pub fn on_pile(&mut self, (gap, slot): (usize, usize), index: usize) -> f32 {
        let (card, cards) = (Set::of(slot), self.on_pile[index]);
        let lower = self.gaps[gap].slots & Set::below(slot);
        let (added, undealt) = (
            self.gaps[gap].before | lower,
            self.purposes.labels.undealt - card,
        );
        let wait = (added & undealt).len();
        let mut cost = self.wait(undealt, cards, added) + DELAY * wait as f32;
        // A gap may wait for the card, or for the pile and so for the card and all before it.
        let (own, mut least) = (&self.gaps[gap], [[0.0; N]; 2]);
        for (least, &deepest) in least[1].iter_mut().zip(&own.deepest) {
            *least = self.shut[usize::from(deepest & 127)];
        }
        least[1][index] = SHUT[wait % 256];
        for gap in &self.gaps {
            cost +=
                gap.urgency * self.risk(gap, &least[usize::from(gap.before.meets(cards | card))]);
        }
        // The card cuts its own gap in two.
        cost += (self.urgency(lower) - own.urgency) * self.risk(own, &least[0]);
        cost += self.urgency(own.slots - lower - card) * self.risk(own, &least[1]);
        cost + self.strays + self.breaks(Set::FULL, (index, card))
    }

    /// About the cost of the table `after`, on which the card has gone up with all that could
    /// follow it. None of those may have come from the kings' pile.
    #[inline(always)]
    pub fn gone_up(&mut self, (gap, slot): (usize, usize), after: &Labels<W>) -> f32 {
        let mut cost = self.wait(after.undealt, Set::EMPTY, Set::EMPTY);
        for gap in &self.gaps {
            cost += gap.urgency * self.risk(gap, &[0.0; N]);
        }
        cost -= self.urgency(Set::of(slot)) * self.risk(&self.gaps[gap], &[0.0; N]);
        cost + self.strays + self.breaks(!after.filled, (0, Set::EMPTY))
    }
}
