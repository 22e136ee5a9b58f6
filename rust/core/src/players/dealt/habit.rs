//! Rules of thumb, which need no search and no memory.

use crate::random::Random;
use crate::{Layout, Move, Rank, Table};

/// Plays a card if one fits, and otherwise goes on through the stock. It makes no transfer.
///
/// It takes cards from the piles first, and from the pile where most is buried. It gives them to the
/// foundation that can then go on with the card below, or else to the one with most still to build.
pub(super) fn habit(layout: &Layout, moves: &[Move], face_up: Option<Rank>) -> Option<Move> {
    if let [only] = moves {
        return Some(*only).filter(|mv| !mv.is_transfer());
    }
    let to_come = |foundation: u8| layout.unbuilt(foundation.into());
    let merit = |&mv: &Move| match mv {
        Move::PileToFoundation { foundation, .. } | Move::ReserveToFoundation(foundation) => {
            let stack = layout.stack_of(mv.source()).expect("the move is legal");
            let (pile, to_come) = (layout.pile(stack), to_come(foundation));
            let under = &pile[..pile.len() - 1];
            let goes_on = under
                .last()
                .is_some_and(|below| to_come.get(1) == Some(below));
            let stuck = under
                .iter()
                .filter(|card| !to_come[1..].contains(card))
                .count();
            (
                3,
                8 * stuck + 6 * usize::from(goes_on) + under.len() + to_come.len(),
            )
        }
        Move::StockToFoundation(foundation) => {
            let below = layout.pile(0).last().filter(|_| layout.pile_count() == 1);
            let goes_on = below.is_some_and(|below| to_come(foundation).get(1) == Some(below));
            (2, 6 * usize::from(goes_on) + to_come(foundation).len())
        }
        Move::Deal | Move::Redeal | Move::Transfer { .. } => (0, 0),
        Move::StockToPile(pile) => {
            let wait = |card: Rank| {
                let waits = (0..layout.foundation_count() as u8).filter_map(|foundation| {
                    to_come(foundation).iter().position(|&rank| rank == card)
                });
                waits.min()
            };
            let own = face_up.and_then(wait);
            let sooner = layout
                .pile(pile.into())
                .iter()
                .filter(|&&card| wait(card) < own);
            (1, usize::MAX - sooner.count())
        }
    };
    let others = moves.iter().copied().filter(|mv| !mv.is_transfer());
    others.rev().max_by_key(merit)
}

/// Whether a fallible player wins this table. It plays any card that fits, but overlooks one time
/// in sixteen that it could, and remembers nothing. Each `trial` draws other lots.
pub(crate) fn careless(table: &Table, trial: u64) -> bool {
    let (mut table, mut random) = (*table, Random::new(trial));
    loop {
        let (plays, others): (Vec<Move>, Vec<Move>) =
            table.moves().into_iter().partition(|mv| mv.builds());
        let overlooks = table.stock().len() > 1 && random.below(16) == 0;
        let play = plays.get(random.below(plays.len())).filter(|_| !overlooks);
        let Some(mv) = play
            .copied()
            .or_else(|| habit(&table, &others, table.stock().first().copied()))
        else {
            return table.is_won();
        };
        table.apply(mv).expect("the move was listed as legal");
    }
}
