//! What the `kings` player means each waste card for, and how well that leaves the piles.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use crate::model::words::{Each, PerFoundation, UpTo, Word};
use crate::model::{Labels, Set, Slots};
use crate::random::Random;
use crate::rules::{MAX_CARDS, MAX_WASTE_PILES};
use crate::{Move, View};

/// The chance that a pile which could take a card now will not when the card comes.
const CLOSING: f32 = 0.25;
/// The chance that a pile cannot take a card, by how many stock cards must come before it can.
pub(super) static SHUT: [f32; 256] = {
    let (mut chances, mut wait) = ([CLOSING; 256], 1);
    while wait < 256 {
        chances[wait] = (wait as f32 + 0.5) / (wait as f32 + 2.0);
        wait += 1;
    }
    chances
};
/// The weight of a slot without a pile, by how many stock cards of its rank can share the trouble.
pub(super) const URGENCY: [f32; 4] = [1.0, 0.6, 0.4, 0.3];
/// The cost of a waste card that is not covered by the card before it in its sequence.
pub(super) const BREAK: f32 = 0.05;
/// The cost of each stock card that a waste card has to wait for.
pub(super) const DELAY: f32 = 0.004;
/// The cost of a card on the kings' pile that is not meant for one of its sequences.
pub(super) const STRAY: f32 = 100.0;
/// The nodes that finding labels for a table may take.
const CLEARING_NODES: u64 = 5_000;

/// The labels of a table, and which of its piles is kept for the kings.
#[derive(Clone, Copy)]
pub(super) struct Purposes<W: Word> {
    pub labels: Labels<W>,
    /// How many stacks there are, and how many of them take cards.
    pub piles: usize,
    waste_piles: usize,
    pub kings: Option<usize>,
    /// The pile of each waste card, the oldest card first.
    arrivals: Each<W, u8>,
    arrived: usize,
}

/// What has to happen first, when the piles are cleared.
pub(super) struct Order<W: Word> {
    /// Each *gap*, a row of undealt slots, with all that must go up before it.
    pub gaps: ArrayVec<(Set<W>, Set<W>), MAX_CARDS>,
    pub on_pile: [Set<W>; MAX_WASTE_PILES],
    /// All that must go up before each waste card has, itself included.
    pub needs: Each<W, Set<W>>,
    /// How many stock cards must come before a pile has lost its top `n` cards.
    waits: [UpTo<W, u8>; MAX_WASTE_PILES],
}

impl<W: Word> Order<W> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            gaps: ArrayVec::new(),
            on_pile: [Set::EMPTY; MAX_WASTE_PILES],
            needs: Each::default(),
            waits: [UpTo::of(0); MAX_WASTE_PILES],
        }
    }
}

impl<W: Word> Purposes<W> {
    /// Some labels under which the piles can be cleared, if any are found.
    pub fn find(
        slots: &Slots<W>,
        view: &View,
        kings: Option<usize>,
        random: &mut Random,
    ) -> Option<Self> {
        let (labels, arrivals) = Labels::find(slots, view, random, &mut { CLEARING_NODES })?;
        let mut purposes = Self {
            labels,
            piles: view.stack_count(),
            waste_piles: view.pile_count(),
            kings,
            arrivals: Each::of(0),
            arrived: 0,
        };
        arrivals.for_each(|pile| purposes.arrive(pile.into()));
        Some(purposes)
    }

    fn arrive(&mut self, pile: usize) {
        self.arrivals[self.arrived] = pile as u8;
        self.arrived += 1;
    }

    /// The piles but the kings' and the reserve.
    pub fn ordinary_piles(&self) -> impl Iterator<Item = usize> {
        (0..self.waste_piles).filter(|&pile| self.kings != Some(pile))
    }

    /// Plays the face-up card, meant for `slot`: on a pile, or else on its foundation.
    pub fn play(&mut self, slots: &Slots<W>, slot: usize, pile: Option<usize>) -> Move {
        let Some(pile) = pile else {
            self.labels.fill(slot);
            return Move::StockToFoundation(slots.foundation[slot]);
        };
        self.labels.push(pile, slot);
        self.arrive(pile);
        Move::StockToPile(pile as u8)
    }

