//! The verdict at every point of a played game, from few calls of the solver.
//!
//! Between two reshuffles, all that comes before a winnable table is winnable, and all that comes
//! after an unwinnable one is unwinnable. So the turning point is found by bisection.

use std::collections::VecDeque;
use std::ops::Range;

use crate::{Limit, Solution, Table, Verdict};

/// Fills in unknown `verdicts`, and gives up once `patience` tables are left undecided. If any
/// verdict stays unknown, it gives the limit that stopped the solver.
pub(super) fn settle(
    tables: &[Table],
    verdicts: &mut [Verdict],
    mut patience: usize,
    mut solve: impl FnMut(&Table) -> Solution,
) -> Option<Limit> {
    let (mut start, mut limits) = (0, vec![None; tables.len()]);
    for deal in tables.chunk_by(|a, b| a.reshuffles_left() == b.reshuffles_left()) {
        let here = start..start + deal.len();
        start = here.end;
        let (verdicts, limits) = (&mut verdicts[here.clone()], &mut limits[here]);
        if deal.last().is_some_and(|last| last.is_won()) {
            verdicts.fill(Verdict::Winnable);
        }
        let mut spans: VecDeque<Range<usize>> = std::iter::once(0..deal.len()).collect();
        while let Some(span) = spans.pop_front().filter(|_| patience > 0) {
            let mut open = span.filter(|&index| verdicts[index] == Verdict::Unknown);
            let Some(first) = open.next() else { continue };
            let last = open.next_back().unwrap_or(first);
            let middle = (first + last).div_ceil(2);
            let solution = solve(&deal[middle]);
            limits[middle] = solution.limit;
            match solution.verdict {
                Verdict::Winnable => verdicts[..=middle].fill(Verdict::Winnable),
                Verdict::Unwinnable => verdicts[middle..].fill(Verdict::Unwinnable),
                Verdict::Unknown => patience -= 1,
            }
            spans.extend([first..middle, middle + 1..last + 1]);
        }
    }
    limits
        .into_iter()
        .flatten()
        .last()
        .filter(|_| verdicts.contains(&Verdict::Unknown))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    #[test]
    fn the_limit_is_the_one_that_stopped_the_solver() {
        let tables = Vec::from_iter(Game::builtins().take(1).map(|game| game.deal_table(1)));
        for limit in [Limit::Memory, Limit::MaxNodes, Limit::Fault] {
            let stopped = Solution {
                verdict: Verdict::Unknown,
                moves: Vec::new(),
                nodes: 0,
                limit: Some(limit),
            };
            assert_eq!(
                settle(&tables, &mut [Verdict::Unknown], 4, |_| stopped.clone()),
                Some(limit)
            );
        }
    }
}
