//! Reading a game's one-line spelling: `name:option=value,option=value`.

use std::ops::RangeInclusive;

use super::normalise::normalise;
use super::sequences::{parts, read_sequences, read_starts};
use super::{Value, quote, refuse};
use crate::error::Cause;
use crate::game::builtin::{self, Builtin, FAN_PLAY, STOCK_PLAY};
use crate::game::{Definition, Operation, Sequences};
use crate::rules::{MAX_CARDS, MAX_WASTE_PILES, Play};
use crate::{Error, ErrorKind, Game, Rules};

/// The longest spelling that is read, in bytes.
const MAX_SPELLING: usize = 4096;
const MAX_NAME: usize = 40;
/// The names that a user's game may not have. The list never grows, since a game file that has
/// the name of a newer built-in game must go on loading.
const RESERVED: [&str; 7] = [
    "calculation",
    "hopscotch",
    "long-chain",
    "one234",
    "short-chain",
    "short-chain-subtraction",
    "sir-tommy",
];

/// The game that `spelling` names, with `more` options as pairs of name and value.
///
/// # Errors
///
/// For an unknown game or option, a value out of range, or an option given twice with different values.
pub fn game(spelling: &str, more: &[(String, String)]) -> Result<Game, Error> {
    let text = |(option, value): &(String, String)| (option.clone(), Value::Text(value.clone()));
    game_with(spelling, &more.iter().map(text).collect::<Vec<_>>())
}

/// As [`game`], with options that may be numbers and lists.
///
/// # Errors
///
/// As [`game`].
pub fn game_with(spelling: &str, more: &[(String, Value)]) -> Result<Game, Error> {
    let (builtin, definition) = read(spelling, more)?;
    Ok(Game::new(builtin, definition).map_err(Cause::Game)?)
}

fn read(
    spelling: &str,
    more: &[(String, Value)],
) -> Result<(Option<&'static Builtin>, Definition), Error> {
    let size = spelling.len()
        + more
            .iter()
            .map(|(k, v)| k.len() + v.to_string().len() + 2)
            .sum::<usize>();
    if size > MAX_SPELLING {
        refuse!(
            BadGame,
            "a game's spelling has at most {MAX_SPELLING} bytes, and this one has {size}"
        );
    }
    let (name, mut given) = split(&normalise(spelling))?;
    for (option, value) in more {
        given.add(option, value)?;
    }
    let key = letters(&name);
    if key == "custom" || key == "chain" {
        return Ok((None, define(&key, &given)?));
    }
    let game = find(&key).ok_or_else(|| unknown_game(&name))?;
    if let Some((option, _)) = given
        .0
        .iter()
        .find(|(option, _)| !game.options.contains(&&**option))
    {
        return Err(unknown_option(game.name, option, game.options));
    }
    let mut definition = (game.definition)();
    given.apply(&mut definition, 2..=6)?;
    Ok((Some(game), definition))
}

/// A name without its case and word breaks: `Short Chain` and `short_chain` are `shortchain`.
fn letters(name: &str) -> String {
    name.to_lowercase().replace([' ', '\t', '\n', '-', '_'], "")
}

pub(super) fn is_name(word: &str) -> bool {
    let key = letters(word);
    key == "custom" || key == "chain" || find(&key).is_some()
}

fn find(key: &str) -> Option<&'static Builtin> {
    builtin::ALL.iter().find(|game| {
        game.aliases
            .iter()
            .chain([&game.name])
            .any(|name| letters(name) == key)
    })
}

fn unknown_game(name: &str) -> Error {
    let names: Vec<_> = builtin::ALL.iter().map(|game| game.name).collect();
    Error::new(
        ErrorKind::BadGame,
        format!(
            "unknown game {}; the games are {}, and custom or chain for your own",
            quote(name),
            names.join(", ")
        ),
    )
}

fn unknown_option(game: &str, option: &str, known: &[&str]) -> Error {
    let known = match known {
        [] => "it takes none".into(),
        _ => format!("its options are {}", known.join(", ")),
    };
    Error::new(
        ErrorKind::BadGame,
        format!("{game} has no option {}; {known}", quote(option)),
    )
}

