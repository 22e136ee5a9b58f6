//! The cards in a game's spelling. There is no deck yet to check them against, so
//! these readers are stricter than those of deals.

use super::cards::{Digits, read_word};
use super::{Value, quote, rank, refuse, words};
use crate::{Error, Rank};

/// The items of a list, or the parts of a text between its `marks`.
pub(super) fn parts(value: &Value, marks: &[char]) -> Vec<Value> {
    let split = |item: &Value| match item {
        Value::Text(text) => text
            .split(marks)
            .map(|part| Value::Text(part.into()))
            .collect(),
        _ => vec![item.clone()],
    };
    match value {
        Value::List(items) => items.iter().flat_map(split).collect(),
        _ => split(&Value::Text(value.to_string())),
    }
}

/// Reads sequences, listed or parted by `/`. Each is a list, is packed, or has its cards set apart.
pub(super) fn read_sequences(value: &Value) -> Result<Vec<Vec<Rank>>, Error> {
    let whole = value.to_string();
    let letters = whole.contains(|c: char| c.is_ascii_alphabetic());
    let zeros = whole.replace("10", "").contains('0');
    let read = |card_or_cards: &Value, listed: bool| {
        let sequence = match card_or_cards {
            Value::Number(number) => return Ok(vec![rank(*number)?]),
            text => &text.to_string(),
        };
        if sequence.contains(['[', ']', ';', '|']) {
            refuse!(
                BadGame,
                "part the foundations with \"/\", as in A234/2468, unlike {}",
                quote(&whole)
            );
        }
        let words = words::split(sequence, 1);
        let mut cards = Vec::new();
        for word in words.iter().map(|word| word.text) {
            let apart = (listed || words.len() > 1) && word.len() <= 2;
            let digits = Digits {
                ten: apart || letters && !zeros,
                numbers: apart,
            };
            let Some(ranks) = read_word(word, digits)
                .filter(|ranks| !apart || ranks.len() < 2 || word.parse::<u8>().is_err())
            else {
                refuse!(
                    BadGame,
                    "{} is not a card; the ranks are 0 to 13, or A, T, J, Q and K",
                    quote(word)
                );
            };
            let doubtful_ten = word.contains("10") && letters == zeros;
            let doubtful_court = word.contains(['A', 'a'])
                && ["11", "12", "13"].iter().any(|pair| word.contains(pair));
            if !apart && (doubtful_ten || doubtful_court) {
                refuse!(
                    BadGame,
                    "the digits in {} could be read in two ways; set the cards apart, or write T, J, Q and K",
                    quote(word)
                );
            }
            cards.extend(ranks);
        }
        Ok(cards)
    };
    let sequence = |sequence: &Value| {
        let items = sequence.items();
        let cards = items.iter().map(|item| read(item, items.len() > 1));
        Ok(cards.collect::<Result<Vec<_>, Error>>()?.concat())
    };
    parts(value, &['/', '\n']).iter().map(sequence).collect()
}

/// Reads the first two digits of each column of a chain.
pub(super) fn read_starts(value: &Value) -> Result<Vec<[Rank; 2]>, Error> {
    let pair = |start: &str| {
        let digits = words::split(start, 1)
            .iter()
            .map(|word| word.text)
            .collect::<String>();
        match digits.as_bytes() {
            [a @ b'0'..=b'9', b @ b'0'..=b'9'] => {
                Ok([a, b].map(|digit| Rank::modulo_10(digit - b'0')))
            }
            _ => refuse!(
                BadGame,
                "each start of a chain is two digits, as in starts=18/34, unlike {}",
                quote(start.trim())
            ),
        }
    };
    if let [Value::Text(text)] = value.items()
        && let words = words::split(text, 1)
        && words.len() > 1
        && words.iter().all(|word| word.text.len() == 2)
    {
        return words.iter().map(|word| pair(word.text)).collect();
    }
    parts(value, &['/'])
        .iter()
        .map(|start| pair(&start.to_string()))
        .collect()
}
