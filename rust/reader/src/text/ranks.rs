//! Words as cards.

use sumitaire::rules::MAX_CARDS;
use sumitaire::{Game, Position, Rank};

use super::words::{self, EMPTY, Word};
use super::{among, is_digits, normalise};
use crate::Result;

/// One way to write the ranks.
#[derive(Clone, Copy)]
pub struct Spelling {
    /// The highest rank that may be written in two digits: 13, 10, or 0 for none.
    pub numbers: u8,
    /// Its own signs for the ace, the ten and the court cards.
    own: [&'static str; 5],
}

/// Each of these reads a text with another count of some rank, so only one can find the deck in it.
const OTHER_SIGNS: [[&str; 5]; 7] = [
    ["14", "0", "", "", ""],
    ["", "", "B", "D", ""],   // German
    ["", "", "V", "D", "R"],  // French and Portuguese
    ["", "", "B", "V", "H"],  // Dutch
    ["", "", "W", "D", ""],   // Polish
    ["E", "", "Kn", "D", ""], // Swedish
    ["Т", "", "В", "Д", "К"], // Russian
];

const NAMES: &str = "zero,ace one ass,two deuce,three trey,four,five,six,seven,eight,nine,ten,\
    jack knave eleven bube valet,queen twelve dame,king thirteen könig roi";

/// Words that stand among cards and are none: suits, joining words, and what NumPy prints.
const FILLERS: &str = "c d h s club clubs diamond diamonds heart hearts spade spades of and then \
    np array int64 int32 uint8";

impl Spelling {
    pub const fn up_to(numbers: u8) -> Self {
        let own = [""; 5];
        Self { numbers, own }
    }

    pub fn usual(game: &Game) -> Self {
        Self::up_to(if game.has_playing_cards() { 13 } else { 0 })
    }

