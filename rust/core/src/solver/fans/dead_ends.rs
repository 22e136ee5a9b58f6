//! The states that are known to lead nowhere.

/// The most buckets, at 64 bytes each: 32 MiB.
const MOST_BUCKETS: usize = 1 << 19;
const FIRST_BUCKETS: usize = 32;
const WAYS: usize = 4;

/// The fans' top cards, of which there is always one, and the state of the foundations.
type Key = (u64, u64);

/// One line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Key; WAYS]);

/// A set that may forget. Keys are stored whole, so it never holds a state that was not put in;
/// forgetting one only means searching it again.
#[derive(Default)]
pub(super) struct DeadEnds {
    buckets: Vec<Bucket>,
    inserted: usize,
}

impl DeadEnds {
    #[inline(always)]
    fn bucket(&self, key: Key) -> usize {
        let mixed = (key.0 ^ key.1.wrapping_mul(0xD134_2543_DE82_EF95).rotate_left(32))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> 40) as usize & self.buckets.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub fn contains(&self, key: Key) -> bool {
        let holds = |bucket: &Bucket| {
            bucket.0.iter().fold(false, |found, entry| {
                found | ((entry.0 ^ key.0) | (entry.1 ^ key.1) == 0)
            })
        };
        self.buckets.get(self.bucket(key)).is_some_and(holds)
    }

    #[inline(always)]
    pub fn insert(&mut self, key: Key) {
        self.inserted += 1;
        if self.inserted > self.buckets.len() * 2 && self.buckets.len() < MOST_BUCKETS {
            self.grow();
        }
        self.put(key);
    }

    /// Puts a key first in its bucket, at the cost of the oldest.
    #[inline(always)]
    fn put(&mut self, key: Key) {
        let index = self.bucket(key);
        let [a, b, c, _] = self.buckets[index].0;
        self.buckets[index].0 = [key, a, b, c];
    }

    /// Forgets everything. The first few buckets' memory is kept for the next search.
    pub fn clear(&mut self) {
        self.inserted = 0;
        self.buckets.clear();
        self.buckets.shrink_to(FIRST_BUCKETS);
    }

    #[cold]
    fn grow(&mut self) {
        if self.buckets.is_empty() {
            self.buckets.resize(FIRST_BUCKETS, Bucket::default());
            return;
        }
        let larger = vec![Bucket::default(); (self.buckets.len() * 4).min(MOST_BUCKETS)];
        for bucket in std::mem::replace(&mut self.buckets, larger) {
            bucket
                .0
                .into_iter()
                .rev()
                .filter(|key| key.0 != 0)
                .for_each(|key| self.put(key));
        }
    }
}
