//! What each card may still do in a won game, and the deductions that narrow it.
//!
//! As in [`formula`](super::formula), a won game is a slot and a pile for each card and an order
//! of filling the slots, and a card that goes straight up rests on some pile for no time. Each
//! deduction holds in every won game that fits the candidates, so a contradiction proves that
//! there is none.

use super::problem::{Assignment, Problem};
use crate::MAX_WASTE_PILES;
use crate::model::Set;

/// No won game fits. It holds the cards at which that showed.
pub(super) struct Contradiction(pub Set);

#[derive(Clone)]
pub(super) struct Candidates {
    /// For each card, the slots that it may fill and the piles that it may wait on.
    pub slots: [Set; 64],
    pub piles: [u8; 64],
    /// For each card that is not placed, how many pairs of slot and pile it has left.
    pub ways: [u16; 64],
    /// The cards that have one slot left.
    pub labelled: Set,
    /// The labelled cards that have only this pile left. They are *placed*.
    pub on: [Set; MAX_WASTE_PILES],
    /// For each slot, itself and the slots that are surely filled after it, and before it.
    after: [Set; 64],
    before: [Set; 64],
}

impl Candidates {
    pub fn new(problem: &Problem) -> Self {
        let (slots, open) = (problem.slots, problem.open());
        let any_pile = Set::below(problem.piles).bits() as u8;
        Self {
            slots: problem
                .rank
                .map(|rank| slots.of_rank[usize::from(rank)] & open),
            piles: std::array::from_fn(|card| {
                problem.pile_of(card).map_or(any_pile, |pile| 1 << pile)
            }),
            ways: [0; 64],
            labelled: Set::EMPTY,
            on: [Set::EMPTY; MAX_WASTE_PILES],
            after: std::array::from_fn(|slot| (slots.row(slot) & open) - Set::below(slot)),
            before: std::array::from_fn(|slot| slots.row(slot) & open & Set::below(slot + 1)),
        }
    }

    pub fn placed(&self) -> Set {
        self.on.into_iter().collect()
    }

    /// The won game, once every card is placed and nothing is left to deduce.
    pub fn assignment(&self) -> Assignment {
        let mut card = [0; 64];
        for placed in self.placed() {
            card[self.label(placed)] = placed as u8;
        }
        let pile = self.piles.map(|piles| piles.trailing_zeros() as u8);
        Assignment { card, pile }
    }

    /// Makes each deduction once, and says whether another pass might find more.
    pub fn narrow(&mut self, problem: &Problem) -> Result<bool, Contradiction> {
        self.match_labels(problem)?;
        for card in self.labelled {
            if self.piles[card].is_power_of_two() {
                self.on[self.piles[card].ilog2() as usize] |= Set::of(card);
            }
        }
        let waiting = self.waiting(problem);
        let mut possible = [Set::EMPTY; 64];
        let mut changed = false;
        self.ways = [0; 64];
        for pile in 0..problem.piles {
            changed |= self.stack(problem, pile, &waiting, &mut possible)?;
        }
        for card in Set::below(problem.cards) - self.placed() {
            if possible[card].is_empty() {
                return Err(Contradiction(Set::of(card)));
            }
            changed |= possible[card] != self.slots[card];
            self.slots[card] = possible[card];
        }
        Ok(changed)
    }

    fn label(&self, card: usize) -> usize {
        self.slots[card].lowest()
    }

    /// Each card fills one slot, and each slot is filled by one card.
    fn match_labels(&mut self, problem: &Problem) -> Result<(), Contradiction> {
        let all = Set::below(problem.cards);
        let at_most_one = |set: Set| set.rest().is_empty();
        let mut again = true;
        while again {
            let mut taken = Set::EMPTY;
            for card in all - self.labelled {
                if at_most_one(self.slots[card]) {
                    if (self.slots[card] - taken).is_empty() {
                        return Err(Contradiction(Set::of(card)));
                    }
                    taken |= self.slots[card];
                    self.labelled |= Set::of(card);
                }
            }
            let unlabelled = all - self.labelled;
            unlabelled.iter().for_each(|card| self.slots[card] -= taken);
            // The slots that at least one card may fill, and at least two.
            let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
            for &slots in &self.slots[..problem.cards] {
                twice |= once & slots;
                once |= slots;
            }
            if once != problem.open() {
                let rank = problem.slots.rank[(problem.open() - once).lowest()];
                return Err(Contradiction(problem.cards_of(rank) & unlabelled));
            }
            again = false;
            for card in unlabelled {
                match self.slots[card] - twice {
                    Set::EMPTY => {}
                    own if at_most_one(own) => self.slots[card] = own,
                    _ => return Err(Contradiction(Set::of(card))),
                }
                again |= at_most_one(self.slots[card]);
            }
        }
        Ok(())
    }

    /// For each card, the slots that are surely still open when it is played: those that no
    /// earlier card may fill, and all that follow them. The cards on the piles already were all
    /// played before any open slot is filled.
    fn waiting(&self, problem: &Problem) -> [Set; 64] {
        let mut waiting = [Set::FULL; 64];
        let mut fillable = Set::EMPTY;
        for (card, &slots) in self.slots[..problem.cards].iter().enumerate() {
            if card >= problem.laid {
                waiting[card] = (slots - fillable)
                    .iter()
                    .map(|slot| self.after[slot])
                    .collect();
            }
            fillable |= slots;
        }
        for card in (1..problem.cards).rev() {
            waiting[card - 1] = waiting[card - 1] | waiting[card];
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
        waiting: &[Set; 64],
        possible: &mut [Set; 64],
    ) -> Result<bool, Contradiction> {
        let on = self.on[pile];
        let mut buried = [Set::EMPTY; 64];
        let mut slots = Set::EMPTY;
        for card in (0..problem.cards).rev() {
            buried[card] = slots;
            if on.contains(card) {
                slots |= self.before[self.label(card)] & waiting[card];
            }
        }
        let mut changed = false;
        let mut stack = Set::EMPTY;
        for card in 0..problem.cards {
            if self.piles[card] >> pile & 1 == 0 {
                continue;
            }
            while !stack.is_empty() && !self.slots[stack.highest()].meets(waiting[card]) {
                stack ^= Set::of(stack.highest());
            }
            let under = stack.last().map(|top| self.label(top));
            let too_late = under.map_or(Set::EMPTY, |slot| self.after[slot]);
            if on.contains(card) {
                if self.slots[card].meets(too_late) {
                    return Err(Contradiction(Set::of(card) | Set::of(stack.highest())));
                }
                changed |= under.is_some_and(|slot| self.order(self.label(card), slot));
                stack |= Set::of(card);
                continue;
            }
            let slots = self.slots[card] - buried[card] - too_late;
            possible[card] |= slots;
            self.ways[card] += slots.len() as u16;
            if slots.is_empty() {
                self.piles[card] &= !(1 << pile);
                changed |= self.piles[card].is_power_of_two() && self.labelled.contains(card);
            }
        }
        Ok(changed)
    }

    /// Records that one slot is filled before another, with all that follows. Says if it is news.
    fn order(&mut self, first: usize, second: usize) -> bool {
        let (earlier, later) = (self.before[first], self.after[second]);
        let new_earlier = earlier - self.before[second];
        let new_later = later - self.after[first];
        new_earlier
            .iter()
            .for_each(|slot| self.after[slot] |= later);
        new_later
            .iter()
            .for_each(|slot| self.before[slot] |= earlier);
        !new_earlier.is_empty()
    }
}