/// Parts a spelling into its name and options. The word before each `=` is an
/// option's name, so values may hold spaces and commas.
fn split(spelling: &str) -> Result<(String, Options), Error> {
    let gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '&');
    let mut options = Options(Vec::new());
    let mut pieces: Vec<&str> = spelling.split('=').collect();
    let mut value = pieces.pop().unwrap_or_default();
    while let Some(piece) = pieces.pop() {
        let (before, option) = piece.trim_end().rsplit_once(gap).unwrap_or(("", piece));
        options.add(option, &Value::Text(value.trim_matches(gap).into()))?;
        value = before;
    }
    let (name, rest) = value.split_once([':', ',', ';']).unwrap_or((value, ""));
    if !rest.trim_matches(gap).is_empty() {
        refuse!(
            BadGame,
            "{} is not an option with a value, such as piles=3",
            quote(rest.trim_matches(gap))
        );
    }
    if name.trim().is_empty() {
        refuse!(
            BadGame,
            "no game is named in {}; write, for example, calculation:piles=3",
            quote(spelling)
        );
    }
    options.0.reverse();
    Ok((name.trim().into(), options))
}

/// Options by name.
struct Options(Vec<(String, Value)>);

fn plain(value: &Value) -> Value {
    match value {
        Value::Text(text) => Value::Text(normalise(text).trim().into()),
        Value::List(items) => Value::List(items.iter().map(plain).collect()),
        Value::Number(_) => value.clone(),
    }
}

impl Options {
    fn add(&mut self, option: &str, value: &Value) -> Result<(), Error> {
        let (option, value) = (option.trim().to_lowercase().replace('-', "_"), plain(value));
        match self.get(&option).map(Value::to_string) {
            Some(other) if other.eq_ignore_ascii_case(&value.to_string()) => {}
            Some(other) => {
                refuse!(
                    BadGame,
                    "the option {} is given twice, as {} and {}",
                    quote(&option),
                    quote(&value.to_string()),
                    quote(&other)
                )
            }
            None => self.0.push((option, value)),
        }
        Ok(())
    }

    fn get(&self, option: &str) -> Option<&Value> {
        self.0
            .iter()
            .find(|(name, _)| name == option)
            .map(|(_, value)| value)
    }

    /// Changes the options of play that are given. A fan may have any of these `sizes`.
    fn apply(&self, definition: &mut Definition, sizes: RangeInclusive<u8>) -> Result<(), Error> {
        let rules = &mut definition.rules;
        rules.redeals = self.number("redeals", 0..=3, rules.redeals)?;
        match &mut rules.play {
            Play::Stock { piles } | Play::Rows { piles } => {
                *piles = self.number("piles", 1..=MAX_WASTE_PILES as u8, *piles)?;
            }
            Play::Fans { fan, redeal_fan } => {
                *fan = self.number("fan", sizes, *fan)?;
                *redeal_fan = self.number("redeal_fan", 2..=6, *redeal_fan)?;
                let (on, off) = (["on", "true", "yes", "1"], ["off", "false", "no", "0"]);
                rules.transfers = self.either("transfers", &on, &off, rules.transfers)?;
                rules.keep_starts = self.either("keep_starts", &on, &off, rules.keep_starts)?;
            }
        }
        if let Some(start) = self.choice("start", &["laid", "empty", "two"])? {
            definition.laid = [1, 0, 2][start];
        }
        Ok(())
    }

    /// Which of the `words` the value is, if the option is given.
    fn choice(&self, option: &str, words: &[&str; 3]) -> Result<Option<usize>, Error> {
        let Some(value) = self.get(option).map(ToString::to_string) else {
            return Ok(None);
        };
        // A word may be given in the singular, as play=fan.
        let is_it =
            |word: &&str| [*word, word.trim_end_matches('s')].contains(&&*value.to_lowercase());
        let [first, second, third] = words;
        match words.iter().position(is_it) {
            None => refuse!(
                BadGame,
                "{option} must be {first} or {second} or {third}, not {}",
                quote(&value)
            ),
            found => Ok(found),
        }
    }

    fn required(&self, option: &str, example: &str) -> Result<&Value, Error> {
        let missing = || {
            Error::new(
                ErrorKind::BadGame,
                format!("the game needs {option}, as in {option}={example}"),
            )
        };
        self.get(option).ok_or_else(missing)
    }

    fn number(&self, option: &str, range: RangeInclusive<u8>, default: u8) -> Result<u8, Error> {
        self.get(option)
            .map_or(Ok(default), |value| number(option, value, range))
    }

