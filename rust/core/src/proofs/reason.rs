//! A reason for a loss, as data.

use crate::rules::Area;
use crate::{Rank, Table};

/// The argument by which some cards lose the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LossKind {
    /// The cards lie on one another so that they cannot all go up, even if every other card came
    /// exactly when it was wanted.
    Deadlock,
    /// The cards are the stock's next. Wherever they go, the piles end in a deadlock.
    NoRoom,
    /// This foundation needs the cards' ranks in the order in which they come, but it needs the
    /// last rank before them all. So each needs a pile to itself, and there are too few.
    Crowded {
        /// The foundation, from 0.
        foundation: u8,
    },
    /// No line of play ever moves one of the cards.
    Stuck,
    /// Taking moves back from the won table never puts one of the cards back in its place.
    NoEnding,
}

impl LossKind {
    /// The word for it in the API: `deadlock`, `no_room`, `crowded`, `stuck` or `no_ending`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Deadlock => "deadlock",
            Self::NoRoom => "no_room",
            Self::Crowded { .. } => "crowded",
            Self::Stuck => "stuck",
            Self::NoEnding => "no_ending",
        }
    }
}

/// A card that is to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Culprit {
    /// Its rank.
    pub rank: Rank,
    /// Where it lies: in a pile or fan, the reserve, or the stock.
    pub area: Area,
    /// Its index there: from the bottom, or in the stock from the top.
    pub index: u8,
}

impl Culprit {
    pub(super) fn on_pile(table: &Table, pile: usize, index: usize) -> Self {
        Self {
            rank: table.pile(pile)[index],
            area: table.area_of(pile),
            index: index as u8,
        }
    }

    pub(super) fn in_stock(table: &Table) -> impl Iterator<Item = Self> {
        (0..).zip(table.stock()).map(|(index, &rank)| Self {
            rank,
            area: Area::Stock,
            index,
        })
    }
}

/// Why a table cannot be won without a reshuffle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LossReason {
    /// The argument.
    pub kind: LossKind,
    /// The cards to blame: pile by pile from the bottom, and then the stock from its top.
    pub cards: Vec<Culprit>,
}
