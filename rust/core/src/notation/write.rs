//! Writing cards, positions and moves.

use std::fmt;

use super::VERSION;
use crate::{Move, Position, Rank};

/// Cards as one character each, with `T` for ten, and `A` for one if `aces`.
pub fn pack(cards: &[Rank], aces: bool) -> String {
    let symbols = if aces {
        b"0A23456789TJQK"
    } else {
        b"0123456789TJQK"
    };
    cards
        .iter()
        .map(|card| char::from(symbols[card.index()]))
        .collect()
}

impl Position {
    fn packed<'a>(&self, piles: impl IntoIterator<Item = &'a [Rank]>) -> String {
        let aces = self.game().has_playing_cards();
        let packed = piles.into_iter().map(|pile| {
            if pile.is_empty() {
                "-".into()
            } else {
                pack(pile, aces)
            }
        });
        packed.collect::<Vec<_>>().join("/")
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
    /// Appends what `Display` writes, several times as fast.
    #[inline]
    pub fn write_to(self, text: &mut String) {
        let mut place = |sign: &str, index: u8| {
            text.push_str(sign);
            match index {
                ..9 => text.push(char::from(b'1' + index)),
                _ => text.push_str(&(u16::from(index) + 1).to_string()),
            }
        };
        match self {
            Self::StockToFoundation(to) => place("s-f", to),
            Self::StockToPile(to) => place("s-p", to),
            Self::ReserveToFoundation(to) => place("r-f", to),
            Self::PileToFoundation { pile, foundation } => {
                place("p", pile);
                place("-f", foundation);
            }
            Self::Transfer { from, to } => {
                place("f", from);
                place("-f", to);
            }
            Self::Deal => text.push_str("deal"),
            Self::Redeal => text.push_str("redeal"),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write_to(&mut text);
        f.write_str(&text)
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
