//! What the `kings` player means each waste card for, and how well that leaves the piles.

use multiversion::multiversion;

use crate::model::clearing::{Clearing, clear};
use crate::model::slots::{Slots, bit, count, highest, lowest, members};
use crate::players::learned::Place;
use crate::{MAX_CARDS, MAX_FOUNDATIONS, MAX_WASTE_PILES, Random, View};

/// The chance that a pile which could take a card now will not when the card comes.
const CLOSING: f32 = 0.25;
/// The weight of a slot without a pile, by how many stock cards of its rank can share the trouble.
const URGENCY: [f32; 4] = [1.0, 0.6, 0.4, 0.3];
/// The cost of a waste card that is not covered by the card before it in its sequence.
const BREAK: f32 = 0.05;
/// The cost of each stock card that a waste card has to wait for.
const DELAY: f32 = 0.004;
/// The cost of a card on the kings' pile that is not meant for one of its sequences.
const STRAY: f32 = 100.0;
/// The nodes that finding labels for a table may take.
const CLEARING_NODES: u64 = 5_000;

/// Waste cards are numbered as they arrive, so a pile is a set whose highest member is on top.
#[derive(Clone, Copy)]
pub(super) struct Labels {
    piles: [u64; MAX_WASTE_PILES],
    pile_count: usize,
    /// The pile that is kept for the kings.
    pub kings: Option<usize>,
    arrived: u8,
    /// The slot that each card is meant for.
    slot: [u8; MAX_CARDS],
    /// The card and the pile that each slot in `waste` is waiting for.
    holder: [(u8, u8); MAX_CARDS],
    waste: u64,
    pub filled: u64,
}

impl Labels {
    /// Some labels under which the piles can be cleared, if any are found.
    pub fn find(
        slots: &Slots,
        view: &View,
        kings: Option<usize>,
        random: &mut Random,
    ) -> Option<Self> {
        let filled = slots.filled(|foundation| view.height(foundation));
        let mut nodes = CLEARING_NODES;
        let Clearing::Possible(order) =
            clear(slots, filled, view.piles(), Some(random), &mut nodes)
        else {
            return None;
        };
        let mut labels = Self {
            piles: [0; MAX_WASTE_PILES],
            pile_count: view.pile_count(),
            kings,
            arrived: 0,
            slot: [0; MAX_CARDS],
            holder: [(0, 0); MAX_CARDS],
            waste: 0,
            filled,
        };
        order
            .iter()
            .rev()
            .for_each(|&(pile, slot)| labels.push(pile.into(), slot.into()));
        Some(labels)
    }

    /// The slots whose cards are still in the stock.
    pub fn undealt(&self, slots: &Slots) -> u64 {
        slots.all & !self.filled & !self.waste
    }

    /// The piles but the kings'.
    pub fn ordinary_piles(&self) -> impl Iterator<Item = usize> {
        (0..self.pile_count).filter(|&pile| self.kings != Some(pile))
    }

    /// A pile's slots, from the bottom up.
    pub fn pile(&self, pile: usize) -> impl Iterator<Item = usize> {
        members(self.piles[pile]).map(|card| self.slot[card].into())
    }

    fn top(&self, pile: usize) -> Option<usize> {
        (self.piles[pile] != 0).then(|| self.slot[highest(self.piles[pile])].into())
    }

    pub fn push(&mut self, pile: usize, slot: usize) {
        let card = self.arrived;
        self.arrived += 1;
        self.piles[pile] |= bit(card.into());
        self.slot[usize::from(card)] = slot as u8;
        self.holder[slot] = (card, pile as u8);
        self.waste |= bit(slot);
    }

    /// Plays a top card whose slot is due, and gives its pile and slot.
    pub fn raise(&mut self, slots: &Slots) -> Option<(usize, usize)> {
        let due = |pile| {
            let top = self
                .top(pile)
                .filter(|&top| slots.due(self.filled) & bit(top) != 0);
            Some((pile, top?))
        };
        let (pile, slot) = (0..self.pile_count).find_map(due)?;
        self.piles[pile] ^= bit(highest(self.piles[pile]));
        self.waste ^= bit(slot);
        self.filled |= bit(slot);
        Some((pile, slot))
    }

    /// Exchanges what the waste card for `one` and the waste or stock card for `other` are meant for.
    pub fn exchange(&mut self, one: usize, other: usize) {
        self.slot[usize::from(self.holder[one].0)] = other as u8;
        if self.waste & bit(other) == 0 {
            self.waste ^= bit(one) | bit(other);
        } else {
            self.slot[usize::from(self.holder[other].0)] = one as u8;
        }
        self.holder.swap(one, other);
    }

