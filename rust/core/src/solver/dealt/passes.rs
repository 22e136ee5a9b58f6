//! Several piles that will be turned over.
//!
//! One card more or less on the piles shifts every later card to another pile, so the ways to play
//! a pass lead to unrelated tables, and no move is known to be better than another. That makes wins
//! plentiful. Short runs in shaken orders find them, and the runs grow until one is complete.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::last_pass;
use crate::model::budget::{Budget, Limit};
use crate::model::words::{PerFoundation, Word};
use crate::random::Random;
use crate::rules::MAX_WASTE_PILES;
use crate::solver::memory::Memory;
use crate::{Layout, Move, Rank, Table};

/// How many tables the first run visits.
const FIRST_RUN: u64 = 64;
/// The most lost tables that are remembered, which take about 50 MB.
const MOST_LOST: usize = 450_000;
/// A visit copies and hashes a whole table, and so counts as this many nodes.
const VISIT_NODES: u64 = 8;

/// All that changes in a table: the foundations' heights, the piles' lengths, the redeals left, and
/// the cards of the piles and the stock, at four bits each.
type Key<W> = (PerFoundation<W, u8>, [u8; MAX_WASTE_PILES], u8, [W; 4]);

/// Pruning: foundations with one sequence can trade places, so with `merge_twins` it does not matter
/// which of them has which height.
fn key<W: Word>(table: &Table, merge_twins: bool) -> Key<W> {
    let (mut heights, mut lengths, mut cards) = (PerFoundation::of(0), [0; _], [W::ZERO; _]);
    for f in 0..table.foundation_count() {
        heights[f] = table.height(f) as u8;
        for earlier in 0..f {
            if merge_twins
                && heights[earlier] < heights[f]
                && table.sequence(earlier) == table.sequence(f)
            {
                heights.swap(earlier, f);
            }
        }
    }
    for (length, pile) in lengths.iter_mut().zip(table.piles()) {
        *length = pile.len() as u8;
    }
    for (index, card) in table.piles().flatten().chain(table.stock()).enumerate() {
        let word = &mut cards[index % 4];
        *word = word.raised(4) | W::from(card.get().into());
    }
    (heights, lengths, table.redeals_left(), cards)
}

/// What a run showed.
#[derive(PartialEq)]
enum Outcome {
    Won,
    Lost,
    Open,
}

struct Search<'a, 'b, W: Word> {
    memory: &'a mut Memory<W>,
    budget: &'a mut Budget<'b>,
    moves: &'a mut Vec<Move>,
    lost: FxHashSet<Key<W>>,
    merge_twins: bool,
    random: Random,
    visits_left: u64,
}

pub(super) fn solve<W: Word>(
    memory: &mut Memory<W>,
    table: &Table,
    merge_twins: bool,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<bool, Limit> {
    let mut search = Search {
        memory,
        budget,
        moves,
        lost: FxHashSet::default(),
        merge_twins,
        random: Random::new(0),
        visits_left: 0,
    };
    let mut visits = FIRST_RUN;
    loop {
        search.visits_left = visits;
        match search.visit(table)? {
            Outcome::Open => visits = visits.saturating_add(visits / 64),
            outcome => return Ok(outcome == Outcome::Won),
        }
    }
}

impl<W: Word> Search<'_, '_, W> {
    fn visit(&mut self, table: &Table) -> Result<Outcome, Limit> {
        self.budget.spend(VISIT_NODES)?;
        if table.is_won() {
            return Ok(Outcome::Won);
        }
        if !self.lost.is_empty() && self.lost.contains(&key(table, self.merge_twins)) {
            return Ok(Outcome::Lost);
        }
        if self.visits_left == 0 {
            return Ok(Outcome::Open);
        }
        self.visits_left -= 1;
        if table.redeals_left() == 0 {
            if last_pass(self.memory, table, self.budget, self.moves)? {
                return Ok(Outcome::Won);
            }
        } else {
            for mv in self.ordered_moves(table) {
                let mut after = *table;
                after.apply(mv).expect("the move was listed as legal");
                self.moves.push(mv);
                match self.visit(&after)? {
                    Outcome::Won => return Ok(Outcome::Won),
                    Outcome::Lost => self.moves.pop(),
                    Outcome::Open => {
                        self.moves.pop();
                        return Ok(Outcome::Open);
                    }
                };
            }
        }
        if self.lost.len() == MOST_LOST {
            self.lost.clear();
        }
        self.lost.insert(key(table, self.merge_twins));
        Ok(Outcome::Lost)
    }

    /// Every legal move. Plays to the foundations nearly always come first.
    fn ordered_moves(&mut self, table: &Table) -> Vec<Move> {
        let mut moves = table.moves().to_vec();
        self.random.shuffle(&mut moves);
        let holds_back = self.random.below(16) == 0;
        moves.sort_by_key(|&mv| match mv {
            Move::StockToFoundation(_) | Move::PileToFoundation { .. } => (holds_back, Reverse(0)),
            Move::Deal | Move::Redeal | Move::Transfer { .. } => (!holds_back, Reverse(0)),
            Move::StockToPile(pile) => {
                let top = table.pile(pile.into()).last();
                let fits = top.is_none_or(|&top| wait(table, top) >= wait(table, table.stock()[0]));
                (!holds_back, Reverse(u8::from(fits)))
            }
        });
        moves
    }
}

/// The fewest cards that some foundation needs before this one.
fn wait(layout: &Layout, card: Rank) -> Option<usize> {
    let wait = |f| {
        let to_come = &layout.sequence(f)[layout.height(f)..];
        to_come.iter().position(|&rank| rank == card)
    };
    (0..layout.foundation_count()).filter_map(wait).min()
}
