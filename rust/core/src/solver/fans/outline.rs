//! Outlines of a table: the table with the cards of some ranks only.
//!
//! Pruning: if an outline is lost, so is the table. Take a winning line, and strike out the moves
//! of the other ranks. Each move that is left still takes the top card of a fan or a foundation,
//! and puts it where it is due, so the line wins the outline.
//!
//! This finds a loss that lies in a few cards, such as the only 9 on the only 8 that comes before
//! it, however many ways there are to play the rest.

use super::fillings::has_few_fillings;
use crate::model::{Set, Slots, SortFew};
use crate::rules::{Foundations, Piles};
use crate::{Layout, Rank};

/// The outlines that are quick to decide: first those of the rarest ranks, which most often
/// show a loss, and then those of any two ranks.
pub(super) fn outlines(layout: &Layout) -> impl Iterator<Item = Layout> {
    let slots = <Slots>::of(layout).0;
    let mut ranks: Vec<usize> = (0..Rank::COUNT)
        .filter(|&rank| !slots.of_rank[rank].is_empty())
        .collect();
    ranks.sort_few_by_key(|&rank| slots.of_rank[rank].len());
    let rarest = |count| ranks[..count].iter().copied().collect();
    let mut choices: Vec<Set> = (3..ranks.len()).map(rarest).collect();
    for (index, &rank) in ranks.iter().enumerate() {
        choices.extend(
            ranks[..index]
                .iter()
                .map(|&rarer| Set::of(rank) | Set::of(rarer)),
        );
    }
    choices
        .into_iter()
        .map(|ranks| outline(layout, ranks))
        .filter(has_few_fillings)
}

fn outline(layout: &Layout, ranks: Set) -> Layout {
    let only = |cards: &[Rank]| -> Vec<Rank> {
        cards
            .iter()
            .copied()
            .filter(|card| ranks.contains(card.index()))
            .collect()
    };
    // A starting card that may not move stays, or the card after it would be taken for it.
    let kept = usize::from(layout.rules().keep_starts);
    let cut = |cards: &[Rank]| [&cards[..kept], &only(&cards[kept..])].concat();
    let count = layout.foundation_count();
    let sequences: Vec<_> = (0..count).map(|f| cut(layout.sequence(f))).collect();
    let mut foundations = Foundations::new(&sequences);
    (0..count).for_each(|f| foundations.set_height(f, cut(layout.built(f)).len()));
    let fans: Vec<_> = layout.stacks().map(only).collect();
    Layout {
        foundations,
        piles: Piles::new(fans.iter().map(Vec::as_slice)),
        ..*layout
    }
}
