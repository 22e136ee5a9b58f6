//! Tables with no stock, or none left: cards only leave the piles, here called fans.
//!
//! One complete search does everything, in runs of growing length. Short runs with shaken move
//! orders find wins. Runs go forwards and backwards by turns, because a loss that lies in the last
//! few cards shows at once backwards and only after millions of states forwards.

mod classes;
mod dead_ends;
mod fillings;
mod locks;
mod outline;
mod search;
mod stacks;
#[cfg(test)]
mod tests;
mod transfers;
mod worth;

use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use crate::random::Random;
use crate::{Layout, Move};
use classes::Classes;
use dead_ends::DeadEnds;
use fillings::has_few_fillings;
use locks::is_locked;
use outline::outlines;
use search::{Run, Step, search, write_moves};
use stacks::{Direction, Sides};
use transfers::{Course, Path};

/// The length of the first run.
const FIRST_RUN: u64 = 72;
/// The first try, which wins most tables. It makes no transfers, which are harder to follow.
const QUICK_NODES: u64 = 400;
/// The length of the first turn of a search. Each later one is twice as long, and between turns
/// the outlines get a multiple of its square root, since most that show a loss do so at once.
const FIRST_TURN: u64 = 3_000;
const OUTLINE_SHARE: u64 = 5;
/// What making an outline counts as, and the most that is spent on deciding one.
const OUTLINE_NODES: u64 = 300;
const MOST_FOR_AN_OUTLINE: u64 = 10_000;

/// Working memory, kept from one table to the next so that a quick solve allocates nothing.
pub(super) struct Memory<W: Word> {
    dead: [DeadEnds<W>; 2],
    line: Each<W, Step<W>>,
    sides: [Sides<W>; 2],
    path: Path<W>,
    classes: Option<Box<Classes<W>>>,
    /// Whether it may meet the same foundations again, so that their classes are worth keeping.
    lasting: bool,
}

impl<W: Word> Default for Memory<W> {
    fn default() -> Self {
        Self {
            dead: Default::default(),
            line: Each::of(Step::default()),
            sides: Default::default(),
            path: Path::default(),
            classes: None,
            lasting: true,
        }
    }
}

/// The runs to make, without end.
struct Runs {
    made: u64,
    nodes: u64,
    random: Random,
}

impl Runs {
    fn new() -> Self {
        Self {
            made: 0,
            nodes: FIRST_RUN,
            random: Random::new(0),
        }
    }

    /// The next run's direction, length and dice.
    #[inline(always)]
    fn next<W: Word>(&mut self, dead: &[DeadEnds<W>; 2]) -> (Direction, u64, u64) {
        // The direction whose dead ends come sooner has fewer states to go through, so it gets
        // two runs in three.
        let backwards = match (self.made, self.made % 3) {
            (0 | 1, side) => side == 1,
            (_, turn) => (dead[1].mean_depth() < dead[0].mean_depth()) != (turn == 2),
        };
        let direction = Direction::BOTH[usize::from(backwards)];
        let dice = if self.made < 2 {
            0
        } else {
            self.random.next_u64() | 1
        };
        // Dead ends are remembered, so starting again costs a proof little, and it finds more wins.
        let growth = self.nodes / if self.made <= 10 { 8 } else { 64 };
        (self.made, self.nodes) = (self.made + 1, self.nodes.saturating_add(growth));
        (direction, self.nodes, dice)
    }
}

impl<W: Word> Memory<W> {
    fn forget(&mut self) {
        self.dead.iter_mut().for_each(DeadEnds::clear);
    }

