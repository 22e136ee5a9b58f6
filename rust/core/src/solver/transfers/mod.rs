//! Tables with a stock and transfers.
//!
//! A win without transfers stands, so that is looked for first. Otherwise labels no longer hold for
//! good, and a depth-first search goes through the tables themselves, in runs of growing length.
//! Heights that transfers connect are one table to it. It drops each table whose piles could not be
//! cleared even with the stock to hand, and tries to finish the others without another transfer.

#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use super::labelled::by_labels;
use super::line::Line;
use super::memory::Memory;
use crate::model::budget::{Budget, Limit};
use crate::model::words::Word;
use crate::model::{Class, Clear, Clearing, Few, Set, Slots, Transfers};
use crate::random::Random;
use crate::{Move, Table};

/// How many tables the first run visits.
const FIRST_RUN: u64 = 64;
/// The most tables that are remembered, which take about 60 MB, and the largest class.
const MOST_TABLES: usize = 450_000;
const MOST_MEMBERS: usize = 1 << 12;
/// What a visit and a step in clearing the piles count as, in nodes.
const VISIT_NODES: u64 = 40;
const STEP_NODES: u64 = 8;
/// The most steps for clearing the piles of one table, with transfers and without.
const CLEARING_STEPS: u64 = 2_000;
const PLAIN_STEPS: u64 = 100;
/// The nodes for a win without transfers: at first, and from each table on the way.
const FIRST_GLANCE: u64 = 200_000;
const GLANCE: u64 = 500;

/// The name of the foundations' class, and all other cards.
type Key<W> = (Set<W>, Box<[u8]>);

/// What is known of a table.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Won,
    Lost,
    Open,
}

struct Search<'a, 'b, W: Word> {
    memory: &'a mut Memory<W>,
    budget: &'a mut Budget<'b>,
    moves: &'a mut Vec<Move>,
    slots: Slots<W>,
    transfers: Transfers<W>,
    /// Whether tables that cannot be cleared are dropped. Tests switch it off.
    prunes: bool,
    met: FxHashMap<Key<W>, Outcome>,
    random: Random,
    visits_left: u64,
}

