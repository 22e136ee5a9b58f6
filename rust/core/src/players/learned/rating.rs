//! Gives each legal move its chance of winning.

use super::judge::{Judge, LOST, WON};
use super::network::Network;
use super::planner::{Choice, HOLD_MARGIN, Planner, Width};
use super::strength::Thought;
use super::{Strength, network_for, pool, setting_of};
use crate::model::words::Word;
use crate::model::{Labels, Set, SortFew};
use crate::players::rated::Rated;
use crate::{Chance, Clock, Move, View};

/// The search behind each move that is not the chosen one.
const GLANCE: Width = Width::new(8, 6);
/// The search for each card that may come next.
pub(super) const AHEAD: Width = Width::new(4, 1);
const GLANCE_NODES: u64 = 5_000;

/// The chance that [`Strength::BEST`] wins from here.
pub(crate) fn chance<W: Word>(view: &View, search: &Clock<'_>) -> f64 {
    let setting = setting_of::<W>(view);
    let network = network_for(&setting);
    let mut planner = Planner::new(Judge::new(&setting, network));
    let pool = pool::from_view(&mut planner, view, search);
    stated(
        network,
        view,
        outlook(&mut planner, view, &pool, pool::WIDE),
    )
}

/// Every legal move, the one to play first and the others by their chances.
pub(crate) fn rate_moves<W: Word>(
    view: &View,
    strength: Strength,
    search: &Clock<'_>,
) -> Vec<Rated> {
    let setting = setting_of::<W>(view);
    let network = network_for(&setting);
    let mut planner = Planner::new(Judge::new(&setting, network));
    let pool = pool::from_view(&mut planner, view, search);
    let choice = choose(&mut planner, &pool, view, strength);
    let chosen = choice.as_ref().map(|choice| {
        let mv = sure_move(&mut planner, &pool).unwrap_or_else(|| choice.plan.moves(&planner)[0]);
        (mv, ahead(&mut planner, &choice.pool))
    });
    let mut rated = Vec::new();
    for mv in view.moves() {
        let mut after = *view;
        if after.apply(mv).is_err() {
            continue;
        }
        let mut seeds = carried_over(&planner, &pool, view, mv);
        let hurried = search.is_stopped();
        seeds.extend(pool::draw(&after, if hurried { 0 } else { GLANCE_NODES }).next());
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
        rated.push(Rated {
            mv,
            chance: Chance::estimate(stated(network, view, value)),
            labels: next.first().map(Labels::widened),
        });
    }
    let is_chosen = |rated: &Rated| chosen.is_some_and(|(best, _)| best == rated.mv);
    rated.sort_few_by(|a, b| {
        is_chosen(b)
            .cmp(&is_chosen(a))
            .then(b.chance.win_chance.total_cmp(&a.chance.win_chance))
    });
    rated
}

/// What a hint does with the face-up card.
pub(super) fn choose<W: Word>(
    planner: &mut Planner<W>,
    pool: &[Labels<W>],
    view: &View,
    strength: Strength,
) -> Option<Choice<W>> {
    let Thought {
        width, foresight, ..
    } = *strength.utmost();
    planner.search(pool, view.face_up()?.index(), pool::WIDE);
    planner.decide(width, foresight)
}

fn stated(network: &Network, view: &View, log_odds: f32) -> f64 {
    match log_odds {
        LOST => 0.0,
        WON => 1.0,
        _ => f64::from(network.calibrated(log_odds, view)).min(0.9999) * (1.0 - unforeseen(view)),
    }
}

/// The risk that the networks miss with two decks, which they were not trained on. They then call
/// a fresh deal all but won, where `best` loses about one game in 25.
fn unforeseen(view: &View) -> f64 {
    let to_come = view.stock_len() as f64 / view.cards_in_all() as f64;
    if view.is_narrow() {
        0.0
    } else {
        0.045 * to_come
    }
}

/// The log-odds of a view from its pool, with the face-up card played if there is one.
fn outlook<W: Word>(
    planner: &mut Planner<W>,
    view: &View,
    pool: &[Labels<W>],
    width: Width,
) -> f32 {
    let Some(card) = view.face_up() else {
        return ahead(planner, pool);
    };
    planner.search(pool, card.index(), width);
    let choice = planner.decide(width, None);
    choice.map_or(LOST, |choice| ahead(planner, &choice.pool))
}

/// The log-odds of a pool, averaged over the next card. That evens out the network's errors, and
/// counts the labels that each card would call for.
pub(super) fn ahead<W: Word>(planner: &mut Planner<W>, pool: &[Labels<W>]) -> f32 {
    match pool.first().map_or(LOST, |best| planner.value(best)) {
        certain @ (LOST | WON) => certain,
        _ => {
            let risk = planner.risk_ahead(pool, AHEAD).min(1.0);
            libm::logf((1.0 - risk) / risk).clamp(-WON, WON - 1.0)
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
