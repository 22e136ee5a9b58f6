//! Depth-first search over the fans' top cards and the classes of the foundations.
//!
//! Most moves here lead to a state that is stuck or known to be dead. So all of a state's moves
//! are made at once and then sifted, with few branches and with their reads of memory overlapping.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::classes::{Classes, Exit, Span};
use super::dead_ends::Key;
use super::search::{Run, Step};
use super::stacks::{Direction, Sides, Stacks};
use super::worth::worths;
use crate::model::Set;
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Packed, UpTo, Word};

/// What it is worth to have one more rank on top of the fans, in the units of [`worths`]. The dice
/// add up to 63 to a move's cost.
const RANK_WORTH: i16 = 24;
/// What uneven foundations cost. The dice choose, since some deals need one to run far ahead.
const UNEVENNESS_COSTS: [i16; 4] = [2, 1, 3, 0];

/// One direction's view of the fans.
pub(super) struct Course<W: Word> {
    pub direction: Direction,
    pub fans: Stacks<W>,
    /// The cards of some ranks, looked up four ranks at a time.
    of_ranks: [[Set<W>; 16]; 4],
    /// For each card: the cards of the rank of the one under it, and what playing it is worth.
    like_under: Each<W, Set<W>>,
    worth: Each<W, i16>,
}

/// A move that is yet to be tried, or was the last tried, with the state that it leads to.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice<W: Word> {
    tops: Set<W>,
    key: Key<W>,
    class: u32,
    name: W::Half,
    span: Span,
    card: u8,
    dead: bool,
    cost: i16,
}

impl<W: Word> Course<W> {
    pub fn new(Sides { fans, needs }: Sides<W>, direction: Direction) -> Self {
        let mut of_ranks = [[Set::EMPTY; 16]; 4];
        for (table, cards) in of_ranks.iter_mut().zip(fans.of_rank.chunks(4)) {
            for ranks in 1..16_usize {
                table[ranks] = table[ranks & (ranks - 1)] | cards[ranks.trailing_zeros() as usize];
            }
        }
        let mut like_under = Each::<W, _>::of(Set::FULL);
        for card in fans.all() - fans.bottoms {
            like_under[card] = fans.like(&fans, fans.change[card].lowest());
        }
        let worth = worths(&fans, &needs);
        Self {
            direction,
            fans,
            of_ranks,
            like_under,
            worth,
        }
    }

    #[inline(always)]
    fn cards_of(&self, ranks: u16) -> Set<W> {
        (0..4)
            .map(|part| self.of_ranks[part][usize::from(ranks >> (4 * part) & 15)])
            .collect()
    }

    /// How unpromising a card is. Good ones shorten a long fan, uncover what is wanted soon, and
    /// keep many ranks on top.
    #[inline(always)]
    fn cost(&self, before: Set<W>, choice: &Choice<W>) -> i16 {
        let card = usize::from(choice.card) % W::WIDTH;
        let lost = !choice.tops.meets(self.fans.like(&self.fans, card));
        let gained = !before.meets(self.like_under[card]);
        RANK_WORTH * (i16::from(lost) - i16::from(gained)) - self.worth[card]
    }
}

/// Whether the fans can be used up between two classes, or `None` if the nodes were too few. A win
/// is left in `line`, and a later run skips what this one finished. `choices` is working memory.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn search<'a, 'b, W: Word>(
    run: Run<'a, W>,
    course: &Course<W>,
    classes: &mut Classes<W>,
    [start, goal]: [Exit<W>; 2],
    choices: &mut Vec<Choice<W>>,
    budget: &mut Budget<'b>,
) -> Result<Option<bool>, Limit> {
    let (fans, mut dice) = (&course.fans, run.dice);
    let unevenness_cost = UNEVENNESS_COSTS[(dice >> 20) as usize % 4];
    // For each card of the line, the state before it and where its untried moves start.
    let mut path = UpTo::<W, _>::of((Choice::default(), 0));
    let mut here = Choice {
        tops: fans.tops,
        key: W::from(1) + W::from(start.name.unpack()) * fans.next_digit,
        class: start.to,
        name: start.name,
        ..Choice::default()
    };
    let (mut depth, mut end) = (0, 0);
    for _ in 0..run.nodes {
        path[depth] = (here, end);
        if here.tops.is_empty() && here.class == goal.to {
            for (step, pair) in run.line.iter_mut().zip(path[..=depth].windows(2)) {
                let [before, after] = [pair[0].0, pair[1].0];
                *step = Step::taken(
                    after.card,
                    u64::from(before.class).into(),
                    u64::from(after.class).into(),
                );
            }
            return Ok(Some(true));
        }
        let mut made = end;
        let played = here.key - W::from(here.name.unpack()) * fans.next_digit;
        for exit in classes.exits((here.class, here.span), course.direction, budget)? {
            if choices.len() < made + W::WIDTH {
                choices.resize(made + 2 * W::WIDTH, Choice::default());
            }
            let (key, wanted) = (
                played + W::from(exit.name.unpack()) * fans.next_digit,
                course.cards_of(exit.ranks),
            );
            let free = here.tops & fans.of_rank[usize::from(exit.rank % 16)];
            let mut cards = select_unpredictable(
                (free - fans.lone).is_empty(),
                free - free.rest(),
                free - fans.lone,
            );
            loop {
                // There are seldom more than two, and a move that is not one is overwritten.
                for _ in 0..2 {
                    let card = (cards | Set::of(W::WIDTH - 1)).lowest();
                    let tops = here.tops ^ fans.change[card];
                    choices[made] = Choice {
                        tops,
                        key: key + fans.digit[card],
                        class: exit.to,
                        name: exit.name,
                        span: (0, 0),
                        card: card as u8,
                        dead: false,
                        cost: unevenness_cost * exit.unevenness as i16,
                    };
                    made += usize::from(!cards.is_empty() & (tops.meets(wanted) | tops.is_empty()));
                    cards = cards.rest();
                }
                if cards.is_empty() {
                    break;
                }
            }
        }
        budget.spend(1 + (made - end) as u64 / 2)?;
        // A store whose place hung on one of these reads would hold up the next.
        for choice in &mut choices[end..made] {
            choice.dead = run.dead.contains(choice.key);
            choice.span = classes.span(choice.class, course.direction);
            dice = dice.wrapping_mul(0xD134_2543_DE82_EF95);
            choice.cost += course.cost(here.tops, choice) + (dice >> 58) as i16;
        }
        let first = end;
        for index in first..made {
            let choice = choices[index];
            choices[end] = choice;
            end += usize::from(!choice.dead);
        }
        while end == path[depth].1 {
            let Some(above) = depth.checked_sub(1) else {
                return Ok(Some(false));
            };
            run.dead.insert(path[depth].0.key);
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
