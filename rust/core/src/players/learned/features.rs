//! What the network is told about a labelled table.
//!
//! Foundations and piles together order the slots. The features count undealt cards before and
//! after things in that order and never name a rank, so one network can read any game.

use crate::MAX_WASTE_PILES;
use crate::model::{Labels, Set, Slots};

/// One small number for each undealt slot. Features are worked out a column at a time, which
/// compiles to vector code.
type Column = [u8; Set::CAPACITY];

/// Counts in eight steps that widen as the count grows: 0, 1, 2, 3, 4, 6, 9 and 14 or more.
#[inline(always)]
fn step(count: u8) -> u8 {
    count.min(4) + u8::from(count > 5) + u8::from(count > 8) + u8::from(count > 13)
}

#[inline(always)]
fn size(set: Set) -> u8 {
    set.len() as u8
}

/// Two counts as one of 64 numbers.
#[inline(always)]
fn steps(one: u8, other: u8) -> u8 {
    step(one) << 3 | step(other)
}

// The first embedding row of each family of features.
const FIT: u16 = 0;
const SLOT_ORDER: u16 = FIT + 4 * 96;
const SLOT_PLACE: u16 = SLOT_ORDER + 256;
const RANK: u16 = SLOT_PLACE + 256;
const PILE_BLOCKS: u16 = RANK + 16;
const PILE_SHARE: u16 = PILE_BLOCKS + 256;
const PILE_CARD: u16 = PILE_SHARE + 196;
const UNDEALT: u16 = PILE_CARD + 256;
const SETTING: u16 = UNDEALT + 65;
const SLOT_ROOM: u16 = SETTING + 2 * MAX_WASTE_PILES as u16;
const SLOT_HARM: u16 = SLOT_ROOM + 144;
const SLOT_WAIT: u16 = SLOT_HARM + 256;
const RANK_ROOM: u16 = SLOT_WAIT + 192;
const CARD_FREEDOM: u16 = RANK_ROOM + 100;
const PILE_SOLE: u16 = CARD_FREEDOM + 128;
const PILE_RISK: u16 = PILE_SOLE + 64;
/// How many embedding rows there are.
pub(super) const ROWS: usize = PILE_RISK as usize + 64;
/// How many rows an undealt slot has, beside one for each pile.
pub(super) const OWN: usize = 5;

/// The game that a labelling belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Setting {
    pub slots: Slots,
    pub piles: usize,
    /// Whether two foundations have the same sequence, as in Sir Tommy.
    pub twins: bool,
}

impl Setting {
    pub fn new(slots: Slots, piles: usize) -> Self {
        let ranks = |f: usize| slots.of_foundation[f].iter().map(|slot| slots.rank[slot]);
        let twins = (0..slots.foundations).any(|f| (0..f).any(|g| ranks(f).eq(ranks(g))));
        Self {
            slots,
            piles,
            twins,
        }
    }
}

/// The embedding rows of one table. It is large, so callers keep one and refill it.
pub(super) struct Features {
    /// The undealt slots' rows, a list for each family: their own, then their fit on each pile.
    pub slot_rows: [[u16; Set::CAPACITY]; OWN + MAX_WASTE_PILES],
    pub slot_ranks: Column,
    /// Whether the undealt slot listed before each is in the same foundation.
    pub follows: [bool; Set::CAPACITY],
    pub slot_count: usize,
    /// The ranks that are still to be dealt, and the rows of each.
    pub ranks: Set,
    pub rank_rows: [[u16; 2]; 16],
    /// The rows of all piles, and where each pile's rows end.
    pub pile_rows: [u16; 256],
    pub pile_ends: [usize; MAX_WASTE_PILES],
    pub piles: usize,
    pub whole: [u16; 2],
    /// The slots that are filled no later, and no sooner, than each slot.
    before: [Set; Set::CAPACITY],
    after: [Set; Set::CAPACITY],
    /// The same for each undealt slot in turn, which is left out of its `later`.
    earlier: [Set; Set::CAPACITY],
    later: [Set; Set::CAPACITY],
    /// How many cards must be dealt before each pile's top one, two, ... cards have gone.
    clears: [[u8; Set::CAPACITY + 1]; MAX_WASTE_PILES],
}

