//! What a game is made of, and the limits on it.

use crate::rules::{MAX_CARDS, MAX_FOUNDATIONS, MAX_PILES, MAX_WASTE_PILES, Play};
use crate::{Rank, Rules};

/// How each card of a chain follows from the two before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// Their sum, without the ten.
    Add,
    /// The first minus the second, borrowing ten.
    Subtract,
}

impl Operation {
    /// `add` or `subtract`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Subtract => "subtract",
        }
    }

    /// The card that follows the digits `first` and `second`.
    pub const fn next(self, first: Rank, second: Rank) -> Rank {
        Rank::modulo_10(match self {
            Self::Add => first.get() + second.get(),
            Self::Subtract => first.get() + 20 - second.get(),
        })
    }
}

/// The value of one of a game's [options](super::Game::options).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionValue {
    /// A count, as of `piles`.
    Number(u8),
    /// `on` or `off`.
    Switch(bool),
    /// One of a few words, as of `start`.
    Word(&'static str),
}

/// Where the foundations' sequences come from.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Sequences {
    Listed(Vec<Vec<Rank>>),
    Chain {
        operation: Operation,
        starts: Vec<[Rank; 2]>,
        length: u8,
    },
    /// Thirteen playing cards each, going up by these steps from cards that the deal decides.
    Steps(Vec<u8>),
    /// The multiples of each step, as many as the modulus. Without one they are playing cards.
    Multiples {
        steps: Vec<u8>,
        modulus: Option<u8>,
    },
}

impl Sequences {
    /// The first word of a user's spelling.
    pub fn kind(&self) -> &'static str {
        if matches!(self, Self::Chain { .. }) {
            "chain"
        } else {
            "custom"
        }
    }

    #[inline]
    pub fn steps(&self) -> &[u8] {
        if let Self::Steps(steps) = self {
            steps
        } else {
            &[]
        }
    }

    /// Every sequence in full. Since 13 is prime, any step from any card passes each rank once.
    pub fn expand(&self) -> Vec<Vec<Rank>> {
        match self {
            Self::Listed(sequences) => sequences.clone(),
            Self::Chain {
                operation,
                starts,
                length,
            } => {
                let next = |&[a, b]: &[Rank; 2]| Some([b, operation.next(a, b)]);
                let chain = |&start| std::iter::successors(Some(start), next).map(|[card, _]| card);
                starts
                    .iter()
                    .map(|start| chain(start).take((*length).into()).collect())
                    .collect()
            }
            Self::Steps(steps) => multiples(steps, 13),
            Self::Multiples { steps, modulus } => multiples(steps, modulus.unwrap_or(13)),
        }
    }
}

/// For each step, its multiples up to the modulus. With a modulus of 13, the king stands for 0.
pub(super) fn multiples(steps: &[u8], modulus: u8) -> Vec<Vec<Rank>> {
    let card = |number: u8| match modulus {
        13 => Rank::modulo_13(number),
        _ => Rank::new(number % modulus).unwrap_or_default(),
    };
    let row = |step| (1..=modulus).map(|times| card(times * step)).collect();
    steps.iter().map(row).collect()
}

/// Why rules make no game: which count is past its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BadGame {
    Foundations(usize),
    EmptyFoundation(usize),
    Cards(usize),
    ShortFoundation(usize),
    NothingToDeal {
        start: &'static str,
    },
    NoStartsToKeep,
    Fans {
        option: &'static str,
        fan: u8,
        fans: usize,
    },
    /// The reserve may have at most this many cards.
    Reserve(usize),
    PilesAndReserve,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Definition {
    pub name: Option<String>,
    pub sequences: Sequences,
    pub rules: Rules,
    /// How many cards of each foundation are laid out before play.
    pub laid: u8,
}

impl Definition {
    /// The values of the option `start`, by the number of cards laid out.
    pub const STARTS: [&str; 3] = ["empty", "laid", "two"];

    /// The options of play, in the order in which they are written. A stock's redeals and
    /// transfers are listed only where the game has them, or they are `offered`.
    pub fn options(&self, offered: &[&str]) -> Vec<(&'static str, OptionValue)> {
        use OptionValue::{Number, Switch, Word};
        let rules = self.rules;
        let redeals = ("redeals", Number(rules.redeals));
        let mut options = match rules.play {
            Play::Rows { piles } => vec![("play", Word("rows")), ("piles", Number(piles)), redeals],
            Play::Stock { piles } if offered.contains(&"redeals") || rules.redeals > 0 => {
                vec![("piles", Number(piles)), redeals]
            }
            Play::Stock { piles } => vec![("piles", Number(piles))],
            Play::Fans { fan, redeal_fan } => vec![
                ("fan", Number(fan)),
                redeals,
                ("redeal_fan", Number(redeal_fan)),
            ],
        };
        if rules.reserve > 0 {
            options.push(("reserve", Number(rules.reserve)));
        }
        if rules.has_fans() || rules.transfers || offered.contains(&"transfers") {
            options.push(("transfers", Switch(rules.transfers)));
        }
        if rules.keep_starts && rules.transfers {
            options.push(("keep_starts", Switch(true)));
        }
        if self.sequences.steps().is_empty() {
            options.push(("start", Word(Self::STARTS[usize::from(self.laid)])));
        }
        options
    }

    /// Checks the limits that a table's fixed arrays rely on.
    pub fn check(&self) -> Result<(), BadGame> {
        let sequences = self.sequences.expand();
        let foundations = sequences.len();
        if !(1..=MAX_FOUNDATIONS).contains(&foundations) {
            return Err(BadGame::Foundations(foundations));
        }
        if let Some(f) = sequences.iter().position(Vec::is_empty) {
            return Err(BadGame::EmptyFoundation(f));
        }
        let cards: usize = sequences.iter().map(Vec::len).sum();
        if cards > MAX_CARDS {
            return Err(BadGame::Cards(cards));
        }
        let laid = usize::from(self.laid);
        if let Some(f) = sequences.iter().position(|cards| cards.len() < laid) {
            return Err(BadGame::ShortFoundation(f));
        }
        let dealt = cards - laid * foundations;
        if dealt == 0 {
            let start = Self::STARTS[laid];
            return Err(BadGame::NothingToDeal { start });
        }
        if self.rules.keep_starts && laid == 0 {
            return Err(BadGame::NoStartsToKeep);
        }
        // Cards that start a foundation may come before the reserve is full.
        let most = dealt.saturating_sub(if laid == 0 { foundations } else { 0 });
        if usize::from(self.rules.reserve) > most {
            return Err(BadGame::Reserve(most));
        }
        if let Play::Stock { piles } | Play::Rows { piles } = self.rules.play
            && usize::from(piles) + usize::from(self.rules.reserve > 0) > MAX_WASTE_PILES
        {
            return Err(BadGame::PilesAndReserve);
        }
        if let Play::Fans { fan, redeal_fan } = self.rules.play {
            let redeal = (self.rules.redeals > 0).then_some(("redeal_fan", redeal_fan));
            for (option, fan) in redeal.into_iter().chain([("fan", fan)]) {
                let fans = dealt.div_ceil(fan.into());
                if fans > MAX_PILES {
                    return Err(BadGame::Fans { option, fan, fans });
                }
            }
        }
        Ok(())
    }
}
