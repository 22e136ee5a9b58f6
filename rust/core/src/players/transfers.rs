//! Transfers in a game with a stock.
//!
//! A transfer can be undone, so the tables that transfers alone reach are all worth the same. The
//! players plan without transfers, and use them only to reach the nearest table where a plan works.

use super::learned;
use crate::model::words::Word;
use crate::{Clock, Move, Verdict, View};

/// How many tables are tried for a win that the solver finds, and for one that the network sees.
const SOLVED_TABLES: usize = 1_000;
const RATED_TABLES: usize = 32;

/// The first transfer towards the nearest of `most` tables that `is_good`. `None` if the view itself
/// is, or none. The next table is nearer to a good one, so such transfers never go round in a circle.
fn towards(view: &View, most: usize, mut is_good: impl FnMut(&View) -> bool) -> Option<Move> {
    let mut reached = vec![(*view, None)];
    for index in 0..most {
        let (table, first) = *reached.get(index)?;
        if is_good(&table) {
            return first;
        }
        for mv in table.moves().into_iter().filter(|mv| mv.is_transfer()) {
            let mut after = table;
            after.apply(mv).expect("the move was listed as legal");
            if reached.len() < most && reached.iter().all(|(seen, _)| *seen != after) {
                reached.push((after, first.or(Some(mv))));
            }
        }
    }
    None
}

/// A move that wins a view whose cards are all known, and is a transfer only if it has to be.
pub(super) fn winning(view: &View, nodes: u64, search: &Clock<'_>) -> Option<Move> {
    let mut found = None;
    let transfer = towards(view, SOLVED_TABLES, |view| {
        let mut others = view.moves().into_iter().filter(|mv| !mv.is_transfer());
        found = view.decided().and_then(|table| {
            others.find(|&mv| {
                let mut after = table;
                after.apply(mv).is_ok() && search.solve(&after, nodes).verdict == Verdict::Winnable
            })
        });
        found.is_some() || search.is_stopped()
    });
    transfer.or(found)
}

/// A transfer towards a table where the learned player sees a win, if it sees none here, with its
/// chance there.
pub(super) fn rescue<W: Word>(view: &View, search: &Clock<'_>) -> Option<(Move, f64)> {
    let mut chance = 0.0;
    let can_help = view.rules().transfers && view.stock_len() > 0;
    let transfer = towards(view, RATED_TABLES * usize::from(can_help), |view| {
        chance = learned::chance::<W>(view, search);
        chance > 0.0 || search.is_stopped()
    });
    Some((transfer?, chance))
}
