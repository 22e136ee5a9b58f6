//! Reads a position's line, exactly as sumitaire writes it, and the rules that its first word names.
//!
//! Nothing is skipped and nothing is assumed. A reader that forgives may take a line for another
//! position than sumitaire does, and would then pass a proof of the wrong one. So each option and
//! field is taken out as it is understood, and a line with anything left over is refused.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

const CALCULATION: &str =
    "foundations=A23456789TJQK/2468TQA3579JK/369Q258JA47TK/48Q37J26TA59K,play=stock";
const PLAIN: &str = "foundations=A23456789TJQK/A23456789TJQK/A23456789TJQK/A23456789TJQK";
const TWO_DECKS: &str = "steps=1/1/1/1/1/1/1/1,start=empty";
const S_PATIENCE: &str = "foundations=789TJQKA/89TJQKA2/9TJQKA23/TJQKA234/JQKA2345/QKA23456/\
    KA234567/A2345678/23456789/3456789T/456789TJ/56789TJQ/6789TJQK";
const FROG: &str = "play=stock,piles=5,reserve=13";
const CHAIN: &str = "play=fans,fan=4,redeals=1,redeal_fan=3,transfers=on";

/// Each game's foundations and play, and the options that may follow its name.
const GAMES: [(&str, [&str; 2], &str); 18] = [
    ("calculation", [CALCULATION, "piles=4"], TRANSFER_OPTIONS),
    ("hopscotch", [CALCULATION, "piles=4"], TRANSFER_OPTIONS),
    ("betsy-ross", [CALCULATION, "piles=1,redeals=2"], "redeals"),
    ("sir-tommy", [PLAIN, "play=stock,piles=4"], "piles,start"),
    ("auld-lang-syne", [PLAIN, "play=rows,piles=4"], ROW_OPTIONS),
    ("tam-o-shanter", [PLAIN, "play=rows,piles=4"], ROW_OPTIONS),
    ("old-fashioned", [PLAIN, "play=rows,piles=6"], ROW_OPTIONS),
    (
        "acquaintance",
        [PLAIN, "play=rows,piles=4,redeals=2"],
        ROW_OPTIONS,
    ),
    (
        "one234",
        ["steps=1/2/3/4", "play=fans,transfers=off,keep_starts=on"],
        "transfers",
    ),
    (
        "short-chain",
        ["operation=add,starts=18/34/92/76,length=9", CHAIN],
        FAN_OPTIONS,
    ),
    (
        "long-chain",
        ["operation=add,starts=23/41/87/69,length=15", CHAIN],
        FAN_OPTIONS,
    ),
    (
        "short-chain-subtraction",
        ["operation=subtract,starts=12/36/98/74,length=9", CHAIN],
        FAN_OPTIONS,
    ),
    (
        "imaginary-thirteen",
        ["steps=1/2/3/4/5/6/7/8,start=laid", "play=stock,piles=4"],
        TRANSFER_OPTIONS,
    ),
    (
        "numerica-two-decks",
        [TWO_DECKS, "play=stock,piles=6"],
        "piles,start",
    ),
    (
        "s-patience",
        [S_PATIENCE, "play=stock,piles=2"],
        "piles,start",
    ),
    (
        "double-acquaintance",
        [TWO_DECKS, "play=rows,piles=8,redeals=2"],
        ROW_OPTIONS,
    ),
    ("frog", [TWO_DECKS, FROG], "piles"),
    ("fly", [TWO_DECKS, FROG], "piles"),
];
const TRANSFER_OPTIONS: &str = "piles,transfers,start";
const ROW_OPTIONS: &str = "piles,redeals,start";
const FAN_OPTIONS: &str = "fan,redeals,redeal_fan,transfers";
const MOST_CARDS: usize = 104;

/// How cards come into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    /// The stock's top card goes to a foundation or to any pile.
    Stock,
    /// The stock is dealt a row at a time, one card on each pile.
    Rows,
    /// There is no stock.
    Fans,
}

/// The cards and the rules. A rank is its character, with `1` for an ace.
#[derive(Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) play: Play,
    /// Whether a foundation's last card may move to another that needs it.
    pub(crate) transfers: bool,
    /// How many cards of each foundation never move.
    pub(crate) kept: usize,
    /// How often the piles may still be turned over as the stock. A reshuffle of fans is left to
    /// chance, and no part of what is proved.
    pub(crate) redeals: usize,
    pub(crate) sequences: Vec<Vec<u8>>,
    pub(crate) heights: Vec<usize>,
    /// Each from its bottom card.
    pub(crate) piles: Vec<Vec<u8>>,
    /// From its bottom card. It takes no cards, and is left alone by a redeal.
    pub(crate) reserve: Vec<u8>,
    /// From its top card.
    pub(crate) stock: Vec<u8>,
}

