//! What a file's first lines say: its titles, its header, or that it is to be read all at once.

use sumitaire::{ErrorKind, Game};

use super::Entry;
use super::columns::{Columns, series};
use super::gather::{Gather, Piece};
use super::lines::{Line, MAX_LINE, owned_cells, separator_of};
use super::rows::Table;
use crate::cards::deal::fan_size;
use crate::cards::labels::opening;
use crate::cards::printed::{is_first_row, number_in};
use crate::game::proper_name;
use crate::number::form;
use crate::text::words::numbers;
use crate::text::*;

/// The most lines down to the header.
const MAX_TITLES: usize = 20;
const MAX_COLUMNS: usize = 1_000;

fn is_part(line: &Line) -> bool {
    opening(&normalise(&line.text)).is_some_and(|field| field.role.is_part())
}

/// How many lines come before the deals, and the table if the last of them is a header. That is the
/// line that names most columns. Without one, a title is words above an empty line or above columns.
pub fn find(game: &Game, head: &[Line]) -> (usize, Option<Table>) {
    let (mut best, mut titles, mut seen) = ((0, 0), 0, 0);
    for (at, line) in head.iter().enumerate() {
        let (text, next) = (&*line.text, head.get(at + 1).unwrap_or(line));
        if seen == MAX_TITLES || text.len() > MAX_LINE || line.is_json() {
            break;
        }
        let [names, first] = [line, next].map(|one| owned_cells(&one.text, separator_of(text)));
        let fits = names.len() > 1 && names.len() == first.len();
        let known = known_columns(game, &names, &first, head);
        // A column may be named "#", and NumPy writes its header as a comment.
        if known > 0 && (!line.is_remark() || names[0] == "#" || known > 1 && fits) {
            best = best.max((known, at));
        } else if line.is_remark() {
            continue;
        } else if holds_cards(game, text, 1) || form(text).is_some() || is_part(line) {
            break;
        }
        let (cards, prose) = tally_text(game, text);
        let heads = fits && (cards == 0 || is_most_of_a_deal(game, &next.text));
        let stands_out = !text.contains(':') && (heads || next.number > line.number + 1);
        let is_title =
            prose > cards && stands_out || names_game(game, text) && !is_first_row(&next.text);
        if is_title && head[titles..at].iter().all(Line::is_remark) {
            titles = at + 1;
        }
        seen += 1;
    }
    let (1.., at) = best else {
        return (titles, None);
    };
    let separator = separator_of(&head[at].text);
    let split = |line: &Line| owned_cells(&line.text, separator);
    let rows = head[at + 1..].iter().filter(|line| !line.is_remark());
    let columns = Columns::new(
        game,
        &split(&head[at]),
        &Vec::from_iter(rows.map(split)),
        true,
    );
    (at + 1, Some(Table::new(columns, separator)))
}

/// Whether a line is a heading that starts with a game's name.
pub fn names_game(game: &Game, text: &str) -> bool {
    let name = text.split([':', ',']).next().and_then(proper_name);
    name.is_some() && !text.contains(" v1 ") && (text.contains('=') || !holds_cards(game, text, 3))
}

/// How many of these names are known, if they are a header and one of them names deals.
fn known_columns(game: &Game, names: &[String], first: &[String], head: &[Line]) -> usize {
    use Role::*;
    if names.len() > MAX_COLUMNS || names.len() < 3 && names.iter().any(|one| one.contains(':')) {
        return 0;
    }
    let names: Vec<_> = names.iter().map(|name| Field::named(name)).collect();
    let count = |test: &dyn Fn(&Field<'_>) -> bool| names.iter().filter(|name| test(name)).count();
    let is_source = |name: &Field<'_>| match name.role {
        Cards | Stock | Rank | Suit | Position | Deal | Number | PySol => name.number.is_none(),
        role => role == Piles && name.is_plural() && !game.has_stock(),
    };
    let (series, piles) = (series(game, &names).len(), game.blank().pile_count());
    let parts = count(&|name| name.role.is_part());
    let filled = count(&|name| !name.name.is_empty());
    let values = count(&|name| form(name.name).is_some() || holds_cards(game, name.name, 1));
    let are_piles = parts > 1 && parts + 1 >= filled && series <= piles || series == piles;
    // "Seed,7" is a label and its value, "Stock" may be one of several headings, and piles with a
    // card in each cell run down the page.
    let is_typed = series == 0 && values > 0 && values + 1 >= filled
        || filled == 1 && head.iter().filter(|line| is_part(line)).count() > parts
        || are_piles && fan_size(game) != 1 && first.iter().all(|one| tally_text(game, one).0 <= 1);
    match series > 0 || parts > 1 || count(&is_source) > 0 {
        true if !is_typed => count(&|name| name.role != Unknown).max(series),
        _ => 0,
    }
}

