//! Words as cards, and cards against the deck.

use super::words::{EMPTY, Word, gap};
use super::{count, quote, unreadable};
use crate::rules::{Counts, counts};
use crate::{Game, Rank, Refusal};

#[derive(Clone, Copy)]
pub(super) struct Card<'a> {
    pub rank: Rank,
    /// What parts it from the card before: 0 inside a word.
    pub gap: u16,
    pub word: &'a str,
    pub line: usize,
}

pub(super) fn ranks(cards: &[Card<'_>]) -> Vec<Rank> {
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

fn is_suit(byte: u8) -> bool {
    b"CDHS".contains(&byte.to_ascii_uppercase())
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

/// One reading of a text's words as the cards of a game.
#[derive(Clone, Copy)]
pub(super) struct Reader<'g> {
    pub game: &'g Game,
    digits: Digits,
    has_lines: bool,
}

impl<'g> Reader<'g> {
    /// The likeliest reading.
    pub fn new(game: &'g Game, has_lines: bool) -> Self {
        let numbers = game.has_playing_cards();
        Self {
            game,
            digits: Digits {
                ten: numbers,
                numbers,
            },
            has_lines,
        }
    }

    /// Tries each reading of the digits. They give different numbers of cards, so
    /// at most one can match the deck. If none does, the likeliest explains why.
    pub fn attempt<T>(self, read: impl Fn(Self) -> Result<T, Refusal>) -> Result<T, Refusal> {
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

    fn place(&self, line: usize, index: usize) -> String {
        let card = format!("card {}", index + 1);
        if self.has_lines {
            format!("line {line}, {card}")
        } else {
            card
        }
    }

    /// A prefix for an error that belongs to a line.
    pub fn on_line(&self, line: usize) -> String {
        if self.has_lines {
            format!("line {line}: ")
        } else {
            String::new()
        }
    }

    pub fn read<'a>(&self, words: &[Word<'a>]) -> Result<Vec<Card<'a>>, Refusal> {
        let mut cards = Vec::with_capacity(words.len());
        let mut marks = 0;
        for word in words {
            let Some(ranks) = read_word(word.text, self.digits) else {
                return Err(self.not_a_card(word, cards.len()));
            };
            marks |= word.gap | if word.text == EMPTY { gap::DASH } else { 0 };
            for rank in ranks {
                cards.push(Card {
                    rank,
                    gap: std::mem::take(&mut marks),
                    word: word.text,
                    line: word.line,
                });
            }
        }
        Ok(cards)
    }

    /// Names the word, or in a packed run the first character that spoils it.
    fn not_a_card(&self, word: &Word<'_>, before: usize) -> Refusal {
        let text = word.text;
        let bad = |c: char| !c.is_ascii_digit() && !"ATJQK".contains(c.to_ascii_uppercase());
        let packed = text.chars().filter(|&c| bad(c)).count() * 3 < text.chars().count();
        let (index, what) = match text
            .char_indices()
            .find(|&(_, c)| bad(c))
            .filter(|_| packed)
        {
            Some((at, c)) => {
                let good =
                    read_run(&text.as_bytes()[..at], self.digits).map_or(0, |cards| cards.len());
                (
                    before + good,
                    format!("{} in {}", quote(&c.to_string()), quote(text)),
                )
            }
            None => (before, quote(text)),
        };
        let advice = if word.gap & gap::DOT != 0
            && text
                .strip_suffix(['e', 'E'])
                .is_some_and(|n| n.parse::<u64>().is_ok())
        {
            "a spreadsheet has rounded the digits to a number, so format the cell as text"
        } else if text.contains(['\0', '\u{FFFD}']) {
            "the text was probably read in the wrong encoding"
        } else if self.digits.numbers {
            "the cards are A, 2 to 10 (or T), J, Q and K"
        } else {
            "the cards are single digits"
        };
        Refusal::new(
            crate::ErrorKind::NotACard,
            format!(
                "{}: {what} is not a card; {advice}",
                self.place(word.line, index)
            ),
        )
    }

    /// Finds a slip of the pen that was read as something else. Call it only once the cards are known to be wrong.
    pub fn find_slip(&self, words: &[Word<'_>]) -> Result<(), Refusal> {
        let read =
            |word: &Word<'_>| read_word(word.text, self.digits).map_or(0, |cards| cards.len());
        let lone_suit = |word: &Word<'_>| matches!(word.text.as_bytes(), [byte] if is_suit(*byte));
        let number = |word: &Word<'_>| {
            read(word) > 1 && word.text.len() <= 3 && word.text.parse::<u32>().is_ok()
        };
        let single = words.iter().filter(|word| read(word) == 1).count();
        let few = |test: &dyn Fn(&Word<'_>) -> bool| {
            words.iter().filter(|word| test(word)).count() * 4 < single
        };
        let (few_suits, few_packed) = (few(&lone_suit), few(&|word| read(word) > 1));
        let courts = words
            .iter()
            .any(|word| word.text.contains(['J', 'Q', 'K', 'j', 'q', 'k']));
        let mut before = 0;
        for word in words {
            if few_suits && lone_suit(word) || few_packed && number(word) {
                return Err(self.not_a_card(word, before));
            }
            let pair = ["11", "12", "13"]
                .into_iter()
                .find(|pair| word.text.contains(pair));
            if let Some(pair) = pair.filter(|_| self.digits.numbers && !courts && read(word) > 1) {
                unreadable!(
                    "{}: the {pair} in {} could be one card or two; part the cards with spaces, or write J, Q and K",
                    self.place(word.line, before),
                    quote(word.text)
                );
            }
            before += read(word);
        }
        Ok(())
    }

    /// Says which ranks are missing from `found` and which are extra, and where
    /// among `cards` the extra ranks stand. `None` if nothing is wrong.
    pub fn difference(&self, found: &[Rank], deck: Counts, cards: &[Card<'_>]) -> Option<String> {
        if counts(found) == deck {
            return None;
        }
        let (mut missing, mut extra) = (Vec::new(), Vec::new());
        for rank in Rank::all() {
            let have = found.iter().filter(|&&card| card == rank).count();
            let want = usize::from(deck[rank.index()]);
            let times = if have.abs_diff(want) > 1 {
                format!(" x{}", have.abs_diff(want))
            } else {
                String::new()
            };
            let name = format!("{}{times}", self.game.rank_name(rank));
            if have < want {
                missing.push(name);
            } else if have > want {
                extra.push((rank, name));
            }
        }
        if let [(rank, name)] = &mut extra[..] {
            let places = cards
                .iter()
                .enumerate()
                .filter(|(_, card)| card.rank == *rank);
            let places: Vec<_> = places
                .take(9)
                .map(|(i, card)| self.place(card.line, i))
                .collect();
            if (1..9).contains(&places.len()) {
                *name += &format!(
                    " (see {})",
                    places.join(if self.has_lines { "; " } else { ", " })
                );
            }
        }
        let extra: Vec<_> = extra.into_iter().map(|(_, name)| name).collect();
        let parts = [("missing", missing), ("extra", extra)]
            .into_iter()
            .filter(|(_, ranks)| !ranks.is_empty());
        Some(
            parts
                .map(|(what, ranks)| format!("{what} {}", ranks.join(", ")))
                .collect::<Vec<_>>()
                .join("; "),
        )
    }
}

/// `the deal has 47 cards, not 48`, or `the deal has the wrong cards`.
pub(super) fn wrong_cards(what: &str, found: usize, expected: usize) -> String {
    if found == expected {
        return format!("{what} has the wrong cards");
    }
    format!("{what} has {}, not {expected}", count(found, "card"))
}
