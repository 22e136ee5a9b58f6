//! Words as cards, and cards against the deck.

use super::Lines;
use super::normalise::normalise;
use super::words::{self, EMPTY, Word, gap};
use crate::{Error, Game, Rank};

#[derive(Clone, Copy)]
pub(super) struct Card {
    pub rank: Rank,
    /// What parts it from the card before: 0 inside a word.
    pub gap: u16,
    pub line: usize,
}

pub(super) fn ranks(cards: &[Card]) -> Vec<Rank> {
    cards.iter().map(|card| card.rank).collect()
}

/// How to read digits, which is all that the readings of a word differ in.
#[derive(Clone, Copy)]
pub(super) struct Digits {
    /// `10` is a ten, wherever it stands.
    pub ten: bool,
    /// `11`, `12` and `13` on their own are court cards, and `07` is a 7.
    pub numbers: bool,
}

const RANK_WORDS: [&[&str]; Rank::COUNT] = [
    &["zero", "nought"],
    &["ace", "one"],
    &["two", "deuce"],
    &["three", "trey"],
    &["four"],
    &["five"],
    &["six"],
    &["seven"],
    &["eight"],
    &["nine"],
    &["ten"],
    &["jack", "knave", "eleven"],
    &["queen", "twelve"],
    &["king", "thirteen"],
];

/// Words that stand among cards and are none: suits, joining words, and what NumPy prints.
pub(super) fn is_filler(word: &str) -> bool {
    const FILLERS: [&str; 24] = [
        EMPTY, "c", "d", "h", "s", "club", "clubs", "diamond", "diamonds", "heart", "hearts",
        "spade", "spades", "of", "and", "then", "empty", "none", "nan", "np", "array", "int64",
        "int32", "uint8",
    ];
    FILLERS
        .iter()
        .any(|filler| filler.eq_ignore_ascii_case(word))
}

pub(super) fn is_suit(byte: u8) -> bool {
    b"CDHS".contains(&byte.to_ascii_uppercase())
}

/// Whether a word only says which suit a card has.
pub(super) fn is_suit_word(word: &str) -> bool {
    is_filler(word) && (is_suit(word.as_bytes()[0]) || word.eq_ignore_ascii_case("of"))
}

/// Whether a word holds cards in some game, or may stand among them.
pub(super) fn is_cards(word: &str) -> bool {
    word == "?"
        || read_word(
            word,
            Digits {
                ten: true,
                numbers: true,
            },
        )
        .is_some()
}

