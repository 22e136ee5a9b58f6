//! Reading games, deals, positions and moves, as a person or a program might write them.
//!
//! The readers forgive how a text is dressed, never what it says. Cards are
//! always checked against the game's deck, so that a wrong reading of a word
//! cannot pass for a deal. Where the deck cannot tell two readings apart, the
//! text is refused. Every reader takes time in proportion to its text.

mod cards;
mod deal;
mod fans;
mod faults;
mod fields;
mod instructions;
mod labels;
mod moves;
mod normalise;
mod number;
mod numbering;
mod parts;
mod position;
mod printed;
mod seeded;
mod sequences;
mod spelling;
mod value;
mod words;

pub use cards::tally;
pub use labels::part_label;
pub(crate) use moves::plain_move;
pub use moves::{MAX_MOVES, Step, moves, step};
pub use number::{DealNumber, deal_number, number_form, numbered};
pub use printed::starts_table;
pub use seeded::seeded_player;
pub use spelling::{game, game_with};
pub use value::{Value, rank};

use super::VERSION;
use super::words::{count, quote};
use crate::advice::Grade;
use crate::rules::Play;
use crate::{Error, Game, Move, Player, Position, Rank};
use cards::{Part, Reader};
use deal::Dealt;
use fields::Document;
use normalise::normalise;
use printed::Printed;

/// Returns a refusal of this kind, with formatted words.
macro_rules! refuse {
    ($kind:ident, $($words:tt)*) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind, format!($($words)*)))
    };
}

macro_rules! unreadable {
    ($($words:tt)*) => { $crate::notation::lenient::refuse!(Unreadable, $($words)*) };
}

use {refuse, unreadable};

/// The number that an error gives for each line of a text. With none, errors name no line.
type Lines<'a> = &'a [usize];

/// The longest deal or position that is read, in bytes of UTF-8.
pub const MAX_TEXT: usize = 1 << 16;

fn check_size(text: &str, limit: usize, what: &str) -> Result<(), Error> {
    if text.len() > limit {
        refuse!(
            TooLong,
            "the text is too long: {what} has at most {limit} bytes, and this has {}",
            text.len()
        );
    }
    Ok(())
}

/// The game and the version that a text may start with.
struct Header<'a> {
    game: Option<Game>,
    /// Whether the game is given with its options, and not as a mere title.
    exact: bool,
    versioned: bool,
    /// The rest of the text. Line breaks before it are kept in `lines_before`.
    body: &'a str,
    lines_before: usize,
}

impl<'a> Header<'a> {
    fn read(text: &'a str) -> Result<Self, Error> {
        let first_word = |text: &'a str| {
            let text = text
                .trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '`'));
            text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
        };
        let is_version = |word: &str| {
            word.strip_prefix(['v', 'V'])
                .is_some_and(|n| !n.is_empty() && n.bytes().all(|b| b.is_ascii_digit()))
        };
        let start = text.trim_start();
        let start = start.strip_prefix("Position(").unwrap_or(start);
        let (word, after) = first_word(start);
        let name = word.split([':', ',', ';']).next().unwrap_or_default();
        let spelled_out = word.contains('=') && word.contains(':') && spelling::is_name(name);
        let (game, mut body) = if spelled_out || is_version(first_word(after).0) && !word.is_empty()
        {
            (Some(game(word, &[])?), after)
        } else if spelling::is_name(name) {
            (
                game(name, &[]).ok(),
                &text[text.len() - after.len() - word.len() + name.len()..],
            )
        } else {
            (None, text)
        };
        let (version, after) = first_word(body);
        let versioned = is_version(version);
        if versioned {
            if !version.eq_ignore_ascii_case(VERSION) {
                unreadable!(
                    "this release reads positions of version {VERSION}, not {}",
                    quote(version)
                );
            }
            body = after;
        }
        let lines_before = text[..text.len() - body.len()].matches('\n').count();
        Ok(Self {
            game,
            exact: spelled_out || versioned,
            versioned,
            body,
            lines_before,
        })
    }

    fn read_body(&self, game: &Game, lines: Lines<'_>) -> Result<Position, Error> {
        let document = Document::read(self.body, self.lines_before, lines, game)?;
        if self.versioned || position::is_position(game, &document) {
            position::read(game, document, self.versioned)
        } else {
            deal::read(dealing(game, lines), &document, |dealt| dealt.start())
        }
    }
}

/// The reader of a game's deals.
fn dealing<'a>(game: &'a Game, lines: Lines<'a>) -> Reader<'a> {
    Reader::new(game, lines).of(match game.rules().play {
        Play::Fans { fan, .. } => Part::Fans {
            size: fan.into(),
            starts: game.steps().len(),
        },
        _ => Part::Deal,
    })
}

/// The reader of the new fans, if a reshuffle is legal.
fn redealing<'a>(position: &'a Position, lines: Lines<'a>) -> Result<Reader<'a>, Error> {
    let size = position
        .layout()
        .check_reshuffle(position.view().stock_len())
        .map_err(|why| position.refusal(Move::Redeal, why))?
        .into();
    Ok(Reader::new(position.game(), lines).of(Part::Fans { size, starts: 0 }))
}

