//! Names the cards that block each other.
//!
//! A card is *set free* by treating it as always to hand. That can only help the player, so piles
//! that still cannot be cleared prove the loss, and setting free all that can be spared leaves the
//! cards that are to blame.

use crate::players::blocked::is_hopeless;
use crate::rules::Piles;
use crate::{Layout, Rank};

/// The nodes for trying to set some cards free, and for all such tries together.
const TRY_NODES: u64 = 10_000;
const SHRINK_NODES: u64 = 120_000;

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
