//! Reads a position's line, exactly as sumitaire writes it, and the rules that its first word names.

use rustc_hash::FxHashMap;

const CALCULATION: &str = "foundations=A23456789TJQK/2468TQA3579JK/369Q258JA47TK/48Q37J26TA59K";
const PLAIN: &str = "foundations=A23456789TJQK/A23456789TJQK/A23456789TJQK/A23456789TJQK";
const CHAIN: &str = "play=fans,transfers=on";

/// Each game's foundations and play. Options that only shape the deal do not matter here.
const GAMES: [(&str, &str, &str); 14] = [
    ("calculation", CALCULATION, "play=stock,piles=4"),
    ("hopscotch", CALCULATION, "play=stock,piles=4"),
    ("betsy-ross", CALCULATION, "play=stock,piles=1"),
    ("sir-tommy", PLAIN, "play=stock,piles=4"),
    ("auld-lang-syne", PLAIN, "play=rows,piles=4"),
    ("tam-o-shanter", PLAIN, "play=rows,piles=4"),
    ("old-fashioned", PLAIN, "play=rows,piles=6"),
    ("acquaintance", PLAIN, "play=rows,piles=4"),
    ("one234", "steps=1/2/3/4", "play=fans,keep_starts=on"),
    (
        "short-chain",
        "operation=add,starts=18/34/92/76,length=9",
        CHAIN,
    ),
    (
        "long-chain",
        "operation=add,starts=23/41/87/69,length=15",
        CHAIN,
    ),
    (
        "short-chain-subtraction",
        "operation=subtract,starts=12/36/98/74,length=9",
        CHAIN,
    ),
    ("custom", "", ""),
    ("chain", "", ""),
];
const MOST_CARDS: usize = 64;

/// How cards come into play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Play {
    /// The stock's top card goes to a foundation or to any pile.
    Stock,
    /// The stock is dealt a row at a time, one card on each pile.
    Rows,
    /// There is no stock.
    Fans,
}

/// The cards and the rules. A rank is its character, with `1` for an ace.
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
    /// From its top card.
    pub(crate) stock: Vec<u8>,
}

const RANKS: &[u8; 14] = b"0123456789TJQK";

fn value(rank: u8) -> Option<usize> {
    RANKS.iter().position(|&other| other == rank)
}

/// Lists of cards, as in `K7/-/9`.
fn lists(text: &str) -> Option<Vec<Vec<u8>>> {
    let text = text.replace('A', "1").replace(['-', '.'], "");
    let lists = Vec::from_iter(text.split('/').map(Vec::from));
    lists
        .iter()
        .flatten()
        .all(|rank| RANKS.contains(rank))
        .then_some(lists)
}

type Fields<'a> = FxHashMap<&'a str, &'a str>;

/// The foundations in full, from a game's options and the starting cards in a position's fields.
fn sequences(options: &Fields, fields: &Fields) -> Option<Vec<Vec<u8>>> {
    if let Some(listed) = options.get("foundations") {
        return lists(listed);
    }
    let mut sequences = Vec::new();
    if let Some(steps) = options.get("steps") {
        let starts = lists(fields.get("starts")?)?.concat();
        for (f, step) in steps.split('/').enumerate() {
            let (start, step) = (
                value(*starts.get(f)?)?,
                usize::from(step.parse::<u8>().ok()?),
            );
            sequences.push(
                (0..13)
                    .map(|i| RANKS[(start + i * step + 12) % 13 + 1])
                    .collect(),
            );
        }
        return Some(sequences);
    }
    let length = usize::from(options.get("length")?.parse::<u8>().ok()?);
    for mut chain in lists(options.get("starts")?)? {
        while chain.len() < length {
            let [a, b] = *chain.last_chunk()?;
            chain.push(match *options.get("operation")? {
                "add" => RANKS[(value(a)? + value(b)?) % 10],
                "subtract" => RANKS[(value(a)? + 20 - value(b)?) % 10],
                _ => return None,
            });
        }
        sequences.push(chain);
    }
    Some(sequences)
}

impl Position {
    /// `None` unless the line is a position of a known game, with all its cards and no others.
    pub fn read(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        let game = words.next()?;
        let (name, given) = game.split_once(':').unwrap_or((game, ""));
        let (_, foundations, play) = GAMES.iter().find(|game| game.0 == name)?;
        let options = [*foundations, play, given]
            .into_iter()
            .flat_map(|part| part.split_terminator(','));
        let options: Fields = options
            .map(|option| option.split_once('='))
            .collect::<Option<_>>()?;
        words.next().filter(|&version| version == "v1")?;
        let fields: Fields = words
            .map(|field| field.split_once('='))
            .collect::<Option<_>>()?;

        let play = match *options.get("play")? {
            "stock" => Play::Stock,
            "rows" => Play::Rows,
            "fans" => Play::Fans,
            _ => return None,
        };
        let sequences = sequences(&options, &fields)?;
        let built = lists(fields.get("foundations")?)?;
        let piles = lists(fields.get("piles").or(fields.get("fans"))?)?;
        let (mut stock, mut redeals) = (Vec::new(), 0);
        if play != Play::Fans {
            stock = lists(fields.get("stock")?)?.concat();
            redeals = fields
                .get("redeals_left")
                .map_or(Some(0), |left| left.parse().ok())?;
            options
                .get("piles")?
                .parse()
                .ok()
                .filter(|&count| piles.len() == count)?;
        }
        let mut cards = [built.concat(), piles.concat(), stock.clone()].concat();
        let mut deck = sequences.concat();
        cards.sort_unstable();
        deck.sort_unstable();
        let in_order = built.len() == sequences.len()
            && sequences
                .iter()
                .zip(&built)
                .all(|(sequence, built)| sequence.starts_with(built));
        let small = deck.len().max(piles.len()).max(built.len()) <= MOST_CARDS && redeals <= 3;
        (cards == deck && in_order && small).then(|| Self {
            play,
            transfers: play == Play::Fans && options.get("transfers") == Some(&"on"),
            kept: usize::from(options.get("keep_starts") == Some(&"on")),
            redeals,
            sequences,
            heights: built.iter().map(Vec::len).collect(),
            piles,
            stock,
        })
    }

    /// What each foundation still needs.
    pub(crate) fn needs(&self) -> Vec<&[u8]> {
        let both = self.sequences.iter().zip(&self.heights);
        both.map(|(sequence, &height)| &sequence[height..])
            .collect()
    }
}
