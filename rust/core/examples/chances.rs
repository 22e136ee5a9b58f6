//! Checks the chances that hints state against games of the best player:
//! `cargo run --release --features train --example chances -- GAME good|careless TABLES SEED`.
//!
//! TABLES is the most that are played out for each band of ten points.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let usage = "usage: chances GAME good|careless TABLES SEED";
    let [_, game, past, tables, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err(usage.into());
    };
    let careless = match past.as_str() {
        "good" => false,
        "careless" => true,
        _ => return Err(usage.into()),
    };
    for line in sumitaire::players::training::check(
        &game.parse()?,
        careless,
        tables.parse()?,
        seed.parse()?,
    ) {
        println!("{line}");
    }
    Ok(())
}
