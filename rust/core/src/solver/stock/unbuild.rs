//! Chooses piles for labelled cards, in one greedy pass backwards from the won table.
//!
//! Backwards, a card is *dug* from the end of its foundation onto a pile, and the stock takes its
//! cards back from the piles, last first. A pile must therefore stay in order of time, and all the
//! state is a few sets of cards. Going forwards, the same pass has to keep a transitive closure.

use super::bytes::Bytes;
use super::choices::Choices;
use super::problem::{Assignment, Problem};
use crate::model::slots::{bit, count, first_bits, highest, lowest};

/// For each pile, a full set in its place and empty ones in the others.
static ONE_PILE: [[u64; 8]; 8] = {
    let mut masks = [[0; 8]; 8];
    let mut pile = 0;
    while pile < 8 {
        masks[pile][pile] = u64::MAX;
        pile += 1;
    }
    masks
};

/// How a pass ended.
pub(super) struct Pass {
    pub steps: u64,
    /// The cards that were in each other's way, or none if every card was placed.
    pub culprits: u64,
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
    let mut next = [0u64; 64];
    let mut freed = [0u64; 64];
    let mut ends = 0;
    for row in &problem.slots.of_foundation[..problem.slots.foundations] {
        let row = row & !problem.filled;
        let (mut latest, mut previous) = (0, 0);
        for &card in &assignment.card[lowest(row)..][..count(row)] {
            let card = usize::from(card & 63);
            latest = latest.max(card);
            freed[latest] |= bit(card);
            next[card] = previous;
            previous = bit(card);
        }
        ends |= previous;
    }
    // The cards that are still waiting when a card is dealt. Once it is dug onto a pile, none of
    // them can follow it there: it cannot leave until they have been dug.
    let mut waiting = [0u64; 64];
    let mut set = 0;
    for card in 0..problem.cards.min(64) {
        set &= !freed[card];
        waiting[card] = if card < problem.laid { 0 } else { set };
        set |= bit(card) & !freed[card];
    }

    let laid = first_bits(problem.laid);
    let mut undug = first_bits(problem.cards);
    let mut piles = [0u64; N];
    // The cards that each pile can still take.
    let mut takes: [u64; N] = std::array::from_fn(|pile| {
        if pile < problem.piles {
            !laid | problem.laid_on[pile]
        } else {
            0
        }
    });
    let mut steps = 0;
    loop {
        // The last stock card goes straight back if it ends a foundation.
        while ends & !laid & bit(highest(undug | 1)) != 0 {
            let card = highest(undug);
            undug ^= bit(card);
            ends ^= bit(card) | next[card];
        }
        if undug == 0 {
            return Pass { steps, culprits: 0 };
        }
        steps += 1;
        let on_table = first_bits(highest(undug)) | laid;
        // The cards that at least one, two, three and four piles can take.
        let mut room = [0u64; 4];
        let mut fits = [0u64; N];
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
            let above = u64::MAX
                .checked_shl(64 - piles[pile].leading_zeros())
                .unwrap_or(0);
            fits[pile] = takes[pile] & above & !(missing & missing.wrapping_sub(1));
        }
        let mut rest = ends;
        let cards: [u64; N] = std::array::from_fn(|_| {
            let end = rest & rest.wrapping_neg();
            rest ^= end;
            end
        });
        let choices = Choices {
            cards,
            shuts: cards.map(|card| waiting[lowest(card)]),
            takes,
            fits,
            room,
        };
        let Some((choice, pile)) =
            B::cheapest(&choices, &noise[noise_at % (1024 - N * N)..][..N * N])
        else {
            let tops = piles
                .iter()
                .fold(0, |tops, &pile| tops | pile & bit(highest(pile)));
            return Pass {
                steps,
                culprits: tops | choices.culprits(),
            };
        };
        noise_at += N * N + 1;
        let (card, pile) = (lowest(cards[choice % N]), pile % N);
        assignment.pile[card] = pile as u8;
        // Writing every pile keeps them in vector registers; writing one would stall the next read.
        for (index, chosen) in ONE_PILE[pile][..N].iter().enumerate() {
            piles[index] |= bit(card) & chosen;
            takes[index] &= !(waiting[card] & chosen);
        }
        undug ^= bit(card);
        ends ^= bit(card) | next[card];
    }
}
