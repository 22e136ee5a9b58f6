//! Play at a table whose cards all lie face up: a winning line if there is one, and otherwise the
//! best place to reshuffle.

use rustc_hash::FxHashMap;

use super::exits::Exit;
use super::expectation::Expectation;
use super::reshuffle::{Halt, Stops, sample};
use super::search::Effort;
use super::seat::Seat;
use super::simple;
use crate::model::fans::{Fans, State};
use crate::model::words::Word;
use crate::model::{Class, Set};
use crate::{Chance, Clock, Layout, Move, Table, Verdict};

/// How many times [`Effort::move_nodes`] the moves of one table may spend between them.
const MOVE_SHARES: u64 = 4;
/// What a call of the solver costs beside its search, in nodes.
const OVERHEAD: u64 = 100;

/// What a plan is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Win,
    /// The search ran out before it found a win or ruled one out.
    Undecided,
    /// The cards cannot be won as they lie, and are best reshuffled when this many are left.
    Reshuffle(usize),
    Lost,
}

/// What to do next, up to and including the next card from a fan or the reshuffle.
pub(crate) struct Plan {
    pub aim: Aim,
    pub way: Vec<Move>,
    pub chance: Chance,
}

/// An open table, with what has been learned about its exits.
pub(crate) struct Open<W: Word> {
    fans: Fans<W>,
    class: Class<W>,
    exits: Vec<Exit<W>>,
    redeals: bool,
    effort: Effort,
    verdict: Verdict,
    verdicts: FxHashMap<State<W>, Verdict>,
    nodes_left: u64,
    stops: Option<Stops<W>>,
    exact: Expectation<W>,
    /// The worth of each stop that was sampled.
    sampled: FxHashMap<Set<W>, Chance>,
}

impl<W: Word> Open<W> {
    pub fn new(layout: &Layout, effort: Effort) -> Self {
        let fans = Fans::new(layout);
        let class = fans.class(fans.start.filled);
        Self {
            exits: fans.exits(fans.start.cards, &class),
            fans,
            class,
            redeals: layout.redeals_left() > 0,
            effort,
            verdict: Verdict::Unknown,
            verdicts: FxHashMap::default(),
            nodes_left: MOVE_SHARES * effort.move_nodes,
            stops: None,
            exact: Expectation::new(),
            sampled: FxHashMap::default(),
        }
    }

    /// Plans for a table that is not yet won.
    ///
    /// Every member of the class judges the exits alike and takes the nearest of the best. After a
    /// transfer towards it, only exits that were judged already come before it, so plans that are
    /// made afresh after each transfer still leave the class.
    pub fn plan(&mut self, search: &Clock<'_>) -> Plan {
        self.solve(search);
        let mut undecided = None;
        for index in 0..self.exits.len() {
            let exit = self.exits[index];
            match self.judge(exit.after, search) {
                Some(Verdict::Winnable) => return self.take(Aim::Win, &exit, Chance::WON),
                Some(Verdict::Unknown) if self.is_in_reach(&exit) => {
                    undecided.get_or_insert(exit);
                }
                _ => {}
            }
        }
        let lost = |exit: &Exit<W>| self.verdicts.get(&exit.after) == Some(&Verdict::Unwinnable);
        if self.verdict != Verdict::Unwinnable
            && (self.class.crowded || !self.exits.iter().all(lost))
            && let Some(exit) = undecided.or(self.exits.first().copied())
        {
            let floor = self
                .reshuffle_chance(search)
                .map_or(0.0, |chance| chance.win_chance);
            return self.take(Aim::Undecided, &exit, Chance::undecided(floor));
        }
        if let Some(chance) = self.reshuffle_chance(search)
            && let Some(halt) = self.stops.as_ref().and_then(Stops::best)
            && let Some(way) = self.way_towards(halt)
        {
            let cards = (self.fans.slots.all - halt.filled()).len();
            return Plan {
                aim: Aim::Reshuffle(cards),
                way,
                chance,
            };
        }
        match self.exits.first() {
            Some(exit) => self.take(Aim::Lost, exit, Chance::LOST),
            None => Plan {
                aim: Aim::Lost,
                way: Vec::new(),
                chance: Chance::LOST,
            },
        }
    }

    fn take(&self, aim: Aim, exit: &Exit<W>, chance: Chance) -> Plan {
        Plan {
            aim,
            way: self.fans.way_out(&self.class, exit),
            chance,
        }
    }

