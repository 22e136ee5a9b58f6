//! Can the waste piles be cleared if every stock card comes exactly when it is wanted?
//!
//! Any real win clears the piles in some order and fills the other slots from the stock, so "no"
//! proves a loss whatever the stock's order. A "yes" comes with a label for every waste card.

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;

use super::words::Word;
use super::{Set, Slots, SortFew};
use crate::Rank;
use crate::random::Random;
use crate::rules::{MAX_CARDS, MAX_WASTE_PILES};

/// The waste cards in an order in which they can go up, each as its pile and its slot.
pub(crate) type Order = ArrayVec<(u8, u8), MAX_CARDS>;

#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(
    clippy::large_enum_variant,
    reason = "it is returned, and never stored"
)]
pub(crate) enum Clearing {
    Possible(Order),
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

struct Search<'a, W: Word> {
    pin: Option<Pin>,
    slots: &'a Slots<W>,
    piles: ArrayVec<&'a [Rank], MAX_WASTE_PILES>,
    /// How many cards of each rank are not on the piles.
    spare: [usize; 16],
    /// Pile lengths, a byte each, and filled slots. Together they fix which cards are spare.
    dead: FxHashSet<(u64, Set<W>)>,
    order: Order,
    variety: Option<&'a mut Random>,
    nodes_left: &'a mut u64,
}

/// Looks for an order that clears `piles` (each bottom card first), using up `nodes_left`.
///
/// Every card that is neither filled nor on these piles counts as in the stock. With `variety`,
/// repeated calls give different labels.
pub(crate) fn clear<'a, W: Word>(
    slots: &'a Slots<W>,
    filled: Set<W>,
    piles: impl Iterator<Item = &'a [Rank]>,
    variety: Option<&'a mut Random>,
    nodes_left: &'a mut u64,
) -> Clearing {
    clear_with(slots, filled, piles, None, variety, nodes_left)
}

/// As [`clear`], with the purpose of one card settled.
pub(crate) fn clear_with<'a, W: Word>(
    slots: &'a Slots<W>,
    filled: Set<W>,
    piles: impl Iterator<Item = &'a [Rank]>,
    pin: Option<Pin>,
    variety: Option<&'a mut Random>,
    nodes_left: &'a mut u64,
) -> Clearing {
    let piles: ArrayVec<_, MAX_WASTE_PILES> = piles.collect();
    let mut spare = slots.of_rank.map(|of_rank| (of_rank - filled).len());
    let mut lengths = 0;
    for (index, pile) in piles.iter().enumerate() {
        lengths |= (pile.len() as u64) << (8 * index);
        pile.iter().for_each(|card| spare[card.index()] -= 1);
    }
    let (dead, order) = Default::default();
    let mut search = Search {
        pin,
        slots,
        piles,
        spare,
        dead,
        order,
        variety,
        nodes_left,
    };
    match search.explore(lengths, filled, Set::EMPTY) {
        Some(true) => Clearing::Possible(search.order),
        Some(false) => Clearing::Impossible,
        None => Clearing::Undecided,
    }
}

impl<W: Word> Search<'_, W> {
    /// `fed` holds the slots that stock cards have filled. A stock card is played only to make way
    /// for a waste card: playing it sooner frees nothing, since it is always to hand.
    fn explore(&mut self, lengths: u64, filled: Set<W>, fed: Set<W>) -> Option<bool> {
        if lengths == 0 {
            return Some(true);
        }
        if !self.dead.insert((lengths, filled)) {
            return Some(false);
        }
        *self.nodes_left = self.nodes_left.checked_sub(1)?;
        let mut options: Vec<(usize, usize, usize, Set<W>)> = Vec::new();
        let pinned = self.pin.map_or(Set::EMPTY, |pin| Set::of(pin.slot));
        for (pile, cards) in self.piles.iter().enumerate() {
            let length = usize::from((lengths >> (8 * pile)) as u8);
            let Some(card) = cards[..length].last() else {
                continue;
            };
            let open = match self.pin {
                Some(pin) if (pin.pile, pin.index + 1) == (pile, length) => pinned,
                _ => self.slots.of_rank[card.index()] - pinned,
            };
            for slot in open - filled {
                let gap = self.slots.under(slot) - filled;
                let in_stock = |other: usize| {
                    (self.slots.alike(other) & (fed | gap)).len()
                        <= self.spare[usize::from(self.slots.rank[other])]
                };
                if !gap.meets(pinned) && gap.iter().all(in_stock) {
                    let noise = self.variety.as_mut().map_or(0, |random| random.below(5));
                    options.push((gap.len() + noise, pile, slot, gap));
                }
            }
        }
        options.sort_few();
        for (_, pile, slot, gap) in options {
            self.order.push((pile as u8, slot as u8));
            if self.explore(
                lengths - (1 << (8 * pile)),
                filled | gap | Set::of(slot),
                fed | gap,
            )? {
                return Some(true);
            }
            self.order.pop();
        }
        Some(false)
    }
}
