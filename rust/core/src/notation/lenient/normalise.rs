//! The first pass over any text: plain characters, and no comments.

use super::cards::is_cards;
use super::labels::{is_part, keyword};
use super::words;

/// Replaces the characters that keyboards, word processors and phones put in place of plain ones.
///
/// Unicode's compatibility forms would do part of this, but they also make
/// digits of `½` and `²`, which nobody means as cards.
pub(crate) fn normalise(text: &str) -> String {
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
            '\u{FEFF}'
            | '\u{AD}'
            | '\u{200B}'..='\u{200F}'
            | '\u{2060}'
            | '\u{20E3}'
            | '\u{FE0E}'
            | '\u{FE0F}' => {}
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
            '❤' => plain.push('♥'),
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain
}

/// Blanks out comments, notes and Markdown fences. Lines keep their numbers.
pub(super) fn strip_comments(text: &str) -> String {
    let several = text.trim().contains('\n');
    text.split('\n')
        .map(|line| {
            if several && is_note(line) {
                ""
            } else {
                strip_comment(line)
            }
        })
        .collect::<Vec<_>>()
        .join("\n")
}

/// Makes labels of headings, and takes out rules and the bullets before labels and lists.
pub(super) fn plain_headings(text: &str) -> String {
    // Among Markdown's headings that name parts of the table, one that does not is a label too.
    let is_markdown = |line: &str| line.trim_start().starts_with("## ");
    let mut in_table = false;
    let plain = |line: &str| {
        let heading = heading(line, in_table && is_markdown(line));
        in_table |= heading.is_some() && is_markdown(line);
        let item = line.trim_start().strip_prefix("- ").map(str::trim_start);
        let item = item.filter(|item| {
            item.starts_with('[')
                || item
                    .split([' ', ':'])
                    .next()
                    .is_some_and(|word| keyword(word).is_some())
        });
        heading.unwrap_or_else(|| item.unwrap_or(line).into())
    };
    text.split('\n').map(plain).collect::<Vec<_>>().join("\n")
}

/// The label in a line such as `--- Piles ---` or `## Stock`, or nothing for a line that is only a rule.
fn heading(line: &str, any_name: bool) -> Option<String> {
    let is_rule = |c: char| "-=_*~#+".contains(c) || ('─'..='╿').contains(&c);
    let (line, name) = (
        line.trim(),
        line.trim_matches(|c: char| is_rule(c) || " \t:|".contains(c)),
    );
    if name.is_empty() {
        let drawn = line
            .as_bytes()
            .windows(3)
            .any(|run| run == [run[0]; 3] && run[0] != b' ')
            || !line.is_ascii();
        return drawn.then(String::new);
    }
    let ruled =
        line.starts_with('#') || line.chars().take(2).all(is_rule) && line.ends_with(is_rule);
    (ruled && (any_name || is_part(name))).then(|| format!("{name}:"))
}

/// Whether a line is a remark with a label, such as `Source: my grandmother`.
fn is_note(line: &str) -> bool {
    const LABELS: [&str; 8] = [
        "author", "comment", "date", "name", "note", "notes", "source", "title",
    ];
    line.split_once(':').is_some_and(|(label, _)| {
        LABELS
            .iter()
            .any(|note| note.eq_ignore_ascii_case(label.trim()))
    })
}

fn strip_comment(line: &str) -> &str {
    let start = line.trim_start();
    if start.starts_with("//") || start.starts_with("```") && !start[3..].contains("```") {
        return "";
    }
    // In "Deal #7" the sign is part of a label.
    let in_label = |at: usize| {
        let before = line[..at].trim_end();
        let word = &before[before.trim_end_matches(char::is_alphabetic).len()..];
        line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
            && word.len() > 2
            && !is_cards(word)
            && !word.eq_ignore_ascii_case("redeal")
    };
    let end = line
        .match_indices('#')
        .find(|&(at, _)| !in_label(at))
        .map_or(line.len(), |(at, _)| at);
    // NumPy ends an array with its type.
    let line = &line[..line[..end].find(", dtype=").unwrap_or(end)];
    // Two slashes before cards are an empty pile.
    match line.split_once(" //").or_else(|| line.split_once("\t//")) {
        Some((before, after))
            if !after.contains('=')
                && words::split(after, 1)
                    .iter()
                    .any(|word| !is_cards(word.text)) =>
        {
            before
        }
        _ => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes_become_plain() {
        assert_eq!(
            normalise("\u{FEFF}Ｋ\u{3000}１０、“Ｑ”\r\n🂮🃁7️⃣\r"),
            "K 10,\"Q\"\nK♠A♠7\n"
        );
    }

    #[test]
    fn comments_go_and_lines_stay() {
        let text = "# one\nDeal #7: K # two\n// three\nK // my best\nK // 7";
        assert_eq!(strip_comments(text), "\nDeal #7: K \n\nK\nK // 7");
    }
}
