//! The ways to fill the foundations, and the class that each is in.

use rustc_hash::FxHashMap;

use crate::Layout;
use crate::model::{Set, Slots};

/// No built-in game has more fillings than this.
const FEW: usize = 1 << 16;
const UNMET: u32 = u32::MAX;

fn count(layout: &Layout) -> usize {
    (0..layout.foundation_count())
        .map(|f| layout.sequence(f).len() + 1)
        .product()
}

pub(super) fn has_few_fillings(layout: &Layout) -> bool {
    count(layout) <= FEW
}

pub(super) struct Fillings {
    firsts: Set,
    /// For a foundation that is filled up to each slot: its digit of a name, and its height.
    digits: [u32; Set::CAPACITY],
    heights: [u16; Set::CAPACITY],
    /// The classes by name. A list of all names is a quarter the size of a hash table, if it fits.
    listed: Vec<u32>,
    hashed: FxHashMap<u32, u32>,
}

impl Fillings {
    pub fn new(layout: &Layout, slots: &Slots) -> Self {
        let (mut digits, mut heights, mut unit) = ([0; _], [0; _], 1);
        for row in slots.of_foundation.into_iter().rev() {
            for (height, slot) in (1..).zip(row) {
                (digits[slot], heights[slot]) = (unit * u32::from(height), height);
            }
            unit *= row.len() as u32 + 1;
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

    fn tops(&self, filled: Set) -> impl Iterator<Item = usize> {
        (filled - ((filled - self.firsts) >> 1)).iter()
    }

    /// The foundations' heights, as the digits of one number.
    pub fn name(&self, filled: Set) -> u32 {
        self.tops(filled).map(|top| self.digits[top]).sum()
    }

    /// The sum of the squares of the heights.
    pub fn unevenness(&self, filled: Set) -> u16 {
        self.tops(filled).map(|top| self.heights[top].pow(2)).sum()
    }

    pub fn class_of(&self, filled: Set) -> Option<u32> {
        let name = self.name(filled);
        let class = self
            .listed
            .get(name as usize)
            .or_else(|| self.hashed.get(&name));
        class.copied().filter(|&class| class != UNMET)
    }

    pub fn assign(&mut self, filled: Set, class: u32) {
        let name = self.name(filled);
        match self.listed.get_mut(name as usize) {
            Some(entry) => *entry = class,
            None => _ = self.hashed.insert(name, class),
        }
    }
}
