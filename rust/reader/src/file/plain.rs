//! Files without a header: a deal, a part of one or a row of cells on each line.

use sumitaire::Game;
use sumitaire::notation::quote;

use super::gather::{Gather, Piece};
use super::header::names_game;
use super::lines::{Line, cells, separator_of};
use crate::Result;
use crate::cards::labels::{caption, opening};
use crate::cards::parts::check_label;
use crate::cards::printed::{is_first_row, is_row, number_in};
use crate::game::check_game;
use crate::number::{Form, form, is_pysol};
use crate::text::words::{count_up, whole};
use crate::text::*;

#[derive(Default)]
pub struct Plain {
    /// Whether the first cell of each row counts the rows.
    counted: bool,
    /// A line such as `Deal 2`, which labels what follows it.
    pub heading: Option<Line>,
    /// Whether the last cards were in a typed position, or in a table that we printed.
    typed: bool,
    printed: bool,
}

impl Plain {
    /// Learns from the first lines which numbers in the file are no cards and no deals.
    pub fn new(gather: &mut Gather, head: &[Line], is_all: bool) -> Self {
        let (game, mut plain) = (&gather.game, Self::default());
        let head = Vec::from_iter(
            head.iter()
                .filter(|line| !line.is_remark())
                .map(|line| &*line.text),
        );
        // In one row, a 7 in front could as well be a card too many. In most rows, it counts them.
        let mut good = |counted| {
            plain.counted = counted;
            let pieces = head
                .iter()
                .take(20)
                .flat_map(|text| plain.row(game, 0, text));
            pieces
                .filter(|piece| crate::cards(game, &piece.text).is_ok())
                .count()
        };
        plain.counted = good(true) > good(false).max(1);
        let are_deals = |step| {
            head.len() > 2
                && head[1..]
                    .iter()
                    .step_by(step)
                    .all(|text| is_most_of_a_deal(game, text))
        };
        let mut counts = vec![
            game.deck().len(),
            game.all_cards().map(usize::from).iter().sum(),
        ];
        let total = head
            .first()
            .and_then(|text| text.trim().parse::<usize>().ok());
        counts.extend(
            total.filter(|&n| are_deals(1) && (n == head.len() - 1 || !is_all && n >= head.len())),
        );
        let alternate = head.len() > 3 && are_deals(2) && count_up(head.iter().step_by(2).copied());
        gather.counts = (!alternate).then_some(counts);
        plain
    }

    pub fn push(&mut self, line: Line, gather: &mut Gather) {
        // A row's number, before a mark of its own, must not stand in for a missing card.
        let rest = line.text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered =
            rest.starts_with([' ', ',', ';', '\t']) && !rest[1..].contains(&rest[..1]);
        // Nor must cells of several cards each run together.
        let has_lists =
            line.text.contains([',', ';', '\t']) && line.text.replace(", ", "").contains(' ');
        let is_free =
            !self.counted && !is_numbered && !has_lists && !self.printed && self.heading.is_none();
        if is_free && gather.takes_quickly(&line) {
            return;
        }
        let (game, number) = (&gather.game.clone(), line.number);
        let text = normalise(&line.text);
        // Nothing need be looked for in a line without such marks or words.
        let is_simple = !text
            .bytes()
            .any(|byte| byte > b'Z' && byte != b'[' && byte != b']' || b":#=-P".contains(&byte));
        let field = (!is_simple).then(|| opening(&text)).flatten();
        let mut opens = field
            .as_ref()
            .filter(|field| field.role.is_part())
            .map(|field| format!("{} {:?}", field.stem, field.number));
        if self.printed && !is_simple {
            // The report below a table is left out, but for the deal's cards.
            opens =
                (is_row(&text) || text.starts_with("Cards:")).then(|| opens.unwrap_or_default());
        }
        let is_kept = !line.is_remark()
            || opens.is_some()
            || self.typed && text.starts_with("## ")
            || own_label(game, &text).is_some();
        if !is_kept || text.trim() == "-" && !self.typed {
            return;
        }
        let is_game = !is_simple && names_game(game, &text);
        let is_bare = field.as_ref().is_some_and(|field| field.words.is_empty());
        let is_heading = is_bare && opens.is_none() && !self.printed
            || !is_simple && !self.typed && caption(game, &text).is_some();
        if (is_game || is_heading) && !is_pysol(&text) {
            self.end_heading(gather);
            gather.flush();
            gather.heed(&line);
            (self.typed, self.printed, self.heading) = (false, false, Some(line));
            return;
        } else if is_bare {
            gather.heed(&line);
        }
        let is_deal = || {
            form(&text).is_some()
                || holds_cards(game, &text, 3) && !text.contains("The new fans are")
        };
        let pieces = match opens {
            None if self.printed && !is_deal() => return,
            None => self.pieces(game, number, &text),
            opens => vec![Piece {
                opens,
                ..Piece::new(number, "", &text)
            }],
        };
        for mut piece in pieces {
            if self.printed && piece.opens.is_none() {
                gather.flush();
            }
            self.typed |= piece.opens.is_some();
            self.printed = piece.opens.is_some() && (self.printed || is_first_row(&text));
            if let Some(heading) = self.heading.take() {
                self.put_under(game, &heading, &mut piece);
            }
            gather.push(piece);
        }
    }

