//! Turns a conflict into a nogood that has just one fact from the last guess on.

use super::facts::{Fact, Kind};
use super::guesses::Guesses;
use super::trail::Trail;
use crate::model::Few;
use crate::model::words::Word;

/// How far back to look for a way in which a fact follows from the others.
const DEPTH: u32 = 20;
/// The share of a conflict that goes to each fact of an earlier guess, and to each premise of the
/// nogood's facts. Those of the last guess get a whole one.
const EARLIER_SHARE: f32 = 0.6;
const PREMISE_SHARE: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// The fact is in the nogood, or follows from those that are.
    Covered,
    Uncovered,
}

/// The nogood of the last conflict, with the working memory for finding it.
pub(super) struct Lesson<W: Word> {
    /// First the fact from the last guess on, and then the latest of the others.
    pub facts: Vec<Fact<W>>,
    /// The level at which all facts but the first were known.
    pub level: usize,
    pub glue: usize,
    marks: Box<[Mark]>,
    marked: Vec<Fact<W>>,
    /// The facts of the last level that are yet to be explained, each under its age.
    pending: Vec<u64>,
    premises: Vec<Fact<W>>,
}

impl<W: Word> Lesson<W> {
    pub fn new() -> Self {
        Self {
            facts: Vec::new(),
            level: 0,
            glue: 0,
            marks: vec![Mark::Unseen; Fact::<W>::COUNT].into(),
            marked: Vec::new(),
            pending: Vec::new(),
            premises: Vec::new(),
        }
    }

    /// Learns from the trail's conflict, whose latest fact is of the level `last`.
    #[inline(always)]
    pub fn learn(&mut self, trail: &Trail<W>, last: usize, guesses: &mut Guesses<W>) {
        self.facts.clear();
        self.facts.push(Fact::truth());
        self.premises.clone_from(&trail.conflict);
        self.facts[0] = loop {
            for fact in self.premises.drain(..) {
                let level = trail.level_of(fact);
                if level > 0 && self.marks[fact.index()] == Mark::Unseen {
                    self.marks[fact.index()] = Mark::Covered;
                    self.marked.push(fact);
                    guesses.blame(fact, if level == last { 1.0 } else { EARLIER_SHARE });
                    if level == last {
                        self.pending
                            .push(u64::from(trail.age(fact)) << 32 | fact.index() as u64);
                    } else {
                        self.facts.push(fact);
                    }
                }
            }
            let latest = (0..self.pending.len()).max_by_key(|&index| self.pending[index]);
            let fact = Fact::numbered(
                self.pending
                    .swap_remove(latest.expect("a fact of the last level")) as u32
                    as usize,
            );
            if self.pending.is_empty() {
                break fact;
            }
            trail.explain(fact, &mut self.premises);
        };
        self.shorten(trail);
        for fact in self.marked.drain(..) {
            self.marks[fact.index()] = Mark::Unseen;
        }
        for &fact in &self.facts[1..] {
            trail.explain(fact, &mut self.premises);
        }
        for premise in self.premises.drain(..) {
            if trail.level_of(premise) > 0 {
                guesses.blame(premise, PREMISE_SHARE);
            }
        }
        let levels = self.facts.iter().map(|&fact| trail.level_of(fact));
        self.glue = levels.map(|level| level % 64).collect::<Few>().len();
        self.level = 0;
        if let Some(latest) =
            (1..self.facts.len()).max_by_key(|&index| trail.age(self.facts[index]))
        {
            self.facts.swap(1, latest);
            self.level = trail.level_of(self.facts[1]);
        }
    }

    /// Drops the facts that follow from the others.
    #[inline(always)]
    fn shorten(&mut self, trail: &Trail<W>) {
        let levels: Few = self.facts[1..]
            .iter()
            .map(|&fact| trail.level_of(fact) % 64)
            .collect();
        for index in (1..self.facts.len()).rev() {
            if self.follows(trail, self.facts[index], levels, DEPTH) {
                self.facts.swap_remove(index);
            }
        }
        for index in (1..self.facts.len()).rev() {
            let (weak, mut is_implied) = (self.facts[index], false);
            for &strong in &self.facts {
                if strong.is_like(weak) & (strong != weak) {
                    is_implied |= implies(trail, strong, weak);
                }
            }
            if is_implied {
                self.facts.swap_remove(index);
            }
        }
    }

    /// Whether a fact's premises are all covered, looking at most `depth` steps back. Only facts of
    /// the nogood's `levels` can be.
    fn follows(&mut self, trail: &Trail<W>, fact: Fact<W>, levels: Few, depth: u32) -> bool {
        let first = self.premises.len();
        trail.explain(fact, &mut self.premises);
        let mut follows = self.premises.len() > first;
        while follows && self.premises.len() > first {
            let premise = self.premises.pop().unwrap_or(Fact::truth());
            let level = trail.level_of(premise);
            if level > 0 && self.marks[premise.index()] == Mark::Unseen {
                let covered = depth > 0
                    && levels.contains(level % 64)
                    && self.follows(trail, premise, levels, depth - 1);
                self.marks[premise.index()] = if covered {
                    Mark::Covered
                } else {
                    Mark::Uncovered
                };
                self.marked.push(premise);
            }
            follows = self.marks[premise.index()] != Mark::Uncovered;
        }
        self.premises.truncate(first);
        follows
    }
}

/// Whether one fact implies another of its kind, by the order of times and of each foundation.
#[inline(always)]
fn implies<W: Word>(trail: &Trail<W>, strong: Fact<W>, weak: Fact<W>) -> bool {
    let ((kind, a, b), (_, x, y)) = (strong.parts(), weak.parts());
    let leads =
        |low: usize, high: usize| low <= high && trail.problem.slots.row(low).contains(high);
    match kind {
        Kind::Late => a == x && y <= b,
        Kind::Early => a == x && b <= y,
        Kind::Waits => y <= b && leads(a, x),
        Kind::Up => b <= y && leads(x, a),
        Kind::Before => leads(x, a) && leads(b, y),
        Kind::Share | Kind::Apart | Kind::On | Kind::Off => false,
    }
}