    /// Plays a top card whose slot is due.
    pub fn raise(&mut self, slots: &Slots<W>) -> Option<Move> {
        let due = |pile| Some((pile, self.labels.due(slots, pile)?));
        let (pile, slot) = (0..self.piles).find_map(due)?;
        self.labels.pop(pile, slot);
        let latest = self.arrivals[..self.arrived]
            .iter()
            .rposition(|&to| to == pile as u8)?;
        self.arrivals.copy_within(latest + 1..self.arrived, latest);
        self.arrived -= 1;
        Some(slots.lift(pile, slot))
    }

    /// Gives the card with `above` cards on it this slot. Whatever held the slot gets the old one.
    pub fn relabel(&mut self, pile: usize, above: usize, slot: usize) {
        let held = self.labels.pile(pile).nth(above);
        if let Some(held) = held.filter(|&held| held != slot) {
            self.labels = self.labels.exchanged(held, slot);
        }
    }

    /// Gives the cards of a pile these slots, from its bottom card up.
    pub fn adopt(&mut self, pile: usize, reading: &[u8]) {
        let mut held = Each::<W, u8>::of(0);
        for (held, card) in held[..reading.len()]
            .iter_mut()
            .rev()
            .zip(self.labels.pile(pile))
        {
            *held = card as u8;
        }
        for (depth, &slot) in reading.iter().enumerate() {
            let old = held[depth];
            if old != slot {
                self.labels = self.labels.exchanged(old.into(), slot.into());
                held.iter_mut()
                    .for_each(|held| *held = if *held == slot { old } else { *held });
            }
        }
    }

    /// The cards that lie on the card that follows them, and those that they lie on.
    pub fn runs(&self, slots: &Slots<W>, pile: usize) -> Set<W> {
        let is_run = |&upper: &usize| {
            self.labels.under(upper) == upper + 1 && !slots.firsts.contains(upper + 1)
        };
        let uppers: Set<W> = self.labels.pile(pile).filter(is_run).collect();
        uppers | uppers << 1
    }

    /// How awkward the piles are: mostly, how many stock cards have no pile that could take them
    /// without a block. Infinite if the piles block each other already.
    pub fn cost(&self, slots: &Slots<W>) -> f32 {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn with_bit_instructions<W: Word>(purposes: &Purposes<W>, slots: &Slots<W>) -> f32 {
            purposes.weigh(slots)
        }
        with_bit_instructions(self, slots)
    }

    /// Whether the piles do not block each other.
    pub fn is_open(&self, slots: &Slots<W>) -> bool {
        let (mut filled, mut free) = (self.labels.filled, self.labels.undealt);
        free |= (0..self.piles)
            .filter_map(|pile| self.labels.top(pile))
            .collect();
        while let Some(slot) = (slots.due(filled) & free).first() {
            filled |= Set::of(slot);
            free |= Set::of(self.labels.under(slot));
        }
        filled == slots.all
    }

