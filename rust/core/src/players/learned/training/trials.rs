//! Tables as people reach them, and the best player's games from there.
//!
//! Wins and losses alone would need tens of thousands of games to show an error of one point. So
//! the luck of each card is taken out, as in the [playouts](crate::players::learned::playouts).

use std::thread;

use crate::model::words::{Word, by_width};
use crate::players::fit::{self, Guess};
use crate::players::learned::judge::{LOST, WON};
use crate::players::learned::rating::AHEAD;
use crate::players::seat::Seat;
use crate::players::{finish_stock, learned};
use crate::random::Random;
use crate::{Game, Limits, Move, Player, Table, autoplay};

/// Does `count` pieces of work on two threads, each with a random stream of its own.
pub(super) fn in_parallel<T: Send>(
    count: usize,
    random: &mut Random,
    work: impl Fn(&mut Random) -> T + Sync,
) -> Vec<T> {
    let seeds: Vec<u64> = (0..count).map(|_| random.next_u64()).collect();
    let all =
        |seeds: &[u64]| Vec::from_iter(seeds.iter().map(|&seed| work(&mut Random::new(seed))));
    thread::scope(|scope| {
        let other = scope.spawn(|| all(&seeds[count / 2..]));
        let mut done = all(&seeds[..count / 2]);
        done.extend(other.join().expect("a game does not panic"));
        done
    })
}

pub(super) fn moves(table: &Table, player: Player) -> Vec<Move> {
    autoplay(table, player, 0, &Limits::default()).map_or(Vec::new(), |played| played.moves)
}

/// A table from the first three quarters of a game, which is played well, greedily or at random.
/// One in four is the start.
pub(super) fn reach(game: &Game, random: &mut Random) -> Table {
    let mut table = game.deal_table(super::number(random));
    if random.below(4) == 0 {
        return table;
    }
    let (player, quarters) = [
        (Player::Fast, 3),
        (Player::Fast, 3),
        (Player::Greedy, 2),
        (Player::Random, 1),
    ][random.below(4)];
    let moves = moves(&table, player);
    for &mv in &moves[..random.below(moves.len() * quarters / 4 + 1)] {
        table.apply(mv).expect("players make legal moves");
    }
    table
}

/// A game of the best player.
pub(super) struct Trial {
    /// 1 for a win and 0 for a loss, less the luck of the cards that the network saw.
    pub earned: f32,
    /// The network's guess after each card, and what was earned from there.
    pub guesses: Vec<(Guess, f32)>,
}

pub(super) fn play_on(table: &Table) -> Trial {
    if table.rules().turns_once() {
        return by_width!(table, W => play_stock::<W>(table));
    }
    let won = autoplay(table, Player::Best, 0, &Limits::default()).is_ok_and(|played| played.won);
    Trial {
        earned: f32::from(won),
        guesses: Vec::new(),
    }
}

fn play_stock<W: Word>(table: &Table) -> Trial {
    let (mut seat, search) = (Seat::new(table), Limits::default().start());
    let (strength, effort) = Player::Best.strength();
    let (mut before, mut luck, mut guesses) = (table.view(), 0.0, Vec::new());
    learned::play::<W>(&mut seat, strength, &search, |planner, pool, view| {
        let Some(card) = view.face_up() else { return };
        let (mut risk, mut own) = (0.0, 0.0);
        for (rank, share, log_odds) in planner.next_cards(pool, AHEAD) {
            risk += share * fit::chance(-log_odds);
            own += f32::from(rank == card.index()) * fit::chance(-log_odds);
        }
        let log_odds = -fit::log_odds(risk);
        if LOST < log_odds && log_odds < WON - 1.0 {
            guesses.push((Guess::learned(&before, log_odds), luck));
        }
        (before, luck) = (*view, luck + risk - own);
    });
    finish_stock::<W>(&mut seat, &search, strength, effort);
    let earned = f32::from(seat.is_won()) - luck;
    guesses
        .iter_mut()
        .for_each(|(_, luck_before)| *luck_before += earned);
    Trial { earned, guesses }
}
