//! Rates the moves of a view, exactly where what is seen decides the game.

use super::endgame::{Endgame, MOST_NODES, face_down, size};
use super::open::{Open, Plan};
use super::rated::{Grounds, Rated, Ratings};
use super::search::Effort;
use super::{ceiling, dealt, learned, simple, transfers};
use crate::model::SortFew;
use crate::model::blocked::{PROOF_NODES, is_hopeless, no_room};
use crate::model::words::{Word, by_width};
use crate::{Chance, Clock, Move, Player, Table, Verdict, View};

/// The nodes for solving an endgame, by its size. Beyond six it is only a try.
fn endgame_nodes(view: &View) -> Option<usize> {
    match size(view) {
        ..=6 => Some(MOST_NODES),
        7 => Some(180_000),
        8 | 9 => Some(60_000),
        _ => None,
    }
}

impl Ratings {
    pub fn new(view: &View, player: Player, search: &Clock<'_>) -> Self {
        let mut ratings = by_width!(view, W => Self::by_kind::<W>(view, player, search));
        if !view.rules().has_fans() && !matches!(ratings.grounds, Grounds::Open(..)) {
            ratings.rate_transfers(view, player.strength().1, search);
        }
        ratings.level(view);
        ratings
    }

    /// A transfer can be undone, so it keeps the chance. It is advised only where nothing else wins.
    fn rate_transfers(&mut self, view: &View, effort: Effort, search: &Clock<'_>) {
        for rated in self.moves.iter_mut().filter(|rated| rated.mv.is_transfer()) {
            rated.chance = self.chance;
        }
        if self.advised.is_some_and(Move::is_transfer) && self.chance == Chance::WON {
            self.advised = transfers::winning(view, effort.move_nodes, search).or(self.advised);
        }
    }

    fn by_kind<W: Word>(view: &View, player: Player, search: &Clock<'_>) -> Self {
        let (strength, effort) = player.strength();
        if view.is_won() {
            return Self::alike(view, None, Chance::WON, Grounds::Won);
        }
        let is_open = view.stock_len() == 0 && view.redeals_left() == view.reshuffles_left();
        if is_open {
            return Self::open::<W>(view, search, effort);
        }
        if !view.rules().has_fans() && !view.rules().turns_once() {
            return dealt::rate(view, search, effort);
        }
        let mut ratings = if is_hopeless(view, &mut { PROOF_NODES }) {
            Self::alike(view, simple::greedy(view), Chance::LOST, Grounds::Blocked)
        } else {
            let solved = view
                .decided()
                .and_then(|table| Self::solved(view, &table, search, effort));
            solved.unwrap_or_else(|| Self::hidden::<W>(view, strength, search))
        };
        // Seeing the next card costs nothing, and may change what a waste card is best used for.
        if view.face_up().is_none() {
            ratings.advised = None;
            if ratings.chance != Chance::LOST {
                ratings.grounds = Grounds::Unturned;
            }
        }
        ratings
    }

    fn open<W: Word>(view: &View, search: &Clock<'_>, effort: Effort) -> Self {
        let mut open = Open::<W>::new(view, effort);
        let plan = open.plan(search);
        let moves = view.moves();
        let chances = open.rate(&moves, &plan, search);
        let Plan { aim, way, chance } = plan;
        Self {
            advised: way.first().copied(),
            chance,
            moves: moves.into_iter().zip(chances).map(Rated::from).collect(),
            grounds: Grounds::Open(aim, way),
        }
    }

    /// Solves the one table that the view can be. `None` if a move is left undecided.
    fn solved(view: &View, table: &Table, search: &Clock<'_>, effort: Effort) -> Option<Self> {
        let judge = |table: &Table| match search.solve(table, effort.move_nodes).verdict {
            Verdict::Winnable => Some(Chance::WON),
            Verdict::Unwinnable => Some(Chance::LOST),
            Verdict::Unknown => None,
        };
        if judge(table)? == Chance::LOST {
            return Some(Self::alike(
                view,
                simple::greedy(view),
                Chance::LOST,
                Grounds::Lost,
            ));
        }
        let rate = |mv| {
            let mut after = *table;
            after.apply(mv).ok()?;
            Some((mv, judge(&after)?).into())
        };
        let moves: Vec<Rated> = view.moves().into_iter().map(rate).collect::<Option<_>>()?;
        let wins = moves
            .iter()
            .filter(|rated| rated.chance == Chance::WON)
            .map(|rated| rated.mv);
        let advised = wins.min_by_key(|mv| matches!(mv, Move::StockToPile(_)));
        Some(Self {
            advised,
            chance: Chance::WON,
            moves,
            grounds: Grounds::Certain,
        })
    }

