//! Text as labelled fields: `Stock: K 5 ...`, `Fan 2: 1 1 4 7`, `piles=K7/-`.

use super::Lines;
use super::labels::{Kind, check_direction, check_no_moves, is_title, meaning, offset, split_line};
use super::words::{self, Word, gap};
use crate::{Error, Game};

pub(super) struct Field<'a> {
    pub label: &'a str,
    pub kind: Kind,
    /// The 2 of `Fan 2`.
    pub number: Option<usize>,
    pub words: Vec<Word<'a>>,
}

pub(super) struct Document<'a> {
    pub fields: Vec<Field<'a>>,
    /// The opening lines that were skipped because they hold prose.
    pub titles: Vec<&'a str>,
    pub lines: Lines<'a>,
}

impl<'a> Field<'a> {
    fn new(label: &'a str) -> Self {
        let (kind, number) = meaning(label);
        Self {
            label,
            kind,
            number,
            words: Vec::new(),
        }
    }
}

impl<'a> Document<'a> {
    pub fn read(
        text: &'a str,
        lines_before: usize,
        lines: Lines<'a>,
        game: &Game,
    ) -> Result<Self, Error> {
        let filled: Vec<&str> = text
            .split('\n')
            .filter(|line| !line.trim().is_empty())
            .collect();
        filled.iter().try_for_each(|line| check_no_moves(line))?;
        let titles = filled.split_last().map_or(0, |(_, before)| {
            before.iter().take_while(|line| is_title(line)).count()
        });
        let titles = &filled[..titles];
        titles
            .iter()
            .try_for_each(|title| check_direction(title, Kind::Other, game))?;
        let start = titles
            .last()
            .map_or(0, |title| offset(text, title) + title.len());
        let first_line = lines_before + 1 + text[..start].matches('\n').count();

        // Each field's cards are one slice of the text, so gaps may span lines.
        let mut spans = vec![(Field::new(""), first_line, start, text.len())];
        for (i, line) in text[start..].split('\n').enumerate() {
            for pair in split_line(line).windows(2) {
                let [(_, before), (Some(label), run)] = *pair else {
                    continue;
                };
                let field = Field::new(label);
                check_direction(label, field.kind, game)?;
                if let Some((.., end)) = spans.last_mut() {
                    *end = offset(text, before) + before.len();
                }
                spans.push((field, first_line + i, offset(text, run), text.len()));
            }
        }
        let fields = spans.into_iter().map(|(mut field, line, start, end)| {
            field.words = words::without_decimals(words::split(&text[start..end], line));
            if let Some(first) = field.words.first_mut() {
                first.gap |= gap::APART | gap::LABEL;
            }
            field
        });
        let fields = fields
            .filter(|field| !field.words.is_empty() || field.kind != Kind::Other)
            .collect();
        let mut document = Self {
            fields,
            titles: titles.into(),
            lines,
        };
        document.follow_headings();
        document.find_top_card(game);
        Ok(document)
    }
}
