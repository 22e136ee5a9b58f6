//! Reading a deal: every card, before the first move.

use super::cards::{Card, Part, Reader, ranks};
use super::fields::{Document, Field};
use super::labels::Kind;
use super::words::{EMPTY, Word, gap};
use super::{Value, count, fans, numbering, quote, refuse, unreadable};
use crate::notation::words::wrong_cards;
use crate::position::Stock;
use crate::rules::{Play, counts};
use crate::{Error, ErrorKind, Game, Move, Position, Rank, Setup, Table};

/// Cards in the order in which they are dealt, with the words and the title that they were read from.
pub(super) struct Dealt<'a> {
    reader: Reader<'a>,
    cards: Vec<Card>,
    words: &'a [Word<'a>],
    title: Option<&'a str>,
    /// How many laid cards were listed first, and have been dropped.
    dropped: usize,
}

impl<'a> Dealt<'a> {
    /// The cards in a list, unless it holds text that is more than a card.
    pub fn listed(reader: Reader<'a>, list: &Value) -> Result<Option<Self>, Error> {
        let cards = list.cards(reader)?.filter(|cards| cards.len() > 1);
        Ok(cards.map(|cards| Self {
            reader,
            cards,
            words: &[],
            title: None,
            dropped: 0,
        }))
    }

    /// The position before the first move.
    pub fn start(mut self) -> Result<Position, Error> {
        let game = self.reader.game;
        let listed = self.cards.len();
        drop_laid_cards(game, &mut self.cards);
        self.dropped = listed - self.cards.len();
        self.check("the deal", game.deck(), &self.advice())?;
        let starts = take_starts(game, &mut self.cards)?;
        let mut setup = Setup {
            foundations: starts.iter().map(|&card| vec![card]).collect(),
            ..Setup::default()
        };
        let cards = ranks(&self.cards);
        if let Play::Fans { fan, .. } = game.rules().play {
            fans::check(self.reader, &self.cards, fan.into())?;
            setup.piles = cards.chunks(fan.into()).map(Vec::from).collect();
            setup.shuffle = (game.rules().redeals > 0).then(|| Table::seed_from(&cards));
        } else {
            let row = game.rules().deals_rows().then(|| game.blank().pile_count());
            let (row, stock) = cards.split_at(row.unwrap_or(0).min(cards.len()));
            setup.piles = row.iter().map(|&card| vec![card]).collect();
            setup.stock = Stock::Known(stock.into());
        }
        setup.position(game)
    }

    /// The position after a reshuffle that gave these cards.
    pub fn redeal(self, before: &Position) -> Result<Position, Error> {
        let refuse = |why| before.refusal(Move::Redeal, why);
        let fan = before
            .layout()
            .check_reshuffle(before.view().stock_len())
            .map_err(refuse)?;
        let mut table = *before.known_table()?;
        let left: Vec<Rank> = table.piles().flatten().copied().collect();
        self.check("the reshuffle", &left, "")?;
        fans::check(self.reader, &self.cards, fan.into())?;
        table.redeal_with(&ranks(&self.cards)).map_err(refuse)?;
        Ok(Position::known(before.game().clone(), table))
    }

    /// Refuses cards that are not those of `deck`, and points to the likely fault.
    fn check(&self, what: &str, deck: &[Rank], advice: &str) -> Result<(), Error> {
        let (reader, found) = (self.reader, ranks(&self.cards));
        if counts(&found) == counts(deck) {
            return Ok(());
        }
        let wrong = wrong_cards(reader.game, what, &found, counts(deck));
        if are_card_numbers(self.words) {
            refuse!(
                NotACard,
                "these look like card numbers from 1 to 52 or 0 to 51, which programs count in \
                 different ways; give each card's rank, from A to K or 1 to 13"
            );
        }
        reader.find_slip(self.words).map_err(|slip| {
            Error::new(slip.kind(), format!("{} ({wrong})", slip.reason()))
                .at(|place| *place = slip.place())
        })?;
        if let Part::Fans { size, starts } = reader.part
            && let Some((j, has, dealt)) = fans::odd_fan(&self.cards, size, starts, deck.len())
        {
            let (pile, has) = (reader.game.pile_word(), count(has, "card"));
            let why = format!("{pile} {j} has {has}, not {dealt}, so {wrong}{advice}");
            return Err(Error::new(ErrorKind::WrongCards, why).at(|place| place.pile = Some(j)));
        }
        let mut spots = reader.spots(&self.cards);
        if let Part::Deal = reader.part {
            spots.iter_mut().for_each(|spot| spot.index += self.dropped);
        }
        let cards: Vec<_> = found.iter().copied().zip(spots).collect();
        Err(reader.with_suspects(&wrong, advice, &found, deck, &cards))
    }

