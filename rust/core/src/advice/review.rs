//! Goes over a played game, and keeps two things apart: errors, by what the player could see, and
//! hindsight, with the cards as they lay.

use std::time::Duration;

use super::Reason;
use super::errors::{LEAST_MISTAKE, Sight, judge};
use super::hindsight::{Hindsight, Loss, known_tables};
use super::verdicts::settle;
use crate::model::SortFew;
use crate::position::Step;
use crate::{Chance, Clock, Error, Limit, Limits, Move, Position, Verdict};

/// The solver's first pass, before the moves are rated: its nodes a table, and its patience.
const QUICK: (u64, usize) = (50_000, 16);
/// Its second pass, over what is still unknown.
const THOROUGH: (u64, usize) = (10_000_000, 4);
/// The start is rated for this long even under a shorter timeout, so that there is a chance to give.
const FIRST_RATING: Duration = Duration::from_millis(60);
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
    /// Whether it cost a point or more, lowered the chance by as much, and came while the game could
    /// still be won.
    pub is_mistake: bool,
}

/// A played game, gone over.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// Whether the moves end in a win.
    pub won: bool,
    /// The chance of winning before the first move.
    pub start_chance: f64,
    /// The moves, in order.
    pub steps: Vec<ReviewedMove>,
    /// Indices into `steps` of the five costliest mistakes, the costliest first.
    pub mistakes: Vec<usize>,
    /// The number, from 1, of the first move after which the game is proved lost with no reshuffle
    /// left; 0 if it was so from the start.
    pub lost_at: Option<usize>,
    /// What cut the review short. After a timeout, moves that were not rated repeat the chance
    /// before them and have no cost.
    pub limit: Option<Limit>,
    /// For each move, why it was worse than its `better`. Empty for a move without a cost.
    pub reasons: Vec<Vec<Reason>>,
    /// Where the game was lost as the cards lay, if it is proved lost.
    pub hindsight: Option<Hindsight>,
    /// The position before each move, and after the last. Reasons are about these.
    pub positions: Vec<Position>,
}

/// Reviews a game. The timeout of `limits` bounds the whole call, and its node limit each solve.
///
/// The start may leave out the stock's order, if the steps name each card as it is turned.
///
/// ```
/// use sumitaire::{Game, Limits, review};
///
/// let start = "calculation".parse::<Game>()?.deal(7).as_seen();
/// let reviewed = review(&start, &["s-p1:5".parse()?, "s-p1:4".parse()?], &Limits::default())?;
/// assert_eq!((reviewed.steps.len(), reviewed.hindsight), (2, None));
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// That of the first step that cannot be played, with its number.
pub fn review(start: &Position, steps: &[Step], limits: &Limits<'_>) -> Result<Review, Error> {
    let moves: Vec<Move> = steps.iter().map(Step::to_move).collect();
    Ok(go_over(start.replay(steps)?, &moves, limits))
}

/// Reviews `moves`, which lead from each of `positions` to the next.
fn go_over(positions: Vec<Position>, moves: &[Move], limits: &Limits<'_>) -> Review {
    let within = |share: fn(Duration) -> Duration| {
        Limits::start(&Limits {
            timeout: limits.timeout.map(share),
            ..*limits
        })
    };
    let (search, first) = (within(|all| all), within(|all| all.max(FIRST_RATING)));
    let nodes = limits.max_nodes.unwrap_or(THOROUGH.0);
    let tables = known_tables(&positions);
    let mut verdicts = vec![Verdict::Unknown; positions.len()];
    let mut solve = |search: &Clock<'_>, nodes: u64, patience| {
        settle(tables.as_deref()?, &mut verdicts, patience, |table| {
            search.solve(table, nodes)
        })
    };
    solve(&mut within(|all| all / 3), nodes.min(QUICK.0), QUICK.1);
    let sights = judge(&positions, moves, &first, &search);
    let unsolved = solve(&search, nodes, THOROUGH.1);
    if tables.is_none() {
        verdicts_by_sight(&sights, &mut verdicts);
    }

    let is_lost = |index: usize| {
        verdicts[index] == Verdict::Unwinnable && positions[index].layout().reshuffles_left() == 0
    };
    let mut chances = Vec::with_capacity(positions.len());
    for (index, position) in positions.iter().enumerate() {
        chances.push(match sights.get(index) {
            Some(sight) => sight.chance.win_chance,
            None if position.is_won() => 1.0,
            None if is_lost(index) => 0.0,
            None => chances.last().copied().unwrap_or(0.0),
        });
    }
    let slip = |index: usize| sights.get(index)?.slip.as_ref();
    let lost_at = (0..positions.len()).find(|&index| is_lost(index));
    let step = |(index, &mv): (usize, &Move)| ReviewedMove {
        mv,
        win_chance: chances[index + 1],
        cost: slip(index).map_or(0.0, |slip| slip.cost),
        better: slip(index).map(|slip| slip.better),
        verdict: verdicts[index + 1],
        // A cost that the next card made good is no mistake.
        is_mistake: lost_at.is_none_or(|lost_at| index < lost_at)
            && slip(index).is_some_and(|slip| slip.cost >= LEAST_MISTAKE)
            && chances[index] - chances[index + 1] >= LEAST_MISTAKE,
    };
    let steps: Vec<ReviewedMove> = moves.iter().enumerate().map(step).collect();
    let hindsight = lost_at.map(|lost_at| {
        let loss = Loss {
            positions: &positions,
            moves,
            sights: &sights,
            lost_at,
        };
        match &tables {
            Some(tables) => loss.with_every_card(tables, &verdicts, &search, nodes),
            None => loss.with_turned_cards(&search),
        }
    });
    let is_unsaved = hindsight
        .as_ref()
        .is_some_and(|found| found.saving_move.is_none());
    let reasons = (0..moves.len())
        .map(|index| Vec::from_iter(slip(index).map(|slip| slip.reason.clone())))
        .collect();
    Review {
        won: positions[moves.len()].is_won(),
        start_chance: chances[0],
        mistakes: costliest(&steps),
        steps,
        lost_at,
        limit: search
            .limit()
            .filter(|_| sights.len() < positions.len() || is_unsaved || unsolved.is_some())
            .or(unsolved)
            .or(first.limit().filter(|_| sights.len() == 1)),
        reasons,
        hindsight,
        positions,
    }
}

/// With cards that were never turned, a verdict is known only where it holds for all their orders.
fn verdicts_by_sight(sights: &[Sight], verdicts: &mut [Verdict]) {
    if let Some(last) = sights.iter().rposition(|sight| sight.chance == Chance::WON) {
        verdicts[..=last].fill(Verdict::Winnable);
    }
    if let Some(first) = sights.iter().position(|sight| sight.chance == Chance::LOST) {
        verdicts[first..].fill(Verdict::Unwinnable);
    }
}

fn costliest(steps: &[ReviewedMove]) -> Vec<usize> {
    let mut mistakes: Vec<usize> = (0..steps.len())
        .filter(|&index| steps[index].is_mistake)
        .collect();
    mistakes.sort_few_by(|&a, &b| steps[b].cost.total_cmp(&steps[a].cost));
    mistakes.truncate(MOST_MISTAKES);
    mistakes
}
