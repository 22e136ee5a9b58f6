//! Gradients of the network, and the Adam optimiser.

use multiversion::multiversion;

use crate::Random;
use crate::model::slots::members;
use crate::players::learned::features::{Features, Setting};
use crate::players::learned::judge::evaluate;
use crate::players::learned::labelling::Labelling;
use crate::players::learned::network::{
    Activations, CALIBRATION, CARRY, DENSE, Lanes, Network, OUTPUT, POOL_SCALE, WIDTH, chance,
};

/// A network with small random weights.
pub(super) fn random_network(random: &mut Random) -> Network {
    let mut network = Network::zeros();
    for (index, row) in network.rows[..CALIBRATION].iter_mut().enumerate() {
        let (centre, spread) = match index {
            ..DENSE => (0.02, 0.05),
            DENSE..CARRY => (0.0, 0.25),
            _ => (0.0, 0.5),
        };
        row.0
            .fill_with(|| centre + spread * (2.0 * super::fraction(random) - 1.0));
    }
    network
}

pub(super) struct Descent {
    gradient: Network,
    mean: Network,
    square: Network,
    features: Features,
    seen: Activations,
    steps: u32,
}

impl Descent {
    pub fn new() -> Self {
        let zeros = Network::zeros;
        Self {
            gradient: zeros(),
            mean: zeros(),
            square: zeros(),
            features: Features::new(),
            seen: Activations::new(),
            steps: 0,
        }
    }

    /// Adds the cross-entropy gradient of one settled, open table to the batch.
    pub fn observe(
        &mut self,
        network: &Network,
        setting: &Setting,
        table: &Labelling,
        target: f32,
    ) {
        let error = chance(evaluate(
            setting,
            network,
            table,
            &mut self.features,
            &mut self.seen,
        )) - target;
        backward(
            network,
            &self.features,
            &self.seen,
            error,
            &mut self.gradient,
        );
    }

    /// Moves the weights against the batch's gradient.
    pub fn step(&mut self, network: &mut Network, rate: f32) {
        self.steps += 1;
        let warm_up = (self.steps as f32 / 1000.0).min(1.0);
        adam(network, self, rate * warm_up);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn adam(network: &mut Network, descent: &mut Descent, rate: f32) {
    for row in 0..CALIBRATION {
        // The tiny terms keep rows that are never used from decaying into slow subnormal numbers.
        let gradient = std::mem::replace(&mut descent.gradient.rows[row], Lanes::ZERO);
        let mean = descent.mean.rows[row].zip(&gradient, |mean, g| 0.9 * mean + 0.1 * g + 1e-15);
        let square = descent.square.rows[row].zip(&gradient, |square, g| {
            0.999 * square + 0.001 * g * g + 1e-15
        });
        let change = mean.zip(&square, |mean, square| mean / (square.sqrt() + 1e-3));
        network.rows[row] = network.rows[row].zip(&change, |weight, change| weight - rate * change);
        (descent.mean.rows[row], descent.square.rows[row]) = (mean, square);
    }
}

/// Lets a gradient through where the rectifier was open.
#[inline(always)]
fn gated(gradient: Lanes, output: &Lanes) -> Lanes {
    gradient.zip(
        output,
        |gradient, output| if output > 0.0 { gradient } else { 0.0 },
    )
}

#[inline(always)]
fn add(gradient: &mut Network, row: impl Into<usize>, change: &Lanes) {
    let row = &mut gradient.rows[row.into()];
    *row = row.plus(change);
}

/// Follows [`Network::forward`] backwards from an `error` in its answer.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn backward(
    network: &Network,
    features: &Features,
    seen: &Activations,
    error: f32,
    gradient: &mut Network,
) {
    add(gradient, OUTPUT, &seen.hidden.scaled(error));
    let hidden = gated(network.rows[OUTPUT].scaled(error), &seen.hidden);
    for row in features.whole {
        add(gradient, row, &hidden);
    }
    let mut pooled = [Lanes::ZERO; 3];
    for (pool, pooled) in pooled.iter_mut().enumerate() {
        for lane in 0..WIDTH {
            let row = DENSE + pool * WIDTH + lane;
            add(gradient, row, &hidden.scaled(seen.pooled[pool].0[lane]));
            pooled.0[lane] = hidden.times(&network.rows[row]).sum() * POOL_SCALE;
        }
    }
    let mut start = 0;
    for (&end, output) in features.pile_ends[..features.piles].iter().zip(&seen.piles) {
        let pile = gated(pooled[2].scaled(2.0), output);
        for &row in &features.pile_rows[start..end] {
            add(gradient, row, &pile);
        }
        start = end;
    }
    let mut ranks = [Lanes::ZERO; 16];
    for rank in members(features.ranks) {
        ranks[rank] = gated(pooled[1].scaled(2.0), &seen.ranks[rank]);
        add(gradient, features.rank_rows[rank], &ranks[rank]);
    }
    let mut carried = Lanes::ZERO;
    for index in (0..features.slot_count).rev() {
        let (rows, output) = (&features.slots[index], &seen.slots[index]);
        let rank = usize::from(rows.rank);
        let is_least = output.zip(
            &seen.least[rank],
            |output, least| if output == least { 1.0 } else { 0.0 },
        );
        let slot = gated(
            pooled[0].plus(&carried).plus(&ranks[rank].times(&is_least)),
            output,
        );
        for &row in &rows.own {
            add(gradient, row, &slot);
        }
        for &row in &rows.fits[..features.piles] {
            add(gradient, row, &slot);
        }
        carried = Lanes::ZERO;
        if rows.follows {
            add(gradient, CARRY, &slot.times(&seen.slots[index - 1]));
            carried = slot.times(&network.rows[CARRY]);
        }
    }
}
