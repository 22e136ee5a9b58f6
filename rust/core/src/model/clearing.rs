//! Can the piles be cleared if every stock card comes exactly when it is wanted?
//!
//! Any real win clears the piles in some order and fills the other slots from the stock, so "no"
//! proves a loss whatever the stock's order. A "yes" comes with a label for every waste card.

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;

use super::words::{Each, Word};
use super::{Set, Slots, SortFew, Transfers};
use crate::Rank;
use crate::random::Random;
use crate::rules::MAX_PILES;

/// How many stock cards a transfer counts as, so that it is tried late.
const TRANSFER_GAP: usize = 16;
/// The most steps in one order, which bounds the depth of a search with transfers.
const MOST_STEPS: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clearing<W: Word> {
    /// The cards can move in this order.
    Possible(Vec<Step<W>>),
    Impossible,
    /// The search reached its node limit.
    Undecided,
}

/// One waste card, `index` cards above the bottom of its pile, that must fill one slot.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    pub pile: usize,
    pub index: usize,
    pub slot: usize,
}

/// A card that moves to a slot, once the stock has filled the gap under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step<W: Word> {
    cost: usize,
    from: Source,
    pub slot: usize,
    /// The slots that are filled after it.
    filled: Set<W>,
}

impl<W: Word> Step<W> {
    /// The pile that the card leaves, unless it is a transfer.
    pub fn pile(&self) -> Option<usize> {
        match self.from {
            Source::Pile(pile) => Some(pile),
            Source::Slot(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Pile(usize),
    Slot(usize),
}

/// The question, about some piles. Every card that is neither up nor on them counts as in the stock.
pub(crate) struct Clear<'a, W: Word> {
    slots: &'a Slots<W>,
    pub pin: Option<Pin>,
    /// Without any, a card that is up stays where it is.
    pub transfers: Option<Transfers<W>>,
    /// With it, repeated calls give different labels.
    pub variety: Option<&'a mut Random>,
    /// The cards, numbered pile by pile from the bottom, and those of each pile and rank.
    ranks: Each<W, u8>,
    piles: ArrayVec<Set<W>, MAX_PILES>,
    of_rank: [Set<W>; 16],
    /// The cards left and the filled slots, for each state that was met.
    met: FxHashSet<(Set<W>, Set<W>)>,
    order: Vec<Step<W>>,
    /// Each two foundations with one sequence, the earlier first.
    twins: Vec<(Set<W>, Set<W>)>,
}

impl<'a, W: Word> Clear<'a, W> {
    /// Each pile has its bottom card first.
    pub fn new<'b>(slots: &'a Slots<W>, piles: impl Iterator<Item = &'b [Rank]>) -> Self {
        let mut this = Self {
            slots,
            pin: None,
            transfers: None,
            variety: None,
            ranks: Each::of(0),
            piles: ArrayVec::new(),
            of_rank: Default::default(),
            met: FxHashSet::default(),
            order: Vec::new(),
            twins: slots.twins().collect(),
        };
        let mut next = 0;
        for pile in piles {
            this.piles.push(Set::below(pile.len()) << next);
            for card in pile {
                this.ranks[next] = card.get();
                this.of_rank[card.index()] |= Set::of(next);
                next += 1;
            }
        }
        this
    }

    /// Looks for an order that clears the piles, using up `nodes`.
    pub fn run(mut self, filled: Set<W>, nodes: &mut u64) -> Clearing<W> {
        match self.explore(self.piles.iter().copied().collect(), filled, nodes) {
            Some(true) => Clearing::Possible(self.order),
            Some(false) => Clearing::Impossible,
            None => Clearing::Undecided,
        }
    }

    fn explore(&mut self, cards: Set<W>, filled: Set<W>, nodes: &mut u64) -> Option<bool> {
        if cards.is_empty() {
            return Some(true);
        }
        if !self.met.insert((cards, self.levelled(filled))) {
            return Some(false);
        }
        *nodes = nodes
            .checked_sub(1)
            .filter(|_| self.order.len() < MOST_STEPS)?;
        for step in self.steps(cards, filled) {
            let top = step.pile().map(|pile| (cards & self.piles[pile]).highest());
            self.order.push(step);
            if self.explore(cards - top.into_iter().collect(), step.filled, nodes)? {
                return Some(true);
            }
            self.order.pop();
        }
        Some(false)
    }

    /// Pruning: foundations with one sequence can trade places, so their heights are put in order.
    fn levelled(&self, mut filled: Set<W>) -> Set<W> {
        for &(first, second) in self.twins.iter().filter(|_| self.pin.is_none()) {
            let apart = second.lowest() - first.lowest();
            let lead = ((filled & second) >> apart) - filled;
            filled ^= lead | lead << apart;
        }
        filled
    }

    /// The steps from a state, those with the shortest gaps first.
    ///
    /// A stock card is played only to make way for another card on its foundation. Playing it
    /// sooner frees nothing, since it is always to hand.
    fn steps(&mut self, cards: Set<W>, filled: Set<W>) -> Vec<Step<W>> {
        let (slots, mut steps) = (self.slots, Vec::new());
        let pinned = self.pin.map_or(Set::EMPTY, |pin| Set::of(pin.slot));
        let mut offer = |from, targets: Set<W>| {
            let (emptied, penalty) = match from {
                Source::Pile(_) => (Set::EMPTY, 0),
                Source::Slot(slot) => (Set::of(slot), TRANSFER_GAP),
            };
            for slot in targets - filled {
                let gap = slots.under(slot) - filled;
                let in_stock = |other: usize| {
                    let lying = self.of_rank[usize::from(slots.rank[other])] & cards;
                    (slots.alike(other) - filled - gap).len() >= lying.len()
                };
                if !gap.meets(pinned) && gap.iter().all(in_stock) {
                    let noise = self.variety.as_mut().map_or(0, |random| random.below(5));
                    let cost = gap.len() + noise + penalty;
                    let filled = (filled | gap | Set::of(slot)) - emptied;
                    steps.push(Step {
                        cost,
                        from,
                        slot,
                        filled,
                    });
                }
            }
        };
        for (pile, &all) in self.piles.iter().enumerate() {
            let Some(top) = (all & cards).last() else {
                continue;
            };
            let targets = match self.pin {
                Some(pin) if (pin.pile, pin.index + 1) == (pile, (all & cards).len()) => pinned,
                _ => slots.of_rank[usize::from(self.ranks[top])] - pinned,
            };
            offer(Source::Pile(pile), targets);
        }
        for top in self
            .transfers
            .map_or(Set::EMPTY, |rule| rule.sources(slots, filled))
        {
            offer(Source::Slot(top), slots.alike(top) - slots.row(top));
        }
        steps.sort_few_by(Ord::cmp);
        steps
    }
}
