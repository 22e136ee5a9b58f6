//! A game from its name and its options, each as the spelling writes it.

use std::ops::RangeInclusive;

use super::builtin::{self, FAN_PLAY, STOCK_PLAY};
use super::{Definition, Operation, Sequences};
use crate::error::Cause;
use crate::notation::parse::lists;
use crate::notation::quote;
use crate::rules::{MAX_CARDS, MAX_WASTE_PILES, Play};
use crate::{Error, ErrorKind, Game, Rules};

const MAX_NAME: usize = 40;
/// The names, without hyphens, that a user's game may not have. The list never grows, since a game
/// file that has the name of a newer built-in game must go on loading.
const RESERVED: [&str; 7] = [
    "calculation",
    "hopscotch",
    "longchain",
    "one234",
    "shortchain",
    "shortchainsubtraction",
    "sirtommy",
];

macro_rules! bad {
    ($($words:tt)*) => { Err(Error::new(ErrorKind::BadGame, format!($($words)*))) };
}

impl Game {
    /// The game with this name, which may be `custom` or `chain`, and these options.
    ///
    /// # Errors
    ///
    /// For an unknown game or option, or a value that makes no game.
    pub fn with_options(name: &str, options: &[(&str, &str)]) -> Result<Self, Error> {
        let options = Options(options);
        let builtin = builtin::ALL.iter().find(|game| game.name == name);
        let definition = match builtin {
            Some(game) => {
                options.check_names(name, game.options)?;
                options.apply((game.definition)(), 2..=6)?
            }
            None if name == "custom" || name == "chain" => options.define(name)?,
            None => {
                let names: Vec<_> = builtin::ALL.iter().map(|game| game.name).collect();
                return bad!(
                    "unknown game {}; the games are {}, and custom or chain for your own",
                    quote(name),
                    names.join(", ")
                );
            }
        };
        Ok(Self::new(builtin, definition).map_err(Cause::Game)?)
    }
}

struct Options<'a>(&'a [(&'a str, &'a str)]);

