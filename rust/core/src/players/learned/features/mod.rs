//! What the network is told about a labelled table.
//!
//! Foundations and piles together order the slots. The features count undealt cards before and
//! after things in that order and never name a rank, so one network can read any game.

mod undealt;

use std::ops::Range;

use crate::View;
use crate::model::words::{Each, UpTo, Word};
use crate::model::{Few, Labels, Set, Slots, vectors};
use crate::rules::{MAX_CARDS, MAX_FOUNDATIONS, MAX_WASTE_PILES};

/// One small number for each undealt slot.
type Column<W> = Each<W, u8>;

/// Counts in eight steps that widen as the count grows.
const STEPS: [u8; 16] = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7, 7];

#[inline(always)]
fn step(count: u8) -> u8 {
    STEPS[usize::from(count.min(15))]
}

#[inline(always)]
fn size<W: Word>(set: Set<W>) -> u8 {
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
const PILE_RESERVE: u16 = PILE_CARD + 256;
const UNDEALT: u16 = PILE_RESERVE + 1;
const SLOT_ROOM: u16 = UNDEALT + 33;
const SLOT_HARM: u16 = SLOT_ROOM + 144;
const SLOT_WAIT: u16 = SLOT_HARM + 256;
const RANK_ROOM: u16 = SLOT_WAIT + 192;
const CARD_FREEDOM: u16 = RANK_ROOM + 100;
const PILE_SOLE: u16 = CARD_FREEDOM + 128;
const PILE_RISK: u16 = PILE_SOLE + 64;
const CONTEXT: u16 = PILE_RISK + 64;
/// How many rows of context each of the network's four layers has.
const CONTEXT_ROWS: u16 = 24 + 27 + 13 + 14;
/// How many embedding rows there are.
pub(super) const ROWS: usize = (CONTEXT + 4 * CONTEXT_ROWS) as usize;
/// The families whose rows are numbered by several digits: the first row, and each digit's base.
#[cfg(any(test, feature = "train"))]
pub(super) const DIGITS: &[(u16, &[usize])] = &[
    (FIT, &[4, 96]),
    (FIT, &[48, 8]),
    (SLOT_ORDER, &[8, 8, 4]),
    (SLOT_PLACE, &[8, 8, 4]),
    (SLOT_ROOM, &[12, 4, 3]),
    (SLOT_HARM, &[8, 8, 4]),
    (SLOT_WAIT, &[8, 8, 3]),
    (RANK, &[4, 4]),
    (RANK_ROOM, &[5, 5, 4]),
    (PILE_BLOCKS, &[32, 8]),
    (PILE_SHARE, &[14, 14]),
    (PILE_CARD, &[8, 8, 4]),
    (CARD_FREEDOM, &[8, 4, 4]),
    (PILE_SOLE, &[8, 8]),
    (PILE_RISK, &[8, 8]),
];
/// How many rows an undealt slot has, beside one for each pile.
pub(super) const OWN: usize = 5;

/// The most rows of all piles together, rounded up so that a mask stands in for a bounds check.
const PILE_ROWS: usize =
    (2 * MAX_CARDS + MAX_WASTE_PILES * (4 + MAX_FOUNDATIONS)).next_power_of_two();

#[derive(Clone, Copy)]
pub(super) enum Layer {
    Slot,
    Rank,
    Pile,
    Whole,
}

/// The game that a labelling belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Setting<W: Word> {
    pub slots: Slots<W>,
    pub piles: usize,
    /// The slots of the foundations that were not yet complete when the player sat down.
    pub in_play: Set<W>,
    /// For each foundation with a later twin, as in Sir Tommy: the last slots of it and of those.
    twins: Vec<Set<W>>,
    /// Each slot with those under it in its foundation, and with those over it.
    up_to: Each<W, Set<W>>,
    onwards: Each<W, Set<W>>,
}

impl<W: Word> Setting<W> {
    pub fn new(view: &View) -> Self {
        let (slots, filled) = Slots::of(view);
        let in_play = (slots.lasts() - filled)
            .iter()
            .map(|last| slots.row(last))
            .collect();
        let group = |&row: &Set<W>| {
            let pairs = slots.twins().filter(|twins| twins.0 == row);
            pairs.map(|twins| row | twins.1).collect::<Set<W>>() & slots.lasts()
        };
        let groups = slots.of_foundation[..slots.foundations].iter().map(group);
        let twins = groups.filter(|group| !group.is_empty()).collect();
        Self {
            up_to: Each::from_fn(|slot| slots.under(slot) | Set::of(slot)),
            onwards: Each::from_fn(|slot| slots.row(slot) - slots.under(slot)),
            slots,
            piles: view.stack_count(),
            in_play,
            twins,
        }
    }

