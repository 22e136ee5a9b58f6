//! Chooses where the face-up card goes, by searching over labellings of the table.
//!
//! The planner keeps a *pool* of good labellings of the real table. Waste cards go up only when
//! they are in the way: a card that stays on its pile can still change its label, and a table is
//! valued as if everything that can go up had.

use rustc_hash::FxHashSet;

use super::judge::{Judge, LOST, WON};
use crate::model::words::Word;
use crate::model::{Labels, Set};
use crate::players::fit::chance;
use crate::rules::MAX_WASTE_PILES;
use crate::{Move, Rank};

/// How widely one decision searches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Width {
    /// Labellings kept for the next card.
    pub kept: usize,
    /// Labellings whose exchanges are all tried.
    pub expanded: usize,
}

/// How a decision looks one card ahead.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foresight {
    /// The most plans to compare.
    pub plans: usize,
    /// Plans this far behind the best, in log-odds, are left out.
    pub margin: f32,
    /// The search for better labels that each plan gets before it is judged.
    pub polish: Width,
    /// The search for each card that may come next.
    pub width: Width,
}

impl Width {
    pub const fn new(kept: usize, expanded: usize) -> Self {
        Self { kept, expanded }
    }
}

/// A labelling this far behind the best, in log-odds, is not worth keeping.
const POOL_MARGIN: f32 = 4.0;
/// A climb goes over the waste cards so often, or until it gains less than this in log-odds.
const SWEEPS: usize = 4;
const LEAST_GAIN: f32 = 0.05;
/// A card is held back only for a label that is this close to its best, in log-odds.
pub(super) const HOLD_MARGIN: f32 = 2.5;

/// A way to deal with the face-up card: some waste cards go up, then it is played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan<W: Word> {
    /// The labelling that the plan was found under, before any move.
    origin: Labels<W>,
    /// The slots filled by the waste cards that go up first.
    raised: Set<W>,
    /// How many cards each pile gives up, a byte each. With `raised` and `last` it fixes the result.
    taken: u64,
    last: Move,
    /// The log-odds of its best labelling.
    pub value: f32,
}

impl<W: Word> Plan<W> {
    pub fn moves(&self, planner: &Planner<W>) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut table = self.origin;
        let slots = &planner.judge.setting.slots;
        table.raise(slots, self.raised, &mut |pile, slot| {
            moves.push(slots.lift(pile, slot))
        });
        moves.push(self.last);
        moves
    }
}

/// A plan with the pool that it leaves, best labelling first.
#[derive(Clone, Debug)]
pub(super) struct Choice<W: Word> {
    pub plan: Plan<W>,
    pub pool: Vec<Labels<W>>,
}

#[derive(Clone, Copy)]
struct Candidate<W: Word> {
    table: Labels<W>,
    plan: usize,
}

pub(in crate::players) struct Planner<'a, W: Word> {
    pub(super) judge: Judge<'a, W>,
    plans: Vec<Plan<W>>,
    candidates: Vec<Candidate<W>>,
    values: Vec<f32>,
    /// The value of each candidate whose exchanges are untried, else `LOST`.
    untried: Vec<f32>,
    seen: FxHashSet<u64>,
    /// The best log-odds of any candidate.
    best: f32,
}

impl<'a, W: Word> Planner<'a, W> {
    pub(super) fn new(judge: Judge<'a, W>) -> Self {
        let (plans, candidates, values, untried, seen) = Default::default();
        Self {
            judge,
            plans,
            candidates,
            values,
            untried,
            seen,
            best: LOST,
        }
    }

    fn clear(&mut self) {
        self.plans.clear();
        self.candidates.clear();
        self.values.clear();
        self.untried.clear();
        self.seen.clear();
        self.best = LOST;
    }

    /// The log-odds of a table that need not be settled.
    pub(super) fn value(&mut self, table: &Labels<W>) -> f32 {
        let settled = table.settled(&self.judge.setting.slots, self.judge.setting.piles);
        self.judge.value(&settled, settled.key())
    }

    fn offer(&mut self, table: Labels<W>, plan: usize) {
        let settled = table.settled(&self.judge.setting.slots, self.judge.setting.piles);
        let key = settled.key();
        if !self.seen.insert(key.wrapping_add(plan as u64)) {
            return;
        }
        let value = self.judge.value(&settled, key);
        if value > LOST {
            self.candidates.push(Candidate { table, plan });
            self.values.push(value);
            self.untried.push(value);
            self.plans[plan].value = self.plans[plan].value.max(value);
            self.best = self.best.max(value);
        }
    }

    /// Plays the waste cards in `wanted`, and gives the table and the plan that ends in `last`.
    fn prepare(&mut self, origin: &Labels<W>, wanted: Set<W>, last: Move) -> (Labels<W>, usize) {
        let mut table = *origin;
        let mut taken = 0;
        table.raise(&self.judge.setting.slots, wanted, &mut |pile, _| {
            taken += 1 << (8 * pile)
        });
        let raised = table.filled - origin.filled;
        let same = |plan: &Plan<W>| (plan.raised, plan.taken, plan.last) == (raised, taken, last);
        let plan = self.plans.iter().position(same).unwrap_or_else(|| {
            self.plans.push(Plan {
                origin: *origin,
                raised,
                taken,
                last,
                value: LOST,
            });
            self.plans.len() - 1
        });
        (table, plan)
    }

