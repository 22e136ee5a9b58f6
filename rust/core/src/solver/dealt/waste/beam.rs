//! The quick search: it turns the cards one by one, and keeps only the most promising lines.
//!
//! A beam four times as wide finds only half of the wins that were missed, so it is quicker to keep
//! the beam narrow and to run it again with shaken [`Prospects`].

use super::prospects::Prospects;
use super::{Labelling, Problem};
use crate::model::Set;
use crate::model::budget::{Budget, Limit};
use crate::{MAX_CARDS, Random};

/// How many lines are kept in the first two runs, and in the later ones.
const NARROW: usize = 4;
const WIDE: usize = 12;
/// How often the weights are adjusted before the first run, and before each later one.
const FIRST_ROUNDS: usize = 6;
const LATER_ROUNDS: usize = 3;

#[derive(Clone, Copy)]
struct Line {
    left: Set,
    filled: Set,
    /// The cards that could have gone to a slot that is still due. The line that took them is as good.
    passed_over: Set,
    /// Its last play, as an index into [`Beam::plays`].
    last: u32,
    gained: f64,
    promise: f64,
}

#[derive(Clone, Copy, Default)]
struct Play {
    card: u8,
    slot: u8,
    before: u32,
}

struct Beam<'a> {
    problem: &'a Problem,
    prospects: Prospects<'a>,
    /// The plays of all lines. The first stands for none.
    plays: Vec<Play>,
    next: Vec<Line>,
    /// How many more plays may be tried with the card just turned.
    tries_left: usize,
}

/// A labelling that wins, if one is found in about a quarter of the time that the formula would take.
pub(in crate::solver::dealt) fn look_for_win(
    problem: &Problem,
    budget: &mut Budget,
) -> Result<Option<Labelling>, Limit> {
    let mut beam = Beam {
        problem,
        prospects: Prospects::new(problem),
        plays: Vec::new(),
        next: Vec::new(),
        tries_left: 0,
    };
    let pairs: usize = problem
        .open()
        .iter()
        .map(|slot| problem.cards_for(slot).len().pow(2))
        .sum();
    let mut random = Random::new(0);
    for run in 0..=problem.cards.len().pow(2) * problem.passes / 72 {
        let rounds = if run == 0 { FIRST_ROUNDS } else { LATER_ROUNDS };
        budget.spend((rounds * pairs / 4) as u64)?;
        beam.prospects.settle(rounds);
        if let Some(labelling) = beam.run(if run < 2 { NARROW } else { WIDE }, budget)? {
            return Ok(Some(labelling));
        }
        beam.prospects.shake(&mut random);
    }
    Ok(None)
}

impl Beam<'_> {
    fn run(&mut self, width: usize, budget: &mut Budget) -> Result<Option<Labelling>, Limit> {
        let problem = self.problem;
        self.plays.clear();
        self.plays.push(Play::default());
        let mut lines = vec![Line {
            left: Set::below(problem.cards.len()),
            filled: problem.filled,
            passed_over: Set::EMPTY,
            last: 0,
            gained: 1.0,
            promise: 0.0,
        }];
        for pass in 0..problem.passes {
            let first = if pass == 0 { problem.laid.max(1) } else { 1 };
            for turned in (first..=problem.cards.len()).map(Set::below) {
                self.next.clear();
                for &line in &lines {
                    // Where many cards are alike, one card can open millions of lines.
                    self.tries_left = 4 * MAX_CARDS;
                    if let Some(won) = self.extend(line, turned, pass) {
                        return Ok(Some(self.labelling(won)));
                    }
                }
                budget.spend(self.next.len() as u64)?;
                std::mem::swap(&mut lines, &mut self.next);
                if lines.len() > width {
                    self.keep_best(&mut lines, width, turned, pass);
                }
            }
        }
        Ok(None)
    }

    /// Adds every way to go on from `line` until the next card is turned, and gives one that wins.
    fn extend(&mut self, mut line: Line, turned: Set, pass: usize) -> Option<Line> {
        let Problem { slots, cards, .. } = self.problem;
        if line.left.is_empty() {
            return Some(line);
        }
        let top = (line.left & turned).last();
        if let Some(card) = top.filter(|&card| !line.passed_over.contains(card)) {
            let alike = slots.of_rank[cards[card].index()];
            let takers = slots.due(line.filled) & alike;
            for slot in takers {
                self.tries_left = self.tries_left.checked_sub(1)?;
                let filled = line.filled | Set::of(slot);
                let opened = slots.due(filled) - slots.due(line.filled);
                let woken = opened.first().map(|slot| self.problem.cards_for(slot));
                let after = Line {
                    left: line.left - Set::of(card),
                    filled,
                    passed_over: line.passed_over - woken.unwrap_or_default(),
                    last: self.plays.len() as u32,
                    gained: line.gained * self.prospects.gain(card, pass),
                    promise: 0.0,
                };
                self.plays.push(Play {
                    card: card as u8,
                    slot: slot as u8,
                    before: line.last,
                });
                if let Some(won) = self.extend(after, turned, pass) {
                    return Some(won);
                }
            }
            if alike - line.filled == takers {
                return None;
            }
            if !takers.is_empty() {
                line.passed_over |= Set::of(card);
            }
        }
        self.next.push(line);
        None
    }

    fn keep_best(&self, lines: &mut Vec<Line>, width: usize, turned: Set, pass: usize) {
        for line in lines.iter_mut() {
            let (due, free) = (
                self.problem.slots.due(line.filled),
                line.left - line.passed_over,
            );
            line.promise = line.gained * self.prospects.ahead(due, free, line.left & turned, pass);
        }
        lines.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        let mut kept = 0;
        for index in 0..lines.len() {
            let line = lines[index];
            let same = |other: &Line| (other.left, other.filled) == (line.left, line.filled);
            if kept < width && !lines[..kept].iter().any(same) {
                lines[kept] = line;
                kept += 1;
            }
        }
        lines.truncate(kept);
    }

    fn labelling(&self, won: Line) -> Labelling {
        let (mut labelling, mut last) = ([0; MAX_CARDS], won.last);
        while last != 0 {
            let play = self.plays[last as usize];
            labelling[usize::from(play.card)] = play.slot;
            last = play.before;
        }
        labelling
    }
}
