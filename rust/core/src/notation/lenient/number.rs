//! Deal numbers as people type them.

use std::fmt;

use super::normalise::normalise;
use super::{quote, refuse};
use crate::game::PySolNumber;
use crate::{Error, ErrorKind, Game, Position};

/// The longest deal number that is read, in bytes.
const MAX_NUMBER: usize = 256;

/// One of our deal numbers, or one of PySolFC's. `Display` writes it as `7` or `pysol:617`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DealNumber {
    prefix: &'static str,
    digits: u128,
    pysol: Option<PySolNumber>,
}

impl DealNumber {
    /// The number for [`Game::deal`], unless it is PySolFC's.
    pub fn ours(self) -> Option<u64> {
        self.pysol.is_none().then_some(self.digits as u64)
    }

    /// The number after this one, of the same kind, unless it is the last.
    pub fn next(self) -> Option<Self> {
        deal_number(&format!("{}{}", self.prefix, self.digits + 1)).ok()
    }

    /// The deal of `game` that has this number.
    ///
    /// # Errors
    ///
    /// If the number is PySolFC's, and PySolFC lacks this game.
    pub fn deal(self, game: &Game) -> Result<Position, Error> {
        let Some(number) = self.pysol else {
            return Ok(game.deal(self.digits as u64));
        };
        game.pysol_deal(number).ok_or_else(|| {
            let games = Game::builtins().filter(|game| game.pysol_deal(number).is_some());
            let names = games
                .map(|game| game.to_string())
                .collect::<Vec<_>>()
                .join(", ");
            let words = format!(
                "PySolFC has no deals of {game}; it has {names}, each with its usual start"
            );
            Error::new(ErrorKind::BadNumber, words)
        })
    }
}

impl fmt::Display for DealNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.prefix, self.digits)
    }
}

/// A number as PySolFC shows it, as `#` and twenty digits, parted from the words before it.
fn as_shown(text: &str) -> Option<(&str, &str)> {
    let (words, number) = text.split_at(text.rfind('#')?);
    let digits = number[1..].trim_start();
    let is_words = words
        .chars()
        .all(|c| c.is_alphanumeric() || " -'#".contains(c))
        && !words.starts_with(|c: char| c.is_ascii_digit());
    (is_words && digits.len() == 20 && is_digits(digits)).then_some((words, number))
}

/// What follows the mark of a PySolFC number.
fn after_pysol(text: &str) -> Option<&str> {
    let named = text.strip_prefix("pysolfc").or(text.strip_prefix("pysol"));
    let mut number = named.unwrap_or(text).trim_start();
    for word in ["game", "deal", "number", "no.", "seed"] {
        number = number
            .strip_prefix(word)
            .map_or(number, |rest| rest.trim_start_matches([' ', ':']));
    }
    let marked = named.is_some() || number.trim_start_matches(['#', ' ']).starts_with("ms");
    let shown = as_shown(number)
        .or(as_shown(text))
        .map(|(_, number)| number);
    shown.or(marked.then_some(number))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Marks may part thousands, but nothing else: "1,5" and "1.000" are not deals 15 and 1000.
fn our_digits(text: &str) -> Option<String> {
    let bare = text.trim_start_matches('#').trim_start();
    let bare = bare.strip_prefix('+').unwrap_or(bare);
    let groups: Vec<&str> = bare.split([',', '_', ' ']).collect();
    let grouped = groups.len() == 1
        || groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    (grouped && groups.iter().all(|group| is_digits(group))).then(|| groups.concat())
}

/// Whether a text is a number as a spreadsheet writes some: `1.234`, `1'234`, `7,5` or `1.2e+11`.
fn is_fraction(text: &str) -> bool {
    let groups: Vec<&str> = text.split(['.', ',', '\'']).collect();
    let exponent = |group: &str| {
        group
            .split_once("e+")
            .is_some_and(|(a, b)| is_digits(a) && is_digits(b))
    };
    match groups[..] {
        [only] => exponent(only),
        [whole, part] => is_digits(whole) && (is_digits(part) || exponent(part)),
        _ => {
            groups.iter().all(|group| is_digits(group))
                && groups[1..groups.len() - 1]
                    .iter()
                    .all(|group| group.len() == 3)
                && groups.len() <= 7
        }
    }
}

/// How a text is written, if as a deal number, in range or not: as `digits` alone, `marked` as
/// `#7` and `1,000` are, or as a `pysol` number. The readers of files sort lines and cells by it.
#[doc(hidden)]
pub fn number_form(text: &str) -> Option<&'static str> {
    let text = (text.len() <= MAX_NUMBER).then(|| normalise(text).trim().to_ascii_lowercase())?;
    if let Some(theirs) = after_pysol(&text) {
        let digits = theirs.trim_start_matches(['#', 'm', 's', ' ']);
        let number = is_digits(&digits.replace([' ', '-', '_', '.'], ""));
        return (number || theirs.starts_with(':')).then_some("pysol");
    }
    let text = text.strip_prefix(['-', '+']).unwrap_or(&text);
    match our_digits(text).filter(|digits| digits.len() <= 20) {
        Some(digits) if digits == text => Some("digits"),
        digits => (digits.is_some() || is_fraction(text)).then_some("marked"),
    }
}