    /// The cards that lie on the card that follows them, and those that they lie on.
    pub fn runs(&self, slots: &Slots, pile: usize) -> u64 {
        let pairs = self.pile(pile).zip(self.pile(pile).skip(1));
        pairs
            .filter(|&(lower, upper)| lower == upper + 1 && slots.firsts & bit(lower) == 0)
            .fold(0, |runs, (lower, upper)| runs | bit(lower) | bit(upper))
    }

    /// How awkward the piles are: mostly, how many stock cards have no pile that could take them
    /// without a block. Infinite if the piles block each other already.
    pub fn cost(&self, slots: &Slots) -> f32 {
        #[multiversion(targets("x86_64+bmi1+lzcnt+popcnt"))]
        fn with_bit_instructions(labels: &Labels, slots: &Slots) -> f32 {
            labels.weigh(slots)
        }
        with_bit_instructions(self, slots)
    }

    #[inline(always)]
    fn weigh(&self, slots: &Slots) -> f32 {
        let undealt = self.undealt(slots);
        // Clear the piles in thought, noting for each slot all that must go up before it.
        let mut before = [0u64; MAX_CARDS];
        let mut rows = [0u64; MAX_FOUNDATIONS];
        let mut above = [0u64; MAX_WASTE_PILES];
        let mut on_pile = [0u64; MAX_WASTE_PILES];
        // How many stock cards must come before a pile has lost its top `n` cards.
        let mut waits = [[0u8; MAX_CARDS + 1]; MAX_WASTE_PILES];
        let (mut piles, mut done, mut cost) = (self.piles, self.filled, 0.0);
        while done != slots.all {
            let started = done;
            for (row, needed) in slots.of_foundation[..slots.foundations]
                .iter()
                .zip(&mut rows)
            {
                for slot in members(row & !done) {
                    if self.waste & bit(slot) != 0 {
                        let (card, pile) = self.holder[slot];
                        let pile = usize::from(pile) % MAX_WASTE_PILES;
                        if highest(piles[pile]) != usize::from(card) {
                            break;
                        }
                        piles[pile] ^= bit(card.into());
                        let follows =
                            slots.firsts & bit(slot) == 0 && on_pile[pile] & bit(slot - 1) != 0;
                        *needed |= above[pile];
                        above[pile] = *needed | bit(slot);
                        on_pile[pile] |= bit(slot);
                        let wait = count(*needed & undealt);
                        waits[pile][count(on_pile[pile])] = wait as u8;
                        if self.kings != Some(pile) {
                            cost += DELAY * wait as f32 + if follows { 0.0 } else { BREAK };
                        }
                    }
                    before[slot] = *needed;
                    *needed |= bit(slot);
                    done |= bit(slot);
                }
            }
            if done == started {
                return f32::INFINITY;
            }
        }
        let (strays, welcome) = self.kings_sequences(slots);
        for slot in members(undealt & !welcome) {
            let mut risk = URGENCY[count(slots.alike(slot) & undealt).clamp(1, 4) - 1];
            for pile in self.ordinary_piles() {
                let wait = f32::from(waits[pile][count(before[slot] & on_pile[pile])]);
                risk *= if wait == 0.0 {
                    CLOSING
                } else {
                    (wait + 0.5) / (wait + 2.0)
                };
            }
            cost += risk;
        }
        cost + STRAY * strays as f32
    }

    /// How many cards on the kings' pile continue no sequence there, and the slots that would.
    fn kings_sequences(&self, slots: &Slots) -> (usize, u64) {
        let Some(kings) = self.kings else {
            return (0, 0);
        };
        let mut welcome = slots.lasts();
        let mut strays = 0;
        for slot in self.pile(kings) {
            strays += usize::from(welcome & bit(slot) == 0);
            welcome |= bit(slot) >> 1;
        }
        (strays, welcome)
    }

    /// Tries each exchange once, keeps those that lower the cost, and gives the cost.
    pub fn improve(&mut self, slots: &Slots) -> f32 {
        let mut least = self.cost(slots);
        for card in members(self.piles.iter().fold(0, |all, pile| all | pile)) {
            let first = usize::from(self.slot[card]);
            for other in members(slots.alike(first) & !self.filled & !bit(first)) {
                let one = usize::from(self.slot[card]);
                self.exchange(one, other);
                let cost = self.cost(slots);
                if cost < least {
                    least = cost;
                } else {
                    self.exchange(other, one);
                }
            }
        }
        least
    }

    pub fn places(&self, slots: &Slots) -> Vec<Vec<Place>> {
        let place = |slot: usize| Place {
            foundation: slots.foundation[slot].into(),
            index: slot - lowest(slots.row(slot)),
        };
        (0..self.pile_count)
            .map(|pile| self.pile(pile).map(place).collect())
            .collect()
    }
}
