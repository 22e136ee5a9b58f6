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
        match self.table() {
            Some(table) => self.packed([table.stock()]),
            None => {
                pack(
                    self.view().face_up().as_slice(),
                    self.game().has_playing_cards(),
                ) + "?"
            }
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

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |index: u8| u16::from(index) + 1;
        match *self {
            Self::StockToFoundation(to) => write!(f, "s-f{}", number(to)),
            Self::Deal => f.write_str("deal"),
            Self::StockToPile(to) => write!(f, "s-p{}", number(to)),
            Self::PileToFoundation { pile, foundation } => {
                write!(f, "p{}-f{}", number(pile), number(foundation))
            }
            Self::ReserveToFoundation(to) => write!(f, "r-f{}", number(to)),
            Self::Transfer { from, to } => write!(f, "f{}-f{}", number(from), number(to)),
            Self::Redeal => f.write_str("redeal"),
        }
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
