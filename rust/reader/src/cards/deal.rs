//! A deal: every card, before the first move.

use sumitaire::notation::{count, quote};
use sumitaire::rules::Play;
use sumitaire::{Error, Game, Position, Rank};

use super::fans;
use super::list::List;
use super::parts::{NAME_THE_PARTS, check_label};
use crate::text::words::{Word, by_line, count_up, gap, numbers, span};
use crate::text::{Field, Role, Spelling, is_digits, is_empty, size};
use crate::{Result, on_line, reworded};

/// The size of a fan in the first deal, which is 0 in a game with a stock.
pub fn fan_size(game: &Game) -> usize {
    match game.rules().play {
        Play::Fans { fan, .. } => fan.into(),
        _ => 0,
    }
}

pub fn read(game: &Game, fields: &[Field<'_>]) -> Result<Position> {
    let (size, starts) = (fan_size(game), game.steps().len());
    attempt(game, fields, |mut list| {
        drop_laid_cards(&mut list);
        let apart = fans::find_starts(&mut list.cards, starts);
        let dealt = list.cards.get_mut(starts..).filter(|_| size > 0);
        let sizes = dealt.map(|cards| fans::find(cards, size));
        let cards = list.ranks()?;
        let deal = game.deal_cards(&cards).map_err(|error| {
            let fans = game.deck()[starts..].chunks(size.max(1));
            let error = odd_fan(
                game,
                &error,
                fans,
                &sizes.filter(|_| apart).unwrap_or_default(),
            )
            .unwrap_or_else(|| list.with_suspects(error, game.deck()));
            reworded(&error, error.reason() + advice(&list, &cards))
        })?;
        if !apart {
            refuse!(
                Ambiguous,
                "it is not clear which {starts} cards start the foundations; put them first, then a \"|\""
            );
        } else if size > 0 {
            fans::check(game, &list.cards[starts..], size)?;
        }
        Ok(deal)
    })
}

/// The position after a reshuffle that gave the cards in these fields.
pub fn reshuffle(before: &Position, fields: &[Field<'_>]) -> Result<Position> {
    let (game, size) = (before.game(), before.reshuffle_fan()?);
    let left: Vec<Rank> = before.layout().piles().flatten().copied().collect();
    fields
        .iter()
        .try_for_each(|one| check_label(game, one, 3))?;
    attempt(game, fields, |mut list| {
        let sizes = fans::find(&mut list.cards, size);
        let explain = |error| {
            odd_fan(game, &error, left.chunks(size), &sizes)
                .unwrap_or_else(|| list.with_suspects(error, &left))
        };
        let after = before.reshuffle(&[list.ranks()?]).map_err(explain)?;
        fans::check(game, &list.cards, size).map(|()| after)
    })
}

/// Tries each spelling, with and without the numbers of a list or a table. Each way leaves another
/// number of cards, so the deck decides between them.
fn attempt<'a>(
    game: &'a Game,
    fields: &[Field<'a>],
    lay: impl Fn(List<'a>) -> Result<Position>,
) -> Result<Position> {
    let words = joined(game, fields.into())?;
    let read = |words: &[Word<'a>]| {
        let list = |spelling| List::new(game, spelling, words).without_empties();
        Spelling::attempt(game, words, |spelling| lay(list(spelling)))
    };
    read(&words).or_else(|error| {
        let texts = || words.iter().map(|word| word.text);
        let (top, below) = words.split_at(by_line(&words)[0].len());
        let is_count = top.len() <= 2 && top.iter().all(|word| is_digits(word.text));
        let is_run = |text: &str| is_digits(text) && text.len() > game.deck().len();
        if are_card_numbers(texts()) {
            refuse!(NotACard, "these look like card numbers from 1 to 52 or 0 to 51, which programs count in different ways; give each card's rank, from A to K or 1 to 13");
        } else if game.has_playing_cards() && texts().any(is_run) {
            refuse!(Ambiguous, "in packed numbers, 13 could be one card or two; part the cards with spaces, or write J, Q and K");
        } else if is_count && read(below).is_ok() {
            let number = quote(span(top));
            let error = error!(Ambiguous, "{number} above the deal could be a count of its cards, a deal number or a card too many; remove it, or put \"#\" before it");
            return Err(on_line(top[0].line)(error));
        }
        let ways: Vec<_> = without_numbering(&words).map(|words| read(&words)).collect();
        let best = ways.iter().find(|way| way.is_ok()).or(ways.first());
        best.cloned().unwrap_or(Err(error))
    })
}

/// All the words, with numbered fans or rows in the order of their numbers. Cards whose labels could
/// set them apart, as two deals or two parts of the table, are never joined.
fn joined<'a>(game: &Game, mut fields: Vec<Field<'a>>) -> Result<Vec<Word<'a>>> {
    let is_bare = |field: &Field<'_>| field.words.iter().all(|word| is_empty(word.text));
    let is_lone = |field: &&Field<'_>| field.number.is_some() && field.role <= Role::Order;
    if let Some(field) = fields.iter().filter(is_lone).find(|field| is_bare(field)) {
        let error = error!(Unreadable, "no cards follow {}", quote(field.name));
        return Err(error.at(|at| at.pile = field.number.filter(|_| field.role == Role::Piles)));
    }
    fields.retain(|field| !is_bare(field));
    let is_series =
        |a: &Field<'_>, b: &Field<'_>| a.number.and(b.number).is_some() && a.stem == b.stem;
    for series in fields.chunk_by_mut(is_series) {
        series.sort_by_key(|field| field.number);
    }
    let (fan, starts) = (fan_size(game), game.steps().len());
    for (before, field) in fields.iter().zip(fields.iter().skip(1)) {
        let (first, second) = (size(game, &before.words), size(game, &field.words));
        // Bare numbers before several lines are a list that was wrapped.
        let is_piece = field.role <= Role::Order || field.stem.is_empty() && fields.len() > 2;
        let joins = first.max(second) <= fan + usize::from(is_series(before, field))
            || is_series(before, field) && is_piece
            || field.name.contains("ontinued")
            || starts > 0 && [first, second].contains(&starts);
        let (name, other) = (
            quote(field.name),
            quote(if before.name.is_empty() {
                "no label"
            } else {
                before.name
            }),
        );
        if is_series(before, field) && before.number == field.number {
            refuse!(Unreadable, "the label {name} is used twice");
        } else if !joins {
            refuse!(
                LabelledApart,
                "the cards after {name} are labelled apart from those after {other}; give one deal under one label, or {NAME_THE_PARTS}"
            );
        }
    }
    if let Some(field) = fields.iter().find(|one| fan == 0 && is_table(game, one)) {
        let error = error!(
            Ambiguous,
            "the cards are side by side in columns that we do not know; {NAME_THE_PARTS}"
        );
        return Err(on_line(field.words[0].line)(error));
    } else if fields.is_empty() {
        refuse!(Unreadable, "the text holds no cards");
    }
    Ok(fields.into_iter().flat_map(|field| field.words).collect())
}

/// Whether a stock's cells could be parts of the table: rows start in different columns, or one
/// row under headings has cells of uneven sizes.
fn is_table(game: &Game, field: &Field<'_>) -> bool {
    const MARKS: [char; 3] = [',', ';', '\t'];
    let rows = by_line(&field.words);
    let indent =
        |row: &[Word<'_>]| row[0].source.len() - row[0].source.trim_start_matches(MARKS).len();
    let parted = gap::COMMA | gap::SEMICOLON | gap::WIDE;
    let cells = rows[0].chunk_by(|_, word| word.gap & parted == 0);
    let sizes: Vec<_> = cells.map(|cell| size(game, cell)).collect();
    // A first cell may number the row.
    let are_uneven =
        field.name.contains(MARKS) && sizes.len() > 2 && !sizes.is_sorted_by(|a, b| a >= b);
    are_uneven || rows[0].len() > 1 && rows.iter().any(|row| indent(row) > indent(rows[0]))
}

/// The words without what may be the numbers of a list or a table, in each way that they may be.
fn without_numbering<'a>(words: &[Word<'a>]) -> impl Iterator<Item = Vec<Word<'a>>> {
    let unnumbered = |items: &[&[Word<'a>]]| {
        (items.len() > 2 && count_up(items.iter().map(|item| item[0].text))).then_some(())?;
        let mut kept = Vec::new();
        for item in items {
            let gap = item[0].gap & !gap::BRACKET;
            kept.push(Word {
                gap,
                ..*item.get(1)?
            });
            kept.extend(&item[2..]);
        }
        Some(kept)
    };
    let rows = by_line(words);
    let (top, below) = (rows[0], &rows[1..]);
    // "0,1,2,3" or "c1,c2,c3,c4". Over a square table, the columns could be the fans.
    let names = top
        .iter()
        .map(|word| word.text.trim_start_matches(['c', 'C']));
    let is_header = count_up(names) && below.len() != top.len() && !below.is_empty();
    let items = gap::LINE | gap::SEMICOLON | gap::SLASH | gap::COMMA;
    let items: Vec<_> = words.chunk_by(|_, word| word.gap & items == 0).collect();
    let ways = [
        unnumbered(&rows),
        unnumbered(&items),
        unnumbered(&words.chunks(2).collect::<Vec<_>>()),
        unnumbered(below).map(|rest| [if is_header { &[] } else { top }, &rest].concat()),
        is_header.then(|| below.concat()),
    ];
    ways.into_iter().flatten()
}

