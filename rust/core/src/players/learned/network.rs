//! The network that gives a labelled table its log-odds of being won.
//!
//! ```text
//! slot  = relu(its rows + carry * the foundation's slot before it)
//! rank  = relu(least of its slots + its rows)       a card takes the best slot of its rank
//! pile  = relu(its rows)
//! value = output . relu(dense . [sum of slots, sum of ranks, sum of piles] + rows of the whole)
//! ```
//!
//! All arithmetic is lane by lane, unfused and in a fixed order, so every processor gives the
//! same bits whatever vector width it uses.

use super::features::{Features, OWN, ROWS};
use crate::MAX_WASTE_PILES;

/// The width of every layer.
pub(super) const WIDTH: usize = 32;
/// Keeps sums over many slots near the size of one.
pub(super) const POOL_SCALE: f32 = 0.125;

// After the embeddings come these rows of weights.
pub(super) const DENSE: usize = ROWS;
pub(super) const CARRY: usize = DENSE + 3 * WIDTH;
pub(super) const OUTPUT: usize = CARRY + 1;
/// The row that turns log-odds into a stated chance. It is fitted after the others are learned.
pub(super) const CALIBRATION: usize = OUTPUT + 1;
pub(super) const USED_ROWS: usize = CALIBRATION + 1;
/// A power of two, so that a mask stands in for a bounds check.
const CAPACITY: usize = USED_ROWS.next_power_of_two();