/// Sets of undealt slots that several families of features count.
#[derive(Default)]
struct Outlook {
    /// For each pile, those that must be filled before its top card goes, and those that must wait
    /// for it. A card for one of the latter cannot be put on that pile.
    awaited: [Set; MAX_WASTE_PILES],
    blocked: [Set; MAX_WASTE_PILES],
    /// Those whose card could go on at least one pile, two, and three.
    open: [Set; 3],
    /// Those whose card is the last of its rank in the stock.
    singles: Set,
    /// Those that at least one waste card could be meant for instead, and two.
    spared: [Set; 2],
    /// Not undealt: the cards of each pile.
    cards: [Set; MAX_WASTE_PILES],
}

impl Features {
    pub fn new() -> Self {
        let sets = [Set::EMPTY; Set::CAPACITY];
        Self {
            slot_rows: [[0; _]; _],
            slot_ranks: [0; _],
            follows: [false; _],
            slot_count: 0,
            ranks: Set::EMPTY,
            rank_rows: [[0; _]; _],
            pile_rows: [0; _],
            pile_ends: [0; _],
            piles: 0,
            whole: [0; _],
            before: sets,
            after: sets,
            earlier: sets,
            later: sets,
            clears: [[0; _]; _],
        }
    }

    /// Works out the order of the slots. False if it has a cycle, so that the piles never clear.
    #[inline(always)]
    pub fn order(&mut self, setting: &Setting, table: &Labels) -> bool {
        let slots = &setting.slots;
        let followed = (slots.all - slots.firsts) >> 1;
        let mut free = table.undealt;
        for pile in 0..setting.piles {
            free |= table.top(pile).map_or(Set::EMPTY, Set::of);
        }
        self.before = [Set::EMPTY; 64];
        let mut order = [0u8; 64];
        let mut length = 0;
        let mut due = slots.due(table.filled);
        while let Some(slot) = (due & free).first() {
            let has_next = followed & Set::of(slot);
            let before = self.before[slot] | Set::of(slot);
            self.before[slot] = before;
            self.before[table.under(slot)] |= before;
            self.before[(slot + 1) & 63] |= if !has_next.is_empty() {
                before
            } else {
                Set::EMPTY
            };
            free |= Set::of(table.under(slot));
            due ^= Set::of(slot) | has_next << 1;
            order[length & 63] = slot as u8;
            length += 1;
        }
        if !due.is_empty() {
            return false;
        }
        self.after = [Set::EMPTY; 64];
        for &slot in order[..length].iter().rev() {
            let slot = usize::from(slot & 63);
            let next = if followed.contains(slot) {
                self.after[(slot + 1) & 63]
            } else {
                Set::EMPTY
            };
            self.after[slot] = Set::of(slot) | next | self.after[table.under(slot)];
        }
        true
    }

    /// Describes a settled table whose [`order`](Self::order) has just been worked out.
    #[inline(always)]
    pub fn describe(&mut self, setting: &Setting, table: &Labels) {
        let (slots, undealt) = (&setting.slots, table.undealt);
        self.piles = setting.piles.min(MAX_WASTE_PILES);
        self.slot_count = undealt.len();
        self.whole = [
            UNDEALT + u16::from(size(undealt)),
            SETTING + (self.piles as u16 - 1) * 2 + u16::from(setting.twins),
        ];
        let mut outlook = Outlook::default();
        for pile in 0..self.piles {
            if let Some(top) = table.top(pile) {
                outlook.awaited[pile] = self.before[top] & undealt;
                outlook.blocked[pile] = self.after[top] & undealt;
            }
            let (open, [one, two, three]) = (undealt - outlook.blocked[pile], outlook.open);
            outlook.open = [one | open, two | one & open, three | two & open];
        }
        let single = |alike: &Set| Some(*alike & undealt).filter(|left| left.rest().is_empty());
        outlook.singles = slots
            .of_rank
            .iter()
            .map(|alike| single(alike).unwrap_or_default())
            .collect();
        self.describe_piles(slots, table, &mut outlook);
        self.describe_ranks(slots, table, &outlook);
        self.describe_slots(slots, table, &outlook);
    }

