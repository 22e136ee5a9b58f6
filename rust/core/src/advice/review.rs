//! Goes over a played game, move by move.

use web_time::Instant;

use super::verdicts::{attempt, settle};
use crate::players::rating::Ratings;
use crate::players::search::Search;
use crate::{Limit, Limits, Move, Player, Position, Refusal, Step, Table, Verdict};

/// The solver's first pass, before the moves are rated: its nodes a table, and its patience.
const QUICK: (u64, usize) = (50_000, 16);
/// Its second pass, over what is still unknown.
const THOROUGH: (u64, usize) = (10_000_000, 4);
/// A smaller cost is below what the estimates can tell.
const LEAST_COST: f64 = 0.001;
const LEAST_MISTAKE: f64 = 0.01;
const MOST_MISTAKES: usize = 5;

/// One move of a played game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReviewedMove {
    /// The move.
    pub mv: Move,
    /// The chance of winning after it, with any card that it turned up in sight.
    pub win_chance: f64,
    /// How much of the chance it gave away against the best move. Both are rated before any new
    /// card shows, so luck is no part of it.
    pub cost: f64,
    /// The best move, if this one had a cost.
    pub better: Option<Move>,
    /// The verdict after it with every card known, and without a reshuffle.
    pub verdict: Verdict,
}

/// A played game, gone over.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// Whether the moves end in a win.
    pub won: bool,
    /// The chance of winning before the first move.
    pub start_chance: f64,
    /// The moves, in order.
    pub steps: Vec<ReviewedMove>,
    /// Indices into `steps` of up to five moves that cost a point or more, the costliest first.
    pub mistakes: Vec<usize>,
    /// The number, from 1, of the first move after which the game is proved lost with no reshuffle
    /// left; 0 if it was so from the start.
    pub lost_at: Option<usize>,
    /// What cut the review short. After a timeout, moves that were not rated repeat the chance
    /// before them and have no cost.
    pub limit: Option<Limit>,
}

/// A review, with the game that it is about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameReview {
    /// The chances, costs and verdicts.
    pub review: Review,
}

/// Reviews a game. The timeout of `limits` bounds the whole call, and its node limit each solve.
///
/// # Errors
///
/// If the stock's order is left out, or a move cannot be played.
pub fn review_game(
    start: &Position,
    moves: &[Step],
    limits: &Limits<'_>,
) -> Result<GameReview, Refusal> {
    let mut search = Search::within(limits);
    start.known_table()?;
    let positions = start.replay(moves)?;
    let tables: Vec<Table> = positions
        .iter()
        .filter_map(Position::table)
        .copied()
        .collect();
    let thorough = limits.max_nodes.unwrap_or(THOROUGH.0);
    let mut verdicts = vec![Verdict::Unknown; tables.len()];

    let deadline = search.deadline;
    search.deadline = search.time_left().map(|left| Instant::now() + left / 3);
    settle(&tables, &mut verdicts, QUICK.1, |table| {
        attempt(&mut search, table, thorough.min(QUICK.0))
    });
    search.deadline = deadline;
    let rated = rate(&tables, moves, &mut search);
    let unsolved = settle(&tables, &mut verdicts, THOROUGH.1, |table| {
        attempt(&mut search, table, thorough)
    });

    let is_lost =
        |index: usize| verdicts[index] == Verdict::Unwinnable && tables[index].redeals_left() == 0;
    let mut chances = Vec::with_capacity(tables.len());
    for (index, rated) in rated.iter().enumerate() {
        chances.push(match rated {
            Some(rated) => rated.chance,
            None if tables[index].is_won() => 1.0,
            None if is_lost(index) => 0.0,
            None => chances.last().copied().unwrap_or(0.0),
        });
    }
    let step = |(index, step): (usize, &Step)| ReviewedMove {
        mv: step.to_move(),
        win_chance: chances[index + 1],
        cost: rated[index].map_or(0.0, |rated| rated.cost),
        better: rated[index].and_then(|rated| rated.better),
        verdict: verdicts[index + 1],
    };
    let steps: Vec<ReviewedMove> = moves.iter().enumerate().map(step).collect();
    let mut mistakes: Vec<usize> = (0..steps.len())
        .filter(|&index| steps[index].cost >= LEAST_MISTAKE)
        .collect();
    mistakes.sort_by(|&a, &b| steps[b].cost.total_cmp(&steps[a].cost));
    mistakes.truncate(MOST_MISTAKES);
    let unrated = rated.iter().any(Option::is_none).then_some(Limit::Timeout);
    let review = Review {
        won: tables[moves.len()].is_won(),
        start_chance: chances[0],
        steps,
        mistakes,
        lost_at: (0..tables.len()).find(|&index| is_lost(index)),
        limit: unrated.or(unsolved),
    };
    Ok(GameReview { review })
}

/// The chance at one table, and what the move that was played there cost.
#[derive(Clone, Copy)]
struct Rated {
    chance: f64,
    cost: f64,
    better: Option<Move>,
}

/// Rates the tables in order until time runs out. The first is always rated.
fn rate(tables: &[Table], moves: &[Step], search: &mut Search<'_>) -> Vec<Option<Rated>> {
    let mut rated = vec![None; tables.len()];
    // A transfer can be undone, so it costs nothing and leaves the chance as it was.
    let mut unrated = 0;
    for (index, table) in tables.iter().enumerate() {
        let played = moves.get(index).map(Step::to_move);
        if matches!(played, Some(Move::Transfer { .. })) {
            continue;
        }
        let deadline = search.deadline;
        if unrated == 0 {
            search.deadline = None;
        }
        let ratings = Ratings::new(&table.view(), Player::Best, search);
        search.deadline = deadline;
        let stopped = search.is_stopped();
        if stopped && unrated > 0 {
            break;
        }
        let chance = ratings.chance.win_chance;
        let cost = played.map_or(0.0, |played| cost(&ratings, played));
        rated[unrated..index].fill(Some(Rated {
            chance,
            cost: 0.0,
            better: None,
        }));
        rated[index] = Some(Rated {
            chance,
            cost,
            better: ratings.advised.filter(|_| cost > 0.0),
        });
        unrated = index + 1;
        if stopped {
            break;
        }
    }
    rated
}

/// What a move gave away. Doubt is no cost: neither sampling error, nor a search that ran out.
fn cost(ratings: &Ratings, played: Move) -> f64 {
    let (best, played) = (ratings.chance, ratings.of(played));
    let noise = match (best.error, played.error) {
        (Some(0.0), Some(_)) | (None, _) => 0.0,
        (Some(best), Some(played)) => 2.0 * best.hypot(played),
        (Some(_), None) => return 0.0,
    };
    let cost = best.win_chance - played.win_chance;
    if cost < noise.max(LEAST_COST) {
        0.0
    } else {
        cost
    }
}