/// Whether texts are different numbers that run up to about 52, as a program's for its cards do.
pub fn are_card_numbers<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = numbers(texts).unwrap_or_default();
    numbers.sort_unstable();
    numbers.len() >= 44 && numbers.is_sorted_by(|a, b| a < b && *b <= 52)
}

/// Drops the cards that the game lays out, from a whole deck that lists them first.
fn drop_laid_cards(list: &mut List<'_>) {
    let (game, blank) = (list.game, list.game.blank());
    let laid = (game.steps().len()..blank.foundation_count()).flat_map(|f| blank.built(f));
    let mut laid: Vec<_> = laid.copied().map(Some).collect();
    let n = laid.len();
    if list.cards.len() == game.deck().len() + n {
        let mut front: Vec<_> = list.cards[..n].iter().map(|card| card.rank).collect();
        if list.cards[n].word.gap & gap::BAR != 0 {
            front.sort_unstable();
            laid.sort_unstable();
        }
        list.cards.drain(..if front == laid { n } else { 0 });
    }
}

/// Blames the first of the user's groups that has another size than its fan is dealt.
fn odd_fan<'a>(
    game: &Game,
    error: &Error,
    fans: impl Iterator<Item = &'a [Rank]>,
    sizes: &[usize],
) -> Option<Error> {
    let mut fans = (1..).zip(fans.map(<[_]>::len).zip(sizes));
    let (j, (dealt, &has)) = fans.find(|(_, (dealt, has))| dealt != *has)?;
    let (pile, has) = (game.pile_word(), count(has, "card"));
    let words = format!("{pile} {j} has {has}, not {dealt}, so {error}");
    Some(reworded(error, words).at(|place| place.pile = Some(j)))
}

