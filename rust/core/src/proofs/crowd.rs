//! More ranks that must wait apart than there are piles.

use super::reason::{Culprit, LossKind, LossReason};
use crate::rules::Area;
use crate::{Rank, Table};

/// Looks for ranks that one foundation needs in some order, where every card of each comes before
/// every card of the next, and all before any card of a rank that it needs sooner than them.
///
/// Whichever cards it takes, they are then all on the piles at once. None can lie on one that came
/// before it, since that one must go up first.
pub(super) fn find(table: &Table) -> Option<LossReason> {
    // A transfer would let a card wait on another foundation.
    if table.rules().transfers {
        return None;
    }
    let piles = (0..table.stack_count())
        .flat_map(|pile| (0..table.pile(pile).len()).map(move |index| (pile, index)));
    let laid = piles.map(|(pile, index)| Culprit::on_pile(table, pile, index));
    let cards: Vec<Culprit> = laid.chain(Culprit::in_stock(table)).collect();
    // When the first and the last card of each rank come. All cards on the piles came at time 0.
    let mut times = [(u8::MAX, 0); Rank::COUNT];
    for card in &cards {
        let time = if card.area != Area::Stock {
            0
        } else {
            card.index + 1
        };
        times[card.rank.index()] = (times[card.rank.index()].0.min(time), time);
    }
    let all_before = |a: Rank, b: Rank| times[a.index()].1 < times[b.index()].0;
    for f in 0..table.foundation_count() {
        let needs = table.unbuilt(f);
        for (place, &awaited) in needs.iter().enumerate() {
            // The longest chain that ends at each later place.
            let mut chains: Vec<Vec<Rank>> = Vec::new();
            for &rank in needs[place + 1..]
                .iter()
                .filter(|&&rank| all_before(rank, awaited) && !table.reserve().contains(&rank))
            {
                let fitting = chains
                    .iter()
                    .filter(|chain| chain.iter().all(|&other| all_before(other, rank)));
                let mut chain = fitting
                    .max_by_key(|chain| chain.len())
                    .cloned()
                    .unwrap_or_default();
                chain.push(rank);
                if chain.len() > table.pile_count() {
                    chain.push(awaited);
                    return Some(LossReason {
                        kind: LossKind::Crowded {
                            foundation: f as u8,
                        },
                        cards: cards
                            .into_iter()
                            .filter(|card| chain.contains(&card.rank))
                            .collect(),
                    });
                }
                chains.push(chain);
            }
        }
    }
    None
}
