//! Depth-first search over the fans' top cards and the state of the foundations.

use multiversion::multiversion;

use super::dead_ends::DeadEnds;
use super::stacks::Stacks;
use crate::model::Set;
use crate::model::budget::{Budget, Limit};

/// The foundations as a search sees them. A state is one word.
pub(super) trait Foundations {
    fn start(&self) -> u64;
    /// Whether this is the state to be in once the fans are used up.
    fn is_goal(&self, state: u64) -> bool;
    /// The fans' cards, uncovered or not, that can be played in this state.
    fn wanted(&mut self, state: u64, fans: &Stacks, budget: &mut Budget) -> Result<Set, Limit>;
    /// The ways to play a card of `rank`, as a cursor for [`next_way`](Self::next_way). 0 is none.
    fn ways(&self, state: u64, rank: u8) -> u64;
    /// Takes one way from the cursor: its number, and the state that it leads to.
    fn next_way(&self, state: u64, ways: &mut u64) -> (u32, u64);
}

/// One card of a line, with the choices that are still to be tried in its place.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    tops: Set,
    state: u64,
    cards: Set,
    ways: u64,
    pub card: u8,
    pub way: u32,
}

/// What one run may do.
pub(super) struct Run<'a> {
    pub fans: &'a Stacks,
    pub dead: &'a mut DeadEnds,
    pub line: &'a mut [Step; 64],
    pub nodes: u64,
    /// Shakes up the order of moves, unless it is 0.
    pub dice: u64,
    /// Whether the rule on lone cards applies. Tests switch it off.
    pub spare_lone_cards: bool,
}

/// Whether the fans can be used up, or `None` if the nodes were too few. A win is left in `line`,
/// and a later run skips what this one finished.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn search<'a, 'b, F: Foundations>(
    run: Run<'a>,
    foundations: &mut F,
    budget: &mut Budget<'b>,
) -> Result<Option<bool>, Limit> {
    let Run {
        fans,
        dead,
        line,
        nodes,
        mut dice,
        spare_lone_cards,
    } = run;
    let (mut tops, mut state) = (fans.tops, foundations.start());
    let mut depth = 0;
    for _ in 0..nodes {
        budget.spend(1)?;
        if tops.is_empty() && foundations.is_goal(state) {
            return Ok(Some(true));
        }
        let cards = tops & foundations.wanted(state, fans, budget)?;
        let mut step = Step {
            tops,
            state,
            cards,
            ..Step::default()
        };
        if cards.is_empty() || dead.contains((tops.bits(), state)) {
            loop {
                let Some(above) = usize::checked_sub(depth, 1) else {
                    return Ok(Some(false));
                };
                (depth, step) = (above, line[above & 63]);
                if step.cards.bits() | step.ways != 0 {
                    break;
                }
                dead.insert((step.tops.bits(), step.state));
            }
        }
        if step.ways == 0 {
            // Long fans first, but now and then on a restart any card that uncovers another.
            dice = dice.wrapping_mul(0xD134_2543_DE82_EF95);
            let lower = step.cards & !fans.bottoms & Set::from_bits(dice.rotate_left(32));
            let card =
                std::hint::select_unpredictable(!lower.is_empty(), lower, step.cards).highest();
            // Pruning: a card with none under it can wait while an equal card is free, because the
            // two can trade places in any winning line. So it is tried only if all the free cards
            // of its rank are lone, and then only one of them is.
            let spared = if spare_lone_cards {
                fans.like(fans, card) & fans.bottoms
            } else {
                Set::EMPTY
            };
            step.cards &= !(Set::of(card) | spared);
            step.card = card as u8;
            step.ways = foundations.ways(step.state, fans.rank[card]);
        }
        (step.way, state) = foundations.next_way(step.state, &mut step.ways);
        tops = step.tops ^ fans.change[usize::from(step.card & 63)];
        line[depth & 63] = step;
        depth += 1;
    }
    Ok(None)
}

/// Foundations with no transfers. The state is the set of slots that are due, and a way is a slot.
impl Foundations for Stacks {
    #[inline(always)]
    fn start(&self) -> u64 {
        self.tops.bits()
    }

    #[inline(always)]
    fn is_goal(&self, state: u64) -> bool {
        state == 0
    }

    #[inline(always)]
    fn wanted(&mut self, state: u64, fans: &Stacks, _: &mut Budget) -> Result<Set, Limit> {
        // Four at a time with no branch. Once the slots run out, the first is taken again.
        let (mut cards, mut due) = (Set::EMPTY, Set::from_bits(state));
        while let Some(first) = due.first() {
            for _ in 0..4 {
                cards |= fans.like(self, due.first().unwrap_or(first));
                due = due.rest();
            }
        }
        Ok(cards)
    }

    #[inline(always)]
    fn ways(&self, state: u64, rank: u8) -> u64 {
        state & self.of_rank[usize::from(rank & 15)].bits()
    }

    #[inline(always)]
    fn next_way(&self, state: u64, ways: &mut u64) -> (u32, u64) {
        let slot = Set::from_bits(*ways).highest();
        *ways ^= Set::of(slot).bits();
        (slot as u32, state ^ self.change[slot].bits())
    }
}
