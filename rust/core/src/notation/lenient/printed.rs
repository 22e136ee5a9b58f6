//! Taking back what the command line prints: a table, and the report below it.

use super::cards::is_cards;
use super::moves::is_move_word;
use super::{deal_number, refuse, spelling};
use crate::{Error, Game, Position};

/// Whether a line is a sentence of a report, and so neither a row of cards nor a list of moves.
fn is_sentence(line: &str) -> bool {
    let prose = |word: &&str| word.len() > 2 && !is_cards(word) && !is_move_word(word);
    let words = line.split(|c: char| !c.is_alphabetic()).filter(prose);
    line.ends_with(['.', ':']) && words.count() > 1
}

/// A foundation's row, parted before `needs 2 (then 3 4 ...)` or `complete`.
fn foundation_row(line: &str) -> Option<(&str, &str)> {
    let row = Some(line.trim()).filter(|row| !row.ends_with('.'))?;
    let at = row
        .find(" needs ")
        .or(row.strip_suffix(" complete").map(str::len))?;
    (row.starts_with("Foundation ") || row.starts_with("Column ")).then(|| row.split_at(at))
}

/// Whether a line is the first row of a printed table.
#[doc(hidden)]
pub fn starts_table(line: &str) -> bool {
    foundation_row(line)
        .is_some_and(|(row, _)| matches!(row.split_whitespace().nth(1), Some("1" | "1:")))
}

/// A printed table as labelled lines, and what else it says of the position.
pub(super) struct Printed<'a> {
    pub text: String,
    /// The numbered deal that the heading names, which may have been played on since.
    number: Option<&'a str>,
    /// The whole deal, which `sumitaire deal` prints below the table.
    cards: Option<&'a str>,
    face_down: Option<usize>,
}

impl<'a> Printed<'a> {
    /// `None` unless the text holds exactly one table.
    pub fn read(text: &'a str) -> Option<Self> {
        let lines: Vec<&str> = text.split('\n').map(str::trim).collect();
        let first = lines.iter().position(|line| starts_table(line))?;
        (!lines[first + 1..].iter().any(|line| starts_table(line))).then_some(())?;
        let is_report = |line: &&str| {
            let starts = ["Cards:", "Hint:", "Won", "1. "];
            is_sentence(line) || starts.iter().any(|start| line.starts_with(start))
        };
        let end = lines[first..]
            .iter()
            .position(is_report)
            .map_or(lines.len(), |at| first + at);
        let (mut number, mut face_down, mut starts) = (None, None, String::new());
        let mut rows: Vec<String> = lines[..end].iter().map(|&line| line.into()).collect();
        for (at, &line) in lines[..end].iter().enumerate() {
            let (game, origin) = line.split_once(", ").unwrap_or((line, ""));
            if at < first && spelling::is_name(game.split(':').next().unwrap_or_default()) {
                number = origin
                    .rsplit(", ")
                    .next()
                    .filter(|name| name.starts_with("deal ") || name.starts_with("pysol:"));
                rows[at] = game.into();
            } else if let Some((row, note)) = foundation_row(line) {
                let cards = row.split_whitespace().skip(2).filter(|&word| word != "-");
                starts.extend(
                    cards
                        .chain(note.split_whitespace().skip(1))
                        .take(1)
                        .flat_map(|card| [" ", card]),
                );
                rows[at] = row.into();
            } else if line.starts_with("Stock") && line.contains(" face ") {
                let rest = line.strip_suffix(" face down");
                let (shown, hidden) = rest
                    .and_then(|rest| rest.rsplit_once(' '))
                    .unwrap_or((line, ""));
                face_down = hidden.parse().ok();
                rows[at] = shown.replace(" face up", "") + if rest.is_some() { " ?" } else { "" };
            }
        }
        // A game that is won says nothing of its reshuffles, which no longer matter.
        if lines.get(end) == Some(&"Won") {
            rows.retain(|row| !row.ends_with(" -"));
            rows.push("redeals_left=0".into());
        }
        // Where the deal decides the starting cards, only its note tells that of an empty foundation.
        if rows
            .iter()
            .zip(&lines)
            .any(|(row, line)| foundation_row(line).is_some() && row.trim_end().ends_with('-'))
        {
            rows.push(format!("starts={starts}"));
        }
        Some(Self {
            text: rows.join("\n"),
            number: number.map(|name| name.trim_start_matches("deal ")),
            cards: lines[end..]
                .iter()
                .find_map(|line| line.strip_prefix("Cards:")),
            face_down,
        })
    }

