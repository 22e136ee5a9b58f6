//! Each search for tables with a stock against brute force.

use std::sync::LazyLock;

use super::*;
use crate::Game;
use crate::solver::tests::{cases, sequences};
use crate::solver::{Limits, Solver, wins};

static CASES: LazyLock<Vec<(Table, bool)>> = LazyLock::new(|| {
    let spell = |random: &mut Random| {
        let piles = [1, 1, 2, 2, 2, 3][random.below(6)];
        let start = ["empty", "laid"][random.below(2)];
        format!(
            "custom:foundations={},play=stock,piles={piles},start={start}",
            sequences(random, 13 - piles)
        )
    };
    let four_piles = |random: &mut Random| {
        let [a, b] = [0; 2].map(|_| 2 + random.below(2));
        format!("custom:foundations=2345678/{a}{b},play=stock,piles=4")
    };
    let has_stock = |table: &Table| !table.stock().is_empty();
    [
        cases(600, spell, has_stock),
        cases(15, four_piles, has_stock),
    ]
    .concat()
});

fn replays(table: &Table, problem: &Problem, assignment: &Assignment) -> bool {
    let mut moves = Vec::new();
    problem.write_moves(assignment, &mut moves);
    wins(table, &moves)
}

/// Whether a search that had no limit found a win, which must replay.
fn verdict(table: &Table, problem: &Problem, proof: Result<Proof, Limit>) -> bool {
    match proof.unwrap() {
        Proof::Won(assignment) => {
            assert!(replays(table, problem, &assignment), "{table:?}");
            true
        }
        Proof::Lost => false,
        Proof::Open => panic!("there was no limit"),
    }
}

#[test]
fn the_formula_agrees_with_brute_force_with_each_pruning_rule_and_with_none() {
    let only = |rule: usize| Pruning {
        too_soon: rule == 0,
        empty_piles: rule == 1,
        twin_foundations: rule == 2,
        equal_neighbours: rule == 3,
    };
    for pruning in (0..5).map(only).chain([Pruning::ALL]) {
        for (table, won) in CASES.iter() {
            let slots = Slots::of(table).0;
            let problem = Problem::new(table, &slots);
            let mut budget = Budget::new(&Limits::default());
            let proof =
                Sat::new(&problem, pruning, &mut budget).and_then(|mut sat| sat.run(u64::MAX));
            let found = verdict(table, &problem, proof);
            assert_eq!(found, *won, "{pruning:?} on {table:?}");
        }
    }
}

#[test]
fn branching_agrees_with_brute_force_with_and_without_pruning() {
    for empty_piles in [false, true] {
        let pruning = Pruning {
            empty_piles,
            ..Pruning::ALL
        };
        for (table, won) in CASES.iter() {
            let slots = Slots::of(table).0;
            let problem = Problem::new(table, &slots);
            let proof = Branching::new(&problem, pruning)
                .run(u64::MAX, &mut Budget::new(&Limits::default()));
            assert_eq!(verdict(table, &problem, proof), *won, "{table:?}");
        }
    }
}

#[test]
fn the_two_complete_searches_agree_on_full_decks_in_mid_play() {
    let mut random = Random::new(2);
    let mut counts = [0; 2];
    for spelling in ["calculation", "calculation:piles=3", "sir-tommy"] {
        let game: Game = spelling.parse().unwrap();
        for number in 0..40 {
            // Most of a winning line, then a few moves by lot.
            let mut table = game.deal_table(number);
            let line = Solver::new().solve(&table, &Limits::default()).moves;
            for step in line {
                if table.stock().len() > 20 {
                    table.apply(step).unwrap();
                }
            }
            for _ in 0..=random.below(8) {
                let moves = table.moves();
                table.apply(moves[random.below(moves.len())]).unwrap();
            }
            let slots = Slots::of(&table).0;
            let problem = Problem::new(&table, &slots);
            let budget = &mut Budget::new(&Limits::default());
            let by_cases = Branching::new(&problem, Pruning::ALL).run(u64::MAX, budget);
            let by_formula =
                Sat::new(&problem, Pruning::ALL, budget).and_then(|mut sat| sat.run(u64::MAX));
            let won = verdict(&table, &problem, by_cases);
            assert_eq!(won, verdict(&table, &problem, by_formula), "{table:?}");
            counts[usize::from(won)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 25), "{counts:?}");
}

#[test]
fn the_quick_search_finds_most_wins_and_no_false_ones() {
    let mut found = 0;
    for (table, won) in CASES.iter() {
        let mut memory = Memory::default();
        let (slots, exchanges) = memory.recall(table);
        let problem = &Problem::new(table, slots);
        let (repair, budget) = (
            &mut Repair::new(problem, exchanges),
            &mut Budget::new(&Limits::default()),
        );
        if bytes::dispatch(Stretch {
            repair,
            problem,
            exchanges,
            budget,
            attempts: STRETCH,
        })
        .unwrap()
        {
            assert!(*won && replays(table, problem, &repair.assignment));
            found += 1;
        }
    }
    assert!(found > CASES.len() * 9 / 20, "only {found}");
}

#[test]
fn piles_that_cannot_be_cleared_are_always_lost() {
    let mut proved = 0;
    for (table, won) in CASES.iter() {
        let (slots, filled) = Slots::of(table);
        if clear(&slots, filled, table.piles(), None, &mut { u64::MAX }) == Clearing::Impossible {
            assert!(!won, "{table:?}");
            proved += 1;
        }
    }
    assert!(proved > 50, "only {proved}");
}

#[test]
fn every_vector_back_end_searches_alike() {
    struct Search(Table);
    impl bytes::Kernel for Search {
        type Output = (Assignment, u64);
        fn run<B: bytes::Bytes>(self) -> Self::Output {
            let mut memory = Memory::default();
            let (slots, exchanges) = memory.recall(&self.0);
            let problem = &Problem::new(&self.0, slots);
            let (repair, budget) = (
                &mut Repair::new(problem, exchanges),
                &mut Budget::new(&Limits::default()),
            );
            Stretch {
                repair,
                problem,
                exchanges,
                budget,
                attempts: STRETCH,
            }
            .run::<B>()
            .unwrap();
            (repair.assignment, budget.nodes())
        }
    }
    let long = "custom:foundations=A23456789TJQKA23456789TJQKA23456/KQJT98765432AKQJT98765432AKQJT98,play=stock,piles=5";
    for spelling in ["calculation", "calculation:piles=2", "sir-tommy", long] {
        let game: Game = spelling.parse().unwrap();
        for number in 0..5 {
            let outputs = bytes::on_every_back_end(|| Search(game.deal_table(number)));
            assert!(
                outputs.iter().all(|output| *output == outputs[0]),
                "{spelling} {number}"
            );
        }
    }
}
