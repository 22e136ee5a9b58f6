//! A position's typed parts, and the one check that they can lie so.

use crate::error::{BadSetup, Cause};
use crate::rules::{Piles, Play, counts};
use crate::{Error, Game, Layout, Position, Rank, Rules, Table, View};

/// What is known of the stock.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stock {
    /// Every card, the next one first. A game with fans has an empty stock.
    Known(Vec<Rank>),
    /// The top card if it has been turned, and any after it that the player has peeked at. Under
    /// them lie all the cards that are nowhere else, in an order that is left out.
    Hidden(Vec<Rank>),
}

impl Default for Stock {
    fn default() -> Self {
        Self::Known(Vec::new())
    }
}

/// The parts of a position, not yet checked. Text, lists and JSON are all ways to fill one in.
///
/// ```
/// use sumitaire::position::Stock;
/// use sumitaire::{Game, Rank, Setup};
///
/// let mut setup = Setup::default();
/// setup.piles = vec![vec![Rank::new(13).unwrap()]];
/// setup.stock = Stock::Hidden(vec![Rank::new(7).unwrap()]);
/// let position = setup.position(&"calculation".parse::<Game>()?)?;
/// assert_eq!(position.to_string(), "calculation v1 foundations=A/2/3/4 piles=K/-/-/- stock=7?");
/// # Ok::<(), sumitaire::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// For each foundation, all its cards or its top card alone. If none is listed, they are as the game starts.
    pub foundations: Vec<Vec<Rank>>,
    /// The first card of each foundation. It is needed only where the deal decides it and `foundations` leaves it out.
    pub starts: Vec<Rank>,
    /// The piles or fans, each with its bottom card first. Empty ones may be left off the end.
    pub piles: Vec<Vec<Rank>>,
    /// The reserve, bottom card first. A game that has one needs it, even if it is empty.
    pub reserve: Option<Vec<Rank>>,
    /// The stock.
    pub stock: Stock,
    /// How many redeals are left; by default, all that the game allows.
    pub redeals_left: Option<u8>,
    /// The seed of the next reshuffle. Without one, the cards in the fans decide it.
    pub shuffle: Option<u64>,
}

impl Setup {
    /// The position that these parts make in `game`.
    ///
    /// # Errors
    ///
    /// If the cards cannot lie so, or could mean two positions.
    pub fn position(&self, game: &Game) -> Result<Position, Error> {
        self.check(game)
            .map_err(|why| Cause::Setup(game.clone(), why).into())
    }

    fn check(&self, game: &Game) -> Result<Position, BadSetup> {
        let mut layout = *game.blank();
        self.build_foundations(game, &mut layout)?;
        let (stock, known) = match &self.stock {
            Stock::Known(cards) => (&cards[..], true),
            Stock::Hidden(top) => (&top[..], false),
        };
        if !game.has_stock() && self.stock != Stock::default() {
            return Err(BadSetup::Stock);
        }
        if layout.rules().deals_rows() && !known && !stock.is_empty() {
            return Err(BadSetup::NoFaceUp);
        }
        match self.redeals_left {
            Some(left) if left > layout.redeals_left => return Err(BadSetup::Redeals(left)),
            left => layout.redeals_left = left.unwrap_or(layout.redeals_left),
        }

        let reserve = match (self.reserve.as_deref(), usize::from(game.rules().reserve)) {
            (Some(cards), most) if cards.len() > most => {
                return Err(BadSetup::Reserve(cards.len()));
            }
            (_, 0) => None,
            (cards, _) => Some(cards.ok_or(BadSetup::NoReserve)?),
        };

        let built = (0..layout.foundation_count()).flat_map(|f| layout.built(f));
        let found: Vec<Rank> = built
            .chain(self.piles.iter().flatten())
            .chain(reserve.unwrap_or_default())
            .chain(stock)
            .copied()
            .collect();
        let (all, listed) = (game.all_cards(), counts(&found));
        let too_many = listed.iter().zip(all).any(|(&listed, all)| listed > all);
        if too_many || known && listed != all {
            return Err(BadSetup::Cards {
                found,
                stock: known.then_some(stock.len()),
            });
        }

        let piles =
            (0..self.count_piles(game)?).map(|j| self.piles.get(j).map_or(&[][..], Vec::as_slice));
        layout.piles = Piles::new(Vec::from_iter(piles.chain(reserve)).into_iter());
        Ok(if known {
            Position::known(game.clone(), Table::new(layout, stock, self.shuffle))
        } else {
            let unseen = std::array::from_fn(|rank| all[rank] - listed[rank]);
            Position::seen(game.clone(), View::new(layout, stock, unseen))
        })
    }

