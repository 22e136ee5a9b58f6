//! The states that are known to lead nowhere.

use crate::model::words::Word;

/// The most buckets, at 64 bytes each if the keys are narrow: 32 MiB.
const MOST_BUCKETS: usize = 1 << 19;
const FIRST_BUCKETS: usize = 32;
const WAYS: usize = 8;
/// The keys for each bucket at which the table grows. A sparser one would miss the cache more often.
const LOAD: u64 = 5;

/// A state's number, which is never 0. [`Stacks`](super::stacks::Stacks) says how it is made.
pub(super) type Key<W> = W;

/// One line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket<W: Word>([Key<W>; WAYS]);

/// A set that may forget. Keys are stored whole, so it never holds a state that was not put in;
/// forgetting one only means searching it again.
#[derive(Default)]
pub(super) struct DeadEnds<W: Word> {
    buckets: Vec<Bucket<W>>,
    inserted: u64,
    /// The sum of the depths at which they were met.
    depths: u64,
}

impl<W: Word> DeadEnds<W> {
    #[inline(always)]
    fn bucket(&self, key: Key<W>) -> usize {
        let key = key.folded();
        let mixed = (key ^ key >> 23).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        // With the top bits, growing moves the keys in the order of their buckets.
        (((mixed >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn contains(&self, key: Key<W>) -> bool {
        let holds = |bucket: &Bucket<W>| {
            bucket
                .0
                .iter()
                .fold(false, |found, &entry| found | (entry == key))
        };
        !self.buckets.is_empty() && holds(&self.buckets[self.bucket(key)])
    }

    #[inline(always)]
    pub fn insert(&mut self, key: Key<W>, depth: usize) {
        self.inserted += 1;
        self.depths += depth as u64;
        if self.inserted > self.buckets.len() as u64 * LOAD && self.buckets.len() < MOST_BUCKETS {
            self.grow();
        }
        self.put(key);
    }

    /// How many moves led to a dead end, on average.
    pub fn mean_depth(&self) -> f64 {
        self.depths as f64 / self.inserted as f64
    }

    /// Puts a key first in its bucket, at the cost of the oldest.
    #[inline(always)]
    fn put(&mut self, key: Key<W>) {
        let index = self.bucket(key);
        let bucket = &mut self.buckets[index].0;
        bucket.copy_within(..WAYS - 1, 1);
        bucket[0] = key;
    }

    /// Forgets everything. The first few buckets' memory is kept for the next search.
    pub fn clear(&mut self) {
        (self.inserted, self.depths) = (0, 0);
        self.buckets.clear();
        self.buckets.shrink_to(FIRST_BUCKETS);
    }

    #[cold]
    fn grow(&mut self) {
        if self.buckets.is_empty() {
            self.buckets.resize(FIRST_BUCKETS, Bucket::default());
            return;
        }
        let larger = vec![
            Bucket::default();
            self.buckets.len() * if self.buckets.len() < 512 { 4 } else { 2 }
        ];
        for bucket in std::mem::replace(&mut self.buckets, larger) {
            bucket
                .0
                .into_iter()
                .rev()
                .filter(|&key| key != W::ZERO)
                .for_each(|key| self.put(key));
        }
    }
}
