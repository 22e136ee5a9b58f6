use std::collections::HashMap;

use super::*;
use crate::random::Random;
use crate::{Game, Limits, Move, Solver, Verdict};

const GAMES: [&str; 8] = [
    "custom:foundations=123456/246135,piles=1",
    "custom:foundations=1234567/1212734,piles=2",
    "custom:foundations=1234/2413/3142,play=fans,fan=3,transfers=off",
    "custom:foundations=12312/23123/31231,play=fans,fan=5",
    "custom:foundations=12312/23123/31231,play=fans,fan=4,start=laid,keep_starts=on",
    "custom:foundations=12345678,piles=1,redeals=1",
    "custom:foundations=12345/1234,play=rows,piles=3",
    "chain:operation=add,starts=26/42/68,length=5,fan=4,start=laid",
];

#[test]
fn only_lost_tables_have_a_reason_and_its_cards_are_where_it_says() {
    let mut found = HashMap::new();
    for spelling in GAMES {
        let game: Game = spelling.parse().unwrap();
        for number in 0..300 {
            let (mut table, mut random) = (game.deal_table(number), Random::new(number));
            for _ in 0..number % 8 {
                let mut moves = table.moves();
                moves.retain(|step| *step != Move::Redeal);
                moves
                    .get(random.below(moves.len()))
                    .map(|&step| table.apply(step));
            }
            let Some(reason) = why_lost(&table) else {
                continue;
            };
            let verdict = Solver::new().solve(&table, &Limits::default()).verdict;
            assert_eq!(verdict, Verdict::Unwinnable, "{reason:?} {table:?}");
            for card in &reason.cards {
                let place = table
                    .stack_of(card.area)
                    .map_or(table.stock(), |stack| table.pile(stack));
                assert_eq!(place[usize::from(card.index)], card.rank);
            }
            *found.entry(reason.kind.name()).or_insert(0) += 1;
        }
    }
    assert!(
        found.len() == 5 && found.values().all(|&count| count > 2),
        "{found:?}"
    );
}
