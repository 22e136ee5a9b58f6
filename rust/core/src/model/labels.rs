//! A table on which every waste card has a *label*: the slot that it is meant to fill.

use super::words::{Each, Wide, Word};
use super::{Clear, Clearing, Set, Slots};
use crate::View;
use crate::random::Random;
use crate::rules::MAX_WASTE_PILES;

const EMPTY: u8 = u8::MAX;

/// Each slot is filled, lies on a pile, or is undealt. Cards are named by their slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Labels<W: Word = Wide> {
    /// The card under each card. A bottom card, and any slot not on a pile, names itself.
    under: Each<W, u8>,
    tops: [u8; MAX_WASTE_PILES],
    pub filled: Set<W>,
    pub undealt: Set<W>,
}

impl<W: Word> Labels<W> {
    /// Empty piles, with every slot that is not `filled` still to be dealt.
    pub fn new(slots: &Slots<W>, filled: Set<W>) -> Self {
        Self {
            under: Each::from_fn(|slot| slot as u8),
            tops: [EMPTY; MAX_WASTE_PILES],
            filled,
            undealt: slots.all - filled,
        }
    }

    /// The same labels, for code that serves every width.
    pub fn widened(&self) -> Labels {
        Labels {
            under: Each::from_fn(|slot| self.under.get(slot).map_or(slot as u8, |&under| under)),
            tops: self.tops,
            filled: Set::from_bits(self.filled.bits().into()),
            undealt: Set::from_bits(self.undealt.bits().into()),
        }
    }

    /// Draws labels under which the piles can be cleared, if `nodes` are enough to find some.
    /// The list has the waste cards' piles, in an order in which they could have been laid.
    pub fn find(
        slots: &Slots<W>,
        view: &View,
        random: &mut Random,
        nodes: &mut u64,
    ) -> Option<(Self, impl Iterator<Item = u8> + use<W>)> {
        let filled = slots.filled(|foundation| view.height(foundation));
        let mut clear = Clear::new(slots, view.stacks());
        clear.variety = Some(random);
        let Clearing::Possible(order) = clear.run(filled, nodes) else {
            return None;
        };
        let mut labels = Self::new(slots, filled);
        for step in order.iter().rev() {
            labels.push(step.pile()?, step.slot);
        }
        Some((
            labels,
            order
                .into_iter()
                .rev()
                .filter_map(|step| Some(step.pile()? as u8)),
        ))
    }

    #[inline(always)]
    pub fn top(&self, pile: usize) -> Option<usize> {
        let top = usize::from(self.tops[pile]);
        (top < W::WIDTH).then_some(top)
    }

    /// The card under `slot`, or `slot` itself if there is none.
    #[inline(always)]
    pub fn under(&self, slot: usize) -> usize {
        self.under[slot].into()
    }

