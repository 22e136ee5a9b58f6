//! Where the `kings` player puts a card that is not for the kings' pile.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::outlook::{Outlook, ROUNDING};
use super::purposes::{Order, Purposes};
use crate::Rank;
use crate::model::Slots;
use crate::model::words::Word;
use crate::random::Random;
use crate::rules::{MAX_CARDS, MAX_WASTE_PILES};

/// The most by which a careless player overrates the cost of a move.
const LAPSE: f32 = 0.18;

/// A slot for the face-up card, and the pile on which it waits unless the slot is due.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Use {
    pub slot: usize,
    pub pile: Option<usize>,
}

#[derive(Clone, Copy)]
struct Offer {
    slot: u8,
    /// The pile, and which of the ordinary piles that is.
    pile: Option<(u8, u8)>,
    gap: u8,
    lapse: f32,
    estimate: f32,
}

impl Offer {
    fn chosen(self) -> Use {
        Use {
            slot: self.slot.into(),
            pile: self.pile.map(|(pile, _)| pile.into()),
        }
    }

    /// The table that it leaves, once all cards have gone up that can.
    #[inline(always)]
    fn after<W: Word>(self, purposes: &Purposes<W>, slots: &Slots<W>) -> Purposes<W> {
        let (mut after, Use { slot, pile }) = (*purposes, self.chosen());
        match pile {
            Some(pile) => after.labels.push(pile, slot),
            None => {
                after.labels.fill(slot);
                after.labels.settle(slots, purposes.piles, |_, _| {});
            }
        }
        after
    }
}

/// The use that seems cheapest, with the lapses added, of those that block nothing.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn best_use<W: Word>(
    slots: &Slots<W>,
    purposes: &Purposes<W>,
    card: Rank,
    mut lapses: Option<&mut Random>,
) -> Option<Use> {
    let (alike, due) = (
        slots.of_rank[card.index()],
        slots.due(purposes.labels.filled),
    );
    let (mut order, mut offers) = (
        Order::new(),
        ArrayVec::<_, { MAX_CARDS * MAX_WASTE_PILES }>::new(),
    );
    purposes.clear(slots, &mut order)?;
    for slot in purposes.labels.undealt & alike {
        let gap = order.gaps.iter().position(|gap| gap.0.contains(slot))?;
        let mut offer = |pile: Option<(u8, u8)>, is_welcome: bool| {
            let lot = lapses.as_mut().map_or(0, |lots| lots.below(1024));
            let (slot, gap, lapse) = (slot as u8, gap as u8, LAPSE * lot as u16 as f32 / 1024.0);
            offers.push(Offer {
                slot,
                pile,
                gap,
                lapse,
                estimate: 0.0,
            });
            offers.truncate(offers.len() - usize::from(!is_welcome));
        };
        if due.contains(slot) {
            offer(None, true);
            continue;
        }
        for (index, pile) in (0..).zip(purposes.ordinary_piles()) {
            offer(
                Some((pile as u8, index)),
                !order.gaps[gap].1.meets(order.on_pile[pile]),
            );
        }
    }
    if offers.len() > 1 {
        match purposes.ordinary_piles().count() {
            ..=3 => estimate::<W, 3>((purposes, slots), &order, card, &mut offers),
            _ => estimate::<W, MAX_WASTE_PILES>((purposes, slots), &order, card, &mut offers),
        }
    }
    // Only the costs themselves can decide between offers that are as good as equal.
    let least = offers
        .iter()
        .fold(f32::INFINITY, |least, offer| least.min(offer.estimate));
    let close = least + 3.0 * ROUNDING * (1.0 + least);
    let close = offers.iter().filter(|offer| offer.estimate <= close);
    let cost = |offer: &Offer| offer.after(purposes, slots).cost(slots) + offer.lapse;
    let best = close.reduce(|best, next| if cost(next) < cost(best) { next } else { best });
    best.map(|offer| offer.chosen())
}

#[inline(always)]
fn estimate<W: Word, const N: usize>(
    (purposes, slots): (&Purposes<W>, &Slots<W>),
    order: &Order<W>,
    card: Rank,
    offers: &mut [Offer],
) {
    let mut outlook = Outlook::<W, N>::new(purposes, slots);
    outlook.survey(order, slots.of_rank[card.index()]);
    for offer in offers {
        let place = (offer.gap.into(), offer.slot.into());
        let estimate = if let Some((_, index)) = offer.pile {
            outlook.on_pile(place, index.into())
        } else {
            let after = offer.after(purposes, slots);
            match purposes.kings {
                Some(kings) if after.labels.filled.meets(order.on_pile[kings]) => after.cost(slots),
                _ => outlook.gone_up(place, &after.labels),
            }
        };
        let error = || (estimate - offer.after(purposes, slots).cost(slots)).abs();
        debug_assert!(error() < ROUNDING * (1.0 + estimate));
        offer.estimate = estimate + offer.lapse;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;
    use crate::model::words::Wide;

    /// Weighs every use in full.
    fn weighed(
        slots: &Slots,
        purposes: &Purposes<Wide>,
        card: Rank,
        lots: &mut Random,
    ) -> Option<Use> {
        let mut best = (f32::INFINITY, None);
        for slot in purposes.labels.undealt & slots.of_rank[card.index()] {
            let piles = match slots.due(purposes.labels.filled).contains(slot) {
                true => vec![None],
                false => purposes.ordinary_piles().map(Some).collect(),
            };
            for pile in piles {
                let mut after = *purposes;
                after.play(slots, slot, pile);
                while after.raise(slots).is_some() {}
                let cost = after.cost(slots) + LAPSE * lots.below(1024) as f32 / 1024.0;
                if cost < best.0 {
                    best = (cost, Some(Use { slot, pile }));
                }
            }
        }
        best.1
    }

    #[test]
    fn estimates_choose_what_the_costs_would() {
        let mut compared = 0;
        for game in [
            "calculation",
            "calculation:piles=7",
            "sir-tommy",
            "frog",
            "imaginary-thirteen",
        ] {
            for number in 0..60 {
                let table = game.parse::<Game>().unwrap().deal_table(number);
                let (slots, lots) = (&Slots::of(&table).0, &mut Random::new(number));
                let kings = (number % 2 == 0).then_some(0);
                let Some(mut purposes) = Purposes::find(slots, &table.view(), kings, lots) else {
                    continue;
                };
                for &card in table.stock() {
                    while purposes.raise(slots).is_some() {}
                    let expected = weighed(slots, &purposes, card, &mut lots.clone());
                    assert_eq!(best_use(slots, &purposes, card, Some(lots)), expected);
                    let Some(Use { slot, pile }) = expected else {
                        break;
                    };
                    purposes.play(slots, slot, pile);
                    compared += 1;
                }
            }
        }
        assert!(compared > 10_000, "only {compared}");
    }
}
