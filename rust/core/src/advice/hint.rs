//! The move to play, with its chance and its reason.

use super::blockers::blockers;
use crate::model::Label;
use crate::players::kings::Kings;
use crate::players::open::Aim;
use crate::players::rating::{Grounds, Ratings};
use crate::players::search::Search;
use crate::players::simple;
use crate::{Chance, Limits, Move, Player, Position, Rank, Refusal, View};

/// A legal move other than the advised one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OtherMove {
    /// The move.
    pub mv: Move,
    /// The chance of winning after it.
    pub win_chance: f64,
}

/// Advice on one position.
#[non_exhaustive]
pub struct Advice {
    /// The move to play. `None` if the game is over, or the next card has to be turned first.
    pub mv: Option<Move>,
    /// The chance of winning with this move, and the best play after it.
    pub chance: Chance,
    /// Why. [`Position::explain`] puts them in English.
    pub reasons: Vec<Reason>,
    /// The other legal moves, best first.
    pub alternatives: Vec<OtherMove>,
}

/// A fact about a move or a table.
pub struct Reason(pub(crate) Why);

pub(crate) enum Why {
    /// The ratings, and in a lost game the cards of each pile that block each other.
    Rated(Ratings, Vec<Vec<Rank>>),
    /// A weaker player's move, and what it means the waste cards for.
    Plain(Move, Vec<Vec<Label>>),
    KingsPile(Rank, Label),
    Drawn,
}

/// Advises a move from what a person at the table sees. Its work is bounded for every position.
///
/// # Errors
///
/// As [`Player::can_play`].
pub fn advise(position: &Position, player: Player, limits: &Limits<'_>) -> Result<Advice, Refusal> {
    player.can_play(position.layout())?;
    let view = &position.view();
    let ratings = Ratings::new(view, player, &mut Search::within(limits));
    let (own, why) = ratings.advised.and_then(|_| own_move(view, player)).unzip();
    let mv = own.or(ratings.advised);
    let others = ratings.moves.iter().filter(|rated| Some(rated.mv) != mv);
    let mut alternatives: Vec<OtherMove> = others
        .map(|rated| OtherMove {
            mv: rated.mv,
            win_chance: rated.chance.win_chance,
        })
        .collect();
    alternatives.sort_by(|a, b| b.win_chance.total_cmp(&a.win_chance));
    let chance = mv.map_or(ratings.chance, |mv| ratings.of(mv));
    let why = why
        .filter(|_| ratings.chance != Chance::LOST)
        .unwrap_or_else(|| {
            let mut lost = *view;
            let is_blocked = match ratings.grounds {
                Grounds::NoRoom => lost.apply(Move::StockToPile(0)).is_ok(),
                Grounds::Blocked | Grounds::Open(Aim::Lost | Aim::Reshuffle(_), _) => true,
                _ => false,
            };
            Why::Rated(
                ratings,
                if is_blocked {
                    blockers(&lost)
                } else {
                    Vec::new()
                },
            )
        });
    Ok(Advice {
        mv,
        chance,
        reasons: vec![Reason(why)],
        alternatives,
    })
}

/// The move of a player that does not go by the ratings, and its reason.
fn own_move(view: &View, player: Player) -> Option<(Move, Why)> {
    match player {
        Player::Best | Player::Fast => None,
        Player::Greedy => simple::greedy(view).map(|mv| (mv, Why::Plain(mv, Vec::new()))),
        Player::Random => simple::random(view).map(|mv| (mv, Why::Drawn)),
        Player::Kings => {
            let mut kings = Kings::new(view);
            let (mv, places) = (kings.choose(view)?, kings.places());
            let pile = kings
                .kings_pile()
                .filter(|&pile| mv == Move::StockToPile(pile as u8));
            Some(
                match view
                    .face_up()
                    .zip(pile.and_then(|pile| places[pile].last()))
                {
                    Some((card, &place)) => (mv, Why::KingsPile(card, place)),
                    None => (mv, Why::Plain(mv, places)),
                },
            )
        }
    }
}
