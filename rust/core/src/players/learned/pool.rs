//! Finds good labellings of a table whose history is unknown.

use super::judge::LOST;
use super::planner::{Planner, Width};
use crate::Clock;
use crate::View;
use crate::model::words::Word;
use crate::model::{Labels, Slots};
use crate::random::Random;

/// The search that a single, careful decision can afford.
pub(super) const WIDE: Width = Width::new(32, 32);
/// Exchanges cannot reach every labelling from every other, so the search starts several times,
/// and more often while no labelling has better log-odds than `SAFE`.
const STARTS: usize = 8;
const MOST_STARTS: usize = 40;
const SAFE: f32 = 4.0;
pub(super) const CLIMB: Width = Width::new(2, 10);
/// The nodes that the starts may spend between them on clearing the piles.
const CLEARING_NODES: u64 = 100_000;

/// Labellings under which the piles can be cleared, drawn at random but repeatably, until the
/// nodes run out.
pub(super) fn draw<W: Word>(view: &View, mut nodes: u64) -> impl Iterator<Item = Labels<W>> {
    let (slots, filled) = Slots::<W>::of(view);
    let mut random = Random::new(filled.bits().folded());
    std::iter::from_fn(move || Some(Labels::find(&slots, view, &mut random, &mut nodes)?.0))
}

/// The best labellings found, best first. Empty if none was found that clears the piles.
pub(super) fn from_view<W: Word>(
    planner: &mut Planner<W>,
    view: &View,
    search: &Clock<'_>,
) -> Vec<Labels<W>> {
    let (mut peaks, mut best) = (Vec::new(), LOST);
    for (index, start) in draw(view, CLEARING_NODES).take(MOST_STARTS).enumerate() {
        let climbed = planner.improve(&[start], CLIMB);
        best = best.max(climbed.first().map_or(LOST, |peak| planner.value(peak)));
        peaks.extend(climbed);
        if index + 1 >= STARTS && best > SAFE || search.is_stopped() {
            break;
        }
    }
    planner.improve(&peaks, WIDE)
}
