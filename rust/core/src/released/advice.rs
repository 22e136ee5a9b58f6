//! Hints in finished words, reviews without their reasons, and deals by grade alone.

use crate::{
    Chance, Error, Game, Grade, Limits, Move, Player, Position, Review, Step, Wanted, advise,
    review_game, search_deals,
};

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

/// As [`advise`], without limits and with the reasons in English.
pub fn hint(position: &Position, player: Player) -> Result<Hint, Error> {
    let advice = advise(position, player, &Limits::default())?;
    let others = advice.alternatives.iter().map(|other| Alternative {
        mv: other.mv,
        win_chance: other.win_chance,
    });
    Ok(Hint {
        mv: advice.mv,
        chance: advice.chance,
        reason: position.explain(&advice.reasons),
        alternatives: others.collect(),
    })
}

/// As [`review_game`].
pub fn review(start: &Position, moves: &[Step], limits: &Limits<'_>) -> Result<Review, Error> {
    Ok(review_game(start, moves, limits)?.review)
}

/// As [`search_deals`], by grade alone.
pub fn find_deal(
    game: &Game,
    grade: Option<Grade>,
    start: u64,
    limits: &Limits<'_>,
) -> Option<u64> {
    search_deals(
        game,
        Wanted {
            grade,
            max_score: None,
        },
        start,
        limits,
    )
    .ok()
}
