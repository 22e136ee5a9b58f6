//! Holds the chances that hints state against what the best player goes on to win.

use std::fmt::Write;

use super::family::{self, Kind};
use super::trials::{in_parallel, play_on, reach};
use crate::players::rated::Ratings;
use crate::random::Random;
use crate::{Chance, Game, Limits, Player};

/// A table, with the mean of what was earned from it and that mean's variance.
struct Checked {
    stated: Chance,
    earned: f64,
    noise: f64,
}

impl Checked {
    fn miss(&self) -> f64 {
        self.earned - self.stated.win_chance
    }
}

/// How many games are drawn, how many tables are reached in each, and how often each is played out.
pub type Sizes = [usize; 3];

/// Checks games of a kind that are drawn at random, or else one named game, and gives a report.
///
/// Tables whose chance is stated as 0 or 1 are left out, since they would only flatter the figures.
pub fn check(source: Result<Kind, Game>, [games, tables, plays]: Sizes, seed: u64) -> String {
    let games = in_parallel(games, &mut Random::new(!seed), |random| {
        let game = source
            .clone()
            .map_or_else(|game| game, |kind| family::game(kind, random));
        Vec::from_iter((0..tables).filter_map(|_| check_table(&game, plays, random)))
    });
    let (all, mut report) = (Vec::from_iter(games.iter().flatten()), String::new());
    for band in 0..5 {
        let within = |table: &&Checked| (table.stated.win_chance * 5.0) as usize == band;
        let misses = Vec::from_iter(all.iter().copied().filter(within).map(Checked::miss));
        let (miss, variance) = mean(&misses);
        let (from, count, miss, error) = (
            20 * band,
            misses.len(),
            100.0 * miss,
            100.0 * variance.sqrt(),
        );
        let to = from + 20;
        let _ = writeln!(
            report,
            "{from}-{to}%: {count} tables, {miss:+.1} points (standard error {error:.1})"
        );
    }
    let by_game = games
        .iter()
        .filter(|tables| !tables.is_empty())
        .map(|tables| {
            let count = tables.len() as f64;
            let noise = tables.iter().map(|table| table.noise).sum::<f64>();
            (
                tables.iter().map(Checked::miss).sum::<f64>() / count,
                noise / (count * count),
            )
        });
    let by_table = all.iter().map(|table| (table.miss(), table.noise));
    report += &scatter("games", &by_game.collect::<Vec<_>>());
    report += &scatter("tables", &by_table.collect::<Vec<_>>());
    let errors = all
        .iter()
        .filter_map(|table| Some((table, table.stated.error.filter(|&error| error > 0.0)?)));
    let (count, sum) = (
        errors.clone().count(),
        errors.clone().map(|(_, error)| error).sum::<f64>(),
    );
    // Games that all end alike show no noise, so it is taken from the stated chance.
    let noise = |chance: f64| chance * (1.0 - chance) / plays as f64;
    let covered = errors.filter(|(table, error)| {
        table.miss().powi(2) <= 4.0 * (error * error + noise(table.stated.win_chance))
    });
    if count > 0 {
        let (covered, error) = (covered.count(), 100.0 * sum / count as f64);
        let _ = writeln!(
            report,
            "{covered} of {count} lie within two errors, of {error:.1} points on average"
        );
    }
    report
}

fn check_table(game: &Game, plays: usize, random: &mut Random) -> Option<Checked> {
    let view = reach(game, random).view();
    let stated = Ratings::new(&view, Player::Best, &Limits::default().start()).chance;
    (0.0 < stated.win_chance && stated.win_chance < 1.0).then(|| {
        let earned = (0..plays).map(|_| f64::from(play_on(&view.draw(random)).earned));
        let (earned, noise) = mean(&earned.collect::<Vec<_>>());
        Checked {
            stated,
            earned,
            noise,
        }
    })
}

/// The mean, and its variance.
fn mean(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares = values.iter().map(|value| (value - mean).powi(2));
    (mean, squares.sum::<f64>() / (count * (count - 1.0)))
}

/// A line on some misses, each with the variance that the luck of its games gives it.
fn scatter(what: &str, misses: &[(f64, f64)]) -> String {
    let count = misses.len();
    let squares: f64 = misses.iter().map(|(miss, noise)| miss * miss - noise).sum();
    let typical = 100.0 * (squares.max(0.0) / count as f64).sqrt();
    format!("{count} {what}: {typical:.1} points off without luck (root mean square)\n")
}