    fn put_under(&self, game: &Game, heading: &Line, piece: &mut Piece) {
        let name = heading.text.trim_matches(|c: char| "-=*_~: ".contains(c));
        if self.printed {
            piece.numbers.extend(number_in(name).map(String::from));
            (piece.line, piece.text) = (heading.number, format!("{name}\n{}", piece.text));
        } else {
            piece.label = name.into();
            let other = check_game(game, caption(game, name).unwrap_or(name));
            piece.fault = piece.fault.take().or(other.err());
        }
    }

    /// Refuses a heading that no cards have followed.
    pub fn end_heading(&mut self, gather: &mut Gather) {
        let is_lone = |line: &Line| {
            opening(&line.text).is_some_and(|field| {
                field.role != Role::Name && field.role != Role::Game || field.number.is_some()
            })
        };
        if let Some(heading) = self.heading.take().filter(is_lone) {
            let error = error!(
                Unreadable,
                "no cards follow {}; write a deal number as 617 or pysol:617, and a comment after #",
                quote(&heading.text)
            );
            gather.push(Piece::bad(heading.number, error));
        }
    }

    /// The pieces in a line, which may have a label.
    fn pieces(&self, game: &Game, line: usize, text: &str) -> Vec<Piece> {
        let text = text.split(" # ").next().unwrap_or_default().trim();
        let Some((label, rest)) = own_label(game, text) else {
            return self.row(game, line, text);
        };
        // A command prints "line 2, Monday, deal 7: winnable" for one deal of many.
        if let Some(number) = number_in(label)
            .filter(|_| label.starts_with("line ") && !is_most_of_a_deal(game, rest))
        {
            let parts: Vec<_> = label.split(", ").collect();
            let mut piece = Piece::new(line, &parts[1..parts.len() - 1].join(", "), "");
            (piece.numbers, piece.is_whole) = (vec![number.into()], true);
            return vec![piece];
        }
        let mut pieces = self.row(game, line, rest);
        for piece in &mut pieces {
            let other = check_label(game, &Field::named(label), 3).err();
            (piece.label, piece.fault) = (label.into(), piece.fault.take().or(other));
        }
        pieces
    }