    /// The likely reason, should these not be the cards of the deck.
    fn advice(&self) -> String {
        let (game, cards) = (self.reader.game, &self.cards);
        let (found, deck, foundations) = (
            cards.len(),
            game.deck().len(),
            game.blank().foundation_count(),
        );
        let zeros = |cards: &[Rank]| usize::from(counts(cards)[0]);
        let one_number = matches!(self.words, [word] if word.text.parse::<u128>().is_ok());
        let advice = if found == deck {
            return String::new();
        } else if let Some(title) = self.title {
            &format!("The first line, {}, was read as a title", quote(title))
        } else if found == deck + foundations && game.starts_laid() && game.steps().is_empty() {
            "Leave out the cards that start the foundations, or put them first; if none is laid out, use start=empty"
        } else if found + foundations == deck && !game.steps().is_empty() {
            "Put the cards that start the foundations first, then a \"|\""
        } else if found + foundations == deck && game.has_stock() && !game.starts_laid() {
            "In this game no card is laid out before play"
        } else if found < deck && zeros(game.deck()) == zeros(&ranks(cards)) + deck - found {
            "A spreadsheet drops leading zeros unless its cells are formatted as text"
        } else if found > deck && found.is_multiple_of(deck) {
            "This could be several deals; give one at a time"
        } else if (1..=20).contains(&found) && found * 2 < deck && one_number {
            "If this is a deal's number, give it as a number and not as cards"
        } else if game.has_stock() && found > 1 && found + 2 * foundations < deck {
            "If the rest is not known, give only the face-up card and a \"?\", which is enough for a hint"
        } else {
            return String::new();
        };
        format!(". {advice}")
    }
}

/// Tries each reading of the digits, with and without the numbers of a list or a table.
pub(super) fn read(
    reader: Reader<'_>,
    document: &Document<'_>,
    lay: impl Fn(Dealt<'_>) -> Result<Position, Error>,
) -> Result<Position, Error> {
    let words = words_in_order(document)?;
    document.check_one_list(reader.game)?;
    if words.iter().all(|word| word.text == EMPTY) {
        unreadable!("the text holds no cards");
    }
    let attempt = |words: &[Word<'_>]| {
        reader.attempt(|reader| {
            lay(Dealt {
                reader,
                cards: reader.read(words)?,
                words,
                title: document.titles.first().map(|title| title.trim()),
                dropped: 0,
            })
        })
    };
    attempt(&words).or_else(|error| {
        let fans = document.fields.iter().filter(|field| field.kind == Kind::Piles);
        let numbers: Vec<_> = fans.filter_map(|field| field.number).collect();
        if let (Some(j), ErrorKind::WrongCards) = ((1..numbers.len()).find(|j| !numbers.contains(j)), error.kind()) && !numbers.contains(&0) {
            let why = format!("there is no {} {j}, so {}", reader.game.pile_word(), error.reason());
            return Err(Error::new(error.kind(), why).at(|place| place.pile = Some(j)));
        }
        let first = words.iter().take_while(|word| word.line == words[0].line && word.text.parse::<u128>().is_ok());
        let (top, below) = words.split_at(first.count());
        if (1..=2).contains(&top.len()) && below.first().is_some_and(|next| next.line > top[0].line) && attempt(below).is_ok() {
            let top: Vec<_> = top.iter().map(|word| word.text).collect();
            let why = format!("{} above the deal could be a count of its cards, a deal number or a card too many; remove it, or put \"#\" before it", quote(&top.join(" ")));
            return Err(Error::new(ErrorKind::Ambiguous, why).at(|place| place.line = reader.line(words[0].line)));
        }
        let mut attempts = numbering::strip(&words)
            .into_iter()
            .map(|words| attempt(&words));
        let first = attempts.next().unwrap_or(Err(error));
        first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error)))
    })
}