    /// Rates a view whose stock can come in several orders.
    fn hidden<W: Word>(view: &View, strength: learned::Strength, search: &Clock<'_>) -> Self {
        let mut ratings = Self::learned::<W>(view, strength, search);
        if matches!(ratings.grounds, Grounds::Bleak)
            && let Some((transfer, chance)) = transfers::rescue::<W>(view, search)
        {
            (ratings.advised, ratings.chance) = (Some(transfer), Chance::estimate(chance));
            ratings.grounds = Grounds::Learned;
            return ratings;
        }
        if ratings.chance != Chance::LOST
            && ratings.make_exact::<W>(view, search).is_none()
            && face_down(view) <= ceiling::MOST_UNSEEN
        {
            let most = ceiling::cap(ratings.chance.win_chance, view, search);
            ratings.cap(most);
        }
        ratings
    }

    fn cap(&mut self, most: f64) {
        let others = self.moves.iter_mut().map(|rated| &mut rated.chance);
        for chance in others.chain([&mut self.chance]) {
            chance.win_chance = chance.win_chance.min(most);
        }
    }

    /// Replaces the estimates by exact chances, if the endgame can be solved. Poor moves cost the
    /// most nodes, and keep their estimates if those run out.
    fn make_exact<W: Word>(&mut self, view: &View, search: &Clock<'_>) -> Option<()> {
        let mut endgame = Endgame::<W>::new(view, endgame_nodes(view)?, search)?;
        // The endgame makes no transfers, so where they are allowed its chance may be too low.
        let stated = |chance| match view.rules().transfers && chance < 1.0 {
            true => Chance::estimate(chance),
            false => Chance::exact(chance),
        };
        let chance = stated(endgame.chance(None)?);
        if chance.win_chance == 0.0 {
            let grounds = match chance.is_exact() {
                true => Grounds::Lost,
                false => Grounds::Bleak,
            };
            *self = Self::alike(view, simple::greedy(view), chance, grounds);
            return Some(());
        }
        if view.face_up().is_some() {
            // Of equally good moves, one to a foundation is the plainest, then the learned player's.
            let mut moves: Vec<Move> = self.moves.iter().map(|rated| rated.mv).collect();
            moves.retain(|mv| !mv.is_transfer());
            moves.sort_few_by_key(|mv| matches!(mv, Move::StockToPile(_)));
            self.advised = Some(endgame.first_best(moves)?);
        }
        self.cap(chance.win_chance);
        self.chance = chance;
        for rated in &mut self.moves {
            let solved = if Some(rated.mv) == self.advised {
                Some(chance)
            } else {
                endgame.chance(Some(rated.mv)).map(stated)
            };
            rated.chance = solved.unwrap_or(rated.chance);
        }
        self.grounds = Grounds::Learned;
        Some(())
    }

    fn learned<W: Word>(view: &View, strength: learned::Strength, search: &Clock<'_>) -> Self {
        let (best, mut moves) = learned::rate_moves::<W>(view, strength, search);
        if best == 0.0 {
            return if no_room(view, &mut { PROOF_NODES }).is_some() {
                Self::alike(view, simple::greedy(view), Chance::LOST, Grounds::NoRoom)
            } else {
                Self::alike(
                    view,
                    simple::greedy(view),
                    Chance::estimate(0.0),
                    Grounds::Bleak,
                )
            };
        }
        for Rated { chance, .. } in &mut moves {
            chance.win_chance = chance.win_chance.min(best);
        }

        Self {
            advised: moves.first().map(|rated| rated.mv),
            chance: Chance::estimate(best),
            moves,
            grounds: Grounds::Learned,
        }
    }
}
