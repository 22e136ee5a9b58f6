//! Records facts, with all that plainly follows from each, and can say why each is known.
//!
//! The order of the slots is kept closed under transitivity, a set at a time. Only the fact that
//! set off such a step is an *event* with a reason of its own. The others are explained on demand.

use multiversion::multiversion;

use super::facts::Kind::{self, Apart, Before, Early, Late, Off, On, Share, Up, Waits};
use super::facts::{Fact, Facts, Known};
use crate::model::words::{Each, UpTo, Word};
use crate::model::{Few, Set};
use crate::solver::stock::problem::Problem;

/// The facts in [`Trail::conflict`] cannot all hold.
pub(super) struct Conflict;
pub(super) type Outcome = Result<(), Conflict>;

#[derive(Clone, Copy)]
enum Reason {
    /// A range of [`Trail::premises`]. A guess has none.
    Premises(u32, u32),
    /// This slot, which is filled earlier, waits as long. Or it is filled later, and is up as soon.
    Neighbour(u8),
    /// This slot's card comes that late.
    Card(u8),
}

#[derive(Clone, Copy)]
struct Event<W: Word> {
    fact: Fact<W>,
    level: u16,
    reason: Reason,
}

pub(super) struct Trail<'a, W: Word> {
    pub problem: &'a Problem<'a, W>,
    /// The cards of each open slot's rank.
    pub cards: Each<W, Set<W>>,
    pub counts_piles: bool,
    pub known: Known<W>,
    /// What was known before each guess, and how many events and premises there were.
    saved: Vec<(Known<W>, usize, usize)>,
    level: usize,
    events: Vec<Event<W>>,
    premises: Vec<Fact<W>>,
    /// The event that made each fact known, under a count of the times that the search went back.
    stamps: Box<[u32]>,
    epoch: u32,
    /// The facts that some clause waits for, and those of them that are newly known.
    pub watched: Facts<W>,
    pub news: Vec<Fact<W>>,
    /// The slots and the ranks about which more may now be deduced.
    pub stale_slots: Set<W>,
    pub stale_ranks: Few,
    /// The stale slot that was looked at last.
    pub swept: usize,
    pub conflict: Vec<Fact<W>>,
    /// How many events there have ever been.
    pub work: u64,
}

impl<'a, W: Word> Trail<'a, W> {
    /// Each event makes a new fact known, so there are fewer than this many at a time.
    const EVENTS: u32 = 4 * (W::WIDTH * W::WIDTH) as u32;

    /// Starts from what the foundations' order and the cards' ranks say.
    pub fn new(problem: &'a Problem<'a, W>, counts_piles: bool) -> Self {
        let (slots, open) = (problem.slots, problem.open());
        let of_rank: [Set<W>; 16] = std::array::from_fn(|rank| problem.cards_of(rank as u8));
        let cards = Each::from_fn(|slot| of_rank[usize::from(slots.rank[slot])]);
        let mut known = Known {
            facts: Facts::default(),
            earlier: Each::of(Set::EMPTY),
            from: UpTo::of(Set::EMPTY),
            under: UpTo::of(Set::EMPTY),
            placed: Set::EMPTY,
        };
        known.facts.insert(Fact::truth());
        for slot in open {
            let (first, last) = (cards[slot].lowest(), cards[slot].highest());
            known.earlier[slot] = slots.row(slot) & open & Set::below(slot + 1);
            let firsts = known.earlier[slot]
                .iter()
                .map(|slot| cards[slot].lowest() + 1);
            let dealt = firsts.fold(problem.laid, usize::max);
            *known.facts.row_mut(Before, slot) = slots.row(slot) - Set::below(slot);
            *known.facts.row_mut(Late, slot) = Set::of(first);
            *known.facts.row_mut(Waits, slot) = Set::below(dealt);
            *known.facts.row_mut(Up, slot) = !Set::below(problem.cards);
            let (from, under) = (&mut known.from[..=first], &mut known.under[last + 1..]);
            for slots in from.iter_mut().chain(under) {
                *slots |= Set::of(slot);
            }
        }
        let start = Event {
            fact: Fact::truth(),
            level: 0,
            reason: Reason::Premises(0, 0),
        };
        Self {
            problem,
            cards,
            counts_piles,
            known,
            saved: Vec::new(),
            level: 0,
            events: vec![start],
            premises: Vec::new(),
            stamps: vec![0; Fact::<W>::COUNT].into(),
            epoch: 0,
            watched: Facts::default(),
            news: Vec::new(),
            stale_slots: open,
            stale_ranks: open
                .iter()
                .map(|slot| usize::from(slots.rank[slot]))
                .collect(),
            swept: 0,
            conflict: Vec::new(),
            work: 0,
        }
    }

