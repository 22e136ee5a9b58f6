//! Gives each legal move its chance of winning.

use super::features::Setting;
use super::judge::{Judge, LOST, WON};
use super::planner::{Choice, Foresight, HOLD_MARGIN, Planner, Width};
use super::strength::Thought;
use super::{Strength, network, playouts, pool};
use crate::model::words::Word;
use crate::model::{Labels, Set, SortFew};
use crate::players::fit::{self, Guess};
use crate::players::rated::Rated;
use crate::{Chance, Clock, Move, View};

/// The search behind each move that is not the chosen one.
const GLANCE: Width = Width::new(8, 6);
/// The search for each card that may come next.
pub(super) const AHEAD: Width = Width::new(4, 1);
const GLANCE_NODES: u64 = 5_000;
/// The search through the cards that were peeked at, and how many plans it compares.
const BEAM: Width = Width::new(24, 3);
const PEEKING_PLANS: usize = 8;
/// A plainer move is advised if it has at most so many times the best move's risk of losing, and
/// at most so much more.
const PLAIN_RISK: (f32, f32) = (1.1, 0.002);
/// The network cannot tell smaller risks apart.
const LEAST_RISK: f32 = 1e-5;

/// The network's own estimate of the chance that [`Strength::BEST`] wins from here.
pub(crate) fn chance<W: Word>(view: &View, search: &Clock<'_>) -> f64 {
    let setting = Setting::<W>::new(view);
    let mut planner = Planner::new(Judge::new(&setting, network()));
    let pool = pool::from_view(&mut planner, view, search);
    stated(view, outlook(&mut planner, view, &pool, pool::WIDE), 0.0)
}

/// What a hint makes of a view as a whole.
pub(super) struct Survey<W: Word> {
    pool: Vec<Labels<W>>,
    /// What it does with the face-up card.
    choice: Option<Choice<W>>,
    /// The network's log-odds after that, and what the playouts make of them.
    log_odds: f32,
    pub guess: Option<Guess>,
}

impl<W: Word> Survey<W> {
    pub fn new(
        planner: &mut Planner<W>,
        view: &View,
        strength: Strength,
        search: &Clock<'_>,
    ) -> Self {
        let pool = pool::from_view(planner, view, search);
        let choice = choose(planner, &pool, view, strength);
        let mut after = match view.face_up() {
            Some(_) => choice
                .as_ref()
                .map_or(Vec::new(), |choice| choice.pool.clone()),
            None => pool.clone(),
        };
        let log_odds = ahead(planner, &after, view);
        if !view.peeked().is_empty() {
            let (best, _) = planner.through(&after, view.peeked(), BEAM);
            after = planner.improve(best.as_slice(), GLANCE);
        }
        let guess = playouts::guess(planner, view, (&after, log_odds), strength.playouts, search);
        Self {
            pool,
            choice,
            log_odds,
            guess,
        }
    }

    /// How far the playouts move the log-odds. The network's error is taken to be the same for all moves.
    fn shift(&self, view: &View) -> f32 {
        let unplayed = Guess::learned(view, self.log_odds).fitted_log_odds();
        self.guess
            .as_ref()
            .map_or(0.0, |guess| guess.fitted_log_odds() - unplayed)
    }
}

