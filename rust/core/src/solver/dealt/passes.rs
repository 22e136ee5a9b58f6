//! Several piles that will be turned over.
//!
//! One card more or less on the piles shifts every later card to another pile, so the ways to play
//! a pass lead to unrelated tables, and no move is known to be better than another. That makes wins
//! plentiful. Short runs in shaken orders find them, and the runs grow until one is complete.

use arrayvec::ArrayVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cards::{Cards, twins};
use super::last_pass;
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use crate::model::{Set, Slots};
use crate::random::Random;
use crate::rules::{MAX_FOUNDATIONS, MAX_WASTE_PILES};
use crate::solver::memory::Memory;
use crate::{Move, Rank, Table};

/// How many choices the first run makes. Each later run has one more for every so many.
const FIRST_RUN: u64 = 40;
/// The nodes for a last pass, with one deck and with two. They grow by a quarter whenever they are
/// too few.
const FIRST_LAST_PASS: [u64; 2] = [300, 800];
/// The most positions and passes that are remembered, which take about 60 MB.
const MOST_KNOWN: usize = 450_000;
/// What making the table of a new pass counts as, in nodes.
const PASS_NODES: u64 = 8;

/// A table at the start of a pass or of the search, with its cards numbered.
struct Pass<W: Word> {
    table: Table,
    cards: Cards<W>,
    /// The same in each run, for as long as the pass is remembered.
    number: u64,
}

/// A position within a pass. Each stack has the cards that lie on it, and those that will.
#[derive(Clone, Copy)]
struct State<W: Word> {
    stacks: [Set<W>; MAX_WASTE_PILES],
    filled: Set<W>,
    dealt: u8,
}

/// A pass by its redeals, its filled slots, the size of its reserve, and its cards.
type PassKey<W> = (u8, Set<W>, u8, Each<W, u8>);

/// A pass by its number, the cards dealt, the filled slots, and each card's stack in four bits.
type Key<W> = (u64, u8, Set<W>, [Set<W>; 4]);

impl<W: Word> State<W> {
    #[inline]
    fn key(&self, pass: &Pass<W>) -> Key<W> {
        let [a, b, c, d, e, f, g, h] = self.stacks;
        let bits = [a | c | e | g, b | c | f | g, d | e | f | g, h];
        (pass.number, self.dealt, self.filled, bits)
    }
}

/// What a run showed.
#[derive(PartialEq)]
enum Outcome {
    Won,
    Lost,
    Open,
}

struct Search<'a, 'b, W: Word> {
    memory: &'a mut Memory<W>,
    budget: &'a mut Budget<'b>,
    moves: &'a mut Vec<Move>,
    slots: Slots<W>,
    twins: Each<W, Set<W>>,
    /// The number of each pass that has been met.
    passes: FxHashMap<PassKey<W>, u64>,
    numbered: u64,
    lost: FxHashSet<Key<W>>,
    random: Random,
    visits_left: u64,
    last_pass_nodes: u64,
    /// One time in so many, this run holds back the cards that fit.
    eagerness: usize,
}

pub(super) fn solve<W: Word>(
    memory: &mut Memory<W>,
    table: &Table,
    merges_twins: bool,
    budget: &mut Budget,
    moves: &mut Vec<Move>,
) -> Result<bool, Limit> {
    let (slots, filled) = Slots::of(table);
    let mut search = Search {
        memory,
        budget,
        moves,
        twins: twins(&slots, merges_twins),
        slots,
        passes: FxHashMap::default(),
        numbered: 0,
        lost: FxHashSet::default(),
        random: Random::new(0),
        visits_left: 0,
        last_pass_nodes: FIRST_LAST_PASS[usize::from(!table.is_narrow())],
        eagerness: 1024,
    };
    let first = Pass {
        table: *table,
        cards: Cards::of(table),
        number: 0,
    };
    let mut visits = FIRST_RUN;
    loop {
        search.visits_left = visits;
        match search.begin(&first, filled)? {
            Outcome::Open => {
                visits = visits.saturating_add(visits / FIRST_RUN);
                search.eagerness = 16 << search.random.below(3);
            }
            outcome => return Ok(outcome == Outcome::Won),
        }
    }
}

impl<W: Word> Search<'_, '_, W> {
    fn begin(&mut self, pass: &Pass<W>, filled: Set<W>) -> Result<Outcome, Limit> {
        let (stacks, dealt) = (pass.cards.stacks, pass.cards.laid as u8);
        self.visit(
            pass,
            &State {
                stacks,
                filled,
                dealt,
            },
        )
    }

    fn visit(&mut self, pass: &Pass<W>, state: &State<W>) -> Result<Outcome, Limit> {
        self.budget.spend(1)?;
        if state.filled == self.slots.all {
            return Ok(Outcome::Won);
        }
        let is_last = pass.table.redeals_left() == 0;
        let moves = if is_last {
            Moves::new()
        } else {
            self.ordered_moves(pass, state)
        };
        // A position without a choice is quicker to play again than to remember.
        if moves.len() == 1 {
            return self.try_moves(pass, state, &moves);
        }
        if !self.lost.is_empty() && self.lost.contains(&state.key(pass)) {
            return Ok(Outcome::Lost);
        }
        let Some(visits_left) = self.visits_left.checked_sub(1) else {
            return Ok(Outcome::Open);
        };
        self.visits_left = visits_left;
        let outcome = if is_last {
            self.finish(pass)?
        } else {
            self.try_moves(pass, state, &moves)?
        };
        if outcome == Outcome::Lost {
            if self.lost.len() + self.passes.len() >= MOST_KNOWN {
                self.lost.clear();
                self.passes.clear();
            }
            self.lost.insert(state.key(pass));
        }
        Ok(outcome)
    }

