//! Why a move is worse than the best one.
//!
//! The ratings say that it is worse, and not why. So this looks for a fact that tells against the
//! move: first a proof, then what it does to the best move's plan, then what it does to the piles.

use super::ReasonKind as Kind;
use super::plan::{Intent, Purposes};
use super::scene::Scene;
use super::{Card, Reason};
use crate::model::blocked::{is_hopeless, no_room};
use crate::players::open::Aim;
use crate::players::rated::{Grounds, Ratings};
use crate::rules::Area;
use crate::{Chance, Move, View};

/// The nodes for each kind of proof about one move.
const PROOF_NODES: u64 = 10_000;

/// The best move of a table, to hold the others against.
pub(super) struct Standard<'a> {
    scene: &'a Scene<'a>,
    ratings: &'a Ratings,
    pub intent: Intent,
}

impl<'a> Standard<'a> {
    pub fn new(scene: &'a Scene<'a>, ratings: &'a Ratings) -> Self {
        Self {
            scene,
            ratings,
            intent: intent(scene, ratings, ratings.advised),
        }
    }

    /// What tells against a move that is rated below the best.
    pub fn fault(&self, mv: Move) -> Reason {
        let chance = self.ratings.of(mv);
        let found = match self.ratings.grounds {
            Grounds::Open(Aim::Reshuffle(_), _) => Some(Kind::WorseReshuffle.alone()),
            Grounds::Open(..) | Grounds::Certain if chance.error.is_none() => {
                Some(Kind::Undecided.alone())
            }
            Grounds::Open(Aim::Win, _) if mv == Move::Redeal => Some(Kind::Gambles.alone()),
            // Every card shows and the best move wins, so a move with a lower chance is proved lost.
            Grounds::Open(Aim::Win, _) => Some(self.blocks(mv)),
            Grounds::Open(..) => None,
            _ => self.with_stock(mv, chance),
        };
        found.unwrap_or_else(|| Kind::RatedLower.alone())
    }

    fn with_stock(&self, mv: Move, chance: Chance) -> Option<Reason> {
        let (scene, after) = (self.scene, self.scene.after(mv));
        let is_final = scene.view.redeals_left() == 0 && mv != Move::Deal;
        if is_final && scene.ask(&mut { PROOF_NODES }, |nodes| is_hopeless(&after, nodes)) {
            return Some(self.blocks(mv));
        }
        if chance == Chance::LOST {
            return Some(Kind::Loses.alone());
        }
        if !scene.view.rules().turns_once() {
            return self.with_dealt_stock(mv);
        }
        self.shuts_out(&after).or_else(|| match scene.moved(mv)? {
            (card, Area::Pile(pile)) => self.on_pile(mv, card, pile),
            (card, Area::Foundation(foundation)) => self.on_foundation(card, foundation),
            _ => None,
        })
    }

    /// For a stock that is dealt in rows or gone through again, where the choice is what to play when.
    fn with_dealt_stock(&self, mv: Move) -> Option<Reason> {
        let scene = self.scene;
        match (scene.moved(mv), scene.moved(self.ratings.advised?)) {
            (Some((card, Area::Foundation(foundation))), _) => self.on_foundation(card, foundation),
            (_, Some((card, to @ Area::Foundation(_)))) => {
                Some(Kind::Leaves.about([card]).at([to]))
            }
            _ => None,
        }
    }

    fn blocks(&self, mv: Move) -> Reason {
        let target = self.scene.moved(mv).map(|(_, target)| target);
        Kind::Blocks
            .about(self.scene.blockers(Some(mv), 2 * PROOF_NODES))
            .at(target)
    }

    /// A card that would have no room if it came next, and would have some after the best move.
    fn shuts_out(&self, after: &View) -> Option<Reason> {
        let (scene, mut nodes) = (self.scene, PROOF_NODES);
        let best = scene.after(self.ratings.advised?);
        let mut has_no_room = |view: &View, card: Card| {
            view.turn(card.rank)
                .is_some_and(|next| scene.ask(&mut nodes, |nodes| no_room(&next, nodes).is_some()))
        };
        let card = scene
            .unseen()
            .find(|&card| has_no_room(after, card) && !has_no_room(&best, card))?;
        Some(Kind::ShutsOut.about([card]))
    }

    /// What tells against putting the face-up card on a pile.
    fn on_pile(&self, mv: Move, card: Card, pile: usize) -> Option<Reason> {
        let scene = self.scene;
        let own = intent(scene, self.ratings, Some(mv));
        let slot = self.intent.slot(card).or(own.slot(card))?;
        let meant = |under| Some((under, self.intent.slot(under)?));
        let below: Vec<(Card, usize)> = scene.pile(pile).rev().filter_map(meant).collect();
        let about = |kind: Kind, cards: &[Card], slot| {
            kind.about(cards.iter().copied())
                .at([scene.foundation(slot)])
        };

        if let Some(&(under, _)) = below
            .iter()
            .find(|below| scene.slots.under(slot).contains(below.1))
        {
            return Some(about(Kind::WrongOrder, &[card, under], slot));
        }
        let mut purposes = Purposes::new(scene, Some(mv));
        if let Some(&(under, slot)) = below
            .iter()
            .find(|below| !purposes.can_serve(below.0, below.1))
        {
            return Some(about(Kind::Buries, &[under], slot));
        }
        let Some(&(soonest, soon)) = below.iter().min_by_key(|below| scene.wait(below.1)) else {
            return Some(Kind::FillsPile.alone().at([Area::Pile(pile)]));
        };
        let covers = about(Kind::Covers, &[soonest], soon).counting(scene.wait(soon));
        let (top, top_slot) = below[0];
        let before = (scene.slots.under(top_slot) - scene.filled).last();
        let next = scene
            .unseen()
            .find(|next| before.is_some_and(|slot| scene.slots.rank[slot] == next.rank.get()));
        Some(
            match next.filter(|next| next.rank != card.rank && scene.wait(soon) >= scene.wait(slot))
            {
                Some(next) => about(Kind::BreaksRun, &[top, next], top_slot),
                None => covers,
            },
        )
    }

    /// What tells against playing a card on a foundation.
    fn on_foundation(&self, card: Card, foundation: usize) -> Option<Reason> {
        let (scene, to) = (self.scene, Area::Foundation(foundation));
        let rival = self
            .intent
            .cards()
            .find(|&(other, slot)| other != card && slot == scene.due(foundation));
        if let Some((rival, _)) = rival {
            return Some(Kind::TakesPlace.about([rival]).at([to]));
        }
        let kept = self.ratings.advised.filter(|_| card.area == Area::Stock);
        let foundations = Purposes::new(scene, kept).of(card, self.intent.slot(card));
        let other = foundations.into_iter().find(|&other| other != foundation)?;
        Some(Kind::Spends.about([card]).at([Area::Foundation(other)]))
    }
}

/// What the cards are meant for when a move is played as the ratings have it.
pub(super) fn intent(scene: &Scene<'_>, ratings: &Ratings, mv: Option<Move>) -> Intent {
    let rated = ratings.moves.iter().find(|rated| Some(rated.mv) == mv);
    Intent::new(scene, mv, rated.and_then(|rated| rated.labels.as_ref()))
}
