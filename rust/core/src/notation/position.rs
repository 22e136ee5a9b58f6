//! Reading a position, and checking that the cards can lie so.

use super::cards::{Reader, ranks, wrong_cards};
use super::fields::{Document, Field};
use super::labels::Kind;
use super::shape;
use super::words::{Word, gap};
use crate::error::{count, impossible, quote, unreadable};
use crate::rules::{Piles, counts};
use crate::{Error, Game, Layout, MAX_PILES, Position, Rank, Table, View};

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
    };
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
pub(super) fn read(game: &Game, document: &Document<'_>, whole: bool) -> Result<Position, Error> {
    let has_stock = document
        .fields
        .iter()
        .any(|field| matches!(field.kind, Kind::Stock | Kind::FaceUp | Kind::Other));
    if whole && game.has_stock() && !has_stock {
        unreadable!(
            "the position has no stock; write stock=- if it is spent, or stock=? to leave it out"
        );
    }
    Reader::new(game, document.has_lines).attempt(|reader| {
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
        let game = self.game;
        let mut layout = *game.blank();
        self.read_foundations(&mut layout)?;
        let mut piles = self.groups(Kind::Piles, game.pile_word())?;
        let (stock, order_known) = self.read_stock()?;
        let (redeals_left, seed) = (self.read_redeals_left()?, self.read_shuffle()?);

        let built = (0..layout.foundation_count()).flat_map(|f| layout.built(f));
        let mut found: Vec<Rank> = built
            .chain(piles.iter().flatten())
            .chain(&stock)
            .copied()
            .collect();
        let (all, listed) = (game.all_cards(), counts(&found));
        let unseen = std::array::from_fn(|i| {
            if order_known {
                0
            } else {
                all[i].saturating_sub(listed[i])
            }
        });
        found.extend(crate::rules::sorted(unseen));
        if let Some(difference) = self.reader.difference(&found, all, &[]) {
            let total = all.iter().map(|&n| usize::from(n)).sum();
            if !order_known {
                impossible!("the position has more cards of a rank than the deck: {difference}");
            }
            let advice = if stock.len() == 1 {
                ". To leave the rest of the stock out, end it with \"?\""
            } else {
                ""
            };
            impossible!(
                "{}: {difference}{advice}",
                wrong_cards("the position", found.len(), total)
            );
        }

        layout.redeals_left = redeals_left.unwrap_or(layout.redeals_left);
        shape::check_piles(game, &mut piles, redeals_left)?;
        layout.piles = Piles::new(piles.iter().map(Vec::as_slice));
        Ok(if order_known {
            Position::known(game.clone(), Table::new(layout, &stock, seed))
        } else {
            Position::seen(
                game.clone(),
                View {
                    layout,
                    face_up: stock.first().copied(),
                    unseen,
                },
            )
        })
    }

    /// The fields of a kind. Cards without a known label are the stock or the fans.
    fn fields(&self, kind: Kind) -> impl Iterator<Item = &'a Field<'a>> {
        let main = if self.game.has_stock() {
            Kind::Stock
        } else {
            Kind::Piles
        };
        self.document
            .fields
            .iter()
            .filter(move |field| field.kind == kind || field.kind == Kind::Other && kind == main)
    }

    fn words(&self, kind: Kind) -> Vec<Word<'a>> {
        self.fields(kind)
            .flat_map(|field| &field.words)
            .copied()
            .collect()
    }

    fn cards(&self, words: &[Word<'_>], part: &str) -> Result<Vec<Rank>, Error> {
        let cards = self
            .reader
            .read(words)
            .map_err(|error| Error::Notation(format!("{part}, {error}")))?;
        Ok(ranks(&cards))
    }

    /// The piles or foundations that the text lists, whether under one label or each under its own.
    fn groups(&self, kind: Kind, noun: &str) -> Result<Vec<Vec<Rank>>, Error> {
        let mut groups: Vec<Option<Vec<Rank>>> = Vec::new();
        for field in self.fields(kind) {
            let (first, lists) = match field.number.filter(|_| field.kind == kind) {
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
                impossible!("the position has too many {noun}s; no game has more than {MAX_PILES}");
            }
            groups.resize(groups.len().max(first + lists.len()), None);
            for (j, list) in (first..).zip(lists) {
                if groups[j]
                    .replace(self.cards(list, &format!("{noun} {}", j + 1))?)
                    .is_some()
                {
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
        let one_card = |word: &Word<'_>| {
            self.cards(&[*word], noun)
                .is_ok_and(|cards| cards.len() == 1)
        };
        let marks = if has(gap::BREAK) {
            gap::BREAK
        } else if has(gap::COMMA) && words.iter().skip(1).any(|word| word.gap & gap::COMMA == 0) {
            gap::COMMA
        } else if kind != Kind::Piles || words.len() < 2 || !words.iter().all(one_card) {
            gap::APART
        } else if self.game.blank().pile_count() == 1 {
            0
        } else {
            unreadable!(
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

    fn read_foundations(&self, layout: &mut Layout) -> Result<(), Error> {
        let (game, n) = (self.game, layout.foundation_count());
        let noun = game.foundation_word();
        let starts = self.cards(&self.words(Kind::Starts), "starts")?;
        let mut given = self.groups(Kind::Foundations, noun)?;
        if given.is_empty() && !starts.is_empty() {
            given.push(starts.clone());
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
        if given.iter().all(Vec::is_empty) && given.len() < n && game.steps().is_empty() {
            return Ok(());
        }
        if given.len() != n {
            impossible!(
                "the position lists {}, not {n}; part them with \"/\", and write \"-\" for an empty one",
                count(given.len(), noun)
            );
        }
        if !starts.is_empty() && starts.len() != n {
            impossible!(
                "the position lists {}, not {n}",
                count(starts.len(), "starting card")
            );
        }
        for (f, cards) in given.iter().enumerate() {
            if let Some(&step) = game.steps().get(f) {
                match starts.get(f).or(cards.first()) {
                    Some(&first) if first.get() > 0 => layout.foundations.restart(f, first, step),
                    _ => impossible!("{noun} {} needs a starting card from A to K", f + 1),
                }
            }
            if starts
                .get(f)
                .is_some_and(|start| *start != layout.sequence(f)[0])
            {
                impossible!(
                    "{noun} {} starts with {}",
                    f + 1,
                    game.rank_name(layout.sequence(f)[0])
                );
            }
            layout.foundations.set_height(
                f,
                shape::height(
                    game,
                    layout.sequence(f),
                    cards,
                    &format!("{noun} {}", f + 1),
                )?,
            );
        }
        Ok(())
    }

    /// The stock as far as it is given, and whether that is all of it.
    fn read_stock(&self) -> Result<(Vec<Rank>, bool), Error> {
        let words = [self.words(Kind::FaceUp), self.words(Kind::Stock)].concat();
        let (named, rest) = words.split_at(
            words
                .iter()
                .position(|word| word.text == "?")
                .unwrap_or(words.len()),
        );
        let stock = self.cards(named, "stock")?;
        if !self.game.has_stock() {
            if !stock.is_empty() || !rest.is_empty() {
                impossible!("{} has no stock", self.game.name());
            }
            return Ok((stock, true));
        }
        let known = rest.is_empty() && self.fields(Kind::Stock).next().is_some();
        if !known && (stock.len() > 1 || rest.iter().any(|word| word.text != "?")) {
            unreadable!("give the whole stock, or only its face-up card and a \"?\"");
        }
        Ok((stock, known))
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
        match value.parse::<u64>() {
            Ok(left) if left <= allowed.into() => Ok(Some(left as u8)),
            Ok(left) => impossible!(
                "{} allows {}, so {left} cannot be left",
                self.game,
                count(allowed.into(), "reshuffle")
            ),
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
