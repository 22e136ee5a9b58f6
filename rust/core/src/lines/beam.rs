//! Best lines while cards are still to be dealt: a breadth-first search that keeps only the most
//! promising tables after each move, run ever wider. A run that had to drop none is a proof.

use std::hash::BuildHasher;

use arrayvec::ArrayVec;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::best::{Best, Objective};
use super::bound::Waiting;
use super::natural::tidy;
use crate::model::SortFew;
use crate::model::budget::Budget;
use crate::model::tree::{Line, Tree};
use crate::rules::{MAX_CARDS, MAX_FOUNDATIONS, MAX_PILES};
use crate::{Limit, Limits, Move, Rank, Solver, Table, Verdict};

/// The most tables after one move, the most moves from them, and the most tables in one run.
/// Together they need under 80 MB.
const WIDEST: usize = 1 << 17;
const MOST_CANDIDATES: usize = 1 << 20;
const MOST_TABLES: usize = 1_800_000;
/// What making and judging a table counts as, in nodes.
const TABLE_NODES: u64 = 8;
/// How long the solver may look for a win from one table.
const GLANCE_NODES: u64 = 600;
/// How many tables the solver may fail on, after one move, for each that there is room for.
const MISSES: usize = 6;

pub(super) fn run(start: &Table, best: &mut Best, budget: &mut Budget) -> Result<(), Limit> {
    let counts_moves = best.objective == Objective::Moves
        && start.rules().turns_once()
        && !start.rules().transfers;
    let mut beam = Beam {
        waiting: counts_moves.then(|| Waiting::new(start)),
        solver: Solver::new(),
        best,
        budget,
    };
    let mut width = 1;
    while !beam.is_complete(start, width)? {
        width *= 2;
        if width > WIDEST {
            return Err(Limit::Memory);
        }
    }
    Ok(())
}

struct Beam<'a, 'b> {
    waiting: Option<Waiting>,
    solver: Solver,
    best: &'a mut Best,
    budget: &'a mut Budget<'b>,
}

/// The tables of one run. Each is kept as its line and replayed, which takes a thirtieth of the memory.
struct Run<'a> {
    start: &'a Table,
    tree: Tree,
    /// The last line that led to a table with each hash. A collision can only let a table in twice.
    by_hash: FxHashMap<u32, Line>,
}

impl Run<'_> {
    fn table(&self, line: Line) -> Table {
        let mut table = *self.start;
        for step in self.tree.moves(line) {
            table.apply(step).expect("the move is legal");
        }
        table
    }

    /// Adds a line, unless it leads to a table that the run has met.
    fn extend(&mut self, line: Line, step: Move) -> Option<(Table, Line)> {
        let mut table = self.table(line);
        table.apply(step).expect("the move is legal");
        let hash = FxBuildHasher.hash_one(key(&table)) as u32;
        if self
            .by_hash
            .get(&hash)
            .is_some_and(|&met| key(&self.table(met)) == key(&table))
        {
            return None;
        }
        let line = self.tree.extend(line, step);
        self.by_hash.insert(hash, line);
        Some((table, line))
    }
}

/// A move from one of the tables that were kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// For the shortest win, the fewest moves that a win this way can have. Otherwise 0.
    length: u16,
    disorder: i32,
    parent: Line,
    step: Move,
}

impl Beam<'_, '_> {
    /// Makes one run, and says whether it showed that there is no better line.
    fn is_complete(&mut self, start: &Table, width: usize) -> Result<bool, Limit> {
        let mut run = Run {
            start,
            tree: Tree::default(),
            by_hash: FxHashMap::default(),
        };
        let mut layer: Vec<Line> = vec![0];
        // The fewest moves that a win through any dropped table can have.
        let mut dropped = None;
        for played in 1.. {
            let (mut kept, mut doubtful) = (Vec::new(), Vec::new());
            let mut misses = 0;
            let mut drop =
                |length: usize| dropped = Some(dropped.map_or(length, |least| length.min(least)));
            for candidate in self.candidates(&run, &layer, played)? {
                let length = usize::from(candidate.length);
                if kept.len() == width || misses > MISSES * width {
                    drop(length);
                    break;
                }
                self.budget.spend(TABLE_NODES)?;
                if self.is_too_long(length) {
                    continue;
                }
                let Some((table, line)) = run.extend(candidate.parent, candidate.step) else {
                    continue;
                };
                self.best
                    .offer(table.cards_up(), played, || run.tree.moves(line));
                match self.glance(start, &table, played, || run.tree.moves(line))? {
                    Verdict::Winnable => kept.push(line),
                    Verdict::Unwinnable => misses += 1,
                    Verdict::Unknown => {
                        misses += 1;
                        if doubtful.len() < width {
                            doubtful.push((length, line));
                        } else {
                            drop(length);
                        }
                    }
                }
                if line as usize > MOST_TABLES {
                    return Err(Limit::Memory);
                }
            }
            for (length, entry) in doubtful {
                if kept.len() < width {
                    kept.push(entry)
                } else {
                    drop(length)
                }
            }
            layer = kept;
            if layer.is_empty() || self.best.has_top_score() {
                break;
            }
        }
        Ok(self.best.has_top_score() || dropped.is_none_or(|length| self.is_too_long(length)))
    }