/// Reads a short file as deals in columns or, unless it has a header, as one typed text.
pub fn whole_file(gather: &Gather, head: &[Line], has_header: bool) -> Option<Vec<Entry>> {
    let kept: Vec<_> = head.iter().filter(|line| !line.is_remark()).collect();
    let [first, second, ..] = kept[..] else {
        return None;
    };
    let columns = deals_in_columns(gather, &kept);
    if columns.is_some() || has_header || first.text.starts_with('{') {
        return columns;
    }
    let pieces: Vec<_> = head
        .iter()
        .map(|line| Piece::new(line.number, "", &line.text))
        .collect();
    let mut entry = gather.read(&pieces);
    entry.line = first.number;
    // A first line without cards names the deal.
    let (cards, prose) = tally_text(&gather.game, &first.text);
    let is_title = opening(&first.text).map_or(prose > cards, |field| field.words.is_empty())
        && !is_part(first);
    if is_first_row(&second.text) {
        let number = number_in(&first.text).and_then(|number| number.parse().ok());
        entry.number = number.filter(|&number| entry.deal == Ok(gather.game.deal(number)));
    } else if is_title {
        (entry.line, entry.label) = (
            second.number,
            super::gather::label(first.text.trim_end_matches([':', ' '])),
        );
    }
    // Read line by line, cards that could mean two things would lose what says so.
    let in_doubt = entry
        .deal
        .as_ref()
        .is_err_and(|error| error.kind() == ErrorKind::Ambiguous);
    let cards = || {
        kept.iter()
            .map(|line| tally_text(&gather.game, &line.text).0)
            .sum()
    };
    let is_one = entry.deal.is_ok() || in_doubt && is_title && deals_in(&gather.game, cards()) == 1;
    is_one.then(|| vec![entry])
}

/// Reads a whole file with a card in each cell and a deal in each column, if it is one.
fn deals_in_columns(gather: &Gather, lines: &[&Line]) -> Option<Vec<Entry>> {
    let (game, separator) = (&gather.game, separator_of(&lines.last()?.text));
    let rows: Vec<_> = lines
        .iter()
        .map(|line| owned_cells(&line.text, separator))
        .collect();
    let is_single = |cell: &str| tally_text(game, cell) == (1, 0);
    let top = rows
        .iter()
        .position(|row| row.iter().filter(|cell| is_single(cell)).count() > 1)?;
    let has_deal = |line: &&Line| is_most_of_a_deal(game, &line.text) && rows[0].len() < 9;
    let width = rows
        .iter()
        .map(Vec::len)
        .max()
        .filter(|&width| width <= MAX_COLUMNS)?;
    if deals_in(game, rows.len() - top) != 1 || lines[..top].iter().any(has_deal) {
        return None;
    }
    let mut entries: Vec<Entry> = Vec::new();
    for at in 0..width {
        let cells: Vec<_> = rows
            .iter()
            .map(|row| row.get(at).map_or("", |cell| cell))
            .collect();
        let (name, cells) = (
            Field::named(cells[..top].last().unwrap_or(&"")),
            &cells[top..],
        );
        let counts =
            numbers(cells.iter().copied()).is_some_and(|all| all.is_sorted_by(|a, b| a < b));
        let singles = cells.iter().filter(|cell| is_single(cell)).count();
        let is_deal = matches!(
            name.role,
            Role::Unknown | Role::Deal | Role::Game | Role::Stock | Role::Cards
        );
        if counts || tally_text(game, &cells.join(" ")).0 == 0 {
            continue;
        }
        (is_deal && 2 * singles > cells.len() && name.check_direction(game).is_ok())
            .then_some(())?;
        let label = if name.name.is_empty() {
            &format!("column {}", at + 1)
        } else {
            name.name
        };
        let piece = |(line, cell): (&&Line, &&str)| Piece::new(line.number, label, cell);
        entries.push(gather.read(&Vec::from_iter(lines[top..].iter().zip(cells).map(piece))));
    }
    let differ = entries.iter().any(|entry| entry.deal != entries[0].deal);
    (differ && entries.iter().any(|entry| entry.deal.is_ok())).then_some(entries)
}
