//! Reading and writing the notation.

use crate::error::{quote, unreadable};
use crate::{Error, Rank};

/// Cards as one character each, with `T` for ten, and `A` for one if `aces`.
pub(crate) fn pack(cards: &[Rank], aces: bool) -> String {
    let symbols = if aces {
        b"0A23456789TJQK"
    } else {
        b"0123456789TJQK"
    };
    cards
        .iter()
        .map(|card| char::from(symbols[card.index()]))
        .collect()
}

pub(crate) fn normalise(text: &str) -> String {
    text.into()
}

pub(crate) fn read_sequences(text: &str) -> Result<Vec<Vec<Rank>>, Error> {
    let rank = |c: char| match "0123456789TJQK"
        .find(if c == 'A' { '1' } else { c })
        .and_then(|i| Rank::new(i as u8))
    {
        Some(rank) => Ok(rank),
        None => unreadable!("{} is not a card", quote(&c.to_string())),
    };
    text.split('/')
        .map(|list| list.chars().map(rank).collect())
        .collect()
}

pub(crate) fn read_starts(text: &str) -> Result<Vec<[Rank; 2]>, Error> {
    let pair = |list: Vec<Rank>| match list[..] {
        [a, b] if a.max(b).get() <= 9 => Ok([a, b]),
        _ => unreadable!("each start of a chain is two digits"),
    };
    read_sequences(text)?.into_iter().map(pair).collect()
}
