//! The quick search: simulated annealing on labellings.
//!
//! Any labelling clears the pile if there are passes enough. Its *cost* is the sum, over its cards,
//! of how many cards have been turned when each leaves. Two cards of one rank swap their slots, and
//! the swap is kept if it lowers the cost, or by lot if it raises the cost a little. A deal of Betsy
//! Ross typically takes 140 swaps. Searching move by move is far slower, since a wrong choice in the
//! first pass shows only in the last.

use super::{Labelling, Problem};
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use crate::model::{Set, SortFew};
use crate::random::Random;

/// The rise in cost, in whole passes, that is accepted one time in e. The search goes round these,
/// since the hotter ones free it from a rut.
const TEMPERATURES: [f64; 4] = [1.5, 1.9, 1.5, 2.6];
/// How many swaps are tried at each temperature.
const STRETCH: usize = 400;

/// For each slot, its card.
type Choice<W> = Each<W, u8>;

/// A labelling that wins, if one is found in about a tenth of the time that the formula would take.
pub(in crate::solver::dealt) fn look_for_win<W: Word>(
    problem: &Problem<W>,
    budget: &mut Budget,
) -> Result<Option<Labelling<W>>, Limit> {
    let (cards, open) = (problem.cards.len(), problem.open());
    let rivals = |slot| {
        (problem.slots.alike(slot) & open & Set::below(slot))
            .iter()
            .map(move |rival| (slot, rival))
    };
    let swaps: Vec<(usize, usize)> = open.iter().flat_map(rivals).collect();
    let tries = 4 * cards * problem.passes * swaps.len().min(2 * cards);

    let (mut choice, mut random) = (in_order(problem), Random::new(0));
    let (mut cost, mut passes) = play(problem, &choice);
    for attempt in 0..tries {
        if passes <= problem.passes {
            break;
        }
        budget.spend(1 + cards as u64 / 8)?;
        let (slot, rival) = swaps[random.below(swaps.len())];
        choice.swap(slot, rival);
        let after = play(problem, &choice);
        let temperature = TEMPERATURES[attempt / STRETCH % TEMPERATURES.len()] * cards as f64;
        // libm gives the same value on every machine, and so the same count of nodes.
        let chance = libm::exp((cost as f64 - after.0 as f64) / temperature);
        if after.1 <= problem.passes || (random.next_u64() as f64) < chance * u64::MAX as f64 {
            (cost, passes) = after;
        } else {
            choice.swap(slot, rival);
        }
    }

    let mut labelling = Each::<W, _>::of(0);
    for slot in open {
        labelling[usize::from(choice[slot])] = slot as u8;
    }
    Ok((passes <= problem.passes).then_some(labelling))
}

/// Gives the first card of each rank to the slot that needs it soonest, and so on.
fn in_order<W: Word>(problem: &Problem<W>) -> Choice<W> {
    let mut slots: Vec<usize> = problem.open().iter().collect();
    slots.sort_few_by_key(|&slot| (problem.slots.under(slot) - problem.filled).len());
    let (mut choice, mut taken) = (Each::<W, _>::of(0), Set::EMPTY);
    for slot in slots {
        let card = (problem.cards_for(slot) - taken).lowest();
        taken |= Set::of(card);
        choice[slot] = card as u8;
    }
    choice
}

/// Plays each card as soon as it can go. Gives the cost, and the number of passes that it took.
fn play<W: Word>(problem: &Problem<W>, choice: &Choice<W>) -> (usize, usize) {
    let (cards, open) = (problem.cards.len(), problem.open());
    let firsts = problem.slots.due(problem.filled);
    let mut due: Set<W> = firsts
        .iter()
        .map(|slot| usize::from(choice[slot]))
        .collect();
    let mut follower = Each::<W, _>::of(Set::EMPTY);
    for slot in open - firsts {
        follower[usize::from(choice[slot - 1])] = Set::of(choice[slot].into());
    }

    let (mut left, mut turned) = (Set::below(cards), problem.laid);
    let (mut cost, mut redeals) = (0, 0);
    while let Some(first_due) = due.first() {
        let seen = Set::below(turned);
        let top = (left & seen).last().filter(|&top| due.contains(top));
        let card = top.unwrap_or_else(|| {
            let ahead = (due - seen).first();
            redeals += usize::from(ahead.is_none());
            turned = ahead.unwrap_or(first_due) + 1;
            turned - 1
        });
        left -= Set::of(card);
        due ^= Set::of(card) | follower[card];
        cost += redeals * cards + turned;
    }
    (cost, redeals + 1)
}