/// Whether the table can be won. If so, `moves` says how.
pub(super) fn solve<W: Word>(
    memory: &mut Memory<W>,
    table: &Table,
    prunes: bool,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<bool, Limit> {
    let mut plain = glance(memory, table, FIRST_GLANCE, budget, moves)?;
    if plain == Some(true) {
        return Ok(true);
    }
    let slots = Slots::of(table).0;
    let mut search = Search {
        memory,
        budget,
        moves,
        transfers: Transfers::of(table, &slots),
        slots,
        prunes,
        met: FxHashMap::default(),
        random: Random::new(0),
        visits_left: 0,
    };
    let (mut visits, mut patience) = (FIRST_RUN, FIRST_GLANCE);
    let mut may_block = prunes && !table.can_turn_over();
    loop {
        search.visits_left = visits;
        match search.visit(table, None)? {
            Outcome::Open => visits = visits.saturating_add(visits / 64),
            outcome => return Ok(outcome == Outcome::Won),
        }
        if search.budget.nodes() <= 2 * patience {
            continue;
        }
        // A long search gives more time to the two questions that would end it at once.
        patience = patience.saturating_mul(4);
        let steps = (patience / STEP_NODES).min(MOST_TABLES as u64);
        if may_block {
            let blocked = search.is_blocked(table, Few::below(table.stack_count()), true, steps)?;
            if blocked == Some(true) {
                return Ok(false);
            }
            may_block = blocked.is_none();
        }
        if plain.is_none() {
            plain = glance(search.memory, table, patience, search.budget, search.moves)?;
            if plain == Some(true) {
                return Ok(true);
            }
        }
    }
}

/// Whether the table can be won without transfers, if `nodes` are enough to tell. A win is added
/// to `moves`.
fn glance<W: Word>(
    memory: &mut Memory<W>,
    table: &Table,
    nodes: u64,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<Option<bool>, Limit> {
    let mut plain = *table;
    plain.layout.rules.transfers = false;
    let mut line = Line::new(&plain);
    let won = budget.within(nodes, |budget| by_labels(memory, &plain, budget, &mut line))?;
    moves.extend(line.moves.into_iter().filter(|_| won == Some(true)));
    Ok(won)
}

impl<W: Word> Search<'_, '_, W> {
    /// `last` is the move that led to the table.
    fn visit(&mut self, table: &Table, last: Option<Move>) -> Result<Outcome, Limit> {
        self.budget.spend(VISIT_NODES)?;
        let filled = self.slots.filled(|foundation| table.height(foundation));
        let class = self.transfers.class(&self.slots, filled, MOST_MEMBERS);
        self.budget.spend(class.members.len() as u64)?;
        if class.crowded {
            return Err(Limit::Memory);
        }
        let key = (class.name(), cards_of(table));
        let mut outcome = match self.met.get(&key) {
            Some(Outcome::Lost) => return Ok(Outcome::Lost),
            _ if self.visits_left == 0 => return Ok(Outcome::Open),
            Some(&outcome) => outcome,
            None => self.first_look(table, last)?,
        };
        self.visits_left -= 1;
        if outcome == Outcome::Open {
            outcome = self.try_moves(table, &class)?;
        }
        if self.met.len() == MOST_TABLES {
            self.met.clear();
        }
        self.met.insert(key, outcome);
        Ok(outcome)
    }

    /// What shows without trying the table's moves.
    fn first_look(&mut self, table: &Table, last: Option<Move>) -> Result<Outcome, Limit> {
        if table.can_turn_over() {
            return Ok(if table.is_won() {
                Outcome::Won
            } else {
                Outcome::Open
            });
        }
        if table.stock().is_empty() {
            let won = self.memory.fans.solve(table, self.budget, self.moves)?;
            return Ok(if won { Outcome::Won } else { Outcome::Lost });
        }
        // Pruning: piles that no stock could clear are not cleared by this one. Most new blocks lie
        // in the pile that has just grown, where they are far quicker to find.
        let all = Few::below(table.stack_count());
        let grown = last.and_then(|mv| table.stack_of(mv.target())).map(Few::of);
        for part in grown.into_iter().chain([all]) {
            if self.prunes && self.is_blocked(table, part, true, CLEARING_STEPS)? == Some(true) {
                return Ok(Outcome::Lost);
            }
        }
        let wins = self.is_blocked(table, all, false, PLAIN_STEPS)? == Some(false)
            && glance(self.memory, table, GLANCE, self.budget, self.moves)? == Some(true);
        Ok(if wins { Outcome::Won } else { Outcome::Open })
    }

    /// Whether these stacks cannot be cleared with the stock to hand, if the `most` steps can tell.
    fn is_blocked(
        &mut self,
        table: &Table,
        stacks: Few,
        transfers: bool,
        most: u64,
    ) -> Result<Option<bool>, Limit> {
        let filled = self.slots.filled(|foundation| table.height(foundation));
        let piles = stacks.iter().map(|stack| table.pile(stack));
        let (mut clear, mut steps) = (Clear::new(&self.slots, piles), most);
        clear.transfers = transfers.then_some(self.transfers);
        let clearing = clear.run(filled, &mut steps);
        self.budget.spend(STEP_NODES * (most - steps))?;
        Ok((clearing != Clearing::Undecided).then_some(clearing == Clearing::Impossible))
    }

    fn try_moves(&mut self, table: &Table, class: &Class<W>) -> Result<Outcome, Limit> {
        for (member, mv) in self.ordered_moves(table, class) {
            let (mut after, length) = (*table, self.moves.len());
            for step in class.way_to(&self.slots, member).into_iter().chain([mv]) {
                after.apply(step).expect("the move was listed as legal");
                self.moves.push(step);
            }
            let outcome = self.visit(&after, Some(mv))?;
            if outcome != Outcome::Won {
                self.moves.truncate(length);
            }
            if outcome != Outcome::Lost {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Lost)
    }

    /// Every move but a transfer, with the member of the class that it is made from.
    fn ordered_moves(&mut self, table: &Table, class: &Class<W>) -> Vec<(usize, Move)> {
        let (mut moves, mut there) = (Vec::new(), *table);
        there.layout.rules.transfers = false;
        for (member, &filled) in class.members.iter().enumerate() {
            self.slots.fill(&mut there.layout, filled);
            let own = there
                .moves()
                .into_iter()
                .filter(|mv| member == 0 || mv.builds());
            moves.extend(own.map(|mv| (member, mv)));
        }
        self.random.shuffle(&mut moves);
        let holds_back = self.random.below(4) == 0;
        moves.sort_by_key(|(_, mv)| mv.builds() == holds_back);
        moves
    }
}

/// The cards that are not up. Pruning: piles that can trade places are put in order.
fn cards_of(table: &Table) -> Box<[u8]> {
    let mut lists: Vec<_> = table.piles().collect();
    if table.rules().turns_once() {
        lists.sort_unstable();
    }
    lists.push(table.reserve());
    lists.extend((table.rules().redeals > 0).then(|| table.stock()));
    let list = |cards: &[crate::Rank]| {
        Vec::from_iter(cards.iter().map(|card| card.get()).chain([u8::MAX]))
    };
    lists
        .into_iter()
        .flat_map(list)
        .chain([table.redeals_left()])
        .collect()
}
