//! The numbers that steer the quick search. The module `fitting` finds them.

use super::exchanges::{Exchanges, NEUTRAL};
use super::problem::Problem;
use super::scoring::{FEATURES, Weights};
use crate::model::words::Word;

/// A [`Style`] as a list: a row for each feature's weights, and a row for the rest.
pub(super) type Numbers = [i16; 16 * (FEATURES + 1)];

/// For games whose foundations all differ, with four piles or more, such as Calculation.
#[rustfmt::skip]
const ROOMY: Numbers = [
      2,   1,   2,   1,   1,   0,   0,  -2,   0,   1,   1,   0,   0,  -3,  -1,  -7,
     -5,   1,  -4,   0,   1,   0,  -1,  -8,   8,   4,   1,  -1,  -2,   0,   0,   0,
      0,   3,   5,   1,   3,   1,  -2,  -5,  -4,  -2,  -1,   1,  -2,   0,   0,   1,
     -7,  -7,  -3,  -2,   1,   2,   2,   2,   1,   0,  -1,   0,   0,   0,   2,   1,
     -1,   1,   1,  -7,  -1,   4,   7,   8,   3,  -2,  -9,  -7,   2,   1,  -2,  -1,
      8, -14,   6,   0,  14,  36,   6,   1,   4,  15,  95,   5,   1,  53,   3,   2,
];

/// For such games with fewer piles.
#[rustfmt::skip]
const CRAMPED: Numbers = [
      0,  -1,   1,   1,   3,   1,   2,   0,  -1,   1,   2,   1,  -3,  -6,  -3, -15,
     -6,   0,  -1,   0,   0,  -2,   0,  -9,  15,   9,   3,  -3,  -5,  -6,  -1,  -4,
    -10,   0,   8,  -4,   2,  -1,  -6,  -8,  -1,  -3,   1,  -6,  -1,  -1,  -1,  -2,
    -18, -11,  -7,  -4,  -1,  -1,   0,   0,  -2,  -3,  -5,  -5,   1,  -5,   7,   1,
      5,   6,   4, -12,  -1,   4,   8,   9,   3,  -4, -11, -12,  -3,   4,   5,   1,
      0,  -3,   4,   1,  21,  43,   4,   9,   8,  22,  53,   4,   6, 122,   2,   4,
];

/// For games with twin foundations, such as Sir Tommy.
#[rustfmt::skip]
const TWINNED: Numbers = [
      8,   3,   4,   2,   0,  -1,  -1,  -1,   1,   3,   0,  -1,   1,  -4,  -1, -10,
      0,   0,   0,   0,   0,   4,  -1, -12,  19,   8,   1,  -4,  -4,  -4,  -3,   0,
      1,  10,   3,  -2,  -9,   8,   1,  -9,  -8,   1,  -8,  -2,   2,   3,   3,   1,
      1,  -4,  -5,  -2,  -1,  -1,   0,  -1,  -1,  -2,  -2,  -3,  -3,   3,  -1,   0,
     -2,   3,   3,  -5,  -6,  -1,   0,  -4,   6,  -1,  -1,  -3,  -4,   2,  -5,   1,
     17,  10,   2,  28,  36,  56,   4,  10,   1,  20,  64,   3,   9,  24,   3,  74,
];

/// How many exchanges are made on one scoring.
#[derive(Clone, Copy)]
pub(super) struct Greed {
    /// The score under which a further exchange is made, and the most that are.
    pub ceiling: u16,
    pub most: u16,
    /// What is added to the exchanges that share a foundation with one that was made.
    pub doubt: u16,
}

/// Scores are in the units of the weights.
pub(super) struct Style {
    pub weights: Weights,
    /// The first labels are left as they are once no exchange gains this much.
    pub worth_making: u16,
    /// What an exchange gains for moving a card that was in the way.
    pub blame: u16,
    /// What a lane loses for having been used, and how much of that fades with each scoring.
    pub tabu: u16,
    pub fade: u16,
    /// The most that chance adds to a score.
    pub noise: u16,
    /// How readily labels are kept that do worse than the last, and how fast those lose favour.
    pub heat: u16,
    pub wear: u16,
    /// The greed for the first labels, for a repair, and for the adjustment after it.
    pub settling: Greed,
    pub shaking: Greed,
    pub adjusting: Greed,
}

impl Style {
    pub fn of<W: Word>(problem: &Problem<W>, exchanges: &Exchanges<W>) -> &'static Self {
        match problem.piles {
            _ if exchanges.has_twins => const { &Self::new(&TWINNED) },
            ..4 => const { &Self::new(&CRAMPED) },
            _ => const { &Self::new(&ROOMY) },
        }
    }

    pub const fn new(numbers: &Numbers) -> Self {
        const fn within(number: i16, least: u16, most: u16) -> u16 {
            match number {
                _ if number < least as i16 => least,
                _ if number > most as i16 => most,
                _ => number as u16,
            }
        }
        const fn greed(slack: i16, most: i16, doubt: i16) -> Greed {
            Greed {
                ceiling: within(NEUTRAL as i16 + slack, 0, 511),
                most: within(most, 1, 16),
                doubt: within(doubt, 0, 255),
            }
        }
        let (mut weights, mut index) = ([[0; 16]; FEATURES], 0);
        while index < 16 * FEATURES {
            weights[index / 16][index % 16] = numbers[index] as u8;
            index += 1;
        }
        let rest: &[i16; 16] = numbers.last_chunk().unwrap();
        Self {
            weights,
            worth_making: within(rest[0], 0, 255),
            settling: greed(rest[1], rest[2], rest[3]),
            blame: within(rest[4], 0, 255),
            tabu: within(rest[5], 0, 255),
            fade: within(rest[6], 1, 255),
            noise: within(rest[7], 2, 255),
            heat: within(rest[8], 4, 255),
            wear: within(rest[9], 0, 16),
            shaking: greed(rest[10], rest[11], rest[12]),
            adjusting: greed(rest[13], rest[14], rest[15]),
        }
    }
}
