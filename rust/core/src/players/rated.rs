//! The moves of a view, each with its chance.

use super::open::Aim;
use crate::model::Labels;
use crate::{Chance, Move, View};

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
    /// The best labels that clear the piles after it. `None` with fans, or if none were found.
    pub labels: Option<Labels>,
}

impl From<(Move, Chance)> for Rated {
    fn from((mv, chance): (Move, Chance)) -> Self {
        let labels = None;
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
    pub fn of(&self, mv: Move) -> Chance {
        self.moves
            .iter()
            .find(|rated| rated.mv == mv)
            .map_or(self.chance, |rated| rated.chance)
    }

    /// For a table where no move is better than another.
    pub fn alike(view: &View, advised: Option<Move>, chance: Chance, grounds: Grounds) -> Self {
        let moves = view.moves().iter().map(|&mv| (mv, chance).into()).collect();
        Self {
            advised,
            chance,
            moves,
            grounds,
        }
    }

    /// Gives moves that are [alike](View::are_alike) one chance, which is the best known of theirs:
    /// the advised move's, or an exact one, or else that of the search that found most.
    pub fn level(&mut self, view: &View) {
        let trust = |rated: &Rated| (Some(rated.mv) == self.advised, rated.chance.is_exact());
        let levelled = |own: &Rated| {
            let alike = self
                .moves
                .iter()
                .filter(|other| view.are_alike(own.mv, other.mv));
            let best = alike.max_by(|a, b| {
                let higher = a.chance.win_chance.total_cmp(&b.chance.win_chance);
                trust(a).cmp(&trust(b)).then(higher)
            });
            best.unwrap_or(own).chance
        };
        let chances: Vec<Chance> = self.moves.iter().map(levelled).collect();
        for (rated, chance) in self.moves.iter_mut().zip(chances) {
            rated.chance = chance;
        }
    }
}
