//! How near to lost a deal looks, in a few microseconds.
//!
//! The solver's effort is a poor guide. A deal that is one card away from a loss often has a single
//! narrow place and is otherwise easy, so the effort gives no warning.

use std::array::from_fn;

use crate::rules::MAX_CARDS;
use crate::{Rank, Table};

/// What each pair of cards that is out of order leaves of a crowd's weight.
const OUT_OF_ORDER: f32 = 0.65;

/// The higher, the tighter. Only the order of the values matters. `None` where there is no measure.
pub(super) fn tightness(table: &Table) -> Option<f32> {
    match table.rules() {
        rules if rules.turns_once() => Some(crowding(table)),
        rules if rules.has_fans() => Some(narrowness(table)),
        _ => None,
    }
}

/// The weight of all the crowds that the stock nearly holds.
///
/// Take some ranks that one foundation needs. If they come in the order in which it needs them, but
/// all before a card that it needs sooner, then each must wait on a pile of its own. A *crowd* is
/// one rank more than there are piles. It weighs 1 if every card of its ranks comes in that order,
/// which loses the game, and less for each pair of cards that does not.
fn crowding(table: &Table) -> f32 {
    // `late[a][b]`: the pairs of an `a` and a `b` in which the `a` comes later.
    let mut late = [[0u16; 16]; 16];
    let mut seen = [0; 16];
    for card in table.stock() {
        for (pairs, seen) in late[card.index()].iter_mut().zip(seen) {
            *pairs += seen;
        }
        seen[card.index()] += 1;
    }
    let mut powers = [1.0; 32];
    for pairs in 1..powers.len() {
        powers[pairs] = powers[pairs - 1] * OUT_OF_ORDER;
    }
    let ordered = late.map(|row| row.map(|pairs| powers[usize::from(pairs).min(31)]));
    let mut weight = 0.0;
    for f in 0..table.foundation_count() {
        let needs = table.unbuilt(f);
        // Sixteen places fill a few vectors. Longer foundations are taken in overlapping pieces.
        for from in (0..needs.len().saturating_sub(8).max(1)).step_by(8) {
            let piece = &needs[from..needs.len().min(from + 16)];
            weight += crowds(piece, &ordered, table.pile_count());
        }
    }
    weight
}

/// The weight of the crowds among at most 16 places of a foundation.
fn crowds(needs: &[Rank], ordered: &[[f32; 16]; 16], piles: usize) -> f32 {
    let before = |a: usize, b: usize| ordered[needs[a].index()][needs[b].index()];
    let mut links = [[0.0; 16]; 16];
    for (a, row) in links.iter_mut().enumerate() {
        (a + 1..needs.len()).for_each(|b| row[b] = before(a, b));
    }
    let mut weight = 0.0;
    for awaited in 0..needs.len().saturating_sub(piles + 1) {
        let places = awaited + 1..needs.len();
        // The weight of the chains that end at each place, made one rank longer at a time.
        let mut chains = [0.0f32; 16];
        chains[places.clone()].fill(1.0);
        for _ in 0..piles {
            let mut longer = [0.0; 16];
            for a in places.clone() {
                for (sum, link) in longer.iter_mut().zip(links[a]) {
                    *sum += chains[a] * link;
                }
            }
            chains = longer;
        }
        weight += places
            .map(|last| chains[last] * before(last, awaited))
            .sum::<f32>();
    }
    weight
}

/// How few cards can be played after a third of the game, forwards or backwards. A rare loss nearly
/// always shows by then. Transfers seldom matter, and are left out.
fn narrowness(table: &Table) -> f32 {
    let needs = || (0..table.foundation_count()).map(|f| table.unbuilt(f));
    let choices = |backwards: bool| {
        let mut fans = Flow::new(table.piles(), !backwards);
        let mut foundations = Flow::new(needs(), backwards);
        let mut choices = 0.0;
        for _ in 0..fans.cards.div_ceil(3) {
            let (free, wanted) = (fans.by_rank(), foundations.by_rank());
            let fitting: [f32; 16] = from_fn(|rank| free[rank].min(wanted[rank]));
            choices = fitting.iter().sum::<f32>();
            let played = fitting.map(|cards| cards / choices.max(1.0));
            fans.advance(&from_fn(|rank| played[rank] / (free[rank] + 1e-9)));
            foundations.advance(&from_fn(|rank| played[rank] / (wanted[rank] + 1e-9)));
        }
        choices
    };
    1.0 / (1.0 + choices(false).min(choices(true)))
}

/// Lists of cards that are used up by random play, averaged over all such play as if the lists
/// were independent. Unlike a few sampled games, this changes little when two cards are swapped.
struct Flow {
    cards: usize,
    /// The lists end to end, each in the order of use.
    ranks: [u8; MAX_CARDS],
    /// 1 where the card before is in the same list, and otherwise 0.
    follows: [f32; MAX_CARDS],
    /// The chance that each card is the next of its list.
    next: [f32; MAX_CARDS],
}

impl Flow {
    fn new<'a>(lists: impl Iterator<Item = &'a [Rank]>, reversed: bool) -> Self {
        let mut flow = Self {
            cards: 0,
            ranks: [0; MAX_CARDS],
            follows: [1.0; MAX_CARDS],
            next: [0.0; MAX_CARDS],
        };
        for list in lists.filter(|list| !list.is_empty()) {
            (flow.follows[flow.cards], flow.next[flow.cards]) = (0.0, 1.0);
            for index in 0..list.len() {
                flow.ranks[flow.cards] = list[if reversed {
                    list.len() - 1 - index
                } else {
                    index
                }]
                .get();
                flow.cards += 1;
            }
        }
        flow
    }

    /// How many lists have each rank next.
    fn by_rank(&self) -> [f32; 16] {
        let mut sums = [0.0; 16];
        for card in 0..self.cards {
            sums[usize::from(self.ranks[card] & 15)] += self.next[card];
        }
        sums
    }

    /// Makes one move, in which a next card of each rank is used with the given chance.
    fn advance(&mut self, chances: &[f32; 16]) {
        let mut used = 0.0;
        for card in 0..self.cards {
            let uncovered = used * self.follows[card];
            used = self.next[card] * chances[usize::from(self.ranks[card] & 15)];
            self.next[card] += uncovered - used;
        }
    }
}
