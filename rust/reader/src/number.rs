//! Deal numbers as people type them.

use std::fmt;

use sumitaire::game::PySolNumber;
use sumitaire::notation::quote;
use sumitaire::{Game, Position};

use crate::game::check_name;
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

/// How a deal number is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Digits,
    /// As `#7` and `1,000` are, and `1.234` and `1.2e+11`, which are refused.
    Marked,
    PySol,
}

/// What follows the mark of a PySolFC number, in a text of small letters. PySolFC itself shows `#`
/// and twenty digits, perhaps after some words.
fn after_pysol(text: &str) -> Option<&str> {
    let is_words = |words: &str| {
        words
            .chars()
            .all(|c| c.is_alphanumeric() || " -':".contains(c))
    };
    if let Some((words, digits)) = text.rsplit_once('#')
        && digits.len() == 20
        && is_words(words)
    {
        return Some(digits);
    }
    let named = text.strip_prefix("pysolfc").or(text.strip_prefix("pysol"));
    let mut number = named.unwrap_or(text);
    for word in ["", "game", "deal", "number", "no."] {
        number = number
            .trim_start_matches(word)
            .trim_start_matches([' ', ':', '#']);
    }
    let digits = number.trim_start_matches(['m', 's', ' ']);
    let is_number = is_digits(&digits.replace([' ', '-', '_', '.'], ""));
    let is_meant = text.starts_with("pysol:") && !number.contains(':');
    (is_number && (named.is_some() || number.starts_with("ms")) || is_meant).then_some(number)
}

/// The form of a text that is meant as a deal number, in range or not.
pub fn form(text: &str) -> Option<Form> {
    // Only words before a "#" make a number long, and most long texts are cards.
    let longest = if text.contains('#') { MAX_NUMBER } else { 40 };
    let text = (text.len() <= longest).then(|| normalise(text).trim().to_ascii_lowercase())?;
    let bare = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let (number, _exponent) = bare.split_once("e+").unwrap_or((bare, ""));
    let number = number.trim_start_matches(['#', ' ']);
    let groups: Vec<_> = number.split([',', '_', ' ', '.', '\'']).collect();
    let are_thousands = groups[1..].iter().all(|group| group.len() == 3) && groups[0].len() <= 3;
    let is_fraction = groups.len() <= 2 && !number.contains(' ');
    let is_number = groups.iter().all(|group| is_digits(group)) && groups.concat().len() <= 20;
    match is_number {
        true if is_digits(bare) => Some(Form::Digits),
        _ if after_pysol(&text).is_some() => Some(Form::PySol),
        _ => (is_number && (are_thousands || is_fraction)).then_some(Form::Marked),
    }
}

#[cfg(feature = "files")]
pub fn is_pysol(text: &str) -> bool {
    text.contains(['p', 'P', 'm', 'M', '#']) && form(text) == Some(Form::PySol)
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
        refuse!(BadNumber, "a deal number has at most 20 digits");
    }
    let plain = |ours: u64| DealNumber {
        prefix: "",
        digits: ours.into(),
        pysol: None,
    };
    if number.len() < 20
        && is_digits(number)
        && let Ok(ours) = number.parse()
    {
        return Ok(plain(ours));
    }
    let text = normalise(number).trim().to_ascii_lowercase();
    if let Some(theirs) = after_pysol(&text) {
        return pysol(theirs);
    }
    // Marks may part thousands, but nothing else: "1,5" and "1.000" are not deals 15 and 1000.
    let bare = text.trim_start_matches(['#', ' ']);
    let mut groups = bare.split([',', '_', ' ']);
    let is_grouped = groups
        .next()
        .is_some_and(|first| first.len() <= 3 || first == bare)
        && groups.all(|group| group.len() == 3);
    let (digits, most) = (bare.replace([',', '_', ' '], ""), u64::MAX);
    match digits.parse::<u64>().ok().filter(|_| is_grouped) {
        Some(ours) if digits.len() == 20 && digits.starts_with('0') => refuse!(
            BadNumber,
            "{digits} could be our deal or PySolFC's; write {ours} or pysol:{digits}"
        ),
        Some(ours) => Ok(plain(ours)),
        None => {
            let (number, theirs) = (
                quote(number.trim()),
                if digits.len() == 20 { &digits } else { "617" },
            );
            if form(&text) == Some(Form::Marked) {
                refuse!(
                    BadNumber,
                    "{number} could be a fraction, a rounded number or one with its thousands marked; write all the digits of a deal number and nothing else"
                );
            }
            refuse!(
                BadNumber,
                "a deal number is a whole number from 0 to {most}, not {number}; for PySolFC's, write pysol:{theirs}"
            )
        }
    }
}

/// The deal of `game` with a [number](deal_number) that is given as text.
///
/// # Errors
///
/// As [`deal_number`] and [`DealNumber::deal`], and if the words before the number name another game.
pub fn numbered(game: &Game, number: &str) -> Result<Position> {
    let read = deal_number(number)?;
    if let Some((words, _)) = number.rsplit_once('#') {
        for name in words.to_lowercase().split(" - ") {
            check_name(game, name.trim().trim_end_matches("game"))?;
        }
    }
    read.deal(game)
}

/// As [`numbered`] or [`cards`](crate::cards), whichever the text is meant for, with its number.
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
    let advise = |error| {
        reworded(
            &error,
            format!("{error}. For several deals, write FIRST..LAST"),
        )
    };
    let first = deal_number(low).map_err(advise)?;
    let last = match (
        first.pysol,
        high.trim_start_matches(|c: char| !c.is_ascii_digit()),
    ) {
        (None, _) if endless => deal_number(&u64::MAX.to_string()),
        (None, _) => deal_number(high),
        (Some(_), "") => refuse!(BadNumber, "a range of PySolFC's games needs a last number"),
        (Some(_), _) if high.contains("ms") => deal_number(high),
        (Some(_), digits) => deal_number(&format!("{}{digits}", first.prefix)),
    }?;
    if first.prefix != last.prefix {
        refuse!(
            BadNumber,
            "the two ends of {first}..{last} are different kinds of deal number"
        );
    } else if last.digits < first.digits {
        refuse!(BadNumber, "the deals {first}..{last} run backwards");
    }
    Ok(Some([first, last]))
}

fn pysol(text: &str) -> Result<DealNumber> {
    let bare = text.replace([' ', '#', '-', '_', '.', ','], "");
    let (digits, ms) = (bare.trim_start_matches("ms"), bare.starts_with("ms"));
    let digits = digits.parse().unwrap_or(0);
    let (prefix, pysol) = (
        if ms { "pysol:ms" } else { "pysol:" },
        PySolNumber::new(digits, ms),
    );
    if pysol.is_none() {
        let (last, text) = (PySolNumber::LAST_MICROSOFT, quote(text));
        refuse!(
            BadNumber,
            "PySolFC's game numbers are 1 up to twenty digits, or ms1 to ms{last}, not {text}"
        );
    }
    Ok(DealNumber {
        prefix,
        digits,
        pysol,
    })
}
