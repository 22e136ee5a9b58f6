//! Deciding which part of the table each field is. All cards come through here, typed or not.

use sumitaire::notation::quote;
use sumitaire::{Game, Position};

use super::{deal, labels, position};
use crate::Result;
use crate::game::check_name;
use crate::text::words::{self, Word, gap};
use crate::text::{Field, Line, Role::*, among, is_empty, is_most_of_a_deal, size};

/// How to mend a text whose labels we cannot follow.
pub const NAME_THE_PARTS: &str = "name the parts of the table as in \"Foundations:\", \"Pile 1:\" or \"Fan 1:\", \"Face up:\" and \"Stock:\"";

/// The deal or position that holds the cards of all these lines.
pub fn lay_out(game: &Game, lines: &[Line<'_>]) -> Result<Position> {
    let given = labels::fields(game, lines)?;
    let fields = name_parts(game, &given)?;
    let position = match is_position(game, &fields) {
        true => name_the_rest(game, fields).and_then(|fields| position::read(game, &fields)),
        false => deal::read(game, &fields),
    };
    // Where the stock is left out, no card would be missed.
    let is_view = position.as_ref().is_ok_and(|read| read.table().is_none());
    for field in &given {
        check_label(game, field, if is_view { 1 } else { 3 })?;
    }
    position
}

/// Refuses a label or a title that names another game, turns the cards round, or holds cards: a
/// run of more than `most`, in which a court card counts double.
pub fn check_label(game: &Game, field: &Field<'_>, most: usize) -> Result<()> {
    field.check_direction(game)?;
    check_name(game, field.name)?;
    let is_card = |word: &Word<'_>| word.text.len() <= 3 && size(game, &[*word]) > 0;
    let weight = |word: &Word<'_>| 1 + usize::from(word.text.contains(['J', 'Q', 'K']));
    let is_cards =
        |run: &[Word<'_>]| is_card(&run[0]) && run.iter().map(weight).sum::<usize>() > most;
    // The numbers of a date are not parted by spaces.
    let joins = |a: &Word<'_>, b: &Word<'_>| {
        is_card(a) && is_card(b) && b.gap & (gap::SPACE | gap::COMMA) != 0
    };
    let has_run = field.role == Unknown && words::of(field.name).chunk_by(joins).any(is_cards);
    if has_run || is_most_of_a_deal(game, field.name) {
        let name = quote(field.name);
        refuse!(
            UnknownLabel,
            "{name} seems to hold cards; put a label such as \"Pile 1:\" before them, or \"#\" before a title"
        );
    }
    Ok(())
}

/// Settles the names that mean one thing or another, by the fields beside them.
fn name_parts<'a>(game: &Game, given: &[Field<'a>]) -> Result<Vec<Field<'a>>> {
    let has = |role| given.iter().any(|field| field.role == role);
    let is_base = |field: &Field<'_>| field.role <= Starts && field.stem.starts_with(['f', 'b']);
    let turned = has(FaceUp) || given.iter().any(ends_hidden);
    let from_zero = !game.has_stock() && given.iter().any(|field| field.number == Some(0));
    let (mut fields, mut heading) = (given.to_vec(), Unknown);
    for field in &mut fields {
        let (size, name) = (size(game, &field.words), quote(field.name));
        let is_list =
            field.words.len() > size.max(1) || words::marks(&field.words) & gap::BREAK != 0;
        let is_one = game.has_stock() && game.blank().pile_count() > 1 && field.number.is_none();
        field.role = match field.role {
            Foundations if field.stem == "column" && given.iter().any(is_base) => Piles,
            Hand if size == 1 && !ends_hidden(field) => FaceUp,
            Hand => Stock,
            // In many programs the "waste" is the turned card, and the piles are the "tableau".
            Waste if !is_one || size > 1 && is_list || field.words.is_empty() => Piles,
            Waste if has(Piles) && size == 0 => Unknown,
            Waste if has(Piles) && size == 1 && !turned => FaceUp,
            Waste if has(Piles) => refuse!(
                Ambiguous,
                "{name} stands beside the piles, and this game has no other waste; give it a pile's number"
            ),
            Waste if size == 1 && !turned => refuse!(
                Ambiguous,
                "the card after {name} could be the turned card or lie on a pile; label it \"Face up\" or \"Pile 1\""
            ),
            Waste => Piles,
            // A bare number, as in "1: K 7", belongs to the heading above it.
            Unknown if field.stem.is_empty() && heading.is_part() => heading,
            role => role,
        };
        if !field.stem.is_empty() {
            heading = if field.words.is_empty() {
                field.role
            } else {
                Unknown
            };
        }
        field.number = field.number.map(|n| n + usize::from(from_zero));
    }
    Ok(fields)
}

fn ends_hidden(field: &Field<'_>) -> bool {
    field.words.last().is_some_and(|word| word.text == "?")
}

/// Whether the fields tell of more than one part of the table, or leave the stock's order out.
fn is_position(game: &Game, fields: &[Field<'_>]) -> bool {
    let is_part = |field: &Field<'_>| match field.role {
        Piles => game.has_stock() && size(game, &field.words) < game.deck().len(),
        Foundations | Starts | Reserve | RedealsLeft | Shuffle => fields.len() > 1,
        FaceUp => true,
        _ => ends_hidden(field) && (size(game, &field.words) > 0 || field.role == Stock),
    };
    fields.iter().any(is_part) && fields.iter().any(|field| !field.words.is_empty())
}

/// Gives each field of a position a part of the table. Cards without a known label are the stock or
/// the fans, but only if nothing else is.
fn name_the_rest<'a>(game: &Game, mut fields: Vec<Field<'a>>) -> Result<Vec<Field<'a>>> {
    fields.retain(|field| {
        field.role.is_part() || field.words.iter().any(|word| !is_empty(word.text))
    });
    let main = if game.has_stock() { Stock } else { Piles };
    let filled = |role| {
        fields
            .iter()
            .any(|field| field.role == role && !field.words.is_empty())
    };
    let (mut has_main, has_piles) = (filled(main), filled(Piles));
    for field in fields.iter_mut().filter(|field| !field.role.is_part()) {
        let is_whole = size(game, &field.words) + game.steps().len() >= game.deck().len();
        let is_counted =
            field.number.is_some() && (field.stem.is_empty() || among(&field.stem, "t h row"));
        if is_counted && !has_piles && (has_main || main == Piles) {
            field.role = Piles;
        } else if !has_main && (field.role == Cards || is_whole) {
            (field.role, field.number, has_main) = (main, None, true);
        } else if field.name.is_empty() {
            refuse!(Ambiguous, "some cards have no label; {NAME_THE_PARTS}");
        } else {
            let name = quote(field.name);
            refuse!(
                UnknownLabel,
                "{name} is no part of the table that we know; {NAME_THE_PARTS}"
            );
        }
    }
    Ok(fields)
}
