//! The first pass over any text: plain characters, and no comments.

use std::borrow::Cow;

use super::{Field, among, is_cards, words};

/// Replaces the characters that keyboards, word processors and phones put in place of plain ones.
///
/// Unicode's compatibility forms would do part of this, but they also make
/// digits of `½` and `²`, which nobody means as cards.
pub fn normalise(text: &str) -> Cow<'_, str> {
    let is_plain = |byte| matches!(byte, b' '..=b'~' | b'\t' | b'\n');
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let shifted = |c: char, from: char, to: u8| char::from((c as u32 - from as u32) as u8 + to);
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\r' if chars.peek() == Some(&'\n') => {}
            '\r' | '\x0B' | '\x0C' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            // Old Windows programs end a file with this.
            '\x1A' => {}
            _ if c.is_ascii() => plain.push(c),
            // The byte order mark, invisible marks, and what makes an emoji of a suit or digit.
            '\u{FEFF}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{20E3}' => {}
            '\u{FE0E}' | '\u{FE0F}' => {}
            '！'..='～' => plain.push(shifted(c, '！', b'!')),
            '٠'..='٩' => plain.push(shifted(c, '٠', b'0')),
            '۰'..='۹' => plain.push(shifted(c, '۰', b'0')),
            '‐'..='―' | '−' | 'ー' => plain.push('-'),
            '‘'..='‛' => plain.push('\''),
            '“'..='‟' | '«' | '»' | '「' | '」' => plain.push('"'),
            '、' | '､' | '،' | '・' | '·' => plain.push(','),
            '。' | '｡' | '…' => plain.push('.'),
            '•' | '◦' => plain.push('*'),
            '→' | '⇒' | '➔' | '➜' | '➡' | '⟶' => plain.push('>'),
            '🔟' => plain.push_str("10"),
            '\u{1F0A0}'..='\u{1F0DF}' => {
                // Unicode's playing cards have a knight between the jack and the queen.
                match b"-A23456789TJ-QK-"[c as usize % 16] {
                    b'-' => plain.push(c),
                    rank => plain.extend([char::from(rank), '♠']),
                }
            }
            '│' | '┃' | '║' => plain.push('|'),
            '─'..='╿' => plain.push('_'),
            '❤' => plain.push('♥'),
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain.into()
}

/// Whether a line is a remark with a label, such as `Source: my grandmother`.
pub fn is_note(line: &str) -> bool {
    let label = line.split_once(':').map_or("", |(label, _)| label.trim());
    !label.is_empty()
        && among(
            label,
            "author comment date note notes player result source verdict",
        )
}

/// A line without its comment, or the marks of a Markdown heading that names a part of the table.
pub fn uncommented(line: &str) -> &str {
    let start = line.trim_start();
    if start.starts_with("//") || start.matches("```").count() == 1 && start.len() < 20 {
        return "";
    }
    if start.starts_with('#') && Field::named(start).role.is_part() {
        return start.trim_matches('#');
    }
    // In "Deal #7" the sign is part of a label.
    let is_comment = |&(at, _): &(usize, &str)| {
        let before = line[..at].split_whitespace().last().unwrap_or("-");
        is_cards(before)
            || !line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
            || before.contains(['-', '/', ','])
    };
    let comment = line.match_indices('#').find(is_comment);
    let line = comment.map_or(line, |(at, _)| &line[..at]);
    // NumPy ends an array with its type.
    let line = &line[..line.find(", dtype=").unwrap_or(line.len())];
    // Two slashes before cards are an empty pile.
    let is_prose = |text| !words::of(text).iter().all(|word| is_cards(word.text));
    match line.split_once(" //").or_else(|| line.split_once("\t//")) {
        Some((before, after)) if !after.contains('=') && is_prose(after) => before,
        _ => line,
    }
}
