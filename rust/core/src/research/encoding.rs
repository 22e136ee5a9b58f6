//! A game's moves and views as numbers. Both layouts are a public contract.

use crate::rules::Play;
use crate::{Game, Move, Rank, View};

/// What an observation holds where there is no card, or none that the player knows.
const NO_CARD: i8 = -1;

/// The action numbers and the observations of one game.
///
/// With F foundations and room for P piles, the actions are, in order:
///
/// ```text
/// redeal, deal, s-f1 .. s-fF, s-p1 .. s-pP, p1-f1 p1-f2 .. pP-fF, f1-f1 f1-f2 .. fF-fF
/// ```
///
/// Every game has all of them, though some are never legal in it. One with a reserve also has
/// `r-f1 .. r-fF`, at the end. An observation has the parts of
/// [`Encoding::parts`], end to end.
#[derive(Clone, Debug)]
pub struct Encoding {
    foundations: usize,
    /// The cards in the longest sequence.
    length: usize,
    /// The most piles or fans, which a reshuffle may raise.
    piles: usize,
    /// The most cards in one of them.
    depth: usize,
    /// The most stock cards whose order a player can know.
    stock: usize,
    reserve: usize,
    actions: Vec<Move>,
}

impl Encoding {
    /// The encoding of a game.
    pub fn new(game: &Game) -> Self {
        let blank = game.blank();
        let (foundations, cards) = (
            blank.foundation_count(),
            game.deck().len() - game.steps().len(),
        );
        let (piles, depth, stock) = match game.rules().play {
            Play::Stock { piles } | Play::Rows { piles } => (
                piles.into(),
                cards,
                if blank.redeals_left() > 0 {
                    cards
                } else {
                    usize::from(!blank.rules().deals_rows())
                },
            ),
            Play::Fans { fan, .. } if blank.redeals_left() == 0 => {
                (blank.pile_count(), fan.into(), 0)
            }
            Play::Fans { fan, redeal_fan } => (
                cards.div_ceil(fan.min(redeal_fan).into()),
                fan.max(redeal_fan).into(),
                0,
            ),
        };
        let (each_foundation, each_pile) = (|| 0..foundations as u8, || 0..piles as u8);
        let builds = |pile| {
            each_foundation().map(move |foundation| Move::PileToFoundation { pile, foundation })
        };
        let transfers = |from| each_foundation().map(move |to| Move::Transfer { from, to });
        let reserve = game.rules().reserve.into();
        let actions = [Move::Redeal, Move::Deal]
            .into_iter()
            .chain(each_foundation().map(Move::StockToFoundation))
            .chain(each_pile().map(Move::StockToPile))
            .chain(each_pile().flat_map(builds))
            .chain(each_foundation().flat_map(transfers))
            .chain(
                each_foundation()
                    .map(Move::ReserveToFoundation)
                    .filter(|_| reserve > 0),
            )
            .collect();
        let length = (0..foundations)
            .map(|f| blank.sequence(f).len())
            .max()
            .unwrap_or(0);
        Self {
            foundations,
            length,
            piles,
            depth,
            stock,
            reserve,
            actions,
        }
    }

    /// The move of each action number.
    pub fn actions(&self) -> &[Move] {
        &self.actions
    }

    /// The number of a move that is legal somewhere in the game.
    #[inline]
    fn number(&self, mv: Move) -> usize {
        let (f, p) = (self.foundations, self.piles);
        match mv {
            Move::Redeal => 0,
            Move::Deal => 1,
            Move::StockToFoundation(to) => 2 + usize::from(to),
            Move::StockToPile(to) => 2 + f + usize::from(to),
            Move::PileToFoundation { pile, foundation } => {
                2 + f + p + usize::from(pile) * f + usize::from(foundation)
            }
            Move::ReserveToFoundation(to) => 2 + f + p + (p + f) * f + usize::from(to),
            Move::Transfer { from, to } => {
                2 + f + p + (p + usize::from(from)) * f + usize::from(to)
            }
        }
    }

    /// The parts of an observation, each with its name, rows and columns. A missing card is -1.
    ///
    /// - `redeals`: how many are left.
    /// - `unseen`: for each rank from 0 to 13, how many are face down in the stock.
    /// - `stock`: the stock's cards that the player knows, the next one first.
    /// - `foundations`: for each, its top card and then the cards that it still needs.
    /// - `piles`: for each, its cards from the top down.
    /// - `reserve`, if the game has one: its cards from the top down.
    pub fn parts(&self) -> Vec<(&'static str, usize, usize)> {
        let mut parts = vec![
            ("redeals", 1, 1),
            ("unseen", 1, Rank::COUNT),
            ("stock", 1, self.stock),
            ("foundations", self.foundations, 1 + self.length),
            ("piles", self.piles, self.depth),
        ];
        parts.extend((self.reserve > 0).then_some(("reserve", 1, self.reserve)));
        parts
    }

    /// How many numbers an observation has.
    pub fn size(&self) -> usize {
        self.parts()
            .iter()
            .map(|(_, rows, columns)| rows * columns)
            .sum()
    }

    /// Writes a view of this game into [`Encoding::size`] bytes, each of which is an `i8`.
    pub fn observe(&self, view: &View, observation: &mut [u8]) {
        fn write<'a>(row: &mut [u8], cards: impl IntoIterator<Item = &'a Rank>) {
            row.iter_mut()
                .zip(cards)
                .for_each(|(cell, card)| *cell = card.get());
        }
        observation.fill(NO_CARD as u8);
        let (counts, rest) = observation.split_at_mut(1 + Rank::COUNT);
        let (stock, rest) = rest.split_at_mut(self.stock);
        let (foundations, piles) = rest.split_at_mut(self.foundations * (1 + self.length));
        counts[0] = view.redeals_left();
        counts[1..].copy_from_slice(&view.face_down());
        let (piles, reserve) = piles.split_at_mut(self.piles * self.depth);
        write(reserve, view.reserve().iter().rev());
        write(stock, view.known());
        for (f, row) in foundations.chunks_exact_mut(1 + self.length).enumerate() {
            write(row, view.built(f).last());
            write(&mut row[1..], view.unbuilt(f));
        }
        for (row, pile) in piles.chunks_exact_mut(self.depth.max(1)).zip(view.piles()) {
            write(row, pile.iter().rev());
        }
    }

    /// Writes a byte for each action: 1 if it is legal in this view of the game, and otherwise 0.
    pub fn mask(&self, view: &View, mask: &mut [u8]) {
        mask.fill(0);
        view.moves()
            .into_iter()
            .for_each(|mv| mask[self.number(mv)] = 1);
    }
}
