//! Taking back the moves that we print, in a report, a listing or a JSON answer.

use super::term;
use crate::cards::printed::is_first_row;
use crate::game::proper_name;
use crate::text::{Field, Line, among, is_cards, is_digits, lines};

/// The lines of a text, each cut down to the part that names moves.
pub fn move_lines(text: &str) -> Vec<Line<'_>> {
    if text.trim_start().starts_with('{')
        && let [before, after] = text.split("\"moves\":").collect::<Vec<_>>()[..]
        && let Some((list, _)) = after.split_once(']')
    {
        return lines(list, before.split('\n').count());
    }
    // One line of a listing: "line 1, deal 7: winnable: s-p1 ...".
    if text.starts_with("line ")
        && !text.trim().contains('\n')
        && let Some((_, rest)) = text
            .split_once(": ")
            .filter(|(_, rest)| rest.contains(": "))
    {
        return lines(rest, 1);
    }
    let is_report = text.split('\n').any(|line| {
        is_first_row(line)
            || line.trim_start().starts_with("Verdict:")
            || line.ends_with("win at the start")
    });
    let (mut lines, mut steps) = (lines(text, 1), 0);
    for (_, line) in &mut lines {
        let numbered = line
            .trim()
            .split_once(". ")
            .filter(|(number, _)| is_digits(number));
        steps += usize::from(numbered.is_some());
        *line = without_sentence(match numbered {
            // A review gives each step's chance first.
            Some((_, step)) if is_report => step.split_once("% ").map_or(line, |(_, step)| step),
            None if is_report && is_remark(line.trim(), steps) => "",
            _ => line,
        });
    }
    lines
}

/// Whether a line of a report, after so many steps, is the table or a remark. A move that was
/// typed below the steps is neither.
fn is_remark(row: &str, steps: usize) -> bool {
    let is_prose = |word: &&str| word.len() > 2 && !is_cards(word) && term(word).is_none();
    let prose = row
        .split(|c: char| !c.is_alphabetic())
        .filter(is_prose)
        .count();
    let first = row.split([' ', ':', ',']).next().unwrap_or_default();
    let is_move = [" to ", " on ", " onto ", ">"]
        .iter()
        .any(|mark| row.contains(mark));
    let is_table = first.chars().all(char::is_alphabetic) && Field::named(first).role.is_part()
        || first == "Won"
        || proper_name(first).is_some();
    row.ends_with(['.', ':']) && prose > 1 && !row.contains("Put the ")
        || among(first, "Better Instead")
        || row.ends_with("win at the start")
        || steps == 0 && !is_move && is_table
}

/// The part of a line that names its move: the notation before a sentence of
/// [`describe`](sumitaire::Position::describe), or else what the sentence says. A line with more
/// than that is left as it is, so that no move is dropped.
fn without_sentence(line: &str) -> &str {
    // How each sentence starts, how many words follow, and its move.
    const SENTENCES: [(&str, usize, Option<&str>); 5] = [
        ("Put the ", 7, None),
        ("Shuffle the cards left in the ", 5, Some("redeal")),
        ("Turn the piles over as a new ", 1, Some("redeal")),
        ("Deal a row of cards on the ", 1, Some("deal")),
        ("The new fans are ", 1, Some("")),
    ];
    let found = SENTENCES.into_iter().find_map(|(start, words, mv)| {
        let (before, rest) = line.split_once(start)?;
        let mv = mv.or_else(|| Some(rest.split_once(" from ")?.1))?;
        (rest.split_whitespace().count() == words).then_some((before, mv))
    });
    match found {
        Some((before, _)) if before.contains(char::is_alphabetic) => before,
        Some((_, mv)) => mv,
        None => line,
    }
}
