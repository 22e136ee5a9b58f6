//! What each card may still do in a won game, and the deductions that narrow it.
//!
//! As in [`formula`](super::formula), a won game is a slot and a pile for each card and an order
//! of filling the slots, and a card that goes straight up rests on some pile for no time. Each
//! deduction holds in every won game that fits the candidates, so a contradiction proves that
//! there is none.

use super::problem::{Assignment, Problem};
use crate::MAX_WASTE_PILES;
use crate::model::slots::{bit, count, first_bits, highest, lowest, members};

/// No won game fits. It holds the cards at which that showed.
pub(super) struct Contradiction(pub u64);

#[derive(Clone)]
pub(super) struct Candidates {
    /// For each card, the slots that it may fill and the piles that it may wait on.
    pub slots: [u64; 64],
    pub piles: [u8; 64],
    /// For each card that is not placed, how many pairs of slot and pile it has left.
    pub ways: [u16; 64],
    /// The cards that have one slot left.
    pub labelled: u64,
    /// The labelled cards that have only this pile left. They are *placed*.
    pub on: [u64; MAX_WASTE_PILES],
    /// For each slot, itself and the slots that are surely filled after it, and before it.
    after: [u64; 64],
    before: [u64; 64],
}

impl Candidates {
    pub fn new(problem: &Problem) -> Self {
        let (slots, open) = (problem.slots, problem.open());
        let any_pile = first_bits(problem.piles) as u8;
        Self {
            slots: problem
                .rank
                .map(|rank| slots.of_rank[usize::from(rank)] & open),
            piles: std::array::from_fn(|card| {
                problem.pile_of(card).map_or(any_pile, |pile| 1 << pile)
            }),
            ways: [0; 64],
            labelled: 0,
            on: [0; MAX_WASTE_PILES],
            after: std::array::from_fn(|slot| slots.row(slot) & open & !first_bits(slot)),
            before: std::array::from_fn(|slot| slots.row(slot) & open & first_bits(slot + 1)),
        }
    }

    pub fn placed(&self) -> u64 {
        self.on.iter().fold(0, |all, cards| all | cards)
    }

    /// The won game, once every card is placed and nothing is left to deduce.
    pub fn assignment(&self) -> Assignment {
        let mut card = [0; 64];
        for placed in members(self.placed()) {
            card[self.label(placed)] = placed as u8;
        }
        let pile = self.piles.map(|piles| piles.trailing_zeros() as u8);
        Assignment { card, pile }
    }

    /// Makes each deduction once, and says whether another pass might find more.
    pub fn narrow(&mut self, problem: &Problem) -> Result<bool, Contradiction> {
        self.match_labels(problem)?;
        for card in members(self.labelled) {
            if self.piles[card].is_power_of_two() {
                self.on[lowest(self.piles[card].into())] |= bit(card);
            }
        }
        let waiting = self.waiting(problem);
        let mut possible = [0; 64];
        let mut changed = false;
        self.ways = [0; 64];
        for pile in 0..problem.piles {
            changed |= self.stack(problem, pile, &waiting, &mut possible)?;
        }
        for card in members(first_bits(problem.cards) & !self.placed()) {
            if possible[card] == 0 {
                return Err(Contradiction(bit(card)));
            }
            changed |= possible[card] != self.slots[card];
            self.slots[card] = possible[card];
        }
        Ok(changed)
    }

    fn label(&self, card: usize) -> usize {
        lowest(self.slots[card])
    }

