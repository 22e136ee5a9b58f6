//! The API as JSON-RPC 2.0.

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::{Class, Error, Host, METHODS, call, fields, json};

/// The longest message that is read, in bytes.
pub const MAX_MESSAGE: usize = 1 << 20;
const MAX_BATCH: usize = 1000;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const NO_METHOD: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const INTERNAL_ERROR: i32 = -32603;

#[derive(Deserialize)]
struct Id {
    /// Left out in a notification, which is not the same as null.
    #[serde(default, deserialize_with = "present")]
    id: Option<Box<RawValue>>,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Box<RawValue>>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

#[derive(Deserialize)]
enum Version {
    #[serde(rename = "2.0")]
    Two,
}

#[derive(Deserialize)]
struct Request {
    #[serde(rename = "jsonrpc")]
    _version: Version,
    method: String,
    params: Option<Box<RawValue>>,
    #[serde(default, deserialize_with = "present")]
    id: Option<Box<RawValue>>,
}

fn failure(id: &str, code: i32, error: &Error) -> String {
    let (message, data) = (json(&error.to_string()), error.to_json());
    format!(
        r#"{{"jsonrpc":"2.0","id":{id},"error":{{"code":{code},"message":{message},"data":{data}}}}}"#
    )
}

/// Answers one JSON-RPC message, or a batch of them, on one line. A refusal is the error's `data`.
/// A notification gets no answer.
pub fn respond(message: &[u8], host: &Host<'_>) -> Option<String> {
    let refuse =
        |code, class, detail: String| Some(failure("null", code, &Error::new(class, detail)));
    if message.len() > MAX_MESSAGE {
        return refuse(
            INVALID_REQUEST,
            Class::TooLarge,
            format!("a message has at most {MAX_MESSAGE} bytes"),
        );
    }
    let message = match serde_json::from_slice::<&RawValue>(
        message
            .strip_prefix("\u{FEFF}".as_bytes())
            .unwrap_or(message),
    ) {
        Ok(message) => message.get(),
        Err(error) => {
            return refuse(
                PARSE_ERROR,
                Class::Request,
                format!("the message is not JSON: {error}"),
            );
        }
    };
    let batch = message
        .starts_with('[')
        .then(|| serde_json::from_str::<Vec<&RawValue>>(message));
    let Some(Ok(batch)) = batch else {
        return answer(message, host);
    };
    if !(1..=MAX_BATCH).contains(&batch.len()) {
        return refuse(
            INVALID_REQUEST,
            Class::Request,
            format!("a batch has 1 to {MAX_BATCH} messages"),
        );
    }
    let answers: Vec<_> = batch
        .iter()
        .filter_map(|message| answer(message.get(), host))
        .collect();
    (!answers.is_empty()).then(|| format!("[{}]", answers.join(",")))
}

fn answer(message: &str, host: &Host<'_>) -> Option<String> {
    let mut request = fields::object::<Request>(message);
    let id = match &mut request {
        Ok(request) => request.id.take(),
        Err(_) => fields::object(message).ok().and_then(|Id { id }| id),
    };
    let id = id.as_deref().map(RawValue::get);
    if id.is_some_and(|id| id.starts_with(['{', '[', 't', 'f'])) {
        return Some(failure(
            "null",
            INVALID_REQUEST,
            &Error::request("id: give a number or text"),
        ));
    }
    let Request { method, params, .. } = match request {
        Ok(request) => request,
        Err(cause) => {
            return Some(failure(
                id.unwrap_or("null"),
                INVALID_REQUEST,
                &Error::request(cause),
            ));
        }
    };
    // No method changes anything, so there is nothing to do for a notification.
    let id = id?;
    // Some clients send an empty list for no parameters.
    let is_empty = |params: &str| serde_json::from_str::<[(); 0]>(params).is_ok();
    let is_given = |params: &&str| !(params.starts_with('[') && is_empty(params));
    let params = params.as_deref().map(RawValue::get).filter(is_given);
    Some(match call(&method, params.unwrap_or("{}"), host) {
        Ok(result) => [
            r#"{"jsonrpc":"2.0","id":"#,
            id,
            r#","result":"#,
            &result,
            "}",
        ]
        .concat(),
        Err(error) if error.class() == Class::Internal => failure(id, INTERNAL_ERROR, &error),
        Err(error) if METHODS.contains(&&*method) => failure(id, INVALID_PARAMS, &error),
        Err(error) => failure(id, NO_METHOD, &error),
    })
}
