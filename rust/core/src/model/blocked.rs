//! Proofs that piles cannot be cleared, even if every other card is to hand when it is wanted.
//!
//! A card is *set free* by treating it as always to hand. That can only help the player, so piles
//! that still cannot be cleared prove the loss, and setting free all that can be spared leaves the
//! cards that are to blame.

use rustc_hash::FxHashSet;

use super::words::{Word, by_width};
use super::{Clear, Clearing, Slots, Transfers};
use crate::{Layout, Rank, View};

/// The nodes for a player's question about the whole table.
pub(crate) const PROOF_NODES: u64 = 30_000;
/// What making a table counts as, in nodes.
const TABLE_NODES: u64 = 4;

/// A card on the piles: its pile, and its index from the bottom.
pub(crate) type Lying = (usize, usize);

/// Whether the piles are shown not to clear, even with every card that is not on them to hand.
pub(crate) fn is_hopeless(layout: &Layout, nodes: &mut u64) -> bool {
    by_width!(layout, W => never_clears::<W>(layout, nodes))
}

fn never_clears<W: Word>(layout: &Layout, nodes: &mut u64) -> bool {
    let (slots, filled) = Slots::<W>::of(layout);
    let mut clear = Clear::new(&slots, layout.stacks());
    clear.transfers = Some(Transfers::of(layout, &slots));
    clear.run(filled, nodes) == Clearing::Impossible
}

/// The cards that block one another, pile by pile from the bottom. They are all that is left of the
/// piles once `is_blocked` has let every other card go.
///
/// If it proves nothing of any part of the piles, the answer is all of them.
pub(crate) fn deadlock(layout: &Layout, mut is_blocked: impl FnMut(&Layout) -> bool) -> Vec<Lying> {
    let mut block = |cards: &[Lying]| is_blocked(&only(layout, cards));
    // A card that lies alone blocks nothing, and nothing blocks it.
    let deep: Vec<usize> = (0..layout.stack_count())
        .filter(|&pile| layout.pile(pile).len() > 1)
        .collect();
    let cards_on = |piles: &[usize]| -> Vec<Lying> {
        let on = |&pile: &usize| (0..layout.pile(pile).len()).map(move |index| (pile, index));
        piles.iter().flat_map(on).collect()
    };
    let ones = deep.iter().map(|&pile| cards_on(&[pile]));
    let twos = (0..deep.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    let mut few = ones.chain(twos.map(|pair| cards_on(&pair.map(|index| deep[index]))));
    let mut cards = few.find(|cards| block(cards)).unwrap_or_else(|| {
        let mut piles = deep.clone();
        shrink(&mut piles, |piles| block(&cards_on(piles)));
        cards_on(&piles)
    });
    shrink(&mut cards, block);
    cards
}

/// Drops every item that can be spared. Later ones go first, since the cards that were laid first
/// are where a game was lost.
fn shrink<T>(items: &mut Vec<T>, mut is_enough: impl FnMut(&[T]) -> bool) {
    for index in (0..items.len()).rev() {
        let item = items.remove(index);
        if !is_enough(items) {
            items.insert(index, item);
        }
    }
}

/// The layout with every other card set free.
pub(crate) fn only(layout: &Layout, cards: &[Lying]) -> Layout {
    let mut piles: Vec<Vec<Rank>> = vec![Vec::new(); layout.stack_count()];
    for &(pile, index) in cards {
        piles[pile].push(layout.pile(pile)[index]);
    }
    layout.with_stacks(&piles)
}

/// How many of the stock's known cards it takes to make the piles hopeless, wherever they go and
/// whatever goes up between them. `None` if they are too few, or `nodes` run out.
pub(crate) fn no_room(start: &View, nodes: &mut u64) -> Option<usize> {
    let mut seen = FxHashSet::default();
    // The views still to be looked at, by how many stock cards have been played.
    let mut waiting = vec![Vec::new(); start.known().len() + 1];
    waiting[0].push(*start);
    for played in 0..waiting.len() {
        let mut some_way_is_left = false;
        while let Some(view) = waiting[played].pop() {
            if is_hopeless(&view, nodes) {
                continue;
            }
            if view.known().is_empty() {
                return None;
            }
            some_way_is_left = true;
            for step in view.moves() {
                *nodes = nodes.checked_sub(TABLE_NODES)?;
                let mut next = view;
                next.apply(step).ok()?;
                if seen.insert(next) {
                    waiting[start.known().len() - next.known().len()].push(next);
                }
            }
        }
        if !some_way_is_left && waiting.iter().all(Vec::is_empty) {
            return Some(played);
        }
    }
    None
}
