//! The ways to fill the foundations, and the class that each is in.

use rustc_hash::FxHashMap;

use crate::Layout;
use crate::model::words::{Each, Packed, Word};
use crate::model::{Set, Slots};

/// No built-in game has more fillings than this.
const FEW: usize = 1 << 16;
const UNMET: u32 = u32::MAX;

fn count(layout: &Layout) -> usize {
    (0..layout.foundation_count())
        .map(|f| layout.sequence(f).len() + 1)
        .fold(1, usize::saturating_mul)
}

pub(super) fn has_few_fillings(layout: &Layout) -> bool {
    count(layout) <= FEW
}

pub(super) struct Fillings<W: Word> {
    firsts: Set<W>,
    /// For a foundation that is filled up to each slot: its digit of a name, and its height.
    digits: Each<W, u64>,
    heights: Each<W, u16>,
    /// The classes by name. A list of all names is a quarter the size of a hash table, if it fits.
    listed: Vec<u32>,
    hashed: FxHashMap<W::Half, u32>,
}

impl<W: Word> Fillings<W> {
    pub fn new(layout: &Layout, slots: &Slots<W>) -> Self {
        let (mut digits, mut heights, mut unit) = (Each::of(0), Each::of(0), 1);
        for &row in slots.of_foundation.iter().rev() {
            for (height, slot) in (1..).zip(row) {
                (digits[slot], heights[slot]) = (unit * u64::from(height), height);
            }
            unit *= row.len() as u64 + 1;
        }
        let listed = vec![
            UNMET;
            if has_few_fillings(layout) {
                count(layout)
            } else {
                0
            }
        ];
        Self {
            firsts: slots.firsts,
            digits,
            heights,
            listed,
            hashed: FxHashMap::default(),
        }
    }

    fn tops(&self, filled: Set<W>) -> impl Iterator<Item = usize> {
        (filled - ((filled - self.firsts) >> 1)).iter()
    }

    /// The foundations' heights, as the digits of one number.
    pub fn name(&self, filled: Set<W>) -> W::Half {
        Packed::pack(self.tops(filled).map(|top| self.digits[top]).sum())
    }

    /// The sum of the squares of the heights, up to what one deck can reach.
    pub fn unevenness(&self, filled: Set<W>) -> u16 {
        self.tops(filled)
            .map(|top| self.heights[top].pow(2))
            .sum::<u16>()
            .min(1 << 12)
    }

    pub fn class_of(&self, filled: Set<W>) -> Option<u32> {
        let name = self.name(filled);
        let class = self
            .listed
            .get(name.unpack() as usize)
            .or_else(|| self.hashed.get(&name));
        class.copied().filter(|&class| class != UNMET)
    }

    pub fn assign(&mut self, filled: Set<W>, class: u32) {
        let name = self.name(filled);
        match self.listed.get_mut(name.unpack() as usize) {
            Some(entry) => *entry = class,
            None => _ = self.hashed.insert(name, class),
        }
    }
}
