//! How many stock cards must wait on a pile, which is what makes one win longer than another.

use crate::model::budget::Budget;
use crate::model::{Set, Slots};
use crate::rules::MAX_FOUNDATIONS;
use crate::{Limit, Table};

/// The most entries in the table of answers, at a byte each.
const MOST_ENTRIES: usize = 1 << 24;
const UNKNOWN: u8 = u8::MAX;

/// The fewest that must wait if any waiting card could be played, covered or not.
///
/// The order of the piles then no longer matters. What is waiting follows from how many cards have
/// been turned and how high the foundations are, so those are all the state there is.
pub(super) struct Waiting {
    start: Table,
    slots: Slots,
    /// The cards of each rank that are left in the stock after each number of turns.
    unturned: Vec<[usize; 16]>,
    /// What a card on each foundation adds to an index into `answers`. A turn adds 1.
    strides: [usize; MAX_FOUNDATIONS],
    /// Empty if there would be too many.
    answers: Vec<u8>,
}

impl Waiting {
    pub fn new(start: &Table) -> Self {
        let mut unturned = vec![[0; 16]];
        for card in start.stock().iter().rev() {
            unturned.insert(0, unturned[0]);
            unturned[0][card.index()] += 1;
        }
        let (mut strides, mut entries) = ([0; MAX_FOUNDATIONS], unturned.len());
        for (f, stride) in strides
            .iter_mut()
            .enumerate()
            .take(start.foundation_count())
        {
            *stride = entries;
            entries = entries.saturating_mul(start.sequence(f).len() - start.height(f) + 1);
        }
        let answers = vec![UNKNOWN; if entries <= MOST_ENTRIES { entries } else { 0 }];
        Self {
            start: *start,
            slots: Slots::of(start).0,
            unturned,
            strides,
            answers,
        }
    }

    /// For a table that was reached from the start, in the same pass through the stock.
    pub fn fewest(&mut self, table: &Table, budget: &mut Budget) -> Result<usize, Limit> {
        if self.answers.is_empty() {
            return Ok(0);
        }
        let turned = self.start.stock().len() - table.stock().len();
        let rise = |f| (table.height(f) - self.start.height(f)) * self.strides[f];
        let index = turned + (0..table.foundation_count()).map(rise).sum::<usize>();
        let filled = self.slots.filled(|f| table.height(f));
        self.answer(turned, filled, index, budget).map(usize::from)
    }

    fn answer(
        &mut self,
        turned: usize,
        filled: Set,
        index: usize,
        budget: &mut Budget,
    ) -> Result<u8, Limit> {
        let Some(&face_up) = self.start.stock().get(turned) else {
            return Ok(0);
        };
        if self.answers[index] != UNKNOWN {
            return Ok(self.answers[index]);
        }
        budget.spend(1)?;
        let mut fewest = 1 + self.answer(turned + 1, filled, index + 1, budget)?;
        for slot in self.slots.due(filled) {
            let rank = usize::from(self.slots.rank[slot]);
            let index = index + self.strides[usize::from(self.slots.foundation[slot])];
            let after = filled | Set::of(slot);
            if rank == face_up.index() {
                fewest = fewest.min(self.answer(turned + 1, after, index + 1, budget)?);
            }
            if (self.slots.of_rank[rank] - filled).len() > self.unturned[turned][rank] {
                fewest = fewest.min(self.answer(turned, after, index, budget)?);
            }
        }
        self.answers[index] = fewest;
        Ok(fewest)
    }
}
