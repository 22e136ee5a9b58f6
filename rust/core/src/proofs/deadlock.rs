//! A few cards on the piles that block one another, whatever the other cards do.

use super::{Culprit, LossKind, LossReason};
use crate::model::{Clearing, Set, Slots, clear};
use crate::rules::{MAX_WASTE_PILES, Piles, counts};
use crate::{Limits, Rank, Solver, Table, Verdict};

/// More cards than this are no longer a few.
const MOST_CARDS: usize = 12;
/// What the search for the cards may spend, and what confirming them with transfers may.
const NODES: u64 = 100_000;
const TRANSFER_NODES: u64 = 1_000_000;

/// Finds the fewest piles that cannot be cleared, and then lets go of every card that it can.
pub(super) fn find(table: &Table) -> Option<LossReason> {
    let (slots, filled) = Slots::of(table);
    let mut nodes_left = NODES;
    let mut is_blocked = |cards: &[Culprit]| {
        let piles = piles_of(cards);
        let piles = piles.iter().map(Vec::as_slice);
        clear(&slots, filled, piles, None, &mut nodes_left) == Clearing::Impossible
    };
    let cards_on = |piles: Set| -> Vec<Culprit> {
        let on = |pile| {
            (0..table.pile(pile).len()).map(move |index| Culprit::on_pile(table, pile, index))
        };
        piles.iter().flat_map(on).collect()
    };
    // A card that lies alone blocks nothing, and nothing blocks it.
    let deep: Set = (0..table.pile_count())
        .filter(|&pile| table.pile(pile).len() > 1)
        .collect();
    let mut cards = groups(deep)
        .into_iter()
        .map(cards_on)
        .find(|cards| is_blocked(cards))?;
    // Later cards go first: the cards that were laid first are where the game was lost.
    for index in (0..cards.len()).rev() {
        let card = cards.remove(index);
        if !is_blocked(&cards) {
            cards.insert(index, card);
        }
    }
    let holds =
        cards.len() <= MOST_CARDS && (!table.rules().transfers || no_transfer_helps(table, &cards));
    holds.then_some(LossReason {
        kind: LossKind::Deadlock,
        cards,
    })
}

/// The sets of piles to try: each one, each two, and then as many at once as can be cleared.
fn groups(piles: Set) -> Vec<Set> {
    let ones = piles.iter().map(Set::of);
    let twos = piles.iter().flat_map(|a| {
        (piles & Set::below(a))
            .iter()
            .map(move |b| Set::of(a) | Set::of(b))
    });
    let starts = if piles.len() > MAX_WASTE_PILES {
        piles.len()
    } else {
        1
    };
    let many = (0..starts).map(|start| {
        piles
            .iter()
            .cycle()
            .skip(start)
            .take(MAX_WASTE_PILES)
            .collect()
    });
    ones.chain(twos).chain(many).collect()
}

fn piles_of(cards: &[Culprit]) -> Vec<Vec<Rank>> {
    let piles = cards.chunk_by(|a, b| a.pile == b.pile);
    piles
        .map(|pile| pile.iter().map(|card| card.rank).collect())
        .collect()
}

/// Solves the table in which all other cards are to hand, each rank in a fan of its own.
fn no_transfer_helps(table: &Table, cards: &[Culprit]) -> bool {
    let mut others = counts(table.piles().flatten());
    cards.iter().for_each(|card| others[card.rank.index()] -= 1);
    let mut piles = piles_of(cards);
    piles.extend(Rank::all().map(|rank| vec![rank; others[rank.index()].into()]));
    let mut eased = *table;
    eased.layout.piles = Piles::new(piles.iter().map(Vec::as_slice));
    let limits = Limits {
        max_nodes: Some(TRANSFER_NODES),
        ..Limits::default()
    };
    Solver::new().solve(&eased, &limits).verdict == Verdict::Unwinnable
}