const RANKS: &[u8; 14] = b"0123456789TJQK";

fn value(rank: u8) -> Option<usize> {
    RANKS.iter().position(|&other| other == rank)
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn number(text: &str, range: RangeInclusive<usize>) -> Option<usize> {
    range.into_iter().find(|number| number.to_string() == text)
}

fn switch(text: &str) -> Option<bool> {
    require(matches!(text, "on" | "off")).map(|()| text == "on")
}

/// Cards as in `K7`, or `-` for none. A one is written `A` if there are `aces`, and else `1`.
fn cards(text: &str, aces: bool) -> Option<Vec<u8>> {
    if text == "-" {
        return Some(Vec::new());
    }
    require(!text.is_empty() && !text.contains(if aces { '1' } else { 'A' }))?;
    let cards = Vec::from(text.replace('A', "1"));
    require(cards.iter().all(|rank| RANKS.contains(rank))).map(|()| cards)
}

/// Lists of cards, as in `K7/-/9`.
fn lists(text: &str, aces: bool) -> Option<Vec<Vec<u8>>> {
    text.split('/').map(|list| cards(list, aces)).collect()
}

type Fields<'a> = FxHashMap<&'a str, &'a str>;

/// Parts such as `piles=3`, of which no two have one name.
fn fields<'a>(parts: impl Iterator<Item = &'a str>) -> Option<Fields<'a>> {
    let mut fields = Fields::default();
    for part in parts {
        let (name, value) = part.split_once('=')?;
        require(fields.insert(name, value).is_none())?;
    }
    Some(fields)
}

/// Every option of a game, those that its name stands for included.
fn options(game: &str) -> Option<Fields<'_>> {
    let (name, given) = match game.split_once(':') {
        Some((name, given)) => (name, fields(given.split(','))?),
        None => (game, Fields::default()),
    };
    if matches!(name, "custom" | "chain") {
        return require(given.contains_key("operation") == (name == "chain")).map(|()| given);
    }
    let (_, rules, offered) = GAMES.iter().find(|game| game.0 == name)?;
    let is_offered = |option: &&str| offered.split(',').any(|other| other == *option);
    require(given.keys().all(is_offered))?;
    let mut options = fields(rules.iter().flat_map(|part| part.split(',')))?;
    options.extend(given);
    Some(options)
}

/// The foundations in full, from a game's options and the starting cards in a position's fields.
fn sequences(options: &mut Fields, fields: &mut Fields) -> Option<Vec<Vec<u8>>> {
    if let Some(listed) = options.remove("foundations") {
        // Here a 1 and a 0 would be a ten, so a list that has them together has dots throughout.
        let list = |list: &str| {
            let dotted = list.split('.').all(|card| card.len() == 1);
            require(dotted || !list.contains('.') && !list.contains("10"))?;
            cards(
                &list.replace('.', ""),
                listed.contains(['T', 'J', 'Q', 'K']),
            )
        };
        return listed.split('/').map(list).collect();
    }
    if let Some(steps) = options.remove("steps") {
        return stepped(steps, options, fields);
    }
    let length = number(options.remove("length")?, 2..=MOST_CARDS)?;
    let operation = options.remove("operation")?;
    require(matches!(operation, "add" | "subtract"))?;
    let mut chains = lists(options.remove("starts")?, false)?;
    for chain in &mut chains {
        require(chain.len() == 2 && chain.iter().all(u8::is_ascii_digit))?;
        for last in 1..length - 1 {
            let (a, b) = (value(chain[last - 1])?, value(chain[last])?);
            chain.push(
                RANKS[if operation == "add" {
                    a + b
                } else {
                    a + 10 - b
                } % 10],
            );
        }
    }
    Some(chains)
}

/// Foundations that go up by `steps`. With the option `start`, each begins with its step.
fn stepped(steps: &str, options: &mut Fields, fields: &mut Fields) -> Option<Vec<Vec<u8>>> {
    let steps = steps.split('/').map(|step| number(step, 1..=12));
    let steps: Vec<usize> = steps.collect::<Option<_>>()?;
    let (starts, modulus) = if options.contains_key("start") {
        let modulus = options.remove("modulus").unwrap_or("13");
        (steps.clone(), number(modulus, 2..=13)?)
    } else {
        let starts = cards(fields.remove("starts")?, true)?;
        require(starts.len() == steps.len() && !starts.contains(&b'0'))?;
        (starts.into_iter().map(value).collect::<Option<_>>()?, 13)
    };
    let rank = |number: usize| match number % modulus {
        0 if modulus == 13 => b'K',
        rest => RANKS[rest],
    };
    let sequence = |(start, step)| (0..modulus).map(|i| rank(start + i * step)).collect();
    Some(starts.into_iter().zip(steps).map(sequence).collect())
}

