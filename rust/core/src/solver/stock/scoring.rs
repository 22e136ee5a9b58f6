//! How hard a foundation's labels are to place, judged from the times of its cards.
//!
//! Each card has a few *features*, numbers under 16 that compare its time with those of the cards
//! just under it. Each feature is looked up in a table, and the cost is the sum. The tables are
//! part of a [`Style`](super::style::Style).
//!
//! | feature | says |
//! | --- | --- |
//! | `near` | how much later the card is than the one under it, in fours, up to 32 either way |
//! | `far` | the same in eights, if the card *waits*: if some card under it comes later |
//! | `shape` | whether it waits, and the order in time of it and the two under it |
//! | `latest` | when it can go up at the soonest |
//! | `lateness` | how much later it is than is usual for its place |
//!
//! The dearest card is one that waits, and comes just after the card under it, which then waits
//! too: the two cannot share a pile. Counting every such pair in a foundation is dearer, and
//! predicts less well.

use crate::model::vectors::Bytes;
use crate::model::words::Word;

pub(super) const FEATURES: usize = 5;
/// What each value of each feature costs, as a signed byte.
pub(super) type Weights = [[u8; 16]; FEATURES];

/// A walk up one foundation in each lane.
pub(super) struct Walk<B> {
    /// The time of the last card and of the one before it, and the latest time so far.
    last: B,
    before: B,
    latest: B,
    /// Whether the last card came after the one before it.
    rose: B,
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
        }
    }

    /// The features of the next card, but for its lateness.
    #[inline(always)]
    pub fn step<W: Word>(&mut self, time: B) -> [B; FEATURES - 1] {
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
        let latest = self.latest.max(time);
        *self = Self {
            last: time,
            before: self.last,
            latest,
            rose: rises,
        };
        [
            near,
            far,
            shape,
            scaled::<W, B>(latest).shift::<2>().and(nibble),
        ]
    }
}

/// The last feature, which depends on no other card, for a slot whose cards come at the time `usual`.
#[inline(always)]
pub(super) fn lateness<W: Word, B: Bytes>(time: B, usual: B) -> B {
    let late = scaled::<W, B>(time)
        .add(B::splat(64))
        .sub(scaled::<W, B>(usual));
    late.shift::<3>().and(B::splat(15))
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