    /// The stacks that take cards.
    #[inline(always)]
    pub fn waste_piles(&self) -> Range<usize> {
        0..self.slots.reserve.unwrap_or(self.piles)
    }
}

/// The embedding rows of one table. It is large, so callers keep one and refill it.
pub(super) struct Features<W: Word> {
    /// The undealt slots' rows within each family: their own, then their fit on each pile.
    own: [Column<W>; OWN],
    fits: [Column<W>; MAX_WASTE_PILES],
    /// How long each must wait, in four steps. Each step has its own rows for the fits.
    urgency: Column<W>,
    pub slot_ranks: Column<W>,
    /// How many undealt slots are under each in its foundation.
    ahead: Column<W>,
    pub slot_count: usize,
    /// The ranks that are still to be dealt, and the rows of each.
    pub ranks: Few,
    pub rank_rows: [[u16; 2]; 16],
    /// The rows of all piles, and where each pile's rows end.
    pub pile_rows: [u16; PILE_ROWS],
    pub pile_ends: [usize; MAX_WASTE_PILES],
    pub piles: usize,
    waste_piles: usize,
    /// The row of the whole table, and those that tell each layer what kind of game this is.
    pub whole: u16,
    context: [u16; 4],
    /// The slots that are filled no later, and no sooner, than each waste card's. The last entry
    /// stands for no card, and is empty.
    before: UpTo<W, Set<W>>,
    after: UpTo<W, Set<W>>,
    /// The waste cards, in an order in which they can go up.
    order: Each<W, u8>,
    counts: undealt::Counts<W>,
    /// How many cards must be dealt before each pile's top one, two, ... cards have gone.
    clears: [[u8; MAX_CARDS + 16]; MAX_WASTE_PILES],
}

/// Sets of undealt slots that several families of features count.
#[derive(Default)]
struct Outlook<W: Word> {
    /// For each pile, those that must be filled before its top card goes, and those that must wait
    /// for it. A card for one of the latter cannot be put on that pile.
    awaited: [Set<W>; MAX_WASTE_PILES],
    blocked: [Set<W>; MAX_WASTE_PILES],
    /// Those whose card could go on at least one pile, two, and three.
    open: [Set<W>; 3],
    /// Those whose card is the last of its rank in the stock.
    singles: Set<W>,
    /// Those that at least one waste card could be meant for instead, and two.
    spared: [Set<W>; 2],
    /// How many of them each rank has.
    copies: [u8; 16],
    /// Not undealt: the cards of each pile.
    cards: [Set<W>; MAX_WASTE_PILES],
}

impl<W: Word> Features<W> {
    pub fn new() -> Self {
        let (sets, none) = (UpTo::default(), Each::default());
        Self {
            own: [none; _],
            fits: [none; _],
            urgency: none,
            slot_ranks: none,
            ahead: none,
            slot_count: 0,
            ranks: Set::EMPTY,
            rank_rows: [[0; _]; _],
            pile_rows: [0; _],
            pile_ends: [0; _],
            piles: 0,
            waste_piles: 0,
            whole: 0,
            context: [0; _],
            before: sets,
            after: sets,
            order: none,
            counts: undealt::Counts::new(),
            clears: [[0; _]; _],
        }
    }

    /// The rows that are added to everything in a layer.
    #[inline(always)]
    pub fn context(&self, layer: Layer) -> [u16; 4] {
        let first = CONTEXT + layer as u16 * CONTEXT_ROWS;
        self.context.map(|row| first + row)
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
        self.fits[..self.waste_piles]
            .iter()
            .map(move |fits| first + usize::from(fits[index]))
    }

    /// The slots that are filled no later than `slot`, as far as its foundation and `cards` say.
    #[inline(always)]
    fn up_to(&self, setting: &Setting<W>, slot: usize, cards: Set<W>) -> Set<W> {
        let nearest = (cards & setting.up_to[slot]).last();
        setting.up_to[slot] | self.before[nearest.unwrap_or(W::WIDTH)]
    }

