//! Lists of moves, with the real cards that the moves brought to light.

use std::fmt;

use crate::notation::{count, pack, wrong_cards};
use crate::rules::counts;
use crate::{Error, ErrorKind, Move, Position, Rank};

/// The most moves in one list.
pub const MAX_MOVES: usize = 10_000;

/// A move as a list records it, perhaps with the real cards that it brought to light.
///
/// `redeal:298/147` gives the new fans. `s-p1:7` says that a 7 was turned up after the move.
/// `deal:7K23` gives the row that was dealt.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    mv: Move,
    shown: Vec<Vec<Rank>>,
    aces: bool,
}

impl Step {
    /// A move that showed these runs of cards. A step knows no game, so `aces` says whether a 1 is
    /// written as `A`, and a 1 before a 0 is a ten in any game that has no zeros.
    pub fn new(mv: Move, shown: Vec<Vec<Rank>>, aces: bool) -> Self {
        let aces = aces && shown.iter().flatten().any(|card| card.get() == 1);
        Self { mv, shown, aces }
    }

    /// The move alone.
    #[inline]
    pub fn to_move(&self) -> Move {
        self.mv
    }
}

impl From<Move> for Step {
    #[inline]
    fn from(mv: Move) -> Self {
        Self::new(mv, Vec::new(), false)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mv.fmt(f)?;
        for (i, cards) in self.shown.iter().enumerate() {
            let mark = if i == 0 { ':' } else { '/' };
            write!(f, "{mark}{}", pack(cards, self.aces))?;
        }
        Ok(())
    }
}

impl Position {
    /// The position after one step of a list of moves.
    ///
    /// # Errors
    ///
    /// If the move is illegal, or could not have brought those cards to light.
    pub fn play_step(&self, step: &Step) -> Result<Self, Error> {
        let tens = self.game().all_cards()[0] == 0;
        let with_tens = |cards: &Vec<Rank>| {
            let runs = cards.chunk_by(|a, b| tens && (a.get(), b.get()) == (1, 0));
            let card = |run: &[Rank]| run.get(1).map_or(run[0], |_| Rank::modulo_13(10));
            runs.map(card).collect::<Vec<_>>()
        };
        let shown: Vec<_> = step.shown.iter().map(with_tens).collect();
        match (step.mv, &shown.concat()[..]) {
            (mv, []) => self.play(mv),
            (Move::Redeal, _) => self.reshuffle(&shown),
            (Move::Deal, row) => self.deal_row(row),
            (mv, &[card]) => match self.play(mv)? {
                after if after.view().face_up() == Some(card) => Ok(after),
                after => after.turn(card),
            },
            _ => Err(Error::new(
                ErrorKind::NotACard,
                format!("{step} names several cards, but a move turns up one"),
            )),
        }
    }

    /// This position, and the one after each step.
    ///
    /// # Errors
    ///
    /// That of the first step that cannot be played, with its number.
    pub fn replay(&self, steps: &[Step]) -> Result<Vec<Self>, Error> {
        let mut positions = vec![self.clone()];
        for (index, step) in steps.iter().enumerate() {
            let next = positions[index].play_step(step);
            positions.push(next.map_err(|error| error.at(|place| place.step = Some(index + 1)))?);
        }
        Ok(positions)
    }

    /// How many cards each fan will have after a reshuffle.
    ///
    /// # Errors
    ///
    /// If no reshuffle is legal here.
    pub fn reshuffle_fan(&self) -> Result<usize, Error> {
        let fan = self.layout().check_reshuffle(self.view().stock_len());
        Ok(fan.map_err(|why| self.refusal(Move::Redeal, why))?.into())
    }

    /// The position after a reshuffle of real cards that gave these fans. A single list fills one
    /// fan after another.
    ///
    /// # Errors
    ///
    /// If no reshuffle is legal here, or it could not give these fans.
    pub fn reshuffle(&self, fans: &[Vec<Rank>]) -> Result<Self, Error> {
        let (game, size, cards) = (self.game(), self.reshuffle_fan()?, fans.concat());
        let mut table = *self.known_table()?;
        let left = counts(table.piles().flatten());
        if counts(&cards) != left {
            let words = wrong_cards(game, "the reshuffle", &cards, left);
            return Err(Error::new(ErrorKind::WrongCards, words));
        }
        let mut dealt = cards.chunks(size);
        let odd = fans.iter().position(|fan| dealt.next() != Some(fan));
        if let Some(j) = odd.filter(|_| fans.len() > 1) {
            let (pile, has) = (game.pile_word(), count(fans[j].len(), "card"));
            let words = format!("{pile} {} has {has}, but {size} are dealt to each", j + 1);
            return Err(Error::new(ErrorKind::WrongPiles, words).at(|at| at.pile = Some(j + 1)));
        }
        let redealt = table.redeal_with(&cards);
        redealt.map_err(|why| self.refusal(Move::Redeal, why))?;
        Ok(Self::known(game.clone(), table))
    }
}
