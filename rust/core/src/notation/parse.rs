//! Reading the lines that we write, and no others.

use std::str::FromStr;

use super::{VERSION, quote};
use crate::advice::Grade;
use crate::position::{Step, Stock};
use crate::{Error, ErrorKind, Game, Move, Player, Position, Rank, Setup};

fn unreadable(text: &str, what: &str) -> Error {
    let words = format!("{} is not {what}", quote(text));
    Error::new(ErrorKind::Unreadable, words)
}

impl Rank {
    /// The card that one character stands for: a digit, or `A`, `T`, `J`, `Q` or `K`.
    #[inline]
    pub const fn from_symbol(symbol: u8) -> Option<Self> {
        // A match would be mispredicted at nearly every card of a deal.
        const VALUES: [u8; 256] = {
            let (mut values, mut value) = ([u8::MAX; 256], 0);
            while value < Rank::COUNT {
                values[b"0123456789TJQK"[value] as usize] = value as u8;
                value += 1;
            }
            values[b'A' as usize] = 1;
            values
        };
        Self::new(VALUES[symbol as usize])
    }
}

/// Packed cards, or `-` for none.
fn cards(text: &str) -> Result<Vec<Rank>, Error> {
    let symbols = if text == "-" { "" } else { text };
    let cards: Option<_> = symbols.bytes().map(Rank::from_symbol).collect();
    cards.ok_or_else(|| unreadable(text, "a run of cards, such as K7"))
}

/// Runs of cards with `/` between them.
pub(crate) fn lists(text: &str) -> Result<Vec<Vec<Rank>>, Error> {
    text.split('/').map(cards).collect()
}

impl Game {
    /// Reads a deal as [`Position::cards`] writes it.
    ///
    /// # Errors
    ///
    /// If the text is written otherwise, or these are not the game's cards.
    pub fn parse(&self, text: &str) -> Result<Position, Error> {
        let deal = self.deal_cards(&lists(&text.replace('|', "/"))?.concat())?;
        if self.has_stock() || deal.cards() == text {
            return Ok(deal);
        }
        Err(unreadable(text, "parted into fans as the game deals them"))
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Some((name, options)) = text.split_once(':') else {
            return Self::with_options(text, &[]);
        };
        let options: Option<Vec<_>> = options.split(',').map(|o| o.split_once('=')).collect();
        let options = options.ok_or_else(|| unreadable(text, "a game with its options"))?;
        Self::with_options(name, &options)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = || unreadable(text, "a position's line");
        let (game, fields) = text.split_once(' ').ok_or_else(bad)?;
        let mut fields = fields.split(' ').peekable();
        fields.next_if_eq(&VERSION).ok_or_else(bad)?;
        let game: Game = game.parse()?;
        let mut field = |name: &str| {
            let value = fields.peek()?.strip_prefix(name)?.strip_prefix('=')?;
            fields.next().and(Some(value))
        };
        let mut setup = Setup {
            starts: cards(field("starts").unwrap_or_default())?,
            foundations: lists(field("foundations").ok_or_else(bad)?)?,
            piles: lists(field("piles").or_else(|| field("fans")).ok_or_else(bad)?)?,
            reserve: field("reserve").map(cards).transpose()?,
            ..Setup::default()
        };
        if game.has_stock() {
            let stock = field("stock").ok_or_else(bad)?;
            setup.stock = match stock.strip_suffix('?') {
                None => Stock::Known(cards(stock)?),
                Some(top) => Stock::Hidden(cards(top)?),
            };
        }
        if let Some(left) = field("redeals_left") {
            setup.redeals_left = Some(left.parse().map_err(|_| bad())?);
        }
        if let Some(seed) = field("shuffle") {
            let read = u64::from_str_radix(seed, 16).ok();
            setup.shuffle = Some(read.filter(|_| seed.len() == 16).ok_or_else(bad)?);
        }
        match fields.next() {
            None => setup.position(&game),
            Some(_) => Err(bad()),
        }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let place = |text: &str| {
            let (area, number) = text.split_at_checked(1)?;
            let index = u8::try_from(number.parse::<u16>().ok()?.checked_sub(1)?).ok()?;
            Some((area.chars().next()?, index))
        };
        let places = text.split_once('-');
        Ok(
            match places.map(|(from, to)| (from, place(from), place(to))) {
                None if text == "deal" => Self::Deal,
                None if text == "redeal" => Self::Redeal,
                Some(("s", _, Some(('f', to)))) => Self::StockToFoundation(to),
                Some(("r", _, Some(('f', to)))) => Self::ReserveToFoundation(to),
                Some(("s", _, Some(('p', to)))) => Self::StockToPile(to),
                Some((_, Some(('p', pile)), Some(('f', foundation)))) => {
                    Self::PileToFoundation { pile, foundation }
                }
                Some((_, Some(('f', from)), Some(('f', to)))) => Self::Transfer { from, to },
                _ => return Err(unreadable(text, "a move, such as s-p1")),
            },
        )
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once(':') {
            None => text.parse::<Move>().map(Self::from),
            Some((mv, shown)) => Ok(Self::new(mv.parse()?, lists(shown)?, shown.contains('A'))),
        }
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choice("player", name, &Self::ALL, Self::name)
    }
}

impl FromStr for Grade {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choice("grade", name, &Self::ALL, Self::name)
    }
}

fn choice<T: Copy>(
    noun: &str,
    given: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, Error> {
    let mut all = all.iter().copied();
    let names: Vec<_> = all.clone().map(name).collect();
    all.find(|&one| name(one) == given).ok_or_else(|| {
        let (given, names) = (quote(given), names.join(", "));
        let words = format!("there is no {noun} {given}; the {noun}s are {names}");
        Error::new(ErrorKind::BadChoice, words)
    })
}
