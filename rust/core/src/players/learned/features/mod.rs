//! What the network is told about a labelled table.
//!
//! Foundations and piles together order the slots. The features count undealt cards before and
//! after things in that order and never name a rank, so one network can read any game.

mod undealt;

use crate::model::{Labels, Set, Slots, vectors};
use crate::rules::MAX_WASTE_PILES;

/// One small number for each undealt slot.
type Column = [u8; Set::CAPACITY];

/// Counts in eight steps that widen as the count grows.
const STEPS: [u8; 16] = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7, 7];

#[inline(always)]
fn step(count: u8) -> u8 {
    STEPS[usize::from(count.min(15))]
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
    /// Each slot with those under it in its foundation, and with those over it.
    up_to: [Set; Set::CAPACITY],
    onwards: [Set; Set::CAPACITY],
}

impl Setting {
    pub fn new(slots: Slots, piles: usize) -> Self {
        let ranks = |f: usize| slots.of_foundation[f].iter().map(|slot| slots.rank[slot]);
        let twins = (0..slots.foundations).any(|f| (0..f).any(|g| ranks(f).eq(ranks(g))));
        Self {
            up_to: std::array::from_fn(|slot| slots.under(slot) | Set::of(slot)),
            onwards: std::array::from_fn(|slot| slots.row(slot) - slots.under(slot)),
            slots,
            piles,
            twins,
        }
    }
}

/// The embedding rows of one table. It is large, so callers keep one and refill it.
pub(super) struct Features {
    /// The undealt slots' rows within each family: their own, then their fit on each pile.
    own: [Column; OWN],
    fits: [Column; MAX_WASTE_PILES],
    /// How long each must wait, in four steps. Each step has its own rows for the fits.
    urgency: Column,
    pub slot_ranks: Column,
    /// How many undealt slots are under each in its foundation.
    ahead: Column,
    pub slot_count: usize,
    /// The ranks that are still to be dealt, and the rows of each.
    pub ranks: Set,
    pub rank_rows: [[u16; 2]; 16],
    /// The rows of all piles, and where each pile's rows end.
    pub pile_rows: [u16; 256],
    pub pile_ends: [usize; MAX_WASTE_PILES],
    pub piles: usize,
    pub whole: [u16; 2],
    /// The slots that are filled no later, and no sooner, than each waste card's. The last entry
    /// stands for no card, and is empty.
    before: [Set; Set::CAPACITY + 1],
    after: [Set; Set::CAPACITY + 1],
    /// The waste cards, in an order in which they can go up.
    order: [u8; Set::CAPACITY],
    counts: undealt::Counts,
    /// How many cards must be dealt before each pile's top one, two, ... cards have gone.
    clears: [[u8; Set::CAPACITY + 16]; MAX_WASTE_PILES],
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
    /// How many of them each rank has.
    copies: [u8; 16],
    /// Not undealt: the cards of each pile.
    cards: [Set; MAX_WASTE_PILES],
}

impl Features {
    pub fn new() -> Self {
        let sets = [Set::EMPTY; _];
        Self {
            own: [[0; _]; _],
            fits: [[0; _]; _],
            urgency: [0; _],
            slot_ranks: [0; _],
            ahead: [0; _],
            slot_count: 0,
            ranks: Set::EMPTY,
            rank_rows: [[0; _]; _],
            pile_rows: [0; _],
            pile_ends: [0; _],
            piles: 0,
            whole: [0; _],
            before: sets,
            after: sets,
            order: [0; _],
            counts: undealt::Counts::new(),
            clears: [[0; _]; _],
        }
    }

    /// Whether the undealt slot listed before this one is in the same foundation.
    #[inline(always)]
    pub fn follows(&self, index: usize) -> bool {
        self.ahead[index] > 0
    }

    /// One of the [`OWN`] rows of an undealt slot.
    #[inline(always)]
    pub fn own_row(&self, index: usize, family: usize) -> usize {
        let first = [SLOT_ORDER, SLOT_PLACE, SLOT_ROOM, SLOT_HARM, SLOT_WAIT][family];
        usize::from(first) + usize::from(self.own[family][index])
    }

    /// An undealt slot's row for each pile.
    #[inline(always)]
    pub fn fit_rows(&self, index: usize) -> impl Iterator<Item = usize> {
        let first = usize::from(FIT) + usize::from(self.urgency[index] % 4) * 96;
        self.fits[..self.piles]
            .iter()
            .map(move |fits| first + usize::from(fits[index]))
    }

    /// The slots that are filled no later than `slot`, as far as its foundation and `cards` say.
    #[inline(always)]
    fn up_to(&self, setting: &Setting, slot: usize, cards: Set) -> Set {
        let nearest = (cards & setting.up_to[slot]).last();
        setting.up_to[slot] | self.before[nearest.unwrap_or(Set::CAPACITY)]
    }

    /// The same for those that are filled no sooner.
    #[inline(always)]
    fn onwards(&self, setting: &Setting, slot: usize, cards: Set) -> Set {
        let nearest = (cards & setting.onwards[slot]).first();
        setting.onwards[slot] | self.after[nearest.unwrap_or(Set::CAPACITY)]
    }

    /// Works out the order of the waste cards. False if it has a cycle, so that the piles never clear.
    #[inline(always)]
    pub fn order(&mut self, setting: &Setting, table: &Labels) -> bool {
        let slots = &setting.slots;
        let (all, lasts) = (table.on_piles(slots), slots.lasts());
        let mut free = Set::EMPTY;
        for pile in 0..setting.piles {
            if let Some(top) = table.top(pile) {
                free |= Set::of(top);
                self.before[top] = Set::EMPTY;
            }
        }
        let (mut left, mut length) = (all, 0);
        while let Some(card) = (free & left & slots.lowest_of(left | lasts)).first() {
            let (before, under) = (
                self.before[card] | self.up_to(setting, card, all - left),
                table.under(card) % Set::CAPACITY,
            );
            (self.before[card], self.before[under]) = (before, before);
            free |= Set::of(under);
            left ^= Set::of(card);
            self.order[length % Set::CAPACITY] = card as u8;
            length += 1;
        }
        if !left.is_empty() {
            return false;
        }
        for index in (0..length).rev() {
            let card = usize::from(self.order[index % Set::CAPACITY]) % Set::CAPACITY;
            self.after[card] = self.onwards(setting, card, all - Set::of(card));
            // A bottom card names itself.
            self.after[card] |= self.after[table.under(card) % Set::CAPACITY];
        }
        true
    }

    /// Describes a settled table whose [`order`](Self::order) has just been worked out.
    #[inline(always)]
    pub fn describe<B: vectors::Bytes>(&mut self, setting: &Setting, table: &Labels) {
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
        for (copies, &alike) in outlook.copies.iter_mut().zip(&slots.of_rank) {
            *copies = size(alike & undealt);
            outlook.singles |= if *copies == 1 {
                alike & undealt
            } else {
                Set::EMPTY
            };
        }
        self.describe_piles(slots, table, &mut outlook);
        self.describe_ranks(slots, table, &outlook);
        self.describe_slots::<B>(setting, table, &outlook);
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
}
