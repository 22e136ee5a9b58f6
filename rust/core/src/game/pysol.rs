//! PySolFC's game numbers: the cards that its user sees.

use crate::{Game, Position, Rank};

/// Plain numbers below this use Microsoft's generator.
const FIRST_TWISTER_NUMBER: u128 = 32_000;

#[derive(Clone, Copy)]
struct Card {
    rank: Rank,
    club: bool,
}

/// One of PySolFC's game numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PySolNumber {
    Microsoft(u64),
    Twister(u128),
}

impl PySolNumber {
    pub const LAST_MICROSOFT: u64 = (1 << 33) - 1;

    /// The number written with or without `ms`, if PySolFC has it.
    pub fn new(number: u128, ms: bool) -> Option<Self> {
        if ms || number < FIRST_TWISTER_NUMBER {
            (1..=Self::LAST_MICROSOFT.into())
                .contains(&number)
                .then_some(Self::Microsoft(number as u64))
        } else {
            (number < 10u128.pow(20)).then_some(Self::Twister(number))
        }
    }
}

impl Game {
    /// PySolFC's deal, if that program has this game.
    pub(crate) fn pysol_deal(&self, number: PySolNumber) -> Option<Position> {
        Some(Position::known(
            self.clone(),
            self.lay_out(&deal(self, number)?),
        ))
    }
}

/// The deal, in the order that [`Game::lay_out`] takes.
fn deal(game: &Game, number: PySolNumber) -> Option<Vec<Rank>> {
    let name = game.builtin()?.name;
    if !matches!(
        (name, game.starts_laid()),
        ("calculation" | "hopscotch" | "one234", true) | ("sir-tommy", false)
    ) {
        return None;
    }
    let mut cards = match number {
        PySolNumber::Microsoft(number) => microsoft(number),
        PySolNumber::Twister(number) => twister(number),
    };
    if matches!(name, "calculation" | "hopscotch") {
        for value in 1..=4 {
            // Cards are dealt from the end, so the first found would have been dealt last.
            let laid =
                |card: &Card| card.rank.get() == value && (card.club || name == "calculation");
            cards.remove(
                cards
                    .iter()
                    .position(laid)
                    .expect("a full deck has every card"),
            );
        }
    }
    let dealt: Vec<Rank> = cards.iter().rev().map(|card| card.rank).collect();
    if name != "one234" {
        return Some(dealt);
    }
    let (rows, starts) = dealt.split_at(48);
    let piles = (0..8).flat_map(|pile| rows[pile..].iter().step_by(8));
    Some(starts.iter().chain(piles).copied().collect())
}

/// The generator of Microsoft FreeCell, as extended to numbers below 2^33.
fn microsoft(number: u64) -> Vec<Card> {
    let mut state = number as u32;
    let deck = (0..52).map(|i| Card {
        rank: Rank::modulo_13(i / 4 + 1),
        club: i % 4 == 0,
    });
    shuffle(deck, |n| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let high = (state >> 16) as usize;
        let value = match number >> 31 {
            0 => high & 0x7FFF,
            1 => high | 0x8000,
            _ => high + 1,
        };
        value % n
    })
}

/// Python's `random.Random(number)`, drawn from through `random()`.
fn twister(number: u128) -> Vec<Card> {
    let words = (u128::BITS - number.leading_zeros()).div_ceil(32);
    let mut twister = rand_mt::Mt::new_with_key((0..words).map(|i| (number >> (32 * i)) as u32));
    let deck = (0..52).map(|i| Card {
        rank: Rank::modulo_13(i + 1),
        club: i < 13,
    });
    shuffle(deck, |n| {
        let bits = u64::from(twister.next_u32() >> 5) << 26 | u64::from(twister.next_u32() >> 6);
        (bits as f64 / (1u64 << 53) as f64 * n as f64) as usize
    })
}

fn shuffle(deck: impl Iterator<Item = Card>, mut below: impl FnMut(usize) -> usize) -> Vec<Card> {
    let mut cards: Vec<Card> = deck.collect();
    for i in (1..cards.len()).rev() {
        cards.swap(i, below(i + 1));
    }
    cards
}
