//! Many games played abreast, one in each byte of a vector, by the plainest rule: play what fits.
//!
//! They start from one table and differ in the order of the stock. A card is its rank, and 0 is no
//! card, so a game with a shorter stock than the others is simply dealt none.

use arrayvec::ArrayVec;

use super::stack::Stack;
use crate::model::vectors::{Bytes, Kernel};
use crate::rules::{MAX_CARDS, MAX_FOUNDATIONS, MAX_WASTE_PILES};
use crate::{Layout, Rank};

/// How many games are played at once.
pub(super) const GAMES: usize = 64;
/// A byte for each game.
pub(super) type PerGame = [u8; GAMES];

/// What a complete foundation needs. It is no rank, and not 0.
const NOTHING: u8 = 15;
/// The wait that an empty pile counts as having.
const EMPTY_WAIT: u8 = 12;

/// Gives how far each game falls short at its end, plus how far it did at its last redeal. Only a
/// game that is won before any last redeal gets 0.
pub(super) struct Abreast<'a> {
    pub layout: &'a Layout,
    /// The stock's cards, the next one first.
    pub stock: &'a [PerGame],
    /// Whether the cards that fit now are covered without being played.
    pub deals_first: bool,
}

struct Foundation<B> {
    /// The rank that it needs when so many cards are to come.
    ranks: [u8; MAX_CARDS.next_multiple_of(16)],
    /// How many are to come at the start.
    length: usize,
    /// Its claim to a card when so many are to come. No two foundations have the same, and none has 0.
    claims: [u8; 16],
    to_come: B,
    needs: B,
    claim: B,
}

impl<B: Bytes> Foundation<B> {
    #[inline(always)]
    fn new(cards: &[Rank], index: usize) -> Self {
        let (mut ranks, length, none) = ([NOTHING; _], cards.len(), B::splat(0));
        for (before, card) in cards.iter().enumerate() {
            ranks[length - before] = card.get();
        }
        Self {
            ranks,
            length,
            claims: std::array::from_fn(|to_come| (16 * to_come + 15 - index) as u8),
            to_come: none,
            needs: none,
            claim: none,
        }
    }

    #[inline(always)]
    fn set(&mut self, to_come: B) {
        self.to_come = to_come;
        self.needs = to_come.look_up_far(&self.ranks, self.length);
        self.claim = to_come.min(B::splat(15)).look_up(&self.claims);
    }
}

struct Games<'a, B> {
    layout: &'a Layout,
    foundations: &'a mut [Foundation<B>],
    stacks: &'a mut [Stack<B>],
    stock: Stack<B>,
    /// For each rank, the fewest cards that a foundation needs before it, at the start.
    waits: [u8; 16],
}

