//! The API as WebAssembly. `js/` makes an npm package of it.

use std::time::Duration;

use sumitaire_api::Host;
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers a request in JSON, or throws its refusal in JSON. A search that takes longer than
/// `patience` microseconds is refused as busy.
#[wasm_bindgen]
pub fn call(method: &str, params: &str, patience: Option<u32>) -> Result<String, String> {
    let mut host = Host::default();
    host.patience = patience.map(|time| Duration::from_micros(time.into()));
    sumitaire_api::call(method, params, &host).map_err(|error| error.to_json())
}
