//! The cards in a game's spelling. There is no deck yet to check them against, so
//! these readers are stricter than those of deals.

use super::cards::{Digits, read_word};
use super::words;
use super::{quote, unreadable};
use crate::{Rank, Refusal};

/// Reads sequences parted by `/`. Each is packed, or has its cards set apart.
pub(crate) fn read_sequences(text: &str) -> Result<Vec<Vec<Rank>>, Refusal> {
    let letters = text.contains(|c: char| c.is_ascii_alphabetic());
    let zeros = text.replace("10", "").contains('0');
    if text.contains(['[', ']', ';', '|']) {
        unreadable!(
            "part the foundations with \"/\", as in A234/2468, unlike {}",
            quote(text)
        );
    }
    let read = |sequence: &str| {
        let words = words::split(sequence, 1);
        let mut cards = Vec::new();
        for word in words.iter().map(|word| word.text) {
            let apart = words.len() > 1 && word.len() <= 2;
            let digits = Digits {
                ten: apart || letters && !zeros,
                numbers: apart,
            };
            let Some(ranks) = read_word(word, digits)
                .filter(|ranks| !apart || ranks.len() < 2 || word.parse::<u8>().is_err())
            else {
                unreadable!(
                    "{} is not a card; the ranks are 0 to 13, or A, T, J, Q and K",
                    quote(word)
                );
            };
            let doubtful_ten = word.contains("10") && letters == zeros;
            let doubtful_court = word.contains(['A', 'a'])
                && ["11", "12", "13"].iter().any(|pair| word.contains(pair));
            if !apart && (doubtful_ten || doubtful_court) {
                unreadable!(
                    "the digits in {} could be read in two ways; set the cards apart, or write T, J, Q and K",
                    quote(word)
                );
            }
            cards.extend(ranks);
        }
        Ok(cards)
    };
    text.split(['/', '\n']).map(read).collect()
}

/// Reads the first two digits of each column of a chain.
pub(crate) fn read_starts(text: &str) -> Result<Vec<[Rank; 2]>, Refusal> {
    let pair = |start: &str| {
        let digits = words::split(start, 1)
            .iter()
            .map(|word| word.text)
            .collect::<String>();
        match digits.as_bytes() {
            [a @ b'0'..=b'9', b @ b'0'..=b'9'] => {
                Ok([a, b].map(|digit| Rank::modulo_10(digit - b'0')))
            }
            _ => unreadable!(
                "each start of a chain is two digits, as in starts=18/34, unlike {}",
                quote(start.trim())
            ),
        }
    };
    let words = words::split(text, 1);
    if words.len() > 1 && words.iter().all(|word| word.text.len() == 2) {
        return words.iter().map(|word| pair(word.text)).collect();
    }
    text.split('/').map(pair).collect()
}
