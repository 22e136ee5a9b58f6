//! Deciding which part of the table each labelled field is.
//!
//! A label that we do not know is never dropped, and cards that are labelled apart are never
//! joined: the deck cannot tell such a reading from the right one.

use super::cards::{Reader, is_cards};
use super::fields::{Document, Field};
use super::labels::{Kind, real_words};
use super::words::{EMPTY, gap};
use super::{quote, refuse};
use crate::rules::Play;
use crate::{Error, ErrorKind, Game};

impl Field<'_> {
    /// The label without its number: the `fan` of `Fan 2`.
    pub fn series(&self) -> String {
        let name = self.label.trim_matches(|c: char| !c.is_alphabetic());
        name.to_lowercase()
    }

    /// Whether the label only counts pieces of one list, as `Row 2` does.
    fn is_piece(&self) -> bool {
        let pieces = ["row", "line", "part", "card", "cards"];
        pieces.contains(&self.series().split([' ', '_']).next().unwrap_or_default())
            && self.number.is_some()
    }

    /// Whether the label is that of `first` again, as `Stock 2` and `Stock (continued)` are.
    fn continues(&self, first: &Self) -> bool {
        self.series() == first.series() || self.series().contains("cont")
    }

    fn is_unknown(&self) -> bool {
        self.kind == Kind::Other && !self.label.is_empty()
    }

    fn size(&self, game: &Game) -> usize {
        Reader::new(game, &[]).read_roughly(&self.words).len()
    }
}