    /// Reads with the usual spelling or, failing that, with another that the whole deck confirms.
    pub fn attempt(
        game: &Game,
        words: &[Word<'_>],
        read: impl Fn(Self) -> Result<Position>,
    ) -> Result<Position> {
        read(Self::usual(game)).or_else(|error| {
            let others = OTHER_SIGNS.map(|own| Self { numbers: 13, own });
            let others = [Self::up_to(10), Self::up_to(0)].into_iter().chain(others);
            let differs = |other: &Self| {
                words
                    .iter()
                    .any(|word| other.read(word.text) != Self::usual(game).read(word.text))
            };
            let confirmed = |other| read(other).ok().filter(|read| read.table().is_some());
            let mut others = others.filter(|other| game.has_playing_cards() && differs(other));
            others.find_map(confirmed).ok_or(error)
        })
    }

    /// The cards in a word, which are none if it only names a suit or joins other words.
    pub fn read(self, word: &str) -> Option<Vec<Rank>> {
        let bare = word.strip_suffix(is_suit).or(word.strip_prefix(is_suit));
        let named = || Rank::new(NAMES.split(',').position(|names| among(word, names))? as u8);
        // Suit letters must go with every card of a word or with none, so `stack` is no cards.
        let suited = || bare?.split(is_suit).map(|card| self.one(card)).collect();
        match self.one(word).or_else(|| self.one(bare?)) {
            Some(card) => Some(vec![card]),
            None if word.starts_with(|c: char| c.is_ascii_digit()) || word.len() > 8 => {
                self.packed(word).or_else(suited)
            }
            None if among(word, FILLERS) => Some(Vec::new()),
            None => named()
                .map(|card| vec![card])
                .or_else(|| self.packed(word))
                .or_else(suited),
        }
    }

    fn one(self, word: &str) -> Option<Rank> {
        let is_it = |sign: &&str| !sign.is_empty() && sign.eq_ignore_ascii_case(word);
        match (self.own.iter().position(is_it), word.as_bytes()) {
            (Some(own), _) => Rank::new([1, 10, 11, 12, 13][own]),
            (_, [symbol]) => Rank::from_symbol(symbol.to_ascii_uppercase()),
            (_, b"10") if self.numbers >= 10 => Rank::new(10),
            (_, [b'0' | b'1', b'1'..=b'9']) if self.numbers > 10 => Rank::new(word.parse().ok()?),
            _ => None,
        }
    }

    fn packed(self, mut run: &str) -> Option<Vec<Rank>> {
        let mut cards = Vec::with_capacity(run.len());
        while !run.is_empty() {
            let is_ten = self.numbers >= 10 && run.starts_with("10");
            let (card, rest) = run.split_at_checked(1 + usize::from(is_ten))?;
            cards.push(self.one(card)?);
            run = rest;
        }
        Some(cards)
    }
}

pub fn is_suit(c: char) -> bool {
    matches!(c.to_ascii_uppercase(), 'C' | 'D' | 'H' | 'S')
}

pub fn is_empty(word: &str) -> bool {
    word == EMPTY || among(word, "empty none null nan")
}

/// Whether a word holds cards in some game, or may stand among them.
pub fn is_cards(word: &str) -> bool {
    word == "?" || is_empty(word) || Spelling::up_to(13).read(word).is_some()
}

/// Whether a word that cannot be read is a run of cards with a slip in it.
pub fn is_packed(word: &str) -> bool {
    let is_slip = |c: &char| !c.is_ascii_digit() && !"ATJQKatjqk".contains(*c);
    !word.contains('+') && word.chars().filter(is_slip).count() * 4 < word.chars().count()
}

/// Roughly how many cards some words name, and how many of them are no cards. This only says
/// which lines and cells are read together.
pub fn tally(game: &Game, words: &[Word<'_>]) -> (usize, usize) {
    let (usual, mut cards, mut prose) = (Spelling::usual(game), 0, 0);
    for &Word { text, .. } in words {
        let bare = text.strip_suffix(is_suit).filter(|bare| !bare.is_empty());
        let is_other = OTHER_SIGNS.as_flattened().contains(&bare.unwrap_or(text));
        match usual.read(text) {
            _ if is_other && usual.numbers > 0 => cards += 1,
            Some(ranks) => cards += ranks.len(),
            None if is_packed(text) => cards += text.chars().count(),
            None => prose += usize::from(!is_cards(text)),
        }
    }
    (cards, prose)
}

pub fn size(game: &Game, words: &[Word<'_>]) -> usize {
    tally(game, words).0
}

pub fn tally_text(game: &Game, text: &str) -> (usize, usize) {
    tally(game, &words::of(&normalise(text)))
}

/// The whole number of deals that is nearest to this many cards.
pub fn deals_in(game: &Game, cards: usize) -> usize {
    (cards + (game.deck().len() - 1) / 2) / game.deck().len()
}

/// Whether a text is nearer to a deal than to none.
pub fn is_most_of_a_deal(game: &Game, text: &str) -> bool {
    // Digits that are too few for a deal may be a number, a date or a time.
    let is_number = is_digits(text) && text.len() <= 20
        || text.len() < game.deck().len() && text.contains(['.', ':']);
    if deals_in(game, text.len()) == 0 || is_number {
        return false;
    }
    let (cards, prose) =
        quick(game, text).map_or_else(|| tally_text(game, text), |_| (game.deck().len(), 0));
    deals_in(game, cards) > 0 && cards > 2 * prose
}

/// The test for text that is about to be left out: whether it is at least `fewest` cards and
/// nothing else, or most of a deal.
pub fn holds_cards(game: &Game, text: &str, fewest: usize) -> bool {
    let (cards, prose) = tally_text(game, text);
    // Without letters or suits, only a list is cards: 617, 3-2 and 31/1/2024 are not.
    let numbers = text.split([' ', ',']).filter(|word| is_digits(word));
    let is_list = cards > 1 && cards == numbers.count() || text.starts_with('[');
    let has_letters = text.contains(char::is_alphabetic) && !text.contains(':');
    let only_cards = prose == 0 && (has_letters || !text.is_ascii() || is_list);
    // A short word such as A12 may be anything, where a few cards would be missed.
    let is_code = fewest > 1 && cards < 6 && text.chars().all(char::is_alphanumeric);
    only_cards && cards >= fewest && !is_code || is_most_of_a_deal(game, text)
}

/// The deal in a text that is nothing but its cards in the commonest spellings. Whatever this
/// reads, the full reader reads alike, but many times slower.
pub fn quick(game: &Game, text: &str) -> Option<Position> {
    if !game.has_stock() || game.deals_starts() || !game.has_playing_cards() {
        let deal = (text.len() >= game.deck().len()).then(|| game.parse(text).ok())?;
        return deal.filter(|deal| deal.cards() == text);
    }
    let (mut cards, mut count) = ([Rank::default(); MAX_CARDS], 0);
    let is_gap = |byte: &u8| matches!(byte, b' ' | b',' | b';' | b'\t' | b'"' | b'[' | b']');
    for word in text.as_bytes().split(is_gap) {
        let symbols = match word {
            [_, b'C' | b'D' | b'H' | b'S'] => &word[..1],
            [b'1', b'0', b'C' | b'D' | b'H' | b'S'] => b"T",
            [b'1', units @ b'0'..=b'3'] => &b"TJQK"[usize::from(units - b'0')..][..1],
            [_, _, ..] if word.iter().any(|&byte| byte < b'2') => return None,
            _ => word,
        };
        for &symbol in symbols {
            *cards.get_mut(count)? = Rank::from_symbol(symbol)?;
            count += 1;
        }
    }
    (count == game.deck().len()).then(|| game.deal_cards(&cards[..count]).ok())?
}