impl<B: Bytes> Games<'_, B> {
    /// Sets out the games from the `first` on.
    #[inline(always)]
    fn start(&mut self, stock: &[PerGame], first: usize) {
        for foundation in &mut *self.foundations {
            foundation.set(B::splat(foundation.length as u8));
        }
        for (stack, cards) in self.stacks.iter_mut().zip(self.layout.stacks()) {
            stack.clear();
            for card in cards.iter().rev() {
                stack.underlay(B::splat(card.get()));
            }
        }
        self.stock.clear();
        for card in stock {
            self.stock.underlay(B::load(&card[first..]));
        }
    }

    /// 255 where a foundation needs this card.
    #[inline(always)]
    fn fits(&self, card: B) -> B {
        let mut misfit = B::splat(1);
        for foundation in &*self.foundations {
            misfit = misfit.min(card.xor(foundation.needs));
        }
        misfit.sub(B::splat(1))
    }

    /// Takes the top card of the highest stack that has one that fits.
    #[inline(always)]
    fn lift(&mut self) -> B {
        let [mut card, mut from, mut highest] = [B::splat(0); 3];
        for (number, stack) in (1..).zip(&*self.stacks) {
            let height = stack.height.and(self.fits(stack.top()));
            let is_better = height.exceeds(highest);
            highest = highest.max(height);
            card = is_better.select(stack.top(), card);
            from = is_better.select(B::splat(number), from);
        }
        for (number, stack) in (1..).zip(&mut *self.stacks) {
            stack.pop(from.equals(B::splat(number)));
        }
        card
    }

    /// Gives a card that fits to the foundation with most to come.
    #[inline(always)]
    fn build(&mut self, card: B) {
        let mut best = B::splat(0);
        for foundation in &*self.foundations {
            best = best.max(foundation.claim.and(card.equals(foundation.needs)));
        }
        for foundation in &mut *self.foundations {
            foundation.set(foundation.to_come.add(best.equals(foundation.claim)));
        }
    }

    /// Puts a card on the pile whose top card is needed soonest after it.
    #[inline(always)]
    fn discard(&mut self, card: B) {
        let piles = &mut self.stacks[..self.layout.pile_count()];
        if let [only] = piles {
            return only.push(card);
        }
        let (wait, mut least, mut to) = (card.look_up(&self.waits), B::splat(127), B::splat(0));
        for (number, pile) in (0..).zip(&*piles) {
            // A card that is needed sooner wraps round to a wide gap.
            let gap = pile.top().look_up(&self.waits).sub(wait).and(B::splat(127));
            to = least.exceeds(gap).select(B::splat(number), to);
            least = least.min(gap);
        }
        for (number, pile) in (0..).zip(piles) {
            pile.push(card.and(to.equals(B::splat(number))));
        }
    }

    /// Goes through the stock a card at a time. Each game turns one whenever no other card fits.
    #[inline(always)]
    fn turn_cards(&mut self, covers: bool) {
        if covers && self.layout.pile_count() == 1 {
            self.stacks[0].push(self.stock.top());
            self.stock.pop(B::splat(u8::MAX));
        }
        loop {
            let (face_up, lifted) = (self.stock.top(), self.lift());
            if !lifted.max(face_up).any() {
                return;
            }
            let turns = lifted.equals(B::splat(0));
            let built = face_up.and(self.fits(face_up)).and(turns);
            self.stock.pop(turns);
            self.discard(face_up.and(turns).xor(built));
            self.build(lifted.max(built));
        }
    }

    /// Goes through the stock in rows, which all games deal together.
    #[inline(always)]
    fn deal_rows(&mut self, covers: bool) {
        let piles = self.layout.pile_count();
        for row in usize::from(covers)..=self.stock.cards.len().div_ceil(piles) {
            if row > 0 {
                let cards = self.stock.cards[(row - 1) * piles..].iter().take(piles);
                for (pile, &card) in self.stacks.iter_mut().zip(cards) {
                    pile.push(card);
                }
            }
            while let card = self.lift()
                && card.any()
            {
                self.build(card);
            }
        }
    }

    #[inline(always)]
    fn turn_over(&mut self) {
        self.stock.clear();
        for pile in &mut self.stacks[..self.layout.pile_count()] {
            for &card in &pile.cards {
                self.stock.push(card);
            }
            pile.clear();
        }
    }

    /// The cards still to come, with those of the foundation that is furthest behind counted twice.
    #[inline(always)]
    fn shortfall(&self) -> B {
        let [mut all, mut most] = [B::splat(0); 2];
        for foundation in &*self.foundations {
            (all, most) = (all.add(foundation.to_come), most.max(foundation.to_come));
        }
        all.add(most).min(B::splat(127))
    }
}

