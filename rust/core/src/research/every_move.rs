//! The verdict after each legal move, from fewer searches than there are moves.

use web_time::Instant;

use crate::{Limit, Limits, Move, Solution, Solver, Table, Verdict};

/// Decides the table after each legal move, in the order of [`Table::moves`].
///
/// A solution's moves go on from after its move. Its nodes are those spent on that move alone, and
/// the first one's include the work that all share. `limits.timeout` bounds the whole call, and
/// `limits.max_nodes` each search.
///
/// ```
/// use sumitaire::research::solve_moves;
/// use sumitaire::{Game, Limits, Verdict};
///
/// let table = "calculation".parse::<Game>()?.deal_table(7);
/// let solutions = solve_moves(&table, &Limits::default());
/// assert_eq!(solutions.len(), table.moves().len());
/// assert!(solutions.iter().all(|(_, found)| found.verdict == Verdict::Winnable));
/// # Ok::<(), sumitaire::Error>(())
/// ```
pub fn solve_moves(table: &Table, limits: &Limits) -> Vec<(Move, Solution)> {
    let (began, mut solver) = (Instant::now(), Solver::new());
    let mut search = |table: &Table, shares: usize| {
        let left = limits
            .timeout
            .map(|time| time.saturating_sub(began.elapsed()));
        solver.solve(
            table,
            &Limits {
                timeout: left.map(|time| time / shares as u32),
                ..*limits
            },
        )
    };
    let waiting = Solution {
        limit: Some(Limit::Timeout),
        ..decided(Verdict::Unknown, Vec::new())
    };
    let mut found: Vec<_> = table
        .moves()
        .into_iter()
        .map(|mv| (mv, waiting.clone()))
        .collect();
    if found.is_empty() {
        return found;
    }
    let whole = search(table, 2);
    found[0].1.nodes = whole.nodes;
    let mut known = Known {
        table,
        lost: whole.verdict == Verdict::Unwinnable,
        lines: Vec::new(),
        losing: Vec::new(),
    };
    known
        .lines
        .extend((!whole.moves.is_empty()).then_some(whole.moves));

    // The open moves share the time. A second round hands on what the quick ones left over.
    for _ in 0..2 {
        let open = |entry: &&mut (Move, Solution)| entry.1.limit == Some(Limit::Timeout);
        let open: Vec<_> = found.iter_mut().filter(open).collect();
        for (shares, (mv, solution)) in (1..=open.len()).rev().zip(open) {
            let mut after = *table;
            after.apply(*mv).expect("the move is legal");
            let fresh = known
                .infer(*mv, &after)
                .unwrap_or_else(|| search(&after, shares));
            known.learn(*mv, &fresh);
            *solution = Solution {
                nodes: solution.nodes + fresh.nodes,
                ..fresh
            };
        }
    }
    found
}

fn decided(verdict: Verdict, moves: Vec<Move>) -> Solution {
    Solution {
        verdict,
        moves,
        nodes: 0,
        limit: None,
    }
}

/// What the searches so far have shown.
struct Known<'a> {
    table: &'a Table,
    /// Whether the table itself is lost.
    lost: bool,
    /// Ways to win from the table.
    lines: Vec<Vec<Move>>,
    /// Moves after which it is lost.
    losing: Vec<Move>,
}

impl Known<'_> {
    fn learn(&mut self, mv: Move, solution: &Solution) {
        match solution.verdict {
            Verdict::Winnable => self.lines.push([&[mv], &solution.moves[..]].concat()),
            Verdict::Unwinnable => self.losing.push(mv),
            Verdict::Unknown => {}
        }
    }

    /// The solution after `mv`, if it follows without a search.
    fn infer(&self, mv: Move, after: &Table) -> Option<Solution> {
        // A proof of loss covers every move but a reshuffle, which the solver never makes.
        let seen = self.table.view_knowing(usize::MAX);
        let reshuffles = mv == Move::Redeal && !has_stock(self.table);
        if self.lost && !reshuffles || self.losing.iter().any(|&lost| seen.are_alike(lost, mv)) {
            return Some(decided(Verdict::Unwinnable, Vec::new()));
        }
        // A line is only a guess until it has been replayed.
        let mut guesses = self.lines.iter().flat_map(|line| guesses(line, mv));
        let line = guesses.find(|line| wins(after, line))?;
        Some(decided(Verdict::Winnable, line))
    }
}

/// Lines that may win after `mv`, made from one that wins before it: the same with `mv` brought
/// forward, its mirror image, and the same after a transfer is taken back.
fn guesses(line: &[Move], mv: Move) -> impl Iterator<Item = Vec<Move>> {
    let at = line.iter().position(|&step| step == mv);
    let forward = at.map(|at| [&line[..at], &line[at + 1..]].concat());
    let swap = Swap::between(line[0], mv);
    let mirrored = line[1..].iter().map(|&step| swap.apply(step)).collect();
    let undone = match mv {
        Move::Transfer { from, to } => {
            Some([&[Move::Transfer { from: to, to: from }], line].concat())
        }
        _ => None,
    };
    forward.into_iter().chain([mirrored]).chain(undone)
}

fn wins(table: &Table, line: &[Move]) -> bool {
    let mut table = *table;
    let legal =
        |&step: &Move| (step != Move::Redeal || has_stock(&table)) && table.apply(step).is_ok();
    line.iter().all(legal) && table.is_won()
}

fn has_stock(table: &Table) -> bool {
    !table.rules().has_fans()
}

/// Two piles that change places, and two foundations. A pair of equals changes nothing.
#[derive(Clone, Copy, Default)]
struct Swap {
    piles: [u8; 2],
    foundations: [u8; 2],
}

impl Swap {
    /// The swap that turns `a` into `b`, if they are the same kind of move.
    fn between(a: Move, b: Move) -> Self {
        use Move::{PileToFoundation, StockToFoundation, StockToPile};
        let none = Self::default();
        match (a, b) {
            (StockToPile(j), StockToPile(k)) => Self {
                piles: [j, k],
                ..none
            },
            (StockToFoundation(f), StockToFoundation(g)) => Self {
                foundations: [f, g],
                ..none
            },
            (
                PileToFoundation {
                    pile: j,
                    foundation: f,
                },
                PileToFoundation {
                    pile: k,
                    foundation: g,
                },
            ) => Self {
                piles: [j, k],
                foundations: [f, g],
            },
            _ => none,
        }
    }

    fn apply(self, mv: Move) -> Move {
        let swapped = |[a, b]: [u8; 2], place: u8| {
            if place == a {
                b
            } else if place == b {
                a
            } else {
                place
            }
        };
        let (pile, foundation) = (|j| swapped(self.piles, j), |f| swapped(self.foundations, f));
        match mv {
            Move::StockToFoundation(f) => Move::StockToFoundation(foundation(f)),
            Move::StockToPile(j) => Move::StockToPile(pile(j)),
            Move::PileToFoundation {
                pile: j,
                foundation: f,
            } => Move::PileToFoundation {
                pile: pile(j),
                foundation: foundation(f),
            },
            Move::Transfer { from, to } => Move::Transfer {
                from: foundation(from),
                to: foundation(to),
            },
            Move::ReserveToFoundation(f) => Move::ReserveToFoundation(foundation(f)),
            Move::Deal | Move::Redeal => mv,
        }
    }
}