    /// A pile's cards from the top down.
    #[inline(always)]
    pub fn pile(&self, pile: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.top(pile), |&slot| {
            Some(self.under(slot)).filter(|&under| under != slot)
        })
    }

    #[inline(always)]
    pub fn on_piles(&self, slots: &Slots<W>) -> Set<W> {
        slots.all - self.filled - self.undealt
    }

    /// Puts the card for `slot` on a pile, from the stock or back from its foundation.
    #[inline(always)]
    pub fn push(&mut self, pile: usize, slot: usize) {
        self.under[slot] = self.top(pile).unwrap_or(slot) as u8;
        self.tops[pile] = slot as u8;
        self.undealt -= Set::of(slot);
        self.filled -= Set::of(slot);
    }

    /// Plays the card for `slot` straight from the stock.
    #[inline(always)]
    pub fn fill(&mut self, slot: usize) {
        self.undealt -= Set::of(slot);
        self.filled |= Set::of(slot);
    }

    /// Plays `slot`, which is the top card of `pile`.
    #[inline(always)]
    pub fn pop(&mut self, pile: usize, slot: usize) {
        let under = self.under(slot);
        self.tops[pile] = if under == slot { EMPTY } else { under as u8 };
        self.under[slot] = slot as u8;
        self.filled |= Set::of(slot);
    }

    /// The top card of `pile`, if it can go up.
    #[inline(always)]
    pub fn due(&self, slots: &Slots<W>, pile: usize) -> Option<usize> {
        self.top(pile)
            .filter(|&top| slots.due(self.filled).contains(top))
    }

    /// Plays every waste card that can go up, and tells `played` its pile and slot.
    #[inline(always)]
    pub fn settle(&mut self, slots: &Slots<W>, piles: usize, mut played: impl FnMut(usize, usize)) {
        loop {
            let before = self.filled;
            for pile in 0..piles {
                while let Some(top) = self.due(slots, pile) {
                    self.pop(pile, top);
                    played(pile, top);
                }
            }
            if self.filled == before {
                return;
            }
        }
    }

    /// This table once every card that can go up has.
    #[inline(always)]
    pub fn settled(mut self, slots: &Slots<W>, piles: usize) -> Self {
        self.settle(slots, piles, |_, _| {});
        self
    }

    /// Plays the cards in `wanted` and no others but those in their way. All must be able to go up.
    pub fn raise(
        &mut self,
        slots: &Slots<W>,
        wanted: Set<W>,
        played: &mut impl FnMut(usize, usize),
    ) {
        while let Some(slot) = (wanted - self.filled).last() {
            self.raise(slots, slots.under(slot), played);
            let holds = |&pile: &usize| self.pile(pile).any(|card| card == slot);
            let Some(pile) = (0..MAX_WASTE_PILES).find(holds) else {
                return;
            };
            let above = self.pile(pile).take_while(|&card| card != slot).collect();
            self.raise(slots, above, played);
            self.pop(pile, slot);
            played(pile, slot);
        }
    }

    /// All labels that differ from these in one exchange of two slots of a rank.
    #[inline(always)]
    pub fn exchanges<'a>(&'a self, slots: &'a Slots<W>) -> impl Iterator<Item = Self> + 'a {
        self.on_piles(slots).iter().flat_map(move |one| {
            let others = self.partners(slots, one).iter();
            others.map(move |other| self.exchanged(one, other))
        })
    }

    /// The slots that the waste card `one` can exchange with. Of two waste cards, the later has the other.
    #[inline(always)]
    pub fn partners(&self, slots: &Slots<W>, one: usize) -> Set<W> {
        slots.alike(one) & (self.undealt | self.on_piles(slots) & Set::below(one))
    }

    /// This table with the waste card `one` and the waste or undealt card `other` relabelled.
    #[inline(always)]
    pub fn exchanged(mut self, one: usize, other: usize) -> Self {
        let (a, b) = (one as u8, other as u8);
        let rename = |slot: u8| {
            if slot == a || slot == b {
                slot ^ a ^ b
            } else {
                slot
            }
        };
        self.under.iter_mut().for_each(|slot| *slot = rename(*slot));
        self.tops = self.tops.map(rename);
        self.under.swap(one, other);
        if self.undealt.contains(other) {
            self.undealt ^= Set::of(one) | Set::of(other);
        }
        self
    }

    /// A hash. Players can live with a collision; nothing that proves a verdict uses it.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        // The halves of each word are multiplied, since WebAssembly has no product of 128 bits.
        let (mut salt, mut sum) = (0x2d35_8dcc_aa6c_78a5_u64, 0_u64);
        let mut add = |word: [u8; 8]| {
            salt = salt.wrapping_mul(0x8bb8_4b93_962e_acc9);
            let salted = u64::from_le_bytes(word) ^ salt;
            sum = sum.wrapping_add((salted >> 32) * u64::from(salted as u32));
        };
        self.under.as_chunks().0.iter().copied().for_each(&mut add);
        add(self.tops);
        add(self.undealt.bits().folded().to_le_bytes());
        sum ^ sum >> 32
    }
}
