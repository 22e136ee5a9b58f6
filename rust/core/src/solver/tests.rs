//! Small random tables with verdicts by brute force, for testing each search on its own.

use std::collections::HashSet;
use std::time::Duration;

use super::{Limit, Limits, Line, Solution, Solver, Verdict, search};
use crate::model::budget::Budget;
use crate::random::Random;
use crate::{Game, Move, Table};

/// Runs a block with the type `W` standing for each width in turn, since any table fits the wide one.
macro_rules! at_both_widths {
    ($word:ident => $work:block) => {{
        {
            type $word = crate::model::words::Narrow;
            $work
        }
        type $word = crate::model::words::Wide;
        $work
    }};
}
pub(super) use at_both_widths;

/// Whether the moves are legal one by one and end in a win.
pub(super) fn wins(table: &Table, moves: &[Move]) -> bool {
    let mut line = Line::new(table);
    line.moves = moves.into();
    line.wins()
}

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
        // A few spellings make no game, such as those with too large a reserve.
        let Ok(game) = spell(&mut random).parse::<Game>() else {
            continue;
        };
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
    let mut line = Line::new(&table);
    line.moves = Solver::new().solve(&table, &Limits::default()).moves;
    line.moves.pop();
    let solution = Solution::checked(Ok(true), &mut line, 1);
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
    assert_eq!((1..=100).map(nodes).sum::<u64>(), 25692);
}

#[test]
fn the_wide_searches_agree_with_brute_force_in_every_kind_of_play() {
    let spell = |random: &mut Random| {
        let plays = [
            "piles=1",
            "piles=2",
            "piles=1,reserve=4",
            "piles=2,reserve=4",
            "piles=1,redeals=1",
            "piles=1,redeals=1,reserve=4",
            "play=rows,piles=3",
            "play=rows,piles=2,reserve=3",
            "play=rows,piles=2,redeals=1,reserve=2",
            "play=fans,fan=4,transfers=off",
            "play=fans,fan=5",
        ];
        format!(
            "custom:foundations={},{}",
            sequences(random, 12),
            plays[random.below(plays.len())]
        )
    };
    for (table, won) in cases(1000, spell, |_| true) {
        at_both_widths!(W => {
            let (budget, mut line) = (&mut Budget::new(&Limits::default()), Line::new(&table));
            let found = search::<W>(&mut Default::default(), &table, budget, &mut line);
            assert_eq!((found, line.wins()), (Ok(won), won), "{table:?}");
        });
    }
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
