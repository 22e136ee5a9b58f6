//! Depth-first search over the fans' top cards and the classes of the foundations.
//!
//! Most moves here lead to a state that is stuck or known to be dead. So all of a state's moves
//! are made and rated in one loop, with few branches and with their reads of memory overlapping.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::classes::{Classes, ENTRANCE, Exit};
use super::dead_ends::Key;
use super::search::Run;
use super::stacks::{Direction, Sides, Stacks};
use super::worth::worths;
use crate::model::Set;
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Packed, UpTo, Word};

/// What it is worth to have one more rank on top of the fans, in the units of [`worths`]. The dice
/// add up to 63 to a move's cost.
const RANK_WORTH: i32 = 24;
/// What uneven foundations may cost, and the most that a card may cost for the foundation it is on.
const UNEVENNESS_COSTS: [i32; 4] = [1, 2, 4, 8];
const MOST_LEAN: i32 = 80;
/// The cost of a move that has been tried, or need not be.
const SPENT: i32 = i32::MAX;

/// What a search asks about a card.
#[derive(Clone, Copy, Default)]
struct Card<W: Word> {
    change: Set<W>,
    digit: Key<W>,
    /// The cards that need no try after this one: itself, and the lone cards of its rank.
    settles: Set<W>,
    /// The cards of its rank, and of the rank of the one under it.
    like: Set<W>,
    like_under: Set<W>,
    worth: i32,
    lower_ranks: u16,
}

/// One direction's view of the fans.
pub(super) struct Course<W: Word> {
    direction: Direction,
    cards: Each<W, Card<W>>,
    /// The cards of some ranks, looked up five ranks at a time.
    of_ranks: [[Set<W>; 32]; 3],
}

/// How one run likes the foundations to grow. The dice choose, since a hard deal needs some of them
/// to run far ahead of the others.
struct Taste {
    unevenness: i32,
    leans: [i32; 4],
}

/// A move, with the state that it leads to.
#[derive(Clone, Copy, Default)]
struct Choice<W: Word> {
    tops: Set<W>,
    /// Those of them that fit.
    fitting: Set<W>,
    /// The fans' part of the state's number.
    played: Key<W>,
    exit: u32,
    card: u8,
}

/// A state of the line that is being tried.
#[derive(Clone, Copy, Default)]
struct Turn<W: Word> {
    key: Key<W>,
    /// The move that led to it, where its own moves start, and how many of those are left.
    choice: u32,
    first: u32,
    left: u32,
}

/// Working memory: the line, and the moves of its states with their costs.
#[derive(Default)]
pub(super) struct Path<W: Word> {
    turns: UpTo<W, Turn<W>>,
    choices: Vec<(Choice<W>, i32)>,
}

impl<W: Word> Course<W> {
    pub fn new(Sides { fans, needs, .. }: &Sides<W>, direction: Direction) -> Self {
        let mut of_ranks = [[Set::EMPTY; 32]; 3];
        for (table, cards) in of_ranks.iter_mut().zip(fans.of_rank.chunks(5)) {
            for ranks in 1..32_usize {
                table[ranks] = table[ranks & (ranks - 1)] | cards[ranks.trailing_zeros() as usize];
            }
        }
        let settles = fans.settles();
        let (worths, mut cards) = (worths(fans, needs), Each::default());
        for card in fans.all {
            let (like, under) = (fans.like(fans, card), fans.change[card].lowest());
            cards[card] = Card {
                change: fans.change[card],
                digit: fans.digit[card],
                settles: settles[card],
                like,
                like_under: fans.like(fans, under),
                worth: worths[card].into(),
                lower_ranks: (1 << fans.rank[card]) - 1,
            };
        }
        Self {
            direction,
            cards,
            of_ranks,
        }
    }

    #[inline(always)]
    fn cards_of(&self, ranks: u16) -> Set<W> {
        let part = |part: usize| self.of_ranks[part][usize::from(ranks >> (5 * part) & 31)];
        part(0) | part(1) | part(2)
    }
}

impl<W: Word> Path<W> {
    /// The win that a search found, as it is played: each card's fan, and the name of the class
    /// that it leads to.
    pub fn line<'a>(
        &'a self,
        (fans, direction): (&'a Stacks<W>, Direction),
        exits: &'a [Exit<W>],
    ) -> impl Iterator<Item = (u8, u64)> + 'a {
        let choice = |depth: usize| &self.choices[self.turns[depth].choice as usize].0;
        let cards = fans.all.len();
        (0..cards).map(move |played| {
            let (card, class) = match direction {
                Direction::Forwards => (played + 1, played + 1),
                Direction::Backwards => (cards - played, cards - played - 1),
            };
            let name = exits[choice(class).exit as usize].name.unpack();
            (fans.stack[usize::from(choice(card).card)], name)
        })
    }
}

impl Taste {
    fn new(dice: u64) -> Self {
        let [.., a, b, c, d] = dice.to_le_bytes().map(u8::cast_signed);
        Self {
            unevenness: UNEVENNESS_COSTS[(dice >> 20) as usize % 4],
            leans: [a, b, c, d].map(|lean| i32::from(lean) * MOST_LEAN / 128),
        }
    }

