//! Each search for fans against brute force.

use super::search::Foundations;
use super::*;
use crate::solver::tests::{cases, sequences};
use crate::solver::{Limits, Solver, Verdict, wins};

fn tables(transfers: &str) -> Vec<(Table, bool)> {
    let spell = |random: &mut Random| {
        let (fan, start) = (2 + random.below(4), ["empty", "laid"][random.below(2)]);
        format!(
            "custom:foundations={},play=fans,fan={fan},redeals=1,transfers={transfers},start={start}",
            sequences(random, 16)
        )
    };
    cases(600, spell, |_| true)
}

/// Every direction, with the pruning rule and without, in the usual order and in a shaken one.
fn settings() -> impl Iterator<Item = (Direction, bool, u64)> {
    [Direction::Forwards, Direction::Backwards]
        .into_iter()
        .flat_map(|direction| {
            [
                (direction, false, 0),
                (direction, true, 0),
                (direction, true, 12_345),
            ]
        })
}

/// Searches to the end in runs of growing length, so that stopping and going on is tested too.
fn decide(
    memory: &mut Memory,
    fans: &Stacks,
    foundations: &mut impl Foundations,
    (direction, spare_lone_cards, dice): (Direction, bool, u64),
) -> bool {
    let budget = &mut Budget::new(&Limits::default());
    let run = |nodes| {
        search(
            Run {
                spare_lone_cards,
                ..memory.run(fans, (direction, nodes, dice))
            },
            foundations,
            budget,
        )
        .unwrap()
    };
    (5..).step_by(3).find_map(run).unwrap()
}

#[test]
fn the_search_without_transfers_agrees_with_brute_force() {
    for (table, won) in tables("off") {
        for setting in settings() {
            let (fans, mut needs) = stacks(&table, setting.0);
            assert_eq!(
                decide(&mut Memory::default(), &fans, &mut needs, setting),
                won,
                "{setting:?} {table:?}"
            );
        }
        let verdict = Solver::new().solve(&table, &Limits::default()).verdict;
        assert_eq!(
            verdict,
            if won {
                Verdict::Winnable
            } else {
                Verdict::Unwinnable
            }
        );
    }
}

#[test]
fn the_search_over_classes_agrees_with_brute_force_and_restores_the_transfers() {
    let mut transfers = 0;
    for (table, won) in tables("on") {
        for setting @ (direction, ..) in settings() {
            let (mut memory, fans) = (Memory::default(), stacks(&table, direction).0);
            let mut classes = Classes::new(&table, &mut Budget::new(&Limits::default())).unwrap();
            classes.direction = direction;
            assert_eq!(
                decide(&mut memory, &fans, &mut classes, setting),
                won,
                "{setting:?} {table:?}"
            );
            if won {
                let mut moves = Vec::new();
                classes.write_moves(memory.line(&fans, direction), &mut moves);
                assert!(wins(&table, &moves), "{setting:?} {table:?}");
                transfers += usize::from(
                    moves
                        .iter()
                        .any(|step| matches!(step, Move::Transfer { .. })),
                );
            }
        }
    }
    assert!(transfers > 100, "only {transfers}");
}