    /// Each card fills one slot, and each slot is filled by one card.
    fn match_labels(&mut self, problem: &Problem) -> Result<(), Contradiction> {
        let all = first_bits(problem.cards);
        let at_most_one = |set: u64| set & set.wrapping_sub(1) == 0;
        let mut again = true;
        while again {
            let mut taken = 0;
            for card in members(all & !self.labelled) {
                if at_most_one(self.slots[card]) {
                    if self.slots[card] & !taken == 0 {
                        return Err(Contradiction(bit(card)));
                    }
                    taken |= self.slots[card];
                    self.labelled |= bit(card);
                }
            }
            let unlabelled = all & !self.labelled;
            members(unlabelled).for_each(|card| self.slots[card] &= !taken);
            // The slots that at least one card may fill, and at least two.
            let (mut once, mut twice) = (0, 0);
            for slots in &self.slots[..problem.cards] {
                twice |= once & slots;
                once |= slots;
            }
            if once != problem.open() {
                let rank = problem.slots.rank[lowest(problem.open() & !once)];
                return Err(Contradiction(problem.cards_of(rank) & unlabelled));
            }
            again = false;
            for card in members(unlabelled) {
                match self.slots[card] & !twice {
                    0 => {}
                    own if at_most_one(own) => self.slots[card] = own,
                    _ => return Err(Contradiction(bit(card))),
                }
                again |= at_most_one(self.slots[card]);
            }
        }
        Ok(())
    }

    /// For each card, the slots that are surely still open when it is played: those that no
    /// earlier card may fill, and all that follow them. The cards on the piles already were all
    /// played before any open slot is filled.
    fn waiting(&self, problem: &Problem) -> [u64; 64] {
        let mut waiting = [u64::MAX; 64];
        let mut fillable = 0;
        for (card, &slots) in self.slots[..problem.cards].iter().enumerate() {
            if card >= problem.laid {
                waiting[card] =
                    members(slots & !fillable).fold(0, |set, slot| set | self.after[slot]);
            }
            fillable |= slots;
        }
        for card in (1..problem.cards).rev() {
            waiting[card - 1] |= waiting[card];
        }
        waiting
    }

    /// A card that is played onto one that surely still waits must go up before it. Between placed
    /// cards that orders two slots. Any other card keeps, in `possible`, the slots with which it
    /// could lie both on the placed cards before it and under those after it.
    fn stack(
        &mut self,
        problem: &Problem,
        pile: usize,
        waiting: &[u64; 64],
        possible: &mut [u64; 64],
    ) -> Result<bool, Contradiction> {
        let on = self.on[pile];
        let mut buried = [0; 64];
        let mut slots = 0;
        for card in (0..problem.cards).rev() {
            buried[card] = slots;
            if on & bit(card) != 0 {
                slots |= self.before[self.label(card)] & waiting[card];
            }
        }
        let mut changed = false;
        let mut stack = 0;
        for card in 0..problem.cards {
            if self.piles[card] >> pile & 1 == 0 {
                continue;
            }
            while stack != 0 && self.slots[highest(stack)] & waiting[card] == 0 {
                stack ^= bit(highest(stack));
            }
            let under = (stack != 0).then(|| self.label(highest(stack)));
            let too_late = under.map_or(0, |slot| self.after[slot]);
            if on & bit(card) != 0 {
                if self.slots[card] & too_late != 0 {
                    return Err(Contradiction(bit(card) | bit(highest(stack))));
                }
                changed |= under.is_some_and(|slot| self.order(self.label(card), slot));
                stack |= bit(card);
                continue;
            }
            let slots = self.slots[card] & !buried[card] & !too_late;
            possible[card] |= slots;
            self.ways[card] += count(slots) as u16;
            if slots == 0 {
                self.piles[card] &= !(1 << pile);
                changed |= self.piles[card].is_power_of_two() && self.labelled & bit(card) != 0;
            }
        }
        Ok(changed)
    }

    /// Records that one slot is filled before another, with all that follows. Says if it is news.
    fn order(&mut self, first: usize, second: usize) -> bool {
        let (earlier, later) = (self.before[first], self.after[second]);
        let new_earlier = earlier & !self.before[second];
        let new_later = later & !self.after[first];
        members(new_earlier).for_each(|slot| self.after[slot] |= later);
        members(new_later).for_each(|slot| self.before[slot] |= earlier);
        new_earlier != 0
    }
}
