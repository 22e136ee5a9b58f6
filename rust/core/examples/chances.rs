//! Checks the chances that hints state against games of the best player:
//! `cargo run --release --features train --example chances -- SOURCE GAMES TABLES PLAYS SEED`.
//!
//! SOURCE is `stock`, `dealt` or `fans` for games of that kind drawn at random, or else one game.
//! It reaches TABLES tables in each of GAMES games, and plays on PLAYS times from each.

use std::error::Error;

use sumitaire::players::training::{Kind, check};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, source, games, tables, plays, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: chances SOURCE GAMES TABLES PLAYS SEED".into());
    };
    let source = match source.as_str() {
        "stock" => Ok(Kind::Stock),
        "dealt" => Ok(Kind::Dealt),
        "fans" => Ok(Kind::Fans),
        game => Err(game.parse()?),
    };
    let sizes = [games.parse()?, tables.parse()?, plays.parse()?];
    print!("{}", check(source, sizes, seed.parse()?));
    Ok(())
}
