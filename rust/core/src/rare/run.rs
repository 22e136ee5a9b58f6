//! One run: subset simulation to find the levels, and the solver on a sample of each.

use arrayvec::ArrayVec;
use web_time::Instant;

use super::tightness::tightness;
use crate::model::budget::Budget;
use crate::random::Random;
use crate::rules::MAX_CARDS;
use crate::{Game, Limit, Limits, Position, Rank, Solver, Table, Verdict};

/// One deal for each so many nodes of effort is kept from a level, to spread over the next.
const NODES_A_WALKER: u64 = 15_000;
const FEWEST_WALKERS: u64 = 50;
const MOST_WALKERS: u64 = 2_000;
/// The changes that are tried on each of them, for one level.
const STEPS: usize = 60;
/// The changes that are tried between two deals that go to the solver.
const STEPS_BETWEEN: usize = 4;
/// What judging a deal's tightness counts as, in nodes.
const JUDGING_NODES: u64 = 80;
const MOST_LEVELS: usize = 30;
/// However dear its deals are, at least this many of a level are solved.
const FEWEST_SOLVED: u64 = 4;
/// A deal that needs more nodes than this is left undecided.
const MOST_NODES: u64 = 500_000_000;
const MOST_EXAMPLES: usize = 5;

/// Deals of about the same tightness, and what the solver made of a sample of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level {
    /// The share of all deals that are in this level.
    pub share: f64,
    /// How many of them went to the solver.
    pub solved: u64,
    /// How many of those were lost.
    pub lost: u64,
    /// How many of those the solver could not decide.
    pub unknown: u64,
}

/// What one run found. Runs with different seeds are independent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RareRun {
    /// The levels, loosest first. Their shares add up to 1.
    pub levels: Vec<Level>,
    /// A few lost deals, those of the looser levels first.
    pub examples: Vec<Position>,
}

impl RareRun {
    /// The share of all deals that are like those counted.
    pub(super) fn share_of(&self, counted: impl Fn(&Level) -> u64) -> f64 {
        let part = |level: &Level| level.share * counted(level) as f64 / level.solved.max(1) as f64;
        self.levels.iter().map(part).sum()
    }
}

/// Makes one run, in which the solver spends about `effort` nodes on each level.
/// [`LossRate::of`](super::LossRate::of) puts runs together.
///
/// # Errors
///
/// The limit that stopped the run: the time of `limits`, or its cancel hook.
pub fn rare_run(game: &Game, seed: u64, effort: u64, limits: &Limits) -> Result<RareRun, Limit> {
    let mut walk = Walk {
        game,
        random: Random::new(seed),
        floor: None,
        budget: Budget::new(&Limits {
            max_nodes: Some(u64::MAX),
            ..*limits
        }),
        limits,
        began: Instant::now(),
        solver: Solver::new(),
    };
    let mut run = RareRun::default();
    let count = (effort / NODES_A_WALKER).clamp(FEWEST_WALKERS, MOST_WALKERS) as usize;
    let mut walkers = vec![walk.judge(game.deck().iter().copied().collect())?; count];
    let mut share = 1.0;
    loop {
        let mut deals = Vec::with_capacity(count * STEPS);
        for _ in 0..STEPS {
            for walker in &mut walkers {
                walk.step(walker)?;
                deals.push(walker.clone());
            }
        }
        // The top tenth goes on to the next level, unless losses are common enough to count here.
        let last =
            share <= 10.0 * run.share_of(|level| level.lost) || run.levels.len() + 1 == MOST_LEVELS;
        let all = deals.len();
        let (_, cut, _) = deals.select_nth_unstable_by(all / 10, |a, b| b.rank.total_cmp(&a.rank));
        let ceiling = if last { f64::INFINITY } else { cut.rank };
        deals.retain(|deal| deal.rank > ceiling);
        let ceiling = if deals.is_empty() {
            f64::INFINITY
        } else {
            ceiling
        };
        let above = share * deals.len() as f64 / all as f64;
        // Once losses turn up, tighter levels have more of them and weigh less.
        let lost: u64 = run.levels.iter().map(|level| level.lost).sum();
        let effort = effort / (1 + lost).min(8);
        let level = walk.survey(&mut walkers, ceiling, effort, &mut run.examples)?;
        run.levels.push(Level {
            share: share - above,
            ..level
        });
        if deals.is_empty() {
            return Ok(run);
        }
        walk.random.shuffle(&mut deals);
        walkers = deals.iter().cycle().take(count).cloned().collect();
        (share, walk.floor) = (above, Some(ceiling));
    }
}

