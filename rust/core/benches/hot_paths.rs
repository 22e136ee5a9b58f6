//! The paths that set the rate of a batch: `cargo bench -p sumitaire --features bench`.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sumitaire::{Game, Limits, Move, Player, Solver, Table, autoplay};

fn game(spelling: &str) -> Game {
    spelling.parse().expect("a built-in game")
}

/// Enough different deals that the processor cannot learn their branches.
fn deals(spelling: &str, count: u64) -> Vec<Table> {
    let game = game(spelling);
    (1..=count).map(|number| game.deal_table(number)).collect()
}

/// Times `work` on every item, and reports items a second.
fn each<T, R>(criterion: &mut Criterion, name: &str, items: &[T], mut work: impl FnMut(&T) -> R) {
    let (group, name) = name.split_once('/').expect("a group and a name");
    criterion
        .benchmark_group(group)
        .sample_size(20)
        .throughput(Throughput::Elements(items.len() as u64))
        .bench_function(name, |bencher| {
            bencher.iter(|| items.iter().for_each(|item| _ = black_box(work(item))));
        });
}

fn rules(criterion: &mut Criterion) {
    for spelling in ["calculation", "short-chain"] {
        let (game, tables) = (game(spelling), deals(spelling, 2_000));
        let numbers: Vec<u64> = (1..=2_000).collect();
        each(
            criterion,
            &format!("deal/{spelling}"),
            &numbers,
            |&number| game.deal_table(number),
        );
        each(
            criterion,
            &format!("moves/{spelling}"),
            &tables,
            Table::moves,
        );
        let line = |table: &Table| (*table, Solver::new().solve(table, &Limits::default()).moves);
        let wins: Vec<_> = tables.iter().map(line).collect();
        each(
            criterion,
            &format!("replay/{spelling}"),
            &wins,
            |(start, moves)| {
                let mut table = *start;
                moves.iter().all(|&step| table.apply(step).is_ok())
            },
        );
    }
}

fn solver(criterion: &mut Criterion) {
    let mut solver = Solver::new();
    let mut solve = |table: &Table| solver.solve(table, &Limits::default());
    for (spelling, count) in [
        ("calculation", 2_000),
        ("calculation:piles=3", 200),
        ("short-chain", 10_000),
        ("long-chain", 200),
    ] {
        each(
            criterion,
            &format!("solve/{spelling}"),
            &deals(spelling, count),
            &mut solve,
        );
    }
    each(
        criterion,
        "prove/one pile",
        &deals("calculation:piles=1", 5),
        &mut solve,
    );
    let mut spoiled = deals("calculation", 50);
    for table in &mut spoiled {
        (0..28).for_each(|card| {
            table
                .apply(Move::StockToPile(card % 4))
                .expect("a stock card")
        });
    }
    each(criterion, "prove/spoiled game", &spoiled, &mut solve);
}

fn players(criterion: &mut Criterion) {
    let tables = deals("calculation", 10);
    for player in [Player::Fast, Player::Best] {
        each(criterion, &format!("play/{player}"), &tables, |table| {
            autoplay(table, player, 0, &Limits::default())
        });
    }
}

criterion_group!(benches, rules, solver, players);
criterion_main!(benches);
