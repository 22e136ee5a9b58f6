//! A human expert's method for games with a stock.
//!
//! Every waste card is meant for one foundation, and goes up only there. The piles are built
//! backwards, each card where it shuts out the fewest cards still to come. One pile is kept for the
//! kings (the last cards of the sequences). It takes only a king, or a card that continues a
//! sequence backwards from one of its kings, and it is preferred whenever it fits, unless that
//! repeats a run on another pile.

use super::labels::Labels;
use super::simple;
use crate::model::slots::{Slots, bit, members};
use crate::players::learned::Place;
use crate::{Move, Random, Rank, View};

/// How many readings of the kings' pile are followed.
const READINGS: usize = 32;
/// How many labellings a table of unknown history is given, to choose from.
const STARTS: usize = 4;
/// The most by which a careless player overrates the cost of a move.
const LAPSE: f32 = 0.18;

pub(crate) struct Kings {
    slots: Slots,
    /// `None` once the piles seem blocked for good.
    labels: Option<Labels>,
    /// The source of a careless player's misjudgements.
    lapses: Option<Random>,
}

impl Kings {
    /// Sits down at a table. The kings' pile is the longest that reads as one, the later of equals.
    pub fn new(view: &View) -> Self {
        let (slots, filled) = Slots::of(view);
        let reads = |&pile: &usize| !readings(&slots, filled, view.pile(pile)).is_empty();
        let kings = (0..view.pile_count())
            .filter(reads)
            .max_by_key(|&pile| view.pile(pile).len());
        let kings = kings.filter(|_| view.pile_count() > 1);
        let labels = label(&slots, view, kings).map(|(_, labels)| labels);
        Self {
            slots,
            labels,
            lapses: None,
        }
    }

    /// This player on an off day: it misjudges piles a little, never changes its mind about a card
    /// outside the kings' pile, and gives up when it sees a block.
    pub fn careless(&self, seed: u64) -> Self {
        Self {
            slots: self.slots.clone(),
            labels: self.labels,
            lapses: Some(Random::new(seed)),
        }
    }

    pub fn kings_pile(&self) -> Option<usize> {
        self.labels?.kings
    }

    /// What each waste card is meant for, after the moves chosen so far.
    pub fn places(&self) -> Vec<Vec<Place>> {
        self.labels
            .map_or_else(Vec::new, |labels| labels.places(&self.slots))
    }

    /// The next move, which the caller must play before it asks again.
    pub fn choose(&mut self, view: &View) -> Option<Move> {
        let careful = self.lapses.is_none();
        if let Some(mut labels) = self.labels {
            if let Some((pile, slot)) = labels.raise(&self.slots) {
                self.labels = Some(labels);
                let foundation = self.slots.foundation[slot];
                return Some(Move::PileToFoundation {
                    pile: pile as u8,
                    foundation,
                });
            }
            let card = view.face_up()?;
            let choice = self
                .onto_kings(&labels, view, card)
                .or_else(|| self.elsewhere(&labels, card));
            let choice = choice.or_else(|| careful.then(|| self.rethink(view, labels.kings))?);
            self.labels = choice.map(|(_, labels)| labels);
            if let (Some((mv, _)), Some(labels)) = (choice, &mut self.labels) {
                if careful {
                    labels.improve(&self.slots);
                }
                return Some(mv);
            }
        }
        careful.then(|| simple::greedy(view))?
    }

    fn onto_kings(&self, labels: &Labels, view: &View, card: Rank) -> Option<(Move, Labels)> {
        let (slots, kings) = (&self.slots, labels.kings?);
        let runs = labels
            .ordinary_piles()
            .fold(0, |runs, pile| runs | labels.runs(slots, pile));
        let spare = labels.undealt(slots) & slots.of_rank[card.index()];
        let pile = [view.pile(kings), &[card]].concat();
        let mut options = Vec::new();
        for reading in readings(slots, labels.filled, &pile) {
            let slot = usize::from(reading[reading.len() - 1]);
            if slots.due(labels.filled) & spare & bit(slot) != 0 {
                let mut labels = *labels;
                labels.filled |= bit(slot);
                return Some((Move::StockToFoundation(slots.foundation[slot]), labels));
            }
            let repeats = labels
                .ordinary_piles()
                .any(|pile| has_run(slots, labels.filled, view.pile(pile), slot));
            if !repeats && reading.iter().all(|&slot| runs & bit(slot.into()) == 0) {
                options.extend(members(spare).map(|spare| {
                    let mut labels = *labels;
                    labels.push(kings, spare);
                    adopt(&mut labels, kings, &reading);
                    (labels.cost(slots), labels)
                }));
            }
        }
        cheapest(options).map(|(_, labels)| (Move::StockToPile(kings as u8), labels))
    }

