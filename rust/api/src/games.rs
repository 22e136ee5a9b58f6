//! `version` and `games`, and what a front end needs to know of one.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sumitaire::game::{Operation, OptionValue};
use sumitaire::{Game, Rank};
use sumitaire_reader as read;

use crate::{Error, Work};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoRequest {}

/// The release of sumitaire that answers.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Version {
    #[schemars(example = &"0.2.0")]
    version: &'static str,
}

pub(crate) fn version(_: NoRequest, _: &Work<'_>) -> Result<Version, Error> {
    Ok(Version {
        version: env!("CARGO_PKG_VERSION"),
    })
}

/// The built-in games.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Games {
    games: Vec<Rules>,
}

/// What a front end needs to know of a game.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Rules {
    /// The spelling to send in requests.
    game: String,
    name: String,
    description: &'static str,
    /// Every rule of play, with its value here.
    #[schemars(extend("additionalProperties" = {"type": ["boolean", "integer", "string"]}))]
    options: Map<String, Value>,
    /// For a built-in game, the options that may follow its name, with their values.
    #[schemars(extend("additionalProperties" = {"type": "array", "items": {"type": ["boolean", "integer", "string"]}}))]
    choices: Map<String, Value>,
    /// A stock and waste piles; otherwise open fans.
    has_stock: bool,
    /// Null but in a chain game.
    #[schemars(extend("enum" = ["add", "subtract", null]))]
    operation: Option<&'static str>,
    /// Null but in a game with a `modulus`.
    times_tables: Option<TimesTables>,
    /// What players call a foundation: `foundation` or `column`.
    #[schemars(extend("enum" = ["foundation", "column"]))]
    foundation_word: &'static str,
    /// What players call a pile: `pile` or `fan`.
    #[schemars(extend("enum" = ["pile", "fan"]))]
    pile_word: &'static str,
    /// Whether the deal decides the first card of each foundation.
    starts_dealt: bool,
    /// What each rank, 0 to 13, is called on its card.
    rank_names: Vec<&'static str>,
}

/// Foundations that hold the multiples of their steps.
#[derive(Clone, Serialize, JsonSchema)]
struct TimesTables {
    /// What each foundation goes up by.
    steps: Vec<u8>,
    /// The number at which they go round.
    modulus: u8,
}

fn value(option: OptionValue) -> Value {
    match option {
        OptionValue::Number(number) => number.into(),
        OptionValue::Switch(on) => on.into(),
        OptionValue::Word(word) => word.into(),
    }
}

/// The values that a built-in game takes for each of its options.
fn choices(game: &Game) -> Map<String, Value> {
    let allowed = |(name, usual): (&str, OptionValue)| {
        let candidates: Vec<_> = match usual {
            OptionValue::Number(_) => (0..=8).map(OptionValue::Number).collect(),
            OptionValue::Switch(_) => [true, false].map(OptionValue::Switch).into(),
            OptionValue::Word(_) => ["laid", "empty"].map(OptionValue::Word).into(),
        };
        let taken =
            |given: &OptionValue| read::game(&format!("{}:{name}={given}", game.name())).is_ok();
        (
            name.into(),
            candidates.into_iter().filter(taken).map(value).collect(),
        )
    };
    game.options().into_iter().map(allowed).collect()
}

impl Rules {
    pub fn of(game: &Game) -> Self {
        static CHOICES: LazyLock<Vec<(Game, Map<String, Value>)>> = LazyLock::new(|| {
            Game::builtins()
                .map(|game| (game.clone(), choices(&game)))
                .collect()
        });
        let builtin = CHOICES
            .iter()
            .find(|(builtin, _)| builtin.name() == game.name());
        Self {
            game: game.to_string(),
            name: game.name().into(),
            description: game.description(),
            options: game
                .all_options()
                .into_iter()
                .map(|(name, given)| (name.into(), value(given)))
                .collect(),
            choices: builtin
                .map(|(_, choices)| choices.clone())
                .unwrap_or_default(),
            has_stock: game.has_stock(),
            operation: game.operation().map(Operation::name),
            times_tables: game.times_tables().map(|(steps, modulus)| TimesTables {
                steps: steps.into(),
                modulus,
            }),
            foundation_word: game.foundation_word(),
            pile_word: game.pile_word(),
            starts_dealt: game.deals_starts(),
            rank_names: Rank::all().map(|rank| game.rank_name(rank)).collect(),
        }
    }
}

pub(crate) fn games(_: NoRequest, _: &Work<'_>) -> Result<Games, Error> {
    Ok(Games {
        games: Game::builtins().map(|game| Rules::of(&game)).collect(),
    })
}
