//! Reviews a list of moves.

use crate::advice::{Review, go_over};
use crate::notation::Step;
use crate::{Error, Limits, Move, Position};

/// Reviews a game. The timeout of `limits` bounds the whole call, and its node limit each solve.
///
/// The start may leave out the stock's order, if the steps name each card as it is turned.
///
/// ```
/// use sumitaire::{Game, Limits, review};
///
/// let start = "calculation".parse::<Game>()?.deal(7).as_seen();
/// let reviewed = review(&start, &["s-p1:5".parse()?, "s-p1:4".parse()?], &Limits::default())?;
/// assert_eq!((reviewed.steps.len(), reviewed.hindsight), (2, None));
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// That of the first step that cannot be played, with its number.
pub fn review(start: &Position, steps: &[Step], limits: &Limits<'_>) -> Result<Review, Error> {
    let moves: Vec<Move> = steps.iter().map(Step::to_move).collect();
    Ok(go_over(start.replay(steps)?, &moves, limits))
}
