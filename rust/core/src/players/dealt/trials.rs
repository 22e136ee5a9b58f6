//! Compares moves by trial games, in which each is tried on the same drawn orders of the unseen cards.
//!
//! A trial never looks at the order that was drawn. Its play is poor, and wins too seldom to tell
//! moves apart, so it is scored by how little it falls short.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::abreast::{Abreast, GAMES, PerGame};
use crate::model::{SortFew, Vectors};
use crate::players::simple;
use crate::random::Random;
use crate::rules::{MAX_CARDS, sorted};
use crate::{Move, Rank, View};

/// The most games that share one shuffle.
const BLOCK: usize = 16;
/// A move is dropped once it is so many standard errors behind the best. Dropping moves this early
/// loses next to nothing, since those that are close matter least.
const BEHIND: f64 = 0.7;
/// What one card of one pass counts as, in nodes, for all the games that are played abreast.
const CARD_NODES: usize = 3;
/// The score for each shortfall.
const SCORES: [u16; 256] = {
    let (mut scores, mut left) = ([2_000; _], 1);
    while left < scores.len() {
        scores[left] = 18_000 / (12 + left as u16);
        left += 1;
    }
    scores
};

/// A move, with the score of each of its trials.
struct Tried {
    mv: Move,
    /// The table after it, but before any cards that it deals unseen.
    after: View,
    scores: Vec<u16>,
    sum: u32,
}

impl Tried {
    fn new(view: &View, mv: Move) -> Self {
        let mut after = *view;
        if mv.builds() || view.face_up().is_some() {
            after.apply(mv).expect("the move is legal");
        }
        let (scores, sum) = Default::default();
        Self {
            mv,
            after,
            scores,
            sum,
        }
    }

    /// Plays a trial on each order of the `stock` from before the move.
    fn play(&mut self, stock: &[PerGame]) {
        let left = Vectors::chosen().run(Abreast {
            layout: &self.after,
            stock: &stock[stock.len() - self.after.stock_len()..],
            deals_first: !self.mv.builds(),
        });
        let scores = left.map(|left| SCORES[usize::from(left)]);
        self.sum += scores.into_iter().map(u32::from).sum::<u32>();
        self.scores.extend(scores);
    }

    fn is_close_to(&self, leader: &Self) -> bool {
        let pairs = self.scores.iter().zip(&leader.scores);
        let squares = pairs.map(|(own, &other)| u64::from(own.abs_diff(other)).pow(2));
        f64::from(leader.sum - self.sum) < BEHIND * (squares.sum::<u64>() as f64).sqrt()
    }
}

/// Draws an order of `cards` for each game. Within a block, each game has the cards one step further
/// round a ring of places. That is far quicker than a shuffle for each, and spreads the cards evenly.
fn draw(cards: &mut [u8], stock: &mut [PerGame], random: &mut Random) {
    let mut places: ArrayVec<usize, MAX_CARDS> = (0..cards.len()).collect();
    for first in (0..GAMES).step_by(cards.len().min(BLOCK)) {
        random.shuffle(cards);
        random.shuffle(&mut places);
        let round = cards.iter().copied().cycle().take(cards.len() + BLOCK);
        let ring: ArrayVec<u8, { MAX_CARDS + BLOCK }> = round.collect();
        for (games, &place) in stock.iter_mut().zip(&places) {
            games[first.min(GAMES - BLOCK)..][..BLOCK].copy_from_slice(&ring[place..][..BLOCK]);
        }
    }
}

/// The best of some `moves` on up to so many `orders`, or the first of those that do alike. The view
/// must have unseen cards. The work is added to `spent`.
pub(super) fn best(view: &View, moves: &[Move], orders: u64, spent: &mut u64) -> Move {
    let mut tried = Vec::from_iter(moves.iter().map(|&mv| Tried::new(view, mv)));
    let random = &mut Random::new(simple::seed(view));
    let mut unseen = Vec::from_iter(sorted(view.unseen()).map(Rank::get));
    let mut stock = Vec::from_iter(view.known().iter().map(|card| [card.get(); GAMES]));
    stock.resize(view.stock_len(), [0; GAMES]);
    let turns = (view.cards_in_all() - view.cards_up()) * (usize::from(view.redeals_left()) + 1);
    for _ in (0..orders).step_by(GAMES) {
        if tried.len() < 2 {
            break;
        }
        draw(&mut unseen, &mut stock[view.known().len()..], random);
        for one in &mut tried {
            one.play(&stock);
            *spent += (CARD_NODES * turns) as u64;
            if one.sum as usize == one.scores.len() * usize::from(SCORES[0]) {
                return one.mv;
            }
        }
        tried.sort_few_by_key(|one| Reverse(one.sum));
        let first = tried.remove(0);
        tried.retain(|one| one.is_close_to(&first));
        tried.insert(0, first);
    }
    tried[0].mv
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_gets_every_order_equally_often() {
        let (random, mut stock) = (&mut Random::new(1), [[0; GAMES]; 4]);
        for game in [0, 7, GAMES - 1] {
            let mut seen = std::collections::BTreeMap::new();
            for _ in 0..2_400 {
                draw(&mut [1, 2, 3, 4], &mut stock, random);
                *seen.entry(stock.map(|games| games[game])).or_insert(0) += 1;
            }
            assert_eq!(seen.len(), 24);
            assert!(
                seen.values().all(|count| (60..140).contains(count)),
                "{seen:?}"
            );
        }
    }
}
