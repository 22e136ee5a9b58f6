//! Names the cards that block each other.
//!
//! A card is *set free* by treating it as always to hand. That can only help the player, so piles
//! that still cannot be cleared prove the loss, and setting free all that can be spared leaves the
//! cards that are to blame.

use rustc_hash::FxHashSet;

use crate::model::clearing::{Clearing, clear};
use crate::model::slots::{Slots, bit, count, members};
use crate::players::fans::{Fans, State};
use crate::rules::Piles;
use crate::{Layout, MAX_WASTE_PILES, Move, Play, Rank, View};

/// The nodes for one question about the whole table.
const PROOF_NODES: u64 = 30_000;
/// The nodes for trying to set some cards free, and for all such tries together.
const TRY_NODES: u64 = 10_000;
const SHRINK_NODES: u64 = 120_000;

/// Whether the waste piles are shown not to clear, whatever the stock's order.
pub(super) fn are_blocked(view: &View) -> bool {
    is_hopeless(view, &mut { PROOF_NODES })
}

/// Whether the face-up card is shown to block the piles wherever it goes, and whatever goes up first.
pub(super) fn has_no_room(view: &View) -> bool {
    let mut nodes = PROOF_NODES;
    let mut seen = FxHashSet::default();
    let mut untried = vec![*view];
    while let Some(view) = untried.pop() {
        for mv in view.moves() {
            let mut after = view;
            if after.apply(mv).is_err() {
                return false;
            }
            if matches!(mv, Move::PileToFoundation { .. }) {
                untried.extend(seen.insert(after).then_some(after));
            } else if !is_hopeless(&after, &mut nodes) {
                return false;
            }
        }
    }
    view.face_up().is_some()
}

/// The cards of each pile, bottom first, that a lost table cannot do without to stay lost.
/// If the nodes run out, more are left than need be.
pub(super) fn blockers(layout: &Layout) -> Vec<Vec<Rank>> {
    let mut kept: Vec<Vec<Rank>> = layout.piles().map(<[Rank]>::to_vec).collect();
    let mut nodes_left = SHRINK_NODES;
    let mut try_with = |kept: &mut Vec<Vec<Rank>>, pile: usize, cards: Vec<Rank>| {
        let before = std::mem::replace(&mut kept[pile], cards);
        let mut relaxed = *layout;
        relaxed.piles = Piles::new(kept.iter().map(Vec::as_slice));
        let mut nodes = nodes_left.min(TRY_NODES);
        nodes_left -= nodes;
        if !is_hopeless(&relaxed, &mut nodes) {
            kept[pile] = before;
        }
        nodes_left += nodes;
    };
    for pile in 0..kept.len() {
        if kept[pile].len() > 1 {
            try_with(&mut kept, pile, Vec::new());
        }
    }
    for pile in 0..kept.len() {
        for depth in (0..kept[pile].len()).rev() {
            if kept[pile].len() > 2 {
                let mut cards = kept[pile].clone();
                cards.remove(depth);
                try_with(&mut kept, pile, cards);
            }
        }
    }
    // A card that lies alone is to hand already.
    kept.iter_mut()
        .filter(|cards| cards.len() == 1)
        .for_each(Vec::clear);
    kept
}

/// Whether the piles are shown not to clear, even with every card that is not on them to hand.
fn is_hopeless(layout: &Layout, nodes: &mut u64) -> bool {
    let piles = layout.piles().filter(|pile| !pile.is_empty());
    let transfers = matches!(
        layout.play_kind(),
        Play::Fans {
            transfers: true,
            ..
        }
    );
    if transfers || piles.clone().count() > MAX_WASTE_PILES {
        return are_fans_hopeless(&Fans::new(layout), nodes);
    }
    let (slots, filled) = Slots::of(layout);
    clear(&slots, filled, piles, None, nodes) == Clearing::Impossible
}

/// The same for any number of fans and with transfers, by trying every move.
fn are_fans_hopeless(fans: &Fans, nodes: &mut u64) -> bool {
    let mut seen = FxHashSet::default();
    let mut untried = vec![fans.start];
    while let Some(state @ State { cards, filled }) = untried.pop() {
        if cards == 0 || *nodes == 0 {
            return false;
        }
        *nodes -= 1;
        let is_free = |&slot: &usize| {
            count(fans.slots.alike(slot) & !filled) > count(fans.cards_for(slot) & cards)
        };
        let fed = members(fans.slots.due(filled))
            .filter(is_free)
            .map(|slot| filled | bit(slot));
        let others = fans
            .transfers(filled)
            .chain(fed)
            .map(|filled| State { cards, filled });
        let played = fans.plays(state);
        let played = played.map(|(card, slot)| State {
            cards: cards ^ bit(card),
            filled: filled | bit(slot),
        });
        untried.extend(others.chain(played).filter(|&next| seen.insert(next)));
    }
    true
}