    /// The pieces in a row of cells: a deal in each of some, or cards between labels and notes.
    fn row(&self, game: &Game, line: usize, text: &str) -> Vec<Piece> {
        let piece = |label: &str, text: &str| {
            let mut piece = Piece::new(line, label, &whole(text));
            match form(&piece.text) {
                Some(Form::Digits) => piece.is_bare = label.is_empty(),
                Some(Form::PySol) => {
                    (piece.numbers, piece.is_whole) = (vec![std::mem::take(&mut piece.text)], true)
                }
                _ => piece.is_whole = text.contains(" v1 "),
            }
            piece.key = label.into();
            piece
        };
        let (mut buffer, separator) = (Vec::new(), separator_of(text));
        let is_text = text.starts_with('[')
            || separator == b'|' && !text.starts_with('|')
            || separator == b',' && text.contains(" v1 ") && !text.contains('"');
        let mut row = cells(text, if is_text { 0 } else { separator }, &mut buffer);
        row.retain(|cell| !cell.is_empty());
        let is_deal =
            |cell: &&str| cell.len() > 3 && (is_most_of_a_deal(game, cell) || is_pysol(cell));
        if let [cell] = row[..]
            && let [name, deal] = Vec::from_iter(cell.split_whitespace())[..]
            && is_most_of_a_deal(game, deal)
            && !name.contains([':', '-', '*'])
        {
            row = vec![name, deal];
        }
        // Where the cards are digits, a lone letter is a label, even if it is an A.
        let is_words = |cell: &&str| {
            cell.len() > 2 && !cell.contains([':', '#']) && tally_text(game, cell).1 > 0
                || !game.has_playing_cards() && among(cell, "a b c")
        };
        let (mut deals, mut notes): (Vec<&str>, Vec<&str>) = row.iter().copied().partition(is_deal);
        let joined;
        if row.len() < 2 {
            return vec![piece("", row.first().unwrap_or(&text))];
        } else if deals.is_empty() {
            let start =
                usize::from(self.counted).max(row.iter().take_while(|cell| is_words(cell)).count());
            let end =
                start.max(row.len() - row.iter().rev().take_while(|cell| is_words(cell)).count());
            joined = Vec::from_iter(
                row[start..end]
                    .iter()
                    .map(|cell| whole(cell.trim_start_matches('#'))),
            )
            .join(",");
            (deals, notes) = (vec![&*joined], [&row[..start], &row[end..]].concat());
        }
        // The cards that start the foundations may have a cell of their own.
        let is_cards = |note: &&str| holds_cards(game, note, if *note == row[0] { 3 } else { 1 });
        let starts = matches!(notes[..], [note] if is_cards(&note) && tally_text(game, note).0 == game.blank().foundation_count());
        let is_plain = notes.is_empty()
            && deals.len() == 1
            && (separator == b',' || !text.contains([',', '=', '|']))
            && !text.contains('#');
        if is_plain || starts || deals[0].is_empty() {
            return vec![Piece::new(line, "", text)];
        }
        let stray = notes.iter().find(|note| is_cards(note)).map(|note| {
            error!(
                UnknownLabel,
                "{} holds cards beside the deal; add a header that names each column",
                quote(note)
            )
        });
        let fault = stray.or_else(|| {
            notes
                .iter()
                .find_map(|note| check_note(game, note, row[0]).err())
        });
        let several = deals.len() > 1;
        let each = |deal: &str| {
            let piece = piece(notes.first().unwrap_or(&""), deal);
            Piece {
                fault: fault.clone(),
                is_whole: piece.is_whole || several,
                ..piece
            }
        };
        deals.into_iter().map(each).collect()
    }
}

/// Parts a line such as `Monday: K 5 ...`, `1. K 5 ...` or `#1 K 5 ...` after its label, if a deal follows.
fn own_label<'a>(game: &Game, text: &'a str) -> Option<(&'a str, &'a str)> {
    let bare = text.trim_start_matches('#');
    let (number, rest) = bare.split_at(bare.bytes().take_while(u8::is_ascii_digit).count());
    let is_listed = |mark: &&str| rest.starts_with(mark) && rest.matches(mark).count() == 1;
    if !number.is_empty() && (bare != text || [". ", ") "].iter().any(is_listed)) {
        let rest = rest.strip_prefix([' ', ',', ';', ':', '.', ')', '\t'])?;
        return is_most_of_a_deal(game, rest).then_some((number, rest.trim()));
    }
    let (label, rest) = text
        .split_once(": ")
        .filter(|_| !text.starts_with(['#', '{', '/']) && !is_note(text) && !is_pysol(text))?;
    let is_deal = tally_text(game, rest).0 + game.blank().foundation_count() >= game.deck().len()
        && !rest.contains(':');
    (is_deal || is_pysol(rest) || label.starts_with("line ") && label.contains(", "))
        .then_some((label, rest.trim()))
}

/// Refuses to take for a note a cell that would change the verdict.
fn check_note(game: &Game, note: &str, first: &str) -> Result<()> {
    if note.contains(['-', '>']) && crate::moves(note).is_ok_and(|moves| !moves.is_empty()) {
        refuse!(
            Ambiguous,
            "the row holds moves; add a header that names them \"played\" to have them played first, or \"moves\" to have them ignored"
        );
    } else if is_digits(note) && is_pysol(first) {
        refuse!(
            Ambiguous,
            "the next cell may be more of this number; write it without commas"
        );
    }
    if note.starts_with(char::is_alphabetic) {
        check_game(game, note)
    } else {
        Ok(())
    }
}
