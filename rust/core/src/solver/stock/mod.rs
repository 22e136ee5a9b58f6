//! Tables with cards left in the stock. [`repair`] finds nearly every win at once, [`branching`]
//! ends the short proofs, and [`sat`] decides the rest.

mod branching;
mod bytes;
mod candidates;
mod choices;
mod exchanges;
mod formula;
mod problem;
mod repair;
mod sat;
#[cfg(test)]
mod tests;
mod unbuild;

use crate::model::Slots;
use crate::model::budget::{Budget, Limit};
use crate::model::{Clearing, clear};
use crate::{Move, Random, Table};
use branching::Branching;
use exchanges::Exchanges;
use problem::{Assignment, Problem};
use repair::{Repair, Stretch};
pub(super) use sat::Meter;
use sat::Sat;

/// Attempts with one set of exchanges on offer.
const STRETCH: u64 = 64;
/// The most nodes spent on asking whether the piles can be cleared at all.
const CLEARING_NODES: u64 = 5_000;
/// How long branching is tried before the formula is written.
const BRANCHING_NODES: u64 = 400_000;
/// The length of the first stretch of the complete search. Each later one is twice the last.
const FIRST_PROOF_NODES: u64 = 400_000;

/// What a stretch of a complete search showed.
enum Proof {
    Won(Assignment),
    Lost,
    Open,
}

/// The rules by which the complete searches leave cases out, each argued where it is used.
/// Tests switch them off.
#[derive(Clone, Copy, Debug)]
struct Pruning {
    too_soon: bool,
    empty_piles: bool,
    twin_foundations: bool,
    equal_neighbours: bool,
}

impl Pruning {
    const ALL: Self = Self {
        too_soon: true,
        empty_piles: true,
        twin_foundations: true,
        equal_neighbours: true,
    };
}

/// What can be reused from one deal of a game to the next.
#[derive(Default)]
pub(super) struct Memory(Option<Box<(Table, Slots, Exchanges)>>);

impl Memory {
    fn recall(&mut self, table: &Table) -> (&Slots, &Exchanges) {
        self.0.take_if(|known| !known.0.has_foundations_of(table));
        let known = self.0.get_or_insert_with(|| {
            let (slots, filled) = Slots::of(table);
            let exchanges = Exchanges::new(&slots, slots.all & !filled, None);
            Box::new((*table, slots, exchanges))
        });
        (&known.1, &known.2)
    }
}

/// Whether the table can be won. If so, `moves` says how.
pub(super) fn solve(
    table: &Table,
    memory: &mut Memory,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<bool, Limit> {
    let (slots, exchanges) = memory.recall(table);
    let problem = &Problem::new(table, slots);
    let mut repair = Repair::new(problem, exchanges);
    let won = if bytes::dispatch(Stretch {
        repair: &mut repair,
        problem,
        exchanges,
        budget,
        attempts: STRETCH,
    })? {
        Some(repair.assignment)
    } else {
        persevere(table, problem, &mut repair, budget)?
    };
    Ok(won
        .inspect(|assignment| problem.write_moves(assignment, moves))
        .is_some())
}

#[cold]
fn persevere(
    table: &Table,
    problem: &Problem,
    repair: &mut Repair,
    budget: &mut Budget,
) -> Result<Option<Assignment>, Limit> {
    // Pruning: piles that no stock could clear are not cleared by this one.
    let mut nodes_left = CLEARING_NODES;
    let clearing = clear(
        problem.slots,
        problem.filled,
        table.piles(),
        None,
        &mut nodes_left,
    );
    budget.spend(4 * (CLEARING_NODES - nodes_left))?;
    if clearing == Clearing::Impossible {
        return Ok(None);
    }
    let mut random = Random::new(0);
    let mut look_for_win = |nodes: u64, budget: &mut Budget| {
        let until = budget.nodes().saturating_add(nodes);
        while budget.nodes() < until {
            let exchanges = &Exchanges::new(problem.slots, problem.open(), Some(&mut random));
            budget.spend(STRETCH)?;
            if bytes::dispatch(Stretch {
                repair,
                problem,
                exchanges,
                budget,
                attempts: STRETCH,
            })? {
                return Ok(Some(repair.assignment));
            }
        }
        Ok(None)
    };
    // The formula costs more to write the more cards are in the stock. The quick search is given
    // about as long first: longer where a loss is rare, and less in mid-game, where it is common.
    let cost = ((problem.cards - problem.laid) as u64).pow(3) / 2;
    let mut nodes = match (problem.laid, problem.piles) {
        (0, 3..) => 3 * cost,
        (0, _) => cost,
        _ => cost / 8,
    };
    if let Some(assignment) = look_for_win(nodes, budget)? {
        return Ok(Some(assignment));
    }
    if problem.laid > 0 {
        match Branching::new(problem, Pruning::ALL).run(BRANCHING_NODES, budget)? {
            Proof::Won(assignment) => return Ok(Some(assignment)),
            Proof::Lost => return Ok(None),
            Proof::Open => {}
        }
    }
    let share = if problem.laid == 0 { 2 } else { 8 };
    let mut sat = Sat::new(problem, Pruning::ALL, budget)?;
    loop {
        nodes = nodes.max(FIRST_PROOF_NODES / 2).saturating_mul(2);
        match sat.run(nodes)? {
            Proof::Won(assignment) => return Ok(Some(assignment)),
            Proof::Lost => return Ok(None),
            Proof::Open => {}
        }
        if let Some(assignment) = look_for_win(nodes / share, sat.budget())? {
            return Ok(Some(assignment));
        }
    }
}
