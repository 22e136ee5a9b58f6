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

use crate::model::Set;
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use crate::random::Random;
use crate::{Layout, Move};
use classes::Classes;
use dead_ends::DeadEnds;
use fillings::has_few_fillings;
use locks::is_locked;
use outline::outlines;
use search::{Run, Step, search};
use stacks::{Direction, Sides, Stacks};
use transfers::{Choice, Course};

/// The length of the first run.
const FIRST_RUN: u64 = 72;
/// The first try, which wins most tables. It makes no transfers, which are harder to follow.
const QUICK_NODES: u64 = 400;
/// The length of the first turn of a search. Each later one is twice as long, and between turns
/// the outlines get a multiple of its square root, since most that show a loss do so at once.
const FIRST_TURN: u64 = 3_000;
const OUTLINE_SHARE: u64 = 7;
/// What making an outline counts as, and the most that is spent on deciding one.
const OUTLINE_NODES: u64 = 300;
const MOST_FOR_AN_OUTLINE: u64 = 10_000;

/// Working memory, kept from one table to the next so that a quick solve allocates nothing.
pub(super) struct Memory<W: Word> {
    dead: [DeadEnds<W>; 2],
    line: Each<W, Step<W>>,
    sides: [Sides<W>; 2],
    choices: Vec<Choice<W>>,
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
            choices: Vec::new(),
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
    fn next(&mut self) -> (Direction, u64, u64) {
        let direction = Direction::BOTH[(self.made % 2) as usize];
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
    /// The winning line in playing order, as each card's fan and the foundations' state before
    /// and after it.
    fn line<'a>(
        &'a self,
        fans: &'a Stacks<W>,
        direction: Direction,
    ) -> impl Iterator<Item = (u8, W, W)> + 'a {
        let cards = fans.all().len();
        (0..cards).map(move |index| {
            let step = &self.line[if direction == Direction::Forwards {
                index
            } else {
                cards - 1 - index
            } % W::WIDTH];
            let fan = fans.stack[usize::from(step.card) % W::WIDTH];
            match direction {
                Direction::Forwards => (fan, step.before, step.after),
                Direction::Backwards => (fan, step.after, step.before),
            }
        })
    }

    fn run(&mut self, (direction, nodes, dice): (Direction, u64, u64)) -> Run<'_, W> {
        Run {
            dead: &mut self.dead[direction as usize],
            line: &mut self.line,
            nodes,
            dice,
        }
    }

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
            let (direction, nodes, dice) = runs.next();
            let side = direction as usize;
            if !std::mem::replace(&mut is_entered[side], true) {
                self.sides[side].renew(table, direction, true);
            }
            let (Sides { fans, needs }, dead, line) =
                (&self.sides[side], &mut self.dead[side], &mut self.line);
            let won = search(
                Run {
                    dead,
                    line,
                    nodes,
                    dice,
                },
                fans,
                needs,
                budget,
            )?;
            if won == Some(true) {
                let play = |(pile, before, after): (u8, W, W)| {
                    table.lift(pile, needs.stack[Set::from_bits(before ^ after).highest()])
                };
                moves.extend(self.line(fans, direction).map(play));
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
        let mut classes = Classes::recall(self.classes.take(), table, self.lasting);
        let mut choices = std::mem::take(&mut self.choices);
        let mut run_once = || {
            let run @ (direction, ..) = runs.next();
            let course = courses[direction as usize]
                .get_or_insert_with(|| Course::new(Sides::of(table, direction), direction));
            let ends = classes.ends(table, direction, budget)?;
            let won = transfers::search(
                self.run(run),
                course,
                &mut classes,
                ends,
                &mut choices,
                budget,
            )?;
            if won == Some(true) {
                let line = self
                    .line(&course.fans, direction)
                    .map(|(fan, _, after)| (fan, after.folded()));
                classes.write_moves(table, line, budget, moves)?;
            }
            Ok((won.is_some() || budget.nodes() > until).then_some(won))
        };
        let outcome = loop {
            if let Some(outcome) = run_once().transpose() {
                break outcome;
            }
        };
        (self.classes, self.choices) = (Some(classes), choices);
        outcome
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
        self.classes.take_if(|classes| !classes.are_kept());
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
