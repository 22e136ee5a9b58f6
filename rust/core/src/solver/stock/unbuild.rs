//! Chooses piles for labelled cards, in one greedy pass backwards from the won table.
//!
//! Backwards, a card is *dug* from the end of its foundation onto a pile, and the stock takes its
//! cards back from the piles, last first. A pile must therefore stay in order of time, and all the
//! state is a few sets of cards. Going forwards, the same pass has to keep a transitive closure.

use super::bytes::Bytes;
use super::choices::Choices;
use super::problem::{Assignment, Problem};
use crate::model::Set;

/// For each pile, a full set in its place and empty ones in the others.
static ONE_PILE: [[Set; 8]; 8] = {
    let mut masks = [[Set::EMPTY; 8]; 8];
    let mut pile = 0;
    while pile < 8 {
        masks[pile][pile] = Set::FULL;
        pile += 1;
    }
    masks
};

/// How a pass ended.
pub(super) struct Pass {
    pub steps: u64,
    /// The cards that were in each other's way, or none if every card was placed.
    pub culprits: Set,
}

/// Fills in `assignment.pile`, for at most `N` foundations and `N` piles.
///
/// `noise` is added to the scores of the choices, a byte each.
#[inline(always)]
pub(super) fn unbuild<B: Bytes, const N: usize>(
    problem: &Problem,
    assignment: &mut Assignment,
    noise: &[u8; 1024],
    mut noise_at: usize,
) -> Pass {
    // `next`: the card that digging a card lays bare. `freed`: the cards that wait for a card.
    let mut next = [Set::EMPTY; 64];
    let mut freed = [Set::EMPTY; 64];
    let mut ends = Set::EMPTY;
    for &row in &problem.slots.of_foundation[..problem.slots.foundations] {
        let row = row & !problem.filled;
        let (mut latest, mut previous) = (0, Set::EMPTY);
        for &card in &assignment.card[row.first().unwrap_or(0)..][..row.len()] {
            let card = usize::from(card & 63);
            latest = latest.max(card);
            freed[latest] |= Set::of(card);
            next[card] = previous;
            previous = Set::of(card);
        }
        ends |= previous;
    }
    // The cards that are still waiting when a card is dealt. Once it is dug onto a pile, none of
    // them can follow it there: it cannot leave until they have been dug.
    let mut waiting = [Set::EMPTY; 64];
    let mut set = Set::EMPTY;
    for card in 0..problem.cards.min(64) {
        set &= !freed[card];
        waiting[card] = if card < problem.laid { Set::EMPTY } else { set };
        set |= Set::of(card) & !freed[card];
    }

    let laid = Set::below(problem.laid);
    let mut undug = Set::below(problem.cards);
    let mut piles = [Set::EMPTY; N];
    // The cards that each pile can still take.
    let mut takes: [Set; N] = std::array::from_fn(|pile| {
        if pile < problem.piles {
            !laid | problem.laid_on[pile]
        } else {
            Set::EMPTY
        }
    });
    let mut steps = 0;
    loop {
        // The last stock card goes straight back if it ends a foundation.
        while (ends - laid).contains((undug | Set::of(0)).highest()) {
            let card = undug.highest();
            undug ^= Set::of(card);
            ends ^= Set::of(card) | next[card];
        }
        if undug.is_empty() {
            return Pass {
                steps,
                culprits: Set::EMPTY,
            };
        }
        steps += 1;
        let on_table = Set::below(undug.highest()) | laid;
        // The cards that at least one, two, three and four piles can take.
        let mut room = [Set::EMPTY; 4];
        let mut fits = [Set::EMPTY; N];
        for pile in 0..N {
            piles[pile] &= on_table;
            takes[pile] &= undug;
            room = [
                room[0] | takes[pile],
                room[1] | room[0] & takes[pile],
                room[2] | room[1] & takes[pile],
                room[3] | room[2] & takes[pile],
            ];
            // A laid card goes back only on the card that it lay on.
            let missing = undug & problem.laid_on[pile];
            let above = !piles[pile].span();
            fits[pile] = takes[pile] & above & !missing.rest();
        }
        let mut rest = ends;
        let cards: [Set; N] = std::array::from_fn(|_| {
            let end = rest - rest.rest();
            rest ^= end;
            end
        });
        let choices = Choices {
            cards,
            shuts: cards.map(|card| waiting[card.first().unwrap_or(0)]),
            takes,
            fits,
            room,
        };
        let Some((choice, pile)) =
            B::cheapest(&choices, &noise[noise_at % (1024 - N * N)..][..N * N])
        else {
            let tops: Set = piles.into_iter().filter_map(Set::last).collect();
            return Pass {
                steps,
                culprits: tops | choices.culprits(),
            };
        };
        noise_at += N * N + 1;
        let (card, pile) = (cards[choice % N].lowest(), pile % N);
        assignment.pile[card] = pile as u8;
        // Writing every pile keeps them in vector registers; writing one would stall the next read.
        for (index, &chosen) in ONE_PILE[pile][..N].iter().enumerate() {
            piles[index] |= Set::of(card) & chosen;
            takes[index] &= !(waiting[card] & chosen);
        }
        undug ^= Set::of(card);
        ends ^= Set::of(card) | next[card];
    }
}