/// The likely reason why these are too many cards or too few.
fn advice(list: &List<'_>, cards: &[Rank]) -> &'static str {
    let (game, found) = (list.game, cards.len());
    let (deck, bases) = (game.deck().len(), game.blank().foundation_count());
    let zeros = |cards: &[Rank]| cards.iter().filter(|card| card.get() == 0).count();
    let is_number = |text: &str| is_digits(text) && (found..=20).contains(&text.len());
    if found == deck + bases && game.starts_laid() && !game.deals_starts() {
        ". Leave out the cards that start the foundations, or put them first; if none is laid out, use start=empty"
    } else if found + bases == deck && game.deals_starts() {
        ". Put the cards that start the foundations first, then a \"|\""
    } else if found < deck && zeros(game.deck()) == zeros(cards) + deck - found {
        ". A spreadsheet drops leading zeros unless its cells are formatted as text"
    } else if found > deck && found.is_multiple_of(deck) {
        ". This could be several deals; give one at a time"
    } else if found < deck && list.cards.first().is_some_and(|card| is_number(card.text)) {
        ". If this is a deal's number, give it as a number and not as cards"
    } else if game.has_stock() && found + 2 * bases < deck {
        ". If the rest is not known, give only the face-up card and a \"?\", which is enough for a hint"
    } else {
        ""
    }
}
