//! `sumitaire-glue MODULE.wasm DIR` writes `engine.js`, `engine.wasm.gz` and `openapi.json` in `DIR`.

use std::error::Error;
use std::fs::File;
use std::num::NonZeroU64;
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
    // Zopfli's gzip is 3% smaller than zlib's, and more rounds gain next to nothing.
    let options = zopfli::Options {
        iteration_count: NonZeroU64::MIN,
        ..zopfli::Options::default()
    };
    let plain = File::open(folder.join("engine_bg.wasm"))?;
    let packed = File::create(folder.join("engine.wasm.gz"))?;
    zopfli::compress(options, zopfli::Format::Gzip, plain, packed)?;
    Ok(std::fs::write(
        folder.join("openapi.json"),
        sumitaire_api::openapi(),
    )?)
}
