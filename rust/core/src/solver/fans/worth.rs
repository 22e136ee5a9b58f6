//! Which cards to try first. The figures did best on shuffles that are no numbered deals.

use super::stacks::Stacks;
use crate::model::words::{Each, Word};

/// What it is worth to play a card with none, one, two or more under it.
const DEPTHS: [i32; 4] = [12, 6, 22, 32];
/// What it is worth to uncover a rank that the foundations want first rather than last, and how
/// many tenths of that are left for each further card that lies on it.
const HASTE: i32 = 150;
const KEPT: i32 = 7;

/// What playing each card is worth. A good one ends a fan or shortens a long one, and uncovers cards that are
/// wanted sooner than itself.
pub(super) fn worths<W: Word>(fans: &Stacks<W>, needs: &Stacks<W>) -> Each<W, i16> {
    let heights = needs.levels();
    let top = heights.iter().copied().map(i32::from).fold(1, i32::max);
    let haste = needs.of_rank.map(|slots| {
        let above_middle: i32 = slots
            .iter()
            .map(|slot| 2 * i32::from(heights[slot]) - top)
            .sum();
        HASTE * above_middle / (2 * top * slots.len().max(1) as i32)
    });
    let haste = |card: usize| haste[usize::from(fans.rank[card])];
    let (levels, mut buried, mut worths) = (
        fans.levels(),
        Each::<W, _>::of(0),
        Each::<W, _>::of(DEPTHS[0] as i16),
    );
    for card in fans.all - fans.bottoms {
        let (under, level) = (fans.change[card].lowest(), levels[card]);
        buried[card] = buried[under] * KEPT / 10 + haste(under);
        let depth = DEPTHS[usize::from(level.min(3))] + i32::from(level);
        worths[card] = (depth + buried[card] - haste(card) * KEPT / 10) as i16;
    }
    worths
}