impl Document<'_> {
    /// Gives bare numbers, as in `1: K 7`, the kind of the heading above them.
    pub fn follow_headings(&mut self) {
        let mut heading = None;
        for field in &mut self.fields {
            if field.kind == Kind::Other && field.number.is_some() && field.series().is_empty() {
                field.kind = heading.unwrap_or(Kind::Other);
            } else {
                heading = (field.words.is_empty() && field.number.is_none()).then_some(field.kind);
            }
        }
    }

    /// Takes one card after a label such as `Top of stock` for the face-up one, if the stock has another label.
    pub fn find_top_card(&mut self, game: &Game) {
        let stocks = self
            .fields
            .iter()
            .filter(|field| field.kind == Kind::Stock)
            .count();
        for field in &mut self.fields {
            let series = field.series();
            let says_top = ["top", "face up", "face-up", "next", "turned", "current"]
                .iter()
                .any(|word| series.contains(word));
            let beside_stock = stocks > usize::from(field.kind == Kind::Stock);
            let could_be = field.kind == Kind::Stock || series.starts_with("waste");
            if says_top
                && beside_stock
                && could_be
                && field.number.is_none()
                && field.size(game) == 1
            {
                field.kind = Kind::FaceUp;
            }
        }
    }

    /// Refuses a stock that may have run on into other cards: those under another of its names,
    /// or lines below it that are not simply where it was wrapped.
    fn check_one_stock(&self, game: &Game) -> Result<(), Error> {
        let stocks: Vec<_> = self
            .fields
            .iter()
            .filter(|field| field.kind == Kind::Stock && !field.words.is_empty())
            .collect();
        if let Some(other) = stocks.iter().find(|field| !field.continues(stocks[0])) {
            let (first, other) = (quote(stocks[0].label), quote(other.label));
            refuse!(
                LabelledApart,
                "{first} and {other} both name the stock; give it under one label"
            );
        }
        let reader = Reader::new(game, self.lines);
        for stock in stocks {
            let lines: Vec<_> = stock.words.chunk_by(|a, b| a.line == b.line).collect();
            let number = |i: usize| reader.line(lines[i][0].line).unwrap_or_default();
            let size = |i: usize| reader.read_roughly(lines[i]).len();
            let set_apart = |i: usize| {
                number(i) > number(i - 1) + 1 && (i == 1 || number(i - 1) == number(i - 2) + 1)
            };
            let short = |i: usize| 2 * size(i) < size(i - 1);
            if let Some(i) = (1..lines.len())
                .find(|&i| short(i) && (set_apart(i) || i + 1 < lines.len() && size(i + 1) > 0))
            {
                let why = "these cards could be more of the stock or a pile; put them on the stock's line, or after a label such as \"Pile 1:\"";
                return Err(
                    Error::new(ErrorKind::Ambiguous, why).at(|place| place.line = Some(number(i)))
                );
            }
        }
        Ok(())
    }

    /// Refuses a deal whose labels could set its cards apart as two deals, or as two parts of the table.
    pub fn check_one_list(&self, game: &Game) -> Result<(), Error> {
        let fields: Vec<_> = self
            .fields
            .iter()
            .filter(|field| !field.words.is_empty())
            .collect();
        let fan = match game.rules().play {
            Play::Fans { fan, .. } => fan.into(),
            _ => 1,
        };
        let known = |field: &Field<'_>| field.kind == Kind::Piles || field.is_piece();
        for (i, pair) in fields.windows(2).enumerate() {
            let (before, field) = (pair[0], pair[1]);
            let (first, second, last) =
                (before.size(game), field.size(game), i + 2 == fields.len());
            let series = before.series() == field.series() && before.number.is_some();
            // Numbered lines of one length are a list that was wrapped.
            let wrapped = field.series().is_empty()
                && fields.len() > 2
                && (first == second || first > second && last);
            let starts = game.steps().len();
            let joined = first.max(second) <= fan
                || known(before) && known(field)
                || before.kind == Kind::Stock
                    && field.kind == Kind::Stock
                    && field.continues(before)
                || series && (wrapped || first.max(second) <= fan + 1)
                || starts > 0 && (i == 0 && first == starts || last && second == starts)
                || before.label.is_empty() && field.kind == Kind::Piles;
            if !joined {
                let before = match before.label {
                    "" => "the cards without a label".into(),
                    label => format!("those after {}", quote(label)),
                };
                refuse!(
                    LabelledApart,
                    "the cards after {} are labelled apart from {before}; give one deal under one label, \
                     or name the parts of a position {}",
                    quote(field.label),
                    examples(game)
                );
            }
        }
        Ok(())
    }

    /// Gives each field of a position its kind. Cards without a known label are the stock or the
    /// fans, but only if nothing else is.
    pub fn settle(&mut self, game: &Game) -> Result<(), Error> {
        self.find_turned_card(game)?;
        self.check_one_stock(game)?;
        let main = if game.has_stock() {
            Kind::Stock
        } else {
            Kind::Piles
        };
        let filled = |kind| {
            self.fields
                .iter()
                .any(|field| field.kind == kind && !field.words.is_empty())
        };
        let (has_main, has_piles) = (filled(main), filled(Kind::Piles));
        let others = || self.fields.iter().filter(|field| field.kind == Kind::Other);
        let lone = others().count() == 1;
        let is_stock = |field: &Field<'_>| {
            let names = [
                "",
                "cards",
                "rest",
                "remaining",
                "remaining cards",
                "left",
                "hand",
                "pack",
            ];
            names.contains(&&*field.series()) || field.size(game) >= game.deck().len()
        };
        let lone = lone && (main == Kind::Piles || others().all(is_stock));
        let first = others().next().map(Field::series).unwrap_or_default();
        let lettered = others()
            .zip('a'..='z')
            .all(|(field, letter)| field.series() == letter.to_string());
        let rows = others().all(|field| field.series() == first && field.number.is_some());
        for field in self
            .fields
            .iter_mut()
            .filter(|field| field.kind == Kind::Other)
        {
            let counted = rows && ["", "t", "h"].contains(&&*first) || lettered && !lone;
            field.kind = if !has_piles && (has_main || main == Kind::Piles) && counted {
                Kind::Piles
            } else if !has_main && (lone || rows && (main == Kind::Piles || field.is_piece())) {
                field.number = field.number.filter(|_| !lone);
                main
            } else if main == Kind::Piles && field.label.is_empty() {
                main
            } else if field.is_unknown() {
                refuse!(
                    UnknownLabel,
                    "{} is no part of the table that we know; use {}",
                    quote(field.label),
                    examples(game)
                );
            } else {
                refuse!(
                    Ambiguous,
                    "the first cards have no label; use {}",
                    examples(game)
                );
            };
        }
        Ok(())
    }

    /// In many programs the "waste" is the card that was just turned, and the piles are the "tableau".
    fn find_turned_card(&mut self, game: &Game) -> Result<(), Error> {
        let is_waste = |field: &Field<'_>| {
            field.kind == Kind::Piles
                && field.number.is_none()
                && [
                    "waste",
                    "waste pile",
                    "waste card",
                    "discard",
                    "discard pile",
                ]
                .contains(&&*field.series())
        };
        let (wastes, others): (Vec<_>, Vec<_>) =
            (0..self.fields.len()).partition(|&i| is_waste(&self.fields[i]));
        let (&[at], true) = (
            &wastes[..],
            game.has_stock() && game.blank().pile_count() > 1,
        ) else {
            return Ok(());
        };
        let others = || others.iter().map(|&i| &self.fields[i]);
        let waste = &self.fields[at];
        let turned = others().any(|field| match field.words[..] {
            [_, mark] if field.kind == Kind::Stock => mark.text == "?",
            _ => field.kind == Kind::FaceUp,
        });
        let listed = waste
            .words
            .iter()
            .skip(1)
            .any(|word| word.gap & gap::BREAK != 0 || word.text == EMPTY);
        if waste.words.is_empty() || listed || waste.words[0].slashes > 0 {
            return Ok(());
        }
        match (
            waste.size(game),
            others().any(|field| field.kind == Kind::Piles),
        ) {
            (0, true) if waste.words.iter().all(|word| is_cards(word.text)) => {
                drop(self.fields.remove(at))
            }
            (1, true) if !turned => self.fields[at].kind = Kind::FaceUp,
            (1, false) if !turned => refuse!(
                Ambiguous,
                "the card after {} could be the turned card or lie on a pile; label it \"Face up\" or \"Pile 1\"",
                quote(waste.label)
            ),
            (1.., true) => refuse!(
                Ambiguous,
                "{} stands beside the piles, and this game has no other waste; give it a pile's number",
                quote(waste.label)
            ),
            _ => {}
        }
        Ok(())
    }

    /// Refuses cards in a title or a label. Where the stock is left out, they would not be missed.
    pub fn check_nothing_skipped(&self) -> Result<(), Error> {
        let labels = self.fields.iter().map(|field| field.label);
        for text in self.titles.iter().copied().chain(labels) {
            let words = real_words(text.split(['(', '[']).next().unwrap_or_default());
            let is_card = |word: &&&str| word.len() <= 2 && is_cards(word);
            let last: Vec<_> = words
                .iter()
                .skip(1)
                .rev()
                .skip_while(|word| super::labels::keyword(word).is_some())
                .take_while(is_card)
                .collect();
            let court = |word: &&&str| word.contains(['J', 'Q', 'K']);
            let date = text.matches(['-', '/', '.']).count() > 1;
            if last.len() > 1 && !date || last.iter().any(court) {
                refuse!(
                    UnknownLabel,
                    "{} seems to hold cards; put a label such as \"Pile 1:\" before them, or \"#\" before a title",
                    quote(text.trim())
                );
            }
        }
        Ok(())
    }
}

fn examples(game: &Game) -> &'static str {
    match (game.has_stock(), game.operation()) {
        (true, _) => "\"Foundations:\", \"Pile 1:\", \"Face up:\" and \"Stock:\"",
        (false, Some(_)) => "\"Column 1:\" and \"Fan 1:\"",
        (false, None) => "\"Foundations:\" and \"Pile 1:\"",
    }
}
