//! A table with a stock as a formula that can be satisfied exactly when the table can be won.
//!
//! The variables describe a won game: the card that fills each slot, the pile that it waits on,
//! and the order in which the slots are filled. A card that goes straight up counts as resting on
//! some pile for no time. Every clause is true of every won game, except those that break a
//! symmetry, which are true of at least one. So an unsatisfiable formula proves a loss.

use super::Pruning;
use super::problem::{Assignment, Problem};
use crate::model::Set;

/// A variable counted from 1, or its negation.
pub(super) type Literal = i32;
const TRUE: Literal = 1;
const FALSE: Literal = -1;

/// A table of literals with a row for each slot.
type Grid = Vec<[Literal; 65]>;

pub(super) struct Formula<'a> {
    problem: &'a Problem<'a>,
    pub variables: Literal,
    /// Clauses end to end, each closed by 0.
    pub clauses: Vec<Literal>,
    /// The cards that have each slot's rank.
    fitting: [Set; 64],
    /// `[slot][card]`: this card fills the slot.
    fills: Grid,
    /// `[slot][card]`: this card or a later one fills the slot.
    late: Grid,
    /// `[slot][card]`: the slot is filled before this card leaves the stock.
    up: Grid,
    /// `[slot][other]`: the slot is filled before the other.
    before: Grid,
    /// `[slot][pile]`: the slot's card waits on this pile.
    rests: Grid,
}

impl<'a> Formula<'a> {
    pub fn new(problem: &'a Problem<'a>, pruning: Pruning) -> Self {
        let grid = || vec![[FALSE; 65]; 64];
        let mut formula = Self {
            problem,
            variables: 1,
            clauses: vec![TRUE, 0],
            fitting: problem.slots.rank.map(|rank| problem.cards_of(rank)),
            fills: grid(),
            late: grid(),
            up: grid(),
            before: grid(),
            rests: grid(),
        };
        formula.label_cards();
        formula.order_slots();
        formula.time_slots(pruning.too_soon);
        formula.stack_piles();
        if pruning.empty_piles {
            formula.number_empty_piles();
        }
        if pruning.twin_foundations {
            formula.rank_twin_foundations();
        }
        if pruning.equal_neighbours {
            formula.order_equal_neighbours();
        }
        formula
    }

    /// Reads a won game from a satisfying assignment.
    pub fn read(&self, holds: impl Fn(Literal) -> bool) -> Assignment {
        let mut assignment = Assignment {
            card: [0; 64],
            pile: [0; 64],
        };
        for slot in self.problem.open() {
            let card = self.fitting[slot]
                .iter()
                .find(|&card| holds(self.fills[slot][card]))
                .unwrap_or(0);
            let pile = self
                .problem
                .pile_of(card)
                .or_else(|| (0..self.problem.piles).find(|&pile| holds(self.rests[slot][pile])));
            assignment.card[slot] = card as u8;
            assignment.pile[card] = pile.unwrap_or(0) as u8;
        }
        assignment
    }

    fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    fn add(&mut self, literals: &[Literal]) {
        if !literals.contains(&TRUE) {
            self.clauses
                .extend(literals.iter().filter(|&&literal| literal != FALSE));
            self.clauses.push(0);
        }
    }

    fn exactly_one(&mut self, choices: &[Literal]) {
        self.add(choices);
        for (index, one) in choices.iter().enumerate() {
            choices[..index]
                .iter()
                .for_each(|other| self.add(&[-one, -other]));
        }
    }

    /// Each slot has one card of its rank, and each card one slot.
    fn label_cards(&mut self) {
        let open = self.problem.open();
        for slot in open {
            let first = self.fitting[slot].lowest();
            for card in (0..self.problem.cards).rev() {
                let later = self.late[slot][card + 1];
                if !self.fitting[slot].contains(card) {
                    self.late[slot][card] = later;
                    continue;
                }
                let late = if card == first { TRUE } else { self.variable() };
                let fills = match (late, later) {
                    (_, FALSE) => late,
                    (TRUE, _) => -later,
                    _ => {
                        let fills = self.variable();
                        self.add(&[-later, late]);
                        self.add(&[-fills, late]);
                        self.add(&[-fills, -later]);
                        self.add(&[fills, -late, later]);
                        fills
                    }
                };
                (self.late[slot][card], self.fills[slot][card]) = (late, fills);
            }
        }
        for card in 0..self.problem.cards {
            let slots = self.problem.slots.of_rank[usize::from(self.problem.rank[card])] & open;
            let choices: Vec<Literal> = slots.iter().map(|slot| self.fills[slot][card]).collect();
            self.exactly_one(&choices);
        }
    }

    /// The slots are filled in one order, which keeps the order of each foundation.
    fn order_slots(&mut self) {
        let (slots, open) = (self.problem.slots, self.problem.open());
        let after = |slot: usize| open - Set::below(slot) - slots.row(slot);
        for a in open {
            for b in open - Set::below(a + 1) {
                let before = if slots.row(a).contains(b) {
                    TRUE
                } else {
                    self.variable()
                };
                (self.before[a][b], self.before[b][a]) = (before, -before);
            }
        }
        for a in open {
            if (slots.row(a) >> 1).contains(a) {
                for b in open - slots.row(a) {
                    self.add(&[-self.before[a + 1][b], self.before[a][b]]);
                }
            }
            for b in after(a) {
                for c in after(b) {
                    let cycle = [self.before[a][b], self.before[b][c], self.before[c][a]];
                    self.add(&cycle);
                    self.add(&cycle.map(|literal| -literal));
                }
            }
        }
    }

