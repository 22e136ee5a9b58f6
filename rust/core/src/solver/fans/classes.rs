//! Foundations with transfers, as a search sees them: each class of fillings is one state.
//!
//! The classes and the ways between them do not depend on the fans, so those of a game with
//! [few fillings](has_few_fillings) are kept from one deal to the next. Nothing that is seen from
//! outside may then depend on what was kept: listing them costs no nodes, and a class is known by
//! the heights of its least member, not by when it was met.

use super::fillings::{Fillings, has_few_fillings};
use super::stacks::Direction;
use crate::model::budget::{Budget, Limit};
use crate::model::words::Word;
use crate::model::{Set, Slots, Transfers};
use crate::{Layout, Move, Rank};

/// The most fillings and exits that are kept.
const MOST_FILLINGS: usize = 400_000;
const MOST_EXITS: usize = 1_000_000;

/// One way into a class, by a card of some rank, with all that a search asks of that class.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Exit<W: Word> {
    pub rank: u8,
    pub to: u32,
    /// The name of the class's least member.
    pub name: W::Half,
    /// The ranks that can be played next, a bit each.
    pub ranks: u16,
    /// The least sum of the squares of a member's heights.
    pub unevenness: u16,
}

/// Where a class's exits start and end. Until they are listed, it is empty.
pub(super) type Span = (u32, u32);

struct Class<W: Word> {
    /// Where its members start. They end where those of the next class start.
    first_member: u32,
    /// The way into it in each direction, but for the rank.
    entrances: [Exit<W>; 2],
}

/// The classes that have been met.
pub(super) struct Classes<W: Word> {
    slots: Slots<W>,
    transfers: Transfers<W>,
    /// What listing a filling costs, in nodes.
    price: u64,
    fillings: Fillings<W>,
    members: Vec<Set<W>>,
    classes: Vec<Class<W>>,
    exits: Vec<Exit<W>>,
    /// For each direction and class, where its exits are, once they have been needed.
    exits_of: [Vec<Span>; 2],
}

impl<W: Word> Classes<W> {
    /// The classes for a table: those that were `kept` if they fit, or else none yet.
    pub fn recall(kept: Option<Box<Self>>, layout: &Layout, lasting: bool) -> Box<Self> {
        let slots = Slots::of(layout).0;
        let transfers = Transfers::of(layout, &slots);
        let kept = kept.filter(|kept| kept.slots == slots && kept.transfers == transfers);
        kept.unwrap_or_else(|| {
            let (members, classes, exits, exits_of) = Default::default();
            let price = if lasting && has_few_fillings(layout) {
                0
            } else {
                4
            };
            Box::new(Self {
                fillings: Fillings::new(layout, &slots),
                slots,
                transfers,
                price,
                members,
                classes,
                exits,
                exits_of,
            })
        })
    }

    /// Whether they are to be kept for the next table.
    pub fn are_kept(&self) -> bool {
        self.price == 0
    }

    /// The slots that can be filled, or emptied, next.
    fn edge(&self, filled: Set<W>, direction: Direction) -> Set<W> {
        match direction {
            Direction::Forwards => self.slots.due(filled),
            Direction::Backwards => self.transfers.sources(&self.slots, filled),
        }
    }

    /// Lists the members of a class, nearest first, until one is `enough`.
    fn list(
        &self,
        filled: Set<W>,
        most: usize,
        budget: &mut Budget,
        mut enough: impl FnMut(Set<W>) -> bool,
    ) -> Result<crate::model::Class<W>, Limit> {
        let mut spent = Ok(());
        let class = self
            .transfers
            .class_until(&self.slots, filled, most, |member| {
                spent = budget.spend(self.price);
                spent.is_err() || enough(member)
            });
        spent.map(|()| class)
    }

    fn class(&mut self, filled: Set<W>, budget: &mut Budget) -> Result<u32, Limit> {
        if let Some(class) = self.fillings.class_of(filled) {
            return Ok(class);
        }
        let (number, first) = (self.classes.len() as u32, self.members.len());
        let listed = self.list(filled, MOST_FILLINGS - first, budget, |_| false)?;
        if listed.crowded || first + listed.members.len() >= MOST_FILLINGS {
            return Err(Limit::Memory);
        }
        let entrance = Exit {
            to: number,
            name: self.fillings.name(listed.name()),
            unevenness: u16::MAX,
            ..Exit::default()
        };
        let mut entrances = [entrance; 2];
        for &member in &listed.members {
            budget.spend(self.price)?;
            self.fillings.assign(member, number);
            let squares = self.fillings.unevenness(member);
            for (entrance, direction) in entrances.iter_mut().zip(Direction::BOTH) {
                entrance.unevenness = entrance.unevenness.min(squares);
                for slot in self.edge(member, direction) {
                    entrance.ranks |= 1 << self.slots.rank[slot];
                }
            }
        }
        self.exits_of
            .iter_mut()
            .for_each(|ranges| ranges.push((0, 0)));
        self.members.extend(listed.members);
        self.classes.push(Class {
            first_member: first as u32,
            entrances,
        });
        Ok(number)
    }

