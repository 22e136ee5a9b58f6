//! Reading and writing the notation.
//!
//! The readers forgive how a text is dressed, never what it says. Cards are
//! always checked against the game's deck, so that a wrong reading of a word
//! cannot pass for a deal. Where the deck cannot tell two readings apart, the
//! text is refused. Every reader takes time in proportion to its text.

mod cards;
mod deal;
mod fans;
mod fields;
mod instructions;
mod labels;
mod moves;
mod normalise;
mod numbering;
mod position;
mod sequences;
mod shape;
mod words;
mod write;

use std::str::FromStr;

pub use moves::{MAX_MOVES, Step, parse_moves};
pub(crate) use normalise::normalise;
pub(crate) use sequences::{read_sequences, read_starts, write_sequence};
pub(crate) use write::pack;

use crate::error::{quote, unreadable};
use crate::{Error, Game, Move, Position, Rank};
use fields::Document;

/// The longest deal or position that is read, in bytes of UTF-8.
pub const MAX_TEXT: usize = 1 << 16;

/// The version of the position notation.
const VERSION: &str = "v1";

fn check_size(text: &str, limit: usize, what: &str) -> Result<(), Error> {
    if text.len() > limit {
        unreadable!(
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
        let spelled_out = word.contains('=') && word.contains(':') && Game::is_name(name);
        let (game, mut body) = if spelled_out || is_version(first_word(after).0) && !word.is_empty()
        {
            (Some(word.parse()?), after)
        } else if Game::is_name(name) {
            (
                name.parse().ok(),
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

    fn read_body(&self, game: &Game) -> Result<Position, Error> {
        let document = Document::read(self.body, self.lines_before, game)?;
        if self.versioned || position::is_position(game, &document) {
            position::read(game, &document, self.versioned)
        } else {
            deal::read(game, &document)
        }
    }
}

fn clean(text: &str) -> Result<String, Error> {
    check_size(text, MAX_TEXT, "a deal or position")?;
    Ok(normalise::strip_comments(&normalise(text)))
}

impl Game {
    /// Reads a deal or a position of this game, as a person or a program might write it.
    ///
    /// ```
    /// let game: sumitaire::Game = "custom:foundations=A23/TJQ,play=fans,fan=3".parse()?;
    /// let start = game.parse("Fan 1: queen, 2, ace\nFan 2: 3♥ 11♣ 10♠")?;
    /// assert_eq!(start.cards(), "Q2A/3JT");
    /// # Ok::<(), sumitaire::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Notation`] if the text cannot be read or could mean two things;
    /// [`Error::Position`] if the cards cannot lie so in this game.
    pub fn parse(&self, text: &str) -> Result<Position, Error> {
        let text = clean(text)?;
        let header = Header::read(&text)?;
        match &header.game {
            Some(named) if named != self && (header.exact || named.name() != self.name()) => Err(
                Error::Position(format!("the text is for {named}, not for {self}")),
            ),
            _ => header.read_body(self),
        }
    }

    /// Reads one card: `K`, `king`, `13` or `K♥`.
    ///
    /// # Errors
    ///
    /// [`Error::Notation`] if the text is anything else.
    pub fn parse_card(&self, text: &str) -> Result<Rank, Error> {
        let text = clean(text)?;
        let words = words::split(&text, 1);
        match cards::Reader::new(self, false).read(&words).as_deref() {
            Ok([card]) if self.all_cards()[card.rank.index()] > 0 => Ok(card.rank),
            _ => unreadable!("{} is not a card of {}", quote(text.trim()), self.name()),
        }
    }
}

/// Reads a position that names its game, as [`Display`](std::fmt::Display) writes it.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = clean(text)?;
        let header = Header::read(&text)?;
        match &header.game {
            Some(game) => header.read_body(game),
            None => unreadable!(
                "a position starts with its game, as in \"calculation {VERSION} foundations=...\", unlike {}",
                quote(text.trim())
            ),
        }
    }
}

impl Position {
    /// Plays the redeal with real cards: `fans` are the new fans, written as a deal is.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if no redeal is legal here; otherwise as [`Game::parse`].
    pub fn redeal(&self, fans: &str) -> Result<Self, Error> {
        let refuse = |why| self.refusal(Move::Redeal, why);
        let fan = self.layout().check_redeal().map_err(refuse)?;
        let mut table = *self.table().expect("a game with fans hides no card");
        let text = clean(fans)?;
        let left: Vec<Rank> = table.piles().flatten().copied().collect();
        let cards = deal::read_redeal(
            self.game(),
            &Document::read(&text, 0, self.game())?,
            &left,
            fan,
        )?;
        table.redeal_with(&cards).map_err(refuse)?;
        Ok(Self::known(self.game().clone(), table))
    }

    /// Plays one step of a [move list](parse_moves).
    ///
    /// # Errors
    ///
    /// As [`Position::play`] and [`Position::redeal`].
    pub fn play_step(&self, step: &Step) -> Result<Self, Error> {
        step.fans()
            .map_or_else(|| self.play(step.to_move()), |fans| self.redeal(fans))
    }
}
