//! The checker's formula and moves against plain search under the core's rules. A clause that a
//! win can break would let a winnable position be "proved" lost, which nothing else would notice.

use std::collections::HashSet;

use sumitaire::game::Random;
use sumitaire::{Game, Move, Table};
use sumitaire_checker::{Direction, Failure, LISTS, Moves, check_files, text_of};

use super::*;

const GAMES: [&str; 28] = [
    "custom:foundations=12345/24135,piles=1",
    "custom:foundations=1234567/2461357,piles=2",
    "custom:foundations=12345/12345/12345,piles=2",
    "custom:foundations=112233/332211/1213,piles=2,start=laid",
    "custom:foundations=123456789T,piles=3",
    "custom:foundations=1234/2413/1234,play=fans,fan=3,transfers=off",
    "custom:foundations=12312/23123/31231,play=fans,fan=5,start=laid",
    "chain:operation=subtract,starts=26/42/68,length=5,fan=4",
    "custom:steps=1/5,play=fans,fan=5",
    "custom:foundations=12312/23123/31231,play=fans,fan=4,start=laid,keep_starts=on",
    "custom:foundations=1234567/2461357,piles=1,redeals=1",
    "custom:foundations=123456789T,piles=1,redeals=2",
    "custom:foundations=12345678,piles=2,redeals=1",
    "custom:foundations=12345/12345/1234,play=rows,piles=3,start=laid",
    "custom:foundations=123456/123456,play=rows,piles=2,redeals=1",
    "custom:foundations=1234/1234/1234,piles=2,reserve=3",
    "custom:foundations=12345/24135/135,piles=2,reserve=4,start=laid",
    "custom:foundations=123456789T,piles=3,reserve=2",
    "custom:foundations=12345/24135,piles=1,reserve=3,redeals=1",
    "custom:foundations=123456/123456,piles=1,reserve=3,redeals=2",
    "custom:foundations=1234/1234/123,play=rows,piles=3,reserve=2",
    "custom:foundations=12345/12345,play=rows,piles=2,reserve=2,redeals=1",
    "custom:steps=1/2/3,modulus=4,piles=1,transfers=on,start=laid",
    "custom:steps=1/2/3,modulus=4,piles=1,transfers=on,start=laid,keep_starts=on",
    "custom:foundations=11234/11234/4321,piles=1,transfers=on,reserve=4",
    "custom:foundations=12341/23412/3412,play=rows,piles=2,transfers=on",
    "custom:steps=1/2,modulus=5,piles=1,redeals=1,transfers=on",
    "custom:steps=5,start=two,piles=2",
];

fn can_be_won(table: &Table, turns_over: bool, seen: &mut HashSet<Table>) -> bool {
    let wins = |step: Move| {
        let mut next = *table;
        next.apply(step).unwrap();
        (step != Move::Redeal || turns_over)
            && seen.insert(next)
            && can_be_won(&next, turns_over, seen)
    };
    table.is_won() || table.moves().into_iter().any(wins)
}