impl Options<'_> {
    fn get(&self, option: &str) -> Option<&str> {
        Some(self.0.iter().find(|(name, _)| *name == option)?.1)
    }

    fn check_names(&self, game: &str, known: &[&str]) -> Result<(), Error> {
        for &(option, value) in self.0 {
            if !known.contains(&option) {
                let (option, known) = (quote(option), known.join(", "));
                return bad!("{game} has no option {option}; its options are {known}");
            }
            if let Some(first) = self.get(option).filter(|&first| first != value) {
                let (first, second) = (quote(first), quote(value));
                return bad!("the option {option} is given twice, as {first} and {second}");
            }
        }
        Ok(())
    }

    fn required(&self, option: &str, example: &str) -> Result<&str, Error> {
        let missing = || bad!("the game needs {option}, as in {option}={example}");
        self.get(option).map_or_else(missing, Ok)
    }

    /// Which of the `words` the value is, if the option is given.
    fn choice(&self, option: &str, words: &[&str]) -> Result<Option<u8>, Error> {
        let Some(value) = self.get(option) else {
            return Ok(None);
        };
        match words.iter().position(|&word| word == value) {
            Some(index) => Ok(Some(index as u8)),
            None => bad!(
                "{option} must be {}, not {}",
                words.join(" or "),
                quote(value)
            ),
        }
    }

    fn set(&self, option: &str, range: RangeInclusive<u8>, to: &mut u8) -> Result<(), Error> {
        if let Some(value) = self.get(option) {
            *to = number(option, value, range)?;
        }
        Ok(())
    }

    fn switch(&self, option: &str, to: &mut bool) -> Result<(), Error> {
        *to = self.choice(option, &["on", "off"])?.map_or(*to, |i| i == 0);
        Ok(())
    }

    /// Changes the options of play that are given. A fan may have any of these `sizes`.
    fn apply(&self, mut game: Definition, sizes: RangeInclusive<u8>) -> Result<Definition, Error> {
        let rules = &mut game.rules;
        match &mut rules.play {
            Play::Stock { piles } | Play::Rows { piles } => {
                self.set("piles", 1..=MAX_WASTE_PILES as u8, piles)?;
            }
            Play::Fans { fan, redeal_fan } => {
                self.set("fan", sizes, fan)?;
                self.set("redeal_fan", 2..=6, redeal_fan)?;
            }
        }
        self.set("redeals", 0..=3, &mut rules.redeals)?;
        self.set("reserve", 0..=MAX_CARDS as u8, &mut rules.reserve)?;
        self.switch("transfers", &mut rules.transfers)?;
        self.switch("keep_starts", &mut rules.keep_starts)?;
        game.laid = self
            .choice("start", &Definition::STARTS)?
            .unwrap_or(game.laid);
        Ok(game)
    }

    /// A user's own game, whose `kind` is `custom` or `chain`.
    fn define(&self, kind: &str) -> Result<Definition, Error> {
        let (sequences, mut known) = if kind == "chain" {
            (
                self.chain()?,
                vec!["operation", "starts", "length", "start"],
            )
        } else if let Some(steps) = self.get("steps") {
            let steps = steps.split('/').map(|step| number("a step", step, 1..=12));
            let steps = steps.collect::<Result<_, _>>()?;
            let modulus = self
                .get("modulus")
                .map(|value| number("modulus", value, 2..=13));
            let sequences = match (self.get("start"), modulus.transpose()?) {
                (None, None) => Sequences::Steps(steps),
                (_, modulus) => Sequences::Multiples { steps, modulus },
            };
            (sequences, vec!["steps", "modulus", "start"])
        } else {
            let listed = lists(&self.required("foundations", "A234/2468")?.replace('.', ""))?;
            (Sequences::Listed(listed), vec!["foundations", "start"])
        };
        let rules = match self.choice("play", &["stock", "fans", "rows"])? {
            Some(0) => STOCK_PLAY,
            None if kind == "custom" => STOCK_PLAY,
            Some(2) => Rules::new(Play::Rows { piles: 4 }),
            _ => FAN_PLAY,
        };
        let (with, own): (_, &[_]) = if rules.has_fans() {
            ("fans", &["fan", "redeal_fan"])
        } else {
            ("a stock", &["piles", "reserve"])
        };
        known.extend(
            [
                &["play", "redeals"],
                own,
                &["transfers", "keep_starts", "name"],
            ]
            .concat(),
        );
        self.check_names(&format!("a {kind} game with {with}"), &known)?;
        let definition = Definition {
            name: self.get("name").map(own_name).transpose()?,
            laid: (!sequences.steps().is_empty()).into(),
            sequences,
            rules,
        };
        self.apply(definition, 1..=MAX_CARDS as u8)
    }

    fn chain(&self) -> Result<Sequences, Error> {
        self.required("operation", "add")?;
        let operation = match self.choice("operation", &["add", "subtract"])? {
            Some(0) => Operation::Add,
            _ => Operation::Subtract,
        };
        let length = number("length", self.required("length", "9")?, 2..=MAX_CARDS as u8)?;
        let pair = |start: &str| match lists(start).unwrap_or_default().concat()[..] {
            [a, b] if start.bytes().all(|byte| byte.is_ascii_digit()) => Ok([a, b]),
            _ => bad!(
                "each start of a chain is two digits, as in starts=18/34, unlike {}",
                quote(start)
            ),
        };
        let starts = self.required("starts", "18/34/92/76")?.split('/').map(pair);
        Ok(Sequences::Chain {
            operation,
            starts: starts.collect::<Result<_, _>>()?,
            length,
        })
    }
}

fn number(what: &str, value: &str, range: RangeInclusive<u8>) -> Result<u8, Error> {
    let (low, high) = (range.start(), range.end());
    match value.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => bad!(
            "{what} must be a whole number from {low} to {high}, not {}",
            quote(value)
        ),
    }
}

/// A user's name for a game, made into one word that is safe in any file.
fn own_name(given: &str) -> Result<String, Error> {
    // Accents may be characters of their own, as macOS writes them.
    let is_gap = |c: char| !c.is_alphanumeric() && !('\u{300}'..='\u{36F}').contains(&c);
    let plain = given.replace('\'', "").to_ascii_lowercase();
    let words: Vec<_> = plain
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect();
    let (name, given) = (words.join("-"), quote(given));
    if !(1..=MAX_NAME).contains(&name.chars().count()) {
        return bad!("a game's name has 1 to {MAX_NAME} letters and digits, unlike {given}");
    }
    if RESERVED.contains(&&*words.concat()) {
        return bad!("{given} is a built-in game; give yours another name");
    }
    Ok(name)
}
