//! Games that stop after a few moves, played forwards or backwards.

use super::reason::{Culprit, LossKind, LossReason};
use crate::model::Set;
use crate::model::budget::Budget;
use crate::model::fans::{Fans, State};
use crate::rules::Foundations;
use crate::{Layout, Limits, Rank, Table};

/// A search longer than this is no reason that a person could follow.
const NODES: u64 = 4_000;

/// The highest card of each pile that no line of play moves.
pub(super) fn stuck(table: &Table) -> Option<LossReason> {
    let never = never_moved(table, table)?;
    let cards = never.map(|(pile, count)| Culprit::on_pile(table, pile, count - 1));
    Some(LossReason {
        kind: LossKind::Stuck,
        cards: cards.collect(),
    })
}

/// The same for the game played backwards, which is a game too, with every list turned round.
pub(super) fn no_ending(table: &Table) -> Option<LossReason> {
    if table.rules().keep_starts {
        return None;
    }
    let floor = |f| {
        if table.rules().transfers {
            0
        } else {
            table.height(f)
        }
    };
    let turned = |cards: &[Rank]| cards.iter().rev().copied().collect::<Vec<_>>();
    let sequences: Vec<_> = (0..table.foundation_count())
        .map(|f| turned(&table.sequence(f)[floor(f)..]))
        .collect();
    let piles: Vec<_> = table.stacks().map(turned).collect();
    let backwards = Layout {
        foundations: Foundations::new(&sequences),
        ..table.with_stacks(&piles)
    };
    let never = never_moved(table, &backwards)?;
    let cards = never.map(|(pile, count)| Culprit::on_pile(table, pile, piles[pile].len() - count));
    Some(LossReason {
        kind: LossKind::NoEnding,
        cards: cards.collect(),
    })
}

/// The piles that have cards which no line of play on `layout` moves, each with how many. `None` if there are
/// none, or the search is a long one.
fn never_moved(
    table: &Table,
    layout: &Layout,
) -> Option<impl Iterator<Item = (usize, usize)> + use<>> {
    if !table.stock().is_empty() {
        return None;
    }
    let mut never = Set::FULL;
    let limits = Limits {
        max_nodes: Some(NODES),
        ..Limits::default()
    };
    let visit = |state: State, _: &dyn Fn() -> _| {
        never &= state.cards;
        never.is_empty()
    };
    let fans = <Fans>::new(layout);
    fans.visit(fans.start, &mut Budget::new(&limits), visit)
        .ok()?;
    let mut piles = Vec::new();
    for (number, pile) in table.stacks().enumerate() {
        piles.push((number, (never & Set::below(pile.len())).len()));
        never = never >> pile.len();
    }
    piles.retain(|&(_, count)| count > 0);
    (!piles.is_empty()).then(|| piles.into_iter())
}