/// Reads a deal number: ours, as `7`, `#7` or `1,000,000`, or PySolFC's, as `pysol:617` or `ms617`.
///
/// ```
/// use sumitaire::read;
///
/// assert_eq!(read::deal_number("#1,000")?.ours(), Some(1000));
/// assert_eq!(read::deal_number("PySolFC 617")?.to_string(), "pysol:617");
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// If the number is unreadable or out of range.
pub fn deal_number(number: &str) -> Result<DealNumber, Error> {
    if number.len() > MAX_NUMBER {
        let number = quote(number);
        refuse!(
            BadNumber,
            "a deal number has at most 20 digits, unlike {number}"
        );
    }
    let text = normalise(number).trim().to_ascii_lowercase();
    if let Some(theirs) = after_pysol(&text) {
        return pysol(theirs.trim_start_matches(':'));
    }
    let digits = our_digits(&text).unwrap_or_default();
    match digits.parse::<u64>() {
        Ok(number) if digits.len() == 20 && digits.starts_with('0') => refuse!(
            BadNumber,
            "{digits} could be our deal or PySolFC's; write {number} or pysol:{digits}"
        ),
        Ok(number) => Ok(DealNumber {
            prefix: "",
            digits: number.into(),
            pysol: None,
        }),
        Err(_) if digits.is_empty() && is_fraction(&text) => refuse!(
            BadNumber,
            "{} could be a fraction, a rounded number or one with its thousands marked; a deal \
             number is a whole number from 0 to {}, so write all its digits and nothing else",
            quote(number.trim()),
            u64::MAX
        ),
        Err(_) => refuse!(
            BadNumber,
            "a deal number is a whole number from 0 to {}, not {}; for PySolFC's, write pysol:{}",
            u64::MAX,
            quote(number.trim()),
            if digits.len() == 20 { &digits } else { "617" }
        ),
    }
}

/// The deal of `game` with a [number](deal_number) that is given as text.
///
/// # Errors
///
/// As [`deal_number`] and [`DealNumber::deal`], and if the words before the number name another game.
pub fn numbered(game: &Game, number: &str) -> Result<Position, Error> {
    let read = deal_number(number)?;
    let text = normalise(number);
    let words = as_shown(text.trim()).map_or("", |(words, _)| words);
    for name in words.split(" - ").filter(|name| !name.is_empty()) {
        let named = super::game(
            name.trim()
                .trim_end_matches("Game")
                .trim_end_matches("game"),
            &[],
        );
        if let Some(named) = named.ok().filter(|named| named.name() != game.name()) {
            refuse!(WrongGame, "this number is for {named}, not for {game}");
        }
    }
    read.deal(game)
}

fn pysol(text: &str) -> Result<DealNumber, Error> {
    let bare = text.replace(|c: char| c.is_whitespace() || "#-_.,".contains(c), "");
    let (prefix, digits) = bare
        .strip_prefix("ms")
        .map_or(("pysol:", &*bare), |digits| ("pysol:ms", digits));
    if let (true, Ok(digits)) = (is_digits(digits), digits.parse())
        && let pysol @ Some(_) = PySolNumber::new(digits, prefix.ends_with("ms"))
    {
        return Ok(DealNumber {
            prefix,
            digits,
            pysol,
        });
    }
    refuse!(
        BadNumber,
        "PySolFC's game numbers are 1 up to twenty digits, or ms1 to ms{}, not {}",
        PySolNumber::LAST_MICROSOFT,
        quote(text.trim())
    )
}
