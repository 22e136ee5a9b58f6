//! A human expert's method for games with a stock.
//!
//! Every waste card is meant for one foundation, and goes up only there. The piles are built
//! backwards, each card where it shuts out the fewest cards still to come. One pile is kept for the
//! kings (the last cards of the sequences). It takes only a king, or a card that continues a
//! sequence backwards from one of its kings, and it is preferred whenever it fits, unless that
//! repeats a run on another pile.

use super::purposes::Purposes;
use super::simple;
use crate::model::words::{Each, Word};
use crate::model::{Labels, Set, Slots};
use crate::random::Random;
use crate::{Move, Rank, View};

/// How many readings of the kings' pile are followed.
const READINGS: usize = 32;
/// How many labellings a table of unknown history is given, to choose from.
const STARTS: usize = 4;
/// The most by which a careless player overrates the cost of a move.
const LAPSE: f32 = 0.18;

pub(crate) struct Kings<W: Word> {
    slots: Slots<W>,
    /// `None` once the piles seem blocked for good.
    purposes: Option<Purposes<W>>,
    /// The source of a careless player's misjudgements.
    lapses: Option<Random>,
}

impl<W: Word> Kings<W> {
    /// Sits down at a table. The kings' pile is the longest that reads as one, the later of equals.
    pub fn new(view: &View) -> Self {
        let (slots, filled) = Slots::of(view);
        let reads = |&pile: &usize| !readings(&slots, filled, view.pile(pile)).is_empty();
        let kings = (0..view.pile_count())
            .filter(reads)
            .max_by_key(|&pile| view.pile(pile).len());
        let kings = kings.filter(|_| view.pile_count() > 1);
        let purposes = label(&slots, view, kings).map(|(_, purposes)| purposes);
        Self {
            slots,
            purposes,
            lapses: None,
        }
    }

    /// This player on an off day: it misjudges piles a little, never changes its mind about a card
    /// outside the kings' pile, and gives up when it sees a block.
    pub fn careless(&self, seed: u64) -> Self {
        Self {
            slots: self.slots.clone(),
            purposes: self.purposes.clone(),
            lapses: Some(Random::new(seed)),
        }
    }

    pub fn kings_pile(&self) -> Option<usize> {
        self.purposes.as_ref()?.kings
    }

    /// What each waste card is meant for, after the moves chosen so far.
    pub fn labels(&self) -> Option<Labels> {
        Some(self.purposes.as_ref()?.labels.widened())
    }

    /// The next move, which the caller must play before it asks again.
    pub fn choose(&mut self, view: &View) -> Option<Move> {
        let careful = self.lapses.is_none();
        if let Some(purposes) = &mut self.purposes {
            if let Some(mv) = purposes.raise(&self.slots) {
                return Some(mv);
            }
            let (card, purposes) = (view.face_up()?, self.purposes.take()?);
            let choice = self
                .onto_kings(&purposes, view, card)
                .or_else(|| self.elsewhere(&purposes, card))
                .or_else(|| careful.then(|| self.rethink(view, purposes.kings))?);
            if let Some((mv, mut purposes)) = choice {
                if careful {
                    purposes.improve(&self.slots);
                }
                self.purposes = Some(purposes);
                return Some(mv);
            }
        }
        careful.then(|| simple::greedy(view))?
    }

    fn onto_kings(
        &self,
        purposes: &Purposes<W>,
        view: &View,
        card: Rank,
    ) -> Option<(Move, Purposes<W>)> {
        let (slots, kings, filled) = (&self.slots, purposes.kings?, purposes.labels.filled);
        let runs: Set<W> = purposes
            .ordinary_piles()
            .map(|pile| purposes.runs(slots, pile))
            .collect();
        let spare = purposes.labels.undealt & slots.of_rank[card.index()];
        let pile = [view.pile(kings), &[card]].concat();
        let mut options = Vec::new();
        for reading in readings(slots, filled, &pile) {
            let reading = &reading[..pile.len()];
            let slot = usize::from(reading[pile.len() - 1]);
            if (slots.due(filled) & spare).contains(slot) {
                let mv = Move::StockToFoundation(slots.foundation[slot]);
                return Some((mv, purposes.with(slot, None)));
            }
            let repeats = purposes
                .ordinary_piles()
                .any(|pile| has_run(slots, filled, view.pile(pile), slot));
            if !repeats && !reading.iter().any(|&slot| runs.contains(slot.into())) {
                let read = |spare| adopt(slots, purposes.with(spare, Some(kings)), kings, reading);
                options.extend(spare.iter().map(read));
            }
        }
        cheapest(options).map(|(_, purposes)| (Move::StockToPile(kings as u8), purposes))
    }

