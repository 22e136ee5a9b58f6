//! The players that do not plan.

use crate::model::fans::Fans;
use crate::random::Random;
use crate::{Layout, Move, Rank, View};

/// Plays the first card that fits. Otherwise it puts the stock's card where it covers the fewest
/// cards that are needed sooner, or makes the fewest transfers that let a card fit, or reshuffles.
pub(crate) fn greedy(view: &View) -> Option<Move> {
    let moves = view.moves();
    if let Some(&mv) = moves.iter().find(|mv| mv.builds()) {
        return Some(mv);
    }
    if let Some(card) = view.face_up() {
        let waits = waits(view);
        let harm = |&pile: &usize| {
            let sooner = |under: &&Rank| waits[under.index()] < waits[card.index()];
            (
                view.pile(pile).iter().filter(sooner).count(),
                view.pile(pile).len(),
            )
        };
        return (0..view.pile_count())
            .min_by_key(harm)
            .map(|pile| Move::StockToPile(pile as u8));
    }
    if moves.contains(&Move::Deal) {
        return Some(Move::Deal);
    }
    let fans = <Fans>::new(view);
    let class = fans.class(fans.start.filled);
    match fans.exits(fans.start.cards, &class).first() {
        Some(exit) => Some(fans.way_out(&class, exit)[0]),
        None => moves.contains(&Move::Redeal).then_some(Move::Redeal),
    }
}

/// For each rank, the fewest cards that some foundation needs before it.
fn waits(layout: &Layout) -> [usize; Rank::COUNT] {
    let mut waits = [usize::MAX; Rank::COUNT];
    for foundation in 0..layout.foundation_count() {
        let to_come = layout.unbuilt(foundation);
        for (wait, card) in to_come.iter().enumerate() {
            waits[card.index()] = waits[card.index()].min(wait);
        }
    }
    waits
}

/// Draws lots among the moves that are no transfers, so that it never wanders among those. With
/// fans, or without such a move, it draws among the plays that transfers can open, or reshuffles.
pub(crate) fn random(view: &View) -> Option<Move> {
    random_with(view, 0)
}

/// The same, with other lots for each `salt`.
pub(super) fn random_with(view: &View, salt: u64) -> Option<Move> {
    let mut lots = Random::new(seed(view) ^ salt);
    let mut moves = view.moves();
    moves.retain(|mv| !mv.is_transfer());
    if view.rules().has_fans() || moves.is_empty() {
        return random_exit(view, lots);
    }
    Some(moves[lots.below(moves.len())])
}

fn random_exit(view: &View, mut lots: Random) -> Option<Move> {
    let fans = <Fans>::new(view);
    let class = fans.class(fans.start.filled);
    let mut exits = fans.exits(fans.start.cards, &class);
    let Some(nearest) = exits.first().map(|exit| class.distance(exit.member)) else {
        return view.moves().contains(&Move::Redeal).then_some(Move::Redeal);
    };
    exits.retain(|exit| !class.crowded || class.distance(exit.member) == nearest);
    exits.sort_by_key(|exit| exit.after);
    exits.dedup_by_key(|exit| exit.after);
    let exit = exits[lots.below(exits.len())];
    Some(fans.way_out(&class, &exit)[0])
}

/// A seed from the piles and the stock's face. No transfer changes it.
pub(crate) fn seed(view: &View) -> u64 {
    const END: u8 = 14;
    let piles = view
        .stacks()
        .flat_map(|pile| pile.iter().map(|card| card.get()).chain([END]));
    let stock = view
        .face_down()
        .into_iter()
        .chain([view.face_up().map_or(END, Rank::get)]);
    piles.chain(stock).fold(0, |seed: u64, byte| {
        (seed.rotate_left(23) ^ u64::from(byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    })
}
