//! The network's own games, and what each of their tables turned out to be worth.

use std::sync::Arc;

use super::fraction;
use crate::model::Labels;
use crate::model::words::{Narrow, Wide, Word};
use crate::players::fit::chance;
use crate::players::learned::features::Setting;
use crate::players::learned::judge::{Judge, WON};
use crate::players::learned::network::Network;
use crate::players::learned::planner::{Planner, Width};
use crate::players::learned::pool::{self, Restarts};
use crate::random::Random;
use crate::{Limits, Table};

/// The search for the labels of a reserve.
const START: Width = Width::new(2, 10);
/// The share of moves that are drawn from the runners-up, so that poor tables are seen too.
const EXPLORATION: f32 = 0.03;
/// The share of games with a spell of careless moves, since hints are asked for after those too.
const CARELESS: f32 = 0.3;
/// How much of a target comes from later in the game, against the very next table.
const LAMBDA: f32 = 0.4;

/// A settled table of a game, with its risk of being lost.
pub(super) enum Sample {
    Narrow(Arc<Setting<Narrow>>, Labels<Narrow>, f32),
    Wide(Arc<Setting<Wide>>, Box<Labels<Wide>>, f32),
}

/// Plays one game, adds its tables to `samples`, and says whether it was won.
pub(super) fn play(
    table: &Table,
    (network, width, restarts): (&Network, Width, Restarts),
    random: &mut Random,
    samples: &mut Vec<Sample>,
) -> bool {
    if table.is_narrow() {
        let setting = Arc::new(Setting::new(&table.view()));
        let keep = |table, risk| samples.push(Sample::Narrow(setting.clone(), table, risk));
        play_in(&setting, table, (network, width, restarts), random, keep)
    } else {
        let setting = Arc::new(Setting::new(&table.view()));
        let keep = |table, risk| samples.push(Sample::Wide(setting.clone(), Box::new(table), risk));
        play_in(&setting, table, (network, width, restarts), random, keep)
    }
}

fn play_in<W: Word>(
    setting: &Setting<W>,
    table: &Table,
    (network, width, restarts): (&Network, Width, Restarts),
    random: &mut Random,
    mut keep: impl FnMut(Labels<W>, f32),
) -> bool {
    let (slots, stock) = (&setting.slots, table.stock());
    let mut planner = Planner::new(Judge::new(setting, network));
    let start = Vec::from_iter(pool::draw(setting, &table.view(), 2_000).take(2));
    let mut pool = planner.improve(&start, START);
    let Some(start) = pool.first() else {
        return false;
    };
    // Each table, the best log-odds on offer when it was chosen, and whether it was the best.
    let mut history = vec![(start.settled(slots, setting.piles), 0.0, true)];
    let first = random.below(2) * random.below(stock.len() * 3 / 4);
    let length = usize::from(fraction(random) < CARELESS) * random.below(4 * setting.piles);
    let spell = first..first + if first == 0 { length } else { length / 2 };
    let (mut now, clock, mut before) = (*table, Limits::default().start(), 0.0);
    for (turn, card) in stock.iter().enumerate() {
        let mut best = planner.search(&pool, card.index(), width);
        if let starts @ 1.. = restarts.count(before, best) {
            best = pool::search_afresh(
                &mut planner,
                &mut pool,
                (&now.view(), &clock),
                starts,
                width,
            );
        }
        let (most, margin) = if spell.contains(&turn) {
            (1 + random.below(setting.piles + 1), (best + 2.0).max(0.0))
        } else if fraction(random) < EXPLORATION {
            (2 + random.below(3), 4.0)
        } else {
            (1, 0.0)
        };
        let Some(choice) = planner.choices(most, margin, width.kept).pop() else {
            break;
        };
        let on_policy = choice.plan.value >= best;
        let choice = planner.hold_back(choice, width);
        for step in choice.plan.moves(&planner) {
            now.apply(step).expect("a plan's moves are legal");
        }
        (pool, before) = (choice.pool, choice.plan.value);
        history.push((pool[0].settled(slots, setting.piles), best, on_policy));
    }
    let won = history.len() > stock.len();
    let mut risk = f32::from(u8::from(!won));
    for &(table, best, on_policy) in history.iter().rev() {
        if !table.undealt.is_empty() {
            keep(table, risk);
        }
        let estimate = if best >= WON { 0.0 } else { chance(-best) };
        risk = if on_policy {
            LAMBDA * risk + (1.0 - LAMBDA) * estimate
        } else {
            estimate
        };
    }
    won
}
