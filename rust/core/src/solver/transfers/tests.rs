//! The search against brute force, on small tables of which half are lost.

use super::*;
use crate::Limits;
use crate::solver::tests::{at_both_widths, cases, sequences, wins};

#[test]
fn transfers_with_a_stock_agree_with_brute_force() {
    let spell = |random: &mut Random| {
        let plays = [
            "piles=1",
            "piles=1",
            "piles=2",
            "piles=1,reserve=3",
            "piles=2,play=rows",
            "piles=1,redeals=1",
        ];
        let (play, start) = (
            plays[random.below(6)],
            ["empty", "laid,keep_starts=on"][random.below(2)],
        );
        // Transfers seldom matter unless the foundations share their ranks, in other orders.
        let foundations = match random.below(3) {
            0 => sequences(random, 12),
            _ => "12345/24135/31425".into(),
        };
        format!("custom:foundations={foundations},{play},start={start},transfers=on")
    };
    let mut needed = 0;
    for (table, won) in cases(300, spell, |table| !table.stock().is_empty()) {
        for prunes in [false, true] {
            at_both_widths!(W => {
                let (budget, mut moves) = (&mut Budget::new(&Limits::default()), Vec::new());
                let found = solve::<W>(&mut Memory::default(), &table, prunes, budget, &mut moves);
                assert_eq!((found, wins(&table, &moves)), (Ok(won), won), "{table:?}");
                needed += usize::from(moves.iter().any(|mv| matches!(mv, Move::Transfer { .. })));
            });
        }
    }
    assert!(needed >= 20, "{needed}");
}
