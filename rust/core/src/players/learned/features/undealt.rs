//! The features of the undealt slots, worked out for many slots at once, one in each byte of a vector.

use super::{Column, Features, Outlook, STEPS, Setting, size};
use crate::model::vectors::Bytes;
use crate::model::words::{Each, Wide, Word};
use crate::model::{Labels, Set};
use crate::rules::MAX_WASTE_PILES;

/// What has to be counted slot by slot, for each undealt slot in turn.
pub(super) struct Counts<W: Word> {
    slot: Column<W>,
    foundation: Column<W>,
    /// The slots that are filled no later than it, and those that are filled later.
    earlier: Each<W, Set<W>>,
    later: Each<W, Set<W>>,
    /// Of the undealt cards: how many it waits for, itself included, how many of those are the last
    /// of their rank, and how many wait for it.
    waits: Column<W>,
    rare: Column<W>,
    holds: Column<W>,
    piles: [PileCounts<W>; MAX_WASTE_PILES],
}

#[derive(Clone, Copy)]
struct PileCounts<W: Word> {
    /// How many of the pile's cards go before the slot. With none, the pile is open to its card.
    depths: Column<W>,
    /// How many more cards the pile would then wait for.
    delays: Column<W>,
    /// How many more cards it would be shut to: all, those with no other pile, and those with one at most.
    blocks: Column<W>,
    strands: Column<W>,
    strains: Column<W>,
}

impl<W: Word> Counts<W> {
    pub fn new() -> Self {
        let none = Each::<W, _>::of(0);
        let pile = PileCounts {
            depths: none,
            delays: none,
            blocks: none,
            strands: none,
            strains: none,
        };
        Self {
            slot: none,
            foundation: none,
            earlier: Each::default(),
            later: Each::default(),
            waits: none,
            rare: none,
            holds: none,
            piles: [pile; _],
        }
    }
}

impl<W: Word> Features<W> {
    #[inline(always)]
    fn count(
        &mut self,
        setting: &Setting<W>,
        undealt: Set<W>,
        on_piles: Set<W>,
        outlook: &Outlook<W>,
    ) {
        for (index, slot) in (0..W::WIDTH).zip(undealt) {
            self.counts.slot[index] = slot as u8;
            self.counts.foundation[index] = setting.slots.foundation[slot];
            self.counts.earlier[index] = self.up_to(setting, slot, on_piles);
            self.counts.later[index] = self.onwards(setting, slot, on_piles) ^ Set::of(slot);
            self.slot_ranks[index] = setting.slots.rank[slot];
        }
        let counts = &mut self.counts;
        let listed = self.slot_count.next_multiple_of(8);
        let (earlier, later) = (&counts.earlier[..listed], &counts.later[..listed]);
        counts.waits = count(earlier, undealt);
        counts.rare = count(earlier, outlook.singles);
        counts.holds = count(later, undealt);
        let [one, two, three] = outlook.open;
        for (pile, counts) in counts.piles[..self.waste_piles].iter_mut().enumerate() {
            let open = undealt - outlook.blocked[pile];
            counts.depths = count(earlier, outlook.cards[pile]);
            counts.delays = count(earlier, undealt - outlook.awaited[pile]);
            counts.blocks = count(later, open);
            counts.strands = count(later, open & (one - two));
            counts.strains = count(later, open - three);
        }
    }

