//! Writing cards, positions and moves.

use std::fmt;
use std::hint::select_unpredictable;

use super::VERSION;
use crate::{Move, Position, Rank};

const LONGEST_MOVE: usize = "p256-f256".len();

/// Cards as one character each, with `T` for ten, and `A` for one if `aces`.
pub fn pack(cards: &[Rank], aces: bool) -> String {
    symbols(cards, aces).collect()
}

fn symbols(cards: &[Rank], aces: bool) -> impl Iterator<Item = char> {
    let symbols = if aces {
        b"0A23456789TJQK"
    } else {
        b"0123456789TJQK"
    };
    cards.iter().map(|card| char::from(symbols[card.index()]))
}

impl Position {
    fn packed<'a>(&self, piles: impl IntoIterator<Item = &'a [Rank]>) -> String {
        let aces = self.game().has_playing_cards();
        let mut text = String::with_capacity(64);
        for pile in piles {
            text.extend(symbols(pile, aces));
            text.push_str(if pile.is_empty() { "-/" } else { "/" });
        }
        text.pop();
        text
    }

    fn packed_stock(&self) -> String {
        let view = self.view();
        match self.table() {
            Some(table) if view.peeked().is_empty() => self.packed([table.stock()]),
            _ => pack(view.known(), self.game().has_playing_cards()) + "?",
        }
    }

    /// The starting cards, if the deal decides them.
    fn packed_starts(&self) -> Option<String> {
        let starts: Vec<Rank> = (0..self.game().steps().len())
            .map(|f| self.layout().sequence(f)[0])
            .collect();
        (!starts.is_empty()).then(|| self.packed([&starts[..]]))
    }

    /// The stock or the fans in the notation of a deal. Before the first move,
    /// it reads back equal. The cards that were dealt before the stock come first: those that
    /// started foundations, the reserve, and the first row.
    pub fn cards(&self) -> String {
        let (game, layout) = (self.game(), self.layout());
        let mut dealt: Vec<Rank> = Vec::new();
        if game.rules().reserve > 0 && !game.starts_laid() {
            dealt.extend((0..layout.foundation_count()).flat_map(|f| layout.built(f)));
        }
        dealt.extend(layout.reserve());
        dealt.extend(
            layout
                .piles()
                .flatten()
                .filter(|_| game.rules().deals_rows()),
        );
        let cards = match self.packed_stock() {
            _ if !game.has_stock() => self.packed(layout.piles()),
            stock if stock == "-" => self.packed([&dealt[..]]),
            stock => pack(&dealt, game.has_playing_cards()) + &stock,
        };
        self.packed_starts()
            .map(|starts| starts + "|")
            .unwrap_or_default()
            + &cards
    }
}

