//! A baseline: plain depth-first search over the legal moves, remembering the tables it has seen.
//!
//! `cargo run --release --example depth_first -- GAME DEALS SECONDS` tries deals 1 to DEALS for at
//! most SECONDS each, and prints a line for each: its verdict and the seconds that it took.

use std::collections::HashSet;
use std::error::Error;
use std::time::{Duration, Instant};

use sumitaire::{Game, Move, Table, Verdict};

/// Keeps memory under a gigabyte however long the search may take.
const MOST_TABLES: usize = 800_000;

fn search(start: Table, limit: Duration) -> Verdict {
    let began = Instant::now();
    let (mut seen, mut stack) = (HashSet::from([start]), vec![start]);
    while let Some(table) = stack.pop() {
        if table.is_won() {
            return Verdict::Winnable;
        }
        if began.elapsed() > limit || seen.len() > MOST_TABLES {
            return Verdict::Unknown;
        }
        for &step in table.moves().iter().rev() {
            let mut next = table;
            if step != Move::Redeal && next.apply(step).is_ok() && seen.insert(next) {
                stack.push(next);
            }
        }
    }
    Verdict::Unwinnable
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [game, deals, seconds] = &arguments[..] else {
        return Err("give a game, a number of deals and the seconds for each".into());
    };
    let (game, limit): (Game, _) = (
        game.parse()?,
        Duration::try_from_secs_f64(seconds.parse()?)?,
    );
    for number in 1..=deals.parse()? {
        let began = Instant::now();
        let verdict = search(game.deal_table(number), limit);
        println!("{verdict} {}", began.elapsed().as_secs_f64());
    }
    Ok(())
}
