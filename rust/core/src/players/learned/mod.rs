//! Play with a hidden stock, by a learned value of labelled tables.
//!
//! Everything here is handed a [`View`], so it cannot know the stock's order.

mod features;
mod judge;

mod network;
mod planner;
mod pool;
mod rating;
#[cfg(any(test, feature = "train"))]
pub mod training;

use std::sync::LazyLock;

pub(crate) use rating::{chance, rate_moves};

use super::Seat;
use super::search::Search;
use crate::View;
use crate::model::{Slots, build_move};
use features::Setting;
use judge::Judge;
use network::Network;
use planner::{Foresight, Planner, Width};

/// How hard a player thinks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength {
    width: Width,
    foresight: Option<Foresight>,
    /// After a plan with better log-odds than these, the next card tries no exchanges of labels.
    at_ease: f32,
}

impl Strength {
    pub const FAST: Self = Self {
        width: Width {
            kept: 1,
            expanded: 1,
        },
        foresight: None,
        at_ease: 5.0,
    };
    pub const BEST: Self = Self {
        width: Width {
            kept: 12,
            expanded: 8,
        },
        foresight: Some(Foresight {
            plans: 3,
            margin: 0.5,
            safe: 7.0,
            width: Width {
                kept: 2,
                expanded: 1,
            },
        }),
        at_ease: f32::INFINITY,
    };
}

/// Which of the three networks plays a game: Calculation with four piles, with three, or any other.
fn network_index(setting: &Setting) -> usize {
    let usual = setting.slots.foundations == 4 && setting.slots.all.len() == 52 && !setting.twins;
    match setting.piles {
        4 if usual => 0,
        3 if usual => 1,
        _ => 2,
    }
}

fn network_for(setting: &Setting) -> &'static Network {
    static NETWORKS: LazyLock<[Network; 3]> = LazyLock::new(|| {
        [
            &include_bytes!("../../../weights/four-piles.bin")[..],
            include_bytes!("../../../weights/three-piles.bin"),
            include_bytes!("../../../weights/general.bin"),
        ]
        .map(|bytes| Network::from_bytes(bytes).expect("the built-in weights fit the network"))
    });
    &NETWORKS[network_index(setting)]
}

fn setting_of(view: &View) -> Setting {
    Setting::new(Slots::of(view).0, view.pile_count())
}

/// Plays a game with a stock until it is won, no way to win is seen, or `search` is stopped.
pub(crate) fn play(seat: &mut Seat, strength: Strength, search: &Search<'_>) {
    let setting = setting_of(&seat.view());
    let mut planner = Planner::new(Judge::new(&setting, network_for(&setting)));
    play_with(&mut planner, seat, strength, search);
}

/// [`play`], with any network.
fn play_with(planner: &mut Planner, seat: &mut Seat, strength: Strength, search: &Search<'_>) {
    let Strength {
        mut width,
        foresight,
        at_ease,
    } = strength;
    let mut pool = pool::from_view(planner, &seat.view(), search);
    while let Some(card) = seat.view().face_up() {
        if search.is_stopped() {
            return;
        }
        let rank = usize::from(card.get());
        let choice = planner.decide(&pool, rank, width, foresight).or_else(|| {
            let fresh = pool::from_view(planner, &seat.view(), search);
            planner.decide(&fresh, rank, pool::WIDE, None)
        });
        let Some(choice) = choice else { return };
        width.expanded = if choice.plan.value > at_ease {
            0
        } else {
            strength.width.expanded
        };
        for step in choice.plan.moves(planner) {
            seat.play(step);
        }
        pool = choice.pool;
    }
    let Setting { slots, piles, .. } = planner.judge.setting;
    if let Some(table) = pool.first_mut() {
        table.settle(slots, *piles, |pile, slot| {
            seat.play(build_move(slots, pile, slot));
        });
    }
}
