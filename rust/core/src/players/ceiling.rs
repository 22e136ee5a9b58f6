//! A check on estimated chances. No fair player wins more often than one who knows the stock.

use super::simple;
use crate::random::Random;
use crate::{Clock, Verdict, View};

/// With more cards face down, nearly every order can be won, and the ceiling says little.
pub(super) const MOST_UNSEEN: usize = 12;
const BATCH: u32 = 50;
const MOST_ORDERS: u32 = 1_200;
/// The solver's limit on one order, and on all of them.
const ORDER_NODES: u64 = 50_000;
const ALL_NODES: u64 = 3_000_000;
/// An estimate is let stand once it is shown to be at most this far above the ceiling.
const TOLERANCE: f64 = 0.025;

/// Lowers `estimate` to the share of drawn orders of the unseen cards that the solver wins.
pub(super) fn cap(estimate: f64, view: &View, search: &Clock<'_>) -> f64 {
    let mut random = Random::new(simple::seed(view));
    let (mut drawn, mut open, mut nodes, mut most) = (0, 0, 0, 1.0);
    while drawn < MOST_ORDERS && nodes < ALL_NODES && !search.is_stopped() {
        for _ in 0..BATCH {
            let solution = search.solve(&view.draw(&mut random), ORDER_NODES);
            open += u32::from(solution.verdict != Verdict::Unwinnable);
            nodes += solution.nodes;
        }
        drawn += BATCH;
        // Half an order is added to each side, so that a sample never claims a certainty.
        let size = f64::from(drawn + 1);
        let share = (f64::from(open) + 0.5) / size;
        let error = (share * (1.0 - share) / size).sqrt();
        // The fair chance is seldom as high as the ceiling, so doubt is settled downwards.
        most = (share - 1.5 * error).max(share / 2.0);
        if share - 2.5 * error > estimate - TOLERANCE {
            return estimate;
        }
    }
    estimate.min(most)
}