    /// Lists one way to each class that a card leads to, unless that has been done.
    #[cold]
    fn find_exits(
        &mut self,
        class: usize,
        direction: Direction,
        budget: &mut Budget,
    ) -> Result<Span, Limit> {
        let span = self.span(class as u32, direction);
        if span.0 < span.1 {
            return Ok(span);
        }
        if self.are_kept() && class.is_multiple_of(64) {
            // Listing is free, so the nodes do not say when to look.
            budget.look_at_clock()?;
        }
        let next = self.classes.get(class + 1);
        let end = next.map_or(self.members.len(), |next| next.first_member as usize);
        let mut exits = Vec::new();
        for member in self.classes[class].first_member as usize..end {
            let from = self.members[member];
            for slot in self.edge(from, direction) {
                budget.spend(self.price)?;
                let entrance = self.entrance(from ^ Set::of(slot), direction, budget)?;
                let exit = Exit {
                    rank: self.slots.rank[slot],
                    ..entrance
                };
                if !exits.contains(&exit) {
                    exits.push(exit);
                }
            }
            budget.spend(self.price * exits.len() as u64 / 16)?;
        }
        exits.sort_unstable_by_key(|exit| exit.name);
        let first = self.exits.len() as u32;
        self.exits.extend(exits);
        self.exits_of[direction as usize][class] = (first, self.exits.len() as u32);
        if self.exits.len() > MOST_EXITS {
            Err(Limit::Memory)
        } else {
            Ok(self.span(class as u32, direction))
        }
    }

    fn entrance(
        &mut self,
        filled: Set<W>,
        direction: Direction,
        budget: &mut Budget,
    ) -> Result<Exit<W>, Limit> {
        let class = self.class(filled, budget)?;
        Ok(self.classes[class as usize].entrances[direction as usize])
    }

    /// A search reads this ahead, so that it need not wait for memory twice in a row.
    #[inline(always)]
    pub fn span(&self, class: u32, direction: Direction) -> Span {
        self.exits_of[direction as usize][class as usize]
    }

    /// The exits of a class, whose span was once `span`.
    #[inline(always)]
    pub fn exits(
        &mut self,
        (class, mut span): (u32, Span),
        direction: Direction,
        budget: &mut Budget,
    ) -> Result<&[Exit<W>], Limit> {
        if span.0 == span.1 {
            span = self.find_exits(class as usize, direction, budget)?;
        }
        Ok(&self.exits[span.0 as usize..span.1 as usize])
    }

    /// The classes in which a search of a table starts and ends.
    pub fn ends(
        &mut self,
        layout: &Layout,
        direction: Direction,
        budget: &mut Budget,
    ) -> Result<[Exit<W>; 2], Limit> {
        let mut ends = [
            self.slots.filled(|foundation| layout.height(foundation)),
            self.slots.all,
        ];
        ends.rotate_left(direction as usize);
        Ok([
            self.entrance(ends[0], direction, budget)?,
            self.entrance(ends[1], direction, budget)?,
        ])
    }

    /// Writes a winning line, given in playing order as each card's fan and the class that it leads
    /// to. Each card is played after the fewest transfers that let it lead there.
    pub fn write_moves(
        &self,
        layout: &Layout,
        line: impl Iterator<Item = (u8, u64)>,
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<(), Limit> {
        let mut filled = self.slots.filled(|foundation| layout.height(foundation));
        let mut left: Vec<&[Rank]> = layout.stacks().collect();
        for (pile, class) in line {
            let card = left[usize::from(pile)]
                .split_off_last()
                .ok_or(Limit::Fault)?;
            let slot_for = |member: Set<W>| {
                let leads_there = |&slot: &usize| {
                    self.fillings.class_of(member | Set::of(slot)) == Some(class as u32)
                };
                (self.slots.due(member) & self.slots.of_rank[card.index()])
                    .iter()
                    .find(leads_there)
            };
            if slot_for(filled).is_none() {
                let near = self.list(filled, MOST_FILLINGS, budget, |member| {
                    slot_for(member).is_some()
                })?;
                let member = near
                    .members
                    .iter()
                    .position(|&member| slot_for(member).is_some());
                moves.extend(near.way_to(&self.slots, member.ok_or(Limit::Fault)?));
                filled = near.members[member.unwrap_or(0)];
            }
            let slot = slot_for(filled).ok_or(Limit::Fault)?;
            moves.push(self.slots.lift(pile.into(), slot));
            filled |= Set::of(slot);
        }
        Ok(())
    }
}