type Cards = ArrayVec<Rank, MAX_CARDS>;

#[derive(Clone)]
struct Deal {
    cards: Cards,
    /// Its tightness, with ties broken by a hash of the cards.
    rank: f64,
}

struct Walk<'a> {
    game: &'a Game,
    random: Random,
    /// Every deal must rank above this. At the first level there is none.
    floor: Option<f64>,
    budget: Budget<'a>,
    limits: &'a Limits<'a>,
    began: Instant,
    solver: Solver,
}

impl Walk<'_> {
    fn judge(&mut self, cards: Cards) -> Result<Deal, Limit> {
        self.budget.spend(JUDGING_NODES)?;
        // Deals that all tie make a single level, whose losses are simply counted.
        let Some(tightness) = tightness(&self.game.lay_out(&cards)).map(f64::from) else {
            return Ok(Deal { cards, rank: 0.0 });
        };
        // The low 29 bits of a double are free when it holds a single. Zero has no such bits.
        let bits = (tightness + 1e-60).to_bits() ^ Table::seed_from(&cards) >> 36;
        Ok(Deal {
            cards,
            rank: f64::from_bits(bits),
        })
    }

    /// Swaps two cards or moves one, unless the deal would fall to the floor. Each change is as
    /// likely as its reverse, so a deal that was drawn uniformly from above the floor stays so.
    ///
    /// Fans get only swaps, since moving a card would change every fan in between.
    fn step(&mut self, deal: &mut Deal) -> Result<(), Limit> {
        let mut cards = deal.cards.clone();
        let [from, to] = [(); 2].map(|()| self.random.below(cards.len()));
        if self.floor.is_none() || cards.is_empty() {
            self.random.shuffle(&mut cards);
        } else if !self.game.has_stock() || self.random.below(2) == 0 {
            cards.swap(from, to);
        } else {
            let card = cards.remove(from);
            cards.insert(to, card);
        }
        let changed = self.judge(cards)?;
        if self.floor.is_none_or(|floor| changed.rank > floor) {
            *deal = changed;
        }
        Ok(())
    }

    /// Solves deals from between the floor and `ceiling` until `effort` is spent.
    ///
    /// Lost deals are dear, so the deal that overdraws the effort is too often a lost one. Leaving
    /// it out makes the share of losses unbiased (Pathak's sampling at a fixed cost).
    fn survey(
        &mut self,
        walkers: &mut [Deal],
        ceiling: f64,
        effort: u64,
        examples: &mut Vec<Position>,
    ) -> Result<Level, Limit> {
        let steps = if self.floor.is_some() {
            STEPS_BETWEEN
        } else {
            1
        };
        let dearest = (effort / FEWEST_SOLVED).max(1);
        let (mut level, mut left) = (Level::default(), dearest * FEWEST_SOLVED);
        for index in (0..walkers.len()).cycle() {
            let deal = &mut walkers[index];
            (0..steps).try_for_each(|_| self.step(deal))?;
            if deal.rank > ceiling {
                continue;
            }
            let table = self.game.lay_out(&deal.cards);
            let limits = Limits {
                timeout: self
                    .limits
                    .timeout
                    .map(|time| time.saturating_sub(self.began.elapsed())),
                max_nodes: Some(if left < dearest { left } else { MOST_NODES }),
                cancel: self.limits.cancel,
            };
            let solution = self.solver.solve(&table, &limits);
            if let Some(limit @ (Limit::Timeout | Limit::Cancelled)) = solution.limit {
                return Err(limit);
            }
            self.budget.spend(solution.nodes)?;
            let cost = (solution.nodes + steps as u64 * JUDGING_NODES).min(dearest);
            let Some(rest) = left.checked_sub(cost) else {
                break;
            };
            left = rest;
            level.solved += 1;
            level.unknown += u64::from(solution.verdict == Verdict::Unknown);
            if solution.verdict == Verdict::Unwinnable {
                level.lost += 1;
                let lost = Position::known(self.game.clone(), table);
                if examples.len() < MOST_EXAMPLES && !examples.contains(&lost) {
                    examples.push(lost);
                }
            }
        }
        Ok(level)
    }
}