    fn build_foundations(&self, game: &Game, layout: &mut Layout) -> Result<(), BadSetup> {
        let (given, starts, n) = (&self.foundations, &self.starts, layout.foundation_count());
        if given.iter().all(Vec::is_empty) && given.len() < n && game.steps().is_empty() {
            return Ok(());
        }
        if given.len() != n {
            return Err(BadSetup::Foundations(given.len()));
        }
        if !starts.is_empty() && starts.len() != n {
            return Err(BadSetup::Starts(starts.len()));
        }
        // How many of the cards that are laid out can never leave.
        let staying = if game.rules().transfers {
            game.rules().keep_starts.into()
        } else {
            game.blank().height(0)
        };
        for (f, cards) in given.iter().enumerate() {
            if let Some(&step) = game.steps().get(f) {
                let first = starts
                    .get(f)
                    .or(cards.first())
                    .filter(|card| card.get() > 0);
                layout
                    .foundations
                    .restart(f, *first.ok_or(BadSetup::NoStart(f))?, step);
            }
            let first = layout.sequence(f)[0];
            if starts.get(f).is_some_and(|&start| start != first) {
                return Err(BadSetup::WrongStart(f, first));
            }
            let height = height(f, layout.sequence(f), cards)?;
            if height < staying {
                return Err(BadSetup::Unlaid(f, height, layout.sequence(f)[height]));
            }
            layout.foundations.set_height(f, height);
        }
        Ok(())
    }

    /// Checks the number and sizes of the piles, and gives their number with the empty ones.
    fn count_piles(&self, game: &Game) -> Result<usize, BadSetup> {
        let piles = &self.piles;
        let mut room = vec![usize::MAX; game.blank().pile_count()];
        let mut reshuffled = false;
        let Rules { play, redeals, .. } = game.rules();
        if let Play::Fans { redeal_fan, .. } = play {
            room = game.blank().piles().map(<[Rank]>::len).collect();
            let small = redeals > 0 && piles.iter().all(|pile| pile.len() <= redeal_fan.into());
            if self.redeals_left.is_none() && small && piles.len() != room.len() {
                return Err(BadSetup::WhetherReshuffled);
            }
            reshuffled = self.redeals_left.is_some_and(|left| left < redeals);
            if reshuffled {
                let fans = game.deck()[game.steps().len()..].chunks(redeal_fan.into());
                room = fans.map(<[Rank]>::len).take(piles.len().max(1)).collect();
            }
        }
        if piles.len() > room.len() {
            return Err(BadSetup::Piles {
                found: piles.len(),
                most: room.len(),
                reshuffled,
            });
        }
        match (0..piles.len()).find(|&j| piles[j].len() > room[j]) {
            Some(pile) => Err(BadSetup::Overfull {
                pile,
                found: piles[pile].len(),
                most: room[pile],
                reshuffled,
            }),
            None => Ok(room.len()),
        }
    }
}

/// How far foundation `f` is built, from all its cards or from its top card alone.
fn height(f: usize, sequence: &[Rank], cards: &[Rank]) -> Result<usize, BadSetup> {
    if sequence.starts_with(cards) {
        return Ok(cards.len());
    }
    let mut heights = (1..=sequence.len()).filter(|&height| cards == [sequence[height - 1]]);
    match (heights.next(), heights.next()) {
        (Some(height), None) => Ok(height),
        (None, _) => Err(BadSetup::OutOfSequence(f, sequence.into(), cards.into())),
        _ => Err(BadSetup::WhichHeight(f, cards[0])),
    }
}
