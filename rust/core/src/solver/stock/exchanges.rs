//! Scores many exchanges of two labels at once, one in each byte lane.

use super::scoring::{FEATURES, Walk, Weights, lateness};
use crate::model::vectors::Bytes;
use crate::model::words::{Each, Word};
use crate::model::{Set, Slots};

/// The most exchanges on offer. The first [`NEAR_LANES`] are those most often worth making.
pub(super) const LANES: usize = 128;
pub(super) const NEAR_LANES: usize = 64;
/// The score of an exchange that changes nothing. Lower is better.
pub(super) const NEUTRAL: u16 = 256;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes<T = u8>(pub [T; LANES]);

/// The card in each slot, by place and then by foundation. All foundations end in the last place,
/// and the places before a short one's first open slot hold 0.
pub(super) type Places<W> = Each<W, [u8; 16]>;

/// One of the two slots of each lane's exchange.
struct Side {
    foundation: Lanes,
    /// The time at which its card usually comes.
    usual: Lanes,
    /// For each sixteen slots, which of them it is, or 128 if it is none of them.
    slot: [Lanes; 8],
    /// For each place, 255 in the lanes whose exchange changes it.
    changes: Vec<Lanes>,
}

/// The exchanges on offer. They depend on the open slots alone, so one set serves every deal.
/// Lane `f` exchanges nothing, and so gives the cost of foundation `f` as it is.
pub(super) struct Exchanges<W: Word> {
    pub lanes: usize,
    pub pairs: [[u8; 2]; LANES],
    sides: [Side; 2],
    /// The rank of each lane's cards, or 255 if it has no exchange.
    pub rank: Lanes,
    /// The foundations that each lane touches, a bit each. From the ninth on they share bits.
    pub touches: Lanes,
    /// Where each open slot's card is in the [`Places`], once they are laid end to end.
    pub spot: Each<W, u16>,
    /// The open slots by rank, those nearest the start of their foundation first.
    pub by_rank: Each<W, u8>,
    pub rank_starts: [u8; 16],
    /// Whether two foundations have the same sequence.
    pub has_twins: bool,
}

impl<W: Word> Exchanges<W> {
    /// Offers first the exchanges between slots that are about as far along.
    pub fn new(slots: &Slots<W>, open: Set<W>) -> Self {
        let rows = slots.of_foundation.iter().map(|&row| row & open);
        let length = rows.map(|row| row.len()).max().unwrap_or(0);
        let mut ordered: Vec<usize> = open.iter().collect();
        ordered.sort_by_key(|&slot| (slots.rank[slot], (slots.under(slot) & open).len()));
        let pairs = (1..ordered.len().min(8))
            .flat_map(|apart| ordered.iter().zip(&ordered[apart..]))
            .map(|(&a, &b)| [a, b])
            .filter(|&[a, b]| slots.rank[a] == slots.rank[b]);
        let side = || Side {
            foundation: Lanes([0; LANES]),
            usual: Lanes([0; LANES]),
            slot: [Lanes([128; LANES]); 8],
            changes: vec![Lanes([0; LANES]); length],
        };
        let mut new = Self {
            lanes: slots.foundations,
            pairs: [[0; 2]; LANES],
            sides: [side(), side()],
            spot: Each::of(0),
            has_twins: slots.twins().next().is_some(),
            rank: Lanes([u8::MAX; LANES]),
            touches: Lanes([0; LANES]),
            by_rank: Each::from_fn(|index| ordered.get(index).map_or(0, |&slot| slot as u8)),
            rank_starts: std::array::from_fn(|rank| {
                ordered.partition_point(|&slot| usize::from(slots.rank[slot]) < rank) as u8
            }),
        };
        let place = |slot: usize| length - (slots.row(slot) >> slot).len();
        for slot in open {
            new.spot[slot] = 16 * place(slot) as u16 + u16::from(slots.foundation[slot]);
        }
        for foundation in 0..slots.foundations {
            new.sides[0].foundation.0[foundation] = foundation as u8;
        }
        for (lane, pair) in (slots.foundations..LANES).zip(pairs) {
            new.lanes = lane + 1;
            new.pairs[lane] = pair.map(|slot| slot as u8);
            new.rank.0[lane] = slots.rank[pair[0]];
            for (side, slot) in new.sides.iter_mut().zip(pair) {
                side.foundation.0[lane] = slots.foundation[slot];
                side.usual.0[lane] = (place(slot) * open.len() / length) as u8;
                side.slot[slot / 16].0[lane] = slot as u8 % 16;
                new.touches.0[lane] |= 1 << (slots.foundation[slot] % 8);
                for changed in pair
                    .into_iter()
                    .filter(|&one| slots.row(slot).contains(one))
                {
                    side.changes[place(changed)].0[lane] = u8::MAX;
                }
            }
        }
        new
    }

