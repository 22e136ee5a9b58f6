//! What the network is told about a labelled table.
//!
//! Foundations and piles together order the slots. The features count undealt cards before and
//! after things in that order and never name a rank, so one network can read any game.

use crate::MAX_WASTE_PILES;
use crate::Rank;
use crate::model::{Labels, Set, Slots};

/// Counts in eight steps that widen as the count grows.
const STEP: [u8; 128] = {
    let mut steps = [7; 128];
    let small = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6];
    let mut index = 0;
    while index < small.len() {
        steps[index] = small[index];
        index += 1;
    }
    steps
};

#[inline(always)]
fn step(count: usize) -> usize {
    usize::from(STEP[count & 127])
}

// The first embedding row of each family of features.
const FIT: usize = 0;
const SLOT_ORDER: usize = FIT + 4 * 96;
const SLOT_PLACE: usize = SLOT_ORDER + 256;
const RANK: usize = SLOT_PLACE + 256;
const PILE_BLOCKS: usize = RANK + 16;
const PILE_SHARE: usize = PILE_BLOCKS + 256;
const PILE_CARD: usize = PILE_SHARE + 196;
const UNDEALT: usize = PILE_CARD + 256;
const SETTING: usize = UNDEALT + 65;
/// How many embedding rows there are.
pub(super) const ROWS: usize = SETTING + 2 * MAX_WASTE_PILES;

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

/// The rows that describe one undealt slot.
#[derive(Clone, Copy, Default)]
pub(super) struct SlotRows {
    pub own: [u16; 2],
    /// How its card would fit on each pile.
    pub fits: [u16; MAX_WASTE_PILES],
    pub rank: u8,
    /// Whether the undealt slot listed before it is in the same foundation.
    pub follows: bool,
}

/// What every pile needs to know of an undealt slot.
#[derive(Clone, Copy, Default)]
struct Undealt {
    /// Its place among the undealt slots.
    index: u8,
    /// How many other cards must be dealt before it can be filled.
    wait: u8,
    /// The first of the rows that say how its card fits.
    row: u16,
}

/// The embedding rows of one table. It is large, so callers keep one and refill it.
pub(super) struct Features {
    pub slots: [SlotRows; 64],
    pub slot_count: usize,
    /// The ranks that are still to be dealt, and a row for each.
    pub ranks: Set,
    pub rank_rows: [u16; 16],
    /// The rows of all piles, and where each pile's rows end.
    pub pile_rows: [u16; 256],
    pub pile_ends: [usize; MAX_WASTE_PILES],
    pub piles: usize,
    pub whole: [u16; 2],
    /// The slots that are filled no later, and no sooner, than each slot.
    before: [Set; 64],
    after: [Set; 64],
}

