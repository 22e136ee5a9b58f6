//! Writing a game's one-line spelling: `name:option=value,option=value`.

use std::fmt;

use super::write::pack;
use crate::game::builtin::Builtin;
use crate::game::{Definition, OptionValue, Sequences};
use crate::rules::Play;
use crate::{Game, Rank};

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = || write(self.builtin(), self.definition(), self.options());
        f.write_str(self.spelling().get_or_init(spelling))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({:?})", self.to_string())
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Switch(on) => f.write_str(if on { "on" } else { "off" }),
            Self::Word(word) => f.write_str(word),
        }
    }
}

/// The shortest spelling of a built-in game; of a user's, one that leans on no default.
fn write(
    builtin: Option<&Builtin>,
    definition: &Definition,
    mut options: Vec<(&str, OptionValue)>,
) -> String {
    let mut parts = Vec::new();
    if let Some(game) = builtin {
        let defaults = (game.definition)().options(game.options);
        options.retain(|option| !defaults.contains(option));
    } else {
        parts.extend(definition.name.iter().map(|name| format!("name={name}")));
        parts.push(write_sequences(&definition.sequences));
        match definition.rules.play {
            // Its options name this kind of play.
            Play::Rows { .. } => {}
            Play::Stock { .. } => parts.push("play=stock".into()),
            Play::Fans { .. } => parts.push("play=fans".into()),
        }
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
                .map(|list| write_sequence(list, aces))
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
        Sequences::Steps(steps)
        | Sequences::Multiples {
            steps,
            modulus: None,
        } => write_steps(steps),
        Sequences::Multiples {
            steps,
            modulus: Some(modulus),
        } => format!("{},modulus={modulus}", write_steps(steps)),
    }
}

fn write_steps(steps: &[u8]) -> String {
    let steps: Vec<_> = steps.iter().map(u8::to_string).collect();
    format!("steps={}", steps.join("/"))
}

/// Packs a sequence, unless that would put a 1 and a 0 together.
fn write_sequence(cards: &[Rank], aces: bool) -> String {
    let packed = pack(cards, aces);
    if packed.contains("10") {
        packed
            .chars()
            .map(String::from)
            .collect::<Vec<_>>()
            .join(".")
    } else {
        packed
    }
}
