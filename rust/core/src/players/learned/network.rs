//! The network that gives a labelled table its log-odds of being won.
//!
//! ```text
//! slot  = relu(its rows + carry * the foundation's slot before it)
//! rank  = relu(least of its slots + its rows)       a card takes the best slot of its rank
//! pile  = relu(its rows)
//! value = output . relu(dense . [sum of slots, sum of ranks, sum of piles] + rows of the whole)
//! ```
//!
//! Each line also adds its rows of context, which say what kind of game it is. The last line is
//! worked out in floats, and the others in any [`Number`]. To halve the work of `dense`, the two
//! halves of its result are equal, and differ only by the rows that are then added.

use super::features::{Features, Layer, OWN, ROWS};
use super::lanes::{CARRY_ONE, HALF, Lanes, Number, ONE, WIDTH};
use crate::model::words::Word;
use crate::rules::{MAX_CARDS, MAX_WASTE_PILES};

/// Keeps sums over many slots near the size of one.
pub(super) const POOL_SCALE: f32 = 0.125;

// After the embeddings come these rows of weights.
pub(super) const DENSE: usize = ROWS;
pub(super) const CARRY: usize = DENSE + 3 * HALF;
pub(super) const OUTPUT: usize = CARRY + 1;
pub(super) const USED_ROWS: usize = OUTPUT + 1;
/// A power of two, so that a mask stands in for a bounds check.
const CAPACITY: usize = USED_ROWS.next_power_of_two();

/// What a forward pass leaves behind, for training to follow backwards.
pub(super) struct Activations<T> {
    pub slots: [Lanes<T>; MAX_CARDS],
    pub least: [Lanes<T>; 16],
    pub ranks: [Lanes<T>; 16],
    pub piles: [Lanes<T>; MAX_WASTE_PILES],
    pub pooled: [Lanes; 3],
    pub hidden: Lanes,
}

impl<T: Number> Activations<T> {
    pub fn new() -> Self {
        Self {
            slots: [Lanes::ZERO; _],
            least: [Lanes::ZERO; _],
            ranks: [Lanes::ZERO; _],
            piles: [Lanes::ZERO; _],
            pooled: [Lanes::ZERO; _],
            hidden: Lanes::ZERO,
        }
    }
}

/// One number for each weight. The rows that are not used are 0.
pub(super) type Rows<T = f32> = [Lanes<T>; CAPACITY];

pub(super) fn zeros<T: Number>() -> Box<Rows<T>> {
    let rows = vec![Lanes::ZERO; CAPACITY].try_into().ok();
    rows.expect("the vector has exactly CAPACITY rows")
}

#[derive(Clone)]
pub(super) struct Network {
    pub rows: Box<Rows>,
    /// The weights as play uses them. [`round`](Self::round) brings them up to date.
    pub rounded: Box<Rows<i16>>,
}

impl Network {
    pub fn new(rows: Box<Rows>) -> Self {
        let rounded = zeros();
        let mut network = Self { rows, rounded };
        network.round();
        network
    }

    pub fn round(&mut self) {
        for row in (0..DENSE).chain([CARRY]) {
            let one = if row == CARRY { CARRY_ONE } else { ONE };
            let nearest = |weight: f32| (weight * one + 0.5_f32.copysign(weight)) as i16;
            self.rounded[row].0 = self.rows[row].0.map(nearest);
        }
    }

    /// Reads the used rows, each a little-endian float and a signed byte to multiply it by for each
    /// weight. `None` if the length is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        (bytes.len() == USED_ROWS * (4 + WIDTH)).then(|| {
            let mut rows = zeros();
            for (row, bytes) in rows.iter_mut().zip(bytes.as_chunks::<{ 4 + WIDTH }>().0) {
                let [a, b, c, d, weights @ ..] = *bytes;
                let unit = f32::from_le_bytes([a, b, c, d]);
                row.0 = weights.map(|weight| f32::from(weight.cast_signed()) * unit);
            }
            Self::new(rows)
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

    /// The log-odds of a win. `rows` are this network's, rounded or not.
    #[inline(always)]
    pub fn forward<T: Number, W: Word>(
        &self,
        rows: &Rows<T>,
        features: &Features<W>,
        seen: &mut Activations<T>,
    ) -> f32 {
        for rank in features.ranks {
            seen.least[rank & 15] = Lanes([T::MOST; WIDTH]);
        }
        let [mut slots, mut ranks, mut piles, mut previous] = [Lanes::ZERO; 4];
        let common = added(Lanes::ZERO, rows, &features.context(Layer::Slot));
        for (index, out) in seen.slots[..features.slot_count].iter_mut().enumerate() {
            // A row of zeros stands in for a branch that could not be predicted.
            let carry = if features.follows(index) {
                CARRY
            } else {
                USED_ROWS
            };
            let mut sum = common;
            for family in 0..OWN {
                sum = sum.plus(&rows[features.own_row(index, family)]);
            }
            for row in features.fit_rows(index) {
                sum = sum.plus(&rows[row]);
            }
            previous = sum.plus(&previous.zip(&rows[carry], T::carried)).relu();
            *out = previous;
            slots = slots.plus(&previous);
            let least = &mut seen.least[usize::from(features.slot_ranks[index] & 15)];
            *least = least.zip(&previous, T::least);
        }
        let common = added(Lanes::ZERO, rows, &features.context(Layer::Rank));
        for rank in features.ranks {
            let (rank, least) = (rank & 15, seen.least[rank & 15].plus(&common));
            seen.ranks[rank] = added(least, rows, &features.rank_rows[rank]).relu();
            ranks = ranks.plus(&seen.ranks[rank]);
        }
        let common = added(Lanes::ZERO, rows, &features.context(Layer::Pile));
        let mut start = 0;
        for (&end, out) in features.pile_ends[..features.piles]
            .iter()
            .zip(&mut seen.piles)
        {
            *out = added(common, rows, &features.pile_rows[start..end]).relu();
            piles = piles.plus(out);
            start = end;
        }
        seen.pooled = [
            slots.to_floats().scaled(POOL_SCALE),
            ranks.to_floats().scaled(2.0 * POOL_SCALE),
            piles.to_floats().scaled(2.0 * POOL_SCALE),
        ];
        let mut sum = Lanes::ZERO;
        for (pooled, weights) in seen.pooled.iter().zip(self.rows[DENSE..].chunks(HALF)) {
            for (input, row) in weights[..HALF].iter().enumerate() {
                sum = sum.plus(&row.times(&Lanes::halves(pooled.0[input], pooled.0[input + HALF])));
            }
        }
        let whole = sum.folded().plus(&self.rows[usize::from(features.whole)]);
        seen.hidden = added(whole, &self.rows, &features.context(Layer::Whole)).relu();
        seen.hidden.times(&self.rows[OUTPUT]).sum()
    }
}

#[inline(always)]
fn added<T: Number>(mut sum: Lanes<T>, rows: &Rows<T>, numbers: &[u16]) -> Lanes<T> {
    for &number in numbers {
        sum = sum.plus(&rows[usize::from(number) % CAPACITY]);
    }
    sum
}
