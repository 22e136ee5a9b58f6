//! A position as a formula that every win satisfies.
//!
//! A *slot* is a place on a foundation that is still to be filled. Cards are numbered in the order
//! in which they reach the table: the reserve and then the piles, each from the bottom, and then
//! the stock. A card that goes straight up counts as lying on some pile for no time. Where a single
//! pile is turned over as the new stock, the cards come in the same order in every *pass*. The
//! reserve counts as one more pile, which takes no other cards. Each pass comes to all of it at once.
//!
//! To trust this file, take any win and see that it makes each clause true. The last three kinds
//! of clause, and those of version 2, are true only after the win is rearranged, as their comments say.

use rustc_hash::FxHashMap;

use crate::position::{Play, Position};

/// A variable counted from 1, or its negation.
pub type Literal = i32;
const TRUE: Literal = 1;
const FALSE: Literal = -1;

/// What a variable says of a win.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    /// This slot is filled by this card.
    Fills(usize, usize),
    /// This slot is filled by this card or a later one.
    Late(usize, usize),
    /// This slot is filled before this pass comes to this card, or to where it was.
    Done(usize, usize, usize),
    /// The first slot is filled before the second.
    Before(usize, usize),
    /// This slot's card lies on this pile.
    On(usize, usize),
    /// The cards of these two slots lie on the same pile.
    Share(usize, usize),
}
use Fact::{Before, Done, Fills, Late, On, Share};

/// Clauses over numbered variables.
pub struct Formula {
    /// Each clause holds if one of its literals does.
    pub clauses: Vec<Vec<Literal>>,
    variables: FxHashMap<Fact, Literal>,
    /// Each slot's foundation and rank, foundation by foundation.
    slots: Vec<(usize, u8)>,
    /// Each card's rank, and its pile unless the player has yet to choose one.
    cards: Vec<(u8, Option<usize>)>,
    /// How many cards are in the reserve and on the piles.
    laid: usize,
    passes: usize,
}

impl Formula {
    /// `None` where cards can leave a foundation, or a redeal can change their order.
    pub fn of(position: &Position) -> Option<Self> {
        let Position {
            play,
            piles,
            reserve,
            stock,
            redeals,
            ..
        } = position;
        if position.transfers || *redeals > 0 && (*play, piles.len()) != (Play::Stock, 1) {
            return None;
        }
        let needs = position.needs();
        let slots = (0..needs.len()).flat_map(|f| needs[f].iter().map(move |&rank| (f, rank)));
        let laid = (0..piles.len()).flat_map(|p| piles[p].iter().map(move |&rank| (rank, Some(p))));
        let reserved = reserve.iter().map(|&rank| (rank, Some(piles.len())));
        let laid = reserved.chain(laid);
        let pile_of = |index: usize| (*play == Play::Rows).then(|| index % piles.len());
        let unplayed = (0..stock.len()).map(|index| (stock[index], pile_of(index)));
        let mut formula = Self {
            clauses: vec![vec![TRUE]],
            variables: FxHashMap::default(),
            slots: slots.collect(),
            laid: laid.clone().count(),
            cards: laid.chain(unplayed).collect(),
            passes: redeals + 1,
        };
        formula.match_cards_with_slots();
        formula.fill_in_one_order();
        formula.wait_for_the_stock();
        formula.take_only_top_cards(piles.len() + usize::from(!reserve.is_empty()));
        if !reserve.is_empty() {
            formula.put_nothing_on_the_reserve(piles.len());
        }
        formula.let_the_first_twin_lead(&needs);
        if (*play, *redeals) == (Play::Stock, 0) {
            formula.use_empty_piles_in_order(piles);
            formula.order_equal_neighbours();
        }
        Some(formula)
    }

    /// Adds the clauses of version 2, and says whether there are any. They are for foundations
    /// that have one sequence and are not equally high.
    ///
    /// Once such twins are level, a card can go to either. Let it always go to the one that is the
    /// higher now, or else the first. Then that one is never behind.
    pub fn let_the_higher_twin_lead(&mut self, position: &Position) -> bool {
        let (needs, before) = (position.needs(), self.clauses.len());
        let end = |f: usize| needs[..=f].iter().map(|need| need.len()).sum::<usize>();
        for (high, sequence) in position.sequences.iter().enumerate() {
            for low in (0..needs.len()).filter(|&low| position.sequences[low] == *sequence) {
                if needs[high].len() < needs[low].len() {
                    for left in 1..=needs[high].len() {
                        self.rule(&[], &[Before(end(high) - left, end(low) - left)]);
                    }
                }
            }
        }
        self.clauses.len() > before
    }

