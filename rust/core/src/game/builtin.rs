//! The built-in games. Each is a name for a definition that any user could give.

use super::definition::multiples;
use super::{Definition, Operation, Sequences};
use crate::rules::Play;
use crate::{Rank, Rules};

pub(crate) struct Builtin {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub description: &'static str,
    pub definition: fn() -> Definition,
    /// The options that a user may change.
    pub options: &'static [&'static str],
}

/// The options that each kind of play has unless a game says otherwise.
pub(crate) const STOCK_PLAY: Rules = Rules::new(Play::Stock { piles: 4 });
pub(crate) const FAN_PLAY: Rules = Rules {
    redeals: 1,
    transfers: true,
    ..Rules::new(Play::Fans {
        fan: 4,
        redeal_fan: 3,
    })
};

const STOCK_OPTIONS: &[&str] = &["piles", "start"];
const TRANSFER_OPTIONS: &[&str] = &["piles", "transfers", "start"];
const RESERVE_OPTIONS: &[&str] = &["piles"];
const ROW_OPTIONS: &[&str] = &["piles", "redeals", "start"];
const FAN_OPTIONS: &[&str] = &["fan", "redeals", "redeal_fan", "transfers"];

pub(crate) static ALL: [Builtin; 18] = [
    Builtin {
        name: "calculation",
        aliases: &["broken-intervals", "progression"],
        description: "Build four foundations by ones, twos, threes and fours, from a stock and waste piles.",
        definition: || stepped(&[1, 2, 3, 4], 1),
        options: TRANSFER_OPTIONS,
    },
    Builtin {
        name: "short-chain",
        aliases: &[],
        description: "Build four columns of nine from open fans; each card is the sum of the two before it.",
        definition: || chain(Operation::Add, [18, 34, 92, 76], 9),
        options: FAN_OPTIONS,
    },
    Builtin {
        name: "hopscotch",
        aliases: &[],
        description: "Calculation's rules, with other deals for PySolFC's game numbers.",
        definition: || stepped(&[1, 2, 3, 4], 1),
        options: TRANSFER_OPTIONS,
    },
    Builtin {
        name: "sir-tommy",
        aliases: &["numerica", "old-patience", "try-again"],
        description: "Build four foundations from ace to king, from a stock and waste piles.",
        definition: || stepped(&[1; 4], 0),
        options: STOCK_OPTIONS,
    },
    Builtin {
        name: "one234",
        aliases: &["1234", "one-two-three-four"],
        description: "Build by ones, twos, threes and fours on any four cards, from eight open piles.",
        definition: || Definition {
            name: None,
            sequences: Sequences::Steps(vec![1, 2, 3, 4]),
            rules: Rules {
                keep_starts: true,
                ..Rules::new(Play::Fans {
                    fan: 6,
                    redeal_fan: 3,
                })
            },
            laid: 1,
        },
        options: &["transfers"],
    },
    Builtin {
        name: "long-chain",
        aliases: &[],
        description: "Short Chain's moves with four columns of fifteen, zeros included.",
        definition: || chain(Operation::Add, [23, 41, 87, 69], 15),
        options: FAN_OPTIONS,
    },
    Builtin {
        name: "short-chain-subtraction",
        aliases: &[],
        description: "Short Chain's moves; each card is the one two before it minus the one before it.",
        definition: || chain(Operation::Subtract, [12, 36, 98, 74], 9),
        options: FAN_OPTIONS,
    },
    Builtin {
        name: "betsy-ross",
        aliases: &["musical-patience", "fairest", "quadruple-alliance"],
        description: "Build Calculation's foundations from one waste pile, in three passes through the stock.",
        definition: || Definition {
            rules: Rules {
                redeals: 2,
                ..Rules::new(Play::Stock { piles: 1 })
            },
            ..stepped(&[1, 2, 3, 4], 2)
        },
        options: &["redeals"],
    },
    Builtin {
        name: "auld-lang-syne",
        aliases: &[],
        description: "Build on the four aces up to the king, from a stock dealt in rows on four piles.",
        definition: || rows(4, 0, 1),
        options: ROW_OPTIONS,
    },
    Builtin {
        name: "tam-o-shanter",
        aliases: &[],
        description: "Auld Lang Syne with the aces left in the stock.",
        definition: || rows(4, 0, 0),
        options: ROW_OPTIONS,
    },
    Builtin {
        name: "old-fashioned",
        aliases: &[],
        description: "Auld Lang Syne with six piles.",
        definition: || rows(6, 0, 1),
        options: ROW_OPTIONS,
    },
    Builtin {
        name: "acquaintance",
        aliases: &[],
        description: "Auld Lang Syne with three passes: twice, the piles are turned over as a new stock.",
        definition: || rows(4, 2, 1),
        options: ROW_OPTIONS,
    },
    Builtin {
        name: "imaginary-thirteen",
        aliases: &["pythagor"],
        description: "Calculation with two decks: eight foundations, by ones up to eights.",
        definition: || stepped(&[1, 2, 3, 4, 5, 6, 7, 8], 1),
        options: TRANSFER_OPTIONS,
    },
    Builtin {
        name: "numerica-two-decks",
        aliases: &["numerica-2-decks", "numerica-(2-decks)"],
        description: "Sir Tommy with two decks and six piles.",
        definition: || two_decks(Play::Stock { piles: 6 }, 0, 0, 0),
        options: STOCK_OPTIONS,
    },
    Builtin {
        name: "s-patience",
        aliases: &[],
        description: "Build thirteen foundations of eight cards, each by ones, from two decks and two piles.",
        definition: || {
            let run = |first: u8| (first..first + 8).map(Rank::modulo_13).collect();
            Definition {
                name: None,
                sequences: Sequences::Listed((7..20).map(run).collect()),
                rules: Rules::new(Play::Stock { piles: 2 }),
                laid: 1,
            }
        },
        options: STOCK_OPTIONS,
    },
    Builtin {
        name: "double-acquaintance",
        aliases: &[],
        description: "Acquaintance with two decks and eight piles.",
        definition: || two_decks(Play::Rows { piles: 8 }, 2, 0, 1),
        options: ROW_OPTIONS,
    },
    Builtin {
        name: "frog",
        aliases: &[],
        description: "Build eight foundations from ace to king, from two decks, five piles and a reserve of thirteen.",
        definition: || two_decks(Play::Stock { piles: 5 }, 0, 13, 0),
        options: RESERVE_OPTIONS,
    },
    Builtin {
        name: "fly",
        aliases: &[],
        description: "Frog with the eight aces laid out.",
        definition: || two_decks(Play::Stock { piles: 5 }, 0, 13, 1),
        options: RESERVE_OPTIONS,
    },
];

