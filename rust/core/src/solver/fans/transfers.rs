//! Depth-first search over the fans' top cards and the classes of the foundations.
//!
//! Most moves here lead to a state that is stuck or known to be dead. So all of a state's moves
//! are made at once and then sifted, with few branches and with their reads of memory overlapping.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::classes::{Classes, Exit};
use super::search::{Run, Step};
use super::stacks::{Direction, Stacks};
use crate::model::Set;
use crate::model::budget::{Budget, Limit};

/// What it is worth to play a card with none, one, two or more under it, and to have one more rank
/// on top of the fans. The dice add up to 63 to a move's cost.
const WORTHS: [u8; 4] = [0, 6, 22, 32];
const RANK_WORTH: i16 = 32;
const UNEVENNESS_COST: i16 = 3;

/// One direction's view of the fans.
pub(super) struct Course {
    pub direction: Direction,
    pub fans: Stacks,
    /// The cards of some ranks, looked up four ranks at a time.
    of_ranks: [[Set; 16]; 4],
    /// For each card: the cards of the rank of the one under it, and what playing it is worth.
    like_under: [Set; 64],
    worth: [u8; 64],
}

/// A move that is yet to be tried, or was the last tried, with the state that it leads to.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    tops: Set,
    exit: Exit,
    card: u8,
    cost: i16,
}

impl Course {
    pub fn new(fans: Stacks, direction: Direction) -> Self {
        let mut of_ranks = [[Set::EMPTY; 16]; 4];
        for (table, cards) in of_ranks.iter_mut().zip(fans.of_rank.chunks(4)) {
            for ranks in 1..16_usize {
                table[ranks] = table[ranks & (ranks - 1)] | cards[ranks.trailing_zeros() as usize];
            }
        }
        let (mut like_under, mut level) = ([Set::FULL; 64], [0_u8; 64]);
        for card in fans.of_rank.into_iter().collect::<Set>() - fans.bottoms {
            let under = fans.change[card].lowest();
            (like_under[card], level[card]) = (fans.like(&fans, under), level[under] + 1);
        }
        let worth = level.map(|level| WORTHS[usize::from(level.min(3))] + level);
        Self {
            direction,
            fans,
            of_ranks,
            like_under,
            worth,
        }
    }

    #[inline(always)]
    fn cards_of(&self, ranks: u16) -> Set {
        (0..4)
            .map(|part| self.of_ranks[part][usize::from(ranks >> (4 * part) & 15)])
            .collect()
    }

    /// How unpromising a move is. Good ones shorten a long fan, keep many ranks on top, and keep
    /// the foundations level.
    #[inline(always)]
    fn cost(&self, before: Set, choice: &Choice) -> i16 {
        let card = usize::from(choice.card % 64);
        let lost = !choice.tops.meets(self.fans.like(&self.fans, card));
        let gained = !before.meets(self.like_under[card]);
        RANK_WORTH * (i16::from(lost) - i16::from(gained)) - i16::from(self.worth[card])
            + UNEVENNESS_COST * choice.exit.unevenness as i16
    }
}

/// Whether the fans can be used up between two classes, or `None` if the nodes were too few. A win
/// is left in `line`, and a later run skips what this one finished. `choices` is working memory.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn search<'a, 'b>(
    run: Run<'a>,
    course: &Course,
    classes: &mut Classes,
    [start, goal]: [Exit; 2],
    choices: &mut Vec<Choice>,
    budget: &mut Budget<'b>,
) -> Result<Option<bool>, Limit> {
    let (fans, mut dice) = (&course.fans, run.dice);
    let lone = run.lone_cards(fans);
    let key = |choice: &Choice| ((choice.tops | lone).bits(), choice.exit.name.into());
    // For each card of the line, the state before it and where its untried moves start.
    let mut path = [(Choice::default(), 0); 65];
    let mut here = Choice {
        tops: fans.tops,
        exit: start,
        ..Choice::default()
    };
    let (mut depth, mut end) = (0, 0);
    for _ in 0..run.nodes {
        path[depth] = (here, end);
        if here.tops.is_empty() && here.exit.to == goal.to {
            for (step, pair) in run.line.iter_mut().zip(path[..=depth].windows(2)) {
                let [before, after] = [pair[0].0, pair[1].0];
                *step = Step::taken(after.card, before.exit.to.into(), after.exit.to.into());
            }
            return Ok(Some(true));
        }
        let mut made = end;
        for &exit in classes.exits(here.exit.to, course.direction, budget)? {
            if choices.len() < made + Set::CAPACITY {
                choices.resize(made + 2 * Set::CAPACITY, Choice::default());
            }
            let free = here.tops & fans.of_rank[usize::from(exit.rank % 16)];
            let mut cards =
                select_unpredictable((free - lone).is_empty(), free - free.rest(), free - lone);
            loop {
                // There are seldom more than two, and a move that is not one is overwritten.
                for _ in 0..2 {
                    let card = (cards | Set::of(63)).lowest();
                    let tops = here.tops ^ fans.change[card];
                    choices[made] = Choice {
                        tops,
                        exit,
                        card: card as u8,
                        cost: 0,
                    };
                    made += usize::from(!cards.is_empty());
                    cards = cards.rest();
                }
                if cards.is_empty() {
                    break;
                }
            }
        }
        budget.spend(1 + (made - end) as u64 / 2)?;
        let first = end;
        for index in first..made {
            let mut choice = choices[index];
            let moves_on = choice.tops.meets(course.cards_of(choice.exit.ranks));
            dice = dice.wrapping_mul(0xD134_2543_DE82_EF95);
            choice.cost = course.cost(here.tops, &choice) + (dice >> 58) as i16;
            choices[end] = choice;
            end +=
                usize::from(moves_on & !run.dead.contains(key(&choice)) | choice.tops.is_empty());
        }
        while end == path[depth].1 {
            let Some(above) = depth.checked_sub(1) else {
                return Ok(Some(false));
            };
            run.dead.insert(key(&path[depth].0));
            depth = above;
        }
        let costs =
            (path[depth].1..end).map(|index| i64::from(choices[index].cost) << 32 | index as i64);
        let best = costs.fold(i64::MAX, i64::min) as u32 as usize;
        end -= 1;
        here = choices[best];
        choices[best] = choices[end];
        depth += 1;
    }
    Ok(None)
}
