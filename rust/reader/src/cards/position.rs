//! A position, from fields that are each a part of the table.

use sumitaire::notation::quote;
use sumitaire::position::Stock;
use sumitaire::rules::MAX_PILES;
use sumitaire::{Game, Position, Rank, Setup};

use super::deal::fan_size;
use super::list::{Card, List, PARTLY_KNOWN, Part, place};
use crate::text::words::{Word, by_line, gap, marks};
use crate::text::{Field, Role, Spelling, is_empty, size};
use crate::{Result, on_line};

type Cards<'a> = Vec<Card<'a>>;

pub fn read(game: &Game, fields: &[Field<'_>]) -> Result<Position> {
    check_stock(game, fields)?;
    let words = Vec::from_iter(fields.iter().flat_map(|field| field.words.clone()));
    Spelling::attempt(game, &words, |spelling| lay_out(game, spelling, fields))
}

/// Every field goes to its part of a [`Setup`], whose cards the core then counts.
fn lay_out(game: &Game, spelling: Spelling, fields: &[Field<'_>]) -> Result<Position> {
    let (mut setup, mut foundations, mut piles) = (Setup::default(), Vec::new(), Vec::new());
    let (mut starts, mut face_up, mut stock) = (Vec::new(), Vec::new(), Vec::new());
    let mut reserve = None;
    for field in fields {
        let list = List::new(game, spelling, &field.words);
        match field.role {
            Role::Foundations => add(&mut foundations, field, list, game.foundation_word())?,
            Role::Piles => add(&mut piles, field, list, game.pile_word())?,
            Role::Reserve => reserve
                .get_or_insert_with(Vec::new)
                .extend(list.without_empties().cards),
            Role::Starts => starts.extend(list.without_empties().cards),
            Role::FaceUp => face_up.extend(list.without_empties().cards),
            Role::Stock => stock.extend(list.without_empties().cards),
            Role::RedealsLeft => setup.redeals_left = Some(value(field, 10, 1)? as u8),
            Role::Shuffle => setup.shuffle = Some(value(field, 16, 16)?),
            _ => refuse!(
                UnknownLabel,
                "{} is no part of the table",
                quote(field.name)
            ),
        }
    }
    let ranks = |mut cards: Cards<'_>, part| {
        place(&mut cards, part);
        List { game, cards }.ranks()
    };
    let each = |lists: Vec<Option<Cards<'_>>>, part: fn(usize) -> Part| {
        let read = |(j, cards): (usize, Option<_>)| ranks(cards.unwrap_or_default(), part(j));
        (1..).zip(lists).map(read).collect::<Result<Vec<_>>>()
    };
    setup.starts = ranks(starts, Part::Named("starts"))?;
    setup.reserve = reserve
        .map(|cards| ranks(cards, Part::Named("reserve")))
        .transpose()?;
    setup.foundations = each(foundations, Part::Foundation)?;
    setup.piles = each(piles, Part::Pile)?;
    fill_foundations(game, &mut setup, fields);

    let turned = face_up.len();
    let mut named = [face_up, stock].concat();
    let hidden = named.split_off(named.iter().take_while(|card| card.text != "?").count());
    let mut known = ranks(named, Part::Named("stock"))?;
    let is_listed = !game.has_stock() || fields.iter().any(|field| field.role == Role::Stock);
    if is_listed && hidden.is_empty() {
        let mut with = |stock: &[Rank]| {
            setup.stock = Stock::Known(stock.into());
            setup.position(game)
        };
        // Our own answers list the face-up card in the stock too.
        return with(&known).or_else(|error| match known[..] {
            [first, again, ..] if turned == 1 && first == again => with(&known[1..]).or(Err(error)),
            _ => Err(error),
        });
    }
    // Where the stock is dealt in rows, "J29J?" gives the first row.
    let is_row = game.rules().deals_rows() && known.len() == game.blank().pile_count();
    if is_row && setup.piles.is_empty() {
        setup.piles.extend(known.drain(..).map(|card| vec![card]));
    }
    if hidden.iter().any(|card| card.text != "?") {
        refuse!(Unreadable, "the stock is only partly known; {PARTLY_KNOWN}");
    }
    setup.stock = Stock::Hidden(known);
    setup.position(game)
}

/// The one word of a field, which is a number of so many digits.
fn value(field: &Field<'_>, radix: u32, digits: usize) -> Result<u64> {
    let number = match field.words[..] {
        [word] if word.text.len() == digits => u64::from_str_radix(word.text, radix).ok(),
        _ => None,
    };
    let what = if radix == 10 {
        "one digit"
    } else {
        "16 hexadecimal digits"
    };
    number.ok_or_else(|| error!(Unreadable, "{} must be {what}", quote(field.name)))
}

/// Adds the pile or foundation that a field numbers, or all that it lists.
fn add<'a>(
    groups: &mut Vec<Option<Cards<'a>>>,
    field: &Field<'a>,
    list: List<'a>,
    noun: &str,
) -> Result<()> {
    let name = quote(field.name);
    let (first, lists) = match field.number {
        Some(0) => refuse!(Unreadable, "{name}: {noun}s are counted from 1"),
        Some(_) if list.game.has_stock() && marks(&field.words) & gap::LINE != 0 => {
            refuse!(
                Unreadable,
                "the cards of {name} run over several lines; give each line a label"
            )
        }
        Some(number) => (number - 1, vec![list.cards]),
        None => (groups.len(), split(field, &list, noun)?),
    };
    if first.saturating_add(lists.len()) > MAX_PILES {
        refuse!(WrongPiles, "no game has more than {MAX_PILES} {noun}s");
    }
    groups.resize(groups.len().max(first + lists.len()), None);
    for (j, mut cards) in (first..).zip(lists) {
        cards.retain(|card| !is_empty(card.text));
        if groups[j].replace(cards).is_some() {
            refuse!(Unreadable, "{noun} {} is given twice", j + 1);
        }
    }
    Ok(())
}

