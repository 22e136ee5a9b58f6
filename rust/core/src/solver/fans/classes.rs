//! Foundations with transfers, as a search sees them: each class of fillings is one state.
//!
//! The classes and the ways between them do not depend on the fans, so those of a game with
//! [few fillings](has_few_fillings) are kept from one deal to the next. Nothing that is seen from
//! outside may then depend on what was kept: listing them costs no nodes, and a class is known by
//! the least of its members' names, not by when it was met.

use std::hint::select_unpredictable;

use super::fillings::{Filling, Fillings, has_few_fillings};
use super::stacks::Direction;
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Packed, Word};
use crate::model::{Few, Set, Slots, Transfers};
use crate::{Layout, Move, Rank};

/// The most fillings and exits that are kept.
const MOST_FILLINGS: usize = 400_000;
const MOST_EXITS: usize = 1_000_000;
const FIRST_ROOM: usize = 256;
/// Unevenness is counted up to what one deck can reach.
const MOST_UNEVEN: u16 = 1 << 12;

/// The way by which a search comes in. As no class has it as an exit, it also stands for none.
pub(super) const ENTRANCE: usize = 0;

/// In `first`, for an exit that is yet to be found. It then holds only its class's number and its rank.
const STAND_IN: u32 = u32::MAX;

/// One way into a class, with all that a search asks of that class.
#[derive(Clone, Copy, Default)]
pub(super) struct Exit<W: Word> {
    /// The least of its members' names.
    pub name: W::Half,
    /// The ranks that can be played next, a bit each.
    pub ranks: u16,
    /// The least sum of the squares of a member's heights.
    pub unevenness: u16,
    /// The first four heights of the member that names it, up to 15, in four bits each.
    pub heights: u16,
    /// Where its own exits start, once it has been entered this way. There is one for each of its
    /// `ranks`, in their order.
    pub first: u32,
    /// How far on another exit is that the same card could take, or 0 if there is none.
    pub other: u32,
}

struct Class<W: Word> {
    /// Where its members start. They end where those of the next class start.
    first_member: u32,
    /// The way into it in each direction.
    entrances: [Exit<W>; 2],
}

/// The classes that have been met.
pub(super) struct Classes<W: Word> {
    slots: Slots<W>,
    transfers: Transfers<W>,
    /// What listing a filling costs, in nodes.
    price: u64,
    fillings: Fillings<W>,
    members: Vec<Filling<W>>,
    classes: Vec<Class<W>>,
    exits: Vec<Exit<W>>,
    /// Working memory: the classes that one card leads to.
    reached: Vec<u32>,
}

