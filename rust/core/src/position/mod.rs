//! A game in progress, and the parts that one is made from.

mod deal;
mod setup;
mod step;

pub use setup::{Setup, Stock};
pub use step::{MAX_MOVES, Step};

use crate::error::{BadSetup, Cause};
use crate::rules::{Illegal, MoveList, counts};
use crate::{Error, Game, Layout, Move, Rank, Table, View};

/// A game and its cards, valid by construction. The stock's order may be left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    game: Game,
    cards: Cards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Cards {
    Known(Table),
    /// At least one card is face down, in an order that is left out.
    Seen(View),
    /// The player has peeked at the whole stock.
    Peeked(Table),
}

impl Position {
    pub(crate) fn known(game: Game, table: Table) -> Self {
        Self {
            game,
            cards: Cards::Known(table),
        }
    }

    pub(crate) fn seen(game: Game, view: View) -> Self {
        let cards = match view.recall() {
            Some(table) if view.peeked().is_empty() => Cards::Known(table),
            Some(table) => Cards::Peeked(table),
            None => Cards::Seen(view),
        };
        Self { game, cards }
    }

    /// The game being played.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Every card, unless the stock's order is left out.
    #[inline]
    pub fn table(&self) -> Option<&Table> {
        match &self.cards {
            Cards::Known(table) | Cards::Peeked(table) => Some(table),
            Cards::Seen(_) => None,
        }
    }

    /// Every card, for a call that cannot do without.
    ///
    /// # Errors
    ///
    /// If the stock's order is left out.
    pub fn known_table(&self) -> Result<&Table, Error> {
        self.table().ok_or_else(|| Cause::OrderUnknown.into())
    }

    /// The foundations and piles.
    #[inline]
    pub fn layout(&self) -> &Layout {
        match &self.cards {
            Cards::Known(table) | Cards::Peeked(table) => table,
            Cards::Seen(view) => view,
        }
    }

    /// What a person at the table sees.
    pub fn view(&self) -> View {
        match &self.cards {
            Cards::Known(table) => table.view(),
            Cards::Seen(view) => *view,
            Cards::Peeked(table) => table.view_knowing(table.stock().len()),
        }
    }

    /// The same position without the stock's order or the coming reshuffle. A stock that is made
    /// of piles turned over has been seen, and keeps its order.
    pub fn as_seen(&self) -> Self {
        Self::seen(self.game.clone(), self.view())
    }

    /// Whether every foundation is complete.
    pub fn is_won(&self) -> bool {
        self.layout().is_won()
    }

    /// The legal moves, in the order of [`Move`].
    pub fn moves(&self) -> MoveList {
        match &self.cards {
            Cards::Known(table) | Cards::Peeked(table) => table.moves(),
            Cards::Seen(view) => view.moves(),
        }
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    pub fn play(&self, mv: Move) -> Result<Self, Error> {
        let game = self.game.clone();
        match self.cards {
            Cards::Known(mut table) => table.apply(mv).map(|()| Self::known(game, table)),
            Cards::Seen(_) | Cards::Peeked(_) => {
                let mut view = self.view();
                view.apply(mv).map(|()| Self::seen(game, view))
            }
        }
        .map_err(|why| self.refusal(mv, why))
    }

    /// Names the stock's next card, where the order is left out and no card is face up.
    ///
    /// # Errors
    ///
    /// If a card is face up already, or the stock has none of that rank.
    pub fn turn(&self, card: Rank) -> Result<Self, Error> {
        let (game, view) = (self.game.clone(), self.view());
        match view.turn(card) {
            Some(view) => Ok(Self::seen(game, view)),
            None if view.rules().deals_rows() => Err(Cause::Setup(game, BadSetup::NoFaceUp).into()),
            None => {
                let why = view
                    .face_up()
                    .map_or(BadSetup::NotInStock(card), BadSetup::FaceUp);
                Err(Cause::Setup(game, why).into())
            }
        }
    }

    /// The position after [`Move::Deal`] has laid these real cards, from the left.
    ///
    /// # Errors
    ///
    /// If no row can be dealt, or it could not be this one.
    pub fn deal_row(&self, row: &[Rank]) -> Result<Self, Error> {
        let (game, view) = (self.game.clone(), self.view());
        view.check_deal(view.stock_len())
            .map_err(|why| self.refusal(Move::Deal, why))?;
        let size = view.row_len();
        let lacking = |card: &&Rank| counts(row)[card.index()] > view.face_down()[card.index()];
        let why = match (self.table(), row.iter().find(lacking)) {
            _ if row.len() != size => BadSetup::RowSize {
                found: row.len(),
                size,
            },
            (Some(table), _) if table.stock().starts_with(row) => return self.play(Move::Deal),
            (Some(table), _) => BadSetup::OtherRow(table.stock()[..size].into()),
            (None, Some(&card)) => BadSetup::TooFewInStock(card, view.face_down()[card.index()]),
            (None, None) => {
                let after = view.deal(row).expect("the stock holds this row");
                return Ok(Self::seen(game, after));
            }
        };
        Err(Cause::Setup(game, why).into())
    }

    pub(crate) fn refusal(&self, mv: Move, why: Illegal) -> Error {
        Cause::Move(self.game.clone(), Box::new(*self.layout()), mv, why).into()
    }
}