/// Whether the words are different numbers that run up to about 52, as a program's for its cards do.
fn are_card_numbers(words: &[Word<'_>]) -> bool {
    let numbers: Option<Vec<u8>> = words.iter().map(|word| word.text.parse().ok()).collect();
    let mut numbers = numbers.unwrap_or_default();
    numbers.sort_unstable();
    numbers.len() >= 40 && numbers.is_sorted_by(|a, b| a < b && *b <= 52)
}

/// All the words, with numbered fans or rows in the order of their numbers.
fn words_in_order<'a>(document: &Document<'a>) -> Result<Vec<Word<'a>>, Error> {
    let mut fields: Vec<_> = document.fields.iter().collect();
    if let Some(empty) = fields
        .iter()
        .find(|field| field.number.is_some() && field.words.is_empty())
    {
        unreadable!(
            "no cards follow {}; put the cards of each pile after its label",
            quote(empty.label)
        );
    }
    let same_series = |a: &&Field<'a>, b: &&Field<'a>| {
        a.number.and(b.number).is_some() && a.series() == b.series()
    };
    for series in fields.chunk_by_mut(same_series) {
        series.sort_by_key(|field| field.number);
        if let Some(pair) = series
            .windows(2)
            .find(|pair| pair[0].number == pair[1].number)
        {
            unreadable!("the label {} is used twice", quote(pair[1].label));
        }
    }
    Ok(fields
        .iter()
        .flat_map(|field| &field.words)
        .copied()
        .collect())
}

/// Drops the cards that the game lays out, from a whole deck that lists them first.
fn drop_laid_cards(game: &Game, cards: &mut Vec<Card>) {
    let blank = game.blank();
    let laid: Vec<Rank> = (0..blank.foundation_count())
        .flat_map(|f| blank.built(f))
        .copied()
        .collect();
    if game.steps().is_empty() && cards.len() == game.deck().len() + laid.len() {
        let front = ranks(&cards[..laid.len()]);
        let marked = cards[laid.len()].gap & gap::BAR != 0 && counts(&front) == counts(&laid);
        if front == laid || marked {
            cards.drain(..laid.len());
        }
    }
}

/// Takes out the starting cards of a game like One234, which must be set apart at either end.
fn take_starts(game: &Game, cards: &mut Vec<Card>) -> Result<Vec<Rank>, Error> {
    let (n, total) = (game.steps().len(), cards.len());
    if n == 0 {
        return Ok(Vec::new());
    }
    let marks = |cards: &[Card]| cards.iter().skip(1).fold(0, |marks, card| marks | card.gap);
    let bars: Vec<usize> = (1..total)
        .filter(|&i| cards[i].gap & gap::BAR != 0)
        .collect();
    // A single starting card has no gaps of its own to compare with.
    let inner = |starts: &[Card]| {
        if n == 1 {
            marks(&cards[1..3])
        } else {
            marks(starts)
        }
    };
    let (first, last) = match bars[..] {
        [bar] => (bar == n, bar == total - n),
        _ => (
            cards[n].gap & !inner(&cards[..n]) != 0,
            cards[total - n].gap & !inner(&cards[total - n..]) != 0,
        ),
    };
    match (first, last) {
        (true, false) => Ok(ranks(&cards.drain(..n).collect::<Vec<_>>())),
        (false, true) => Ok(ranks(&cards.split_off(total - n))),
        _ => refuse!(
            Ambiguous,
            "it is not clear which {n} cards start the foundations; put them first, then a \"|\""
        ),
    }
}
