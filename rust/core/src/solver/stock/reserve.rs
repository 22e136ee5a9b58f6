//! How the quick search labels a table with a reserve.
//!
//! Labels are scored by the times of their cards. By its own time a reserve card would seem to be to
//! hand from the start, though it waits for all that lie on it. So for scoring, the reserve is
//! supposed to come after the stock, its top card first. Any earlier time places far fewer deals.
//! Scores cannot see that a foundation must take the reserve's cards in order, so that is enforced.

use super::exchanges::Exchanges;
use super::problem::{Assignment, Problem};
use super::unbuild::{Pass, unbuild};
use crate::model::words::{Each, Word};
use crate::model::{Set, Slots, SortFew};
use crate::random::Random;

/// How many slots are tried in all for the reserve's first labels.
const MOST_TRIES: u32 = 20_000;

/// The order in which the cards are supposed to arrive.
pub(super) struct Arrivals<'a, W: Word> {
    problem: &'a Problem<'a, W>,
    /// The card that comes at each time, and the time of each card.
    card: Each<W, u8>,
    time: Each<W, u8>,
    /// The times of the reserve's cards.
    reserved: Set<W>,
}

impl<'a, W: Word> Arrivals<'a, W> {
    /// `None` unless there are cards in a reserve.
    #[inline(always)]
    pub fn of(problem: &'a Problem<'a, W>) -> Option<Box<Self>> {
        let reserve = problem.laid_on[problem.slots.reserve?];
        Some(Box::new(Self::new(
            problem,
            reserve.first()?,
            reserve.len(),
        )))
    }

    fn new(problem: &'a Problem<'a, W>, bottom: usize, size: usize) -> Self {
        let mut card = Each::<W, _>::from_fn(|card| card as u8);
        card[bottom..][..size].reverse();
        card[bottom..problem.cards].rotate_left(size);
        let mut time = card;
        (0..problem.cards).for_each(|at| time[usize::from(card[at])] = at as u8);
        Self {
            problem,
            card,
            time,
            reserved: Set::below(problem.cards) - Set::below(problem.cards - size),
        }
    }

    /// The time in each slot. As far as the reserve's order allows, and but for some chance, the
    /// earlier cards of each rank get the earlier slots.
    pub fn first_labels(&self, exchanges: &Exchanges<W>, random: &mut Random) -> Each<W, u8> {
        let rank = |time: usize| usize::from(self.problem.rank[usize::from(self.card[time])]);
        let slots_for = |time: usize| {
            let [from, to] = [0, 1].map(|next| exchanges.rank_starts[rank(time) + next].into());
            exchanges.by_rank[from..to].iter().map(|&s| usize::from(s))
        };
        let wishes_of = |time: usize| {
            let usual = (0..time).filter(|&other| rank(other) == rank(time)).count();
            let distance = |(index, slot)| (4 * usual.abs_diff(index) + random.below(8), slot);
            let mut slots: Vec<_> = slots_for(time).enumerate().map(distance).collect();
            slots.sort_few_by_key(|&(distance, _)| distance);
            slots.into_iter().map(|(_, slot)| slot).collect()
        };
        let wishes: Vec<Vec<usize>> = self.reserved.iter().map(wishes_of).collect();
        let granted = grant(self.problem.slots, &wishes, Set::EMPTY, &mut { MOST_TRIES });

        let (mut labels, mut free) = (Each::<W, _>::of(0), self.problem.open());
        let mut times = Set::<W>::below(self.problem.cards);
        for (time, slot) in self.reserved.iter().zip(granted.unwrap_or_default()) {
            labels[slot] = time as u8;
            (free, times) = (free - Set::of(slot), times - Set::of(time));
        }
        for time in times {
            let slot = slots_for(time).find(|&slot| free.contains(slot));
            let slot = slot.expect("each card has a slot");
            labels[slot] = time as u8;
            free -= Set::of(slot);
        }
        labels
    }

    /// Whether two slots can exchange their labels without putting reserve cards out of order.
    #[inline(never)]
    pub fn can_exchange(&self, labels: &Each<W, u8>, pair: [u8; 2]) -> bool {
        let is_reserved = |slot: usize| self.reserved.contains(labels[slot].into());
        let can_move = |from: usize, to: usize| {
            let others = self.problem.slots.row(to) - self.problem.filled - Set::of(to);
            let is_in_order = |other: usize| (other < to) == (labels[other] < labels[from]);
            !is_reserved(from) || others.iter().filter(|&s| is_reserved(s)).all(is_in_order)
        };
        let [a, b] = pair.map(usize::from);
        can_move(a, b) && can_move(b, a)
    }

    /// The same assignment, with cards in place of the times in its slots.
    pub fn cards(&self, timed: &Assignment<W>) -> Assignment<W> {
        let card = Each::<W, _>::from_fn(|slot| self.card[usize::from(timed.card[slot])]);
        Assignment { card, ..*timed }
    }

    /// As [`unbuild`], with times in the slots and for the culprits.
    #[inline(never)]
    pub fn unbuild(&self, timed: &mut Assignment<W>) -> Pass<W> {
        let mut assignment = self.cards(timed);
        let mut pass = unbuild(self.problem, &mut assignment);
        timed.pile = assignment.pile;
        let time = |card: usize| usize::from(self.time[card]);
        pass.culprits = pass.culprits.iter().map(time).collect();
        pass
    }
}

/// For each card from the top of the reserve down, the first of its `wishes` that leaves one for
/// each of the rest. No card may take a slot that those above it have `passed`.
fn grant<W: Word>(
    slots: &Slots<W>,
    wishes: &[Vec<usize>],
    passed: Set<W>,
    tries: &mut u32,
) -> Option<Vec<usize>> {
    let Some((own, rest)) = wishes.split_first() else {
        return Some(Vec::new());
    };
    let mut open = own.iter().filter(|&&slot| !passed.contains(slot));
    open.find_map(|&slot| {
        *tries = tries.checked_sub(1)?;
        let passed = passed | slots.under(slot) | Set::of(slot);
        let mut granted = grant(slots, rest, passed, tries)?;
        granted.insert(0, slot);
        Some(granted)
    })
}