impl Features {
    pub fn new() -> Self {
        Self {
            slots: [SlotRows::default(); 64],
            slot_count: 0,
            ranks: Set::EMPTY,
            rank_rows: [0; 16],
            pile_rows: [0; 256],
            pile_ends: [0; MAX_WASTE_PILES],
            piles: 0,
            whole: [0; 2],
            before: [Set::EMPTY; 64],
            after: [Set::EMPTY; 64],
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
        let Setting {
            slots,
            piles,
            twins,
        } = setting;
        let undealt = table.undealt;
        let on_piles = table.on_piles(slots);
        let mut others = [0; 16];
        self.ranks = Set::EMPTY;
        for (rank, &alike) in slots.of_rank[..Rank::COUNT].iter().enumerate() {
            let left = (alike & undealt).len();
            others[rank] = left.saturating_sub(1).min(3);
            self.ranks |= Set::from_bits(u64::from(left > 0) << rank);
            self.rank_rows[rank] =
                (RANK + others[rank] * 4 + (alike & on_piles).len().min(3)) as u16;
        }
        self.piles = *piles;
        self.whole = [
            UNDEALT + undealt.len(),
            SETTING + (piles - 1) * 2 + usize::from(*twins),
        ]
        .map(|row| row as u16);

        self.slot_count = undealt.len();
        let mut known = [Undealt::default(); 64];
        for (index, slot) in undealt.iter().enumerate() {
            let row = slots.row(slot);
            let wait = (self.before[slot] & undealt).len() - 1;
            let earlier = (row & undealt & Set::below(slot)).len();
            let later = (row & undealt).len() - earlier - 1;
            let beside = usize::from((row & on_piles).meets(Set::of(slot) << 1)) * 2
                + usize::from((row & on_piles).meets(Set::of(slot) >> 1));
            let rank = slots.rank[slot] & 15;
            let urgency = usize::from(wait > 0) + usize::from(wait > 1) + usize::from(wait > 4);
            known[slot] = Undealt {
                index: index as u8,
                wait: wait as u8,
                row: (FIT + urgency * 96) as u16,
            };
            let rows = &mut self.slots[index & 63];
            rows.own = [
                (SLOT_ORDER
                    + (step(wait) * 8 + step((self.after[slot] & undealt).len() - 1)) * 4
                    + beside) as u16,
                (SLOT_PLACE + (step(earlier) * 8 + step(later)) * 4 + others[usize::from(rank)])
                    as u16,
            ];
            rows.rank = rank;
            rows.follows = earlier > 0;
        }
        let mut used = 0;
        for pile in 0..*piles {
            used = self.describe_pile(slots, table, pile, &known, used);
            self.pile_ends[pile] = used;
        }
    }

    /// Adds a pile's own rows after the `used` ones, and how each undealt card would fit on it.
    #[inline(always)]
    fn describe_pile(
        &mut self,
        slots: &Slots,
        table: &Labels,
        pile: usize,
        known: &[Undealt; 64],
        mut used: usize,
    ) -> usize {
        let undealt = table.undealt;
        let mut add = |row: usize| {
            self.pile_rows[used & 255] = row as u16;
            used += 1;
        };
        // How many cards must be dealt before the pile's top one, two, ... cards have gone.
        let mut clears = [0u8; 64];
        let (mut cards, mut wait_above) = (Set::EMPTY, 0);
        for (depth, card) in table.pile(pile).enumerate() {
            let wait = (self.before[card] & undealt).len();
            let spare = (slots.alike(card) & undealt).len().min(3);
            add(PILE_CARD
                + (step(wait - wait_above) * 8 + step((self.after[card] & undealt).len())) * 4
                + spare);
            clears[(depth + 1) & 63] = wait as u8;
            cards |= Set::of(card);
            wait_above = wait;
        }
        let (awaited, blocked) = table.top(pile).map_or((Set::EMPTY, Set::EMPTY), |top| {
            (self.before[top] & undealt, self.after[top] & undealt)
        });
        add(PILE_BLOCKS + blocked.len().min(31) * 8 + step(awaited.len()));
        for &row in &slots.of_foundation[..slots.foundations] {
            add(PILE_SHARE
                + (row & blocked).len().min(13) * 14
                + (row & undealt & !blocked).len().min(13));
        }

        // Blocked: how soon the pile frees, and how long before the card is due anyway.
        for slot in blocked {
            let Undealt { index, wait, row } = known[slot];
            let clear = usize::from(clears[(self.before[slot] & cards).len() & 63]);
            let fit = 64 + step(clear) * 4 + (usize::from(wait) - clear).min(3);
            self.slots[usize::from(index & 63)].fits[pile] = row + fit as u16;
        }
        // Open: how many more cards it would block there, and how much it would delay the pile.
        let open = undealt & !blocked;
        for slot in open {
            let Undealt { index, row, .. } = known[slot];
            let blocks = step((self.after[slot] & open).len() - 1);
            let delay = step((self.before[slot] & undealt & !awaited).len().min(13));
            let fit = blocks * 8 + if cards.is_empty() { 7 } else { delay };
            self.slots[usize::from(index & 63)].fits[pile] = row + fit as u16;
        }
        used
    }
}
