//! Where a game was lost as the cards lay, and what would have saved it.

use super::Reason;
use super::ReasonKind as Kind;
use super::errors::{LEAST_MISTAKE, Sight};
use super::scene::Scene;
use super::verdicts::settle;
use crate::random::Random;
use crate::{Clock, Move, Position, Rank, Table, Verdict, View};

/// How many orders are tried for the cards that were never turned, and the nodes for each table.
const ORDERS: u64 = 4;
const ORDER_NODES: u64 = 50_000;

/// Where a game was lost as the cards lay, which the player may have had no way of knowing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hindsight {
    /// The number of the move, from 1; 0 if the game was lost from the start.
    pub number: usize,
    /// A move in its place after which the game could still be won.
    pub saving_move: Option<Move>,
    /// What happened, about the position before the move.
    pub reasons: Vec<Reason>,
}

/// The tables of a played game, if the cards that came to light leave only one order of the stock.
pub(super) fn known_tables(positions: &[Position]) -> Option<Vec<Table>> {
    let last = positions.last()?;
    (last.table().is_some() || last.view().decided().is_some()).then(|| tables(positions, 0))?
}

/// The tables of a played game, if the stock held the cards that were turned and then the rest in
/// an order drawn from `seed`.
fn tables(positions: &[Position], seed: u64) -> Option<Vec<Table>> {
    let (last, mut order, mut tables) = (positions.last()?, Vec::new(), Vec::new());
    if last.table().is_none() {
        let rest = last.view().draw(&mut Random::new(seed));
        order.extend(&rest.stock()[last.view().face_up().iter().len()..]);
    }
    for (index, position) in positions.iter().enumerate().rev() {
        let view = position.view();
        if let (None, Some(next)) = (position.table(), positions.get(index + 1)) {
            order.splice(..0, came_to_light(&view, &next.view()));
        }
        tables.push(
            position
                .table()
                .copied()
                .or_else(|| view.suppose(&order, 0))?,
        );
    }
    tables.reverse();
    Some(tables)
}

/// The cards that one move turned up or dealt, in their order.
fn came_to_light(before: &View, after: &View) -> Vec<Rank> {
    if before.rules().deals_rows() {
        let row = after.piles().take(before.stock_len() - after.stock_len());
        return row.filter_map(|pile| pile.last().copied()).collect();
    }
    Vec::from_iter(
        after
            .face_up()
            .filter(|_| before.face_down() != after.face_down()),
    )
}

/// A game that is proved lost at `lost_at`, and what its player could see.
pub(super) struct Loss<'a> {
    pub positions: &'a [Position],
    pub moves: &'a [Move],
    pub sights: &'a [Sight],
    pub lost_at: usize,
}

impl Loss<'_> {
    /// For a game of which every card is known.
    pub fn with_every_card(
        &self,
        tables: &[Table],
        verdicts: &[Verdict],
        search: &Clock<'_>,
        nodes: u64,
    ) -> Hindsight {
        let turning_point = last_winnable(&verdicts[..self.lost_at])
            .filter(|&last| verdicts[last + 1] == Verdict::Unwinnable);
        let saved = turning_point
            .and_then(|last| Some((last, self.saving_move(last, &tables[last], search, nodes)?)));
        let Some((last, mv)) = saved else {
            return self.unsaved();
        };
        let mut reasons = vec![self.instead(Kind::Saved, last, mv, search)];
        reasons.extend(self.sights.get(last).and_then(|sight| {
            let least = LEAST_MISTAKE.min(sight.chance.win_chance / 2.0);
            let was_hidden = self.positions[last].view().recall().is_none();
            match &sight.slip {
                Some(slip) if slip.cost >= least => Some(Kind::Foreseeable.alone()),
                _ => was_hidden.then(|| Kind::Unforeseeable.alone()),
            }
        }));
        if last + 1 < self.lost_at
            && self.is_reshuffle(self.lost_at - 1, self.moves[self.lost_at - 1])
        {
            reasons.insert(0, self.end());
        }
        Hindsight {
            number: last + 1,
            saving_move: Some(mv),
            reasons,
        }
    }

    /// For real cards, of which some were never turned. It finds the latest move that could have
    /// been bettered, over a few orders of those cards.
    pub fn with_turned_cards(&self, search: &Clock<'_>) -> Hindsight {
        let mut saved = None;
        for seed in 0..ORDERS {
            let Some(tables) = tables(self.positions, seed) else {
                break;
            };
            let mut verdicts = vec![Verdict::Unknown; self.lost_at];
            settle(&tables[..self.lost_at], &mut verdicts, 4, |table| {
                search.solve(table, ORDER_NODES)
            });
            let later =
                last_winnable(&verdicts).filter(|&last| saved.is_none_or(|(best, _)| last > best));
            saved = later
                .and_then(|last| {
                    Some((
                        last,
                        self.saving_move(last, &tables[last], search, ORDER_NODES)?,
                    ))
                })
                .or(saved);
        }
        let Some((last, mv)) = saved else {
            return self.unsaved();
        };
        let reasons = vec![self.end(), self.instead(Kind::KeptOpen, last, mv, search)];
        Hindsight {
            number: last + 1,
            saving_move: Some(mv),
            reasons,
        }
    }

    /// Of the moves that keep a win at one table, the one that looked best.
    fn saving_move(
        &self,
        index: usize,
        table: &Table,
        search: &Clock<'_>,
        nodes: u64,
    ) -> Option<Move> {
        let ranked = self
            .sights
            .get(index)
            .map_or(&[][..], |sight| &sight.ranked);
        let keeps_a_win = |mv: &Move| {
            let mut after = *table;
            // A transfer keeps every win, and shows none.
            !mv.is_transfer()
                && !self.is_reshuffle(index, *mv)
                && *mv != self.moves[index]
                && after.apply(*mv).is_ok()
                && search.solve(&after, nodes).verdict == Verdict::Winnable
        };
        let found = ranked.iter().copied().find(keeps_a_win);
        found.or_else(|| {
            search
                .solve(table, nodes)
                .moves
                .first()
                .copied()
                .filter(|&mv| {
                    mv != self.moves[index] && self.positions[index].moves().contains(&mv)
                })
        })
    }

    fn instead(&self, kind: Kind, index: usize, mv: Move, search: &Clock<'_>) -> Reason {
        let (card, to) = Scene::new(&self.positions[index].view(), search)
            .moved(mv)
            .unzip();
        kind.about(card).at(to).counting(index + 1)
    }

    fn is_reshuffle(&self, index: usize, mv: Move) -> bool {
        mv == Move::Redeal && self.positions[index].layout().reshuffles_left() > 0
    }

    fn unsaved(&self) -> Hindsight {
        Hindsight {
            number: self.lost_at,
            saving_move: None,
            reasons: vec![self.end()],
        }
    }

    /// When the last chance went.
    fn end(&self) -> Reason {
        match self.moves[..self.lost_at].last() {
            None => Kind::LostDeal.alone(),
            Some(&mv) if self.is_reshuffle(self.lost_at - 1, mv) => {
                Kind::LostReshuffle.alone().counting(self.lost_at)
            }
            Some(_) => Kind::LostBy.alone().counting(self.lost_at),
        }
    }
}

fn last_winnable(verdicts: &[Verdict]) -> Option<usize> {
    verdicts
        .iter()
        .rposition(|&verdict| verdict == Verdict::Winnable)
}
