//! How hard a foundation's labels are to place, judged from the times of its cards.
//!
//! Each card has a few *features*, numbers under 16 that compare its time with those of the cards
//! just under it. Each feature is looked up in a table, and the cost is the sum. The tables are
//! fitted to how often the cards can then be placed: see `fitting.rs`.
//!
//! | feature | says |
//! | --- | --- |
//! | `near` | how much later the card is than the one under it, in fours, up to 32 either way |
//! | `far` | the same in eights, if the card *waits*: if some card under it comes later |
//! | `shape` | whether it waits, and the order in time of it and the two under it |
//! | `history` | for it and the one under it: whether it waits, and if so whether it is the later |
//! | `lateness` | how much later it is than is usual for its place |
//! | `latest` | when it can go up at the soonest |
//!
//! The dearest card is one that waits, and comes just after the card under it, which then waits
//! too: the two cannot share a pile. Counting every such pair in a foundation is dearer, and
//! predicts less well.

use crate::model::vectors::Bytes;
use crate::model::words::Word;

pub(super) const FEATURES: usize = 6;
/// What each value of each feature costs, as a signed byte.
pub(super) type Weights = [[u8; 16]; FEATURES];

/// The module `fitting` prints these.
#[rustfmt::skip]
pub(super) static WEIGHTS: Weights = from_signed([
    [  3,   1,   2,   1,   3,   2,   4,   4,  -4,  -3,  -1,  -2,  -1,  -3,  -2,  -5],
    [  6,  -3,  -3,  -1,   0,  -3,  -4,  -7,  12,   7,   2,  -3,  -3,  -1,   1,   0],
    [ -1,   4,   8,   0,   2,  -6,   0, -12,  -2,  -1,   7,   0,   0,   0,   0,   0],
    [ -8,   0,   0, -11,   0,   0,   0,   0,   6,   0,   4,  -8,   7,   0,  10,  -2],
    [  0,   0,   0,  -2,   7,   8,  10,   8,   4,  -1,  -6, -10, -10,  -7,   0,   0],
    [-17, -12,  -6,   0,   3,   4,   4,   5,   4,   4,   4,   3,   4,   0,   0,   0],
]);

const fn from_signed(signed: [[i8; 16]; FEATURES]) -> Weights {
    let (mut weights, mut index) = ([[0; 16]; FEATURES], 0);
    while index < 16 * FEATURES {
        weights[index / 16][index % 16] = signed[index / 16][index % 16] as u8;
        index += 1;
    }
    weights
}

/// A walk up one foundation in each lane.
pub(super) struct Walk<B> {
    /// The time of the last card and of the one before it, and the latest time so far.
    last: B,
    before: B,
    latest: B,
    /// Whether the last card came after the one before it.
    rose: B,
    /// The last card's share of the feature `history`.
    history: B,
}

impl<B: Bytes> Walk<B> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = B::splat(0);
        Self {
            last: zero,
            before: zero,
            latest: zero,
            rose: zero,
            history: zero,
        }
    }

    /// The features of the next card, whose slot is usually filled by a card of the time `usual`.
    #[inline(always)]
    pub fn step<W: Word>(&mut self, time: B, usual: u8) -> [B; FEATURES] {
        let (nibble, number) = (B::splat(15), B::splat);
        let (waits, rises) = (self.latest.exceeds(time), time.exceeds(self.last));
        // From 1 to 127, and 64 for no change.
        let step = scaled::<W, B>(time)
            .add(number(64))
            .sub(scaled::<W, B>(self.last));
        let near = step
            .max(number(32))
            .min(number(95))
            .shift::<2>()
            .and(nibble);
        let far = step.shift::<3>().and(nibble).and(waits);
        let shape = [rises, time.exceeds(self.before), self.rose];
        let shape = shape
            .into_iter()
            .fold(waits, |bits, bit| bits.add(bits).add(bit))
            .and(nibble);
        let now = waits.add(waits.and(rises)).and(number(3));
        let twice = self.history.add(self.history);
        let history = twice.add(twice).add(now);
        let lateness = scaled::<W, B>(time)
            .add(number(64 - scaled::<W, u8>(usual)))
            .shift::<3>()
            .and(nibble);
        let latest = self.latest.max(time);
        *self = Self {
            last: time,
            before: self.last,
            latest,
            rose: rises,
            history: now,
        };
        [
            near,
            far,
            shape,
            history,
            lateness,
            scaled::<W, B>(latest).shift::<2>().and(nibble),
        ]
    }
}

/// Times under 64. Those of two decks are halved, so that their differences fit in a byte.
#[inline(always)]
fn scaled<W: Word, B: Bytes>(times: B) -> B {
    if W::WIDTH > 64 {
        times.shift::<1>().and(B::splat(63))
    } else {
        times
    }
}