    /// The members of a crowded class may disagree, so none makes a detour on a doubt.
    fn is_in_reach(&self, exit: &Exit<W>) -> bool {
        let distance = |exit: &Exit<W>| self.class.distance(exit.member);
        !self.class.crowded || distance(exit) == distance(&self.exits[0])
    }

    /// Solves the member that stands for the class, and notes the exit that a winning line takes.
    fn solve(&mut self, search: &Clock<'_>) {
        let mut table = self.fans.table(State {
            filled: self.class.name(),
            ..self.fans.start
        });
        let solution = search.solve(&table, self.effort.table_nodes);
        self.verdict = solution.verdict;
        for mv in solution.moves {
            let leaves = mv.lifts();
            if table.apply(mv).is_err() || self.class.crowded && !leaves {
                return;
            }
            if leaves {
                let mut after = self.fans.state_of(&table);
                if !self.class.crowded {
                    after.filled = self.fans.class(after.filled).name();
                }
                self.verdicts.insert(after, Verdict::Winnable);
                return;
            }
        }
    }

    /// The verdict after an exit, or `None` if no nodes are left to look.
    fn judge(&mut self, after: State<W>, search: &Clock<'_>) -> Option<Verdict> {
        if self.verdict == Verdict::Unwinnable {
            return Some(Verdict::Unwinnable);
        }
        if self.nodes_left > 0 && !self.verdicts.contains_key(&after) {
            let solution = search.solve(&self.fans.table(after), self.effort.move_nodes);
            self.nodes_left = self.nodes_left.saturating_sub(solution.nodes + OVERHEAD);
            self.verdicts.insert(after, solution.verdict);
        }
        self.verdicts.get(&after).copied()
    }

    fn rank_stops(&mut self, search: &Clock<'_>) {
        let Self { fans, class, .. } = &*self;
        let usable = |exit: &&Exit<W>| !class.crowded || exit.member == 0;
        let roots = self
            .exits
            .iter()
            .filter(usable)
            .map(|exit| exit.after)
            .collect();
        let here = fans
            .stuck_member(fans.start.cards, class)
            .map(|_| class.name());
        self.stops = Some(Stops::new(
            &self.fans,
            roots,
            here,
            &mut self.exact,
            search,
            self.effort,
        ));
    }

    /// The chance of a win by stopping where a reshuffle is worth most, if one is left.
    pub fn reshuffle_chance(&mut self, search: &Clock<'_>) -> Option<Chance> {
        if !self.redeals {
            return None;
        }
        self.rank_stops(search);
        let best = self.stops.as_ref().and_then(Stops::best);
        Some(match best.map(|halt| halt.filled()) {
            Some(stop) => self.by_stop(Some(self.fans.start), stop, search, self.effort),
            // Play that never comes to a halt ends in a win.
            None => Chance::WON,
        })
    }

    /// The chance of a win by reshuffling at `stop`. Where other stops can be reached `from` some
    /// state, it is exact only if none of them is worth more.
    fn by_stop(
        &mut self,
        from: Option<State<W>>,
        stop: Set<W>,
        search: &Clock<'_>,
        effort: Effort,
    ) -> Chance {
        if let Some(worth) = self.exact.worth(&self.fans, stop, search)
            && from.is_none_or(|from| self.exact.best_stop(&self.fans, from, search) == Some(worth))
        {
            return Chance::exact(worth);
        }
        let (fans, cards) = (&self.fans, (self.fans.slots.all - stop).len());
        *self.sampled.entry(stop).or_insert_with(|| {
            sample(fans, stop, search, effort.samples).chance(&fans.table(fans.start), cards)
        })
    }

    fn way_towards(&self, halt: Halt<'_, W>) -> Option<Vec<Move>> {
        match self.exits.iter().find(|exit| halt.follows(exit.after)) {
            Some(exit) => Some(self.fans.way_out(&self.class, exit)),
            None => way_to_redeal(&self.fans, self.fans.start),
        }
    }

