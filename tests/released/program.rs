//! A program that uses every Rust item of the first release, in the ways that a change would break:
//! exhaustive matches, struct literals and patterns, signatures and traits.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::Deref;
use std::str::FromStr;
use std::time::Duration;

use sumitaire::{
    Alternative, Chance, DEALS_TRIED, DEFAULT_MAX_NODES, Difficulty, Error, Game, Grade, Hint,
    Illegal, Layout, Limit, Limits, MAX_CARDS, MAX_FOUNDATIONS, MAX_MOVES, MAX_PILES, MAX_TEXT,
    MAX_WASTE_PILES, Move, MoveList, Operation, OptionValue, Play, Player, Playout, Position,
    Random, Rank, Review, ReviewedMove, Solution, Solver, Step, Table, Verdict, View, autoplay,
    difficulty, find_deal, hint, in_parallel, parse_moves, reshuffle_chance, review, solve_many,
};

macro_rules! implement {
    ($bounds:tt for $($name:ty),+) => { $(implement!(@ $bounds $name);)+ };
    (@ [$($bounds:tt)+] $name:ty) => {{
        fn check<T: $($bounds)+>() {}
        check::<$name>();
    }};
}

const _: fn() = || {
    implement!([Clone + Debug + PartialEq + Send + Sync + 'static] for
        Alternative, Chance, Difficulty, Error, Game, Grade, Hint, Illegal, Layout, Limit, Move,
        MoveList, Operation, OptionValue, Play, Player, Playout, Position, Rank, Review,
        ReviewedMove, Solution, Step, Table, Verdict, View);
    implement!([Copy] for
        Alternative, Chance, Difficulty, Grade, Illegal, Layout, Limit, Limits<'static>, Move,
        Operation, OptionValue, Play, Player, Rank, ReviewedMove, Table, Verdict, View);
    implement!([Eq + Hash] for
        Game, Grade, Layout, Limit, Move, Operation, Play, Player, Playout, Position, Rank,
        Solution, Step, Table, Verdict, View);
    implement!([Eq] for Error, Illegal, OptionValue);
    implement!([Ord] for Grade, Move, Rank);
    implement!([Default] for Limits<'static>, Player, Rank, Solver);
    implement!([Display] for Game, Grade, Limit, Move, OptionValue, Player, Position, Step, Verdict);
    implement!([FromStr<Err = Error>] for Game, Grade, Move, Player, Position, Step);
    implement!([std::error::Error] for Error, Illegal);
    implement!([Deref<Target = Layout>] for Table, View);
    implement!([From<Move>] for Step);
    implement!([Clone + Debug] for Random);
    implement!([Send] for Solver);
};

/// Each released function, with its signature.
#[allow(clippy::type_complexity)]
const _: fn() = || {
    type Options = Vec<(&'static str, OptionValue)>;
    type Made<T> = Result<T, Error>;
    let _: fn(&str, &[(String, String)]) -> Made<Game> = Game::with_options;
    let _: fn(&Game) -> &str = Game::name;
    let _: [fn(&Game) -> &'static str; 3] =
        [Game::description, Game::foundation_word, Game::pile_word];
    let _: [fn(&Game) -> Options; 2] = [Game::options, Game::rules];
    let _: fn(&Game) -> Play = Game::play;
    let _: [fn(&Game) -> bool; 2] = [Game::has_stock, Game::starts_laid];
    let _: fn(&Game) -> Option<Operation> = Game::operation;
    let _: fn(&Game, Rank) -> &'static str = Game::rank_name;
    let _: fn(&Game, u64) -> Position = Game::deal;
    let _: fn(&Game, u64) -> Table = Game::deal_table;
    let _: [fn(&Game, &str) -> Made<Position>; 2] = [Game::deal_named, Game::parse];
    let _: fn(&Game, &str) -> Made<Rank> = Game::parse_card;
    let _: fn(&Position) -> &Game = Position::game;
    let _: fn(&Position) -> Option<&Table> = Position::table;
    let _: fn(&Position) -> &Layout = Position::layout;
    let _: fn(&Position) -> View = Position::view;
    let _: fn(&Position) -> Position = Position::as_seen;
    let _: fn(&Position) -> bool = Position::is_won;
    let _: fn(&Position) -> MoveList = Position::moves;
    let _: fn(&Position, Move) -> Made<Position> = Position::play;
    let _: fn(&Position, Rank) -> Made<Position> = Position::turn;
    let _: fn(&Position, usize) -> Option<String> = Position::sum;
    let _: fn(&Position, &str) -> Made<Position> = Position::redeal;
    let _: fn(&Position, &Step) -> Made<Position> = Position::play_step;
    let _: fn(&Position) -> String = Position::cards;
    let _: fn(&Position, Move) -> Made<String> = Position::describe;
    let _: fn(&Layout) -> Play = Layout::play_kind;
    let _: [fn(&Layout) -> usize; 2] = [Layout::foundation_count, Layout::pile_count];
    let _: [fn(&Layout, usize) -> &[Rank]; 3] = [Layout::sequence, Layout::built, Layout::pile];
    let _: fn(&Layout, usize) -> usize = Layout::height;
    let _: fn(&Layout, usize) -> Option<Rank> = Layout::needs;
    let _: fn(&Layout) -> u8 = Layout::redeals_left;
    let _: fn(&Layout) -> bool = Layout::is_won;
    let _: fn(&Table) -> &[Rank] = Table::stock;
    let _: fn(&Table) -> View = Table::view;
    let _: fn(&Table) -> MoveList = Table::moves;
    let _: fn(&mut Table, Move) -> Result<(), Illegal> = Table::apply;
    let _: fn(&mut Table, &[Rank]) -> Result<(), Illegal> = Table::redeal_with;
    let _: fn(&View) -> Option<Rank> = View::face_up;
    let _: fn(&View) -> [u8; 14] = View::unseen;
    let _: fn(&View) -> usize = View::stock_len;
    let _: fn(&View) -> MoveList = View::moves;
    let _: fn(&mut View, Move) -> Result<(), Illegal> = View::apply;
    let _: fn(&View, Rank) -> Option<View> = View::turn;
    let _: fn(&View, &[Rank], u64) -> Option<Table> = View::suppose;
    let _: fn(&Step) -> Move = Step::to_move;
    let _: fn(&Step) -> Option<&str> = Step::fans;
    let _: fn(Player, &Layout) -> Made<()> = Player::check;
    let _: fn(&mut Solver, &Table, &Limits<'_>) -> Solution = Solver::solve;
    let _: fn(&str) -> Made<Vec<Step>> = parse_moves;
    let _: fn(&Table, Player) -> Made<Playout> = autoplay;
    let _: fn(&Position, Player) -> Made<Hint> = hint;
    let _: fn(&View) -> Option<Chance> = reshuffle_chance;
    let _: fn(&Position, &[Step], &Limits<'_>) -> Made<Review> = review;
    let _: fn(&Table, &Limits<'_>) -> Difficulty = difficulty;
    let _: fn(&Game, Option<Grade>, u64, &Limits<'_>) -> Option<u64> = find_deal;
    let _: [usize; 4] = [MAX_CARDS, MAX_FOUNDATIONS, MAX_PILES, MAX_WASTE_PILES];
    let _: ([usize; 2], [u64; 2]) = ([MAX_MOVES, MAX_TEXT], [DEALS_TRIED, DEFAULT_MAX_NODES]);
    let _: ([Player; 5], [Grade; 4]) = (Player::ALL, Grade::ALL);
    let _ = [
        Limit::Timeout,
        Limit::MaxNodes,
        Limit::Memory,
        Limit::Cancelled,
        Limit::Fault,
    ];
};

#[cfg(feature = "train")]
#[allow(clippy::type_complexity)]
const _: fn() = || {
    use sumitaire::training::{FILES, calibrate, learn};
    let _: [&str; 3] = FILES;
    let _: fn(u64, f64, &mut dyn FnMut(String)) -> [Vec<u8>; 3] = learn;
    let _: fn([Vec<u8>; 3], u64, f64) -> Option<[Vec<u8>; 3]> = calibrate;
};

/// These patterns must cover their types, so a new variant or field stops the build.
const _: fn() = || {
    let _ = |(Verdict::Winnable | Verdict::Unwinnable | Verdict::Unknown)| ();
    let _ = |(Grade::Easy | Grade::Medium | Grade::Hard | Grade::Expert)| ();
    let _ = |(Player::Best | Player::Fast | Player::Kings | Player::Greedy | Player::Random)| ();
    let _ = |(Operation::Add | Operation::Subtract)| ();
    let _ = |value| match value {
        OptionValue::Number(number) => u8::to_string(&number),
        OptionValue::Switch(on) => bool::to_string(&on),
        OptionValue::Word(word) => word.to_owned(),
    };
    let _ = |mv| -> [u8; 2] {
        match mv {
            Move::StockToFoundation(to) | Move::StockToPile(to) => [0, to],
            Move::PileToFoundation { pile, foundation } => [pile, foundation],
            Move::Transfer { from, to } => [from, to],
            Move::Redeal => [0, 0],
        }
    };
    let _ = |play| -> ([u8; 3], bool) {
        match play {
            Play::Stock { piles } => ([piles; 3], false),
            Play::Fans {
                fan,
                redeals,
                redeal_fan,
                transfers,
            } => ([fan, redeals, redeal_fan], transfers),
        }
    };
    let _ = |error| -> (String, Option<String>) {
        match error {
            Error::Notation(message) | Error::Position(message) => (message, None),
            Error::IllegalMove { message, prompt } => (message, prompt),
        }
    };
    let _ = |illegal| -> u8 {
        match illegal {
            Illegal::NoPile(place)
            | Illegal::NoFoundation(place)
            | Illegal::EmptyPile(place)
            | Illegal::EmptyFoundation(place)
            | Illegal::StillPlayable(place) => place,
            Illegal::DoesNotFit { card, foundation } => card.get() + foundation,
            Illegal::NoStock
            | Illegal::NotTurned
            | Illegal::NoTransfers
            | Illegal::SameFoundation
            | Illegal::NoRedeal
            | Illegal::NothingToRedeal
            | Illegal::WrongCards => 0,
        }
    };
};

#[test]
fn values_are_made_in_constants() {
    const SEVEN: Rank = Rank::new(7).unwrap();
    const SUM: (u8, usize) = (Operation::Add.next(SEVEN, SEVEN).get(), SEVEN.index());
    const NAMES: [&str; 3] = [
        Operation::Add.name(),
        Player::Best.name(),
        Grade::Easy.name(),
    ];
    const DRAW: u64 = Random::new(7).next_u64();
    assert_eq!((SUM, NAMES), ((4, 7), ["add", "best", "easy"]));
    assert_eq!(Rank::all().count(), Rank::COUNT);
    let mut random = Random::new(7);
    assert_eq!(random.next_u64(), DRAW);
    random.shuffle(&mut [1, 2, 3]);
    assert!(random.below(3) < 3);
}

#[test]
fn a_deal_is_solved_played_and_reviewed() -> Result<(), Error> {
    let game: Game = "calculation".parse()?;
    assert!(Game::builtins().any(|builtin| builtin == game));
    let start = game.deal(7);
    assert_eq!(
        start.cards(),
        "Q545466KA4A8J35929J72K76QKJQAT97837T3T2T86K9JQ58"
    );
    assert_eq!(start.to_string().parse::<Position>()?, start);
    assert!(matches!(
        start.play(Move::Redeal),
        Err(Error::IllegalMove { .. })
    ));
    assert!(matches!("nothing".parse::<Game>(), Err(Error::Notation(_))));
    let table = game.deal_table(7);
    assert_eq!(table.piles().clone().len(), 4);
    let limits = Limits {
        timeout: Some(Duration::from_secs(60)),
        max_nodes: None,
        cancel: Some(&|| false),
    };

    let solution = Solver::new().solve(&table, &limits);
    let Solution {
        verdict,
        moves,
        nodes,
        limit,
    } = solution.clone();
    assert_eq!((verdict, limit), (Verdict::Winnable, None));
    assert!(
        moves
            .iter()
            .try_fold(start.clone(), |at, &mv| at.play(mv))?
            .is_won()
    );
    let one = NonZeroUsize::MIN;
    assert_eq!(solve_many(&[table], one, &limits), Some(vec![solution]));
    let job =
        |_: usize, solver: &mut Solver, limits: &Limits<'_>| solver.solve(&table, limits).nodes;
    assert_eq!(in_parallel(1, one, &limits, None, job), Some(vec![nodes]));

    let Playout { won, moves } = autoplay(&table, Player::Kings)?;
    assert_eq!(
        moves
            .iter()
            .try_fold(start.clone(), |at, &mv| at.play(mv))?
            .is_won(),
        won
    );

    let Hint {
        mv,
        chance,
        reason,
        alternatives,
    } = hint(&start, Player::Fast)?;
    let Chance { win_chance, error } = chance;
    let _: (f64, Option<f64>, String) = (win_chance, error, reason);
    let Alternative {
        mv: other,
        win_chance,
    } = alternatives[0];
    assert!(mv != Some(other) && (0.0..=1.0_f64).contains(&win_chance));

    let Review {
        won,
        start_chance,
        steps,
        mistakes,
        lost_at,
        limit,
    } = review(&start, &parse_moves("s-p1")?, &limits)?;
    let _: (f64, Vec<usize>) = (start_chance, mistakes);
    assert_eq!((won, lost_at, limit), (false, None::<usize>, None::<Limit>));
    let ReviewedMove {
        mv,
        win_chance,
        cost,
        better,
        verdict,
    } = steps[0];
    let _: (f64, f64, Option<Move>) = (win_chance, cost, better);
    assert_eq!((mv, verdict), (Move::StockToPile(0), Verdict::Winnable));

    let Difficulty { grade, score } = difficulty(&table, &limits);
    assert!((0.0..=1.0_f32).contains(&score));
    assert_eq!(find_deal(&game, grade, 7, &limits), Some(7));
    Ok(())
}