    /// Offers every label and place for a card of `rank` under one labelling.
    fn place(&mut self, origin: &Labels<W>, rank: usize) {
        let setting = self.judge.setting;
        let slots = &setting.slots;
        let mut leaving = [Set::EMPTY; MAX_WASTE_PILES];
        let mut settled = *origin;
        settled.settle(slots, setting.piles, |pile, slot| {
            leaving[pile] |= Set::of(slot)
        });
        let labels = origin.undealt & slots.of_rank[rank];
        let due = labels & slots.due(settled.filled);
        for slot in due {
            let last = Move::StockToFoundation(slots.foundation[slot]);
            let (mut table, plan) = self.prepare(origin, slots.under(slot), last);
            table.fill(slot);
            self.offer(table, plan);
        }
        let empty = |pile: &usize| settled.top(*pile).is_none();
        let emptiest = setting
            .waste_piles()
            .filter(empty)
            .min_by_key(|&pile| leaving[pile].len());
        for pile in setting
            .waste_piles()
            .filter(|pile| labels != due && (!empty(pile) || Some(*pile) == emptiest))
        {
            let (prepared, plan) =
                self.prepare(origin, leaving[pile], Move::StockToPile(pile as u8));
            for slot in labels - due {
                let mut table = prepared;
                table.push(pile, slot);
                self.offer(table, plan);
            }
        }
    }

    /// Tries every exchange on the best untried candidate, `rounds` times.
    fn expand(&mut self, rounds: usize) {
        for _ in 0..rounds {
            let best = self
                .untried
                .iter()
                .fold(LOST, |a, &b| if b > a { b } else { a });
            if best <= LOST || best >= WON {
                return;
            }
            let index = self
                .untried
                .iter()
                .position(|&value| value == best)
                .unwrap_or(0);
            self.untried[index] = LOST;
            let Candidate { table, plan } = self.candidates[index];
            for exchanged in table.exchanges(&self.judge.setting.slots) {
                self.offer(exchanged, plan);
            }
        }
    }

    /// The peak that `table` leads to, and its log-odds. Each exchange that helps is made as soon as
    /// it is found.
    pub(super) fn climb(&mut self, mut table: Labels<W>) -> (Labels<W>, f32) {
        let (slots, mut value) = (&self.judge.setting.slots, self.value(&table));
        for _ in 0..SWEEPS {
            let before = value;
            for one in table.on_piles(slots) {
                for other in table.partners(slots, one) {
                    let exchanged = table.exchanged(one, other);
                    let better = self.value(&exchanged);
                    if better > value {
                        (table, value) = (exchanged, better);
                    }
                    if table.undealt.contains(one) {
                        break;
                    }
                }
            }
            if value < before + LEAST_GAIN {
                break;
            }
        }
        (table, value)
    }

    /// Values the plans for a card of `rank`, and gives the best log-odds.
    pub(super) fn search(&mut self, pool: &[Labels<W>], rank: usize, width: Width) -> f32 {
        self.clear();
        let kept = &pool[..pool.len().min(width.kept)];
        for origin in kept {
            self.place(origin, rank);
        }
        if self.candidates.is_empty() {
            // The card fits nowhere, so only another labelling can save the game.
            for origin in &pool[kept.len()..] {
                self.place(origin, rank);
            }
            for origin in kept {
                for exchanged in origin.exchanges(&self.judge.setting.slots) {
                    if self.value(&exchanged) > LOST {
                        self.place(&exchanged, rank);
                    }
                }
            }
        }
        self.expand(width.expanded);
        self.best
    }

    fn pool_of(&self, plan: usize, kept: usize) -> Vec<Labels<W>> {
        let floor = self.plans[plan].value - POOL_MARGIN;
        let wanted =
            |&index: &usize| self.candidates[index].plan == plan && self.values[index] > floor;
        self.best_candidates(kept, wanted)
    }

    fn best_candidates(&self, kept: usize, wanted: impl Fn(&usize) -> bool) -> Vec<Labels<W>> {
        let mut indices: Vec<usize> = (0..self.candidates.len()).filter(wanted).collect();
        indices.sort_by(|&a, &b| self.values[b].total_cmp(&self.values[a]));
        indices
            .iter()
            .take(kept)
            .map(|&index| self.candidates[index].table)
            .collect()
    }

    /// The best labellings of one table that exchanges reach from `seeds`, best first.
    pub(super) fn improve(&mut self, seeds: &[Labels<W>], width: Width) -> Vec<Labels<W>> {
        self.clear();
        let Some(first) = seeds.first() else {
            return Vec::new();
        };
        let (_, plan) = self.prepare(first, Set::EMPTY, Move::Redeal);
        for seed in seeds {
            self.offer(*seed, plan);
        }
        self.expand(width.expanded);
        self.pool_of(plan, width.kept)
    }

