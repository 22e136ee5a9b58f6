//! Each search against brute force, on small tables of which half are lost.

use super::waste::{Problem, anneal, formula};
use super::{passes, rows, turns};
use crate::model::budget::Budget;
use crate::model::words::Narrow;
use crate::random::Random;
use crate::solver::memory::Memory;
use crate::solver::tests::{at_both_widths, cases, sequences, wins};
use crate::{Game, Limits, Solver, Table, Verdict};

fn game(random: &mut Random, cards: usize, options: &str) -> String {
    format!("custom:foundations={},{options}", sequences(random, cards))
}

/// Foundations that are all alike, as in Auld Lang Syne.
fn plain(random: &mut Random, options: &str) -> String {
    let count = 2 + random.below(3);
    let sequence = &"23456789"[..(16 / count).min(3 + random.below(6))];
    format!(
        "custom:foundations={},{options}",
        vec![sequence; count].join("/")
    )
}

/// Up to three foundations that share few ranks. With more cards alike, a redeal wins nearly always.
fn tight(random: &mut Random, cards: usize, options: &str) -> String {
    let count = 1 + random.below(3);
    let mut card = |_| char::from(b"23456789TJQK"[random.below(12)]);
    let mut rows: Vec<String> = (0..count)
        .map(|_| (0..cards / count).map(&mut card).collect())
        .collect();
    if random.below(2) == 0 {
        rows[count - 1] = rows[0].clone();
    }
    format!("custom:foundations={},{options}", rows.join("/"))
}

fn unfinished(table: &Table) -> bool {
    !table.is_won()
}

#[test]
fn the_last_pass_of_rows_agrees_with_brute_force_under_each_pruning_rule() {
    let spell = |random: &mut Random| {
        let options = format!("play=rows,piles={}", 1 + random.below(6));
        match random.below(2) {
            0 => plain(random, &options),
            _ => game(random, 14, &options),
        }
    };
    for (table, won) in cases(1000, spell, unfinished) {
        for rules in 0..4 {
            let pruning = rows::Pruning {
                passed_over: rules & 1 != 0,
                twin_foundations: rules & 2 != 0,
            };
            let (budget, mut moves) = (&mut Budget::new(&Limits::default()), Vec::new());
            let found = rows::solve::<Narrow>(&table, pruning, budget, &mut moves);
            assert_eq!(found, Ok(won), "{table:?} {pruning:?}");
            assert_eq!(wins(&table, &moves), won, "{table:?} {pruning:?}");
        }
    }
}

#[test]
fn turns_agree_with_brute_force_with_their_deductions_and_without() {
    let spell = |random: &mut Random| {
        let (piles, reserve) = (1 + random.below(6), [0, 0, 3][random.below(3)]);
        plain(
            random,
            &format!("play=rows,piles={piles},reserve={reserve}"),
        )
    };
    for (table, won) in cases(1500, spell, unfinished) {
        for prunes in [false, true] {
            at_both_widths!(W => {
                let (budget, mut moves) = (&mut Budget::new(&Limits::default()), Vec::new());
                let found = turns::Deal::<W>::of(&table).unwrap().solve(&table, prunes, budget, &mut moves);
                assert_eq!((found, wins(&table, &moves)), (Ok(won), won), "{table:?}");
            });
        }
    }
}

#[test]
fn one_pile_agrees_with_brute_force() {
    let spell = |random: &mut Random| {
        let (play, redeals) = (["stock", "rows"][random.below(2)], 1 + random.below(3));
        tight(
            random,
            9 + 3 * redeals,
            &format!("play={play},piles=1,redeals={redeals}"),
        )
    };
    let mut found_quickly = 0;
    for (table, won) in cases(200, spell, unfinished) {
        let (problem, budget) = (
            Problem::<Narrow>::new(&table),
            &mut Budget::new(&Limits::default()),
        );
        let decided = formula::decide(&problem, usize::MAX, budget).unwrap();
        assert_eq!(decided.is_some(), won, "{table:?}");
        for reach in [0, 1, 3] {
            let met = formula::decide(&problem, reach, budget).unwrap();
            assert!(met.is_some() || !won, "{reach} {table:?}");
        }
        let quick = anneal::look_for_win(&problem, budget).unwrap();
        found_quickly += usize::from(quick.is_some());
        for labelling in decided.iter().chain(&quick) {
            let mut moves = Vec::new();
            problem.write_moves(&table, labelling, &mut moves);
            assert!(wins(&table, &moves), "{table:?}");
        }
    }
    assert!(found_quickly > 180, "{found_quickly}");
}

#[test]
fn several_piles_agree_with_brute_force() {
    let rows = |random: &mut Random| {
        let (piles, redeals) = (2 + random.below(2), 1 + random.below(2));
        tight(
            random,
            9 + 2 * redeals,
            &format!("play=rows,piles={piles},redeals={redeals}"),
        )
    };
    let last_round = |table: &Table| unfinished(table) && table.redeals_left() > 0;
    let mut memory = Memory::<Narrow>::default();
    for (table, won) in cases(150, rows, last_round) {
        for merge_twins in [false, true] {
            let (budget, mut moves) = (&mut Budget::new(&Limits::default()), Vec::new());
            assert_eq!(
                passes::solve(&mut memory, &table, merge_twins, budget, &mut moves),
                Ok(won),
                "{table:?}"
            );
            assert_eq!(wins(&table, &moves), won, "{table:?}");
        }
    }
}

#[test]
fn starting_cards_that_stay_agree_with_brute_force() {
    let spell = |random: &mut Random| {
        let options = format!("play=fans,fan={},redeals=0", 3 + random.below(3));
        game(random, 16, &format!("{options},start=laid,keep_starts=on"))
    };
    let mut solver = Solver::new();
    for (table, won) in cases(500, spell, unfinished) {
        let verdict = solver.solve(&table, &Limits::default()).verdict;
        let expected = if won {
            Verdict::Winnable
        } else {
            Verdict::Unwinnable
        };
        assert_eq!(verdict, expected, "{table:?}");
    }
}

#[test]
fn tables_of_cards_that_are_all_alike_are_won_at_once() {
    let alike = ["22222222"; 8].join("/");
    for options in [
        "piles=1,redeals=3",
        "piles=8,redeals=3",
        "play=rows,piles=8,redeals=3",
    ] {
        let game: Game = format!("custom:foundations={alike},{options}")
            .parse()
            .unwrap();
        let limits = Limits {
            max_nodes: Some(1_000_000),
            ..Limits::default()
        };
        assert_eq!(
            Solver::new().solve(&game.deal_table(1), &limits).verdict,
            Verdict::Winnable
        );
    }
}
