//! PySolFC's game numbers: the cards that its user sees.

use crate::error::{quote, unreadable};
use crate::{Error, Game, Rank};

/// Plain numbers below this use Microsoft's generator.
const FIRST_TWISTER_NUMBER: u128 = 32_000;

#[derive(Clone, Copy)]
struct Card {
    rank: Rank,
    club: bool,
}

/// The deal, in the order that [`Game::lay_out`] takes.
pub(super) fn deal(game: &Game, number: &str) -> Result<Vec<Rank>, Error> {
    let name = game.0.builtin.map_or("", |builtin| builtin.name);
    if !matches!(
        (name, game.starts_laid()),
        ("calculation" | "hopscotch" | "one234", true) | ("sir-tommy", false)
    ) {
        unreadable!(
            "PySolFC has no deals of {game}; it has calculation, hopscotch, sir-tommy and one234, each with its usual start"
        );
    }
    let mut cards = shuffled(number)?;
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
        return Ok(dealt);
    }
    let (rows, starts) = dealt.split_at(48);
    let piles = (0..8).flat_map(|pile| rows[pile..].iter().step_by(8));
    Ok(starts.iter().chain(piles).copied().collect())
}

fn shuffled(number: &str) -> Result<Vec<Card>, Error> {
    let bare = number.replace(|c: char| c.is_whitespace() || "#-_.,".contains(c), "");
    let (ms, digits) = bare
        .strip_prefix("ms")
        .map_or((false, &*bare), |digits| (true, digits));
    let limit = if ms { 1 << 33 } else { 10u128.pow(20) };
    match digits.parse::<u128>() {
        Ok(n) if (1..limit).contains(&n) && !digits.starts_with('+') => {
            Ok(if ms || n < FIRST_TWISTER_NUMBER {
                microsoft(n as u64)
            } else {
                twister(n)
            })
        }
        _ => unreadable!(
            "PySolFC's game numbers are 1 up to twenty digits, or ms1 to ms{}, not {}",
            (1u64 << 33) - 1,
            quote(number.trim())
        ),
    }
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
