//! Moves and lists of moves.

mod printed;

use sumitaire::notation::{MAX_MOVES, Step, count, quote};
use sumitaire::{Move, Rank};

use crate::Result;
use crate::text::words::{self, gap};
use crate::text::{Spelling, among, is_cards, is_digits, is_note, normalise, uncommented};

const MAX_LIST: usize = 1 << 20;

/// Reads one step of a move list.
///
/// # Errors
///
/// As [`moves()`], and if the text holds more or fewer.
pub fn step(text: &str) -> Result<Step> {
    match <[Step; 1]>::try_from(read(text, false)?) {
        Ok([step]) => Ok(step),
        Err(steps) => refuse!(
            Unreadable,
            "{} holds {}, not one",
            quote(text),
            count(steps.len(), "move")
        ),
    }
}

/// Reads a list of moves, as a person or a program might write it.
///
/// ```
/// let steps = sumitaire_reader::moves("1. S->P2  2. pile 2 to foundation 4  # at last")?;
/// assert_eq!(steps.iter().map(|step| step.to_string()).collect::<Vec<_>>(), ["s-p2", "p2-f4"]);
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// With the line and the move that cannot be read, or that no game allows, such as `p1-p2`.
pub fn moves(text: &str) -> Result<Vec<Step>> {
    read(text, true)
}

