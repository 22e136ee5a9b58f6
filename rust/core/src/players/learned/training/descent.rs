//! Gradients of the network, and the Adam optimiser.

use multiversion::multiversion;

use crate::model::words::Word;
use crate::model::{Labels, Vectors};
use crate::players::fit::chance;
use crate::players::learned::features::{DIGITS, Features, Layer, OWN, Setting};
use crate::players::learned::judge::Evaluation;
use crate::players::learned::lanes::{HALF, Lanes};
use crate::players::learned::network::{
    Activations, CARRY, DENSE, Network, OUTPUT, POOL_SCALE, Rows, USED_ROWS, zeros,
};
use crate::random::Random;

/// Tables that are safer than this get no more weight for it.
const LEAST_RISK: f32 = 2e-4;
/// No table is taught to be safer than this, or the weights of those that cannot be lost would
/// grow without end. They also shrink by this share of the learning rate, to fit in small integers.
const SAFEST: f32 = 1e-6;
const DECAY: f32 = 0.01;
/// The shares of the learning rate for a row that is in groups, and for those groups.
const OWN_PACE: f32 = 0.4;
const SHARED_PACE: f32 = 0.5;

/// A network with small random weights.
pub(super) fn random_network(random: &mut Random) -> Network {
    let mut rows = zeros();
    for (index, row) in rows[..USED_ROWS].iter_mut().enumerate() {
        let (centre, spread) = match index {
            ..DENSE => (0.01, 0.05),
            DENSE..CARRY => (0.0, 0.18),
            CARRY => (0.0, 0.5),
            _ => (0.0, 0.35),
        };
        row.0
            .fill_with(|| centre + spread * (2.0 * super::fraction(random) - 1.0));
    }
    Network::new(rows)
}

/// Rows that take a step together, with the running means of their gradient and its square.
struct Group {
    rows: Vec<usize>,
    /// Its share of the learning rate.
    pace: f32,
    mean: Lanes,
    square: Lanes,
}

/// Each row alone, and the rows of a family that share a digit. So a rare row learns from its like.
fn groups() -> Vec<Group> {
    let group = |rows, pace| Group {
        rows,
        pace,
        mean: Lanes::ZERO,
        square: Lanes::ZERO,
    };
    let mut groups = Vec::from_iter((0..USED_ROWS).map(|row| group(vec![row], 1.0)));
    for &(first, bases) in DIGITS {
        let (first, size) = (usize::from(first), bases.iter().product());
        groups[first..first + size]
            .iter_mut()
            .for_each(|own| own.pace = OWN_PACE);
        let mut unit = size;
        for &base in bases {
            unit /= base;
            for digit in 0..base {
                let rows = (0..size).filter(|row| row / unit % base == digit);
                groups.push(group(rows.map(|row| first + row).collect(), SHARED_PACE));
            }
        }
    }
    groups
}

pub(super) struct Descent {
    gradient: Box<Rows>,
    groups: Vec<Group>,
    seen: Activations<f32>,
    steps: u32,
}

impl Descent {
    pub fn new() -> Self {
        Self {
            gradient: zeros(),
            groups: groups(),
            seen: Activations::new(),
            steps: 0,
        }
    }

