//! What can be said about a won game, and what is known of it so far.
//!
//! A won game gives each slot a card, named by its time, and a pile on which that card waits, and
//! fills the slots in some order. A card that goes straight up rests on some pile for no time.

use std::ops::Not;

use crate::model::Set;
use crate::model::words::{Each, Packed, UpTo, Word};

/// A statement about a won game. Each kind has as many rows and columns as a [`Set`] has room for,
/// so that all which are known in one row are a set. Each kind but the last is next to its opposite.
///
/// ```text
/// narrow   15..12   11..6   5..0
/// wide     17..14   13..7   6..0
///          kind     row     column
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fact<W: Word>(W::Quarter);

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

impl Kind {
    #[inline(always)]
    pub fn of<W: Word>(self, row: usize, column: usize) -> Fact<W> {
        debug_assert!(row < W::WIDTH && column < W::WIDTH);
        Fact::numbered((self as usize * W::WIDTH + row) * W::WIDTH + column)
    }

    /// For the kinds that do not mind which slot is named first.
    #[inline(always)]
    pub fn between<W: Word>(self, a: usize, b: usize) -> Fact<W> {
        self.of(a.min(b), a.max(b))
    }
}

impl<W: Word> Fact<W> {
    /// How many there are of one kind, and of all kinds.
    const PER_KIND: usize = W::WIDTH * W::WIDTH;
    pub const COUNT: usize = KINDS.len() * Self::PER_KIND;

    /// Known from the start. It borrows the row of a pile that no game has.
    #[inline(always)]
    pub fn truth() -> Self {
        Kind::On.of(63, 0)
    }

    #[inline(always)]
    pub fn numbered(index: usize) -> Self {
        Self(Packed::pack(index as u64))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.unpack() as usize
    }

    #[inline(always)]
    pub fn is_like(self, other: Self) -> bool {
        self.index() / Self::PER_KIND == other.index() / Self::PER_KIND
    }

    /// The opposite of a fact of any kind but the last.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self::numbered(self.index() ^ Self::PER_KIND)
    }

    #[inline(always)]
    fn place(self) -> (usize, usize, usize) {
        let index = self.index();
        (
            index / Self::PER_KIND,
            index / W::WIDTH % W::WIDTH,
            index % W::WIDTH,
        )
    }

    #[inline(always)]
    pub fn parts(self) -> (Kind, usize, usize) {
        let (kind, row, column) = self.place();
        (KINDS[kind], row, column)
    }
}

impl<W: Word> Not for Fact<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        let (kind, row, column) = self.place();
        let mirrored = Kind::Before.of(column, row);
        std::hint::select_unpredictable(kind == Kind::Before as usize, mirrored, self.opposite())
    }
}

/// A set of facts.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts<W: Word>([Each<W, Set<W>>; KINDS.len()]);

impl<W: Word> Facts<W> {
    #[inline(always)]
    pub fn has(&self, fact: Fact<W>) -> bool {
        let (kind, row, column) = fact.place();
        self.0[kind][row].contains(column)
    }

    #[inline(always)]
    pub fn insert(&mut self, fact: Fact<W>) {
        let (kind, row, column) = fact.place();
        self.0[kind][row] |= Set::of(column);
    }

    #[inline(always)]
    pub fn row(&self, kind: Kind, row: usize) -> Set<W> {
        self.0[kind as usize][row % W::WIDTH]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, kind: Kind, row: usize) -> &mut Set<W> {
        &mut self.0[kind as usize][row % W::WIDTH]
    }
}

/// All that is known at one point of the search. It is copied before each guess, which costs less
/// than undoing the hundreds of facts that follow from one.
#[derive(Clone, Copy)]
pub(super) struct Known<W: Word> {
    /// `Share` and `Apart` are entered both ways round.
    pub facts: Facts<W>,
    /// For each slot, itself and the slots that are filled before it.
    pub earlier: Each<W, Set<W>>,
    /// For each time, the slots whose card is no earlier, and those whose card is earlier.
    pub from: UpTo<W, Set<W>>,
    pub under: UpTo<W, Set<W>>,
    /// The slots whose pile is known.
    pub placed: Set<W>,
}
