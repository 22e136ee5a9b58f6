//! Depth-first search over the fans' top cards and the slots that are due, with no transfers.

use multiversion::multiversion;

use super::dead_ends::{DeadEnds, Key};
use super::stacks::Stacks;
use crate::model::Set;
use crate::model::budget::{Budget, Limit};
use crate::model::words::{Each, Word};

/// One card of a line, with the choices that are still to be tried in its place.
#[derive(Clone, Copy, Default)]
pub(super) struct Step<W: Word> {
    tops: Set<W>,
    cards: Set<W>,
    slots: Set<W>,
    key: Key<W>,
    pub card: u8,
    /// The foundations before and after it: the slots that are due, or the number of a class.
    pub before: W,
    pub after: W,
}

impl<W: Word> Step<W> {
    pub fn taken(card: u8, before: W, after: W) -> Self {
        Self {
            card,
            before,
            after,
            ..Self::default()
        }
    }
}

/// What one run may do.
pub(super) struct Run<'a, W: Word> {
    pub dead: &'a mut DeadEnds<W>,
    pub line: &'a mut Each<W, Step<W>>,
    pub nodes: u64,
    /// Shakes up the order of moves, unless it is 0.
    pub dice: u64,
}

/// The fans' cards, uncovered or not, that some slot is due to take.
#[inline(always)]
fn wanted<W: Word>(fans: &Stacks<W>, needs: &Stacks<W>, mut due: Set<W>) -> Set<W> {
    // Four at a time with no branch. Once the slots run out, the first is taken again.
    let mut cards = Set::EMPTY;
    while let Some(first) = due.first() {
        for _ in 0..4 {
            cards |= fans.like(needs, due.first().unwrap_or(first));
            due = due.rest();
        }
    }
    cards
}

/// Whether the fans can be used up, or `None` if the nodes were too few. A win is left in `line`,
/// and a later run skips what this one finished.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn search<'a, 'b, W: Word>(
    run: Run<'a, W>,
    fans: &Stacks<W>,
    needs: &Stacks<W>,
    budget: &mut Budget<'b>,
) -> Result<Option<bool>, Limit> {
    let Run {
        dead,
        line,
        nodes,
        mut dice,
    } = run;
    let (mut tops, mut due) = (fans.tops, needs.tops);
    let (mut depth, mut key) = (0, W::from(1));
    for _ in 0..nodes {
        budget.spend(1)?;
        if tops.is_empty() {
            return Ok(Some(true));
        }
        let cards = tops & wanted(fans, needs, due);
        let mut step = Step {
            tops,
            cards,
            key,
            before: due.bits(),
            ..Step::default()
        };
        if cards.is_empty() || dead.contains(key) {
            loop {
                let Some(above) = usize::checked_sub(depth, 1) else {
                    return Ok(Some(false));
                };
                (depth, step) = (above, line[above % W::WIDTH]);
                if !(step.cards | step.slots).is_empty() {
                    break;
                }
                dead.insert(step.key);
            }
        }
        due = Set::from_bits(step.before);
        if step.slots.is_empty() {
            // Long fans first, but now and then on a restart any card that uncovers another.
            dice = dice.wrapping_mul(0xD134_2543_DE82_EF95);
            let lower =
                (step.cards - fans.bottoms) & Set::from_bits(W::repeated(dice.rotate_left(32)));
            let card =
                std::hint::select_unpredictable(lower.is_empty(), step.cards, lower).highest();
            step.cards -= Set::of(card) | fans.like(fans, card) & fans.lone;
            step.card = card as u8;
            step.slots = due & needs.like(fans, card);
        }
        let slot = step.slots.highest();
        step.slots ^= Set::of(slot);
        due ^= needs.change[slot];
        step.after = due.bits();
        tops = step.tops ^ fans.change[usize::from(step.card) % W::WIDTH];
        key = step.key + fans.digit[usize::from(step.card) % W::WIDTH] + needs.digit[slot];
        line[depth % W::WIDTH] = step;
        depth += 1;
    }
    Ok(None)
}