    /// The same for those that are filled no sooner.
    #[inline(always)]
    fn onwards(&self, setting: &Setting<W>, slot: usize, cards: Set<W>) -> Set<W> {
        let nearest = (cards & setting.onwards[slot]).first();
        setting.onwards[slot] | self.after[nearest.unwrap_or(W::WIDTH)]
    }

    /// Works out the order of the waste cards. False if it has a cycle, so that the piles never clear.
    #[inline(always)]
    pub fn order(&mut self, setting: &Setting<W>, table: &Labels<W>) -> bool {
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
                table.under(card) % W::WIDTH,
            );
            (self.before[card], self.before[under]) = (before, before);
            free |= Set::of(under);
            left ^= Set::of(card);
            self.order[length % W::WIDTH] = card as u8;
            length += 1;
        }
        if !left.is_empty() {
            return false;
        }
        for index in (0..length).rev() {
            let card = usize::from(self.order[index % W::WIDTH]) % W::WIDTH;
            self.after[card] = self.onwards(setting, card, all - Set::of(card));
            // A bottom card names itself.
            let below = self.after[table.under(card) % W::WIDTH];
            self.after[card] |= below;
        }
        true
    }

    /// Describes a settled table whose [`order`](Self::order) has just been worked out.
    #[inline(always)]
    pub fn describe<B: vectors::Bytes>(&mut self, setting: &Setting<W>, table: &Labels<W>) {
        let (slots, undealt) = (&setting.slots, table.undealt);
        self.piles = setting.piles.min(MAX_WASTE_PILES);
        self.waste_piles = setting.waste_piles().len().min(MAX_WASTE_PILES);
        self.slot_count = undealt.len();
        let mut outlook = Outlook::default();
        for pile in 0..self.piles {
            if let Some(top) = table.top(pile) {
                outlook.awaited[pile] = self.before[top] & undealt;
                outlook.blocked[pile] = self.after[top] & undealt;
            }
            if !slots.takes(pile) {
                outlook.blocked[pile] = undealt;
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

        // A foundation that is complete counts nowhere, so it changes no value.
        let unfinished = slots.lasts() - table.filled;
        let twins = setting.twins.iter().map(|&group| size(group & unfinished));
        self.whole = UNDEALT + u16::from(size(undealt).min(32));
        self.context = [
            (self.waste_piles as u8 - 1) * 3 + twins.fold(1, u8::max).min(3) - 1,
            24 + size(undealt) / 4,
            24 + 27 + size(unfinished) - 1,
            24 + 27 + 13 + size(self.ranks) - 1,
        ]
        .map(u16::from);
    }

    /// Also notes in `outlook` each pile's cards, and the slots that they could take over.
    #[inline(always)]
    fn describe_piles(&mut self, slots: &Slots<W>, table: &Labels<W>, outlook: &mut Outlook<W>) {
        let (undealt, on_piles, singles) = (table.undealt, table.on_piles(slots), outlook.singles);
        let mut used = 0;
        for pile in 0..self.piles {
            let mut add = |family: u16, row: u8| {
                self.pile_rows[used % PILE_ROWS] = family + u16::from(row);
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
                self.clears[pile][(depth + 1).min(MAX_CARDS)] = size(before & undealt);
                above = before;
            }
            let (awaited, blocked) = (outlook.awaited[pile], outlook.blocked[pile]);
            add(
                PILE_BLOCKS,
                size(blocked).min(31) << 3 | step(size(awaited)),
            );
            for &row in &slots.of_foundation[..slots.foundations] {
                let [shut, open] = [blocked, undealt - blocked].map(|set| size(row & set).min(13));
                if row.meets(undealt) {
                    add(PILE_SHARE, shut * 14 + open);
                }
            }
            if !slots.takes(pile) {
                add(PILE_RESERVE, 0);
            }
            // The cards that depend on this pile alone, and on it and one other.
            let [one, two, three] = outlook.open.map(|open| open - blocked);
            add(PILE_SOLE, steps(size(one - two), size(two - three)));
            add(
                PILE_RISK,
                steps(size((one - two) & singles), size(awaited & singles)),
            );
            self.pile_ends[pile] = used;
        }
    }

    #[inline(always)]
    fn describe_ranks(&mut self, slots: &Slots<W>, table: &Labels<W>, outlook: &Outlook<W>) {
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
