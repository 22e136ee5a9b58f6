//! Piles that are typed side by side, each running down the page below its heading.

use std::ops::Range;

use sumitaire::Game;
use sumitaire::notation::quote;

use super::labels::labels;
use crate::text::words::{Word, count_up, gap, span};
use crate::text::{Field, Role, is_cards, is_empty, size, tally};
use crate::{Result, on_line};

type Spans = Vec<Range<usize>>;

/// The headings in a line that is nothing else: `Pile 1  Pile 2`, or a number for each pile.
pub fn headings(game: &Game, row: &[Word<'_>], labels: &Spans, last: &Field<'_>) -> Option<Spans> {
    let mut parts = labels.clone();
    parts.retain(|at| Field::named(span(&row[at.clone()])).role.is_part());
    if let [first, _, ..] = &parts[..] {
        // The corner of a spreadsheet may have a name of its own.
        let named = parts.iter().map(Range::len).sum::<usize>() + first.start.min(1);
        return (named == row.len() && !is_cards(row[0].text)).then_some(parts);
    }
    // "1 2 3 4" may also be the foundations, a piece of the stock, or a fan.
    let could_be_cards = match last.role {
        _ if game.blank().pile(0).len() == row.len() => true,
        Role::Piles | Role::Waste => !last.words.is_empty(),
        Role::Foundations | Role::Starts => last.words.is_empty(),
        _ => game.has_stock(),
    };
    let names = || row.iter().map(|word| word.text);
    let are_letters = names().zip('A'..).all(|(name, c)| name.chars().eq([c]));
    let counts = row.len() == game.blank().pile_count()
        && (count_up(names()) || are_letters && row.len() > 1);
    (counts && !could_be_cards).then(|| (0..row.len()).map(|i| i..i + 1).collect())
}

/// A field for each heading in the line `top`, from the rows that it takes off those `below`.
pub fn read<'a>(
    game: &Game,
    top: &[Word<'a>],
    headings: &Spans,
    below: &mut &[&[Word<'a>]],
) -> Result<Vec<Field<'a>>> {
    let separator = "\t;,|".chars().find(|&mark| span(top).contains(mark));
    // Where some words lie across the page: in which cell, or else under which characters.
    let extent = |words: &[Word<'_>]| {
        let before = words[0].source[..words[0].start].chars();
        let start = before
            .filter(|&c| separator.is_none_or(|mark| c == mark))
            .count();
        start..start + separator.map_or(span(words).chars().count(), |_| 1)
    };
    let (mut piles, mut extents) = (Vec::new(), Vec::new());
    for (j, at) in (1..).zip(headings.iter().cloned()) {
        let mut pile = Field::named(span(&top[at.clone()]));
        if !pile.role.is_part() {
            (pile.role, pile.number) = (Role::Piles, Some(j));
        }
        piles.push(pile);
        extents.push(extent(&top[at]));
    }
    let depth = below
        .iter()
        .take_while(|row| labels(row).is_empty())
        .count();
    for (i, row) in below
        .split_off(..depth)
        .unwrap_or_default()
        .iter()
        .enumerate()
    {
        let mut cells = row.to_vec();
        cells.retain(|&word| is_empty(word.text) || tally(game, &[word]) != (0, 0));
        let is_index =
            |word: &Word<'_>| word.text.parse().is_ok_and(|n: usize| n == i || n == i + 1);
        cells.retain(|&word| !(is_index(&word) && extent(&[word]).end <= extents[0].start));
        let is_spaced = separator.is_none_or(|mark| !row[0].source.contains(mark));
        let is_full = is_spaced && cells.len() == piles.len();
        for (n, mut word) in cells.into_iter().enumerate() {
            let at = extent(&[word]);
            let is_over = |heading: &Range<usize>| heading.start < at.end && at.start < heading.end;
            let under = is_full.then_some(n).or(extents.iter().position(is_over));
            // A pile has a card in each row down to its last.
            let Some(j) =
                under.filter(|&j| size(game, &piles[j].words) == i || is_empty(word.text))
            else {
                let card = quote(word.text);
                let error = error!(
                    Ambiguous,
                    "the piles are side by side, and it is not clear which one {card} is in; give each pile a line, as in \"Pile 1: K 7\""
                );
                return Err(on_line(word.line)(error));
            };
            (word.gap, word.skipped, word.line) = (gap::APART | gap::SPACE, 0, top[0].line);
            piles[j].words.push(word);
        }
    }
    Ok(piles)
}