/// Takes out the options and the field that only shape a deal or a reshuffle.
fn skip_dealing(play: Play, options: &mut Fields, fields: &mut Fields) -> Option<()> {
    options.remove("name");
    let start = options.remove("start");
    require(matches!(start, None | Some("empty" | "laid" | "two")))?;
    if play == Play::Fans {
        for size in ["fan", "redeal_fan"].map(|name| options.remove(name)) {
            size.map_or(Some(1), |size| number(size, 1..=MOST_CARDS))?;
        }
        let is_seed = |seed: &str| seed.len() == 16 && seed.bytes().all(|b| b.is_ascii_hexdigit());
        require(fields.remove("shuffle").is_none_or(is_seed))?;
    }
    Some(())
}

impl Position {
    /// `None` unless the line is a position of a known game, with all its cards and nothing else.
    pub fn read(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        let mut options = options(words.next()?)?;
        require(words.next()? == "v1")?;
        let mut fields = fields(words)?;

        let play = match options.remove("play")? {
            "stock" => Play::Stock,
            "rows" => Play::Rows,
            "fans" => Play::Fans,
            _ => return None,
        };
        let has_fans = play == Play::Fans && options.contains_key("operation");
        let sequences = sequences(&mut options, &mut fields)?;
        let mut deck = sequences.concat();
        let aces = deck.iter().any(|rank| !rank.is_ascii_digit());
        let built = lists(fields.remove("foundations")?, aces)?;
        let piles = lists(
            fields.remove(if has_fans { "fans" } else { "piles" })?,
            aces,
        )?;
        let mut redeals = number(options.remove("redeals").unwrap_or("0"), 0..=3)?;
        if redeals > 0 {
            redeals = number(fields.remove("redeals_left")?, 0..=redeals)?;
        }
        // Fans always say whether they have transfers, and a stock only if it does.
        let unsaid = (play != Play::Fans).then_some("off");
        let transfers = switch(options.remove("transfers").or(unsaid)?)?;
        let kept = switch(options.remove("keep_starts").unwrap_or("off"))?;
        let (mut stock, mut reserve) = (Vec::new(), Vec::new());
        if play == Play::Fans {
            redeals = 0;
        } else {
            if let Some(size) = options.remove("reserve") {
                reserve = cards(fields.remove("reserve")?, aces)?;
                number(size, reserve.len().max(1)..=MOST_CARDS)?;
            }
            stock = cards(fields.remove("stock")?, aces)?;
            number(options.remove("piles")?, piles.len()..=piles.len())?;
        }
        skip_dealing(play, &mut options, &mut fields)?;
        require(options.is_empty() && fields.is_empty())?;

        let mut cards = [
            built.concat(),
            piles.concat(),
            reserve.clone(),
            stock.clone(),
        ]
        .concat();
        cards.sort_unstable();
        deck.sort_unstable();
        let in_order = built.len() == sequences.len()
            && sequences
                .iter()
                .zip(&built)
                .all(|(sequence, built)| sequence.starts_with(built));
        let small = deck.len().max(piles.len()).max(built.len()) <= MOST_CARDS;
        (cards == deck && in_order && small).then(|| Self {
            play,
            transfers,
            kept: kept.into(),
            redeals,
            sequences,
            heights: built.iter().map(Vec::len).collect(),
            piles,
            reserve,
            stock,
        })
    }

    /// An easier game, in which each card of the stock can go up at any time, and covers none. It
    /// is one of fans: the piles, the reserve, and a fan for each rank that the stock has.
    ///
    /// Any win of this position wins that game too, without its moves from the stock to a pile. A
    /// redeal could bring a buried card to the top, so with one left there is no such game.
    pub fn with_the_stock_to_hand(&self) -> Option<Self> {
        require(self.play != Play::Fans && self.redeals == 0)?;
        let mut stock = self.stock.clone();
        stock.sort_unstable_by_key(|&rank| value(rank));
        let mut piles = self.piles.clone();
        piles.extend((!self.reserve.is_empty()).then(|| self.reserve.clone()));
        piles.extend(stock.chunk_by(u8::eq).map(Vec::from));
        Some(Self {
            play: Play::Fans,
            sequences: self.sequences.clone(),
            heights: self.heights.clone(),
            piles,
            reserve: Vec::new(),
            stock: Vec::new(),
            ..*self
        })
    }

    /// What each foundation still needs.
    pub(crate) fn needs(&self) -> Vec<&[u8]> {
        let both = self.sequences.iter().zip(&self.heights);
        both.map(|(sequence, &height)| &sequence[height..])
            .collect()
    }
}
