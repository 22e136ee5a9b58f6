//! Gradients of the network, and the Adam optimiser.

use multiversion::multiversion;

use crate::model::words::Narrow;
use crate::model::{Labels, Vectors};
use crate::players::learned::features::{Features, OWN, Setting};
use crate::players::learned::judge::Evaluation;
use crate::players::learned::lanes::{Lanes, WIDTH};
use crate::players::learned::network::{
    Activations, CALIBRATION, CARRY, DENSE, Network, OUTPUT, POOL_SCALE, Rows, chance, zeros,
};
use crate::random::Random;

/// Tables that are safer than this get no more weight for it.
const LEAST_RISK: f32 = 2e-4;

/// A network with small random weights.
pub(super) fn random_network(random: &mut Random) -> Network {
    let mut rows = zeros();
    for (index, row) in rows[..CALIBRATION].iter_mut().enumerate() {
        let (centre, spread) = match index {
            ..DENSE => (0.02, 0.05),
            DENSE..CARRY => (0.0, 0.25),
            _ => (0.0, 0.5),
        };
        row.0
            .fill_with(|| centre + spread * (2.0 * super::fraction(random) - 1.0));
    }
    Network::new(rows)
}

pub(super) struct Descent {
    gradient: Box<Rows>,
    mean: Box<Rows>,
    square: Box<Rows>,
    features: Features<Narrow>,
    seen: Activations<f32>,
    steps: u32,
}

impl Descent {
    pub fn new() -> Self {
        Self {
            gradient: zeros(),
            mean: zeros(),
            square: zeros(),
            features: Features::new(),
            seen: Activations::new(),
            steps: 0,
        }
    }

    /// The log-odds in floats, whose small changes have a gradient.
    fn evaluate(
        &mut self,
        network: &Network,
        setting: &Setting<Narrow>,
        settled: &Labels<Narrow>,
    ) -> f32 {
        let Self { features, seen, .. } = self;
        let rows = &network.rows;
        Vectors::chosen().run(Evaluation {
            setting,
            network,
            rows,
            settled,
            features,
            seen,
        })
    }

    /// Adds the gradient of one settled, open table to the batch, given its `risk` of being lost.
    ///
    /// The loss is the cross-entropy, weighted towards tables that the network thinks safe: with
    /// four piles nearly every choice is between two small risks. The weight does not depend on the
    /// target, so the best answer is still the true chance.
    pub fn observe(
        &mut self,
        network: &Network,
        setting: &Setting<Narrow>,
        table: &Labels<Narrow>,
        risk: f32,
    ) {
        let guess = chance(-self.evaluate(network, setting, table));
        let error = (risk - guess) / (guess + LEAST_RISK).sqrt();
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
        let warm_up = (self.steps as f32 / 300.0).min(1.0);
        adam(network, self, rate * warm_up);
        network.round();
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn adam(network: &mut Network, descent: &mut Descent, rate: f32) {
    for row in 0..CALIBRATION {
        // The tiny terms keep rows that are never used from decaying into slow subnormal numbers.
        let gradient = std::mem::replace(&mut descent.gradient[row], Lanes::ZERO);
        let mean = descent.mean[row].zip(&gradient, |mean, g| 0.9 * mean + 0.1 * g + 1e-15);
        let square = descent.square[row].zip(&gradient, |square, g| {
            0.999 * square + 0.001 * g * g + 1e-15
        });
        let change = mean.zip(&square, |mean, square| mean / (square.sqrt() + 1e-3));
        network.rows[row] = network.rows[row].zip(&change, |weight, change| weight - rate * change);
        (descent.mean[row], descent.square[row]) = (mean, square);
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
fn add(gradient: &mut Rows, row: impl Into<usize>, change: &Lanes) {
    let row = &mut gradient[row.into()];
    *row = row.plus(change);
}

/// Follows [`Network::forward`] backwards from an `error` in its answer.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn backward(
    network: &Network,
    features: &Features<Narrow>,
    seen: &Activations<f32>,
    error: f32,
    gradient: &mut Rows,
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
    for rank in features.ranks {
        ranks[rank] = gated(pooled[1].scaled(2.0), &seen.ranks[rank]);
        for row in features.rank_rows[rank] {
            add(gradient, row, &ranks[rank]);
        }
    }
    let mut carried = Lanes::ZERO;
    for index in (0..features.slot_count).rev() {
        let (rank, output) = (usize::from(features.slot_ranks[index]), &seen.slots[index]);
        let is_least = output.zip(
            &seen.least[rank],
            |output, least| if output == least { 1.0 } else { 0.0 },
        );
        // Of slots that tie for the least, only one passes on a change.
        let share = ranks[rank].times(&is_least);
        ranks[rank] = ranks[rank].zip(&share, |left, share| left - share);
        let slot = gated(pooled[0].plus(&carried).plus(&share), output);
        let own = (0..OWN).map(|family| features.own_row(index, family));
        for row in own.chain(features.fit_rows(index)) {
            add(gradient, row, &slot);
        }
        carried = Lanes::ZERO;
        if features.follows(index) {
            add(gradient, CARRY, &slot.times(&seen.slots[index - 1]));
            carried = slot.times(&network.rows[CARRY]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::learned::{pool, setting_of};
    use crate::{Game, Move};

    #[test]
    fn gradients_agree_with_finite_differences() {
        const NUDGE: f32 = 1e-3;
        let mut random = Random::new(1);
        // Sir Tommy has equal slots, which tie for the least of their rank.
        for game in ["calculation:piles=3", "sir-tommy"] {
            let mut table = game.parse::<Game>().unwrap().deal_table(1);
            for card in 0..9 {
                table.apply(Move::StockToPile(card % 3)).unwrap();
            }
            let setting = setting_of::<Narrow>(&table.view());
            let labels = pool::draw(&table.view(), 10_000).next().unwrap();
            let labels = labels.settled(&setting.slots, setting.piles);
            let (mut network, mut descent) = (random_network(&mut random), Descent::new());
            descent.observe(&network, &setting, &labels, 0.0);
            let gradient = descent.gradient.clone();
            let mut loss =
                |network: &Network| -chance(descent.evaluate(network, &setting, &labels)).ln();

            let weight = (1.0 - (-loss(&network)).exp() + LEAST_RISK).sqrt();

            // A nudge can cross a rectifier's corner, so the errors are judged family by family.
            for rows in [0..DENSE, DENSE..CARRY, CARRY..OUTPUT, OUTPUT..CALIBRATION] {
                let (mut size, mut error) = (0.0, 0.0);
                for row in rows.clone() {
                    let weights = network.rows[row];
                    let way = gradient[row].zip(&weights, |slope, _| slope.signum());
                    let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
                        network.rows[row] = weights.plus(&way.scaled(nudge));
                        loss(&network)
                    });
                    network.rows[row] = weights;
                    let expected = gradient[row].times(&way).sum() * weight;
                    size += expected;
                    error += ((up - down) / (2.0 * NUDGE) - expected).abs();
                }
                assert!(error < 0.03 * size, "{game}, {rows:?}: {error} of {size}");
            }
        }
    }
}
