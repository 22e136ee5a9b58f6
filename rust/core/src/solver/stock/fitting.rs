//! Fits the weights of [`scoring`](super::scoring), and prints them:
//!
//! ```sh
//! cargo test --release -p sumitaire --lib fit_the_weights -- --ignored --nocapture
//! ```
//!
//! The search itself supplies labels, and each set of labels is graded by how far a pass gets
//! with three piles, and then with more until it succeeds. A least-squares fit then explains the differences between the grades
//! within each deal. The new weights lead the search to other labels, so this is done a few times.

use super::exchanges::Exchanges;
use super::problem::Problem;
use super::repair::{Repair, Stretch};
use super::scoring::{FEATURES, Walk, Weights};
use super::unbuild::unbuild;
use crate::model::budget::Budget;
use crate::model::words::Narrow;
use crate::model::{Slots, Vectors};
use crate::random::Random;
use crate::rules::MAX_WASTE_PILES;
use crate::{Game, Limits, Table};

const GAMES: [&str; 2] = ["calculation:piles=3", "sir-tommy"];
/// No benchmark uses deals from here on.
const FIRST_DEAL: u64 = 1 << 62;
const ROUNDS: u64 = 5;
const DEALS: u64 = 10_000;
const SAMPLES: usize = 24;

/// The weights are scaled to this size, at which one exchange seldom changes a cost by 128.
const SIZE: f64 = 5.0;

const TERMS: usize = 16 * FEATURES;
/// How often each value of each feature occurs, and then the grade.
type Sample = [f64; TERMS + 1];

fn sample(
    table: &Table,
    slots: &Slots<Narrow>,
    exchanges: &Exchanges<Narrow>,
    repair: &Repair<Narrow>,
) -> Sample {
    let mut sample = [0.0; TERMS + 1];
    for foundation in 0..slots.foundations {
        let mut walk = Walk::<u8>::new();
        for (place, &usual) in repair.places.iter().zip(&exchanges.usual) {
            for (index, value) in walk
                .step::<Narrow>(place[foundation], usual)
                .into_iter()
                .enumerate()
            {
                sample[16 * index + usize::from(value)] += 1.0;
            }
        }
    }
    let mut problem = Problem::new(table, slots);
    for piles in 3..=MAX_WASTE_PILES {
        problem.piles = piles;
        let pass = unbuild(&problem, &mut repair.assignment());
        if pass.culprits.is_empty() {
            break;
        }
        sample[TERMS] += 1.0 - pass.steps as f64 / problem.cards as f64;
    }
    sample
}

/// Adds one deal's samples to the normal equations.
fn observe(table: &Table, weights: &Weights, random: &mut Random, sums: &mut [Sample]) {
    let (slots, filled) = Slots::<Narrow>::of(table);
    let (problem, exchanges) = (
        Problem::new(table, &slots),
        Exchanges::new(&slots, slots.all - filled),
    );
    let (repair, budget) = (
        &mut Repair::new(&problem, &exchanges),
        &mut Budget::new(&Limits::default()),
    );
    repair.weights = weights;
    let mut samples = Vec::new();
    for index in 0..SAMPLES {
        let won = Vectors::chosen().run(Stretch {
            repair,
            budget,
            nodes: 0,
        }) == Ok(true);
        samples.push(sample(table, &slots, &exchanges, repair));
        if won || index % 8 == 7 {
            (0..5).for_each(|_| repair.exchange(random.below(exchanges.lanes)));
        }
    }
    for term in 0..=TERMS {
        let mean = samples.iter().map(|sample| sample[term]).sum::<f64>() / SAMPLES as f64;
        samples.iter_mut().for_each(|sample| sample[term] -= mean);
    }
    for sample in samples {
        for (row, factor) in sums.iter_mut().zip(sample) {
            row.iter_mut()
                .zip(sample)
                .for_each(|(sum, term)| *sum += factor * term);
        }
    }
}

/// Solves the normal equations, with a pull towards 0 for the values that are seldom seen.
fn solve(mut rows: Vec<Sample>) -> Weights {
    (0..TERMS).for_each(|term| rows[term][term] += 300.0);
    for term in 0..TERMS {
        let pivot = rows[term].map(|value| value / rows[term][term]);
        for row in &mut rows {
            let factor = row[term];
            row.iter_mut()
                .zip(pivot)
                .for_each(|(value, pivot)| *value -= factor * pivot);
        }
        rows[term] = pivot;
    }
    let size = (rows.iter().map(|row| row[TERMS].powi(2)).sum::<f64>() / TERMS as f64).sqrt();
    let weight = |term: usize| (rows[term][TERMS] / size * SIZE).round() as i8 as u8;
    std::array::from_fn(|feature| std::array::from_fn(|value| weight(16 * feature + value)))
}

#[test]
#[ignore = "it prints weights, and checks nothing"]
fn fit_the_weights() {
    let games = GAMES.map(|game| game.parse::<Game>().unwrap());
    let (mut weights, mut random) = (Weights::default(), Random::new(0));
    let mut sums = vec![[0.0; TERMS + 1]; TERMS];
    for round in 0..ROUNDS {
        sums.as_flattened_mut()
            .iter_mut()
            .for_each(|sum| *sum *= 0.4);
        for deal in round * DEALS..(round + 1) * DEALS {
            observe(
                &games[deal as usize % games.len()].deal_table(FIRST_DEAL + deal),
                &weights,
                &mut random,
                &mut sums,
            );
        }
        weights = solve(sums.clone());
    }
    weights
        .iter()
        .for_each(|row| println!("    {:3?},", row.map(u8::cast_signed)));
}
