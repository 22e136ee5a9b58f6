//! `sumitaire-glue MODULE.wasm DIR` writes `engine.js`, `engine_bg.wasm` and `openapi.json` in `DIR`.

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &paths[..] else {
        return Err("usage: sumitaire-glue MODULE.wasm DIR".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(std::fs::write(
        folder.join("openapi.json"),
        sumitaire_api::openapi(),
    )?)
}
