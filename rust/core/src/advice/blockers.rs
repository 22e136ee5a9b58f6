//! Names the cards that block each other.
//!
//! A card is *set free* by treating it as always to hand. That can only help the player, so piles
//! that still cannot be cleared prove the loss, and setting free all that can be spared leaves the
//! cards that are to blame.

use super::Card;
use super::scene::Scene;
use crate::Move;
use crate::players::blocked::is_hopeless;
use crate::rules::Piles;

/// The cards that a lost table cannot do without to stay lost, pile by pile from the top. The
/// table is the one after `mv`, if a move is given. If `nodes` run out, more are left than need be.
pub(super) fn blockers(scene: &Scene<'_>, mv: Option<Move>, mut nodes: u64) -> Vec<Card> {
    let mut relaxed = *mv.map_or(*scene.view, |mv| scene.after(mv));
    let piles = 0..scene.view.pile_count();
    let mut kept: Vec<Vec<Card>> = piles
        .clone()
        .map(|pile| scene.pile_after(pile, mv))
        .collect();
    let mut try_with = |kept: &mut Vec<Vec<Card>>, pile: usize, cards: Vec<Card>| {
        let before = std::mem::replace(&mut kept[pile], cards);
        let ranks = |cards: &Vec<Card>| cards.iter().map(|card| card.rank).collect();
        let ranks: Vec<Vec<_>> = kept.iter().map(ranks).collect();
        relaxed.piles = Piles::new(ranks.iter().map(Vec::as_slice));
        if !scene.ask(&mut nodes, |nodes| is_hopeless(&relaxed, nodes)) {
            kept[pile] = before;
        }
    };
    for pile in piles.clone() {
        if kept[pile].len() > 1 {
            try_with(&mut kept, pile, Vec::new());
        }
    }
    for pile in piles {
        for depth in (0..kept[pile].len()).rev() {
            if kept[pile].len() > 2 {
                let mut cards = kept[pile].clone();
                cards.remove(depth);
                try_with(&mut kept, pile, cards);
            }
        }
    }
    // A card that lies alone is to hand already.
    let stacks = kept.into_iter().filter(|cards| cards.len() > 1);
    stacks.flat_map(|cards| cards.into_iter().rev()).collect()
}