fn clean(text: &str) -> Result<String, Error> {
    check_size(text, MAX_TEXT, "a deal or position")?;
    Ok(normalise::strip_comments(&normalise::plain_headings(
        &normalise(text),
    )))
}

/// The lines of a text that stands alone. A single one needs no naming.
fn own_lines(text: &str) -> Vec<usize> {
    let last = text.trim_end().split('\n').count();
    (1..=last).filter(|_| last > 1).collect()
}

/// Reads a deal or a position of this game.
///
/// ```
/// use sumitaire::read;
///
/// let game = read::game("custom:foundations=A23/TJQ,play=fans,fan=3", &[])?;
/// let start = read::cards(&game, "Fan 1: queen, 2, ace\nFan 2: 3♥ 11♣ 10♠")?;
/// assert_eq!(start.cards(), "Q2A/3JT");
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// If the text cannot be read or could mean two things, or the cards cannot lie so in this game.
pub fn cards(game: &Game, text: &str) -> Result<Position, Error> {
    let text = clean(text)?;
    cleaned_cards(game, &text, &own_lines(&text))
}

/// As [`cards()`], for lines that were cut out of a file. Errors give the numbers in `lines`.
#[doc(hidden)]
pub fn cards_on_lines(game: &Game, text: &str, lines: &[usize]) -> Result<Position, Error> {
    cleaned_cards(
        game,
        &clean(text)?,
        if lines.len() > 1 { lines } else { &[] },
    )
}

/// Reads a deal from a list of cards or of fans. Text, whole or in pieces, is read as by [`cards()`].
///
/// # Errors
///
/// As [`cards()`].
pub fn listed(game: &Game, list: &Value) -> Result<Position, Error> {
    Dealt::listed(dealing(game, &[]), list)?.map_or_else(|| cards(game, &list.text()), Dealt::start)
}

fn cleaned_cards(game: &Game, text: &str, lines: Lines<'_>) -> Result<Position, Error> {
    let printed = Printed::read(text);
    let header = Header::read(printed.as_ref().map_or(text, |printed| &printed.text))?;
    if let Some(named) = &header.game
        && named != game
        && (header.exact || named.name() != game.name())
    {
        refuse!(WrongGame, "the text is for {named}, not for {game}")
    }
    let position = header.read_body(game, lines)?;
    match &printed {
        Some(printed) => printed.complete(game, position),
        None => Ok(position),
    }
}

/// Reads one card: `K`, `king`, `13` or `K♥`.
///
/// # Errors
///
/// If the text is anything else.
pub fn card(game: &Game, text: &str) -> Result<Rank, Error> {
    let text = clean(text)?;
    let words = words::split(&text, 1);
    match Reader::new(game, &[]).read(&words).as_deref() {
        Ok([card]) if game.all_cards()[card.rank.index()] > 0 => Ok(card.rank),
        _ => refuse!(
            NotACard,
            "{} is not a card of {}",
            quote(text.trim()),
            game.name()
        ),
    }
}

/// Reads a position that names its game, as `Display` writes it.
///
/// # Errors
///
/// As [`cards()`].
pub fn position(text: &str) -> Result<Position, Error> {
    let text = clean(text)?;
    let printed = Printed::read(&text);
    match Header::read(printed.as_ref().map_or(&text, |printed| &printed.text))?.game {
        Some(game) => cleaned_cards(&game, &text, &own_lines(&text)),
        None => unreadable!(
            "a position starts with its game, as in \"calculation {VERSION} foundations=...\", unlike {}",
            quote(text.trim())
        ),
    }
}

/// The position after a redeal with real cards: `fans` are the new fans, written as a deal is.
///
/// # Errors
///
/// If no redeal is legal here; otherwise as [`cards()`].
pub fn redeal(position: &Position, fans: &str) -> Result<Position, Error> {
    let (game, text) = (position.game(), clean(fans)?);
    let lines = own_lines(&text);
    let reader = redealing(position, &lines)?;
    let document = Document::read(&text, 0, &lines, game)?;
    deal::read(reader, &document, |dealt| dealt.redeal(position))
}

/// As [`redeal`], with the new fans as in [`listed`].
///
/// # Errors
///
/// As [`redeal`].
pub fn listed_redeal(position: &Position, fans: &Value) -> Result<Position, Error> {
    match Dealt::listed(redealing(position, &[])?, fans)? {
        Some(dealt) => dealt.redeal(position),
        None => redeal(position, &fans.text()),
    }
}

/// Reads a player's name.
///
/// # Errors
///
/// If there is no such player.
pub fn player(name: &str) -> Result<Player, Error> {
    choice("player", name, Player::ALL, Player::name)
}

/// Reads a grade's name.
///
/// # Errors
///
/// If there is no such grade.
pub fn grade(name: &str) -> Result<Grade, Error> {
    choice("grade", name, Grade::ALL, Grade::name)
}

fn choice<T: Copy, const N: usize>(
    noun: &str,
    given: &str,
    all: [T; N],
    name: fn(T) -> &'static str,
) -> Result<T, Error> {
    match all
        .into_iter()
        .find(|&one| name(one).eq_ignore_ascii_case(given.trim()))
    {
        Some(one) => Ok(one),
        None => refuse!(
            BadChoice,
            "there is no {noun} {}; the {noun}s are {}",
            quote(given),
            all.map(name).join(", ")
        ),
    }
}
