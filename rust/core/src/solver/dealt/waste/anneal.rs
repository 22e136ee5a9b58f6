//! The quick search: simulated annealing on labellings.
//!
//! Any labelling clears the pile if there are passes enough. Its *cost* is the sum, over its cards,
//! of how late each leaves. Two cards of one rank swap their slots, and the swap is kept if it lowers
//! the cost, or by lot if it raises the cost a little. A deal of Betsy Ross typically takes 80 swaps.
//! Searching move by move, depth first or in a beam, is far slower, since a wrong choice in the first
//! pass shows only in the last.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::{Labelling, Problem};
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use crate::model::{Set, SortFew};
use crate::random::Random;

// Costs are in whole passes. A card's counts each redeal twice. These did best on deals from 2⁶² up.
/// What is added for a card that leaves after the last pass.
const OVERDUE: usize = 3;
/// The rise in cost that is accepted one time in e. The search goes round these, since the hotter
/// ones free it from a rut, and then starts again from labels drawn by lot.
const TEMPERATURES: [f32; 4] = [4.0, 5.2, 4.0, 6.8];
/// How many swaps are tried at each temperature.
const STRETCH: usize = 400;

/// For each slot, its card.
type Choice<W> = Each<W, u8>;

/// A labelling that wins, if one is found in about a sixth of the time that the formula would take.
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
    let mut swaps: Vec<(usize, usize)> = open.iter().flat_map(rivals).collect();
    let tries = 2 * cards * problem.passes * swaps.len().min(2 * cards);

    let (mut choice, mut random) = (in_order(problem), Random::new(0));
    let (mut cost, mut passes) = play(problem, &choice);
    // Going round the swaps finds a win sooner than drawing one each time.
    random.shuffle(&mut swaps);
    for (attempt, &(slot, rival)) in (1..=tries).zip(swaps.iter().cycle()) {
        if passes <= problem.passes {
            break;
        }
        budget.spend(1 + cards as u64 / 8)?;
        if attempt % (STRETCH * TEMPERATURES.len()) == 0 {
            for &(slot, rival) in swaps.iter().filter(|_| random.below(2) == 0) {
                choice.swap(slot, rival);
            }
            cost = usize::MAX;
        }
        choice.swap(slot, rival);
        let after = play(problem, &choice);
        let temperature = TEMPERATURES[attempt / STRETCH % TEMPERATURES.len()] * cards as f32;
        // libm gives the same value on every machine, and so the same count of nodes.
        let allowed = -temperature * libm::logf((1 + random.below(1 << 16)) as f32 / 65536.0);
        if after.1 <= problem.passes || after.0.saturating_sub(cost) <= allowed as usize {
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

/// Whether a labelling clears the pile in the passes that are left.
pub(super) fn wins<W: Word>(problem: &Problem<W>, labelling: &Labelling<W>) -> bool {
    let mut choice = Each::<W, _>::of(0);
    for card in 0..problem.cards.len() {
        choice[usize::from(labelling[card])] = card as u8;
    }
    play(problem, &choice).1 <= problem.passes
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
#[multiversion(targets("x86_64+bmi1+bmi2+lzcnt+popcnt"))]
fn play<W: Word>(problem: &Problem<W>, choice: &Choice<W>) -> (usize, usize) {
    // What each card's leaving changes in the cards that are due: itself, and the next of its foundation.
    let (mut change, mut due) = (Each::<W, _>::of(Set::<W>::EMPTY), Set::<W>::EMPTY);
    for &row in &problem.slots.of_foundation[..problem.slots.foundations] {
        let (row, mut next) = (row - problem.filled, Set::EMPTY);
        for &card in choice[row.first().unwrap_or(0)..][..row.len()].iter().rev() {
            let card = usize::from(card) % W::WIDTH;
            change[card] = Set::of(card) | std::mem::replace(&mut next, Set::of(card));
        }
        due |= next;
    }

    // No branch here could be predicted.
    let cards = problem.cards.len();
    let (mut left, mut seen) = (Set::below(cards), Set::below(problem.laid));
    let (mut turned, mut redeals, mut passes) = (0, 0, 0);
    for _ in 0..cards {
        let (lying, ahead) = (left & seen, due - seen);
        let is_top = lying & due > lying - due;
        let coming = select_unpredictable(ahead.is_empty(), due, ahead);
        let (top, next) = (lying.last().unwrap_or(0), coming.first().unwrap_or(0));
        let card = select_unpredictable(is_top, top, next) % W::WIDTH;
        redeals += usize::from(!is_top & ahead.is_empty());
        seen = select_unpredictable(is_top, seen, coming.up_to_lowest());
        left ^= Set::of(card);
        due ^= change[card];
        turned += seen.len();
        passes += 2 * redeals + OVERDUE * usize::from(redeals >= problem.passes);
    }
    (turned + passes * cards, redeals + 1)
}
