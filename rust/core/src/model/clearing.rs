//! Clearing for callers whose sets are still words.

pub(crate) use super::Clearing;
use super::{Set, slots::Slots};
use crate::{Random, Rank};

pub(crate) fn clear<'a>(
    slots: &'a Slots,
    filled: u64,
    piles: impl Iterator<Item = &'a [Rank]>,
    variety: Option<&'a mut Random>,
    nodes_left: &'a mut u64,
) -> Clearing {
    let slots = super::Slots {
        all: Set::from_bits(slots.all),
        firsts: Set::from_bits(slots.firsts),
        foundations: slots.foundations,
        of_foundation: slots.of_foundation.map(Set::from_bits),
        of_rank: slots.of_rank.map(Set::from_bits),
        rank: slots.rank,
        foundation: slots.foundation,
    };
    let piles: Vec<_> = piles.collect();
    let filled = Set::from_bits(filled);
    super::clear(&slots, filled, piles.into_iter(), variety, nodes_left)
}