    /// The best use for the card on a foundation or an ordinary pile.
    fn elsewhere(&mut self, purposes: &Purposes<W>, card: Rank) -> Option<(Move, Purposes<W>)> {
        let (slots, labels) = (&self.slots, purposes.labels);
        let welcomes = purposes.welcomes(slots);
        let (mut least, mut best, mut tried) = (f32::INFINITY, None, purposes.clone());
        let mut offer = |slot: usize, pile: Option<usize>| {
            let lapse = self.lapses.as_mut().map_or(0, |random| random.below(1024));
            tried.labels = labels;
            match pile {
                Some(pile) if !welcomes[pile].contains(slot) => return,
                Some(pile) => tried.labels.push(pile, slot),
                None => {
                    tried.labels.fill(slot);
                    tried.labels.settle(slots, purposes.piles, |_, _| {});
                }
            }
            let cost = tried.cost(slots) + LAPSE * lapse as f32 / 1024.0;
            if cost < least {
                (least, best) = (cost, Some((slot, pile)));
            }
        };
        for slot in labels.undealt & slots.of_rank[card.index()] {
            if slots.due(labels.filled).contains(slot) {
                offer(slot, None);
            } else {
                purposes
                    .ordinary_piles()
                    .for_each(|pile| offer(slot, Some(pile)));
            }
        }
        let (slot, pile) = best?;
        let built = Move::StockToFoundation(slots.foundation[slot]);
        let mv = pile.map_or(built, |pile| Move::StockToPile(pile as u8));
        Some((mv, purposes.with(slot, pile)))
    }

    /// Thinks the whole table over, when the card has no place under the present labels.
    fn rethink(&self, view: &View, kings: Option<usize>) -> Option<(Move, Purposes<W>)> {
        let allowed = |mv: &Move| kings.is_none_or(|kings| *mv != Move::StockToPile(kings as u8));
        let options = view.moves().into_iter().filter(allowed).filter_map(|mv| {
            let mut after = *view;
            after.apply(mv).ok()?;
            label(&self.slots, &after, kings).map(|(cost, purposes)| (cost, (mv, purposes)))
        });
        cheapest(options).map(|(_, choice)| choice)
    }
}

/// Whether a pile shows the card for `slot` with the card before it on top, as a run built backwards.
/// A run from the last card is the kings' pile's own business.
fn has_run<W: Word>(slots: &Slots<W>, filled: Set<W>, pile: &[Rank], slot: usize) -> bool {
    !(slots.firsts | slots.lasts() | slots.due(filled)).contains(slot)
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
fn label<W: Word>(
    slots: &Slots<W>,
    view: &View,
    kings: Option<usize>,
) -> Option<(f32, Purposes<W>)> {
    let mut random = Random::new(simple::seed(view));
    let found = std::iter::from_fn(|| Purposes::find(slots, view, kings, &mut random));
    cheapest(found.take(STARTS).filter_map(|found| {
        let found = &found;
        let read = kings.into_iter().flat_map(|kings| {
            readings(slots, found.labels.filled, view.pile(kings))
                .into_iter()
                .map(move |reading| {
                    adopt(
                        slots,
                        found.clone(),
                        kings,
                        &reading[..view.pile(kings).len()],
                    )
                })
        });
        let (_, mut purposes) = cheapest(read.chain([(found.cost(slots), found.clone())]))?;
        purposes.improve(slots);
        Some((purposes.improve(slots), purposes))
    }))
}

/// Gives the cards of a pile these slots, and says what that costs.
fn adopt<W: Word>(
    slots: &Slots<W>,
    mut purposes: Purposes<W>,
    pile: usize,
    reading: &[u8],
) -> (f32, Purposes<W>) {
    for (depth, &slot) in reading.iter().enumerate() {
        purposes.relabel(pile, reading.len() - 1 - depth, slot.into());
    }
    (purposes.cost(slots), purposes)
}

/// The ways to read a pile as interwoven sequences, each running backwards from its last card.
/// A reading starts with each card's slot.
fn readings<W: Word>(slots: &Slots<W>, filled: Set<W>, pile: &[Rank]) -> Vec<Each<W, u8>> {
    let mut readings = vec![(Set::EMPTY, Each::of(0))];
    let mut longer: Vec<(Set<W>, Each<W, u8>)> = Vec::new();
    for (height, card) in pile.iter().enumerate() {
        for (used, reading) in &mut readings {
            let open = (slots.lasts() | *used >> 1) - *used - filled;
            for slot in open & slots.of_rank[card.index()] {
                let used = *used | Set::of(slot);
                if longer.len() < READINGS && longer.iter().all(|(other, _)| *other != used) {
                    reading[height] = slot as u8;
                    longer.push((used, *reading));
                }
            }
        }
        std::mem::swap(&mut readings, &mut longer);
        longer.clear();
    }
    readings.into_iter().map(|(_, reading)| reading).collect()
}