    /// The chance after each of the legal `moves`. No estimate is above the plan's.
    pub fn rate(&mut self, moves: &[Move], plan: &Plan, search: &Clock<'_>) -> Vec<Chance> {
        let planned = |mv: Move| plan.way.first() == Some(&mv);
        let at_hand = |mv: &Move| {
            self.exits
                .iter()
                .find(|exit| exit.member == 0 && exit.play == *mv)
        };
        let afters: Vec<Option<State<W>>> = moves
            .iter()
            .map(|mv| at_hand(mv).map(|exit| exit.after))
            .collect();
        let verdicts: Vec<Option<Verdict>> = afters
            .iter()
            .map(|after| self.judge((*after)?, search))
            .collect();
        if self.redeals && self.stops.is_none() {
            let open = afters
                .iter()
                .zip(&verdicts)
                .filter(|(_, v)| **v != Some(Verdict::Winnable));
            let roots = open.filter_map(|(after, _)| *after).collect();
            self.stops = Some(Stops::new(
                &self.fans,
                roots,
                None,
                &mut self.exact,
                search,
                Effort::FAST,
            ));
        }
        let rate = |((&mv, after), verdict): ((&Move, Option<State<W>>), Option<Verdict>)| {
            let chance = match (after, verdict) {
                _ if planned(mv) => plan.chance,
                (None, _) if mv == Move::Redeal => {
                    self.by_stop(None, self.class.name(), search, Effort::FAST)
                }
                // A transfer can be undone.
                (None, _) => plan.chance,
                (Some(_), Some(Verdict::Winnable)) => Chance::WON,
                (Some(after), verdict) => {
                    let halt = self
                        .stops
                        .as_ref()
                        .and_then(|stops| stops.best_after(after));
                    let floor = halt.map(|halt| halt.filled()).map_or(Chance::LOST, |stop| {
                        self.by_stop(Some(after), stop, search, Effort::FAST)
                    });
                    let lost = verdict == Some(Verdict::Unwinnable);
                    if lost {
                        floor
                    } else {
                        Chance::undecided(floor.win_chance)
                    }
                }
            };
            // An exact chance stands, since the plan's may have been sampled too low.
            let most = if chance.is_exact() {
                1.0
            } else {
                plan.chance.win_chance
            };
            Chance {
                win_chance: chance.win_chance.min(most),
                ..chance
            }
        };
        moves.iter().zip(afters).zip(verdicts).map(rate).collect()
    }

    /// The moves to the best stop, and the reshuffle there.
    fn route(&self, mut table: Table) -> Option<Vec<Move>> {
        let fans = &self.fans;
        let mut moves = Vec::new();
        for next in self.stops.as_ref()?.best()?.route() {
            let state = fans.state_of(&table);
            let class = fans.class(state.filled);
            let name = |filled| fans.class(filled).name();
            let leads_on = |exit: &Exit<W>| {
                exit.after.cards == next.cards && name(exit.after.filled) == name(next.filled)
            };
            let exit = fans.exits(state.cards, &class).into_iter().find(leads_on)?;
            for mv in fans.way_out(&class, &exit) {
                table.apply(mv).ok()?;
                moves.push(mv);
            }
        }
        moves.extend(way_to_redeal(fans, fans.state_of(&table))?);
        Some(moves)
    }
}

/// The transfers that leave no top card fitting, and the reshuffle.
fn way_to_redeal<W: Word>(fans: &Fans<W>, state: State<W>) -> Option<Vec<Move>> {
    let class = fans.class(state.filled);
    let mut way = class.way_to(&fans.slots, fans.stuck_member(state.cards, &class)?);
    way.push(Move::Redeal);
    Some(way)
}

/// Plays a game with fans to its end.
pub(super) fn play<W: Word>(seat: &mut Seat, search: &Clock<'_>, effort: Effort) {
    let mut nodes = effort.table_nodes;
    while !seat.is_won() {
        let view = seat.view();
        let table = Table::new(*view, &[], None);
        let solution = search.solve(&table, nodes);
        let moves = match solution.verdict {
            Verdict::Winnable => solution.moves,
            Verdict::Unwinnable if view.redeals_left() == 0 => {
                return seat.follow_within(search, simple::greedy);
            }
            Verdict::Unwinnable => {
                let mut open = Open::<W>::new(&view, effort);
                open.rank_stops(search);
                open.route(table).unwrap_or_else(|| open.plan(search).way)
            }
            // Each card played leaves a smaller search, so a short one will soon settle it.
            Verdict::Unknown => {
                nodes = effort.move_nodes;
                Open::<W>::new(
                    &view,
                    Effort {
                        table_nodes: 0,
                        ..Effort::FAST
                    },
                )
                .plan(search)
                .way
            }
        };
        if moves.is_empty() || search.is_stopped() {
            return;
        }
        if moves.last() == Some(&Move::Redeal) {
            nodes = effort.table_nodes;
        }
        moves.into_iter().for_each(|mv| seat.play(mv));
    }
}
