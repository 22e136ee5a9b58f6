//! Play with a hidden stock, by a learned value of labelled tables.
//!
//! Everything here is handed a [`View`], so it cannot know the stock's order.

mod features;
mod judge;
mod lanes;
mod network;
mod planner;
mod playouts;
mod pool;
mod rating;
mod strength;
#[cfg(any(test, feature = "train"))]
pub mod training;

use std::sync::OnceLock;

pub(crate) use rating::{chance, rate_moves};
pub(crate) use strength::Strength;

use super::endgame::Endgame;
use super::seat::Seat;
use crate::Clock;
use crate::View;
use crate::model::Labels;
use crate::model::words::Word;
use features::Setting;
use judge::Judge;
use network::Network;
use planner::Planner;

/// The one network that plays every game. The trainer puts its own here before any game is played.
static NETWORK: OnceLock<Network> = OnceLock::new();

fn network() -> &'static Network {
    NETWORK.get_or_init(|| {
        let bytes = include_bytes!("../../../weights/players.bin");
        Network::from_bytes(bytes).expect("the built-in weights fit the network")
    })
}

/// Plays a game with a stock until it is won, no way to win is seen, or `search` is stopped.
/// `watch` is shown the pool and the view after each card.
pub(super) fn play<W: Word>(
    seat: &mut Seat,
    strength: Strength,
    search: &Clock<'_>,
    mut watch: impl FnMut(&mut Planner<W>, &[Labels<W>], &View),
) {
    let setting = Setting::<W>::new(&seat.view());
    let planner = &mut Planner::new(Judge::new(&setting, network()));
    let mut pool = pool::from_view(planner, &seat.view(), search);
    let mut log_odds = pool.first().map_or(0.0, |labels| planner.value(labels));
    while let (view, false) = (seat.view(), search.is_stopped())
        && let Some(card) = view.face_up()
    {
        let (rank, before, guess) = (card.index(), log_odds, strength.at(log_odds));
        log_odds = planner.search(&pool, rank, guess.width);
        let thought = strength.at(log_odds);
        if let Some(nodes) = thought.endgame(&view)
            && let Some(mut endgame) = Endgame::<W>::new(&view, nodes, search)
        {
            if endgame.play(seat).is_some() {
                return;
            }
            if seat.view() != view {
                pool = pool::from_view(planner, &seat.view(), search);
                log_odds = 0.0;
                continue;
            }
        }
        let starts = strength.restarts.count(before, log_odds);
        if starts > 0 || thought.width.kept > guess.width.kept {
            log_odds =
                pool::search_afresh(planner, &mut pool, (&view, search), starts, thought.width);
        }
        let Some(choice) = planner.decide(thought.width, thought.foresight) else {
            return;
        };
        for step in choice.plan.moves(planner) {
            seat.play(step);
        }
        pool = choice.pool;
        watch(planner, &pool, &seat.view());
    }
    let Setting { slots, piles, .. } = planner.judge.setting;
    if let (0, Some(table)) = (seat.view().stock_len(), pool.first_mut()) {
        table.settle(slots, *piles, |pile, slot| {
            seat.play(slots.lift(pile, slot));
        });
    }
}