    /// Also notes in `outlook` each pile's cards, and the slots that they could take over.
    #[inline(always)]
    fn describe_piles(&mut self, slots: &Slots, table: &Labels, outlook: &mut Outlook) {
        let (undealt, on_piles, singles) = (table.undealt, table.on_piles(slots), outlook.singles);
        let mut used = 0u8;
        for pile in 0..self.piles {
            let mut add = |family: u16, row: u8| {
                self.pile_rows[usize::from(used)] = family + u16::from(row);
                used += 1;
            };
            let mut above = Set::EMPTY;
            for (depth, card) in table.pile(pile).enumerate() {
                let (before, alike, under) =
                    (self.before[card], slots.alike(card), table.under(card));
                let delay = (before - above) & undealt;
                let order = steps(size(delay), size(self.after[card] & undealt));
                add(PILE_CARD, order << 2 | size(alike & undealt).min(3));

                // The other labels that the cards over it and under it leave the card.
                let below = if under == card {
                    Set::EMPTY
                } else {
                    self.after[under]
                };
                let free = alike - Set::of(card) - below - above;
                let freedom = size(free & undealt).min(3) << 1 | u8::from(free.meets(on_piles));
                add(
                    CARD_FREEDOM,
                    freedom << 4 | size(delay & singles).min(3) << 2 | depth.min(3) as u8,
                );

                let [once, twice] = outlook.spared;
                outlook.spared = [once | free & undealt, twice | once & free];
                outlook.cards[pile] |= Set::of(card);
                self.clears[pile][(depth + 1).min(Set::CAPACITY)] = size(before & undealt);
                above = before;
            }
            let (awaited, blocked) = (outlook.awaited[pile], outlook.blocked[pile]);
            add(
                PILE_BLOCKS,
                size(blocked).min(31) << 3 | step(size(awaited)),
            );
            for &row in &slots.of_foundation[..slots.foundations] {
                let open = row & (undealt - blocked);
                add(
                    PILE_SHARE,
                    size(row & blocked).min(13) * 14 + size(open).min(13),
                );
            }
            // The cards that depend on this pile alone, and on it and one other.
            let [one, two, three] = outlook.open.map(|open| open - blocked);
            add(PILE_SOLE, steps(size(one - two), size(two - three)));
            add(
                PILE_RISK,
                steps(size((one - two) & singles), size(awaited & singles)),
            );
            self.pile_ends[pile] = used.into();
        }
    }

    #[inline(always)]
    fn describe_ranks(&mut self, slots: &Slots, table: &Labels, outlook: &Outlook) {
        let (due, on_piles) = (slots.due(table.filled), table.on_piles(slots));
        self.ranks = Set::EMPTY;
        for (rank, &alike) in slots.of_rank.iter().enumerate() {
            let left = alike & table.undealt;
            self.ranks |= Set::from_bits(u64::from(!left.is_empty()) << rank);
            let copies = (size(left).clamp(1, 4) - 1) << 2 | size(alike & on_piles).min(3);
            let room = size(left).min(4) * 5 + size(left & outlook.open[0]).min(4);
            let help = u8::from(left.meets(due)) << 1 | u8::from(left.meets(outlook.spared[0]));
            self.rank_rows[rank] = [
                RANK + u16::from(copies),
                RANK_ROOM + u16::from(room << 2 | help),
            ];
        }
    }

