//! Foundations with transfers, as a search sees them: each class of fillings is one state.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::search::Foundations;
use super::stacks::{Direction, Stacks};
use crate::model::budget::{Budget, Limit};
use crate::model::{Set, Slots, Transfers};
use crate::{Move, Table};

/// The most heights and exits that are kept. Built-in games have at most 65,536 heights.
const MOST_HEIGHTS: usize = 400_000;
const MOST_EXITS: usize = 1_000_000;

/// One way out of a class: from the heights `from`, fill `slot` (or empty it, going backwards).
#[derive(Clone, Copy)]
struct Exit {
    from: Set,
    slot: u8,
    rank: u8,
    to: u32,
}

/// Where a class's exits are, sorted by rank, and the fans' cards that they take.
#[derive(Clone, Copy)]
struct Exits {
    first: u32,
    end: u32,
    wanted: Set,
}

struct Class {
    members: Range<u32>,
    /// In each direction, once they have been needed.
    exits: [Option<Exits>; 2],
}

/// The classes that one table's searches have met.
pub(super) struct Classes {
    pub direction: Direction,
    slots: Slots,
    transfers: Transfers,
    filled: Set,
    /// The classes of the table and of the won table.
    ends: [u32; 2],
    class_of: FxHashMap<Set, u32>,
    members: Vec<Set>,
    classes: Vec<Class>,
    exits: Vec<Exit>,
}

/// The slots that can be filled, or emptied, next.
fn edge(slots: &Slots, transfers: Transfers, filled: Set, direction: Direction) -> Set {
    match direction {
        Direction::Forwards => slots.due(filled),
        Direction::Backwards => transfers.sources(slots, filled),
    }
}

impl Classes {
    pub fn new(table: &Table, budget: &mut Budget) -> Result<Self, Limit> {
        let (slots, filled) = Slots::of(table);
        let (ends, class_of, members, classes, exits) = Default::default();
        let mut new = Self {
            direction: Direction::Forwards,
            transfers: Transfers::of(table, &slots),
            slots,
            filled,
            ends,
            class_of,
            members,
            classes,
            exits,
        };
        new.ends = [
            new.class(filled, budget)?,
            new.class(new.slots.all, budget)?,
        ];
        Ok(new)
    }

    fn class(&mut self, filled: Set, budget: &mut Budget) -> Result<u32, Limit> {
        if let Some(&class) = self.class_of.get(&filled) {
            return Ok(class);
        }
        let (class, first) = (self.classes.len() as u32, self.members.len());
        let mut spent = Ok(());
        let listed = self
            .transfers
            .class_until(&self.slots, filled, MOST_HEIGHTS - first, |_| {
                spent = budget.spend(2);
                spent.is_err()
            });
        spent?;
        if listed.crowded || first + listed.members.len() >= MOST_HEIGHTS {
            return Err(Limit::Memory);
        }
        self.class_of
            .extend(listed.members.iter().map(|&member| (member, class)));
        self.members.extend(listed.members);
        self.classes.push(Class {
            members: first as u32..self.members.len() as u32,
            exits: [None, None],
        });
        Ok(class)
    }

    /// Lists one way to each class that a card leads to.
    #[cold]
    fn find_exits(
        &mut self,
        class: usize,
        fans: &Stacks,
        budget: &mut Budget,
    ) -> Result<Exits, Limit> {
        let first = self.exits.len();
        let mut wanted = Set::EMPTY;
        for member in self.classes[class].members.clone() {
            let from = self.members[member as usize];
            budget.spend(2 + (self.exits.len() - first) as u64 / 8)?;
            for slot in edge(&self.slots, self.transfers, from, self.direction).iter() {
                // All heights of a class hold the same ranks, so the class reached fixes the rank.
                let (to, rank) = (
                    self.class(from ^ Set::of(slot), budget)?,
                    self.slots.rank[slot],
                );
                if self.exits[first..].iter().all(|exit| exit.to != to) {
                    self.exits.push(Exit {
                        from,
                        slot: slot as u8,
                        rank,
                        to,
                    });
                    wanted |= fans.of_rank[usize::from(rank)];
                }
            }
        }
        if self.exits.len() > MOST_EXITS {
            return Err(Limit::Memory);
        }
        // Keeping the foundations level keeps the most ranks wanted for longest.
        let done = |exit: &Exit| {
            if self.direction == Direction::Forwards {
                exit.from
            } else {
                !exit.from
            }
        };
        self.exits[first..].sort_by_key(|exit| {
            (
                exit.rank,
                (self.slots.row(exit.slot.into()) & done(exit)).len(),
            )
        });
        let exits = Exits {
            first: first as u32,
            end: self.exits.len() as u32,
            wanted,
        };
        self.classes[class].exits[self.direction as usize] = Some(exits);
        Ok(exits)
    }

    /// Writes a winning line, given in playing order as fans and ways, with the transfers that its
    /// moves take for granted.
    pub fn write_moves(&self, line: impl Iterator<Item = (u8, u32)>, moves: &mut Vec<Move>) {
        let mut filled = self.filled;
        for (pile, way) in line {
            let exit = self.exits[way as usize];
            let slot = usize::from(exit.slot);
            let goal = exit.from - Set::of(slot);
            let class = self
                .transfers
                .class_until(&self.slots, filled, MOST_HEIGHTS, |member| member == goal);
            let member = class.members.iter().position(|&member| member == goal);
            moves.extend(class.way_to(&self.slots, member.unwrap_or(0)));
            moves.push(Move::PileToFoundation {
                pile,
                foundation: self.slots.foundation[slot],
            });
            filled = exit.from | Set::of(slot);
        }
    }
}

/// The state is a class and a way is an exit. A cursor holds the next exit and how many are left.
impl Foundations for Classes {
    fn start(&self) -> u64 {
        self.ends[self.direction as usize].into()
    }

    fn is_goal(&self, state: u64) -> bool {
        state == u64::from(self.ends[1 - self.direction as usize])
    }

    #[inline(always)]
    fn wanted(&mut self, state: u64, fans: &Stacks, budget: &mut Budget) -> Result<Set, Limit> {
        let known = self.classes[state as usize].exits[self.direction as usize];
        Ok(known
            .map_or_else(|| self.find_exits(state as usize, fans, budget), Ok)?
            .wanted)
    }

    #[inline(always)]
    fn ways(&self, state: u64, rank: u8) -> u64 {
        self.classes[state as usize].exits[self.direction as usize].map_or(
            0,
            |Exits { first, end, .. }| {
                let exits = &self.exits[first as usize..end as usize];
                exits.iter().fold(u64::from(first) << 32, |ways, exit| {
                    ways + (u64::from(exit.rank < rank) << 32) + u64::from(exit.rank == rank)
                })
            },
        )
    }

    #[inline(always)]
    fn next_way(&self, _: u64, ways: &mut u64) -> (u32, u64) {
        let way = (*ways >> 32) as u32;
        *ways = if *ways as u32 <= 1 {
            0
        } else {
            *ways + (1 << 32) - 1
        };
        (way, self.exits[way as usize].to.into())
    }
}
