//! The verdict at every point of a played game, from few calls of the solver.
//!
//! Between two reshuffles, all that comes before a winnable table is winnable, and all that comes
//! after an unwinnable one is unwinnable. So the turning point is found by bisection.

use std::collections::VecDeque;
use std::ops::Range;

use crate::players::search::Search;
use crate::{Table, Verdict};

/// Fills in unknown `verdicts`. It gives up once `patience` tables have outlasted `max_nodes`.
pub(super) fn settle(
    tables: &[Table],
    verdicts: &mut [Verdict],
    search: &mut Search<'_>,
    max_nodes: u64,
    mut patience: usize,
) {
    let mut start = 0;
    for deal in tables.chunk_by(|a, b| a.redeals_left() == b.redeals_left()) {
        let verdicts = &mut verdicts[start..start + deal.len()];
        start += deal.len();
        if deal.last().is_some_and(|last| last.is_won()) {
            verdicts.fill(Verdict::Winnable);
        }
        let mut spans: VecDeque<Range<usize>> = std::iter::once(0..deal.len()).collect();
        while let Some(span) = spans.pop_front() {
            let mut open = span.filter(|&index| verdicts[index] == Verdict::Unknown);
            let Some(first) = open.next() else { continue };
            let last = open.next_back().unwrap_or(first);
            if patience == 0 || search.is_stopped() {
                break;
            }
            let middle = (first + last).div_ceil(2);
            match search.solve(&deal[middle], max_nodes).verdict {
                Verdict::Winnable => verdicts[..=middle].fill(Verdict::Winnable),
                Verdict::Unwinnable => verdicts[middle..].fill(Verdict::Unwinnable),
                Verdict::Unknown => patience -= 1,
            }
            spans.extend([first..middle, middle + 1..last + 1]);
        }
    }
}
