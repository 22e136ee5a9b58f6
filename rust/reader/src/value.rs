//! Numbers and lists, as a program gives them in place of text.

use std::fmt;

use sumitaire::Rank;

use crate::Result;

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
    pub(crate) fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Cards as text. A number becomes its card's character, so that it cannot pass for two cards.
    pub(crate) fn cards(&self) -> Result<String> {
        let item = |item: &Self| match item {
            Self::Number(14) => Ok("14".into()), // an ace, to some programs
            Self::Number(number) => Ok(sumitaire::notation::pack(&[rank(*number)?], false)),
            Self::Text(text) => Ok(text.clone()),
            Self::List(_) => Ok(format!("[{}]", item.cards()?)),
        };
        let items: Result<Vec<_>> = self.items().iter().map(item).collect();
        Ok(items?.join(", "))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            Self::List(items) => items.iter().try_for_each(|item| write!(f, "{item} ")),
        }
    }
}

/// The rank with this number.
///
/// # Errors
///
/// Unless it is from 0 to 13.
pub fn rank(number: i128) -> Result<Rank> {
    let rank = u8::try_from(number).ok().and_then(Rank::new);
    rank.ok_or_else(|| error!(NotACard, "a rank is a number from 0 to 13, not {number}"))
}
