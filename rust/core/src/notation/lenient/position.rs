//! Reading the parts of a position.

use super::cards::{Part, Reader, is_suit_word, ranks};
use super::faults::{PARTLY_KNOWN, Spot};
use super::fields::{Document, Field};
use super::labels::Kind;
use super::words::{self, Word, gap};
use super::{count, quote, refuse, unreadable};
use crate::error::{BadSetup, Cause};
use crate::position::Stock;
use crate::rules::{MAX_PILES, sorted};
use crate::{Error, Game, Position, Rank, Setup};

/// Whether a text tells of more than one part of the table, or leaves the stock's order out.
pub(super) fn is_position(game: &Game, document: &Document<'_>) -> bool {
    let has = |kind| document.fields.iter().any(|field| field.kind == kind);
    let others = |kind| {
        document
            .fields
            .iter()
            .any(|field| field.kind != kind && !field.words.is_empty())
    };
    let short_view = |field: &Field<'_>| match field.words[..] {
        [mark] => mark.text == "?" && field.kind == Kind::Stock,
        [card, mark] => mark.text == "?" && card.text != "?" && card.text.len() <= 5,
        _ => false,
    } || game.rules().deals_rows() && field.words.last().is_some_and(|word| word.text == "?");
    // A single "pile" or "stack" of cards is the stock.
    let one_pile = match &document.fields[..] {
        [only] => only.number.is_none() && !only.label.ends_with(['s', 'S']),
        _ => false,
    };
    let parts = [Kind::Foundations, Kind::Starts, Kind::RedealsLeft];
    document.fields.iter().any(|field| !field.words.is_empty())
        && (parts.into_iter().any(|kind| has(kind) && others(kind))
            || has(Kind::Piles) && (has(Kind::Stock) || game.has_stock() && !one_pile)
            || has(Kind::FaceUp)
            || document.fields.iter().any(short_view))
}

/// A line that gives its version must be `whole`, or one that was cut short would pass for a view.
pub(super) fn read(
    game: &Game,
    mut document: Document<'_>,
    whole: bool,
) -> Result<Position, Error> {
    document.settle(game)?;
    for field in &mut document.fields {
        // A suit must not pass for an empty pile, as the S of "S-A H-2" would.
        if !matches!(field.kind, Kind::Shuffle | Kind::Stock)
            && field.words.iter().any(|word| !is_suit_word(word.text))
        {
            words::remove(&mut field.words, is_suit_word);
        }
    }
    let document = &document;
    let has_stock = document
        .fields
        .iter()
        .any(|field| matches!(field.kind, Kind::Stock | Kind::FaceUp));
    if whole && game.has_stock() && !has_stock {
        unreadable!(
            "the position has no stock; write stock=- if it is spent, or stock=? to leave it out"
        );
    }
    Reader::new(game, document.lines).attempt(|reader| {
        Parts {
            reader,
            game,
            document,
        }
        .read()
    })
}

struct Parts<'a> {
    reader: Reader<'a>,
    game: &'a Game,
    document: &'a Document<'a>,
}

impl<'a> Parts<'a> {
    fn read(&self) -> Result<Position, Error> {
        let starts = self.cards(&self.words(Kind::Starts), Part::Named("starts"))?;
        let mut setup = Setup {
            foundations: self.read_foundations(&starts)?,
            starts,
            piles: self.groups(Kind::Piles, self.game.pile_word(), Part::Pile)?,
            stock: Stock::default(),
            redeals_left: self.read_redeals_left()?,
            shuffle: self.read_shuffle()?,
        };
        setup.stock = self.read_stock(&mut setup.piles)?;
        if let Stock::Hidden { .. } = setup.stock {
            self.document.check_nothing_skipped()?;
        }
        setup
            .position(self.game)
            .map_err(|refusal| self.with_suspects(refusal, &setup))
    }

