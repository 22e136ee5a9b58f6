//! Random games under every kind of rule, through the public interface.

use sumitaire::game::Random;
use sumitaire::rules::MAX_CARDS;
use sumitaire::{Game, Move, Position, Table};

fn games() -> impl Iterator<Item = Game> {
    let variants = [
        "calculation:piles=8,start=empty",
        "short-chain:fan=5,redeals=3,redeal_fan=2",
        "long-chain:fan=2,transfers=off",
        "custom:steps=1/5,play=fans",
        "chain:operation=subtract,starts=10/55,length=4,play=stock,start=laid",
    ];
    Game::builtins().chain(variants.map(|spelling| spelling.parse().unwrap()))
}

/// Every position of a few random games.
fn positions(game: &Game) -> impl Iterator<Item = Position> {
    (0..3).flat_map(|number| {
        let mut random = Random::new(number);
        let next = move |position: &Position| {
            let moves = position.moves();
            moves
                .get(random.below(moves.len()))
                .map(|&mv| position.play(mv).unwrap())
        };
        std::iter::successors(Some(game.deal(number)), next).take(120)
    })
}

/// Every move that a table could allow, and some beyond any table, in order.
fn conceivable_moves() -> Vec<Move> {
    let mut moves = vec![Move::Deal, Move::Redeal];
    for to in (0..=13).chain([255]) {
        moves.extend([Move::StockToFoundation(to), Move::StockToPile(to)]);
        moves.push(Move::ReserveToFoundation(to));
        for from in (0..=32).chain([255]) {
            moves.push(Move::PileToFoundation {
                pile: from,
                foundation: to,
            });
            moves.push(Move::Transfer { from, to });
        }
    }
    moves.sort();
    moves
}

#[test]
fn exactly_the_listed_moves_are_legal_and_a_refusal_changes_nothing() {
    let conceivable = conceivable_moves();
    for game in games() {
        for position in positions(&game) {
            let table = *position.table().unwrap();
            let is_legal = |mv: &Move| {
                let mut after = table;
                let legal = after.apply(*mv).is_ok();
                assert_eq!(legal, after != table, "{position} {mv}");
                legal
            };
            let legal: Vec<Move> = conceivable.iter().copied().filter(is_legal).collect();
            assert_eq!(legal, table.moves().as_slice(), "{position}");
            assert_eq!(legal, table.view().moves().as_slice(), "{position}");
        }
    }
}

#[test]
fn positions_and_moves_read_back_equal() {
    for game in games() {
        for position in positions(&game).flat_map(|position| [position.as_seen(), position]) {
            assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
    for mv in conceivable_moves() {
        assert_eq!(mv.to_string().parse(), Ok(mv));
    }
}

#[test]
fn a_view_supposes_only_its_own_cards() {
    let table = "calculation".parse::<Game>().unwrap().deal_table(1);
    assert_eq!(table.view().suppose(&table.stock()[1..], 0), Some(table));
    assert_eq!(table.view().suppose(table.stock(), 0), None);
}

#[test]
fn a_table_stays_small_enough_to_copy_for_each_deal() {
    let size = size_of::<Table>();
    assert!(size <= 6 * MAX_CARDS, "{size}");
}
