//! The exact worth of a reshuffle, by playing every order of the cards as well as it can be played.

use rustc_hash::FxHashMap;

use crate::model::Set;
use crate::model::budget::Budget;
use crate::model::fans::{Fans, State};
use crate::model::words::Word;
use crate::rules::{counts, orders};
use crate::{Clock, Limits, Rank, Verdict};

/// The nodes for all the reshuffles of one table: enough for every stop of seven cards.
const NODES: u64 = 500_000;
/// What an order costs beside its search, in nodes.
const OVERHEAD: u64 = 30;

/// Every method gives `None` once the nodes would not be enough.
pub(super) struct Expectation<W: Word> {
    /// By the filling at the reshuffle, and the redeals left before it.
    worths: FxHashMap<(Set<W>, u8), f64>,
    budget: Budget<'static>,
}

impl<W: Word> Expectation<W> {
    pub fn new() -> Self {
        Self {
            worths: FxHashMap::default(),
            budget: Budget::new(&Limits {
                max_nodes: Some(NODES),
                ..Limits::default()
            }),
        }
    }

    /// The chance of a win after a reshuffle at `filled`.
    pub fn worth(&mut self, fans: &Fans<W>, filled: Set<W>, search: &Clock<'_>) -> Option<f64> {
        let key = (fans.class(filled).name(), fans.redeals_left());
        if let Some(&worth) = self.worths.get(&key) {
            return Some(worth);
        }
        let mut cards: Vec<Rank> = fans.wanted(filled).collect();
        let orders = orders(&counts(&cards));
        if orders * OVERHEAD as f64 > (NODES - self.budget.nodes()) as f64 {
            return None;
        }
        cards.sort_unstable();
        let mut won = 0.0;
        loop {
            let table = fans.reshuffled(filled, &cards);
            let solution = search.solve(&table, NODES / 100);
            self.budget.spend(solution.nodes + OVERHEAD).ok()?;
            won += match solution.verdict {
                Verdict::Winnable => 1.0,
                Verdict::Unwinnable if table.redeals_left() == 0 => 0.0,
                Verdict::Unwinnable => {
                    let fans = Fans::new(&table);
                    self.best_stop(&fans, fans.start, search)?
                }
                Verdict::Unknown => return None,
            };
            if !next_order(&mut cards) {
                break;
            }
        }
        self.worths.insert(key, won / orders);
        Some(won / orders)
    }

    /// The most that a reshuffle is worth at any stop that can be reached from `state`.
    pub fn best_stop(
        &mut self,
        fans: &Fans<W>,
        state: State<W>,
        search: &Clock<'_>,
    ) -> Option<f64> {
        let mut stops = Vec::new();
        let visited = fans.visit(state, &mut self.budget, |state, _| {
            stops.extend(fans.is_stuck(state).then_some(state.filled));
            false
        });
        visited.ok()?;
        stops.sort_unstable_by_key(|&filled| (filled.len(), filled));
        stops.dedup();
        stops.into_iter().try_fold(0.0, |best: f64, filled| {
            Some(best.max(self.worth(fans, filled, search)?))
        })
    }
}

/// Puts the cards in the order that a dictionary lists next, unless this one is the last.
fn next_order(cards: &mut [Rank]) -> bool {
    let Some(rise) = cards.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    cards[rise + 1..].reverse();
    let above = cards[rise + 1..].partition_point(|&card| card <= cards[rise]);
    cards.swap(rise, rise + 1 + above);
    true
}
