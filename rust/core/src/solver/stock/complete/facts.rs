//! What can be said about a won game, and what is known of it so far.
//!
//! A won game gives each slot a card, named by its time, and a pile on which that card waits, and
//! fills the slots in some order. A card that goes straight up rests on some pile for no time.

use std::ops::Not;

use crate::model::Set;

/// A statement about a won game. Each kind has 64 rows of 64 statements, so that all which are
/// known in one row are a [`Set`]. Each kind but the last is next to its opposite.
///
/// ```text
/// bits   15..12   11..6   5..0
///        kind     row     column
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fact(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The row's slot takes the column's card, which is of its rank, or a later one.
    Late,
    Early,
    /// The row's slot is still open when the column's card leaves the stock.
    Waits,
    Up,
    /// The cards of the two slots wait on one pile. The row is the lower slot.
    Share,
    Apart,
    /// The card of the column's slot waits on the row's pile.
    On,
    Off,
    /// The row's slot is filled before the column's, or is the same.
    Before,
}

const KINDS: [Kind; 9] = {
    use Kind::*;
    [Late, Early, Waits, Up, Share, Apart, On, Off, Before]
};
pub(super) const ROWS: usize = KINDS.len() * 64;
pub(super) const FACTS: usize = ROWS * 64;

impl Kind {
    #[inline(always)]
    pub const fn of(self, row: usize, column: usize) -> Fact {
        debug_assert!(row < 64 && column < 64);
        Fact((self as u16) << 12 | (row << 6 | column) as u16)
    }

    /// For the kinds that do not mind which slot is named first.
    #[inline(always)]
    pub fn between(self, a: usize, b: usize) -> Fact {
        self.of(a.min(b), a.max(b))
    }
}

impl Fact {
    /// Known from the start. It borrows the row of a pile that no game has.
    pub const TRUE: Self = Kind::On.of(63, 0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn parts(self) -> (Kind, usize, usize) {
        (
            KINDS[self.index() >> 12],
            self.index() >> 6 & 63,
            self.index() & 63,
        )
    }
}

impl Not for Fact {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        let mirrored = Kind::Before.of(self.index() & 63, self.index() >> 6 & 63);
        let opposite = Self(self.0 ^ 1 << 12);
        std::hint::select_unpredictable(self.0 >> 12 == Kind::Before as u16, mirrored, opposite)
    }
}

/// A set of facts.
#[derive(Clone, Copy)]
pub(super) struct Facts([Set; ROWS]);

impl Facts {
    pub const NONE: Self = Self([Set::EMPTY; ROWS]);

    #[inline(always)]
    pub fn has(&self, fact: Fact) -> bool {
        self.0[fact.index() >> 6].contains(fact.index() & 63)
    }

    #[inline(always)]
    pub fn insert(&mut self, fact: Fact) {
        self.0[fact.index() >> 6] |= Set::of(fact.index() & 63);
    }

    #[inline(always)]
    pub fn row(&self, kind: Kind, row: usize) -> Set {
        self.0[kind as usize * 64 + row % 64]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, kind: Kind, row: usize) -> &mut Set {
        &mut self.0[kind as usize * 64 + row % 64]
    }
}

/// All that is known at one point of the search. It is copied before each guess, which costs less
/// than undoing the hundreds of facts that follow from one.
#[derive(Clone, Copy)]
pub(super) struct Known {
    /// `Share` and `Apart` are entered both ways round.
    pub facts: Facts,
    /// For each slot, itself and the slots that are filled before it.
    pub earlier: [Set; 64],
    /// For each time, the slots whose card is no earlier, and those whose card is earlier.
    pub from: [Set; 65],
    pub under: [Set; 65],
    /// The slots whose pile is known.
    pub placed: Set,
}