    /// Clears the piles in thought, and gives the cost of their cards. `None` if they block each other.
    #[inline(always)]
    pub fn clear(&self, slots: &Slots<W>, order: &mut Order<W>) -> Option<f32> {
        let Labels {
            filled, undealt, ..
        } = self.labels;
        let mut pile_of = Each::<W, u8>::of(0);
        let mut tops = Set::<W>::EMPTY;
        for (pile, top) in (0..self.piles).filter_map(|pile| Some((pile, self.labels.top(pile)?))) {
            pile_of[top] = pile as u8;
            tops |= Set::of(top);
        }
        let mut rows = PerFoundation::<W, _>::of(Set::EMPTY);
        let mut above = [Set::EMPTY; MAX_WASTE_PILES];
        let (mut left, mut cost) = (slots.all - filled, 0.0);
        while !left.is_empty() {
            let started = left;
            for (&row, needed) in slots.of_foundation[..slots.foundations]
                .iter()
                .zip(rows.iter_mut())
            {
                loop {
                    let next = ((row & left) - undealt).first();
                    let gap = row & left & next.map_or(Set::FULL, Set::below);
                    if !gap.is_empty() {
                        order.gaps.push((gap, *needed));
                        (*needed, left) = (*needed | gap, left - gap);
                    }
                    let Some(slot) = next.filter(|&slot| tops.contains(slot)) else {
                        break;
                    };
                    let (pile, under) = (usize::from(pile_of[slot] & 7), self.labels.under(slot));
                    (pile_of[under], tops) = (pile as u8, tops | Set::of(under));
                    let on_pile = &mut order.on_pile[pile];
                    let follows = ((*on_pile << 1) - slots.firsts).contains(slot);
                    *needed |= above[pile] | Set::of(slot);
                    (above[pile], left) = (*needed, left - Set::of(slot));
                    (*on_pile, order.needs[slot]) = (*on_pile | Set::of(slot), *needed);
                    let wait = (*needed & undealt).len();
                    order.waits[pile][on_pile.len()] = wait as u8;
                    if self.kings != Some(pile) {
                        cost += DELAY * wait as f32 + if follows { 0.0 } else { BREAK };
                    }
                }
            }
            if left == started {
                return None;
            }
        }
        Some(cost)
    }

    #[inline(always)]
    fn weigh(&self, slots: &Slots<W>) -> f32 {
        let (undealt, mut order) = (self.labels.undealt, Order::new());
        let Some(mut cost) = self.clear(slots, &mut order) else {
            return f32::INFINITY;
        };
        // The slots of a gap wait for the same waste cards, so they differ only in their urgency.
        let mut risks = ArrayVec::<_, MAX_CARDS>::new();
        let (mut gap_at, mut starts) = (Each::<W, u8>::of(0), Set::<W>::EMPTY);
        for &(gap, before) in &order.gaps {
            let mut risk = URGENCY;
            for pile in self.ordinary_piles() {
                let wait = order.waits[pile][(before & order.on_pile[pile]).len()];
                risk = risk.map(|risk| risk * SHUT[usize::from(wait)]);
            }
            gap_at[gap.lowest()] = risks.len() as u8;
            starts |= gap - gap.rest();
            risks.push(risk);
        }
        let (strays, welcome) = self.kings_sequences(slots);
        for slot in undealt - welcome {
            let start = (starts & (Set::below(slot) | Set::of(slot))).highest();
            let sharers = (slots.alike(slot) & undealt).len().clamp(1, 4);
            cost += risks[usize::from(gap_at[start])][sharers - 1];
        }
        cost + STRAY * strays as f32
    }

    /// How many cards on the kings' pile continue no sequence there, and the slots that would.
    #[inline(always)]
    pub fn kings_sequences(&self, slots: &Slots<W>) -> (usize, Set<W>) {
        let Some(kings) = self.kings else {
            return (0, Set::EMPTY);
        };
        let welcome = |cards: Set<W>| slots.lasts() | cards >> 1;
        // A card is a stray unless it is a last one, or the card after it lies somewhere under it.
        let (mut cards, mut covering) = (Set::EMPTY, Set::EMPTY);
        for slot in self.labels.pile(kings) {
            covering |= Set::of(slot) >> 1 & cards;
            cards |= Set::of(slot);
        }
        ((cards - covering - slots.lasts()).len(), welcome(cards))
    }

    /// Tries each exchange once, keeps those that lower the cost, and gives the cost.
    pub fn improve(&mut self, slots: &Slots<W>) -> f32 {
        let mut least = self.cost(slots);
        let arrivals = &{ self.arrivals }[..self.arrived];
        for (card, &pile) in arrivals.iter().enumerate() {
            let above = arrivals[card + 1..]
                .iter()
                .filter(|&&to| to == pile)
                .count();
            let first = self.labels.pile(pile.into()).nth(above);
            let others =
                first.map(|first| slots.alike(first) - self.labels.filled - Set::of(first));
            for other in others.unwrap_or_default() {
                let before = self.labels;
                self.relabel(pile.into(), above, other);
                let cost = self.cost(slots);
                if cost < least {
                    least = cost;
                } else {
                    self.labels = before;
                }
            }
        }
        least
    }
}
