//! Depth-first search over the fans' top cards and the slots that are due, with no transfers.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::dead_ends::{DeadEnds, Key};
use super::stacks::{Direction, Sides};
use crate::model::Set;
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};
use crate::{Layout, Move};

/// One card of a line, with the choices that are still to be tried in its place.
#[derive(Clone, Copy, Default)]
pub(super) struct Step<W: Word> {
    tops: Set<W>,
    due: Set<W>,
    /// The fans' cards, uncovered or not, that some slot is due to take.
    wanted: Set<W>,
    key: Key<W>,
    cards: Set<W>,
    slots: Set<W>,
    card: usize,
    slot: usize,
}

/// What one run may do.
pub(super) struct Run<'a, W: Word> {
    pub dead: &'a mut DeadEnds<W>,
    pub nodes: u64,
    /// Shakes up the order of moves, unless it is 0.
    pub dice: u64,
}

/// Whether the fans can be used up, or `None` if the nodes were too few. A win is left in `line`,
/// and a later run skips what this one finished.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn search<'a, 'b, W: Word>(
    run: Run<'a, W>,
    sides: &Sides<W>,
    line: &mut Each<W, Step<W>>,
    budget: &mut Budget<'b>,
) -> Result<Option<bool>, Limit> {
    let (Sides { fans, needs, .. }, mut dice) = (sides, run.dice);
    let mut step = Step {
        tops: fans.tops,
        due: needs.tops,
        wanted: needs.tops.iter().map(|due| fans.like(needs, due)).collect(),
        key: W::from(1),
        ..Step::default()
    };
    let (mut depth, mut paid) = (0, 0);
    for node in 1..=run.nodes {
        step.cards = step.tops & step.wanted;
        if step.cards.is_empty() || run.dead.contains(step.key) {
            budget.spend(node - std::mem::replace(&mut paid, node))?;
            if step.tops.is_empty() {
                return Ok(Some(true));
            }
            loop {
                let Some(above) = usize::checked_sub(depth, 1) else {
                    return Ok(Some(false));
                };
                (depth, step) = (above, line[above % W::WIDTH]);
                if !(step.cards | step.slots).is_empty() {
                    break;
                }
                run.dead.insert(step.key, depth);
            }
        } else {
            step.slots = Set::EMPTY;
        }
        if step.slots.is_empty() {
            // Long fans first, but now and then on a restart any card that uncovers another.
            let mut offered = step.cards;
            if dice != 0 {
                dice = dice.wrapping_mul(0xD134_2543_DE82_EF95);
                let drawn = Set::from_bits(W::repeated(dice.rotate_left(32)));
                let lower = (offered - fans.bottoms) & drawn;
                offered = select_unpredictable(lower.is_empty(), offered, lower);
            }
            step.card = offered.highest();
            step.cards -= Set::of(step.card) | fans.like(fans, step.card) & fans.lone;
            step.slots = step.due & sides.fits[step.card];
        }
        let card = step.card % W::WIDTH;
        step.slot = step.slots.highest();
        step.slots ^= Set::of(step.slot);
        line[depth % W::WIDTH] = step;
        depth += 1;
        // Each step waits for the last, so the fewer reads lie between two cards the better.
        let is_last_due = (step.due & sides.fits[card]).rest().is_empty();
        step.wanted -= fans.like(fans, card).only_if(is_last_due);
        step.wanted |= sides.opens[step.slot];
        step.tops ^= fans.change[card];
        step.due ^= needs.change[step.slot];
        step.key = step.key + fans.digit[card] + needs.digit[step.slot];
    }
    budget.spend(run.nodes - paid).map(|()| None)
}

/// Adds the moves of the win that a search left in `line`.
#[inline]
pub(super) fn write_moves<W: Word>(
    table: &Layout,
    (Sides { fans, needs, .. }, direction): (&Sides<W>, Direction),
    line: &[Step<W>],
    moves: &mut Vec<Move>,
) {
    let (first, [fan, foundation]) = (moves.len(), [&fans.stack, &needs.stack]);
    let play =
        |step: &Step<W>| table.lift(fan[step.card % W::WIDTH], foundation[step.slot % W::WIDTH]);
    moves.extend(line[..fans.all.len()].iter().map(play));
    if direction == Direction::Backwards {
        moves[first..].reverse();
    }
}