    /// Scores the first `N` lanes, given the card in each slot. Those that would move one of the
    /// `blamed` cards are told apart by 255 in the second array.
    #[inline(always)]
    pub fn score<B: Bytes, const N: usize>(
        &self,
        weights: &Weights,
        (cards, places): (&Each<W, u8>, &Places<W>),
        blamed: Set<W>,
    ) -> ([u16; N], [u8; N]) {
        let (mut changes, mut moves_blamed) = ([[0; N]; 2], [0; N]);
        let mut costs = [[0; N]; 2];
        let lanes = (0..self.lanes.min(N)).step_by(B::WIDTH);
        for lane in lanes.clone() {
            let (one, other) = (&self.sides[0], &self.sides[1]);
            let (a, b) = (one.card::<B>(lane, cards), other.card::<B>(lane, cards));
            if !blamed.is_empty() {
                let either = holds(blamed, a).max(holds(blamed, b));
                either.store(&mut moves_blamed[lane..]);
            }
            for ((side, costs), [old, new]) in
                self.sides.iter().zip(&mut costs).zip([[a, b], [b, a]])
            {
                let foundation = B::load(&side.foundation.0[lane..]);
                let usual = B::load(&side.usual.0[lane..]);
                let (late, was_late) = (lateness::<W, B>(new, usual), lateness::<W, B>(old, usual));
                let mut cost = late
                    .look_up(&weights[FEATURES - 1])
                    .sub(was_late.look_up(&weights[FEATURES - 1]));
                let mut walk = Walk::new();
                for (place, changes) in places.iter().zip(&side.changes) {
                    let change = a.xor(b).and(B::load(&changes.0[lane..]));
                    let features = walk.step::<W>(foundation.look_up(place).xor(change));
                    for index in 0..features.len() {
                        cost = cost.add(features[index].look_up(&weights[index]));
                    }
                }
                cost.store(&mut costs[lane..]);
            }
        }
        // Costs wrap, but one exchange seldom changes them by as much as 128.
        let before = costs[0].first_chunk().expect("sixteen lanes");
        for lane in lanes {
            for ((side, costs), changes) in self.sides.iter().zip(&costs).zip(&mut changes) {
                let before = B::load(&side.foundation.0[lane..]).look_up(before);
                let change = B::load(&costs[lane..]).sub(before).add(B::splat(128));
                change.store(&mut changes[lane..]);
            }
        }
        let mut scores = [0; N];
        for lane in 0..N {
            let score = u16::from(changes[0][lane]) + u16::from(changes[1][lane]);
            scores[lane] = if self.rank.0[lane] == u8::MAX {
                u16::MAX
            } else {
                score
            };
        }
        (scores, moves_blamed)
    }
}

impl Side {
    /// The card in this side's slot, for one register of lanes.
    #[inline(always)]
    fn card<B: Bytes>(&self, lane: usize, cards: &[u8]) -> B {
        let mut card = B::splat(0);
        for (slot, cards) in self.slot.iter().zip(cards.as_chunks().0) {
            card = card.xor(B::load(&slot.0[lane..]).look_up(cards));
        }
        card
    }
}

/// 255 for each card that is in the set, and 0 for the others.
#[inline(always)]
fn holds<B: Bytes, W: Word>(set: Set<W>, cards: B) -> B {
    const BITS: [u8; 16] = 0x8040_2010_0804_0201_u128.to_le_bytes();
    let bytes = u128::to_le_bytes(set.bits().into());
    let byte = cards.shift::<3>().and(B::splat(15)).look_up(&bytes);
    let bit = byte.and(cards.and(B::splat(7)).look_up(&BITS));
    bit.min(B::splat(1)).exceeds(B::splat(0))
}
