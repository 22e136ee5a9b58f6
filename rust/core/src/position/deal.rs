//! The positions that a game starts from.

use crate::notation::wrong_cards;
use crate::rules::counts;
use crate::{Error, ErrorKind, Game, Position, Rank};

impl Game {
    /// The numbered deal: a uniform shuffle, the same on every platform and in every release.
    pub fn deal(&self, number: u64) -> Position {
        Position::known(self.clone(), self.deal_table(number))
    }

    /// The deal of these cards, in the order of [`Position::cards`].
    ///
    /// # Errors
    ///
    /// If they are not the game's [deck](Game::deck).
    pub fn deal_cards(&self, cards: &[Rank]) -> Result<Position, Error> {
        let deck = self.deck_counts();
        if cards.len() != self.deck().len() || counts(cards) != deck {
            let words = wrong_cards(self, "the deal", cards, deck);
            return Err(Error::new(ErrorKind::WrongCards, words));
        }
        Ok(Position::known(self.clone(), self.lay_out(cards)))
    }
}
