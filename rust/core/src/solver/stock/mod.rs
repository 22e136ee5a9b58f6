//! Tables with cards left in the stock. [`repair`] finds nearly every win at once, and [`complete`]
//! decides the rest.

mod complete;
mod exchanges;
#[cfg(test)]
mod fitting;
mod problem;
mod repair;
mod reserve;
mod scoring;
mod style;
#[cfg(test)]
mod tests;
mod unbuild;

use super::line::Line;
use crate::Table;
use crate::model::budget::{Budget, Limit};
use crate::model::words::Word;
use crate::model::{Clear, Clearing, Slots, Vectors};
use complete::{Complete, Proof, Pruning};
use exchanges::Exchanges;
use problem::{Assignment, Problem};
use repair::{Repair, Stretch};

/// The first stretch of the quick search, in nodes.
const FIRST_STRETCH: u64 = 1_000;
/// The first turn of each search after that. Each later one is a quarter longer.
const FIRST_TURN: u64 = 10_000;
/// The quick search's turns grow no longer than this: by then the complete one finds more wins.
const LONGEST_STRETCH: u64 = 60_000;
/// With a reserve each of its turns is this many stretches, from other first labels.
const RESERVE_STRETCHES: usize = 8;
/// The most nodes spent on asking whether the piles can be cleared at all.
const CLEARING_NODES: u64 = 5_000;

/// What can be reused from one deal of a game to the next.
#[derive(Default)]
pub(super) struct Memory<W: Word>(Option<Box<Prepared<W>>>);

/// A table, and what follows from its rules and foundations alone.
type Prepared<W> = (Table, Slots<W>, Exchanges<W>);

impl<W: Word> Memory<W> {
    fn recall(&mut self, table: &Table) -> (&Slots<W>, &Exchanges<W>) {
        self.0.take_if(|known| !known.0.starts_like(table));
        let known = self.0.get_or_insert_with(|| {
            let (slots, filled) = Slots::of(table);
            let exchanges = Exchanges::new(&slots, slots.all - filled);
            Box::new((*table, slots, exchanges))
        });
        (&known.1, &known.2)
    }
}

/// Whether the table can be won. If so, `line` says how.
pub(super) fn solve<W: Word>(
    table: &Table,
    memory: &mut Memory<W>,
    budget: &mut Budget,
    line: &mut Line,
) -> Result<bool, Limit> {
    let (slots, exchanges) = memory.recall(table);
    let problem = &Problem::new(table, slots);
    let mut repair = Repair::new(problem, exchanges);
    let won = if Vectors::chosen().run(Stretch {
        repair: &mut repair,
        budget,
        nodes: FIRST_STRETCH,
    })? {
        Some(repair.assignment())
    } else {
        persevere(table, problem, &mut repair, budget)?
    };
    Ok(won
        .inspect(|assignment| problem.write_moves(assignment, line))
        .is_some())
}

#[cold]
fn persevere<W: Word>(
    table: &Table,
    problem: &Problem<W>,
    repair: &mut Repair<W>,
    budget: &mut Budget,
) -> Result<Option<Assignment<W>>, Limit> {
    // Pruning: piles that no stock could clear are not cleared by this one.
    let mut nodes_left = CLEARING_NODES;
    let clearing = Clear::new(problem.slots, table.stacks()).run(problem.filled, &mut nodes_left);
    budget.spend(4 * (CLEARING_NODES - nodes_left))?;
    if clearing == Clearing::Impossible {
        return Ok(None);
    }
    // The quick search gets a smaller share of the time where losses are common.
    let share = if table.piles().all(<[_]>::is_empty) && table.pile_count() > 2 {
        1
    } else {
        12
    };
    let stretches = if repair.has_reserve() {
        RESERVE_STRETCHES
    } else {
        1
    };
    let (vectors, mut search, mut nodes) = (Vectors::chosen(), None, FIRST_TURN);
    loop {
        for _ in 0..stretches {
            repair.restart();
            if vectors.run(Stretch {
                repair,
                budget,
                nodes: (nodes / share).min(LONGEST_STRETCH),
            })? {
                return Ok(Some(repair.assignment()));
            }
        }
        let search = search
            .get_or_insert_with(|| Complete::new(problem, &repair.assignment(), Pruning::ALL));
        match search.run(nodes, budget)? {
            Proof::Won(assignment) => return Ok(Some(assignment)),
            Proof::Lost => return Ok(None),
            Proof::Open => nodes = nodes.saturating_add(nodes / 4),
        }
    }
}