    /// The log-odds in floats, whose small changes have a gradient.
    fn evaluate<W: Word>(
        &mut self,
        network: &Network,
        (setting, settled): (&Setting<W>, &Labels<W>),
        features: &mut Features<W>,
    ) -> f32 {
        let (rows, seen) = (&network.rows, &mut self.seen);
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
    pub fn observe<W: Word>(
        &mut self,
        network: &Network,
        table: (&Setting<W>, &Labels<W>),
        risk: f32,
        features: &mut Features<W>,
    ) {
        let guess = chance(-self.evaluate(network, table, features));
        let error = (risk.clamp(SAFEST, 0.9999) - guess) / (guess + LEAST_RISK).sqrt();
        backward(network, features, &self.seen, error, &mut self.gradient);
    }

    /// Moves the weights against the batch's gradient.
    pub fn step(&mut self, network: &mut Network, rate: f32) {
        self.steps += 1;
        let warm_up = (self.steps as f32 / 300.0).min(1.0);
        adam(network, self, rate * warm_up);
        // One step's decay would be lost in rounding.
        if self.steps.is_multiple_of(64) {
            for row in &mut network.rows[..USED_ROWS] {
                *row = row.scaled(1.0 - 64.0 * DECAY * rate);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn adam(network: &mut Network, descent: &mut Descent, rate: f32) {
    for group in &mut descent.groups {
        let mut gradient = Lanes::ZERO;
        for &row in &group.rows {
            gradient = gradient.plus(&descent.gradient[row]);
        }
        // The tiny terms keep rows that are never used from decaying into slow subnormal numbers.
        group.mean = group
            .mean
            .zip(&gradient, |mean, g| 0.9 * mean + 0.1 * g + 1e-15);
        group.square = group.square.zip(&gradient, |square, g| {
            0.999 * square + 0.001 * g * g + 1e-15
        });
        let change = group
            .mean
            .zip(&group.square, |mean, square| mean / (square.sqrt() + 1e-3));
        let change = change.scaled(-rate * group.pace);
        for &row in &group.rows {
            add(&mut network.rows, row, &change);
        }
    }
    descent.gradient[..USED_ROWS].fill(Lanes::ZERO);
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

#[inline(always)]
fn add_all(gradient: &mut Rows, rows: impl IntoIterator<Item: Into<usize>>, change: &Lanes) {
    for row in rows {
        add(gradient, row, change);
    }
}

/// Follows [`Network::forward`] backwards from an `error` in its answer.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn backward<W: Word>(
    network: &Network,
    features: &Features<W>,
    seen: &Activations<f32>,
    error: f32,
    gradient: &mut Rows,
) {
    add(gradient, OUTPUT, &seen.hidden.scaled(error));
    let hidden = gated(network.rows[OUTPUT].scaled(error), &seen.hidden);
    add(gradient, features.whole, &hidden);
    add_all(gradient, features.context(Layer::Whole), &hidden);
    let (dense, mut pooled) = (hidden.folded(), [Lanes::ZERO; 3]);
    for (pool, (pooled, inputs)) in pooled.iter_mut().zip(&seen.pooled).enumerate() {
        for input in 0..HALF {
            let row = DENSE + pool * HALF + input;
            let inputs = Lanes::halves(inputs.0[input], inputs.0[input + HALF]);
            add(gradient, row, &dense.times(&inputs));
            [pooled.0[input], pooled.0[input + HALF]] = dense.times(&network.rows[row]).sums();
        }
        *pooled = pooled.scaled(POOL_SCALE);
    }
    let (mut start, mut common) = (0, Lanes::ZERO);
    for (&end, output) in features.pile_ends[..features.piles].iter().zip(&seen.piles) {
        let pile = gated(pooled[2].scaled(2.0), output);
        for &row in &features.pile_rows[start..end] {
            add(gradient, row, &pile);
        }
        (start, common) = (end, common.plus(&pile));
    }
    add_all(gradient, features.context(Layer::Pile), &common);
    let (mut ranks, mut common) = ([Lanes::ZERO; 16], Lanes::ZERO);
    for rank in features.ranks {
        ranks[rank] = gated(pooled[1].scaled(2.0), &seen.ranks[rank]);
        add_all(gradient, features.rank_rows[rank], &ranks[rank]);
        common = common.plus(&ranks[rank]);
    }
    add_all(gradient, features.context(Layer::Rank), &common);
    let [mut carried, mut common] = [Lanes::ZERO; 2];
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
        add_all(gradient, own, &slot);
        add_all(gradient, features.fit_rows(index), &slot);
        (carried, common) = (Lanes::ZERO, common.plus(&slot));
        if features.follows(index) {
            add(gradient, CARRY, &slot.times(&seen.slots[index - 1]));
            carried = slot.times(&network.rows[CARRY]);
        }
    }
    add_all(gradient, features.context(Layer::Slot), &common);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::words::Narrow;
    use crate::players::learned::pool;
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
            let setting = Setting::<Narrow>::new(&table.view());
            let labels = pool::draw(&setting, &table.view(), 10_000).next().unwrap();
            let labels = labels.settled(&setting.slots, setting.piles);
            let (mut network, mut descent) = (random_network(&mut random), Descent::new());
            let (table, features) = ((&setting, &labels), &mut Features::new());
            descent.observe(&network, table, 0.0, features);
            let gradient = descent.gradient.clone();
            let mut loss =
                |network: &Network| -chance(descent.evaluate(network, table, features)).ln();

            let weight = (1.0 - (-loss(&network)).exp() + LEAST_RISK).sqrt();

            // A nudge can cross a rectifier's corner, so the errors are judged family by family.
            for rows in [0..DENSE, DENSE..CARRY, CARRY..OUTPUT, OUTPUT..USED_ROWS] {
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