impl Move {
    /// Its text as little-endian bytes, and their number. The kinds of move come in no order that a
    /// processor could guess, so they are told apart by tables and not by branches.
    #[inline(always)]
    fn spelled(self) -> (u128, usize) {
        const fn word(text: &[u8]) -> (u64, usize) {
            let (mut bytes, mut index) = (0, 0);
            while index < text.len() {
                bytes |= (text[index] as u64) << (8 * index);
                index += 1;
            }
            (bytes, text.len())
        }
        /// Each index as a person counts it, and then nothing.
        static NUMBERS: [(u32, u8); 257] = {
            let (mut numbers, mut index) = ([(0, 0); 257], 0);
            while index < 256 {
                let mut left = index as u32 + 1;
                while left > 0 {
                    let (digits, count) = numbers[index];
                    numbers[index] = (digits << 8 | (b'0' as u32 + left % 10), count + 1);
                    left /= 10;
                }
                index += 1;
            }
            numbers
        };
        const NONE: usize = 256;
        /// What stands before each of a move's two numbers.
        static WORDS: [[(u64, usize); 2]; 7] = [
            [word(b"s-f"), word(b"")],
            [word(b"s-p"), word(b"")],
            [word(b"deal"), word(b"")],
            [word(b"p"), word(b"-f")],
            [word(b"r-f"), word(b"")],
            [word(b"f"), word(b"-f")],
            [word(b"redeal"), word(b"")],
        ];
        let kind = match self {
            Self::StockToFoundation(_) => 0,
            Self::StockToPile(_) => 1,
            Self::Deal => 2,
            Self::PileToFoundation { .. } => 3,
            Self::ReserveToFoundation(_) => 4,
            Self::Transfer { .. } => 5,
            Self::Redeal => 6,
        };
        let first = match self {
            Self::StockToFoundation(first)
            | Self::StockToPile(first)
            | Self::ReserveToFoundation(first)
            | Self::PileToFoundation { pile: first, .. }
            | Self::Transfer { from: first, .. } => first.into(),
            Self::Deal | Self::Redeal => NONE,
        };
        let second = match self {
            Self::PileToFoundation { foundation: to, .. } | Self::Transfer { to, .. } => to,
            _ => 0,
        };
        let second = select_unpredictable(WORDS[kind][1].1 > 0, second.into(), NONE);
        let half = |(word, length): (u64, usize), (digits, count): (u32, u8)| {
            (
                word | u64::from(digits) << (8 * length),
                length + usize::from(count),
            )
        };
        let (head, tail) = (
            half(WORDS[kind][0], NUMBERS[first]),
            half(WORDS[kind][1], NUMBERS[second]),
        );
        (
            u128::from(head.0) | u128::from(tail.0) << (8 * (head.1 % 8)),
            head.1 + tail.1,
        )
    }
}

/// Appends the texts of moves, which are ASCII, with `between` between them.
///
/// ```
/// use sumitaire::Move;
///
/// let moves = [Move::StockToPile(0), Move::Transfer { from: 11, to: 255 }, Move::Redeal];
/// let mut text = Vec::new();
/// sumitaire::notation::write_moves(&moves, b", ", &mut text);
/// assert_eq!(text, b"s-p1, f12-f256, redeal");
/// ```
#[inline]
pub fn write_moves<const N: usize>(moves: &[Move], between: &[u8; N], text: &mut Vec<u8>) {
    let (start, mut end) = (text.len(), text.len());
    text.resize(
        start + moves.len() * (LONGEST_MOVE + N) + size_of::<u128>(),
        0,
    );
    for mv in moves {
        let (bytes, length) = mv.spelled();
        text[end..][..size_of::<u128>()].copy_from_slice(&bytes.to_le_bytes());
        text[end + length..][..N].copy_from_slice(between);
        end += length + N;
    }
    text.truncate(end.saturating_sub(N).max(start));
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bytes, length) = self.spelled();
        f.write_str(str::from_utf8(&bytes.to_le_bytes()[..length]).or(Err(fmt::Error))?)
    }
}

/// One line that names the game and reads back equal.
///
/// ```
/// let line = "calculation v1 foundations=A23/2/3/4 piles=K7/-/-/- stock=J?";
/// assert_eq!(line.parse::<sumitaire::Position>()?.to_string(), line);
/// # Ok::<(), sumitaire::Error>(())
/// ```
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, layout) = (self.game(), self.layout());
        write!(f, "{game} {VERSION}")?;
        if let Some(starts) = self.packed_starts() {
            write!(f, " starts={starts}")?;
        }
        let built = (0..layout.foundation_count()).map(|f| layout.built(f));
        write!(
            f,
            " foundations={} {}s={}",
            self.packed(built),
            game.pile_word(),
            self.packed(layout.piles())
        )?;
        if game.rules().reserve > 0 {
            write!(f, " reserve={}", self.packed([layout.reserve()]))?;
        }
        if game.has_stock() {
            write!(f, " stock={}", self.packed_stock())?;
        }
        if game.blank().redeals_left() > 0 {
            write!(f, " redeals_left={}", layout.redeals_left())?;
        }
        match self.table().and_then(|table| table.seed) {
            Some(seed) => write!(f, " shuffle={seed:016x}"),
            None => Ok(()),
        }
    }
}
