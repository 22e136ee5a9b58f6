//! The kinds of value in a request, each checked as it is read.

use std::borrow::Cow;
use std::time::Duration;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use sumitaire::advice::{Grade, Wanted};
use sumitaire_reader as read;

/// Reads a JSON object. An error names the field at fault.
pub(crate) fn object<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    const SHOWN: usize = 400;
    let mut reader = serde_json::Deserializer::from_str(text);
    let read = serde_path_to_error::deserialize(&mut reader);
    if read.is_err() || reader.end().is_err() {
        let whole = serde_json::from_str::<&RawValue>(text);
        whole.map_err(|error| format!("the request is not JSON: {error}"))?;
    }
    if !text.trim_start().starts_with('{') {
        return Err("the request must be a JSON object".into());
    }
    read.map_err(|error| {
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
    ($name:ident($type:ty) from $given:ty, $check:expr, $schema:tt) => {
        #[derive(Clone, Copy)]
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

checked!(Seconds(Duration) from f64,
    |seconds| sumitaire::Limits::seconds(seconds).ok_or("give a number of seconds from 0 up"),
    {"type": "number", "minimum": 0});

checked!(Score(f64) from f64,
    |score| (0.0..=1.0).contains(&score).then_some(score).ok_or_else(|| format!("give a number from 0 to 1, not {score}")),
    {"type": "number", "minimum": 0, "maximum": 1});

checked!(Date(u64) from String,
    |text: String| date(&text).ok_or("give a day as year-month-day, such as 2027-03-01"),
    {"type": "string", "format": "date"});

/// The digits of a day as one number: 20270301 for `2027-03-01`.
fn date(text: &str) -> Option<u64> {
    let part = |from, to| str::get(text, from..to)?.parse::<u64>().ok();
    let (year, month, day) = (part(0, 4)?, part(5, 7)?, part(8, 10)?);
    let days = match month {
        2 => 28 + u64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    let is_day = (1..=days).contains(&day) && text == format!("{year:04}-{month:02}-{day:02}");
    is_day.then_some(year * 10_000 + month * 100 + day)
}

/// A player's name. Like all text, it is left to the reader, whose refusal has a kind.
#[derive(Deserialize)]
pub(crate) struct Player(pub String);

schema!(Player, {"type": "string", "enum": sumitaire::Player::ALL.map(sumitaire::Player::name), "default": "best"});

/// A grade's name, or `any`.
#[derive(Deserialize)]
pub(crate) struct GradeOrAny(String);

schema!(GradeOrAny, {"type": "string", "enum": ([&["any"][..], &Grade::ALL.map(Grade::name)].concat())});

/// What a request wants of a deal.
pub(crate) fn wanted(
    grade: Option<&GradeOrAny>,
    min_score: Option<Score>,
    max_score: Option<Score>,
) -> Result<Wanted, sumitaire::Error> {
    let grade = grade.filter(|name| name.0 != "any");
    Ok(Wanted {
        grade: grade.map(|name| read::grade(&name.0)).transpose()?,
        min_score: min_score.map(|score| score.0),
        max_score: max_score.map(|score| score.0),
    })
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