#[test]
fn there_is_evidence_of_each_kind_exactly_when_plain_search_loses() {
    let mut lost_with_the_stock_to_hand = 0;
    for spelling in GAMES {
        let mut verdicts = [0; 2];
        let game: Game = spelling.parse().unwrap();
        for number in 0..60 {
            let (mut position, mut random) = (game.deal(number), Random::new(number));
            for _ in 0..number % 3 * random.below(9) as u64 {
                let moves = position.moves();
                if let Some(&step) = moves.get(random.below(moves.len())) {
                    position = position.play(step).unwrap();
                }
            }
            let won = can_be_won(
                position.table().unwrap(),
                game.has_stock(),
                &mut HashSet::new(),
            );
            verdicts[usize::from(won)] += 1;
            let line = position.to_string();
            let (read, heading) = (checker::Position::read(&line).unwrap(), heading(&line));
            let holds = |files: &[(&str, String)]| {
                let file = |name| match files.iter().find(|file| file.0 == name) {
                    _ if name == POSITION => Ok(Some(line.clone())),
                    file => Ok(file.map(|file| file.1.clone())),
                };
                check_files(file, &|| false).map(drop)
            };
            if let Some(mut formula) = Formula::of(&read) {
                let heading = match formula.let_the_higher_twin_lead(&read) {
                    true => heading_v2(&line),
                    false => heading.clone(),
                };
                let proof = refuting::refute(&formula, &|| Ok(()));
                assert_eq!(proof.is_err(), won, "{line}");
                let files = [
                    (FORMULA, format!("{heading}{formula}")),
                    (PROOF, proof.unwrap_or("0\n".into())),
                ];
                assert_eq!(holds(&files).is_err(), won, "{line}");
            }
            for (name, direction) in LISTS {
                // With a stock, winnable positions lead to far too many tables to list them all.
                if !game.has_stock() {
                    let list = whole_list(&read, direction);
                    let expected = if won { Err(Failure::Winnable) } else { Ok(()) };
                    assert_eq!(
                        holds(&[(name, heading.clone() + &list)]),
                        expected,
                        "{line}"
                    );
                }
            }
            if let Some(easier) = read.with_the_stock_to_hand() {
                for (name, direction) in LISTS {
                    let list = heading_v3(&line) + &whole_list(&easier, direction);
                    let holds = holds(&[(name, list)]).is_ok();
                    assert!(!(holds && won), "{line}");
                    lost_with_the_stock_to_hand += usize::from(holds);
                }
            }
            match listing::shortest_list(&read, &line, checker::heading, 30_000, &|| Ok(())) {
                Ok(Some(list)) => assert!(!won && holds(&[list]).is_ok(), "{line}"),
                Ok(None) => {}
                Err(why) => assert!(won && why == NoProof::Winnable, "{line}"),
            }
        }
        assert!(!verdicts.contains(&0), "{spelling}: {verdicts:?}");
    }
    assert!(
        lost_with_the_stock_to_hand > 100,
        "{lost_with_the_stock_to_hand}"
    );
}

/// Counts above 79 are past ASCII, and a name may be too.
#[test]
fn a_foundation_may_be_as_long_as_two_decks() {
    let game = "chain:name=été,operation=add,starts=11,length=104,play=stock,piles=1";
    let game: Game = game.parse().unwrap();
    let mut cards = game.blank().sequence(0).to_vec();
    cards[100..].rotate_left(2);
    let mut position = game.deal_cards(&cards).unwrap();
    for _ in 0..100 {
        position = position.play(Move::StockToFoundation(0)).unwrap();
    }
    let files = prove(&position, &Limits::default()).unwrap();
    let file = |name| {
        Ok(files
            .iter()
            .find(|file| file.0 == name)
            .map(|file| file.1.clone()))
    };
    assert_eq!(files[1].0, LISTS[0].0);
    assert_eq!(check_files(file, &|| false), Ok(position.to_string()));
}

/// Few small games are won only by a rare move, such as a transfer, so the moves are counted too.
#[test]
fn the_checker_has_as_many_moves_as_the_core() {
    let own = GAMES.map(|spelling| spelling.parse().unwrap());
    for game in Game::builtins().chain(own).filter(Game::has_stock) {
        for number in 0..20 {
            let (mut position, mut random) = (game.deal(number), Random::new(number));
            for _ in 0..200 {
                let moves = position.moves();
                let next = Vec::from_iter(moves.iter().map(|&step| position.play(step).unwrap()));
                let tables: HashSet<_> = next.iter().map(|next| next.table().unwrap()).collect();
                if tables.is_empty() || position.layout().is_won() {
                    break;
                }
                let read = checker::Position::read(&position.to_string()).unwrap();
                let moves = Moves::new(&read, Direction::Forwards).unwrap();
                let mut lines = HashSet::new();
                moves.from(&moves.start(), &mut |line| {
                    lines.insert(line.to_vec());
                });
                assert_eq!(lines.len(), tables.len(), "{position}");
                position = next[random.below(next.len())].clone();
            }
        }
    }
}

