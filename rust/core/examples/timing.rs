//! Solves a range of deals, for `scripts/measure/commits.py`.
//!
//! `timing GAME FIRST COUNT` prints the seconds of the slowest deal, and then a letter for each
//! deal: `w`innable, `l`ost or `?`.

use std::error::Error;
use std::time::{Duration, Instant};

use sumitaire::{Game, Limits, Solver, Verdict};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, game, first, count] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: timing GAME FIRST COUNT".into());
    };
    let (game, first, count): (Game, u64, u64) = (game.parse()?, first.parse()?, count.parse()?);
    let (mut solver, mut verdicts) = (Solver::new(), String::new());
    let (mut last, mut slowest) = (Instant::now(), Duration::ZERO);
    for number in first..first + count {
        let solution = solver.solve(&game.deal_table(number), &Limits::default());
        verdicts.push(match solution.verdict {
            Verdict::Winnable => 'w',
            Verdict::Unwinnable => 'l',
            Verdict::Unknown => '?',
        });
        // Reading the clock after each deal would slow the quickest games.
        if solution.nodes > 10_000 || number % 64 == 0 {
            let now = Instant::now();
            (last, slowest) = (now, slowest.max(now - last));
        }
    }
    println!("{} {verdicts}", slowest.as_secs_f64());
    Ok(())
}
