//! Sets of facts that cannot all hold, each watched by two facts that are not yet known.

use super::facts::Fact;
use super::trail::{Outcome, Trail};
use crate::model::words::{Packed, Word};

/// A nogood lies in the store as its length, its glue, and then its facts, the watched two first.
/// Its *glue* is the number of guesses that it tied together: the fewer, the more useful it is.
const HEADER: usize = 2;

#[derive(Clone, Copy)]
struct Watch<W: Word> {
    at: u32,
    /// If this is known, the nogood can never hold, and need not be read.
    blocker: Fact<W>,
}

pub(super) struct Nogoods<W: Word> {
    store: Vec<Fact<W>>,
    /// For each watched fact, where its list is.
    list_of: Box<[W::Quarter]>,
    lists: Vec<Vec<Watch<W>>>,
    pub count: usize,
    /// How many nogoods have been read.
    pub work: u64,
}

impl<W: Word> Nogoods<W> {
    pub fn new() -> Self {
        Self {
            store: Vec::new(),
            list_of: vec![Packed::pack(0); Fact::<W>::COUNT].into(),
            lists: Vec::new(),
            count: 0,
            work: 0,
        }
    }

    /// How many facts the nogoods hold.
    pub fn size(&self) -> usize {
        self.store.len()
    }

    #[inline(always)]
    fn watch(&mut self, trail: &mut Trail<W>, fact: Fact<W>, watch: Watch<W>) {
        if !trail.watched.has(fact) {
            trail.watched.insert(fact);
            self.list_of[fact.index()] = Packed::pack(self.lists.len() as u64);
            self.lists.push(Vec::new());
        }
        self.lists[self.list_of[fact.index()].unpack() as usize].push(watch);
    }

    /// Keeps a nogood of two facts or more. The first two must be the last to become known.
    pub fn keep(&mut self, trail: &mut Trail<W>, facts: &[Fact<W>], glue: usize) {
        let at = self.store.len() as u32;
        self.store.extend([facts.len(), glue].map(Fact::numbered));
        self.store.extend_from_slice(facts);
        for (fact, other) in [(facts[0], facts[1]), (facts[1], facts[0])] {
            self.watch(
                trail,
                fact,
                Watch {
                    at,
                    blocker: !other,
                },
            );
        }
        self.count += 1;
    }

    /// Adds a nogood while no guess stands.
    pub fn forbid(&mut self, trail: &mut Trail<W>, facts: &[Fact<W>], glue: usize) -> Outcome {
        if facts.iter().any(|&fact| trail.knows(!fact)) {
            return Ok(());
        }
        let open: Vec<Fact<W>> = facts
            .iter()
            .copied()
            .filter(|&fact| !trail.knows(fact))
            .collect();
        match open[..] {
            [] => trail.deduce(!Fact::truth(), []),
            [fact] => trail.deduce(!fact, []),
            _ => {
                self.keep(trail, &open, glue);
                Ok(())
            }
        }
    }

    /// Looks at the nogoods that watch a newly known fact. Where all facts but one are known, that
    /// one is false.
    #[inline(always)]
    pub fn notice(&mut self, trail: &mut Trail<W>, fact: Fact<W>) -> Outcome {
        let index = self.list_of[fact.index()].unpack() as usize;
        let mut list = std::mem::take(&mut self.lists[index]);
        let (mut next, mut outcome) = (0, Ok(()));
        while let Some(watch) = list.get_mut(next) {
            next += 1;
            if trail.knows(watch.blocker) {
                continue;
            }
            self.work += 1;
            let at = watch.at as usize;
            let length = self.store[at].index();
            let facts = &mut self.store[at + HEADER..][..length];
            let other = Fact::numbered(facts[0].index() ^ facts[1].index() ^ fact.index());
            watch.blocker = !other;
            if trail.knows(watch.blocker) {
                continue;
            }
            (facts[0], facts[1]) = (other, fact);
            if let Some(open) = facts[2..].iter().position(|&fact| !trail.knows(fact)) {
                facts.swap(1, open + 2);
                let fact = facts[1];
                next -= 1;
                self.watch(trail, fact, list.swap_remove(next));
            } else {
                outcome = trail.deduce(!other, facts[1..].iter().copied());
                if outcome.is_err() {
                    break;
                }
            }
        }
        self.lists[index] = list;
        outcome
    }

    /// Forgets the less useful half, while no guess stands. Those of no glue are rules, and stay.
    pub fn halve(&mut self, trail: &mut Trail<W>) -> Outcome {
        let store = std::mem::take(&mut self.store);
        let mut all = Vec::new();
        let mut rest = &store[..];
        while let [length, glue, more @ ..] = rest {
            all.push((glue.index(), &more[..length.index()]));
            rest = &more[length.index()..];
        }
        all.reverse();
        let recent = all.len() / 10;
        all[recent..]
            .sort_by_key(|&(glue, facts)| if glue == 0 { 0 } else { 4 * glue + facts.len() });
        let kept = all.len() / 2;
        self.lists.iter_mut().for_each(Vec::clear);
        self.count = 0;
        let all = all.into_iter().enumerate();
        all.filter(|&(index, (glue, _))| index < kept || glue == 0)
            .try_for_each(|(_, (glue, facts))| self.forbid(trail, facts, glue))
    }
}