    #[inline(always)]
    pub fn knows(&self, fact: Fact<W>) -> bool {
        self.known.facts.has(fact)
    }

    #[inline(always)]
    pub fn row(&self, kind: Kind, row: usize) -> Set<W> {
        self.known.facts.row(kind, row)
    }

    /// That a slot's card has at least this time.
    #[inline(always)]
    pub fn late(&self, slot: usize, time: usize) -> Fact<W> {
        let card = (self.cards[slot] - Set::below(time)).first();
        card.map_or(!Fact::truth(), |card| Late.of(slot, card))
    }

    /// That a slot's card has less than this time.
    #[inline(always)]
    pub fn early(&self, slot: usize, time: usize) -> Fact<W> {
        self.late(slot, time).opposite()
    }

    /// The first and the last card that a slot may still take.
    #[inline(always)]
    pub fn bounds(&self, slot: usize) -> (usize, usize) {
        let last = (self.cards[slot] - self.row(Early, slot)).highest();
        (self.row(Late, slot).highest(), last)
    }

    /// How many guesses stand.
    #[inline(always)]
    pub fn level(&self) -> usize {
        self.level
    }

    #[inline(always)]
    fn event_of(&self, fact: Fact<W>) -> usize {
        (self.stamps[fact.index()] % Self::EVENTS) as usize
    }

    /// How many guesses stood when a known fact became known.
    #[inline(always)]
    pub fn level_of(&self, fact: Fact<W>) -> usize {
        self.events[self.event_of(fact)].level.into()
    }

    /// A number for a known fact that is greater than those of the facts that explain it.
    #[inline(always)]
    pub fn age(&self, fact: Fact<W>) -> u32 {
        let event = self.event_of(fact);
        2 * event as u32 + u32::from(self.events[event].fact != fact)
    }

    /// The fact or its opposite, whichever was known last. The fact itself if neither ever was.
    #[inline(always)]
    pub fn as_before(&self, fact: Fact<W>) -> Fact<W> {
        if self.stamps[(!fact).index()] > self.stamps[fact.index()] {
            !fact
        } else {
            fact
        }
    }

    #[inline(always)]
    pub fn guess(&mut self, fact: Fact<W>) -> Outcome {
        let marks = (self.events.len(), self.premises.len());
        match self.saved.get_mut(self.level) {
            Some(saved) => (saved.0, saved.1, saved.2) = (self.known, marks.0, marks.1),
            None => self.saved.push((self.known, marks.0, marks.1)),
        }
        self.level += 1;
        self.deduce(fact, [])
    }

    /// Takes back all guesses but the first `level`.
    pub fn go_back(&mut self, level: usize) {
        if level < self.level {
            let (known, events, premises) = &self.saved[level];
            self.known = *known;
            self.events.truncate(*events);
            self.premises.truncate(*premises);
            self.news.clear();
            (self.stale_slots, self.stale_ranks) = (Set::EMPTY, Set::EMPTY);
            (self.level, self.epoch) = (level, self.epoch.wrapping_add(Self::EVENTS));
        }
    }

