//! The move to play, with its chance and its reason.

use super::reasons::Words;
use crate::Chance;
use crate::players::kings::Kings;
use crate::players::rating::Ratings;
use crate::players::search::Search;
use crate::players::simple;
use crate::{Error, Game, Move, Player, Position, View};

/// A legal move other than the advised one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alternative {
    /// The move.
    pub mv: Move,
    /// The chance of winning after it.
    pub win_chance: f64,
}

/// Advice on one position.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The move to play. `None` if the game is over, or the next card has to be turned first.
    pub mv: Option<Move>,
    /// The chance of winning with this move, and the best play after it.
    pub chance: Chance,
    /// Why, in a player's words.
    pub reason: String,
    /// The other legal moves, best first.
    pub alternatives: Vec<Alternative>,
}

/// Advises a move from what a person at the table sees. Its work is bounded for every position.
///
/// ```
/// use sumitaire::{Game, Player, hint};
///
/// let start = "calculation".parse::<Game>()?.deal(7);
/// let advice = hint(&start, Player::Best)?;
/// assert_eq!(advice, hint(&start.as_seen(), Player::Best)?);
/// assert_eq!(advice.alternatives.len(), start.moves().len() - 1);
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// As [`Player::check`].
pub fn hint(position: &Position, player: Player) -> Result<Hint, Error> {
    player.check(position.layout())?;
    Ok(advise(position.game(), &position.view(), player))
}

fn advise(game: &Game, view: &View, player: Player) -> Hint {
    let ratings = Ratings::new(view, player, &mut Search::new());
    let words = Words { game, view };
    let own = ratings.advised.and_then(|_| own_move(&words, player));
    let (mv, reason) = match own {
        Some((mv, _)) if ratings.chance == Chance::LOST => (Some(mv), words.explain(&ratings)),
        Some((mv, reason)) => (Some(mv), reason),
        None => (ratings.advised, words.explain(&ratings)),
    };
    let others = ratings.moves.iter().filter(|rated| Some(rated.mv) != mv);
    let mut alternatives: Vec<Alternative> = others
        .map(|rated| Alternative {
            mv: rated.mv,
            win_chance: rated.chance.win_chance,
        })
        .collect();
    alternatives.sort_by(|a, b| b.win_chance.total_cmp(&a.win_chance));
    Hint {
        mv,
        chance: mv.map_or(ratings.chance, |mv| ratings.of(mv)),
        reason,
        alternatives,
    }
}

/// The move of a player that does not go by the ratings, and its reason.
fn own_move(words: &Words<'_>, player: Player) -> Option<(Move, String)> {
    let view = words.view;
    match player {
        Player::Best | Player::Fast => None,
        Player::Greedy => simple::greedy(view).map(|mv| (mv, words.of_move(mv, &[]))),
        Player::Random => simple::random(view).map(|mv| (mv, "This move was drawn by lot.".into())),
        Player::Kings => {
            let mut kings = Kings::new(view);
            let mv = kings.choose(view)?;
            let places = kings.places();
            let onto_kings = kings
                .kings_pile()
                .filter(|&pile| mv == Move::StockToPile(pile as u8));
            let place = onto_kings
                .and_then(|pile| places[pile].last())
                .zip(view.face_up());
            let reason = match place {
                Some((&place, card)) => words.onto_kings(card, place),
                None => words.of_move(mv, &places),
            };
            Some((mv, reason))
        }
    }
}
