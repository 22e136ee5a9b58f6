//! Text as words, each with a record of what parts it from the word before.

use std::borrow::Cow;

use super::{Line, is_digits};

/// The kinds of mark between two words, a bit each. Which of them end a fan is
/// decided later, from the text as a whole.
pub mod gap {
    /// Any mark at all. Cards packed into one word have none.
    pub const APART: u16 = 1;
    pub const SPACE: u16 = 1 << 1;
    /// A tab, or more than one space.
    pub const WIDE: u16 = 1 << 2;
    pub const COMMA: u16 = 1 << 3;
    pub const DOT: u16 = 1 << 4;
    pub const DASH: u16 = 1 << 5;
    pub const OTHER: u16 = 1 << 6;
    pub const SEMICOLON: u16 = 1 << 7;
    pub const SLASH: u16 = 1 << 8;
    pub const BAR: u16 = 1 << 9;
    pub const BRACKET: u16 = 1 << 10;
    pub const LINE: u16 = 1 << 11;
    pub const BLANK_LINE: u16 = 1 << 12;
    pub const LABEL: u16 = 1 << 13;
    /// The marks that end a pile wherever piles have no fixed size.
    pub const BREAK: u16 = SEMICOLON | SLASH | BAR | BRACKET | LINE | LABEL;
}

/// The text of a word that stands for an empty pile: a lone dash, or `[]`.
pub const EMPTY: &str = "-";

#[derive(Clone, Copy, Debug, Default)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
    /// The whole of that line, and the bytes of it that the word takes.
    pub source: &'a str,
    pub start: usize,
    pub end: usize,
    pub gap: u16,
    /// How many piles the gap passes over, as in `K7//9`.
    pub skipped: usize,
    /// Whether a colon or an equals sign follows.
    pub colon: bool,
}

fn mark(c: char) -> Option<u16> {
    Some(match c {
        ' ' => gap::SPACE,
        '\t' => gap::SPACE | gap::WIDE,
        ',' => gap::COMMA,
        '.' => gap::DOT,
        '-' => gap::DASH,
        ';' => gap::SEMICOLON,
        '/' | '\\' => gap::SLASH,
        '|' => gap::BAR,
        '[' | ']' | '(' | ')' | '{' | '}' => gap::BRACKET,
        ':' | '=' | '<' | '>' | '!' | '_' | '*' | '+' | '&' | '~' => gap::OTHER,
        '"' | '\'' | '`' | '♠'..='♧' => gap::APART,
        _ => return None,
    })
}

/// The words of a single line.
pub fn of(text: &str) -> Vec<Word<'_>> {
    split(&super::lines(text, 1))
}

/// Splits lines. Whatever is no mark belongs to a word, so that a stray character is reported.
pub fn split<'a>(lines: &[Line<'a>]) -> Vec<Word<'a>> {
    let (mut words, mut next) = (Vec::<Word<'a>>::new(), Word::default());
    let is_mark = |c: char| c != '-' && c != '>' && mark(c).is_some();
    for &(line, source) in lines {
        let (mut at, mut previous) = (0, ' ');
        while let Some(c) = source[at..].chars().next() {
            let after = source[at + c.len_utf8()..].chars().next();
            let is_empty = c == '-' && is_mark(previous) && after.is_none_or(is_mark)
                || matches!((previous, c), ('[', ']') | ('(', ')'));
            if let Some(mark) = mark(c).filter(|_| !is_empty) {
                next.gap |= gap::APART | mark;
                match (previous, c) {
                    (' ', ' ') => next.gap |= gap::WIDE,
                    ('/' | '=', '/') | (',', ',') | (';', ';') => next.skipped += 1,
                    _ => {}
                }
                if let Some(word) = words.last_mut().filter(|word| word.line == line) {
                    word.colon |= matches!(c, ':' | '=') && previous != c && after != Some(c);
                }
                (at, previous) = (at + c.len_utf8(), c);
                continue;
            }
            next.gap |= match words.last().map(|word| line.saturating_sub(word.line)) {
                None | Some(0) => 0,
                Some(1) => gap::APART | gap::LINE,
                Some(_) => gap::APART | gap::LINE | gap::BLANK_LINE,
            };
            let (text, length) = word(&source[at..], previous == '.');
            (next.text, next.line, next.source) = (text, line, source);
            (next.start, next.end) = (at, at + length);
            words.push(std::mem::take(&mut next));
            (at, previous) = (at + length, 'w');
        }
        next.skipped = 0; // a spreadsheet pads its rows
    }
    words
}

