//! Text as words, each with a record of what parts it from the word before.

/// The kinds of mark between two words, a bit each. Which of them end a fan is
/// decided later, from the text as a whole.
pub(super) mod gap {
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
    /// Two commas or semicolons: a spreadsheet's empty cell.
    pub const EMPTY_CELL: u16 = 1 << 14;
    /// The marks that end a pile wherever piles have no fixed size.
    pub const BREAK: u16 = SEMICOLON | SLASH | BAR | BRACKET | LINE | LABEL;
}

/// The text of a word that stands for an empty pile: a lone dash, or `[]`.
pub(super) const EMPTY: &str = "-";

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
    pub gap: u16,
    /// How many slashes the gap holds.
    pub slashes: usize,
}

fn mark(c: char) -> Option<u16> {
    Some(match c {
        ' ' => gap::SPACE,
        '\t' => gap::SPACE | gap::WIDE,
        '\n' => gap::LINE,
        ',' => gap::COMMA,
        '.' => gap::DOT,
        '-' => gap::DASH,
        ';' => gap::SEMICOLON,
        '/' | '\\' => gap::SLASH,
        '|' => gap::BAR,
        '[' | ']' | '(' | ')' | '{' | '}' => gap::BRACKET,
        ':' | '=' | '<' | '>' | '!' | '_' | '*' | '+' | '&' => gap::OTHER,
        '"' | '\'' | '`' | '♠'..='♧' => gap::APART,
        _ => return None,
    })
}

/// Splits text that starts on line `line`. Whatever is no mark belongs to a word,
/// so that a stray character is reported and not skipped.
pub(super) fn split(text: &str, mut line: usize) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let (mut rest, mut marks, mut slashes, mut previous) = (text, 0, 0, ' ');
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        let lone_dash = c == '-'
            && mark(previous).is_some()
            && after
                .chars()
                .next()
                .is_none_or(|next| next != '-' && next != '>' && mark(next).is_some());
        let empty_list = matches!((previous, c), ('[', ']') | ('(', ')'));
        let (word, length) = match mark(c) {
            _ if lone_dash || empty_list => (EMPTY, 1),
            None if c == '?' => ("?", 1),
            None => {
                let length = rest
                    .find(|c| c == '?' || mark(c).is_some())
                    .unwrap_or(rest.len());
                (&rest[..length], length)
            }
            Some(mark) => {
                marks |= gap::APART | mark;
                marks |= match (previous, c) {
                    (' ', ' ') => gap::WIDE,
                    ('\n', '\n') => gap::BLANK_LINE,
                    (',', ',') | (';', ';') | ('\t', '\t') => gap::EMPTY_CELL,
                    _ => 0,
                };
                slashes += usize::from(mark == gap::SLASH);
                line += usize::from(c == '\n');
                (rest, previous) = (after, c);
                continue;
            }
        };
        words.push(Word {
            text: word,
            line,
            gap: marks,
            slashes,
        });
        (rest, marks, slashes, previous) = (&rest[length..], 0, 0, 'w');
    }
    words
}

/// Drops the `.0` that a data frame puts after every number.
pub(super) fn without_decimals<'a>(words: Vec<Word<'a>>) -> Vec<Word<'a>> {
    let decimal = |pair: &[Word<'_>]| matches!(pair, [whole, zero] if whole.gap & gap::DOT == 0 && zero.text == "0" && zero.gap == gap::APART | gap::DOT);
    if words.chunks(2).all(decimal) {
        words.into_iter().step_by(2).collect()
    } else {
        words
    }
}

/// Takes words out. The marks before each go to the next word that stays.
pub(super) fn remove(words: &mut Vec<Word<'_>>, unwanted: impl Fn(&str) -> bool) {
    let mut carried = (0, 0);
    words.retain_mut(|word| {
        (word.gap, word.slashes) = (word.gap | carried.0, word.slashes + carried.1);
        let goes = unwanted(word.text);
        carried = if goes {
            (word.gap, word.slashes)
        } else {
            (0, 0)
        };
        !goes
    });
}