    fn is_too_long(&self, length: usize) -> bool {
        self.best.objective == Objective::Moves && length >= self.best.moves.len()
    }

    /// The moves from a layer that may lead to a better line, the most promising first.
    fn candidates(
        &mut self,
        run: &Run<'_>,
        layer: &[Line],
        played: usize,
    ) -> Result<Vec<Candidate>, Limit> {
        let mut candidates = Vec::new();
        for &parent in layer {
            let before = run.table(parent);
            for step in before.moves() {
                self.budget.spend(TABLE_NODES)?;
                let mut table = before;
                table.apply(step).expect("the move is legal");
                let mut length = 0;
                if self.best.objective == Objective::Moves {
                    length = played + table.cards_in_all() - table.cards_up();
                }
                if let Some(waiting) = &mut self.waiting {
                    length += waiting.fewest(&table, self.budget)?;
                }
                if candidates.len() == MOST_CANDIDATES {
                    return Err(Limit::Memory);
                }
                if !self.is_too_long(length) {
                    candidates.push(Candidate {
                        length: length as u16,
                        disorder: disorder(&table),
                        parent,
                        step,
                    });
                }
            }
        }
        candidates.sort_unstable();
        Ok(candidates)
    }

    /// For the shortest win, whether the solver wins from here at once. Each such win is offered.
    /// For the highest score every table is worth keeping, and counts as winnable.
    fn glance(
        &mut self,
        start: &Table,
        table: &Table,
        played: usize,
        line: impl Fn() -> Vec<Move>,
    ) -> Result<Verdict, Limit> {
        if self.best.objective == Objective::Score {
            return Ok(Verdict::Winnable);
        }
        let limits = Limits {
            max_nodes: Some(GLANCE_NODES),
            ..Limits::default()
        };
        let solution = self.solver.solve(table, &limits);
        if solution.verdict == Verdict::Winnable
            && played + solution.moves.len() <= self.best.moves.len() + 1
        {
            let moves = tidy(start, &[line(), solution.moves].concat());
            self.best.offer(self.best.all, moves.len(), || moves);
        }
        self.budget.spend(solution.nodes + TABLE_NODES)?;
        Ok(solution.verdict)
    }
}

/// How badly the table stands, among tables that took equally many moves.
///
/// A card's *wait* is how many cards must go up before a foundation needs it. A card is in the way
/// if it lies on one that waits less.
fn disorder(table: &Table) -> i32 {
    let mut waits = [i32::MAX; Rank::COUNT];
    for f in 0..table.foundation_count() {
        for (wait, rank) in (0..).zip(table.unbuilt(f)) {
            waits[rank.index()] = waits[rank.index()].min(wait);
        }
    }
    let mut disorder = 3 * table.stock().len() as i32 - 20 * table.cards_up() as i32;
    for pile in table.stacks() {
        let mut least = i32::MAX;
        for card in pile {
            let wait = waits[card.index()];
            if wait >= least {
                disorder += wait - least + 2;
            }
            least = least.min(wait);
        }
    }
    disorder
}

/// The whole table. Piles that can trade places are put in order.
fn key(table: &Table) -> ArrayVec<u8, { MAX_FOUNDATIONS + MAX_PILES + MAX_CARDS + 1 }> {
    let mut piles: ArrayVec<&[Rank], MAX_PILES> = table.piles().collect();
    if table.rules().turns_once() {
        piles.sort_few();
    }
    piles.push(table.reserve());
    let mut key = ArrayVec::from_iter([table.redeals_left()]);
    key.extend((0..table.foundation_count()).map(|f| table.height(f) as u8));
    key.extend(piles.iter().map(|pile| pile.len() as u8));
    key.extend(
        piles
            .into_iter()
            .flatten()
            .chain(table.stock())
            .map(|card| card.get()),
    );
    key
}