    /// The position that the table shows, with the cards that it hides if they are known.
    pub fn complete(&self, game: &Game, shown: Position) -> Result<Position, Error> {
        let unseen: usize = shown
            .view()
            .face_down()
            .iter()
            .map(|&n| usize::from(n))
            .sum();
        if let Some(said) = self.face_down.filter(|&said| said != unseen) {
            refuse!(
                WrongCards,
                "the table says that {said} cards are face down, but its other cards leave {unseen}"
            );
        }
        let is_shown = |deal: &Position| deal.as_seen() == shown.as_seen();
        if let Some(cards) = self.cards {
            match super::cards(game, cards)? {
                deal if is_shown(&deal) => return Ok(deal),
                _ => refuse!(
                    Ambiguous,
                    "the table and its line \"Cards:\" differ; keep only one of them"
                ),
            }
        }
        let numbered = self
            .number
            .and_then(|number| deal_number(number).ok()?.deal(game).ok());
        // Fans that are as they were dealt also decide the reshuffle.
        let dealt = || super::cards(game, &shown.cards()).ok();
        Ok(numbered
            .filter(is_shown)
            .or_else(|| dealt().filter(is_shown))
            .unwrap_or(shown))
    }
}

/// The moves in a printed report or in a JSON answer. Any other text is given back as it is.
/// Lines keep their numbers.
pub(super) fn moves_in(text: &str) -> String {
    if text.trim_start().starts_with('{')
        && let [before, after] = text.split("\"moves\":").collect::<Vec<_>>()[..]
        && let Some((list, _)) = after.split_once(']')
    {
        return "\n".repeat(before.matches('\n').count()) + list;
    }
    let is_report = text.split('\n').any(|line| {
        starts_table(line)
            || line.trim_start().starts_with("Verdict:")
            || line.ends_with("win at the start")
    });
    let mut steps = 0;
    let lines = text.split('\n').map(|line| {
        let row = line.trim();
        let numbered = row
            .split_once(". ")
            .filter(|(number, _)| number.parse::<u32>().is_ok());
        steps += usize::from(numbered.is_some());
        match numbered {
            // A review gives each step's chance first.
            Some((_, step)) if is_report => step.split_once("% ").map_or(line, |(_, step)| step),
            None if is_report && is_remark(row, steps) => "",
            // One line of a listing: "line 1, deal 7: winnable: s-p1 ...".
            _ => match row.split_once(": ") {
                Some((_, rest))
                    if row.starts_with("line ") && rest.contains(": ") && text.trim() == row =>
                {
                    rest
                }
                _ => line,
            },
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Whether a line of a report, after so many steps, is the table or a remark. A move that was
/// typed below the steps is neither.
fn is_remark(row: &str, steps: usize) -> bool {
    let first = row.split([' ', ':', ',']).next().unwrap_or_default();
    let rows = [
        "Foundation",
        "Column",
        "Pile",
        "Fan",
        "Stock",
        "Reshuffles",
        "Redeals",
        "Won",
    ];
    let is_move = [" to ", " on ", " onto ", ">"]
        .iter()
        .any(|mark| row.contains(mark));
    is_sentence(row) && !row.contains("Put the ")
        || ["Better", "Instead"].contains(&first)
        || row.ends_with("win at the start")
        || steps == 0 && !is_move && (rows.contains(&first) || spelling::is_name(first))
}
