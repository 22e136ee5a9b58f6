//! Words as a list of cards, and the place of a fault among them as the user sees it.

use sumitaire::notation::quote;
use sumitaire::{Error, Game, Rank};

use crate::text::words::{Word, gap};
use crate::text::{Spelling, is_digits, is_empty, is_packed, is_suit};
use crate::{Result, reworded};

pub const PARTLY_KNOWN: &str =
    "give the whole stock, or only its top cards and a \"?\", which is enough for a hint";

/// The part of the table that a card belongs to. Piles and foundations count from 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Part {
    #[default]
    Deal,
    Named(&'static str),
    Pile(usize),
    Foundation(usize),
}

/// What stands in the place of one card.
#[derive(Clone, Copy, Default)]
pub struct Card<'a> {
    /// `None` if `text` is no card.
    pub rank: Option<Rank>,
    pub text: &'a str,
    /// The word that it is in. Its gap is what parts it from the card before: 0 inside a word.
    pub word: Word<'a>,
    /// Its part of the table, and its place there from 1.
    pub place: (Part, usize),
}

/// Cards of a game, each with its place.
pub struct List<'a> {
    pub game: &'a Game,
    pub cards: Vec<Card<'a>>,
}

impl<'a> List<'a> {
    /// Every word but a suit or a joining word takes at least one place in the list.
    pub fn new(game: &'a Game, spelling: Spelling, words: &[Word<'a>]) -> Self {
        let read: Vec<_> = words.iter().map(|word| spelling.read(word.text)).collect();
        let sizes = || read.iter().flatten().map(Vec::len);
        // Words between slashes are whole piles, however many of them are one card.
        let in_a_list = words.iter().skip(1).any(|word| word.gap & gap::SLASH == 0);
        let spaced = in_a_list && 4 * sizes().filter(|&size| size == 1).count() > 3 * words.len();
        let suits = words.iter().filter(|word| word.text.contains(is_suit));
        let suited = suits.count() >= sizes().sum();
        let (mut cards, mut card) = (Vec::new(), Card::default());
        for (&word, ranks) in words.iter().zip(&read) {
            let (text, before) = (word.text, card.word);
            card.word = word;
            card.word.gap |= before.gap;
            card.word.skipped += before.skipped;
            let mut push = |rank, text| {
                (card.rank, card.text, card.place.1) = (rank, text, cards.len() + 1);
                cards.push(card);
                (card.word.gap, card.word.skipped) = (0, 0);
            };
            // A lone D among cards without suits, or a 42 among single cards, is a slip.
            let is_number = spelling.numbers > 10 && (text == "14" || spaced && is_digits(text));
            match ranks.as_deref() {
                Some([]) if text.len() == 1 && !suited => push(None, text),
                Some([_, _] | [_, _, _]) if is_number => push(None, text),
                Some(ranks) => ranks.iter().for_each(|&rank| push(Some(rank), text)),
                None if is_packed(text) => {
                    let one = |c| spelling.read(c).and_then(|mut card| card.pop());
                    text.split_inclusive(|_| true).for_each(|c| push(one(c), c));
                }
                None => push(None, text),
            }
        }
        Self { game, cards }
    }

    /// Takes out what stands for an empty pile, which still parts the cards round it.
    pub fn without_empties(mut self) -> Self {
        let mut marks = 0;
        self.cards.retain_mut(|card| {
            card.word.gap |= marks;
            marks = (card.word.gap | gap::DASH) * u16::from(is_empty(card.text));
            marks == 0
        });
        place(&mut self.cards, Part::Deal);
        self
    }

    /// `fan 2, card 3`.
    fn name(&self, card: &Card<'_>) -> String {
        match card.place {
            (Part::Deal, n) => format!("card {n}"),
            (Part::Named(name), n) => format!("{name}, card {n}"),
            (Part::Pile(j), n) => format!("{} {j}, card {n}", self.game.pile_word()),
            (Part::Foundation(f), n) => format!("{} {f}, card {n}", self.game.foundation_word()),
        }
    }

    /// The ranks, if every place holds a card.
    pub fn ranks(&self) -> Result<Vec<Rank>> {
        let rank = |card: &Card<'_>| card.rank.ok_or_else(|| self.not_a_card(card));
        self.cards.iter().map(rank).collect()
    }

    fn not_a_card(&self, card: &Card<'_>) -> Error {
        let (text, line) = (card.text, card.word.source);
        let times = self.cards.iter().filter(|other| other.text == text).count();
        let advice = match text {
            _ if text.contains("E+") => {
                "a spreadsheet has rounded the digits to a number, so format the cell as text"
            }
            _ if line.contains("-p") || line.contains("-f") => "give moves apart from the cards",
            "?" | "x" | "X" if self.game.has_stock() && (times > 2 || text == "?") => PARTLY_KNOWN,
            _ if self.game.has_playing_cards() => "the cards are A, 2 to 10 (or T), J, Q and K",
            _ => "the cards are single digits",
        };
        let (name, text) = (self.name(card), quote(text));
        let error = error!(NotACard, "{name}: {text} is not a card; {advice}");
        mark(error, card).at(|place| place.line = Some(card.word.line))
    }

    /// Adds ` (see card 3, card 17)` to an error, if there are too many of just one rank.
    pub fn with_suspects(&self, error: Error, deck: &[Rank]) -> Error {
        let of_rank = |rank| {
            self.cards
                .iter()
                .filter(move |card| card.rank == Some(rank))
        };
        let wanted = |rank| deck.iter().filter(|&&card| card == rank).count();
        let mut extra = Rank::all().filter(|&rank| of_rank(rank).count() > wanted(rank));
        let rank = extra.next().filter(|_| extra.next().is_none());
        let suspects: Vec<_> = rank.into_iter().flat_map(of_rank).collect();
        let names: Vec<_> = suspects.iter().map(|card| self.name(card)).collect();
        let see = |joint| reworded(&error, format!("{error} (see {})", names.join(joint)));
        match suspects[..] {
            [only] => mark(see(""), only),
            _ if !(2..9).contains(&names.len()) => error,
            _ => see(if names[0].contains(',') { "; " } else { ", " }),
        }
    }
}

/// Says that these cards are one part of the table.
pub fn place(cards: &mut [Card<'_>], part: Part) {
    for (number, card) in (1..).zip(cards) {
        card.place = (part, number);
    }
}

fn mark(error: Error, card: &Card<'_>) -> Error {
    error.at(|place| {
        place.card = Some(card.place.1);
        match card.place.0 {
            Part::Pile(j) => place.pile = Some(j),
            Part::Foundation(f) => place.foundation = Some(f),
            _ => {}
        }
    })
}