    /// Says where the cards of a rank lie, if the position has too many of it.
    fn with_suspects(&self, refusal: Error, setup: &Setup) -> Error {
        let Cause::Setup(
            _,
            BadSetup::Cards {
                found,
                stock: None | Some(0 | 2..),
            },
        ) = refusal.cause()
        else {
            return refusal;
        };
        // Before the first move, each fan must still have all the cards that it was dealt.
        let blank = self.game.blank();
        let is_start = setup
            .foundations
            .iter()
            .all(|cards| cards.len() <= blank.height(0))
            && setup.piles.len() == blank.pile_count();
        let odd = |&j: &usize| setup.piles[j].len() != blank.pile(j).len();
        if let ([j], true) = (
            &(0..setup.piles.len())
                .filter(|j| is_start && odd(j))
                .collect::<Vec<_>>()[..],
            !self.game.has_stock(),
        ) {
            let (pile, has) = (self.game.pile_word(), count(setup.piles[*j].len(), "card"));
            let why = format!(
                "{pile} {} has {has}, not {}, so {}",
                j + 1,
                blank.pile(*j).len(),
                refusal.reason()
            );
            return Error::new(refusal.kind(), why).at(|place| place.pile = Some(j + 1));
        }
        let stock = match &setup.stock {
            Stock::Known(cards) => cards,
            Stock::Hidden { face_up } => face_up.as_slice(),
        };
        let piles = (1..)
            .map(Part::Pile)
            .zip(setup.piles.iter().map(Vec::as_slice));
        let cards = piles
            .chain([(Part::Named("stock"), stock)])
            .flat_map(|(part, cards)| {
                let spot = move |index| Spot {
                    part,
                    index,
                    line: 0,
                };
                cards.iter().copied().zip((0..).map(spot))
            });
        let deck: Vec<Rank> = sorted(self.game.all_cards()).collect();
        self.reader.with_suspects(
            &refusal.reason(),
            "",
            found,
            &deck,
            &cards.collect::<Vec<_>>(),
        )
    }

    fn fields(&self, kind: Kind) -> impl Iterator<Item = &'a Field<'a>> {
        self.document
            .fields
            .iter()
            .filter(move |field| field.kind == kind)
    }