impl Kernel for Abreast<'_> {
    type Output = PerGame;

    #[inline(always)]
    fn run<B: Bytes>(self) -> PerGame {
        let layout = self.layout;
        let mut foundations = ArrayVec::<_, MAX_FOUNDATIONS>::new();
        let mut waits = [u8::MAX; 16];
        waits[0] = EMPTY_WAIT;
        for index in 0..layout.foundation_count() {
            let cards = layout.unbuilt(index);
            foundations.push(Foundation::<B>::new(cards, index));
            for (wait, card) in (0..).zip(cards) {
                waits[card.index()] = Ord::min(waits[card.index()], wait);
            }
        }
        let mut stacks: [_; MAX_WASTE_PILES] = std::array::from_fn(|_| Stack::new());
        let mut games = Games {
            layout,
            foundations: &mut foundations,
            stacks: &mut stacks[..layout.stack_count()],
            stock: Stack::new(),
            waits,
        };
        let mut left = [0; GAMES];
        for first in (0..GAMES).step_by(B::WIDTH) {
            games.start(self.stock, first);
            let mut before = B::splat(0);
            for pass in 0..=layout.redeals_left() {
                if pass > 0 {
                    before = games.shortfall();
                    games.turn_over();
                }
                let covers = self.deals_first && pass == 0;
                if layout.rules().deals_rows() && layout.pile_count() > 1 {
                    games.deal_rows(covers);
                } else {
                    games.turn_cards(covers);
                }
            }
            games.shortfall().add(before).store(&mut left[first..]);
        }
        left
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;
    use crate::model::Vectors;
    use crate::players::training::{Kind, draw_game};
    use crate::random::Random;
    use crate::{Game, Move, Table};

    /// The same rule, by the game's own moves.
    fn one_game(mut table: Table) -> u8 {
        let to_come = |table: &Table, f: usize| table.sequence(f).len() - table.height(f);
        let shortfall = |table: &Table| {
            let each = (0..table.foundation_count()).map(|f| to_come(table, f));
            Ord::min(each.clone().sum::<usize>() + each.max().unwrap(), 127) as u8
        };
        let (start, mut before) = (table, 0);
        let wait = |card: Option<&Rank>| {
            let Some(card) = card else { return EMPTY_WAIT };
            let place = |f| start.unbuilt(f).iter().position(|rank| rank == card);
            (0..start.foundation_count())
                .filter_map(place)
                .min()
                .unwrap() as u8
        };
        loop {
            let merit = |&mv: &Move| match (mv, mv.target()) {
                (Move::StockToPile(pile), _) => {
                    let top = wait(table.pile(pile.into()).last());
                    (
                        0,
                        127 - usize::from(top.wrapping_sub(wait(table.stock().first())) & 127),
                        Reverse(0),
                        0,
                    )
                }
                (_, crate::rules::Area::Foundation(f)) => {
                    let stack = table.stack_of(mv.source());
                    let height = stack.map_or(0, |stack| table.pile(stack).len());
                    (
                        1,
                        height,
                        Reverse(stack.unwrap_or(0)),
                        Ord::min(to_come(&table, f), 15),
                    )
                }
                _ => (0, 0, Reverse(0), 0),
            };
            let moves = table.moves().into_iter().filter(|mv| !mv.is_transfer());
            let Some(mv) = moves.rev().max_by_key(merit) else {
                return shortfall(&table) + before;
            };
            if mv == Move::Redeal && table.redeals_left() == 1 {
                before = shortfall(&table);
            }
            table.apply(mv).unwrap();
        }
    }

    #[test]
    fn every_back_end_plays_the_games_that_the_rules_give() {
        let random = &mut Random::new(1);
        let named = [
            "betsy-ross",
            "old-fashioned",
            "double-acquaintance",
            "custom:foundations=A23456789TJQKA23456789TJQK/KQJT98765432A,piles=2,reserve=5,redeals=1",
            "custom:foundations=12345/24135/12345,play=rows,piles=1,redeals=3",
        ];
        let mut games = Vec::from(named.map(|name| name.parse::<Game>().unwrap()));
        games.extend((0..40).map(|_| draw_game(Kind::Dealt, random)));
        for game in games {
            let view = game.deal_table(1).view();
            let tables: [Table; GAMES] = std::array::from_fn(|_| view.draw(random));
            let place = |place| {
                tables
                    .each_ref()
                    .map(|table| Rank::get(table.stock()[place]))
            };
            let stock = &Vec::from_iter((0..view.stock_len()).map(place));
            for vectors in Vectors::available() {
                let (layout, deals_first) = (&*view, false);
                let played = vectors.run(Abreast {
                    layout,
                    stock,
                    deals_first,
                });
                assert_eq!(played, tables.map(one_game), "{game} with {vectors}");
            }
        }
    }
}
