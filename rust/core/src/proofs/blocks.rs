//! A few cards that leave the piles blocked, whatever the other cards do.

use super::reason::{Culprit, LossKind, LossReason};
use crate::Table;
use crate::model::blocked::{self, is_hopeless};

/// More cards than these are no longer a few: on the piles, and from the stock.
const MOST_LYING: usize = 12;
const MOST_COMING: usize = 8;
/// The nodes for one question about the piles, and for all of them.
const QUESTION_NODES: u64 = 50_000;
const NODES: u64 = 200_000;

/// Cards on the piles that block one another.
pub(super) fn deadlock(table: &Table) -> Option<LossReason> {
    let mut nodes = NODES;
    let cards = blocked::deadlock(table, |part| is_hopeless(part, &mut nodes));
    let holds = cards.len() <= MOST_LYING
        && is_hopeless(&blocked::only(table, &cards), &mut { QUESTION_NODES });
    let culprit = |&(pile, index): &_| Culprit::on_pile(table, pile, index);
    holds.then(|| LossReason {
        kind: LossKind::Deadlock,
        cards: cards.iter().map(culprit).collect(),
    })
}

/// The stock's next cards, where every way to play them ends in a deadlock.
pub(super) fn no_room(table: &Table) -> Option<LossReason> {
    let played = blocked::no_room(&table.view_knowing(MOST_COMING), &mut { NODES / 2 })?;
    (played > 0).then(|| LossReason {
        kind: LossKind::NoRoom,
        cards: Culprit::in_stock(table).take(played).collect(),
    })
}
