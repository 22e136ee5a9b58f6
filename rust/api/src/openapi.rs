//! The API's description, from the same types that answer its requests.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::{Error, Handler};

const REFUSALS: [(&str, &str); 5] = [
    ("400", "The body cannot be decoded."),
    ("413", "The body is too large."),
    ("415", "The body is not sent as application/json."),
    (
        "422",
        "The request is malformed, or names an impossible game, position or move.",
    ),
    (
        "503",
        "The solver is busy. Try again after the seconds in Retry-After.",
    ),
];

pub(crate) struct Description {
    requests: SchemaGenerator,
    answers: SchemaGenerator,
    examples: Value,
    paths: Map<String, Value>,
}

impl Description {
    pub fn add<Request: JsonSchema, Answer: JsonSchema>(
        &mut self,
        name: &str,
        about: &str,
        _: Handler<Request, Answer>,
    ) {
        let response = |about, schema| json!({"description": about, "content": {"application/json": {"schema": schema}}});
        let mut operation = json!({
            "summary": name,
            "description": about,
            "operationId": name,
            "responses": {"200": response("The answer.", self.answers.subschema_for::<Answer>())},
        });
        // Only a method that takes something has examples.
        let verb = if let Some(examples) = self.examples[name].as_object() {
            let example = |(name, value): (&String, _)| {
                (
                    name.clone(),
                    json!({"summary": name.replace('_', " "), "value": value}),
                )
            };
            let examples: Map<_, _> = examples.iter().map(example).collect();
            let body =
                json!({"schema": self.requests.subschema_for::<Request>(), "examples": examples});
            operation["requestBody"] =
                json!({"content": {"application/json": body}, "required": true});
            for (status, about) in REFUSALS {
                operation["responses"][status] =
                    response(about, self.answers.subschema_for::<Error>());
            }
            "post"
        } else {
            "get"
        };
        self.paths
            .insert(format!("/v1/{name}"), json!({verb: operation}));
    }
}

/// The OpenAPI 3.1 description of the methods as HTTP routes, in JSON.
pub fn openapi() -> String {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut description = Description {
        requests: settings.clone().for_deserialize().into(),
        answers: settings.for_serialize().into(),
        examples: serde_json::from_str(include_str!("examples.json"))
            .expect("the examples are JSON"),
        paths: Map::new(),
    };
    crate::describe(&mut description);
    let mut schemas = description.requests.take_definitions(true);
    schemas.extend(description.answers.take_definitions(true));
    schemas.sort_keys();
    crate::json(&json!({
        "openapi": "3.1.0",
        "info": {"title": "Sumitaire", "version": "1"},
        "paths": description.paths,
        "components": {"schemas": schemas},
    }))
}
