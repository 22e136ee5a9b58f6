//! Finds the numbers of [`style`](super::style) from nothing, and prints them. It takes a few minutes:
//!
//! ```sh
//! cargo test --release -p sumitaire --lib fit_the -- --ignored --nocapture
//! ```
//!
//! Each step nudges every number up or down by lot, and plays a few deals with those numbers and with
//! the opposite nudges. It then moves towards the numbers that needed fewer nodes. Fitting the
//! weights by least squares, to how far a pass gets, does worse.

use super::exchanges::Exchanges;
use super::problem::Problem;
use super::repair::{Repair, Stretch};
use super::scoring::FEATURES;
use super::style::Style;
use crate::model::budget::Budget;
use crate::model::words::Narrow;
use crate::model::{Slots, Vectors};
use crate::random::Random;
use crate::{Game, Limits};

/// No benchmark uses deals from here on.
const FIRST_DEAL: u64 = 1 << 62;
const STEPS: u64 = 160_000;
const DEALS: u64 = 20;
/// A search is stopped after this many nodes, and then counts three times.
const MOST_NODES: u64 = 4_000;
const FIRST_RATE: f64 = 0.2;
/// The pull towards 0, for the weights of values that are seldom seen.
const PULL: f64 = 2e-4;

const WEIGHTS: usize = 16 * FEATURES;
const WEIGHT_NUDGE: f64 = 1.5;
/// Where the numbers after the weights start, and their nudges.
const FIRST: [u8; 16] = [10, 0, 4, 4, 40, 60, 8, 12, 8, 8, 80, 3, 10, 40, 3, 10];
const NUDGES: [u8; 16] = [4, 3, 1, 2, 8, 12, 2, 4, 3, 2, 12, 1, 4, 12, 1, 4];

struct Course {
    game: Game,
    slots: Slots<Narrow>,
    exchanges: Exchanges<Narrow>,
}

impl Course {
    fn new(game: &str) -> Self {
        let game: Game = game.parse().unwrap();
        let (slots, filled) = Slots::of(game.blank());
        let exchanges = Exchanges::new(&slots, slots.all - filled);
        Self {
            game,
            slots,
            exchanges,
        }
    }

    /// What a step's deals cost. Square roots keep one hard deal from deciding it.
    fn cost(&self, style: &Style, step: u64) -> f64 {
        let cost = |deal| {
            let table = self.game.deal_table(FIRST_DEAL + DEALS * step + deal);
            let problem = Problem::new(&table, &self.slots);
            let repair = &mut Repair::new(&problem, &self.exchanges);
            let budget = &mut Budget::new(&Limits::default());
            repair.style = style;
            let won = Vectors::chosen().run(Stretch {
                repair,
                budget,
                nodes: MOST_NODES,
            });
            ((budget.nodes() * if won == Ok(true) { 1 } else { 3 } + 30) as f64).sqrt()
        };
        libm::log((0..DEALS).map(cost).sum())
    }
}

fn fit(game: &str) {
    let course = Course::new(game);
    let after = |list: [u8; 16], index: usize| Some(f64::from(list[index.checked_sub(WEIGHTS)?]));
    let mut numbers: [f64; WEIGHTS + 16] =
        std::array::from_fn(|at| after(FIRST, at).unwrap_or(0.0));
    let mut random = Random::new(0);
    for step in 0..STEPS {
        // Each number gets a nudge, and a fraction by which it is rounded up or down.
        let lots: [(f64, f64); WEIGHTS + 16] = std::array::from_fn(|at| {
            let nudge = after(NUDGES, at).unwrap_or(WEIGHT_NUDGE);
            (
                [nudge, -nudge][random.below(2)],
                random.below(1000) as f64 / 1000.0,
            )
        });
        let [up, down] = [1.0, -1.0].map(|sign| {
            let nudged = |at: usize| (numbers[at] + sign * lots[at].0 + lots[at].1).floor() as i16;
            let style = Style::new(&std::array::from_fn(nudged));
            course.cost(&style, step)
        });
        let rate = FIRST_RATE * (1.0 - step as f64 / STEPS as f64);
        for (at, number) in numbers.iter_mut().enumerate() {
            let pull = if at < WEIGHTS { PULL * *number } else { 0.0 };
            *number -= rate * ((up - down) * lots[at].0 + pull);
            // Only the first greed's slack may be negative. Under 0, the others could not come back.
            if at >= WEIGHTS && at != WEIGHTS + 1 {
                *number = number.max(0.0);
            }
        }
    }
    println!("{game}");
    for row in numbers.map(|number| number.round() as i16).chunks(16) {
        println!("    {row:3?}");
    }
}

#[test]
#[ignore = "it prints numbers, and checks nothing"]
fn fit_the_roomy_style() {
    fit("calculation");
}

#[test]
#[ignore = "it prints numbers, and checks nothing"]
fn fit_the_cramped_style() {
    fit("calculation:piles=3");
}

#[test]
#[ignore = "it prints numbers, and checks nothing"]
fn fit_the_twinned_style() {
    fit("sir-tommy");
}
