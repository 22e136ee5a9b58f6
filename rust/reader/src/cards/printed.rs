//! The printed table of a position, written and read.

use sumitaire::{Game, Position, Rank};

use super::{labels, parts};
use crate::text::{Line, holds_cards};
use crate::{Result, numbered, on_line};

/// The position as a player sees it, in aligned lines of ASCII: a foundation or a pile to a line.
pub fn table(position: &Position) -> String {
    let (game, view) = (position.game(), position.view());
    let spell = |cards: &[Rank]| match cards {
        [] => "-".into(),
        _ => game.spell(cards),
    };
    let title = |word: &str, i| format!("{}{} {}", word[..1].to_uppercase(), &word[1..], i + 1);
    let built = (0..view.foundation_count()).map(|f| spell(view.built(f)));
    let width = built.clone().map(|cards| cards.len()).max().unwrap_or(0);
    let mut rows = Vec::new();
    for (f, cards) in built.enumerate() {
        let note = match &view.sequence(f)[view.height(f)..] {
            [] => "complete".into(),
            [last] => format!("needs {}", spell(&[*last])),
            [next, rest @ ..] => format!("needs {:2}  (then {})", spell(&[*next]), spell(rest)),
        };
        let name = title(game.foundation_word(), f);
        rows.push((name, format!("{cards:width$}   {note}")));
    }
    for (j, cards) in view.piles().enumerate() {
        rows.push((title(game.pile_word(), j), spell(cards)));
    }
    rows.extend((game.rules().reserve > 0).then(|| ("Reserve".into(), spell(view.reserve()))));
    let stock = match (view.face_up(), face_down(position)) {
        (None, 0) => "-".into(),
        (None, down) => format!("{down} face down"),
        (Some(card), down) if !view.peeked().is_empty() => {
            let (card, next) = (spell(&[card]), spell(view.peeked()));
            format!("{card} face up, then {next}, then {down} face down")
        }
        (Some(card), 0) => format!("{} face up", spell(&[card])),
        (Some(card), down) => format!("{} face up, {down} face down", spell(&[card])),
    };
    rows.extend(game.has_stock().then(|| ("Stock".into(), stock)));
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let row = |(name, cards): &(String, String)| format!("\n{name:width$}  {cards}");
    let status = match view.redeals_left() {
        _ if position.is_won() => "\nWon".into(),
        _ if game.rules().redeals == 0 => String::new(),
        left if game.has_stock() => format!("\nRedeals left: {left}"),
        left => format!("\nReshuffles left: {left}"),
    };
    format!("{game}{}{status}", rows.iter().map(row).collect::<String>())
}

/// How many stock cards a printed table does not name.
fn face_down(position: &Position) -> usize {
    let view = position.view();
    view.stock_len() - usize::from(view.face_up().is_some()) - view.peeked().len()
}

/// A foundation's row, parted before `needs 2 (then 3 4 ...)` or `complete`.
fn foundation_row(line: &str) -> Option<(&str, &str)> {
    let row = Some(line.trim()).filter(|row| !row.ends_with('.'))?;
    (row.starts_with("Foundation ") || row.starts_with("Column ")).then_some(())?;
    Some(row.split_at(row.find(" needs ").or(row.find(" complete"))?))
}

/// Whether a line is the first row of a printed table.
pub fn is_first_row(line: &str) -> bool {
    foundation_row(line).is_some() && matches!(line.split_whitespace().nth(1), Some("1" | "1:"))
}

/// Whether a line near a printed table is a row of it, and no sentence of a report.
pub fn is_row(line: &str) -> bool {
    let is_part = labels::opening(line).is_some_and(|field| field.role.is_part());
    is_part && !line.ends_with(['.', ':']) || line.trim() == "Won"
}

/// The deal that a heading such as `calculation, line 2, deal 7` names.
pub fn number_in(heading: &str) -> Option<&str> {
    let name = heading.rsplit_once(", ")?.1.trim();
    let theirs = name.starts_with("pysol:").then_some(name);
    name.strip_prefix("deal ").or(theirs)
}

/// Reads a table, with the heading above it and the report below it, if the lines hold one.
pub fn read(game: &Game, lines: &[Line<'_>]) -> Option<Result<Position>> {
    let (above, rest) = lines.split_at(lines.iter().position(|(_, line)| is_first_row(line))?);
    let (rows, report) = rest.split_at(rest.iter().take_while(|(_, line)| is_row(line)).count());
    Some(read_rows(game, rows).and_then(|shown| complete(game, shown, &[above, report].concat())))
}

fn read_rows(game: &Game, rows: &[Line<'_>]) -> Result<Position> {
    let (mut typed, mut starts, mut said) = (Vec::new(), String::from("starts="), None);
    let won = rows.iter().any(|(_, line)| line.trim() == "Won");
    for &(number, line) in rows {
        let down = line.trim().strip_suffix(" face down");
        let text = if let Some((row, note)) = foundation_row(line) {
            // Where the deal decides the starting cards, only its note tells that of an empty foundation.
            let mut cards = line.split_whitespace().skip(2);
            let first = cards.find(|word| !["-", "needs"].contains(word));
            starts.extend([" ", first.unwrap_or(note)]);
            row.into()
        } else if let Some((shown, down)) = down.and_then(|rest| rest.rsplit_once(' ')) {
            said = down.parse::<usize>().ok();
            shown.replace(" face up", "").replace(", then", "") + " ?"
        } else if won && line.ends_with(" -") {
            continue;
        } else {
            // A game that is won says nothing of its reshuffles, which no longer matter.
            line.replace(" face up", "").replace("Won", "redeals=0")
        };
        typed.push((number, text));
    }
    let last = typed.last().map_or(0, |&(number, _)| number + 1);
    typed.extend(game.deals_starts().then_some((last, starts)));
    let lines: Vec<_> = typed.iter().map(|(n, text)| (*n, &**text)).collect();
    let shown = parts::lay_out(game, &lines)?;
    match (said, face_down(&shown)) {
        (Some(said), left) if said != left => refuse!(
            WrongCards,
            "the table says that {said} cards are face down, but its other cards leave {left}"
        ),
        _ => Ok(shown),
    }
}

/// Adds the cards that the table hides, if the lines round it give them.
fn complete(game: &Game, shown: Position, others: &[Line<'_>]) -> Result<Position> {
    let is_shown = |deal: &Position| deal.as_seen() == shown.as_seen();
    let number = others.first().and_then(|(_, line)| number_in(line));
    let named = number.and_then(|number| numbered(game, number).ok());
    // Fans that are as they were dealt also decide the reshuffle.
    let mut whole = named
        .into_iter()
        .chain(game.parse(&shown.cards()))
        .find(is_shown);
    for &(number, line) in others {
        match line
            .trim()
            .strip_prefix("Cards:")
            .map(|cards| super::cards(game, cards))
        {
            Some(Ok(deal)) if is_shown(&deal) => whole = Some(deal),
            None if line.contains("The new fans are") => {}
            None if !holds_cards(game, line, 1) && !is_row(line) => {}
            _ => {
                let error = error!(Ambiguous, "these cards and the table differ; keep only one");
                return Err(on_line(number)(error));
            }
        }
    }
    Ok(whole.unwrap_or(shown))
}