    /// Records a fact that follows from some known ones.
    #[inline(always)]
    pub fn deduce(
        &mut self,
        fact: Fact<W>,
        premises: impl IntoIterator<Item = Fact<W>>,
    ) -> Outcome {
        if self.knows(fact) {
            return Ok(());
        }
        let first = self.premises.len();
        self.premises.extend(premises);
        debug_assert!(
            self.premises[first..]
                .iter()
                .all(|&premise| self.knows(premise))
        );
        self.record(
            fact,
            Reason::Premises(first as u32, self.premises.len() as u32),
        )
    }

    #[inline(always)]
    fn record_if_new(&mut self, fact: Fact<W>, reason: Reason) -> Outcome {
        if self.knows(fact) {
            Ok(())
        } else {
            self.record(fact, reason)
        }
    }

    #[cold]
    fn fail(&mut self, event: Event<W>) -> Outcome {
        let mut conflict = std::mem::take(&mut self.conflict);
        conflict.clear();
        conflict.push(!event.fact);
        self.explain_by(event, event.fact, &mut conflict);
        self.conflict = conflict;
        Err(Conflict)
    }

    /// Adds facts to a row, as part of the last event.
    #[inline(always)]
    fn add(&mut self, kind: Kind, row: usize, columns: Set<W>) {
        let new = columns - self.row(kind, row);
        *self.known.facts.row_mut(kind, row) |= new;
        let stamp = self.epoch | (self.events.len() - 1) as u32;
        for column in new {
            self.stamps[kind.of::<W>(row % W::WIDTH, column).index()] = stamp;
        }
        for column in new & self.watched.row(kind, row) {
            self.news.push(kind.of(row % W::WIDTH, column));
        }
    }

    /// Enters a fact about two slots both ways round.
    #[inline(always)]
    fn add_pair(&mut self, kind: Kind, a: usize, b: usize) {
        let fact = kind.between(a, b);
        *self.known.facts.row_mut(kind, a) |= Set::of(b);
        *self.known.facts.row_mut(kind, b) |= Set::of(a);
        self.stamps[fact.index()] = self.epoch | (self.events.len() - 1) as u32;
        if self.watched.has(fact) {
            self.news.push(fact);
        }
    }