    /// Decides a last pass. One that is hard ends the run, since others are likely to be easy.
    fn finish(&mut self, pass: &Pass<W>) -> Result<Outcome, Limit> {
        let work = |budget: &mut Budget| last_pass(self.memory, &pass.table, budget, self.moves);
        Ok(match self.budget.within(self.last_pass_nodes, work)? {
            Some(true) => Outcome::Won,
            Some(false) => Outcome::Lost,
            None => {
                self.last_pass_nodes = self
                    .last_pass_nodes
                    .saturating_add(self.last_pass_nodes / 4);
                Outcome::Open
            }
        })
    }

    fn try_moves(
        &mut self,
        pass: &Pass<W>,
        state: &State<W>,
        moves: &Moves,
    ) -> Result<Outcome, Limit> {
        let (dealt, piles) = (usize::from(state.dealt), pass.table.pile_count());
        for &(mv, card, slot) in moves {
            let (mut after, card) = (*state, usize::from(card));
            self.moves.push(mv);
            match mv {
                Move::Deal => after.dealt = pass.cards.count.min(dealt + piles) as u8,
                Move::StockToPile(pile) => after.stacks[usize::from(pile)] |= Set::of(card),
                Move::Redeal => {}
                _ => {
                    after
                        .stacks
                        .iter_mut()
                        .for_each(|stack| *stack -= Set::of(card));
                    after.filled |= Set::of(slot.into());
                }
            }
            after.dealt += u8::from(matches!(
                mv,
                Move::StockToPile(_) | Move::StockToFoundation(_)
            ));
            let outcome = if mv == Move::Redeal {
                let next = self.turn_over(pass, state)?;
                self.begin(&next, state.filled)?
            } else {
                self.visit(pass, &after)?
            };
            if outcome != Outcome::Won {
                self.moves.pop();
            }
            if outcome != Outcome::Lost {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Lost)
    }

    /// The legal moves, each with its card and its slot if it has them. Plays to the foundations
    /// nearly always come first.
    #[inline]
    fn ordered_moves(&mut self, pass: &Pass<W>, state: &State<W>) -> Moves {
        let (table, slots, mut moves) = (&pass.table, &self.slots, Moves::new());
        let (dealt, due) = (usize::from(state.dealt), slots.due(state.filled));
        let is_turned = dealt < pass.cards.count && table.rules().turns_cards();
        let tops = (0..table.stack_count()).filter_map(|stack| {
            Some((
                Some(stack),
                (state.stacks[stack] & Set::below(dealt)).last()?,
            ))
        });
        for (stack, card) in tops.chain(is_turned.then_some((None, dealt))) {
            let mut takers = due & slots.of_rank[usize::from(pass.cards.ranks[card])];
            while let Some(slot) = takers.first() {
                takers -= self.twins[slot];
                let from_stock = Move::StockToFoundation(slots.foundation[slot]);
                let mv = stack.map_or(from_stock, |stack| slots.lift(stack, slot));
                moves.push((mv, card as u8, slot as u8));
            }
        }
        let plays = moves.len();
        if is_turned {
            moves.extend(
                (0..table.pile_count() as u8).map(|pile| (Move::StockToPile(pile), state.dealt, 0)),
            );
            self.random.shuffle(&mut moves[plays..]);
        } else {
            moves.push((
                if dealt < pass.cards.count {
                    Move::Deal
                } else {
                    Move::Redeal
                },
                0,
                0,
            ));
        }
        self.random.shuffle(&mut moves[..plays]);
        if plays > 0 && self.random.below(self.eagerness) == 0 {
            moves.rotate_left(plays);
        }
        moves
    }

    fn turn_over(&mut self, pass: &Pass<W>, state: &State<W>) -> Result<Pass<W>, Limit> {
        self.budget.spend(PASS_NODES)?;
        let mut table = pass.table;
        self.slots.fill(&mut table.layout, state.filled);
        let card = |card: usize| Rank::new(pass.cards.ranks[card]).unwrap_or_default();
        for (stack, &cards) in state.stacks[..table.stack_count()].iter().enumerate() {
            table.layout.piles.clear(stack);
            cards
                .iter()
                .for_each(|one| table.layout.piles.push(stack, card(one)));
        }
        table.set_stock(&[]);
        table.apply(Move::Redeal).map_err(|_| Limit::Fault)?;
        let cards = Cards::of(&table);
        self.numbered += 1;
        let key = (
            table.redeals_left(),
            state.filled,
            table.reserve().len() as u8,
            cards.ranks,
        );
        let number = *self.passes.entry(key).or_insert(self.numbered);
        Ok(Pass {
            table,
            cards,
            number,
        })
    }
}

/// Any top card or the stock's may fit every foundation.
type Moves = ArrayVec<(Move, u8, u8), { (MAX_WASTE_PILES + 1) * (MAX_FOUNDATIONS + 1) }>;