fn read(text: &str, is_list: bool) -> Result<Vec<Step>> {
    if text.len() > MAX_LIST {
        refuse!(
            TooLong,
            "a list of moves has at most {MAX_LIST} bytes, and this has {}",
            text.len()
        );
    }
    let (text, mut steps) = (normalise(text), Vec::new());
    let several = text.trim_end().contains('\n');
    for (number, line) in printed::move_lines(&text) {
        let is_remark = several && is_note(line) || line.trim_start().starts_with('#');
        let mut line = Line {
            rest: without_label(if is_remark { "" } else { uncommented(line) }),
            steps: &mut steps,
        };
        if let Err(error) = line.read() {
            return Err(error.at(|place| {
                place.line = (is_list && several).then_some(number);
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
    Reserve,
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
        "r" | "reserve" => Term::Reserve,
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
            && is_cards(word)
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

/// Whether a word is the `sf` of `sf2`.
fn is_joined(word: &str) -> bool {
    among(word, "sf sp sc sw rf")
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || "-,;:.=>/|\\[](){}\"'`*_".contains(c)
}

struct Line<'a> {
    rest: &'a str,
    steps: &'a mut Vec<Step>,
}

impl<'a> Line<'a> {
    fn read(&mut self) -> Result<()> {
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
            let step = match term(token) {
                Some(Term::Redeal) => self.with_cards(Move::Redeal, "298/147")?,
                Some(Term::Deal) => self.with_cards(Move::Deal, "7K23")?,
                _ => {
                    let mv = self.card_move(token, start)?;
                    self.turned_card(mv).unwrap_or(mv.into())
                }
            };
            self.steps.push(step);
        }
    }

    /// Skips the 3 of `move 3`.
    fn skip_step_number(&mut self, token: &str) {
        if among(token, "move step") {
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
        match term(token)? {
            term @ (Term::Stock | Term::Reserve) => Some((term, 1)),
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

    fn card_move(&mut self, token: &str, start: &str) -> Result<Move> {
        let places = self.place(token).and_then(|from| {
            let next = std::iter::from_fn(|| self.token())
                .find(|token| term(token) != Some(Term::Filler))?;
            Some((
                from,
                self.place(next)?,
                among(token, "f") && among(next, "c"),
            ))
        });
        let read = start.len() - self.rest.len();
        let written = || {
            let end = self
                .rest
                .find(|c: char| c.is_whitespace() || ",;'\"".contains(c))
                .unwrap_or(self.rest.len());
            quote(start[..read + end].trim())
        };
        let Some(((source, from), (target, to), in_doubt)) = places else {
            refuse!(
                Unreadable,
                "{} is not a move; moves are written s-f2, s-p1, p3-f4, r-f3, f1-f3, deal or redeal",
                written()
            );
        };
        if in_doubt {
            refuse!(
                Ambiguous,
                "in {}, f could be a fan or a foundation; write p for a fan and f for a column",
                written()
            );
        }
        let index = |number: u64| u8::try_from(number.checked_sub(1)?).ok();
        let (Some(from), Some(to)) = (index(from), index(to)) else {
            refuse!(
                Unreadable,
                "{} names a place that no game has; piles and foundations are counted from 1",
                written()
            );
        };
        let never = |cause| Err(error!(NotAllowed, "{} is illegal: {cause}", written()));
        match (source, target) {
            (Term::Stock, Term::Foundation) => Ok(Move::StockToFoundation(to)),
            (Term::Stock, Term::Pile) => Ok(Move::StockToPile(to)),
            (Term::Pile, Term::Foundation) => Ok(Move::PileToFoundation {
                pile: from,
                foundation: to,
            }),
            (Term::Foundation, Term::Foundation) => Ok(Move::Transfer { from, to }),
            (Term::Reserve, Term::Foundation) => Ok(Move::ReserveToFoundation(to)),
            (_, Term::Reserve) => never("no card goes on the reserve"),
            (_, Term::Pile) => never("only the stock's card may go on a pile"),
            _ => never("no card goes back to the stock"),
        }
    }

    /// Reads the 7 of `s-p1:7`, unless it numbers the next move.
    fn turned_card(&mut self, mv: Move) -> Option<Step> {
        let text = self.rest.strip_prefix(':')?.trim_start();
        let rest = text.trim_start_matches(char::is_alphanumeric);
        let word = &text[..text.len() - rest.len()];
        let numbering = rest.starts_with(['.', ')', ':']) && rest.contains(char::is_alphabetic);
        // The c1 of "c1-c2" is a column, and not the ace of clubs.
        let is_place = word.starts_with(['c', 'C'])
            && rest.trim_start().starts_with(['-', '>', 'c', 'C', 't']);
        let card = Spelling::up_to(13).read(word)?;
        (card.len() == 1 && !numbering && !is_place).then(|| {
            self.rest = rest.trim_start_matches(|c| ('♠'..='♧').contains(&c));
            Step::new(mv, vec![card], word.contains(['a', 'A']))
        })
    }

    /// Reads the fans after `redeal:` or the row after `deal:`, which run up to the next move or the end of the line.
    fn with_cards(&mut self, mv: Move, example: &str) -> Result<Step> {
        let after = self.rest.trim_start();
        let packed = after.split_once('/').is_some_and(|(fan, _)| is_digits(fan));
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
        let mut shown = &text[..end];
        self.rest = &text[end..];
        // In "redeal: 298/147 12. p1-f1" the 12 numbers the next move.
        if let Some((before, last)) = shown
            .trim_end()
            .rsplit_once(' ')
            .filter(|_| end < text.len())
            && last.strip_suffix(['.', ')', ':']).is_some_and(is_digits)
        {
            shown = before;
        }
        let mut fans: Vec<Vec<Rank>> = Vec::new();
        for fan in words::of(shown).chunk_by(|_, word| word.gap & gap::BREAK == 0) {
            // 12 is a queen among cards that are set apart, and otherwise a fan of two.
            let apart = fan.len() > 1 && (mv == Move::Deal || shown.contains(['/', '[']));
            let spelling = if apart {
                Spelling::up_to(13)
            } else {
                Spelling::up_to(0)
            };
            let read = |word: &words::Word<'_>| {
                let text = &shown[word.start..word.end];
                let cards = spelling
                    .read(&text.replace('.', ""))
                    .or_else(|| Spelling::up_to(13).read(text));
                cards.ok_or_else(|| {
                    error!(Unreadable, "{} after \"{mv}:\" is not a card", quote(text))
                })
            };
            let cards = fan
                .iter()
                .filter(|word| word.text != words::EMPTY)
                .map(read);
            fans.push(cards.collect::<Result<Vec<_>>>()?.concat());
        }
        fans.retain(|fan| !fan.is_empty());
        if fans.is_empty() {
            refuse!(
                Unreadable,
                "no cards follow \"{mv}:\"; write them on the same line, as in {mv}:{example}"
            );
        }
        Ok(Step::new(mv, fans, shown.contains(['a', 'A'])))
    }
}
