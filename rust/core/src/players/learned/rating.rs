//! Gives each legal move its chance of winning.

use super::judge::{Judge, LOST, WON};
use super::labelling::Labelling;
use super::network::Network;
use super::planner::{HOLD_MARGIN, Planner, Width};
use super::{Strength, network_for, pool, setting_of};
use crate::model::slots::{bit, lowest, members};
use crate::{Move, View};

/// The search behind each move that is not the chosen one.
const GLANCE: Width = Width {
    kept: 6,
    expanded: 8,
};
const GLANCE_NODES: u64 = 5_000;

/// The place on a foundation that a card is meant for, both counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub foundation: usize,
    pub index: usize,
}

/// A move and what it is worth.
#[derive(Clone, Debug)]
pub(crate) struct Rated {
    pub mv: Move,
    /// 0 if no way to clear the piles was found, and 1 only if the stock is spent and they clear.
    pub chance: f64,
    /// What each waste card is meant for after the move, bottom first. Empty if `chance` is 0.
    pub piles: Vec<Vec<Place>>,
}

/// The chance that [`Strength::BEST`] wins from here.
pub(crate) fn chance(view: &View) -> f64 {
    let setting = setting_of(view);
    let network = network_for(&setting);
    let mut planner = Planner::new(Judge::new(&setting, network));
    let pool = pool::from_view(&mut planner, view);
    stated(
        network,
        view,
        outlook(&mut planner, view, &pool, Strength::BEST.width),
    )
}

/// Every legal move, the one to play first and the others by their chances.
pub(crate) fn rate_moves(view: &View, strength: Strength) -> Vec<Rated> {
    let setting = setting_of(view);
    let network = network_for(&setting);
    let mut planner = Planner::new(Judge::new(&setting, network));
    let pool = pool::from_view(&mut planner, view);
    let choice = view.face_up().and_then(|card| {
        planner.decide(&pool, card.get().into(), strength.width, strength.foresight)
    });
    let chosen = choice.as_ref().map(|choice| {
        (
            sure_move(&mut planner, &pool).unwrap_or_else(|| choice.plan.moves(&planner)[0]),
            choice.plan.value,
        )
    });
    let mut rated = Vec::new();
    for mv in view.moves() {
        let mut after = *view;
        if after.apply(mv).is_err() {
            continue;
        }
        let mut seeds = carried_over(&planner, &pool, view, mv);
        seeds.extend(pool::draw(&after, GLANCE_NODES).next());
        let mut next = planner.improve(&seeds, GLANCE);
        let mut value = outlook(&mut planner, &after, &next, GLANCE);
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
        let piles = next
            .first()
            .map_or_else(Vec::new, |table| places(&planner, table));
        rated.push(Rated {
            mv,
            chance: stated(network, view, value),
            piles,
        });
    }
    let is_chosen = |rated: &Rated| chosen.is_some_and(|(best, _)| best == rated.mv);
    rated.sort_by(|a, b| {
        is_chosen(b)
            .cmp(&is_chosen(a))
            .then(b.chance.total_cmp(&a.chance))
    });
    rated
}

fn stated(network: &Network, view: &View, log_odds: f32) -> f64 {
    match log_odds {
        LOST => 0.0,
        WON => 1.0,
        _ => {
            f64::from(network.calibrated(log_odds, view.stock_len().saturating_sub(1))).min(0.9999)
        }
    }
}

/// The log-odds of a view from its pool, with the face-up card played if there is one.
fn outlook(planner: &mut Planner, view: &View, pool: &[Labelling], width: Width) -> f32 {
    match view.face_up() {
        Some(card) => planner.search(pool, card.get().into(), width),
        None => pool.first().map_or(LOST, |table| planner.value(table)),
    }
}

/// A waste card that can go up and has no other use worth keeping it for.
///
/// The planner would leave it until it is in the way, which wins as often but puzzles people.
fn sure_move(planner: &mut Planner, pool: &[Labelling]) -> Option<Move> {
    let setting = planner.judge.setting;
    let (slots, best) = (&setting.slots, pool.first()?);
    let floor = planner.value(best) - HOLD_MARGIN;
    (0..setting.piles).find_map(|pile| {
        let slot = best
            .top(pile)
            .filter(|&top| slots.due(best.filled) & bit(top) != 0)?;
        let others = members(slots.alike(slot) & !best.filled & !bit(slot))
            .map(|other| best.exchanged(slot, other));
        let mut rivals = others.chain(
            pool.iter()
                .copied()
                .filter(|table| table.top(pile) != Some(slot)),
        );
        let sure = rivals.all(|table| planner.value(&table) < floor);
        sure.then_some(Move::PileToFoundation {
            pile: pile as u8,
            foundation: slots.foundation[slot],
        })
    })
}

/// The labellings of the table after `mv` that follow from those before it.
fn carried_over(planner: &Planner, pool: &[Labelling], view: &View, mv: Move) -> Vec<Labelling> {
    let slots = &planner.judge.setting.slots;
    let mut after = Vec::new();
    for &table in pool.iter().take(GLANCE.kept * 2) {
        let due = |foundation: u8| {
            lowest(slots.due(table.filled) & slots.of_foundation[usize::from(foundation)])
        };
        let labels = view.face_up().map_or(0, |card| {
            table.undealt & slots.of_rank[usize::from(card.get())]
        });
        match mv {
            Move::PileToFoundation { pile, foundation } => {
                after.extend(table.top(pile.into()).map(|top| {
                    let mut table = table.exchanged(top, due(foundation));
                    table.pop(pile.into(), due(foundation));
                    table
                }))
            }
            Move::StockToFoundation(foundation) => after.extend(members(labels).map(|label| {
                let slot = due(foundation);
                let mut table = if labels & bit(slot) == 0 {
                    table.exchanged(slot, label)
                } else {
                    table
                };
                table.fill(slot);
                table
            })),
            Move::StockToPile(pile) => after.extend(members(labels).map(|label| {
                let mut table = table;
                table.push(pile.into(), label);
                table
            })),
            Move::Transfer { .. } | Move::Redeal => {}
        }
    }
    after
}

fn places(planner: &Planner, table: &Labelling) -> Vec<Vec<Place>> {
    let setting = planner.judge.setting;
    let place = |slot: usize| Place {
        foundation: setting.slots.foundation[slot].into(),
        index: slot - lowest(setting.slots.row(slot)),
    };
    let pile = |pile: usize| {
        let mut cards: Vec<Place> = table.pile(pile).map(place).collect();
        cards.reverse();
        cards
    };
    (0..setting.piles).map(pile).collect()
}
