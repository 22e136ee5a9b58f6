//! A game in progress.

use crate::error::{count, impossible};
use crate::{Error, Game, Illegal, Layout, Move, MoveList, Operation, Rank, Table, View};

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
}

impl Position {
    pub(crate) fn known(game: Game, table: Table) -> Self {
        Self {
            game,
            cards: Cards::Known(table),
        }
    }

    pub(crate) fn seen(game: Game, view: View) -> Self {
        if view.unseen() == [0; Rank::COUNT] {
            return Self::known(game, Table::new(*view, view.face_up().as_slice(), None));
        }
        Self {
            game,
            cards: Cards::Seen(view),
        }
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
            Cards::Known(table) => Some(table),
            Cards::Seen(_) => None,
        }
    }

    /// The foundations and piles.
    #[inline]
    pub fn layout(&self) -> &Layout {
        match &self.cards {
            Cards::Known(table) => table,
            Cards::Seen(view) => view,
        }
    }

    /// What a person at the table sees.
    pub fn view(&self) -> View {
        match &self.cards {
            Cards::Known(table) => table.view(),
            Cards::Seen(view) => *view,
        }
    }

    /// The same position without the stock's order or the coming reshuffle.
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
            Cards::Known(table) => table.moves(),
            Cards::Seen(view) => view.moves(),
        }
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`], which says why.
    pub fn play(&self, mv: Move) -> Result<Self, Error> {
        let game = self.game.clone();
        match self.cards {
            Cards::Known(mut table) => table.apply(mv).map(|()| Self::known(game, table)),
            Cards::Seen(mut view) => view.apply(mv).map(|()| Self::seen(game, view)),
        }
        .map_err(|why| self.refusal(mv, why))
    }

    /// Names the stock's next card, where the order is left out and no card is face up.
    ///
    /// # Errors
    ///
    /// [`Error::Position`] if a card is face up already, or the stock has none of that rank.
    pub fn turn(&self, card: Rank) -> Result<Self, Error> {
        let view = self.view();
        if let Some(face_up) = view.face_up() {
            impossible!(
                "the {} is face up; play it before turning a card",
                self.game.rank_name(face_up)
            );
        }
        match view.turn(card) {
            Some(view) => Ok(Self::seen(self.game.clone(), view)),
            None => impossible!("no {} is left in the stock", self.game.rank_name(card)),
        }
    }

    /// The sum that gives the next card of a chain's column, without its answer: `9 + 7`.
    /// A subtraction shows the borrowed ten: `13 - 6`.
    pub fn sum(&self, foundation: usize) -> Option<String> {
        let layout = self.layout();
        (foundation < layout.foundation_count()).then(|| layout.needs(foundation))??;
        let [a, b] = layout.built(foundation).last_chunk()?.map(Rank::get);
        Some(match self.game.operation()? {
            Operation::Add => format!("{a} + {b}"),
            Operation::Subtract => format!("{} - {b}", if a < b { a + 10 } else { a }),
        })
    }

    pub(crate) fn refusal(&self, mv: Move, why: Illegal) -> Error {
        let (game, layout) = (&self.game, self.layout());
        let (pile, foundation) = (game.pile_word(), game.foundation_word());
        let number = |index: u8| usize::from(index) + 1;
        let mut prompt = None;
        let cause = match why {
            Illegal::NoStock if game.has_stock() => "the stock is empty".into(),
            Illegal::NoStock => "this game has no stock".into(),
            Illegal::NoPile(j) => {
                format!(
                    "there is no {pile} {}; the table has {}",
                    number(j),
                    count(layout.pile_count(), pile)
                )
            }
            Illegal::NoFoundation(f) => {
                let all = count(layout.foundation_count(), foundation);
                format!(
                    "there is no {foundation} {}; the table has {all}",
                    number(f)
                )
            }
            Illegal::EmptyPile(j) => format!("{pile} {} is empty", number(j)),
            Illegal::EmptyFoundation(f) => format!("{foundation} {} is empty", number(f)),
            Illegal::DoesNotFit {
                card,
                foundation: f,
            } => {
                prompt = self.sum(f.into()).map(|sum| sum + " = ?");
                let state = layout
                    .needs(f.into())
                    .map_or("is complete".into(), |needed| {
                        format!("needs {}, not {}", self.a_card(needed), self.a_card(card))
                    });
                format!("{foundation} {} {state}", number(f))
            }
            Illegal::NoTransfers => format!("in this game no card leaves a {foundation}"),
            Illegal::NoRedeal if game.blank().redeals_left() == 0 => {
                "this game has no reshuffle".into()
            }
            Illegal::StillPlayable(j) => {
                let card = layout
                    .pile(j.into())
                    .last()
                    .map_or("card", |&card| game.rank_name(card));
                format!(
                    "the {card} on {pile} {} still fits a {foundation}",
                    number(j)
                )
            }
            _ => why.to_string(),
        };
        Error::IllegalMove {
            message: format!("{mv} is illegal: {cause}"),
            prompt,
        }
    }

    fn a_card(&self, card: Rank) -> String {
        let name = self.game.rank_name(card);
        format!(
            "{} {name}",
            if matches!(name, "A" | "8") { "an" } else { "a" }
        )
    }
}
