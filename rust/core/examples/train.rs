//! Rebuilds `weights/`: `cargo run --release --features train --example train -- SEED [STEP] [SCALE]`.
//!
//! STEP is `all` (the default), `learn`, `refine` or `calibrate`. The last two start from the
//! present weights. SCALE multiplies the number of games.

use std::error::Error;
use std::fs;
use std::path::Path;

use sumitaire::players::training::{FILES, calibrate, learn, refine};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let seed = arguments.next().ok_or("give a seed")?.parse()?;
    let step = arguments.next().unwrap_or_else(|| "all".into());
    let scale = arguments.next().map_or(Ok(1.0), |scale| scale.parse())?;
    let paths = FILES.map(|name| {
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("weights")
            .join(name)
    });

    let present = [
        fs::read(&paths[0])?,
        fs::read(&paths[1])?,
        fs::read(&paths[2])?,
    ];
    let report = &mut |line| eprintln!("{line}");
    let weights = match step.as_str() {
        "all" => calibrate(learn(seed, scale, report), seed, scale),
        "learn" => Some(learn(seed, scale, report)),
        "refine" => refine(present, seed, scale, report),
        "calibrate" => calibrate(present, seed, scale),
        _ => {
            return Err(
                format!("the step is all, learn, refine or calibrate, not {step:?}").into(),
            );
        }
    };
    let weights = weights.ok_or("the weights do not fit the network")?;
    for (path, bytes) in paths.iter().zip(weights) {
        fs::write(path, bytes)?;
    }
    Ok(())
}