/// The chance that [`Strength::BEST`] wins from here, and every legal move: the one to play first,
/// and the others by their chances.
pub(crate) fn rate_moves<W: Word>(
    view: &View,
    strength: Strength,
    search: &Clock<'_>,
) -> (f64, Vec<Rated>) {
    let setting = Setting::<W>::new(view);
    let mut planner = Planner::new(Judge::new(&setting, network()));
    let survey = Survey::new(&mut planner, view, strength, search);
    let shift = survey.shift(view);
    let Survey {
        pool,
        choice,
        log_odds,
        ..
    } = survey;
    let chosen = choice.as_ref().map(|choice| {
        let mv = sure_move(&mut planner, &pool).unwrap_or_else(|| choice.plan.moves(&planner)[0]);
        (mv, log_odds)
    });
    let (mut rated, mut risks) = (Vec::new(), Vec::new());
    for mv in view.moves() {
        let mut after = *view;
        if after.apply(mv).is_err() {
            continue;
        }
        let mut seeds = carried_over(&planner, &pool, view, mv);
        let hurried = search.is_stopped();
        seeds.extend(pool::draw(&setting, &after, if hurried { 0 } else { GLANCE_NODES }).next());
        let width = if hurried { Width::new(1, 0) } else { GLANCE };
        let mut next = planner.improve(&seeds, width);
        let mut value = outlook(&mut planner, &after, &next, width);
        if let (Some((best, best_value)), Some(choice)) = (chosen, &choice) {
            // The chosen move was searched hardest, so a higher value elsewhere is noise.
            value = if mv == best {
                best_value
            } else {
                value.min(best_value)
            };
            if mv == best && after.stock_len() < view.stock_len() {
                next.clone_from(&choice.pool);
            }
        }
        risks.push((mv, fit::chance(-value)));
        rated.push(Rated {
            mv,
            chance: Chance::estimate(stated(view, value, shift)),
            labels: next.first().map(Labels::widened),
        });
    }
    let advised = chosen.map(|(best, value)| plainest(view, &risks, best, fit::chance(-value)));
    let is_chosen = |rated: &Rated| advised == Some(rated.mv);
    rated.sort_few_by(|a, b| {
        is_chosen(b)
            .cmp(&is_chosen(a))
            .then(b.chance.win_chance.total_cmp(&a.chance.win_chance))
    });
    let advised = rated.first().filter(|_| view.face_up().is_some());
    let chance = advised.map_or(stated(view, log_odds, shift), |rated| {
        rated.chance.win_chance
    });
    (chance, rated)
}

/// Of the moves that are as good as `best`, the one that a person would understand: a card that
/// fits, or else a king on the kings' pile.
fn plainest(view: &View, risks: &[(Move, f32)], best: Move, least: f32) -> Move {
    let most = (least.max(LEAST_RISK) * PLAIN_RISK.0).min(least + PLAIN_RISK.1);
    let ends = |card| (0..view.foundation_count()).all(|f| view.sequence(f).last() == Some(card));
    let plainness = |mv: Move| match mv {
        Move::StockToPile(pile) => {
            let bottom = view.pile(pile.into()).first();
            u8::from(bottom.is_some_and(|card| view.face_up() == Some(*card) && ends(card)))
        }
        _ => 2 * u8::from(mv.builds()),
    };
    let plainer = |&&(mv, risk): &&(Move, f32)| risk <= most && plainness(mv) > plainness(best);
    let choice = risks.iter().filter(plainer).min_by(|a, b| {
        let plainer = plainness(b.0).cmp(&plainness(a.0));
        plainer.then(a.1.total_cmp(&b.1))
    });
    choice.map_or(best, |choice| choice.0)
}

/// What a hint does with the face-up card.
fn choose<W: Word>(
    planner: &mut Planner<W>,
    pool: &[Labels<W>],
    view: &View,
    strength: Strength,
) -> Option<Choice<W>> {
    let Thought {
        width, foresight, ..
    } = *strength.utmost();
    planner.search(pool, view.face_up()?.index(), pool::WIDE);
    decide(planner, view, width, foresight)
}

/// The best plan of the last search, given the cards that were peeked at.
fn decide<W: Word>(
    planner: &mut Planner<W>,
    view: &View,
    width: Width,
    foresight: Option<Foresight>,
) -> Option<Choice<W>> {
    if view.peeked().is_empty() {
        return planner.decide(width, foresight);
    }
    let choices = planner.choices(PEEKING_PLANS, WON, width.kept).into_iter();
    let valued =
        choices.map(|choice| (planner.through(&choice.pool, view.peeked(), BEAM).1, choice));
    let best = valued.min_by(|a, b| b.0.total_cmp(&a.0));
    best.map(|(_, choice)| choice)
}