/// A game with a stock, whose foundations go up to the king by these steps.
fn stepped(steps: &[u8], laid: u8) -> Definition {
    Definition {
        name: None,
        sequences: Sequences::Listed(multiples(steps, 13)),
        rules: STOCK_PLAY,
        laid,
    }
}

/// A game whose stock is dealt in rows, and whose four foundations go from the ace to the king.
fn rows(piles: u8, redeals: u8, laid: u8) -> Definition {
    Definition {
        rules: Rules {
            redeals,
            ..Rules::new(Play::Rows { piles })
        },
        ..stepped(&[1; 4], laid)
    }
}

/// A game whose eight foundations go from the ace to the king.
fn two_decks(play: Play, redeals: u8, reserve: u8, laid: u8) -> Definition {
    Definition {
        rules: Rules {
            redeals,
            reserve,
            ..Rules::new(play)
        },
        ..stepped(&[1; 8], laid)
    }
}

/// A game with fans, whose columns start with the two digits of these numbers.
fn chain(operation: Operation, starts: [u8; 4], length: u8) -> Definition {
    let starts = starts
        .map(|start| [start / 10, start].map(Rank::modulo_10))
        .into();
    Definition {
        name: None,
        sequences: Sequences::Chain {
            operation,
            starts,
            length,
        },
        rules: FAN_PLAY,
        laid: 0,
    }
}
