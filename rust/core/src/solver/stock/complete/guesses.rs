//! Chooses what to guess: the open question that has had most part in recent conflicts.

use super::facts::{Fact, Kind};
use super::trail::Trail;
use crate::model::words::Word;

/// How much more each conflict weighs than the last.
const GROWTH: f32 = 1.022;
/// How much more a label's part in a conflict counts, without twin foundations and with them.
const LABEL_SHARES: [f32; 2] = [1.2, 3.0];
/// In `place`, for a question that is not in the heap.
const ANSWERED: u16 = u16::MAX;

/// A *question* is a fact and its opposite.
pub(super) struct Guesses<W: Word> {
    /// For each fact, its question's number, or 0 if it has never come up.
    number: Box<[u16]>,
    /// By number: the answer to try first, the weight of its conflicts, and its place in the heap.
    fact: Vec<Fact<W>>,
    weight: Vec<f32>,
    place: Vec<u16>,
    heap: Vec<u16>,
    /// The questions that left the heap, by the level at which they were answered.
    answered: Vec<Vec<u16>>,
    /// What a conflict weighs now. It grows, so that old conflicts fade.
    unit: f32,
    label_share: f32,
}

impl<W: Word> Guesses<W> {
    pub fn new(has_twins: bool) -> Self {
        Self {
            number: vec![0; Fact::<W>::COUNT].into(),
            fact: vec![Fact::truth()],
            weight: vec![0.0],
            place: vec![ANSWERED],
            heap: Vec::new(),
            answered: Vec::new(),
            unit: 1.0,
            label_share: LABEL_SHARES[usize::from(has_twins)],
        }
    }

    /// How much part a fact has had in conflicts.
    pub fn weight(&self, fact: Fact<W>) -> f32 {
        self.weight[usize::from(self.number[fact.index()])]
    }

    /// Notes that a fact had a part in a conflict, or some `share` of one.
    #[inline(always)]
    pub fn blame(&mut self, fact: Fact<W>, share: f32) {
        let share = share
            * match fact.parts().0 {
                Kind::Late | Kind::Early => self.label_share,
                Kind::On | Kind::Off | Kind::Before => 1.0,
                // These follow from the others, and guessing them too makes the search longer.
                Kind::Waits | Kind::Up | Kind::Share | Kind::Apart => return,
            };
        if self.number[fact.index()] == 0 {
            self.enter(fact);
        }
        let question = self.number[fact.index()];
        self.weight[usize::from(question)] += self.unit * share;
        let place = self.place[usize::from(question)];
        if place != ANSWERED {
            self.rise(question, place.into());
        }
    }

    #[cold]
    fn enter(&mut self, fact: Fact<W>) {
        let question = self.fact.len() as u16;
        (self.number[fact.index()], self.number[(!fact).index()]) = (question, question);
        self.fact.push(fact);
        self.weight.push(0.0);
        self.place.push(self.heap.len() as u16);
        self.heap.push(question);
    }

    #[inline(always)]
    fn put(&mut self, question: u16, place: usize) {
        self.heap[place] = question;
        self.place[usize::from(question)] = place as u16;
    }

    #[inline(always)]
    fn weight_at(&self, place: usize) -> f32 {
        self.weight[usize::from(self.heap[place])]
    }

    #[inline(always)]
    fn rise(&mut self, question: u16, mut place: usize) {
        let weight = self.weight[usize::from(question)];
        while place > 0 && self.weight_at((place - 1) / 2) < weight {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(question, place);
    }

    /// Takes the first question off the heap. The hole sinks to the bottom, which needs no
    /// unpredictable branch, and the last question rises from there.
    #[inline(always)]
    fn pop(&mut self) {
        self.place[usize::from(self.heap[0])] = ANSWERED;
        let (last, mut place) = (self.heap.len() - 1, 0);
        while 2 * place + 2 <= last {
            let left = 2 * place + 1;
            let child = left + usize::from(self.weight_at(left + 1) > self.weight_at(left));
            self.put(self.heap[child], place);
            place = child;
        }
        if place < last {
            self.rise(self.heap[last], place);
        }
        self.heap.pop();
    }

    /// The next guess, or none if every question is answered.
    #[inline(always)]
    pub fn next(&mut self, trail: &Trail<W>) -> Option<Fact<W>> {
        loop {
            let question = *self.heap.first()?;
            let fact = self.fact[usize::from(question)];
            let answer = if trail.knows(!fact) { !fact } else { fact };
            if !trail.knows(answer) {
                return Some(trail.as_before(fact));
            }
            self.pop();
            let level = trail.level_of(answer);
            if self.answered.len() <= level {
                self.answered.resize(level + 1, Vec::new());
            }
            self.answered[level].push(question);
        }
    }

    /// Opens again the questions that were answered after the first `level` guesses.
    pub fn go_back(&mut self, level: usize, from: usize) {
        for level in level + 1..self.answered.len().min(from + 1) {
            while let Some(question) = self.answered[level].pop() {
                self.heap.push(question);
                self.rise(question, self.heap.len() - 1);
            }
        }
    }

    /// Lets the conflicts so far fade a little.
    pub fn fade(&mut self) {
        self.unit *= GROWTH;
        if self.unit > 1e20 {
            self.weight
                .iter_mut()
                .for_each(|weight| *weight = (*weight * 1e-20).max(1e-10));
            self.unit *= 1e-20;
        }
    }
}
