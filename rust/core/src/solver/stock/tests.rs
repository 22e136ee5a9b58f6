//! Each search for tables with a stock against brute force.

use std::sync::LazyLock;

use super::*;
use crate::Game;
use crate::Limits;
use crate::model::words::{Narrow, Wide};
use crate::random::Random;
use crate::solver::tests::{cases, sequences};

static CASES: LazyLock<Vec<(Table, bool)>> = LazyLock::new(|| {
    let spell = |random: &mut Random| {
        let piles = [1, 1, 2, 2, 2, 3][random.below(6)];
        let start = ["empty", "laid"][random.below(2)];
        format!(
            "custom:foundations={},play=stock,piles={piles},start={start},reserve={}",
            sequences(random, 13 - piles),
            [0, 0, 3][random.below(3)]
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

fn replays<W: Word>(table: &Table, problem: &Problem<W>, assignment: &Assignment<W>) -> bool {
    let mut line = Line::new(table);
    problem.write_moves(assignment, &mut line);
    line.wins()
}

/// The verdict of the complete search alone. A win must replay.
fn decide<W: Word>(table: &Table, pruning: Pruning) -> bool {
    let slots = Slots::<W>::of(table).0;
    let problem = &Problem::new(table, &slots);
    let budget = &mut Budget::new(&Limits::default());
    let mut search = Complete::new(problem, &Assignment::none(), pruning);
    if problem.cards < 20 {
        search.numbering_run = 1; // since there is seldom a second
    }
    match search.run(u64::MAX, budget).unwrap() {
        Proof::Won(assignment) => {
            assert!(replays(table, problem, &assignment), "{table:?}");
            true
        }
        Proof::Lost => false,
        Proof::Open => panic!("there was no limit"),
    }
}

/// One rule, or from the sixth on none.
fn only(rule: usize) -> Pruning {
    Pruning {
        too_soon: rule == 0,
        empty_piles: rule == 1,
        twin_foundations: rule == 2,
        equal_neighbours: rule == 3,
        count_piles: rule == 4,
    }
}

#[test]
fn the_complete_search_agrees_with_brute_force_with_each_pruning_rule_and_with_none() {
    for pruning in (0..6).map(only).chain([Pruning::ALL]) {
        for (table, won) in CASES.iter() {
            assert_eq!(
                decide::<Narrow>(table, pruning),
                *won,
                "{pruning:?} on {table:?}"
            );
        }
    }
}

/// Tables that are small enough for brute force end before the search restarts or forgets.
#[test]
fn pruning_changes_no_verdict_of_a_long_search() {
    let mut counts = [0; 2];
    let twins = "custom:foundations=A23456789T/A23456789T/A23456789T,play=stock,piles=2";
    for spelling in ["calculation:piles=2", twins] {
        let game: Game = spelling.parse().unwrap();
        for table in (0..20).map(|number| game.deal_table(number)) {
            let won = decide::<Narrow>(&table, Pruning::ALL);
            assert_eq!(won, decide::<Wide>(&table, only(5)), "{table:?}");
            counts[usize::from(won)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn too_many_nogoods_meet_the_memory_limit() {
    let table = "calculation:piles=2".parse::<Game>().unwrap().deal_table(7);
    let slots = Slots::<Narrow>::of(&table).0;
    let problem = Problem::new(&table, &slots);
    let mut search = Complete::new(&problem, &Assignment::none(), Pruning::ALL);
    search.most_facts = 2_000;
    let outcome = search.run(u64::MAX, &mut Budget::new(&Limits::default()));
    assert_eq!(outcome.err(), Some(Limit::Memory));
}

/// The quick search's win, if it finds one, and its nodes.
fn repair(table: &Table, vectors: Vectors) -> (Option<Assignment<Narrow>>, u64) {
    let mut memory = Memory::<Narrow>::default();
    let (slots, exchanges) = memory.recall(table);
    let problem = &Problem::new(table, slots);
    let (repair, budget) = (
        &mut Repair::new(problem, exchanges),
        &mut Budget::new(&Limits::default()),
    );
    let won = vectors
        .run(Stretch {
            repair,
            budget,
            nodes: FIRST_STRETCH,
        })
        .unwrap();
    assert!(
        !won || replays(table, problem, &repair.assignment()),
        "{table:?}"
    );
    (won.then_some(repair.assignment()), budget.nodes())
}

#[test]
fn the_quick_search_finds_nearly_all_wins() {
    let found = CASES
        .iter()
        .filter(|case| repair(&case.0, Vectors::chosen()).0.is_some())
        .count();
    assert!(found > CASES.len() * 9 / 20, "only {found}");
}

#[test]
fn piles_that_cannot_be_cleared_are_always_lost() {
    let mut proved = 0;
    for (table, won) in CASES.iter() {
        let (slots, filled) = Slots::<Narrow>::of(table);
        if Clear::new(&slots, table.stacks()).run(filled, &mut { u64::MAX }) == Clearing::Impossible
        {
            assert!(!won, "{table:?}");
            proved += 1;
        }
    }
    assert!(proved > 50, "only {proved}");
}

#[test]
fn every_vector_back_end_searches_alike() {
    let long = "custom:foundations=A23456789TJQKA23456789TJQKA23456/KQJT98765432AKQJT98765432AKQJT98,play=stock,piles=5";
    for spelling in ["calculation", "calculation:piles=2", "sir-tommy", long] {
        let game: Game = spelling.parse().unwrap();
        for number in 0..20 {
            let table = game.deal_table(number);
            let outputs: Vec<_> = Vectors::available()
                .iter()
                .map(|&vectors| repair(&table, vectors))
                .collect();
            assert!(
                outputs.iter().all(|output| *output == outputs[0]),
                "{spelling} {number}"
            );
        }
    }
}