    #[inline(always)]
    pub(super) fn describe_slots<B: Bytes>(
        &mut self,
        setting: &Setting<W>,
        table: &Labels<W>,
        outlook: &Outlook<W>,
    ) {
        let slots = &setting.slots;
        let (undealt, on_piles) = (table.undealt, table.on_piles(slots));
        self.count(setting, undealt, on_piles, outlook);
        // Where each foundation's slots start in the list, and where they end.
        let (mut starts, mut ends, mut listed) = ([0; 16], [0; 16], 0);
        for (foundation, &row) in slots.of_foundation[..slots.foundations].iter().enumerate() {
            starts[foundation] = listed;
            listed += size(row & undealt);
            ends[foundation] = listed;
        }
        let (counts, one) = (&self.counts, B::splat(1));
        for at in (0..self.slot_count.min(W::WIDTH)).step_by(B::WIDTH) {
            let waits = B::load(&counts.waits[at..]).max(one).sub(one);
            let urgency = scale(waits, &[0, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3]);

            // Over all piles: how many are open, how soon one will be, and the least harm done on one.
            let (mut open, mut soonest, mut harm) = (B::splat(0), B::splat(u8::MAX), B::splat(252));
            for (pile, counts) in counts.piles[..self.waste_piles].iter().enumerate() {
                let (depths, cards) = (B::load(&counts.depths[at..]), outlook.cards[pile].len());
                let (is_open, clears) = (
                    one.exceeds(depths),
                    depths.look_up_far(&self.clears[pile], cards),
                );
                // Open: how many more cards it would block, and how much it would delay the pile.
                let delay = steps::<B, 1>(B::load(&counts.delays[at..])).min(B::splat(6));
                let fit = steps::<B, 8>(B::load(&counts.blocks[at..]))
                    .add(delay.max(B::splat(7 * u8::from(cards == 0))));
                // Blocked: how soon the pile frees, and how long before the card is due anyway.
                let spare = waits.max(clears).sub(clears).min(B::splat(3));
                let shut = B::splat(64).add(steps::<B, 4>(clears)).add(spare);
                is_open.select(fit, shut).store(&mut self.fits[pile][at..]);
                let strands = steps::<B, 32>(B::load(&counts.strands[at..]));
                let strains = steps::<B, 4>(B::load(&counts.strains[at..]));
                harm = is_open.select(harm.min(strands.add(strains)), harm);
                (open, soonest) = (open.sub(is_open), soonest.min(clears));
            }

            let (slot, foundation) = (
                B::load(&counts.slot[at..]),
                B::load(&counts.foundation[at..]),
            );
            let index = B::load(&INDICES[at..]);
            let ahead = index.sub(foundation.look_up(&starts));
            let behind = foundation.look_up(&ends).sub(index).sub(one);
            let copies = B::load(&self.slot_ranks[at..]).look_up(&outlook.copies);
            let others = copies.max(one).sub(one).min(B::splat(3));
            let over = member(slot, (on_piles - slots.firsts) >> 1);
            let beside = over
                .add(over)
                .add(member(slot, (on_piles << 1) - slots.firsts));
            let spared = member(slot, outlook.spared[0]).add(member(slot, outlook.spared[1]));
            let open = open.min(B::splat(3));
            let room = one
                .exceeds(open)
                .select(steps::<B, 1>(soonest), open.add(B::splat(7)));
            let alone = one.sub(others.min(one));
            let rare = B::load(&counts.rare[at..]).max(alone).sub(alone);
            let holds = B::load(&counts.holds[at..]);

            let [order, place, space, cost, wait] = &mut self.own;
            steps::<B, 32>(waits)
                .add(steps::<B, 4>(holds))
                .add(beside)
                .store(&mut order[at..]);
            steps::<B, 32>(ahead)
                .add(steps::<B, 4>(behind))
                .add(others)
                .store(&mut place[at..]);
            times::<B, 12>(room)
                .add(times::<B, 3>(others))
                .add(spared)
                .store(&mut space[at..]);
            harm.add(urgency).store(&mut cost[at..]);
            steps::<B, 24>(waits)
                .add(steps::<B, 3>(rare))
                .add(open.min(B::splat(2)))
                .store(&mut wait[at..]);
            urgency.store(&mut self.urgency[at..]);
            ahead.store(&mut self.ahead[at..]);
        }
    }
}

const INDICES: [u8; Wide::WIDTH] = {
    let (mut indices, mut index) = ([0; Wide::WIDTH], 0);
    while index < Wide::WIDTH {
        indices[index] = index as u8;
        index += 1;
    }
    indices
};

/// How many members each of `sets`, which come in eights, has in `among`.
#[inline(always)]
fn count<W: Word>(sets: &[Set<W>], among: Set<W>) -> Column<W> {
    let mut column = Each::<W, _>::of(0);
    for (counts, sets) in column
        .as_chunks_mut::<8>()
        .0
        .iter_mut()
        .zip(sets.as_chunks::<8>().0)
    {
        for lane in 0..8 {
            counts[lane] = size(sets[lane] & among);
        }
    }
    column
}

/// `table[count]`, where the last entry serves for all higher counts.
#[inline(always)]
fn scale<B: Bytes>(counts: B, table: &[u8; 16]) -> B {
    counts.min(B::splat(15)).look_up(table)
}

const fn multiples(numbers: &[u8], factor: u8) -> [u8; 16] {
    let (mut table, mut index) = ([0; 16], 0);
    while index < 16 {
        table[index] = numbers[index] * factor;
        index += 1;
    }
    table
}

/// Each count's step, times `FACTOR`. Vectors of bytes have no multiplication.
#[inline(always)]
fn steps<B: Bytes, const FACTOR: u8>(counts: B) -> B {
    scale(counts, &const { multiples(&STEPS, FACTOR) })
}

/// Each number under 16, times `FACTOR`.
#[inline(always)]
fn times<B: Bytes, const FACTOR: u8>(numbers: B) -> B {
    numbers.look_up(&const { multiples(&INDICES, FACTOR) })
}

/// 1 for each slot that is in `set`, and 0 for the others.
#[inline(always)]
fn member<B: Bytes, W: Word>(slots: B, set: Set<W>) -> B {
    const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
    let (bytes, seven) = (u128::to_le_bytes(set.bits().into()), B::splat(7));
    let byte = slots.shift::<3>().and(B::splat(15)).look_up(&bytes);
    byte.and(slots.and(seven).look_up(&BITS)).min(B::splat(1))
}
