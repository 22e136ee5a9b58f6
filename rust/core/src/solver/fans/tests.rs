//! Each search for fans against brute force.

use super::*;
use crate::model::words::Narrow;
use crate::solver::tests::{cases, sequences, wins};
use crate::solver::{Limits, Solver, Verdict};
use crate::{Game, Rank, Table};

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

/// Every direction, with the pruning rules and without, in the usual order and in a shaken one.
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

fn sides(table: &Table, (direction, spare_lone, _): (Direction, bool, u64)) -> Sides<Narrow> {
    let mut sides = Sides::default();
    sides.renew(table, direction, spare_lone);
    sides
}

/// Searches to the end in runs of growing length, so that stopping and going on is tested too.
fn decide(
    (.., dice): (Direction, bool, u64),
    mut search: impl FnMut(Run<Narrow>, &mut Budget) -> Result<Option<bool>, Limit>,
) -> bool {
    let budget = &mut Budget::new(&Limits::default());
    let dead = &mut DeadEnds::default();
    let run = |nodes| search(Run { dead, nodes, dice }, budget).unwrap();
    (5..).step_by(3).find_map(run).unwrap()
}

#[test]
fn the_search_without_transfers_agrees_with_brute_force() {
    for (table, won) in tables("off") {
        for setting in settings() {
            let sides = sides(&table, setting);
            assert_eq!(
                decide(setting, |run, budget| {
                    search(run, &sides, &mut Each::default(), budget)
                }),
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
            let sides = sides(&table, setting);
            let (course, mut path) = (Course::new(&sides, direction), Path::default());
            let budget = &mut Budget::new(&Limits::default());
            let mut classes = Classes::<Narrow>::recall(None, &table, true);
            let goal = classes.start(&table, direction, budget).unwrap();
            let found = decide(setting, |run, budget| {
                transfers::search(
                    run,
                    (&sides.fans, &course),
                    (&mut classes, goal),
                    &mut path,
                    budget,
                )
            });
            assert_eq!(found, won, "{setting:?} {table:?}");
            if won {
                let mut moves = Vec::new();
                let line = path.line((&sides.fans, direction), classes.exits());
                classes
                    .write_moves(&table, line, budget, &mut moves)
                    .unwrap();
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

#[test]
fn the_tables_that_are_compared_have_cards_that_yield_and_are_not_lone() {
    let has_one = |(table, _): &&(Table, bool)| {
        let fans = Sides::<Narrow>::of(table, Direction::Forwards).fans;
        let settles = fans.settles();
        fans.all
            .iter()
            .any(|card| (settles[card] - fans.lone).len() > 1)
    };
    let found = tables("on").iter().filter(has_one).count();
    assert!(found > 300, "only {found}");
}

#[test]
fn only_lost_tables_have_a_lost_outline() {
    for transfers in ["off", "on"] {
        let mut proved = 0;
        for (table, won) in tables(transfers) {
            if any_is_lost::<Narrow>(
                &mut outlines(&table),
                u64::MAX,
                &mut Budget::new(&Limits::default()),
            )
            .unwrap()
            {
                assert!(!won, "{table:?}");
                proved += 1;
            }
        }
        assert!(proved > 300, "only {proved}");
    }
}

#[test]
fn only_lost_tables_are_locked() {
    for transfers in ["off", "on"] {
        let locked = tables(transfers)
            .into_iter()
            .filter(|(table, _)| is_locked::<Narrow>(table));
        let proved = locked
            .inspect(|(table, won)| assert!(!won, "{table:?}"))
            .count();
        assert!(proved > 100, "only {proved}");
    }
}

#[test]
fn a_card_that_lies_on_one_that_it_needs_is_a_loss_however_much_else_can_move() {
    let rest = "12212112/22121112/11221221/11121121/21121212/22122211/12122121";
    for options in ["fan=2", "fan=4", "fan=4,transfers=off"] {
        let game: Game = format!("custom:foundations=12111289/{rest},play=fans,{options}")
            .parse()
            .unwrap();
        let blocked = |table: &Table| {
            let rare = |fan: &[Rank]| {
                fan.iter()
                    .map(|card| card.get())
                    .filter(|&rank| rank > 2)
                    .eq([8, 9])
            };
            table.piles().any(rare)
        };
        for table in (0..)
            .map(|number| game.deal_table(number))
            .filter(blocked)
            .take(5)
        {
            let solution = Solver::new().solve(&table, &Limits::default());
            assert_eq!(solution.verdict, Verdict::Unwinnable);
            assert!(solution.nodes < 50_000, "{solution:?}");
        }
    }
}

#[test]
fn too_many_ways_to_fill_the_foundations_meet_the_memory_limit() {
    let rows = ["11111111"; 8].join("/");
    let game: Game = format!("custom:foundations={rows},play=fans,fan=2")
        .parse()
        .unwrap();
    let mut table = game.deal_table(0);
    for _ in 0..32 {
        table.apply(table.moves()[0]).unwrap();
    }
    let budget = &mut Budget::new(&Limits::default());
    let ends =
        Classes::<Narrow>::recall(None, &table, true).start(&table, Direction::Forwards, budget);
    assert_eq!(ends.err(), Some(Limit::Memory));
}