    #[inline(always)]
    fn describe_slots(&mut self, slots: &Slots, table: &Labels, outlook: &Outlook) {
        let (undealt, on_piles) = (table.undealt, table.on_piles(slots));
        let [mut copies, mut beside, mut spared, mut ahead, mut behind] = [[0; Set::CAPACITY]; 5];
        for (index, slot) in (0..Set::CAPACITY).zip(undealt) {
            let (row, itself) = (slots.row(slot), Set::of(slot));
            self.earlier[index] = self.before[slot];
            self.later[index] = self.after[slot] - itself;
            self.slot_ranks[index] = slots.rank[slot];
            copies[index] = size(slots.alike(slot) & undealt);
            beside[index] = u8::from((row & on_piles).meets(itself << 1)) << 1
                | u8::from((row & on_piles).meets(itself >> 1));
            spared[index] = u8::from(outlook.spared[0].meets(itself))
                + u8::from(outlook.spared[1].meets(itself));
            ahead[index] = size(slots.under(slot) & undealt);
            behind[index] = size((row & undealt) - itself) - ahead[index];
        }
        let listed = self.slot_count.next_multiple_of(8);
        let earlier = |among: Set| counts(&self.earlier[..listed], among);
        let later = |among: Set| counts(&self.later[..listed], among);
        let waits = earlier(undealt).map(|cards| cards.saturating_sub(1));
        let (holds, rare) = (later(undealt), earlier(outlook.singles));
        let urgency =
            waits.map(|wait| u8::from(wait > 0) + u8::from(wait > 1) + u8::from(wait > 4));

        // Over all piles: how many are open, how soon one will be, and the least harm done on one.
        let [mut open_piles, mut soonest, mut harm] = [0, u8::MAX, 63].map(|n| [n; Set::CAPACITY]);
        let [one, two, three] = outlook.open;
        for pile in 0..self.piles {
            let open = undealt - outlook.blocked[pile];
            let (depths, delays) = (
                earlier(outlook.cards[pile]),
                earlier(undealt - outlook.awaited[pile]),
            );
            let (blocks, strands, strains) =
                (later(open), later(open & (one - two)), later(open - three));
            let mut clears = [0; Set::CAPACITY];
            for (clear, &depth) in clears[..listed].iter_mut().zip(&depths) {
                *clear = self.clears[pile][usize::from(depth).min(Set::CAPACITY)];
            }
            let empty = 7 * u8::from(outlook.cards[pile].is_empty());
            for i in 0..Set::CAPACITY {
                let is_open = depths[i] == 0;
                // Open: how many more cards it would block, and how much it would delay the pile.
                let fit = step(blocks[i]) << 3 | step(delays[i]).min(6) | empty;
                // Blocked: how soon the pile frees, and how long before the card is due anyway.
                let shut = 64 | step(clears[i]) << 2 | waits[i].saturating_sub(clears[i]).min(3);
                let fit = if is_open { fit } else { shut };
                self.slot_rows[OWN + pile][i] = FIT + u16::from(urgency[i]) * 96 + u16::from(fit);
                open_piles[i] = open_piles[i].wrapping_add(is_open.into());
                soonest[i] = soonest[i].min(clears[i]);
                harm[i] = harm[i].min(if is_open {
                    steps(strands[i], strains[i])
                } else {
                    63
                });
            }
        }
        for i in 0..Set::CAPACITY {
            let (others, open) = (copies[i].saturating_sub(1).min(3), open_piles[i].min(3));
            let room = if open > 0 { 7 + open } else { step(soonest[i]) };
            let [order, place, space, cost, wait, ..] = &mut self.slot_rows;
            order[i] = SLOT_ORDER + u16::from(steps(waits[i], holds[i]) << 2 | beside[i]);
            place[i] = SLOT_PLACE + u16::from(steps(ahead[i], behind[i]) << 2 | others);
            space[i] = SLOT_ROOM + u16::from(room << 2 | others) * 3 + u16::from(spared[i]);
            cost[i] = SLOT_HARM + u16::from(harm[i] << 2 | urgency[i]);
            let rare = rare[i].saturating_sub((copies[i] == 1).into());
            wait[i] = SLOT_WAIT + u16::from(steps(waits[i], rare)) * 3 + u16::from(open.min(2));
            self.follows[i] = ahead[i] > 0;
        }
    }
}

/// How many members each of `sets`, which come in eights, has in `among`.
#[inline(always)]
fn counts(sets: &[Set], among: Set) -> Column {
    let mut column = [0; Set::CAPACITY];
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
