//! PySolFC's game numbers: the cards that its user sees.

use super::builtin::Builtin;
use crate::model::SortFew;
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
pub enum PySolNumber {
    /// For Microsoft's generator.
    Microsoft(u64),
    /// For the Mersenne Twister.
    Twister(u128),
}

impl PySolNumber {
    /// The last number that may follow `ms`.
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
    pub fn pysol_deal(&self, number: PySolNumber) -> Option<Position> {
        Some(Position::known(
            self.clone(),
            self.lay_out(&deal(self, number)?),
        ))
    }

    /// This game under PySolFC's moves, if those can win where its own cannot. PySolFC lets cards
    /// move between the foundations of One234, Calculation, Hopscotch and Imaginary Thirteen.
    pub fn with_pysolfc_moves(&self) -> Option<Self> {
        let differs =
            |game: &&Builtin| game.options.contains(&"transfers") && self.operation().is_none();
        let builtin = self.builtin().filter(differs)?;
        let mut definition = (builtin.definition)();
        (definition.rules.play, definition.laid) = (self.rules().play, self.definition().laid);
        definition.rules.transfers = true;
        let game = Self::new(Some(builtin), definition).ok()?;
        (game != *self).then_some(game)
    }
}

impl Position {
    /// The same cards in [`Game::with_pysolfc_moves`], if all of them are known.
    ///
    /// ```
    /// use sumitaire::Game;
    ///
    /// let ours = "one234".parse::<Game>()?.deal(32);
    /// let theirs = ours.with_pysolfc_moves().expect("the moves differ");
    /// assert_eq!(theirs.game().to_string(), "one234:transfers=on");
    /// assert_eq!((theirs.cards(), theirs.with_pysolfc_moves()), (ours.cards(), None));
    /// # Ok::<(), sumitaire::Error>(())
    /// ```
    pub fn with_pysolfc_moves(&self) -> Option<Self> {
        let game = self.game().with_pysolfc_moves()?;
        let mut table = *self.table()?;
        table.layout.rules = game.rules();
        Some(Self::known(game, table))
    }
}

/// The deal, in the order that [`Game::lay_out`] takes.
fn deal(game: &Game, number: PySolNumber) -> Option<Vec<Rank>> {
    let builtin = game.builtin().filter(|_| game.operation().is_none())?;
    let (name, blank) = (builtin.name, game.blank());
    if game.definition().laid != (builtin.definition)().laid {
        return None;
    }
    let size = blank.cards_in_all() as u8;
    let mut cards = match number {
        PySolNumber::Microsoft(number) => microsoft(number, size),
        PySolNumber::Twister(number) => twister(number, size),
    };
    if game.steps().is_empty() {
        for &rank in (0..blank.foundation_count()).flat_map(|f| blank.built(f)) {
            // Cards are dealt from the end, so the first found would have been dealt last.
            let laid = |card: &Card| card.rank == rank && (card.club || name != "hopscotch");
            let place = cards.iter().position(laid);
            cards.remove(place.expect("a full deck has every card"));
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
fn microsoft(number: u64, size: u8) -> Vec<Card> {
    let mut state = number as u32;
    let mut deck = by_suit(size);
    if size == 52 {
        deck.sort_few_by_key(|card| card.rank);
    }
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
fn twister(number: u128, size: u8) -> Vec<Card> {
    let words = (u128::BITS - number.leading_zeros()).div_ceil(32);
    let mut twister = rand_mt::Mt::new_with_key((0..words).map(|i| (number >> (32 * i)) as u32));
    let deck = by_suit(size);
    shuffle(deck, |n| {
        let bits = u64::from(twister.next_u32() >> 5) << 26 | u64::from(twister.next_u32() >> 6);
        (bits as f64 / (1u64 << 53) as f64 * n as f64) as usize
    })
}

/// One deck or two, each suit from the ace to the king, and the clubs first.
fn by_suit(size: u8) -> Vec<Card> {
    let card = |i| Card {
        rank: Rank::modulo_13(i + 1),
        club: i < 13,
    };
    (0..size).map(card).collect()
}

fn shuffle(mut cards: Vec<Card>, mut below: impl FnMut(usize) -> usize) -> Vec<Card> {
    for i in (1..cards.len()).rev() {
        cards.swap(i, below(i + 1));
    }
    cards
}