    #[inline(always)]
    fn cost<W: Word>(&self, exit: &Exit<W>) -> i32 {
        let lean = |f: usize| self.leans[f] * i32::from(exit.heights >> (4 * f) & 15);
        self.unevenness * i32::from(exit.unevenness) + lean(0) + lean(1) + lean(2) + lean(3)
    }
}

impl<W: Word> Card<W> {
    /// How unpromising it is. Good cards shorten a long fan, uncover what is wanted soon, and keep
    /// many ranks on top.
    #[inline(always)]
    fn cost(&self, before: Set<W>, after: Set<W>) -> i32 {
        let (lost, gained) = (!after.meets(self.like), !before.meets(self.like_under));
        RANK_WORTH * (i32::from(lost) - i32::from(gained)) - self.worth
    }
}

/// Whether the fans can be used up between the classes' entrance and the class named `goal`, or
/// `None` if the nodes were too few. A win is left in `path`, and a later run skips what this one
/// finished.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn search<'a, 'b, W: Word>(
    run: Run<'a, W>,
    (fans, course): (&Stacks<W>, &Course<W>),
    (classes, goal): (&mut Classes<W>, W::Half),
    path: &mut Path<W>,
    budget: &mut Budget<'b>,
) -> Result<Option<bool>, Limit> {
    let (Path { turns, choices }, mut dice) = (path, run.dice);
    let taste = Taste::new(dice);
    let number = |played: Key<W>, name: W::Half| played + W::from(name.unpack()) * fans.next_digit;
    let start = Choice {
        tops: fans.tops,
        fitting: fans.tops & course.cards_of(classes.exits()[ENTRANCE].ranks),
        played: W::from(1),
        exit: ENTRANCE as u32,
        card: 0,
    };
    if choices.is_empty() {
        choices.resize(4 * W::WIDTH, (start, SPENT));
    }
    choices[0] = (start, SPENT);
    let (mut depth, mut chosen, mut end) = (0, 0, 1);
    for _ in 0..run.nodes {
        let here = choices[chosen].0;
        choices[chosen].1 = SPENT;
        let class = classes.enter(here.exit as usize, course.direction)?;
        if here.tops.is_empty() && class.name == goal {
            turns[depth].choice = chosen as u32;
            return Ok(Some(true));
        }

        // Each bid is a cost and then a move, so that one minimum gives both.
        let bid = |cost: i32, index: usize| i64::from(cost) << 32 | index as i64;
        let (first, mut left, mut best) = (end, 0, i64::MAX);
        let mut untried = here.fitting;
        while let Some(index) = untried.last() {
            let card = &course.cards[index % W::WIDTH];
            untried -= card.settles;
            let (tops, played) = (here.tops ^ card.change, here.played + card.digit);
            let card_cost = card.cost(here.tops, tops);
            let mut way = class.first + (class.ranks & card.lower_ranks).count_ones();
            loop {
                let exit = &classes.exit(way as usize, course.direction, budget)?;
                let fitting = tops & course.cards_of(exit.ranks);
                let is_stuck = fitting.is_empty() & !tops.is_empty();
                // A stuck state asks after a key whose line of the cache is at hand.
                let key = select_unpredictable(is_stuck, W::ONES, number(played, exit.name));
                let is_dead = is_stuck | run.dead.contains(key);
                dice = dice.wrapping_mul(0xD134_2543_DE82_EF95);
                let cost = card_cost + taste.cost(exit);
                let cost = select_unpredictable(is_dead, SPENT, cost + (dice >> 58) as i32);
                let choice = Choice {
                    tops,
                    fitting,
                    played,
                    exit: way,
                    card: index as u8,
                };
                match choices.get_mut(end) {
                    Some(place) => *place = (choice, cost),
                    None => choices.push((choice, cost)),
                }
                (left, best) = (left + u32::from(!is_dead), best.min(bid(cost, end)));
                (end, way) = (end + 1, way + exit.other);
                if exit.other == 0 {
                    break;
                }
            }
        }
        budget.spend(1 + (end - first) as u64 / 2)?;
        turns[depth] = Turn {
            key: number(here.played, class.name),
            choice: chosen as u32,
            first: first as u32,
            left,
        };
        if left == 0 {
            while turns[depth].left == 0 {
                let Some(above) = depth.checked_sub(1) else {
                    return Ok(Some(false));
                };
                run.dead.insert(turns[depth].key, depth);
                (end, depth) = (turns[depth].first as usize, above);
            }
            let first = turns[depth].first as usize;
            best = i64::MAX;
            for (index, choice) in (first..).zip(&choices[first..end]) {
                let bid = bid(choice.1, index);
                best = select_unpredictable(bid < best, bid, best);
            }
        }
        turns[depth].left -= 1;
        (chosen, depth) = (best as u32 as usize, depth + 1);
    }
    Ok(None)
}