/// Splits cards into piles: at strong marks if there are any, else at every word.
fn split<'a>(field: &Field<'_>, list: &List<'a>, noun: &str) -> Result<Vec<Cards<'a>>> {
    let (game, cards, is_piles) = (list.game, &list.cards, field.role == Role::Piles);
    let gaps = || cards.iter().skip(1).map(|card| card.word.gap);
    let are_single = gaps().all(|gap| gap != 0);
    if is_piles && are_single && could_run_down(game, &field.words) {
        let error = error!(
            Ambiguous,
            "the {noun}s could be read across or down the page; give each a label, as in \"Pile 1: K 7\", or put such labels above them as headings"
        );
        return Err(on_line(field.words[0].line)(error));
    }
    let has = |marks: u16| gaps().any(|gap| gap & marks != 0);
    let marks = if has(gap::BREAK) {
        gap::BREAK
    } else if has(gap::COMMA) && gaps().any(|gap| gap != 0 && gap & gap::COMMA == 0) {
        gap::COMMA
    } else if !is_piles || cards.len() < 2 || !are_single {
        gap::APART
    } else if game.blank().pile_count() == 1 {
        0
    } else if cards.iter().any(|card| is_empty(card.text))
        && cards.len() == game.blank().pile_count()
    {
        gap::APART
    } else {
        refuse!(
            Ambiguous,
            "the {noun}s could be one {noun} or several; part them with \"/\", and write \"-\" for an empty one"
        );
    };
    let mut lists = Vec::new();
    for group in cards.chunk_by(|_, card| card.word.gap & marks == 0) {
        lists.extend(std::iter::repeat_n(Vec::new(), group[0].word.skipped));
        lists.push(group.into());
    }
    Ok(lists)
}

/// Whether lines of cards could be piles that lie side by side: they fit under the piles, and they
/// are set in columns, start with a card for each pile, or are too many for a pile each.
fn could_run_down(game: &Game, words: &[Word<'_>]) -> bool {
    let (rows, piles) = (by_line(words), game.blank().pile_count());
    let inner = rows.iter().fold(0, |inner, row| inner | marks(row));
    let is_indented = |row: &&[Word<'_>]| row[0].start != rows[0][0].start;
    let has_holes = words.iter().any(|word| word.skipped > 0) || rows.iter().any(is_indented);
    let in_columns = inner & (gap::WIDE | gap::BAR) != 0 || has_holes;
    let fit = rows.iter().all(|row| size(game, row) <= piles)
        && (game.has_stock() || rows.len() <= fan_size(game));
    let in_lists = marks(words) & (gap::BRACKET | gap::SLASH) != 0;
    let are_rows = rows.len() > 1 && piles > 1 && !in_lists;
    are_rows && fit && (in_columns || size(game, rows[0]) == piles || rows.len() > piles)
}

/// Refuses a stock that may have run on into other cards: those under another of its names, or
/// lines below it that are not simply where it was wrapped.
fn check_stock(game: &Game, fields: &[Field<'_>]) -> Result<()> {
    let stocks = fields.iter().filter(|field| field.role == Role::Stock);
    for (n, stock) in (1..).zip(stocks.filter(|stock| !stock.words.is_empty())) {
        let name = quote(stock.name);
        if n > 1 && stock.number != Some(n) && !stock.name.contains("ontinued") {
            refuse!(
                LabelledApart,
                "{name} names the stock again; give it under one label"
            );
        }
        let rows = by_line(&stock.words);
        let size = |i: usize| rows.get(i).map_or(0, |row| size(game, row));
        let set_apart = |i: usize| i > 0 && rows[i][0].gap & gap::BLANK_LINE != 0;
        let is_last = |i: usize| size(i + 1) == 0 && (!set_apart(i) || set_apart(i - 1));
        if let Some(i) = (1..rows.len()).find(|&i| 2 * size(i) < size(i - 1) && !is_last(i)) {
            let error = error!(
                Ambiguous,
                "these cards could be more of the stock or a pile; put them on the stock's line, or after a label such as \"Pile 1:\""
            );
            return Err(on_line(rows[i][0].line)(error));
        }
    }
    Ok(())
}

/// Fills in what a text may leave unsaid of the foundations.
fn fill_foundations(game: &Game, setup: &mut Setup, fields: &[Field<'_>]) {
    let (n, given) = (game.blank().foundation_count(), &mut setup.foundations);
    let is_numbered = |one: &Field<'_>| one.role == Role::Foundations && one.number.is_some();
    if given.is_empty() && !setup.starts.is_empty() {
        given.push(setup.starts.clone());
    }
    if fields.iter().any(is_numbered) && given.len() < n {
        given.resize(n, Vec::new());
    } else if matches!(&given[..], [cards] if cards.len() == n) {
        *given = given[0].iter().map(|&card| vec![card]).collect();
    }
    // Some solvers write an empty foundation as a 0.
    for cards in given.iter_mut().filter(|_| game.all_cards()[0] == 0) {
        cards.pop_if(|card| card.get() == 0);
    }
}
