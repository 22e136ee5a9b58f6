//! The stock's next few cards, where every way to play them ends in a deadlock.

use rustc_hash::FxHashSet;

use super::{Culprit, LossKind, LossReason};
use crate::Table;
use crate::model::{Clearing, Slots, clear};

/// More cards than this are no longer a few.
const MOST_CARDS: usize = 8;
const NODES: u64 = 100_000;
/// What making a table counts as, in nodes.
const TABLE_NODES: u64 = 4;

/// Plays on in every way that leaves piles which could be cleared, until there is none.
pub(super) fn find(start: &Table) -> Option<LossReason> {
    let (slots, mut nodes_left) = (Slots::of(start).0, NODES);
    let mut seen = FxHashSet::default();
    // The tables still to be looked at, by how many stock cards have been played.
    let mut waiting = vec![Vec::new(); MOST_CARDS + 1];
    waiting[0].push(*start);
    for played in 0..=MOST_CARDS {
        let mut some_way_is_left = false;
        while let Some(table) = waiting[played].pop() {
            let filled = slots.filled(|f| table.height(f));
            if start.stock().is_empty() || table.is_won() {
                return None;
            }
            if clear(&slots, filled, table.piles(), None, &mut nodes_left) == Clearing::Impossible {
                continue;
            }
            some_way_is_left = true;
            for step in table.moves() {
                nodes_left = nodes_left.checked_sub(TABLE_NODES)?;
                let mut next = table;
                next.apply(step).ok()?;
                if seen.insert(next) {
                    waiting
                        .get_mut(start.stock().len() - next.stock().len())?
                        .push(next);
                }
            }
        }
        if !some_way_is_left && waiting.iter().all(Vec::is_empty) {
            let cards = Culprit::in_stock(start).take(played).collect();
            return (played > 0).then_some(LossReason {
                kind: LossKind::NoRoom,
                cards,
            });
        }
    }
    None
}
