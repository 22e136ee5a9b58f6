use std::collections::{HashSet, VecDeque};

use super::*;
use crate::Game;
use crate::random::Random;

const GAMES: [&str; 10] = [
    "custom:foundations=12345/24135,piles=2",
    "custom:foundations=12345/24135,piles=1",
    "custom:foundations=123456/123456,piles=2,start=laid",
    "custom:foundations=1234/2413/3142,play=fans,fan=4,transfers=off",
    "custom:foundations=12312/23123/31231,play=fans,fan=5",
    "custom:foundations=12312/23123/31231,play=fans,fan=4,start=laid,keep_starts=on",
    "custom:foundations=12345678,piles=1,redeals=1",
    "custom:foundations=12345/1234,play=rows,piles=3",
    "custom:foundations=12345/12345,play=rows,piles=2,redeals=1",
    "chain:operation=add,starts=26/42/68,length=5,fan=8",
];

/// The fewest moves that win, and the most cards up, by plain breadth-first search.
fn breadth_first(start: &Table) -> (Option<usize>, usize) {
    let (mut seen, mut queue) = (HashSet::from([*start]), VecDeque::from([(*start, 0)]));
    let mut most = 0;
    while let Some((table, played)) = queue.pop_front() {
        most = most.max(table.cards_up());
        if table.is_won() {
            return (Some(played), most);
        }
        for step in table.moves() {
            let mut next = table;
            next.apply(step).unwrap();
            if (step != Move::Redeal || table.can_turn_over()) && seen.insert(next) {
                queue.push_back((next, played + 1));
            }
        }
    }
    (None, most)
}

fn after(start: &Table, moves: &[Move]) -> Table {
    let mut table = *start;
    moves.iter().for_each(|&step| table.apply(step).unwrap());
    table
}

/// Deals of each game, after up to three random moves.
fn tables(count: u64) -> impl Iterator<Item = Table> {
    GAMES.into_iter().flat_map(move |spelling| {
        let game: Game = spelling.parse().unwrap();
        (0..count).map(move |number| {
            let (mut table, mut random) = (game.deal_table(number), Random::new(number));
            for _ in 0..number % 4 {
                let moves = table.moves();
                moves
                    .get(random.below(moves.len()))
                    .map(|&step| table.apply(step));
            }
            table
        })
    })
}

#[test]
fn best_lines_agree_with_breadth_first_search() {
    let (mut won, mut lost) = (0, 0);
    for table in tables(60) {
        let (shortest, most) = breadth_first(&table);
        let score = optimize(&table, Objective::Score, &Limits::default());
        assert_eq!((score.score, score.optimal), (most, true), "{table:?}");
        assert_eq!(after(&table, &score.moves).cards_up(), most);
        let moves = optimize(&table, Objective::Moves, &Limits::default());
        assert_eq!(
            moves.optimal.then_some(moves.moves.len()),
            shortest,
            "{table:?}"
        );
        assert_eq!(after(&table, &moves.moves).is_won(), shortest.is_some());
        assert_eq!(moves.verdict, score.verdict);
        *if shortest.is_some() {
            &mut won
        } else {
            &mut lost
        } += 1;
    }
    assert!(won > 80 && lost > 50, "{won} won, {lost} lost");
}

#[test]
fn a_search_that_is_cut_short_claims_only_what_is_true() {
    let mut cut_short = 0;
    for (table, nodes) in tables(30).zip([0, 30, 100, 300, 1000].into_iter().cycle()) {
        let (shortest, most) = breadth_first(&table);
        let limits = Limits {
            max_nodes: Some(nodes),
            ..Limits::default()
        };
        let score = optimize(&table, Objective::Score, &limits);
        assert_eq!(after(&table, &score.moves).cards_up(), score.score);
        assert!(!score.optimal || score.score == most);
        let moves = optimize(&table, Objective::Moves, &limits);
        assert!(!moves.optimal || Some(moves.moves.len()) == shortest);
        cut_short += usize::from(!score.optimal);
    }
    assert!(cut_short > 20);
}

#[test]
fn natural_lines_have_no_detours() {
    let mut shortened = 0;
    for (seed, table) in (0..).zip(tables(60)) {
        // A win that wanders: random moves, as long as the solver can still finish.
        let (mut random, mut now, mut moves) = (Random::new(seed), table, Vec::new());
        let wins = |table: &Table| {
            Solver::new().solve(table, &Limits::default()).verdict == Verdict::Winnable
        };
        while wins(&now) && !now.is_won() {
            let mut steps = now.moves();
            random.shuffle(&mut steps);
            steps.retain(|step| {
                (*step != Move::Redeal || now.can_turn_over()) && wins(&after(&now, &[*step]))
            });
            now = after(&now, &steps[..1]);
            moves.push(steps[0]);
        }
        let line = natural_line(&table, &moves);
        assert_eq!(after(&table, &line).is_won(), now.is_won());
        shortened += usize::from(line.len() < moves.len());
        for (index, &step) in line.iter().enumerate() {
            match (step, line.get(index + 1)) {
                (Move::StockToPile(laid), Some(&Move::PileToFoundation { pile, .. })) => {
                    assert_ne!(laid, pile)
                }
                (Move::Transfer { .. }, _) => {
                    let plays = table.cards_in_all() - table.cards_up();
                    assert!(breadth_first(&table).0 > Some(plays), "{table:?}");
                }
                _ => {}
            }
        }
    }
    assert!(shortened > 50, "{shortened}");
}
