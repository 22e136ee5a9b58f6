//! The rules by which the complete search leaves cases out.

use super::Complete;
use super::facts::Fact;
use super::facts::Kind::{Before, Off, On, Waits};
use super::trail::Outcome;
use crate::model::words::Word;
use crate::model::{Set, SortFew};

/// How many slots have a say in the numbering of empty piles.
const ORDERED_SLOTS: usize = 12;
/// With more cards of a rank than this, the rule on equal neighbours takes too long to state.
const MOST_EQUAL_CARDS: usize = 8;

/// Which rules apply. Each is argued where it is used, and tests switch them off.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver::stock) struct Pruning {
    pub too_soon: bool,
    pub empty_piles: bool,
    pub twin_foundations: bool,
    pub equal_neighbours: bool,
    pub count_piles: bool,
}

impl Pruning {
    pub const ALL: Self = Self {
        too_soon: true,
        empty_piles: true,
        twin_foundations: true,
        equal_neighbours: true,
        count_piles: true,
    };
}

impl<W: Word> Complete<'_, W> {
    /// Pruning: two foundations that need the same cards can trade roles whenever they are level,
    /// so the first may be the one that leads.
    pub(super) fn rank_twin_foundations(&mut self) -> Outcome {
        let (slots, open) = (self.trail.problem.slots, self.trail.problem.open());
        let rows = Vec::from_iter(slots.of_foundation.iter().map(|&row| row & open));
        let needs = |row: Set<W>| row.iter().map(|slot| slots.rank[slot]);
        for (index, &row) in rows.iter().enumerate() {
            let twin = rows[index + 1..]
                .iter()
                .find(|&&other| needs(row).eq(needs(other)));
            for (a, b) in row.iter().zip(twin.copied().unwrap_or_default()) {
                self.trail.deduce(Before.of(a, b), [])?;
            }
        }
        Ok(())
    }

    /// Pruning: a slot is not filled before enough cards of each rank have been dealt for it and
    /// for all the slots that come before it.
    pub(super) fn wait_for_enough_cards(&mut self) -> Outcome {
        let problem = self.trail.problem;
        for slot in problem.open() {
            let needed = self.trail.known.earlier[slot];
            let last_needed = |other: usize| {
                let count = (problem.slots.alike(other) & needed).len();
                self.trail.cards[other].iter().nth(count - 1)
            };
            let card = needed.iter().filter_map(last_needed).max().unwrap_or(0);
            self.trail.deduce(Waits.of(slot, card), [])?;
        }
        Ok(())
    }

    /// Pruning: of two equal cards in a row in the stock, the second may be taken to go up first,
    /// unless the first has gone before it is played.
    ///
    /// Otherwise both wait, on different piles, and the moves between their plays leave the first
    /// one's pile alone. Make those moves sooner and exchange the two cards' piles: the same table
    /// results. Each such exchange adds an inversion to the order of going up, so they end, and
    /// they are blind to the numbering of piles and foundations that the other rules fix.
    pub(super) fn order_equal_neighbours(&mut self) -> Outcome {
        let problem = self.trail.problem;
        let cards = problem.laid + 1..problem.cards;
        for card in cards.filter(|&card| problem.rank[card - 1] == problem.rank[card]) {
            let slots = problem.slots.of_rank[usize::from(problem.rank[card])] & problem.open();
            for a in slots.iter().filter(|_| slots.len() <= MOST_EQUAL_CARDS) {
                for b in slots - Set::of(a) {
                    let trail = &self.trail;
                    let takes = |slot, card| [trail.late(slot, card), trail.early(slot, card + 1)];
                    let facts = [
                        takes(a, card - 1),
                        takes(b, card),
                        [Waits.of(a, card), Before.of(a, b)],
                    ];
                    self.nogoods
                        .forbid(&mut self.trail, facts.as_flattened(), 0)?;
                }
            }
        }
        Ok(())
    }

    /// Pruning: piles that are empty now can be renumbered in any won game, so that each is first
    /// used, in some fixed order of the slots, after the one before it. Any order will do, so it
    /// is chosen once conflicts have shown which slots matter. The nogoods learned until then
    /// hold however the piles are numbered.
    pub(super) fn number_empty_piles(&mut self) -> Outcome {
        let problem = self.trail.problem;
        let empty: Vec<usize> = (0..problem.piles)
            .filter(|&pile| problem.laid_on[pile].is_empty() && problem.slots.takes(pile))
            .collect();
        let weight = |slot: usize| -> f32 {
            let piles = 0..problem.piles;
            piles
                .map(|pile| self.guesses.weight(On.of(pile, slot)))
                .sum()
        };
        let mut order = Vec::from_iter(problem.open());
        order.sort_few_by(|&a, &b| weight(b).total_cmp(&weight(a)));
        order.truncate(ORDERED_SLOTS);
        for pair in empty.windows(2) {
            let mut facts: Vec<Fact<W>> = Vec::new();
            for &slot in &order {
                let nogood = [&facts[..], &[On.of(pair[1], slot)]].concat();
                self.nogoods.forbid(&mut self.trail, &nogood, 0)?;
                facts.push(Off.of(pair[0], slot));
            }
        }
        Ok(())
    }
}