    fn words(&self, kind: Kind) -> Vec<Word<'a>> {
        self.fields(kind)
            .flat_map(|field| &field.words)
            .copied()
            .collect()
    }

    fn cards(&self, words: &[Word<'_>], part: Part) -> Result<Vec<Rank>, Error> {
        Ok(ranks(&self.reader.of(part).read(words)?))
    }

    /// The piles or foundations that the text lists, whether under one label or each under its own.
    fn groups(
        &self,
        kind: Kind,
        noun: &str,
        part: fn(usize) -> Part,
    ) -> Result<Vec<Vec<Rank>>, Error> {
        let mut groups: Vec<Option<Vec<Rank>>> = Vec::new();
        for field in self.fields(kind) {
            let (first, lists) = match field.number {
                Some(0) => unreadable!("{}: {noun}s are counted from 1", quote(field.label)),
                Some(_)
                    if self.game.has_stock()
                        && field
                            .words
                            .iter()
                            .any(|word| word.line != field.words[0].line) =>
                {
                    unreadable!(
                        "the cards of {} run over several lines; give each line a label",
                        quote(field.label)
                    )
                }
                Some(number) => (number - 1, vec![&field.words[..]]),
                None => (groups.len(), self.split(&field.words, kind, noun)?),
            };
            if first.saturating_add(lists.len()) > MAX_PILES {
                refuse!(
                    WrongPiles,
                    "the position has too many {noun}s; no game has more than {MAX_PILES}"
                );
            }
            groups.resize(groups.len().max(first + lists.len()), None);
            for (j, list) in (first..).zip(lists) {
                if groups[j].replace(self.cards(list, part(j + 1))?).is_some() {
                    unreadable!("{noun} {} is given twice", j + 1);
                }
            }
        }
        Ok(groups.into_iter().map(Option::unwrap_or_default).collect())
    }

    /// Splits words into piles: at strong marks if there are any, else at every word.
    fn split<'w>(
        &self,
        words: &'w [Word<'a>],
        kind: Kind,
        noun: &str,
    ) -> Result<Vec<&'w [Word<'a>]>, Error> {
        let has = |marks: u16| words.iter().skip(1).any(|word| word.gap & marks != 0);
        let one_card = |word: &Word<'_>| self.reader.one_card(word.text).is_some();
        let marks = if has(gap::BREAK) {
            gap::BREAK
        } else if has(gap::COMMA) && words.iter().skip(1).any(|word| word.gap & gap::COMMA == 0) {
            gap::COMMA
        } else if kind != Kind::Piles || words.len() < 2 || !words.iter().all(one_card) {
            gap::APART
        } else if self.game.blank().pile_count() == 1 {
            0
        } else {
            refuse!(
                Ambiguous,
                "the {noun}s could be one {noun} or several; part them with \"/\", and write \"-\" for an empty one"
            );
        };
        let mut lists = Vec::new();
        for list in words.chunk_by(|_, word| word.gap & marks == 0) {
            let skipped = list[0]
                .slashes
                .saturating_sub(usize::from(!lists.is_empty()));
            lists.extend(std::iter::repeat_n(&[][..], skipped));
            lists.push(list);
        }
        Ok(lists)
    }

    fn read_foundations(&self, starts: &[Rank]) -> Result<Vec<Vec<Rank>>, Error> {
        let n = self.game.blank().foundation_count();
        let mut given = self.groups(
            Kind::Foundations,
            self.game.foundation_word(),
            Part::Foundation,
        )?;
        if given.is_empty() && !starts.is_empty() {
            given.push(starts.to_vec());
        }
        if self
            .fields(Kind::Foundations)
            .any(|field| field.number.is_some())
            && given.len() < n
        {
            given.resize(n, Vec::new());
        } else if matches!(&given[..], [cards] if cards.len() == n) {
            given = given[0].iter().map(|&card| vec![card]).collect();
        }
        // Some solvers write an empty foundation as a 0.
        if self.game.all_cards()[0] == 0 {
            given
                .iter_mut()
                .filter(|cards| **cards == [Rank::default()])
                .for_each(Vec::clear);
        }
        Ok(given)
    }

    /// Where the stock is dealt in rows, `J29J?` gives the first row, which goes on the `piles`.
    fn read_stock(&self, piles: &mut Vec<Vec<Rank>>) -> Result<Stock, Error> {
        let mut rows: Vec<_> = self.fields(Kind::Stock).collect();
        rows.sort_by_key(|row| row.number);
        let mut words = self.words(Kind::FaceUp);
        words.extend(rows.iter().flat_map(|row| &row.words));
        let (named, rest) = words.split_at(
            words
                .iter()
                .position(|word| word.text == "?")
                .unwrap_or(words.len()),
        );
        let mut stock = self.cards(named, Part::Named("stock"))?;
        if rest.is_empty() && (!self.game.has_stock() || self.fields(Kind::Stock).next().is_some())
        {
            return Ok(Stock::Known(stock));
        }
        let blank = self.game.blank();
        if blank.rules().deals_rows() && piles.is_empty() && stock.len() == blank.pile_count() {
            piles.extend(stock.drain(..).map(|card| vec![card]));
        }
        if stock.len() > 1 || rest.iter().any(|word| word.text != "?") {
            unreadable!("the stock is only partly known; {PARTLY_KNOWN}");
        }
        Ok(Stock::Hidden {
            face_up: stock.first().copied(),
        })
    }

    /// The one word of a field, if the field is there.
    fn value(&self, kind: Kind, name: &str) -> Result<Option<&'a str>, Error> {
        match self.words(kind)[..] {
            [] if self.fields(kind).next().is_none() => Ok(None),
            [word] => Ok(Some(word.text)),
            _ => unreadable!("{name} takes one value"),
        }
    }

    fn read_redeals_left(&self) -> Result<Option<u8>, Error> {
        let Some(value) = self.value(Kind::RedealsLeft, "redeals_left")? else {
            return Ok(None);
        };
        let allowed = self.game.blank().redeals_left();
        if self
            .fields(Kind::RedealsLeft)
            .any(|field| field.label.to_ascii_lowercase().contains("used"))
        {
            unreadable!("say how many reshuffles are left, as in redeals_left=0");
        }
        match value.parse() {
            Ok(left) => Ok(Some(left)),
            Err(_) => unreadable!(
                "redeals_left must be a number from 0 to {allowed}, not {}",
                quote(value)
            ),
        }
    }

    fn read_shuffle(&self) -> Result<Option<u64>, Error> {
        let Some(value) = self.value(Kind::Shuffle, "shuffle")? else {
            return Ok(None);
        };
        match u64::from_str_radix(value, 16) {
            Ok(seed) if value.len() == 16 => Ok(Some(seed)),
            _ => unreadable!(
                "shuffle must be 16 hexadecimal digits, not {}",
                quote(value)
            ),
        }
    }
}
