//! Proofs that piles cannot be cleared, even if every other card is to hand when it is wanted.

use rustc_hash::FxHashSet;

use super::fans::{Fans, State};
use crate::model::{Clearing, Set, Slots, Transfers, clear};
use crate::rules::MAX_WASTE_PILES;
use crate::{Layout, Move, View};

/// The nodes for one question about the whole table.
const PROOF_NODES: u64 = 30_000;

/// Whether the waste piles are shown not to clear, whatever the stock's order.
pub(super) fn are_blocked(view: &View) -> bool {
    is_hopeless(view, &mut { PROOF_NODES })
}

/// Whether the face-up card is shown to block the piles wherever it goes, and whatever goes up first.
pub(super) fn has_no_room(view: &View) -> bool {
    lacks_room(view, &mut { PROOF_NODES })
}

/// The same, within `nodes`.
pub(crate) fn lacks_room(view: &View, nodes: &mut u64) -> bool {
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
            } else if !is_hopeless(&after, nodes) {
                return false;
            }
        }
    }
    view.face_up().is_some()
}

/// Whether the piles are shown not to clear, even with every card that is not on them to hand.
pub(crate) fn is_hopeless(layout: &Layout, nodes: &mut u64) -> bool {
    let piles = layout.piles().filter(|pile| !pile.is_empty());
    let (slots, filled) = Slots::of(layout);
    if Transfers::of(layout, &slots).are_allowed() || piles.clone().count() > MAX_WASTE_PILES {
        return are_fans_hopeless(&Fans::new(layout), nodes);
    }
    clear(&slots, filled, piles, None, nodes) == Clearing::Impossible
}

/// The same for any number of fans and with transfers, by trying every move.
fn are_fans_hopeless(fans: &Fans, nodes: &mut u64) -> bool {
    let mut seen = FxHashSet::default();
    let mut untried = vec![fans.start];
    while let Some(state @ State { cards, filled }) = untried.pop() {
        if cards.is_empty() || *nodes == 0 {
            return false;
        }
        *nodes -= 1;
        let is_free = |&slot: &usize| {
            (fans.slots.alike(slot) - filled).len() > (fans.cards_for(slot) & cards).len()
        };
        let fed = fans
            .slots
            .due(filled)
            .iter()
            .filter(is_free)
            .map(|slot| filled | Set::of(slot));
        let others = fans
            .transfers(filled)
            .chain(fed)
            .map(|filled| State { cards, filled });
        let played = fans
            .plays(state)
            .map(|(card, slot)| state.after(card, slot));
        untried.extend(others.chain(played).filter(|&next| seen.insert(next)));
    }
    true
}
