//! A game's one-line spelling: `name:option=value,option=value`.

use std::ops::RangeInclusive;

use super::builtin::{self, Builtin};
use super::definition::{Definition, Operation, Sequences};
use crate::error::{quote, unreadable};
use crate::notation::{self, pack};
use crate::{Error, MAX_CARDS, MAX_WASTE_PILES, Play};

/// The longest spelling that is read, in bytes.
const MAX_SPELLING: usize = 4096;
const MAX_NAME: usize = 40;

/// The shortest spelling of a built-in game; of a user's, one that leans on no default.
pub(super) fn write(builtin: Option<&Builtin>, definition: &Definition) -> String {
    let mut options = definition.options();
    let mut parts = Vec::new();
    if let Some(game) = builtin {
        let (_, defaults) = read(game.definition, &[]).expect("a built-in game is valid");
        options.retain(|option| !defaults.options().contains(option));
    } else {
        parts.extend(definition.name.iter().map(|name| format!("name={name}")));
        parts.push(write_sequences(&definition.sequences));
        let stock = matches!(definition.play, Play::Stock { .. });
        parts.push(format!("play={}", if stock { "stock" } else { "fans" }));
    }
    parts.extend(
        options
            .iter()
            .map(|(name, value)| format!("{name}={value}")),
    );
    let name = builtin.map_or(definition.sequences.kind(), |game| game.name);
    if parts.is_empty() {
        name.into()
    } else {
        format!("{name}:{}", parts.join(","))
    }
}

fn write_sequences(sequences: &Sequences) -> String {
    match sequences {
        Sequences::Listed(lists) => {
            let aces = lists.iter().flatten().any(|rank| rank.get() > 9);
            let lists: Vec<_> = lists
                .iter()
                .map(|list| notation::write_sequence(list, aces))
                .collect();
            format!("foundations={}", lists.join("/"))
        }
        Sequences::Chain {
            operation,
            starts,
            length,
        } => {
            let starts: Vec<_> = starts.iter().map(|start| pack(start, false)).collect();
            format!(
                "operation={},starts={},length={length}",
                operation.name(),
                starts.join("/")
            )
        }
        Sequences::Steps(steps) => {
            format!(
                "steps={}",
                steps
                    .iter()
                    .map(u8::to_string)
                    .collect::<Vec<_>>()
                    .join("/")
            )
        }
    }
}

pub(super) fn read(
    spelling: &str,
    more: &[(String, String)],
) -> Result<(Option<&'static Builtin>, Definition), Error> {
    let size = spelling.len()
        + more
            .iter()
            .map(|(k, v)| k.len() + v.len() + 2)
            .sum::<usize>();
    if size > MAX_SPELLING {
        unreadable!("a game's spelling has at most {MAX_SPELLING} bytes, and this one has {size}");
    }
    let (name, mut given) = split(&notation::normalise(spelling))?;
    for (option, value) in more {
        given.add(option, &notation::normalise(value))?;
    }
    let key = letters(&name);
    if key == "custom" || key == "chain" {
        return Ok((None, define(&key, given, true)?));
    }
    let game = find(&key).ok_or_else(|| unknown_game(&name))?;
    if let Some((option, _)) = given
        .0
        .iter()
        .find(|(option, _)| !game.options.contains(&&**option))
    {
        return Err(unknown_option(game.name, option, game.options));
    }
    let (kind, defaults) = split(game.definition)?;
    given.0.extend(defaults.0);
    Ok((Some(game), define(&kind, given, false)?))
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
    Error::Notation(format!(
        "unknown game {}; the games are {}, and custom or chain for your own",
        quote(name),
        names.join(", ")
    ))
}

fn unknown_option(game: &str, option: &str, known: &[&str]) -> Error {
    let known = match known {
        [] => "it takes none".into(),
        _ => format!("its options are {}", known.join(", ")),
    };
    Error::Notation(format!("{game} has no option {}; {known}", quote(option)))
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
        options.add(option, value.trim_matches(gap))?;
        value = before;
    }
    let (name, rest) = value.split_once([':', ',', ';']).unwrap_or((value, ""));
    if !rest.trim_matches(gap).is_empty() {
        unreadable!(
            "{} is not an option with a value, such as piles=3",
            quote(rest.trim_matches(gap))
        );
    }
    if name.trim().is_empty() {
        unreadable!(
            "no game is named in {}; write, for example, calculation:piles=3",
            quote(spelling)
        );
    }
    options.0.reverse();
    Ok((name.trim().into(), options))
}