#[test]
fn a_list_with_twin_foundations_holds_under_its_own_version_only() {
    let game: Game = "custom:foundations=12345/12345/12345,play=rows,piles=3"
        .parse()
        .unwrap();
    let mut shortened = 0;
    for line in (0..20).map(|number| game.deal(number).to_string()) {
        let read = checker::Position::read(&line).unwrap();
        let Ok(Some((name, short))) =
            listing::shortest_list(&read, &line, heading, SHORT_LIST, &|| Ok(()))
        else {
            continue;
        };
        let whole = heading(&line) + &whole_list(&read, Direction::Forwards);
        let holds = |list: &str| {
            let file = |asked| {
                [(POSITION, &*line), (name, list)]
                    .into_iter()
                    .find(|file| file.0 == asked)
            };
            check_files(|asked| Ok(file(asked).map(|file| file.1.into())), &|| false).is_ok()
        };
        assert!(holds(&short) && holds(&whole), "{line}");
        if short.len() < whole.len() {
            assert!(
                !holds(&short.replacen("v2", "v1", 1)) && !holds(&whole.replacen("v1", "v2", 1)),
                "{line}"
            );
            shortened += 1;
        }
    }
    assert!(shortened > 3, "{shortened}");
}

#[test]
fn the_checker_alone_never_reads_a_line_otherwise_than_the_core() {
    const PIECES: [&str; 21] = [
        "",
        " ",
        "-",
        ".",
        "/",
        "0",
        "1",
        "A",
        "10",
        "true",
        "ON",
        ":transfers=on",
        ",transfers=off",
        ",redeals=2",
        ",keep_starts=yes",
        " redeals_left=0",
        ",reserve=1",
        " reserve=-",
        ",modulus=13",
        ",start=laid",
        " starts=A",
    ];
    let own = GAMES.map(|spelling| spelling.parse().unwrap());
    let mut accepted = 0;
    for line in Game::builtins()
        .chain(own)
        .map(|game| game.deal(1).to_string())
    {
        assert!(checker::Position::read(&line).is_some(), "{line}");
        let spans = (0..=line.len()).flat_map(|at| [0, 1, 2, 3, 10, 15].map(|more| at..at + more));
        for span in spans.filter(|span| span.end <= line.len()) {
            for piece in PIECES {
                let mut changed = line.clone();
                changed.replace_range(span.clone(), piece);
                if let Some(read) = checker::Position::read(&changed)
                    && let Ok(meant) = changed.parse::<Position>()
                {
                    let meant = checker::Position::read(&meant.to_string());
                    assert_eq!(Some(read), meant, "{changed}");
                    accepted += usize::from(changed != line);
                }
            }
        }
    }
    assert!(accepted > 20, "{accepted}");
}

#[test]
fn the_checker_knows_each_game_with_a_stock_as_the_core_defines_it() {
    for game in Game::builtins().filter(Game::has_stock) {
        let blank = game.blank();
        let spell = |f| {
            game.spell(blank.sequence(f))
                .replace("10", "T")
                .replace(' ', "")
        };
        let sequences = Vec::from_iter((0..blank.foundation_count()).map(spell));
        let mut own = format!("custom:foundations={}", sequences.join("/"));
        for (name, value) in game.all_options() {
            own += &format!(",{name}={value}");
        }
        let [named, defined] = [game, own.parse().unwrap()]
            .map(|game| checker::Position::read(&game.deal(1).to_string()).unwrap());
        assert_eq!(named, defined, "{own}");
    }
}

/// Every line that the moves reach, wins included.
fn whole_list(position: &checker::Position, direction: Direction) -> String {
    let moves = Moves::new(position, direction).unwrap();
    let (mut lines, mut open) = (HashSet::from([moves.start()]), vec![moves.start()]);
    while let Some(line) = open.pop() {
        moves.from(&line, &mut |next| {
            open.extend(lines.insert(next.to_vec()).then(|| next.to_vec()))
        });
    }
    lines
        .into_iter()
        .map(|line| text_of(&line) + "\n")
        .collect()
}
