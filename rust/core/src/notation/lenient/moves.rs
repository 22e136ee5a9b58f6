//! Reading moves and lists of moves.

use std::fmt;

use super::normalise::{normalise, strip_comments};
use super::words::{self, gap};
use super::{cards, check_size, instructions, printed};
use super::{count, quote, refuse, unreadable};
use crate::{Error, ErrorKind, Move, Position};

/// The most moves that are read from one text.
pub const MAX_MOVES: usize = 10_000;
const MAX_LIST: usize = 1 << 20;

/// A move as a list records it, perhaps with the real cards that it brought to light.
///
/// `redeal:298/147` gives the new fans. `s-p1:7` says that a 7 was turned up after the move.
/// `deal:7K23` gives the row that was dealt.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    mv: Move,
    /// Kept as text, since what its digits mean depends on the game.
    shown: Option<Box<str>>,
}

impl Step {
    /// The move alone.
    #[inline]
    pub fn to_move(&self) -> Move {
        self.mv
    }

    /// The new fans of a redeal, for [`redeal`](super::redeal).
    pub fn fans(&self) -> Option<&str> {
        self.shown.as_deref().filter(|_| self.mv == Move::Redeal)
    }
}

impl From<Move> for Step {
    #[inline]
    fn from(mv: Move) -> Self {
        Self { mv, shown: None }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mv.fmt(f)?;
        self.shown
            .iter()
            .try_for_each(|cards| write!(f, ":{cards}"))
    }
}

impl Position {
    /// The position after one step of a [move list](moves()).
    ///
    /// # Errors
    ///
    /// If the move is illegal, or could not have brought those cards to light.
    pub fn play_step(&self, step: &Step) -> Result<Self, Error> {
        let Some(shown) = &step.shown else {
            return self.play(step.mv);
        };
        if step.mv == Move::Redeal {
            return super::redeal(self, shown);
        }
        if step.mv == Move::Deal {
            let row = words::split(shown, 1);
            return cards::Reader::new(self.game(), &[])
                .attempt(|reader| self.deal_row(&cards::ranks(&reader.read(&row)?)));
        }
        let (after, card) = (self.play(step.mv)?, super::card(self.game(), shown)?);
        if after.view().face_up() == Some(card) {
            return Ok(after);
        }
        after.turn(card)
    }

    /// This position, and the one after each step.
    ///
    /// # Errors
    ///
    /// That of the first step that cannot be played, with its number.
    pub fn replay(&self, steps: &[Step]) -> Result<Vec<Self>, Error> {
        let mut positions = vec![self.clone()];
        for (index, step) in steps.iter().enumerate() {
            let next = positions[index].play_step(step);
            positions.push(next.map_err(|error| error.at(|place| place.step = Some(index + 1)))?);
        }
        Ok(positions)
    }
}

/// Reads one step of a move list.
///
/// # Errors
///
/// As [`moves()`], and if the text holds more or fewer.
pub fn step(text: &str) -> Result<Step, Error> {
    match <[Step; 1]>::try_from(read(text, false)?) {
        Ok([step]) => Ok(step),
        Err(steps) => unreadable!(
            "{} holds {}, not one",
            quote(text),
            count(steps.len(), "move")
        ),
    }
}

pub(crate) fn plain_move(text: &str) -> Result<Move, Error> {
    match step(text)? {
        Step { mv, shown: None } => Ok(mv),
        step => unreadable!(
            "{} names cards, so read it as a Step",
            quote(&step.to_string())
        ),
    }
}

/// Reads a list of moves, as a person or a program might write it.
///
/// ```
/// let steps = sumitaire::read::moves("1. S->P2  2. pile 2 to foundation 4  # at last")?;
/// assert_eq!(steps.iter().map(|step| step.to_string()).collect::<Vec<_>>(), ["s-p2", "p2-f4"]);
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// With the line and the move that cannot be read, or that no game allows, such as `p1-p2`.
pub fn moves(text: &str) -> Result<Vec<Step>, Error> {
    read(text, true)
}

fn read(text: &str, is_list: bool) -> Result<Vec<Step>, Error> {
    check_size(text, MAX_LIST, "a list of moves")?;
    let text = strip_comments(&printed::moves_in(&normalise(text)));
    let mut steps = Vec::new();
    for (i, line) in text.split('\n').enumerate() {
        let mut line = Line {
            rest: without_label(instructions::strip(line)),
            steps: &mut steps,
            initials: Vec::new(),
        };
        if let Err(error) = line.read() {
            return Err(error.at(|place| {
                place.line = (is_list && text.trim_end().contains('\n')).then_some(i + 1);
                place.step = is_list.then_some(steps.len() + 1);
            }));
        }
    }
    Ok(steps)
}

#[derive(Clone, Copy, PartialEq)]
enum Term {
    Stock,
    Pile,
    Foundation,
    Deal,
    Redeal,
    Filler,
}

