//! A human expert's method for games with a stock.
//!
//! Every waste card is meant for one foundation, and goes up only there. The piles are built
//! backwards, each card where it shuts out the fewest cards still to come. One pile is kept for the
//! kings (the last cards of the sequences). It takes only a king, or a card that continues a
//! sequence backwards from one of its kings, and it is preferred whenever it fits, unless that
//! repeats a run on another pile.

use arrayvec::ArrayVec;

use super::purposes::Purposes;
use super::simple;
use super::uses::{Use, best_use};
use crate::model::words::{Each, Word};
use crate::model::{Labels, Set, Slots};
use crate::random::Random;
use crate::rules::MAX_CARDS;
use crate::{Move, Rank, View};

/// How many readings of the kings' pile are followed.
const READINGS: usize = 32;
/// How many labellings a table of unknown history is given, to choose from.
const STARTS: usize = 4;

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
            purposes: self.purposes,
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
            let slots = &self.slots;
            if let Some(mv) = purposes.raise(slots) {
                return Some(mv);
            }
            let card = view.face_up()?;
            let choice = onto_kings(slots, purposes, view, card)
                .or_else(|| elsewhere(slots, purposes, card, self.lapses.as_mut()))
                .or_else(|| careful.then(|| rethink(slots, purposes, view))?);
            if choice.is_some() {
                if careful {
                    purposes.improve(slots);
                }
                return choice;
            }
            self.purposes = None;
        }
        careful.then(|| simple::greedy(view))?
    }
}

/// Puts the card on the kings' pile, or plays it up in that pile's place, if it suits.
fn onto_kings<W: Word>(
    slots: &Slots<W>,
    purposes: &mut Purposes<W>,
    view: &View,
    card: Rank,
) -> Option<Move> {
    let (kings, filled) = (purposes.kings?, purposes.labels.filled);
    let spare = purposes.labels.undealt & slots.of_rank[card.index()];
    let mut pile = ArrayVec::<_, MAX_CARDS>::try_from(view.pile(kings)).ok()?;
    pile.push(card);
    let (mut options, mut runs) = (Vec::<Purposes<W>>::new(), None);
    for reading in readings(slots, filled, &pile) {
        let reading = &reading[..pile.len()];
        let slot = usize::from(reading[pile.len() - 1]);
        if (slots.due(filled) & spare).contains(slot) {
            return Some(purposes.play(slots, slot, None));
        }
        let runs: Set<W> = *runs.get_or_insert_with(|| {
            let piles = purposes.ordinary_piles();
            piles.map(|pile| purposes.runs(slots, pile)).collect()
        });
        let repeats = purposes
            .ordinary_piles()
            .any(|pile| has_run(slots, filled, view.pile(pile), slot));
        if !repeats && !reading.iter().any(|&slot| runs.contains(slot.into())) {
            for spare in spare {
                let mut read = *purposes;
                read.play(slots, spare, Some(kings));
                read.adopt(kings, reading);
                if options.iter().all(|other| other.labels != read.labels) {
                    options.push(read);
                }
            }
        }
    }
    *purposes = *match &options[..] {
        [only] => only.is_open(slots).then_some(only)?,
        options => cheapest(options.iter().map(|read| (read.cost(slots), read)))?.1,
    };
    Some(Move::StockToPile(kings as u8))
}

/// Makes the best use of the card on a foundation or an ordinary pile.
fn elsewhere<W: Word>(
    slots: &Slots<W>,
    purposes: &mut Purposes<W>,
    card: Rank,
    lapses: Option<&mut Random>,
) -> Option<Move> {
    let Use { slot, pile } = best_use(slots, purposes, card, lapses)?;
    Some(purposes.play(slots, slot, pile))
}

/// Thinks the whole table over, when the card has no place under the present labels.
fn rethink<W: Word>(slots: &Slots<W>, purposes: &mut Purposes<W>, view: &View) -> Option<Move> {
    let kings = purposes.kings;
    let allowed = |mv: &Move| kings.is_none_or(|kings| *mv != Move::StockToPile(kings as u8));
    let options = view.moves().into_iter().filter(allowed).filter_map(|mv| {
        let mut after = *view;
        after.apply(mv).ok()?;
        label(slots, &after, kings).map(|(cost, purposes)| (cost, (mv, purposes)))
    });
    let (_, (mv, labelled)) = cheapest(options)?;
    *purposes = labelled;
    Some(mv)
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
                    let mut read = *found;
                    read.adopt(kings, &reading[..view.pile(kings).len()]);
                    (read.cost(slots), read)
                })
        });
        let (_, mut purposes) = cheapest(read.chain([(found.cost(slots), *found)]))?;
        purposes.improve(slots);
        Some((purposes.improve(slots), purposes))
    }))
}

/// The ways to read a pile as interwoven sequences, each running backwards from its last card.
/// A reading starts with each card's slot.
fn readings<W: Word>(slots: &Slots<W>, filled: Set<W>, pile: &[Rank]) -> Vec<Each<W, u8>> {
    // Most piles have none, even if each slot may be used again and again.
    let follow = |used: Set<W>, card: &Rank| {
        let open = ((slots.lasts() | used >> 1) - filled) & slots.of_rank[card.index()];
        (!open.is_empty()).then_some(used | open)
    };
    if pile.iter().try_fold(Set::EMPTY, follow).is_none() {
        return Vec::new();
    }
    // Each reading so far is its slots, the last of them, and the reading that it continues.
    let (mut steps, mut longest) = (Vec::with_capacity(4 * pile.len()), 0..1);
    steps.push((Set::<W>::EMPTY, 0, 0));
    for card in pile {
        for shorter in longest.clone() {
            let used = steps[shorter].0;
            let open = (slots.lasts() | used >> 1) - used - filled;
            for slot in open & slots.of_rank[card.index()] {
                let (used, longer) = (used | Set::of(slot), &steps[longest.end..]);
                if longer.len() < READINGS && longer.iter().all(|other| other.0 != used) {
                    steps.push((used, slot as u8, shorter));
                }
            }
        }
        longest = longest.end..steps.len();
    }
    let spelled = |mut step: usize| {
        let mut reading = Each::<W, _>::of(0);
        for slot in reading[..pile.len()].iter_mut().rev() {
            (_, *slot, step) = steps[step];
        }
        reading
    };
    longest.map(spelled).collect()
}
