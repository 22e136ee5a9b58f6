//! Ranks that lock one another in, so that none of them can be the first to be played.
//!
//! Pruning: call a rank *open* if, with the cards and slots of all open ranks struck out, it is on
//! top of a fan and due on a foundation. If some rank never opens, the table is lost. Take the first
//! move of such a rank in a winning line. Only open ranks have moved, so only they lay on its card
//! and before its slot, and it is open after all. The same holds for the game played backwards.
//!
//! This shows at once a loss such as every 0 lying on a card that is wanted before any 0, which a
//! search finds only after trying every way to play the cards around them.

use super::stacks::{Direction, Sides};
use crate::Layout;
use crate::model::words::Word;
use crate::model::{Few, Set};

/// Whether some rank never opens, forwards or backwards.
#[cold]
pub(super) fn is_locked<W: Word>(table: &Layout) -> bool {
    // A transfer can bring a card that is up already, and make its slot due again. So those cards
    // are taken to be at hand, and their slots to be empty.
    let (mut table, mut at_hand) = (*table, Few::EMPTY);
    if table.rules().transfers {
        for f in 0..table.foundation_count() {
            at_hand |= table.built(f).iter().map(|card| card.index()).collect();
            table.foundations.set_height(f, 0);
        }
    }
    let stays_shut = |direction| {
        let Sides { fans, needs, .. } = Sides::<W>::of(&table, direction);
        let (mut tops, mut due, mut open) = (fans.tops, needs.tops, Few::EMPTY);
        loop {
            let on_top: Few = tops
                .iter()
                .map(|card| usize::from(fans.rank[card]))
                .collect();
            let wanted: Few = due
                .iter()
                .map(|slot| usize::from(needs.rank[slot]))
                .collect();
            open |= (on_top | at_hand) & wanted;
            if !open.meets(on_top | wanted) {
                return !tops.is_empty();
            }
            for (stacks, tops) in [(&fans, &mut tops), (&needs, &mut due)] {
                let struck: Set<W> = open.iter().map(|rank| stacks.of_rank[rank]).collect();
                while let Some(card) = (*tops & struck).first() {
                    *tops ^= stacks.change[card];
                }
            }
        }
    };
    Direction::BOTH.into_iter().any(stays_shut)
}
