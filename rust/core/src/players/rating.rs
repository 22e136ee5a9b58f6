//! Rates the moves of a view, exactly where what is seen decides the game.

use super::endgame::{Endgame, MOST_NODES, face_down};
use super::open::{Aim, Open, Plan};
use super::search::{Effort, Search};
use super::{blocked, ceiling, dealt, decided, learned, simple};
use crate::model::Labels;
use crate::{Chance, Move, Player, Table, Verdict, View};

/// The nodes for solving an endgame, by how many cards are face down. Beyond six it is only a try.
const ENDGAME_NODES: [usize; 10] = {
    let (all, some) = (MOST_NODES, 60_000);
    [all, all, all, all, all, all, all, 3 * some, some, some]
};

/// What the advice rests on.
pub(crate) enum Grounds {
    Won,
    /// Every card is face up. The moves run up to the next card from a fan, or the reshuffle.
    Open(Aim, Vec<Move>),
    /// The rest of the stock can come in only one order, and the advised move wins.
    Certain,
    /// The learned player's estimates, or the exact chances of an endgame.
    Learned,
    /// The moves were compared in trial games, on drawn orders of the unseen cards.
    Sampled,
    /// The next card has to be turned first.
    Unturned,
    /// The piles cannot be cleared, whatever the stock's order.
    Blocked,
    /// The face-up card blocks the piles wherever it goes.
    NoRoom,
    /// No play wins, in any order that the rest of the stock can come in.
    Lost,
    /// No way to win was found, and none was ruled out.
    Bleak,
}

/// A legal move, and what it is worth.
#[derive(Clone, Debug)]
pub(crate) struct Rated {
    pub mv: Move,
    /// The chance after it, but before any new card shows.
    pub chance: Chance,
    /// Labels that clear the piles after it, best first. Empty with fans, or if none were found.
    pub labels: Vec<Labels>,
}

impl From<(Move, Chance)> for Rated {
    fn from((mv, chance): (Move, Chance)) -> Self {
        let labels = Vec::new();
        Self { mv, chance, labels }
    }
}

pub(crate) struct Ratings {
    pub advised: Option<Move>,
    pub chance: Chance,
    /// Every legal move.
    pub moves: Vec<Rated>,
    pub grounds: Grounds,
}

impl Ratings {
    pub fn new(view: &View, player: Player, search: &mut Search<'_>) -> Self {
        let (strength, effort) = player.strength();
        if view.is_won() {
            return Self {
                advised: None,
                ..Self::alike(view, Chance::WON, Grounds::Won)
            };
        }
        let is_open = view.stock_len() == 0 && view.redeals_left() == view.reshuffles_left();
        if is_open {
            return Self::open(view, search, effort);
        }
        if !view.rules().has_fans() && !view.rules().turns_once() {
            return dealt::rate(view, search, effort);
        }
        let mut ratings = if blocked::are_blocked(view) {
            Self::alike(view, Chance::LOST, Grounds::Blocked)
        } else {
            let solved = decided(view).and_then(|table| Self::solved(view, &table, search, effort));
            solved.unwrap_or_else(|| Self::hidden(view, strength, search))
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

    pub fn of(&self, mv: Move) -> Chance {
        self.moves
            .iter()
            .find(|rated| rated.mv == mv)
            .map_or(self.chance, |rated| rated.chance)
    }

    /// For a table where no move is better than another.
    fn alike(view: &View, chance: Chance, grounds: Grounds) -> Self {
        let moves = view.moves().iter().map(|&mv| (mv, chance).into()).collect();
        Self {
            advised: simple::greedy(view),
            chance,
            moves,
            grounds,
        }
    }

    fn open(view: &View, search: &mut Search<'_>, effort: Effort) -> Self {
        let mut open = Open::new(view, effort);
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
    fn solved(view: &View, table: &Table, search: &mut Search<'_>, effort: Effort) -> Option<Self> {
        let mut judge = |table: &Table| match search.solve(table, effort.move_nodes).verdict {
            Verdict::Winnable => Some(Chance::WON),
            Verdict::Unwinnable => Some(Chance::LOST),
            Verdict::Unknown => None,
        };
        if judge(table)? == Chance::LOST {
            return Some(Self::alike(view, Chance::LOST, Grounds::Lost));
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
    fn hidden(view: &View, strength: learned::Strength, search: &mut Search<'_>) -> Self {
        let mut ratings = Self::learned(view, strength, search);
        if ratings.chance != Chance::LOST
            && ratings.make_exact(view, search).is_none()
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
    fn make_exact(&mut self, view: &View, search: &Search<'_>) -> Option<()> {
        let mut endgame = Endgame::new(view, *ENDGAME_NODES.get(face_down(view))?, search)?;
        let chance = Chance::exact(endgame.chance(None)?);
        if chance == Chance::LOST {
            *self = Self::alike(view, chance, Grounds::Lost);
            return Some(());
        }
        if view.face_up().is_some() {
            // Of equally good moves, one to a foundation is the plainest, then the learned player's.
            let mut moves: Vec<Move> = self.moves.iter().map(|rated| rated.mv).collect();
            moves.sort_by_key(|mv| matches!(mv, Move::StockToPile(_)));
            self.advised = Some(endgame.first_best(moves)?);
        }
        self.cap(chance.win_chance);
        self.chance = chance;
        for rated in &mut self.moves {
            let solved = if Some(rated.mv) == self.advised {
                Some(chance)
            } else {
                endgame.chance(Some(rated.mv)).map(Chance::exact)
            };
            rated.chance = solved.unwrap_or(rated.chance);
        }
        self.grounds = Grounds::Learned;
        Some(())
    }

    fn learned(view: &View, strength: learned::Strength, search: &Search<'_>) -> Self {
        let mut moves = learned::rate_moves(view, strength, search);
        let best = match view.face_up() {
            Some(_) => moves.first().map_or(0.0, |rated| rated.chance.win_chance),
            None => learned::chance(view, search),
        };
        if best == 0.0 {
            return if blocked::has_no_room(view) {
                Self::alike(view, Chance::LOST, Grounds::NoRoom)
            } else {
                Self::alike(view, Chance::estimate(0.0), Grounds::Bleak)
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