/// One row of weights or activations.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f32; WIDTH]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub fn zip(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        self.zip(other, |a, b| a + b)
    }

    #[inline(always)]
    pub fn times(self, other: &Self) -> Self {
        self.zip(other, |a, b| a * b)
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32) -> Self {
        self.times(&Self([factor; WIDTH]))
    }

    #[inline(always)]
    fn relu(self) -> Self {
        self.zip(&Self::ZERO, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn sum(mut self) -> f32 {
        for half in [WIDTH / 2, WIDTH / 4, WIDTH / 8] {
            for lane in 0..half {
                self.0[lane] += self.0[lane + half];
            }
        }
        self.0[..WIDTH / 8].iter().sum()
    }
}

/// What a forward pass leaves behind, for training to follow backwards.
pub(super) struct Activations {
    pub slots: [Lanes; 64],
    pub least: [Lanes; 16],
    pub ranks: [Lanes; 16],
    pub piles: [Lanes; MAX_WASTE_PILES],
    pub pooled: [Lanes; 3],
    pub hidden: Lanes,
}

impl Activations {
    pub fn new() -> Self {
        let zero = Lanes::ZERO;
        Self {
            slots: [zero; 64],
            least: [zero; 16],
            ranks: [zero; 16],
            piles: [zero; MAX_WASTE_PILES],
            pooled: [zero; 3],
            hidden: zero,
        }
    }
}

/// A set of weights, or of anything else that has one number for each weight.
#[derive(Clone)]
pub(super) struct Network {
    pub rows: Box<[Lanes; CAPACITY]>,
}

impl Network {
    pub fn zeros() -> Self {
        let rows = vec![Lanes::ZERO; CAPACITY].try_into();
        Self {
            rows: rows.expect("the vector has exactly CAPACITY rows"),
        }
    }

    /// Reads the used rows, each a little-endian float and a signed byte to multiply it by for each
    /// weight. `None` if the length is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        (bytes.len() == USED_ROWS * (4 + WIDTH)).then(|| {
            let mut network = Self::zeros();
            for (row, bytes) in network
                .rows
                .iter_mut()
                .zip(bytes.as_chunks::<{ 4 + WIDTH }>().0)
            {
                let [a, b, c, d, weights @ ..] = *bytes;
                let unit = f32::from_le_bytes([a, b, c, d]);
                row.0 = weights.map(|weight| f32::from(weight.cast_signed()) * unit);
            }
            network
        })
    }

    #[cfg(any(test, feature = "train"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes = |row: &Lanes| {
            let unit = row
                .0
                .iter()
                .fold(0.0, |most, weight| weight.abs().max(most))
                / 127.0;
            let weights = row
                .0
                .map(|weight| ((weight / unit).round() as i8).cast_unsigned());
            unit.to_le_bytes().into_iter().chain(weights)
        };
        self.rows[..USED_ROWS].iter().flat_map(bytes).collect()
    }

    /// The chance that the best player wins from a table with these log-odds.
    ///
    /// The raw answer is that of the quick, careless player that the network learned from.
    pub fn calibrated(&self, log_odds: f32, undealt: usize) -> f32 {
        let terms = calibration_terms(log_odds, undealt);
        chance(
            log_odds
                + terms
                    .iter()
                    .zip(&self.rows[CALIBRATION].0)
                    .map(|(term, weight)| term * weight)
                    .sum::<f32>(),
        )
    }

    #[inline(always)]
    fn row(&self, index: u16) -> &Lanes {
        &self.rows[usize::from(index) % CAPACITY]
    }

    #[inline(always)]
    fn add_rows(&self, mut sum: Lanes, rows: &[u16]) -> Lanes {
        for &row in rows {
            sum = sum.plus(self.row(row));
        }
        sum
    }

    /// The log-odds of a win.
    #[inline(always)]
    pub fn forward(&self, features: &Features, seen: &mut Activations) -> f32 {
        for rank in features.ranks {
            seen.least[rank & 15] = Lanes([f32::MAX; WIDTH]);
        }
        let (mut slots, mut ranks, mut piles) = (Lanes::ZERO, Lanes::ZERO, Lanes::ZERO);
        let mut previous = Lanes::ZERO;
        let families = &features.slot_rows[..OWN + features.piles];
        for (index, out) in seen.slots[..features.slot_count].iter_mut().enumerate() {
            let mut sum = *self.row(families[0][index]);
            for rows in &families[1..] {
                sum = sum.plus(self.row(rows[index]));
            }
            let carry = self.rows[CARRY].scaled(f32::from(u8::from(features.follows[index])));
            previous = sum.plus(&previous.times(&carry)).relu();
            *out = previous;
            slots = slots.plus(&previous);
            let least = &mut seen.least[usize::from(features.slot_ranks[index] & 15)];
            // Neither is negative, so their bits are in the same order. Comparing the floats
            // compiles to a masked store, which is very slow on some processors.
            *least = least.zip(&previous, |a, b| {
                f32::from_bits(a.to_bits().min(b.to_bits()))
            });
        }
        for rank in features.ranks {
            let rank = rank & 15;
            seen.ranks[rank] = self
                .add_rows(seen.least[rank], &features.rank_rows[rank])
                .relu();
            ranks = ranks.plus(&seen.ranks[rank]);
        }
        let mut start = 0;
        for (&end, out) in features.pile_ends[..features.piles]
            .iter()
            .zip(&mut seen.piles)
        {
            *out = self
                .add_rows(Lanes::ZERO, &features.pile_rows[start..end])
                .relu();
            piles = piles.plus(out);
            start = end;
        }
        seen.pooled = [
            slots.scaled(POOL_SCALE),
            ranks.scaled(2.0 * POOL_SCALE),
            piles.scaled(2.0 * POOL_SCALE),
        ];

        // Three running sums, because one would wait on its own additions.
        let mut sums = [
            *self.row(features.whole[0]),
            *self.row(features.whole[1]),
            Lanes::ZERO,
        ];
        for lane in 0..WIDTH {
            for (pool, sum) in sums.iter_mut().enumerate() {
                *sum = sum.plus(
                    &self.rows[DENSE + pool * WIDTH + lane].scaled(seen.pooled[pool].0[lane]),
                );
            }
        }
        seen.hidden = sums[0].plus(&sums[1]).plus(&sums[2]).relu();
        seen.hidden.times(&self.rows[OUTPUT]).sum()
    }
}

/// The chance that has these log-odds.
pub(super) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

/// The terms whose weighted sum corrects raw log-odds.
pub(super) fn calibration_terms(log_odds: f32, undealt: usize) -> [f32; 7] {
    let (odds, early) = (log_odds.clamp(-6.0, 8.0) / 4.0, undealt as f32 / 52.0);
    [
        1.0,
        odds,
        odds.abs(),
        early,
        early * odds,
        early * early,
        early * early * odds,
    ]
}
