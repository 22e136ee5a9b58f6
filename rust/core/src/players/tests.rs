use std::cell::Cell;
use std::time::Duration;

use super::rated::Ratings;
use super::*;
use crate::Game;

/// Two ranks on eight foundations, so that transfers reach thousands of tables.
const CROWDED: &str = "custom:foundations=12111289/12212112/22121112/11221221/11121121/21121212/\
                       22122211/12122121,play=fans,fan=2,redeals=3,redeal_fan=6";

fn deal(game: &str, number: u64) -> Table {
    game.parse::<Game>().unwrap().deal_table(number)
}

/// A hook that says "stop" once, when it has been asked `polls` times.
fn stop_after(polls: u32) -> impl Fn() -> bool {
    let asked = Cell::new(0);
    move || asked.replace(asked.get() + 1) == polls
}

#[test]
fn every_player_stops_when_it_is_cancelled_or_late() {
    for table in [
        deal("calculation", 1),
        deal("betsy-ross", 1),
        deal(CROWDED, 72),
    ] {
        for player in Player::ALL
            .into_iter()
            .filter(|player| player.check(&table).is_ok())
        {
            let cancelled = Limits {
                cancel: Some(&stop_after(3)),
                ..Limits::default()
            };
            let late = Limits {
                timeout: Some(Duration::ZERO),
                ..Limits::default()
            };
            for (limits, limit) in [(cancelled, Limit::Cancelled), (late, Limit::Timeout)] {
                let played = autoplay(&table, player, 0, &limits).unwrap();
                assert_eq!((played.won, played.limit), (false, Some(limit)), "{player}");
                assert!(played.moves.len() <= 3, "{player}");
            }
        }
    }
}

#[test]
fn a_reshuffle_chance_that_is_cut_short_is_not_given() {
    for polls in [0, 50, 5_000] {
        let limits = Limits {
            cancel: Some(&stop_after(polls)),
            ..Limits::default()
        };
        assert_eq!(
            reshuffle_chance(&deal(CROWDED, 72).view(), &limits),
            Err(Limit::Cancelled)
        );
    }
}

#[test]
fn ratings_that_are_cut_short_claim_no_false_certainty() {
    let game = "short-chain:fan=6,transfers=off";
    for view in (0..30).map(|number| deal(game, number).view()) {
        let whole = Ratings::new(&view, Player::Fast, &Limits::default().start());
        for polls in [0, 2, 30] {
            let hook = stop_after(polls);
            let limits = Limits {
                cancel: Some(&hook),
                ..Limits::default()
            };
            let cut = Ratings::new(&view, Player::Fast, &limits.start());
            assert_eq!(cut.moves.len(), view.moves().len());
            for certain in [Chance::WON, Chance::LOST] {
                assert!(cut.chance != certain || whole.chance == certain);
            }
        }
    }
}

#[test]
fn a_sample_that_is_cut_short_says_how_rough_it_is() {
    let view = deal("betsy-ross", 1).view();
    let error = |polls| {
        let limits = Limits {
            cancel: Some(&stop_after(polls)),
            ..Limits::default()
        };
        Ratings::new(&view, Player::Best, &limits.start())
            .chance
            .error
            .unwrap()
    };
    assert!(error(0) > 0.2 && error(1_000) > 0.04 && error(u32::MAX) < 0.02);
}

#[test]
fn a_seed_changes_only_the_random_player() {
    let table = deal("calculation", 1);
    let moves = |player, seed| {
        autoplay(&table, player, seed, &Limits::default())
            .unwrap()
            .moves
    };
    assert_eq!(moves(Player::Random, 5), moves(Player::Random, 5));
    assert_ne!(moves(Player::Random, 5), moves(Player::Random, 0));
    assert_eq!(moves(Player::Fast, 5), moves(Player::Fast, 0));
}
