//! The built-in games. Each is a name for a spelling that any user could write.

pub(super) struct Builtin {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub description: &'static str,
    pub definition: &'static str,
    /// The options that a user may change.
    pub options: &'static [&'static str],
}

const CALCULATION: &str =
    "custom:foundations=A23456789TJQK/2468TQA3579JK/369Q258JA47TK/48Q37J26TA59K,start=laid";
const STOCK_OPTIONS: &[&str] = &["piles", "start"];
const FAN_OPTIONS: &[&str] = &["fan", "redeals", "redeal_fan", "transfers"];

pub(super) static ALL: [Builtin; 7] = [
    Builtin {
        name: "calculation",
        aliases: &["broken-intervals", "progression"],
        description: "Build four foundations by ones, twos, threes and fours, from a stock and waste piles.",
        definition: CALCULATION,
        options: STOCK_OPTIONS,
    },
    Builtin {
        name: "short-chain",
        aliases: &["short-chain-solitaire"],
        description: "Build four columns of nine from open fans; each card is the sum of the two before it.",
        definition: "chain:operation=add,starts=18/34/92/76,length=9",
        options: FAN_OPTIONS,
    },
    Builtin {
        name: "hopscotch",
        aliases: &[],
        description: "Calculation's rules, with other deals for PySolFC's game numbers.",
        definition: CALCULATION,
        options: STOCK_OPTIONS,
    },
    Builtin {
        name: "sir-tommy",
        aliases: &[],
        description: "Build four foundations from ace to king, from a stock and waste piles.",
        definition: "custom:foundations=A23456789TJQK/A23456789TJQK/A23456789TJQK/A23456789TJQK",
        options: STOCK_OPTIONS,
    },
    Builtin {
        name: "one234",
        aliases: &[],
        description: "Build by ones, twos, threes and fours on any four cards, from eight open piles.",
        definition: "custom:steps=1/2/3/4,play=fans,fan=6,redeals=0,transfers=off",
        options: &[],
    },
    Builtin {
        name: "long-chain",
        aliases: &["long-chain-solitaire"],
        description: "Short Chain's moves with four columns of fifteen, zeros included.",
        definition: "chain:operation=add,starts=23/41/87/69,length=15",
        options: FAN_OPTIONS,
    },
    Builtin {
        name: "short-chain-subtraction",
        aliases: &[],
        description: "Short Chain's moves; each card is the one two before it minus the one before it.",
        definition: "chain:operation=subtract,starts=12/36/98/74,length=9",
        options: FAN_OPTIONS,
    },
];