    /// How many variables there are.
    pub fn variables(&self) -> usize {
        self.variables.len() + 1
    }

    /// The literal that says `fact`, which is a constant where the position settles it.
    fn is(&mut self, fact: Fact) -> Literal {
        let fact = match fact {
            Late(slot, card) => match self.cards_for(slot).iter().find(|&&other| other >= card) {
                None => return FALSE,
                Some(&next) if next == self.cards_for(slot)[0] => return TRUE,
                Some(&next) => Late(slot, next),
            },
            Done(_, pass, _) if pass == self.passes => return TRUE,
            Done(_, 0, card) if card < self.laid.max(1) => return FALSE,
            Done(slot, pass, card) if card == self.cards.len() => {
                return self.is(Done(slot, pass + 1, 0));
            }
            // Nothing is played while a row is dealt, or while a pass comes to the reserve.
            Done(slot, pass, card) if card > 0 && self.cards[card].1 > Some(0) => {
                return self.is(Done(slot, pass, card - 1));
            }
            Before(a, b) if a > b => return -self.is(Before(b, a)),
            Before(a, b) if self.together(a, b) => return TRUE,
            Share(a, b) => Share(a.min(b), a.max(b)),
            fact => fact,
        };
        let next = self.variables() as Literal + 1;
        *self.variables.entry(fact).or_insert(next)
    }

    /// Adds that if all of `given` hold, then so does one of `then`.
    fn rule(&mut self, given: &[Fact], then: &[Fact]) {
        let mut clause: Vec<Literal> = given.iter().map(|&fact| -self.is(fact)).collect();
        clause.extend(then.iter().map(|&fact| self.is(fact)));
        clause.retain(|&literal| literal != FALSE);
        if !clause
            .iter()
            .any(|&literal| literal == TRUE || clause.contains(&-literal))
        {
            self.clauses.push(clause);
        }
    }

    fn exactly_one(&mut self, facts: &[Fact]) {
        self.rule(&[], facts);
        for (index, &one) in facts.iter().enumerate() {
            facts[..index]
                .iter()
                .for_each(|&other| self.rule(&[one, other], &[]));
        }
    }

    fn together(&self, a: usize, b: usize) -> bool {
        self.slots[a].0 == self.slots[b].0
    }

    fn cards_for(&self, slot: usize) -> Vec<usize> {
        (0..self.cards.len())
            .filter(|&card| self.cards[card].0 == self.slots[slot].1)
            .collect()
    }

    fn slots_for(&self, card: usize) -> Vec<usize> {
        (0..self.slots.len())
            .filter(|&slot| self.cards[card].0 == self.slots[slot].1)
            .collect()
    }

    /// Each card fills one slot of its rank, and `Late` means what it says.
    fn match_cards_with_slots(&mut self) {
        for card in 0..self.cards.len() {
            let slots = self.slots_for(card);
            self.exactly_one(&Vec::from_iter(slots.iter().map(|&slot| Fills(slot, card))));
            for slot in slots {
                let (this, later) = (Late(slot, card), Late(slot, card + 1));
                self.rule(&[later], &[this]);
                self.rule(&[Fills(slot, card)], &[this]);
                self.rule(&[Fills(slot, card), later], &[]);
                self.rule(&[this], &[Fills(slot, card), later]);
            }
        }
    }

    /// `Before` has no cycles.
    fn fill_in_one_order(&mut self) {
        let count = self.slots.len();
        for a in 0..count {
            for b in 0..count {
                if self.together(a, b) {
                    continue;
                }
                if a > 0 && self.together(a - 1, a) {
                    self.rule(&[Before(a, b)], &[Before(a - 1, b)]);
                }
                for c in a + 1..count {
                    if a < b && !self.together(a, c) && !self.together(b, c) {
                        self.rule(&[Before(a, b), Before(b, c), Before(c, a)], &[]);
                    }
                }
            }
        }
    }

    /// `Done` agrees with `Before`, and no card is used before its pass has come to it.
    fn wait_for_the_stock(&mut self) {
        let count = self.slots.len();
        for (slot, pass) in (0..count)
            .flat_map(|slot| (0..self.passes).map(move |pass| (slot, pass)))
            .collect::<Vec<_>>()
        {
            for other in (0..count).filter(|&other| other != slot) {
                self.rule(
                    &[Done(slot, pass, 0), Before(other, slot)],
                    &[Done(other, pass, 0)],
                );
            }
            for card in 0..count {
                let done = Done(slot, pass, card);
                self.rule(&[done], &[Done(slot, pass, card + 1)]);
                self.rule(&[done, Late(slot, card)], &[Done(slot, pass, 0)]);
                if slot > 0 && self.together(slot - 1, slot) {
                    self.rule(&[done], &[Done(slot - 1, pass, card)]);
                }
                for other in self.slots_for(card) {
                    if !self.together(slot, other) {
                        let given = [done, Before(other, slot), Late(other, card)];
                        self.rule(&given, &[Done(other, pass, 0)]);
                    }
                }
            }
        }
    }

