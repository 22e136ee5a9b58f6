//! Reading a deal: every card, before the first move.

use super::cards::{Card, Reader, ranks};
use super::fields::{Document, Field};
use super::words::{EMPTY, Word, gap};
use super::{Value, fans, numbering, quote, refuse, unreadable};
use crate::notation::words::wrong_cards;
use crate::rules::counts;
use crate::{Game, Move, Play, Position, Rank, Refusal, Setup, Stock, Table};

/// Cards in the order in which they are dealt, with the words and the title that they were read from.
pub(super) struct Dealt<'a> {
    reader: Reader<'a>,
    cards: Vec<Card>,
    words: &'a [Word<'a>],
    title: Option<&'a str>,
}

impl<'a> Dealt<'a> {
    /// The cards in a list, unless it holds text that is more than a card.
    pub fn listed(game: &'a Game, list: &Value) -> Result<Option<Self>, Refusal> {
        let reader = Reader::new(game, &[]);
        let cards = list.cards(reader)?.filter(|cards| cards.len() > 1);
        Ok(cards.map(|cards| Self {
            reader,
            cards,
            words: &[],
            title: None,
        }))
    }

    /// The position before the first move.
    pub fn start(mut self) -> Result<Position, Refusal> {
        let game = self.reader.game;
        drop_laid_cards(game, &mut self.cards);
        self.check("the deal", game.deck(), &self.advice())?;
        let starts = take_starts(game, &mut self.cards)?;
        let mut setup = Setup {
            foundations: starts.iter().map(|&card| vec![card]).collect(),
            ..Setup::default()
        };
        let cards = ranks(&self.cards);
        if let Play::Fans { fan, redeals, .. } = game.play() {
            fans::check(self.reader, &self.cards, fan.into())?;
            setup.piles = cards.chunks(fan.into()).map(Vec::from).collect();
            setup.shuffle = (redeals > 0).then(|| Table::seed_from(&cards));
        } else {
            let row = game.blank().deals_rows().then(|| game.blank().pile_count());
            let (row, stock) = cards.split_at(row.unwrap_or(0).min(cards.len()));
            setup.piles = row.iter().map(|&card| vec![card]).collect();
            setup.stock = Stock::Known(stock.into());
        }
        setup.position(game)
    }

    /// The position after a reshuffle that gave these cards.
    pub fn redeal(self, before: &Position) -> Result<Position, Refusal> {
        let refuse = |why| before.refusal(Move::Redeal, why);
        let fan = before.layout().check_redeal().map_err(refuse)?;
        let mut table = *before.known_table()?;
        let left: Vec<Rank> = table.piles().flatten().copied().collect();
        self.check("the reshuffle", &left, "")?;
        fans::check(self.reader, &self.cards, fan.into())?;
        table.redeal_with(&ranks(&self.cards)).map_err(refuse)?;
        Ok(Position::known(before.game().clone(), table))
    }

    /// Refuses cards that are not those of `deck`, and points to the likely fault.
    fn check(&self, what: &str, deck: &[Rank], advice: &str) -> Result<(), Refusal> {
        let (reader, found) = (self.reader, ranks(&self.cards));
        if counts(&found) == counts(deck) {
            return Ok(());
        }
        let wrong = wrong_cards(reader.game, what, &found, counts(deck));
        reader.find_slip(self.words).map_err(|slip| {
            Refusal::new(slip.kind(), format!("{} ({wrong})", slip.reason()))
                .at(|place| *place = slip.place())
        })?;
        let suspects = reader.suspects(&self.cards, deck);
        refuse!(WrongCards, "{wrong}{suspects}{advice}")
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
        } else {
            return String::new();
        };
        format!(". {advice}")
    }
}

/// Tries each reading of the digits, with and without the numbers of a list or a table.
pub(super) fn read(
    game: &Game,
    document: &Document<'_>,
    lay: impl Fn(Dealt<'_>) -> Result<Position, Refusal>,
) -> Result<Position, Refusal> {
    let words = words_in_order(document)?;
    if words.iter().all(|word| word.text == EMPTY) {
        unreadable!("the text holds no cards");
    }
    let attempt = |words: &[Word<'_>]| {
        Reader::new(game, document.lines).attempt(|reader| {
            lay(Dealt {
                reader,
                cards: reader.read(words)?,
                words,
                title: document.title,
            })
        })
    };
    attempt(&words).or_else(|error| {
        let mut attempts = numbering::strip(&words)
            .into_iter()
            .map(|words| attempt(&words));
        let first = attempts.next().unwrap_or(Err(error));
        first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error)))
    })
}

/// All the words, with numbered fans or rows in the order of their numbers.
fn words_in_order<'a>(document: &Document<'a>) -> Result<Vec<Word<'a>>, Refusal> {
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
    let name = |label: &'a str| label.trim_end_matches(|c: char| !c.is_alphabetic());
    let same_series = |a: &&Field<'a>, b: &&Field<'a>| {
        a.number.and(b.number).is_some() && name(a.label).eq_ignore_ascii_case(name(b.label))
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
fn take_starts(game: &Game, cards: &mut Vec<Card>) -> Result<Vec<Rank>, Refusal> {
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