impl<W: Word> Classes<W> {
    /// The classes for a table: those that were `kept` if they fit, or else none yet.
    pub fn recall(kept: Option<Box<Self>>, layout: &Layout, lasting: bool) -> Box<Self> {
        let slots = Slots::of(layout).0;
        let transfers = Transfers::of(layout, &slots);
        let kept = kept.filter(|kept| kept.slots == slots && kept.transfers == transfers);
        kept.unwrap_or_else(|| {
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
                members: Vec::with_capacity(FIRST_ROOM),
                classes: Vec::with_capacity(FIRST_ROOM),
                exits: vec![Exit::default()],
                reached: Vec::new(),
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

    /// Lists a class that has not been met, from one of its members.
    fn list(&mut self, member: Filling<W>, budget: &mut Budget) -> Result<u32, Limit> {
        let (number, first) = (self.classes.len() as u32, self.members.len());
        let (slots, fillings) = (&self.slots, &mut self.fillings);
        let (mut least, mut unevenness, mut ranks) = (member, MOST_UNEVEN, [0; 2]);
        fillings.assign(member, number);
        self.members.push(member);
        let mut next = first;
        while let Some(&member) = self.members.get(next) {
            if self.members.len() >= MOST_FILLINGS {
                return Err(Limit::Memory);
            }
            // A class that is to be kept must not be left half listed.
            if self.price > 0 {
                budget.spend(2 * self.price)?;
            }
            least = select_unpredictable(member.name < least.name, member, least);
            unevenness = unevenness.min(member.unevenness);
            let due = slots.due(member.slots);
            (due.iter()).for_each(|slot| ranks[0] |= 1 << slots.rank[slot]);
            for from in self.transfers.sources(slots, member.slots) {
                ranks[1] |= 1 << slots.rank[from];
                for to in Transfers::takers(slots, due, from) {
                    let reached = fillings.with(fillings.without(member, from), to);
                    if fillings.assign(reached, number) {
                        self.members.push(reached);
                    }
                }
            }
            next += 1;
        }
        let height = |f: usize| (least.slots & slots.of_foundation[f]).len().min(15) << (4 * f);
        let heights = (height(0) | height(1) | height(2) | height(3)) as u16;
        self.classes.push(Class {
            first_member: first as u32,
            entrances: ranks.map(|ranks| Exit {
                name: Packed::pack(least.name),
                heights,
                ranks,
                unevenness,
                ..Exit::default()
            }),
        });
        Ok(number)
    }

    #[inline(always)]
    fn class(&mut self, member: Filling<W>, budget: &mut Budget) -> Result<u32, Limit> {
        let known = self.fillings.class_named(member.name);
        known.map_or_else(|| self.list(member, budget), Ok)
    }

    /// Lists the ways by which a card of one rank leads on from a class, in place of their stand-in.
    #[inline(never)]
    fn resolve(
        &mut self,
        exit: usize,
        direction: Direction,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let (class, rank) = (
            self.exits[exit].name.unpack() as usize,
            self.exits[exit].ranks,
        );
        if self.are_kept() && exit.is_multiple_of(256) {
            // Listing is free, so the nodes do not say when to look.
            budget.look_at_clock()?;
        }
        let next = self.classes.get(class + 1);
        let end = next.map_or(self.members.len(), |next| next.first_member as usize);
        self.reached.clear();
        for member in self.classes[class].first_member as usize..end {
            let from = self.members[member];
            for slot in self.edge(from.slots, direction) & self.slots.of_rank[usize::from(rank)] {
                let filling = match direction {
                    Direction::Forwards => self.fillings.with(from, slot),
                    Direction::Backwards => self.fillings.without(from, slot),
                };
                let to = self.class(filling, budget)?;
                if !self.reached.contains(&to) {
                    self.reached.push(to);
                }
                budget.spend(self.price)?;
            }
            budget.spend(self.price * (4 + self.reached.len() as u64) / 16)?;
        }
        let entrance = |class: u32| self.classes[class as usize].entrances[direction as usize];
        (self.reached).sort_unstable_by_key(|&class| entrance(class).name);
        let mut last = exit;
        self.exits[exit] = entrance(*self.reached.first().ok_or(Limit::Fault)?);
        for &class in &self.reached[1..] {
            self.exits[last].other = (self.exits.len() - last) as u32;
            last = self.exits.len();
            self.exits.push(entrance(class));
        }
        Ok(())
    }

    /// Tells an exit where those of its class are. They begin as stand-ins, since a search seldom
    /// has a card for each.
    #[inline(never)]
    fn open(&mut self, exit: usize, direction: Direction) -> Result<(), Limit> {
        let name = self.exits[exit].name.unpack();
        let class = self.fillings.class_named(name).ok_or(Limit::Fault)?;
        let entrance = &mut self.classes[class as usize].entrances[direction as usize];
        if entrance.first as usize == ENTRANCE {
            entrance.first = self.exits.len() as u32;
            let stand_in = |rank: usize| Exit {
                name: Packed::pack(class.into()),
                ranks: rank as u16,
                first: STAND_IN,
                ..Exit::default()
            };
            self.exits
                .extend(Few::from_bits(entrance.ranks.into()).iter().map(stand_in));
        }
        self.exits[exit].first = entrance.first;
        if self.exits.len() > MOST_EXITS {
            return Err(Limit::Memory);
        }
        Ok(())
    }

    /// One of the exits of a class that has been entered.
    #[inline(always)]
    pub fn exit(
        &mut self,
        exit: usize,
        direction: Direction,
        budget: &mut Budget,
    ) -> Result<Exit<W>, Limit> {
        if self.exits[exit].first == STAND_IN {
            self.resolve(exit, direction, budget)?;
        }
        Ok(self.exits[exit])
    }

    /// Takes an exit. The class that it leads to then has its own.
    #[inline(always)]
    pub fn enter(&mut self, exit: usize, direction: Direction) -> Result<Exit<W>, Limit> {
        if self.exits[exit].first as usize == ENTRANCE {
            self.open(exit, direction)?;
        }
        Ok(self.exits[exit])
    }

    #[inline(always)]
    pub fn exits(&self) -> &[Exit<W>] {
        &self.exits
    }

    /// Puts the [`ENTRANCE`] where a search of a table starts, and names the class in which it ends.
    pub fn start(
        &mut self,
        layout: &Layout,
        direction: Direction,
        budget: &mut Budget,
    ) -> Result<W::Half, Limit> {
        let mut ends = [
            self.slots.filled(|foundation| layout.height(foundation)),
            self.slots.all,
        ];
        ends.rotate_left(direction as usize);
        let [start, goal] = ends.map(|slots| self.class(self.fillings.of(slots), budget));
        let entrance = |class: u32| self.classes[class as usize].entrances[direction as usize];
        self.exits[ENTRANCE] = entrance(start?);
        Ok(entrance(goal?).name)
    }

    /// Writes a winning line, given in playing order as each card's fan and the name of the class
    /// that it leads to. Each card is played after the fewest transfers that let it lead there.
    pub fn write_moves(
        &self,
        layout: &Layout,
        line: impl Iterator<Item = (u8, u64)>,
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<(), Limit> {
        let (slots, fillings) = (&self.slots, &self.fillings);
        let mut filled = fillings.of(slots.filled(|foundation| layout.height(foundation)));
        let mut left: Vec<&[Rank]> = layout.stacks().collect();
        for (pile, name) in line {
            let class = fillings.class_named(name);
            let card = left[usize::from(pile)]
                .split_off_last()
                .ok_or(Limit::Fault)?;
            let slot_for = |member: Filling<W>| {
                let leads_there =
                    |&slot: &usize| fillings.class_named(fillings.with(member, slot).name) == class;
                let fitting = slots.due(member.slots) & slots.of_rank[card.index()];
                fitting.iter().find(leads_there)
            };
            if slot_for(filled).is_none() {
                let (start, mut spent, mut member) = (filled, Ok(()), 0);
                let enough = |near: Set<W>| {
                    let added = |filling, slot| fillings.with(filling, slot);
                    let taken = |filling, slot| fillings.without(filling, slot);
                    filled = (start.slots - near).iter().fold(start, taken);
                    filled = (near - start.slots).iter().fold(filled, added);
                    (spent, member) = (budget.spend(self.price), member + 1);
                    spent.is_err() || slot_for(filled).is_some()
                };
                let near = (self.transfers).class_until(slots, start.slots, usize::MAX, enough);
                spent?;
                moves.extend(near.way_to(slots, member - 1));
            }
            let slot = slot_for(filled).ok_or(Limit::Fault)?;
            moves.push(slots.lift(pile.into(), slot));
            filled = fillings.with(filled, slot);
        }
        Ok(())
    }
}