/// The word that `rest` starts with, and its length. `7.0` and `1.3e+01` are one word each.
fn word(rest: &str, after_dot: bool) -> (&str, usize) {
    const NUMBERS: &str = "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14";
    let length = rest.find(|c| c == '?' || mark(c).is_some());
    let word = &rest[..length.unwrap_or(rest.len())];
    if word.is_empty() {
        return (if rest.starts_with('?') { "?" } else { EMPTY }, 1);
    } else if after_dot || !is_digits(word) || !rest[word.len()..].starts_with('.') {
        return (word, word.len());
    }
    let in_number = |byte: &u8| byte.is_ascii_digit() || b".eE+".contains(byte);
    let number = &rest[..rest.bytes().take(40).take_while(in_number).count()];
    match NUMBERS.split(' ').find(|&card| card == whole(number)) {
        Some(card) => (card, number.len()),
        None if number.contains('+') => (number, number.len()),
        None => (word, word.len()),
    }
}

/// The digits of a whole number as spreadsheets and data frames dress it: `7.0`, `1.3e+01`, or
/// `="7"` to keep it as text. Other text is left alone, and so is a number that may have lost digits.
pub fn whole(text: &str) -> Cow<'_, str> {
    let bare = text.trim_matches(['=', '"', '\'']);
    if is_digits(bare) || !bare.starts_with(|c: char| c.is_ascii_digit()) || bare.len() > 30 {
        return if is_digits(bare) { bare } else { text }.into();
    }
    let (digits, exponent) = bare.split_once(['e', 'E']).unwrap_or((bare, ""));
    let decimals = digits.split(['.', ',']).nth(1).map_or(0, str::len);
    let number: f64 = bare.replace(',', ".").parse().unwrap_or(f64::NAN);
    // 7.000 may be seven thousand, and 1.23457E+11 has been rounded.
    let is_exact = match exponent.strip_prefix('+').map(str::parse::<usize>) {
        Some(shift) => shift.is_ok_and(|shift| shift <= decimals.max(1)),
        None => exponent.is_empty() && ![0, 3].contains(&decimals),
    };
    match is_exact && number.fract() == 0.0 && number < 1e15 {
        true => number.to_string().into(),
        false => text.into(),
    }
}

/// The text from the first of some words on one line to the last.
pub fn span<'a>(words: &[Word<'a>]) -> &'a str {
    match (words.first(), words.last()) {
        (Some(first), Some(last)) => &first.source[first.start..last.end],
        _ => "",
    }
}

/// The words of each line.
pub fn by_line<'w, 'a>(words: &'w [Word<'a>]) -> Vec<&'w [Word<'a>]> {
    words.chunk_by(|a, b| a.line == b.line).collect()
}

/// The numbers in texts that are all whole numbers.
pub fn numbers<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<Vec<u64>> {
    let number = |text| whole(text).parse().ok();
    texts.into_iter().map(number).collect()
}

/// Whether texts are numbers that count up from 0 or 1.
pub fn count_up<'a>(texts: impl IntoIterator<Item = &'a str>) -> bool {
    let numbers = numbers(texts).unwrap_or_default();
    let from = |first| numbers.iter().zip(first..).all(|(&number, n)| number == n);
    numbers.len() > 1 && (from(0) || from(1))
}

/// The marks between these words.
pub fn marks(words: &[Word<'_>]) -> u16 {
    words.iter().skip(1).fold(0, |marks, word| marks | word.gap)
}
