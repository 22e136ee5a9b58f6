//! Making deals of pieces: finding where each deal starts and ends, and reading it.

use std::collections::VecDeque;

use sumitaire::notation::quote;
use sumitaire::{Error, Game, Position};

use super::Entry;
use super::lines::{Line, MAX_RUN};
use crate::cards::deal::{are_card_numbers, fan_size};
use crate::number::{Form, form};
use crate::text::words::numbers;
use crate::text::*;
use crate::{Result, cards, deal_number, numbered, on_line, reworded};

/// The longest label, in characters.
const MAX_LABEL: usize = 200;

/// What one line or row says of a deal.
#[derive(Default)]
pub struct Piece {
    pub line: usize,
    pub label: String,
    /// Its cards, as a person might type them.
    pub text: String,
    /// Its deal numbers, which beside cards may only count the rows.
    pub numbers: Vec<String>,
    pub played: String,
    pub fault: Option<Error>,
    /// Whether it is read alone, whatever it holds.
    pub is_whole: bool,
    /// Whether its text is a bare number, which is a deal's unless it is among cards.
    pub is_bare: bool,
    /// What sets it apart from the pieces before it, if its text does not say so.
    pub key: String,
    /// The part of the table that its text opens with, if it is a line of a typed position. It is
    /// empty for a line that only adds to a printed table.
    pub opens: Option<String>,
    /// The part of the table that other cells put its cards in, and their place there.
    pub under: String,
    pub order: Option<u64>,
    /// Roughly how many cards it has, once it waits for others.
    pub size: usize,
}

impl Piece {
    pub fn new(line: usize, label: &str, text: &str) -> Self {
        let (label, text) = (label.into(), text.into());
        Self {
            line,
            label,
            text,
            ..Self::default()
        }
    }

    pub fn bad(line: usize, error: Error) -> Self {
        let mut piece = Self::new(line, "", "");
        piece.fault = Some(error);
        piece
    }
}

