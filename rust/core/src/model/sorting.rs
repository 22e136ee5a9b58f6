//! A stable sort for short lists, such as the moves of a table or the slots of a deck.
//!
//! The standard library's is compiled anew for each call and each width, at about 3 kB of the
//! WebAssembly download every time. On a short list it sorts by insertion too.

use std::cmp::Ordering;

pub(crate) trait SortFew<T> {
    fn sort_few_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn sort_few(&mut self)
    where
        T: Ord,
    {
        self.sort_few_by(T::cmp);
    }

    fn sort_few_by_key<Key: Ord>(&mut self, mut key: impl FnMut(&T) -> Key) {
        self.sort_few_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> SortFew<T> for [T] {
    fn sort_few_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for next in 1..self.len() {
            let place = self[..next].partition_point(|item| compare(item, &self[next]).is_le());
            (place..next).rev().for_each(|at| self.swap(at, at + 1));
        }
    }
}

#[test]
fn it_sorts_as_the_standard_library_does() {
    let mut random = crate::random::Random::new(1);
    for length in 0..60 {
        let mut ours = Vec::from_iter((0..length).map(|place| (random.below(9), place)));
        let mut theirs = ours.clone();
        ours.sort_few_by_key(|item| item.0);
        theirs.sort_by_key(|item| item.0);
        assert_eq!(ours, theirs);
    }
}
