//! Finding the labels in a text: `Stock: K 5 ...`, `Fan 2 1 1 4 7`, `piles=K7/-`.

use std::mem::{replace, take};
use std::ops::Range;

use sumitaire::Game;

use super::across;
use crate::Result;
use crate::game::check_game;
use crate::text::words::{self, EMPTY, Word, gap, span};
use crate::text::*;

/// The fields of a text. Each word that is not in a remark is in one of them, or in its name.
pub fn fields<'a>(game: &Game, lines: &[Line<'a>]) -> Result<Vec<Field<'a>>> {
    let (mut kept, mut headed) = (Vec::new(), false);
    for &(number, line) in lines {
        // Among Markdown's headings that name parts of the table, one that does not is no comment.
        let heading = line.strip_prefix("## ").filter(|_| headed);
        headed |= line.starts_with("## ") && !uncommented(line).is_empty();
        let text = heading.unwrap_or_else(|| uncommented(line));
        let item = text.trim_start().strip_prefix("- ");
        let text = item.filter(|item| item.starts_with('[')).unwrap_or(text);
        match caption(game, line) {
            Some(value) => check_game(game, value)?,
            None if is_note(line) && lines.len() > 1 => {}
            None => kept.push((number, text)),
        }
    }
    let words = words::split(&kept);
    let (mut fields, mut field) = (Vec::new(), Field::default());
    let mut rows = &words::by_line(&words)[..];
    while let [row, below @ ..] = rows {
        rows = below;
        let mut labels = labels(row);
        if let Some(headings) = across::headings(game, row, &labels, &field) {
            fields.push(take(&mut field));
            fields.extend(across::read(game, row, &headings, &mut rows)?);
            continue;
        }
        let at_top = field.words.is_empty() && fields.iter().all(|one| one.words.is_empty());
        if at_top && !below.is_empty() && is_title(game, row, &labels) {
            labels = std::iter::once(0..row.len()).collect();
        }
        // A dash before the line's first label is a bullet.
        let mut from =
            usize::from(row[0].text == EMPTY && labels.first().is_some_and(|at| at.start == 1));
        for label in labels {
            field.words.extend(&row[from..label.start]);
            from = label.end;
            fields.push(replace(&mut field, Field::named(span(&row[label]))));
        }
        field.words.extend(&row[from..]);
    }
    fields.push(field);
    fields.retain(|field| !field.words.is_empty() || !field.name.is_empty());
    for first in fields.iter_mut().flat_map(|field| field.words.first_mut()) {
        first.gap |= gap::APART | gap::LABEL;
    }
    Ok(fields)
}

/// What follows the label of a line that only says which deal this is, as `Seed: 7` does.
pub fn caption<'a>(game: &Game, line: &'a str) -> Option<&'a str> {
    use Role::*;
    let (label, value) = line.split_once([':', '='])?;
    let (field, value) = (Field::named(label), value.trim());
    let names = matches!(field.role, Name | Number | Deal | Game) && field.number.is_none();
    (names && !value.is_empty() && !holds_cards(game, value, 1)).then_some(value)
}

fn is_prose(word: &Word<'_>) -> bool {
    !is_cards(word.text)
        && !word
            .text
            .starts_with(|c: char| c.is_ascii_digit() || c == '#')
}

/// Which words of a line are labels.
pub fn labels(row: &[Word<'_>]) -> Vec<Range<usize>> {
    let (mut labels, mut from) = (Vec::new(), 0);
    let colons: Vec<usize> = (0..row.len()).filter(|&i| row[i].colon).collect();
    for &colon in &colons {
        let is_part = |start| Field::named(span(&row[start..=colon])).role.is_part();
        let mut prose = (from..=colon).filter(|&i| is_prose(&row[i]));
        let start = match (prose.next(), prose.next()) {
            // "K 5 Pile 2:" starts with cards, and "A hard one:" does not.
            (Some(first), _) if is_part(first) => Some(first),
            (Some(_), _) if from == 0 => Some(0),
            // The last word in "piles=KX stock=" is a label, though the one before is no card.
            (Some(_), Some(_)) if row[colon].source.contains('=') => Some(colon),
            (Some(first), _) => Some(first),
            // "3: 7 8 9 8" and "2026-05-01: K 5" have a label; "K:5:K" has none.
            _ if colons.len() > 1 || span(&row[..=colon]).contains([' ', ',', '/']) => None,
            _ => Some(0),
        };
        labels.extend(start.map(|start| start..colon + 1));
        from = colon + 1;
    }
    // Without a colon, as in a spreadsheet's "Fan 1,3,4,3,3", a label is a name that we know.
    while let Some(start) = (from..row.len()).find(|&i| colons.is_empty() && is_prose(&row[i])) {
        let is_spaced = |i: usize| row[i].gap == gap::APART | gap::SPACE;
        let numbered = |i: usize| row[i].text.ends_with(|c: char| c.is_ascii_digit());
        let goes_on = |&i: &usize| {
            is_prose(&row[i]) && !numbered(i - 1) && (is_spaced(i) || row[i].gap & gap::DASH != 0)
                || is_spaced(i) && row[i].text == "of"
        };
        from = start + 1 + (start + 1..row.len()).take_while(goes_on).count();
        let field = Field::named(span(&row[start..from]));
        let opens = start == 0 && among(&field.stem, "card deal game row");
        let counts = opens || field.role <= Role::Waste;
        let next = row.get(from).map_or("", |word| word.text.trim_matches('#'));
        let is_number = is_digits(next) && (opens || next.len() <= 2);
        from += usize::from(counts && is_number && field.number.is_none() && !field.is_plural());
        // The p1 of the move "s-p1" is no label.
        let in_move = start > 0 && row[start].gap & !gap::APART == gap::DASH;
        labels.extend((opens || field.role.is_part() && !in_move).then_some(start..from));
    }
    labels
}

/// The label that a line opens with, and the line's words after it.
pub fn opening(line: &str) -> Option<Field<'_>> {
    let mut words = words::of(uncommented(line.lines().next()?));
    words.retain(|word| word.text != EMPTY);
    let label = labels(&words)
        .into_iter()
        .next()
        .filter(|at| at.start == 0)?;
    let mut field = Field::named(span(&words[label.clone()]));
    field.words = words.split_off(label.end);
    Some(field)
}

/// Whether a line is a heading: words that are mostly no cards, and more than a label.
fn is_title(game: &Game, row: &[Word<'_>], labels: &[Range<usize>]) -> bool {
    let is_free = |i: usize| !labels.iter().any(|label| label.contains(&i));
    let is_name = |i: usize| is_free(i) && is_prose(&row[i]) && row[i].text.len() > 2;
    let is_labelled = row.iter().any(|word| word.colon) || !is_free(0) && !is_free(1);
    (0..row.len()).any(is_name) && !is_labelled && row.len() <= 2 * tally(game, row).1 + 2
}
