//! The ways to fill the foundations, and the class that each is in.

use rustc_hash::FxHashMap;

use crate::Layout;
use crate::model::words::{Each, Word};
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

/// The slots that are filled, and their *name*: the foundations' heights, as the digits of one number.
#[derive(Clone, Copy)]
pub(super) struct Filling<W: Word> {
    pub slots: Set<W>,
    pub name: u64,
    /// The sum of the squares of the heights.
    pub unevenness: u16,
}

pub(super) struct Fillings<W: Word> {
    /// What filling each slot adds to the name, and to the unevenness.
    digits: Each<W, u64>,
    squares: Each<W, u16>,
    /// The classes by name. A list of all names is a quarter the size of a hash table, if it fits.
    listed: Vec<u32>,
    hashed: FxHashMap<u64, u32>,
}

impl<W: Word> Fillings<W> {
    pub fn new(layout: &Layout, slots: &Slots<W>) -> Self {
        let (mut digits, mut squares, mut unit) = (Each::of(0), Each::of(0), 1);
        for &row in slots.of_foundation.iter().rev() {
            for (height, slot) in (0..).zip(row) {
                (digits[slot], squares[slot]) = (unit, 2 * height + 1);
            }
            unit *= row.len() as u64 + 1;
        }
        let names = Some(count(layout)).filter(|&count| count <= FEW);
        Self {
            digits,
            squares,
            listed: vec![UNMET; names.unwrap_or(0)],
            hashed: FxHashMap::default(),
        }
    }

    pub fn of(&self, slots: Set<W>) -> Filling<W> {
        let empty = Filling {
            slots: Set::EMPTY,
            name: 0,
            unevenness: 0,
        };
        (slots.iter()).fold(empty, |filling, slot| self.with(filling, slot))
    }

    #[inline(always)]
    pub fn with(&self, filling: Filling<W>, slot: usize) -> Filling<W> {
        Filling {
            slots: filling.slots | Set::of(slot),
            name: filling.name + self.digits[slot],
            unevenness: filling.unevenness + self.squares[slot],
        }
    }

    #[inline(always)]
    pub fn without(&self, filling: Filling<W>, slot: usize) -> Filling<W> {
        Filling {
            slots: filling.slots - Set::of(slot),
            name: filling.name - self.digits[slot],
            unevenness: filling.unevenness - self.squares[slot],
        }
    }

    #[inline(always)]
    pub fn class_named(&self, name: u64) -> Option<u32> {
        let class = self.listed.get(name as usize);
        let class = class.or_else(|| self.hashed.get(&name));
        class.copied().filter(|&class| class != UNMET)
    }

    /// Says whether the filling is new to the class.
    #[inline(always)]
    pub fn assign(&mut self, Filling { name, .. }: Filling<W>, class: u32) -> bool {
        let entry = match self.listed.get_mut(name as usize) {
            Some(entry) => entry,
            None => self.hashed.entry(name).or_insert(UNMET),
        };
        std::mem::replace(entry, class) != class
    }
}