    /// The best use for the card on a foundation or an ordinary pile.
    fn elsewhere(&mut self, labels: &Labels, card: Rank) -> Option<(Move, Labels)> {
        let slots = &self.slots;
        let mut best = (f32::INFINITY, None);
        let mut offer = |mv: Move, after: Labels| {
            let mut settled = after;
            while settled.raise(slots).is_some() {}
            let lapse = self.lapses.as_mut().map_or(0, |random| random.below(1024));
            let cost = settled.cost(slots) + LAPSE * lapse as f32 / 1024.0;
            if cost < best.0 {
                best = (cost, Some((mv, after)));
            }
        };
        for slot in members(labels.undealt(slots) & slots.of_rank[card.index()]) {
            if slots.due(labels.filled) & bit(slot) != 0 {
                let mut after = *labels;
                after.filled |= bit(slot);
                offer(Move::StockToFoundation(slots.foundation[slot]), after);
                continue;
            }
            for pile in labels.ordinary_piles() {
                let mut after = *labels;
                after.push(pile, slot);
                offer(Move::StockToPile(pile as u8), after);
            }
        }
        best.1
    }

    /// Thinks the whole table over, when the card has no place under the present labels.
    fn rethink(&self, view: &View, kings: Option<usize>) -> Option<(Move, Labels)> {
        let allowed = |mv: &Move| kings.is_none_or(|kings| *mv != Move::StockToPile(kings as u8));
        let options = view.moves().into_iter().filter(allowed).filter_map(|mv| {
            let mut after = *view;
            after.apply(mv).ok()?;
            label(&self.slots, &after, kings).map(|(cost, labels)| (cost, (mv, labels)))
        });
        cheapest(options).map(|(_, choice)| choice)
    }
}

/// Whether a pile shows the card for `slot` with the card before it on top, as a run built backwards.
/// A run from the last card is the kings' pile's own business.
fn has_run(slots: &Slots, filled: u64, pile: &[Rank], slot: usize) -> bool {
    (slots.firsts | slots.lasts() | slots.due(filled)) & bit(slot) == 0
        && pile
            .windows(2)
            .any(|pair| [pair[0].get(), pair[1].get()] == [slots.rank[slot], slots.rank[slot - 1]])
}

fn cheapest<T>(options: impl IntoIterator<Item = (f32, T)>) -> Option<(f32, T)> {
    options
        .into_iter()
        .filter(|(cost, _)| cost.is_finite())
        .min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Good labels for a table, with their cost.
fn label(slots: &Slots, view: &View, kings: Option<usize>) -> Option<(f32, Labels)> {
    let mut random = Random::new(simple::seed(view));
    let found = std::iter::from_fn(|| Labels::find(slots, view, kings, &mut random));
    cheapest(found.take(STARTS).filter_map(|found| {
        let read = kings.into_iter().flat_map(|kings| {
            readings(slots, found.filled, view.pile(kings))
                .into_iter()
                .map(move |reading| {
                    let mut labels = found;
                    adopt(&mut labels, kings, &reading);
                    labels
                })
        });
        let costed = read
            .chain([found])
            .map(|labels| (labels.cost(slots), labels));
        let (_, mut labels) = cheapest(costed)?;
        labels.improve(slots);
        Some((labels.improve(slots), labels))
    }))
}

/// Gives the cards of a pile these slots. Whatever held one gets the card's old slot.
fn adopt(labels: &mut Labels, pile: usize, reading: &[u8]) {
    for (depth, &wanted) in reading.iter().enumerate() {
        let held = labels.pile(pile).nth(depth);
        if let Some(held) = held.filter(|&held| held != usize::from(wanted)) {
            labels.exchange(held, wanted.into());
        }
    }
}

/// The ways to read a pile as interwoven sequences, each running backwards from its last card.
/// A reading gives each card's slot.
fn readings(slots: &Slots, filled: u64, pile: &[Rank]) -> Vec<Vec<u8>> {
    let mut readings = vec![(0u64, Vec::new())];
    for card in pile {
        let mut longer: Vec<(u64, Vec<u8>)> = Vec::new();
        for (used, reading) in &readings {
            let open = (slots.lasts() | used >> 1) & !used & !filled;
            for slot in members(open & slots.of_rank[card.index()]) {
                let used = used | bit(slot);
                if longer.len() < READINGS && longer.iter().all(|(other, _)| *other != used) {
                    longer.push((used, [&reading[..], &[slot as u8]].concat()));
                }
            }
        }
        readings = longer;
    }
    readings.into_iter().map(|(_, reading)| reading).collect()
}
