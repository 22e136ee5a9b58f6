//! Deal numbers as people type them.

use std::fmt;

use sumitaire::game::PySolNumber;
use sumitaire::notation::quote;
use sumitaire::{Game, Position};

use crate::text::{is_digits, normalise};
use crate::{Result, reworded};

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
    pub fn deal(self, game: &Game) -> Result<Position> {
        let Some(number) = self.pysol else {
            return Ok(game.deal(self.digits as u64));
        };
        game.pysol_deal(number).ok_or_else(|| {
            let games = Game::builtins().filter(|game| game.pysol_deal(number).is_some());
            let names = games
                .map(|game| game.to_string())
                .collect::<Vec<_>>()
                .join(", ");
            error!(
                BadNumber,
                "PySolFC has no deals of {game}; it has {names}, each with its usual start"
            )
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
    let (number, exponent) = text.split_once("e+").unwrap_or((text, "0"));
    let groups: Vec<&str> = number.split(['.', ',', '\'']).collect();
    let thousands = groups
        .iter()
        .skip(1)
        .rev()
        .skip(1)
        .all(|group| group.len() == 3);
    groups.iter().all(|group| is_digits(group))
        && is_digits(exponent)
        && thousands
        && groups.len() <= 7
        && !is_digits(text)
}

/// How a deal number is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Digits,
    /// As `#7` and `1,000` are.
    Marked,
    PySol,
}

/// The form of a text that is meant as a deal number, in range or not.
pub(crate) fn form(text: &str) -> Option<Form> {
    let text = (text.len() <= MAX_NUMBER).then(|| normalise(text).trim().to_ascii_lowercase())?;
    if let Some(theirs) = after_pysol(&text) {
        let digits = theirs.trim_start_matches(['#', 'm', 's', ' ']);
        let number = is_digits(&digits.replace([' ', '-', '_', '.'], ""));
        return (number || theirs.starts_with(':') && !theirs[1..].contains(':'))
            .then_some(Form::PySol);
    }
    let bare = text.strip_prefix(['-', '+']).unwrap_or(&text);
    match our_digits(bare).filter(|digits| digits.len() <= 20) {
        Some(digits) if digits == bare => Some(Form::Digits),
        digits => (digits.is_some() || is_fraction(bare)).then_some(Form::Marked),
    }
}

#[cfg(feature = "files")]
pub(crate) fn is_pysol(text: &str) -> bool {
    form(text) == Some(Form::PySol)
}

/// Reads a deal number: ours, as `7`, `#7` or `1,000,000`, or PySolFC's, as `pysol:617` or `ms617`.
///
/// ```
/// use sumitaire_reader as read;
///
/// assert_eq!(read::deal_number("#1,000")?.ours(), Some(1000));
/// assert_eq!(read::deal_number("PySolFC 617")?.to_string(), "pysol:617");
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// If the number is unreadable or out of range.
pub fn deal_number(number: &str) -> Result<DealNumber> {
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
pub fn numbered(game: &Game, number: &str) -> Result<Position> {
    let read = deal_number(number)?;
    let text = normalise(number);
    let words = as_shown(text.trim()).map_or("", |(words, _)| words);
    for name in words.split(" - ") {
        crate::game::check_name(game, name.to_lowercase().trim().trim_end_matches("game"))?;
    }
    read.deal(game)
}

/// The deal that a text names, by its number or by its cards, and that number.
///
/// # Errors
///
/// As [`numbered`] and [`cards`](crate::cards).
pub fn numbered_or_cards(game: &Game, text: &str) -> Result<(Position, Option<DealNumber>)> {
    // Digits with marks between them may be the cards of a small game.
    match form(text).filter(|&form| form != Form::Marked || text.contains('#')) {
        Some(_) => Ok((numbered(game, text)?, Some(deal_number(text)?))),
        None => Ok((crate::cards(game, text)?, None)),
    }
}

/// Reads `1..1000`, `7`, `1..` or `pysol:1..1000`, and gives the first deal and the last.
/// `None` means that the text is no range, and so may be a file's name.
///
/// # Errors
///
/// If an end is unreadable, or the two do not make a range.
pub fn deal_range(text: &str) -> Result<Option<[DealNumber; 2]>> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let endless = high.trim().is_empty();
    if form(low).is_none() || form(high).is_none() && !endless {
        return Ok(None);
    }
    let end = |text: &str| {
        let advice = |error| {
            reworded(
                &error,
                format!("{error}. For several deals, write FIRST..LAST"),
            )
        };
        deal_number(text).map_err(advice)
    };
    let (first, text) = (end(low)?, quote(text));
    let last = match end(high).map(|last| last.prefix) {
        _ if endless && first.pysol.is_some() => refuse!(
            BadNumber,
            "a range of PySolFC's games needs a last number: {text}"
        ),
        _ if endless => end(&u64::MAX.to_string())?,
        Ok(prefix) if !first.prefix.starts_with(prefix) => refuse!(
            BadNumber,
            "the two ends of {text} are different kinds of deal number"
        ),
        _ if first.pysol.is_some() => end(&format!(
            "{}{}",
            first.prefix,
            high.trim_matches(|c: char| !c.is_ascii_digit())
        ))?,
        _ => end(high)?,
    };
    if last.digits < first.digits {
        refuse!(
            BadNumber,
            "the deals {text} run backwards: {} is less than {}",
            last.digits,
            first.digits
        );
    }
    Ok(Some([first, last]))
}

fn pysol(text: &str) -> Result<DealNumber> {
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
