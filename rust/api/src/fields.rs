//! The kinds of value in a request, each checked as it is read.

use std::borrow::Cow;
use std::time::Duration;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use sumitaire_reader as read;

/// Reads a JSON object. An error names the field at fault.
pub(crate) fn object<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    const SHOWN: usize = 400;
    let whole: &RawValue =
        serde_json::from_str(text).map_err(|error| format!("the request is not JSON: {error}"))?;
    if !whole.get().starts_with('{') {
        return Err("the request must be a JSON object".into());
    }
    serde_path_to_error::deserialize(whole).map_err(|error| {
        let (path, error) = (error.path(), error.inner());
        let field = path.iter().next().map(|_| format!("{path}: "));
        let cause = error.to_string();
        // The field says where the fault is, and a line and column within it would mislead.
        let position = format!(" at line {} column {}", error.line(), error.column());
        (field.unwrap_or_default() + cause.trim_end_matches(&position))
            .chars()
            .take(SHOWN)
            .collect()
    })
}

/// Gives a field's type its JSON Schema.
macro_rules! schema {
    ($type:ty, $schema:tt) => {
        impl JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

/// Defines a field that is read as `$given`, and then checked.
macro_rules! checked {
    ($(#[$derive:meta])? $name:ident($type:ty) from $given:ty, $check:expr, $schema:tt) => {
        #[derive(Clone, Copy)]
        $(#[$derive])?
        pub(crate) struct $name(pub $type);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $check(<$given>::deserialize(deserializer)?)
                    .map(Self)
                    .map_err(D::Error::custom)
            }
        }

        schema!($name, $schema);
    };
}

checked!(Rank(sumitaire::Rank) from u8,
    |value| sumitaire::Rank::new(value).ok_or("a rank is a number from 0 to 13"),
    {"type": "integer", "minimum": 0, "maximum": 13});

checked!(Seconds(f64) from f64,
    |seconds| (seconds > 0.0).then_some(seconds).ok_or("give a number of seconds over 0"),
    {"type": "number", "exclusiveMinimum": 0});

checked!(Nodes(u64) from u64,
    |nodes| (1..=1 << 53).contains(&nodes).then_some(nodes).ok_or("give a whole number from 1 to 2^53"),
    {"type": "integer", "minimum": 1, "maximum": 1u64 << 53});

checked!(#[derive(Default)] Player(sumitaire::Player) from String,
    |name: String| read::player(&name),
    {"type": "string", "enum": sumitaire::Player::ALL.map(sumitaire::Player::name), "default": "best"});

checked!(GradeOrAny(Option<sumitaire::advice::Grade>) from String,
    |name: String| (name != "any").then(|| read::grade(&name)).transpose(),
    {"type": "string", "enum": ([&["any"][..], &sumitaire::advice::Grade::ALL.map(sumitaire::advice::Grade::name)].concat())});

impl From<Seconds> for Duration {
    fn from(seconds: Seconds) -> Self {
        Self::try_from_secs_f64(seconds.0).unwrap_or(Self::MAX)
    }
}

/// A deal number, as digits or as text. It is kept as it was sent, since it may not fit 64 bits.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(crate) struct Number {
    sent: Box<RawValue>,
    #[serde(skip)]
    pub text: String,
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sent = Box::<RawValue>::deserialize(deserializer)?;
        let digits = sent.get().bytes().all(|byte| byte.is_ascii_digit());
        let text = if digits {
            Ok(sent.get().into())
        } else {
            serde_json::from_str(sent.get())
        };
        let text = text.map_err(|_| {
            D::Error::custom(format!(
                "give a whole number from 0 to {}, or text",
                u64::MAX
            ))
        })?;
        Ok(Self { sent, text })
    }
}

schema!(Number, {"anyOf": [{"type": "integer", "minimum": 0}, {"type": "string"}]});

pub(crate) fn ranks(cards: &[Rank]) -> Vec<sumitaire::Rank> {
    cards.iter().map(|card| card.0).collect()
}

/// Ranks as an answer gives them.
pub(crate) fn numbers(cards: &[sumitaire::Rank]) -> Vec<u8> {
    cards.iter().map(|card| card.get()).collect()
}

/// Moves as an answer gives them.
pub(crate) fn texts(moves: &[impl ToString]) -> Vec<String> {
    moves.iter().map(ToString::to_string).collect()
}