    /// The best `most` plans of the last search that are within `margin` of the best, best first.
    pub(super) fn choices(&self, most: usize, margin: f32, kept: usize) -> Vec<Choice<W>> {
        let mut order: Vec<usize> = (0..self.plans.len())
            .filter(|&plan| self.plans[plan].value > LOST)
            .collect();
        order.sort_by(|&a, &b| self.plans[b].value.total_cmp(&self.plans[a].value));
        let close = order
            .iter()
            .take_while(|&&plan| self.plans[plan].value >= self.plans[order[0]].value - margin);
        close
            .take(most)
            .map(|&plan| Choice {
                plan: self.plans[plan],
                pool: self.pool_of(plan, kept),
            })
            .collect()
    }

    /// Turns a play to a foundation into a play to a pile, if the card may want another label.
    ///
    /// Nothing is lost: the card can still go up once the next card has been seen.
    pub(super) fn hold_back(&mut self, choice: Choice<W>, width: Width) -> Choice<W> {
        let setting = self.judge.setting;
        let (Move::StockToFoundation(_), Some(best)) = (choice.plan.last, choice.pool.first())
        else {
            return choice;
        };
        let slot = (best.filled - choice.plan.origin.filled - choice.plan.raised).lowest();
        let held = |table: &Labels<W>, pile: usize| {
            let mut table = *table;
            table.push(pile, slot);
            table
        };
        let mut other = (choice.plan.value - HOLD_MARGIN, None);
        for pile in setting.waste_piles() {
            for label in setting.slots.alike(slot) - best.filled {
                let table = held(best, pile).exchanged(slot, label);
                let value = self.value(&table);
                if value > other.0 && !setting.slots.due(best.filled).contains(label) {
                    other = (value, Some((pile, table)));
                }
            }
        }
        let Some((pile, table)) = other.1.filter(|_| choice.plan.value < WON) else {
            return choice;
        };
        let mut seeds: Vec<Labels<W>> = choice.pool.iter().map(|table| held(table, pile)).collect();
        seeds.push(table);
        let pool = self.improve(
            &seeds,
            Width {
                expanded: width.expanded / 4,
                ..width
            },
        );
        Choice {
            plan: Plan {
                last: Move::StockToPile(pile as u8),
                value: self.plans[0].value,
                ..choice.plan
            },
            pool,
        }
    }

    /// Each rank that may be turned next, with its chance and the best log-odds that it leaves.
    pub(super) fn next_cards(
        &mut self,
        pool: &[Labels<W>],
        width: Width,
    ) -> impl Iterator<Item = (usize, f32, f32)> {
        let undealt = pool.first().map_or(Set::EMPTY, |best| best.undealt);
        (0..Rank::COUNT).filter_map(move |rank| {
            let cards = (undealt & self.judge.setting.slots.of_rank[rank]).len();
            let share = cards as f32 / undealt.len() as f32;
            (cards > 0).then(|| (rank, share, self.search(pool, rank, width)))
        })
    }

    /// The chance of losing from a pool, averaged over the next card.
    pub(super) fn risk_ahead(&mut self, pool: &[Labels<W>], width: Width) -> f32 {
        let risks = self
            .next_cards(pool, width)
            .map(|(_, share, log_odds)| share * chance(-log_odds));
        if pool.is_empty() { 1.0 } else { risks.sum() }
    }

    /// The best labelled table once these cards have been played, in their order, and its log-odds.
    pub(super) fn through(
        &mut self,
        pool: &[Labels<W>],
        cards: &[Rank],
        width: Width,
    ) -> (Option<Labels<W>>, f32) {
        // This pool mixes several tables, so the search is a beam over the places too.
        let mut beam = pool.to_vec();
        for card in cards {
            self.search(&beam, card.index(), width);
            beam = self.best_candidates(width.kept, |_| true);
        }
        (
            beam.first().copied(),
            beam.first().map_or(LOST, |best| self.value(best)),
        )
    }

    /// The best plan of the last search, or `None` if no labels that it found can take the card.
    pub(super) fn decide(
        &mut self,
        width: Width,
        foresight: Option<Foresight>,
    ) -> Option<Choice<W>> {
        let (most, margin) = foresight.map_or((1, 0.0), |sight| (sight.plans, sight.margin));
        let choices = self.choices(most, margin, width.kept).into_iter();
        let choices: Vec<Choice<W>> = choices
            .map(|choice| self.hold_back(choice, width))
            .collect();
        let Some(foresight) =
            foresight.filter(|_| choices.len() > 1 && choices[0].plan.value < WON)
        else {
            return choices.into_iter().next();
        };
        let risks = choices.into_iter().map(|mut choice| {
            // The search spent its exchanges on the favourite, so the others' labels are too poor.
            choice.pool = self.improve(&choice.pool, foresight.polish);
            (self.risk_ahead(&choice.pool, foresight.width), choice)
        });
        risks
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, choice)| choice)
    }
}