    /// Of two cards of one pile, the first to go up lay on the other, or left before the other came.
    fn take_only_top_cards(&mut self, piles: usize) {
        for b in 0..self.slots.len() {
            self.exactly_one(&Vec::from_iter((0..piles).map(|pile| On(b, pile))));
            for a in 0..b {
                (0..piles).for_each(|pile| self.rule(&[On(a, pile), On(b, pile)], &[Share(a, b)]));
            }
            for card in self.cards_for(b) {
                if let Some(pile) = self.cards[card].1 {
                    self.rule(&[Fills(b, card)], &[On(b, pile)]);
                }
                for a in (0..self.slots.len()).filter(|&a| a != b) {
                    for pass in 0..self.passes {
                        let given = [
                            Share(a, b),
                            Before(a, b),
                            Fills(b, card),
                            Done(a, pass + 1, 0),
                        ];
                        self.rule(&given, &[Late(a, card), Done(a, pass, card)]);
                    }
                }
            }
        }
    }

    /// The player cannot choose the pile that stands for the reserve.
    fn put_nothing_on_the_reserve(&mut self, reserve: usize) {
        for card in self.laid..self.cards.len() {
            for slot in self.slots_for(card) {
                self.rule(&[Fills(slot, card), On(slot, reserve)], &[]);
            }
        }
    }

    /// List the slots, those nearest to the end of their foundation first. In any win, the piles
    /// that are empty now can be renumbered so that they first appear in that list in order.
    /// The reserve is not among them.
    fn use_empty_piles_in_order(&mut self, piles: &[Vec<u8>]) {
        let empty = Vec::from_iter((0..piles.len()).filter(|&pile| piles[pile].is_empty()));
        let mut slots = Vec::from_iter(0..self.slots.len());
        slots.sort_by_key(|&a| {
            (a..self.slots.len())
                .filter(|&b| self.together(a, b))
                .count()
        });
        for pair in empty.windows(2) {
            for (index, &slot) in slots.iter().enumerate() {
                let earlier =
                    Vec::from_iter(slots[..index].iter().map(|&other| On(other, pair[0])));
                self.rule(&[On(slot, pair[1])], &earlier);
            }
        }
    }

    /// Where foundations need the same cards and are equally high, a card can go to the first of
    /// them as well as to any other. Then the first is never behind.
    fn let_the_first_twin_lead(&mut self, needs: &[&[u8]]) {
        let first_slot = |f: usize| needs[..f].iter().map(|need| need.len()).sum::<usize>();
        for f in 0..needs.len() {
            if let Some(twin) = (f + 1..needs.len()).find(|&other| needs[other] == needs[f]) {
                for height in 0..needs[f].len() {
                    self.rule(
                        &[],
                        &[Before(first_slot(f) + height, first_slot(twin) + height)],
                    );
                }
            }
        }
    }

    /// Of two equal cards in a row in the stock, the first leaves before the second is played, or
    /// after the second has left.
    ///
    /// If not, they lie on two piles. Any moves between their plays use neither the first one's
    /// pile nor the stock, so they can be made before both. The two cards then trade piles, which
    /// leaves the same table. Trading so puts a later card ahead of an earlier one in the order of
    /// going up, so it comes to an end. The two rules above only renumber, and can be applied after.
    fn order_equal_neighbours(&mut self) {
        for second in 1..self.cards.len() {
            let first = second - 1;
            if self.cards[first].1.is_none() && self.cards[first] == self.cards[second] {
                for a in self.slots_for(first) {
                    for b in self.slots_for(first).into_iter().filter(|&b| b != a) {
                        let given = [Fills(a, first), Fills(b, second), Before(a, b)];
                        self.rule(&given, &[Done(a, 0, second)]);
                    }
                }
            }
        }
    }
}

/// The formula in DIMACS.
impl std::fmt::Display for Formula {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "p cnf {} {}", self.variables(), self.clauses.len())?;
        for clause in &self.clauses {
            clause
                .iter()
                .try_for_each(|literal| write!(f, "{literal} "))?;
            writeln!(f, "0")?;
        }
        Ok(())
    }
}
