//! Rates sixty-odd exchanges of two labels at once, one in each byte lane.
//!
//! Two cards of a foundation *clash* if the one that goes up first is dealt first, yet still waits
//! when the other is dealt: they cannot share a pile. Cards that all clash need a pile each.
//!
//! ```text
//! slot of the foundation    1   2   3   4   5
//! time of its card         30   4  19  11  25
//! depth of its clashes      0   0   1   1   2      4 < 19 < 25, all waiting for 30
//! ```
//!
//! Labels with few, shallow clashes are placed at the first try in four deals out of five. Labels
//! with the least total waiting are in fewer than one in three.

use super::bytes::Bytes;
use crate::Random;
use crate::model::{Set, Slots};

/// The score of an exchange that changes nothing. Lower is better.
pub(super) const NEUTRAL: u8 = 128;

/// A foundation costs 1 for each clash, and for each card an eighth of its wait and this by its depth.
const DEPTH_COSTS: [u8; 16] = [0, 2, 6, 14, 27, 50, 60, 70, 80, 90, 90, 90, 90, 90, 90, 90];

/// The exchanges on offer. They depend on the open slots alone, so one set serves every deal.
pub(super) struct Exchanges {
    /// For the foundation on each side of each lane, its slots in order once exchanged. A short
    /// foundation repeats its first slot, whose card never waits and so costs nothing.
    rows: Vec<[[u8; 64]; 2]>,
    /// The foundation on each side. Lane `f` exchanges nothing, and so rates foundation `f` as it is.
    foundations: [[u8; 64]; 2],
    pub pairs: [(u8, u8); 64],
    /// 0 in the lanes that hold an exchange, 255 in the others.
    unused: [u8; 64],
    /// 255 in the lanes that touch each foundation.
    pub touching: [[u8; 64]; 8],
    /// The open slots by rank, those nearest the start of their foundation first.
    pub by_rank: [u8; 64],
    pub rank_starts: [u8; 16],
}

impl Exchanges {
    /// Offers first the exchanges between slots that are about as far along, or with `random` any.
    pub fn new(slots: &Slots, open: Set, random: Option<&mut Random>) -> Self {
        let depth = |slot: usize| (slots.under(slot) & open).len();
        let mut ordered: Vec<usize> = open.iter().collect();
        ordered.sort_by_key(|&slot| (slots.rank[slot], depth(slot)));
        let mut pairs: Vec<(usize, usize)> = (1..ordered.len().min(8))
            .flat_map(|apart| {
                ordered
                    .iter()
                    .copied()
                    .zip(ordered[apart..].iter().copied())
            })
            .filter(|&(a, b)| slots.rank[a] == slots.rank[b])
            .collect();
        if let Some(random) = random {
            random.shuffle(&mut pairs);
        }
        let rows = slots.of_foundation.map(|row| row & open);
        let length = rows.iter().map(|&row| row.len()).max().unwrap_or(0);
        let mut exchanges = Self {
            rows: vec![[[0; 64]; 2]; length],
            foundations: [[0; 64]; 2],
            pairs: [(0, 0); 64],
            unused: [u8::MAX; 64],
            touching: [[0; 64]; 8],
            by_rank: std::array::from_fn(|index| ordered.get(index).map_or(0, |&slot| slot as u8)),
            rank_starts: std::array::from_fn(|rank| {
                ordered.partition_point(|&slot| usize::from(slots.rank[slot]) < rank) as u8
            }),
        };
        let unchanged = (0..slots.foundations).map(|f| {
            (
                slots.of_foundation[f].lowest(),
                slots.of_foundation[f].lowest(),
            )
        });
        for (lane, (a, b)) in unchanged.chain(pairs).take(64).enumerate() {
            exchanges.pairs[lane] = (a as u8, b as u8);
            exchanges.unused[lane] = if a == b { u8::MAX } else { 0 };
            for (side, slot) in [a, b].into_iter().enumerate() {
                let foundation = slots.foundation[slot];
                let row = rows[usize::from(foundation)];
                exchanges.foundations[side][lane] = foundation;
                exchanges.touching[usize::from(foundation)][lane] = u8::MAX;
                for (place, lanes) in exchanges.rows.iter_mut().enumerate() {
                    let slot =
                        row.first().unwrap_or(0) + (place + row.len()).saturating_sub(length);
                    lanes[side][lane] = (if slot == a || slot == b {
                        slot ^ a ^ b
                    } else {
                        slot
                    }) as u8;
                }
            }
        }
        exchanges
    }

    /// The score of each lane, given the card that fills each slot.
    #[inline(always)]
    pub fn scores<B: Bytes>(&self, cards: [u8; 64]) -> B {
        let cards = B::from_array(cards);
        let (one, other) = (self.costs(cards, 0), self.costs(cards, 1));
        let half = B::splat(NEUTRAL / 2);
        let mut score = B::from_array(self.unused);
        for (cost, foundations) in [one, other].into_iter().zip(self.foundations) {
            let before = one.gather(B::from_array(foundations));
            score = score.saturating_add(
                half.saturating_add(cost.saturating_sub(before))
                    .saturating_sub(before.saturating_sub(cost)),
            );
        }
        score
    }

    /// The cost of the foundation on one side of each lane.
    #[inline(always)]
    fn costs<B: Bytes>(&self, cards: B, side: usize) -> B {
        // The usual lengths are written out, which keeps the tally in registers and is three
        // times as quick as the loop.
        macro_rules! written_out {
            ($($place:literal)*) => {{
                let mut tally = Tally::<B, 13>::new();
                $(if let Some(lanes) = self.rows.get($place) {
                    tally.add($place, cards.gather(B::from_array(lanes[side])));
                })*
                tally.cost
            }};
        }
        if self.rows.len() <= 13 {
            return written_out!(0 1 2 3 4 5 6 7 8 9 10 11 12);
        }
        let mut tally = Tally::<B, 64>::new();
        for (place, lanes) in self.rows.iter().enumerate() {
            tally.add(place, cards.gather(B::from_array(lanes[side])));
        }
        tally.cost
    }
}

/// The cost of the first places of a foundation that has at most `MOST`, in each lane.
struct Tally<B, const MOST: usize> {
    cost: B,
    latest: B,
    /// For each place: its card's time and how long it waits, both less 128, and its depth plus one.
    /// The offset lets a signed comparison, the only kind in AVX2, test a range.
    cards: [(B, B, B); MOST],
}

impl<B: Bytes, const MOST: usize> Tally<B, MOST> {
    #[inline(always)]
    fn new() -> Self {
        let zero = B::splat(0);
        Self {
            cost: zero,
            latest: zero,
            cards: [(zero, zero, zero); MOST],
        }
    }

    #[inline(always)]
    fn add(&mut self, place: usize, time: B) {
        self.latest = self.latest.max(time);
        let wait = self.latest.wrapping_sub(time);
        let (mut depth, mut clashes) = (B::splat(0), B::splat(0));
        // The first card never waits.
        for earlier in 1..place {
            let (their_time, their_wait, their_depth) = self.cards[earlier];
            let clash = their_wait.exceeds(time.wrapping_sub(their_time));
            depth = depth.max(their_depth.and(clash));
            clashes = clashes.wrapping_sub(clash);
        }
        let offset = B::splat(128);
        self.cards[place] = (
            time.wrapping_sub(offset),
            wait.wrapping_sub(offset),
            depth.saturating_add(B::splat(1)).min(B::splat(15)),
        );
        let own = depth.look_up(DEPTH_COSTS).saturating_add(wait.eighth());
        self.cost = self.cost.saturating_add(own.saturating_add(clashes));
    }
}
