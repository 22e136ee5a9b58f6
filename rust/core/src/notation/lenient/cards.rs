//! Words as cards, and cards against the deck.

use super::normalise::normalise;
use super::words::{self, EMPTY, Word, gap};
use super::{Lines, quote};
use crate::{ErrorKind, Game, Rank, Refusal};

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

fn is_symbol(c: char) -> bool {
    c.is_ascii_digit() || "ATJQK".contains(c.to_ascii_uppercase())
}

/// The part of the table that some cards belong to. Piles and foundations count from 1.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Deal,
    Named(&'static str),
    Pile(usize),
    Foundation(usize),
}

/// One reading of a text's words as the cards of a game.
#[derive(Clone, Copy)]
pub(super) struct Reader<'g> {
    pub game: &'g Game,
    digits: Digits,
    lines: Lines<'g>,
    part: Part,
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

    /// The number that the user knows a line of the text by, if lines are to be named.
    pub fn line(&self, line: usize) -> Option<usize> {
        let number = self.lines.get(line.checked_sub(1)?);
        number.or(self.lines.last()).copied()
    }

    /// `pile 2, card 3`, for the card at `index`.
    fn name(&self, index: usize) -> String {
        let part = match self.part {
            Part::Deal => String::new(),
            Part::Named(name) => format!("{name}, "),
            Part::Pile(j) => format!("{} {j}, ", self.game.pile_word()),
            Part::Foundation(f) => format!("{} {f}, ", self.game.foundation_word()),
        };
        format!("{part}card {}", index + 1)
    }

    fn refusal(&self, kind: ErrorKind, line: usize, index: usize, words: &str) -> Refusal {
        Refusal::new(kind, format!("{}: {words}", self.name(index))).at(|place| {
            (place.line, place.card) = (self.line(line), Some(index + 1));
            match self.part {
                Part::Pile(j) => place.pile = Some(j),
                Part::Foundation(f) => place.foundation = Some(f),
                Part::Deal | Part::Named(_) => {}
            }
        })
    }

    pub fn one_card(&self, word: &str) -> Option<Rank> {
        let [rank] = read_word(word, self.digits)?[..] else {
            return None;
        };
        Some(rank)
    }

    pub fn read(&self, words: &[Word<'_>]) -> Result<Vec<Card>, Refusal> {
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
                    line: word.line,
                });
            }
        }
        Ok(cards)
    }

    /// Names the word, or in a packed run the first character that spoils it.
    fn not_a_card(&self, word: &Word<'_>, before: usize) -> Refusal {
        let text = word.text;
        let bad = |c: char| !is_symbol(c);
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
        let words = format!("{what} is not a card; {advice}");
        self.refusal(ErrorKind::NotACard, word.line, index, &words)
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
                let words = format!(
                    "the {pair} in {} could be one card or two; part the cards with spaces, or write J, Q and K",
                    quote(word.text)
                );
                return Err(self.refusal(ErrorKind::Ambiguous, word.line, before, &words));
            }
            before += read(word);
        }
        Ok(())
    }

    /// ` (see card 3, card 17)`, if these cards have too many of just one rank.
    pub fn suspects(&self, cards: &[Card], deck: &[Rank]) -> String {
        let of = |rank: Rank| (0..cards.len()).filter(move |&i| cards[i].rank == rank);
        let is_extra =
            |&rank: &Rank| of(rank).count() > deck.iter().filter(|&&card| card == rank).count();
        let name = |i: usize| match self.line(cards[i].line) {
            Some(line) => format!("line {line}, {}", self.name(i)),
            None => self.name(i),
        };
        match Rank::all().filter(is_extra).collect::<Vec<_>>()[..] {
            [rank] if of(rank).count() < 9 => {
                let joint = if self.lines.is_empty() { ", " } else { "; " };
                format!(
                    " (see {})",
                    of(rank).map(name).collect::<Vec<_>>().join(joint)
                )
            }
            _ => String::new(),
        }
    }
}
