//! Every table that can be reached where cards only leave the piles, by the fewest transfers.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Best, Line, Tree};
use crate::model::budget::Budget;
use crate::model::{Set, Slots, Transfers};
use crate::{Limit, Move, Rank, Table};

/// The most lines that are kept, at about 60 bytes each.
const MOST_LINES: usize = 6_000_000;
/// What a table counts as, in nodes.
const TABLE_NODES: u64 = 2;

/// The cards that are still on the piles, and the slots that are filled.
type State = (Set, Set);

/// Cards are numbered pile by pile, each from its bottom.
pub(crate) struct Search {
    slots: Slots,
    transfers: Transfers,
    start: State,
    /// Each card's rank and pile.
    cards: Vec<(Rank, u8)>,
    /// The cards that have another on them at the start.
    covered: Set,
}

impl Search {
    pub fn of(table: &Table) -> Self {
        Self::with_piles(table, table.piles())
    }

    /// The table's foundations, with other piles.
    pub fn with_piles<'a>(table: &Table, piles: impl Iterator<Item = &'a [Rank]>) -> Self {
        let (slots, filled) = Slots::of(table);
        Self::new(Transfers::of(table, &slots), slots, filled, piles)
    }

    pub fn new<'a>(
        transfers: Transfers,
        slots: Slots,
        filled: Set,
        piles: impl Iterator<Item = &'a [Rank]>,
    ) -> Self {
        let (mut cards, mut covered) = (Vec::new(), Set::EMPTY);
        for (number, pile) in (0..).zip(piles) {
            covered |= (cards.len()..cards.len() + pile.len())
                .rev()
                .skip(1)
                .collect();
            cards.extend(pile.iter().map(|&rank| (rank, number)));
        }
        Self {
            slots,
            transfers,
            start: (Set::below(cards.len()), filled),
            cards,
            covered,
        }
    }

    /// Stops at the first win, which is a shortest one, or else after every table.
    pub(super) fn run(&self, best: &mut Best, budget: &mut Budget) -> Result<(), Limit> {
        let plays = self.cards.len();
        if best.wins() && best.moves.len() == plays {
            return Ok(());
        }
        self.visit(budget, |(left, filled), moves| {
            if filled.len() > best.score || left.is_empty() {
                let moves = moves();
                best.offer(filled.len(), moves.len(), || moves);
            }
            left.is_empty() || best.has_top_score()
        })
    }

    /// Calls `is_enough` with each state, and a way to get its line, until it answers `true`.
    ///
    /// Plays go to the front of the queue and transfers to the back. So the search is depth first
    /// among the states that need equally many transfers, and meets each by the fewest.
    pub fn visit(
        &self,
        budget: &mut Budget,
        mut is_enough: impl FnMut(State, &dyn Fn() -> Vec<Move>) -> bool,
    ) -> Result<(), Limit> {
        let (slots, mut tree) = (&self.slots, Tree(Vec::new()));
        let mut seen = FxHashSet::default();
        let mut queue: VecDeque<(State, Option<(Line, Move)>)> = [(self.start, None)].into();
        while let Some((state @ (left, filled), way)) = queue.pop_front() {
            budget.spend(TABLE_NODES)?;
            if !seen.insert(state) {
                continue;
            }
            if seen.len() + queue.len() > MOST_LINES {
                return Err(Limit::Memory);
            }
            let line = way.map_or(0, |(line, step)| tree.extend(line, step));
            if is_enough(state, &|| tree.moves(line)) {
                break;
            }
            let due = slots.due(filled);
            for card in left - (left >> 1 & self.covered) {
                let (rank, pile) = self.cards[card];
                for slot in due & slots.of_rank[rank.index()] {
                    let step = Move::PileToFoundation {
                        pile,
                        foundation: slots.foundation[slot],
                    };
                    queue.push_front((
                        (left - Set::of(card), filled | Set::of(slot)),
                        Some((line, step)),
                    ));
                }
            }
            for moved in self.transfers.from(slots, filled) {
                let [from, to] =
                    [filled - moved, moved - filled].map(|slot| slots.foundation[slot.lowest()]);
                queue.push_back(((left, moved), Some((line, Move::Transfer { from, to }))));
            }
        }
        Ok(())
    }
}
