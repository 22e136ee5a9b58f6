//! The numbers that lists and spreadsheets put around cards.

use super::words::{Word, gap};

/// The words without what may be a numbering, in each way that it may be one.
/// Each leaves fewer cards than the text has, so the deck decides between them.
pub(super) fn strip<'a>(words: &[Word<'a>]) -> Vec<Vec<Word<'a>>> {
    let lines = |words: &[Word<'a>]| unnumbered(words.chunk_by(|a, b| a.line == b.line));
    let items = gap::LINE | gap::SEMICOLON | gap::SLASH | gap::COMMA;
    let (top, below) = words.split_at(
        words
            .iter()
            .take_while(|word| word.line == words[0].line)
            .count(),
    );
    let header = is_header(top, below);
    let readings = [
        lines(words),
        unnumbered(words.chunk_by(|_, word| word.gap & items == 0)),
        unnumbered(words.chunks(2)),
        lines(below).map(|rest| if header { rest } else { [top, &rest].concat() }),
        header.then(|| below.to_vec()),
    ];
    readings.into_iter().flatten().collect()
}

/// How many numbers there are, if they count up from 0 or 1.
fn counting<'a>(numbers: impl Iterator<Item = &'a str>) -> Option<usize> {
    let numbers: Vec<usize> = numbers
        .map(|number| number.parse().ok())
        .collect::<Option<_>>()?;
    let first = *numbers.first().filter(|&&first| first <= 1)?;
    numbers
        .iter()
        .copied()
        .eq(first..first + numbers.len())
        .then_some(numbers.len())
}

/// The items without their first words, if those count up.
fn unnumbered<'w, 'a: 'w>(items: impl Iterator<Item = &'w [Word<'a>]>) -> Option<Vec<Word<'a>>> {
    let items: Vec<_> = items.collect();
    counting(items.iter().map(|item| item[0].text)).filter(|&items| items > 2)?;
    let mut kept = Vec::new();
    for item in items {
        let [number, card, rest @ ..] = item else {
            return None;
        };
        kept.push(Word {
            gap: number.gap & !gap::BRACKET,
            ..*card
        });
        kept.extend(rest);
    }
    Some(kept)
}

/// Whether a line numbers a table's columns, as `0,1,2,3` and `c1,c2,c3,c4` do. Over a
/// square table it does not count, since the columns could then be the fans.
fn is_header(top: &[Word<'_>], below: &[Word<'_>]) -> bool {
    let rows = below.chunk_by(|a, b| a.line == b.line).collect::<Vec<_>>();
    let numbers = top
        .iter()
        .map(|word| word.text.trim_start_matches(['c', 'C']));
    counting(numbers).is_some_and(|columns| {
        rows.len() != columns
            && rows
                .first()
                .is_some_and(|row| [columns, columns + 1].contains(&row.len()))
    })
}
