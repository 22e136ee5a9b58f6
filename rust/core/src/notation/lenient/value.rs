//! Numbers and lists, as a program gives them in place of text.

use std::fmt;

use super::cards::{Card, Reader};
use super::refuse;
use super::words::gap;
use crate::{Error, Rank};

/// A value from Python or JSON: the cards of a deal, or an option of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A rank or a count.
    Number(i128),
    /// Text, which is read as if it had been typed.
    Text(String),
    /// Cards, fans or foundations, in order.
    List(Vec<Value>),
}

impl Value {
    /// The items of a list. Any other value is its own only item.
    pub(super) fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The cards in a list of cards or of fans. `None` if it holds text that is not one card.
    pub(super) fn cards(&self, reader: Reader<'_>) -> Result<Option<Vec<Card>>, Error> {
        let (mut cards, mut gap) = (Vec::new(), 0);
        for item in self.items() {
            let edge = if matches!(item, Self::List(_)) {
                gap::BRACKET
            } else {
                0
            };
            gap |= edge;
            for card in item.items() {
                let rank = match card {
                    Self::Number(number) => Some(rank(*number)?),
                    Self::Text(text) => reader.one_card(text),
                    Self::List(_) => None,
                };
                let Some(rank) = rank else { return Ok(None) };
                let gap = std::mem::take(&mut gap) | gap::APART | gap::COMMA;
                cards.push(Card { rank, gap, line: 0 });
            }
            gap |= edge;
        }
        Ok(Some(cards))
    }

    /// The text that a list holds in pieces, such as the lines of a file or a row's cells.
    pub(super) fn text(&self) -> String {
        let piece = |item: &Self| match *item {
            Self::List(_) => format!("[{}]", item.text()),
            // As a letter, a court card cannot be taken for two digits.
            Self::Number(number @ 10..=13) => "TJQK"[number as usize - 10..][..1].into(),
            _ => item.to_string(),
        };
        self.items()
            .iter()
            .map(piece)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            Self::List(_) => f.write_str(&self.text()),
        }
    }
}

/// The rank with this number.
///
/// # Errors
///
/// Unless it is from 0 to 13.
pub fn rank(number: i128) -> Result<Rank, Error> {
    match u8::try_from(number).ok().and_then(Rank::new) {
        Some(rank) => Ok(rank),
        None => refuse!(NotACard, "a rank is a number from 0 to 13, not {number}"),
    }
}