    /// Whether the value is one of the `yes` words or of the `no` words. The first of each is the proper one.
    fn either(
        &self,
        option: &str,
        yes: &[&str],
        no: &[&str],
        default: bool,
    ) -> Result<bool, Error> {
        let Some(value) = &self.get(option).map(Value::to_string) else {
            return Ok(default);
        };
        let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
        if !among(yes) && !among(no) {
            refuse!(
                BadGame,
                "{option} must be {} or {}, not {}",
                yes[0],
                no[0],
                quote(value)
            );
        }
        Ok(among(yes))
    }
}

fn number(what: &str, value: &Value, range: RangeInclusive<u8>) -> Result<u8, Error> {
    let value = &value.to_string();
    match value.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => refuse!(
            BadGame,
            "{what} must be a whole number from {} to {}, not {}",
            range.start(),
            range.end(),
            quote(value)
        ),
    }
}

fn define(kind: &str, options: &Options) -> Result<Definition, Error> {
    let plays = ["stock", "fans", "rows"];
    let chosen = options.choice("play", &plays)?.map(|play| plays[play]);
    let (stock, rows) = (
        chosen.map_or(kind == "custom", |play| play != "fans"),
        chosen == Some("rows"),
    );
    let (sequences, mut known) = if kind == "chain" {
        (
            read_chain(options)?,
            vec!["operation", "starts", "length", "start"],
        )
    } else if let Some(steps) = options.get("steps") {
        let steps = parts(steps, &['/', ',', ' '])
            .iter()
            .filter(|step| **step != Value::Text(String::new()))
            .map(|step| number("a step", step, 1..=12))
            .collect::<Result<_, _>>()?;
        (Sequences::Steps(steps), vec!["steps"])
    } else {
        let lists = read_sequences(options.required("foundations", "A234/2468")?)?;
        (Sequences::Listed(lists), vec!["foundations", "start"])
    };
    let rules = if stock {
        known.extend(["play", "piles", "redeals", "name"]);
        if rows {
            Rules::new(Play::Rows { piles: 4 })
        } else {
            STOCK_PLAY
        }
    } else {
        known.extend([
            "play",
            "fan",
            "redeals",
            "redeal_fan",
            "transfers",
            "keep_starts",
            "name",
        ]);
        FAN_PLAY
    };
    if let Some((option, _)) = options
        .0
        .iter()
        .find(|(option, _)| !known.contains(&&**option))
    {
        let game = format!(
            "a {kind} game with {}",
            if stock { "a stock" } else { "fans" }
        );
        return Err(unknown_option(&game, option, &known));
    }
    let mut definition = Definition {
        name: options.get("name").map(read_name).transpose()?,
        laid: (!sequences.steps().is_empty()).into(),
        sequences,
        rules,
    };
    options.apply(&mut definition, 1..=MAX_CARDS as u8)?;
    Ok(definition)
}

fn read_chain(options: &Options) -> Result<Sequences, Error> {
    options.required("operation", "add")?;
    let adding = ["add", "addition", "plus", "+"];
    let adds = options.either(
        "operation",
        &adding,
        &["subtract", "subtraction", "minus", "-"],
        true,
    )?;
    let operation = if adds {
        Operation::Add
    } else {
        Operation::Subtract
    };
    let length = number(
        "length",
        options.required("length", "9")?,
        2..=MAX_CARDS as u8,
    )?;
    let starts = read_starts(options.required("starts", "18/34/92/76")?)?;
    Ok(Sequences::Chain {
        operation,
        starts,
        length,
    })
}

/// A user's name for a game, made into one word that is safe in any file.
fn read_name(given: &Value) -> Result<String, Error> {
    let given = &given.to_string();
    // Accents may be characters of their own, as macOS writes them.
    let plain = given.replace('\'', "").to_ascii_lowercase();
    let words = plain
        .split(|c: char| !c.is_alphanumeric() && !('\u{300}'..='\u{36F}').contains(&c))
        .filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    if !(1..=MAX_NAME).contains(&name.chars().count()) {
        refuse!(
            BadGame,
            "a game's name has 1 to {MAX_NAME} letters and digits, unlike {}",
            quote(given)
        );
    }
    if RESERVED
        .iter()
        .any(|taken| letters(taken) == letters(&name))
    {
        refuse!(
            BadGame,
            "{} is a built-in game; give yours another name",
            quote(given)
        );
    }
    Ok(name)
}