fn stated(view: &View, log_odds: f32, shift: f32) -> f64 {
    match log_odds {
        LOST => 0.0,
        WON => 1.0,
        _ => {
            let log_odds = Guess::learned(view, log_odds).fitted_log_odds() + shift;
            f64::from(fit::chance(log_odds).min(1.0 - LEAST_RISK))
        }
    }
}

/// The log-odds of a view from its pool, with the face-up card played if there is one.
fn outlook<W: Word>(
    planner: &mut Planner<W>,
    view: &View,
    pool: &[Labels<W>],
    width: Width,
) -> f32 {
    if !view.peeked().is_empty() {
        return planner.through(pool, view.known(), BEAM).1;
    }
    let Some(card) = view.face_up() else {
        return ahead(planner, pool, view);
    };
    planner.search(pool, card.index(), width);
    let choice = planner.decide(width, None);
    choice.map_or(LOST, |choice| ahead(planner, &choice.pool, view))
}

/// The log-odds of a pool whose face-up card has been played: after the cards that were peeked at,
/// or else averaged over the next card. That evens out the network's errors, and
/// counts the labels that each card would call for.
fn ahead<W: Word>(planner: &mut Planner<W>, pool: &[Labels<W>], view: &View) -> f32 {
    match pool.first().map_or(LOST, |best| planner.value(best)) {
        certain @ (LOST | WON) => certain,
        _ if !view.peeked().is_empty() => planner.through(pool, view.peeked(), BEAM).1,
        _ => {
            let risk = planner.risk_ahead(pool, AHEAD).min(1.0);
            (-fit::log_odds(risk)).clamp(-WON, WON - 1.0)
        }
    }
}

/// A waste card that can go up and has no other use worth keeping it for.
///
/// The planner would leave it until it is in the way, which wins as often but puzzles people.
fn sure_move<W: Word>(planner: &mut Planner<W>, pool: &[Labels<W>]) -> Option<Move> {
    let setting = planner.judge.setting;
    let (slots, best) = (&setting.slots, pool.first()?);
    let floor = planner.value(best) - HOLD_MARGIN;
    (0..setting.piles).find_map(|pile| {
        let slot = best.due(slots, pile)?;
        let others = (slots.alike(slot) - best.filled - Set::of(slot))
            .iter()
            .map(|other| best.exchanged(slot, other));
        let mut rivals = others.chain(
            pool.iter()
                .copied()
                .filter(|table| table.top(pile) != Some(slot)),
        );
        let sure = rivals.all(|table| planner.value(&table) < floor);
        sure.then_some(slots.lift(pile, slot))
    })
}

/// The labellings of the table after `mv` that follow from those before it.
fn carried_over<W: Word>(
    planner: &Planner<W>,
    pool: &[Labels<W>],
    view: &View,
    mv: Move,
) -> Vec<Labels<W>> {
    let slots = &planner.judge.setting.slots;
    let mut after = Vec::new();
    for &table in pool.iter().take(GLANCE.kept * 2) {
        let due = |foundation: u8| {
            (slots.due(table.filled) & slots.of_foundation[usize::from(foundation)]).lowest()
        };
        let labels = view.face_up().map_or(Set::EMPTY, |card| {
            table.undealt & slots.of_rank[usize::from(card.get())]
        });
        match mv {
            Move::PileToFoundation { foundation, .. } | Move::ReserveToFoundation(foundation) => {
                let pile = view.stack_of(mv.source()).expect("the move is legal");
                after.extend(table.top(pile).map(|top| {
                    let mut table = table.exchanged(top, due(foundation));
                    table.pop(pile, due(foundation));
                    table
                }))
            }
            Move::StockToFoundation(foundation) => after.extend(labels.iter().map(|label| {
                let slot = due(foundation);
                let mut table = if !labels.contains(slot) {
                    table.exchanged(slot, label)
                } else {
                    table
                };
                table.fill(slot);
                table
            })),
            Move::StockToPile(pile) => after.extend(labels.iter().map(|label| {
                let mut table = table;
                table.push(pile.into(), label);
                table
            })),
            Move::Transfer { .. } | Move::Deal | Move::Redeal => {}
        }
    }
    after
}
