//! Checks a choice with the solver, once few cards are unseen.
//!
//! By then most cards lie the same in every [trial](super::trials). So the faults of the trials' rule
//! no longer average out, and they may prefer a move that loses to one that the solver would win from.

use super::habit::habit;
use super::work::Work;
use crate::players::simple;
use crate::random::Random;
use crate::{Move, Table, Verdict, View};

/// With more unseen cards, the check doubles its cost and wins hardly more.
const MOST_UNSEEN: usize = 9;
/// The nodes for one end. They find most wins, and prove few losses.
const NODES: u64 = 3_000;
/// It draws up to so many orders, but stops after a run in which no other move saves a game.
const MOST_ORDERS: usize = 24;
const QUIET_RUN: usize = 5;

/// Plays `first`, goes on by [`habit`] until the stock is spent, and solves the rest.
fn wins(mut table: Table, first: Move, work: &mut Work<'_>) -> bool {
    let mut next = Some(first);
    while let Some(mv) = next {
        table.apply(mv).expect("the move is legal");
        work.spent += 2;
        let card = table.stock().first().copied();
        next = card.and_then(|_| habit(&table, &table.moves(), card));
    }
    work.solve(&table, NODES).0 == Verdict::Winnable
}

/// The `chosen` move, unless another of `moves` wins more drawn orders.
pub(super) fn check(view: &View, chosen: Move, moves: &[Move], work: &mut Work<'_>) -> Move {
    if view.stock_len() - view.known().len() > MOST_UNSEEN {
        return chosen;
    }
    // The others are tried first on the orders that it loses, since most never win one.
    let others = moves.iter().filter(|&&mv| mv != chosen);
    let mut saves = Vec::from_iter(others.map(|&mv| (mv, 0)));
    let (random, mut won, mut quiet) = (&mut Random::new(simple::seed(view)), Vec::new(), 0);
    for table in (0..MOST_ORDERS).map(|_| view.draw(random)) {
        quiet += 1;
        if wins(table, chosen, work) {
            won.push(table);
        } else {
            for (mv, saved) in &mut saves {
                if wins(table, *mv, work) {
                    (*saved, quiet) = (*saved + 1, 0);
                }
            }
        }
        if quiet == QUIET_RUN {
            break;
        }
    }
    let (mut best, mut best_lead) = (chosen, 0);
    for (mv, mut lead) in saves {
        for &table in &won {
            lead -= usize::from(lead > best_lead && !wins(table, mv, work));
        }
        if lead > best_lead {
            (best, best_lead) = (mv, lead);
        }
    }
    best
}