fn term(word: &str) -> Option<Term> {
    Some(match &*word.to_ascii_lowercase() {
        "s" | "stock" | "talon" | "deck" => Term::Stock,
        "p" | "pile" | "fan" | "w" | "waste" => Term::Pile,
        "f" | "foundation" | "c" | "col" | "column" => Term::Foundation,
        "deal" => Term::Deal,
        "redeal" | "reshuffle" | "shuffle" => Term::Redeal,
        "to" | "on" | "onto" | "from" | "the" | "and" | "then" | "move" | "moves" | "step" => {
            Term::Filler
        }
        _ => return None,
    })
}

/// Drops a label such as `My game:`, which holds no part of a move.
fn without_label(line: &str) -> &str {
    // "Deal 7:" is a label, and "deal:7K23" a move.
    let in_move = |term| !matches!(term, Term::Filler | Term::Deal);
    let moves = |word| term(word).is_some_and(in_move) || is_joined(word);
    let starts_row = |label: &str, rest: &str| {
        let rest = rest.trim_start();
        let (word, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        let numbering = word.parse::<u32>().is_ok() && after.starts_with(". ");
        label.trim_end().to_lowercase().ends_with("deal")
            && term(word).is_none()
            && cards::is_cards(word)
            && !numbering
    };
    match line.split_once([':', '=']) {
        Some((label, rest)) if starts_row(label, rest) => line,
        Some((label, rest))
            if !label
                .split(|c: char| !c.is_alphabetic() && c != '\'')
                .any(moves) =>
        {
            rest
        }
        _ => line,
    }
}

/// Whether a word may be part of a move.
pub(super) fn is_move_word(word: &str) -> bool {
    term(word).is_some()
}

/// Whether a word is the `sf` of `sf2`.
fn is_joined(word: &str) -> bool {
    ["sf", "sp", "sc", "sw"]
        .iter()
        .any(|joined| joined.eq_ignore_ascii_case(word))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || "-,;:.=>/|\\[](){}\"'`*_".contains(c)
}

struct Line<'a> {
    rest: &'a str,
    steps: &'a mut Vec<Step>,
    /// The one-letter names in the move being read.
    initials: Vec<char>,
}

impl<'a> Line<'a> {
    fn read(&mut self) -> Result<(), Error> {
        let length = self.rest.trim_start_matches(is_separator).len();
        loop {
            self.rest = self.rest.trim_start_matches(is_separator);
            let start = self.rest;
            let Some(token) = self.token() else {
                return Ok(());
            };
            let numbering = token.parse::<u32>().is_ok()
                && (start.len() == length && !self.rest.trim().is_empty()
                    || self.rest.starts_with(['.', ')', ':']));
            if numbering || term(token) == Some(Term::Filler) {
                self.skip_step_number(token);
                continue;
            }
            if self.steps.len() == MAX_MOVES {
                refuse!(TooLong, "a list has at most {MAX_MOVES} moves");
            }
            let step = if term(token) == Some(Term::Redeal) {
                self.with_cards(Move::Redeal, "new fans", "298/147")?
            } else if term(token) == Some(Term::Deal) {
                self.with_cards(Move::Deal, "row", "7K23")?
            } else {
                Step {
                    mv: self.card_move(token, start)?,
                    shown: self.turned_card(),
                }
            };
            self.steps.push(step);
        }
    }

    /// Skips the 3 of `move 3`.
    fn skip_step_number(&mut self, token: &str) {
        if token.eq_ignore_ascii_case("move") || token.eq_ignore_ascii_case("step") {
            self.rest = self
                .rest
                .trim_start()
                .trim_start_matches(|c: char| c.is_ascii_digit());
        }
    }

    /// The next run of letters, run of digits, or stray character.
    fn token(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start_matches(is_separator);
        let first = text.chars().next()?;
        let same = |c: char| {
            if first.is_ascii_digit() {
                c.is_ascii_digit()
            } else {
                first.is_alphabetic() && c.is_alphabetic()
            }
        };
        let run = text
            .find(|c| !same(c))
            .unwrap_or(text.len())
            .max(first.len_utf8());
        let (token, rest) = text.split_at(if is_joined(&text[..run]) { 1 } else { run });
        self.rest = rest;
        Some(token)
    }

    /// The place that `token` names, with its number as written.
    fn place(&mut self, token: &str) -> Option<(Term, u64)> {
        if let [initial] = token.as_bytes() {
            self.initials.push(initial.to_ascii_lowercase().into());
        }
        match term(token)? {
            Term::Stock => Some((Term::Stock, 1)),
            term @ (Term::Pile | Term::Foundation) => {
                let adjoins = self
                    .rest
                    .trim_start()
                    .starts_with(|c: char| c.is_ascii_digit());
                Some((term, self.token()?.parse().ok().filter(|_| adjoins)?))
            }
            _ => None,
        }
    }

