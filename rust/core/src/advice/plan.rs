//! What each card on the piles is meant for, and what else it can still serve.
//!
//! A card *can serve* a foundation if the piles can be cleared with that card going there, given
//! that each stock card comes when it is wanted. So a foundation that is left out is ruled out for
//! every order of the stock. One that the search leaves open is kept.

use super::Card;
use super::scene::Scene;
use crate::model::{Clear, Clearing, Labels, Pin, Set};
use crate::rules::{Area, MAX_WASTE_PILES};
use crate::{Move, View};

/// The nodes for the whole plan, and for the purposes of one card.
const PLAN_NODES: u64 = 60_000;
const CARD_NODES: u64 = 10_000;

/// The slots that a player has in mind for cards as it makes a move.
#[derive(Default)]
pub(super) struct Intent(Vec<(Card, usize)>);

impl Intent {
    /// `labels` are the player's for the table after the move. Without any, some are looked for.
    pub fn new(scene: &Scene<'_>, mv: Option<Move>, labels: Option<&Labels>) -> Self {
        let after = mv.map_or(*scene.view, |mv| scene.after(mv));
        let mut meant = Vec::new();
        if let Some((card, Area::Foundation(to))) = mv.and_then(|mv| scene.moved(mv)) {
            meant.push((card, scene.due(to)));
        }
        if can_label(scene) {
            let mut piles: Vec<Vec<Card>> = (0..after.stack_count())
                .map(|pile| scene.pile_after(pile, mv))
                .collect();
            let labelled = |labels: &Labels| {
                let pile = |pile| labels.pile(pile).map(move |slot| (pile, slot));
                (0..after.stack_count()).flat_map(pile).collect()
            };
            let order = labels.map_or_else(|| clearing(scene, &after), labelled);
            meant.extend(
                order
                    .into_iter()
                    .filter_map(|(pile, slot)| Some((piles[pile].pop()?, slot))),
            );
        }
        Self(meant)
    }

    pub fn slot(&self, card: Card) -> Option<usize> {
        self.cards()
            .find(|meant| meant.0 == card)
            .map(|meant| meant.1)
    }

    pub fn cards(&self) -> impl Iterator<Item = (Card, usize)> {
        self.0.iter().copied()
    }
}

/// Whether cards leave the piles only once and for good, so that clearing them is the whole game.
fn can_label(scene: &Scene<'_>) -> bool {
    let view = scene.view;
    view.redeals_left() == 0 && view.stack_count() <= MAX_WASTE_PILES && !view.rules().transfers
}

fn filled(scene: &Scene<'_>, view: &View) -> Set {
    scene.slots.filled(|foundation| view.height(foundation))
}

/// The pile and the slot of each card, in an order that clears the piles. Empty if none is found.
fn clearing(scene: &Scene<'_>, view: &View) -> Vec<(usize, usize)> {
    let search =
        |nodes: &mut u64| Clear::new(&scene.slots, view.stacks()).run(filled(scene, view), nodes);
    match scene.ask(&mut { CARD_NODES }, search) {
        Clearing::Possible(order) => order
            .iter()
            .filter_map(|step| Some((step.pile()?, step.slot)))
            .collect(),
        Clearing::Impossible | Clearing::Undecided => Vec::new(),
    }
}

/// Finds which slots the cards of one table can fill.
pub(super) struct Purposes<'a> {
    scene: &'a Scene<'a>,
    view: View,
    /// The cards of each pile, with the slots that they are known to be able to fill.
    known: Vec<Vec<(Card, Set)>>,
    nodes: u64,
}

impl<'a> Purposes<'a> {
    /// For the table after a move, or else the table as it is.
    pub fn new(scene: &'a Scene<'a>, mv: Option<Move>) -> Self {
        let pile = |pile| {
            scene
                .pile_after(pile, mv)
                .into_iter()
                .map(|card| (card, Set::EMPTY))
                .collect()
        };
        Self {
            scene,
            view: mv.map_or(*scene.view, |mv| scene.after(mv)),
            known: (0..scene.view.stack_count()).map(pile).collect(),
            nodes: if mv.is_some() { CARD_NODES } else { PLAN_NODES },
        }
    }

    /// The foundations that a card can still serve: `favoured`'s first, then the nearest.
    pub fn of(&mut self, card: Card, favoured: Option<usize>) -> Vec<usize> {
        let mut foundations = Vec::new();
        for slot in favoured.into_iter().chain(self.scene.slots_for(card)) {
            let foundation = self.scene.slots.foundation[slot].into();
            if !foundations.contains(&foundation)
                && (Some(slot) == favoured || self.can_fill(card, slot))
            {
                foundations.push(foundation);
            }
        }
        foundations
    }

    /// Whether a card can still go to any place on the foundation of `slot`.
    pub fn can_serve(&mut self, card: Card, slot: usize) -> bool {
        let row = self.scene.slots.row(slot);
        self.scene
            .slots_for(card)
            .into_iter()
            .any(|slot| row.contains(slot) && self.can_fill(card, slot))
    }

    fn can_fill(&mut self, card: Card, slot: usize) -> bool {
        let (scene, view) = (self.scene, &self.view);
        let filled = filled(scene, view);
        if filled.contains(slot) {
            return false;
        }
        let find = |(pile, cards): (usize, &Vec<(Card, Set)>)| {
            Some((pile, cards.iter().position(|known| known.0 == card)?))
        };
        let Some((pile, index)) = self.known.iter().enumerate().find_map(find) else {
            return true;
        };
        if !can_label(scene) || self.known[pile][index].1.contains(slot) {
            return true;
        }
        let mut search = |alone: bool| {
            scene.ask(&mut self.nodes, |nodes| {
                let piles = (0..view.stack_count()).map(|other| {
                    if alone && other != pile {
                        &[]
                    } else {
                        view.pile(other)
                    }
                });
                let mut clear = Clear::new(&scene.slots, piles);
                clear.pin = Some(Pin { pile, index, slot });
                clear.run(filled, nodes)
            })
        };
        // Most blocks lie in the card's own pile, where they are far quicker to find.
        if search(true) == Clearing::Impossible {
            return false;
        }
        match search(false) {
            Clearing::Possible(order) => {
                let mut left: Vec<usize> = view.stacks().map(<[_]>::len).collect();
                for (pile, slot) in order
                    .into_iter()
                    .filter_map(|step| Some((step.pile()?, step.slot)))
                {
                    left[pile] -= 1;
                    self.known[pile][left[pile]].1 |= Set::of(slot);
                }
                true
            }
            Clearing::Impossible => false,
            Clearing::Undecided => true,
        }
    }
}

/// For each pile, for each card from the bottom, the foundations that it can still serve.
/// Without an `intent` the game is lost, and no card serves any.
pub(super) fn plan(scene: &Scene<'_>, intent: Option<&Intent>) -> Vec<Vec<Vec<usize>>> {
    let mut purposes = Purposes::new(scene, None);
    let mut of = |card| intent.map_or_else(Vec::new, |intent| purposes.of(card, intent.slot(card)));
    (0..scene.view.pile_count())
        .map(|pile| scene.pile(pile).map(&mut of).collect())
        .collect()
}