    /// A slot is filled before a stock card is played only if its own card, and the card of every
    /// slot before it, is an earlier one.
    fn time_slots(&mut self, too_soon: bool) {
        let Problem {
            slots, laid, cards, ..
        } = *self.problem;
        let open = self.problem.open();
        for slot in open {
            let needed = slots.row(slot) & open & Set::below(slot + 1);
            for card in laid..cards {
                // Pruning: the foundation cannot be this high before enough cards of each rank
                // that it needs have been dealt.
                let dealt = |other: usize| {
                    (slots.alike(other) & needed).len()
                        <= (self.fitting[other] & Set::below(card)).len()
                };
                if too_soon && !needed.iter().all(dealt) {
                    continue;
                }
                let up = self.variable();
                self.up[slot][card] = up;
                self.add(&[-up, -self.late[slot][card]]);
                if card > laid {
                    self.add(&[-self.up[slot][card - 1], up]);
                }
                if needed != Set::of(slot) {
                    self.add(&[-up, self.up[slot - 1][card]]);
                }
                // Other cards need no clause: `up` then holds for the next card that has one.
                let alike = slots.of_rank[usize::from(self.problem.rank[card])];
                for other in (alike & open) - slots.row(slot) {
                    self.add(&[-up, -self.before[other][slot], -self.late[other][card]]);
                }
            }
        }
    }

    /// Of two cards on one pile, the one that goes up first came later or had left already.
    fn stack_piles(&mut self) {
        let open = self.problem.open();
        for slot in open {
            let rests: Vec<Literal> = (0..self.problem.piles).map(|_| self.variable()).collect();
            self.rests[slot][..rests.len()].copy_from_slice(&rests);
            self.exactly_one(&rests);
            for card in self.fitting[slot] {
                if let Some(pile) = self.problem.pile_of(card) {
                    self.add(&[-self.fills[slot][card], rests[pile]]);
                }
            }
            for other in open & Set::below(slot) {
                let share = self.variable();
                for (pile, rests) in rests.iter().enumerate() {
                    self.add(&[-rests, -self.rests[other][pile], share]);
                }
                for (a, b) in [(slot, other), (other, slot)] {
                    for card in self.fitting[b] {
                        self.add(&[
                            -share,
                            -self.before[a][b],
                            -self.fills[b][card],
                            self.late[a][card],
                            self.up[a][card],
                        ]);
                    }
                }
            }
        }
    }

    /// Pruning: piles that are empty now can be renumbered in any won game, so that each is first
    /// used, in some fixed order of the slots, after the one before it.
    fn number_empty_piles(&mut self) {
        let (slots, open) = (self.problem.slots, self.problem.open());
        let empty: Vec<usize> = (0..self.problem.piles)
            .filter(|&pile| self.problem.laid_on[pile].is_empty())
            .collect();
        let mut order: Vec<usize> = open.iter().collect();
        order.sort_by_key(|&slot| (slots.row(slot) >> slot).len());
        for pair in empty.windows(2) {
            let mut used = Vec::new();
            for &slot in &order {
                self.add(&[&used[..], &[-self.rests[slot][pair[1]]]].concat());
                used.push(self.rests[slot][pair[0]]);
            }
        }
    }

    /// Pruning: two foundations that need the same cards can trade roles whenever they are level,
    /// so the first may be the one that leads.
    fn rank_twin_foundations(&mut self) {
        let slots = self.problem.slots;
        let rows = slots.of_foundation.map(|row| row & self.problem.open());
        let needs = |row: Set| row.iter().map(|slot| slots.rank[slot]);
        for (index, &row) in rows.iter().enumerate() {
            if let Some(&twin) = rows[index + 1..]
                .iter()
                .find(|&&other| needs(row).eq(needs(other)))
            {
                row.iter()
                    .zip(twin.iter())
                    .for_each(|(a, b)| self.add(&[self.before[a][b]]));
            }
        }
    }

    /// Pruning: of two equal cards in a row in the stock, the second may be taken to go up first,
    /// unless the first has gone before it is played.
    ///
    /// Otherwise both wait, on different piles, and the moves between their plays leave the first
    /// one's pile alone. Make those moves sooner and exchange the two cards' piles: the same table
    /// results. Each such exchange adds an inversion to the order of going up, so they end, and
    /// they are blind to the numbering of piles and foundations that the other rules fix.
    fn order_equal_neighbours(&mut self) {
        let problem = self.problem;
        for card in (problem.laid + 1..problem.cards)
            .filter(|&card| problem.rank[card - 1] == problem.rank[card])
        {
            let slots = problem.slots.of_rank[usize::from(problem.rank[card])] & problem.open();
            for a in slots {
                for b in slots - Set::of(a) {
                    self.add(&[
                        -self.fills[a][card - 1],
                        -self.fills[b][card],
                        self.up[a][card],
                        self.before[b][a],
                    ]);
                }
            }
        }
    }
}
