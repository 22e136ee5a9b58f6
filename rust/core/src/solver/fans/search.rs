//! Depth-first search over the fans' top cards and the slots that are due, with no transfers.

use multiversion::multiversion;

use super::dead_ends::DeadEnds;
use super::stacks::Stacks;
use crate::model::Set;
use crate::model::budget::{Budget, Limit};

/// One card of a line, with the choices that are still to be tried in its place.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    tops: Set,
    cards: Set,
    slots: Set,
    pub card: u8,
    /// The foundations before and after it: the slots that are due, or the number of a class.
    pub before: u64,
    pub after: u64,
}

impl Step {
    pub fn taken(card: u8, before: u64, after: u64) -> Self {
        Self {
            card,
            before,
            after,
            ..Self::default()
        }
    }
}

/// What one run may do.
pub(super) struct Run<'a> {
    pub dead: &'a mut DeadEnds,
    pub line: &'a mut [Step; 64],
    pub nodes: u64,
    /// Shakes up the order of moves, unless it is 0.
    pub dice: u64,
    /// Whether the rules on lone cards apply. Tests switch them off.
    pub spare_lone_cards: bool,
}

impl Run<'_> {
    /// The cards with none under them, to which two pruning rules apply once they are uncovered.
    ///
    /// A lone card can wait while an equal card is free, because the two can trade places in any
    /// winning line. So it is tried only if all the free cards of its rank are lone, and then only
    /// one of them is.
    ///
    /// And it does not matter which fans hold a lone card. The foundations and the other cards fix
    /// the ranks of those that are left, so they are no part of a dead end's key.
    #[inline(always)]
    pub fn lone_cards(&self, fans: &Stacks) -> Set {
        if self.spare_lone_cards {
            fans.bottoms
        } else {
            Set::EMPTY
        }
    }
}

/// The fans' cards, uncovered or not, that some slot is due to take.
#[inline(always)]
fn wanted(fans: &Stacks, needs: &Stacks, mut due: Set) -> Set {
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
pub(super) fn search<'a, 'b>(
    run: Run<'a>,
    fans: &Stacks,
    needs: &Stacks,
    budget: &mut Budget<'b>,
) -> Result<Option<bool>, Limit> {
    let lone = run.lone_cards(fans);
    let Run {
        dead,
        line,
        nodes,
        mut dice,
        ..
    } = run;
    let (mut tops, mut due) = (fans.tops, needs.tops);
    let mut depth = 0;
    for _ in 0..nodes {
        budget.spend(1)?;
        if tops.is_empty() {
            return Ok(Some(true));
        }
        let cards = tops & wanted(fans, needs, due);
        let mut step = Step {
            tops,
            cards,
            before: due.bits(),
            ..Step::default()
        };
        if cards.is_empty() || dead.contains(((tops | lone).bits(), due.bits())) {
            loop {
                let Some(above) = usize::checked_sub(depth, 1) else {
                    return Ok(Some(false));
                };
                (depth, step) = (above, line[above % 64]);
                if !(step.cards | step.slots).is_empty() {
                    break;
                }
                dead.insert(((step.tops | lone).bits(), step.before));
            }
        }
        due = Set::from_bits(step.before);
        if step.slots.is_empty() {
            // Long fans first, but now and then on a restart any card that uncovers another.
            dice = dice.wrapping_mul(0xD134_2543_DE82_EF95);
            let lower = (step.cards - fans.bottoms) & Set::from_bits(dice.rotate_left(32));
            let card =
                std::hint::select_unpredictable(lower.is_empty(), step.cards, lower).highest();
            step.cards -= Set::of(card) | fans.like(fans, card) & lone;
            step.card = card as u8;
            step.slots = due & needs.like(fans, card);
        }
        let slot = step.slots.highest();
        step.slots ^= Set::of(slot);
        due ^= needs.change[slot];
        step.after = due.bits();
        tops = step.tops ^ fans.change[usize::from(step.card % 64)];
        line[depth % 64] = step;
        depth += 1;
    }
    Ok(None)
}
