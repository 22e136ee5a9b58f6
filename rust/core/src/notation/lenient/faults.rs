//! Finding the fault in cards that cannot be read, and naming its place as the user sees it.

use super::cards::{Card, Part, Reader, is_suit, is_symbol, read_word};
use super::words::{Word, gap};
use super::{fans, quote};
use crate::{Error, ErrorKind, Rank};

/// A card's place: its part of the table, its index in that part, and its line.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub part: Part,
    pub index: usize,
    pub line: usize,
}

impl Reader<'_> {
    /// The place of each card.
    pub fn spots(&self, cards: &[Card]) -> Vec<Spot> {
        let parts = match self.part {
            Part::Fans { size, starts } => fans::parts(cards, size, starts),
            part => vec![(part, cards)],
        };
        let spots = parts.into_iter().flat_map(|(part, cards)| {
            let lines = cards.iter().map(|card| card.line).enumerate();
            lines.map(move |(index, line)| Spot { part, index, line })
        });
        spots.collect()
    }

    /// `fan 2, card 3`.
    fn name(&self, spot: Spot) -> String {
        let part = match spot.part {
            Part::Deal | Part::Fans { .. } => String::new(),
            Part::Named(name) => format!("{name}, "),
            Part::Pile(j) => format!("{} {j}, ", self.game.pile_word()),
            Part::Foundation(f) => format!("{} {f}, ", self.game.foundation_word()),
        };
        format!("{part}card {}", spot.index + 1)
    }

    /// A refusal of the card at `index` among those in `words`.
    fn refusal(&self, kind: ErrorKind, words: &[Word<'_>], index: usize, why: &str) -> Error {
        let cards = self.read_roughly(words);
        let spots = self.spots(&cards);
        let spot = spots.get(index).copied().unwrap_or(Spot {
            part: self.part,
            index,
            line: words.last().map_or(0, |word| word.line),
        });
        let refusal = Error::new(kind, format!("{}: {why}", self.name(spot)));
        spot.mark(refusal)
            .at(|place| place.line = self.line(spot.line))
    }

    /// The cards in `words`, with a stand-in for each that cannot be read.
    pub fn read_roughly(&self, words: &[Word<'_>]) -> Vec<Card> {
        let stand_in = |word: &Word<'_>| {
            let length = if is_packed(word.text) {
                word.text.chars().count()
            } else {
                1
            };
            vec![Rank::default(); length]
        };
        let ranks = words
            .iter()
            .map(|word| read_word(word.text, self.digits).unwrap_or_else(|| stand_in(word)));
        Self::cards(words.iter().zip(ranks))
    }

    /// Names the word, or in a packed run the first character that spoils it.
    pub fn not_a_card(&self, words: &[Word<'_>], word: &Word<'_>, before: usize) -> Error {
        let text = word.text;
        let spoiled = text.char_indices().find(|&(_, c)| !is_symbol(c));
        let (index, what) = match spoiled.filter(|_| is_packed(text)) {
            Some((at, c)) => (
                before + self.count(&text[..at]),
                format!("{} in {}", quote(&c.to_string()), quote(text)),
            ),
            None => (before, quote(text)),
        };
        let exponent = text
            .strip_suffix(['e', 'E'])
            .is_some_and(|n| n.parse::<u64>().is_ok());
        let repeated = words.iter().filter(|other| other.text == text).count() > 2;
        let blank = text.chars().all(|c| "?xX".contains(c));
        let advice = if exponent && word.gap & gap::DOT != 0 {
            "a spreadsheet has rounded the digits to a number, so format the cell as text"
        } else if text.contains(['\0', '\u{FFFD}']) {
            "the text was probably read in the wrong encoding"
        } else if self.game.has_stock() && blank && (text == "?" || text.len() > 1 || repeated) {
            PARTLY_KNOWN
        } else if self.digits.numbers {
            "the cards are A, 2 to 10 (or T), J, Q and K"
        } else {
            "the cards are single digits"
        };
        let why = format!("{what} is not a card; {advice}");
        self.refusal(ErrorKind::NotACard, words, index, &why)
    }

    fn count(&self, word: &str) -> usize {
        read_word(word, self.digits).map_or(0, |cards| cards.len())
    }

    /// Finds a slip of the pen that was read as something else. Call it only once the cards are known to be wrong.
    pub fn find_slip(&self, words: &[Word<'_>]) -> Result<(), Error> {
        let lone_suit = |word: &Word<'_>| matches!(word.text.as_bytes(), [byte] if is_suit(*byte));
        let packed = |word: &Word<'_>| self.count(word.text) > 1;
        let number = |word: &Word<'_>| {
            packed(word) && word.text.len() <= 3 && word.text.parse::<u32>().is_ok()
        };
        let single = words
            .iter()
            .filter(|word| self.count(word.text) == 1)
            .count();
        let few = |test: &dyn Fn(&Word<'_>) -> bool| {
            words.iter().filter(|word| test(word)).count() * 4 < single
        };
        let (few_suits, few_packed) = (few(&lone_suit), few(&packed));
        let courts = words
            .iter()
            .any(|word| word.text.contains(['J', 'Q', 'K', 'j', 'q', 'k']));
        let mut before = 0;
        for word in words {
            if few_suits && lone_suit(word) || few_packed && number(word) {
                return Err(self.not_a_card(words, word, before));
            }
            let pair = ["11", "12", "13"]
                .into_iter()
                .find(|pair| word.text.contains(pair));
            if let Some(pair) = pair.filter(|_| self.digits.numbers && !courts && packed(word)) {
                let why = format!(
                    "the {pair} in {} could be one card or two; part the cards with spaces, or write J, Q and K",
                    quote(word.text)
                );
                return Err(self.refusal(ErrorKind::Ambiguous, words, before, &why));
            }
            before += self.count(word.text);
        }
        Ok(())
    }

    /// Adds ` (see card 3, card 17)` to `why`, if `found` has too many of just one rank.
    pub fn with_suspects(
        &self,
        why: &str,
        advice: &str,
        found: &[Rank],
        deck: &[Rank],
        cards: &[(Rank, Spot)],
    ) -> Error {
        let times = |cards: &[Rank], rank| cards.iter().filter(|&&card| card == rank).count();
        let extra: Vec<_> = Rank::all()
            .filter(|&rank| times(found, rank) > times(deck, rank))
            .collect();
        let suspects = cards.iter().filter(|(rank, _)| extra == [*rank]);
        let spots: Vec<Spot> = suspects.map(|&(_, spot)| spot).collect();
        let name = |&spot: &Spot| match self.line(spot.line) {
            Some(line) if matches!(spot.part, Part::Deal) => {
                format!("line {line}, {}", self.name(spot))
            }
            _ => self.name(spot),
        };
        let names: Vec<_> = spots.iter().map(name).collect();
        let see = match names.first() {
            Some(first) if names.len() < 9 => {
                format!(
                    " (see {})",
                    names.join(if first.contains(',') { "; " } else { ", " })
                )
            }
            _ => String::new(),
        };
        let refusal = Error::new(ErrorKind::WrongCards, format!("{why}{see}{advice}"));
        match spots[..] {
            [only] => only.mark(refusal),
            _ => refusal,
        }
    }
}

impl Spot {
    fn mark(self, refusal: Error) -> Error {
        refusal.at(|place| {
            place.card = Some(self.index + 1);
            match self.part {
                Part::Pile(j) => place.pile = Some(j),
                Part::Foundation(f) => place.foundation = Some(f),
                _ => {}
            }
        })
    }
}

pub(super) const PARTLY_KNOWN: &str = "give the whole stock, or only its face-up card and a \"?\", \
    which is enough for a hint";

/// Whether a word that cannot be read is a run of cards with a slip in it.
fn is_packed(word: &str) -> bool {
    word.chars().filter(|&c| !is_symbol(c)).count() * 3 < word.chars().count()
}
