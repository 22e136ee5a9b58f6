//! A line as a person would play it.

use crate::model::budget::Budget;
use crate::model::fans::Fans;
use crate::rules::Area;
use crate::{Limits, Move, Solver, Table, Verdict};

/// The most nodes that each search for a plainer line may spend: a few hundredths of a second.
const NODES: u64 = 1_000_000;

/// A winning line with its detours taken out.
///
/// No card goes to a pile only to go up before the next is turned. No transfer could be saved by
/// playing the fans in the same order, and there is none at all if a short search wins without.
/// Moves that are not legal on `table` are given back as they are.
///
/// ```
/// use sumitaire::lines::natural_line;
/// use sumitaire::Game;
///
/// let game: Game = "custom:foundations=12,piles=1".parse()?;
/// let position = game.parse("12")?;
/// let moves = ["s-p1", "p1-f1", "s-f1"].map(|text| text.parse().unwrap());
/// assert_eq!(natural_line(position.table().unwrap(), &moves).len(), 2);
/// # Ok::<(), sumitaire::Error>(())
/// ```
pub fn natural_line(table: &Table, moves: &[Move]) -> Vec<Move> {
    if !moves.iter().any(|step| step.is_transfer()) && !has_detour(moves) {
        return moves.to_vec();
    }
    let mut end = *table;
    if !moves.iter().all(|&step| end.apply(step).is_ok())
        || moves.contains(&Move::Redeal) && !table.can_turn_over()
    {
        return moves.to_vec();
    }
    let moves = tidy(table, moves);
    if end.is_won() && moves.iter().any(|step| step.is_transfer()) {
        let mut plain = *table;
        plain.layout.rules.transfers = false;
        let solution = Solver::new().solve(&plain, &limits());
        if solution.verdict == Verdict::Winnable {
            return solution.moves;
        }
    }
    moves
}

fn limits() -> Limits<'static> {
    Limits {
        max_nodes: Some(NODES),
        ..Limits::default()
    }
}

/// A legal line that is no longer, and puts the same cards up in the same order.
pub(super) fn tidy(table: &Table, moves: &[Move]) -> Vec<Move> {
    if moves.iter().any(|step| step.is_transfer())
        && moves.iter().all(|step| step.is_transfer() || step.lifts())
    {
        fewest_transfers(table, moves).unwrap_or_else(|| moves.to_vec())
    } else {
        straight_up(moves)
    }
}

/// Whether a card goes up from the pile on which it was laid, with only cards from other piles
/// between. Most lines have none, and this finds that out without a branch.
fn has_detour(moves: &[Move]) -> bool {
    let (mut laid_on, mut found) = (None, false);
    for &step in moves {
        let lifted = match step {
            Move::PileToFoundation { pile, .. } => Some(pile),
            _ => None,
        };
        let laid = match step {
            Move::StockToPile(pile) => Some(pile),
            _ => None,
        };
        found |= laid_on.is_some() & (lifted == laid_on);
        laid_on = std::hint::select_unpredictable(step.lifts(), laid_on, laid);
    }
    found
}

/// The [`natural_line`] of legal moves that have no transfer, which needs no table. It keeps a card on
/// the stock while it waits for cards from other piles.
pub fn straight_up(moves: &[Move]) -> Vec<Move> {
    let mut line = Vec::with_capacity(moves.len());
    // The last move that was not from a pile, if it laid a card that is still there.
    let mut laid = None;
    for &step in moves {
        match (step, laid) {
            (Move::PileToFoundation { pile, foundation }, Some((index, on))) if pile == on => {
                line.remove(index);
                line.push(Move::StockToFoundation(foundation));
                laid = None;
                continue;
            }
            _ if step.lifts() => {}
            (Move::StockToPile(pile), _) => laid = Some((line.len(), pile)),
            _ => laid = None,
        }
        line.push(step);
    }
    // The card before may now be the last one laid.
    if has_detour(&line) {
        straight_up(&line)
    } else {
        line
    }
}

/// Stacks the cards in one fan, in the order in which the line plays them, and solves that.
fn fewest_transfers(table: &Table, moves: &[Move]) -> Option<Vec<Move>> {
    let (mut piles, mut cards, mut played) = (Vec::new(), Vec::new(), *table);
    for &step in moves {
        if let Some(stack) = table.stack_of(step.source()) {
            piles.push(stack as u8);
            cards.insert(0, *played.pile(stack).last()?);
        }
        played.apply(step).ok()?;
    }
    let mut shortest = None;
    let fan = <Fans>::new(&table.with_stacks(&[cards]));
    let finished = fan.visit(fan.start, &mut Budget::new(&limits()), |state, moves| {
        shortest = state.cards.is_empty().then(moves);
        shortest.is_some()
    });
    let (mut moves, mut piles) = (finished.ok().and(shortest)?, piles.into_iter());
    for step in &mut moves {
        if let (true, Area::Foundation(to)) = (step.lifts(), step.target()) {
            *step = table.lift(piles.next()?, to as u8);
        }
    }
    Some(moves)
}
