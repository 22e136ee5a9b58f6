//! The foundations: their whole sequences, and how far each is built.

use super::{Illegal, MAX_CARDS, MAX_FOUNDATIONS, Rank};

/// The sequences lie end to end. For `A23` built to the 2, and `24` not begun:
///
/// ```text
/// ranks  A 2 3 2 4
/// start  0     3
/// next       2 3      the slot to fill next
/// end          3   5
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Foundations {
    ranks: [Rank; MAX_CARDS],
    start: [u8; MAX_FOUNDATIONS],
    next: [u8; MAX_FOUNDATIONS],
    end: [u8; MAX_FOUNDATIONS],
    count: u8,
}

impl Foundations {
    /// Empty foundations. The caller has checked the sequences against the limits.
    pub fn new(sequences: &[Vec<Rank>]) -> Self {
        let mut ranks = [Rank::default(); MAX_CARDS];
        let (mut start, mut end) = ([0; MAX_FOUNDATIONS], [0; MAX_FOUNDATIONS]);
        let mut slot = 0;
        for (f, sequence) in sequences.iter().enumerate() {
            ranks[slot..slot + sequence.len()].copy_from_slice(sequence);
            start[f] = slot as u8;
            slot += sequence.len();
            end[f] = slot as u8;
        }
        Self {
            ranks,
            start,
            next: start,
            end,
            count: sequences.len() as u8,
        }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// As `==`, which would compare the ranks one at a time.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        let pairs = self.ranks.iter().zip(&other.ranks);
        pairs.fold(true, |same, (a, b)| same & (a == b))
            && (self.next, self.end, self.count) == (other.next, other.end, other.count)
    }

    /// How many cards the sequences have in all.
    #[inline]
    pub fn cards(&self) -> usize {
        self.end[self.count() - 1].into()
    }

    #[inline]
    pub fn sequence(&self, f: usize) -> &[Rank] {
        &self.ranks[self.start[f].into()..self.end[f].into()]
    }

    #[inline]
    pub fn height(&self, f: usize) -> usize {
        (self.next[f] - self.start[f]).into()
    }

    #[inline]
    pub fn needs(&self, f: usize) -> Option<Rank> {
        (self.next[f] < self.end[f]).then(|| self.ranks[usize::from(self.next[f])])
    }

    #[inline]
    pub fn top(&self, f: usize) -> Option<Rank> {
        (self.next[f] > self.start[f]).then(|| self.ranks[usize::from(self.next[f] - 1)])
    }

    #[inline]
    pub fn are_complete(&self) -> bool {
        self.next == self.end
    }

    #[inline]
    pub fn build(&mut self, foundation: u8, card: Rank) -> Result<(), Illegal> {
        let f = usize::from(foundation);
        if foundation >= self.count {
            return Err(Illegal::NoFoundation(foundation));
        }
        let needs = self.needs(f).ok_or(Illegal::Complete(foundation))?;
        if needs != card {
            return Err(Illegal::DoesNotFit {
                card,
                foundation,
                needs,
            });
        }
        self.next[f] += 1;
        Ok(())
    }

    #[inline]
    pub fn set_height(&mut self, f: usize, height: usize) {
        debug_assert!(height <= self.sequence(f).len());
        self.next[f] = self.start[f] + height as u8;
    }

    /// Makes foundation `f` go up by `step` from `first`.
    pub fn restart(&mut self, f: usize, first: Rank, step: u8) {
        let mut rank = first.get();
        for slot in &mut self.ranks[self.start[f].into()..self.end[f].into()] {
            *slot = Rank::modulo_13(rank);
            rank += step;
        }
    }
}
