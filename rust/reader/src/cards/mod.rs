//! Deals and positions. `labels` makes fields of a text, `parts` says which part of the table each
//! field is, and `deal` or `position` lays the cards out.

mod across;
pub mod deal;
mod fans;
pub mod labels;
mod list;
pub mod parts;
mod position;
pub mod printed;

use sumitaire::notation::{VERSION, quote};
use sumitaire::{Error, Game, Position, Rank};

use crate::game::proper_name;
use crate::text::{Line, Spelling, among, is_digits, lines, normalise, quick, uncommented, words};
use crate::{Result, Value};

/// The longest deal or position that is read, in bytes of UTF-8.
pub const MAX_TEXT: usize = 1 << 16;

fn check_size(size: usize) -> Result<()> {
    if size > MAX_TEXT {
        refuse!(TooLong, "a deal or position has at most {MAX_TEXT} bytes");
    }
    Ok(())
}

/// Reads a text that stands alone. If it is a single line, an error needs no line.
fn alone<T>(text: &str, read: impl FnOnce(&[Line<'_>]) -> Result<T>) -> Result<T> {
    check_size(text.len())?;
    let text = normalise(text);
    let several = text.trim_end().contains('\n');
    let unlined = |error: Error| error.at(|place| place.line = place.line.filter(|_| several));
    read(&lines(&text, 1)).map_err(unlined)
}

/// Reads a deal or a position of this game.
///
/// # Errors
///
/// If the text cannot be read or could mean two things, or the cards cannot lie so in this game.
pub fn cards(game: &Game, text: &str) -> Result<Position> {
    check_size(text.len())?;
    quick(game, text).map_or_else(|| alone(text, |lines| read(game, lines)), Ok)
}

/// As [`cards()`], from a list of cards or of fans.
pub fn listed(game: &Game, list: &Value) -> Result<Position> {
    cards(game, &list.cards()?)
}

/// As [`cards()`], for a position that names its game.
pub fn position(text: &str) -> Result<Position> {
    alone(text, |lines| match take_game(&mut lines.to_vec())? {
        Some((game, _)) => text.parse().or_else(|_| read(&game, lines)),
        None => refuse!(
            Unreadable,
            "a position starts with its game, as in \"calculation {VERSION} foundations=...\""
        ),
    })
}

/// As [`cards()`], for one card: `K`, `king`, `13` or `K♥`.
pub fn card(game: &Game, text: &str) -> Result<Rank> {
    alone(text, |lines| {
        let list = list::List::new(game, Spelling::usual(game), &words::split(lines));
        match list.ranks().as_deref() {
            Ok(&[card]) if game.all_cards()[card.index()] > 0 => Ok(card),
            _ => refuse!(NotACard, "{} is not a card of {}", quote(text), game.name()),
        }
    })
}

/// The position after a reshuffle of real cards: `fans` are the new fans, as text or as lists.
///
/// # Errors
///
/// If no reshuffle is legal here; otherwise as [`cards()`].
pub fn listed_redeal(position: &Position, fans: &Value) -> Result<Position> {
    let game = position.game();
    let read = |lines: &[Line<'_>]| deal::reshuffle(position, &labels::fields(game, lines)?);
    alone(&fans.cards()?, read)
}

/// Reads lines of plain characters as one deal or position.
pub fn read(game: &Game, lines: &[Line<'_>]) -> Result<Position> {
    check_size(lines.iter().map(|(_, line)| line.len()).sum())?;
    let has = |part| {
        lines
            .iter()
            .any(|(_, line)| line.to_lowercase().contains(part))
    };
    // Or a line that was cut short would pass for a view.
    if has(" v1 ") && game.has_stock() && !has("stock") {
        refuse!(
            Unreadable,
            "the position has no stock; write stock=- if it is spent, or stock=? to leave it out"
        );
    }
    let mut lines = lines.to_vec();
    if let Some((named, exact)) = take_game(&mut lines)?
        && (exact && named != *game || named.name() != game.name())
    {
        refuse!(WrongGame, "the text is for {named}, not for {game}");
    }
    printed::read(game, &lines).unwrap_or_else(|| parts::lay_out(game, &lines))
}

/// Takes the game and the version off the front of some lines. Tells too whether the game is given
/// with its options, and not as a mere title.
fn take_game(lines: &mut [Line<'_>]) -> Result<Option<(Game, bool)>> {
    let is_filled = |(_, line): &&mut Line<'_>| !uncommented(line).trim().is_empty();
    let Some((_, line)) = lines.iter_mut().find(is_filled) else {
        return Ok(None);
    };
    let text = line.trim().trim_start_matches("Position(");
    let text = text.trim_start_matches(['"', '\'', '`']);
    let (word, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    let (version, body) = rest.split_once(' ').unwrap_or((rest, ""));
    let name = word.split([':', ',', ';']).next().unwrap_or_default();
    let is_name = name.starts_with(char::is_alphabetic) && proper_name(name).is_some();
    let versioned = version.strip_prefix(['v', 'V']).is_some_and(is_digits);
    if versioned && !among(version, VERSION) {
        let version = quote(version);
        refuse!(
            Unreadable,
            "this release reads version {VERSION}, not {version}"
        );
    } else if versioned || is_name && word.contains('=') {
        *line = if versioned { body } else { rest };
        return Ok(Some((crate::game(word.trim_end_matches(','))?, true)));
    }
    // A name of several words, such as "Short Chain", is a title like any other.
    let is_alone = is_name && (rest.is_empty() || proper_name(text).is_none());
    let game = is_alone.then(|| crate::game(name).ok()).flatten();
    *line = game.as_ref().map_or(line, |_| &text[name.len()..]);
    Ok(game.map(|game| (game, false)))
}
