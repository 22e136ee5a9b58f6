//! The choice of a move while cards are hidden.

use super::work::Work;
use super::{ends, trials};
use crate::model::SortFew;
use crate::players::search::Effort;
use crate::rules::MoveList;
use crate::{Clock, Move, View};

/// With one pile, the move that turns the next card on to it.
const TURN: Move = Move::StockToPile(0);

pub(super) struct Chooser<'a> {
    pub work: Work<'a>,
    pub effort: Effort,
    /// The last table that trials were played for, and the choice. With one pile it comes up twice.
    last: Option<(View, Move)>,
}

impl<'a> Chooser<'a> {
    pub fn new(effort: Effort, search: &'a Clock<'a>) -> Self {
        Self {
            work: Work::new(search),
            effort,
            last: None,
        }
    }

    /// The move to play, which is no transfer. `None` if the next card should be turned first.
    pub fn choose(&mut self, view: &View) -> Option<Move> {
        if !view.rules().turns_cards() {
            self.best(view, None)
        } else if view.stack_count() == 1 && view.peeked().is_empty() {
            self.with_one_pile(view)
        } else {
            view.face_up().and_then(|_| self.best(view, None))
        }
    }

    /// With real cards, the next one covers the pile as it is turned. So the player decides about the
    /// pile's top card without looking at the stock's, and its wins could be had at a real table.
    fn with_one_pile(&mut self, view: &View) -> Option<Move> {
        let before = self.best(&view.turned_back(), Some(TURN));
        before.filter(|mv| mv.lifts()).or_else(|| {
            let mut after = *view;
            after.apply(TURN).ok()?;
            Some(match self.best(&after, Some(TURN))? {
                Move::PileToFoundation { foundation, .. } => Move::StockToFoundation(foundation),
                _ => TURN,
            })
        })
    }

    /// The best of the legal moves and one `more`. Of those that do alike, it prefers a play.
    fn best(&mut self, view: &View, more: Option<Move>) -> Option<Move> {
        let mut moves = MoveList::new();
        for mv in view.moves().into_iter().chain(more) {
            if is_safe(view, mv) {
                return Some(mv);
            }
            if !mv.is_transfer() && !moves.iter().any(|&other| view.are_alike(mv, other)) {
                moves.push(mv);
            }
        }
        if moves.len() < 2 {
            return moves.pop();
        }
        if self.last.as_ref().is_none_or(|(last, _)| last != view) {
            moves.sort_few_by_key(|mv| !mv.builds());
            let best = trials::best(view, &moves, self.effort.samples, &mut self.work.spent);
            self.last = Some((*view, ends::check(view, best, &moves, &mut self.work)));
        }
        self.last.as_ref().map(|&(_, best)| best)
    }
}

/// Whether a move is a play that can do no harm: its card has no other use, and no card will be dealt
/// to another pile for its going.
fn is_safe(view: &View, mv: Move) -> bool {
    let shifts = view.can_turn_over() && view.pile_count() > 1;
    let Some(card) = view.card(mv).filter(|_| mv.lifts() && !shifts) else {
        return false;
    };
    let to_come = (0..view.foundation_count()).map(|f| view.unbuilt(f));
    let mut users = to_come.filter(|ranks| ranks.contains(&card));
    let first = users.next().expect("a foundation takes the card");
    !first[1..].contains(&card) && users.all(|ranks| ranks == first)
}