    fn card_move(&mut self, token: &str, start: &str) -> Result<Move, Error> {
        self.initials.clear();
        let places = self.place(token).and_then(|from| {
            let token = std::iter::from_fn(|| self.token())
                .find(|token| term(token) != Some(Term::Filler))?;
            Some((from, self.place(token)?))
        });
        let read = start.len() - self.rest.len();
        let written = || {
            let end = self
                .rest
                .find(|c: char| c.is_whitespace() || ",;'\"".contains(c))
                .unwrap_or(self.rest.len());
            quote(start[..read + end].trim())
        };
        let Some(((source, from), (target, to))) = places else {
            unreadable!(
                "{} is not a move; moves are written s-f2, s-p1, p3-f4, f1-f3, deal or redeal",
                written()
            );
        };
        if self.initials == ['f', 'c'] {
            refuse!(
                Ambiguous,
                "in {}, f could be a fan or a foundation; write p for a fan and f for a column",
                written()
            );
        }
        let index = |number: u64| u8::try_from(number.checked_sub(1)?).ok();
        let (Some(from), Some(to)) = (index(from), index(to)) else {
            unreadable!(
                "{} names a place that no game has; piles and foundations are counted from 1",
                written()
            );
        };
        let never = |cause| {
            Err(Error::new(
                ErrorKind::NotAllowed,
                format!("{} is illegal: {cause}", written()),
            ))
        };
        match (source, target) {
            (Term::Stock, Term::Foundation) => Ok(Move::StockToFoundation(to)),
            (Term::Stock, Term::Pile) => Ok(Move::StockToPile(to)),
            (Term::Pile, Term::Foundation) => Ok(Move::PileToFoundation {
                pile: from,
                foundation: to,
            }),
            (Term::Foundation, Term::Foundation) => Ok(Move::Transfer { from, to }),
            (_, Term::Pile) => never("only the stock's card may go on a pile"),
            _ => never("no card goes back to the stock"),
        }
    }

    /// Reads the 7 of `s-p1:7`, unless it numbers the next move.
    fn turned_card(&mut self) -> Option<Box<str>> {
        let text = self.rest.strip_prefix(':')?.trim_start();
        let (word, rest) = text.split_at(
            text.find(|c: char| !c.is_alphanumeric())
                .unwrap_or(text.len()),
        );
        let numbering = rest.starts_with(['.', ')', ':']) && rest.contains(char::is_alphabetic);
        let digits = cards::Digits {
            ten: true,
            numbers: true,
        };
        // The c1 of "c1-c2" is a column, and not the ace of clubs.
        let is_place = word.starts_with(['c', 'C'])
            && rest.trim_start().starts_with(['-', '>', 'c', 'C', 't']);
        (cards::read_word(word, digits)?.len() == 1 && !numbering && !is_place).then(|| {
            self.rest = rest.trim_start_matches(|c| ('♠'..='♧').contains(&c));
            word.to_ascii_uppercase().into()
        })
    }

    /// Reads the fans after `redeal:` or the row after `deal:`, which run up to the next move or the end of the line.
    fn with_cards(&mut self, mv: Move, what: &str, example: &str) -> Result<Step, Error> {
        let after = self.rest.trim_start();
        let packed = after.starts_with(|c: char| c.is_ascii_digit())
            && after
                .trim_start_matches(|c: char| c.is_ascii_digit())
                .starts_with('/');
        let Some(text) = after.strip_prefix([':', '=']).or(packed.then_some(after)) else {
            return Ok(mv.into());
        };
        let mut end = text.len();
        self.rest = text;
        while let Some(token) = self.token() {
            let start = text.len() - self.rest.len() - token.len();
            // The S of "2S" is a suit, and not the stock.
            if term(token).is_some() && !text[..start].ends_with(char::is_alphanumeric) {
                end = start;
                break;
            }
        }
        let mut fans = &text[..end];
        self.rest = &text[end..];
        // In "redeal: 298/147 12. p1-f1" the 12 numbers the next move.
        if let Some((before, last)) = fans
            .trim_end()
            .rsplit_once(' ')
            .filter(|_| end < text.len())
            && last
                .strip_suffix(['.', ')', ':'])
                .is_some_and(|number| number.parse::<u32>().is_ok())
        {
            fans = before;
        }
        let mut words = words::split(fans, 1);
        words::remove(&mut words, cards::is_filler);
        if let Some(word) = words
            .iter()
            .find(|word| word.text == "?" || !cards::is_cards(word.text))
        {
            unreadable!("{} in the {what} is not a card", quote(word.text));
        }
        if words.is_empty() {
            unreadable!(
                "no {} follow \"{mv}:\"; write them on the same line, as in {mv}:{example}",
                if mv == Move::Deal { "cards" } else { "fans" }
            );
        }
        // What the digits mean depends on the game, so only single characters are packed.
        let joint = if words.iter().all(|word| word.text.len() == 1) {
            ""
        } else {
            "."
        };
        let fan = |words: &[words::Word<'_>]| {
            words
                .iter()
                .map(|word| word.text)
                .collect::<Vec<_>>()
                .join(joint)
        };
        let fans: Vec<String> = words
            .chunk_by(|_, word| word.gap & gap::BREAK == 0)
            .map(fan)
            .collect();
        Ok(Step {
            mv,
            shown: Some(fans.join("/").to_ascii_uppercase().into()),
        })
    }
}
