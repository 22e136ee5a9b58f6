//! Measures a chance by playing the player's own games, on drawn orders of the unseen cards.
//!
//! The one short cut is that the solver gets few nodes for the end of each game. Some of the ends that
//! it leaves open are then solved in full, and stand for the others.

use super::chooser::Chooser;
use super::work::Answer;
use crate::players::simple;
use crate::random::Random;
use crate::{Chance, Move, Table, Verdict, View};

/// The nodes for the end of a game. In Betsy Ross they find all but one win in 200.
const ENDING_NODES: u64 = 30_000;
/// The nodes for showing that nobody could win a drawn order, which then need not be played out.
const GLANCE_NODES: u64 = 100;
/// What a move counts as, in nodes.
const MOVE_NODES: u64 = 8;
/// So many nodes take a few milliseconds.
const PETTY_NODES: u64 = 100_000;
const MOST_GAMES: u32 = 1_500;
/// How many solved ends the first guess at the open ones is worth.
const GUESS_WEIGHT: f64 = 4.0;

/// What a sample is to be like.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// The chance that is taken before any game is played.
    pub expected: f64,
    /// The standard error at which it is good enough.
    pub error: f64,
    /// The most nodes for its games. Their open ends get what is left, and half as many more.
    pub nodes: u64,
}

/// The games from one table after one move.
#[derive(Default)]
struct Sample {
    games: u32,
    won: u32,
    /// The wins that took more than a quarter of the nodes to find.
    late: u32,
    /// The ends that were left open, how many of those were then solved, and how many won.
    open: Vec<Table>,
    solved: u32,
    saved: u32,
}

impl Sample {
    /// The share of the open ends that are won. Until some are solved, it is taken that more nodes
    /// would find about as many wins as the last ones did.
    fn open_share(&self) -> f64 {
        let late = f64::from(self.late);
        let guess = (late + 0.5) / (late + self.open.len() as f64 + 1.0);
        (f64::from(self.saved) + GUESS_WEIGHT * guess) / (f64::from(self.solved) + GUESS_WEIGHT)
    }

    fn unsolved(&self) -> f64 {
        self.open.len() as f64 - f64::from(self.solved)
    }

    fn wins(&self) -> f64 {
        f64::from(self.won + self.saved) + self.unsolved() * self.open_share()
    }

    /// With two games added on each side, as Agresti and Coull do, it holds near 0 and 1 too.
    fn games_error(&self) -> f64 {
        let games = f64::from(self.games) + 4.0;
        let share = (self.wins() + 2.0) / games;
        (share * (1.0 - share) / games).sqrt()
    }

    /// The spread of the wins among the unsolved ends, which is beta-binomial.
    fn endings_error(&self) -> f64 {
        let (share, known) = (self.open_share(), f64::from(self.solved) + GUESS_WEIGHT);
        let spread = share * (1.0 - share) * (known + self.unsolved()) / (known + 1.0);
        (self.unsolved() * spread).sqrt() / f64::from(self.games.max(1))
    }

    /// One game at the `expected` chance is added, so that a sample never claims a certainty.
    fn chance(&self, expected: f64) -> Chance {
        let (games, endings) = (self.games_error(), self.endings_error());
        Chance {
            win_chance: (self.wins() + expected) / (f64::from(self.games) + 1.0),
            error: Some((games * games + endings * endings).sqrt()),
        }
    }

    fn add(&mut self, end: Table, (verdict, nodes): Answer) {
        let is_won = verdict == Verdict::Winnable;
        self.games += 1;
        self.won += u32::from(is_won);
        self.late += u32::from(is_won && nodes > ENDING_NODES / 4);
        self.open
            .extend((verdict == Verdict::Unknown).then_some(end));
    }
}

/// Plays a table, of whose stock the last `unseen` cards are not known, for as long as cards are hidden.
/// Gives what the solver says of the rest, unless the search is stopped.
fn play(
    chooser: &mut Chooser<'_>,
    table: &mut Table,
    unseen: usize,
    first: Option<Move>,
) -> Option<Answer> {
    let (face_up, mut next) = (usize::from(table.rules().turns_cards()), first);
    while !chooser.work.search.is_stopped() {
        if let Some(mv) = next {
            table.apply(mv).expect("the move is legal");
        }
        chooser.work.spent += MOVE_NODES;
        let view = table.view_knowing(table.stock().len().saturating_sub(unseen).max(face_up));
        if view.is_decided() {
            return Some(chooser.work.solve(table, ENDING_NODES));
        }
        if next == Some(Move::Deal) && view.redeals_left() == 0 {
            let glance = chooser.work.solve(table, GLANCE_NODES);
            if glance.0 == Verdict::Unwinnable {
                return Some(glance);
            }
        }
        next = Some(chooser.choose(&view).expect("a stock can be played"));
    }
    None
}

/// The chance that the player wins after the move `first`, or with none given, from here. The orders
/// follow from what is seen, and are the same for every move.
pub(super) fn chance(
    chooser: &mut Chooser<'_>,
    view: &View,
    first: Option<Move>,
    aim: Aim,
) -> Chance {
    let (mut sample, start) = (Sample::default(), chooser.work.spent);
    let random = &mut Random::new(!simple::seed(view));
    let unseen = view.stock_len() - view.known().len();
    while sample.games < MOST_GAMES {
        let spent = chooser.work.spent - start;
        // Where games are cheap, more of them tell a small chance from a tiny one.
        let is_known = sample.games_error() <= aim.error && spent >= PETTY_NODES;
        if is_known || spent >= aim.nodes {
            break;
        }
        let mut table = view.draw(random);
        let Some(answer) = play(chooser, &mut table, unseen, first) else {
            break;
        };
        sample.add(table, answer);
    }
    let (work, most) = (&mut chooser.work, start + aim.nodes + aim.nodes / 2);
    while sample.endings_error() > 0.6 * aim.error && work.spent < most {
        let (verdict, _) = work.solve(
            &sample.open[sample.solved as usize],
            chooser.effort.table_nodes,
        );
        if work.search.is_stopped() {
            break;
        }
        sample.solved += 1;
        sample.saved += u32::from(verdict == Verdict::Winnable);
    }
    sample.chance(aim.expected)
}
