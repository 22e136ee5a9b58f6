//! The ways to fill the foundations, grouped by what transfers can reach.
//!
//! A transfer can be undone at once: the card is then last on the foundation that took it, and
//! next for the one that gave it. So the *fillings*, which are sets of filled slots, fall into
//! *classes* whose members all reach each other. A search over classes meets no cycles.

use rustc_hash::FxHashSet;

use super::words::Word;
use super::{Set, Slots};
use crate::{Layout, Move};

/// A class of up to this many members is quicker to scan than to hash.
const SCANNED: usize = 32;

/// The transfers that a table's rules allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transfers<W: Word> {
    /// The slots whose cards may move. Any other slot must be filled for good, or there must be
    /// no transfers at all: otherwise a transfer into it could not be undone.
    movable: Set<W>,
}

/// The fillings that transfers reach from the first one, nearest first.
pub(crate) struct Class<W: Word> {
    pub members: Vec<Set<W>>,
    /// For each member, the member before it on a shortest way there, and that way's length.
    ways: Vec<(u32, u32)>,
    /// Whether the class was too large to list. It then holds all members within some distance.
    pub crowded: bool,
}

impl<W: Word> Transfers<W> {
    pub fn of(layout: &Layout, slots: &Slots<W>) -> Self {
        let allowed = layout.rules().transfers;
        let kept = if layout.rules().keep_starts {
            slots.firsts
        } else {
            Set::EMPTY
        };
        let movable = if allowed {
            slots.all - kept
        } else {
            Set::EMPTY
        };
        Self { movable }
    }

    /// The filled slots whose cards may leave next.
    pub fn sources(self, slots: &Slots<W>, filled: Set<W>) -> Set<W> {
        slots.tops(filled) & self.movable
    }

    /// Those of the slots that are `due` to which the card of slot `from` can go.
    #[inline(always)]
    pub fn takers(slots: &Slots<W>, due: Set<W>, from: usize) -> Set<W> {
        (due & slots.alike(from)) - slots.row(from)
    }

    /// The fillings that one transfer reaches.
    pub fn from(self, slots: &Slots<W>, filled: Set<W>) -> impl Iterator<Item = Set<W>> {
        let due = slots.due(filled);
        self.sources(slots, filled).iter().flat_map(move |from| {
            Self::takers(slots, due, from)
                .iter()
                .map(move |to| filled ^ Set::of(from) ^ Set::of(to))
        })
    }

    /// The class of `filled`, which is crowded if it has more than `most` members.
    pub fn class(self, slots: &Slots<W>, filled: Set<W>, most: usize) -> Class<W> {
        self.class_until(slots, filled, most, |_| false)
    }

    /// Like [`class`](Self::class), but gives up as crowded at the first member that is `enough`.
    pub fn class_until(
        self,
        slots: &Slots<W>,
        filled: Set<W>,
        most: usize,
        mut enough: impl FnMut(Set<W>) -> bool,
    ) -> Class<W> {
        let (mut members, mut ways) = (vec![filled], vec![(0, 0)]);
        let mut hashed = FxHashSet::default();
        let (mut next, mut crowded) = (0, false);
        'listing: while let Some(&member) = members.get(next) {
            if enough(member) {
                crowded = true;
                break;
            }
            let distance = ways[next].1 + 1;
            for reached in self.from(slots, member) {
                let scanned = &members[..members.len().min(SCANNED)];
                if scanned.contains(&reached) || scanned.len() == SCANNED && !hashed.insert(reached)
                {
                    continue;
                }
                if members.len() >= most {
                    ways.retain(|way| way.1 < distance);
                    members.truncate(ways.len());
                    crowded = true;
                    break 'listing;
                }
                members.push(reached);
                ways.push((next as u32, distance));
            }
            next += 1;
        }
        Class {
            members,
            ways,
            crowded,
        }
    }
}

impl<W: Word> Class<W> {
    /// How many transfers lead from the first member to this one.
    pub fn distance(&self, member: usize) -> usize {
        self.ways[member].1 as usize
    }

    /// The member that stands for the class. Each member of a crowded class stands for itself.
    pub fn name(&self) -> Set<W> {
        let least = self.members.iter().copied().min().filter(|_| !self.crowded);
        least.unwrap_or(self.members[0])
    }

    /// The fewest transfers that lead from the first member to this one.
    pub fn way_to(&self, slots: &Slots<W>, mut member: usize) -> Vec<Move> {
        let mut way = Vec::new();
        while member != 0 {
            let previous = self.ways[member].0 as usize;
            way.push(slots.transfer(self.members[previous], self.members[member]));
            member = previous;
        }
        way.reverse();
        way
    }
}
