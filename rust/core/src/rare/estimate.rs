//! Independent runs put together, with an interval.

use super::{Level, RareRun};
use crate::Position;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_964;
const MOST_EXAMPLES: usize = 10;

/// How often a game is lost, with every card known and no reshuffle.
///
/// ```
/// use sumitaire::rare::{LossRate, rare_run};
/// use sumitaire::{Game, Limits};
///
/// let game: Game = "short-chain".parse()?;
/// let runs = (0..8).map(|seed| rare_run(&game, seed, 200_000, &Limits::default()).unwrap());
/// let losses = LossRate::of(&runs.collect::<Vec<_>>());
/// assert!(losses.interval.0 < 0.00054 && 0.00054 < losses.interval.1);
/// # Ok::<(), sumitaire::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LossRate {
    /// The mean of the runs' estimates. Undecided deals are not counted in it.
    pub rate: f64,
    /// A 95% interval. Its upper end allows for every undecided deal being lost.
    pub interval: (f64, f64),
    /// The levels of all the runs, added up one by one. Each share is the mean over the runs.
    pub levels: Vec<Level>,
    /// Some lost deals.
    pub examples: Vec<Position>,
}

impl LossRate {
    /// Puts runs with different seeds together.
    pub fn of(runs: &[RareRun]) -> Self {
        let mut levels = Vec::new();
        for run in runs {
            levels.resize(levels.len().max(run.levels.len()), Level::default());
            for (sum, level) in levels.iter_mut().zip(&run.levels) {
                sum.share += level.share / runs.len() as f64;
                sum.solved += level.solved;
                sum.lost += level.lost;
                sum.unknown += level.unknown;
            }
        }
        let estimates = |counted: fn(&Level) -> u64| -> Vec<f64> {
            runs.iter().map(|run| run.share_of(counted)).collect()
        };
        let lost = estimates(|level| level.lost);
        let not_won = estimates(|level| level.lost + level.unknown);
        let rate = mean(&lost);
        let interval = if runs.len() > 1 && rate > 0.0 {
            (lower(&lost), upper(&not_won, unseen_loss(&levels)).min(1.0))
        } else {
            (0.0, counted_bound(&levels))
        };
        // The first example of each run comes before the second of any.
        let mut examples: Vec<Position> = Vec::new();
        for index in 0..MOST_EXAMPLES {
            for example in runs.iter().filter_map(|run| run.examples.get(index)) {
                if examples.len() < MOST_EXAMPLES && !examples.contains(example) {
                    examples.push(example.clone());
                }
            }
        }
        Self {
            rate,
            interval,
            levels,
            examples,
        }
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64
}

/// The variance of the mean, widened as Student's t widens an interval from few values.
fn variance(values: &[f64]) -> f64 {
    let (mean, freedom) = (mean(values), values.len() as f64 - 1.0);
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    // Within 1% of the t distribution's 97.5th percentile.
    let t = Z + 2.37 / freedom + 2.8 / freedom.powi(2) + 5.6 / freedom.powi(4);
    squares / freedom / values.len() as f64 * (t / Z).powi(2)
}

/// The point `z` normal deviations into a gamma distribution, after Wilson and Hilferty.
fn gamma_quantile(mean: f64, variance: f64, z: f64) -> f64 {
    // The formula turns back on itself where the spread is far above the mean.
    let ninth = (variance / (9.0 * mean * mean)).min(1.0);
    mean * (1.0 - ninth + z * ninth.sqrt()).max(0.0).powi(3)
}

fn lower(values: &[f64]) -> f64 {
    gamma_quantile(mean(values), variance(values), -Z)
}

/// Most runs fall a little short, and a few that meet a loss in a loose level make up for it. So,
/// as in Fay and Feuer's gamma interval, this end allows for one more find than there was: another
/// run like the highest, or the `unseen` loss, whichever adds more.
fn upper(values: &[f64], unseen: f64) -> f64 {
    let highest = values.iter().copied().fold(0.0, f64::max);
    let one_more = unseen.max(highest / values.len() as f64);
    gamma_quantile(
        mean(values) + one_more,
        variance(values) + one_more.powi(2),
        Z,
    )
}

/// What one loss would add in the last of the loose levels in which none was seen.
fn unseen_loss(levels: &[Level]) -> f64 {
    let clean = levels.iter().take_while(|level| level.lost == 0).last();
    clean.map_or(0.0, |level| level.share / level.solved.max(1) as f64)
}

/// An upper end for when there is no spread to go by: each level's own, from its counts.
fn counted_bound(levels: &[Level]) -> f64 {
    let surely_won = |level: &Level| {
        let count = (level.lost + level.unknown + 1) as f64;
        level.share * (1.0 - gamma_quantile(count, count, Z) / level.solved as f64).max(0.0)
    };
    (1.0 - levels.iter().map(surely_won).sum::<f64>()).clamp(0.0, 1.0)
}
