//! Chooses piles for labelled cards, in one greedy pass backwards from the won table.
//!
//! Backwards, a card is *dug* from the end of its foundation onto a pile, and the stock takes its
//! cards back from the piles, last first. A pile must therefore stay in order of time, and all the
//! state is a few sets of cards. Going forwards, the same pass has to keep a transitive closure.
//!
//! Each step digs the card that is nearest in time to the top of a pile, unless that would leave
//! another card with no pile at all. Counting the choices that a step takes from other cards
//! places hardly more deals, and is several times slower.

use multiversion::multiversion;

use super::problem::{Assignment, Problem};
use crate::model::Set;
use crate::model::words::{Each, Word};

/// How a pass ended.
pub(super) struct Pass<W: Word> {
    pub steps: u64,
    /// How many cards were not placed.
    pub left: usize,
    /// The cards that were in each other's way, or none if every card was placed.
    pub culprits: Set<W>,
}

/// Fills in `assignment.pile`.
///
/// It is compiled apart from the vector code, where the compiler would put the piles in a vector
/// and take twice as long.
#[multiversion(targets("x86_64+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
pub(super) fn unbuild<'a, W: Word>(
    problem: &Problem<'a, W>,
    assignment: &mut Assignment<W>,
) -> Pass<W> {
    let mut chains = Chains::default();
    chains.enter(problem, &assignment.card);
    let piles = &mut assignment.pile;
    match problem.piles {
        4 if problem.laid == 0 => place::<4, false, W>(problem, &chains, piles),
        3 if problem.laid == 0 => place::<3, false, W>(problem, &chains, piles),
        ..=2 => place::<2, true, W>(problem, &chains, piles),
        3 => place::<3, true, W>(problem, &chains, piles),
        4 => place::<4, true, W>(problem, &chains, piles),
        _ => place::<8, true, W>(problem, &chains, piles),
    }
}

/// What the labels say about each card.
#[derive(Default)]
struct Chains<W: Word> {
    /// The cards that end the foundations.
    ends: Set<W>,
    /// What digging a card changes in those: itself, and the card that it lays bare.
    change: Each<W, Set<W>>,
    /// The cards that are still waiting when a card is dealt. Once it is dug onto a pile, none of
    /// them can follow it there: it cannot leave until they have been dug.
    waiting: Each<W, Set<W>>,
}

impl<W: Word> Chains<W> {
    #[inline(always)]
    fn enter(&mut self, problem: &Problem<W>, cards: &Each<W, u8>) {
        let Self {
            ends,
            change,
            waiting,
        } = self;
        // At first `waiting` holds, for each card, itself and the cards that wait for just that one.
        for &row in &problem.slots.of_foundation[..problem.slots.foundations] {
            let row = row - problem.filled;
            let (mut latest, mut previous, mut freed) = (0, Set::EMPTY, Set::EMPTY);
            for &card in &cards[row.first().unwrap_or(0)..][..row.len()] {
                let card = usize::from(card) % W::WIDTH;
                freed |= Set::of(card);
                latest = latest.max(card);
                waiting[latest] = freed;
                change[card] = previous | Set::of(card);
                previous = Set::of(card);
            }
            *ends |= previous;
        }
        let (mut gone, mut dealt) = (Set::EMPTY, Set::EMPTY);
        for waiting in &mut waiting[..problem.cards] {
            gone |= *waiting;
            *waiting = dealt - gone;
            dealt = dealt << 1 | Set::of(0);
        }
        waiting[..problem.laid].fill(Set::EMPTY);
    }
}

/// The pass itself, for at most `N` piles, on which there are no cards yet unless `LAID`.
#[inline(always)]
fn place<const N: usize, const LAID: bool, W: Word>(
    problem: &Problem<W>,
    chains: &Chains<W>,
    pile_of: &mut Each<W, u8>,
) -> Pass<W> {
    let (laid, first) = (Set::below(problem.laid).only_if(LAID), Set::of(0));
    let (mut undug, mut ends) = (Set::below(problem.cards), chains.ends);
    // Each pile starts with its bottom card, if it has one, so that this card is nearest to it.
    let mut piles: [Set<W>; N] =
        std::array::from_fn(|pile| problem.laid_on[pile] - problem.laid_on[pile].rest());
    let bottoms: Set<W> = piles.into_iter().collect();
    // The cards that each pile can still take.
    let mut takes = [Set::EMPTY; N];
    for (takes, &laid_on) in takes.iter_mut().zip(&problem.laid_on[..problem.piles]) {
        *takes = !laid | laid_on;
    }
    if let Some(reserve) = problem.slots.reserve {
        takes[reserve] &= laid;
    }
    let mut steps = 0;
    while let Some(last) = undug.last() {
        // The last stock card goes straight back if it ends a foundation.
        if (ends - laid).contains(last) {
            undug ^= Set::of(last);
            ends ^= chains.change[last];
            continue;
        }
        steps += 1;
        let on_table = Set::below(last) | laid;
        // A laid card goes back only on the card that it lay on.
        let ready = ends - (((undug << 1) & laid) - bottoms);
        let (mut one_pile, mut two_piles) = (Set::EMPTY, Set::EMPTY);
        for takes in takes {
            two_piles |= one_pile & takes;
            one_pile |= takes;
        }
        let mut tops = [0; N];
        for pile in 0..N {
            tops[pile] = (piles[pile] & on_table | first).highest();
        }
        let stranded =
            |card: usize, pile: usize| (chains.waiting[card] & takes[pile] & undug) - two_piles;
        let strands = |&(card, pile): &(usize, usize)| !stranded(card, pile).is_empty();
        let (mut choice, mut culprits) = (nearest(tops, |pile| takes[pile] & ready), Set::EMPTY);
        if choice.as_ref().is_some_and(strands) {
            let mut offers = [ready; N];
            while let Some((card, pile)) = choice.filter(strands) {
                culprits |= stranded(card, pile) | Set::of(card);
                offers[pile] -= Set::of(card);
                choice = nearest(tops, |pile| takes[pile] & offers[pile]);
            }
        }
        let Some((card, pile)) = choice else {
            let tops = piles
                .into_iter()
                .filter_map(|pile| (pile & on_table).last());
            culprits = if culprits.is_empty() { ends } else { culprits } | tops.collect();
            return Pass {
                steps,
                culprits,
                left: undug.len(),
            };
        };
        pile_of[card] = pile as u8;
        piles[pile] |= Set::of(card);
        takes[pile] -= chains.waiting[card];
        undug ^= Set::of(card);
        ends ^= chains.change[card];
    }
    Pass {
        steps,
        culprits: Set::EMPTY,
        left: 0,
    }
}

/// The card on offer that is nearest in time to the top of its pile, and that pile.
#[inline(always)]
fn nearest<const N: usize, W: Word>(
    tops: [usize; N],
    offers: impl Fn(usize) -> Set<W>,
) -> Option<(usize, usize)> {
    // Each key is a gap, a pile and its top, so that one minimum gives all three.
    let mut best = usize::MAX;
    for (pile, &top) in tops.iter().enumerate() {
        let gap = (offers(pile) >> top).first().unwrap_or(W::WIDTH);
        best = best.min((gap << 11) + (pile << 8 | top));
    }
    let (gap, pile) = (best >> 11, (best >> 8) % N.next_power_of_two());
    (gap < W::WIDTH).then_some(((best + gap) % W::WIDTH, pile))
}