    #[inline(always)]
    fn record(&mut self, fact: Fact<W>, reason: Reason) -> Outcome {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        #[inline(never)]
        fn with_bit_instructions<'a, W: Word>(
            trail: &mut Trail<'a, W>,
            fact: Fact<W>,
            reason: Reason,
        ) -> Outcome {
            trail.enter(fact, reason)
        }
        with_bit_instructions(self, fact, reason)
    }

    #[inline(always)]
    fn enter(&mut self, fact: Fact<W>, reason: Reason) -> Outcome {
        let level = self.level as u16;
        let event = Event {
            fact,
            level,
            reason,
        };
        if self.knows(!fact) {
            return self.fail(event);
        }
        self.events.push(event);
        self.work += 1;
        let (kind, row, column) = fact.parts();
        match kind {
            Late | Early => return self.bound_card(kind, row, column),
            Waits => {
                for slot in self.row(Before, row) {
                    if !self.row(Waits, slot).contains(column) {
                        self.add(Waits, slot, Set::below(column + 1));
                        self.stale_slots |= Set::of(slot);
                    }
                }
            }
            Up => {
                for slot in self.known.earlier[row] {
                    if !self.row(Up, slot).contains(column) {
                        self.add(Up, slot, !Set::below(column));
                        self.stale_slots |= Set::of(slot);
                    }
                }
            }
            Share | Apart => {
                self.add_pair(kind, row, column);
                self.stale_slots |= Set::of(row) | Set::of(column);
            }
            On => return self.place(column, row),
            Off => {
                self.add(Off, row, Set::of(column));
                let piles = Set::below(self.problem.piles);
                let left: Few = piles
                    .iter()
                    .filter(|&pile| !self.row(Off, pile).contains(column))
                    .collect();
                if left.rest().is_empty() {
                    let others = (piles - left).iter().map(|pile| Off.of(pile, column));
                    return self.deduce(On.of(left.lowest(), column), others);
                }
            }
            Before => return self.order(row, column),
        }
        Ok(())
    }

    #[inline(always)]
    fn bound_card(&mut self, kind: Kind, slot: usize, card: usize) -> Outcome {
        let (first, last) = self.bounds(slot);
        self.stale_slots |= self.known.earlier[slot] | self.row(Share, slot);
        self.stale_ranks |= Set::of(self.problem.slots.rank[slot].into());
        let enter = |slots: &mut Set<W>| *slots |= Set::of(slot);
        if kind == Late {
            self.add(Late, slot, self.cards[slot] & Set::below(card + 1));
            self.known.from[first + 1..=card].iter_mut().for_each(enter);
            self.record_if_new(Waits.of(slot, card), Reason::Card(slot as u8))
        } else {
            self.add(Early, slot, self.cards[slot] - Set::below(card));
            let new_last = self.bounds(slot).1;
            self.known.under[new_last + 1..=last]
                .iter_mut()
                .for_each(enter);
            Ok(())
        }
    }

    #[inline(always)]
    fn place(&mut self, slot: usize, pile: usize) -> Outcome {
        let (mates, alone) = (self.row(On, pile), Set::of(slot));
        for other in 0..self.problem.piles {
            self.add(if other == pile { On } else { Off }, other, alone);
        }
        if let Some(rival) = (mates & self.row(Apart, slot)).first() {
            self.conflict.clear();
            self.conflict.extend([
                On.of(pile, slot),
                On.of(pile, rival),
                Apart.between(slot, rival),
            ]);
            return Err(Conflict);
        }
        let new = mates - self.row(Share, slot);
        new.iter().for_each(|mate| self.add_pair(Share, slot, mate));
        self.known.placed |= alone;
        self.stale_slots |= new | alone;
        Ok(())
    }

    #[inline(always)]
    fn order(&mut self, first: usize, second: usize) -> Outcome {
        let (earlier, later) = (self.known.earlier[first], self.row(Before, second));
        let (new_earlier, new_later) = (
            earlier - self.known.earlier[second],
            later - self.row(Before, first),
        );
        new_earlier
            .iter()
            .for_each(|slot| self.add(Before, slot, later));
        new_later
            .iter()
            .for_each(|slot| self.known.earlier[slot] |= earlier);
        self.stale_slots |= new_earlier;
        let dealt = self.row(Waits, first).highest();
        self.record_if_new(Waits.of(second, dealt), Reason::Neighbour(first as u8))?;
        match self.row(Up, second).first() {
            Some(time) => self.record_if_new(Up.of(first, time), Reason::Neighbour(second as u8)),
            None => Ok(()),
        }
    }

    /// Adds to `into` some older facts from which a known fact follows. A guess has none.
    #[inline(always)]
    pub fn explain(&self, fact: Fact<W>, into: &mut Vec<Fact<W>>) {
        self.explain_by(self.events[self.event_of(fact)], fact, into);
    }

    #[inline(always)]
    fn explain_by(&self, event: Event<W>, fact: Fact<W>, into: &mut Vec<Fact<W>>) {
        let ((kind, row, column), (_, a, b)) = (fact.parts(), event.fact.parts());
        match (event.reason, kind) {
            (Reason::Card(slot), _) => {
                into.extend([self.late(slot.into(), column), Before.of(slot.into(), row)]);
            }
            (Reason::Neighbour(slot), Waits) => {
                into.extend([Waits.of(slot.into(), column), Before.of(slot.into(), row)]);
            }
            (Reason::Neighbour(slot), _) => {
                into.extend([Up.of(slot.into(), column), Before.of(row, slot.into())]);
            }
            (Reason::Premises(first, end), _) if fact == event.fact => {
                into.extend_from_slice(&self.premises[first as usize..end as usize]);
            }
            (_, Waits) => into.extend([event.fact, Before.of(a, row)]),
            (_, Up) => into.extend([event.fact, Before.of(row, a)]),
            (_, Before) => into.extend([event.fact, Before.of(row, a), Before.of(b, column)]),
            (_, Share) => into.extend([On.of(a, row), On.of(a, column)]),
            (_, Late | Early | Apart | On | Off) => into.push(event.fact),
        }
    }
}