    /// Whether the table can be won with no transfer, or `None` after `most` nodes.
    fn without_transfers(
        &mut self,
        table: &Layout,
        (runs, most): (&mut Runs, u64),
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<Option<bool>, Limit> {
        let until = budget.nodes().saturating_add(most);
        let mut is_entered = [false; 2];
        loop {
            let (direction, nodes, dice) = runs.next(&self.dead);
            let side = direction as usize;
            if !std::mem::replace(&mut is_entered[side], true) {
                self.sides[side].renew(table, direction, true);
            }
            let (sides, dead) = (&self.sides[side], &mut self.dead[side]);
            let won = search(Run { dead, nodes, dice }, sides, &mut self.line, budget)?;
            if won == Some(true) {
                write_moves(table, (sides, direction), &self.line, moves);
            }
            if won.is_some() || budget.nodes() > until {
                return Ok(won);
            }
        }
    }

    /// Whether the table can be won with transfers, or `None` after `most` nodes.
    #[cold]
    fn with_transfers(
        &mut self,
        table: &Layout,
        (runs, most): (&mut Runs, u64),
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<Option<bool>, Limit> {
        let until = budget.nodes().saturating_add(most);
        let mut courses = [None, None];
        let classes = Classes::recall(self.classes.take(), table, self.lasting);
        let classes = self.classes.insert(classes);
        loop {
            let (direction, nodes, dice) = runs.next(&self.dead);
            let side = direction as usize;
            let course = courses[side].get_or_insert_with(|| {
                self.sides[side].renew(table, direction, true);
                Course::new(&self.sides[side], direction)
            });
            let (fans, goal) = (
                &self.sides[side].fans,
                classes.start(table, direction, budget)?,
            );
            let run = Run {
                dead: &mut self.dead[side],
                nodes,
                dice,
            };
            let won =
                transfers::search(run, (fans, course), (classes, goal), &mut self.path, budget)?;
            if won == Some(true) {
                let line = self.path.line((fans, direction), classes.exits());
                classes.write_moves(table, line, budget, moves)?;
            }
            if won.is_some() || budget.nodes() > until {
                return Ok(won);
            }
        }
    }

    /// Whether the table can be won under its rules, or `None` after `most` nodes.
    fn decide(
        &mut self,
        table: &Layout,
        (runs, most): (&mut Runs, u64),
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<Option<bool>, Limit> {
        if table.rules().transfers {
            self.with_transfers(table, (runs, most), budget, moves)
        } else {
            self.without_transfers(table, (runs, most), budget, moves)
        }
    }

    fn try_everything(
        &mut self,
        table: &Layout,
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<bool, Limit> {
        let (transfers, mut runs, mut turn) = (table.rules().transfers, Runs::new(), FIRST_TURN);
        match self.without_transfers(table, (&mut runs, QUICK_NODES), budget, moves)? {
            Some(won) if won || !transfers => return Ok(won),
            _ if is_locked::<W>(table) => return Ok(false),
            _ => {}
        }
        if transfers {
            self.forget();
            runs = Runs::new();
        }
        // With many fillings, even the first class may be too large to list.
        let crowded = transfers && !has_few_fillings(table);
        let mut untried = None;
        loop {
            if crowded || turn > FIRST_TURN {
                let nodes = if crowded {
                    u64::MAX
                } else {
                    OUTLINE_SHARE * turn.isqrt()
                };
                if any_is_lost::<W>(
                    untried.get_or_insert_with(|| outlines(table)),
                    nodes,
                    budget,
                )? {
                    return Ok(false);
                }
            }
            if let Some(won) = self.decide(table, (&mut runs, turn), budget, moves)? {
                return Ok(won);
            }
            turn = turn.saturating_mul(2);
        }
    }

    /// Whether the table can be won without a reshuffle. If so, `moves` says how.
    pub fn solve(
        &mut self,
        table: &Layout,
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<bool, Limit> {
        let outcome = self.try_everything(table, budget, moves);
        self.forget();
        let is_full = outcome == Err(Limit::Memory);
        (self.classes).take_if(|classes| !classes.are_kept() || is_full);
        outcome
    }
}

/// Tries some outlines, for about this many nodes.
#[cold]
fn any_is_lost<W: Word>(
    outlines: &mut impl Iterator<Item = Layout>,
    nodes: u64,
    budget: &mut Budget,
) -> Result<bool, Limit> {
    let until = budget.nodes().saturating_add(nodes);
    let mut memory = Memory {
        lasting: false,
        ..Memory::<W>::default()
    };
    while budget.nodes() < until
        && let Some(outline) = outlines.next()
    {
        budget.spend(OUTLINE_NODES)?;
        let effort = (&mut Runs::new(), nodes.min(MOST_FOR_AN_OUTLINE));
        if memory.decide(&outline, effort, budget, &mut Vec::new())? == Some(false) {
            return Ok(true);
        }
        memory.forget();
    }
    Ok(false)
}