/// Options by name. Where a name occurs twice, the first is the user's and the second a default.
struct Options(Vec<(String, String)>);

impl Options {
    fn add(&mut self, option: &str, value: &str) -> Result<(), Error> {
        let (option, value) = (option.trim().to_lowercase().replace('-', "_"), value.trim());
        match self.get(&option) {
            Some(other) if other.eq_ignore_ascii_case(value) => {}
            Some(other) => {
                unreadable!(
                    "the option {} is given twice, as {} and {}",
                    quote(&option),
                    quote(value),
                    quote(other)
                )
            }
            None => self.0.push((option, value.into())),
        }
        Ok(())
    }

    fn get(&self, option: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(name, _)| name == option)
            .map(|(_, value)| value.as_str())
    }

    fn required(&self, option: &str, example: &str) -> Result<&str, Error> {
        let missing =
            || Error::Notation(format!("the game needs {option}, as in {option}={example}"));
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
        let Some(value) = self.get(option) else {
            return Ok(default);
        };
        let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
        if !among(yes) && !among(no) {
            unreadable!(
                "{option} must be {} or {}, not {}",
                yes[0],
                no[0],
                quote(value)
            );
        }
        Ok(among(yes))
    }
}

fn number(what: &str, value: &str, range: RangeInclusive<u8>) -> Result<u8, Error> {
    match value.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => unreadable!(
            "{what} must be a whole number from {} to {}, not {}",
            range.start(),
            range.end(),
            quote(value)
        ),
    }
}

fn define(kind: &str, options: Options, own: bool) -> Result<Definition, Error> {
    let stock = options.either("play", &["stock"], &["fans", "fan"], kind == "custom")?;
    let (sequences, mut known) = if kind == "chain" {
        (
            read_chain(&options)?,
            vec!["operation", "starts", "length", "start"],
        )
    } else if let Some(steps) = options.get("steps") {
        let steps = steps.split(['/', ',', ' ']).filter(|step| !step.is_empty());
        let steps = steps
            .map(|step| number("a step", step, 1..=12))
            .collect::<Result<_, _>>()?;
        (Sequences::Steps(steps), vec!["steps"])
    } else {
        let lists = notation::read_sequences(options.required("foundations", "A234/2468")?)?;
        (Sequences::Listed(lists), vec!["foundations", "start"])
    };
    let play = if stock {
        known.extend(["play", "piles", "name"]);
        Play::Stock {
            piles: options.number("piles", 1..=MAX_WASTE_PILES as u8, 4)?,
        }
    } else {
        known.extend(["play", "fan", "redeals", "redeal_fan", "transfers", "name"]);
        Play::Fans {
            fan: options.number("fan", if own { 1..=MAX_CARDS as u8 } else { 2..=6 }, 4)?,
            redeals: options.number("redeals", 0..=3, 1)?,
            redeal_fan: options.number("redeal_fan", 2..=6, 3)?,
            transfers: options.either(
                "transfers",
                &["on", "true", "yes", "1"],
                &["off", "false", "no", "0"],
                true,
            )?,
        }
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
    let laid = options.either(
        "start",
        &["laid"],
        &["empty"],
        !sequences.steps().is_empty(),
    )?;
    Ok(Definition {
        name: options.get("name").map(read_name).transpose()?,
        sequences,
        play,
        laid,
    })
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
    let starts = notation::read_starts(options.required("starts", "18/34/92/76")?)?;
    Ok(Sequences::Chain {
        operation,
        starts,
        length,
    })
}

/// A user's name for a game, made into one word that is safe in any file.
fn read_name(given: &str) -> Result<String, Error> {
    // Accents may be characters of their own, as macOS writes them.
    let plain = given.replace('\'', "").to_ascii_lowercase();
    let words = plain
        .split(|c: char| !c.is_alphanumeric() && !('\u{300}'..='\u{36F}').contains(&c))
        .filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    if !(1..=MAX_NAME).contains(&name.chars().count()) {
        unreadable!(
            "a game's name has 1 to {MAX_NAME} letters and digits, unlike {}",
            quote(given)
        );
    }
    if find(&letters(&name)).is_some() {
        unreadable!(
            "{} is a built-in game; give yours another name",
            quote(given)
        );
    }
    Ok(name)
}