/// The cards in a word. Suit letters must go with every card of it or with none,
/// so that `stack` and `data` are not cards.
pub(super) fn read_word(word: &str, digits: Digits) -> Option<Vec<Rank>> {
    if is_filler(word) {
        return Some(Vec::new());
    }
    let named = |names: &&[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    if let Some(value) = RANK_WORDS.iter().position(named) {
        return Some(vec![Rank::new(value as u8)?]);
    }
    let bytes = word.as_bytes();
    if !bytes.iter().any(|&byte| is_suit(byte)) {
        return read_run(bytes, digits);
    }
    let bare = match bytes {
        [suit, rest @ ..] | [rest @ .., suit] if is_suit(*suit) => rest,
        _ => return None,
    };
    let one_card = |run| {
        Some(
            *read_run(run, digits)
                .filter(|cards| cards.len() == 1)?
                .first()?,
        )
    };
    bare.split(|&byte| is_suit(byte)).map(one_card).collect()
}

fn read_run(mut run: &[u8], digits: Digits) -> Option<Vec<Rank>> {
    if digits.numbers
        && let [tens @ b'0'..=b'1', units @ b'1'..=b'9'] = run
        && let Some(rank) = Rank::new((tens - b'0') * 10 + (units - b'0'))
    {
        return Some(vec![rank]);
    }
    let mut cards = Vec::new();
    while let [first, rest @ ..] = run {
        let (value, rest) = match (first.to_ascii_uppercase(), rest) {
            (b'1', [b'0', rest @ ..]) if digits.ten => (10, rest),
            (digit @ b'0'..=b'9', _) => (digit - b'0', rest),
            (b'A', _) => (1, rest),
            (letter, _) => (
                10 + b"TJQK".iter().position(|&court| court == letter)? as u8,
                rest,
            ),
        };
        cards.push(Rank::new(value)?);
        run = rest;
    }
    Some(cards)
}

/// Roughly how many cards a text names, and how many of its words are something else. A packed
/// run with a slip in it still counts. The readers of files sort lines and cells by this.
#[doc(hidden)]
pub fn tally(game: &Game, text: &str) -> (usize, usize) {
    let (digits, text) = (Reader::new(game, &[]).digits, normalise(text));
    let (mut cards, mut others) = (0, 0);
    for word in words::split(&text, 1) {
        let word = word.text.trim_matches(|c: char| c.is_ascii_punctuation());
        let packed = word.chars().filter(|&c| is_symbol(c)).count();
        match read_word(word, digits) {
            Some(ranks) => cards += ranks.len(),
            None if packed * 5 >= word.chars().count() * 4 => cards += packed,
            None => others += 1,
        }
    }
    (cards, others)
}

pub(super) fn is_symbol(c: char) -> bool {
    c.is_ascii_digit() || "ATJQK".contains(c.to_ascii_uppercase())
}

/// The part of the table that some cards belong to. Piles and foundations count from 1.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Deal,
    /// Fans of this size, with this many starting cards before or after them.
    Fans {
        size: usize,
        starts: usize,
    },
    Named(&'static str),
    Pile(usize),
    Foundation(usize),
}

/// One reading of a text's words as the cards of a game.
#[derive(Clone, Copy)]
pub(super) struct Reader<'g> {
    pub game: &'g Game,
    pub digits: Digits,
    lines: Lines<'g>,
    pub part: Part,
}

impl<'g> Reader<'g> {
    /// The likeliest reading.
    pub fn new(game: &'g Game, lines: Lines<'g>) -> Self {
        let numbers = game.has_playing_cards();
        Self {
            game,
            digits: Digits {
                ten: numbers,
                numbers,
            },
            lines,
            part: Part::Deal,
        }
    }

    pub fn of(self, part: Part) -> Self {
        Self { part, ..self }
    }

    /// Tries each reading of the digits. They give different numbers of cards, so
    /// at most one can match the deck. If none does, the likeliest explains why.
    pub fn attempt<T>(self, read: impl Fn(Self) -> Result<T, Error>) -> Result<T, Error> {
        read(self).or_else(|error| {
            let others = [true, false].into_iter().filter(|_| self.digits.numbers);
            let mut others = others.map(|ten| Self {
                digits: Digits {
                    ten,
                    numbers: false,
                },
                ..self
            });
            others.find_map(|reader| read(reader).ok()).ok_or(error)
        })
    }

    /// The number that the user knows a line of the text by, if lines are to be named.
    pub fn line(&self, line: usize) -> Option<usize> {
        let number = self.lines.get(line.checked_sub(1)?);
        number.or(self.lines.last()).copied()
    }

    pub fn one_card(&self, word: &str) -> Option<Rank> {
        let [rank] = read_word(word, self.digits)?[..] else {
            return None;
        };
        Some(rank)
    }

    pub fn read(&self, words: &[Word<'_>]) -> Result<Vec<Card>, Error> {
        let ranks = words
            .iter()
            .map_while(|word| Some((word, read_word(word.text, self.digits)?)));
        let mut read = 0;
        let cards = Self::cards(ranks.inspect(|_| read += 1));
        match words.get(read) {
            Some(word) => Err(self.not_a_card(words, word, cards.len())),
            None => Ok(cards),
        }
    }

    /// The cards that were read from some words, each with the marks before it.
    pub fn cards<'w>(words: impl Iterator<Item = (&'w Word<'w>, Vec<Rank>)>) -> Vec<Card> {
        let (mut cards, mut marks) = (Vec::new(), 0);
        for (word, ranks) in words {
            marks |= word.gap | if word.text == EMPTY { gap::DASH } else { 0 };
            cards.extend(ranks.into_iter().map(|rank| Card {
                rank,
                gap: std::mem::take(&mut marks),
                line: word.line,
            }));
        }
        cards
    }
}