/// A label as an entry keeps it: short, and with single spaces.
pub fn label(text: &str) -> Option<String> {
    let end = text
        .char_indices()
        .nth(MAX_LABEL)
        .map_or(text.len(), |(at, _)| at);
    let words: Vec<_> = text[..end].split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

pub struct Gather {
    pub game: Game,
    pub ready: VecDeque<Entry>,
    /// Pieces that are no deal alone.
    run: Vec<Piece>,
    /// The numbers that could be a count if they stand directly above a deal, or `None` if any could.
    pub counts: Option<Vec<usize>>,
    /// What a heading or a column says against all the cards below it.
    pub objection: Option<Error>,
}

fn size(run: &[Piece]) -> usize {
    run.iter().map(|piece| piece.size).sum()
}

impl Gather {
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            ready: VecDeque::new(),
            run: Vec::new(),
            counts: None,
            objection: None,
        }
    }

    /// Takes note of a heading which says that the cards run the other way.
    pub fn heed(&mut self, heading: &Line) {
        let objection = Field::named(&heading.text).check_direction(&self.game);
        self.objection = objection
            .map_err(on_line(heading.number))
            .err()
            .or(self.objection.take());
    }

    /// Takes a line that is nothing but a deal, if nothing above it has a say.
    pub fn takes_quickly(&mut self, line: &Line) -> bool {
        let is_free = self.run.is_empty() && self.objection.is_none();
        let Some(deal) = quick(&self.game, &line.text).filter(|_| is_free) else {
            return false;
        };
        self.ready.push_back(Entry {
            line: line.number,
            label: None,
            number: None,
            deal: Ok(deal),
        });
        true
    }

    pub fn push(&mut self, mut piece: Piece) {
        let (game, last) = (&self.game, self.run.last());
        let stands_alone = piece.is_whole || piece.fault.is_some();
        // A deal below a bare label, such as "Stock:", is a part of that label's table.
        let is_label =
            |last: &Piece| last.opens.is_some() && last.size == 0 && !last.text.ends_with('-');
        let is_free =
            piece.opens.is_none() && piece.under.is_empty() && !last.is_some_and(is_label);
        let is_view = piece.text.ends_with('?') && last.is_none();
        if stands_alone || is_free && (is_view || piece.text.len() >= game.deck().len()) {
            let entry = self.read(std::slice::from_ref(&piece));
            if entry.deal.is_ok() || stands_alone {
                self.doubt_count(&entry);
                self.flush();
                return self.ready.push_back(entry);
            }
        }
        piece.size = tally_text(game, piece.text.rsplit(':').next().unwrap_or_default()).0;
        let (deck, held) = (game.deck().len(), size(&self.run));
        let after_gap = last.is_some_and(|last| last.line + 1 < piece.line);
        let opening = self.run.iter().find_map(|one| one.opens.as_ref());
        let is_complete = || {
            self.read(&self.run)
                .deal
                .is_ok_and(|deal| deal.table().is_some())
        };
        let is_next = match (opening, &piece.opens) {
            (Some(_), Some(own)) if own.is_empty() => false,
            (Some(first), Some(own)) => first == own || held >= deck && piece.size >= deck,
            (Some(_), None) => after_gap && deals_in(game, held) <= 1 && is_complete(),
            (None, Some(_)) => after_gap || deals_in(game, held.min(piece.size)) > 0,
            (None, None) => false,
        };
        // The end of a deal that was wrapped may be digits alone.
        piece.is_bare &=
            after_gap || held + piece.size != deck || last.is_none_or(|last| last.is_bare);
        if is_next {
            self.flush();
        }
        self.run.push(piece);
        if self.run.len() == MAX_RUN {
            let last = self
                .parts(&self.run)
                .and_then(|parts| Some(parts.last()?.len()));
            let waiting = last.unwrap_or_else(|| MAX_RUN % self.pieces_in_a_deal(&self.run));
            let rest = self.run.split_off(MAX_RUN - waiting);
            self.flush();
            self.run = rest;
        }
    }

    /// Refuses a lone number that stands directly above a deal, if it could be a count.
    fn doubt_count(&mut self, deal: &Entry) {
        if let [above] = &mut self.run[..]
            && let Ok(number) = above.text.parse()
            && above.is_bare
            && above.line + 1 == deal.line
            && deal.number.is_none()
            && self.counts.as_ref().is_none_or(|all| all.contains(&number))
        {
            above.fault = Some(error!(
                Ambiguous,
                "{number} above a deal could be a count, a label or a deal number; put \"#\" before it, or an empty line after it if it is a deal number"
            ));
        }
    }

    /// Makes entries of the pieces that wait.
    pub fn flush(&mut self) {
        let mut run = std::mem::take(&mut self.run);
        if run.is_empty() {
            return;
        } else if run.iter().any(|piece| piece.opens.is_some()) {
            return self.ready.push_back(self.read(&run));
        }
        let game = &self.game;
        let is_small = |piece: &&Piece| deals_in(game, piece.size) == 0 || piece.is_bare;
        let small: Vec<_> = run.iter().filter(is_small).map(|one| &*one.text).collect();
        // A number above a deal of several lines is for the reader of that deal to doubt.
        let is_count = matches!(&run[..], [number, cards, _, ..] if number.is_bare && number.line + 1 == cards.line && deals_in(game, size(&run[1..])) == 1 && run[1..].iter().all(|one| !one.is_bare));
        if is_count || look_like_cards(game, &small) {
            return self.settle(&run);
        }
        for piece in &mut run {
            let (cards, prose) = tally_text(game, &piece.text);
            if piece.is_bare {
                piece.numbers.push(std::mem::take(&mut piece.text));
            } else if piece.key.is_empty() && form(&piece.text) == Some(Form::Marked) {
                let text = quote(&piece.text);
                piece.fault = Some(error!(
                    BadNumber,
                    "{text} could be one deal number or several; write its digits alone"
                ));
            }
            let is_words = prose > cards && !piece.text.contains(':') && piece.key.is_empty();
            piece.is_whole = piece.is_bare || piece.fault.is_some() || is_words;
        }
        let parts = run.chunk_by(|a, b| !a.is_whole && !b.is_whole);
        parts.for_each(|part| self.settle(part));
    }

    fn settle(&mut self, run: &[Piece]) {
        let deals = deals_in(&self.game, size(run));
        let parts = self.parts(run);
        // The numbers of a list may count as up to two more cards each.
        let is_keyed = parts
            .as_ref()
            .is_some_and(|parts| parts[0][0].key != parts[1][0].key);
        let whole = (deals <= 4 && !is_keyed || run.len() == 1).then(|| self.read(run));
        if let Some(entry) = whole.filter(|entry| entry.deal.is_ok() || run.len() == 1) {
            return self.ready.push_back(entry);
        } else if let Some(parts) = parts {
            return parts.into_iter().for_each(|part| self.settle(part));
        }
        // Where nothing parts the deals, a card too few would shift all those after it.
        let each = self.pieces_in_a_deal(run);
        if deals > 1 && run.len().is_multiple_of(each) {
            let found: Vec<_> = run.chunks(each).map(|part| self.read(part)).collect();
            if each == 1 || 2 * found.iter().filter(|one| one.deal.is_ok()).count() >= found.len() {
                return self.ready.extend(found);
            }
        }
        let advice = match deals {
            _ if run.iter().all(|piece| piece.is_bare) => {
                "; if they are deal numbers, put the header \"deal\" at the top of the file"
            }
            2.. => "; if they are several, put an empty line after each",
            _ => "",
        };
        let (mut entry, last) = (self.read(run), run[run.len() - 1].line);
        let lines = format!(
            " (lines {} to {last} were read as one deal{advice})",
            entry.line
        );
        entry.deal = entry
            .deal
            .map_err(|error| reworded(&error, error.reason() + &lines));
        self.ready.push_back(entry);
    }

    /// The parts that the file itself makes of a run: by keys that do more than count cards or
    /// fans, or else by empty lines between deals.
    fn parts<'a>(&self, run: &'a [Piece]) -> Option<Vec<&'a [Piece]>> {
        let named: Vec<_> = run
            .chunk_by(|a, b| a.key == b.key || b.key.is_empty())
            .collect();
        if named.len() > 1
            && named
                .iter()
                .any(|part| size(part) > fan_size(&self.game).max(1) + 1)
        {
            return Some(named);
        }
        let paragraphs: Vec<_> = run.chunk_by(|a, b| b.line <= a.line + 1).collect();
        let is_deal = |part: &&[Piece]| deals_in(&self.game, size(part)) > 0;
        let are_deals = deals_in(&self.game, size(run)) > 1 && paragraphs.iter().any(is_deal);
        (paragraphs.len() > 1 && are_deals).then_some(paragraphs)
    }

    /// How many pieces the run's first deal takes: those that hold all the game's cards, if they
    /// are a deal, and otherwise those that come nearest to its deck.
    fn pieces_in_a_deal(&self, run: &[Piece]) -> usize {
        let nearest =
            |cards: usize| (1..=run.len()).min_by_key(|&n| size(&run[..n]).abs_diff(cards));
        let all = self.game.all_cards().map(usize::from).iter().sum();
        let all = nearest(all).filter(|&n| self.read(&run[..n]).deal.is_ok());
        all.or_else(|| nearest(self.game.deck().len())).unwrap_or(1)
    }

    /// The entry for pieces that are one deal.
    pub fn read(&self, run: &[Piece]) -> Entry {
        let (game, first) = (&self.game, &run[0]);
        let is_named = run
            .iter()
            .all(|one| one.key.is_empty() || one.key == first.key);
        let (mut name, numbers) = if is_named {
            (first.label.clone(), &first.numbers[..])
        } else {
            Default::default()
        };
        let fault = run.iter().find_map(|piece| piece.fault.clone());
        let has_cards = run.len() > 1 || !first.text.is_empty();
        let mut deal = match (fault, numbers) {
            (Some(fault), _) => Err(fault),
            (_, [one, rest @ ..]) if !has_cards && rest.iter().all(|other| other == one) => {
                numbered(game, one)
            }
            (_, [_, ..]) if !has_cards => Err(error!(
                Ambiguous,
                "two deal numbers disagree; rename one of their columns"
            )),
            _ => self.objection.clone().map_or_else(|| self.cards(run), Err),
        };
        if let (Ok(start), [_, ..]) = (&deal, first.played.as_bytes()) {
            let replayed = crate::moves(&first.played).and_then(|moves| start.replay(&moves));
            deal = replayed.map(|mut positions| positions.swap_remove(positions.len() - 1));
        }
        // Beside cards or moves, a number is kept only if it deals these very cards.
        let is_own = |number: &crate::DealNumber| {
            deal.is_ok() && (!has_cards && first.played.is_empty() || number.deal(game) == deal)
        };
        let own = numbers
            .iter()
            .flat_map(|text| deal_number(text))
            .find(is_own);
        let number = own.and_then(|number| number.ours());
        if name.is_empty() && number.is_none() && (has_cards || deal.is_ok()) {
            name = own
                .map(|own| own.to_string())
                .or(numbers.first().cloned())
                .unwrap_or_default();
        }
        Entry {
            line: first.line,
            label: label(&name),
            number,
            deal: deal.map_err(on_line(first.line)),
        }
    }

    fn cards(&self, run: &[Piece]) -> Result<Position> {
        if let [piece] = run
            && piece.under.is_empty()
            && let Some(deal) = quick(&self.game, &piece.text)
        {
            return Ok(deal);
        }
        let numbers: Vec<_> = run.iter().map(|piece| piece.line).collect();
        let mut run: Vec<_> = run.iter().collect();
        run.sort_by_key(|piece| (&piece.under, piece.order));
        let mut texts: Vec<(usize, String)> = Vec::new();
        for (i, piece) in run.iter().enumerate() {
            let before = run[..i].last().filter(|before| before.under == piece.under);
            match (before, piece.order, texts.last_mut()) {
                (Some(before), Some(_), _) if before.order.is_none() => {
                    let error = error!(
                        Ambiguous,
                        "this row has no number for its place, as the others have"
                    );
                    return Err(on_line(before.line)(error));
                }
                (Some(before), Some(order), _) if before.order == piece.order => {
                    let error = error!(
                        Ambiguous,
                        "two rows are in place {order}, so their order is not clear"
                    );
                    return Err(on_line(piece.line)(error));
                }
                (Some(_), _, Some((_, text))) if !piece.under.is_empty() => {
                    *text += &format!(" {}", normalise(&piece.text))
                }
                _ if !piece.under.is_empty() => texts.push((
                    numbers[i],
                    normalise(&format!("{}: {}", piece.under, piece.text)).into(),
                )),
                _ => texts.push((numbers[i], normalise(&piece.text).into())),
            }
        }
        // Several cards or rows of JSON may share a line.
        let lines = texts.iter().flat_map(|(line, text)| lines(text, *line));
        let mut lines: Vec<_> = lines.collect();
        (1..lines.len()).for_each(|i| lines[i].0 = lines[i].0.max(lines[i - 1].0 + 1));
        cards::read(&self.game, &lines)
    }
}

/// Tells lines of cards, perhaps with a slip, from a list of deal numbers, which they must not pass for.
pub fn look_like_cards(game: &Game, texts: &[&str]) -> bool {
    let (deck, spelling) = (game.all_cards(), Spelling::usual(game));
    let size = |text: &&str| match spelling.read(text) {
        Some(cards) if is_digits(text) && text.len() <= 20 => {
            let fits = [1, fan_size(game)].contains(&cards.len());
            cards.len() * usize::from(fits && cards.iter().all(|card| deck[card.index()] > 0))
        }
        _ => match tally_text(game, text) {
            (cards, prose) if cards > prose => cards,
            _ => 0,
        },
    };
    let numbers = numbers(texts.iter().copied()).unwrap_or_else(|| vec![0, 0]);
    if numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b) {
        return false;
    }
    let sizes: Vec<_> = texts.iter().map(size).filter(|&size| size > 0).collect();
    let are_most = sizes.len() > 1 && 4 * sizes.len() > 3 * texts.len();
    are_most && 3 * sizes.iter().sum::<usize>() >= game.deck().len()
        || are_card_numbers(texts.iter().copied())
}
