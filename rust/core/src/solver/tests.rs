//! Small random tables with verdicts by brute force, for testing each search on its own.

use std::collections::HashSet;
use std::time::Duration;

use super::{Limit, Limits, Solution, Solver, Verdict};
use crate::random::Random;
use crate::{Game, Move, Table};

/// Tries every legal move but the reshuffle, under the plain rules.
fn brute_force(table: &Table) -> bool {
    let (mut seen, mut stack) = (HashSet::from([*table]), vec![*table]);
    while let Some(table) = stack.pop() {
        if table.is_won() {
            return true;
        }
        for step in table
            .moves()
            .into_iter()
            .filter(|&step| step != Move::Redeal || table.reshuffles_left() == 0)
        {
            let mut next = table;
            next.apply(step).unwrap();
            stack.extend(seen.insert(next).then_some(next));
        }
    }
    false
}

/// Foundations of about `cards` cards in all. Few ranks and repeated sequences are common, since
/// most pruning rules are about equal things.
pub(super) fn sequences(random: &mut Random, cards: usize) -> String {
    let (count, ranks) = (1 + random.below(5), 2 + random.below(7));
    let mut rows: Vec<String> = Vec::new();
    for _ in 0..count {
        let length = (cards / count + random.below(2)).max(2);
        let fresh = (0..length)
            .map(|_| char::from(b'2' + random.below(ranks) as u8))
            .collect();
        rows.push(
            rows.last()
                .filter(|_| random.below(4) == 0)
                .cloned()
                .unwrap_or(fresh),
        );
    }
    rows.join("/")
}

/// `count` winnable tables and as many lost ones, half of them part-played, with their verdicts.
pub(super) fn cases(
    count: usize,
    spell: impl Fn(&mut Random) -> String,
    keep: impl Fn(&Table) -> bool,
) -> Vec<(Table, bool)> {
    let mut random = Random::new(1);
    let mut found = [Vec::new(), Vec::new()];
    while found.iter().any(|tables| tables.len() < count) {
        let game: Game = spell(&mut random).parse().unwrap();
        let mut table = game.deal_table(random.next_u64());
        for _ in 0..random.below(2) * random.below(9) {
            let moves = table.moves();
            if let Some(&step) = moves.get(random.below(moves.len())) {
                table.apply(step).unwrap();
            }
        }
        if keep(&table) {
            let won = brute_force(&table);
            found[usize::from(won)].push((table, won));
        }
    }
    found
        .into_iter()
        .flat_map(|tables| tables.into_iter().take(count))
        .collect()
}

fn hard_loss() -> Table {
    "calculation:piles=2".parse::<Game>().unwrap().deal_table(7)
}

#[test]
fn each_limit_is_named_when_it_stops_the_search() {
    let none = Limits::default();
    for (limits, limit) in [
        (
            Limits {
                max_nodes: Some(5_000),
                ..none
            },
            Limit::MaxNodes,
        ),
        (
            Limits {
                timeout: Some(Duration::ZERO),
                ..none
            },
            Limit::Timeout,
        ),
        (
            Limits {
                cancel: Some(&|| true),
                ..none
            },
            Limit::Cancelled,
        ),
    ] {
        let solution = Solver::new().solve(&hard_loss(), &limits);
        assert_eq!(
            (solution.verdict, solution.limit),
            (Verdict::Unknown, Some(limit))
        );
    }
    assert_eq!(
        Solver::new().solve(&hard_loss(), &none).verdict,
        Verdict::Unwinnable
    );
}

#[test]
fn moves_that_do_not_replay_are_a_fault_and_no_win() {
    let table = "calculation".parse::<Game>().unwrap().deal_table(1);
    let mut moves = Solver::new().solve(&table, &Limits::default()).moves;
    moves.pop();
    let solution = Solution::checked(&table, Ok(true), moves, 1);
    assert_eq!(
        (solution.verdict, solution.limit),
        (Verdict::Unknown, Some(Limit::Fault))
    );
    assert_eq!(solution.moves, []);
}

#[test]
fn the_dice_do_not_depend_on_the_width_of_a_pointer() {
    let game: Game = "calculation:piles=3".parse().unwrap();
    let nodes = |number| {
        Solver::new()
            .solve(&game.deal_table(number), &Limits::default())
            .nodes
    };
    assert_eq!((1..=100).map(nodes).sum::<u64>(), 157824);
}

#[test]
fn an_answer_does_not_depend_on_what_was_solved_before() {
    let mut used = Solver::new();
    let limits = Limits {
        max_nodes: Some(20_000),
        ..Limits::default()
    };
    for number in 0..20 {
        for game in Game::builtins() {
            let table = game.deal_table(number);
            assert_eq!(
                used.solve(&table, &limits),
                Solver::new().solve(&table, &limits)
            );
        }
    }
}
