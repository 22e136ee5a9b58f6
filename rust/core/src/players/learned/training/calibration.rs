//! Fits the stated chances to games of the best player, whose moves do not depend on them.

use super::stage::Source::{self, Drawn, Named, OneOf};
use super::trials::{in_parallel, moves, play_on, reach};
use super::{TWO_DECKS, family};
use crate::model::fans::Fans;
use crate::model::words::{Wide, Word, by_width};
use crate::players::fit::{Fitted, Guess, TERMS};
use crate::players::learned::features::Setting;
use crate::players::learned::judge::Judge;
use crate::players::learned::planner::Planner;
use crate::players::learned::rating::Survey;
use crate::players::learned::{Strength, network};
use crate::players::reshuffle;
use crate::players::search::Effort;
use crate::random::Random;
use crate::{Limits, Move, Player, Table, View};

/// How many games are drawn for each kind of estimate.
const GAMES: [usize; 3] = [12_000, 12_000, 10_000];
/// The pull of each kind's weights towards zero, which holds terms that the games say little about.
/// With a stock, the many guesses of one game share its luck.
const PULLS: [f32; 3] = [30.0, 0.2, 0.2];
/// How often the best player plays on from a table that has a tally.
const PLAYS: usize = 6;
/// The same from a table that has playouts.
const PLAYS_WITHOUT_LUCK: usize = 2;
/// A tally with less of a gap than this has nothing to teach.
const LEAST_GAP: f32 = 0.04;
/// A few tables are far off, so two plain standard errors would cover too few of them.
const TAILS: f32 = 1.2;

const WITH_STOCK: &[(usize, Source)] = &[
    (30, Drawn(10, 28)),
    (30, Drawn(24, 44)),
    (16, Drawn(40, 64)),
    (2, Drawn(60, 104)),
    (1, OneOf(TWO_DECKS)),
    (
        8,
        OneOf(&["calculation:piles=3", "calculation:piles=3,start=empty"]),
    ),
    (6, OneOf(&["calculation", "calculation:start=empty"])),
    (4, Named("sir-tommy")),
    (3, OneOf(&["calculation:piles=2", "sir-tommy:piles=3"])),
];

/// A guess, and the share of the games from its table that the best player earned.
type Sample = (Guess, f32);

/// The weights of one kind of estimate, as little-endian floats.
pub(super) fn fit(kind: Fitted, random: &mut Random) -> Vec<u8> {
    let samples = in_parallel(GAMES[kind as usize], random, |random| samples(kind, random));
    let samples = samples.concat();
    let mut weights = regress(&samples, PULLS[kind as usize]);
    if kind == Fitted::Fans {
        weights[TERMS - 1] = TAILS * spread(&samples, &weights);
    }
    weights
        .iter()
        .flat_map(|weight| weight.to_le_bytes())
        .collect()
}

fn samples(kind: Fitted, random: &mut Random) -> Vec<Sample> {
    match kind {
        Fitted::Stock => play_on(&with_stock(random)).guesses,
        Fitted::Played => {
            let view = with_stock(random).view();
            Vec::from_iter(by_width!(view, W => played::<W>(&view, random)))
        }
        Fitted::Fans => Vec::from_iter(with_fans(random)),
    }
}

fn with_stock(random: &mut Random) -> Table {
    let mut sources = WITH_STOCK
        .iter()
        .flat_map(|&(count, source)| [source].repeat(count));
    let source = sources
        .nth(random.below(100))
        .expect("the shares make a hundred");
    let game = family::some_with_transfers(source.game(random), random);
    reach(&game, random)
}

fn played<W: Word>(view: &View, random: &mut Random) -> Option<Sample> {
    let setting = Setting::<W>::new(view);
    let planner = &mut Planner::new(Judge::new(&setting, network()));
    let guess = Survey::new(planner, view, Strength::BEST, &Limits::default().start()).guess?;
    let earned = (0..PLAYS_WITHOUT_LUCK).map(|_| play_on(&view.draw(random)).earned);
    Some((guess, earned.sum::<f32>() / PLAYS_WITHOUT_LUCK as f32))
}

/// The table is where the fast player first reshuffles.
fn with_fans(random: &mut Random) -> Option<Sample> {
    let mut table = family::game(family::Kind::Fans, random).deal_table(super::number(random));
    let line = moves(&table, Player::Fast);
    for &mv in &line[..line.iter().position(|&mv| mv == Move::Redeal)?] {
        table.apply(mv).ok()?;
    }
    let (fans, search): (Fans<Wide>, _) = (Fans::new(&table), &Limits::default().start());
    let tally = reshuffle::sample(&fans, fans.start.filled, search, Effort::BEST.samples);
    let guess = tally.guess(&table, fans.start.cards.len());
    let play = || {
        let mut table = table.view().draw(random);
        table
            .apply(Move::Redeal)
            .expect("the player reshuffled here");
        play_on(&table).earned
    };
    let earned = std::iter::repeat_with(play).take(PLAYS);
    (guess.gap >= LEAST_GAP).then(|| (guess, earned.sum::<f32>() / PLAYS as f32))
}

/// Logistic regression, by gradient descent with momentum.
fn regress(samples: &[Sample], pull: f32) -> [f32; TERMS] {
    let (mut weights, mut velocity) = ([0.0; TERMS], [0.0; TERMS]);
    let size: f32 = samples.iter().map(|(guess, _)| guess.gap * guess.gap).sum();
    for _ in 0..1_500 {
        let mut gradient = weights.map(|weight| weight * pull);
        for (guess, earned) in samples {
            let error = guess.gap * (guess.floor + guess.gap * guess.share(&weights) - earned);
            for (sum, term) in gradient.iter_mut().zip(guess.terms) {
                *sum += error * term;
            }
        }
        for term in 0..TERMS {
            velocity[term] = 0.97 * velocity[term] - 2.0 * gradient[term] / size;
            weights[term] += velocity[term];
        }
    }
    weights
}

/// The standard error of the fit, in units of [`Guess::doubt`]: the misses that luck does not explain.
fn spread(samples: &[Sample], weights: &[f32; TERMS]) -> f32 {
    let (mut squares, mut units) = (0.0, 0.0);
    for (guess, earned) in samples {
        let miss = guess.floor + guess.gap * guess.share(weights) - earned;
        squares += miss * miss - earned * (1.0 - earned) / (PLAYS - 1) as f32;
        units += guess.doubt(weights).powi(2);
    }
    (squares.max(0.0) / units).sqrt()
}
