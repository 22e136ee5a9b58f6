//! One pile that is turned over, as in Betsy Ross.
//!
//! Turning one pile over keeps the order of its cards, so taking a card early never does harm. All
//! that is left to choose is a *labelling*: the slot that each card goes to. [`anneal`] finds a
//! labelling that wins for nearly every winnable deal, and [`formula`] decides the rest.

pub(super) mod anneal;
pub(super) mod formula;

use arrayvec::ArrayVec;

use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use crate::model::{Set, Slots};
use crate::rules::MAX_CARDS;
use crate::{Move, Rank, Table};

/// Cards further apart than this seldom leave together before the last pass, so the first formula
/// says less about them. It is half the size, and decides nearly all that the whole one does.
const SHORT_REACH: usize = 16;

/// For each card, its slot.
pub(super) type Labelling<W> = Each<W, u8>;

/// The cards still to play, numbered from the bottom of the pile to the bottom of the stock.
pub(super) struct Problem<W: Word> {
    slots: Slots<W>,
    filled: Set<W>,
    cards: ArrayVec<Rank, MAX_CARDS>,
    of_rank: [Set<W>; Rank::COUNT],
    /// How many of the cards are on the pile.
    laid: usize,
    /// How many passes are left, this one included.
    passes: usize,
}

impl<W: Word> Problem<W> {
    pub fn new(table: &Table) -> Self {
        let (slots, filled) = Slots::of(table);
        let cards: ArrayVec<Rank, MAX_CARDS> =
            table.pile(0).iter().chain(table.stock()).copied().collect();
        let mut of_rank = [Set::EMPTY; Rank::COUNT];
        for (card, rank) in cards.iter().enumerate() {
            of_rank[rank.index()] |= Set::of(card);
        }
        Self {
            slots,
            filled,
            cards,
            of_rank,
            laid: table.pile(0).len(),
            passes: usize::from(table.redeals_left()) + 1,
        }
    }

    /// The slots that are not yet filled.
    fn open(&self) -> Set<W> {
        self.slots.all - self.filled
    }

    /// The cards that could fill a slot.
    fn cards_for(&self, slot: usize) -> Set<W> {
        self.of_rank[usize::from(self.slots.rank[slot])]
    }

    /// Plays each card to its slot as soon as it can go, until the game is won or no move is left.
    pub fn write_moves(&self, table: &Table, labelling: &Labelling<W>, moves: &mut Vec<Move>) {
        let (mut table, mut filled) = (*table, self.filled);
        let mut left: Vec<usize> = (0..self.cards.len()).collect();
        while !left.is_empty() {
            let (on_pile, due) = (table.pile(0).len(), self.slots.due(filled));
            let is_due = |place: &usize| due.contains(labelling[left[*place]].into());
            let face_up = !table.stock().is_empty() && !table.rules().deals_rows();
            let top = on_pile.checked_sub(1).filter(is_due);
            let mv = match top.or(face_up.then_some(on_pile).filter(is_due)) {
                Some(place) => {
                    let slot = labelling[left.remove(place)].into();
                    filled |= Set::of(slot);
                    let foundation = self.slots.foundation[slot];
                    match top {
                        Some(_) => Move::PileToFoundation {
                            pile: 0,
                            foundation,
                        },
                        None => Move::StockToFoundation(foundation),
                    }
                }
                None if face_up => Move::StockToPile(0),
                None if table.stock().is_empty() => Move::Redeal,
                None => Move::Deal,
            };
            if table.apply(mv).is_err() {
                return;
            }
            moves.push(mv);
        }
    }
}

pub(super) fn solve<W: Word>(
    table: &Table,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<bool, Limit> {
    let problem = Problem::<W>::new(table);
    let mut labelling = anneal::look_for_win(&problem, budget)?;
    for reach in [SHORT_REACH, usize::MAX] {
        if labelling.is_some_and(|labelling| anneal::wins(&problem, &labelling)) {
            break;
        }
        labelling = formula::decide(&problem, reach, budget)?;
        if labelling.is_none() {
            return Ok(false);
        }
    }
    Ok(labelling
        .inspect(|labelling| problem.write_moves(table, labelling, moves))
        .is_some())
}
