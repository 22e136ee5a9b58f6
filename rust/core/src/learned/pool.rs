//! Finds good labellings of a table whose history is unknown.

use super::labelling::Labelling;
use super::planner::{Planner, Width};
use crate::clearing::{Clearing, clear};
use crate::slots::Slots;
use crate::{Random, View};

/// The search that a single, careful decision can afford.
pub(super) const WIDE: Width = Width {
    kept: 32,
    expanded: 32,
};
/// Exchanges cannot reach every labelling from every other, so the search starts several times.
const STARTS: usize = 8;
const CLIMB: Width = Width {
    kept: 4,
    expanded: 24,
};
/// The nodes that the starts may spend between them on clearing the piles.
const CLEARING_NODES: u64 = 100_000;

/// Up to `most` labellings under which the piles can be cleared, drawn at random but repeatably.
pub(super) fn draw(view: &View, most: usize, mut nodes: u64) -> Vec<Labelling> {
    let (slots, filled) = Slots::of(view);
    let mut random = Random::new(filled);
    let mut found = Vec::new();
    while found.len() < most {
        let Clearing::Possible(order) =
            clear(&slots, filled, view.piles(), Some(&mut random), &mut nodes)
        else {
            break;
        };
        let mut table = Labelling::new(&slots, filled);
        for &(pile, slot) in order.iter().rev() {
            table.push(pile.into(), slot.into());
        }
        found.push(table);
    }
    found
}

/// The best labellings found, best first. Empty if none was found that clears the piles.
pub(super) fn from_view(planner: &mut Planner, view: &View) -> Vec<Labelling> {
    let starts = draw(view, STARTS, CLEARING_NODES);
    let peaks: Vec<Labelling> = starts
        .iter()
        .flat_map(|start| planner.improve(&[*start], CLIMB))
        .collect();
    planner.improve(&peaks, WIDE)
}
