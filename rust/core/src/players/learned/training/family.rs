//! Games drawn at random from the whole family.

use std::ops::RangeInclusive;

use super::fraction;
use crate::Game;
use crate::random::Random;

const RANKS: &[u8] = b"A23456789TJQK";

/// The kinds of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A stock that is turned once, a card at a time.
    Stock,
    /// A stock that is dealt in rows, or gone through several times.
    Dealt,
    /// Fans that may be reshuffled.
    Fans,
}

/// A game of up to about one deck.
pub fn game(kind: Kind, random: &mut Random) -> Game {
    let cards = [10..=28, 24..=56][random.below(2)].clone();
    match kind {
        Kind::Stock => some_with_transfers(with_stock(random, cards), random),
        Kind::Dealt => some_with_transfers(dealt(random, cards), random),
        Kind::Fans => with_fans(random, cards),
    }
}

/// Allows transfers one time in eight.
pub fn some_with_transfers(game: Game, random: &mut Random) -> Game {
    let spelling = game.to_string();
    let joint = if spelling.contains(':') { ',' } else { ':' };
    let other = (random.below(8) == 0).then(|| format!("{spelling}{joint}transfers=on").parse());
    other.and_then(Result::ok).unwrap_or(game)
}

/// A game whose stock is turned once, with about so many cards, and enough piles to leave it in doubt.
pub fn with_stock(random: &mut Random, cards: RangeInclusive<usize>) -> Game {
    drawn(random, cards, |random, cards| {
        let enough = (cards as f32).sqrt() / 2.1 - 0.9 + 2.6 * fraction(random);
        let piles = match random.below(12) {
            0 => 1 + random.below(7),
            _ => (enough as usize).max(1),
        };
        let reserve = usize::from(random.below(6) == 0) * random.below(cards / 6 + 1);
        format!(
            "piles={},reserve={reserve}",
            piles + usize::from(reserve > 3)
        )
    })
}

/// A game whose stock is dealt in rows, or gone through several times.
fn dealt(random: &mut Random, cards: RangeInclusive<usize>) -> Game {
    drawn(random, cards, |random, cards| {
        let (rows, redeals) = (2 + random.below(3) + cards / 16, 1 + random.below(2));
        match random.below(8) {
            0..4 => format!("play=rows,piles={}", rows.min(8)),
            4 => format!("play=rows,piles={},redeals={redeals}", rows.div_ceil(2)),
            5 => format!("piles=2,redeals={redeals}"),
            _ => format!("piles=1,redeals={redeals}"),
        }
    })
}

/// A game with fans that may be reshuffled.
fn with_fans(random: &mut Random, cards: RangeInclusive<usize>) -> Game {
    drawn(random, cards, |random, _| {
        let [fan, redeals, again] =
            [(4, 5), (1, 3), (3, 4)].map(|(least, more)| least + random.below(more));
        let transfers = ["on", "off"][random.below(2)];
        format!("play=fans,fan={fan},redeals={redeals},redeal_fan={again},transfers={transfers}")
    })
}

/// Draws foundations until they make a game with the options that `play` gives for their cards.
fn drawn(
    random: &mut Random,
    cards: RangeInclusive<usize>,
    play: impl Fn(&mut Random, usize) -> String,
) -> Game {
    loop {
        let sequences = foundations(random);
        let count = sequences.iter().map(String::len).sum();
        if !cards.contains(&count) {
            continue;
        }
        let (start, play) = (
            ["empty", "empty", "laid"][random.below(3)],
            play(random, count),
        );
        let spelling = format!(
            "custom:foundations={},start={start},{play}",
            sequences.join("/")
        );
        if let Ok(game) = spelling.parse() {
            return game;
        }
    }
}

/// Sequences of one style: by steps, all alike, up and down, shuffled, or any cards at all.
fn foundations(random: &mut Random) -> Vec<String> {
    let ranks = (2 + random.below(16)).min(RANKS.len());
    let most = [4, 5, 8, 13][random.below(4)];
    let (count, style) = (1 + random.below(most), random.below(8));
    let length = match random.below(4) {
        0 => 3 + random.below(22),
        _ => ranks,
    };
    let sequence = |index: usize| {
        let mut cards: Vec<usize> = match style {
            0..3 => (1..=length)
                .map(|place| place * (index + 1) + ranks - 1)
                .collect(),
            3 if index % 2 == 1 => (0..length).rev().collect(),
            3..7 => (0..length).collect(),
            _ => (0..2 + random.below(length + 4))
                .map(|_| random.below(ranks))
                .collect(),
        };
        if style > 4 {
            random.shuffle(&mut cards);
        }
        cards
            .iter()
            .map(|card| char::from(RANKS[card % ranks]))
            .collect()
    };
    (0..count).map(sequence).collect()
}
