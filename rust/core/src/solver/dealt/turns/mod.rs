//! The last pass of rows, where the foundations are alike and have no rank twice.
//!
//! Give each card a *turn*, which says whether it is the first of its rank to reach the foundations,
//! the second, and so on. Once the turns are fixed, each card goes up as soon as it can. So the only
//! choice is whether a card that fits takes this turn or a later one, and [`bounds`] settles most of
//! those choices. Most lost deals need no guess at all.

mod bounds;

use multiversion::multiversion;
use rustc_hash::FxHashSet;

use super::cards::Cards;
use crate::model::Set;
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, UpTo, Word};
use crate::rules::counts;
use crate::{Move, Rank, Table};
use bounds::Bounds;

/// The most lost positions that are remembered, which take about 40 MB.
const MOST_LOST: usize = 900_000;
/// What a round of deductions counts as, in nodes.
const ROUND_NODES: u64 = 10;

/// What stays the same while the rows are played. A card's *place* is its rank's in the sequence.
pub(super) struct Deal<W: Word> {
    /// How many foundations there are, and how long each is.
    turns: usize,
    length: usize,
    cards: Cards<W>,
    /// The cards of the rows up to each.
    dealt: UpTo<W, Set<W>>,
    /// For each card: its place, its row, and the cards that are dealt on its pile after it. The
    /// cards that lie on the piles already are row 0.
    places: Each<W, u8>,
    rows: Each<W, u8>,
    above: Each<W, Set<W>>,
    /// The cards of each place, and those of that place or a later one.
    of_place: [Set<W>; 16],
    from_place: [Set<W>; 16],
}

impl<W: Word> Deal<W> {
    /// `None` unless the foundations are of this kind.
    pub fn of(table: &Table) -> Option<Self> {
        let (turns, sequence) = (table.foundation_count(), table.sequence(0));
        let repeats = counts(sequence).iter().any(|&count| count > 1);
        if repeats || (1..turns).any(|f| table.sequence(f) != sequence) {
            return None;
        }
        let mut deal = Self {
            turns,
            length: sequence.len(),
            cards: Cards::of(table),
            dealt: UpTo::of(Set::FULL),
            places: Each::of(0),
            rows: Each::of(0),
            above: Each::of(Set::EMPTY),
            of_place: Default::default(),
            from_place: Default::default(),
        };
        let ends = (deal.cards.laid..deal.cards.count).step_by(table.pile_count());
        for (dealt, end) in deal.dealt.iter_mut().zip(ends) {
            *dealt = Set::below(end);
        }
        let mut place_of = [0; Rank::COUNT];
        (0..)
            .zip(sequence)
            .for_each(|(place, rank)| place_of[rank.index()] = place);
        for stack in deal.cards.stacks {
            for (row, card) in (1..).zip(stack - Set::below(deal.cards.laid)) {
                deal.rows[card] = row;
            }
            for card in stack {
                let place = place_of[usize::from(deal.cards.ranks[card])];
                (deal.places[card], deal.above[card]) = (place, stack - Set::below(card + 1));
                deal.of_place[usize::from(place)] |= Set::of(card);
            }
        }
        for place in (0..deal.length).rev() {
            deal.from_place[place] = deal.from_place[place + 1] | deal.of_place[place];
        }
        Some(deal)
    }

    /// The cards of the rows up to this one.
    #[inline(always)]
    fn dealt_by(&self, row: u8) -> Set<W> {
        self.dealt[usize::from(row)]
    }

    /// Whether the table can be won. If so, the moves that win are added to `moves`.
    pub fn solve(
        &self,
        table: &Table,
        prunes: bool,
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<bool, Limit> {
        let mut search = Search {
            deal: self,
            prunes,
            lost: FxHashSet::default(),
            played: Vec::new(),
            budget,
        };
        if !wins(
            &mut search,
            Set::below(self.cards.count),
            0,
            Bounds::new(self),
        )? {
            return Ok(false);
        }
        let (mut table, mut dealt) = (*table, 0);
        for (stack, row) in search.played {
            let first = moves.len();
            moves.extend((dealt..row).map(|_| Move::Deal));
            moves[first..]
                .iter()
                .try_for_each(|&mv| table.apply(mv))
                .map_err(|_| Limit::Fault)?;
            let taker = table
                .takers(table.pile(stack.into()).last().copied())
                .next();
            moves.push(table.lift(stack, taker.ok_or(Limit::Fault)?));
            table
                .apply(moves[moves.len() - 1])
                .map_err(|_| Limit::Fault)?;
            dealt = row;
        }
        Ok(true)
    }
}

struct Search<'a, 'b, W: Word> {
    deal: &'a Deal<W>,
    /// Whether the deductions are made. Tests switch them off.
    prunes: bool,
    lost: FxHashSet<(Set<W>, u8)>,
    /// The stack and the row of each card that went up.
    played: Vec<(u8, u8)>,
    budget: &'a mut Budget<'b>,
}

/// Whether the cards `left` can be played, with the rows up to `row` dealt.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn wins<'a, 'b, W: Word>(
    search: &mut Search<'a, 'b, W>,
    mut left: Set<W>,
    mut row: u8,
    mut bounds: Bounds<W>,
) -> Result<bool, Limit> {
    if search.lost.contains(&(left, row)) {
        return Ok(false);
    }
    let (deal, start, length) = (search.deal, (left, row), search.played.len());
    let mut is_stale = true;
    while !left.is_empty() {
        if std::mem::take(&mut is_stale) {
            search.budget.spend(ROUND_NODES)?;
            if search.prunes && !bounds.tighten(deal, left) {
                break;
            }
        }
        let lying = left & deal.dealt_by(row);
        let fitting = (0..).zip(deal.cards.stacks).find_map(|(stack, cards)| {
            let card = (cards & lying).last()?;
            let place = usize::from(deal.places[card]) % 16;
            let alike = deal.of_place[place] & left;
            let turn = deal.turns - alike.len();
            let is_due = place == 0 || (deal.of_place[place - 1] & left).len() < alike.len();
            (is_due && !bounds.late[turn].contains(card)).then_some((stack, card, turn, alike))
        });
        let Some((stack, card, turn, alike)) = fitting else {
            if lying == left {
                break;
            }
            row += 1;
            bounds
                .leaves
                .iter_mut()
                .for_each(|leaves| *leaves = row.max(*leaves));
            continue;
        };
        search.played.push((stack, row));
        let (mut taken, others) = (bounds, alike - Set::of(card) - bounds.late[turn]);
        taken.late[turn] |= others;
        if others.is_empty() || bounds.early[turn].contains(card) {
            (left, bounds) = (left - Set::of(card), taken);
        } else if wins(search, left - Set::of(card), row, taken)? {
            return Ok(true);
        } else {
            // Pruning: a card that leaves sooner is in nobody's way. So if a line wins by giving
            // this card this turn later, it also wins by playing it now, and that has just failed.
            // Only lost lines are left out, so what is remembered as lost is lost.
            search.played.pop();
            bounds.late[turn] |= Set::of(card);
            is_stale = true;
        }
    }
    if !left.is_empty() && start.0 != Set::below(deal.cards.count) {
        if search.lost.len() == MOST_LOST {
            search.lost.clear();
        }
        search.lost.insert(start);
        search.played.truncate(length);
    }
    Ok(left.is_empty())
}
