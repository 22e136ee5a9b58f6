//! Tables with no stock, or none left: cards only leave the piles, here called fans.
//!
//! One complete search does everything, in runs of growing length. Short runs with shaken move
//! orders find wins. Runs go forwards and backwards by turns, because a loss that lies in the last
//! few cards shows at once backwards and only after millions of states forwards.

mod classes;
mod dead_ends;
mod search;
mod stacks;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use crate::model::Transfers;
use crate::model::budget::{Budget, Limit};
use crate::{MAX_FOUNDATIONS, MAX_PILES, Move, Random, Rank, Table};
use classes::Classes;
use dead_ends::DeadEnds;
use search::{Run, Step, search};
use stacks::{Direction, Stacks};

/// The length of the first run.
const FIRST_RUN: u64 = 72;
/// Transfers make each node dearer and the moves harder to follow, so this many nodes are spent on
/// winning without them first.
const NODES_WITHOUT_TRANSFERS: u64 = 10_000;

/// Working memory, kept from one table to the next so that a quick solve allocates nothing.
pub(super) struct Memory {
    dead: [DeadEnds; 2],
    line: [Step; 64],
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            dead: Default::default(),
            line: [Step::default(); 64],
        }
    }
}

/// The fans and the foundations' needs, as one direction uses them up.
#[inline(always)]
fn stacks(table: &Table, direction: Direction) -> (Stacks, Stacks) {
    let fans: ArrayVec<&[Rank], MAX_PILES> = table.piles().collect();
    let needs: ArrayVec<&[Rank], MAX_FOUNDATIONS> = (0..table.foundation_count())
        .map(|f| &table.sequence(f)[table.height(f)..])
        .collect();
    (
        Stacks::new(&fans, direction == Direction::Backwards),
        Stacks::new(&needs, direction == Direction::Forwards),
    )
}

/// The runs to make, without end: each one's direction, length and dice.
fn runs() -> impl Iterator<Item = (Direction, u64, u64)> {
    let mut random = Random::new(0);
    let mut nodes = FIRST_RUN;
    (0u64..).map(move |run| {
        let direction = if run % 2 == 0 {
            Direction::Forwards
        } else {
            Direction::Backwards
        };
        nodes = nodes.saturating_add(nodes / 8);
        (
            direction,
            nodes,
            if run < 2 { 0 } else { random.next_u64() | 1 },
        )
    })
}

impl Memory {
    /// The winning line in playing order, as fans and ways.
    fn line<'a>(
        &'a self,
        fans: &'a Stacks,
        direction: Direction,
    ) -> impl Iterator<Item = (u8, u32)> + 'a {
        let cards: usize = fans.of_rank.iter().map(|cards| cards.len()).sum();
        (0..cards).map(move |index| {
            let step = &self.line[if direction == Direction::Forwards {
                index
            } else {
                cards - 1 - index
            } & 63];
            (fans.stack[usize::from(step.card & 63)], step.way)
        })
    }

    fn run<'a>(
        &'a mut self,
        fans: &'a Stacks,
        (direction, nodes, dice): (Direction, u64, u64),
    ) -> Run<'a> {
        Run {
            fans,
            dead: &mut self.dead[direction as usize],
            line: &mut self.line,
            nodes,
            dice,
            spare_lone_cards: true,
        }
    }

    fn forget(&mut self) {
        self.dead.iter_mut().for_each(DeadEnds::clear);
    }

    /// Whether the table can be won with no transfer, or `None` after `most` nodes.
    fn without_transfers(
        &mut self,
        table: &Table,
        most: u64,
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<Option<bool>, Limit> {
        let mut forwards = stacks(table, Direction::Forwards);
        let mut backwards = None;
        for run @ (direction, ..) in runs() {
            let (fans, needs) = match direction {
                Direction::Forwards => &mut forwards,
                Direction::Backwards => backwards.get_or_insert_with(|| stacks(table, direction)),
            };
            let won = search(self.run(fans, run), needs, budget)?;
            if won == Some(true) {
                let play = |(pile, slot)| Move::PileToFoundation {
                    pile,
                    foundation: needs.stack[slot as usize & 63],
                };
                moves.extend(self.line(fans, direction).map(play));
            }
            if won.is_some() || budget.nodes() > most {
                return Ok(won);
            }
        }
        Ok(None)
    }

    #[cold]
    fn with_transfers(
        &mut self,
        table: &Table,
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<bool, Limit> {
        self.forget();
        let fans =
            [Direction::Forwards, Direction::Backwards].map(|direction| stacks(table, direction).0);
        let mut classes = Classes::new(table, budget)?;
        for run @ (direction, ..) in runs() {
            classes.direction = direction;
            let fans = &fans[direction as usize];
            match search(self.run(fans, run), &mut classes, budget)? {
                Some(true) => {
                    classes.write_moves(self.line(fans, direction), moves);
                    return Ok(true);
                }
                Some(false) => return Ok(false),
                None => {}
            }
        }
        Err(Limit::MaxNodes)
    }

    /// Whether the table can be won without a reshuffle. If so, `moves` says how.
    pub fn solve(
        &mut self,
        table: &Table,
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<bool, Limit> {
        let transfers = Transfers::are_allowed_on(table);
        let most = if transfers {
            NODES_WITHOUT_TRANSFERS
        } else {
            u64::MAX
        };
        let outcome =
            self.without_transfers(table, most, budget, moves)
                .and_then(|won| match won {
                    Some(won) if won || !transfers => Ok(won),
                    _ if transfers => self.with_transfers(table, budget, moves),
                    _ => Err(Limit::MaxNodes),
                });
        self.forget();
        outcome
    }
}
